"""Nurikabe: islands of stated sizes in one sea."""

from collections.abc import Collection, Iterator
from functools import cache, partial
from itertools import product

from ...core.checking import regions
from ...core.clue import Clue, Violation
from ...core.geometry import EMPTY, UNKNOWN, Cell, Rows, distances, place
from ...core.puzzle import Puzzle, Solution
from ...encoder.constraints import Joined
from ...encoder.model import Model
from ...kind.addresses import Address, Cells
from ...kind.cell_layers import Numbers
from ...kind.kind import Kind, deferred
from ...kind.making import Request, draw
from ...kind.rule import SHADED, Heavy
from ...kind.wording import Pattern, Phrase, Situation
from ...rules.contacts import CONTACTS, state_contacts
from ...rules.pieces import Beside, SizedPieces, state_piece
from ...rules.shading import NoSquare, OnePiece


class Nurikabe(Kind):
    """`numbers` has each island's size in one of its cells, `?` if it is not known, else None."""

    kind = "nurikabe"
    task = "shade a sea round some islands"
    numbers: Numbers = Numbers(1, marks_cell=True, customary=True)
    rules = deferred(lambda: (Islands(Nurikabe.numbers), OnePiece(SHADED), NoSquare(SHADED)))

    titles = ("islands in the stream",)
    address = Address("nurikabe", Cells(numbers))
    needs_easing = True

    def blemishes(self) -> list[Clue]:
        sizes = Nurikabe.numbers.known(self)
        return [clue for clue in Nurikabe.numbers.clues(self) if sizes[clue.cell] == 1]

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """The sea grows from one cell, and eats into each island that is still large."""
        height, width, random = request
        beside = request.board.neighbours
        sea, shore = set[Cell](), [(random.randrange(height), random.randrange(width))]

        def leaves_a_one(cell: Cell) -> bool:
            land = (x for x in beside(cell) if x not in sea)
            return any(all(y in sea or y == cell for y in beside(x)) for x in land)

        while shore:
            r, c = cell = shore.pop(random.randrange(len(shore)))
            pools = (
                {(r + a, c), (r, c + b), (r + a, c + b)} for a, b in product((1, -1), repeat=2)
            )
            size = random.randint(2, 7)
            if cell not in sea and not any(pool <= sea for pool in pools):
                island = distances(cell, lambda x: [y for y in beside(x) if y not in sea], size + 1)
                if len(island) > size and (random.random() < 0.1 or not leaves_a_one(cell)):
                    sea.add(cell)
                    shore += beside(cell)
        return cls.blank(request).with_clues(draw(sea, height, width), request)


class Islands(SizedPieces):
    """Each clue owns the cells of its island, with a variable for each that it could reach."""

    name, text = (
        "islands",
        (
            "each island of unshaded cells holds one clue, which is its size, and shares "
            "no side with another"
        ),
    )
    parts = {"connectivity": "every unshaded cell is joined to a clue"}
    noun, text_covers_parts = "island", True
    redundant = {CONTACTS: "no ring of islands that touch at corners cuts the sea in two"}
    # Counters in clauses take long to load, but give the solver sums of parts to learn about.
    heavy = Heavy(CONTACTS, 4000, "glucose4")

    def state(self, puzzle: Puzzle, model: Model) -> None:
        clues, land = self.sizes.entries(puzzle), model.holding(EMPTY)
        beside = puzzle.board.neighbours
        owners: dict[Cell, list[int]] = {cell: [] for cell in land}
        islands = []
        for home, size in clues.items():
            known = size if isinstance(size, int) else None
            when = model.when(self.sizes.noun, *home) if known else ()
            onward = cache(partial(_free, beside, clues, home))
            own = state_piece(model, self.name, home, onward, known, when)
            islands.append(own)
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
        if CONTACTS in model.redundant:
            state_contacts(model, land, islands)
            if UNKNOWN not in clues.values() and len(land) - sum(clues.values()) > 1:
                model.require(CONTACTS, [[land[x], *(-land[y] for y in beside(x))] for x in land])

    def evident(self, puzzle: Puzzle) -> dict[Cell, str]:
        return dict.fromkeys(self.sizes.entries(puzzle), EMPTY)

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        from .growth import Growth

        return Growth(puzzle, self.sizes.entries(puzzle), model.holding(EMPTY)).patterns()

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if not isinstance(situation.constraint, Joined):
            return None
        broken, cells = "{cell} {is} cut off from every clue", [*situation.seen, *situation.found]
        return Phrase(broken, "the sea cuts some cells off from every clue", cells[:1])

    def pieces(self, rows: Rows) -> list[list[Cell]]:
        return regions(rows, EMPTY)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        clues = self.sizes.entries(puzzle)
        for r, c in clues:
            if rows[r][c] != EMPTY:
                yield Violation(self.name, f"the clue at {place((r, c))} is shaded", ((r, c),))
        for fault in super().check(puzzle, rows):
            is_adrift = clues.keys().isdisjoint(fault.cells)
            yield Violation("connectivity", fault.message, fault.cells) if is_adrift else fault


def _free(beside: Beside, clues: Collection[Cell], home: Cell, cell: Cell) -> list[Cell]:
    """The neighbours of a cell that lie neither on nor beside another island's clue."""
    return [x for x in beside(cell) if all(y == home or y not in clues for y in (x, *beside(x)))]
