"""Sudoku, with jigsaw boxes, killer cages, and the variants that f-puzzles can draw."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, Self

from ...core.board import Board
from ...core.clue import Clue
from ...core.geometry import DIGITS, EMPTY, UNKNOWN, to_rows
from ...core.puzzle import Solution
from ...errors import InputError, plural, quoted
from ...kind.addresses import Address, Fields, GivenCells
from ...kind.answers import Digits
from ...kind.cell_layers import CageNumbers, Numbers
from ...kind.figures import Figures, Pairs, Sights, Spots, Trails, Value, a_number, some_digits
from ...kind.groups import named, regular_boxes, rows_and_columns
from ...kind.kind import Kind, deferred
from ...kind.layers import Switch
from ...kind.making import PlantOption, Request
from ...kind.rooms import Rooms
from ...notation.codes import Stream
from ...notation.game_ids import rooms_between, runs_of_blanks
from ...notation.tables import Table, Tables
from ...rules.digits import CageSums, Distinct
from ...views import looks
from ...views.ornaments import Stroke
from ...views.picture import Picture
from .planting import VARIANTS, planted
from .variants import Copies, boxes_of, variant_rules


class Sudoku(Kind):
    """`grid` has the given digits. `sums` stand in `cages`, and `boxes` may have any shape.

    Each other field is a variant's: a switch, or a list of figures such as "R1C1 R1C2 R1C3".
    """

    kind = "sudoku"
    task = "write a digit in each cell"
    boxes: Rooms = Rooms(is_required=False, for_each_row=True)
    diagonals: Switch = Switch(
        "no digit repeats on the two diagonals",
        r"(?<!rising )(?<!falling )diagonals?|x(?= sudoku)|(?<=sudoku )x",
    )
    cages: Rooms = Rooms(are_cages=True, is_required=False)
    sums: CageNumbers = CageNumbers(cages)

    # ---- Variants for the whole board
    rising_diagonal: Switch = Switch("no digit repeats on the rising diagonal", "rising diagonal")
    falling_diagonal: Switch = Switch(
        "no digit repeats on the falling diagonal", "falling diagonal"
    )
    antiknight: Switch = Switch("anti-knight", "anti ?knights?")
    antiking: Switch = Switch("anti-king", "anti ?kings?")
    disjoint_groups: Switch = Switch("disjoint groups", "disjoint( groups)?")
    nonconsecutive: Switch = Switch("non-consecutive", "non ?consecutive")
    all_ratios: Switch = Switch("all black dots are given", "all ratios")
    all_xv: Switch = Switch("all Xs and Vs are given", "all xv")

    # ---- Variants in cells. Pictures have these at the bottom, and the later ones on top.
    extra_regions: Figures = Figures("extra region", looks.tint("#3b82f62e"))
    clones: Copies = Copies("clone", looks.clone, others="copy")
    row_indexers: Spots = Spots("row indexer", looks.tint("#2f9e4440"))
    column_indexers: Spots = Spots("column indexer", looks.tint("#e0313140"))
    box_indexers: Spots = Spots("box indexer", looks.tint("#7048e840"))
    minima: Spots = Spots("minimum", looks.extreme(is_maximum=False))
    maxima: Spots = Spots("maximum", looks.extreme(is_maximum=True))
    odd_cells: Spots = Spots("odd cell", looks.blot(is_square=False))
    even_cells: Spots = Spots("even cell", looks.blot(is_square=True))

    # ---- Lines
    thermometers: Trails = Trails("thermometer", looks.thermometer(looks.GREY))
    slow_thermometers: Trails = Trails("slow thermometer", looks.thermometer("#b5cdf7"))
    palindromes: Trails = Trails("palindrome", looks.line(looks.GREY))
    renban_lines: Trails = Trails("renban line", looks.line("#f3b3ef"))
    whispers: Trails = Trails("whispers line", looks.line("#8fe08f"), a_number(1, False))
    region_sum_lines: Trails = Trails("region sum line", looks.line("#8fd3f7", 0.2))
    entropic_lines: Trails = Trails("entropic line", looks.line("#ffccaa"))
    modular_lines: Trails = Trails("modular line", looks.line("#7fd8cc"))
    zipper_lines: Trails = Trails("zipper line", looks.line("#cdb8f5"))
    nabner_lines: Trails = Trails("nabner line", looks.line("#f2dd72"))
    between_lines: Trails = Trails("between line", looks.between_circles("#a5aab1"))
    double_arrows: Trails = Trails("double arrow", looks.double_arrow)
    arrows: Trails = Trails("arrow", looks.arrow, others="circle")

    # ---- Small signs
    more_cages: Figures = Figures("cage", looks.cage, a_number(1, False))
    pencil_marks: Spots = Spots("list of candidates", looks.pencil_marks, some_digits(25))
    differences: Pairs = Pairs(
        "white dot", looks.dot(False), lambda _: "o", value=a_number(1, usual=1)
    )
    ratios: Pairs = Pairs("black dot", looks.dot(True), lambda _: "@", value=a_number(1, usual=2))
    xv: Pairs = Pairs(
        "sign", looks.letter, lambda x: x.value, value=Value("X or V", ("X", "V").__contains__)
    )
    quadruples: Figures = Figures("quadruple", looks.quadruple, some_digits(4))

    # ---- Numbers outside
    little_killers: Sights = Sights("little killer", looks.little_killer, a_number(1), True)
    sandwiches: Sights = Sights("sandwich sum", looks.number(), a_number(0))
    x_sums: Sights = Sights("X-sum", looks.number("circle"), a_number(1))
    skyscrapers: Sights = Sights("skyscraper clue", looks.number("square"), a_number(1))

    answer = Digits()
    rules = deferred(
        lambda: (
            Distinct("lines", rows_and_columns, "each row and column has each digit once"),
            Distinct("boxes", boxes_of, "each box has each digit once"),
            CageSums(Sudoku.cages, Sudoku.sums),
            *variant_rules(Sudoku),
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
    plant_options = {"variant": PlantOption(f"any of {', '.join(VARIANTS)}", "NAMES", str)}

    def validate(self) -> tuple[int, int]:
        height, width = super().validate()
        if width > _LARGEST:
            raise InputError(f"a Sudoku has up to {_LARGEST} cells a side, not {width}")
        if not self.boxes and width > 3 and len(set(regular_boxes(width)[0])) == 1:
            raise InputError(f"a {width}x{width} Sudoku has no regular boxes; it must be a jigsaw")
        for name, cells in named(boxes_of(self)):
            if len(cells) != width:
                raise InputError(f"{name} has {plural(len(cells), 'cell')}, not {width}")
        if self.diagonals or (self.rising_diagonal and self.falling_diagonal):
            self.store(diagonals=True, rising_diagonal=None, falling_diagonal=None)
        return height, width

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        picture, near, far = super().picture(rows), -0.5, self.width - 0.5
        ends = {
            ((far, near), (near, far)): self.diagonals or self.rising_diagonal,
            ((near, near), (far, far)): self.diagonals or self.falling_diagonal,
        }
        lines = [Stroke(points, "#a9c5e8") for points, is_drawn in ends.items() if is_drawn]
        picture = picture._replace(ornaments=[*lines, *picture.ornaments])
        return picture if self.boxes else picture._replace(rooms=regular_boxes(self.width))

    def is_optional(self, clue: Clue) -> bool:
        """Where the lack of a figure says something too, no figure can just be left out."""
        layer: Any = self.layer_of(clue)
        if layer in (Sudoku.minima, Sudoku.maxima):
            return all(x.cell not in self.board.neighbours(clue.cell) for x in layer.figures(self))
        if layer in (Sudoku.differences, Sudoku.ratios):
            return not (self.nonconsecutive or self.all_ratios)
        return not (layer is Sudoku.xv and self.all_xv)

    def most_conflicts(self) -> int | None:
        rules = self.rules_in_force
        return 3 if any(rule.is_variant and rule.name != "diagonals" for rule in rules) else None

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

    def filled_in(self, line: str) -> Self | None:
        """No check in `validate` rests on the given digits, though a subclass's may."""
        if type(self) is not Sudoku or self.width != 9 or not _PLAIN_LINE.fullmatch(line):
            return None
        rows = to_rows(line.replace(EMPTY, UNKNOWN).replace("0", UNKNOWN), 9)
        puzzle = self.as_read(grid=rows, rules_in_force=self.rules_in_force)
        for derived in ("givens", "_plain_givens", "cache"):
            vars(puzzle).pop(derived, None)
        return puzzle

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
        """`variant` has any of the `VARIANTS`, with commas between."""
        return planted(cls, request, variant)


_LARGEST = 25
_PLAIN_LINE = re.compile(r"(?=.*[1-9])([1-9.]{81}|[0-9]{81})")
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
