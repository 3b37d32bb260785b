"""What speaks against a puzzle that was read from bare numbers.

Evidence is cheap to check, and holds for nearly every puzzle that a person would write down. It
never depends on a solver: a file is read the same way whether or not it has a solution.
"""

from collections import Counter
from collections.abc import Sequence

from ..core.puzzle import Puzzle
from ..errors import InputError
from ..kind.run_clues import has_every_line, known_lines
from ..notation.document import Reading
from ..puzzles.battleships import Battleships
from ..puzzles.hitori import Hitori
from ..puzzles.nonogram import Nonogram

Cells = Sequence[int | None]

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
    """Labels show where clues are, but not that they are complete, or a nonogram's."""
    if not (isinstance(puzzle, Nonogram) and (doubt := weigh_nonogram(puzzle).doubt)):
        return None
    refuse_downwards(*([clue or () for clue in side] for side in (puzzle.cols, puzzle.rows)))
    return f"it is assumed to be a nonogram, but {doubt}"


def refuse_downwards(above: Sequence[Sequence[int]], rows: Sequence[Sequence[int]]) -> None:
    """Refuse lines that are the columns' clues as they stand above a printed grid.

    They cannot be read, since an empty column leaves no trace among spaces.
    """
    width, totals = max(map(len, above), default=0), [*map(sum, rows)]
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


def weigh_hitori(puzzle: Hitori) -> Reading:
    """The grid must be one that could be someone's Hitori, and no table with its labels."""
    doubt, assumption = _labels(puzzle)
    return Reading(puzzle, doubt or hitori_doubt(puzzle), assumption or _oddity(puzzle))


def _oddity(puzzle: Hitori) -> str | None:
    """What is rare in a Hitori, but too little to refuse it for."""
    if any(0 in row for row in puzzle.numbers):
        return "0 is read as a number like any other; write . for a cell without a number"
    has_blanks = any(None in row for row in puzzle.numbers)
    if has_blanks and puzzle.height == puzzle.width > 3 and _is_free_of_repeats(puzzle):
        return "it is read as a Hitori, though no number repeats; for a Sudoku, use --kind sudoku"
    if max(puzzle.height, puzzle.width) >= 3 * min(puzzle.height, puzzle.width):
        return "this narrow table is assumed to be a Hitori; if it is not, name its --format"
    return None


def _is_free_of_repeats(puzzle: Hitori) -> bool:
    return not puzzle.check(("." * puzzle.width,) * puzzle.height)


def hitori_doubt(puzzle: Hitori) -> str | None:
    """A Hitori has about as many different numbers as its side, each about equally often."""
    height, width = puzzle.height, puzzle.width
    counts = Counter(number for row in puzzle.numbers for number in row if number is not None)
    side = max(height, width)
    if min(height, width) == 1:
        return f"it is a single {'column' if height > 1 else 'row'} of numbers"
    if width == 2 and height > 4:
        return "it is a list of pairs"
    if 2 * counts.total() < height * width and _is_free_of_repeats(puzzle):
        return "it is mostly blank and no number repeats, like a Sudoku"
    if len(counts) <= 2 and (0 in counts or (len(counts) == 2 and min(height, width) > 4)):
        return f"it holds only {' and '.join(map(str, sorted(counts)))}, like a picture"
    if counts[0] > min(2 * side, counts.total() / 2):
        return "it is largely zeros, like padding or an answer"
    large = sum(count for number, count in counts.items() if number > max(side, 9))
    if 2 * large > counts.total() and len(counts) > min(3 * side, 0.75 * counts.total()):
        return "its numbers are large and seldom repeat, like a table of data"
    return None


def _labels(puzzle: Hitori) -> tuple[str | None, str | None]:
    """A doubt where the first row or column must be labels, or an assumption where it may be."""
    top, left = puzzle.numbers[0], [row[0] for row in puzzle.numbers]
    has_corner = top[0] is None or (_counts(left[1:]) and (not top[0] or len(top) > 3))
    if (has_corner and len(top) > 2 and _counts(top[1:])) or _squares(top, left):
        return "its first row looks like a heading that numbers the columns", None
    if _squares(left, top):
        return "its first column looks like row labels", None
    for axis, line, other in (("row", top, left), ("column", left, top)):
        if _counts(line) and len(line) > 1 and max(len(line), len(other)) > 2:
            return (
                None,
                f"the first {axis} counts up, and is read as cells; remove it if it is labels",
            )
    return None, None


def _counts(cells: Cells) -> bool:
    return any(list(cells) == list(range(start, start + len(cells))) for start in (0, 1))


def _squares(labels: Cells, across: Cells) -> bool:
    """Whether these cells count up, and the grid is square without them."""
    return len(labels) > 2 and len(across) == len(labels) + 1 and _counts(labels)
