"""Another solver's output for an exported formula, as a checked grid."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import index

from ...core.clue import Violation
from ...core.files import PathLike, read_text, source_name
from ...core.geometry import EMPTY, FILLED, UNKNOWN, Rows
from ...core.limits import MAX_CLAUSES
from ...core.puzzle import Puzzle, Solution
from ...encoder.answer import Answer
from ...encoder.export.dimacs import Dimacs, parse_output
from ...encoder.export.target import TARGETS, Output
from ...errors import InputError, option, quoted
from .formula import Formula, Header

# The bytes that a solver's output may have: for its remarks, and for each value. Those of the
# answer can be wordy, as in SMT-LIB.
_REMARKS, _A_VALUE, _AN_ANSWERS_VALUE = 8 * 2**20, 16, 64


@dataclass(frozen=True)
class Decoded:
    """`satisfiable` is the other solver's word. `rows` is its grid, which may break rules."""

    puzzle: Puzzle = field(repr=False)
    satisfiable: bool | None
    relaxation: bool
    rows: Rows | None = None
    violations: tuple[Violation, ...] = ()
    has_side_constraints: bool = False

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
            none = "no solution" + (
                " that meets the side constraints" if self.has_side_constraints else ""
            )
            return f"{none}, if the solver is right that the formula is unsatisfiable"
        if not self.violations:
            unchecked = (
                ", though not against the side constraints" if self.has_side_constraints else ""
            )
            return f"a solution, checked against the rules{unchecked}"
        if self.relaxation and all(v.rule == "connectivity" for v in self.violations):
            return (
                "not a solution: the grid is disconnected. The formula is a relaxation that "
                f"leaves connectivity out; export it without {option('connectivity', 'lazy')}"
            )
        return "not a solution: the grid breaks the rules, so this is no model of the formula"


def decode(cnf: PathLike | Formula, model: PathLike | Iterable[int]) -> Decoded:
    """Check a solver's answer to a formula, or to a file that `encode` wrote.

    `model` is a file with the solver's output, or the literals that it found.
    """
    header, top = (cnf.header, cnf.variables) if isinstance(cnf, Formula) else _read_start(cnf)
    puzzle, answer = header.puzzle, Answer(header.puzzle.answer_layout)
    satisfiable, literals = _output(model, header, answer, top)
    rows, violations = None, list[Violation]()
    if satisfiable:
        marks = "".join([FILLED if v in literals else EMPTY for v in answer.variables])
        rows, violations = judged(puzzle, marks)
    flags = not header.complete, rows, tuple(violations), header.has_side_constraints
    return Decoded(puzzle, satisfiable, *flags)


def judged(puzzle: Puzzle, marks: str) -> tuple[Rows, list[Violation]]:
    """The grid in which the answer variables have these marks, and the rules that it breaks."""
    answer = Answer(puzzle.answer_layout)
    layout, size, grid = answer.layout, len(answer.symbols), answer.gather(marks)
    if answer.marks(grid) == marks:
        return layout.rows(grid), puzzle.check(layout.rows(grid))
    crowded = [i for i in range(len(grid)) if marks.count(FILLED, i * size, (i + 1) * size) > 1]
    grid = "".join(UNKNOWN if i in crowded else symbol for i, symbol in enumerate(grid))
    return layout.rows(grid), [
        Violation("one symbol a cell", f"{layout.name(at)} holds several symbols", (at,))
        for at in map(layout.place, crowded)
    ]


def _read_start(path: PathLike) -> tuple[Header, int | None]:
    """The file's header, and its highest variable if it states one. The rest is not needed."""
    text = read_text(path, cut=True)
    stated = re.search(r"^[^\S\n]*+(?:p\s+cnf|\* #variable=)\s+(\d{1,12})\s", text, re.MULTILINE)
    try:
        return Header.read(text), int(stated[1]) if stated else None
    except InputError as error:
        raise error.at(source=source_name(path)) from None


def _output(
    model: PathLike | Iterable[int], header: Header, answer: Answer, top: int | None
) -> Output:
    source = source_name(model) if isinstance(model, str | os.PathLike) else None
    try:
        if isinstance(model, str | os.PathLike):
            values = min(top or header.last or 0, 2 * MAX_CLAUSES)
            limit = _REMARKS + _A_VALUE * values + _AN_ANSWERS_VALUE * len(answer.variables)
            text, target = read_text(model, limit), TARGETS[header.to]
            last = top if header.last is None else header.last
            output = parse_output(text, last) if target is Dimacs else target.read(text, answer)
        else:
            output = _from_literals(model)
        if top and (highest := max(map(abs, output.literals), default=0)) > top:
            raise InputError(f"the model has variable {highest}; the formula ends at {top}")
    except InputError as error:
        raise error.at(source=source) from None
    return output


def _from_literals(model: Iterable[int]) -> Output:
    try:
        literals = frozenset(map(index, model)) - {0}
    except TypeError:
        raise InputError(f"expected a file or a list of literals, not {quoted(model)}") from None
    if both := [literal for literal in literals if -literal in literals]:
        raise InputError(f"the model makes variable {abs(both[0])} both true and false")
    return Output(True, literals)
