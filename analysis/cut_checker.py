"""A check that a lazy cut loses no solution. It shares no logic with the code that made the cut.

Suppose that a solution breaks the cut, and propagate unit clauses. Connectivity says that a node
is outside the region if it is walled off from the anchors, or else from a node that is inside,
or from all the nodes of a clause that has nothing but nodes.
Propagate again. The cut is sound if this ends in a contradiction. There is no search.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ..encoder.constraints import Clause, Joined


class CutChecker:
    """Judges cuts against the clauses of a puzzle's other rules."""

    def __init__(self, clauses: Sequence[Clause], regions: Sequence[Joined]) -> None:
        self._regions = regions
        self._nodes = {abs(node) for region in regions for node in region.nodes}
        self._containing: defaultdict[int, list[Clause]] = defaultdict(list)
        for clause in clauses:
            for literal in clause:
                self._containing[literal].append(clause)
        #: For each region, the nodes of each clause that has nothing else.
        self._needed = [
            [[index[x] for x in clause] for clause in clauses if all(x in index for x in clause)]
            for index in ({node: i for i, node in enumerate(x.nodes)} for x in regions)
        ]
        self._always: set[int] = set()
        units = [clause[0] for clause in clauses if len(clause) == 1]
        self._contradictory = not self._propagate(self._always, units)

    def is_sound(self, cut: Clause) -> bool:
        """Whether every connected model of the clauses satisfies the cut."""
        if not cut or not self._nodes.issuperset(map(abs, cut)):
            return False
        true = set(self._always)
        if self._contradictory or not self._propagate(true, [-literal for literal in cut]):
            return True
        for region, needed in zip(self._regions, self._needed):
            inside = [[i] for i, node in enumerate(region.nodes) if node in true][:1]
            for starts in inside + needed if region.anchors is None else [region.anchors]:
                if not self._propagate(set(true), self._walled_off(true, region, starts)):
                    return True
        return False

    def _walled_off(self, true: set[int], region: Joined, starts: Iterable[int]) -> list[int]:
        """The literals that put outside the region all that none of these nodes can reach."""
        _, nodes, neighbours, _ = region
        reached = [i for i in starts if -nodes[i] not in true]
        seen = set(reached)
        for i in reached:
            for near in neighbours[i]:
                if near not in seen and -nodes[near] not in true:
                    seen.add(near)
                    reached.append(near)
        return [-node for i, node in enumerate(nodes) if i not in seen]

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
