"""What makes a colour nonogram faster, and changes no solution."""

from __future__ import annotations

from ...core.geometry import UNKNOWN
from ...core.limits import Deadline
from ...encoder.encoders import Encoder
from ...encoder.model import Model
from ...rules.runs.line_solver import solve_lines
from .puzzle import ColorNonogram
from .rules import state_rules, totals_differ


def _by_line_logic(puzzle: ColorNonogram, known: str, deadline: Deadline) -> tuple[str, str] | None:
    """A grid with all else that single lines settle, and its marks; or None at a contradiction."""
    rows, cols = (
        [([n for n, _ in blocks], "".join([colour for _, colour in blocks])) for blocks in clues]
        for clues in (puzzle.rows, puzzle.cols)
    )
    return solve_lines(rows, cols, puzzle.fill_symbols, known, deadline)


def _encode(puzzle: ColorNonogram, model: Model) -> None:
    model.answer.fixed_total = True
    if model.presolve and not totals_differ(puzzle, model):
        start = model.known or "".join(puzzle.given_rows)
        if (settled := _by_line_logic(puzzle, start, model.deadline)) is None:
            return model.contradict("runs")
        model.settle(*settled)
        if UNKNOWN not in settled[0]:
            return
    state_rules(puzzle, model)


ENCODER = Encoder(_encode)
