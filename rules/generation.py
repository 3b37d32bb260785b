"""How a kind makes new puzzles, and the steps that several kinds share.

Every choice follows from the seed, never from the clock.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import product
from random import Random
from typing import Any, NamedTuple

from ..core.geometry import Cell, Rows, columns
from ..core.kinds import PartOfKinds
from ..core.layout import Layout
from ..core.puzzle import Puzzle, Solution
from ..errors import OptionError
from ..solvers.driver import solutions
from ..solvers.entrance import configs_for, open_search
from ..solvers.search.loop import OutOfConflicts

#: Plants another puzzle each time that it is called.
Planter = Callable[[], Solution]
PATIENCE = 20_000  # conflicts for one uniqueness test, after which the board gets more clues


class Request(NamedTuple):
    """The size that is wanted, and the only source of chance."""

    height: int
    width: int
    random: Random


def rival_of(planted: Solution, conflicts: int | None = None) -> Rows | None:
    """Another solution, or None once it is proved that there is none."""
    puzzle, layout = planted.puzzle, planted.puzzle.answer_layout
    with open_search(puzzle) as search:
        search.engine.add([search.model.answer.blocking_clause(layout.grid(planted.rows))])
        grid = search.find(conflicts=conflicts)
    return None if grid is None else layout.rows(grid)


def any_solution(blank: Puzzle, request: Request, failure: str) -> Rows:
    """A seeded solution, for a fit so tight that chance finds none. If there is none, it raises."""
    seed = request.random.randrange(2**30)
    if found := list(solutions(blank, 1, seed=seed)):
        return found[0].rows
    raise OptionError(f"{failure} on a board of {request.height}x{request.width}")


def random_solution(blank: Puzzle, request: Request) -> Rows:
    """A solution of a board with few clues, as near to a random grid as a solver finds one."""
    layout, random = blank.answer_layout, request.random
    noise = random.choices(layout.symbols + "." * (not layout.is_full), k=len(layout.places))
    config, *_ = configs_for(blank, None, {"guide": False, "seed": random.randrange(2**30)})
    with open_search(blank, config) as search:
        search.begin_near("".join(noise))
        if (grid := search.find()) is not None:
            return layout.rows(grid)
    raise OptionError(f"no {blank.kind} fits on a board of {request.height}x{request.width}")


def filled_only_in(rows: Rows, other: Rows | None) -> list[Cell]:
    """The filled cells of `rows` that the other grid, if there is one, does not share."""
    cells = product(range(len(rows)), range(len(rows[0])))
    return [(r, c) for r, c in cells if rows[r][c] not in (".", other and other[r][c])]


def by_giving_cells(request: Request, planter: Planter, bare_tries: int = 0) -> Solution:
    """Give filled cells that a rival lacks. A few boards are first tried with none given."""
    planted = planter()
    while True:
        try:
            if (rival := rival_of(planted, PATIENCE)) is None:
                return planted
        except OutOfConflicts:
            rival, bare_tries = None, 0
        if bare_tries:
            planted, bare_tries = planter(), bare_tries - 1
            continue
        puzzle, rows = planted.puzzle, planted.rows
        cells = [cell for cell in filled_only_in(rows, rival) if cell not in puzzle.givens]
        if not cells:  # the rival only fills more, so empty cells must be given
            more = filled_only_in(rival or ("#" * puzzle.width,) * puzzle.height, rows)
            cells = [cell for cell in more if cell not in puzzle.givens]
        many = 1 + len(cells) // (40 if rival else 12)
        planted = Solution(puzzle.revealing(rows, request.random.sample(cells, many)), rows)


def by_varying_clues(request: Request, made: Solution, stuck: Sequence[Cell]) -> Solution:
    """Give a cell at which a solver is stuck, or else take a clue away."""
    puzzle, choose = made.puzzle, request.random.choice
    if stuck:
        return Solution(puzzle.revealing(made.rows, [choose(stuck)]), made.rows)
    clues = [clue for clue in puzzle.clues() if puzzle.is_optional(clue) and clue.type != "length"]
    return Solution(puzzle.without([choose(clues)]), made.rows) if clues else made


class Generator(NamedTuple):
    """`plant(request, **options)` gives a random puzzle with a solution, perhaps one of several.

    `make_unique(request, planter)` gives a puzzle whose solution is proved to be the only one.

    `vary(request, made, stuck)` makes a small random change, which need not keep the puzzle unique.
    It should help at the cells `stuck`; where there are none, it should make the puzzle harder.
    `small_options(request)` draws options for the tiny boards on which `audit` tries an encoder.
    `from_picture(request, rows, colors, unique)` makes the puzzle whose solution is a picture.
    `hands_over` names the kind that is made instead, if a certain option is given.
    """

    plant: Callable[..., Solution]
    make_unique: Callable[[Request, Planter], Solution] = by_giving_cells
    options: tuple[str, ...] = ()
    vary: Callable[[Request, Solution, Sequence[Cell]], Solution] = by_varying_clues
    small_options: Callable[[Request], dict[str, Any]] = lambda request: {}
    from_picture: Callable[[Request, Rows, Any, bool], Solution] | None = None
    hands_over: Mapping[str, str] = {}
    small_sizes: Sequence[tuple[int, int]] = ()  #: for `audit`, if not the usual ones up to 6x6


GENERATORS: PartOfKinds[Generator] = PartOfKinds("a generator", "generator", "generator")


def draw(cells: Collection[Cell], height: int, width: int) -> Rows:
    """The grid in which these cells are filled."""
    return tuple(
        "".join("#" if (r, c) in cells else "." for c in range(width)) for r in range(height)
    )


def flipped(layout: Layout, rows: Rows, places: Iterable[Cell]) -> Rows:
    """The answer in which these places are empty if they were filled, and the reverse."""
    grid = list(layout.grid(rows))
    for index in map(layout.index, places):
        grid[index] = "#" if grid[index] == "." else "."
    return layout.rows("".join(grid))


def tallies_of(rows: Rows) -> dict[str, Any]:
    """A grid's `rows` and `cols` tallies."""
    sides = {"rows": rows, "cols": columns(rows)}
    return {key: [line.count("#") for line in lines] for key, lines in sides.items()}
