"""Puzzles with no solution, in which that is hard to see.

Two clues of one layer trade places, again and again. So every total stays as it was in a solvable
puzzle, and no count of the clues refutes the result. The first puzzle that takes the solver a
search is taken. On small boards propagation may refute them all, and then it is the one whose
contradiction needs the most clues.
"""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from ..core.puzzle import Puzzle, Solution
from ..errors import InputError, NotFoundError
from ..kind.kind import Kind
from ..kind.layers import exchange
from ..kind.making import Request
from ..kind.registry import as_kind
from ..solvers.entrance import PLAIN, open_search, switchable_model
from ..solvers.search.loop import OutOfConflicts, Search

_BOARDS, _CHANGES = 4, 40  # and the changes are those on each board
_MOST_BOARDS = 25
_CONFLICTS = 300_000  # for one proof
_CORES, _FEW_CONFLICTS = 15, 1000  # how many contradictions are compared, and the effort for each
_FEWEST_CLUES = 4  # in a contradiction that is not seen at a glance


def unsolvable(request: Request, solvable: Callable[[], Solution]) -> Puzzle:
    """Return a puzzle that is proved to have no solution, made from those that `solvable` gives."""
    best, most_clues, cores = None, _FEWEST_CLUES - 1, 0
    for board in range(_MOST_BOARDS):
        if best and board >= _BOARDS:
            break
        puzzle = as_kind(solvable().puzzle)
        for _ in range(_CHANGES):
            with suppress(InputError, OutOfConflicts):  # a kind may refuse the changed board
                changed = _changed(puzzle, request.random)
                effort = _effort_to_refute(changed)
                if effort is None:
                    puzzle = changed
                elif effort:
                    return changed
                elif cores < _CORES or not best:
                    cores, clues = cores + 1, _clues_in_conflict(changed)
                    if clues > most_clues:
                        best, most_clues = changed, clues
    if best:
        return best
    size = f"{request.height}x{request.width}"
    raise NotFoundError(
        f"every unsolvable board of {size} that was found is plainly so; try a larger one"
    )


def _effort_to_refute(puzzle: Puzzle) -> int | None:
    """Return how many conflicts and cuts a proof takes, or None if the puzzle has a solution."""
    with open_search(puzzle) as search:
        if search.find(conflicts=_CONFLICTS) is not None:
            return None
    # The conflict that ends a proof comes without any guess.
    return max(0, (search.meter.conflicts or 0) - 1) + search.meter.cuts


def _clues_in_conflict(puzzle: Puzzle) -> int:
    """Return the size of an unsatisfiable core of the clues."""
    model = switchable_model(puzzle)
    clues = list(model.selectors.values())
    with Search(model, PLAIN) as search:
        search.find(clues, _FEW_CONFLICTS)
        return len(search.core(clues))


def _changed(puzzle: Kind, random: Random) -> Kind:
    """Return the puzzle with two of its clues exchanged, or else with a small move on its board."""
    changes = [layer.exchanged(puzzle, random) for layer in puzzle.layers if layer.of(puzzle)]
    if puzzle.gives_cells() and (traded := exchange(puzzle.givens, random)):
        changes.append(puzzle.with_givens(traded))
    if not any(changes):
        cell = random.choice(puzzle.board.cells)
        changes = [moved for layer in puzzle.layers for moved in layer.moves(puzzle, cell)]
    return random.choice([change for change in changes if change] or [puzzle])
