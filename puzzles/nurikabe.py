"""Nurikabe: islands of stated sizes in one sea."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache, partial
from itertools import product
from random import Random

from ..core.checking import regions
from ..core.geometry import EMPTY, UNKNOWN, Cell, Rows, distances, neighbours, place
from ..core.puzzle import Puzzle, Solution, Violation
from ..encoder.model import Model
from ..errors import plural
from ..rules.generation import Request, draw
from ..rules.kind import Kind
from ..rules.layers import Numbers
from ..rules.notation import link_of_numbers
from ..rules.pieces import Beside, state_piece
from ..rules.rule import SHADED, Rule
from ..rules.shading import NoSquare, OnePiece


class Islands(Rule):
    """Each clue owns the cells of its island, with a variable for each that it could reach."""

    name, text = "islands", "each unshaded piece holds one clue, which is its size"
    parts: Mapping[str, str] = {"connectivity": "every unshaded cell is joined to a clue"}
    routine = (name,)

    def __init__(self, sizes: Numbers) -> None:
        self.sizes = sizes

    def state(self, puzzle: Puzzle, model: Model) -> None:
        clues, land = self.sizes.stated(puzzle), model.holding(EMPTY)
        beside = cache(partial(neighbours, height=puzzle.height, width=puzzle.width))
        owners: dict[Cell, list[int]] = {cell: [] for cell in land}
        for home, size in clues.items():
            told = size if isinstance(size, int) else None
            when = model.when(self.sizes.noun, *home) if told else ()
            onward = cache(partial(_free, beside, clues, home))
            own = state_piece(model, self.name, home, onward, told, when)
            clauses = []
            for cell, owned in own.items():  # an island takes in all the land beside it
                owners[cell].append(owned)
                clauses += [
                    [-owned, -land[x], *([own[x]] if x in own else [])] for x in beside(cell)
                ]
            model.require(self.name, clauses)
        for cell, candidates in owners.items():
            model.count(self.name, [-land[cell], *candidates], 1, 1)
        model.joined("connectivity", land, beside, anchors=clues)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        clues = self.sizes.stated(puzzle)
        for r, c in clues:
            if rows[r][c] != EMPTY:
                yield Violation(self.name, f"the clue at {place((r, c))} is shaded", ((r, c),))
        for island in regions(rows, EMPTY):
            held, where = [clues[x] for x in island if x in clues], place(island[0])
            if len(held) != 1:
                message = f"the island at {where} has {plural(len(held), 'clue')}"
                yield Violation(self.name if held else "connectivity", message, tuple(island))
            elif held[0] not in (UNKNOWN, len(island)):
                message = f"the island at {where} has {plural(len(island), 'cell')}, not {held[0]}"
                yield Violation(self.name, message, tuple(island))

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        """A clue stays where it is, if it can."""
        old, islands = self.sizes.stated(puzzle), regions(rows, EMPTY)
        homes = (random.choice([x for x in island if x in old] or island) for island in islands)
        return self.sizes.written(puzzle, dict(zip(homes, map(len, islands))))

    def moves(self, puzzle: Puzzle, rows: Rows, at: Cell) -> Iterator[Puzzle]:
        """The clue of this cell's island moves here."""
        for island in regions(rows, EMPTY):
            if at in island:
                others = {x: n for x, n in self.sizes.stated(puzzle).items() if x not in island}
                yield self.sizes.written(puzzle, others | {at: len(island)})


def _free(beside: Beside, clues: Collection[Cell], home: Cell, cell: Cell) -> list[Cell]:
    """The neighbours of a cell that lie neither on nor beside another island's clue."""
    return [x for x in beside(cell) if all(y == home or y not in clues for y in (x, *beside(x)))]


class Nurikabe(Kind):
    """`numbers` has each island's size in one of its cells, `?` if it is not told, else None."""

    kind = "nurikabe"
    titles = ("islands in the stream",)
    link = link_of_numbers("nurikabe", lambda numbers: Nurikabe(numbers=numbers))

    numbers = Numbers(1, marks_cell=True, customary=True)
    rules = Islands(numbers), OnePiece(SHADED), NoSquare(SHADED)

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """The sea grows from one cell, and eats into each island that is still large."""
        height, width, random, deadline = request
        beside = partial(neighbours, height=height, width=width)
        sea, shore = set[Cell](), [(random.randrange(height), random.randrange(width))]
        while shore:
            deadline.check()
            r, c = cell = shore.pop(random.randrange(len(shore)))
            pools = (
                {(r + a, c), (r, c + b), (r + a, c + b)} for a, b in product((1, -1), repeat=2)
            )
            size = random.randint(3, 14)
            if cell not in sea and not any(pool <= sea for pool in pools):
                island = distances(cell, lambda x: [y for y in beside(x) if y not in sea], size + 1)
                if len(island) > size:
                    sea.add(cell)
                    shore += beside(cell)
        return cls.blank(request).with_clues(draw(sea, height, width), request)
