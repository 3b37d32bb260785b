"""Belief propagation over run-length lines, in NumPy: an estimate of what the cells hold.

Each line tells its cells the log odds of each colour against empty, given what the crossing lines
say. *Reinforcement* feeds a growing share of a cell's own belief back in, until the grid freezes
into a picture that meets nearly every clue. That is only ever a guess, for the solver to test.
"""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from ...core.geometry import EMPTY, FILLED, UNKNOWN
from ...encoder.constraints import AnyLine
from ...encoder.model import Model
from ...encoder.runs import gaps, slack

Floats = NDArray[np.float64]

_SURE = 11.5  # the strongest log odds that are passed on
_FORGETTING = 5  # a guess rests on about the last fifth of the sweeps
_TINY = 1e-9


class Beliefs:
    """The log odds that each cell has each colour, indexed by colour and by cell."""

    def __init__(self, model: Model, lines: Sequence[AnyLine], random: Random, noise: float):
        self._symbols = np.array([EMPTY, *model.answer.symbols])
        self._known = np.array(list(model.known or UNKNOWN * len(model.cells)))
        self._open = np.flatnonzero(self._known == UNKNOWN)
        self._literals = np.array([model.showing(x).literals for x in self._symbols])
        marks = np.array(list(model.marks or UNKNOWN * len(model.answer.variables)))
        marks = marks.take(self._literals[1:] - 1)
        self._prior = np.where(marks == FILLED, _SURE, -_SURE)
        ties = np.frombuffer(random.randbytes(int((marks == UNKNOWN).sum())), np.int8)
        self._prior[marks == UNKNOWN] = noise * ties / 128
        self._bias, self._heard = self._prior, np.zeros_like(self._prior)
        self._history = np.zeros_like(self._prior)
        parallel: dict[tuple[int, int], list[AnyLine]] = {}
        for line in lines:
            parallel.setdefault((line.cells.step, len(line.cells)), []).append(line)
        self._sides = [_ParallelLines(group, model.cells) for group in parallel.values()]

    def anneal(self, sweeps: int, strongest: float) -> None:
        """Sweep as the reinforcement rises, slowly at first, or until the picture stands still."""
        picture = None
        for reinforcement in strongest * np.linspace(0, 1, sweeps + 1)[1:] ** 2:
            for side in self._sides:
                side.update(self._heard, self._bias)
            odds = _bounded(self._heard + self._bias)
            self._bias = self._prior + reinforcement * odds
            self._history = (1 - _FORGETTING / sweeps) * self._history + odds
            if picture == (picture := (odds > 0).tobytes()):
                return

    def _likeliest(self, share: float) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The open cells but for the least sure share, the surest first, and their symbols."""
        odds = np.vstack([np.zeros(len(self._open)), self._history[:, self._open]])
        second, best = np.sort(odds, 0)[-2:]
        sure = np.argsort(second - best, kind="stable")[: round((1 - share) * len(best))]
        return self._open[sure], odds.argmax(0)[sure]

    def literals(self, share: float) -> list[int]:
        """The likeliest value of each open cell, the surest first, but for the least sure share."""
        cells, symbols = self._likeliest(share)
        literals: list[int] = self._literals[symbols, cells].tolist()
        return literals

    def grid(self, share: float) -> str:
        """Return the grid of likeliest values, with the least sure share of cells left open."""
        grid, (cells, symbols) = self._known.copy(), self._likeliest(share)
        grid[cells] = self._symbols[symbols]
        return "".join(grid.tolist())


def _bounded(odds: Floats) -> Floats:
    """Odds within `_SURE`. Where a cell is surely filled, its colours keep their ratios."""
    if len(odds) > 1:
        odds = odds - (odds.max(0) - _SURE).clip(0)
    return odds.clip(-_SURE, _SURE)


class _ParallelLines:
    """Lines of one length, which are all updated at once.

    Arrays are indexed by block, by *shift* and by line. A block's shift is how far it lies beyond
    its first possible place, so an arrangement is a choice of shifts that never decreases.
    """

    def __init__(self, lines: Sequence[AnyLine], grid: range) -> None:
        names, length, count = list(lines[0].layers), len(lines[0].cells), len(lines)
        cells = np.array([line.cells for line in lines]).T - grid.start
        self._cells = cells + len(grid) * np.arange(len(names))[:, None, None]
        self._sent = np.zeros(self._cells.shape)
        runs, spaces, colours = np.zeros((3, max(len(line.runs) for line in lines), 1, count), int)
        for i, line in enumerate(lines):
            blocks = slice(len(line.runs)), 0, i
            runs[blocks], spaces[blocks] = line.runs, gaps(line.colours)
            colours[blocks] = [names.index(colour) for colour in line.colours]
        self._filled = np.array([(runs * (colours == k)).sum(0) for k in range(len(names))]).clip(1)
        spare = np.array([slack(line) for line in lines])
        shifts = np.arange(spare.max() + 1)[:, None]

        # A line with fewer blocks is padded with empty ones, which stand at its end.
        self._weights = ((runs == 0) & (shifts == spare)).astype(float)
        self._real = np.flatnonzero((runs > 0) & (shifts <= spare))
        starts = (runs + spaces).cumsum(0) - runs + shifts + colours * (length + 1)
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
        odds = _bounded(others + bias.take(self._cells))
        chances = self._fill_chances(odds)
        self._sent = np.log(chances.clip(_TINY) / (1 - chances.sum(0)).clip(_TINY)) - odds
        self._sent[np.isnan(self._sent)] = 0  # a very long line's weights can overflow
        heard.put(self._cells, others + self._sent)

    def _fill_chances(self, odds: Floats) -> Floats:
        """Each cell's chance of each colour, where an arrangement weighs its filled cells' odds."""
        # All arrangements fill equally many cells, so this offset only keeps the weights near 1.
        sums = self._before_cell @ (odds - odds.clip(0).sum(1, keepdims=True) / self._filled)
        weights, up_to = self._weights, self._up_to_shift
        weights.put(self._real, np.exp(sums.take(self._ends) - sums.take(self._starts)))

        so_far, after = weights.copy(), np.ones_like(weights)
        for block in range(1, len(weights)):
            so_far[block] *= up_to.dot(so_far[block - 1])
            after[-block - 1] = up_to.T.dot(after[-block] * weights[-block])

        there = (so_far * after).take(self._real)
        begin, end = (np.bincount(at, there, sums.size) for at in (self._starts, self._ends))
        covered = self._before_cell[1:] @ (begin - end).reshape(sums.shape)[:, :-1]
        chances: Floats = covered / so_far[-1].sum(0)
        return chances
