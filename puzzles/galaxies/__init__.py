"""Galaxies, or Tentai Show: regions that look the same after a half turn about their dots."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from string import ascii_lowercase
from typing import Any, Self

from ...core.board import Board
from ...core.checking import regions_between
from ...core.clue import Violation
from ...core.geometry import EMPTY, Cell, Rows, place
from ...core.limits import MAX_SIDE
from ...core.puzzle import Puzzle, Solution
from ...core.validate import BLANKS, check_size
from ...encoder.constraints import Clause, Joined, Subject
from ...encoder.model import Model
from ...errors import InputError
from ...kind.addresses import Address, Cells
from ...kind.cell_layers import Marks
from ...kind.drawings import Areas
from ...kind.kind import Kind, deferred
from ...kind.layers import P, table_of
from ...kind.making import Request
from ...kind.rule import Rule
from ...kind.wording import Pattern, Phrase, Situation
from ...notation.codes import BASE_36, Tokens, blanks
from ...notation.game_ids import size_in
from ...notation.numbers import side
from ...notation.tables import Table, Tables
from ...rules.division import Outlines
from ...views.colours import CARD, INK
from ...views.ornaments import Blot
from ...views.picture import Picture
from .dots import Dot, core_of, mirrored, name_of, random_galaxies, reaches

#: In an address, a hexadecimal digit is a dot and up to seven blanks.
_CODE = Tokens(
    blanks("g") | {BASE_36[n]: ["ob"[n % 2], *[None] * (n // 2)] for n in range(16)}, overshoot=7
)


class Dots(Marks):
    """A table with a place for each cell, and one between each two cells or rows."""

    def __init__(self) -> None:
        super().__init__({"o": "white dot", "b": "black dot"}, also=dict(zip("w○@●*", "oobbb")))

    def size(self, value: Any) -> tuple[int, int]:
        if not len(value) % 2 == len(value[0]) % 2 == 1:
            cause = "it has a place between each two cells, so its sides are odd"
            raise InputError(f"{self.key}: {cause}, and not {len(value)}x{len(value[0])}")
        return (len(value) + 1) // 2, (len(value[0]) + 1) // 2

    def table_size(self, board: Board) -> tuple[int, int]:
        check_size(board, MAX_SIDE // 2, "Galaxies")
        return 2 * board.height - 1, 2 * board.width - 1

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        dots = self.entries(puzzle).items()
        blots = [
            Blot((y / 2, x / 2), 0.4, CARD if own == "o" else INK, INK) for (y, x), own in dots
        ]
        signs = {(y + 1, x + 1): own.replace("b", "@") for (y, x), own in dots}
        return picture._replace(ornaments=blots, on_edges=signs)

    def moves(self, puzzle: P, cell: Cell) -> Iterator[P]:
        """A dot moves by half a cell."""
        dots = self.entries(puzzle)
        dot = min(dots, key=lambda x: abs(x[0] - 2 * cell[0]) + abs(x[1] - 2 * cell[1]))
        for other in Board(*self.table_size(puzzle.board)).around(dot):
            yield self.with_entries(puzzle, dots | {dot: None, other: dots[dot]})


class Galaxies(Kind):
    """`dots` has `o`, or `b` for a black one, with the middle of cell (r, c) at (2r, 2c)."""

    kind = "galaxies"
    task = "draw lines that part the board into regions"
    dots: Dots = Dots()
    answer = Areas()
    rules = deferred(lambda: (Outlines(), HalfTurns()))

    takes_themes = False
    titles = ("tentai show", "tentaisho", "spiral galaxies", "galaxien")
    game = "galaxies"
    address = Address("tentaisho", Cells(dots, _CODE))

    @classmethod
    def fields_in(cls, tables: Tables) -> dict[str, Any]:
        """Either the table of `dots`, or one of cells with a digit for where each one's dot lies.

        That is 0 for its middle, 1 for its right side, 2 for its bottom, and 3 for their corner.
        """
        tables.expect(1)
        if tables.peek() - {*BLANKS, *"0123"}:
            return {"dots": cls.dots.from_text(tables)}
        table = tables.take(str)
        height, width, dots = 2 * len(table) - 1, 2 * tables.width - 1, {}
        for r, row in enumerate(table):
            for c, code in enumerate(row):
                if code not in BLANKS:
                    dots[dot := (2 * r + int(code) // 2, 2 * c + int(code) % 2)] = "o"
                    if dot[0] == height or dot[1] == width:
                        raise InputError(f"{place((r, c))}: its dot lies on the frame")
        return {"dots": table_of(dots, height, width)}

    def to_tables(self) -> tuple[Sequence[str], Sequence[Table]]:
        codes = {(y // 2, x // 2): 2 * (y % 2) + x % 2 for y, x in Galaxies.dots.entries(self)}
        return [], [[[str(codes.get(cell, EMPTY)) for cell in row] for row in self.board.rows]]

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """A letter is a gap and a dot, from `a` for no gap. A capital's is black; `z` has none."""
        height, width = (2 * side(x, "line", None) - 1 for x in size_in(parameters))
        dots, at = {}, 0
        for code in description:
            at += ascii_lowercase.find(code.lower())
            if not (code.isascii() and code.isalpha()) or at >= height * width + (code == "z"):
                raise InputError(f"the dots of the game ID do not fit its size, at {code!r}")
            if code != "z":
                dots[divmod(at, width)], at = "b" if code.isupper() else "o", at + 1
        return cls(dots=table_of(dots, height, width))

    def is_from_game(self) -> bool:
        """No cell has two dots, and each cell can belong to some galaxy."""
        dots = Galaxies.dots.entries(self)
        cores = [cell for dot in dots for cell in core_of(dot)]
        covered = set[Cell]().union(*reaches(self.board, dots).values())
        return len(cores) == len({*cores}) and len(covered) == len(self.board.cells)

    @classmethod
    def plant(cls, request: Request) -> Solution:
        return _solution(cls.blank(request), random_galaxies(request.board, {}, request.random))


