"""Belief propagation over run-length lines: an estimate of which cells are filled.

Each line tells each of its cells the odds that it is filled, given what the crossing lines say.
*Reinforcement* feeds a growing share of a cell's own belief back in, until the grid freezes into
a picture that meets nearly every clue. The estimate is only ever a guess for the solver to test.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate, count
from math import exp
from operator import add, mul, sub, truediv
from typing import TYPE_CHECKING

from ..encoder.constraints import Line
from ..encoder.model import Model
from .guidance import Guide, Turn, free_turn

if TYPE_CHECKING:
    from random import Random

_SURE = 1e5  # the strongest odds that are passed on
_LIKELY = 10  # the odds that make a cell part of a guess
_DAMPING = 0.15  # the share of an old message that stays, against oscillation
_TINY = 1e-9
_SWEEPS, _SWEEPS_A_GUESS = 30, 6
_REINFORCEMENT = 0.15  # at the end of the first round; later rounds are longer and gentler
_MENDING = 600  # conflicts for one guess


class Guesses(Guide):
    """Let belief propagation settle most cells, and the solver mend and finish its guess."""

    def turns(self, model: Model, random: Random) -> Iterator[Turn]:
        lines = [each for each in model.constraints if isinstance(each, Line)]
        if not lines or model.answer.symbols != "#":
            return
        for round in count(1):
            beliefs = Beliefs(model, lines, random)
            sweeps = _SWEEPS * (round + 1) // 2
            for sweep in range(1, sweeps + 1):
                beliefs.sweep(_REINFORCEMENT * (sweep / sweeps) * (_SWEEPS / sweeps))
                guess = beliefs.guess() if sweep % _SWEEPS_A_GUESS == 0 else []
                if len(guess) > 0.4 * beliefs.open:
                    yield Turn(_MENDING, guess)
            yield free_turn(round)


class Beliefs:
    """The odds that each cell is filled."""

    def __init__(self, model: Model, lines: Sequence[Line], random: Random) -> None:
        self._deadline = model.deadline
        self._known = model.known or "?" * len(model.cells)
        self.open = self._known.count("?")
        settled = {"#": _SURE, ".": 1 / _SURE}
        self._prior = [settled.get(x) or exp(random.gauss(0, 0.05)) for x in self._known]
        self.odds = self._bias = self._prior
        self._by_rows, self._by_columns = [1.0] * len(model.cells), [1.0] * len(model.cells)
        self._lines = [
            (slice(cells.start - 1, cells.stop - 1, cells.step), runs)
            for _, cells, runs, _ in lines
        ]

    def sweep(self, reinforcement: float) -> None:
        """Update every line's messages once."""
        for cells, runs in self._lines:
            self._deadline.check()
            sent, heard = self._by_rows, self._by_columns
            if cells.step > 1:
                sent, heard = heard, sent
            odds = _clipped(map(mul, heard[cells], self._bias[cells]))
            try:
                chances = _fill_chances(runs, odds)
            except ZeroDivisionError:  # the weights of a very long line can underflow
                continue
            sent[cells] = [
                old**_DAMPING * (abs(p + _TINY) / abs((1 + _TINY - p) * given)) ** (1 - _DAMPING)
                for old, p, given in zip(sent[cells], chances, odds)
            ]
        self.odds = _clipped(map(mul, map(mul, self._by_rows, self._by_columns), self._bias))
        self._bias = [prior * odds**reinforcement for prior, odds in zip(self._prior, self.odds)]

    def guess(self) -> list[int]:
        """The literals of the open cells that lean clearly one way, the surest first."""
        ranked = sorted(
            (-max(x, 1 / x), cell if x > 1 else -cell)
            for cell, (x, symbol) in enumerate(zip(self.odds, self._known), 1)
            if symbol == "?" and not 1 / _LIKELY < x < _LIKELY
        )
        return [literal for _, literal in ranked]


def _clipped(odds: map[float]) -> list[float]:
    low = 1 / _SURE
    return [x if low < x < _SURE else low if x <= low else _SURE for x in odds]


def _fill_chances(runs: Sequence[int], odds: list[float]) -> list[float]:
    """Each cell's chance to be filled, where an arrangement weighs its filled cells' odds.

    Lists are indexed by how far a block lies to the right of its leftmost place. An arrangement
    is then a choice of such shifts that never decreases.
    """
    shifts = len(odds) - sum(runs) - len(runs) + 2
    products = [1.0, *accumulate(odds, mul)]
    blocks, start = [], 0
    before = [1.0] * shifts  # the weight of the earlier blocks, if this one has that shift
    for run in runs:
        own = odds[start : start + shifts]
        if run > 1:
            own = list(map(truediv, products[start + run :], products[start : start + shifts]))
        so_far = list(map(mul, own, before))
        blocks.append((start, start + run, own, so_far))
        before, start = list(accumulate(so_far)), start + run + 1

    steps = [0.0] * (len(odds) + 1)  # by how much the chance changes at each cell
    after = [1 / before[-1]] * shifts
    for start, end, own, so_far in reversed(blocks):
        chances = list(map(mul, so_far, after))
        steps[start : start + shifts] = map(add, steps[start : start + shifts], chances)
        steps[end : end + shifts] = map(sub, steps[end : end + shifts], chances)
        after = list(accumulate(map(mul, reversed(own), reversed(after))))[::-1]
    return list(accumulate(steps[:-1]))
