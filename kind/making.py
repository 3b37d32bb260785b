"""What `generate` asks of a kind. Every choice follows from the seed, never from the clock.

To *plant* a puzzle is to make a solution first, and then read its clues off that. A `Solution`
holds both: its `puzzle` and its `rows`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.board import Board, board_of
from ..core.geometry import EMPTY, FILLED, Cell, Rows
from ..core.layout import Layout
from ..core.puzzle import Puzzle, Solution
from ..errors import OptionError

if TYPE_CHECKING:
    from random import Random

    from ..solvers.options import Options

#: Plants another puzzle each time that it is called.
Planter = Callable[[], Solution]


class Request(NamedTuple):
    """The size that is wanted, and the only source of chance."""

    height: int
    width: int
    random: Random

    @property
    def board(self) -> Board:
        """The board of that size."""
        return board_of(self.height, self.width)


class PlantOption(NamedTuple):
    """How the command offers one of the arguments of a kind's `plant`, as `--name VALUE`."""

    help: str
    #: What stands for the value in the help.
    value: str = "N"
    #: From the typed text to the argument. It raises a `ValueError` for an invalid text.
    parse: Callable[[str], Any] = int
    #: Another spelling of the flag.
    alias: str = ""


class Strategy(ABC):
    """A way from a planted puzzle, which may have several solutions, to a good one."""

    @abstractmethod
    def make_unique(self, request: Request, planter: Planter) -> Solution:
        """Return a solution that is proved to be the only one of its puzzle."""

    @abstractmethod
    def vary(self, request: Request, made: Solution, stuck: Sequence[Cell]) -> Solution:
        """Return a small random change, which need not keep the puzzle unique.

        `stuck` has the places at which solving by steps became too hard, and the change should help
        there. If it is empty, the change should make the puzzle harder.
        """


# ---- Solutions to plant


def random_solution(blank: Puzzle, request: Request, lacking: Collection[str] = ()) -> Rows:
    """Return a solution of a board with few clues, as near to a random grid as a solver finds.

    It need not keep the rules that are named as `lacking`.
    """
    layout = blank.answer_layout
    noise = "".join(request.random.choices(layout.choices, k=len(layout.places)))
    rows = solution_near(blank, layout.rows(noise), request.random, lacking)
    if rows is None:
        raise OptionError(f"no {blank.kind} fits on a board of {request.height}x{request.width}")
    return rows


def solution_near(
    blank: Puzzle, rows: Rows, random: Random, lacking: Collection[str] = ()
) -> Rows | None:
    """Return a solution that is much like some rows, or None if there is none at all."""
    from ..solvers.entrance import configs_for, model_for
    from ..solvers.search.loop import Search

    # A guide would pull the search away from them.
    options: Options = {"guide": False, "seed": random.randrange(2**30)}
    config = configs_for(blank, solver=None, options=options)[0]
    model = model_for(blank, config)
    model.constraints = [each for each in model.constraints if each.rule not in lacking]
    with Search(model, config) as search:
        search.begin_near(model.layout.grid(rows))
        grid = search.find()
    return None if grid is None else model.layout.rows(grid)


def draw(cells: Collection[Cell], height: int, width: int) -> Rows:
    """Return the answer in which just these cells are filled."""
    return tuple(
        "".join(FILLED if (r, c) in cells else EMPTY for c in range(width)) for r in range(height)
    )


def flipped(layout: Layout, rows: Rows, places: Iterable[Cell]) -> Rows:
    """Return the answer in which these places are empty if they were filled, and the reverse."""
    grid = list(layout.grid(rows))
    for index in map(layout.index, places):
        grid[index] = FILLED if grid[index] == EMPTY else EMPTY
    return layout.rows("".join(grid))
