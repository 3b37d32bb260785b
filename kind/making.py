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


def random_solution(blank: Puzzle, request: Request) -> Rows:
    """Return a solution of a board with few clues, as near to a random grid as a solver finds."""
    from ..solvers.entrance import configs_for, open_search

    layout, random = blank.answer_layout, request.random
    symbols = layout.choices
    noise = random.choices(symbols, k=len(layout.places))
    # A guide would pull the search away from the noise.
    options: Options = {"guide": False, "seed": random.randrange(2**30)}
    config = configs_for(blank, solver=None, options=options)[0]
    with open_search(blank, config) as search:
        search.begin_near("".join(noise))
        grid = search.find()
    if grid is None:
        raise OptionError(f"no {blank.kind} fits on a board of {request.height}x{request.width}")
    return layout.rows(grid)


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
