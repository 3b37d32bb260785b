"""Futoshiki: a Latin square with signs that say which of two neighbours is lower."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Self

from ..core.clue import Figure
from ..core.geometry import EMPTY, SIDES, UNKNOWN, Cell, Rows, place
from ..core.puzzle import Puzzle
from ..core.validate import BLANKS
from ..errors import InputError, plural, quoted
from ..kind.answers import Digits, digit
from ..kind.figures import Pairs, name_of
from ..kind.groups import rows_and_columns
from ..kind.kind import Kind, deferred
from ..notation.cells import Row
from ..notation.codes import in_rows
from ..notation.tables import FormError, Table, Tables
from ..rules.digit_lines import Rising
from ..rules.digits import Distinct
from ..views import looks

#: For the step from the lower cell to the higher, the sign that is typed between them.
_SIGNS = dict(zip(SIDES, "v<^>"))
_OTHER_SIGNS = str.maketrans("V\u2228\u2227", "vv^")


def _sign_for(figure: Figure) -> str:
    (r, c), (y, x) = figure.cells
    return _SIGNS[y - r, x - c]


class Futoshiki(Kind):
    """`grid` has the given digits. A sign is two cells, the lower first: "R1C1 R1C2"."""

    kind = "futoshiki"
    task = "write a digit in each cell"
    signs: Pairs = Pairs("sign", looks.less_than, _sign_for, customary=False)
    answer = Digits()
    rules = deferred(
        lambda: (
            Distinct("lines", rows_and_columns, "each row and column has each digit once"),
            Inequalities(Futoshiki.signs),
        )
    )

    is_square = True
    titles = ("unequal", "hutoshiki", "more or less")
    other_variants = "adjacent|renzoku"
    game, game_sign = "unequal", r"^\d+[a-z]*:\d+[URDL]*,"
    small_sizes = (1, 1), (2, 2), (3, 3), (4, 4), (5, 5)

    def most_conflicts(self) -> int:
        return 1

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """Each cell has its digit or 0, and the directions in which its neighbour is lower."""
        if not (match := re.fullmatch(r"(\d{1,2})(a?)(d[a-z])?", parameters)):
            raise InputError(f"this game has no parameters {quoted(parameters)}")
        if match[2]:
            raise InputError("this is Unequal's Adjacent mode, which is not supported")
        side, words = int(match[1]), description.removesuffix(",").split(",")
        if len(words) != side**2:
            raise InputError(f"expected {side**2} cells, found {len(words)}")
        digits, signs = [], []
        for index, word in enumerate(words):
            if not (cell := re.fullmatch(r"(\d{1,2})([URDL]*)", word)):
                raise InputError(f"{place(divmod(index, side))}: {quoted(word)} is no cell")
            digits.append(int(cell[1]))
            for way in cell[2]:
                (r, c), (down, right) = divmod(index, side), SIDES["URDL".index(way)]
                signs.append([name_of((r + down, c + right)), name_of((r, c))])
        return cls(size=side, grid=in_rows(digits, side, side), signs=signs)

    @classmethod
    def fields_in(cls, tables: Tables) -> dict[str, Any]:
        """`<` and `>` stand between the cells of a row, and `^` and `v` on lines between rows.

        Either a blank stands in the place of every missing sign, or only in lines that have some.
        """
        table, signs = list[list[str]](), list[list[str]]()
        is_interleaved = _is_interleaved(tables.rest)
        while tables.rest and not (table and len(table) >= len(table[0])):
            row, tables.rest = tables.rest[0], tables.rest[1:]
            cells = [cell.translate(_OTHER_SIGNS) for cell in row.cells]
            is_between = len(tables.taken) % 2 if is_interleaved else {"^", "v"} & {*cells}
            if is_interleaved:
                cells = [x for c, x in enumerate(cells) if c % 2 == 0 or x not in BLANKS]
            if table and is_between:
                signs += _signs_below(len(table) - 1, cells, len(table[0]), row)
            else:
                table.append(_digits_in(len(table), cells, signs, row))
            tables.taken.append(row)
        if len(table) != len(table[0]):
            cause = f"expected {plural(len(table[0]), 'row')} of cells, found {len(table)}"
            raise FormError(cause, tables.taken[-1].line)
        if tables.is_size_stated and tables.stated_size != (len(table), len(table)):
            raise FormError(
                f"the rows have {len(table)} cells, which is not the size that is stated"
            )
        return {"size": len(table), "grid": table, "signs": signs}

    def to_tables(self) -> tuple[Sequence[str], Sequence[Table]]:
        """A line between two rows is written only where it has a sign."""
        signs, lines = self.picture().on_edges, []
        for r, row in enumerate(self.given_rows):
            cells = [(x, signs.get((2 * r + 1, 2 * c + 2), "")) for c, x in enumerate(row)]
            lines.append([each.replace(UNKNOWN, EMPTY) for both in cells for each in both])
            below = [(signs.get((2 * r + 2, 2 * c + 1), EMPTY), "") for c in range(self.width)]
            if any(sign != EMPTY for sign, _ in below):
                lines.append([each for both in below for each in both])
        return [], [[line[:-1] for line in lines]]


class Inequalities(Rising):
    """A sign is a thermometer of two cells."""

    text, says = (
        "a sign between two cells points at the lower digit",
        "{it} points at the lower digit",
    )
    is_variant = False

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        pairs = puzzle.board.inner_edges.values()
        rising = (sorted(pair, key=lambda cell: rows[cell[0]][cell[1]]) for pair in pairs)
        signs = [*self.figures.figures(puzzle), *(Figure("sign", pair) for pair in rising)]
        return self.figures.with_figures(puzzle, signs)


# ---- The typed form


def _is_interleaved(rows: Sequence[Row]) -> bool:
    """Return whether the rows are a square with a place for every sign, and have some sign."""
    size = len(rows[0].cells)
    if size % 2 == 0 or len(rows) < size or any(len(row.cells) != size for row in rows[:size]):
        return False
    between = {x for r, row in enumerate(rows[:size]) for x in row.cells[1 - r % 2 :: 2]}
    marks = {x.translate(_OTHER_SIGNS) for x in between}.difference(BLANKS)
    return bool(marks) and marks <= {*_SIGNS.values()}


def _signs_below(r: int, cells: Sequence[str], side: int, row: Row) -> Iterator[list[str]]:
    if len(cells) != side or not {*cells} <= {*BLANKS, "^", "v"}:
        cause = f"below row {r + 1}, expected a ^, a v or a dot for each of the {side} columns"
        raise InputError(cause, row.line)
    for c, sign in enumerate(cells):
        if sign not in BLANKS:
            yield _named((r, c), (r + 1, c), sign == "^")


def _digits_in(r: int, cells: Sequence[str], signs: list[list[str]], row: Row) -> list[str]:
    """Return a row's digits, and add its signs."""
    digits: list[str] = []
    for cell in cells:
        if cell in ("<", ">"):
            signs.append(_named((r, len(digits) - 1), (r, len(digits)), cell == "<"))
            continue
        try:
            digits.append(digit(cell))
        except InputError as error:
            raise InputError(f"{place((r, len(digits)))}: {error.cause}", row.line) from None
    return digits


def _named(first: Cell, second: Cell, is_first_lower: bool) -> list[str]:
    return list(map(name_of, (first, second) if is_first_lower else (second, first)))
