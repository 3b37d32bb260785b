"""Shikaku: a rectangle round each number."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import product
from math import prod
from operator import and_, or_
from typing import Any, Self

from ..core.board import Board
from ..core.checking import regions_between
from ..core.clue import Clue, Violation
from ..core.geometry import EMPTY, FILLED, UNKNOWN, Cell, Rows, place
from ..core.puzzle import Puzzle, Solution
from ..core.words import lines_in_words
from ..encoder.constraints import Subject
from ..encoder.model import Model
from ..kind.addresses import Address, Cells
from ..kind.cell_layers import Numbers
from ..kind.drawings import Fences
from ..kind.kind import Kind, deferred
from ..kind.layers import table_of
from ..kind.making import Request
from ..kind.patterns import one_of
from ..kind.rooms import Box, random_boxes
from ..kind.wording import Pattern
from ..notation.game_ids import runs_of_blanks, size_in
from ..rules.pieces import SizedPieces
from ..views.picture import Picture


class Shikaku(Kind):
    """`numbers` has each rectangle's area in one of its cells, or `?` if it is not known."""

    kind = "shikaku"
    task = "draw lines along the sides of cells"
    numbers: Numbers = Numbers(1, marks_cell=True, customary=True)
    answer = Fences()
    rules = deferred(lambda: (Rectangles(Shikaku.numbers),))

    is_tight = True
    titles = ("rectangles", "divide by box", "sikaku")
    game = "rect"
    address = Address("shikaku", Cells(numbers))

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        return super().picture(rows)._replace(ruled=max(self.height, self.width))

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        return cls(numbers=runs_of_blanks(description, *size_in(parameters, r"(e[\d.]+)?a?")))

    def is_from_game(self) -> bool:
        return sum(Shikaku.numbers.known(self).values()) == self.height * self.width

    @classmethod
    def plant(cls, request: Request) -> Solution:
        height, width, _ = request
        boxes = random_boxes(request)
        labels = table_of(
            {cell: str(box) for box in boxes for cell in product(*box)}, height, width
        )
        return cls.blank(request).with_clues(cls.answer.collected(labels), request)


class Rectangles(SizedPieces):
    """Each clue chooses one rectangle. A side is drawn unless a chosen one lies across it."""

    name, text = (
        "rectangles",
        "the lines cut the board into rectangles, each with one clue, its area",
    )
    parts = {"lines": "the frame is drawn, and no line lies within a rectangle"}
    noun, text_covers_parts = "piece", True
    rests_on = {name: ("lines",), "lines": (name,)}

    def evident(self, puzzle: Puzzle) -> dict[Cell, str]:
        return dict.fromkeys(puzzle.board.frame, FILLED)

    def state(self, puzzle: Puzzle, model: Model) -> None:
        clues, stride = self.sizes.entries(puzzle), model.layout.width
        over = [tuple[int, ...]()] * (model.layout.height * stride)  # each place's rectangles
        areas = dict(model.fixed_clues(clues.items()))
        taken = sum(1 << r * puzzle.width + c for r, c in clues)
        fitting = {x: _boxes(model, puzzle, x, areas.get(x, UNKNOWN), taken) for x in clues}
        if model.presolve:
            _narrow(list(fitting.values()))
        for home, size in clues.items():
            boxes = list(fitting[home].values())
            model.reserve(sum([3 * len(rows) * len(cols) for rows, cols in boxes]))
            chosen = model.declare("rectangles", boxes, _is_cut_out)
            when = () if size == UNKNOWN else model.when(self.sizes.noun, *home)
            right = [x for x, (a, b) in zip(chosen, boxes) if size in (UNKNOWN, len(a) * len(b))]
            subject = Subject(f"the rectangles for the {size} at {place(home)}", "cut out")
            model.count(self.name, right, 1, 1, when, subject)
            for variable, (rows, cols) in zip(chosen, boxes):
                for start in range((2 * rows.start + 1) * stride, 2 * rows.stop * stride, stride):
                    for at in range(start + 2 * cols.start + 1, start + 2 * cols.stop):
                        over[at] += (variable,)
        cells = puzzle.board.cells
        covers = {over[(2 * r + 1) * stride + 2 * c + 1]: (r, c) for r, c in cells}
        for variables, cell in covers.items():
            subject = Subject(f"the rectangles over {place(cell)}", "cut out")
            model.count(self.name, variables, 1, 1, subject=subject)
        sides = list(zip(model.cells, over[1::2]))
        drawn = [side for side, across in sides if not across]
        model.count("lines", drawn, len(drawn), len(drawn))
        model.define("lines", [(side, [-x for x in across]) for side, across in sides if across])

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        clues, drawn = self.sizes.entries(puzzle), model.holding()
        taken = sum(1 << r * puzzle.width + c for r, c in clues)
        frame = _outline(drawn, range(puzzle.height), range(puzzle.width))
        yield one_of("lines", None, [[x for x in frame if x > 0]], "the board", "have its frame")
        outlines, over = list[list[int]](), defaultdict[Cell, list[int]](list)
        for home, size in clues.items():
            first = len(outlines)
            for box in _boxes(model, puzzle, home, size, taken).values():
                for cell in product(*box):
                    over[cell].append(len(outlines))
                outlines.append(_outline(drawn, *box))
            if size != UNKNOWN:
                clue, ways = Clue(self.sizes.noun, *home), outlines[first:]
                yield one_of(self.name, clue, ways, puzzle.describe(clue), "get its rectangle")
        # Cells that the same rectangles cover have the same to say, so the first speaks for all.
        speakers: dict[tuple[int, ...], Cell] = {}
        for cell in puzzle.board.cells:
            if not isinstance(clues.get(cell), int):
                speakers.setdefault(tuple(over[cell]), cell)
        for covering, cell in speakers.items():
            ways, at = [outlines[index] for index in covering], model.layout.of_cell(cell)
            yield one_of(self.name, None, ways, place(cell), "lie in a rectangle", [at])

    def pieces(self, rows: Rows) -> list[list[Cell]]:
        return regions_between(rows)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        yield from self.misfits(puzzle, pieces := self.pieces(rows))
        layout, labels = puzzle.answer_layout, dict[Cell, int]()
        for label, piece in enumerate(pieces):
            labels |= dict.fromkeys(piece, label)
            if prod(map(len, map(set, zip(*piece)))) != len(piece):
                message = f"the piece at {place(piece[0])} is no rectangle"
                yield Violation(self.name, message, tuple(map(layout.of_cell, piece)))
        for r, c in layout.places:
            before, after = Board.cells_at((r, c))
            parts_two = labels.get(before) != labels.get(after)
            if (rows[r][c] == EMPTY) == parts_two:
                fault = "is left out" if parts_two else "is drawn, but parts nothing"
                yield Violation("lines", f"{layout.name((r, c))} {fault}", ((r, c),))


