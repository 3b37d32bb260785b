"""What the helper variables of python-sat's encodings mean, which python-sat does not say."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ..constraints import Clause

if TYPE_CHECKING:
    from ..words import Words

SEQCOUNTER, _TOTALIZER = 1, 6
#: In the other encodings, a helper stands for no plain count, and is named by its role.
_ROLES = {
    2: "wire {} of the sorting network",
    3: "wire {} of the cardinality network",
    4: "bit {} of the code",
    5: "rung {} of the ladder",
    7: "digit {} of the modulo totalizer",
    8: "digit {} of the k-modulo totalizer",
}


def meanings(
    words: Words, code: int, literals: Sequence[int], most: int, made: list[Clause], helpers: range
) -> Iterator[str]:
    """The words for each helper of "at most `most` of the literals"."""
    if code not in (SEQCOUNTER, _TOTALIZER):
        purpose = words.among(f"at most {most}", literals, 0, len(literals))
        yield from (f"{_ROLES[code].format(n)} for: {purpose}" for n in range(1, len(helpers) + 1))
        return
    counts = _counts(literals, made, helpers)
    for helper in helpers:
        amount, start, stop = counts[helper]
        yield f"true if {words.among(f'at least {amount}', literals, start, stop)}"


def _counts(
    literals: Sequence[int], made: list[Clause], helpers: range
) -> dict[int, tuple[int, int, int]]:
    """For each helper: how many true literals imply it, and from which stretch of them.

    Each clause says that some counts of separate stretches imply the count of their union.
    """
    from graphlib import TopologicalSorter

    reasons: dict[int, list[list[int]]] = {helper: [] for helper in helpers}
    for clause in made:
        for head in filter(reasons.__contains__, clause):
            reasons[head].append([-literal for literal in clause if literal != head])
    counts = {literal: (1, at, at + 1) for at, literal in enumerate(literals)}
    needs = {head: [x for body in bodies for x in body] for head, bodies in reasons.items()}
    for head in TopologicalSorter(needs).static_order():
        if head in reasons:
            amount = min(sum(counts[x][0] for x in body) for body in reasons[head])
            starts, stops = zip(*(counts[x][1:] for x in needs[head]))
            counts[head] = amount, min(starts), max(stops)
    return counts
