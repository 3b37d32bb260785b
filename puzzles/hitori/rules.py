"""Hitori's rules as constraints. A filled cell is a shaded one."""

from collections.abc import Iterator
from itertools import chain, combinations

from ...encoder.grid import Grid
from ...encoder.model import Model
from .puzzle import APART, ONE_PIECE, Hitori

# More equal numbers in one line are counted, not paired. Stored certificates depend on this.
_MOST_PAIRED = 6


def state_rules(puzzle: Hitori, model: Model) -> None:
    """Shade cells so that no number repeats, none touch, and the rest stay in one piece."""
    model.reserve(4 * len(model.cells))
    groups = list(equal_numbers(puzzle, model.filled))
    state_no_repeats(model.or_switched_off("number", groups), model)
    APART.state(puzzle, model)
    if len(model.cells) == 1:  # only here could no cell be left unshaded
        model.require(ONE_PIECE.name, [(model.empty.at(0, 0),)])
    ONE_PIECE.state(puzzle, model)


def state_no_repeats(groups: list[list[int]], model: Model) -> None:
    """Of each group of equal numbers, at most one stays unshaded."""
    few = (cells for cells in groups if len(cells) <= _MOST_PAIRED)
    model.require("no repeats", chain.from_iterable(combinations(cells, 2) for cells in few))
    for cells in groups:
        if len(cells) > _MOST_PAIRED:
            model.count("no repeats", [-cell for cell in cells], 0, 1)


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
