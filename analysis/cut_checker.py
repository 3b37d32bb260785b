"""A check that a lazy cut loses no solution. It shares no logic with the code that made the cut.

Suppose that a solution breaks the cut, and propagate unit clauses. If that shows a cell to be in
the region, connectivity says that every cell walled off from it is outside. Propagate again. The
cut is sound if this ends in a contradiction. There is no search.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ..core.geometry import neighbours
from ..encoder.constraints import Clause, Connected


class CutChecker:
    """Judges cuts against the clauses of a puzzle's other rules."""

    def __init__(
        self, clauses: Sequence[Clause], regions: Sequence[Connected], height: int, width: int
    ) -> None:
        self._regions, self._height, self._width = regions, height, width
        self._containing: defaultdict[int, list[Clause]] = defaultdict(list)
        for clause in clauses:
            for literal in clause:
                self._containing[literal].append(clause)
        self._always: set[int] = set()
        units = [clause[0] for clause in clauses if len(clause) == 1]
        self._contradictory = not self._propagate(self._always, units)

    def is_sound(self, cut: Clause) -> bool:
        """Whether every connected model of the clauses satisfies the cut."""
        if not cut or not all(0 < abs(x) <= self._height * self._width for x in cut):
            return False
        true = set(self._always)
        if self._contradictory or not self._propagate(true, [-literal for literal in cut]):
            return True
        return any(not self._propagate(true, self._walled_off(true, r)) for r in self._regions)

    def _walled_off(self, true: set[int], region: Connected) -> list[int]:
        """The literals that put outside the region all that one of its cells cannot reach."""
        inside = 1 if region.filled else -1
        cells = range(1, self._height * self._width + 1)
        reached = [cell for cell in cells if inside * cell in true][:1]
        seen = set(reached)
        for cell in reached:
            for r, c in neighbours(divmod(cell - 1, self._width), self._height, self._width):
                near = r * self._width + c + 1
                if near not in seen and -inside * near not in true:
                    seen.add(near)
                    reached.append(near)
        return [-inside * cell for cell in cells if reached and cell not in seen]

    def _propagate(self, true: set[int], literals: Iterable[int]) -> bool:
        """Add the literals and all that unit clauses then force. False means a contradiction."""
        queue = list(literals)
        for literal in queue:
            if -literal in true:
                return False
            if literal in true:
                continue
            true.add(literal)
            for clause in self._containing[-literal]:
                left = {each for each in clause if -each not in true}
                if not left:
                    return False
                if len(left) == 1:
                    queue += left
        return True
