"""Rules that count places, and the groups of places that several kinds count."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain
from random import Random
from typing import Any

from ..core.geometry import (
    AROUND,
    AXES,
    EMPTY,
    FILLED,
    SIDES,
    UNKNOWN,
    Cell,
    Rows,
    place,
    to_rows,
)
from ..core.puzzle import Clue, Puzzle, Violation
from ..encoder.constraints import Guard
from ..encoder.model import Model
from ..errors import OptionError
from .layers import InCells, Numbers
from .rule import Rule, Symbol
from .wording import Phrase, Situation, counted

#: The places that a number in a cell is about.
Group = Callable[[Any, Cell], Sequence[Cell]]
#: Groups of cells, by their names.
Groups = Mapping[str, Sequence[Cell]]


class CountIn(Rule):
    """Each number says how many places of its `group(puzzle, cell)` hold the symbol."""

    def __init__(self, numbers: Numbers, group: Group, symbol: Symbol, text: str) -> None:
        self.numbers, self.group, self.text = numbers, group, text
        self.name, self.letter, self.things = f"{numbers.noun}s", symbol.letter, symbol.things

    def state(self, puzzle: Puzzle, model: Model) -> None:
        holds = model.holding(self.letter)
        for cell, number in self.numbers.told(puzzle).items():
            try:
                places = [holds[at] for at in self.group(puzzle, cell)]
            except KeyError as stray:
                cause = f"the group of {cell} has {stray}, which is no place of the answer"
                raise OptionError(f"{self.name}: {cause}") from None
            model.count(self.name, places, number, number, model.when(self.numbers.noun, *cell))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for cell, number in self.numbers.told(puzzle).items():
            if (found := self._count(puzzle, rows, cell)) != number:
                clue = puzzle.describe(Clue(self.numbers.noun, *cell))
                places = tuple(self.group(puzzle, cell))
                yield Violation(self.name, f"{clue} would have to be {found}", places)

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        clue = situation.clue
        return clue and counted(situation, puzzle.describe(clue), self.things)

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        counts = {cell: self._count(puzzle, rows, cell) for cell in self.numbers.spots(puzzle)}
        return self.numbers.written(puzzle, counts)

    def _count(self, puzzle: Puzzle, rows: Rows, cell: Cell) -> int:
        held = [rows[r][c] for r, c in self.group(puzzle, cell)]
        return len(held) - held.count(EMPTY) if self.letter == FILLED else held.count(self.letter)


class Sees(CountIn):
    """Each number counts its own cell, and the empty ones in line with it up to a filled one."""

    def __init__(self, numbers: Numbers) -> None:
        text = "a number counts the unshaded cells that it sees in its row and column, and its own"
        super().__init__(numbers, _in_sight, Symbol(FILLED, "seen"), text)

    def state(self, puzzle: Puzzle, model: Model) -> None:
        """A cell is seen if it is empty, and the one before it is seen."""
        empty = model.holding(EMPTY)
        for home, number in self.numbers.told(puzzle).items():
            in_line, definitions = [], list[tuple[int, tuple[int, int]]]()
            for step in SIDES:
                cells = ray(puzzle, home, step)[:number]
                seen = [empty[cell] for cell in cells[:1]]
                if further := cells[1:]:
                    seen += model.declare("seen", further, partial(_is_seen, home))
                    definitions += zip(seen[1:], zip(seen, map(empty.__getitem__, further)))
                in_line += seen
            model.define(self.name, definitions)
            when, subject = model.when(self.numbers.noun, *home), ("the cells in line", "seen")
            model.count(self.name, in_line, number - 1, number - 1, when, subject)

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if not situation.clue:
            return None
        who = puzzle.describe(situation.clue)
        if situation.is_full:
            return Phrase(f"{who} {{can}} see too far", f"{who} sees enough cells already")
        return Phrase(
            f"{who} {{cannot}} see enough cells", f"{who} must see as far as it still can"
        )

    def _count(self, puzzle: Puzzle, rows: Rows, cell: Cell) -> int:
        r, c = cell
        row, column = rows[r], "".join([line[c] for line in rows])
        halves = row[c + 1 :], row[:c][::-1], column[r + 1 :], column[:r][::-1]
        return 1 + sum(len(half) - len(half.lstrip(EMPTY)) for half in halves)


def _in_sight(puzzle: Puzzle, cell: Cell) -> list[Cell]:
    return [cell, *(x for step in SIDES for x in ray(puzzle, cell, step))]


def _is_seen(home: Cell, cell: Cell) -> str:
    return f"{place(cell)} is seen from {place(home)}"


class EachHas(Rule):
    """Each of `groups(puzzle)` has `amount(puzzle, cells)` cells with the symbol."""

    def __init__(
        self,
        name: str,
        groups: Callable[[Any], Groups],
        amount: Callable[[Any, Sequence[Cell]], int],
        symbol: Symbol,
        text: str,
    ) -> None:
        self.name, self.groups, self.amount, self.text = name, groups, amount, text
        (self.letter, self.word), self.things = symbol, symbol.things

    def state(self, puzzle: Puzzle, model: Model) -> None:
        holds = model.holding(self.letter)
        for name, cells in self.groups(puzzle).items():
            amount, subject = self.amount(puzzle, cells), (f"the cells of {name}", self.word)
            model.count(self.name, [holds[cell] for cell in cells], amount, amount, of=subject)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for name, cells in self.groups(puzzle).items():
            found = [rows[r][c] for r, c in cells].count(self.letter)
            if found != (amount := self.amount(puzzle, cells)):
                message = f"{found} of the cells of {name} are {self.word}, not {amount}"
                yield Violation(self.name, message, tuple(cells))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase:
        name = situation.subject.removeprefix("the cells of ")
        return counted(situation, name, self.things)._replace(cells=self.groups(puzzle)[name])


class Clear(Rule):
    """A cell that has an entry of the layer is empty."""

    def __init__(self, name: str, layer: InCells[Any], text: str) -> None:
        self.name, self.layer, self.text = name, layer, text

    def state(self, puzzle: Puzzle, model: Model) -> None:
        layer, filled, guarded = self.layer, model.holding(), defaultdict[Guard, list[int]](list)
        can_go = not model.has_firm_clues and layer.noun and not layer.marks_cell
        for cell, entry in layer.stated(puzzle).items():
            when = model.when(layer.noun, *cell) if can_go and entry != UNKNOWN else ()
            guarded[when].append(filled[cell])
        for when, cells in guarded.items():
            model.count(self.name, cells, 0, 0, when)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for r, c in self.layer.stated(puzzle):
            if rows[r][c] not in (EMPTY, UNKNOWN):
                yield Violation(self.name, f"{place((r, c))} is filled, but {self.text}", ((r, c),))

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        """Put it after the rule that writes the entries."""
        entries = self.layer.stated(puzzle).items()
        return self.layer.written(
            puzzle, {(r, c): x for (r, c), x in entries if rows[r][c] == EMPTY}
        )


# ---- Groups


class Regular(dict[str, Sequence[Cell]]):
    """Groups that every board of one size has."""


def rows_and_columns(puzzle: Puzzle) -> Groups:
    """Every row and every column."""
    lines = _lines(puzzle.height, puzzle.width)
    names = (f"{axis} {i + 1}" for axis, own in zip(AXES, lines) for i in range(len(own)))
    return Regular(zip(names, chain(*lines)))


@lru_cache(maxsize=32)
def _lines(height: int, width: int) -> tuple[list[list[Cell]], list[list[Cell]]]:
    rows = [[(r, c) for c in range(width)] for r in range(height)]
    return rows, list(map(list, zip(*rows)))


def ray(puzzle: Puzzle, cell: Cell, step: Cell) -> list[Cell]:
    """The cells beyond a cell in one of the four directions, as far as the edge."""
    (r, c), (down, right), (rows, columns) = cell, step, _lines(puzzle.height, puzzle.width)
    line, at = (columns[c], r) if down else (rows[r], c)
    return line[at + 1 :] if down + right > 0 else line[:at][::-1]


def stretches(puzzle: Puzzle, grid: str, least: int = 1) -> list[list[Cell]]:
    """The runs of so many `.` or more in a grid, first those in rows and then those in columns."""
    width, run = puzzle.width, re.compile(rf"\.{{{least},}}")
    texts = [*to_rows(grid, width), *(grid[c::width] for c in range(width))]
    lines = zip(chain(*_lines(puzzle.height, width)), texts)
    return [cells[x.start() : x.end()] for cells, text in lines for x in run.finditer(text)]


def beside(puzzle: Puzzle, cell: Cell) -> list[Cell]:
    """The cells that share a side with a cell. Leave the list as it is."""
    return _near(cell, puzzle.height, puzzle.width, False)


@lru_cache(maxsize=8192)
def _near(cell: Cell, height: int, width: int, has_corners: bool) -> list[Cell]:
    (r, c), steps = cell, AROUND if has_corners else SIDES
    return [(r + a, c + b) for a, b in steps if 0 <= r + a < height and 0 <= c + b < width]


def sides(puzzle: Puzzle, cell: Cell) -> list[Cell]:
    """In `Fences`, a cell's four sides."""
    r, c = puzzle.answer_layout.of_cell(cell)
    return [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]


def around(puzzle: Puzzle, cell: Cell) -> list[Cell]:
    """The up to eight cells that touch a cell, at a side or a corner."""
    return _near(cell, puzzle.height, puzzle.width, True)
