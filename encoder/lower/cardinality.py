"""Lowerings of cardinality constraints to clauses."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import TYPE_CHECKING, NamedTuple

from ...core.registry import Registry
from ..constraints import Clause, Count, Guard, guarded
from ..variables import Variables
from .pysat_names import SEQCOUNTER, meanings

if TYPE_CHECKING:
    from ..words import Words

#: Counts over at most so many literals, as of a cell's neighbours, need no helper variables.
SMALL = 4


class Cardinality(NamedTuple):
    """A way to say that between `low` and `high` literals are true.

    `lower(literals, low, high, variables)` gets `0 <= low <= high <= len(literals)`, with at
    least one bound that matters. `size(n, k)` estimates its clauses for n literals and bound k.
    """

    summary: str
    lower: Callable[[Sequence[int], int, int, Variables], Sequence[Clause]]
    size: Callable[[int, int], int] = lambda n, k: 4 * n * k


def bounds(count: Count) -> tuple[int, int]:
    """The count's bounds, clipped to what its literals can reach. They may cross."""
    return max(count.low, 0), min(count.high, len(count.literals))


def is_plain(count: Count) -> bool:
    """Whether a few clauses say it all, so that no counting is needed."""
    literals, low, high = count.literals, count.low, count.high
    n = len(literals)
    return n <= SMALL or low > high or high <= 0 or low >= n or (low <= 1 and high >= n)


def lower_count(count: Count, encoding: Cardinality, variables: Variables) -> Sequence[Clause]:
    """Clauses that mean `count`."""
    if len(count.literals) <= SMALL:
        return _small(tuple(count.literals), count.low, count.high, count.when)
    if is_plain(count):
        return guarded(_direct(count.literals, *bounds(count)), count.when)
    return guarded(encoding.lower(count.literals, *bounds(count), variables), count.when)


def count_size(count: Count, encoding: Cardinality) -> int:
    """About how many clauses `lower_count` makes."""
    n = len(count.literals)
    if is_plain(count):
        return n
    low, high = bounds(count)
    return encoding.size(n, min(high, n - low) + 1)


@lru_cache(maxsize=8192)
def _small(literals: tuple[int, ...], low: int, high: int, when: Guard) -> Sequence[Clause]:
    return guarded(_direct(literals, max(low, 0), min(high, len(literals))), when)


def _direct(literals: Sequence[int], low: int, high: int) -> list[Clause]:
    """Forbid every set of `high + 1` true literals, and every set of too many false ones."""
    if low > high:
        return [()]
    too_many = combinations([-literal for literal in literals], high + 1)
    return [*too_many, *combinations(literals, len(literals) - low + 1)]


# ---- Two-way encodings. Each helper variable is equivalent to "at least j of these literals".


class _Sum(NamedTuple):
    """How many of `size` literals from `start` on are true, in unary.

    It is at least `floor`, and `digits[i]` says that it exceeds floor + i.
    """

    start: int
    size: int
    floor: int
    digits: Sequence[int]


def _at_least(
    words: Words, literals: Sequence[int], start: int, size: int, floor: int
) -> Iterator[str]:
    for amount in range(floor + 1, size + 1):
        yield words.among(f"at least {amount}", literals, start, start + size)


def _add(
    a: _Sum,
    b: _Sum,
    literals: Sequence[int],
    bounds: tuple[int, int],
    variables: Variables,
    clauses: list[Clause],
) -> _Sum:
    """The sum of `a` and `b`, cut to what the bounds on all the literals leave possible."""
    base, size = a.floor + b.floor, a.size + b.size
    floor = max(bounds[0] - (len(literals) - size), base)
    ceiling = min(bounds[1], base + len(a.digits) + len(b.digits))
    digits = variables.helpers(ceiling - floor, _at_least, literals, a.start, size, floor)
    reach_a: list[Clause] = [(), *((-digit,) for digit in a.digits)]
    reach_b: list[Clause] = [(), *((-digit,) for digit in b.digits)]
    stop_a: list[Clause] = [*((digit,) for digit in a.digits), ()]
    stop_b: list[Clause] = [*((digit,) for digit in b.digits), ()]
    outputs: list[Clause] = [*((digit,) for digit in digits), ()]
    negated: list[Clause] = [(), *((-digit,) for digit in digits)]
    for i, (reach, stop) in enumerate(zip(reach_a, stop_a)):
        # Where a and b reach i and j, the sum reaches i + j; where they stop there, so does it.
        skip = floor - base - i
        for other, output in zip(reach_b[max(skip + 1, 0) :], outputs[max(-skip - 1, 0) :]):
            clauses.append((*reach, *other, *output))
        for other, output in zip(stop_b[max(skip - 1, 0) :], negated[max(1 - skip, 0) :]):
            clauses.append((*stop, *other, *output))
    return _Sum(a.start, size, floor, digits)


