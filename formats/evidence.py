"""What speaks against a puzzle that was read from bare numbers.

Evidence is cheap to check, and holds for nearly every puzzle that a person would write down. It
never depends on a solver: a file is read the same way whether or not it has a solution.

A *doubt* is a reason to refuse a reading. Of several doubtful ones, that with the least `miss` is
the closest.
"""

from collections.abc import Sequence

from ..core.puzzle import Puzzle
from ..errors import InputError
from ..kind.run_clues import has_every_line, known_lines
from ..notation.document import Reading
from ..puzzles.battleships import Battleships
from ..puzzles.nonogram import Nonogram

SINGLE_NUMBERS = "single numbers are read as a nonogram's runs, not as tallies"


def weigh_nonogram(puzzle: Nonogram) -> Reading:
    """Each clue must fit its line, and rows and columns must fill equally many cells."""
    across, down = (sum(map(sum, filter(None, clues))) for clues in (puzzle.rows, puzzle.cols))
    doubts = [
        f"the clue of {axis} {index + 1} does not fit its line"
        for axis, index, clue in known_lines(puzzle)
        if sum(clue) + len(clue) - 1 > (puzzle.width if axis == "row" else puzzle.height)
    ]
    miss = len(doubts) + abs(across - down)
    if across != down and has_every_line(puzzle):
        doubts.insert(0, f"its rows fill {across:,} cells and its columns {down:,}")
    return Reading(puzzle, next(iter(doubts), None), miss=miss)


def doubt_of_labels(puzzle: Puzzle) -> str | None:
    """Return a doubt of clues under headings such as "rows", which may still be no nonogram's.

    It raises where the column clues are written downwards.
    """
    if not (isinstance(puzzle, Nonogram) and (doubt := weigh_nonogram(puzzle).doubt)):
        return None
    refuse_downwards(*([clue or () for clue in side] for side in (puzzle.cols, puzzle.rows)))
    return f"it is assumed to be a nonogram, but {doubt}"


def refuse_downwards(above: Sequence[Sequence[int]], rows: Sequence[Sequence[int]]) -> None:
    """Refuse lines that are the columns' clues as they stand above a printed grid.

    They cannot be read, since an empty column leaves no trace among spaces.
    """
    width, totals = max(map(len, above), default=0), [*map(sum, rows)]
    # As in "1   1" above "1 1 1 1": a few long lines, with a number for each column in the longest.
    is_wide = len(above) < max(totals, default=0) <= width and 2 * len(above) <= len(rows) + 1
    if is_wide and len(rows) > 1 and sum(map(sum, above)) == sum(totals):
        cause = "the column clues are written downwards, as above a drawn grid"
        raise InputError(f"{cause}; give each column's clue a line of its own, like the rows'")


def battleships_doubt(puzzle: Battleships) -> str | None:
    """Rows, columns and fleet must have equally many ship cells."""
    across, down, ships = (sum(filter(None, x)) for x in (puzzle.rows, puzzle.cols, puzzle.sizes))
    if across == down == ships:
        return None
    return f"its rows have {across} ship cells, its columns {down} and its fleet {ships}"
