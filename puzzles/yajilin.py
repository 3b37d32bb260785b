"""Yajilin: one loop round arrows, and round the shaded cells that they count."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations, zip_longest
from random import Random

from ..core.board import Board
from ..core.clue import Clue, Violation
from ..core.geometry import EMPTY, FILLED, SIDES, UNKNOWN, Cell, Rows, place
from ..core.layout import Lattice
from ..core.puzzle import Puzzle, Solution
from ..encoder.model import Model
from ..errors import OptionError
from ..kind.addresses import Address, Cells
from ..kind.drawings import Links
from ..kind.kind import Kind, deferred
from ..kind.labels import WAYS, Arrows
from ..kind.layers import table_of
from ..kind.making import Request, random_solution
from ..kind.rule import SHADED, Rule, StepWords
from ..kind.wording import Phrase, Situation
from ..notation.codes import Code, Number, Tokens, blanks
from ..notation.tables import Table
from ..rules.counting import CountIn
from ..rules.loops import Loop
from ..rules.shading import Apart


class Yajilin(Kind):
    """`arrows` has entries such as `2n`, `?` for a clue that tells nothing, and else None."""

    kind = "yajilin"
    task = "shade some cells, and draw a loop through the centres of others"
    arrows: Arrows = Arrows(noun="arrow", marks_cell=True, customary=True)
    answer = Links(shades=True)
    rules = deferred(lambda: (Loop(), Cover(), Apart(SHADED), Pointing(Yajilin.arrows)))

    is_tight = is_spaced = True
    titles = ("yajirin", "arrow ring")
    address = deferred(
        lambda: Address("yajilin yajirin", Cells(Yajilin.arrows, _arrow_code()), looks=("b",))
    )

    def blemishes(self) -> list[Clue]:
        """Published puzzles have few arrows, and above all few that count no cell."""
        clues, numbers = Yajilin.arrows.clues(self), Yajilin.arrows.known(self)
        return [*clues, *(clue for clue in clues if not numbers[clue.cell])]

    def collected_answer(self, table: Table) -> Rows:
        """A cell that is out of play is `x`, as a shaded one is."""
        pairs = (zip_longest(*both) for both in zip(table, self.arrows))
        return super().collected_answer(
            [["-" if clue else x for x, clue in row if x] for row in pairs]
        )

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """A few cells are kept for clues, and a solver lays the loop round them."""
        blank, cells = cls.blank(request), request.board.cells
        for kept in range(max(1, len(cells) // 12), 0, -1):
            clues = dict.fromkeys(request.random.sample(cells, kept), UNKNOWN)
            board = blank.replace(arrows=table_of(clues, *request[:2]))
            with suppress(OptionError):  # they may cut a cell off
                return board.with_clues(random_solution(board, request), request)
        return super().plant(request)


class Pointing(CountIn):
    """The count itself is the usual one. A new puzzle has an arrow in each cell that is left."""

    def __init__(self, arrows: Arrows) -> None:
        text = "a clue counts the shaded cells in its arrow's direction"
        super().__init__(arrows, arrows.ahead, SHADED, text)

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        old, arrows = self.numbers.entries(puzzle), {}
        board, shading = puzzle.board, puzzle.answer_layout.cell_rows(rows)
        for cell in board.cells:
            if not _uses(puzzle, rows, cell):
                rays = {way: board.ray(cell, step) for way, step in zip(WAYS, SIDES)}
                way = old.get(cell, UNKNOWN)[-1]
                seen = {x: [shading[r][c] for r, c in rays[x]].count(FILLED) for x in WAYS}
                if way == UNKNOWN:  # a view of many shaded cells is the likelier
                    (way,) = random.choices(
                        WAYS, [seen[x] ** 2 + len(rays[x]) / 20 + 1e-9 for x in WAYS]
                    )
                arrows[cell] = f"{seen[way]}{way}"
        return self.numbers.with_entries(puzzle, arrows)

    def moves(self, puzzle: Puzzle, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """An arrow turns to this cell."""
        arrows, target = self.numbers.entries(puzzle), puzzle.answer_layout.cell_at(at)
        if target is None:
            return
        for way, (down, right) in zip(WAYS, SIDES):
            for cell in puzzle.board.ray(target, (-down, -right)):
                if cell in arrows:
                    yield Solution(
                        self.numbers.with_entries(puzzle, arrows | {cell: f"0{way}"}), rows
                    )


class Cover(Rule):
    """A cell has one use: it is a clue, or shaded, or on the loop."""

    name, text = (
        "cover",
        "the loop passes every cell that is neither a clue nor shaded, and no other",
    )
    rests_on = {name: ("no dead ends",)}
    words = {
        name: StepWords(
            "a cell {is} not just one of a clue, shaded, and on the loop",
            "a cell with no clue is shaded, or the loop goes in and out of it",
            "the loop passes no clue and no shaded cell, and no clue is shaded",
        )
    }

    def evident(self, puzzle: Yajilin) -> dict[Cell, str]:
        layout, clues = puzzle.answer_layout, Yajilin.arrows.entries(puzzle)
        near = {at for cell in clues for at in (layout.of_cell(cell), *Board.sides(cell))}
        return dict.fromkeys(near.intersection(layout.places), EMPTY)

    def phrase(self, puzzle: Yajilin, situation: Situation) -> Phrase | None:
        layout, places = puzzle.answer_layout, [*situation.seen, *situation.found]
        beside = ({at} if layout.cell_at(at) else {*Lattice.beside(at)} for at in places)
        cells = sorted(filter(layout.cell_at, set.intersection(*beside))) if places else []
        if len(cells) != 1 or not situation.found:
            return None
        (cell,) = cells
        if situation.found.get(cell) == FILLED:
            so = "the loop cannot go in and out of {cell}"
        elif cell in situation.found:
            so = "the loop passes {cell}"
        elif situation.seen.get(cell) == FILLED:
            so = "the loop keeps out of the shaded cell {at cell}"
        else:
            so = "{cell} is unshaded, and the loop has only two ways left to pass it"
        return Phrase("{cell} {is} neither just shaded nor just on the loop", so, [cell])

    def state(self, puzzle: Yajilin, model: Model) -> None:
        drawn, clauses = model.holding(), list[Sequence[int]]()
        for (r, c), shaded in zip(puzzle.board.cells, model.in_cells().literals):
            lines = [drawn[edge] for edge in Board.sides((r, c)) if edge in drawn]
            if puzzle.arrows[r][c]:
                model.count(self.name, [shaded, *lines], 0, 0)
            else:
                clauses += [(-shaded, -line) for line in lines]
                # The loop comes and goes, so with any one line left out, another is still drawn.
                clauses += [(shaded, *some) for some in combinations(lines, len(lines[1:]))]
        model.require(self.name, clauses)

    def check(self, puzzle: Yajilin, rows: Rows) -> Iterator[Violation]:
        for r, c in puzzle.board.cells:
            uses = _uses(puzzle, rows, (r, c))
            if puzzle.arrows[r][c]:
                uses.insert(0, "a clue")
            if len(uses) != 1:
                what = " and ".join(uses) or "neither shaded nor on the loop"
                at = puzzle.answer_layout.of_cell((r, c))
                yield Violation(self.name, f"{place((r, c))} is {what}", (at,))


def _uses(puzzle: Puzzle, rows: Rows, cell: Cell) -> list[str]:
    """Return what an answer makes of a cell: "shaded", "on the loop", both or neither."""
    y, x = puzzle.answer_layout.of_cell(cell)
    uses = ["shaded"] if rows[y][x] == FILLED else []
    if any(rows[edge.y][edge.x] != EMPTY for edge in Board.sides(cell)):
        uses.append("on the loop")
    return uses


def _arrow_code() -> Code:
    """In an address, a clue is a digit for its direction, and then its number in hexadecimal.

    Before two digits the direction is 5 more, and before three it follows a `-`.
    """
    numbers = []
    for digit, way in enumerate(("", "n", "s", "w", "e")):
        numbers += [
            Number(str(digit), 1, unit=way),
            Number(str(digit + 5), 2, unit=way),
            Number(f"-{digit}", 3, unit=way),
        ]
    unknown = {f"{digit}.": [UNKNOWN] for digit in range(10)} | {"+": [UNKNOWN]}
    return Tokens(blanks("a") | unknown, *numbers)
