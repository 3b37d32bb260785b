"""Making a puzzle of a wanted grade: small random changes, kept if they lead towards it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf
from typing import NamedTuple

from ...core.geometry import UNKNOWN, Cell
from ...core.puzzle import Puzzle, Solution
from ...errors import NotFoundError
from ...kind.making import Request, Strategy
from ...planting.uniqueness import PATIENCE, rival_of
from ...solvers.search.loop import OutOfConflicts
from ..steps.arguments import GRADES, effort_of, rank_of, score_of
from ..steps.walker import Walker

_TRIES, _BOARDS = 1000, 40  # in all, with changes and without
_CHANGES = 100  # changes in a row that lead no nearer end the work on a board
#: For each grade, the most reasons that a chain can have. Longer ones need not be looked for.
_LONGEST = {"easy": 1, "medium": 11, "hard": 55, "extreme": inf}
#: Which boards are eased, and to chains of how many reasons.
_EASED_CELLS, _EASED_CHAIN = range(36, 401), 10
#: How many changes are tried for that, and how many of them may make the steps start again.
_EASINGS, _FRESH_STARTS = 80, 20


class Tries(NamedTuple):
    """How many tries for a grade are done, and the most that will be made."""

    done: int
    most: int


class _Attempt(NamedTuple):
    made: Solution
    grade: str
    #: How far the puzzle is from the wanted grade. Less is nearer.
    distance: tuple[float, float]
    #: The places at which the steps become too hard, if they do.
    stuck: list[Cell]
    #: The grid that was reached by then, and the score.
    known: str = ""
    score: float = 0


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
            best, left = _graded(make(), grade), _CHANGES * varies
        else:
            changed, left = strategy.vary(request, best.made, best.stuck), left - 1
            if changed.puzzle != best.made.puzzle and _is_unique(changed):
                attempt = _graded(changed, grade)
                left = _CHANGES if attempt.distance < best.distance else left
                best = attempt if attempt.distance <= best.distance else best
        if best.grade == grade:
            meta = {**best.made.puzzle.meta, "grade": grade, "score": best.score}
            yield Solution(best.made.puzzle.replace(meta=meta), best.made.rows)
            return
        reached.add(best.grade)
    assert best
    wanted = f"no {grade} {best.made.puzzle.kind} of {request.height}x{request.width} was found"
    found = " or ".join(each for each in (*GRADES, "harder") if each in reached)
    cause = f"{wanted} in {tries:,} tries, but only {found} ones"
    raise NotFoundError(f"{cause}. Try another size or seed")


def eased(made: Solution, request: Request, strategy: Strategy) -> Solution:
    """Return the puzzle, changed until short chains solve it, as far as a few tries allow."""
    if request.height * request.width not in _EASED_CELLS:
        return made
    best, fresh_starts = _graded(made, "hard", _EASED_CHAIN), 0
    for _ in range(_EASINGS):
        if not best.stuck or fresh_starts == _FRESH_STARTS:
            break
        old, changed = best.made, strategy.vary(request, best.made, best.stuck)
        if changed.rows == old.rows and _keeps_the_clues(old.puzzle, changed.puzzle):
            best = _graded(changed, "hard", _EASED_CHAIN, best.known)  # so the steps so far hold
        elif changed.puzzle != old.puzzle and _is_unique(changed):
            fresh_starts += 1
            best = min(best, _graded(changed, "hard", _EASED_CHAIN), key=lambda x: x.distance)
    return best.made


def _keeps_the_clues(old: Puzzle, new: Puzzle) -> bool:
    added = set(new.clues()).difference(old.clues())
    return bool(added) and new.without(added) == old


def _is_unique(made: Solution) -> bool:
    with suppress(OutOfConflicts):
        return rival_of(made, PATIENCE) is None
    return False


def _graded(made: Solution, wanted: str, longest: float | None = None, known: str = "") -> _Attempt:
    """Take steps from a `known` grid, up to the first that is too hard. The later, the better."""
    aim, efforts, layout = GRADES.index(wanted), [0.0], made.puzzle.answer_layout
    with Walker(made.puzzle, longest or _LONGEST[wanted], any_will_do=bool(longest)) as walker:
        knowledge = walker.knowledge
        knowledge.write(
            [x for x, (i, symbol) in knowledge.shows.items() if known[i : i + 1] == symbol]
        )
        for argument in walker.arguments():
            efforts.append(effort_of(argument))
            if rank_of(efforts[-1]) > aim:
                stuck = [knowledge.shows[x][0] for x in argument.literals if x in knowledge.shows]
                break
        else:
            stuck = []
        known = "".join(UNKNOWN if i in stuck else x for i, x in enumerate(knowledge.grid))
    if UNKNOWN in known:
        stuck = stuck or [i for i, symbol in enumerate(known) if symbol == UNKNOWN]
        places = list(map(layout.place, stuck))
        return _Attempt(made, "harder", (1, known.count(UNKNOWN)), places, known)
    rank, score = rank_of(max(efforts)), score_of(efforts)
    return _Attempt(made, GRADES[rank], (aim - rank, -sum(x**3 for x in efforts)), [], known, score)
