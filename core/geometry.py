"""The plainest terms of a board: cells, steps between them, and rows of symbols.

A *cell* is (row, column), counted from 0. A *line* is a row or a column. *Rows* are a grid as one
string for each row. Messages for people count from 1. `board.py` says what touches what.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby

Cell = tuple[int, int]
#: A move from one cell to another, as (down, right).
Step = tuple[int, int]
Rows = tuple[str, ...]

FILLED, EMPTY, UNKNOWN = "#", ".", "?"
#: The digits as an answer writes them, from 1.
DIGITS = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#: Where an answer has more numbers than that, as a Hidato's has, n is the character 256 + n.
NUMERALS = DIGITS + "".join(chr(256 + number) for number in range(len(DIGITS) + 1, 401))
AXES = ("row", "column")

UP, RIGHT, DOWN, LEFT = (-1, 0), (0, 1), (1, 0), (0, -1)
#: The steps to the cells that share a side, clockwise from above.
SIDES = (UP, RIGHT, DOWN, LEFT)
#: The steps to the cells that share only a corner, clockwise from the top right.
DIAGONALS = ((-1, 1), (1, 1), (1, -1), (-1, -1))
#: The steps to all eight cells that touch, in reading order.
AROUND = tuple(sorted(SIDES + DIAGONALS))
#: The steps to all eight cells that touch, clockwise from above.
RING = tuple(step for pair in zip(SIDES, DIAGONALS) for step in pair)


def place(cell: Cell) -> str:
    """Return a cell's position in words, as in "row 1, column 2"."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def value_of(digit: str) -> int:
    """Return the number for one of an answer's digits, such as 10 for `A`; or 0 for a blank."""
    return NUMERALS.find(digit) + 1


def to_rows(flat: str, width: int) -> Rows:
    """Cut a grid that is listed row by row into its rows."""
    return tuple([flat[start : start + width] for start in range(0, len(flat), width)])


def columns(rows: Sequence[str]) -> Rows:
    """Return a grid's columns, each read from the top."""
    flat, width = "".join(rows), len(rows[0])
    return tuple([flat[c::width] for c in range(width)])


def distances(start: Cell, onward: Callable[[Cell], Iterable[Cell]], limit: int) -> dict[Cell, int]:
    """Return the number of steps to each cell that is fewer than `limit` steps from `start`.

    `onward(cell)` gives the cells to which one step leads. The search is breadth first.
    """
    away, waiting = {start: 0}, [start]
    for cell in waiting:
        if away[cell] + 1 >= limit:
            break
        for near in onward(cell):
            if near not in away:
                away[near] = away[cell] + 1
                waiting.append(near)
    return away


@lru_cache(maxsize=2048)  # the solutions of one puzzle share most of their lines
def runs(line: str) -> tuple[int, ...]:
    """Return the lengths of a line's runs of filled cells."""
    return tuple(map(len, line.replace(EMPTY, " ").split()))


@lru_cache(maxsize=2048)
def coloured_runs(line: str) -> tuple[tuple[int, str], ...]:
    """Return the length and the symbol of each run of equal filled cells in a line."""
    return tuple([(len(list(run)), symbol) for symbol, run in groupby(line) if symbol != EMPTY])
