"""The variables that a solution consists of. Blocking, decoding and counting use only these.

A *grid* is the cells as one string in reading order: `.` empty, `?` open, or a fill symbol. Where
the answer is a drawing, the model's cells are the places of its layout that have a choice.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..core.geometry import EMPTY, FILLED, UNKNOWN, Cell
from ..core.layout import Layout
from .cells import NumberedCells
from .constraints import Clause


class Answer:
    """A variable for each cell and each symbol that can fill it. An empty cell has none true.

    With K symbols, cell i holds symbol k (both from 0) if variable `i * K + k + 1` is true.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout, self.symbols = layout, layout.symbols
        height, self.width = layout.shape
        self.variables = range(1, height * self.width * len(self.symbols) + 1)
        #: Whether all solutions fill equally many cells.
        self.fixed_total = False
        #: Whether no solution has all the true variables of another.
        self.is_tight = layout.is_full

    def holding(self, symbol: str) -> NumberedCells:
        """The variables that say of each cell that it holds this symbol."""
        return NumberedCells(
            self.variables[self.symbols.index(symbol) :: len(self.symbols)], self.width
        )

    def position(self, variable: int) -> Cell:
        """The place that a variable is about."""
        return self.layout.place((variable - 1) // len(self.symbols))

    def meaning(self, variable: int) -> str:
        """What it says that this variable is true, in words."""
        symbol = self.symbols[(variable - 1) % len(self.symbols)]
        return self.layout.statement(self.position(variable), symbol)

    def numbering(self) -> str:
        """How the variables are numbered, in words."""
        if not self.layout.has_only_cells:
            return "each place has a variable for each symbol that it can hold, in reading order"
        cell = f"r * {self.width} + c"
        if self.symbols == FILLED:
            held = self.layout.spelled((0, 0), FILLED).replace(FILLED, "filled")
            return f"cell (r, c), from 0, is variable {cell} + 1: true if {held}"
        variable = f"({cell}) * {len(self.symbols)} + k + 1"
        return f"cell (r, c) holds symbol k of {self.symbols!a}, all from 0, if {variable} is true"

    # ---- From variables to a grid

    def grid(self, truths: Iterable[object]) -> str:
        """The grid in which the variables, in order, have these truth values."""
        return self.gather("".join([FILLED if truth else EMPTY for truth in truths]))

    def grid_in(self, assignment: Sequence[int]) -> str:
        """The grid in a solver's literals, which list the variables in order, perhaps not all."""
        size, each = len(self.variables), len(self.symbols)
        if self.symbols == FILLED:
            return "".join([FILLED if x > 0 else EMPTY for x in assignment[:size]]).ljust(
                size, EMPTY
            )
        cells, symbols = [EMPTY] * (size // each), self.symbols
        for index in [x - 1 for x in assignment[:size] if x > 0][::-1]:
            cells[index // each] = symbols[index % each]
        return "".join(cells)

    def gather(self, marks: str) -> str:
        """The grid that has these `marks`."""
        if self.symbols == FILLED:
            return marks
        size = len(self.symbols)
        cells = (marks[start : start + size] for start in range(0, len(marks), size))
        return "".join([self.symbols[x.index(FILLED)] if FILLED in x else EMPTY for x in cells])

    # ---- From a grid to variables

    def marks(self, grid: str) -> str:
        """A character for each variable: `#` if the grid makes it true, `.` if false, else `?`."""
        if self.symbols == FILLED:
            return grid
        table = {
            ord(held): "".join(FILLED if symbol == held else EMPTY for symbol in self.symbols)
            for held in self.symbols + EMPTY
        }
        return grid.translate(table | {ord(UNKNOWN): UNKNOWN * len(self.symbols)})

    def literals(self, grid: str) -> list[int]:
        """The literals that a grid makes true."""
        marks = enumerate(self.marks(grid), 1)
        return [v if mark == FILLED else -v for v, mark in marks if mark != UNKNOWN]

    def other_than(self, grid: str) -> Clause:
        """The clause that says that some cell differs from `grid`."""
        return [-v if mark == FILLED else v for v, mark in enumerate(self.marks(grid), 1)]

    def blocking_clause(self, grid: str) -> Clause:
        """A clause, short if it can be, that excludes the solution `grid` and no other."""
        if not (self.fixed_total or self.is_tight):
            return self.other_than(grid)
        if self.symbols == FILLED:
            return [-v for v, mark in enumerate(grid, 1) if mark == FILLED]
        held = zip(self.variables[:: len(self.symbols)], map(self.symbols.find, grid))
        return [-first - k for first, k in held if k >= 0]
