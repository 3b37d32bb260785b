"""One generator for every `Kind`: plant a solution, read its clues off, and drop what is spare.

Where all the clues still leave rivals, some places of the solution are given. Unless those are the
kind's own clues, each is then taken back, and the board is changed where a rival differs.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from inspect import signature
from itertools import islice
from math import dist
from typing import cast

from ..core.geometry import FILLED, UNKNOWN, Cell, Rows
from ..core.puzzle import Clue, Puzzle, Solution
from ..errors import InputError, OptionError
from ..solvers.entrance import PLAIN, switchable_model
from ..solvers.search.loop import OutOfConflicts, Search
from .generation import PATIENCE, Generator, Planter, Request, flipped, rival_of
from .kind import Kind

_BOARDS = 40  # that are tried
_DEPTH = 2  # changes, to do without one given place
_IDLE = 100  # such tries that gain nothing, before another board is tried
_BRIEF = 500  # conflicts for showing that a clue is spare; if they do not suffice, it stays


def generator_of(kind: type[Kind]) -> Generator:
    """The generator. Its options are the further arguments of the kind's `plant`."""
    options = tuple(signature(kind.plant).parameters)[1:]
    return Generator(kind.plant, _make_unique, options, _vary, small_sizes=kind.small_sizes)


def _make_unique(request: Request, planter: Planter) -> Solution:
    for _ in range(_BOARDS):
        made, given = planter(), list[Cell]()
        while places := _differences(made, _rival(made, given, request), request):
            given += [at for at in places if at not in given][: 1 + len(places) // 40]
        if cast(Kind, made.puzzle).gives_cells():
            return _without_spare_clues(_giving(made, given), request)
        idle = 0
        while given and idle < _IDLE:
            found = _without_first(made, given, request)
            idle = 0 if found and len(found[1]) < len(given) else idle + 1
            made, given = found or (made, given[1:] + given[:1])
        if not given:
            return _without_spare_clues(made, request)
    size = f"{request.height}x{request.width}"
    raise OptionError(f"no unique puzzle of {size} was found; try another size or seed")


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
    puzzle = cast(Kind, made.puzzle)
    changes = (x for at in _differences(made, rival, request) for x in _changes(made, at, request))
    if rival == puzzle.answer_layout.blank:
        return next(changes, None)
    # The rival has all of these clues. If it has more, it is the better solution.
    if not _solves((better := puzzle.with_clues(rival, request)).puzzle, made.rows):
        return better
    some = islice((change for change in changes if not _solves(change.puzzle, rival)), 3)
    return min(some, key=lambda x: len(x.puzzle.clues()) - len(_droppable(x.puzzle)), default=None)


def _solves(puzzle: Puzzle, rows: Rows) -> bool:
    return UNKNOWN not in "".join(rows) and next(iter(puzzle.broken_rules(rows)), None) is None


def _changes(made: Solution, at: Cell, request: Request) -> Iterator[Solution]:
    """Boards that differ a little at one place, each with a solution, in random order."""
    puzzle, rows, random = cast(Kind, made.puzzle), made.rows, request.random
    layout = puzzle.answer_layout
    boards = [moved for rule in puzzle.rules for moved in rule.moves(puzzle, rows, at, random)]
    for layer in puzzle.layers if layout.has_cells else ():
        with suppress(InputError):  # a kind may refuse such a board
            boards += [Solution(moved, rows) for moved in layer.moves(puzzle, at)]
    if layout.symbols == FILLED:
        boards.append(Solution(puzzle, flipped(layout, rows, [at])))
    for board in random.sample(boards, len(boards)):
        with suppress(InputError):
            changed = cast(Kind, board.puzzle).with_clues(board.rows, request)
            if _solves(changed.puzzle, changed.rows):
                yield changed


def _droppable(puzzle: Puzzle) -> list[Clue]:
    """The clues that a published puzzle may lack."""
    kept = [layer.noun for layer in cast(Kind, puzzle).layers if layer.customary]
    return [clue for clue in puzzle.clues() if clue.type not in kept]


def _without_spare_clues(made: Solution, request: Request) -> Solution:
    """Try the given cells and then the other clues, on one solver that looks for a rival."""
    puzzle = cast(Kind, made.puzzle)
    if not (clues := _droppable(puzzle)):
        return made
    model, spare = switchable_model(puzzle), list[Clue]()
    clues.sort(key=lambda clue: (clue.type == "given", request.random.random()))
    waiting = {clue: model.selectors[clue] for clue in clues}
    with Search(model, PLAIN) as search:
        search.engine.add([(on,) for clue, on in model.selectors.items() if clue not in waiting])
        search.engine.add([model.answer.blocking_clause(model.layout.grid(made.rows))])
        while waiting:
            (clue, on), is_spare = waiting.popitem(), False
            with suppress(OutOfConflicts):
                is_spare = search.find([-on, *waiting.values()], _BRIEF) is None
            spare += [clue] * is_spare
            search.engine.add([(-on if is_spare else on,)])
    return Solution(puzzle.without(spare), made.rows)


def _vary(request: Request, made: Solution, stuck: Sequence[Cell]) -> Solution:
    """Put back a clue near where a solver is stuck; or else drop one, or trade it for another."""
    puzzle, rows, random = cast(Kind, made.puzzle), made.rows, request.random
    places, clues = puzzle.answer_layout.places, _droppable(puzzle)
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
