"""Steering a solver towards likely solutions.

A guide only proposes what to try, what to decide first and what to assume. It never sees the
engine, and it adds no clause, so even a wrong guide cannot change an answer.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from ..encoder.model import Model
from .engine import Steerable

if TYPE_CHECKING:
    from random import Random

#: Variables to decide first and to try true, the highest number first.
Priorities = dict[int, float]

# The guides' constants were tuned on seeded planted boards. Halving or doubling one matters little.
_FREE_TURN = 1000  # conflicts, times the round's number
_DIVES, _DIVE = 30, 150  # dives in a round, and conflicts in a dive


class Turn(NamedTuple):
    """Search for about so many conflicts, by these priorities, assuming what holds of the guess."""

    conflicts: int
    guess: Sequence[int] = ()
    priorities: Priorities | None = None


def free_turn(round: int) -> Turn:
    """A turn with no advice, in which the solver can prove that nothing is left. They grow."""
    return Turn(_FREE_TURN * round)


class Guide:
    """A kind's advice to a search. This one has none; a subclass overrides what it needs."""

    #: The conflicts that a call may take before `turns` are worth their price.
    patience = 1500

    def guesses(self, model: Model, seed: int) -> Iterable[str]:
        """Grids that keep `model.known`, and leave a few cells open, to try before loading."""
        return ()

    def turns(self, model: Model, random: Random) -> Iterable[Turn]:
        """How to go on with a hard call. If the turns run out, the solver is left to itself."""
        return ()

    def after_cuts(self, model: Model) -> Priorities:
        """What to decide first in a search that is finding its connectivity cuts one by one."""
        return {}

    def listing_order(self, model: Model) -> Priorities:
        """A fixed order of decisions for a long list, in which little is searched twice."""
        return {}


class Dives(Guide):
    """Many short searches, each in a slightly different order: their lengths are heavy-tailed.

    Of each of `model.priorities()`, the whole part is kept, and the fraction is varied.
    """

    patience = 300

    def turns(self, model: Model, random: Random) -> Iterator[Turn]:
        priorities = self.listing_order(model).items()
        for round in count(1):
            for _ in range(_DIVES):
                varied = {v: p + 0.3 * (p % 1) * random.random() for v, p in priorities}
                yield Turn(_DIVE, priorities=varied)
            yield free_turn(round)

    def listing_order(self, model: Model) -> Priorities:
        return model.priorities() if model.priorities else {}


def guided_search(engine: Steerable, guide: Guide, model: Model, seed: str) -> bool | None:
    """Whether the formula is satisfiable, or None if the guide's turns did not tell."""
    if guide.patience and (answer := engine.attempt((), guide.patience)) is not None:
        return answer
    from random import Random

    for turn in guide.turns(model, Random(seed)):
        if turn.priorities is not None:
            engine.steer(turn.priorities)
        if (answer := _mend(engine, turn.guess, turn.conflicts)) is not None:
            return answer
    return None


def _mend(engine: Steerable, guess: Sequence[int], conflicts: int) -> bool | None:
    """Assume the guess, and give up each part of it that the solver refutes.

    A refuted guess proves nothing. Only a call that assumes nothing can show that none is left.
    """
    end = engine.conflicts() + conflicts
    while (left := end - engine.conflicts()) > 0:
        answer = engine.attempt(guess, left)
        if answer is not False or not guess:
            return answer
        refuted = set(engine.core()).intersection(guess)
        guess = [literal for literal in guess if literal not in refuted] if refuted else []
    return None
