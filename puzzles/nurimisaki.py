"""Nurimisaki: a maze of unshaded cells, whose dead ends are just the circles."""

from collections.abc import Iterator
from itertools import product
from random import Random

from ..core.clue import Violation
from ..core.geometry import EMPTY, UNKNOWN, Cell, Rows, place
from ..core.puzzle import Puzzle, Solution
from ..encoder.constraints import Subject
from ..encoder.model import Model
from ..kind.addresses import Address, Cells
from ..kind.cell_layers import Numbers
from ..kind.kind import Kind, deferred
from ..kind.making import Request, flipped, random_solution
from ..kind.rule import SHADED, UNSHADED, Rule
from ..kind.wording import Phrase, Situation
from ..rules.counting import Clear, Sees
from ..rules.shading import NoSquare, OnePiece


class Nurimisaki(Kind):
    """`circles` has each circle's number, `?` for a circle with none, and None in other cells."""

    kind = "nurimisaki"
    task = "shade some cells"
    circles: Numbers = Numbers(1, marks_cell=True, icon="circle")
    rules = deferred(
        lambda: (
            Clear("unshaded circles", Nurimisaki.circles, "a circle is never shaded"),
            Capes(Nurimisaki.circles),
            Sees(Nurimisaki.circles),
            NoSquare(SHADED),
            NoSquare(UNSHADED),
            OnePiece(UNSHADED),
        )
    )

    address = Address("nurimisaki", Cells(circles))

    def most_conflicts(self) -> int:
        return 1

    @classmethod
    def plant(cls, request: Request) -> Solution:
        blank = cls.blank(request)
        return blank.with_clues(random_solution(blank, request, lacking=["capes"]), request)


class Capes(Rule):
    """A *cape* is an unshaded cell with just one unshaded neighbour."""

    name = "capes"
    text = "a circle has just one unshaded neighbour, and no other unshaded cell has just one"

    def __init__(self, circles: Numbers) -> None:
        self.circles = circles

    def state(self, puzzle: Puzzle, model: Model) -> None:
        circles, unshaded, clauses = self.circles.entries(puzzle), model.holding(EMPTY), []
        for cell, own in unshaded.items():
            beside = [unshaded[x] for x in puzzle.board.neighbours(cell)]
            if cell in circles:
                subject = Subject(f"the neighbours of {place(cell)}", "unshaded", cell)
                model.count(self.name, beside, 1, 1, subject=subject)
            else:
                clauses += [(-own, -x, *(y for y in beside if y != x)) for x in beside]
        model.require(self.name, clauses)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        circles = self.circles.entries(puzzle)
        for r, c in puzzle.board.cells:
            if (r, c) in circles and _ways_out(puzzle, rows, (r, c)) != 1:
                yield Violation(
                    self.name, f"the circle at {place((r, c))} is no dead end", ((r, c),)
                )
            elif (r, c) not in circles and _is_cape(puzzle, rows, (r, c)):
                yield Violation(
                    self.name, f"the dead end at {place((r, c))} has no circle", ((r, c),)
                )

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if circle := situation.about:
            who = f"the circle at {place(circle)}"
            if situation.is_full:
                return Phrase(f"{who} {{has}} two ways out", f"{who} has its way out", [circle])
            return Phrase(f"{who} {{has}} no way out", f"{who} has one way out left", [circle])
        cells = [*situation.found, *situation.seen]
        middle = max(cells, key=lambda x: len({*cells} & {*puzzle.board.neighbours(x)}))
        return Phrase("{cell} {is} a dead end with no circle", cells=[middle])

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        capes = [cell for cell in puzzle.board.cells if _is_cape(puzzle, rows, cell)]
        return self.circles.with_entries(puzzle, dict.fromkeys(capes, UNKNOWN))

    def moves(self, puzzle: Puzzle, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """Two or three cells near each other change together, as one alone seldom can."""
        near = puzzle.board.around(at)
        for others in random.choices(list(product(near, near)), k=12 * bool(near)):
            yield Solution(puzzle, flipped(puzzle.answer_layout, rows, {at, *others}))


def _ways_out(puzzle: Puzzle, rows: Rows, cell: Cell) -> int:
    return [rows[r][c] for r, c in puzzle.board.neighbours(cell)].count(EMPTY)


def _is_cape(puzzle: Puzzle, rows: Rows, cell: Cell) -> bool:
    return rows[cell[0]][cell[1]] == EMPTY and _ways_out(puzzle, rows, cell) == 1