def _add_up(
    literals: Sequence[int], low: int, high: int, variables: Variables, split: Callable[[int], int]
) -> tuple[list[Clause], _Sum]:
    """Add neighbouring sums until one is left. `split` says how many to pair in each round."""
    clauses: list[Clause] = []
    sums = [_Sum(start, 1, 0, (literal,)) for start, literal in enumerate(literals)]
    while len(sums) > 1:
        paired = split(len(sums))
        sums[:paired] = [
            _add(a, b, literals, (low, high), variables, clauses)
            for a, b in zip(sums[:paired:2], sums[1:paired:2])
        ]
    return clauses, sums[0]


def _two_way(split: Callable[[int], int]) -> Callable[..., list[Clause]]:
    return lambda literals, low, high, variables: _add_up(literals, low, high, variables, split)[0]


def unary_sum(
    literals: Sequence[int], low: int, variables: Variables
) -> tuple[list[Clause], dict[int, int]]:
    """Clauses for "at least `low`", and for each higher n the literal for "at least n"."""
    if len(literals) == 1:
        return [literals], {}
    clauses, total = _add_up(literals, low, len(literals), variables, _pair_all)
    return clauses, dict(enumerate(total.digits, total.floor + 1))


def _pair_all(sums: int) -> int:
    """How many sums to pair for a balanced tree: all, or enough to leave a power of two."""
    return 2 * (sums - (1 << ((sums - 1).bit_length() - 1)))


# ---- python-sat's encodings


def _pysat(code: int, only_one: bool = False) -> Callable[..., list[Clause]]:
    def lower(literals: Sequence[int], low: int, high: int, variables: Variables) -> list[Clause]:
        import pycard

        clauses: list[Clause] = []
        n = len(literals)
        for side, most in ((list(literals), high), ([-x for x in literals], n - low)):
            if most in (0, n - 1, n):
                clauses += _direct(side, 0, most)
                continue
            usable = SEQCOUNTER if only_one and most > 1 else code
            # `pysat.card` installs a Ctrl-C handler that can corrupt the heap; the 0 declines it.
            made, top = pycard.encode_atmost(side, most, variables.top, usable, 0)
            helpers = range(variables.top + 1, top + 1)
            variables.helpers(len(helpers), meanings, usable, side, most, made, helpers)
            clauses += made
        return clauses

    return lower


_AT_MOST_ONE = "for at most one, seqcounter for other bounds"
_TOTALIZER = Cardinality(
    "totalizer implied in both directions, cut to the bounds",
    _two_way(_pair_all),
    lambda n, k: 2 * n * k + 4 * n,
)


def _quadratic(n: int, k: int) -> int:
    return comb(n, 2) * 2


def _network(n: int, k: int) -> int:
    return 2 * n * n.bit_length() ** 2


def _modular(n: int, k: int) -> int:
    return int(6 * n**1.5)


CARDINALITY: Registry[Cardinality] = Registry(
    "cardinality encoding",
    "cardinality",
    {
        "native": _TOTALIZER._replace(summary="the back end's own cardinality constraints"),
        "totalizer2": _TOTALIZER,
        "counter2": Cardinality(
            "sequential counter implied in both directions", _two_way(lambda sums: 2)
        ),
        "seqcounter": Cardinality("python-sat's sequential counter", _pysat(SEQCOUNTER)),
        "sortnetwrk": Cardinality("python-sat's sorting network", _pysat(2), _network),
        "cardnetwrk": Cardinality("python-sat's cardinality network", _pysat(3), _network),
        "totalizer": Cardinality("python-sat's totalizer", _pysat(6), _quadratic),
        "mtotalizer": Cardinality("python-sat's modulo totalizer", _pysat(7), _modular),
        "kmtotalizer": Cardinality("python-sat's k-modulo totalizer", _pysat(8), _modular),
        "pairwise": Cardinality(f"python-sat's pairs {_AT_MOST_ONE}", _pysat(0, True), _quadratic),
        "bitwise": Cardinality(f"python-sat's bit codes {_AT_MOST_ONE}", _pysat(4, True)),
        "ladder": Cardinality(f"python-sat's ladder {_AT_MOST_ONE}", _pysat(5, True)),
    },
)
