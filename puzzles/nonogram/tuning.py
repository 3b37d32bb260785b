"""What makes Nonogram faster, and changes no solution."""

from collections.abc import Sequence
from functools import partial

from ...encoder.constraints import Line
from ...encoder.encoders import Encoder, Plan
from ...encoder.model import Model
from ...rules.runs.clues import with_line_logic
from ...rules.runs.guesses import Guesses
from .puzzle import Nonogram
from .rules import state_rules

_REDUNDANT = {"line-sums": "a line has as many filled cells as its runs add up to"}


def _state(puzzle: Nonogram, model: Model) -> None:
    state_rules(puzzle, model)
    model.guide = Guesses()
    if "line-sums" in model.redundant:
        for line in [each for each in model.constraints if isinstance(each, Line)]:
            model.count("line-sums", line.cells, sum(line.runs), sum(line.runs))


def _plans(puzzle: Nonogram) -> Sequence[Plan]:
    """Glucose is fastest on random grids, and CaDiCaL on the hardest drawn ones."""
    glucose = "glucose3" if puzzle.height * puzzle.width <= 700 else "glucose4"
    return Plan(glucose), Plan("cadical195")


ENCODER = Encoder(partial(with_line_logic, state=_state), _REDUNDANT, _plans)
