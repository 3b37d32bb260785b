"""A new Numberlink: long lines that fill the board, and never touch themselves."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from ...core.board import Board
from ...core.geometry import Cell
from ...core.puzzle import Solution
from ...errors import NotFoundError, OptionError, quoted
from ...kind.layers import table_of
from ...kind.making import Planter, Request, Strategy
from ...planting.loops import drawing_of
from ...solvers.search.loop import OutOfConflicts
from .taut import PairsOf, is_only_solution, taut_grids

Path = list[Cell]
_TRIES, _CONFLICTS = 3000, 5000  # at a unique puzzle, and for each of those
_SHUFFLES = 600  # for each cell of a new board


def planted(kind: Any, request: Request, variant: str) -> Solution:
    """Return lines that began as single cells, and have grown at each other's cost."""
    if variant not in ("", "full"):
        raise OptionError(f"unknown variant {quoted(variant)}; a Numberlink can only be full")
    board = request.board
    blank = kind(numbers=table_of({}, board.height, board.width), full=bool(variant))
    shortest = 3 if min(board.height, board.width) > 4 else 2  # neighbours make a dull pair
    for _ in range(_TRIES):
        paths = [[cell] for cell in board.cells]
        _shuffle(paths, board, _SHUFFLES * len(board.cells), request.random)
        if all(len(path) >= shortest for path in paths):
            return _solution(blank, paths)
    raise OptionError(f"no lines fill a board of {board.height}x{board.width}")


def _solution(blank: Any, paths: Sequence[Path]) -> Solution:
    ordered = sorted(paths, key=lambda path: min(path[0], path[-1]))
    ends = {path[end]: number for number, path in enumerate(ordered, 1) for end in (0, -1)}
    puzzle = blank.replace(numbers=table_of(ends, blank.height, blank.width))
    return Solution(puzzle, drawing_of(puzzle.answer_layout, paths))


def _shuffle(paths: list[Path], board: Board, rounds: int, random: Random) -> None:
    """Many times over, a line joins one that ends beside it, or takes that one's last cell."""
    path_at = {cell: path for path in paths for cell in path}
    for _ in range(rounds if board.cells[1:] else 0):
        own = random.choice(paths)
        own.reverse()
        cell = random.choice(board.neighbours(own[-1]))
        other = path_at[cell]
        if other[0] == cell:
            other.reverse()
        if other is own or other[-1] != cell:
            continue
        if sum(path_at[y] is own for x in other for y in board.neighbours(x)) == 1:
            own += reversed(other)
            path_at |= dict.fromkeys(other, own)
            paths.remove(other)
        elif len(other) > 3 and sum(path_at[x] is own for x in board.neighbours(cell)) == 1:
            own.append(other.pop())
            path_at[cell] = own


class Rerouting(Strategy):
    """Shuffle the lines on until the puzzle is unique, even where cells may stay empty."""

    def __init__(self, pairs_of: PairsOf) -> None:
        self._pairs_of = pairs_of

    def make_unique(self, request: Request, planter: Planter) -> Solution:
        made = planter()
        for tries in range(1, _TRIES):
            with suppress(OutOfConflicts):
                grids = taut_grids(made.puzzle, self._pairs_of(made.puzzle), _CONFLICTS)
                if is_only_solution(made.puzzle, list(islice(grids, 2))):
                    return made
            made = self.vary(request, made, ()) if tries % 10 else planter()
        size = f"{request.height}x{request.width}"
        raise NotFoundError(f"no unique puzzle of {size} was found; try another size or seed")

    def vary(self, request: Request, made: Solution, stuck: Sequence[Cell]) -> Solution:
        """Where a person is stuck, a line is cut in two."""
        paths, random = made.paths(), request.random
        if stuck:
            cell = request.board.cells_at(random.choice(stuck))[0]
            path = next(path for path in paths if cell in path)
            if len(path) > 3:
                at = min(max(path.index(cell), 2), len(path) - 2)
                paths += [path[at:]]
                del path[at:]
        else:
            _shuffle(paths, request.board, 5 * len(request.board.cells), random)
        return _solution(made.puzzle, paths)
