"""The walk itself: at each point, the simplest step that there is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from functools import cached_property
from itertools import chain
from math import inf
from typing import TYPE_CHECKING

from ...core.geometry import UNKNOWN, Rows
from ...core.puzzle import Puzzle
from ...encoder.lower.lowering import Encoding
from ...encoder.model import Purpose
from ...errors import BackendError
from ...kind.speech import Wording
from ...solvers.encoders import build_model
from .arguments import Argument, links_to
from .direct import DirectSteps
from .knowledge import Knowledge
from .lookahead import Chains

if TYPE_CHECKING:
    from .search import Cores

_MOST_SETTLED = 4  # by one search


class Walker(ExitStack):
    """A puzzle's board, and the three ways to go on. Use it in a `with` block."""

    def __init__(self, puzzle: Puzzle, longest: float = inf, any_will_do: bool = False) -> None:
        """With a `longest` chain, it makes no search either, and ends where it would need more."""
        super().__init__()
        self.puzzle, self._may_search = puzzle, longest == inf
        wording = Wording(puzzle)
        model = build_model(puzzle, Encoding(redundant=wording.implied), Purpose.EXPLAIN)
        self.knowledge = Knowledge(model, wording.routine, wording.patterns(model))
        self.knowledge.write([model.literal(cell, x) for cell, x in puzzle.givens.items()])
        #: The places that the board shows already, and that need no step.
        self.evident = wording.evident()
        for at, symbol in self.evident.items():
            literal, start = model.literal(at, symbol), len(self.knowledge.trail)
            # One that goes against a given cell is left for a step to show.
            if -literal not in self.knowledge.true and self.knowledge.suppose(literal):
                self.knowledge.undo(start)
        self.knowledge.write(())
        self._chains = Chains(self.knowledge, longest, any_will_do)
        self._with_marks: list[str] = []  # a solution that has the user's marks

    @property
    def rows(self) -> Rows:
        """The grid so far."""
        return self.knowledge.model.layout.rows("".join(self.knowledge.grid))

    @cached_property
    def solutions(self) -> list[str]:
        """Two solutions, or all if there are fewer. They only tell a search what to prove."""
        from .marks import two_solutions

        return two_solutions(self.puzzle)

    @cached_property
    def _direct(self) -> DirectSteps:
        return DirectSteps(self.knowledge)

    @cached_property
    def _cores(self) -> Cores:
        from .search import Cores

        return self.enter_context(closing(Cores(self.knowledge)))

    @property
    def status(self) -> str:
        """After the last step, if that was no contradiction. The steps prove a unique solution."""
        if self.is_solved and not self._with_marks:
            return "unique"
        if len(self.solutions) < 2 and not self.is_solved:
            raise BackendError("the steps left cells open, though there is no second solution")
        return "unique" if len(self.solutions) == 1 else "multiple"

    def begin_with(self, marks: str) -> list[int]:
        """Write down the marks that are right, and give the indices of the others.

        Where the puzzle has no solution, no mark is to blame, and none is written.
        """
        from .marks import sort_marks

        if not self.solutions:
            return []
        wrong, solution = sort_marks(self.puzzle, marks, self.solutions)
        self._with_marks = [solution]
        shown = self.knowledge.shows.items()
        self.knowledge.write([x for x, (i, symbol) in shown if marks[i] == solution[i] == symbol])
        return wrong

    def arguments(self) -> Iterator[Argument]:
        """Each step, once it is written on the board. The last may be a contradiction."""
        while found := [x] if (x := self._direct.easiest()) else self._harder():
            for argument in found:
                if not argument.literals:
                    yield argument
                    return
                if (written := self._written(argument)).literals:
                    yield written

    def _written(self, argument: Argument) -> Argument:
        """The argument with all that it adds to the board, where the notes may settle more."""
        knowledge, start = self.knowledge, len(self.knowledge.trail)
        shown_or_excluded = (
            x for x in argument.literals if x in knowledge.shows or -x in knowledge.shows
        )
        knowledge.suppose(*[x for x in shown_or_excluded if -x not in knowledge.true])
        shown = knowledge.shown_since(start)
        notes = links_to(knowledge, shown) if knowledge.routine else []
        knowledge.write(())
        return argument._replace(literals=shown, notes=notes)

    def _harder(self) -> list[Argument]:
        if self.is_solved:
            return []
        if arguments := self._chains.shortest():
            return arguments
        found = self._by_search() if self._may_search else None
        return [found._replace(literals=self._fewest(found.literals))] if found else []

    def _fewest(self, literals: Sequence[int]) -> Sequence[int]:
        """Return as few of a search's literals as let a direct step go on, or else just one."""
        singles = ([literal] for literal in literals)
        beginnings = (literals[:end] for end in range(2, min(len(literals), _MOST_SETTLED) + 1))
        return next(filter(self._leads_on, chain(singles, beginnings)), literals[:1])

    def _leads_on(self, literals: Sequence[int]) -> bool:
        knowledge, start = self.knowledge, len(self.knowledge.trail)
        knowledge.suppose(*literals)
        before = len(knowledge.trail)
        for source in knowledge.affected_since(start):
            if inference := source.infer(knowledge.true):
                knowledge.apply(inference)
        leads_on = bool(knowledge.settled_since(before))
        knowledge.undo(start)
        return leads_on

    @property
    def is_solved(self) -> bool:
        """Whether every cell is settled, and the rule checker passes the grid."""
        return UNKNOWN not in self.knowledge.grid and not self.puzzle.check(self.rows)

    def _by_search(self) -> Argument | None:
        if not self.solutions:
            return self._cores.refuted()
        knowledge, grids = self.knowledge, self._fitting()
        open_cells = (
            (x, i, symbol)
            for x, (i, symbol) in knowledge.shows.items()
            if knowledge.grid[i] == UNKNOWN
        )
        goals = [x for x, i, symbol in open_cells if all(grid[i] == symbol for grid in grids)]
        goals.sort(key=knowledge.shows.__getitem__)
        return self._cores.forced(goals, len(self.solutions) == 1) if goals else None

    def _fitting(self) -> list[str]:
        """The known solutions that keep the settled cells."""
        known, grids = self.knowledge.grid, [*self._with_marks, *self.solutions]
        grids = [x for x in grids if all(a in (UNKNOWN, b) for a, b in zip(known, x))]
        if not grids:
            raise BackendError("the steps led to cells that no solution has")
        return grids

    def against(self, literal: int) -> Argument | None:
        """The simplest argument that no solution with the settled cells has this literal.

        There is none for what is ruled out by definition, such as a 5 in a room of four cells.
        """
        self._direct.catch_up()
        if -literal in self.knowledge.true and not links_to(self.knowledge, [-literal]):
            return None
        return (self._chains.shortest(literal) or [self._cores.refuted(literal)])[0]
