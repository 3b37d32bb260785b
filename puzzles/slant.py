"""Slant, or Gokigen Naname: a diagonal in every cell, and no loop."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Self

from ..core.board import Board, Corner
from ..core.clue import Clue, Violation
from ..core.geometry import Rows
from ..core.puzzle import Puzzle, Solution
from ..encoder.constraints import Subject
from ..encoder.model import Model
from ..kind.addresses import Address, Cells
from ..kind.answers import FALLING, RISING, Diagonals
from ..kind.kind import Kind, deferred
from ..kind.labels import CornerNumbers
from ..kind.making import Request
from ..kind.rule import Rule
from ..kind.wording import Phrase, Situation, counted
from ..notation.codes import UP_TO_FOUR
from ..notation.game_ids import runs_of_blanks, size_in
from ..rules.cycles import NoCycle


class Slant(Kind):
    """`numbers` has a row for each row of corners, with None where there is no number.

    So its table has one row and one column more than the board. An answer holds `/` and `\\`.
    """

    kind = "slant"
    task = "draw one of the two diagonals in each cell"
    numbers: CornerNumbers = CornerNumbers(0, 4)
    answer = Diagonals()
    rules = deferred(lambda: (LinesMeeting(Slant.numbers), NoCycle()))

    titles = ("gokigen", "gokigen naname", "slalom")
    game = "slant"
    address = Address("gokigen", Cells(numbers, UP_TO_FOUR))

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        height, width = size_in(parameters)
        return cls(numbers=runs_of_blanks(description, height + 1, width + 1, "[0-4]"))

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """Cells get their lines in random order. Where one would close a loop, the other fits."""
        board, random = request.board, request.random
        joined, lines = {corner: {corner} for corner in board.corners}, {}
        for cell in random.sample(board.cells, len(board.cells)):
            top_left, top_right, bottom_left, bottom_right = board.corners_of(cell)
            ends = {FALLING: (top_left, bottom_right), RISING: (bottom_left, top_right)}
            free = [line for line, (a, b) in ends.items() if joined[a] is not joined[b]]
            lines[cell] = random.choice(free)
            small, large = sorted((joined[corner] for corner in ends[lines[cell]]), key=len)
            large |= small
            joined.update(dict.fromkeys(small, large))
        rows = tuple("".join(lines[cell] for cell in row) for row in board.rows)
        return cls.blank(request).with_clues(rows, request)


class LinesMeeting(Rule):
    """Each number says how many diagonals end at its corner."""

    name, text = "numbers", "a number counts the lines that meet at its corner"

    def __init__(self, numbers: CornerNumbers) -> None:
        self.numbers = numbers

    def state(self, puzzle: Puzzle, model: Model) -> None:
        """A falling line ends at its cell's top left and bottom right, unlike a rising one."""
        falls = model.in_cells(FALLING)
        for (r, c), number in self.numbers.known(puzzle).items():
            lines = [
                falls.at(y, x) if r - y == c - x else -falls.at(y, x)
                for y, x in puzzle.board.cells_around((r, c))
            ]
            when = model.when(self.numbers.noun, r, c)
            model.count(
                self.name, lines, number, number, when, Subject("the lines", "at the corner")
            )

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        meeting = _lines_at_corners(puzzle.board, rows)
        for corner, number in self.numbers.known(puzzle).items():
            if meeting[corner] != number:
                clue = puzzle.describe(Clue(self.numbers.noun, *corner))
                cells = tuple(puzzle.board.cells_around(corner))
                yield Violation(self.name, f"{clue} would have to be {meeting[corner]}", cells)

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        clue = situation.clue
        return counted(situation, puzzle.describe(clue), "lines") if clue else None

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        meeting = _lines_at_corners(puzzle.board, rows)
        return self.numbers.with_entries(puzzle, {x: meeting[x] for x in puzzle.board.corners})


def _lines_at_corners(board: Board, rows: Rows) -> Counter[Corner]:
    """Return how many of an answer's lines end at each corner."""
    ends: list[Corner] = []
    for r, c in board.cells:
        ends += ((r, c), (r + 1, c + 1)) if rows[r][c] == FALLING else ((r + 1, c), (r, c + 1))
    return Counter(ends)
