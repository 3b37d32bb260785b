"""Steering a CDCL solver towards likely solutions.

Guidance only picks decisions and assumptions. It adds no clause, so it cannot change an answer.
Guided turns alternate with ever longer free ones, in which the solver can prove that none is left.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random

from ..encoder.beliefs import Beliefs
from ..encoder.model import Line
from .cdcl import Cdcl

import os
P = eval(os.environ.get("P", "{}"))


def guided_search(engine: Cdcl) -> bool | None:
    """Whether the formula is satisfiable, or None if the model offers no guidance."""
    model = engine.model
    random = Random(f"{engine.config.seed} {engine.meter.calls}")
    lines = [each for each in model.constraints if isinstance(each, Line)]
    if model.priorities:
        turns = _restarts(engine, model.priorities(), random)
    elif lines:
        turns = _guesses(engine, lines, random)
    else:
        return None
    return next(answer for answer in turns if answer is not None)


def _restarts(engine: Cdcl, priorities: dict[int, float], random: Random) -> Iterator[bool | None]:
    """Many short dives, each in a slightly different order: their lengths are heavy-tailed."""
    for round in count(1):
        for _ in range(P.get("dives", 20)):
            engine.steer({v: p + P.get("noise", 0.3) * (p % 1) * random.random() for v, p in priorities.items()})
            yield engine.attempt((), P.get("dive", 300))
        yield engine.attempt((), P.get("free", 1000) * round)


def _guesses(engine: Cdcl, lines: Sequence[Line], random: Random) -> Iterator[bool | None]:
    """Let belief propagation settle most cells, and the solver mend and finish its guess."""
    for round in count(1):
        beliefs = Beliefs(engine.model, lines, random)
        sweeps = int(P.get("its", 30) * (1 + P.get("grow", 0.5) * (round - 1)))
        for sweep in range(1, sweeps + 1):
            beliefs.sweep(P.get("top", 0.3) * (sweep / sweeps) * (P.get("its", 30) / sweeps) ** P.get("ex", 1), P.get("damp", 0.2))
            if sweep % P.get("every", 6) == 0:
                guess = beliefs.confident(P.get("thr", 50))
                if len(guess) > P.get("frac", 0.5) * beliefs.open:
                    yield _mend(engine, guess)
        yield engine.attempt((), P.get("free", 1000) * round ** P.get("fex", 1))


def _mend(engine: Cdcl, guess: list[int]) -> bool | None:
    """Assume the guess, and give up each part of it that the solver refutes."""
    end = engine.conflicts() + P.get("budget", 1000)
    while (left := end - engine.conflicts()) > 0:
        answer = engine.attempt(guess, left)
        if answer is not False:
            return answer
        refuted = set(engine.core())
        if not refuted:
            return False
        guess = [literal for literal in guess if literal not in refuted]
    return None
