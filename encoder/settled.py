"""What presolve has settled of a model's answer. Constraints that it satisfies are left out."""

import re
from collections.abc import Sequence
from functools import cached_property

from ..core.geometry import EMPTY, FILLED, UNKNOWN
from .answer import Answer
from .constraints import AnyLine, Line

DERIVED = ("settled_literals", "_settled", "refuted", "open_variables", "is_nearly_settled")


class Settled:
    """The part of a Model that knows the settled cells."""

    answer: Answer
    #: The grid as far as presolve settled it, with `?` elsewhere.
    known: str | None = None
    #: A mark for each answer variable, as in `Answer.marks`.
    #: They can also rule out some symbols of an open cell.
    marks: str = ""

    def unsettle(self) -> None:
        """Forget the settled cells."""
        self.known, self.marks = None, ""
        for stale in DERIVED:
            vars(self).pop(stale, None)

    @cached_property
    def settled_literals(self) -> list[int]:
        """The literals that are settled to be true, in order."""
        return [v if x == FILLED else -v for v, x in enumerate(self.marks, 1) if x != UNKNOWN]

    @cached_property
    def open_variables(self) -> list[int]:
        """The answer variables that are not settled."""
        if self.known is None:
            return list(self.answer.variables)
        return [match.end() for match in re.finditer(r"\?", self.marks)]

    @cached_property
    def is_nearly_settled(self) -> bool:
        """Whether so few cells are open that work on all the cells should be avoided."""
        return self.known is not None and 8 * self.known.count(UNKNOWN) < len(self.known)

    @cached_property
    def _settled(self) -> frozenset[int]:
        return frozenset(self.settled_literals)

    @cached_property
    def refuted(self) -> frozenset[int]:
        """The literals that are settled to be false."""
        return frozenset([-literal for literal in self._settled])

    def known_cells(self, line: range) -> str:
        """For each variable of a row or column: `#` or `.` if it is settled so, or else `?`."""
        if self.known is None or line.step < 0 or line.start not in self.answer.variables:
            return UNKNOWN * len(line)
        return self.marks[line.start - 1 : line.stop - 1 : line.step]

    def known_of(self, line: AnyLine) -> str:
        """Return the `known_cells` of each of a line constraint's layers, one after another."""
        if isinstance(line, Line):
            return self.known_cells(line.cells)
        return "".join(map(self.known_cells, line.layers.values()))

    def grid_in(self, assignment: Sequence[int]) -> str:
        """The grid in a solver's literals. Where nearly all is settled, only the rest is read."""
        if not self.is_nearly_settled:
            return self.answer.grid_in(assignment)
        marks = bytearray(self.marks.replace(UNKNOWN, EMPTY).encode())
        for variable in self.open_variables:
            if variable <= len(assignment) and assignment[variable - 1] > 0:
                marks[variable - 1] = ord(FILLED)
        return self.answer.gather(marks.decode())
