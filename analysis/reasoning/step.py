"""One step of a walk, as plain values."""

from __future__ import annotations

from typing import Any, NamedTuple

from ...core.geometry import Cell


class Reason(NamedTuple):
    """A constraint that a step uses. A row's clue has no `col`, and a general rule has neither."""

    rule: str
    row: int | None
    col: int | None
    text: str
    cells: tuple[Cell, ...] = ()  #: those that it looks at or settles


class Step(NamedTuple):
    """The `cells`, each a row, a column and a symbol, follow from the reasons and the known cells.

    A step without cells is a contradiction. `effort` is its part of the score.
    """

    level: str
    cells: tuple[tuple[int, int, str], ...]
    because: tuple[Reason, ...]
    lines: tuple[str, ...]
    effort: float = 1
    grade: str = "easy"

    @property
    def text(self) -> str:
        """The step in words."""
        return "\n".join(self.lines)

    def to_dict(self) -> dict[str, Any]:
        """The form that `steps --json` prints."""
        because = [dict(zip(("rule", "row", "col", "text"), reason)) for reason in self.because]
        cells = list(map(list, self.cells))
        return {"level": self.level, "cells": cells, "because": because, "text": self.text}

    def __str__(self) -> str:
        return self.text
