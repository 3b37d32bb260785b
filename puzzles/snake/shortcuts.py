"""What given ends and tallies save. Certificates use this too, so its clauses must not change."""

from __future__ import annotations

from collections.abc import Collection

from ...encoder.model import Model
from ..tallies import stated_totals
from .puzzle import END, Snake


def given_ends(puzzle: Snake, model: Model) -> list[int]:
    """The variables of the cells that are given as ends, unless such a clue can be switched off."""
    givens = puzzle.givens if model.has_firm_clues else {}
    return [model.filled.at(*cell) for cell, symbol in givens.items() if symbol == END]


def state_path_between(ends: Collection[int], model: Model) -> None:
    """With both ends given, no variable need say which cells they are."""
    for cell, neighbours in zip(model.filled.literals, model.neighbours):
        model.deadline.check()
        wanted = 1 if cell in ends else 2
        model.count("neighbours", neighbours, wanted, wanted, when=(cell,))


def state_total(puzzle: Snake, model: Model) -> bool:
    """Whether the tallies give the total. A solver takes exponential time to add them up."""
    totals = stated_totals(puzzle, model)
    if any(total != puzzle.length for total in totals):
        model.contradict("length")
    return bool(totals)
