"""Where a search for a fleet should look first, and when NumPy is worth loading for it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from math import prod
from typing import TYPE_CHECKING

from ...core.memory import load_numpy
from ...encoder.grid import Grid
from ...encoder.model import Model
from ...solvers.guidance import Dives, Turn
from .puzzle import Battleships

if TYPE_CHECKING:
    from random import Random

    from .places import Place
    from .shapes import Berth

_SHUFFLED = 450  # open cells, from which local search beats the solver
_OPEN_CELLS_A_TRY, _SWEEPS = 250, 250
_MENDING = 1000  # conflicts for one guess
_LISTED_SIDE = 12  # a larger board has too many partial fleets to hold at once


def long_ships_first(
    puzzle: Battleships, ship: Grid, placements: Mapping[int, Place | Berth], flags: dict[int, int]
) -> dict[int, float]:
    """As a person would: the longest ships first, and each where the tallies are highest."""
    rows, cols = ([1 if t is None else t for t in side] for side in (puzzle.rows, puzzle.cols))
    appeal = dict(zip(ship.literals, [row * col for row in rows for col in cols]))
    highest = 2 * max(appeal.values()) + 1
    ships = {variable: place.cells for variable, place in placements.items()}
    return {
        variable: len(cells) + prod((appeal[cell] / highest) ** (1 / len(cells)) for cell in cells)
        for variable, cells in ships.items()
        if len(cells) > 2  # short ships are best left to the solver
    } | {v: length + 0.9 for v, length in flags.items() if length > 2}


class DivesAndShuffles(Dives):
    """On a large board with all its tallies, a local search comes before each round of dives."""

    def __init__(self, puzzle: Battleships) -> None:
        self._puzzle = puzzle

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


def ship_by_ship(puzzle: Battleships, model: Model) -> list[str] | None:
    """Every solution, if the board is small."""
    is_small = max(puzzle.height, puzzle.width) <= _LISTED_SIDE
    if not (is_small and puzzle.fleet and load_numpy()):
        return None
    from .listing import all_grids

    return all_grids(puzzle, model)


def _is_fully_tallied(puzzle: Battleships) -> bool:
    """Whether every line has a tally, and both sides add up to a fleet that has a ship."""
    totals = {sum(filter(None, numbers)) for numbers in (puzzle.rows, puzzle.cols, puzzle.sizes)}
    return None not in puzzle.rows + puzzle.cols and len(totals) == 1 and totals != {0}
