"""The strategy for kinds whose puzzles have all their tallies, and a few cells given."""

from collections.abc import Sequence

from ..core.geometry import FILLED, Cell, Rows
from ..core.puzzle import Solution
from ..kind.making import Planter, Request, Strategy
from ..kind.registry import as_kind
from ..solvers.search.loop import OutOfConflicts
from .uniqueness import PATIENCE, filled_only_in, rival_of


class GivingCells(Strategy):
    """Give filled cells that a rival lacks, until there is no rival.

    So many `bare_tries` are first made at a board that needs no cell given.
    """

    def __init__(self, bare_tries: int = 0) -> None:
        self._bare_tries = bare_tries

    def make_unique(self, request: Request, planter: Planter) -> Solution:
        planted, bare_tries = planter(), self._bare_tries
        while True:
            try:
                rival = rival_of(planted, PATIENCE)
                if rival is None:
                    return planted
            except OutOfConflicts:
                rival, bare_tries = None, 0
            if bare_tries:
                planted, bare_tries = planter(), bare_tries - 1
            else:
                planted = _giving_more(planted, rival, request)

    def vary(self, request: Request, made: Solution, stuck: Sequence[Cell]) -> Solution:
        """Give a cell at which a person is stuck, or else take a clue away."""
        puzzle, choose = as_kind(made.puzzle), request.random.choice
        if stuck:
            return Solution(puzzle.revealing(made.rows, [choose(stuck)]), made.rows)
        clues = [clue for clue in puzzle.clues() if not puzzle.is_customary(clue)]
        return Solution(puzzle.without([choose(clues)]), made.rows) if clues else made


def _giving_more(planted: Solution, rival: Rows | None, request: Request) -> Solution:
    """Give a few cells at which a rival differs; or more, where none was found in good time."""
    puzzle, rows = planted.puzzle, planted.rows
    cells = [cell for cell in filled_only_in(rows, rival) if cell not in puzzle.givens]
    if not cells:  # the rival only fills more, so empty cells must be given
        more = filled_only_in(rival or (FILLED * puzzle.width,) * puzzle.height, rows)
        cells = [cell for cell in more if cell not in puzzle.givens]
    many = 1 + len(cells) // (40 if rival else 12)
    return Solution(puzzle.revealing(rows, request.random.sample(cells, many)), rows)
