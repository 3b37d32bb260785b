"""How hard a walk is. docs/steps.md gives the method, and how well it does."""

from __future__ import annotations

from .arguments import LOOKAHEAD, SEARCH, Argument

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
