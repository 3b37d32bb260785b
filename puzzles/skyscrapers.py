"""Skyscrapers: a Latin square of towers, seen from its four sides."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import accumulate, combinations
from typing import Self

from ..core.geometry import DIGITS, EMPTY, Cell, place
from ..core.layout import Layout, cell_layout
from ..core.parsing import numbers
from ..core.parsing.streams import in_rows, runs_of_blanks, size_in
from ..core.parsing.tables import Tables
from ..core.puzzle import Puzzle
from ..encoder.constraints import Clause
from ..encoder.model import Model
from ..errors import InputError
from ..rules.addresses import Address, Outside
from ..rules.answers import Digits, digit
from ..rules.candidates import Target, arranging
from ..rules.counting import rows_and_columns
from ..rules.digits import Distinct
from ..rules.kind import Kind
from ..rules.layers import Amount
from ..rules.sides import FromSides, Side
from ..rules.wording import Pattern, Phrase

_WORDS = "the {number} %s {line}"


class Skyline(FromSides):
    """A tower is seen if it is higher than each before it."""

    rests_on: Mapping[str, tuple[str, ...]] = {"towers seen": ("lines",)}

    def state(self, puzzle: Puzzle, model: Model) -> None:
        model.by_size(self, partial(self._compare, puzzle, model))
        higher = {pair: variable for variable, pair in model.declared("higher").items()}
        higher |= {(b, a): -variable for (a, b), variable in higher.items()}
        filled = model.holding()
        for side in self.sides:
            for clue, number in side.told(puzzle).items():
                first, *rest = line = side.line(puzzle, clue.line)
                seen = model.declare("seen", rest, partial(_is_seen, side.side))
                terms = (
                    [filled[a], *(higher[a, b] for b in line[:i])] for i, a in enumerate(rest, 1)
                )
                model.define(self.name, zip(seen, terms))
                when, subject = model.when(*clue), ("the towers", "seen")
                model.count(self.name, [filled[first], *seen], number, number, when, subject)
                near = enumerate(
                    line[: max(number - 1, 0)]
                )  # a high tower there would hide too many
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
            for clue, number in side.told(puzzle).items():
                words = partial(_in_view, puzzle.describe(clue))
                target = Target(side.line(puzzle, clue.line), number, _is_in_view, words, True)
                yield from arranging(model, self.name, clue, target)

    def found(self, line: str) -> int:
        return len(set(accumulate(line.replace(EMPTY, ""), max)))


def _is_in_view(before: int, height: int) -> int:
    return height > 0 and 1 << height > before


def _in_view(clue: str, sets: object) -> Phrase:
    return Phrase(f"{clue} {{cannot}} be met", f"however the towers stand for {clue}", joint=", ")


def _is_higher(pair: tuple[Cell, Cell]) -> str:
    return f"{place(pair[0])} is higher than {place(pair[1])}"


def _is_seen(side: str, cell: Cell) -> str:
    return f"{place(cell)} is seen from the {side}"


class Skyscrapers(Kind):
    """Each side has a number or None for each line. `heights` is stated if some cells are empty."""

    kind = "skyscrapers"
    is_tight = True
    titles = ("skyscraper", "towers")
    game, game_sign = "towers", r"^\d+(d.)?:\d*/"

    top = Side("top", _WORDS % "above")
    bottom = Side("bottom", _WORDS % "below")
    left = Side("left", _WORDS % "to the left of")
    right = Side("right", _WORDS % "to the right of")
    heights = Amount("height", "in each line, and the other cells are empty")
    answer = Digits()
    rules = (
        Distinct(
            "lines",
            rows_and_columns,
            "each row and column has each height once, and any other cells are empty",
            True,
        ),
        Skyline(
            "towers seen",
            (top, bottom, left, right),
            "a number counts the towers that are seen from it, as higher ones hide lower",
        ),
    )
    link = Address("skyscrapers building skyscraper", Outside(top, bottom, left, right))

    def validate(self) -> tuple[int, int]:
        written = self.grid
        height, width = super().validate()
        if height != width:
            raise InputError(f"a Skyscrapers board is square, not {height}x{width}")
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

    @classmethod
    def from_tables(cls, tables: Tables) -> Self:
        sides = ("top", "bottom", "left", "right")
        fields = dict(zip(sides, tables.take_sides(sides)))
        return cls(**fields, heights=cls.layers[-1].from_text(tables), grid=tables.take(digit))

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """The numbers at the top, bottom, left and right, and then any given towers."""
        side, _ = size_in(re.sub(r"^\d+", r"\g<0>x\g<0>", parameters))
        outside, _, inside = description.partition(",")
        if len(words := outside.split("/")) != 4 * side:
            raise InputError(f"expected {4 * side} clues, found {len(words)}")
        sides = in_rows([numbers.number(word) if word else None for word in words], 4, side)
        grid = runs_of_blanks(inside, side, side) if inside else None
        return cls(**dict(zip(("top", "bottom", "left", "right"), sides)), grid=grid)
