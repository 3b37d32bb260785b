"""Snake's rules as constraints."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...encoder import Encoder, Plan
from ...encoder.lower.lowering import Encoding
from ...encoder.model import Clause, Model, squares, template
from ..tallies import state_tallies
from .puzzle import END, Snake


def encode(puzzle: Snake, model: Model) -> None:
    """One path of filled cells, which never touches itself and meets the tallies."""
    model.reserve(20 * len(model.cells))
    given_ends = [model.cell(*cell) for cell, symbol in puzzle.givens.items() if symbol == END]
    ends_are_known = len(given_ends) == 2 and not model.switchable

    state_tallies(puzzle, model)

    # The two ends have one filled neighbour. Every other cell of the snake has two.
    if ends_are_known:
        for cell, neighbours in zip(model.cells, model.neighbours):
            model.deadline.check()
            wanted = 1 if cell in given_ends else 2
            model.count("neighbours", neighbours, wanted, wanted, when=(cell,))
    else:
        _free_ends(puzzle, model)

    # Two filled cells meet at a corner only across a bend.
    model.require("no touching", _corners(model.height, model.width))

    if "bends" in model.redundant:
        model.require("bends", _bends(model.height, model.width))

    # There is no detached loop.
    root = given_ends[0] if given_ends and not model.switchable else None
    model.connected("connectivity", filled=True, shape="path", root=root)


def _free_ends(puzzle: Snake, model: Model) -> None:
    is_end = model.several(len(model.cells))
    for cell, end, neighbours in zip(model.cells, is_end, model.neighbours):
        model.deadline.check()
        model.count("neighbours", neighbours, 1, 1, when=(end,))
        model.count("neighbours", neighbours, 2, 2, when=(cell, -end))
    model.require("two ends", ((-end, cell) for cell, end in zip(model.cells, is_end)))
    model.count("two ends", is_end, 2, 2)
    for (r, c), symbol in puzzle.givens.items():
        end = is_end[model.cell(r, c) - 1]
        model.require("given ends", [(end if symbol == END else -end,)], model.when("given", r, c))


@template
def _corners(height: int, width: int) -> Iterator[Clause]:
    yield from (
        clause
        for a, b, c, d in squares(height, width)
        for clause in ((-a, -d, b, c), (-b, -c, a, d), (-a, -b, -c, -d))
    )


@template
def _bends(height: int, width: int) -> Iterator[Clause]:
    """A cell with a filled diagonal neighbour has spent one of its two neighbours on that side."""
    inner = (r * width + c + 1 for r in range(1, height - 1) for c in range(1, width - 1))
    yield from (
        (-cell, -(cell + down + right), -(cell - down), -(cell - right))
        for cell in inner
        for down in (width, -width)
        for right in (1, -1)
    )


def plans(puzzle: Snake) -> Sequence[Plan]:
    """Native counting loads fastest. Learning about partial sums pays more on larger boards."""
    encoding = Encoding(redundant=("bends",), presolve=True)
    if not 170 < puzzle.height * puzzle.width <= 10_000:
        return Plan("minicard", encoding), Plan("glucose4", encoding)
    return Plan("cadical195", encoding), Plan("glucose4", encoding)


ENCODER = Encoder(
    encode, {"bends": "beside a filled diagonal cell, the two far sides are not both filled"}, plans
)
