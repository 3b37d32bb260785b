"""What makes Snake faster, and changes no solution."""

from collections.abc import Iterable, Sequence

from ...encoder.constraints import Clause
from ...encoder.encoders import Encoder, Plan
from ...encoder.grid import Grid, template
from ...encoder.lower.lowering import Encoding
from ...encoder.model import Model
from ...rules.tallies import stated_totals
from .puzzle import END, Snake
from .rules import state_rules

_REDUNDANT = {"bends": "beside a filled diagonal cell, the two far sides are not both filled"}


def _encode(puzzle: Snake, model: Model) -> None:
    if model.presolve and _has_wrong_parity(puzzle):
        return model.contradict("length")
    state_rules(puzzle, model)
    model.answer.fixed_total = puzzle.length is not None or bool(stated_totals(puzzle, model))
    if "bends" in model.redundant:
        model.require("bends", _bends(model.empty))


def _has_wrong_parity(puzzle: Snake) -> bool:
    """Each step changes the colour on a chessboard, so the ends decide if the length is odd."""
    if puzzle.length is None:
        return False
    ends = [cell for cell, symbol in puzzle.givens.items() if symbol == END]
    return len(ends) == 2 and sum(map(sum, ends)) % 2 == puzzle.length % 2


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
