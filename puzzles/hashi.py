"""Hashi: bridges that join all the islands."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise, product
from random import Random
from typing import Any, Self

from ..core.board import Board
from ..core.checking import pieces
from ..core.clue import Clue, Violation
from ..core.geometry import DOWN, EMPTY, RIGHT, SIDES, UNKNOWN, Cell, Rows, columns, place
from ..core.layout import Layout, Spans
from ..core.puzzle import Puzzle, Solution
from ..encoder.cells import Template
from ..encoder.constraints import Joined, Subject
from ..encoder.model import Model
from ..errors import InputError, plural
from ..kind.addresses import Address, Cells
from ..kind.cell_layers import Numbers
from ..kind.drawings import Links
from ..kind.kind import Kind, deferred
from ..kind.layers import entries_of, table_of
from ..kind.making import Request
from ..kind.patterns import one_of
from ..kind.rule import Rule, StepWords
from ..kind.wording import Pattern, Phrase, Situation
from ..notation.game_ids import runs_of_blanks, size_in
from ..views.picture import Picture


class Hashi(Kind):
    """`islands` has each island's number, `?` if it is not known, and None for water."""

    kind = "hashi"
    task = "draw bridges between the islands"
    islands: Numbers = Numbers(1, 8, noun="island", marks_cell=True, customary=True, icon="island")
    answer = Links(doubles=True)
    rules = deferred(lambda: (Bridges(Hashi.islands),))

    titles = ("hashiwokakero", "bridges")
    game, game_sign = "bridges", r"^\d+x\d+\w*m\d"
    address = Address("hashi hashikake bridges", Cells(islands))

    @cached_property
    def spans(self) -> dict[tuple[Cell, Cell], list[Cell]]:
        """The links between each two islands that face each other."""
        islands, board, spans = (
            entries_of(self.islands),
            self.board,
            dict[tuple[Cell, Cell], list[Cell]](),
        )
        for (r, c), (y, x) in pairwise(islands):
            if r == y:
                spans[(r, c), (y, x)] = [board.side((r, at), RIGHT) for at in range(c, x)]
        for (r, c), (y, x) in pairwise(sorted(islands, key=lambda cell: cell[::-1])):
            if c == x:
                spans[(r, c), (y, x)] = [board.side((at, c), DOWN) for at in range(r, y)]
        return spans

    @cached_property
    def off_course(self) -> set[Cell]:
        """The links that lie between no two islands."""
        return set(self.answer_layout.places).difference(*self.spans.values())

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        """While some bridges are open, no cross marks a link on which none could be built."""
        if rows and UNKNOWN in "".join(rows):
            rows = [
                "".join(
                    UNKNOWN if (r, c) in self.off_course and x == EMPTY else x
                    for c, x in enumerate(row)
                )
                for r, row in enumerate(rows)
            ]
        return super().picture(rows)

    def name_of(self, at: Cell, clue: Clue | None) -> str | None:
        """A link stands for its whole bridge."""
        for a, b in (ends for ends, links in self.spans.items() if at in links):
            sides = ("right", "left") if a[0] == b[0] else ("lower", "upper")
            if clue and clue.cell in (a, b):
                return f"its {sides[clue.cell == b]} bridge"
            return f"the bridge {'right of' if a[0] == b[0] else 'below'} {place(a)}"
        return None

    @property
    def search_layout(self) -> Layout:
        spans = sorted(self.spans.values())
        return Spans(self.answer_layout, spans) if spans and not self.grid else self.answer_layout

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
            cells = blank.board.ray(random.choice(islands), (a, b))[:length]
            if len(cells) < length or spanned.intersection(cells) or {*islands} & {*cells[:-1]}:
                continue
            if cells[-1] in islands:
                if random.random() > 0.03:
                    continue
            elif len(islands) < area / _CELLS_AN_ISLAND and not {*islands} & {
                *blank.board.neighbours(cells[-1])
            }:
                islands.append(cells[-1])
            else:
                continue
            spanned.update(cells[:-1])
            lines |= dict.fromkeys(
                [Board.side(cell, (-a, -b)) for cell in cells], random.choice("--=")
            )
        board = blank.replace(islands=table_of(dict.fromkeys(islands, UNKNOWN), *request[:2]))
        return board.with_clues(
            layout.rows("".join(lines.get(x, EMPTY) for x in layout.places)), request
        )


