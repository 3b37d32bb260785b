"""What a puzzle states, and what an answer gets wrong."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from .geometry import Cell


class Clue(NamedTuple):
    """One thing that a puzzle states, which `explain` can name and `generate` can take away.

    `type` is "given" for a given cell, and otherwise the `noun` of the clue's layer, such as "row"
    or "number". A row's clue has no column, and a column's no row. A total has neither.
    """

    type: str
    row: int | None = None
    col: int | None = None

    @classmethod
    def of_line(cls, axis: str, index: int) -> Clue:
        """Return the clue beside a row or above a column."""
        return cls(axis, index, None) if axis == "row" else cls(axis, None, index)

    @property
    def line(self) -> int:
        """The index of a line clue's row or column."""
        return self.row or self.col or 0

    @property
    def cell(self) -> Cell:
        """The cell of a clue that stands on the board."""
        return self.row or 0, self.col or 0


class Figure(Clue):
    """A clue that is drawn over some `cells`, such as a thermometer. It may have a `value`.

    `others` are any further cells, such as an arrow's circle. `row` and `col` are those of the
    first cell. Two figures may begin in one cell, so they are equal only if all of them is.
    """

    cells: tuple[Cell, ...]
    value: Any
    others: tuple[Cell, ...]

    def __new__(
        cls, type: str, cells: Sequence[Cell], value: Any = None, others: Sequence[Cell] = ()
    ) -> Figure:
        figure = super().__new__(cls, type, *cells[0])
        figure.cells, figure.value, figure.others = tuple(cells), value, tuple(others)
        return figure

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.type, self.cells, self.value, self.others

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Figure) and self.__getnewargs__() == other.__getnewargs__()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.__getnewargs__())

    def __repr__(self) -> str:
        return f"Figure{self.__getnewargs__()}"


class Violation(NamedTuple):
    """A broken rule: its short name, what is wrong in words, and the places at fault."""

    rule: str
    message: str
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        return f"{self.rule}: {self.message}"
