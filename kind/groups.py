"""The groups that many rules speak of, as functions of a puzzle."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import isqrt
from operator import itemgetter

from ..core.board import Board, Edge, Group
from ..core.geometry import Cell, place
from ..core.puzzle import Puzzle

#: Groups of cells: by their names, such as "row 3", or in a list, where their cells name them.
Groups = Mapping[str, Sequence[Cell]] | Sequence[Sequence[Cell]]


class Regular(dict[str, Sequence[Cell]]):
    """Groups that every board of one size has, so that their constraints can be cached."""

    _pickers: Sequence[tuple[Callable[[str], Sequence[str]], int]] = ()

    def all_differ(self, rows: Sequence[str]) -> bool:
        """Return whether no group has a symbol twice. Thousands of solutions may ask."""
        if not self._pickers:
            indices = ([r * len(rows[0]) + c for r, c in own] for own in self.values())
            self._pickers = [(itemgetter(*own), len(own)) for own in indices]
        flat = "".join(rows)
        return all(len(set(pick(flat))) == size for pick, size in self._pickers)


def named(groups: Groups) -> list[Group]:
    """Return each group with its name."""
    if isinstance(groups, Mapping):
        return [Group(name, cells) for name, cells in groups.items()]
    lists = [list(cells) for cells in groups]
    return [Group(f"the group at {place(cells[0])}", cells) for cells in lists if cells]


# ---- Groups of the whole board


def rows_and_columns(puzzle: Puzzle) -> Regular:
    """Return every row and every column."""
    return _rows_and_columns(puzzle.board)


@lru_cache(maxsize=32)
def _rows_and_columns(board: Board) -> Regular:
    rows = {f"row {r}": cells for r, cells in enumerate(board.rows, 1)}
    return Regular(rows | {f"column {c}": cells for c, cells in enumerate(board.columns, 1)})


def diagonals(puzzle: Puzzle) -> Regular:
    """Return the two diagonals of a square board."""
    falling = [(i, i) for i in range(puzzle.width)]
    rising = [(r, puzzle.width - 1 - c) for r, c in falling]
    return Regular({"the falling diagonal": falling, "the rising diagonal": rising})


def boxes_in(table: Sequence[Sequence[int | None]]) -> dict[str, Sequence[Cell]]:
    """Return the cells that have each number in a table, under names that say where they lie."""
    boxes = defaultdict[int | None, list[Cell]](list)
    for r, row in enumerate(table):
        for c, number in enumerate(row):
            boxes[number].append((r, c))
    if list(map(list, table)) == regular_boxes(9):
        places = product(("top", "middle", "bottom"), ("left", "middle", "right"))
        names = ["centre" if down == across else f"{down} {across}" for down, across in places]
        return {f"the {name} box": cells for name, cells in zip(names, boxes.values())}
    return {f"the box at {place(cells[0])}": cells for cells in boxes.values()}


def regular_boxes(side: int, high: int = 0) -> list[list[int]]:
    """Return the table of a Sudoku's boxes of this height.

    By default they are as square as can be, and no higher than wide.
    """
    high = high or max(n for n in range(1, isqrt(side) + 1) if side % n == 0)
    return [[r // high * high + c * high // side + 1 for c in range(side)] for r in range(side)]


# ---- What one clue is about


def beside(puzzle: Puzzle, cell: Cell) -> list[Cell]:
    """Return the up to four cells that share a side with a cell."""
    return puzzle.board.neighbours(cell)


def around(puzzle: Puzzle, cell: Cell) -> list[Cell]:
    """Return the up to eight cells that touch a cell, at a side or a corner."""
    return puzzle.board.around(cell)


def sides(puzzle: Puzzle, cell: Cell) -> list[Edge]:
    """Return a cell's four sides, for an answer that is `Fences`."""
    return Board.sides(cell)
