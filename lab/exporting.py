"""A benchmark set: a file for each of many puzzles, and a manifest."""

import csv
import os
import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from ..core.files import (
    COMPRESSED,
    DRAFTS,
    PathLike,
    check_writable,
    safe_stem,
    text_there,
    whole_file,
    write_errors,
)
from ..core.limits import check_seed
from ..core.parsing.document import Entry
from ..core.puzzle import Puzzle
from ..encoder.export.formula import encode, export_encoding
from ..encoder.export.target import TARGETS
from ..encoder.options import ENCODING_OPTIONS, EncodingOptions, check_names
from ..errors import InputError, OptionError, PencilsatError, plural, quoted, unexpected
from ..formats import exists
from ..views.tables import Table, for_spreadsheet
from .jobs import Input, Inputs, digest

MANIFEST = "manifest.csv"
_FIRST_COLUMNS = b"file,name,kind,height,width,variables,constraints,count"  # in every release
_OTHER = "is in the way, and not this puzzle with these options; delete it, or use another folder"


class Exported(NamedTuple):
    """One line of the manifest. `count` is the number of solutions, if the puzzle states it."""

    file: str
    name: str | None
    kind: str
    height: int
    width: int
    variables: int
    constraints: int
    count: int | None  # type: ignore[assignment]  # hides tuple.count
    encoding: str = ""
    seed: int | None = None
    fingerprint: str = ""  #: a hash of the puzzle and of all the options


@dataclass
class BenchmarkSet:
    """The puzzles' files, and the errors of the puzzles that have none."""

    folder: Path
    files: list[Exported] = field(default_factory=list)
    errors: list[PencilsatError] = field(default_factory=list)

    def __str__(self) -> str:
        failed = f"; {plural(len(self.errors), 'puzzle')} failed" if self.errors else ""
        return f"{plural(len(self.files), 'formula')} in {self.folder}{failed}"

    def _repr_html_(self) -> str:
        rows = [["" if cell is None else cell for cell in line] for line in self.files[:20]]
        return Table(str(self), Exported._fields, rows).html()


def encode_all(
    inputs: Input | Iterable[Input],
    folder: PathLike,
    *,
    to: str = "dimacs",
    compress: str | None = None,
    names: bool = False,
    seed: int | None = None,
    strict: bool = False,
    format: str | None = None,
    kind: str | None = None,
    name: str | None = None,
    progress: Callable[[int, int], object] | None = None,
    **options: Unpack[EncodingOptions],
) -> BenchmarkSet:
    """Write each puzzle of these files, folders and puzzles to `folder`, with `manifest.csv`.

    A puzzle that fails costs only its own file. No file is replaced, and whatever ends the work,
    the same call resumes it. `progress` is called with the numbers of puzzles done and of all.
    """
    check_names(options, ENCODING_OPTIONS)
    check_seed(seed)
    if compress and f".{compress}" not in COMPRESSED:
        raise OptionError(f"unknown compression {quoted(compress)}; choose gz or xz")
    suffix = TARGETS[to].extension + (f".{compress}" if compress else "")
    made = BenchmarkSet(Path(folder))
    _check_manifest(made.folder / MANIFEST)
    listed = _listed(made.folder)
    earlier = [made.folder / file for file in (MANIFEST, *listed)]
    given = [inputs] if isinstance(inputs, str | os.PathLike | Entry) else inputs
    present = (_unless_missing(each) for each in given)
    entries = list(Inputs(present, (), format, kind, ignored=earlier).entries())
    entries = [each for each in entries if name in (None, each[-1].name)]
    with write_errors(folder):
        made.folder.mkdir(parents=True, exist_ok=True)
    taken, start = set[str](), time.time()
    columns = _tidy(made.folder)
    try:
        for done, (source, _, _, entry) in enumerate(entries, 1):
            if isinstance(entry, InputError):
                made.errors.append(entry)
                continue
            path = made.folder / (safe_stem(entry.name, entry.kind, taken) + suffix)
            try:
                old = listed.get(path.name, {})
                line = _export(entry, path, old, names, to, seed, strict, options)
                _append(made.folder / MANIFEST, columns, old | line._asdict())
                made.files.append(line)
            except Exception as fault:
                made.errors.append(_placed(fault, source, entry))
            if progress:
                progress(done, len(entries))
    finally:
        _tidy(made.folder)
    _clear_up(made, start)
    return made


