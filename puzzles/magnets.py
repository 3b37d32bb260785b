"""Magnets: some dominoes are magnets, and like poles never meet."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress
from random import Random
from typing import Any, Self

from ..core.board import Board
from ..core.clue import Clue, Violation
from ..core.geometry import EMPTY, UNKNOWN, Cell, Rows, place, to_rows
from ..core.puzzle import Puzzle, Solution
from ..encoder.automata import Automaton, automaton_of_table
from ..errors import InputError, quoted
from ..kind.addresses import ADDRESS, Address, Borders, Fields, Part
from ..kind.answers import Symbols
from ..kind.kind import Kind, deferred
from ..kind.layers import P, entries_of, table_of
from ..kind.making import Request
from ..kind.rooms import Rooms
from ..kind.rule import Symbol
from ..kind.sides import Side
from ..kind.wording import Phrase, Situation
from ..notation.codes import BITS, SMALL_NUMBERS, Packed, Stream
from ..notation.game_ids import size_in
from ..notation.tables import Table, Tables
from ..planting.rooms import random_dominoes
from ..rules.demands import ByDemands, Demand
from ..rules.lines import SymbolTallies
from ..rules.shading import Apart
from ..views.icons import Icon
from ..views.picture import Picture

PLUS, MINUS = Symbol("+", "positive"), Symbol("-", "negative")
_POLE = (
    '<path d="M-12 -12h24v24h-24z" fill="{}"/>'
    '<path d="{}" stroke="currentColor" stroke-width="2.4"/>'
)
_GLYPHS = {
    "+": Icon("plus", "+", svg=_POLE.format("#e0313130", "M-6 0h12M0 -6v12")),
    "-": Icon("minus", "-", svg=_POLE.format("#1971c230", "M-6 0h12")),
}


class Plates(Rooms):
    """Rooms, which in a new puzzle are dominoes and stay so."""

    def blank(self, request: Request) -> Any:
        labels = {x: label for label, own in enumerate(random_dominoes(request)) for x in own}
        return table_of(labels, request.height, request.width)

    def moves(self, puzzle: P, cell: Cell) -> Iterator[P]:
        return iter(())


class Magnets(Kind):
    """`plates` has a label for each cell. `top` and `left` count `+`, and the other sides `-`."""

    kind = "magnets"
    task = "make some of the plates magnets"
    top: Side = Side("top", "the tally of {number} + for {line}", customary=True)
    bottom: Side = Side("bottom", "the tally of {number} - for {line}", customary=True)
    left: Side = Side("left", "the tally of {number} + for {line}", customary=True)
    right: Side = Side("right", "the tally of {number} - for {line}", customary=True)
    plates: Plates = Plates()
    answer = Symbols(PLUS, MINUS, glyphs=_GLYPHS)
    rules = deferred(
        lambda: (
            Poles(),
            Repelling(PLUS),
            Repelling(MINUS),
            SymbolTallies(
                "plus tallies",
                (Magnets.top, Magnets.left),
                PLUS,
                "a number above or on the left counts the positive poles in its line",
            ),
            SymbolTallies(
                "minus tallies",
                (Magnets.bottom, Magnets.right),
                MINUS,
                "a number below or on the right counts the negative ones",
            ),
        )
    )

    titles = ("magnetic", "magnete")
    other_variants = "anti\\w*"
    game, game_sign = "magnets", r",[LRTB*]+$"
    address = deferred(lambda: Address("magnets", _Tallies(), Borders(Magnets.plates), _Given()))

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        return super().picture(rows).noting("+ top and left; - bottom and right")

    @classmethod
    def fields_in(cls, tables: Tables) -> dict[str, Any]:
        """A collection may have a table of given cells before the plates, with `x` for neutral."""
        fields: dict[str, Any] = tables.take_sides(("top", "bottom", "left", "right"))
        if tables.has_size and len(tables.rest) == 2 * tables.stated_size[0]:
            fields["grid"] = tables.take({".": UNKNOWN, "x": EMPTY, "+": "+", "-": "-"}.get)
        return fields | {"plates": cls.plates.from_text(tables)}

    def collected_answer(self, table: Table) -> Rows:
        return tuple("".join(row).replace("x", EMPTY) for row in table)

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """The tallies of `+` and of `-`, each by columns and rows; then each cell's half."""
        (height, width), (*tallies, halves) = (
            size_in(parameters, r"(d\w)?s?"),
            description.split(","),
        )
        if len(tallies) != 4 or not re.fullmatch(
            rf"[LRTB*]{{{min(height * width, 10**6)}}}", halves
        ):
            raise InputError(
                f"expected four lists of tallies, and {height * width} halves of plates"
            )
        if stray := re.sub(r"[0-9a-z.]", "", "".join(tallies)):
            raise InputError(f"unknown symbol {quoted(stray[0])} in the game ID")
        top, left, bottom, right = ([None if x == "." else int(x, 36) for x in y] for y in tallies)
        rows = to_rows(halves, width)
        first = {(r, c): (r - (x == "B"), c - (x == "R")) for (r, c), x in entries_of(rows).items()}
        plates = table_of({cell: str(own) for cell, own in first.items()}, height, width)
        grid = [re.sub("[LRTB]", UNKNOWN, row).replace("*", EMPTY) for row in rows]
        return cls(top=top, bottom=bottom, left=left, right=right, plates=plates, grid=grid)

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """Most plates become magnets, where their poles allow."""
        blank, random = cls.blank(request), request.random
        plates, poles = [x for x in cls.plates.cells(blank) if x[1:]], dict[Cell, str]()
        for plate in random.sample(plates, len(plates)):
            for turned in random.sample(["+-", "-+"], 2) if random.random() < 0.9 else ():
                near = (map(poles.get, blank.board.neighbours(cell)) for cell in plate)
                if plate[0] not in poles and all(x not in own for x, own in zip(turned, near)):
                    poles.update(zip(plate, turned))
        rows = tuple("".join(poles.get(cell, EMPTY) for cell in row) for row in blank.board.rows)
        return blank.with_clues(rows, request)


