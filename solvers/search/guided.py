"""A hard call of the solver, made in the turns that a guide proposes."""

from collections.abc import Sequence

from ...encoder.model import Model
from ..engine import Steerable
from ..guides import Guide


def guided_search(engine: Steerable, guide: Guide, model: Model, seed: str) -> bool | None:
    """Return whether the formula is satisfiable, or None if the guide's turns did not tell."""
    if guide.patience and (answer := engine.attempt((), guide.patience)) is not None:
        return answer
    from random import Random

    for turn in guide.turns(model, Random(seed)):
        if turn.priorities is not None:
            engine.steer(turn.priorities)
        if (answer := _repair(engine, turn.guess, turn.conflicts)) is not None:
            return answer
    return None


def _repair(engine: Steerable, guess: Sequence[int], conflicts: int) -> bool | None:
    """Assume the guess, and give up each part of it that the solver refutes.

    A refuted guess proves nothing. Only a call that assumes nothing can show that none is left.
    """
    end = engine.conflicts() + conflicts
    while (left := end - engine.conflicts()) > 0:
        answer = engine.attempt(guess, left)
        if answer is not False or not guess:
            return answer
        refuted = set(engine.core()).intersection(guess)
        guess = [literal for literal in guess if literal not in refuted] if refuted else []
    return None
