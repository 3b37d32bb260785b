"""Yajilin: one loop round arrows, and round the shaded cells that they count."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, groupby, product, zip_longest
from random import Random
from typing import Any

from ..core import validate
from ..core.geometry import EMPTY, FILLED, SIDES, UNKNOWN, Cell, Rows, place
from ..core.parsing import streams
from ..core.parsing.streams import Stream, in_rows
from ..core.parsing.tables import BLANKS, Table, Tables
from ..core.puzzle import Clue, Puzzle, Solution, Violation
from ..encoder.model import Model
from ..errors import InputError, OptionError, quoted
from ..rules.addresses import Address, Code, Fields, held
from ..rules.answers import Links
from ..rules.counting import CountIn, ray
from ..rules.generation import Request, random_solution
from ..rules.kind import Kind
from ..rules.layers import Numbers, entries_of, table_of
from ..rules.loops import Loop
from ..rules.rule import SHADED, Rule, Words
from ..rules.shading import Apart
from ..views.drawing import ARROWS
from ..views.picture import Picture

_WAYS = "nesw"
_SIGNS = str.maketrans(f"^>v<{ARROWS}urdl", _WAYS * 3)
_IN_LINK = " nswe"  # an address's numbers for the ways


class Arrows(Numbers):
    """An entry is a number and a way, as in `2n`; or `?`, for a clue that tells nothing."""

    def valid(self, value: Any) -> Any:
        entries = entries_of(table := validate.table(value, self.key))
        read = {cell: self._arrow(x, cell) for cell, x in entries.items() if x not in BLANKS}
        return table_of(read, len(table), len(table[0]))

    def _arrow(self, entry: object, cell: Cell) -> str:
        text = str(entry).lower().translate(_SIGNS)
        if re.fullmatch(r"[?x][nesw]?", text):
            return UNKNOWN
        if match := re.fullmatch(r"(\d{1,4})([nesw])|([nesw])(\d{1,4})", text):
            return f"{int(match[1] or match[4])}{match[2] or match[3]}"
        cause = "has no direction" if text.isdecimal() else "is no clue"
        wanted = "a number with n, e, s or w, as in 2n"
        raise InputError(f"{self.key}, {place(cell)}: {quoted(entry)} {cause}; expected {wanted}")

    def told(self, puzzle: Puzzle) -> dict[Cell, int]:
        return {cell: int(x[:-1]) for cell, x in self.stated(puzzle).items() if x != UNKNOWN}

    def ahead(self, puzzle: Puzzle, cell: Cell) -> list[Cell]:
        """The places that an arrow points at."""
        step = SIDES[_WAYS.index(self.stated(puzzle)[cell][-1])]
        return list(map(puzzle.answer_layout.of_cell, ray(puzzle, cell, step)))

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        return f"the arrow {self.told(puzzle)[clue.cell]} at {place(clue.cell)}"

    def from_text(self, tables: Tables) -> Any:
        return tables.take(str)

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        signs = str.maketrans(_WAYS, ARROWS)
        return picture._replace(
            labels={at: x.translate(signs) for at, x in self.stated(puzzle).items()}
        )


class Pointing(CountIn):
    """The count itself is the usual one. A new puzzle has an arrow in each cell that is left."""

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        old, arrows = self.numbers.stated(puzzle), {}
        for r, c in product(range(puzzle.height), range(puzzle.width)):
            if not _uses(rows, (r, c)):
                rays = [ray(puzzle, (r, c), step) for step in SIDES]
                (way,) = old.get((r, c), "")[-1:].strip(UNKNOWN) or random.choices(
                    _WAYS, [*map(len, rays)]
                )
                cells = [rows[2 * y + 1][2 * x + 1] for y, x in rays[_WAYS.index(way)]]
                arrows[r, c] = f"{cells.count(FILLED)}{way}"
        return self.numbers.written(puzzle, arrows)

    def moves(self, puzzle: Puzzle, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """An arrow turns to this cell."""
        arrows = self.numbers.stated(puzzle)
        for way, (a, b) in zip(_WAYS, SIDES) if at[0] * at[1] % 2 else ():
            for cell in ray(puzzle, (at[0] // 2, at[1] // 2), (-a, -b)):
                if cell in arrows:
                    yield Solution(self.numbers.written(puzzle, arrows | {cell: f"0{way}"}), rows)


class Cover(Rule):
    """A cell has one use: it is a clue, or shaded, or on the loop."""

    name, text = (
        "cover",
        "the loop passes every cell that is neither a clue nor shaded, and no other",
    )
    rests_on: Mapping[str, tuple[str, ...]] = {name: ("no dead ends",)}
    words: Mapping[str, Words] = {
        name: Words(
            "a cell {is} not just one of a clue, shaded, and on the loop",
            "a cell with no clue is shaded, or the loop goes in and out of it",
            "the loop passes no clue and no shaded cell, and no clue is shaded",
        )
    }

    def state(self, puzzle: Any, model: Model) -> None:
        holds, clauses = model.holding(), list[Sequence[int]]()
        for (r, c), shaded in holds.items():
            if r * c % 2:
                lines = [holds[x] for a, b in SIDES if (x := (r + a, c + b)) in holds]
                if puzzle.arrows[r // 2][c // 2]:
                    model.count(self.name, [shaded, *lines], 0, 0)
                else:  # the loop comes and goes, so no one line is needed
                    clauses += [(-shaded, -line) for line in lines]
                    clauses += [(shaded, *some) for some in combinations(lines, len(lines[1:]))]
        model.require(self.name, clauses)

    def check(self, puzzle: Any, rows: Rows) -> Iterator[Violation]:
        for r, c in product(range(puzzle.height), range(puzzle.width)):
            uses = ["a clue"] * bool(puzzle.arrows[r][c]) + _uses(rows, (r, c))
            if len(uses) != 1:
                message = (
                    f"{place((r, c))} is {' and '.join(uses) or 'neither shaded nor on the loop'}"
                )
                yield Violation(self.name, message, ((2 * r + 1, 2 * c + 1),))


def _uses(rows: Rows, cell: Cell) -> list[str]:
    r, c = 2 * cell[0] + 1, 2 * cell[1] + 1
    has_line = any(rows[r + a][c + b] != EMPTY for a, b in SIDES)
    return ["shaded"] * (rows[r][c] == FILLED) + ["on the loop"] * has_line


class _Arrows(Code):
    """A way and a number. The way is 5 more before two digits, and `-` comes before three."""

    def read(self, body: Stream, height: int, width: int, before: Fields) -> Sequence[Any]:
        cells: list[str | None] = []
        while len(cells) < height * width and not body.lacks_next():
            is_long = body.skip("-")
            if body.skip("+"):
                cells.append(UNKNOWN)
            elif (code := body.digits(1, 36)) > 9:
                cells += [None] * (code - 9)
            else:
                number = (
                    UNKNOWN if body.skip(".") else body.digits(3 if is_long else 1 + code // 5, 16)
                )
                cells.append(f"{number}{_IN_LINK[code % 5]}".strip())
        return [in_rows(cells, height, width)]

    def write(self, puzzle: Any) -> str:
        body = ""
        for entry, group in groupby(x for row in puzzle.arrows for x in row):
            times = len(list(group))
            if entry is None:
                body += "z" * (times // 26) + streams.DIGITS[9 + times % 26] * bool(times % 26)
            elif entry == UNKNOWN:
                body += "0." * times
            else:
                number, way = held(int(entry[:-1]), 255), _IN_LINK.index(entry[-1])
                body += f"{way + 5 * (number > 15)}{number:x}" * times
        return body


class Yajilin(Kind):
    """`arrows` has entries such as `2n`, `?` for a clue that tells nothing, and else None."""

    kind = "yajilin"
    is_tight = True
    titles = ("yajirin", "arrow ring")
    is_spaced = True

    arrows = Arrows(noun="arrow", marks_cell=True, customary=True)
    answer = Links(shades=True)
    rules = (
        Loop(),
        Cover(),
        Apart(SHADED),
        Pointing(
            arrows, arrows.ahead, SHADED, "a clue counts the shaded cells in its arrow's direction"
        ),
    )
    link = Address("yajilin yajirin", _Arrows(arrows), looks=("b",))

    def stated(self, table: Table) -> Rows:
        """A cell that is out of play is `x`, as a shaded one is."""
        pairs = (zip_longest(*both) for both in zip(table, self.arrows))
        return super().stated([["-" if clue else x for x, clue in row if x] for row in pairs])

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """A few cells are kept for clues, and a solver lays the loop round them."""
        blank, cells = (
            cls.blank(request),
            list(product(range(request.height), range(request.width))),
        )
        for kept in range(len(cells) // 10, 0, -1):
            clues = dict.fromkeys(request.random.sample(cells, kept), UNKNOWN)
            board = blank.replace(arrows=table_of(clues, *request[:2]))
            with suppress(OptionError):  # they may cut a cell off
                return board.with_clues(random_solution(board, request), request)
        return super().plant(request)
