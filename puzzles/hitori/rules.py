"""Hitori's rules as constraints. A filled cell is a shaded one."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, combinations

from ...encoder.grid import Grid
from ...encoder.model import Model
from .puzzle import Hitori

Groups = list[list[int]]
Pairs = list[tuple[int, int]]

# More equal numbers in one line are counted, not paired. Stored certificates depend on this.
_MOST_PAIRED = 6


def state_rules(
    puzzle: Hitori, model: Model, groups: Groups | None = None, pairs: Pairs | None = None
) -> None:
    """Shade cells so that no number repeats, none touch, and the rest stay in one piece.

    Presolve may pass the few `groups` of equal numbers and `pairs` of neighbours that it leaves.
    """
    model.reserve(4 * len(model.cells))
    shaded, unshaded = model.filled, model.empty

    # No number stays unshaded twice in a row or column.
    if groups is None:
        groups = model.or_switched_off("number", list(equal_numbers(puzzle, shaded)))
    few = (cells for cells in groups if len(cells) <= _MOST_PAIRED)
    model.require("no repeats", chain.from_iterable(combinations(cells, 2) for cells in few))
    for cells in groups:
        if len(cells) > _MOST_PAIRED:
            model.count("no repeats", [-cell for cell in cells], 0, 1)

    # Shaded cells never share a side: of two neighbours, one is unshaded.
    model.require("shaded cells apart", unshaded.pairs() if pairs is None else pairs)

    # The unshaded cells form one region. Only on a single cell could it be empty.
    if len(model.cells) == 1:
        model.require("connectivity", [(unshaded.at(0, 0),)])
    model.connected("connectivity", filled=False, shape="web")


def equal_numbers(puzzle: Hitori, grid: Grid) -> Iterator[list[int]]:
    """Each group of two or more cells that share a line and a number."""
    for axis, lines in (("row", puzzle.numbers), ("column", zip(*puzzle.numbers))):
        for index, numbers in enumerate(lines):
            first_with: dict[int | None, int] = {}
            groups: dict[int, list[int]] = {}
            for cell, number in zip(grid.line(axis, index), numbers):
                if number not in first_with:
                    first_with[number] = cell
                elif number is not None:
                    groups.setdefault(number, [first_with[number]]).append(cell)
            yield from groups.values()
