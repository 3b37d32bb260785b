"""Steering a solver towards likely solutions.

A guide proposes what to try, what to decide first and what to assume. It never sees the engine,
and it adds no clause, so even wrong advice cannot change an answer. Only `own_search` and
`all_solutions` are trusted.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from ..encoder.model import Model

if TYPE_CHECKING:
    from random import Random

#: Variables to decide first and to try true, the highest number first.
Priorities = dict[int, float]

#: Stands after the grids of a guide's own search, where it has proved that there is no other.
NO_OTHER = "no other"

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

    def own_search(self) -> Iterable[str]:
        """Solutions that the kind finds in its own way, each once, and perhaps then `NO_OTHER`.

        This is asked before the search begins, and never under side constraints.
        """
        return ()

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

    def all_solutions(self, model: Model) -> list[str] | None:
        """Return the grid of every solution, found in the kind's own way, or None if it has none.

        This is asked only once a list has proved long, and never under side constraints.
        """
        return None


class Dives(Guide):
    """Many short searches, each in a slightly different order: their lengths are heavy-tailed.

    A subclass gives the `listing_order`. Each priority keeps its whole part, and its fraction
    varies.
    """

    patience = 300

    def turns(self, model: Model, random: Random) -> Iterator[Turn]:
        priorities = self.listing_order(model).items()
        for round in count(1):
            for _ in range(_DIVES):
                varied = {v: p + 0.3 * (p % 1) * random.random() for v, p in priorities}
                yield Turn(_DIVE, priorities=varied)
            yield free_turn(round)
