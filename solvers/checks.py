"""What a solver's grid must pass before it is a solution."""

from collections.abc import Collection, Iterable
from itertools import groupby

from ..core.checking import pieces
from ..core.geometry import coloured_runs
from ..core.layout import Layout
from ..core.puzzle import Puzzle, Solution
from ..encoder.constraints import Clauses, ColourLine, Connected, Constraint, Count, Joined, Region
from ..encoder.lower.lowering import Encoding, Lowering
from ..encoder.model import Model
from ..errors import BackendError, quoted
from .engine import Config
from .engines.cdcl import Minisat
from .results import Meter


def checked(puzzle: Puzzle, grid: str, solver: str, layout: Layout | None = None) -> Solution:
    """The grid as a solution, once the puzzle's own rule checker has passed it."""
    rows = (layout or puzzle.answer_layout).rows(grid)
    if broken := puzzle.check_rows(rows):
        raise BackendError(f"{solver} gave a grid that breaks a rule: {broken[0]}")
    return Solution(puzzle, rows)


class Checker:
    """The rule checker, and the judge of the model's side constraints. Close it afterwards."""

    def __init__(self, puzzle: Puzzle, model: Model) -> None:
        self._puzzle, self._layout, self._judge = puzzle, model.layout, None
        if model.side_constraints:
            self._judge = Judge(model)

    def passed(self, grid: str, solver: str) -> Solution:
        """The grid as a solution. One that fails is the solver's fault, and an error."""
        solution = checked(self._puzzle, grid, solver, self._layout)
        if self._judge and (rule := self._judge.broken_rule(grid)) is not None:
            cause = f"a grid that breaks the side constraint {quoted(rule)}"
            raise BackendError(f"{solver} gave {cause}")
        return solution

    def close(self) -> None:
        """Free what the judge holds."""
        if self._judge:
            self._judge.close()


# ---- Checking a solution against side constraints, with none of the logic that lowers them.


class Judge:
    """Judges grids by a model's side constraints. Close it afterwards."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._has_helpers = any(
            abs(literal) not in model.answer.variables
            for constraint in model.side_constraints
            for literal in _literals_in(constraint)
        )
        self._completer: Minisat | None = None

    def broken_rule(self, grid: str) -> str | None:
        """The name of a side constraint that the grid does not meet, if there is one."""
        true = set(literals := self._model.answer.literals(grid))
        if self._has_helpers:
            true.update(self._completed(literals))
        true.update(-v for v in range(1, self._model.top + 1) if v not in true)
        stated = self._model.side_constraints
        return next((each.rule for each in stated if not self._holds(each, true, grid)), None)

    def _completed(self, literals: list[int]) -> list[int]:
        """A solver proposes values for the helper variables. They are judged like the rest."""
        if self._completer is None:
            lowering = Lowering(self._model, Encoding())
            self._completer = Minisat(Config("glucose4", Encoding()), lowering, Meter())
            for block in lowering:
                assert isinstance(block, Clauses)
                self._completer.add(block.clauses)
        return self._completer.assignment() if self._completer.solve(literals) else []

    def _holds(self, constraint: Constraint, true: Collection[int], grid: str) -> bool:
        if isinstance(constraint, Clauses):
            return all(any(x in true for x in clause) for clause in constraint.clauses)
        if isinstance(constraint, Region):
            _, nodes, neighbours, anchors = self._model.graph_of(constraint)
            found = pieces({i for i, x in enumerate(nodes) if x in true}, neighbours.__getitem__)
            return len(found) <= 1 if anchors is None else not any(map(anchors.isdisjoint, found))
        if not all(x in true for x in constraint.when):
            return True
        if isinstance(constraint, Count):
            return constraint.low <= sum(x in true for x in constraint.literals) <= constraint.high
        if isinstance(constraint, ColourLine):
            cells = self._model.cells
            line = "".join([grid[cells.index(cell)] for cell in constraint.cells])
            return coloured_runs(line) == tuple(zip(constraint.runs, constraint.colours))
        values = groupby(x in true for x in constraint.cells)
        return tuple(len(list(run)) for is_true, run in values if is_true) == constraint.runs

    def close(self) -> None:
        """Free the solver, if one was needed."""
        if self._completer:
            self._completer.close()


def _literals_in(constraint: Constraint) -> Iterable[int]:
    if isinstance(constraint, Clauses):
        return (literal for clause in constraint.clauses for literal in clause)
    if isinstance(constraint, Connected):
        return ()
    if isinstance(constraint, Joined):
        return constraint.nodes
    own = constraint.literals if isinstance(constraint, Count) else constraint.cells
    return (*own, *constraint.when)
