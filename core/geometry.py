"""The grid's vocabulary.

A *cell* is (row, column), counted from 0. A *line* is a row or a column. *Rows* are a grid as
one string a row. A *neighbour* shares a side. Messages for people count from 1.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby

Cell = tuple[int, int]
Rows = tuple[str, ...]

FILLED, EMPTY, UNKNOWN = "#", ".", "?"
DIGITS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"  # as an answer writes them, from 1
SIDES = ((-1, 0), (0, 1), (1, 0), (0, -1))  # up, right, down, left
AROUND = tuple((a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b)  # with the corners
AXES = ("row", "column")


def place(cell: Cell) -> str:
    """A cell's position, for people."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def block_in_words(length: int, colour: str) -> str:
    """A run as a clue shows it: `3`, or with a colour `3r`, or `3:1` for one named by a digit."""
    return f"{length}{':' * colour.isdigit()}{colour.strip(FILLED)}"


def to_rows(flat: str, width: int) -> Rows:
    """Cut a grid that is listed row by row into its rows."""
    return tuple([flat[start : start + width] for start in range(0, len(flat), width)])


def columns(rows: Sequence[str]) -> Rows:
    """The grid's columns, each read from the top."""
    flat, width = "".join(rows), len(rows[0])
    return tuple([flat[c::width] for c in range(width)])


def neighbours(cell: Cell, height: int, width: int) -> list[Cell]:
    """The cells that share a side with `cell`."""
    r, c = cell
    return [(r + a, c + b) for a, b in SIDES if 0 <= r + a < height and 0 <= c + b < width]


def distances(start: Cell, onward: Callable[[Cell], Iterable[Cell]], limit: int) -> dict[Cell, int]:
    """The number of steps to each cell that fewer than `limit` of them reach."""
    away, waiting = {start: 0}, [start]
    for cell in waiting:
        for near in onward(cell) if away[cell] + 1 < limit else ():
            if near not in away:
                away[near] = away[cell] + 1
                waiting.append(near)
    return away


@lru_cache(maxsize=2048)  # the solutions of one puzzle share most of their lines
def runs(line: str) -> tuple[int, ...]:
    """The lengths of a line's runs of filled cells."""
    return tuple(map(len, line.replace(EMPTY, " ").split()))


@lru_cache(maxsize=2048)
def coloured_runs(line: str) -> tuple[tuple[int, str], ...]:
    """The length and the symbol of each run of equal filled cells."""
    return tuple([(len(list(run)), symbol) for symbol, run in groupby(line) if symbol != EMPTY])
