"""Skyscrapers: a Latin square of towers, seen from its four sides."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, combinations
from typing import Self

from ..core.geometry import DIGITS, EMPTY, Cell, place
from ..core.layout import Layout, cell_layout
from ..core.puzzle import Puzzle
from ..encoder.constraints import Clause, Subject
from ..encoder.model import Model
from ..errors import InputError
from ..kind.addresses import Address, GivenCells, Outside
from ..kind.answers import Digits
from ..kind.candidates import Goal, arranging
from ..kind.groups import rows_and_columns
from ..kind.kind import Kind, deferred
from ..kind.layers import Amount
from ..kind.sides import Side
from ..kind.wording import Pattern, Phrase, Situation, counted
from ..notation import numbers
from ..notation.codes import in_rows
from ..notation.game_ids import runs_of_blanks, size_in
from ..rules.digits import Distinct
from ..rules.lines import FromSides


class Skyscrapers(Kind):
    """Each side has a number or None for each line. `heights` is stated if some cells are empty."""

    kind = "skyscrapers"
    task = "write the height of a tower in each cell"
    top: Side = Side("top", "the {number} above {line}")
    bottom: Side = Side("bottom", "the {number} below {line}")
    left: Side = Side("left", "the {number} to the left of {line}")
    right: Side = Side("right", "the {number} to the right of {line}")
    heights: Amount = Amount("height", "in each line, and the other cells are empty")
    answer = Digits()
    rules = deferred(
        lambda: (
            Distinct(
                "lines",
                rows_and_columns,
                "each row and column has each height once",
                has_each=True,
            ),
            Skyline(
                "towers seen",
                (Skyscrapers.top, Skyscrapers.bottom, Skyscrapers.left, Skyscrapers.right),
                "a number outside counts the towers seen from there, as higher ones hide lower",
            ),
        )
    )

    is_tight = is_square = True
    other_variants = "sums?|products?|diagonals?|parks?|haido"
    titles = ("skyscraper", "towers")
    game, game_sign = "towers", r"^\d+(d.)?:\d*/"
    address = Address(
        "skyscrapers building skyscraper",
        Outside(top, bottom, left, right),
        GivenCells(dict(enumerate(DIGITS, 1)), is_optional=True),
    )

    def validate(self) -> tuple[int, int]:
        written = self.grid
        height, width = super().validate()
        if (heights := self.heights or width) > min(width, len(DIGITS)):
            raise InputError(f"a side of {width} cannot have {heights} heights")
        self.store(heights=heights if heights < width else None)
        if self.heights and written and all(isinstance(row, str) for row in written):
            self.store(grid=written)  # in which `.` is then an empty cell, and no blank
        return height, width

    @property
    def answer_layout(self) -> Layout:
        heights = DIGITS[: self.heights or self.width]
        return cell_layout(self.height, self.width, heights, not self.heights)

    @property
    def own_task(self) -> str:
        where = "some cells, and leave the others empty" if self.heights else "each cell"
        return f"write the height of a tower, from 1 to {len(self.fill_symbols)}, in {where}"

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """The numbers at the top, bottom, left and right, and then any given towers."""
        side, _ = size_in(re.sub(r"^\d+", r"\g<0>x\g<0>", parameters))
        outside, _, inside = description.partition(",")
        if len(words := outside.split("/")) != 4 * side:
            raise InputError(f"expected {4 * side} clues, found {len(words)}")
        sides = in_rows([numbers.number(word) if word else None for word in words], 4, side)
        grid = runs_of_blanks(inside, side, side) if inside else None
        top, bottom, left, right = sides
        return cls(top=top, bottom=bottom, left=left, right=right, grid=grid)


class Skyline(FromSides):
    """A tower is seen if it is higher than each before it."""

    rests_on = {"towers seen": ("lines",)}

    def state(self, puzzle: Puzzle, model: Model) -> None:
        model.by_size(self, partial(self._compare, puzzle, model))
        higher = {pair: variable for variable, pair in model.declared("higher").items()}
        higher |= {(b, a): -variable for (a, b), variable in higher.items()}
        filled = model.holding()
        for side in self.sides:
            for index, number in side.known(puzzle).items():
                clue = side.clue(index)
                first, *rest = line = side.line(puzzle, index)
                seen = model.declare("seen", rest, partial(_is_seen, side.side))
                terms = (
                    [filled[a], *(higher[a, b] for b in line[:i])] for i, a in enumerate(rest, 1)
                )
                model.define(self.name, zip(seen, terms))
                when, subject = model.when(*clue), Subject("the towers", "seen")
                model.count(self.name, [filled[first], *seen], number, number, when, subject)
                # A high tower in one of the nearest cells would hide too many.
                near = enumerate(line[: max(number - 1, 0)])
                if high := [x for i, cell in near for x in model.choices(cell)[i + 1 - number :]]:
                    model.count(self.name, high, 0, 0, when)

    def _compare(self, puzzle: Puzzle, model: Model) -> None:
        pairs = [x for line in rows_and_columns(puzzle).values() for x in combinations(line, 2)]
        model.reserve(len(pairs) * len(model.answer.symbols) ** 2 // 2)
        filled, clauses = model.holding(), list[Clause]()
        for is_higher, (a, b) in zip(model.declare("higher", pairs, _is_higher), pairs):
            clauses.append((filled[a], -is_higher))
            others = model.choices(b)
            for height, tower in enumerate(model.choices(a)):
                clauses.append((-tower, is_higher, *others[height + 1 :]))
                clauses.append((-tower, -is_higher, -filled[b], *others[:height]))
        model.require(self.name, clauses)

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        for side in self.sides:
            for index, number in side.known(puzzle).items():
                clue = side.clue(index)
                words = partial(_in_view, puzzle.describe(clue))
                goal = Goal(side.line(puzzle, index), number, _is_in_view, words, True)
                yield from arranging(model, self.name, clue, goal)

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        clue = situation.clue
        return counted(situation, puzzle.describe(clue), "towers in view") if clue else None

    def number_for(self, line: str) -> int:
        return len(set(accumulate(line.replace(EMPTY, ""), max)))


def _is_in_view(before: int, height: int) -> int:
    return height > 0 and 1 << height > before


def _in_view(clue: str, sets: object) -> Phrase:
    return Phrase(f"{clue} {{cannot}} be met", f"however the towers stand for {clue}", joint=", ")


def _is_higher(pair: tuple[Cell, Cell]) -> str:
    return f"{place(pair[0])} is higher than {place(pair[1])}"


def _is_seen(side: str, cell: Cell) -> str:
    return f"{place(cell)} is seen from the {side}"
