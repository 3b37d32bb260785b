"""Hashi: bridges that join all the islands."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby, product
from random import Random
from typing import Self

from ..core.checking import pieces
from ..core.geometry import (
    EMPTY,
    SIDES,
    UNKNOWN,
    Cell,
    Rows,
    place,
)
from ..core.parsing.streams import (
    runs_of_blanks,
    size_in,
)
from ..core.puzzle import Puzzle, Solution, Violation
from ..encoder.model import Model
from ..errors import InputError, plural
from ..rules.addresses import Address, Code
from ..rules.answers import Links
from ..rules.counting import (
    beside,
    ray,
)
from ..rules.generation import Request
from ..rules.kind import Kind
from ..rules.layers import Numbers, table_of
from ..rules.rule import Rule

_WIDTHS = {EMPTY: 0, "-": 1, "|": 1, "=": 2, "H": 2}
_LENGTHS = 2, 2, 2, 3, 3, 4, 5  # of the bridges in a new puzzle
_CELLS_AN_ISLAND = 3.7


class Bridges(Rule):
    """A bridge is all the links between two islands. The first of them speaks for the rest."""

    name, text = (
        "bridges",
        "a bridge is single or double, and runs straight from one island to the next",
    )
    parts: Mapping[str, str] = {
        "no crossing": "bridges never cross",
        "islands": "an island's number counts its bridges",
        "connectivity": "the bridges join all the islands into one",
    }
    routine = (name, "no crossing")

    def __init__(self, islands: Numbers) -> None:
        self.islands = islands

    def state(self, puzzle: Puzzle, model: Model) -> None:
        islands, built, double = self.islands.stated(puzzle), model.holding(), model.holding("=")
        single, unused = model.holding("-"), dict(built)
        leaving, over = {x: list[Cell]() for x in islands}, defaultdict[Cell, list[int]](list)
        ends, alike = dict[Cell, tuple[Cell, Cell]](), list[tuple[int, int]]()
        for home, (a, b) in product(islands, ((0, 1), (1, 0))):
            cells = ray(puzzle, home, (a, b))
            cells = cells[: next((i + 1 for i, x in enumerate(cells) if x in islands), 0)]
            if links := [(2 * r + 1 - a, 2 * c + 1 - b) for r, c in cells]:
                ends[first := links[0]] = home, cells[-1]
                for island in ends[first]:
                    leaving[island].append(first)
                for cell in cells[:-1]:
                    over[cell].append(-built[first])
                for link in links:
                    del unused[link]
                alike += [
                    (x[first], x[link]) for link in links[1:] for x in (built, single, double)
                ]
        model.count(self.name, list(unused.values()), 0, 0)
        model.require(self.name, [x for a, b in alike for x in ((-a, b), (a, -b))])
        model.require("no crossing", [both for both in over.values() if len(both) == 2])
        for island, number in self.islands.told(puzzle).items():
            lines = [x[link] for link in leaving[island] for x in (built, double)]
            when = model.when(self.islands.noun, *island)
            model.count("islands", lines, number, number, when, ("the lines", "built"))
        if len(islands) > 1:
            model.require("connectivity", [[built[x] for x in own] for own in leaving.values()])
        onward = {
            x: [y for end in both for y in leaving[end] if y != x] for x, both in ends.items()
        }
        model.joined("connectivity", {link: built[link] for link in ends}, onward.__getitem__)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        islands, joined = self.islands.stated(puzzle), dict[Cell, list[Cell]]()
        for cell in product(range(puzzle.height), range(puzzle.width)):
            up, right, down, left = widths = _widths(rows, cell)
            at = (puzzle.answer_layout.of_cell(cell),)
            joined[cell] = [(cell[0] + a, cell[1] + b) for (a, b), x in zip(SIDES, widths) if x]
            if cell in islands:
                if islands[cell] not in (UNKNOWN, found := sum(widths)):
                    message = f"the island at {place(cell)} has {plural(found, 'bridge')}"
                    yield Violation("islands", f"{message}, not {islands[cell]}", at)
            elif (up, left) != (down, right):
                yield Violation(self.name, f"a bridge ends, bends or narrows at {place(cell)}", at)
            elif up and left:
                yield Violation("no crossing", f"two bridges cross at {place(cell)}", at)
        groups = (
            [x for x in piece if x in islands] for piece in pieces(joined, joined.__getitem__)
        )
        for group in [*filter(None, groups)][1:]:
            message = f"the island at {place(min(group))} is disconnected from the rest"
            yield Violation(
                "connectivity", message, tuple(map(puzzle.answer_layout.of_cell, group))
            )

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        islands = self.islands.stated(puzzle)
        return self.islands.written(puzzle, {x: sum(_widths(rows, x)) or UNKNOWN for x in islands})

    def moves(self, puzzle: Puzzle, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """The bridge here gets another width, or goes."""
        layout, (r, c) = puzzle.answer_layout, at
        islands = set(map(layout.of_cell, self.islands.stated(puzzle)))
        line = (
            [(r, x) for x in range(layout.width)]
            if r % 2
            else [(y, c) for y in range(layout.height)]
        )
        (span,) = (x for _, part in groupby(line, islands.__contains__) if at in (x := set(part)))
        for symbol in ".-=":
            old = zip(layout.places, layout.grid(rows))
            yield Solution(puzzle, layout.rows("".join(symbol if x in span else y for x, y in old)))


def _widths(rows: Rows, cell: Cell) -> list[int]:
    """How many lines leave a cell each way."""
    return [_WIDTHS[rows[2 * cell[0] + 1 + a][2 * cell[1] + 1 + b]] for a, b in SIDES]


class Hashi(Kind):
    """`islands` has each island's number, `?` if it is not told, and None for water."""

    kind = "hashi"
    titles = ("hashiwokakero", "bridges")
    game, game_sign = "bridges", r"^\d+x\d+\w*m\d"

    islands = Numbers(1, 8, noun="island", marks_cell=True, customary=True, icon="island")
    answer = Links(doubles=True)
    rules = (Bridges(islands),)
    link = Address("hashi hashikake bridges", Code(islands))

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        if not re.search(r"m2(d\d)?$", parameters):
            raise InputError(
                "of Bridges, only games with two bridges a pair and loops (m2) are Hashi"
            )
        size = size_in(parameters, r"(i\d+)?(e\d+)?m2")
        return cls(islands=runs_of_blanks(description, *size, "[1-8]"))

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """Bridges grow from the islands, to an old one or a new one that has no neighbour."""
        blank, random = cls.blank(request), request.random
        layout, area = blank.answer_layout, blank.height * blank.width
        islands, lines = [divmod(random.randrange(area), blank.width)], dict[Cell, str]()
        spanned = set[Cell]()
        for _ in range(40 * area):
            (a, b), length = random.choice(SIDES), random.choice(_LENGTHS)
            cells = ray(blank, random.choice(islands), (a, b))[:length]
            if len(cells) < length or spanned.intersection(cells) or {*islands} & {*cells[:-1]}:
                continue
            if cells[-1] in islands:
                if random.random() > 0.03:
                    continue
            elif len(islands) < area / _CELLS_AN_ISLAND and not {*islands} & {
                *beside(blank, cells[-1])
            }:
                islands.append(cells[-1])
            else:
                continue
            spanned.update(cells[:-1])
            lines |= dict.fromkeys(
                [(2 * r + 1 - a, 2 * c + 1 - b) for r, c in cells], random.choice("-=")
            )
        board = blank.replace(islands=table_of(dict.fromkeys(islands, UNKNOWN), *request[:2]))
        return board.with_clues(
            layout.rows("".join(lines.get(x, EMPTY) for x in layout.places)), request
        )
