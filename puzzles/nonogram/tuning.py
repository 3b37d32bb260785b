"""What makes Nonogram faster, and changes no solution."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.geometry import FILLED
from ...core.limits import Deadline
from ...encoder.constraints import Line
from ...encoder.encoders import Encoder, Plan
from ...encoder.model import Model
from ...rules.runs.guesses import Guesses
from ...rules.runs.line_solver import solve_lines
from .puzzle import Nonogram
from .rules import state_rules, totals_differ

_REDUNDANT = {"line-sums": "a line has as many filled cells as its runs add up to"}


def _by_line_logic(puzzle: Nonogram, known: str, deadline: Deadline) -> str | None:
    """A grid with all else that single lines settle, or None at a contradiction."""
    rows, cols = ([(x, FILLED * len(x)) for x in clues] for clues in (puzzle.rows, puzzle.cols))
    settled = solve_lines(rows, cols, FILLED, known, deadline)
    return settled and settled[0]


def _encode(puzzle: Nonogram, model: Model) -> None:
    model.answer.fixed_total = True
    if model.presolve and not totals_differ(puzzle, model):
        start = model.known or "".join(puzzle.given_rows)
        known = _by_line_logic(puzzle, start, model.deadline)
        if known is None:
            return model.contradict("runs")
        model.settle(known)
        if "?" not in known:
            return
    state_rules(puzzle, model)
    model.guide = Guesses()
    if "line-sums" in model.redundant:
        for line in [each for each in model.constraints if isinstance(each, Line)]:
            model.count("line-sums", line.cells, sum(line.runs), sum(line.runs))


def _plans(puzzle: Nonogram) -> Sequence[Plan]:
    """Glucose is fastest on random grids, and CaDiCaL on the hardest drawn ones."""
    glucose = "glucose3" if puzzle.height * puzzle.width <= 700 else "glucose4"
    return Plan(glucose), Plan("cadical195")


ENCODER = Encoder(_encode, _REDUNDANT, _plans)
