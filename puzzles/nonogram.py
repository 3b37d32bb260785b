"""Nonogram: each line's runs of filled cells are given."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice
from string import ascii_letters
from typing import TYPE_CHECKING, Any, Self

from ..core.board import Board
from ..core.geometry import EMPTY, FILLED, UNKNOWN, Rows, to_rows
from ..core.puzzle import Solution
from ..errors import InputError, quoted
from ..kind.addresses import ADDRESS, Address, Fields, Part
from ..kind.answers import Shading
from ..kind.kind import Kind, deferred
from ..kind.line_logic import LineLogic
from ..kind.making import PlantOption, Request, Strategy
from ..kind.rule import Symbol
from ..kind.run_clues import RunClues
from ..notation import numbers
from ..notation.codes import NUMBERS, Stream
from ..rules.runs import Runs

if TYPE_CHECKING:
    from ..notation.tables import Table, Tables


class Nonogram(Kind):
    """Fill cells so that each line has its clue's runs.

    `rows` and `cols` hold each line's run lengths, from the left and from the top.
    """

    kind = "nonogram"
    task = "fill cells to reveal a picture"
    rows: RunClues = RunClues("left")
    cols: RunClues = RunClues("top")
    answer = Shading(Symbol(FILLED, "filled"), Symbol(EMPTY, "empty"), collected_as=None)
    rules = (
        Runs(
            rows,
            cols,
            "each row and column has runs of its clue's lengths, in that order, with gaps between",
        ),
    )

    tuning = LineLogic()
    game, game_sign = "pattern", r"^\d+x\d+[a-z]*:.*/"
    address = deferred(lambda: Address("nonogram", _Slots(Nonogram.cols, Nonogram.rows)))
    plant_options = {"density": PlantOption("random cells, not blobs", "P", float)}
    hands_over = {"colors": "color-nonogram"}

    # ---- Reading

    @classmethod
    def fields_in(cls, tables: Tables) -> dict[str, Any]:
        """A collection has the size, and then a line for each column's clue and each row's."""
        if not tables.has_size:
            raise InputError("a nonogram's clues are no grid; put them under `rows` and `columns`")
        height, width = tables.stated_size
        clues = numbers.clues(tables.take_lines(), width + height, "clue", 1)
        return {"cols": clues[:width], "rows": clues[width:]}

    def to_tables(self) -> tuple[Sequence[str], Sequence[Table]]:
        return [], []

    def is_evident(self) -> bool:
        """Lines with one number each could be another kind's tallies."""
        return any(clue and len(clue) > 1 for clue in self.rows + self.cols)

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """The clues of the columns and of the rows, and after a comma any given cells."""
        from ..notation.document import TextLine
        from ..notation.game_ids import size_in

        height, width = size_in(parameters)
        numbers.side(height, "row", None)
        numbers.side(width, "column", None)
        written, _, given = description.partition(",")
        if written.count("/") + 1 != height + width:
            raise InputError(f"expected {height + width} clues, found {written.count('/') + 1}")
        clues = [numbers.clue(TextLine(0, x.replace(".", " "))) for x in written.split("/")]
        return cls(cols=clues[:width], rows=clues[width:], grid=_given_cells(given, height, width))

    # ---- Generating

    @classmethod
    def plant(cls, request: Request, density: float | None = None) -> Solution:
        from ..planting.pictures import random_picture

        return cls.blank(request).with_clues(random_picture(request, density), request)

    @classmethod
    def strategy(cls) -> Strategy:
        from ..planting.pictures import FillingCells

        return FillingCells()

    @classmethod
    def from_picture(cls, request: Request, rows: Rows, colors: Any, unique: bool) -> Solution:
        from ..planting.portrait import portrait

        return portrait(cls.blank(request), rows, request, unique)

    @classmethod
    def small_options(cls, request: Request) -> Mapping[str, Any]:
        from ..planting.pictures import any_density

        return any_density(request)


def _given_cells(text: str, height: int, width: int) -> Rows:
    """A letter is a gap, from `a` for none, and a cell: filled for a capital. `z` has no cell."""
    if len(text) > height * width + 1 or text.strip(ascii_letters):
        raise InputError(f"cannot read the given cells {quoted(text)}")
    grid = ""
    for letter in text:
        grid += UNKNOWN * ascii_letters.index(letter.lower())
        if letter not in "zZ":
            grid += FILLED if letter.isupper() else EMPTY
    if len(grid) > height * width + 1:
        raise InputError("the given cells run past the end of the grid")
    return to_rows(grid.ljust(height * width, UNKNOWN)[: height * width], width)


class _Slots(Part):
    """Each line has a slot for as many runs as could fit, and its last run comes first."""

    def __init__(self, cols: RunClues, rows: RunClues) -> None:
        self.layers = self._sides = cols, rows

    def read(self, body: Stream, board: Board, before: Fields) -> Fields:
        sizes = [(board.height + 1) // 2] * board.width + [(board.width + 1) // 2] * board.height
        slots = NUMBERS.read(body, sum(sizes))
        if UNKNOWN in slots:
            raise InputError("nonogram clues of unknown length are not supported")
        unread = iter(slots)
        clues = [list(filter(None, islice(unread, size)))[::-1] for size in sizes]
        return {"cols": clues[: board.width], "rows": clues[board.width :]}

    def write(self, puzzle: Any) -> str:
        slots: list[int | None] = []
        for side, length in zip(self._sides, (puzzle.height, puzzle.width)):
            for index, clue in enumerate(side.of(puzzle)):
                if clue is None:
                    line = f"{side.axis} {index + 1}"
                    raise InputError(f"{ADDRESS} needs every clue, and {line} has none")
                spare = (length + 1) // 2 - len(clue)
                if spare < 0 or max(clue, default=0) > 255:
                    raise InputError(f"{ADDRESS} cannot hold {puzzle.describe(side.clue(index))}")
                slots += [*reversed(clue), *[None] * spare]
        return NUMBERS.write(slots)