def _clear_up(made: BenchmarkSet, start: float) -> None:
    """A killed export leaves a draft, and a formula that may have been taken for a bad input."""
    for draft in made.folder.glob(DRAFTS):
        with suppress(OSError):
            if draft.stat().st_mtime < start:  # or else another export is at work on it
                draft.unlink()
    ours = {os.path.realpath(made.folder / line.file) for line in made.files}
    made.errors = [
        error
        for error in made.errors
        if not (isinstance(error, InputError) and os.path.realpath(error.source or "") in ours)
    ]


def _export(
    puzzle: Puzzle,
    path: Path,
    earlier: dict[str, Any],
    names: bool,
    to: str,
    seed: int | None,
    strict: bool,
    options: EncodingOptions,
) -> Exported:
    """Write a puzzle's file, unless it is there already. `earlier` is its line in the manifest."""
    switches = export_encoding(puzzle, options, to)._asdict()
    switches["redundant"] = ",".join(switches["redundant"]) or "none"
    encoding = " ".join(f"{switch}={choice}" for switch, choice in switches.items())
    form = f"{to} {encoding} {seed} {bool(names)}" + " strict" * strict
    fingerprint = digest(f"{puzzle.to_dict(bare=True)} {form}")
    if earlier.get("fingerprint") == fingerprint:
        sizes = int(earlier["variables"]), int(earlier["constraints"])
    else:
        formula = encode(puzzle, to=to, seed=seed, strict=strict, **options)
        if not os.path.lexists(path):
            formula.write(path, names)
        else:  # from a killed export, or a release whose header may have said less
            text = formula.text(names)
            if _lasting(text_there(path, text)) != _lasting(text):
                raise InputError(f"{path} {_OTHER}")
        sizes = formula.variables, formula.writer(names).size
    about = path.name, puzzle.name, puzzle.kind, puzzle.height, puzzle.width
    count = puzzle.expect.count if puzzle.expect else None
    return Exported(*about, *sizes, count, encoding, seed, fingerprint)


def _lasting(text: str) -> str:
    """A formula's text without the lines in which releases differ."""
    return re.sub(
        r"(?m)^.{1,2}the last variable in a clause .*\n", "", text.partition("\n")[2], count=1
    )


def _placed(fault: Exception, source: str, puzzle: Puzzle) -> PencilsatError:
    if isinstance(fault, InputError):
        return fault.at(source=source, name=puzzle.name)
    error = fault if isinstance(fault, PencilsatError) else unexpected(fault)
    return type(error)(f"{source}, {puzzle.name}: {error}")


def _check_manifest(path: Path) -> None:
    check_writable(path)
    is_ours = path.is_file() and path.read_bytes().startswith(_FIRST_COLUMNS)
    if os.path.lexists(path) and not is_ours:
        raise InputError("this file is in the way; choose another folder", source=str(path))


def _listed(folder: Path) -> dict[str, dict[str, Any]]:
    """The manifest's last line for each file that is still there."""
    if not (folder / MANIFEST).exists():
        return {}
    with (folder / MANIFEST).open(newline="", encoding="utf-8", errors="replace") as stream:
        lines = list(csv.DictReader(stream, restkey=""))
    return {line["file"]: line for line in lines if (folder / line["file"]).is_file()}


def _tidy(folder: Path) -> list[str]:
    """Write the manifest anew, with one line a file. Returns its columns, with any of a user's."""
    lines = _listed(folder).values()
    columns = list(dict.fromkeys([*Exported._fields, *(key for line in lines for key in line)]))
    with whole_file(folder / MANIFEST) as stream:
        rows = ([for_spreadsheet(line.get(key)) for key in columns] for line in lines)
        csv.writer(stream).writerows([columns, *rows])
    return columns


def _append(path: Path, columns: list[str], line: dict[str, Any]) -> None:
    """The line is with the system before this returns, so `kill -9` cannot lose it."""
    with write_errors(path), path.open("a", -1, "utf-8", "backslashreplace", "") as stream:
        csv.writer(stream).writerow(for_spreadsheet(line.get(key)) for key in columns)


def _unless_missing(source: Input) -> Input:
    if isinstance(source, str | os.PathLike) and not exists(os.fspath(source)):
        return InputError("no such file or folder", source=os.fspath(source))
    return source
