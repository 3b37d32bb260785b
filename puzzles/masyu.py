"""Masyu: one loop through white and black pearls."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random
from typing import Any, Self

from ..core.geometry import EMPTY, SIDES, Cell, Rows
from ..core.parsing.streams import Stream, in_rows, packed, runs_of_blanks, size_in
from ..core.puzzle import Clue, Puzzle, Solution, Violation
from ..encoder.constraints import Clause
from ..encoder.model import Model
from ..rules.addresses import Address, Code, Fields
from ..rules.answers import Links
from ..rules.counting import beside
from ..rules.generation import Request
from ..rules.kind import Kind
from ..rules.layers import Marks
from ..rules.loops import Loop, random_loop
from ..rules.patterns import one_of
from ..rules.rule import Rule
from ..rules.wording import Pattern

_OFF = 2**31  # stands for a line off the board, which is never drawn


class Pearls(Rule):
    """What the loop does at each pearl, and one cell further on."""

    name = "white pearls"
    text = "the loop goes straight through each white pearl, and turns in a cell next to it"
    parts: Mapping[str, str] = {
        "black pearls": "the loop turns at each black pearl, and is straight in both next cells"
    }
    rests_on: Mapping[str, tuple[str, ...]] = dict.fromkeys(
        (name, *parts), ("no forks", "no dead ends")
    )

    def __init__(self, pearls: Marks) -> None:
        self.pearls = pearls

    def state(self, puzzle: Puzzle, model: Model) -> None:
        drawn = model.holding()
        for (r, c), colour in self.pearls.stated(puzzle).items():
            near = [drawn.get((2 * r + 1 + a, 2 * c + 1 + b), _OFF) for a, b in SIDES]
            far = [drawn.get((2 * r + 1 + 3 * a, 2 * c + 1 + 3 * b), _OFF) for a, b in SIDES]
            clauses = (_white if colour == "w" else _black)(near, far)
            if _OFF in far:
                clauses = [[x for x in each if x != _OFF] for each in clauses if -_OFF not in each]
            model.require(f"{self.pearls.names[colour]}s", clauses, model.when("pearl", r, c))

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        drawn, pearls = model.holding(), self.pearls.stated(puzzle)
        uses = {at: (f"{self.pearls.names[x]}s", Clue("pearl", *at)) for at, x in pearls.items()}
        for cell, (rule, clue) in uses.items():
            alike = [x for x in beside(puzzle, cell) if pearls.get(x) == pearls[cell]]
            ways, does = (
                list(_ways(drawn, cell, pearls[cell], alike)),
                f"pass {puzzle.describe(clue)}",
            )
            yield one_of(rule, clue, ways, "the loop", does, also=[uses[x] for x in alike])

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for cell, colour in self.pearls.stated(puzzle).items():
            if _pearl_for(rows, cell) != colour:
                pearl, at = Clue(self.pearls.noun, *cell), puzzle.answer_layout.of_cell(cell)
                message = f"the loop does not pass {puzzle.describe(pearl)} as it must"
                yield Violation(f"{self.pearls.names[colour]}s", message, (at,))

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        cells = product(range(puzzle.height), range(puzzle.width))
        return self.pearls.written(puzzle, {cell: _pearl_for(rows, cell) for cell in cells})


def _white(near: list[int], far: list[int]) -> Sequence[Clause]:
    (up, right, down, left), (above, beyond, below, before) = near, far
    straight = [(-up, down), (up, -down), (-left, right), (left, -right)]
    one_way = [(up, right), (-up, -right)]
    return [*straight, *one_way, (-up, -above, -below), (-right, -beyond, -before)]


def _black(near: list[int], far: list[int]) -> Sequence[Clause]:
    up, right, down, left = near
    turns = [(up, down), (-up, -down), (left, right), (-left, -right)]
    return turns + [(-line, further) for line, further in zip(near, far)]


def _ways(
    drawn: Mapping[Cell, int], pearl: Cell, colour: str, alike: list[Cell]
) -> Iterator[list[int]]:
    """For steps: each way through a pearl. What it asks of a next cell, a like pearl cannot do."""

    def links(step: Cell, *ways: Cell) -> list[int]:
        r, c = cell = pearl[0] + step[0], pearl[1] + step[1]
        own = ((drawn.get((2 * r + 1 + a, 2 * c + 1 + b), _OFF), (a, b) in ways) for a, b in SIDES)
        return [x if is_on else -x for x, is_on in own if is_on or x != _OFF] + [_OFF] * (
            cell in alike
        )

    for (a, b), side in product(SIDES, (1, -1)):
        on, back, across, athwart = (a, b), (-a, -b), (side * b, side * a), (-side * b, -side * a)
        if colour == "w":
            way = links((0, 0), on, back) + links(on, back, across)
        else:
            way = links((0, 0), on, across) + links(on, back, on) + links(across, athwart, across)
        if _OFF not in way and (colour == "w" or a):
            yield way


def _pearl_for(rows: Rows, cell: Cell) -> str | None:
    """The pearl that a cell could have."""

    def onward(r: int, c: int) -> list[Cell]:
        return [(r + a, c + b) for a, b in SIDES if rows[2 * r + 1 + a][2 * c + 1 + b] != EMPTY]

    def is_straight(cells: list[Cell]) -> bool:
        return len(cells) == 2 and (cells[0][0] == cells[1][0] or cells[0][1] == cells[1][1])

    if len(ends := onward(*cell)) != 2:
        return None
    go_on = all(is_straight(onward(*end)) for end in ends)
    return None if is_straight(ends) == go_on else "b" if go_on else "w"


class _Triples(Code):
    """Three cells to a character."""

    def read(self, body: Stream, height: int, width: int, before: Fields) -> Sequence[Any]:
        return [in_rows([".wb"[x] for x in body.packed(height * width, 3, 3)], height, width)]

    def write(self, puzzle: Any) -> str:
        return packed([".wb".index(x) for x in "".join(puzzle.pearls)], 3, 3)


class Masyu(Kind):
    """`pearls` has a string for each row, with `w` for a white pearl and `b` for a black one."""

    kind = "masyu"
    is_tight = True
    titles = ("mashu", "pearl")
    game = "pearl"

    pearls = Marks({"w": "white pearl", "b": "black pearl"}, "pearl", dict(zip("o○@●*", "wwbbb")))
    answer = Links()
    rules = Loop(), Pearls(pearls)
    link = Address("mashu masyu pearl", _Triples(pearls))

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        return cls(pearls=runs_of_blanks(description, *size_in(parameters, r"(d\w)?n?"), "[BW]"))

    @classmethod
    def plant(cls, request: Request) -> Solution:
        blank = cls.blank(request)
        return blank.with_clues(random_loop(blank.answer_layout, request.random), request)
