"""Where a search for a fleet should look first, and when NumPy is worth loading for it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import prod
from typing import TYPE_CHECKING

from ...core.memory import load_numpy
from ...encoder.model import Model
from ...solvers.guides import Dives, Priorities, Turn

if TYPE_CHECKING:
    from random import Random

    from . import Battleships

_SHUFFLED = 450  # open cells, from which local search beats the solver
_OPEN_CELLS_A_TRY, _SWEEPS = 250, 250
_MENDING = 1000  # conflicts for one guess
_LISTED_SIDE = 12  # a larger board has too many partial fleets to hold at once


class LongShipsFirst(Dives):
    """Place the longest ships first, and each where the tallies are highest."""

    def __init__(self, puzzle: Battleships) -> None:
        self._puzzle = puzzle

    def listing_order(self, model: Model) -> Priorities:
        """A placement's priority is its size, and a fraction: the mean appeal of its cells."""
        sides = self._puzzle.rows, self._puzzle.cols
        rows, cols = ([1 if tally is None else tally for tally in side] for side in sides)
        appeal = dict(zip(model.cells, [row * col for row in rows for col in cols]))
        highest = 2 * max(appeal.values()) + 1
        priorities: Priorities = {}
        for variable, placement in model.declared("placements").items():
            size = len(placement.cells)
            if size > 2:  # short ships are best left to the solver
                shares = (appeal[cell] / highest for cell in placement.cells)
                priorities[variable] = size + prod(share ** (1 / size) for share in shares)
        for variable, flag in model.declared("line flags").items():
            if flag.length > 2:
                priorities[variable] = flag.length + 0.9
        return priorities


class DivesAndShuffles(LongShipsFirst):
    """For straight ships. On a large board, a local search comes before each round of dives."""

    def guesses(self, model: Model, seed: int) -> Iterable[str]:
        if 10 * len(self._puzzle.givens) > sum(self._puzzle.sizes):
            return ()  # with so many shots, the solver is often the quicker
        tries = range(seed, seed + len(model.open_variables) // _OPEN_CELLS_A_TRY)
        return (guess for each in tries for guess in self._shuffled(model, each))

    def turns(self, model: Model, random: Random) -> Iterator[Turn]:
        for turn in super().turns(model, random):
            yield turn
            if turn.priorities is None:
                for guess in self._shuffled(model, random.getrandbits(32)):
                    yield Turn(_MENDING, model.answer.literals(guess))

    def _shuffled(self, model: Model, seed: int) -> Iterable[str]:
        puzzle, known = self._puzzle, model.known or ""
        if known.count("?") < _SHUFFLED or not _is_fully_tallied(puzzle):
            return ()
        if max(puzzle.sizes) > max(puzzle.height, puzzle.width) or not load_numpy():
            return ()
        from .local_search import shuffled_grids

        return shuffled_grids(puzzle, known, _SWEEPS, seed)

    def all_solutions(self, model: Model) -> list[str] | None:
        """On a small board, they are found ship by ship."""
        puzzle = self._puzzle
        is_small = max(puzzle.height, puzzle.width) <= _LISTED_SIDE
        if not (is_small and puzzle.fleet and load_numpy()):
            return None
        from .listing import all_grids

        return all_grids(puzzle, model)


def _is_fully_tallied(puzzle: Battleships) -> bool:
    """Whether every line has a tally, and both sides add up to a fleet that has a ship."""
    totals = {sum(filter(None, numbers)) for numbers in (puzzle.rows, puzzle.cols, puzzle.sizes)}
    return None not in puzzle.rows + puzzle.cols and len(totals) == 1 and totals != {0}
