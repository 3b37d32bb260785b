"""What a puzzle states, and what an answer gets wrong."""

from __future__ import annotations

from typing import NamedTuple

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


class Violation(NamedTuple):
    """A broken rule: its short name, what is wrong in words, and the places at fault."""

    rule: str
    message: str
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        return f"{self.rule}: {self.message}"
