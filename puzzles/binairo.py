"""Binairo: zeros and ones in balance."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, Self

from ..core.clue import Violation
from ..core.geometry import AXES, Cell, Rows, columns
from ..core.puzzle import Puzzle, Solution
from ..encoder.model import Model
from ..errors import InputError, OptionError, quoted
from ..kind.answers import Binary
from ..kind.groups import rows_and_columns
from ..kind.kind import Kind, deferred
from ..kind.layers import Switch
from ..kind.making import PlantOption, Request, random_solution
from ..kind.rule import Rule, StepWords, Symbol
from ..notation.game_ids import marks_after_gaps, size_in
from ..rules.counting import EachHas
from ..rules.shading import NoRun

_ZERO, _ONE = Symbol("0", "0"), Symbol("1", "1")


class Binairo(Kind):
    """`grid` has the given zeros and ones. With `distinct`, no two lines are equal."""

    kind = "binairo"
    task = "write a 0 or a 1 in each cell"
    distinct: Switch = Switch(
        "no two rows are equal, and no two columns",
        "(distinct|unique)( lines| rows( and columns)?)|distinct|takuzu",
    )
    answer = Binary()
    rules = deferred(
        lambda: (
            EachHas(
                "balance", rows_and_columns, _half, _ONE, "each row and column has as many 0s as 1s"
            ),
            NoRun(_ZERO, 3),
            NoRun(_ONE, 3),
            LinesDiffer(),
        )
    )

    is_tight = True
    titles = ("takuzu", "unruly", "binary puzzle", "binero", "tohu wa vohu")
    other_variants = r"plus|(equal|duplicate|identical|repeated) (lines|rows)"
    game = "unruly"
    small_sizes = (2, 2), (2, 4), (4, 2), (4, 4), (4, 6), (6, 4), (6, 6), (8, 8)
    plant_options = {"variant": PlantOption("distinct", "NAMES", str)}

    def validate(self) -> tuple[int, int]:
        height, width = super().validate()
        if height % 2 or width % 2:
            cause = "a line has as many 0s as 1s, so each side is even"
            raise InputError(f"{cause}, but this board is {height}x{width}")
        return height, width

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """A capital letter is a 1. The parameter `u` asks for distinct lines."""
        table = marks_after_gaps(description, *size_in(parameters, "u?"), "a")
        grid = [[cell and int(cell.isupper()) for cell in row] for row in table]
        return cls(grid=grid, distinct="u" in parameters)

    @classmethod
    def plant(cls, request: Request, variant: str = "") -> Solution:
        """The `variant` may be distinct."""
        if variant not in ("", "distinct"):
            raise OptionError(f"unknown variant {quoted(variant)}; a Binairo can only be distinct")
        blank = cls(size=request[:2], distinct=bool(variant))
        return Solution(blank, random_solution(blank, request))


def _half(puzzle: Puzzle, line: Sequence[Cell]) -> int:
    return len(line) // 2


class LinesDiffer(Rule):
    """Of any two rows, and any two columns, some place differs."""

    name, text = "distinct lines", "where that is asked, no two rows are equal, and no two columns"
    rests_on = {name: ("balance",)}
    words = {
        name: StepWords(
            "two lines {are} equal", "no two lines may be equal", "no two lines may be equal"
        )
    }

    def applies_to(self, puzzle: Binairo) -> bool:
        return bool(puzzle.distinct)

    def state(self, puzzle: Any, model: Model) -> None:
        for axis, lines in zip(AXES, (model.height, model.width)):
            model.reserve(2 * lines * len(model.cells))
            for i, j in combinations(range(lines), 2):
                # Both have as many ones. So if they differ, the first has a 1 against a 0.
                first, second = model.filled.line(axis, i), model.filled.line(axis, j)
                meaning = f"{axis} {i + 1} has a 1 where {axis} {j + 1} has a 0, in place {{}}"
                differs = model.declare("differences", range(1, len(first) + 1), meaning.format)
                model.define(self.name, [(x, (a, -b)) for x, a, b in zip(differs, first, second)])
                model.require(self.name, [differs])

    def check(self, puzzle: Any, rows: Rows) -> Iterator[Violation]:
        for axis, lines in zip(AXES, (rows, columns(rows))):
            for j, line in enumerate(lines):
                if (i := lines.index(line)) < j:
                    cells = tuple(puzzle.board.line(axis, j))
                    yield Violation(self.name, f"{axis}s {i + 1} and {j + 1} are equal", cells)
