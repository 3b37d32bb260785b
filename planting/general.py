"""The strategy that suits any kind: plant a solution, read its clues off, and drop what is spare.

Where all the clues still leave rivals, some places of the solution are given. Unless those are the
kind's own clues, each is then taken back, and the board is changed where a rival differs.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import dist

from ..core.clue import Clue
from ..core.geometry import FILLED, UNKNOWN, Cell, Rows
from ..core.puzzle import Puzzle, Solution
from ..errors import InputError, NotFoundError
from ..kind.kind import Kind
from ..kind.making import Planter, Request, Strategy, flipped
from ..kind.registry import as_kind
from ..solvers.entrance import PLAIN, switchable_model
from ..solvers.search.loop import OutOfConflicts, Search
from .uniqueness import PATIENCE, rival_of

_BOARDS = 40  # that are tried
_DEPTH = 2  # changes, to do without one given place
_IDLE = 100  # such tries that gain nothing, before another board is tried
_BRIEF = 500  # conflicts for showing that a clue is spare; if they do not suffice, it stays
_EASY = 30  # the same, where puzzles with few clues are too hard
_POLISHING = 300  # tries


class GeneralStrategy(Strategy):
    """The generator for any kind. It does better where the rules have `read` and `moves`."""

    def make_unique(self, request: Request, planter: Planter) -> Solution:
        return _make_unique(request, planter)

    def vary(self, request: Request, made: Solution, stuck: Sequence[Cell]) -> Solution:
        return _vary(request, made, stuck)


def strategy_of(kind: type[Kind]) -> Strategy:
    """Return a kind's own strategy, or else the general one."""
    return kind.strategy() or GeneralStrategy()


