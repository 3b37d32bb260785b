"""A quick proof that a Numberlink is unique, which loses no solution.

Lines can wander through empty cells in countless ways, and a solver must refute them all. So look
first at the *taut* solutions. In those, no line makes a U-turn that it could cut short, and no
corner could move up into an empty cell. Pulling on the lines of any solution, one at a time, ends
in a taut one. So if just one solution is taut, and none of its lines has another way through the
cells that it leaves empty, no solution can be pulled into it, and there is no other.

Where that is not so, the search goes on under the plain rules.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import Any

from ...core.board import Board
from ...core.checking import pieces
from ...core.clue import Figure
from ...core.geometry import Cell, place
from ...core.puzzle import Puzzle, Solution
from ...encoder.constraints import Clause
from ...encoder.lower.lowering import Encoding
from ...encoder.model import Model
from ...kind.tuning import Tuning
from ...rules.paths import Paths
from ...rules.visits import visited
from ...solvers.engine import Config
from ...solvers.guides import NO_OTHER, Guide
from ...solvers.search.loop import Search
from .labels import state_labels

PairsOf = Callable[[Puzzle], Sequence[Figure]]

_CONFIG = Config("gluecard4", Encoding("native"), guide=Guide())
_DOWN, _RIGHT = (1, 0), (0, 1)


class TautFirst(Tuning):
    """Looks at the taut solutions before the search begins."""

    def __init__(self, pairs_of: PairsOf) -> None:
        self._pairs_of = pairs_of

    def guide(self, puzzle: Any) -> Guide:
        return _TautSearch(puzzle, self._pairs_of(puzzle))


class _TautSearch(Guide):
    def __init__(self, puzzle: Puzzle, pairs: Sequence[Figure]) -> None:
        self._puzzle, self._pairs = puzzle, pairs

    def own_search(self) -> Iterator[str]:
        puzzle, grids = self._puzzle, list[str]()
        for grid in islice(taut_grids(puzzle, self._pairs), 2):
            grids.append(grid)
            # The puzzle may ask for more: that every cell is used, or some given links.
            if not puzzle.check_rows(puzzle.answer_layout.rows(grid)):
                yield grid
        if not grids or is_only_solution(puzzle, grids):
            yield NO_OTHER


def taut_grids(
    puzzle: Puzzle, pairs: Sequence[Figure], conflicts: int | None = None
) -> Iterator[str]:
    """Yield the taut solutions. Those that use every cell are far quicker found, and come first."""
    model, ends = Model(puzzle.answer_layout), {cell for pair in pairs for cell in pair.cells}
    Paths(lambda _: sorted(ends), "").state(puzzle, model)
    state_labels(model, "pairs", pairs)
    visits = visited(puzzle, model, ends)
    model.require("taut", [*_taut_corners(model, visits, ends), *_taut_arches(model, visits)])
    model.answer.is_tight = True
    with Search(model, _CONFIG) as search:
        for assumed in (list(visits.values()), ()):
            while (grid := search.find(assumed, conflicts)) is not None:
                yield grid
                search.engine.add([model.answer.blocking_clause(grid)])


def _taut_corners(model: Model, visits: dict[Cell, int], ends: set[Cell]) -> Iterator[Clause]:
    """Yield the clauses for each corner that a line could make, by the cell within that corner."""
    board, drawn = model.layout.board, model.holding()
    for (r, c), down, right in product(board.cells, (1, -1), (1, -1)):
        inner, steps = (r + down, c + right), ((down, 0), (0, right))
        if not board.has(inner):
            continue
        no_corner = [-drawn[Board.side((r, c), step)] for step in steps]
        # A link from the inner cell to either arm would make a U-turn.
        yield from ((*no_corner, -drawn[Board.side(inner, (-a, -b))]) for a, b in steps)
        if inner not in ends:  # so it is empty, or has a corner of the same shape
            unless_empty = [-visits[inner]] if down > 0 else []
            for step in steps:
                onward = drawn.get(Board.side(inner, step))
                yield (*no_corner, *unless_empty, *filter(None, [onward]))


def _taut_arches(model: Model, visits: dict[Cell, int]) -> Iterator[Clause]:
    """Yield that no line goes up, across and down again, over nothing but empty cells."""
    board, drawn = model.layout.board, model.holding()
    cells = [(r, c) for r, c in board.cells if board.has((r + 1, c))]
    spans = dict(zip(cells, model.declare("arches", cells, _arch_reaches)))
    for r, c in cells:
        down = drawn[Board.side((r, c), _DOWN)]
        yield (-spans[r, c], -down)
        if (r, c + 1) in spans:
            across = drawn[Board.side((r, c), _RIGHT)]
            yield (-down, -across, spans[r, c + 1])
            yield (-spans[r, c], visits[r + 1, c], -across, spans[r, c + 1])


def _arch_reaches(cell: Cell) -> str:
    return f"a line has come up and gone right to {place(cell)}, over empty cells"


def is_only_solution(puzzle: Puzzle, grids: Sequence[str]) -> bool:
    """Return whether there is one taut solution, in which no line has another way."""
    if len(grids) != 1:
        return False
    board, paths = puzzle.board, Solution(puzzle, puzzle.answer_layout.rows(grids[0])).paths()
    line_at = {cell: index for index, path in enumerate(paths) for cell in path}
    touching = sum(line_at.get(a, -1) == line_at.get(b) for a, b in board.inner_edges.values())
    if touching > sum(len(path) - 1 for path in paths):
        return False
    for field in pieces([x for x in board.cells if x not in line_at], board.neighbours):
        shore = {x for cell in field for x in board.neighbours(cell) if x in line_at}
        if len({line_at[cell] for cell in shore}) < len(shore):
            return False
    return True
