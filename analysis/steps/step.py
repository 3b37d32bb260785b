"""One step of a walk, as plain values."""

from typing import Any, NamedTuple

from ...core.clue import Clue
from ...core.geometry import Cell

#: Each a row, a column and a symbol.
Symbols = tuple[tuple[int, int, str], ...]


class Reason(NamedTuple):
    """A constraint that a step uses. A row's clue has no `col`, and a general rule has neither."""

    rule: str
    row: int | None
    col: int | None
    text: str
    cells: tuple[Cell, ...] = ()  #: those that it looks at or settles
    clue: Clue | None = None


class Stage(NamedTuple):
    """What one line of a chain says. Its `role` is "supposed", "follows", "broken" or none."""

    role: str
    cells: Symbols = ()
    excluded: Symbols = ()
    because: tuple[Reason, ...] = ()


class Step(NamedTuple):
    """The `cells` have their symbols, and the `excluded` do not, by the reasons and earlier steps.

    A step with neither is a contradiction. `effort` is its part of the score.
    """

    level: str
    cells: Symbols
    because: tuple[Reason, ...]
    lines: tuple[str, ...]
    effort: float = 1
    grade: str = "easy"
    excluded: Symbols = ()
    stages: tuple[Stage, ...] = ()  #: of a chain, one for each line
    #: The pencil marks that change: the symbols that a place can still hold, or none once settled.
    pencil: Symbols = ()
    #: A well-known name such as "hidden single", a rule's name, "chain", "contradiction" or
    #: "search".
    technique: str = "given"

    @property
    def is_contradiction(self) -> bool:
        """Whether it shows that there is no solution."""
        return not (self.cells or self.excluded)

    @property
    def text(self) -> str:
        """The step in words."""
        return "\n".join(self.lines)

    def to_dict(self) -> dict[str, Any]:
        """The form that `steps --json` prints."""
        reasons = dict.fromkeys(reason[:4] for reason in self.because)
        because = [dict(zip(("rule", "row", "col", "text"), reason)) for reason in reasons]
        places = {"cells": list(map(list, self.cells)), "excluded": list(map(list, self.excluded))}
        how = {"level": self.level, "technique": self.technique, "effort": self.effort}
        return {**how, **places, "because": because, "text": self.text}

    def __str__(self) -> str:
        return self.text
