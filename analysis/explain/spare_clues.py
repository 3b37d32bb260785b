"""Which clues a unique puzzle could do without, one at a time.

A solver call costs time for every clue that can be switched off, so a call for each would be
quadratic. Two things avoid that. Where a whole group of clues can go, so can each of it. And where
many are needed, they are tried in batches, each on a solver in which all others are on for good.
"""

from collections.abc import Iterator, Sequence

from ...core.clue import Clue
from ...encoder.constraints import Clause
from ...encoder.model import Model
from ...solvers.entrance import PLAIN
from ...solvers.search.loop import OutOfConflicts, Search

_BRIEF = 200  # conflicts for a try that may fail without harm
_FEW_NEEDED = 10  # clues, after which the rest is tried in batches
_BATCHES, _LEAST_IN_A_BATCH = 40, 150


class Sparing:
    """`spare` grows to all the clues that can go. `model` is the puzzle's switchable one."""

    def __init__(self, model: Model, clues: Sequence[Clue], solution: str) -> None:
        self._model = model
        self.spare = {clue for clue in clues if clue not in model.selectors}
        self._waiting = [clue for clue in clues if clue in model.selectors]
        # Cuts hold whatever the clues are, so each solver gets those of the ones before it.
        self._known: list[Clause] = [model.answer.blocking_clause(solution)]

    def run(self) -> Iterator[None]:
        """Decide every clue, and pause whenever `spare` may have grown."""
        size = max(_LEAST_IN_A_BATCH, len(self._waiting) // _BATCHES)
        if len(self._waiting) > size:
            yield from self._try(len(self._waiting), until_needed=_FEW_NEEDED)
        while self._waiting:
            yield from self._try(size, until_needed=size)

    def _try(self, count: int, until_needed: int) -> Iterator[None]:
        """Decide the first `count` waiting clues, unless so many turn out to be needed first."""
        selectors = self._model.selectors
        batch, later = self._waiting[:count], self._waiting[count:]
        switches = [selectors[clue] for clue in batch]
        with Search(self._model, PLAIN) as search:
            search.on_cuts = lambda _, cuts: self._known.extend(cuts)
            search.engine.add([*zip(sorted({*selectors.values()} - {*switches})), *self._known])
            size = 1
            while batch and until_needed:
                off = {selectors[clue] for clue in batch[:size]}
                on = [switch for switch in switches if switch not in off]
                if _is_refuted(search, on, is_brief=size > 1):
                    core = search.core(on) if on else set()  # these alone keep it unique
                    self.spare.update(clue for clue in batch if selectors[clue] not in core)
                    batch, size = [clue for clue in batch if clue not in self.spare], 2 * size
                    yield
                elif size > 1:
                    size = max(1, size // 4)
                else:
                    batch, until_needed = batch[1:], until_needed - 1
        self._waiting = batch + later


def _is_refuted(search: Search, assumptions: list[int], is_brief: bool) -> bool:
    if not is_brief:
        return search.find(assumptions) is None
    try:
        return search.propose(assumptions, _BRIEF) is None
    except OutOfConflicts:
        return False
