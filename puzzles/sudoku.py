"""Sudoku, with jigsaw boxes, diagonals and killer cages."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Self

from ..core.board import Board
from ..core.geometry import DIGITS, UNKNOWN
from ..core.puzzle import Solution
from ..errors import InputError, OptionError, plural, quoted
from ..kind.addresses import Address, Fields, GivenCells
from ..kind.answers import Digits
from ..kind.cell_layers import CageNumbers, Numbers
from ..kind.groups import (
    Groups,
    Regular,
    boxes_in,
    diagonals,
    named,
    regular_boxes,
    rows_and_columns,
)
from ..kind.kind import Kind, deferred
from ..kind.layers import Switch
from ..kind.making import PlantOption, Request, random_solution
from ..kind.rooms import Rooms
from ..notation.codes import Stream
from ..notation.game_ids import rooms_between, runs_of_blanks
from ..notation.tables import Table, Tables
from ..planting.digits import as_jigsaw, random_cages
from ..rules.digits import CageSums, Distinct
from ..views.picture import Picture


class Sudoku(Kind):
    """`grid` has the given digits. `sums` stand in `cages`, and `boxes` may have any shape."""

    kind = "sudoku"
    task = "write a digit in each cell"
    boxes: Rooms = Rooms(is_required=False, for_each_row=True)
    diagonals: Switch = Switch(
        "no digit repeats on the two diagonals", r"diagonals?|x(?= sudoku)|(?<=sudoku )x"
    )
    cages: Rooms = Rooms(are_cages=True, is_required=False)
    sums: CageNumbers = CageNumbers(cages)
    answer = Digits()
    rules = deferred(
        lambda: (
            Distinct("lines", rows_and_columns, "each row and column has each digit once"),
            Distinct("boxes", _boxes, "each box has each digit once"),
            Distinct(
                "diagonals",
                diagonals,
                "each of the two marked diagonals has each digit once",
                switch=Sudoku.diagonals,
            ),
            CageSums(Sudoku.cages, Sudoku.sums),
        )
    )

    titles = ("jigsaw sudoku", "killer sudoku", "su doku", "hexadoku", "number place")
    is_square = True
    evidence = "it is a square of scattered digits, none of which repeats in a line or a box"
    line_lengths = 81, 256, 625
    other_variants = (
        r"hyper|\w*(?<!\bsu)(?<!hexa)\Bdoku|thermo\w*|arrows?|sandwich|kropki|samurai|anti\w*|xv|"
        r"consecutive|odd|even|greater|knights?|kings?|renban|whispers?|palindromes?|argyle|disjoint|"
        r"asterisk|girandola|cent(re|er) dot|extra regions?|clones?|miracle|cages?|comparison|"
        r"inequalit\w+|skyscrapers?|outside|frame|little killer|nrc|windows?|offset"
    )
    game, game_sign = "solo", r"^\d+(j|x\d+[xk])|\d_\d"
    address = deferred(lambda: Address("sudoku", _GivenDigits()))
    small_sizes = (1, 1), (4, 4), (4, 4), (6, 6), (9, 9)
    plant_options = {"variant": PlantOption("jigsaw, diagonal, killer, or several", "NAMES", str)}

    def validate(self) -> tuple[int, int]:
        height, width = super().validate()
        if height != width or width > _LARGEST:
            raise InputError(f"a Sudoku is square, up to {_LARGEST} a side, not {height}x{width}")
        if not self.boxes and width > 3 and len(set(regular_boxes(width)[0])) == 1:
            raise InputError(f"a {width}x{width} Sudoku has no regular boxes; it must be a jigsaw")
        for name, cells in named(_boxes(self)):
            if len(cells) != width:
                raise InputError(f"{name} has {plural(len(cells), 'cell')}, not {width}")
        return height, width

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        picture = super().picture(rows)._replace(diagonals=bool(self.diagonals))
        return picture if self.boxes else picture._replace(rooms=regular_boxes(self.width))

    def is_evident(self) -> bool:
        """On a smaller board, or with fewer digits, other kinds' clues could pass by chance."""
        givens, side = self.givens, self.width
        is_begun = 2 * side - 1 <= len(givens) < side**2 and side >= 9
        is_varied = len(set(givens.values())) >= side - 1 - side // 10
        has_repeats = any(next(x.check(self, self.given_rows), None) for x in self.rules_in_force)
        return is_begun and is_varied and not has_repeats

    @classmethod
    def variant_words(cls) -> Mapping[str, str]:
        tables = {"jigsaw": "jigsaw|irregular|squiggly", "killer": "(?<!little )killer"}
        return {**super().variant_words(), **tables}

    @classmethod
    def fields_in(cls, tables: Tables) -> dict[str, Any]:
        """The digits, or a killer's sums; then a jigsaw's boxes, and a killer's cages."""
        keys = [key for key, x in _TABLES.items() if tables.variants.get(x)]
        tables.expect(1 + len(keys), is_square=True)
        fields: dict[str, Any] = {}
        if "cages" in keys:
            fields["sums"] = Numbers(1).from_text(tables)
        else:
            fields["grid"] = cls.answer.typed_givens(tables)
        side = tables.width
        if "boxes" not in keys and (box := tables.drawn_box()):
            drawn = regular_boxes(side, box[0])
            fields["boxes"] = None if drawn == regular_boxes(side) else drawn
        return fields | {key: tables.take(str) for key in keys}

    def to_tables(self) -> tuple[Sequence[str], Sequence[Table]]:
        variants, (digits,) = super().to_tables()
        keys = [key for key in _TABLES if getattr(self, key)]
        first = Sudoku.sums.to_text(self) if self.sums else digits
        tables = [first, *(getattr(Sudoku, key).to_text(self) for key in keys)]
        return [*variants, *map(_TABLES.__getitem__, keys)], tables

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """The parameters are a box's height and width, or a side and `j`; then `x` or `k`."""
        if not (match := re.fullmatch(_SOLO, parameters)):
            raise InputError(f"expected Solo's parameters, such as 3x3, not {quoted(parameters)}")
        side, flags = int(match[1]) * int(match[2] or 1), match[3]
        if side > _LARGEST:
            raise InputError(f"a Sudoku has up to {_LARGEST} cells a side, not {side}")
        digits, *parts = description.split(",")
        if len(parts) != (1 if "j" in flags else 0) + (2 if "k" in flags else 0):
            raise InputError(f"{parameters} has no description of {plural(len(parts) + 1, 'part')}")
        fields: dict[str, Any] = {
            "grid": runs_of_blanks(digits, side, side),
            "diagonals": "x" in flags,
        }
        if "j" in flags:
            fields["boxes"] = rooms_between(parts[0], side)
        elif (boxes := regular_boxes(side, int(match[1]))) != regular_boxes(side):
            fields["boxes"] = boxes
        if "k" in flags:
            fields["cages"] = rooms_between(parts[-2], side)
            fields["sums"] = runs_of_blanks(parts[-1], side, side)
        return cls(**fields)

    @classmethod
    def plant(cls, request: Request, variant: str = "") -> Solution:
        """`variant` has any of jigsaw, diagonal and killer, with commas between."""
        side, width, random = request
        wanted = set(variant.replace(",", " ").split())
        for name in wanted.difference(_VARIANTS):
            raise OptionError(f"unknown variant {quoted(name)}; choose from {', '.join(_VARIANTS)}")
        boxes = regular_boxes(side) if "jigsaw" in wanted and side == width <= _LARGEST else None
        blank = cls(size=(side, width), boxes=boxes, diagonals="diagonal" in wanted)
        rows = random_solution(blank, request)
        if boxes:
            blank, rows = as_jigsaw(blank, rows, request)
        if "killer" in wanted:
            cages = random_cages(rows, request)
            return blank.replace(cages=cages).with_clues(rows, request)
        shown = random.sample(blank.answer_layout.places, side**2 * (side + 20) // 80)
        return Solution(blank.revealing(rows, shown), rows)


_LARGEST = 25
_VARIANTS = "jigsaw", "diagonal", "killer"
#: The further tables of a typed Sudoku, each with the word in a title that asks for it.
_TABLES = {"boxes": "jigsaw", "cages": "killer"}
_SOLO = r"([1-9]\d?)(?:x([1-9]\d?)|(?=j))([jxk]*)([rm]d?\d|a)?(d[a-z])?"


class _GivenDigits(GivenCells):
    """puzz.link's boxes are square but for a side of 6, so on other sides its rules differ."""

    def __init__(self) -> None:
        super().__init__(dict(enumerate(DIGITS, 1)) | {0: UNKNOWN, UNKNOWN: UNKNOWN})

    def read(self, body: Stream, board: Board, before: Fields) -> Fields:
        self._check(board.width)
        return super().read(body, board, before)

    def write(self, puzzle: Any) -> str:
        self._check(puzzle.width)
        return super().write(puzzle)

    @staticmethod
    def _check(side: int) -> None:
        if side not in (1, 2, 3, 4, 6, 9, 16, 25):
            raise InputError(f"puzz.link draws other boxes on a Sudoku of side {side}")


def _boxes(puzzle: Sudoku) -> Groups:
    return boxes_in(puzzle.boxes) if puzzle.boxes else _regular_boxes(puzzle.width)


@cache
def _regular_boxes(side: int) -> Groups:
    return Regular(boxes_in(regular_boxes(side)))
