"""What makes Hitori faster, and changes no solution."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...core.geometry import UNKNOWN
from ...encoder.lower.lowering import Encoding
from ...encoder.model import SETTLED, Model, Purpose
from ...kind.tuning import Tuning
from ...solvers.encoders import Plan
from ...solvers.guides import Guide

if TYPE_CHECKING:
    from . import Hitori

_PRESOLVED = 1000  # cells; on a smaller board the solver is quicker than deduction in Python


class HitoriTuning(Tuning):
    """The search is easy, so nearly all the time goes into loading clauses and finding cuts."""

    def plans(self, puzzle: Hitori) -> Sequence[Plan]:
        """The solver that loads and restarts fastest wins."""
        encoding = Encoding(redundant=("rings",), presolve=True)
        return Plan("minicard", encoding), Plan("glucose4", encoding)

    def presolve(self, puzzle: Hitori, model: Model) -> bool:
        if model.purpose is not Purpose.SEARCH or len(model.cells) <= _PRESOLVED:
            return True
        from .presolve import can_deduce, deduce

        groups = puzzle.no_repeats.equal_numbers(puzzle, model)
        if not can_deduce(puzzle, groups):
            return True
        known = deduce(puzzle, groups)
        if known is None:
            model.contradict(SETTLED)
            return False
        model.settle(known)
        return UNKNOWN in known

    def guide(self, puzzle: Hitori) -> Guide:
        return _ProvokeCuts()


class _ProvokeCuts(Guide):
    """Try to wall off much of the grid at once, so that one round finds the cuts of many."""

    def after_cuts(self, model: Model) -> dict[int, float]:
        step = 1 if model.is_nearly_settled else 3
        return dict.fromkeys(model.open_variables[::step], 1.0)
