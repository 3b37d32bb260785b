"""Country Road: one loop that goes through each room once."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from ..core.checking import pieces
from ..core.clue import Violation
from ..core.geometry import EMPTY, Cell, Rows, place
from ..core.puzzle import Puzzle, Solution
from ..encoder.constraints import Count, Subject
from ..encoder.model import Model
from ..kind.addresses import Address, Borders, ByRoom
from ..kind.cell_layers import Numbers
from ..kind.drawings import Links
from ..kind.kind import Kind, deferred
from ..kind.layers import Layer, entries_of, table_of
from ..kind.making import Request
from ..kind.rooms import Rooms
from ..kind.rule import Rule
from ..kind.wording import Phrase, Situation
from ..planting.loops import random_loop
from ..rules.loops import Loop
from ..rules.visits import VisitCounts, has_line, visited


class CountryRoad(Kind):
    """`rooms` has a label for each cell. `numbers` has at most one in each room, in any cell."""

    kind = "country-road"
    task = "draw a loop through the centres of cells"
    rooms: Rooms = Rooms()
    numbers: Numbers = Numbers(rooms=rooms)
    answer = Links()
    rules = deferred(
        lambda: (
            Loop(),
            Countries(),
            VisitCounts(
                CountryRoad.numbers,
                CountryRoad.rooms.around,
                "a room's number counts its cells on the loop",
            ),
        )
    )

    is_tight = needs_easing = True
    address = Address("country", Borders(rooms), ByRoom(numbers, rooms))

    def most_conflicts(self) -> int:
        return 1

    @classmethod
    def typed_layers(cls) -> Sequence[Layer[Any]]:
        return cls.numbers, cls.rooms

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """The loop is cut into stretches, each of which takes in some of the fields beside it."""
        blank, board, random = cls.blank(request), request.board, request.random
        rows = random_loop(blank.answer_layout, random, _INSIDE)
        loop, labels = Solution(blank, rows).paths()[0][:-1], dict[Cell, int]()
        while loop:
            length = random.choice(_STRETCHES)
            labels |= dict.fromkeys(loop[:length], len(loop))
            loop = loop[length:]
        for field in pieces([x for x in board.cells if x not in labels], board.neighbours):
            beside = [x for cell in field for x in board.neighbours(cell) if x not in field]
            labels |= dict.fromkeys(field, labels[random.choice(beside)])
        return blank.replace(rooms=table_of(labels, *request[:2])).with_clues(rows, request)


_INSIDE = 0.55  # of a new puzzle's faces, which its loop encloses
_STRETCHES = 1, 2, 3, 3, 4, 4, 5, 6


class Countries(Rule):
    """The loop crosses each room's border twice, unless that room is the whole board."""

    name, text = "rooms", "the loop goes into each room once, and out once"
    parts = {"fields": "of two neighbours in different rooms, the loop passes at least one"}

    def state(self, puzzle: Any, model: Model) -> None:
        rooms, drawn, visits = (
            CountryRoad.rooms.cells(puzzle),
            model.holding(),
            visited(puzzle, model),
        )
        label, gates, fields = entries_of(puzzle.rooms), [list[int]() for _ in rooms], []
        for edge, (a, b) in puzzle.board.inner_edges.items():
            if label[a] != label[b]:
                fields.append((visits[a], visits[b]))
                for cell in (a, b):
                    gates[label[cell] - 1].append(drawn[edge])
        model.require("fields", fields)
        for room, lines in zip(rooms, gates) if rooms[1:] else ():
            name = f"the room at {place(room[0])}"
            model.count(
                self.name, lines, 2, 2, subject=Subject(f"the links out of {name}", "drawn", name)
            )

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        board, places = puzzle.board, puzzle.answer_layout.of_cell
        for name, room in CountryRoad.rooms.named(puzzle).items():
            across = [(a, b) for a in room for b in board.neighbours(a) if b not in room]
            crossings = sum(
                rows[y][x] != EMPTY for y, x in (board.between(*pair) for pair in across)
            )
            if across and crossings != 2:
                message = f"the loop crosses the border of {name} {crossings} times"
                yield Violation(self.name, message, tuple(map(places, room)))
            for a, b in across:
                if a < b and not (has_line(rows, a) or has_line(rows, b)):
                    message = f"the loop passes neither {place(a)} nor {place(b)}"
                    yield Violation("fields", message, (places(a), places(b)))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if not isinstance(situation.constraint, Count):
            so = "the loop passes one of each two neighbours across a border"
            return Phrase("two neighbours across a border {are} both off the loop", so)
        room = situation.about
        if situation.is_full:
            return Phrase(
                f"{room} {{is}} entered twice", f"the loop has gone into and out of {room}"
            )
        return Phrase(
            f"the loop {{cannot}} pass {room}", f"{room} has only two ways in and out left"
        )

    def moves(self, puzzle: Puzzle, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """A cell beside this place goes to another room."""
        bare = CountryRoad.numbers.with_entries(puzzle, {})
        for cell in puzzle.board.cells_at(at):
            yield from (Solution(moved, rows) for moved in CountryRoad.rooms.moves(bare, cell))
