"""Search steps: a small set of constraints that forces a cell, found by a solver.

The constraints are switched on and off in *groups*: all that state one clue, or else one rule.
"""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from itertools import count, islice

from ...encoder.constraints import Clause, Clauses, Connected, Constraint, Region, guarded
from ...encoder.lower.cuts import minimal_cuts
from ...solvers.entrance import PLAIN
from ...solvers.search.loop import OutOfConflicts, Search
from .arguments import Argument
from .knowledge import Knowledge
from .sources import ClauseSource, Source

_FIRST_BUDGET, _LAST_BUDGET = (
    50,
    200,
)  # conflicts for each cell; the first cells to fall are the easiest
_COMPARED = 4  # cells whose sets are shrunk, for the smallest
_FURTHER = 300  # conflicts for showing that the same set forces another cell
_SPARING = 300  # conflicts for showing that a group can go
_MISSES = 3  # calls that may run out of their conflicts, before the rest are left untried


class Cores:
    """One solver for a whole walk. Close it afterwards."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, model = knowledge, copy(knowledge.model)
        groups = defaultdict[object, list[Source]](list)
        for source in (*knowledge.constraints(), *knowledge.regions):
            groups[source.clue or source.constraint.rule].append(source)
        #: Each group, by the variable that switches it on.
        self._groups = dict(zip(model.several(len(groups)), groups.values()))
        self._promises = [on for on, (first, *_) in self._groups.items() if not first.clue]
        self._regions = [(x.constraint, self._switch_of(x)) for x in knowledge.regions]
        model.constraints = [_under(source, ()) for source in knowledge.definitions]
        for on, sources in self._groups.items():
            model.constraints += [_under(x, (on,)) for x in sources if x not in knowledge.regions]
        model.constraints.append(Clauses("every variable", [(model.top, -model.top)]))
        self._search = Search(model, PLAIN).__enter__()
        self._written = 0
        #: The literals that hold in some solution.
        self._possible: set[int] = set()

    def _switch_of(self, source: Source) -> int:
        return next(on for on, sources in self._groups.items() if source in sources)

    def close(self) -> None:
        """Free the solver."""
        self._search.__exit__()

    def forced(self, goals: Sequence[int], are_sure: bool) -> Argument | None:
        """The easiest of these literals of a solution to prove. None, if none is in all of them.

        Where they `are_sure` to be, and none is easy, a few are given with all the groups.
        """
        self._catch_up()
        for budget in (_FIRST_BUDGET * 4**n for n in count()):
            if not (goals := [goal for goal in goals if self._is_in_doubt(goal)]):
                return None
            if are_sure and budget > _LAST_BUDGET:
                return self._argument(goals[: 1 + len(goals) // 10], list(self._groups))
            cores = ((x, core) for x in goals if (core := self._try(x, budget)) is not None)
            is_cheap = budget == _FIRST_BUDGET  # or else the first to fall will do
            if proved := dict(islice(cores, None if is_cheap else 1)):
                break
        fewest = sorted(proved, key=lambda goal: len(proved[goal]))[:_COMPARED]
        needs, goal = min(
            ((self._shrunk(proved[x], [-x]), x) for x in fewest), key=lambda x: len(x[0])
        )
        others = [x for x in goals if x != goal and self._is_in_doubt(x)]
        return self._argument([goal, *self._forced_by(needs, others)], needs)

    def refuted(self, supposed: int | None = None) -> Argument:
        """Why no solution keeps the settled cells, or has this literal as well."""
        self._catch_up()
        assumed = [] if supposed is None else [supposed]
        needs = self._shrunk(list(self._groups), assumed)
        return self._argument([-literal for literal in assumed], needs)

    def _argument(self, literals: list[int], needs: list[int]) -> Argument:
        return Argument(literals, needs=[self._groups[on] for on in sorted(needs)])

    def _catch_up(self) -> None:
        self._search.engine.add(list(zip(self._knowledge.written))[self._written :])
        self._written = len(self._knowledge.written)

    def _is_in_doubt(self, goal: int) -> bool:
        return -goal not in self._possible

    def _try(self, goal: int, budget: int) -> list[int] | None:
        """Groups that force the goal, if the budget suffices and no solution is without it."""
        with suppress(OutOfConflicts):
            if self._is_in_doubt(goal):
                if (grid := self._find(list(self._groups), [-goal], budget)) is None:
                    return self._core(list(self._groups))
                self._possible.update(self._against(grid))
        return None

    def _against(self, grid: str) -> list[int]:
        """Return, for each value that a cell lacks in this grid, the literal that says so."""
        return [-x for x, (index, symbol) in self._knowledge.shows.items() if grid[index] != symbol]

    def _shrunk(self, groups: list[int], assumed: list[int]) -> list[int]:
        """A part of the groups that still refutes what is assumed, with none plainly spare."""
        needed, untested = list[int](), sorted(groups, key=self._promises.__contains__)
        misses = 0
        while untested and misses < _MISSES:
            candidate, *untested = untested
            try:
                if self._find(needed + untested, assumed, _SPARING) is None:
                    untested = self._core(untested)
                    continue
            except OutOfConflicts:
                misses += 1
            needed.append(candidate)
        return needed + untested

    def _forced_by(self, groups: list[int], goals: list[int]) -> list[int]:
        found, free, misses = [], set[int](), 0
        for goal in goals:
            try:
                if -goal not in free and misses < _MISSES:
                    grid = self._find(groups, [-goal], _FURTHER)
                    found += [goal] if grid is None else []
                    free.update(self._against(grid) if grid else ())
            except OutOfConflicts:
                misses += 1
        return found

    def _core(self, groups: list[int]) -> list[int]:
        core = self._search.core(groups)
        return [on for on in groups if on in core]

    def _find(self, groups: list[int], assumed: list[int], budget: int | None = None) -> str | None:
        """A grid that meets these groups. Each region's cuts hold only under its switch."""
        conflicts = self._search.engine.conflicts
        start, rounds = conflicts() or 0, count(1)
        while (grid := self._search.propose(groups + assumed, budget)) is not None:
            cuts = [
                x
                for region, on in self._regions
                if on in groups
                for x in self._cuts(region, on, groups, grid)
            ]
            if not cuts:
                break
            self._search.engine.add(cuts)
            if budget and (conflicts() or 0) - start + next(rounds) > budget:
                raise OutOfConflicts
        return grid

    def _cuts(self, region: Region, on: int, groups: list[int], grid: str) -> Sequence[Clause]:
        """A region's shape allows smaller cuts, but only while all the rules are on."""
        if isinstance(region, Connected) and set(self._promises) <= set(groups):
            return guarded(minimal_cuts(self._knowledge.model, region, grid), tuple(self._promises))
        plain = region._replace(shape="any", root=None) if isinstance(region, Connected) else region
        return guarded(minimal_cuts(self._knowledge.model, plain, grid), (on,))


def _under(source: Source, when: tuple[int, ...]) -> Constraint:
    constraint = source.constraint
    if isinstance(source, ClauseSource):
        return Clauses(constraint.rule, guarded([source.clause], when))
    assert not isinstance(constraint, Clauses | Region)
    return constraint._replace(when=constraint.when + when)
