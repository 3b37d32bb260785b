"""What makes Snake faster, and changes no solution."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...encoder.constraints import Clause
from ...encoder.encoders import Encoder, Plan
from ...encoder.grid import Grid, template
from ...encoder.lower.lowering import Encoding
from ...encoder.model import Model
from ..tallies import stated_totals
from .puzzle import Snake
from .rules import state_rules

_REDUNDANT = {"bends": "beside a filled diagonal cell, the two far sides are not both filled"}


def _encode(puzzle: Snake, model: Model) -> None:
    state_rules(puzzle, model)
    model.answer.fixed_total = bool(stated_totals(puzzle, model))
    if "bends" in model.redundant:
        model.require("bends", _bends(model.empty))


@template
def _bends(empty: Grid) -> Iterable[Clause]:
    """A cell with a filled diagonal neighbour has spent one of its two neighbours on that side."""
    for nw, north, ne, west, cell, east, sw, south, se in empty.windows(3, 3):
        yield cell, se, north, west
        yield cell, sw, north, east
        yield cell, ne, south, west
        yield cell, nw, south, east


def _plans(puzzle: Snake) -> Sequence[Plan]:
    """Native counting loads fastest. Learning about partial sums pays more on larger boards."""
    encoding = Encoding(redundant=("bends",), presolve=True)
    first = "cadical195" if 170 < puzzle.height * puzzle.width <= 10_000 else "minicard"
    return Plan(first, encoding), Plan("glucose4", encoding)


ENCODER = Encoder(_encode, _REDUNDANT, _plans)
