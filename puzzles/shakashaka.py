"""Shakashaka: black triangles that leave only white rectangles, upright or on their corners."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, product
from random import Random
from typing import Any

from ..core.checking import pieces
from ..core.clue import Clue, Violation
from ..core.geometry import EMPTY, FILLED, SIDES, UNKNOWN, Cell, Rows, Step, place
from ..core.puzzle import Puzzle, Solution
from ..core.validate import BLANKS
from ..encoder.automata import Automaton, automaton_of_table
from ..kind.addresses import Address, Cells
from ..kind.answers import Symbols
from ..kind.cell_layers import Numbers
from ..kind.groups import beside
from ..kind.kind import Kind, deferred
from ..kind.layers import entries_of
from ..kind.making import Request
from ..kind.rule import Symbol
from ..kind.wording import Phrase
from ..notation.codes import UP_TO_FOUR
from ..notation.tables import Table, Tables
from ..rules.counting import Clear, CountIn
from ..rules.demands import ByDemands, Demand
from ..views.icons import Icon

#: Each triangle's symbol, which looks like its right angle, and the corner in which that lies.
_CORNERS = {"F": "nw", "7": "ne", "L": "sw", "J": "se"}
_WORDS = {"F": "top left", "7": "top right", "L": "bottom left", "J": "bottom right"}
_GLYPHS = {
    symbol: Icon(
        _WORDS[symbol],
        symbol,
        fancy,
        svg=f'<path d="M-13 -13h26l-26 26z" fill="currentColor" transform="rotate({turn})"/>',
    )
    for symbol, fancy, turn in zip("F7LJ", "◤◥◣◢", (0, 90, 270, 180))
}


class Walls(Numbers):
    """Black cells, some with a number. A collection may write 5 for one that has none."""

    def from_text(self, tables: Tables) -> Any:
        if not tables.has_size:
            return super().from_text(tables)
        return tables.take(lambda x: None if x in BLANKS else self.valid_entry(x.replace("5", "x")))


class Shakashaka(Kind):
    """`walls` has each black cell's number, `?` for one with none, and None for a white cell.

    An answer has `F`, `7`, `L` or `J` for a triangle with its right angle where the symbol has one.
    """

    kind = "shakashaka"
    task = "put black triangles, each half a cell, in some white cells"
    walls: Walls = Walls(0, 4, marks_cell=True, icon="wall")
    answer = Symbols(*(Symbol(x, f"black at the {y}") for x, y in _WORDS.items()), glyphs=_GLYPHS)
    rules = deferred(
        lambda: (
            Clear("walls", Shakashaka.walls, "a black cell holds no triangle"),
            CountIn(
                Shakashaka.walls,
                beside,
                Symbol(FILLED, "triangles"),
                "a number counts the triangles at its sides",
            ),
            WhiteRectangles(),
        )
    )

    address = Address("shakashaka", Cells(walls, UP_TO_FOUR))

    def most_conflicts(self) -> int:
        return 1

    def collected_answer(self, table: Table) -> Rows:
        symbols = {corner: symbol for symbol, corner in _CORNERS.items()}
        return tuple("".join(symbols.get(cell, EMPTY) for cell in row) for row in table)

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """Of a few boards, it takes the one with the fewest black cells."""
        blank = cls.blank(request)
        boards = (_filled_up(blank, {}, request.random) for _ in range(3))
        best: Any = min(boards, key=lambda made: len(cls.walls.entries(made.puzzle)))
        return Solution(best.puzzle.with_all_clues(best.rows), best.rows)


class WhiteRectangles(ByDemands):
    """A white area is a rectangle if, at each corner, it has an angle of 90, 180 or 360 degrees.

    That is the model of Demaine, Okamoto, Uehara and Uno (2014). The check measures the areas.
    """

    name, text = "rectangles", "each white area is a rectangle, upright or standing on a corner"

    def all_demands(self, puzzle: Any) -> Iterator[tuple[None, list[Demand]]]:
        white = set(puzzle.board.cells).difference(Shakashaka.walls.entries(puzzle))
        for r, c in puzzle.board.corners:
            cells = [(r - 1, c - 1), (r - 1, c), (r, c - 1), (r, c)]
            if any(are_white := tuple(cell in white for cell in cells)):
                yield None, [Demand([x for x in cells if x in white], _at_a_corner(are_white))]

    def phrase_for(self, puzzle: Any, clue: Clue | None, cells: Sequence[Cell]) -> Phrase:
        so = "white must make right angles or straight ones where the marked cells meet"
        return Phrase("a white area {cannot} be a rectangle {at cell}", so)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        walls = Shakashaka.walls.entries(puzzle)
        quarters = {
            (cell, step)
            for cell, symbol in entries_of(rows).items()
            for step, way in zip(SIDES, "nesw")
            if cell not in walls and way not in _CORNERS.get(symbol, "")
        }
        for area in pieces(sorted(quarters), _next_quarters):
            if not _is_rectangle(area):
                cells = tuple(sorted({cell for cell, _ in area}))
                yield Violation(
                    self.name, f"the white area at {place(cells[0])} is no rectangle", cells
                )

    def moves(self, puzzle: Puzzle, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """The tilted rectangles near a cell are taken away, and others are laid."""
        near = {at, *puzzle.board.around(at)}
        kept = {x: y for own in _tilted_in(rows) if near.isdisjoint(own) for x, y in own.items()}
        for _ in range(3):
            yield _filled_up(puzzle, kept, random)


@cache
def _at_a_corner(are_white: tuple[bool, ...]) -> Automaton:
    """Return the automaton for the white ones of the four cells at a corner, in reading order."""
    allowed = set()
    for held in product(*("F7LJ." if is_white else FILLED for is_white in are_white)):
        # Clockwise from the left, each cell has two wedges of 45 degrees, each along one side.
        sides = zip([held[i] for i in (0, 0, 1, 1, 3, 3, 2, 2)], "sewsnwen")
        wedges = [x != FILLED and side not in _CORNERS.get(x, "") for x, side in sides]
        start = wedges.index(False) if False in wedges else 0
        runs = groupby(wedges[start:] + wedges[:start])
        if all(len(list(run)) in (2, 4, 8) for is_white, run in runs if is_white):
            allowed.add("".join(held).replace(FILLED, ""))
    return automaton_of_table(frozenset(allowed), sum(are_white))


# ---- The check. A cell's diagonals part it into four quarters, each known by its side.

Quarter = tuple[Cell, Step]


def _next_quarters(quarter: Quarter) -> list[Quarter]:
    (r, c), (down, right) = quarter
    across = (r + down, c + right), (-down, -right)
    return [across, ((r, c), (right, down)), ((r, c), (-right, -down))]


def _is_rectangle(area: Sequence[Quarter]) -> bool:
    """Return whether an area is as large as the upright box round it, or as the tilted one."""
    points = [
        (2 * r + a * reach + b * side, 2 * c + b * reach + a * side)
        for (r, c), (a, b) in area
        for reach, side in ((0, 0), (1, 1), (1, -1))
    ]
    lines = zip(*((y, x, y + x, y - x) for y, x in points))
    high, wide, long, broad = (max(own) - min(own) for own in lines)
    return len(area) in (high * wide, long * broad / 2)


# ---- A new puzzle


def _tilted(top: Cell, right: int, left: int) -> dict[Cell, str]:
    """Return the cells of a tilted rectangle, by its top corner and the lengths of its sides."""
    r, c = top
    cells: dict[Cell, str] = {}
    for i in range(right + left):
        first = c - 1 - i if i < left else c - 2 * left + i
        last = c + i if i < right else c + 2 * right - 1 - i
        cells |= {(r + i, x): EMPTY for x in range(first, last)}
        cells |= {
            (r + i, first): "F" if i < left else "L",
            (r + i, last): "7" if i < right else "J",
        }
    return cells


def _tilted_in(rows: Rows) -> Iterator[dict[Cell, str]]:
    held = entries_of(rows)
    for (r, c), symbol in held.items():
        if symbol == "7" and held.get((r, c - 1)) == "F":
            right = next(i for i in range(len(rows)) if held.get((r + i, c + i)) != "7")
            left = next(i for i in range(len(rows)) if held.get((r + i, c - 1 - i)) != "F")
            yield _tilted((r, c), right, left)


def _filled_up(puzzle: Puzzle, kept: dict[Cell, str], random: Random) -> Solution:
    """Lay tilted rectangles while any fits. Of the cells that are left, no two white ones meet."""
    board, held = puzzle.board, dict(kept)
    shapes = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2)]
    for top in board.cells:
        for shape in sorted(shapes, key=lambda x: random.random() / sum(x)):
            cells = _tilted(top, *shape)
            if all(board.has(cell) and cell not in held for cell in cells):
                held |= cells
    white, walls = set[Cell](), {}
    for cell in random.sample(board.cells, len(board.cells)):
        if cell not in held and white.isdisjoint(board.neighbours(cell)) and random.random() < 0.8:
            white.add(cell)
        elif cell not in held:
            walls[cell] = UNKNOWN
    rows = tuple("".join(held.get(cell, EMPTY) for cell in row) for row in board.rows)
    return Solution(Shakashaka.walls.with_entries(puzzle, walls), rows)
