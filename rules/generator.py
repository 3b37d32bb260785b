"""One generator for every `Kind`: plant a solution, read its clues off, and drop what is spare.

Where all the clues still leave a rival, the board is changed where that rival differs.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from inspect import signature
from itertools import islice
from math import dist
from typing import cast

from ..core.geometry import FILLED, Cell, Rows
from ..core.puzzle import Clue, Puzzle, Solution
from ..errors import InputError, OptionError
from ..solvers.entrance import PLAIN, switchable_model
from ..solvers.search.loop import OutOfConflicts, Search
from .generation import PATIENCE, Generator, Planter, Request, flipped, rival_of
from .kind import Kind

_BOARDS = 40  # that are tried, each with three changes for every cell
_REMEMBERED = 20  # rivals, which a change should not bring back
_BRIEF = 500  # conflicts for showing that a clue is spare; if they do not suffice, it stays


def generator_of(kind: type[Kind]) -> Generator:
    """The generator. Its options are the further arguments of the kind's `plant`."""
    options = tuple(signature(kind.plant).parameters)[1:]
    return Generator(kind.plant, _make_unique, options, _vary)


def _make_unique(request: Request, planter: Planter) -> Solution:
    for _ in range(_BOARDS):
        made: Solution | None = planter()
        rivals = deque[Rows](maxlen=_REMEMBERED)
        for _ in range(10 + 3 * request.height * request.width):
            if made is None:
                break
            try:
                if (rival := rival_of(made, request.deadline, PATIENCE // 4)) is None:
                    return _without_spare_clues(made, request)
            except OutOfConflicts:
                rival = made.puzzle.answer_layout.blank
            made = _against(rival, rivals, made, request)
            rivals.append(rival)
    size = f"{request.height}x{request.width}"
    raise OptionError(f"no unique puzzle of {size} was found; try another size or seed")


def _against(
    rival: Rows, earlier: Iterable[Rows], made: Solution, request: Request
) -> Solution | None:
    """A small change that leaves a solution and rules out the rival, and if it can the earlier."""
    puzzle, rows, random = cast(Kind, made.puzzle), made.rows, request.random
    layout = puzzle.answer_layout
    places = [(r, c) for r, c in layout.places if rows[r][c] != rival[r][c]]
    random.shuffle(places)
    if puzzle.gives_cells():
        return Solution(puzzle.revealing(rows, places[: 1 + len(places) // 40]), rows)
    changes = (change for at in places for change in _changes(made, at, request))
    if rival == layout.blank:
        return next(changes, None)
    # The rival has all of these clues. If it has more, it is the better solution.
    better = puzzle.with_clues(rival, request)
    if not _solves(better.puzzle, rows):
        return better
    fallback = None
    for change in islice((x for x in changes if not _solves(x.puzzle, rival)), _REMEMBERED):
        if not any(_solves(change.puzzle, x) for x in earlier if x != change.rows):
            return change
        fallback = fallback or change
    return fallback


def _solves(puzzle: Puzzle, rows: Rows) -> bool:
    return next(iter(puzzle.broken_rules(rows)), None) is None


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
        request.deadline.check()
        with suppress(InputError):
            changed = cast(Kind, board.puzzle).with_clues(board.rows, request)
            if _solves(changed.puzzle, changed.rows):
                yield changed


def _droppable(puzzle: Kind) -> list[Clue]:
    """The clues that a published puzzle may lack."""
    kept = [layer.noun for layer in puzzle.layers if layer.customary]
    return [clue for clue in puzzle.clues() if clue.type not in kept]


def _without_spare_clues(made: Solution, request: Request) -> Solution:
    """Try the given cells and then the other clues, on one solver that looks for a rival."""
    puzzle = cast(Kind, made.puzzle)
    if not (clues := _droppable(puzzle)):
        return made
    model, spare = switchable_model(puzzle, request.deadline), list[Clue]()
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
