"""Rules that count the places with one symbol."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from ..core.board import Group, Spot
from ..core.clue import Clue, Violation
from ..core.geometry import EMPTY, FILLED, SIDES, UNKNOWN, Cell, Rows, place
from ..core.layout import Layout
from ..core.puzzle import Puzzle
from ..encoder.constraints import Guard, Subject
from ..encoder.model import Model
from ..errors import OptionError, plural
from ..kind.cell_layers import InCells, Numbers
from ..kind.groups import Groups, named
from ..kind.layers import Amount
from ..kind.rule import Rule, Symbol
from ..kind.wording import Phrase, Situation, counted

if TYPE_CHECKING:
    from random import Random


class CountIn(Rule):
    """Each number says how many cells or edges of `group(puzzle, cell)` hold the symbol."""

    def __init__(
        self,
        numbers: Numbers,
        group: Callable[[Any, Cell], Sequence[Spot]],
        symbol: Symbol,
        text: str,
    ) -> None:
        self.numbers, self.group, self.text = numbers, group, text
        self.name, self.letter, self.things = f"{numbers.noun}s", symbol.letter, symbol.things

    def state(self, puzzle: Puzzle, model: Model) -> None:
        holds, locate = model.holding(self.letter), model.layout.locate
        for cell, number in self.numbers.known(puzzle).items():
            try:
                literals = [holds[at] for at in locate(self.group(puzzle, cell))]
            except KeyError as stray:
                cause = f"the group of {cell} has {stray}, which is no place of the answer"
                raise OptionError(f"{self.name}: {cause}") from None
            model.count(self.name, literals, number, number, model.when(self.numbers.noun, *cell))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        layout = puzzle.answer_layout
        for cell, number in self.numbers.known(puzzle).items():
            found = self.number_for(puzzle, layout, rows, cell)
            if found != number:
                clue = puzzle.describe(Clue(self.numbers.noun, *cell))
                places = tuple((r, c) for r, c in layout.locate(self.group(puzzle, cell)))
                yield Violation(self.name, f"{clue} would have to be {found}", places)

    def number_for(self, puzzle: Puzzle, layout: Layout, rows: Rows, cell: Cell) -> int:
        """Return the number that a cell would have in an answer."""
        held = [rows[r][c] for r, c in layout.locate(self.group(puzzle, cell))]
        return len(held) - held.count(EMPTY) if self.letter == FILLED else held.count(self.letter)

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        clue = situation.clue
        return counted(situation, puzzle.describe(clue), self.things) if clue else None

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        layout, spots = puzzle.answer_layout, self.numbers.spots(puzzle)
        numbers = {cell: self.number_for(puzzle, layout, rows, cell) for cell in spots}
        return self.numbers.with_entries(puzzle, numbers)


class Sees(CountIn):
    """Each number counts its own cell, and the empty ones in line with it up to a filled one."""

    def __init__(self, numbers: Numbers) -> None:
        text = (
            "a number counts its own cell, and the unshaded ones that it sees in its row and "
            "column, as far as a shaded cell or the frame"
        )
        super().__init__(numbers, _in_line, Symbol(FILLED, "seen"), text)

    def state(self, puzzle: Puzzle, model: Model) -> None:
        """A cell is seen if it is empty, and the one before it is seen."""
        board = puzzle.board
        empty = dict(zip(board.cells, model.in_cells(EMPTY).literals))
        subject = Subject("the cells in line", "seen")
        for home, number in self.numbers.known(puzzle).items():
            in_line, definitions = [], list[tuple[int, tuple[int, int]]]()
            for step in SIDES:
                cells = board.ray(home, step)[:number]
                seen, further = [empty[cell] for cell in cells[:1]], cells[1:]
                if further:
                    seen += model.declare("seen", further, partial(_is_seen, home))
                    definitions += zip(seen[1:], zip(seen, map(empty.__getitem__, further)))
                in_line += seen
            model.define(self.name, definitions)
            when = model.when(self.numbers.noun, *home)
            model.count(self.name, in_line, number - 1, number - 1, when, subject)

    def number_for(self, puzzle: Puzzle, layout: Layout, rows: Rows, cell: Cell) -> int:
        (r, c), rows = cell, layout.cell_rows(rows)
        row, column = rows[r], "".join([line[c] for line in rows])
        halves = row[c + 1 :], row[:c][::-1], column[r + 1 :], column[:r][::-1]
        return 1 + sum(len(half) - len(half.lstrip(EMPTY)) for half in halves)

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if not situation.clue:
            return None
        who = puzzle.describe(situation.clue)
        if situation.is_full:
            return Phrase(f"{who} {{can}} see too far", f"{who} sees enough cells already")
        return Phrase(
            f"{who} {{cannot}} see enough cells", f"{who} must see as far as it still can"
        )


def _in_line(puzzle: Puzzle, cell: Cell) -> list[Cell]:
    return [cell, *(x for step in SIDES for x in puzzle.board.ray(cell, step))]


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
        for group in named(self.groups(puzzle)):
            amount = self.amount(puzzle, group.cells)
            literals = [holds[at] for at in model.layout.locate(group.cells)]
            subject = Subject(f"the cells of {group.name}", self.word, group)
            model.count(self.name, literals, amount, amount, subject=subject)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        layout = puzzle.answer_layout
        for name, cells in named(self.groups(puzzle)):
            places, amount = layout.locate(cells), self.amount(puzzle, cells)
            held = [rows[r][c] for r, c in places]
            found = (
                len(held) - held.count(EMPTY) if self.letter == FILLED else held.count(self.letter)
            )
            if found != amount:
                message = f"{found} of the cells of {name} are {self.word}, not {amount}"
                yield Violation(self.name, message, tuple(places))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        group: Group = situation.about
        places = situation.model.layout.locate(group.cells)
        return counted(situation, group.name, self.things)._replace(cells=places)


class Total(Rule):
    """An `amount`, where it is stated, counts all the filled cells."""

    #: What has so many, in the message for a wrong answer.
    whole = "the board"

    def __init__(self, amount: Amount, text: str) -> None:
        self.amount, self.name, self.text = amount, amount.noun, text

    def applies_to(self, puzzle: Puzzle) -> bool:
        return self.amount.of(puzzle) is not None

    def state(self, puzzle: Puzzle, model: Model) -> None:
        total = self.amount.of(puzzle) or 0
        model.count(
            self.name, model.in_cells().literals, total, total, model.when(self.amount.noun)
        )
        model.answer.fixed_total |= model.layout.has_only_cells

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        cells, total = "".join(puzzle.answer_layout.cell_rows(rows)), self.amount.of(puzzle)
        found = len(cells) - cells.count(EMPTY)
        if found != total:
            yield Violation(
                self.name, f"{self.whole} has {plural(found, self.amount.thing)}, not {total}"
            )


class Clear(Rule):
    """A cell that has an entry of the layer is empty."""

    def __init__(self, name: str, layer: InCells[Any], text: str) -> None:
        self.name, self.layer, self.text = name, layer, text

    def evident(self, puzzle: Puzzle) -> dict[Cell, str]:
        return dict.fromkeys(map(puzzle.answer_layout.of_cell, self.layer.entries(puzzle)), EMPTY)

    def state(self, puzzle: Puzzle, model: Model) -> None:
        layer, filled = self.layer, model.in_cells()
        # Where a clue is switched off, its cell is like any other, unless the layer marks it.
        can_go = not model.has_fixed_clues and layer.noun and not layer.marks_cell
        by_guard = defaultdict[Guard, list[int]](list)
        for cell, entry in layer.entries(puzzle).items():
            when = model.when(layer.noun, *cell) if can_go and entry != UNKNOWN else ()
            by_guard[when].append(filled.at(*cell))
        for when, literals in by_guard.items():
            model.count(self.name, literals, 0, 0, when)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        layout = puzzle.answer_layout
        cells = layout.cell_rows(rows)
        for r, c in self.layer.entries(puzzle):
            if cells[r][c] not in (EMPTY, UNKNOWN):
                message = f"{place((r, c))} is filled, but {self.text}"
                yield Violation(self.name, message, (layout.of_cell((r, c)),))

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        """Take the entries off the filled cells. So list this after the rule that writes them."""
        cells, entries = puzzle.answer_layout.cell_rows(rows), self.layer.entries(puzzle)
        kept = {(r, c): x for (r, c), x in entries.items() if cells[r][c] == EMPTY}
        return self.layer.with_entries(puzzle, kept)