def _boxes(model: Model, puzzle: Puzzle, home: Cell, area: Any, taken: int) -> dict[int, Box]:
    """The rectangles of this area, or of any, that hold this clue and no other.

    Each stands under the set of its cells, which like `taken` is the bits of a number.
    """
    (r, c), height, width, boxes = home, puzzle.height, puzzle.width, {}
    others = taken ^ 1 << r * width + c
    if area == UNKNOWN:
        shapes = list(product(range(1, height + 1), range(1, width + 1)))
    else:
        shapes = [
            (high, area // high) for high in range(1, min(area, height) + 1) if area % high == 0
        ]
    for high, wide in shapes:
        lefts = range(max(c - wide + 1, 0), min(c, width - wide) + 1)
        cells = ((1 << wide) - 1) * ((1 << high * width) - 1) // ((1 << width) - 1) if lefts else 0
        for top, left in product(range(max(r - high + 1, 0), min(r, height - high) + 1), lefts):
            if not others & (box := cells << top * width + left):
                boxes[box] = range(top, top + high), range(left, left + wide)
    model.reserve(len(boxes) * (1 + taken.bit_length() // 500))
    return boxes


def _outline(drawn: Mapping[Cell, int], rows: range, cols: range) -> list[int]:
    """Return the literals that draw a rectangle's sides, and no line within it."""
    ys, xs = (range(2 * own.start, 2 * own.stop + 1) for own in (rows, cols))
    sides = ((y, x) for y, x in product(ys, xs) if (y + x) % 2)
    return [
        drawn[y, x] if y in (ys[0], ys[-1]) or x in (xs[0], xs[-1]) else -drawn[y, x]
        for y, x in sides
    ]


def _narrow(choices: list[dict[int, Box]]) -> None:
    """Drop each rectangle that has a cell of which another clue is sure."""
    sure, before = [0] * len(choices), -1
    while (every := reduce(or_, sure, 0)) != before:
        before = every
        for i, boxes in enumerate(choices):
            others = every & ~sure[i]
            for box in [box for box in boxes if box & others]:
                del boxes[box]
            sure[i] = reduce(and_, boxes) if boxes else sure[i]
            every |= sure[i]


def _is_cut_out(box: Box) -> str:
    return (
        f"{lines_in_words('row', box[0])} of {lines_in_words('column', box[1])} are one rectangle"
    )
