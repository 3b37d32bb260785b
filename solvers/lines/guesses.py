"""The guide for run-length lines."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count, islice
from typing import TYPE_CHECKING

from ...core.memory import load_numpy
from ...encoder.constraints import AnyLine
from ...encoder.lower.lines import line_size
from ...encoder.model import Model
from ...encoder.runs import slack
from ..guides import Guide, Turn, free_turn

if TYPE_CHECKING:
    from random import Random

    from .beliefs import Beliefs

_MOST_VARIABLES = 40_000  # the arrays grow as the cube of the side
# The larger the formula, the more guesses are worth trying before it is loaded.
_WORTH_GUESSING, _CLAUSES_A_ROUND, _LARGE, _MOST_ROUNDS = 11_000, 4000, 60_000, 6
_MANY_OPEN = 500  # cells
_MENDING = 2000  # conflicts for one guess
_A_HALF_IS_SAFE = 2000  # open cells; of more, the surer half nearly always has a wrong one


class Guesses(Guide):
    """Let belief propagation settle many cells, and the solver finish its guess."""

    def guesses(self, model: Model, seed: int) -> Iterator[str]:
        if (undecided := (model.known or "").count("?")) < _MANY_OPEN:
            return
        clauses = sum(line_size(line, model.known_of(line)) for line in _lines(model))
        # A picture that line logic has made a good start on is nearly always easy.
        if clauses < (_WORTH_GUESSING if undecided > 0.9 * len(model.cells) else _LARGE):
            return
        from random import Random

        rounds = min((clauses - _WORTH_GUESSING) // _CLAUSES_A_ROUND + 1, _MOST_ROUNDS)
        shares = (0.08, 0.33, 0.5) if clauses > _LARGE else (0.33, 0.5)
        for beliefs in islice(annealed(model, Random(seed), sweeps=18), rounds):
            yield from map(beliefs.grid, shares)

    def turns(self, model: Model, random: Random) -> Iterator[Turn]:
        is_large = (model.known or "").count("?") > _A_HALF_IS_SAFE
        left_open, conflicts = (0.7, 3 * _MENDING // 2) if is_large else (0.5, _MENDING)
        for round, beliefs in enumerate(annealed(model, random, sweeps=45), 1):
            yield Turn(conflicts, beliefs.literals(left_open))
            if round % 3 == 0:
                yield free_turn(round // 3)


def annealed(model: Model, random: Random, sweeps: int) -> Iterator[Beliefs]:
    """Ever new beliefs about the model's lines; none, if it has no line or memory is tight."""
    lines = [line for line in _lines(model) if _is_of_use(line, model)]
    if not lines or len(model.answer.variables) > _MOST_VARIABLES:
        return
    if not load_numpy():
        return
    from .beliefs import Beliefs

    # Little noise guesses best, but guesses the same each time.
    strongest, noise = 0.45, 0.03
    for extra in count(0, 5):
        beliefs = Beliefs(model, lines, random, noise)
        beliefs.anneal(sweeps + extra, strongest)
        yield beliefs
        strongest, noise = random.uniform(0.2, 0.45), random.uniform(0.05, 0.3)


def _lines(model: Model) -> list[AnyLine]:
    return [each for each in model.constraints if isinstance(each, AnyLine)]


def _is_of_use(line: AnyLine, model: Model) -> bool:
    """Whether a line is about the answer itself, and has blocks that fit."""
    is_answer = "".join(line.layers) == model.answer.symbols and line.cells.start in model.cells
    return is_answer and bool(line.runs) and slack(line) >= 0
