"""Looking for a *rival*: a solution other than the one that was planted."""

from ..core.geometry import EMPTY, Cell, Rows
from ..core.puzzle import Puzzle, Solution
from ..errors import OptionError
from ..kind.layers import entries_of
from ..kind.making import Request
from ..solvers.driver import solutions
from ..solvers.entrance import open_search

#: Conflicts for one test of uniqueness, after which the board gets more clues instead.
PATIENCE = 20_000


def rival_of(planted: Solution, conflicts: int | None = None) -> Rows | None:
    """Return another solution, or None once it is proved that there is none.

    A search that needs more than so many `conflicts` raises `OutOfConflicts`.
    """
    puzzle, layout = planted.puzzle, planted.puzzle.answer_layout
    with open_search(puzzle) as search:
        search.engine.add([search.model.answer.blocking_clause(layout.grid(planted.rows))])
        grid = search.find(conflicts=conflicts)
    return None if grid is None else layout.rows(grid)


def any_solution(blank: Puzzle, request: Request, failure: str) -> Rows:
    """Return a seeded solution, for a fit so tight that chance finds none. It raises if none is."""
    found = list(solutions(blank, 1, seed=request.random.randrange(2**30)))
    if not found:
        raise OptionError(f"{failure} on a board of {request.height}x{request.width}")
    return found[0].rows


def filled_only_in(rows: Rows, other: Rows | None) -> list[Cell]:
    """Return the filled cells of `rows` that the other grid, if there is one, does not share."""
    filled = entries_of(rows, EMPTY).items()
    return [(r, c) for (r, c), symbol in filled if other is None or other[r][c] != symbol]
