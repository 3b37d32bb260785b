"""A search that can be set aside in the middle of a hard call, and taken up again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, count
from random import Random
from time import perf_counter

from ...encoder.model import Model
from ..engine import Steerable
from ..guidance import Guide, Turn, free_turn, guided_search
from ..search.loop import Search

_LONGEST_TURN = 10  # in the rounds of `free_turn`; a search pauses only between two turns


class Paused(Exception):
    """The time for this slice of work is up."""


class PausingSearch(Search):
    """Its calls raise `Paused` after the moment `pause_at`, and follow the guide within a cube."""

    pause_at = 0.0
    #: Whether to pause as soon as a call proves hard, because solutions wait to be handed over.
    has_news = False
    _schedule: _Schedule | None = None

    def propose(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> str | None:
        if not (engine := self._steerable):
            return super().propose(assumptions)
        guide = (not self._expects_many and self._guide) or Guide()
        satisfiable = None
        if not self._schedule:
            satisfiable = engine.attempt(assumptions, guide.patience or 1)
        if satisfiable is None:
            # The whole search has the seed that it has on one core, and each cube has another.
            seed = " ".join(map(str, [self.config.seed, self.meter.calls, *assumptions[1:]]))
            self._schedule = self._schedule or _Schedule(self, guide, Random(seed))
            within = _Within(engine, assumptions)
            if (satisfiable := guided_search(within, self._schedule, self.model, seed)) is None:
                raise Paused
        if not satisfiable:
            return None
        self._schedule = None
        return engine.last_grid()

    def conflicts(self) -> int:
        """The conflicts so far, or 0 if the engine does not count them."""
        return self._conflicts + (self.engine.conflicts() or 0)


class _Schedule(Guide):
    """Another guide's turns, and then free ones. After a pause it goes on where it was."""

    patience = 0

    def __init__(self, search: PausingSearch, guide: Guide, random: Random) -> None:
        free = (free_turn(min(round, _LONGEST_TURN)) for round in count(1))
        self._search, self._turns = search, chain(guide.turns(search.model, random), free)

    def turns(self, model: Model, random: Random) -> Iterator[Turn]:
        while not self._search.has_news:
            yield next(self._turns)
            if perf_counter() >= self._search.pause_at:
                return


class _Within:
    """An engine for which a cube is part of the formula, so that no guide can give it up."""

    def __init__(self, engine: Steerable, cube: Sequence[int]) -> None:
        self._engine, self._cube = engine, cube

    def attempt(self, assumptions: Sequence[int], conflicts: int) -> bool | None:
        return self._engine.attempt([*self._cube, *assumptions], conflicts)

    def last_grid(self) -> str:
        return self._engine.last_grid()

    def core(self) -> list[int]:
        return [literal for literal in self._engine.core() if literal not in self._cube]

    def steer(self, priorities: dict[int, float]) -> None:
        self._engine.steer(priorities)

    def conflicts(self) -> int:
        return self._engine.conflicts()
