"""How sure a comparison is: intervals by a paired bootstrap over puzzles.

The puzzles are drawn again, with replacement, many times, and the same draw serves both of two
configurations. The spread of a statistic over those draws is its standard error. Times are skewed
and studies are small, so an interval is taken on the scale of logarithms, and is as wide as
Student's t asks for so few puzzles.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import ceil, exp, inf, log
from typing import Any, NamedTuple

import numpy

#: With fewer puzzles there is no interval, and nothing is shown.
FEWEST_PUZZLES = 3
DRAWS = 2000
#: The confidence of the intervals that are printed.
CONFIDENCE = 0.95
#: Either of two tests can show a difference, so together they err in at most 4% of studies. One is
#: the typical ratio's interval with this confidence.
STRICTNESS = 0.97
#: The other is a permutation test of the PAR-2 scores at this level. Their bootstrap interval will
#: not do: where one puzzle takes most of the time, it misleads in one study in ten.
LEVEL = 0.01

_MOST_DRAWN = 2_000_000  # values at once


class Estimate(NamedTuple):
    """A positive value, with the standard error of its logarithm over so many puzzles."""

    value: float
    error: float
    puzzles: int

    def interval(self, confidence: float = CONFIDENCE) -> tuple[float, float] | None:
        """Return the lowest and the highest value that the puzzles allow, if there are enough."""
        if self.puzzles < FEWEST_PUZZLES:
            return None
        factor = exp(min(50, _quantile(self.puzzles - 1, confidence) * self.error))
        return self.value / factor, self.value * factor

    @property
    def is_above_one(self) -> bool:
        """Whether, as a ratio, it is shown to be more than 1."""
        interval = self.interval(STRICTNESS)
        return interval is not None and interval[0] > 1

    def puzzles_needed(self) -> float:
        """Return about how many puzzles would, four times in five, show a ratio such as this."""
        if self.value <= 1:
            return inf
        # 3 standard errors: 2.17 for the test, and 0.84 for that chance of passing it.
        needed = self.puzzles * (3 * self.error / log(self.value)) ** 2
        return max(ceil(needed), 2 * self.puzzles, 10)


class Contrast(NamedTuple):
    """How many times as much a rival takes as the best configuration."""

    #: The ratio of their PAR-2 scores, which the hardest puzzles decide.
    overall: Estimate
    #: The geometric mean of the puzzles' ratios, in which each puzzle counts alike.
    typical: Estimate

    #: The chance of so large a gap in PAR-2, if each puzzle's two scores could as well be swapped.
    chance: float

    @property
    def is_shown(self) -> bool:
        """Whether the rival is shown to take more."""
        return self.typical.is_above_one or (self.overall.value > 1 and self.chance <= LEVEL)


def mean_of(values: Sequence[float]) -> Estimate:
    """Return the mean of some puzzles' scores."""
    scores = numpy.array(values, dtype=float)
    floor = scores.mean() / len(scores) or 1  # a draw may have only zeros, which have no logarithm
    error = _error(len(scores), lambda drawn: numpy.log(scores[drawn].mean(axis=1).clip(floor)))
    return Estimate(float(scores.mean()), error, len(scores))


def contrast_of(best: Sequence[float], rival: Sequence[float], offset: float) -> Contrast:
    """Compare two configurations' scores on the same puzzles. The `offset` lifts them above 0."""
    first, second = (numpy.array(scores, dtype=float) + offset for scores in (best, rival))
    logs, count = numpy.log(second / first), len(first)
    # Sums need no offset, unless one is 0.
    ratio = sum(rival) / sum(best) if sum(best) and sum(rival) else second.sum() / first.sum()
    overall = _error(count, lambda x: numpy.log(second[x].sum(axis=1) / first[x].sum(axis=1)))
    typical = _error(count, lambda x: logs[x].mean(axis=1))
    return Contrast(
        Estimate(float(ratio), overall, count),
        Estimate(exp(logs.mean()), typical, count),
        _chance_of_sum(second - first),
    )


def _chance_of_sum(gaps: Any) -> float:
    """Return how often the gaps, with random signs, add up to as much as they do."""
    random, total = numpy.random.default_rng(0), abs(gaps.sum()) * (1 - 1e-9)
    sums = [random.choice((-1, 1), (size, len(gaps))) @ gaps for size in _parts(len(gaps))]
    return float(1 + (abs(numpy.concatenate(sums)) >= total).sum()) / (1 + DRAWS)


def _parts(count: int) -> list[int]:
    """Return how many draws to make at a time, so that they fit in memory."""
    return list(map(len, numpy.array_split(range(DRAWS), ceil(DRAWS * count / _MOST_DRAWN))))


def _error(count: int, statistic: Callable[[Any], Any]) -> float:
    """Return the standard error of a statistic, which takes the puzzles' indices in each draw."""
    if count < 2:
        return 0.0
    random = numpy.random.default_rng(0)  # so that the same runs give the same report
    values = [statistic(random.integers(count, size=(size, count))) for size in _parts(count)]
    return float(numpy.concatenate(values).std() * (count / (count - 1)) ** 0.5)


@cache
def _quantile(freedom: int, confidence: float) -> float:
    """Return how far from 0 Student's t stays with this confidence. NumPy can only sample it."""
    sample = numpy.random.default_rng(0).standard_t(freedom, 200_000)
    return float(numpy.quantile(abs(sample), confidence))
