"""Steering a CDCL solver towards likely solutions.

Guidance only picks decisions and assumptions. It adds no clause, so it cannot change an answer.
Guided turns alternate with ever longer free ones, in which the solver can prove that none is left.
The constants were tuned on seeded planted boards; halving or doubling any one matters little.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from ..encoder.model import Line
from ..puzzles.nonogram.beliefs import Beliefs
from .engines.cdcl import Cdcl

_FREE_TURN = 1000  # conflicts, times the round's number
_DIVES, _DIVE = 30, 150  # dives in a round, and conflicts in a dive
_SWEEPS, _SWEEPS_A_GUESS = 30, 6
_REINFORCEMENT = 0.15  # at the end of the first round; later rounds are longer and gentler
_MENDING = 600  # conflicts for one guess


def guided_search(engine: Cdcl) -> bool | None:
    """Whether the formula is satisfiable, or None if the model offers no guidance."""
    model = engine.model
    random = Random(f"{engine.config.seed} {engine.meter.calls}")
    lines = [each for each in model.constraints if isinstance(each, Line)]
    if model.priorities:
        turns = _dives(engine, model.priorities(), random)
    elif lines:
        turns = _guesses(engine, lines, random)
    else:
        return None
    return next(answer for answer in turns if answer is not None)


def _dives(engine: Cdcl, priorities: dict[int, float], random: Random) -> Iterator[bool | None]:
    """Many short searches, each in a slightly different order: their lengths are heavy-tailed."""
    for round in count(1):
        for _ in range(_DIVES):
            engine.steer({v: p + 0.3 * (p % 1) * random.random() for v, p in priorities.items()})
            yield engine.attempt((), _DIVE)
        yield engine.attempt((), _FREE_TURN * round)


def _guesses(engine: Cdcl, lines: Sequence[Line], random: Random) -> Iterator[bool | None]:
    """Let belief propagation settle most cells, and the solver mend and finish its guess."""
    for round in count(1):
        beliefs = Beliefs(engine.model, lines, random)
        sweeps = _SWEEPS * (round + 1) // 2
        for sweep in range(1, sweeps + 1):
            beliefs.sweep(_REINFORCEMENT * (sweep / sweeps) * (_SWEEPS / sweeps))
            if sweep % _SWEEPS_A_GUESS == 0 and len(guess := beliefs.guess()) > 0.4 * beliefs.open:
                yield _mend(engine, guess)
        yield engine.attempt((), _FREE_TURN * round)


def _mend(engine: Cdcl, guess: list[int]) -> bool | None:
    """Assume the guess, and give up each part of it that the solver refutes."""
    end = engine.conflicts() + _MENDING
    while (left := end - engine.conflicts()) > 0:
        answer = engine.attempt(guess, left)
        if answer is not False or not guess:
            return answer
        refuted = set(engine.core()).intersection(guess)
        guess = [literal for literal in guess if literal not in refuted] if refuted else []
    return None
