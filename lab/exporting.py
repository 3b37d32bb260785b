"""A benchmark set: a file for each of many puzzles, and a manifest."""

import csv
import io
import os
import re
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from ..analysis.encode.formula import encode, export_encoding
from ..core.files import COMPRESSED, PathLike, text_there
from ..core.folders import DRAFTS, safe_stem
from ..core.limits import check_seed
from ..core.output import Output, Replaces, given, write_errors
from ..core.puzzle import Puzzle
from ..encoder.export.target import TARGETS
from ..encoder.options import ENCODING_OPTIONS, EncodingOptions, check_names
from ..errors import InputError, OptionError, PencilsatError, plural, quoted, unexpected
from ..formats import exists
from ..notation.document import Entry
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
    sources = [inputs] if isinstance(inputs, str | os.PathLike | Entry) else list(inputs)
    with given(sources):
        manifest = _manifest_in(made.folder)
    listed = _listed(made.folder)
    earlier = [made.folder / file for file in (MANIFEST, *listed)]
    present = (_unless_missing(each) for each in sources)
    entries = list(Inputs(present, (), format, kind, ignored=earlier).entries())
    entries = [each for each in entries if name in (None, each[-1].name)]
    taken, start = set[str](), time.time()
    columns = _tidy(manifest)
    try:
        for done, (source, _, _, entry) in enumerate(entries, 1):
            if isinstance(entry, InputError):
                made.errors.append(entry)
                continue
            path = made.folder / (safe_stem(entry.name, entry.kind, taken) + suffix)
            try:
                old = listed.get(path.name, {})
                line = _export(entry, path, old, names, to, seed, strict, options)
                _append(made.folder / MANIFEST, columns, line, old)
                made.files.append(line)
            except Exception as fault:
                made.errors.append(_placed(fault, source, entry))
            if progress:
                progress(done, len(entries))
    finally:
        _tidy(manifest)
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
    form = f"{to} {encoding} {seed} {bool(names)}" + (" strict" if strict else "")
    fingerprint = digest(f"{puzzle.to_dict(bare=True)} {form}")
    if earlier.get("fingerprint") == fingerprint:
        sizes = int(earlier["variables"]), int(earlier["constraints"])
    else:
        formula = encode(puzzle, to=to, seed=seed, strict=strict, **options)
        if not os.path.lexists(path):
            output = Output.in_folder(path.parent, path.name, "encode", Replaces.NOTHING)
            with output.open() as stream:
                stream.writelines(formula.chunks(names))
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


def _manifest_in(folder: Path) -> Output:
    """The place for the manifest, unless some other file has its name."""
    path = folder / MANIFEST
    is_foreign = path.is_file() and not path.read_bytes().startswith(_FIRST_COLUMNS)
    replaces = Replaces.NOTHING if is_foreign else Replaces.MERGED
    return Output.in_folder(folder, MANIFEST, "encode", replaces)


def _read_manifest(folder: Path) -> tuple[list[str], list[dict[str, Any]]]:
    """The manifest's columns and lines. A last line that a kill has cut off is left out."""
    if not (folder / MANIFEST).exists():
        return [], []
    text = (folder / MANIFEST).read_bytes().decode(errors="surrogateescape")
    reader = csv.DictReader(io.StringIO(text, newline=""), restkey="")
    lines = list(reader)
    if lines and not text.endswith(("\n", "\r")) and _is_cut_off(lines[-1]):
        lines.pop()
    return list(reader.fieldnames or ()), lines


def _is_cut_off(line: dict[str, Any]) -> bool:
    return None in line.values() or 0 < len(line.get("fingerprint", "")) < len(digest(""))


def _listed(folder: Path) -> dict[str, dict[str, Any]]:
    """The manifest's last line for each file that is still there."""
    _, lines = _read_manifest(folder)
    return {line["file"]: line for line in lines if (folder / line["file"]).is_file()}


def _tidy(manifest: Output) -> list[str]:
    """Write the manifest anew, with one line a file, and return its columns.

    What a user has added stays. So a line whose file is gone is dropped only if it is all ours.
    """
    folder = Path(manifest.path).parent
    header, lines = _read_manifest(folder)
    columns = list(dict.fromkeys([*Exported._fields, *header, *(key for x in lines for key in x)]))
    added = columns[len(Exported._fields) :]
    kept: dict[str | int, dict[str, Any]] = {}
    for index, line in enumerate(lines):
        if (folder / line["file"]).is_file():
            kept[line["file"]] = line
        elif not line.get("fingerprint") or any(map(line.get, added)):
            kept[index] = line
    with manifest.open() as stream:
        rows = ([line.get(key) for key in columns] for line in kept.values())
        csv.writer(stream).writerows([columns, *rows])
    return columns


def _append(path: Path, columns: list[str], line: Exported, old: dict[str, Any]) -> None:
    """Add a line, which keeps the cells of the file's `old` one, since a user may have set them.

    The line is with the system before this returns, so `kill -9` cannot lose it.
    """
    new = line._asdict()
    with write_errors(path), path.open("a", -1, "utf-8", "backslashreplace", "") as stream:
        csv.writer(stream).writerow(
            old.get(key) or for_spreadsheet(new.get(key)) for key in columns
        )


def _unless_missing(source: Input) -> Input:
    if isinstance(source, str | os.PathLike) and not exists(os.fspath(source)):
        return InputError("no such file or folder", source=os.fspath(source))
    return source
