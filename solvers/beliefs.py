"""Belief propagation over run-length lines, in NumPy: an estimate of which cells are filled.

Each line tells each of its cells the log odds that it is filled, given what the crossing lines
say. *Reinforcement* feeds a growing share of a cell's own belief back in, until the grid freezes
into a picture that meets nearly every clue. That is only ever a guess, for the solver to test.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from ..core.geometry import EMPTY, FILLED, UNKNOWN
from ..encoder.constraints import Line
from ..encoder.model import Model

Floats = NDArray[np.float64]

_SURE = 11.5  # the strongest log odds that are passed on
_FORGETTING = 5  # a guess rests on about the last fifth of the sweeps
_TINY = 1e-9


class Beliefs:
    """The log odds that each cell is filled."""

    def __init__(self, model: Model, lines: Sequence[Line], random: Random, noise: float) -> None:
        self._deadline = model.deadline
        self._known = np.array(list(model.known or UNKNOWN * len(model.cells)))
        self._open = np.flatnonzero(self._known == UNKNOWN)
        self._prior = np.where(self._known == FILLED, _SURE, -_SURE)
        ties = np.frombuffer(random.randbytes(len(self._open)), np.int8)
        self._prior[self._open] = noise * ties / 128
        self._bias, self._heard = self._prior, np.zeros_like(self._prior)
        self._history = np.zeros_like(self._prior)
        parallel: dict[tuple[int, int], list[Line]] = {}
        for line in lines:
            parallel.setdefault((line.cells.step, len(line.cells)), []).append(line)
        self._sides = [_ParallelLines(group) for group in parallel.values()]

    def anneal(self, sweeps: int, strongest: float) -> None:
        """Sweep as the reinforcement rises, slowly at first, or until the picture stands still."""
        picture = None
        for reinforcement in strongest * np.linspace(0, 1, sweeps + 1)[1:] ** 2:
            self._deadline.check()
            for side in self._sides:
                side.update(self._heard, self._bias)
            odds = (self._heard + self._bias).clip(-_SURE, _SURE)
            self._bias = self._prior + reinforcement * odds
            self._history = (1 - _FORGETTING / sweeps) * self._history + odds
            if picture == (picture := (odds > 0).tobytes()):
                return

    def literals(self, share: float) -> list[int]:
        """The likeliest value of each open cell, the surest first, but for the least sure share."""
        ranked = self._open[np.argsort(-abs(self._history[self._open]), kind="stable")]
        sure = ranked[: round((1 - share) * len(ranked))]
        literals: list[int] = np.where(self._history[sure] > 0, sure + 1, -sure - 1).tolist()
        return literals

    def grid(self, share: float) -> str:
        """The same as a grid, with the settled cells too."""
        grid, literals = self._known.copy(), np.array(self.literals(share), int)
        grid[abs(literals) - 1] = np.where(literals > 0, FILLED, EMPTY)
        return "".join(grid.tolist())


class _ParallelLines:
    """Lines of one length, which are all updated at once.

    Arrays are indexed by block, by *shift* and by line. A block's shift is how far it lies beyond
    its first possible place, so an arrangement is a choice of shifts that never decreases.
    """

    def __init__(self, lines: Sequence[Line]) -> None:
        self._cells = np.array([line.cells for line in lines]).T - 1
        self._sent = np.zeros(self._cells.shape)
        length, count = self._cells.shape
        runs = np.zeros((max(len(line.runs) for line in lines), 1, count), int)
        for i, line in enumerate(lines):
            runs[: len(line.runs), 0, i] = line.runs
        self._filled = runs.sum((0, 1))
        slack = length + 1 - self._filled - np.count_nonzero(runs, (0, 1))
        shifts = np.arange(slack.max() + 1)[:, None]

        # A line with fewer blocks is padded with empty ones, which stand at its end.
        self._weights = ((runs == 0) & (shifts == slack)).astype(float)
        self._real = np.flatnonzero((runs > 0) & (shifts <= slack))
        starts = (runs + 1).cumsum(0) - (runs + 1) + shifts
        self._starts, self._ends = (
            (places * count + np.arange(count)).take(self._real)
            for places in (starts, starts + runs)
        )
        # A product with one of these is a running sum, and far quicker than `cumsum`.
        self._up_to_shift, self._before_cell = np.tri(len(shifts)), np.tri(length + 1, length, -1)

    @np.errstate(all="ignore")
    def update(self, heard: Floats, bias: Floats) -> None:
        """Replace what these lines have told their cells, as a part of `heard`."""
        others = heard.take(self._cells) - self._sent
        odds = (others + bias.take(self._cells)).clip(-_SURE, _SURE)
        chances = self._fill_chances(odds).clip(_TINY, 1 - _TINY)
        self._sent = np.log(chances / (1 - chances)) - odds
        self._sent[np.isnan(self._sent)] = 0  # a very long line's weights can overflow
        heard[self._cells] = others + self._sent

    def _fill_chances(self, odds: Floats) -> Floats:
        """Each cell's chance to be filled, where an arrangement weighs its filled cells' odds."""
        # All arrangements fill equally many cells, so this offset only keeps the weights near 1.
        sums = self._before_cell @ (odds - odds.clip(0).sum(0) / self._filled)
        weights, up_to = self._weights, self._up_to_shift
        weights.put(self._real, np.exp(sums.take(self._ends) - sums.take(self._starts)))

        so_far, after = weights.copy(), np.ones_like(weights)
        for block in range(1, len(weights)):
            so_far[block] *= up_to.dot(so_far[block - 1])
            after[-block - 1] = up_to.T.dot(after[-block] * weights[-block])

        there = (so_far * after).take(self._real)
        begin, end = (np.bincount(at, there, sums.size) for at in (self._starts, self._ends))
        covered = self._before_cell[1:] @ (begin - end).reshape(sums.shape)[:-1]
        chances: Floats = covered / so_far[-1].sum(0)
        return chances
