"""The walk itself: at each point, the simplest step that there is."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, closing
from functools import cached_property
from typing import TYPE_CHECKING

from ...core.geometry import UNKNOWN, Rows
from ...core.puzzle import Puzzle
from ...encoder.encoders import build_model, encoder_for
from ...encoder.lower.lowering import Encoding
from ...encoder.model import Purpose
from ...errors import BackendError
from ...rules.wording import wording_of
from .arguments import Argument, links_to
from .board import Board
from .direct import DirectSteps
from .lookahead import Chains

if TYPE_CHECKING:
    from .search import Cores


class Walker(ExitStack):
    """A puzzle's board, and the three ways to go on. Use it in a `with` block."""

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__()
        self.puzzle = puzzle
        patterns = (wording := wording_of(puzzle)).patterns
        encoding = Encoding(
            redundant=tuple(encoder_for(puzzle).redundant) if patterns is None else patterns
        )
        model = build_model(puzzle, encoding, Purpose.EXPLAIN)
        self.board = Board(model, wording.routine, wording.insights(puzzle, model))
        self.board.write([model.literal(cell, x) for cell, x in puzzle.givens.items()])
        self._chains = Chains(self.board)
        self._with_marks: list[str] = []  # a solution that has the user's marks

    @property
    def rows(self) -> Rows:
        """The grid so far."""
        return self.board.model.layout.rows("".join(self.board.grid))

    @cached_property
    def solutions(self) -> list[str]:
        """Two solutions, or all if there are fewer. They only tell a search what to prove."""
        from .marks import two_solutions

        return two_solutions(self.puzzle)

    @cached_property
    def _cores(self) -> Cores:
        from .search import Cores

        return self.enter_context(closing(Cores(self.board)))

    @property
    def status(self) -> str:
        """After the last step, if that was no contradiction. The steps prove a unique solution."""
        if self.is_solved and not self._with_marks:
            return "unique"
        if len(self.solutions) == 1 and not self.is_solved:
            raise BackendError("the steps left cells open, though there is only one solution")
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
        shown = self.board.shows.items()
        self.board.write([x for x, (i, symbol) in shown if marks[i] == solution[i] == symbol])
        return wrong

    def arguments(self) -> Iterator[Argument]:
        """Each step, once it is written on the board. The last may be a contradiction."""
        direct = DirectSteps(self.board)
        while found := [x] if (x := direct.easiest()) else self._harder():
            for argument in found:
                if not argument.literals:
                    yield argument
                    return
                if (written := self._written(argument)).literals:
                    yield written

    def _written(self, argument: Argument) -> Argument:
        """The argument with all that it adds to the board, where the notes may settle more."""
        board, start = self.board, len(self.board.trail)
        told = (x for x in argument.literals if x in board.shows or -x in board.shows)
        board.suppose(*[x for x in told if -x not in board.true])
        shown = board.shown_since(start)
        notes = links_to(board, shown) if board.routine else []
        board.write(())
        return argument._replace(literals=shown, notes=notes)

    def _harder(self) -> list[Argument]:
        if self.is_solved:
            return []
        return self._chains.shortest() or list(filter(None, [self._by_search()]))

    @property
    def is_solved(self) -> bool:
        """Whether every cell is settled, and the rule checker passes the grid."""
        return UNKNOWN not in self.board.grid and not self.puzzle.check(self.rows)

    def _by_search(self) -> Argument | None:
        if not self.solutions:
            return self._cores.refuted()
        board, grids = self.board, self._fitting()
        open_cells = (
            (x, i, symbol) for x, (i, symbol) in board.shows.items() if board.grid[i] == UNKNOWN
        )
        goals = [x for x, i, symbol in open_cells if all(grid[i] == symbol for grid in grids)]
        goals.sort(key=board.shows.__getitem__)
        return self._cores.forced(goals, len(self.solutions) == 1) if goals else None

    def _fitting(self) -> list[str]:
        """The known solutions that keep the settled cells."""
        known, grids = self.board.grid, [*self._with_marks, *self.solutions]
        grids = [x for x in grids if all(a in (UNKNOWN, b) for a, b in zip(known, x))]
        if not grids:
            raise BackendError("the steps led to cells that no solution has")
        return grids

    def against(self, literal: int) -> Argument:
        """The simplest argument that no solution with the settled cells has this literal."""
        return (self._chains.shortest(literal) or [self._cores.refuted(literal)])[0]
