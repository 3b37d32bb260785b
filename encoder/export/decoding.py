"""Another solver's output for an exported formula, as a checked grid."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field

from ...core.files import PathLike, read_text, source_name
from ...core.geometry import Rows, to_rows
from ...core.kinds import from_dict
from ...core.puzzle import Puzzle, Violation
from ...core.solution import Solution
from ...errors import InputError
from ..answer import Answer
from .dimacs import FORMAT_LINE, PUZZLE_LINE, RELAXATION_LINE
from .outputs import parse_output


@dataclass(frozen=True)
class Decoded:
    """`satisfiable` is the other solver's word. `rows` is its grid, which may break rules."""

    puzzle: Puzzle = field(repr=False)
    satisfiable: bool | None
    relaxation: bool
    rows: Rows | None = None
    violations: tuple[Violation, ...] = ()

    @property
    def solution(self) -> Solution | None:
        """The grid, if it has passed the rule checker."""
        return Solution(self.puzzle, self.rows) if self.rows and not self.violations else None

    @property
    def message(self) -> str:
        """The outcome in words."""
        if self.satisfiable is None:
            return "the solver gave up without an answer"
        if not self.satisfiable:
            return "no solution, if the solver is right that the formula is unsatisfiable"
        if not self.violations:
            return "a solution, checked against the rules"
        if self.relaxation and all(v.rule == "connectivity" for v in self.violations):
            return (
                "not a solution: the grid is disconnected. The formula is a relaxation that "
                "leaves connectivity out; export it without --connectivity lazy"
            )
        return "not a solution: the grid breaks the rules, so this is no model of the formula"


def decode(cnf: PathLike, model: PathLike) -> Decoded:
    """Read a file that `encode` wrote, and a solver's output for it."""
    try:
        puzzle, relaxation, variables = _read_header(read_text(cnf, limit=None))
    except InputError as error:
        raise error.at(source=source_name(cnf)) from None
    try:
        satisfiable, literals = parse_output(read_text(model, limit=None))
        if (highest := max(map(abs, literals), default=0)) > variables:
            raise InputError(f"the model has variable {highest}; the formula ends at {variables}")
    except InputError as error:
        raise error.at(source=source_name(model)) from None
    if not satisfiable:
        return Decoded(puzzle, satisfiable, relaxation)
    answer = Answer.of(puzzle)
    rows = to_rows(answer.grid(variable in literals for variable in answer.variables), puzzle.width)
    return Decoded(puzzle, True, relaxation, rows, tuple(puzzle.check(rows)))


def _read_header(text: str) -> tuple[Puzzle, bool, int]:
    problem = re.search(r"^\s*+p\s+cnf\s+(\d{1,12})\s", text, re.MULTILINE)
    lines = [line.strip() for line in text[: problem.start() if problem else 0].split("\n")]
    if not problem or FORMAT_LINE not in lines:
        raise InputError(f"expected DIMACS from pencilsat encode, with the line '{FORMAT_LINE}'", 1)
    parts = [line.removeprefix(PUZZLE_LINE) for line in lines if line.startswith(PUZZLE_LINE)]
    try:
        data = json.loads("".join(parts))
    except (ValueError, RecursionError):
        raise InputError(f"the '{PUZZLE_LINE.strip()}' comments are missing or damaged") from None
    return from_dict(data), RELAXATION_LINE in lines, int(problem[1])
