"""Shikaku: a rectangle round each number."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice, product
from math import prod
from typing import Any, Self

from ..core.checking import regions
from ..core.geometry import (
    EMPTY,
    FILLED,
    UNKNOWN,
    Cell,
    Rows,
    place,
)
from ..core.limits import MAX_CLAUSES
from ..core.parsing.streams import (
    runs_of_blanks,
    size_in,
)
from ..core.puzzle import Puzzle, Solution, Violation
from ..encoder.model import Model
from ..rules.addresses import Address, Code
from ..rules.answers import Fences
from ..rules.counting import (
    ray,
)
from ..rules.generation import Request
from ..rules.kind import Kind
from ..rules.layers import Numbers, table_of
from ..rules.pieces import SizedPieces
from ..rules.rooms import Box, random_boxes
from ..rules.wording import lines_in_words
from ..views.picture import Picture


class Rectangles(SizedPieces):
    """Each clue chooses one rectangle. A side is drawn unless a chosen one lies across it."""

    name, text = (
        "rectangles",
        "the lines cut the board into rectangles, each with one clue, its area",
    )
    parts: Mapping[str, str] = {"lines": "the frame is drawn, and no line lies within a rectangle"}
    noun, routine = "piece", (name, "lines")

    def state(self, puzzle: Puzzle, model: Model) -> None:
        clues, over = self.sizes.stated(puzzle), defaultdict[Cell, list[int]](list)
        for home, size in clues.items():
            (area,) = model.firm([size]) or [UNKNOWN]
            boxes = list(islice(_boxes(puzzle, home, area, clues), MAX_CLAUSES // 100))
            model.reserve(sum(3 * len(rows) * len(cols) for rows, cols in boxes))
            chosen = model.declare("rectangles", boxes, _is_cut_out)
            when = () if size == UNKNOWN else model.when(self.sizes.noun, *home)
            right = [x for x, (a, b) in zip(chosen, boxes) if size in (UNKNOWN, len(a) * len(b))]
            subject = f"the rectangles for the {size} at {place(home)}", "cut out"
            model.count(self.name, right, 1, 1, when, subject)
            for variable, box in zip(chosen, boxes):
                down, across = (range(2 * x.start + 1, 2 * x.stop) for x in box)
                for at in product(down, across):
                    over[at].append(variable)
        for r, c in product(range(puzzle.height), range(puzzle.width)):
            subject = f"the rectangles over {place((r, c))}", "cut out"
            model.count(self.name, over[2 * r + 1, 2 * c + 1], 1, 1, of=subject)
        model.define("lines", [(x, [-y for y in over[at]]) for at, x in model.holding().items()])

    def pieces(self, rows: Rows) -> list[list[Cell]]:
        open_places = [
            "".join(x if (r | c) % 2 else FILLED for c, x in enumerate(row))
            for r, row in enumerate(rows)
        ]
        found = ([(r // 2, c // 2) for r, c in x if r * c % 2] for x in regions(open_places, EMPTY))
        return sorted(found)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        yield from super().check(puzzle, rows)
        layout, labels = puzzle.answer_layout, dict[Cell, int]()
        for label, piece in enumerate(self.pieces(rows)):
            labels |= dict.fromkeys(places := tuple(map(layout.of_cell, piece)), label)
            if prod(len(set(axis)) for axis in zip(*piece)) != len(piece):
                yield Violation(
                    self.name, f"the piece at {place(piece[0])} is no rectangle", places
                )
        for r, c in layout.places:
            a, b = ((r, c - 1), (r, c + 1)) if r % 2 else ((r - 1, c), (r + 1, c))
            if (rows[r][c] == EMPTY) != (labels.get(a) == labels.get(b)):
                fault = "is left out" if rows[r][c] == EMPTY else "is drawn, but parts nothing"
                yield Violation("lines", f"{layout.name((r, c))} {fault}", ((r, c),))


def _boxes(puzzle: Puzzle, home: Cell, area: Any, clues: Collection[Cell]) -> Iterator[Box]:
    """The rectangles of this area, or of any, that hold this clue and no other."""
    (r, c), limit = home, puzzle.height * puzzle.width if area == UNKNOWN else area

    def reach(cell: Cell, step: Cell) -> int:
        cells = ray(puzzle, cell, step)[: limit - 1]
        return next((i for i, x in enumerate(cells) if x in clues), len(cells))

    rows = range(r - reach(home, (-1, 0)), r + reach(home, (1, 0)) + 1)
    lefts, rights = ({y: c + way * reach((y, c), (0, way)) for y in rows} for way in (-1, 1))
    for top, bottom in product(range(rows.start, r + 1), range(r + 1, rows.stop + 1)):
        span = range(top, bottom)
        if area == UNKNOWN or area % len(span) == 0:
            low, high = max(lefts[y] for y in span), min(rights[y] for y in span)
            for width in range(1, high - low + 2) if area == UNKNOWN else [area // len(span)]:
                for left in range(max(low, c - width + 1), min(c, high - width + 1) + 1):
                    yield span, range(left, left + width)


def _is_cut_out(box: Box) -> str:
    return (
        f"{lines_in_words('row', box[0])} of {lines_in_words('column', box[1])} are one rectangle"
    )


class Shikaku(Kind):
    """`numbers` has each rectangle's area in one of its cells, `?` if it is not told, else None."""

    kind = "shikaku"
    is_tight = True
    titles = ("rectangles", "divide by box", "sikaku")
    game = "rect"

    numbers = Numbers(1, marks_cell=True, customary=True)
    answer = Fences()
    rules = (Rectangles(numbers),)
    link = Address("shikaku", Code(numbers))

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        return super().picture(rows)._replace(ruled=max(self.height, self.width))

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        return cls(numbers=runs_of_blanks(description, *size_in(parameters, r"(e[\d.]+)?a?")))

    @classmethod
    def plant(cls, request: Request) -> Solution:
        height, width, random, _ = request
        boxes = random_boxes(height, width, random)
        labels = table_of(
            {cell: str(box) for box in boxes for cell in product(*box)}, height, width
        )
        return cls.blank(request).with_clues(cls.answer.stated(labels), request)
