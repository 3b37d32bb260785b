"""How hard a walk is. docs/steps.md gives the method, and how well it does."""

from __future__ import annotations

from collections.abc import Sequence

from .arguments import LOOKAHEAD, SEARCH, Argument
from .step import Step

GRADES = ("easy", "medium", "hard", "extreme")
_SHORT_CHAIN = 4  # links that settle a cell
_SUPPOSING, _SEARCHING, _A_CONSTRAINT = 5, 100, 10  # efforts


def effort_of(argument: Argument) -> float:
    """How hard one step is, where the plainest counts 1."""
    if argument.needs is not None:
        return _SEARCHING + _A_CONSTRAINT * len(argument.needs)
    inferences = [link.inferences[0] for link in argument.links]
    inferences += [argument.broken.inference] if argument.broken else []
    total = sum(inference.source.effort(inference) for inference in inferences)
    return total + _SUPPOSING * (argument.level == LOOKAHEAD)


def rank_of(argument: Argument) -> int:
    """The place of one step's grade among the `GRADES`."""
    if argument.level == LOOKAHEAD:
        return 1 if sum(link.settles for link in argument.links) <= _SHORT_CHAIN else 2
    return 3 if argument.level == SEARCH else 0


def grade_of(steps: Sequence[Step]) -> str:
    """The grade of the hardest step."""
    return max((step.grade for step in steps), key=GRADES.index, default=GRADES[0])


def score_of(steps: Sequence[Step]) -> float:
    """The root of the sum of the squared efforts: long walks count, and hard steps count more."""
    return round(float(sum(step.effort**2 for step in steps) ** 0.5), 1)