class Poles(ByDemands):
    """As on puzz.link, a larger plate holds at most one magnet, and a lone cell anything."""

    name, text = "plates", "a plate is empty, or a magnet with a positive and a negative half"

    def all_demands(self, puzzle: Any) -> Iterator[tuple[None, list[Demand]]]:
        for cells in Magnets.plates.cells(puzzle):
            index = {cell: i for i, cell in enumerate(cells)}
            pairs = [
                (index[a], index[b])
                for a in cells
                for b in puzzle.board.neighbours(a)
                if b in index
            ]
            if pairs:
                yield None, [Demand(cells, _one_magnet(len(cells), tuple(pairs)))]

    def phrase_for(self, puzzle: Any, clue: Clue | None, cells: Sequence[Cell]) -> Phrase:
        plate = f"the plate at {place(cells[0])}"
        return Phrase(
            f"{plate} {{is}} neither empty nor a magnet", f"{plate} has both poles or none"
        )

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for cells in Magnets.plates.cells(puzzle):
            poles = [(r, c) for r, c in cells if rows[r][c] != EMPTY]
            has_both = sorted(rows[r][c] for r, c in poles) == ["+", "-"]
            if (
                poles
                and cells[1:]
                and not (has_both and poles[0] in puzzle.board.neighbours(poles[1]))
            ):
                message = f"the plate at {place(cells[0])} is neither empty nor a magnet"
                yield Violation(self.name, message, tuple(cells))

    def moves(self, puzzle: Puzzle, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """A plate near this cell turns round, or becomes empty, or becomes a magnet."""
        for cell in (at, *puzzle.board.neighbours(at)):
            for poles in ("+-", "-+", EMPTY * 2):
                held = entries_of(rows) | dict(zip(Magnets.plates.around(puzzle, cell), poles))
                yield Solution(puzzle, to_rows("".join(held.values()), puzzle.width))


@lru_cache(maxsize=64)
def _one_magnet(size: int, pairs: tuple[tuple[int, int], ...]) -> Automaton:
    magnets = ("".join({a: "+", b: "-"}.get(i, EMPTY) for i in range(size)) for a, b in pairs)
    return automaton_of_table(frozenset([EMPTY * size, *magnets]), size)


class Repelling(Apart):
    """Two equal poles never share a side, which a person sees at a glance."""

    def __init__(self, pole: Symbol) -> None:
        super().__init__(pole)
        self.text, self.routine = f"two {pole.word} poles never share a side", (self.name,)

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        broken = f"two {self.word} poles {{are}} side by side {{at cell}}"
        return Phrase(broken, "like poles never share a side", [*situation.seen][:1])


# ---- puzz.link's address


class _Tallies(Part):
    """For each column and then each row, its tally of `-` and its tally of `+`."""

    layers = Magnets.bottom, Magnets.top, Magnets.right, Magnets.left

    def read(self, body: Stream, board: Board, before: Fields) -> Fields:
        numbers = SMALL_NUMBERS.read(body, 2 * (board.width + board.height))
        cols, rows = numbers[: 2 * board.width], numbers[2 * board.width :]
        return {"bottom": cols[::2], "top": cols[1::2], "right": rows[::2], "left": rows[1::2]}

    def write(self, puzzle: Any) -> str:
        pairs = [*zip(puzzle.bottom, puzzle.top), *zip(puzzle.right, puzzle.left)]
        return SMALL_NUMBERS.write(list(chain.from_iterable(pairs)))


class _Given(Part):
    """If there are any: the given poles, and then the cells that are out of play."""

    holds_givens, _POLES = True, Packed((UNKNOWN, "+", "-"), 3)

    def read(self, body: Stream, board: Board, before: Fields) -> Fields:
        if body.is_at_end:
            return {}
        grid = dict(zip(board.cells, self._POLES.read(body, len(board.cells))))
        holes = [] if body.is_at_end else [*compress(board.cells, BITS.read(body, len(grid)))]
        plates = entries_of(before["plates"]) | {cell: str(cell) for cell in holes}
        tables = {"grid": grid | dict.fromkeys(holes, EMPTY), "plates": plates}
        return {key: table_of(own, board.height, board.width) for key, own in tables.items()}

    def write(self, puzzle: Any) -> str:
        for cell, symbol in puzzle.givens.items():
            if symbol == EMPTY and Magnets.plates.around(puzzle, cell)[1:]:
                raise InputError(f"{ADDRESS} cannot hold {puzzle.describe(Clue('given', *cell))}")
        grid = "".join(puzzle.grid or ())
        return self._POLES.write(grid.replace(EMPTY, UNKNOWN)) + BITS.write(
            [x == EMPTY for x in grid]
        )
