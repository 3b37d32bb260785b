"""Hitori's rules in a solver's words."""

from collections.abc import Iterator
from itertools import pairwise

from ...core.geometry import Cell, neighbours, place
from ...rules.wording import Phrase, Situation, Wording, cells_in_words
from .puzzle import Hitori

_RULES = {
    "no repeats": "no number stays unshaded twice in a row or column",
    "shaded cells apart": "shaded cells never share a side",
    "connectivity": "the unshaded cells are all joined",
    "rings": "no cell has all its neighbours shaded",
    "sandwich": "a cell between two equal numbers is unshaded",
    "pair": "where two equal numbers are neighbours, the others in their line are shaded",
}


def _phrase(puzzle: Hitori, situation: Situation) -> Phrase | None:
    rule, cells = situation.rule, [*situation.seen, *situation.found]
    if len(situation.model.cells) == 1:
        return Phrase("no cell {is} unshaded", "at least one cell stays unshaded")
    first, where = cells[0], place(cells[0])
    number = puzzle.numbers[first[0]][first[1]]
    if rule == "no repeats":
        line = f"row {first[0] + 1}" if first[0] == cells[-1][0] else f"column {first[1] + 1}"
        so = f"the {number} at {where} is unshaded, and may not repeat"
        return Phrase(f"{line} {{has}} two unshaded {number}s", so, [first])
    if rule == "shaded cells apart":
        so = f"{where} is shaded, and shaded cells never share a side"
        return Phrase(
            f"two shaded cells {{are}} side by side, at {cells_in_words(cells)}", so, [first]
        )
    if rule == "rings":
        around = (neighbours(x, puzzle.height, puzzle.width) for x in _beside(puzzle, first))
        centre = next(x for x, ring in zip(_beside(puzzle, first), around) if {*ring} <= {*cells})
        return Phrase("{cell} {is} walled in by shaded cells", cells=[centre])
    if rule == "sandwich":
        ends = next(_equal_pairs(puzzle, first))
        equal = f"two {puzzle.numbers[ends[0][0]][ends[0][1]]}s"
        so = f"sandwich: one of the {equal} on either side of {{cell}} must be shaded"
        return Phrase(f"{{cell}} {{is}} shaded between {equal}", so, [first, *ends])
    if rule == "pair":
        pair = next(_pairs_in_line(puzzle, cells))
        so = f"one of the two {number}s side by side at {cells_in_words(pair)} stays unshaded"
        return Phrase(
            f"{so}, and the {number} at {where} {{cannot}} stay as well", f"pair: {so}", pair
        )
    return None


def _beside(puzzle: Hitori, cell: Cell) -> list[Cell]:
    return neighbours(cell, puzzle.height, puzzle.width)


def _equal_pairs(puzzle: Hitori, middle: Cell) -> Iterator[list[Cell]]:
    """The cells on opposite sides of one that hold the same number."""
    (r, c), beside = middle, set(_beside(puzzle, middle))
    for ends in ([(r, c - 1), (r, c + 1)], [(r - 1, c), (r + 1, c)]):
        numbers = [puzzle.numbers[y][x] for y, x in beside.intersection(ends)]
        if len(numbers) == 2 and numbers[0] == numbers[1] is not None:
            yield ends


def _pairs_in_line(puzzle: Hitori, cells: list[Cell]) -> Iterator[list[Cell]]:
    """Two other neighbours that have these cells' number, and lie in a line with them all."""
    (r, c), height, width = cells[0], puzzle.height, puzzle.width
    for line in ([(r, x) for x in range(width)], [(y, c) for y in range(height)]):
        equal = {(y, x) for y, x in line if puzzle.numbers[y][x] == puzzle.numbers[r][c]}
        if equal.issuperset(cells):
            yield from ([a, b] for a, b in pairwise(line) if {a, b} <= equal.difference(cells))


_SHEET = (
    "Shade cells so that no number stays unshaded twice in a row or column. Shaded cells never "
    "share a side, and the rest is one piece."
)
_RESTS_ON = dict.fromkeys(("sandwich", "pair"), ("no repeats", "shaded cells apart"))
_RESTS_ON["rings"] = "connectivity", "shaded cells apart"
WORDING = Wording(_phrase, "shaded", "unshaded", _RULES, sheet=_SHEET, rests_on=_RESTS_ON)
