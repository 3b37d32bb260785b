"""A benchmark set: a file for each of many puzzles, and a manifest."""

import csv
import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from ..core.files import (
    COMPRESSED,
    PathLike,
    check_writable,
    refuse_overwrite,
    whole_file,
    write_errors,
)
from ..core.limits import check_seed
from ..core.parsing.document import Entry
from ..core.puzzle import Puzzle
from ..encoder.export.formula import encode
from ..encoder.export.target import TARGETS
from ..encoder.options import ENCODING_OPTIONS, EncodingOptions, check_names
from ..errors import InputError, OptionError, PencilsatError, plural, quoted, unexpected
from ..formats import exists
from ..views.tables import Table, for_spreadsheet
from .jobs import Input, Inputs

MANIFEST = "manifest.csv"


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


@dataclass
class BenchmarkSet:
    """The files that were written, and the errors of the puzzles for which none was."""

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
    format: str | None = None,
    kind: str | None = None,
    name: str | None = None,
    progress: Callable[[int, int], object] | None = None,
    **options: Unpack[EncodingOptions],
) -> BenchmarkSet:
    """Write each puzzle of these files, folders and puzzles to `folder`, with `manifest.csv`.

    A puzzle that fails costs only its own file. Whatever ends the work, the manifest lists what
    was written. `progress` is called with the number of puzzles done and the number of all.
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
    sources = list({source for source, *_ in entries})
    with write_errors(folder):
        made.folder.mkdir(parents=True, exist_ok=True)
    taken: set[str] = set()
    try:
        for done, (source, _, _, entry) in enumerate(entries, 1):
            if isinstance(entry, InputError):
                made.errors.append(entry)
                continue
            path = made.folder / (_stem(entry, taken) + suffix)
            try:
                refuse_overwrite(path, sources)
                if os.path.lexists(path) and path.name not in listed:
                    raise InputError(f"{path} is in the way, and belongs to no earlier export")
                made.files.append(_export(entry, path, names, to=to, seed=seed, **options))
            except Exception as fault:
                made.errors.append(_placed(fault, source, entry))
            if progress:
                progress(done, len(entries))
    finally:
        if made.files:
            with whole_file(made.folder / MANIFEST) as stream:
                listed |= {line.file: list(map(for_spreadsheet, line)) for line in made.files}
                csv.writer(stream).writerows([Exported._fields, *listed.values()])
    return made


def _export(puzzle: Puzzle, path: Path, names: bool, **options: Any) -> Exported:
    formula = encode(puzzle, **options)
    formula.write(path, names)
    sizes = puzzle.height, puzzle.width, formula.variables, formula.writer(names).size
    count = puzzle.expect.count if puzzle.expect else None
    return Exported(path.name, puzzle.name, puzzle.kind, *sizes, count)


def _placed(fault: Exception, source: str, puzzle: Puzzle) -> PencilsatError:
    if isinstance(fault, InputError):
        return fault.at(source=source, name=puzzle.name)
    error = fault if isinstance(fault, PencilsatError) else unexpected(fault)
    return type(error)(f"{source}, {puzzle.name}: {error}")


def _stem(puzzle: Puzzle, taken: set[str]) -> str:
    """A file name that is safe anywhere, and that differs from the others in more than case."""
    safe = re.sub(r"[^A-Za-z0-9_-]+", "_", puzzle.name or "")[:80].strip("_-") or puzzle.kind
    stem, number = safe, 1
    # Windows keeps some names for devices, whatever the extension.
    while stem.lower() in taken or re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem):
        stem = f"{safe}-{(number := number + 1)}"
    taken.add(stem.lower())
    return stem


def _check_manifest(path: Path) -> None:
    check_writable(path)
    start = ",".join(Exported._fields).encode()
    if os.path.lexists(path) and not (path.is_file() and path.read_bytes().startswith(start)):
        raise InputError("this file is in the way; choose another folder", source=str(path))


def _listed(folder: Path) -> dict[str, Sequence[object]]:
    """The lines of an earlier export's manifest, by the files that are still there."""
    if not (folder / MANIFEST).exists():
        return {}
    with (folder / MANIFEST).open(newline="", encoding="utf-8", errors="replace") as stream:
        _, *lines = csv.reader(stream)
    return {line[0]: line for line in lines if line and (folder / line[0]).is_file()}


def _unless_missing(source: Input) -> Input:
    if isinstance(source, str | os.PathLike) and not exists(os.fspath(source)):
        return InputError("no such file or folder", source=os.fspath(source))
    return source
