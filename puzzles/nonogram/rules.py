"""Nonogram's rules as constraints."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.geometry import AXES
from ...encoder import Encoder, Plan
from ...encoder.model import Model
from .linesolver import solve_lines
from .puzzle import Nonogram


def encode(puzzle: Nonogram, model: Model) -> None:
    """Each row's and each column's runs have the clue's lengths, in order."""
    if not model.switchable:
        model.fixed_total = True
        # A solver needs exponential time to find out what adding up shows at once.
        if sum(map(sum, puzzle.rows)) != sum(map(sum, puzzle.cols)):
            return model.contradict("rows and columns fill equally many cells")

    if model.presolve:
        given = "".join(puzzle.given_rows)
        known = solve_lines(puzzle.rows, puzzle.cols, given, model.deadline)
        if known is None:
            return model.contradict("runs")
        model.settle(known)
        if "?" not in known:
            return

    for axis, clues in zip(AXES, (puzzle.rows, puzzle.cols)):
        for index, runs in enumerate(clues):
            cells = model.line(axis, index)
            if "?" in model.known_cells(cells):
                model.runs("runs", cells, runs, model.when_line(axis, index))
                if "line-sums" in model.redundant:
                    total = sum(runs)
                    model.count("line-sums", cells, total, total, model.when_line(axis, index))


def plans(puzzle: Nonogram) -> Sequence[Plan]:
    """Glucose is fastest on random grids, and CaDiCaL on the hardest drawn ones."""
    glucose = "glucose3" if puzzle.height * puzzle.width <= 700 else "glucose4"
    return Plan(glucose), Plan("cadical195")


ENCODER = Encoder(
    encode, {"line-sums": "a line has as many filled cells as its runs add up to"}, plans
)