_WIDTHS = {EMPTY: 0, "-": 1, "|": 1, "=": 2, "H": 2}
_LENGTHS = 2, 2, 2, 3, 3, 4, 5  # of the bridges in a new puzzle
_CELLS_AN_ISLAND = 3.1


class Bridges(Rule):
    """A bridge is all the links between two islands. The first of them speaks for the rest."""

    name, text = (
        "bridges",
        "a bridge is single or double, and runs straight from one island to the next",
    )
    parts = {
        "no crossing": "bridges never cross",
        "islands": "an island's number counts its bridges",
        "connectivity": "the bridges join all the islands into one group",
    }
    rests_on = dict.fromkeys(parts, (name,))
    words = {
        name: StepWords(
            "a bridge {is} not between two islands",
            empties="a bridge runs only from one island to the next",
        ),
        "no crossing": StepWords("two bridges {are} across each other"),
        "connectivity": StepWords("an island {has} no bridge", "each island needs a bridge"),
    }

    def __init__(self, islands: Numbers) -> None:
        self.islands = islands

    def evident(self, puzzle: Any) -> dict[Cell, str]:
        return dict.fromkeys(puzzle.off_course, EMPTY)

    def state(self, puzzle: Any, model: Model) -> None:
        """Each span is built whole or not at all, and all else is said of its first link."""
        islands, built, double = self.islands.entries(puzzle), model.holding(), model.holding("=")
        layers, unused = (built, model.holding("-"), double), dict(built)
        leaving, over = {x: list[Cell]() for x in islands}, defaultdict[Cell, list[int]](list)
        ends, alike = dict[Cell, tuple[Cell, Cell]](), list[tuple[int, int]]()
        for pair, links in puzzle.spans.items():
            ends[first := links[0]] = pair
            for island in pair:
                leaving[island].append(first)
            for link in links[1:]:
                over[Board.cells_at(link)[0]].append(-built[first])
            own = [link for link in links if unused.pop(link, 0)]
            if own[1:]:
                alike += [(-x[a], x[b]) for x in layers for a, b in pairwise([*own, first])]
        model.count(self.name, [holds[link] for holds in layers for link in unused], 0, 0)
        if not puzzle.grid:  # a step draws a whole bridge, unless given links could disagree
            model.definitions.add(len(model.constraints))
        model.require(self.name, alike)
        model.require("no crossing", [both for both in over.values() if len(both) == 2])
        model.sound_places = {
            i for i, link in enumerate(model.shortcut_clues(built)) if link not in ends
        }
        for island, number in self.islands.known(puzzle).items():
            lines = [x[link] for link in leaving[island] for x in (built, double)]
            when = model.when(self.islands.noun, *island)
            model.count("islands", lines, number, number, when, Subject("the lines", "built"))
            # Where even all the others as doubles would not do, each bridge is needed.
            if 2 * len(leaving[island]) <= number + 1:
                model.require("islands", Template(zip(lines[::2])), when)
        if len(islands) > 2:  # two islands that use each other up would be cut off
            for link, (a, b) in model.shortcut_clues(ends.items()):
                if islands[a] == islands[b] and islands[a] in (1, 2):
                    model.require("connectivity", [[-layers[islands[a]][link]]])
        if len(islands) > 1:
            model.require("connectivity", [[built[x] for x in own] for own in leaving.values()])
        onward = {
            x: [y for end in both for y in leaving[end] if y != x] for x, both in ends.items()
        }
        model.joined("connectivity", {link: built[link] for link in ends}, onward.__getitem__)

    def phrase(self, puzzle: Hashi, situation: Situation) -> Phrase | None:
        if situation.rule == "no crossing" and situation.found and situation.seen:
            built = puzzle.name_of(min(situation.seen), None)
            return Phrase("two bridges {are} across each other", f"no bridge may cross {built}")
        if not isinstance(situation.constraint, Joined):
            return None
        return Phrase("some islands {are} cut off from the rest", "all the islands must be joined")

    def patterns(self, puzzle: Any, model: Model) -> Iterator[Pattern]:
        built, double = model.holding(), model.holding("=")
        for island, number in self.islands.known(puzzle).items():
            own = [links[0] for ends, links in puzzle.spans.items() if island in ends]
            widths = [x for x in product(range(3), repeat=len(own)) if sum(x) == number]
            states = [
                ((-built[x], -double[x]), (built[x], -double[x]), (built[x], double[x]))
                for x in own
            ]
            ways = [[x for state, n in zip(states, way) for x in state[n]] for way in widths]
            clue = Clue(self.islands.noun, *island)
            yield one_of("islands", clue, ways, puzzle.describe(clue), "get its bridges")

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        islands, of_cell = self.islands.entries(puzzle), puzzle.answer_layout.of_cell
        joined, crossed = {cell: list[Cell]() for cell in islands}, set[Cell]()
        for home, number in islands.items():
            if number not in (UNKNOWN, found := sum(_widths(rows, home))):
                message = f"the island at {place(home)} has {plural(found, 'bridge')}, not {number}"
                yield Violation("islands", message, (of_cell(home),))
        for cells in _lines_of(rows, islands):
            for cell in crossed.intersection(cells[1:-1]):
                yield Violation(
                    "no crossing", f"two bridges cross at {place(cell)}", (of_cell(cell),)
                )
            crossed.update(cells[1:-1])
            for end, other in ((cells[0], cells[-1]), (cells[-1], cells[0])):
                if end in joined:
                    joined[end].append(other)
                else:
                    yield Violation(
                        self.name, f"a bridge ends or narrows at {place(end)}", (of_cell(end),)
                    )
        for group in pieces(joined, joined.__getitem__)[1:]:
            message = f"the island at {place(min(group))} is disconnected from the rest"
            yield Violation("connectivity", message, tuple(map(of_cell, group)))

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        islands = self.islands.entries(puzzle)
        return self.islands.with_entries(
            puzzle, {x: sum(_widths(rows, x)) or UNKNOWN for x in islands}
        )

    def moves(self, puzzle: Puzzle, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """The bridge here gets another width, or goes."""
        layout, (r, c) = puzzle.answer_layout, at
        islands = set(map(layout.of_cell, self.islands.entries(puzzle)))
        line = (
            [(r, x) for x in range(layout.width)]
            if r % 2
            else [(y, c) for y in range(layout.height)]
        )
        (span,) = (x for _, part in groupby(line, islands.__contains__) if at in (x := set(part)))
        for symbol in ".-=":
            old = zip(layout.places, layout.grid(rows))
            yield Solution(puzzle, layout.rows("".join(symbol if x in span else y for x, y in old)))


def _lines_of(rows: Rows, islands: Collection[Cell]) -> Iterator[list[Cell]]:
    """The cells under each straight line of one width, from its start or an island to the next."""
    for is_down, lines in enumerate((rows[1::2], columns(rows)[1::2])):
        for i, line in enumerate(lines):
            for match in re.finditer(r"([-=|H])\1*", line[::2]):
                along = range(match.start() - 1, match.end())
                cells = [(j, i) for j in along] if is_down else [(i, j) for j in along]
                stops = [j for j in range(1, len(cells) - 1) if cells[j] in islands]
                yield from (cells[a : b + 1] for a, b in pairwise([0, *stops, len(cells)]))


def _widths(rows: Rows, cell: Cell) -> list[int]:
    """How many lines leave a cell each way."""
    return [_WIDTHS[rows[y][x]] for y, x in Board.sides(cell)]
