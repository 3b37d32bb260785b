"""Snake's rules as constraints."""

from collections.abc import Collection, Iterable

from ...encoder.constraints import Clause
from ...encoder.grid import Grid, template
from ...encoder.model import Model
from ...rules.tallies import state_tallies, stated_totals
from .puzzle import END, ONE_PIECE, Snake


def state_rules(puzzle: Snake, model: Model) -> None:
    """One path of filled cells, which never touches itself and meets the tallies."""
    model.reserve(20 * len(model.cells))
    state_tallies(puzzle, model)

    # A length, where given, is the number of filled cells.
    if puzzle.length is not None and not state_total(puzzle, model):
        model.count("length", model.cells, puzzle.length, puzzle.length, model.when("length"))

    # The two ends have one filled neighbour. Every other cell of the snake has two.
    ends = given_ends(puzzle, model)
    if len(ends) == 2:
        state_path_between(ends, model)
    else:
        _state_path(puzzle, model)

    # Two filled cells meet at a corner only across a bend.
    model.require("no touching", _corners(model.filled))

    # There is no detached loop.
    ONE_PIECE.state(puzzle, model, root=min(ends, default=None))


def _state_path(puzzle: Snake, model: Model) -> None:
    filled, is_end = model.filled, model.declare_grid("is an end", "is not an end")
    for cell, end, neighbours in zip(filled.literals, is_end.literals, model.neighbours):
        model.count("neighbours", neighbours, 1, 1, when=(end,))
        model.count("neighbours", neighbours, 2, 2, when=(cell, -end))

    # Exactly two cells are ends, and they are filled.
    model.require("two ends", zip(is_end.opposite.literals, filled.literals))
    model.count("two ends", is_end.literals, 2, 2, of=("the cells", "at an end"))

    # A given cell is an end if, and only if, it is shown as one.
    for (r, c), symbol in puzzle.givens.items():
        shown = is_end if symbol == END else is_end.opposite
        model.require("given ends", [(shown.at(r, c),)], model.when("given", r, c))


@template
def _corners(filled: Grid) -> Iterable[Clause]:
    """In a square `a b / c d`, a filled diagonal has exactly one of the other two cells filled."""
    for a, b, c, d in filled.windows(2, 2):
        yield -a, -d, b, c
        yield -b, -c, a, d
        yield -a, -b, -c, -d


# ---- What given ends and tallies save. Certificates use this too, so its clauses must not change.


def given_ends(puzzle: Snake, model: Model) -> list[int]:
    """The variables of the cells that are given as ends, unless such a clue can be switched off."""
    givens = model.firm(puzzle.givens.items())
    return [model.filled.at(*cell) for cell, symbol in givens if symbol == END]


def state_path_between(ends: Collection[int], model: Model) -> None:
    """With both ends given, no variable need say which cells they are."""
    for cell, neighbours in zip(model.filled.literals, model.neighbours):
        wanted = 1 if cell in ends else 2
        model.count("neighbours", neighbours, wanted, wanted, when=(cell,))


def state_total(puzzle: Snake, model: Model) -> bool:
    """Whether the tallies give the total. A solver takes exponential time to add them up."""
    totals = stated_totals(puzzle, model)
    if any(total != puzzle.length for total in totals):
        model.contradict("length")
    return bool(totals)
