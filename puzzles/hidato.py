"""Hidato: the numbers from 1 up, each touching the next."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

from ..core.board import Board
from ..core.clue import Clue, Violation
from ..core.geometry import EMPTY, FILLED, NUMERALS, UNKNOWN, Cell, Rows, distances, place, value_of
from ..core.layout import Layout, number_layout
from ..core.puzzle import Puzzle, Solution
from ..encoder.constraints import Clause, Count, Subject
from ..encoder.model import Model
from ..errors import InputError
from ..kind.cell_layers import Numbers
from ..kind.kind import Kind, deferred
from ..kind.layers import entries_of
from ..kind.making import Request
from ..kind.numerals import Numerals
from ..kind.rule import Rule
from ..kind.wording import Phrase, Situation
from ..views.icons import icon_named
from ..views.picture import Picture


class NumbersAndHoles(Numbers):
    """A number in some cells, and `#` in any that is no part of the board."""

    def valid_entry(self, written: Any) -> Any:
        if written in (FILLED, "x", "X"):
            return FILLED
        return None if written == UNKNOWN else super().valid_entry(written)

    def from_text(self, tables: Any) -> Any:
        """Where a blank is 0, a hole may be -1, as in many programs."""
        if "0" in tables.peek() and any("-1" in row.cells for row in tables.rest):
            holes = ([FILLED if x == "-1" else x for x in row.cells] for row in tables.rest)
            tables.rest = [row._replace(cells=own) for row, own in zip(tables.rest, holes)]
        return super().from_text(tables)

    def known(self, puzzle: Puzzle) -> dict[Cell, Any]:
        return {cell: x for cell, x in self.entries(puzzle).items() if x != FILLED}

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        """A clue is drawn as a given cell is."""
        known, rows = self.known(puzzle), list(map(list, picture.cells))
        for (r, c), number in known.items():
            rows[r][c] = rows[r][c].replace(UNKNOWN, NUMERALS[number - 1])
        holes = dict.fromkeys(self.entries(puzzle).keys() - known, icon_named("wall", FILLED))
        cells = list(map("".join, rows))
        return picture._replace(cells=cells, givens=picture.givens.union(known), icons=holes)


class Hidato(Kind):
    """`numbers` has the known numbers, `#` for a hole in the board, and None in the other cells."""

    kind = "hidato"
    task = "write a number in each cell"
    numbers: NumbersAndHoles = NumbersAndHoles(1)
    answer = Numerals()
    rules = deferred(lambda: (Chain(),))

    is_tight = is_spaced = True
    titles = ("hidoku", "number snake")
    other_variants = "numbrix|beehive"

    def validate(self) -> tuple[int, int]:
        height, width = super().validate()
        last = len(self.open_cells)
        if not 0 < last <= len(NUMERALS):
            raise InputError(f"a Hidato has from 1 to {len(NUMERALS)} open cells, not {last:,}")
        for cell, number in Hidato.numbers.known(self).items():
            if number > last:
                raise InputError(f"numbers, {place(cell)}: they go up to {last}, not to {number}")
        return height, width

    @cached_property
    def open_cells(self) -> list[Cell]:
        """The cells that get a number."""
        return [(r, c) for r, c in self.board.cells if self.numbers[r][c] != FILLED]

    @property
    def answer_layout(self) -> Layout:
        last, area = len(self.open_cells), self.height * self.width
        return number_layout(self.height, self.width, NUMERALS[:last], last == area)

    @property
    def own_task(self) -> str:
        return f"write a number from 1 to {len(self.open_cells)} in each white cell"

    def is_customary(self, clue: Clue) -> bool:
        """A published puzzle shows where the chain begins and ends."""
        number = self.numbers[clue.cell[0]][clue.cell[1]]
        return clue.type == "number" and number in (1, len(self.open_cells))

    def most_conflicts(self) -> int:
        return 1

    def write_answer(self, rows: Rows) -> str:
        room = len(str(len(self.open_cells)))
        lines = (" ".join(str(value_of(x) or FILLED).rjust(room) for x in row) for row in rows)
        return "\n".join(lines) + "\n"

    @classmethod
    def plant(cls, request: Request) -> Solution:
        blank = cls.blank(request)
        number = {cell: i for i, cell in enumerate(_random_path(request.board, request.random))}
        rows = tuple("".join(NUMERALS[number[cell]] for cell in row) for row in request.board.rows)
        return blank.with_clues(rows, request)


def _random_path(board: Board, random: Random) -> list[Cell]:
    """Return a king's path over the board. Many times over, an end turns to another neighbour."""
    path = [cell for r, row in enumerate(board.rows) for cell in (row[::-1] if r % 2 else row)]
    for _ in range(40 * len(path) if path[1:] else 0):
        if random.random() < 0.5:
            path.reverse()
        joint = path.index(random.choice(board.around(path[-1]))) + 1
        path[joint:] = reversed(path[joint:])
    return path


