"""Changing a picture, in as few pixels as can be found, until its nonogram is unique."""

from collections.abc import Sequence
from contextlib import suppress

from ..core.geometry import EMPTY, Rows, to_rows
from ..core.puzzle import Solution
from ..kind.kind import Kind
from ..kind.making import Request
from ..solvers.search.loop import OutOfConflicts
from .pictures import left_open
from .uniqueness import PATIENCE, rival_of

#: A cell's index, and its new symbol.
Change = tuple[int, str]

_WORK = 40_000  # cells, over all the changes that are compared in one round
_FEWEST_COMPARED, _PROVED = 6, 30  # changes in a round, and those of them that a solver tries


def portrait(blank: Kind, rows: Rows, request: Request, unique: bool) -> Solution:
    """Return the `blank` puzzle with the clues of a picture, changed only as `unique` needs."""
    return (
        _Portrait(blank, rows, request).made_unique() if unique else blank.with_clues(rows, request)
    )


class _Portrait:
    """A picture on its way to a unique puzzle."""

    def __init__(self, blank: Kind, rows: Rows, request: Request) -> None:
        self._blank, self._original, self._request = blank, "".join(rows), request

    def made_unique(self) -> Solution:
        """Make the change that leaves least in doubt, again and again; then undo what can be."""
        grid = self._original
        while doubt := self._doubt(grid):
            changes = sorted(
                self._promising(grid, doubt), key=lambda x: len(self._open(_with(grid, x)))
            )
            grids = [
                _with(grid, change) for change in changes[: _PROVED if len(doubt) <= _PROVED else 1]
            ]
            grid = next((each for each in grids if not self._doubt(each)), grids[0])
        for index, symbol in enumerate(self._original):
            if grid[index] != symbol and not self._doubt(undone := _with(grid, (index, symbol))):
                grid = undone
        return self._described(grid)

    def _described(self, grid: str) -> Solution:
        return self._blank.with_clues(to_rows(grid, self._request.width), self._request)

    def _open(self, grid: str) -> list[int]:
        return left_open(self._described(grid).puzzle)

    def _doubt(self, grid: str) -> list[int]:
        """Return the cells in which another solution differs, or may. A unique puzzle has none."""
        with suppress(OutOfConflicts):
            rival = rival_of(self._described(grid), PATIENCE // 4)
            return [i for i, (a, b) in enumerate(zip(grid, "".join(rival or ()))) if a != b]
        return self._open(grid)

    def _promising(self, grid: str, doubt: Sequence[int]) -> list[Change]:
        """Changes in the lines of the cells in doubt, since no other rules the rival out.

        A cell that has been filled stays so, which makes an end certain.
        """
        _, width, random = self._request
        rows, cols = {i // width for i in doubt}, {i % width for i in doubt}
        beside = [i for i in range(len(grid)) if i // width in rows or i % width in cols]
        thickening, others = list[Change](), list[Change]()
        for index in dict.fromkeys(
            [*random.sample(doubt, len(doubt)), *random.sample(beside, len(beside))]
        ):
            near = (
                grid[r * width + c] for r, c in self._request.board.neighbours(divmod(index, width))
            )
            if grid[index] == EMPTY and (inks := sorted(set(near) - {EMPTY})):
                thickening += [(index, ink) for ink in inks]
            elif grid[index] == EMPTY:
                others.append((index, min(set(grid) - {EMPTY})))
            elif grid[index] == self._original[index]:
                others.append((index, EMPTY))
        # Erasing always leaves less in doubt, so with much in doubt it would wipe the picture out.
        changes = thickening if thickening and len(doubt) > _PROVED else thickening + others
        return changes[: max(_FEWEST_COMPARED, _WORK // len(grid))]


def _with(grid: str, change: Change) -> str:
    index, symbol = change
    return grid[:index] + symbol + grid[index + 1 :]
