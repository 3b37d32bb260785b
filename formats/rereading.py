"""Making sure that a file would give back the puzzles that are written to it."""

from collections import Counter
from collections.abc import Sequence

from ..core.limits import MAX_FILE_BYTES
from ..core.puzzle import Puzzle
from ..errors import InputError
from ..kind.groups import named
from ..kind.run_clues import has_every_line
from ..notation.document import checked_document, puzzles_or_raise
from ..puzzles.battleships import Battleships
from ..puzzles.battleships.polyominoes import standard_form
from ..puzzles.sudoku import Sudoku
from ..puzzles.sudoku.variants import boxes_of
from .catalogue import find_format, is_built_in
from .colours import Painted
from .detection import read_detected
from .fpuzzles.writing import all_cages


def check_readable(text: str, puzzles: Sequence[Puzzle], format: str, path: str | None) -> None:
    """Raise an error unless a file at `path` with this text gives the same puzzles back.

    Without a path, the file is taken to get the format's own extension.
    """
    target = find_format(format)
    if not is_built_in(target):
        return  # a plug-in may write for another program
    own = next(iter(target.extensions), ".txt")
    fault = _fault(text, puzzles, path or f"output{own}")
    if fault and path and not _fault(text, puzzles, f"output{own}"):
        raise InputError(f"{path} would not be read back as {format}; end its name with {own}")
    if fault:
        raise InputError(f"the format {format} cannot hold this, as {fault}; write it as JSON")


def _fault(text: str, puzzles: Sequence[Puzzle], path: str) -> str | None:
    if len(text.encode()) > MAX_FILE_BYTES:
        return f"the file would be larger than the limit of {MAX_FILE_BYTES // 2**20} MiB"
    try:
        copies = list(map(_clues, puzzles_or_raise(read_detected(checked_document(text, path)))))
    except InputError as error:
        return f"the file would be refused ({error.cause})"
    if copies != list(map(_clues, puzzles)):
        return "the file would be read with other clues"
    return None


def _clues(puzzle: Puzzle) -> object:
    """The clues, without what formats may change: colours' names, and how things are listed."""
    if has_every_line(puzzle):
        return Painted.of(puzzle, "").nameless(), puzzle.grid
    clues = puzzle.to_dict(bare=True)
    if isinstance(puzzle, Battleships):
        clues["fleet"] = Counter(map(standard_form, puzzle.fleet))
    if isinstance(puzzle, Sudoku):
        clues = {key: x for key, x in clues.items() if key not in ("cages", "sums", "size")}
        clues["more_cages"] = {(frozenset(cage.cells), cage.value) for cage in all_cages(puzzle)}
        clues["boxes"] = {frozenset(box.cells) for box in named(boxes_of(puzzle))}
        clues["clones"] = {frozenset((x.cells, x.others)) for x in Sudoku.clones.figures(puzzle)}
        clues["pencil_marks"] = set(Sudoku.pencil_marks.figures(puzzle))
    return clues
