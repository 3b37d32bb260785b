"""One generator for every `Kind`: plant a solution, read its clues off, and drop what is spare.

Where all the clues still leave a rival, the board is changed where that rival differs.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from inspect import signature
from math import dist
from typing import cast

from ..core.geometry import EMPTY, FILLED, Cell, Rows
from ..core.puzzle import Clue, Solution
from ..errors import InputError, OptionError
from ..solvers.entrance import PLAIN, switchable_model
from ..solvers.search.loop import OutOfConflicts, Search
from .generation import PATIENCE, Generator, Planter, Request, rival_of
from .kind import Kind
from .layers import Numbers

_BOARDS = 40  # that are tried, each with as many changes as it has places
_BRIEF = 500  # conflicts for showing that a clue is spare; if they do not suffice, it stays


def generator_of(kind: type[Kind]) -> Generator:
    """The generator. Its options are the further arguments of the kind's `plant`."""
    options = tuple(signature(kind.plant).parameters)[1:]
    return Generator(kind.plant, _make_unique, options, _vary)


def _make_unique(request: Request, planter: Planter) -> Solution:
    for _ in range(_BOARDS):
        made: Solution | None = planter()
        for _ in range(10 + request.height * request.width):
            if made is None:
                break
            try:
                if (rival := rival_of(made, request.deadline, PATIENCE // 4)) is None:
                    return _without_spare_clues(made, request)
            except OutOfConflicts:
                rival = made.puzzle.answer_layout.blank
            made = _against(rival, made, request)
    size = f"{request.height}x{request.width}"
    raise OptionError(f"no unique puzzle of {size} was found; try another size or seed")


def _against(rival: Rows, made: Solution, request: Request) -> Solution | None:
    """A small change that leaves a solution, and rules the rival out."""
    puzzle, rows, random = cast(Kind, made.puzzle), made.rows, request.random
    layout = puzzle.answer_layout
    places = [(r, c) for r, c in layout.places if rows[r][c] != rival[r][c]]
    random.shuffle(places)
    if puzzle.gives_cells():
        return Solution(puzzle.revealing(rows, places[: 1 + len(places) // 40]), rows)
    is_known = rival != layout.blank
    changes = (change for at in places for change in _changes(made, at, request))
    return next((x for x in changes if not is_known or x.puzzle.check(rival)), None)


def _changes(made: Solution, at: Cell, request: Request) -> Iterator[Solution]:
    """Boards that differ a little at one place, each with a solution, in random order."""
    puzzle, rows = cast(Kind, made.puzzle), made.rows
    layout = puzzle.answer_layout
    boards = [(moved, rows) for rule in puzzle.rules for moved in rule.moves(puzzle, rows, at)]
    if layout.has_cells:
        boards += [(moved, rows) for layer in puzzle.layers for moved in layer.moves(puzzle, at)]
    if layout.symbols == FILLED:
        grid, i = layout.grid(rows), layout.index(at)
        flipped = grid[:i] + (FILLED if grid[i] == EMPTY else EMPTY) + grid[i + 1 :]
        boards.append((puzzle, layout.rows(flipped)))
    for board, solution in request.random.sample(boards, len(boards)):
        request.deadline.check()
        with suppress(InputError):  # a kind may refuse such a board
            changed = board.with_clues(solution, request)
            if not changed.puzzle.check(solution):
                yield changed


def _droppable(puzzle: Kind) -> list[Clue]:
    """The clues that a published puzzle may lack."""
    kept = [x.noun for x in puzzle.layers if isinstance(x, Numbers) and x.customary]
    return [clue for clue in puzzle.clues() if clue.type not in kept]


def _without_spare_clues(made: Solution, request: Request) -> Solution:
    """Try the clues in random order, on one solver that looks for a rival."""
    puzzle = cast(Kind, made.puzzle)
    if not (clues := _droppable(puzzle)):
        return made
    model, spare = switchable_model(puzzle, request.deadline), list[Clue]()
    waiting = {x: model.selectors[x] for x in request.random.sample(clues, len(clues))}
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
