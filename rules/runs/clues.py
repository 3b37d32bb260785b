"""Puzzles in which every row and column states its runs, in one colour or in several."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...core.checking import line_cells
from ...core.geometry import AXES, FILLED, UNKNOWN, Rows, columns
from ...core.puzzle import Clue, Puzzle, Violation
from ...encoder.model import Model
from .line_solver import solve_lines


class PuzzleWithRuns(Puzzle):
    """A kind declares `rows` and `cols` as its own fields, and says what a run is.

    A line whose clue is not told has None.
    """

    rows: tuple[Any, ...]
    cols: tuple[Any, ...]

    @staticmethod
    @abstractmethod
    def runs_in(line: str) -> Any:
        """The clue that describes a line."""

    @staticmethod
    @abstractmethod
    def in_words(runs: Any) -> str:
        """A line's clue as it is written."""

    @staticmethod
    @abstractmethod
    def blocks_of(clue: Any) -> tuple[Sequence[int], str]:
        """A line's clue as its lengths and their colours."""

    @staticmethod
    @abstractmethod
    def totals(clues: Any) -> dict[str, int]:
        """How many cells of each colour some lines fill."""

    @property
    def has_every_clue(self) -> bool:
        """Whether each line's clue is told."""
        return None not in self.rows and None not in self.cols

    def told_lines(self) -> list[tuple[str, int, Any]]:
        """Each clue that is told, after its axis and its index."""
        sides = zip(AXES, (self.rows, self.cols))
        return [
            (x, i, clue) for x, side in sides for i, clue in enumerate(side) if clue is not None
        ]

    def broken_rules(self, rows: Rows) -> Iterator[Violation]:
        words = self.in_words
        for axis, clues, lines in zip(AXES, (self.rows, self.cols), (rows, columns(rows))):
            for index, (clue, found) in enumerate(zip(clues, map(self.runs_in, lines))):
                if found != clue and clue is not None:
                    yield Violation(
                        "runs",
                        f"{axis} {index + 1} has the runs {words(found)}, not {words(clue)}",
                        line_cells(axis, index, self.height, self.width),
                    )

    def clues(self) -> list[Clue]:
        return [Clue.of_line(axis, index) for axis, index, _ in self.told_lines()] + super().clues()

    def describe(self, clue: Clue) -> str:
        if clue.type not in AXES:
            return super().describe(clue)
        runs = (self.rows if clue.type == "row" else self.cols)[clue.line]
        return f"{clue.type} {clue.line + 1}'s clue {self.in_words(runs)}"


# ---- What both nonograms state, settle and say


def state_totals(puzzle: PuzzleWithRuns, model: Model) -> bool:
    """Whether rows and columns may agree on each colour, which takes a solver exponential time.

    Certificates use this too, so its clauses must not change.
    """
    sides = (puzzle.rows, puzzle.cols) if puzzle.has_every_clue else ()
    totals = [puzzle.totals(clues) for clues in model.firm(sides)]
    if totals and totals[0] != totals[1]:
        model.contradict("rows and columns fill equally many cells")
        return False
    return True


def with_line_logic(
    puzzle: PuzzleWithRuns, model: Model, state: Callable[[Any, Model], None]
) -> None:
    """Presolve settles all that single lines imply. `state` gives the rules for what is left."""
    if not puzzle.has_every_clue:  # the lines' automata have no state for "anything"
        return state(puzzle, model)
    model.answer.fixed_total = True
    if model.presolve and puzzle.totals(puzzle.rows) == puzzle.totals(puzzle.cols):
        rows, cols = (list(map(puzzle.blocks_of, clues)) for clues in (puzzle.rows, puzzle.cols))
        start = model.known or "".join(puzzle.given_rows)
        if not (settled := solve_lines(rows, cols, puzzle.fill_symbols, start)):
            return model.contradict("runs")
        model.settle(*settled)
        if UNKNOWN not in settled[0]:
            return
    state(puzzle, model)


def unequal_totals(puzzle: PuzzleWithRuns) -> str:
    """Why `state_totals` finds no solution, in words."""
    across, down = puzzle.totals(puzzle.rows), puzzle.totals(puzzle.cols)
    colour = next(name for name in puzzle.fill_symbols if across.get(name) != down.get(name))
    sums = f"add up to {across.get(colour, 0)}, but the columns' to {down.get(colour, 0)}"
    return f"in colour {colour}, " * (colour != FILLED) + f"the rows' clues {sums}"
