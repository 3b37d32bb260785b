"""What makes Hitori faster, and changes no solution."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, pairwise

from ...encoder.constraints import Clause
from ...encoder.encoders import Encoder, Plan
from ...encoder.grid import Grid, template
from ...encoder.lower.lowering import Encoding
from ...encoder.model import SETTLED, Model
from ...solvers.guidance import Guide
from .puzzle import APART, ONE_PIECE, Hitori
from .rules import equal_numbers, state_no_repeats, state_rules

_PRESOLVED = 1000  # cells; on a smaller board the solver is quicker than deduction in Python
_REDUNDANT = {
    "rings": "no cell has all of its neighbours shaded",
    "sandwich": "a cell between two equal numbers is unshaded",
    "pair": "where two equal numbers are neighbours, the others in their line are shaded",
}


def _encode(puzzle: Hitori, model: Model) -> None:
    if model.presolve and model.guided and len(model.cells) > _PRESOLVED:
        _state_what_presolve_leaves(puzzle, model)
    else:
        state_rules(puzzle, model)
    model.guide = _ProvokeCuts()
    if "rings" in model.redundant and not model.is_nearly_settled:
        model.require("rings", _rings(model.empty))
    if "sandwich" in model.redundant:
        for clause in _sandwiches(puzzle, model.filled):
            model.require("sandwich", [clause])
    if "pair" in model.redundant:
        for clauses in _beyond_pairs(puzzle, model.filled):
            model.require("pair", clauses)


def _state_what_presolve_leaves(puzzle: Hitori, model: Model) -> None:
    from .presolve import can_deduce, deduce

    groups = list(equal_numbers(puzzle, model.filled))
    if not can_deduce(puzzle, groups):
        return state_rules(puzzle, model)
    if (known := deduce(puzzle, groups)) is None:
        return model.contradict(SETTLED)
    model.settle(known)
    if undecided := set(model.open_variables):
        state_no_repeats(list(filterfalse(undecided.isdisjoint, groups)), model)
        model.require(APART.name, model.empty.pairs_among({-cell for cell in undecided}))
        ONE_PIECE.state(puzzle, model)


@template
def _rings(unshaded: Grid) -> Iterable[Clause]:
    """Each cell has an unshaded neighbour, unless they and it are the whole grid."""
    size = len(unshaded.literals)
    return (ring for ring in unshaded.neighbours() if len(ring) + 1 < size)


def _sandwiches(puzzle: Hitori, shaded: Grid) -> Iterator[Clause]:
    for cells in equal_numbers(puzzle, shaded):
        line = _line_through(cells, shaded)
        yield from ((-(cell + line.step),) for cell in cells if cell + 2 * line.step in cells)


def _beyond_pairs(puzzle: Hitori, shaded: Grid) -> Iterator[list[Clause]]:
    for cells in equal_numbers(puzzle, shaded):
        line = _line_through(cells, shaded)
        if pair := next(((a, b) for a, b in pairwise(cells) if b == a + line.step), None):
            yield [(cell,) for cell in cells if cell not in pair]


def _line_through(cells: Sequence[int], grid: Grid) -> range:
    (r, c), (other_row, _) = grid.position(cells[0]), grid.position(cells[1])
    return grid.line("row", r) if r == other_row else grid.line("column", c)


class _ProvokeCuts(Guide):
    """Try to wall off much of the grid at once, so that one round finds the cuts of many."""

    def after_cuts(self, model: Model) -> dict[int, float]:
        step = 1 if model.is_nearly_settled else 3
        return dict.fromkeys(model.open_variables[::step], 1.0)


def _plans(puzzle: Hitori) -> Sequence[Plan]:
    """The search is easy, so the solver that loads and restarts fastest wins."""
    encoding = Encoding(redundant=("rings",), presolve=True)
    return Plan("minicard", encoding), Plan("glucose4", encoding)


ENCODER = Encoder(_encode, _REDUNDANT, _plans)
