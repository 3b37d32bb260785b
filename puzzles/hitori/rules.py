"""Hitori's rules as constraints. A filled cell is a shaded one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from ...core.geometry import AXES
from ...encoder import Encoder, Plan
from ...encoder.lower.lowering import Encoding
from ...encoder.model import Clause, Model, around, template
from .puzzle import Hitori

_MOST_PAIRED = 6  # more equal numbers in one line are counted, not paired


def encode(puzzle: Hitori, model: Model) -> None:
    """Shade cells so that no number repeats, none touch, and the rest stay in one piece."""
    model.reserve(4 * len(model.cells))
    groups = _equal_numbers(puzzle, model)

    # No number stays unshaded twice in a row or column.
    if model.switchable:
        _each_pair_under_its_clues(groups, model)
    else:
        small = (cells for cells in groups if len(cells) <= _MOST_PAIRED)
        model.require("no repeats", [pair for cells in small for pair in combinations(cells, 2)])
        for cells in groups:
            if len(cells) > _MOST_PAIRED:
                model.count("no repeats", [-cell for cell in cells], 0, 1)

    # Shaded cells never share a side.
    model.require("shaded cells apart", _apart(model.height, model.width))

    if "rings" in model.redundant:
        model.require("rings", _rings(model.height, model.width))
    if not model.switchable:
        if "sandwich" in model.redundant:
            model.require("sandwich", list(_sandwiches(groups, model)))
        if "pair" in model.redundant:
            model.require("pair", list(_beyond_pairs(groups, model)))

    # The unshaded cells form one region. Only on a single cell could it be empty.
    if len(model.cells) == 1:
        model.require("connectivity", [(-1,)])
    model.connected("connectivity", filled=False, shape="web")


def _equal_numbers(puzzle: Hitori, model: Model) -> list[list[int]]:
    """Each group of cells that share a line and a number, in order."""
    found: list[list[int]] = []
    for axis, lines in zip(AXES, (puzzle.numbers, zip(*puzzle.numbers))):
        groups: dict[int, list[int]] = {}
        for index, numbers in enumerate(lines):
            cells = model.line(axis, index)
            first_with: dict[int | None, int] = {None: 0}
            for first, cell in zip(map(first_with.setdefault, numbers, cells), cells):
                if first != cell and first:
                    groups.setdefault(first, [first]).append(cell)
        model.deadline.check()
        found += groups.values()
    return found


def _each_pair_under_its_clues(groups: Sequence[list[int]], model: Model) -> None:
    for cells in groups:
        model.reserve(len(cells) ** 2 // 2)
        guards = [model.when("number", *model.position(cell)) for cell in cells]
        for (one, its), (other, others) in combinations(zip(cells, guards), 2):
            model.require("no repeats", [(one, other)], its + others)


@template
def _apart(height: int, width: int) -> Iterator[Clause]:
    shaded = list(range(-1, -height * width - 1, -1))
    yield from (pair for pair in pairwise(shaded) if pair[0] % width)
    yield from zip(shaded, shaded[width:])


@template
def _rings(height: int, width: int) -> Iterator[Clause]:
    """No cell has all its neighbours shaded, unless they and it are the whole grid."""
    walls = around(range(-1, -height * width - 1, -1), width)
    return (wall for wall in walls if len(wall) + 1 < height * width)


def _step(cells: list[int], model: Model) -> int:
    """The distance between neighbours in the line that holds these cells."""
    return 1 if cells[1] - cells[0] < model.width else model.width


def _sandwiches(groups: Sequence[list[int]], model: Model) -> Iterator[Clause]:
    for cells in groups:
        step = _step(cells, model)
        yield from ((-(cell + step),) for cell in cells if cell + 2 * step in cells)


def _beyond_pairs(groups: Sequence[list[int]], model: Model) -> Iterator[Clause]:
    for cells in groups:
        step = _step(cells, model)
        if first := next((cell for cell in cells if cell + step in cells), None):
            yield from ((cell,) for cell in cells if cell not in (first, first + step))


def plans(puzzle: Hitori) -> Sequence[Plan]:
    """The search is easy, so the solver that loads and restarts fastest wins."""
    encoding = Encoding(redundant=("rings",), presolve=True)
    return Plan("minicard", encoding), Plan("glucose4", encoding)


ENCODER = Encoder(
    encode,
    {
        "rings": "no cell has all of its neighbours shaded",
        "sandwich": "a cell between two equal numbers is unshaded",
        "pair": "where two equal numbers are neighbours, the others in their line are shaded",
    },
    plans,
)
