"""Dominosa: a full set of dominoes, whose borders are lost."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations_with_replacement
from math import isqrt
from random import Random
from typing import Any, Self

from ..core.checking import regions_between
from ..core.clue import Clue, Violation
from ..core.geometry import EMPTY, Cell, Rows, place
from ..core.puzzle import Puzzle, Solution
from ..encoder.constraints import Subject
from ..encoder.model import Model
from ..errors import InputError, OptionError, plural, quoted
from ..kind.cell_layers import Numbers
from ..kind.drawings import Areas
from ..kind.kind import Kind, deferred
from ..kind.layers import P, exchange, table_of
from ..kind.making import Request
from ..kind.rule import Rule
from ..kind.wording import Phrase, Situation
from ..notation.codes import in_rows
from ..planting.rooms import random_dominoes
from ..rules.division import Outlines
from ..views.picture import Picture


class Pips(Numbers):
    """A number in every cell. Each is part of the board, and no clue that could be left out."""

    def valid(self, value: Any) -> tuple[tuple[Any, ...], ...]:
        table = super().valid(value)
        for r, row in enumerate(table):
            if None in row:
                raise InputError(f"{self.key}, {place((r, row.index(None)))}: it has no number")
        return table

    def clues(self, puzzle: Puzzle) -> list[Clue]:
        return []

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        return picture._replace(labels={cell: str(x) for cell, x in self.entries(puzzle).items()})

    def exchanged(self, puzzle: P, random: Random) -> P | None:
        entries = self.entries(puzzle)
        return self.with_entries(puzzle, entries | exchange(entries, random))


class Dominosa(Kind):
    """`numbers` has a number in every cell. The set goes from their lowest to their highest."""

    kind = "dominosa"
    task = "draw lines along the sides of cells"
    numbers: Pips = Pips(0, 999, in_every_cell=True)
    answer = Areas()
    rules = deferred(lambda: (Outlines(), FullSet()))

    is_tight = True
    titles = ("dominos", "dominoes", "domino hunt")
    game, game_sign = "dominosa", r"^\d+[a-z]*:[\d\[\]]+$"
    small_sizes = (1, 2), (2, 3), (3, 2), (3, 4), (2, 6), (4, 5), (5, 6)

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """The parameter is the highest number. One above 9 stands in brackets."""
        match = re.fullmatch(r"(\d{1,3})(d[a-z])?a?", parameters)
        if not (match and re.fullmatch(r"(\d|\[\d{1,3}\])+", description)):
            raise InputError(f"expected a set's size and its numbers, not {quoted(description)}")
        height = int(match[1]) + 1
        numbers = [int(x.strip("[]")) for x in re.findall(r"\[\d+\]|\d", description)]
        if len(numbers) != height * (height + 1):
            raise InputError(f"expected {height * (height + 1)} cells, found {len(numbers)}")
        return cls(numbers=in_rows(numbers, height, height + 1))

    @classmethod
    def plant(cls, request: Request) -> Solution:
        height, width, random = request
        count = isqrt(height * width)
        if count * (count + 1) != height * width:
            sizes = f"{count}x{count + 1} or {count + 1}x{count + 2}"
            raise OptionError(f"no full set of dominoes covers {height}x{width} cells; try {sizes}")
        pairs = list(combinations_with_replacement(range(count), 2))
        numbers, labels = dict[Cell, int](), dict[Cell, str]()
        for domino, pair in zip(random_dominoes(request), random.sample(pairs, len(pairs))):
            numbers.update(zip(domino, random.sample(pair, 2)))
            labels |= dict.fromkeys(domino, str(pair))
        rows = cls.answer.collected(table_of(labels, height, width))
        return Solution(cls(numbers=table_of(numbers, height, width)), rows)


class FullSet(Rule):
    """A domino lies across each inner side that has no line."""

    name, text = "dominoes", "the lines part the board into dominoes"
    parts = {"pairs": "each pair of numbers, doubles too, is on just one domino"}
    rests_on = {"pairs": (name,), name: ("lines",)}

    def state(self, puzzle: Puzzle, model: Model) -> None:
        numbers, lies = Dominosa.numbers.entries(puzzle), model.holding(EMPTY)
        over, places = defaultdict[Cell, list[int]](list), defaultdict[Any, list[int]](list)
        for edge, (a, b) in puzzle.board.inner_edges.items():
            for own in (over[a], over[b], places[tuple(sorted((numbers[a], numbers[b])))]):
                own.append(lies[edge])
        for cell in numbers:
            subject = Subject(f"the places for a domino over {place(cell)}", "taken", cell)
            model.count(self.name, over[cell], 1, 1, subject=subject)
        every = _full_set(puzzle)
        if 2 * len(every) != len(numbers):  # a solver would take ages to see this by trial
            model.contradict("pairs")
            return
        for low, high in every:
            subject = Subject(f"the places for the domino {low}-{high}", "taken", f"{low}-{high}")
            model.count("pairs", places[low, high], 1, 1, subject=subject)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        numbers, laid = Dominosa.numbers.entries(puzzle), Counter[tuple[int, ...]]()
        for piece in regions_between(rows):
            laid[tuple(sorted(numbers[cell] for cell in piece))] += 1
            if len(piece) != 2:
                message = f"the piece at {place(piece[0])} has {plural(len(piece), 'cell')}"
                yield Violation(self.name, message, tuple(map(puzzle.answer_layout.of_cell, piece)))
        for low, high in _full_set(puzzle):
            if laid[low, high] != 1:
                times = plural(laid[low, high], "time")
                yield Violation("pairs", f"the domino {low}-{high} is laid {times}")

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if situation.about is None:
            return Phrase("a full set has not as many halves as the board has cells")
        if situation.rule == self.name:
            cells = [puzzle.answer_layout.of_cell(situation.about)]
            if situation.is_full:
                return Phrase("{cell} {is} in two dominoes", "{cell} has its domino", cells)
            return Phrase("{cell} {is} in no domino", "{cell} has only one partner left", cells)
        who = f"the domino {situation.about}"
        if situation.is_full:
            return Phrase(f"{who} {{is}} laid twice", f"{who} is laid already")
        return Phrase(f"{who} {{has}} no place", f"{who} has only one place left")

    def moves(self, puzzle: Puzzle, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """A domino beside this place turns round, or trades its numbers with another."""
        numbers, dominoes = Dominosa.numbers.entries(puzzle), regions_between(rows)
        for own in dominoes:
            if {*own} & {*puzzle.board.cells_at(at)}:
                for other in (own[::-1], *random.choices(dominoes, k=3)):
                    traded = {x: numbers[y] for x, y in zip([*own, *other], [*other, *own])}
                    yield Solution(Dominosa.numbers.with_entries(puzzle, numbers | traded), rows)


def _full_set(puzzle: Puzzle) -> list[tuple[int, int]]:
    numbers = Dominosa.numbers.entries(puzzle).values()
    return list(combinations_with_replacement(range(min(numbers), max(numbers) + 1), 2))