def _solution(puzzle: Puzzle, galaxies: dict[Dot, list[Cell]]) -> Solution:
    labels = {cell: str(dot) for dot, cells in galaxies.items() for cell in cells}
    rows = Galaxies.answer.collected(table_of(labels, puzzle.height, puzzle.width))
    return Solution(Galaxies.dots.with_entries(puzzle, dict.fromkeys(galaxies, "o")), rows)


class HalfTurns(Rule):
    """Each cell belongs to one dot, as does its opposite. Lines part different galaxies."""

    name = "galaxies"
    text = "each region has one dot within it, and looks the same after a half turn about that"
    parts = {"connectivity": "each cell is joined to a dot"}
    text_covers_parts = True
    rests_on = {name: ("lines", "connectivity")}

    def evident(self, puzzle: Puzzle) -> dict[Cell, str]:
        """No line runs through a dot."""
        cores = map(core_of, Galaxies.dots.entries(puzzle))
        pairs = (
            (a, b) for core in cores for a in core for b in puzzle.board.neighbours(a) if b in core
        )
        return {Board.between(*pair): EMPTY for pair in pairs}

    def state(self, puzzle: Puzzle, model: Model) -> None:
        board, drawn, dots = puzzle.board, model.holding(), Galaxies.dots.entries(puzzle)
        owners: dict[Cell, dict[Dot, int]] = {cell: {} for cell in board.cells}
        clauses, cores = list[Clause](), {cell for dot in dots for cell in core_of(dot)}
        for dot, cells in reaches(board, dots).items():
            model.reserve(8 * len(cells))
            half = [cell for cell in cells if cell <= mirrored(cell, dot)]
            for cell, variable in zip(half, model.declare("owners", half, partial(_belongs, dot))):
                owners[cell][dot] = owners[mirrored(cell, dot)][dot] = variable
            clauses += [(owners[cell][dot],) for cell in core_of(dot)]
        for cell, own in owners.items():
            subject = Subject(f"the galaxies that can reach {place(cell)}", "its own")
            model.count(self.name, list(own.values()), 1, 1, subject=subject)
        for edge, pair in board.inner_edges.items():
            for first, second in (pair, pair[::-1]):
                for dot, variable in owners[first].items():
                    other = owners[second].get(dot)
                    clauses.append((-variable, drawn[edge], *filter(None, [other])))
                    if other and first < second:
                        clauses.append(tuple({-variable, -other, -drawn[edge]}))
        model.require(self.name, clauses)

        # A side with no line is a door. Each cell has one, and each leads on to a dot.
        doors = {x: [e for e in Board.sides(x) if e in board.inner_edges] for x in board.cells}
        shut_in = [[-drawn[e] for e in own] for cell, own in doors.items() if cell not in cores]
        model.require("connectivity", shut_in)
        model.joined(
            "connectivity",
            {edge: -drawn[edge] for edge in board.inner_edges},
            lambda edge: [x for cell in board.inner_edges[edge] for x in doors[cell]],
            anchors=[edge for cell in sorted(cores) for edge in doors[cell]],
        )

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        dots, layout = Galaxies.dots.entries(puzzle), puzzle.answer_layout
        at_cell: dict[Cell, list[Dot]] = {cell: [] for cell in puzzle.board.cells}
        for y, x in dots:
            for cell in {
                (y // 2, x // 2),
                (y - y // 2, x // 2),
                (y // 2, x - x // 2),
                (y - y // 2, x - x // 2),
            }:
                at_cell[cell].append((y, x))
        for region in regions_between(rows):
            own, places = {dot for cell in region for dot in at_cell[cell]}, layout.of_cell
            name, at_fault = f"the region at {place(region[0])}", tuple(map(places, region))
            if not own:
                yield Violation("connectivity", f"{name} has no dot", at_fault)
            elif len(own) > 1:
                yield Violation(self.name, f"{name} has {len(own)} dots", at_fault)
            elif any({(y - r, x - c) for r, c in region} != {*region} for y, x in own):
                yield Violation(self.name, f"{name} is not symmetric about its dot", at_fault)

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        from .growth import Growth

        return Growth(puzzle, list(Galaxies.dots.entries(puzzle)), model.holding()).patterns()

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if situation.rule != "connectivity":
            return None
        some = "some cells {are}" if isinstance(situation.constraint, Joined) else "a cell {is}"
        return Phrase(f"{some} cut off from every dot", "each cell needs a way to a dot")

    def moves(self, puzzle: Puzzle, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """The galaxies beside this place are taken away, and others grow there."""
        near = set(puzzle.board.cells_at(at))
        others = (region for region in regions_between(rows) if near.isdisjoint(region))
        kept = {(x[0][0] + x[-1][0], x[0][1] + x[-1][1]): x for x in others}
        for _ in range(3):
            yield _solution(puzzle, random_galaxies(puzzle.board, kept, random))


def _belongs(dot: Dot, cell: Cell) -> str:
    return f"{place(cell)} belongs to {name_of(dot)}"
