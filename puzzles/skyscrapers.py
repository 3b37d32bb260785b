"""Skyscrapers: a Latin square of towers, seen from its four sides."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import Self

from ..core.geometry import DIGITS, EMPTY
from ..core.layout import Layout, cell_layout
from ..core.parsing import numbers
from ..core.parsing.streams import in_rows, runs_of_blanks, size_in
from ..core.parsing.tables import Tables
from ..core.puzzle import Puzzle
from ..encoder.model import Model
from ..errors import InputError, plural
from ..rules.addresses import Address, Outside
from ..rules.answers import Digits, digit
from ..rules.counting import rows_and_columns
from ..rules.digits import Distinct
from ..rules.kind import Kind
from ..rules.layers import Amount
from ..rules.sides import FromSides, Side

_WORDS = "the {number} %s {line}"


class Skyline(FromSides):
    """A tower is seen if all before it are lower."""

    def counted(self, model: Model, line: list[int], owner: str) -> Sequence[int]:
        heights = model.answer.symbols
        has = [[model.showing(height).literals[i] for height in heights] for i in line]
        seen = model.declare(
            "seen", range(2, len(line) + 1), f"tower {{}} from {owner} is seen".format
        )
        lower: Sequence[int] = ()  # for each height, that all towers so far are lower
        for step, (here, onward, is_seen) in enumerate(zip(has, has[1:], seen), 1):
            meaning = f"the first {plural(step, 'tower')} from {owner} are lower than {{}}".format
            before, lower = lower, model.declare("lower", heights[::-1], meaning)[::-1]
            terms = (
                [-here[h], *lower[h + 1 : h + 2], *before[h : h + 1]] for h in range(len(heights))
            )
            model.define(self.name, list(zip(lower, terms))[::-1])
            clauses: list[tuple[int, ...]] = [(-is_seen, model.cells[line[step]])]
            for tower, are_lower in zip(onward, lower):
                clauses += [(-tower, -are_lower, is_seen), (-tower, are_lower, -is_seen)]
            model.require(self.name, clauses)
        return [model.cells[line[0]], *seen]

    def state(self, puzzle: Puzzle, model: Model) -> None:
        """A large number also keeps the high towers far away."""
        super().state(puzzle, model)
        heights = model.answer.symbols
        for side in self.sides:
            for clue, number in side.told(puzzle).items():
                near = enumerate(side.line(puzzle, clue.line)[: max(number - 1, 0)])
                high = [model.literal(x, h) for i, x in near for h in heights[i + 1 - number :]]
                if high:
                    model.count(self.name, high, 0, 0, model.when(*clue))

    def found(self, line: str) -> int:
        return len(set(accumulate(line.replace(EMPTY, ""), max)))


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
        height, width = super().validate()
        if height != width:
            raise InputError(f"a Skyscrapers board is square, not {height}x{width}")
        if (heights := self.heights or width) > min(width, len(DIGITS)):
            raise InputError(f"a side of {width} cannot have {heights} heights")
        self.store(heights=heights if heights < width else None)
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