def _make_unique(request: Request, planter: Planter) -> Solution:
    """Give places until no rival is left, and then try to do without each of them in turn."""
    for _ in range(_BOARDS):
        made, given = planter(), list[Cell]()
        while places := _differences(made, _rival(made, given, request), request):
            given += [at for at in places if at not in given][: 1 + len(places) // 40]
        if as_kind(made.puzzle).gives_cells():
            return _without_spare_clues(_giving(made, given), request)
        idle = 0
        while given and idle < _IDLE:
            found = _without_first(made, given, request)
            idle = 0 if found and len(found[1]) < len(given) else idle + 1
            made, given = found or (made, given[1:] + given[:1])
        if not given:
            return _without_spare_clues(_polished(made, request), request)
    size = f"{request.height}x{request.width}"
    raise NotFoundError(f"no unique puzzle of {size} was found; try another size or seed")


def _polished(made: Solution, request: Request) -> Solution:
    """Try small changes at the blemishes that cannot just be dropped, and keep those that help."""
    for _ in range(min(_POLISHING, 6 * len(_lasting_blemishes(made)))):
        blemishes, puzzle = _lasting_blemishes(made), made.puzzle
        if not blemishes:
            break
        cell = request.random.choice(blemishes).cell
        at = puzzle.answer_layout.of_cell(request.random.choice([cell, *puzzle.board.around(cell)]))
        for changed in islice(_changes(made, at, request), 4):
            if len(_lasting_blemishes(changed)) < len(blemishes) and not _rival(
                changed, [], request
            ):
                made = changed
                break
    return made


def _lasting_blemishes(made: Solution) -> list[Clue]:
    blemishes = as_kind(made.puzzle).blemishes()
    spare = set(droppable(made.puzzle)) if blemishes else ()
    return [clue for clue in blemishes if clue not in spare]


def _without_first(
    made: Solution, given: list[Cell], request: Request
) -> tuple[Solution, list[Cell]] | None:
    """A unique puzzle a few changes away, which needs the first given place no more.

    It may need another instead.
    """
    rest = given[1:]
    for _ in range(_DEPTH):
        if (rival := _rival(made, rest, request)) is None:
            return made, rest
        if request.random.random() < 0.5 and _solves(made.puzzle, rival):  # either may be kept
            made, rival = Solution(made.puzzle, rival), made.rows
        if not (changed := _against(rival, made, request)):
            break
        made = changed
    rest += _differences(made, _rival(made, rest, request), request)[:1]
    return None if _rival(made, rest, request) else (made, rest)


def _giving(made: Solution, given: Sequence[Cell]) -> Solution:
    return Solution(made.puzzle.revealing(made.rows, given), made.rows) if given else made


def _rival(made: Solution, given: Sequence[Cell], request: Request) -> Rows | None:
    """Another solution; or a blank answer, where the search for one is too hard."""
    try:
        return rival_of(_giving(made, given), PATIENCE // 4)
    except OutOfConflicts:
        return made.puzzle.answer_layout.blank


def _differences(made: Solution, rival: Rows | None, request: Request) -> list[Cell]:
    places = made.puzzle.answer_layout.places
    found = [(r, c) for r, c in places if rival and made.rows[r][c] != rival[r][c]]
    return request.random.sample(found, len(found))


def _against(rival: Rows, made: Solution, request: Request) -> Solution | None:
    """A small change that leaves a solution, rules the rival out, and adds few clues that stay."""
    puzzle = as_kind(made.puzzle)
    changes = (x for at in _differences(made, rival, request) for x in _changes(made, at, request))
    if rival == puzzle.answer_layout.blank:
        return next(changes, None)
    # The rival has all of these clues. If it has more, it is the better solution.
    if not _solves((better := puzzle.with_clues(rival, request)).puzzle, made.rows):
        return better
    some = islice((change for change in changes if not _solves(change.puzzle, rival)), 3)
    return min(some, key=_clutter, default=None)


def _clutter(made: Solution) -> int:
    """Return the number of clues that will stay, in which a blemish counts twice."""
    return len(made.puzzle.clues()) - len(droppable(made.puzzle)) + len(_lasting_blemishes(made))


def _solves(puzzle: Puzzle, rows: Rows) -> bool:
    return UNKNOWN not in "".join(rows) and next(iter(puzzle.broken_rules(rows)), None) is None


def _changes(made: Solution, at: Cell, request: Request) -> Iterator[Solution]:
    """Boards that differ a little at one place, each with a solution, in random order."""
    puzzle, rows, random = as_kind(made.puzzle), made.rows, request.random
    layout = puzzle.answer_layout
    boards = [moved for rule in puzzle.rules for moved in rule.moves(puzzle, rows, at, random)]
    if layout.has_only_cells:
        for layer in puzzle.layers:
            with suppress(InputError):  # a kind may refuse such a board
                boards += [Solution(moved, rows) for moved in layer.moves(puzzle, at)]
    if layout.symbols == FILLED and at in layout.places:
        boards.append(Solution(puzzle, flipped(layout, rows, [at])))
    for board in random.sample(boards, len(boards)):
        with suppress(InputError):
            changed = as_kind(board.puzzle).with_clues(board.rows, request)
            if _solves(changed.puzzle, changed.rows):
                yield changed


def droppable(puzzle: Puzzle) -> list[Clue]:
    """The clues that a published puzzle may lack."""
    own = as_kind(puzzle)
    return [clue for clue in own.clues() if own.is_optional(clue) and not own.is_customary(clue)]


def _without_spare_clues(made: Solution, request: Request) -> Solution:
    """Try the given cells, then the blemishes, and then the other clues."""
    clues, blemishes = droppable(made.puzzle), set(as_kind(made.puzzle).blemishes())
    random = request.random
    clues.sort(key=lambda x: (x.type != "given", random.random() - 0.3 * (x in blemishes)))
    return without_spare(made, [[clue] for clue in clues])


def without_spare(made: Solution, groups: Sequence[Sequence[Clue]]) -> Solution:
    """Take each group of clues away in turn, if one solver shows that no rival then turns up."""
    if not groups:
        return made
    puzzle = as_kind(made.puzzle)
    model, spare = switchable_model(puzzle), list[Clue]()
    most = puzzle.most_conflicts()
    budget = most or (_EASY if puzzle.needs_easing else _BRIEF)
    waiting = {clue: model.selectors[clue] for group in groups for clue in group}
    with Search(model, PLAIN) as search:
        search.engine.add([(on,) for clue, on in model.selectors.items() if clue not in waiting])
        search.engine.add([model.answer.blocking_clause(model.layout.grid(made.rows))])
        for group in groups:
            own, is_spare = [waiting.pop(clue) for clue in group], False
            before = search.engine.conflicts() or 0
            with suppress(OutOfConflicts):
                is_spare = search.find([*(-on for on in own), *waiting.values()], budget) is None
            if most and (search.engine.conflicts() or 0) - before > most:
                is_spare = False  # the solver looks at its budget only now and then
            if is_spare:
                spare += group
            search.engine.add([(-on if is_spare else on,) for on in own])
    return Solution(puzzle.without(spare), made.rows)


def _vary(request: Request, made: Solution, stuck: Sequence[Cell]) -> Solution:
    """Put back a clue near where a solver is stuck; or else drop one, or trade it for another."""
    puzzle, rows, random = as_kind(made.puzzle), made.rows, request.random
    places, clues = puzzle.answer_layout.places, droppable(puzzle)
    at = random.choice(stuck or places)
    full = puzzle.with_clues(rows, request).puzzle
    full = full.revealing(rows, places) if puzzle.gives_cells() else full
    missing = sorted({*full.clues()} - {*puzzle.clues()})
    missing.sort(key=lambda clue: dist(full.place_of(clue), at))
    if not (missing if stuck else clues):
        return next(_changes(made, at, request), made)
    if missing and (stuck or random.random() < 0.5):
        missing.pop(random.randrange(min(3, len(missing))))
    return Solution(full.without(missing + ([] if stuck else [random.choice(clues)])), rows)
