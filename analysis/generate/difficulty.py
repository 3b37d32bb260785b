"""Making a puzzle of a wanted grade: small random changes, kept if they lead towards it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from ...core.geometry import UNKNOWN, Cell
from ...core.puzzle import Solution
from ...errors import OptionError
from ...kind.making import Request, Strategy
from ...planting.uniqueness import PATIENCE, rival_of
from ...solvers.search.loop import OutOfConflicts
from ..steps.arguments import GRADES, effort_of, rank_of
from ..steps.walker import Walker

_TRIES, _BOARDS = 1000, 40  # in all, with changes and without
_CHANGES = 100  # changes in a row that lead no nearer end the work on a board


class Tries(NamedTuple):
    """How many tries for a grade are done, and the most that will be made."""

    done: int
    most: int


class _Attempt(NamedTuple):
    made: Solution
    grade: str
    #: How far the puzzle is from the wanted grade. Less is nearer.
    distance: tuple[float, float]
    #: The cells of the first step that is too hard, if there is one.
    stuck: list[Cell]


def aimed_at(
    grade: str,
    request: Request,
    strategy: Strategy,
    make: Callable[[], Solution],
    varies: bool,
) -> Iterator[Tries | Solution]:
    """Yield the progress, and at last a unique puzzle of this grade.

    It is one of those that `make` gives, changed if it `varies`.
    """
    reached, best, left, tries = set[str](), None, 0, _TRIES if varies else _BOARDS
    for done in range(tries):
        yield Tries(done, tries)
        if best is None or not left:
            best, left = _graded(make(), grade, request), _CHANGES * varies
        else:
            changed, left = strategy.vary(request, best.made, best.stuck), left - 1
            if changed.puzzle != best.made.puzzle and _is_unique(changed, request):
                attempt = _graded(changed, grade, request)
                left = _CHANGES if attempt.distance < best.distance else left
                best = attempt if attempt.distance <= best.distance else best
        if best.grade == grade:
            yield best.made
            return
        reached.add(best.grade)
    assert best
    wanted = f"no {grade} {best.made.puzzle.kind} of {request.height}x{request.width} was found"
    found = " or ".join(each for each in GRADES if each in reached)
    raise OptionError(
        f"{wanted} in {tries:,} tries, but only {found} ones. Try another size or seed"
    )


def _is_unique(made: Solution, request: Request) -> bool:
    with suppress(OutOfConflicts):
        return rival_of(made, PATIENCE) is None
    return False


def _graded(made: Solution, wanted: str, request: Request) -> _Attempt:
    """Walk as far as the first step that is too hard. The later that comes, the better."""
    aim, rank, efforts = GRADES.index(wanted), 0, [0.0]
    with Walker(made.puzzle) as walker:
        for argument in walker.arguments():
            efforts.append(effort_of(argument))
            rank = max(rank, rank_of(efforts[-1]))
            if rank > aim:
                shown = (
                    walker.knowledge.shows[literal][0]
                    for literal in argument.literals
                    if literal in walker.knowledge.shows
                )
                stuck = list(map(made.puzzle.answer_layout.place, shown))
                left = walker.knowledge.grid.count(UNKNOWN) + len(stuck)
                return _Attempt(made, GRADES[rank], (1, left), stuck)
    return _Attempt(made, GRADES[rank], (aim - rank, -sum(x**3 for x in efforts)), [])
