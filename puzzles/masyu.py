"""Masyu: one loop through white and black pearls."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random
from typing import Self

from ..core.board import Board
from ..core.clue import Clue, Violation
from ..core.geometry import EMPTY, SIDES, Cell, Rows, Step
from ..core.puzzle import Puzzle, Solution
from ..encoder.constraints import Clause
from ..encoder.model import Model
from ..kind.addresses import Address, Cells
from ..kind.cell_layers import Marks
from ..kind.drawings import Links
from ..kind.kind import Kind, deferred
from ..kind.making import Request
from ..kind.patterns import one_of
from ..kind.rule import Rule
from ..kind.wording import Pattern
from ..notation.codes import Packed
from ..notation.game_ids import runs_of_blanks, size_in
from ..planting.loops import random_loop
from ..rules.loops import Loop


class Masyu(Kind):
    """`pearls` has a string for each row, with `w` for a white pearl and `b` for a black one."""

    kind = "masyu"
    task = "draw a loop through the centres of cells"
    pearls: Marks = Marks(
        {"w": "white pearl", "b": "black pearl"}, "pearl", dict(zip("o○1@●*2", "wwwbbbb"))
    )
    answer = Links()
    rules = deferred(lambda: (Loop(), Pearls(Masyu.pearls)))

    is_tight = True
    needs_easing = True
    titles = ("mashu", "pearl")
    other_variants = "full|total"
    game = "pearl"
    address = Address("mashu masyu pearl", Cells(pearls, Packed((None, "w", "b"), 3)))

    def blemishes(self) -> list[Clue]:
        pearls = Masyu.pearls.entries(self)
        return [clue for clue in Masyu.pearls.clues(self) if pearls[clue.cell] == "w"]

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        return cls(pearls=runs_of_blanks(description, *size_in(parameters, r"(d\w)?n?"), "[BW]"))

    @classmethod
    def plant(cls, request: Request) -> Solution:
        blank = cls.blank(request)
        return blank.with_clues(random_loop(blank.answer_layout, request.random), request)


_OFF = 2**31  # stands for a line off the board, which is never drawn


class Pearls(Rule):
    """What the loop does at each pearl, and one cell further on."""

    name = "white pearls"
    text = "the loop goes straight through each white pearl, and turns in a cell next to it"
    parts = {
        "black pearls": "the loop turns at each black pearl, and is straight in both next cells"
    }
    rests_on = dict.fromkeys((name, *parts), ("no forks", "no dead ends"))

    def __init__(self, pearls: Marks) -> None:
        self.pearls = pearls

    def state(self, puzzle: Puzzle, model: Model) -> None:
        drawn = model.holding()
        for (r, c), colour in self.pearls.entries(puzzle).items():
            near = [drawn.get(edge, _OFF) for edge in Board.sides((r, c))]
            far = [drawn.get(Board.side((r + a, c + b), (a, b)), _OFF) for a, b in SIDES]
            clauses = (_white if colour == "w" else _black)(near, far)
            if _OFF in far:
                clauses = [[x for x in each if x != _OFF] for each in clauses if -_OFF not in each]
            model.require(f"{self.pearls.names[colour]}s", clauses, model.when("pearl", r, c))

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        drawn, pearls = model.holding(), self.pearls.entries(puzzle)
        uses = {at: (f"{self.pearls.names[x]}s", Clue("pearl", *at)) for at, x in pearls.items()}
        for cell, (rule, clue) in uses.items():
            alike = [x for x in puzzle.board.neighbours(cell) if pearls.get(x) == pearls[cell]]
            ways, does = (
                list(_ways(drawn, cell, pearls[cell], alike)),
                f"pass {puzzle.describe(clue)}",
            )
            yield one_of(rule, clue, ways, "the loop", does, also=[uses[x] for x in alike])

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for cell, colour in self.pearls.entries(puzzle).items():
            if _pearl_for(rows, cell) != colour:
                pearl, at = Clue(self.pearls.noun, *cell), puzzle.answer_layout.of_cell(cell)
                message = f"the loop does not pass {puzzle.describe(pearl)} as it must"
                yield Violation(f"{self.pearls.names[colour]}s", message, (at,))

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        cells = puzzle.board.cells
        return self.pearls.with_entries(puzzle, {cell: _pearl_for(rows, cell) for cell in cells})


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

    def links(step: Step, *ways: Step) -> list[int]:
        """Return the literals that give a cell near the pearl just these lines, or `_OFF`."""
        cell = pearl[0] + step[0], pearl[1] + step[1]
        literals = [_OFF] if cell in alike else []
        for way in SIDES:
            line = drawn.get(Board.side(cell, way), _OFF)
            if way in ways:
                literals.append(line)
            elif line != _OFF:
                literals.append(-line)
        return literals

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
        ways = zip(SIDES, Board.sides((r, c)))
        return [(r + a, c + b) for (a, b), (y, x) in ways if rows[y][x] != EMPTY]

    def is_straight(cells: list[Cell]) -> bool:
        return len(cells) == 2 and (cells[0][0] == cells[1][0] or cells[0][1] == cells[1][1])

    if len(ends := onward(*cell)) != 2:
        return None
    go_on = all(is_straight(onward(*end)) for end in ends)
    return None if is_straight(ends) == go_on else "b" if go_on else "w"