class Chain(Rule):
    """Each number has one cell, beside which stand the number before it and the one after it."""

    name, text = "chain", "each number touches the next one, at a side or a corner"
    parts = {
        "each once": "each number stands once, in a white cell",
        "numbers": "the numbers that are shown stay where they are",
    }
    routine = name, "each once"
    rests_on = {name: ("each once",)}

    def evident(self, puzzle: Puzzle) -> dict[Cell, str]:
        entries = Hidato.numbers.entries(puzzle).items()
        return {cell: EMPTY if x == FILLED else NUMERALS[x - 1] for cell, x in entries}

    def state(self, puzzle: Any, model: Model) -> None:
        known, last = Hidato.numbers.known(puzzle), len(puzzle.open_cells)
        holds = {cell: model.choices(cell) for cell in puzzle.open_cells}
        near = {cell: [x for x in puzzle.board.around(cell) if x in holds] for cell in holds}
        for cell, number in known.items():
            model.require("numbers", [(holds[cell][number - 1],)], model.when("number", *cell))
        if not model.layout.is_full:
            filled = model.holding().items()
            model.require("each once", [(x if cell in holds else -x,) for cell, x in filled])
        places = _places(near, dict(model.shortcut_clues(known.items())), last)
        clauses = list[Clause]()
        for index, cells in enumerate(places):
            subject = Subject("the cells", str(index + 1), index + 1)
            model.count(
                "each once", [holds[x][index] for x in sorted(cells)], 1, 1, subject=subject
            )
            clauses += [(-own[index],) for cell, own in holds.items() if cell not in cells]
            for other in {index - 1, index + 1} - {-1, last}:
                for cell in sorted(cells):
                    beside = (holds[x][other] for x in near[cell] if x in places[other])
                    clauses.append((-holds[cell][index], *beside))
        model.require(self.name, clauses)

    def check(self, puzzle: Any, rows: Rows) -> Iterator[Violation]:
        cell_of = {value_of(symbol): cell for cell, symbol in entries_of(rows, EMPTY).items()}
        for (r, c), entry in Hidato.numbers.entries(puzzle).items():
            if entry == FILLED and rows[r][c] != EMPTY:
                yield Violation("each once", f"{place((r, c))} is a hole", ((r, c),))
            elif entry not in (FILLED, value_of(rows[r][c])):
                yield Violation("numbers", f"the {entry} at {place((r, c))} is not kept", ((r, c),))
        for number in range(1, len(puzzle.open_cells) + 1):
            if number not in cell_of:
                yield Violation("each once", f"there is no {number}")
            elif number + 1 in cell_of:
                (r, c), (y, x) = pair = cell_of[number], cell_of[number + 1]
                if max(abs(r - y), abs(c - x)) > 1:
                    message = f"the {number} at {place((r, c))} does not touch the {number + 1}"
                    yield Violation(self.name, message, pair)

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        cells, number = [*situation.found, *situation.seen], situation.about
        alone = "no other number can reach {cell}"
        if isinstance(situation.constraint, Count) and number:
            if situation.is_full:
                so = alone if situation.found else f"the {number} has its place already"
                return Phrase(f"the {number} {{has}} two places", so, cells[:1])
            return Phrase(f"the {number} {{has}} no place", f"the {number} can reach only one cell")
        if situation.rule != self.name:
            return None
        for cell, symbol in situation.seen.items():
            who = f"the {value_of(symbol)} at {place(cell)}"
            so = f"{who} has only one cell left for its neighbour in the chain"
            return Phrase(f"{who} {{has}} no room for its neighbour in the chain", so, [cell])
        return Phrase("no number {can} reach {cell}", alone if cells else self.text, cells[:1])

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        numbers = {cell: value_of(symbol) or FILLED for cell, symbol in entries_of(rows).items()}
        return Hidato.numbers.with_entries(puzzle, numbers)


def _places(
    near: Mapping[Cell, Sequence[Cell]], known: Mapping[Cell, int], last: int
) -> list[set[Cell]]:
    """Return, for each number, the cells that are near enough to the known ones."""
    free = {cell for cell in near if cell not in known}
    places = [free] * last
    numbers = sorted({0, *known.values(), last + 1})
    for cell, number in known.items():
        places[number - 1] = {cell}
    for cell, number in known.items():
        away = distances(cell, lambda x: free.intersection(near[x]), last)
        at = numbers.index(number)
        for other in {*range(numbers[at - 1] + 1, numbers[at + 1])} - {number}:
            reach = abs(other - number)
            places[other - 1] = {x for x in places[other - 1] if away.get(x, last) <= reach}
    return places
