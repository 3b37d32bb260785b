"""What a connected background implies of the pieces that lie in it. It pays only in a long search.

Pieces share no side, but may touch at a corner, or touch the frame. A ring of such *contacts* would
cut the background in two. So they form a forest, with the frame as a root, and each piece has at
most one contact that leads to its parent. That lets a solver reason about whole pieces, where a
connectivity cut speaks of one arrangement of cells.
"""

from collections.abc import Mapping, Sequence
from functools import partial

from ..core.board import Board
from ..core.geometry import Cell, place
from ..encoder.constraints import Clause
from ..encoder.model import Model

CONTACTS = "contacts"

#: For each cell that a piece could have, the variable that says that it does.
Piece = Mapping[Cell, int]


def state_contacts(model: Model, filled: Mapping[Cell, int], pieces: Sequence[Piece]) -> None:
    """State that the contacts form a forest. `filled` says that a cell is in some piece."""
    board = model.layout.board
    if min(board.height, board.width) < 2:
        return
    model.reserve(30 * len(filled) + 8 * sum(map(len, pieces)))
    upward: dict[Cell, list[int]] = {cell: [] for cell in filled}
    _state_corner_contacts(model, filled, upward)
    _state_frame_contacts(model, filled, upward)
    leads_up = dict(zip(filled, model.declare(CONTACTS, list(filled), _leads_up)))
    for cell, own in upward.items():
        model.count(CONTACTS, [-leads_up[cell], *own], 1, 1)
    for piece in pieces:
        links = model.declare(CONTACTS, list(piece), partial(_leads_up_from, next(iter(piece))))
        model.define(CONTACTS, [(link, (piece[x], leads_up[x])) for link, x in zip(links, piece)])
        model.count(CONTACTS, links, 0, 1)
        model.require(CONTACTS, _never_touches_itself(piece))


def _state_corner_contacts(
    model: Model, filled: Mapping[Cell, int], upward: Mapping[Cell, list[int]]
) -> None:
    """Of two cells that touch only at a corner, just one leads to its parent."""
    pairs = [
        ((r, c), (r + 1, x)) for r, c in filled for x in (c - 1, c + 1) if (r + 1, x) in filled
    ]
    downs = model.declare(CONTACTS, pairs, _has_parent)
    ups = model.declare(CONTACTS, [pair[::-1] for pair in pairs], _has_parent)
    clauses = list[Clause]()
    for ((r, c), (y, x)), down, up in zip(pairs, downs, ups):
        touch = filled[r, c], filled[y, x], -filled[y, c], -filled[r, x]
        clauses += (down, up, *(-literal for literal in touch)), (-down, -up)
        clauses += [(-way, literal) for way in (down, up) for literal in touch]
        upward[r, c].append(down)
        upward[y, x].append(up)
    model.require(CONTACTS, clauses)


def _state_frame_contacts(
    model: Model, filled: Mapping[Cell, int], upward: Mapping[Cell, list[int]]
) -> None:
    """The first cell of each run along the frame leads to the frame."""
    rim = _clockwise(model.layout.board)
    starts = model.declare(CONTACTS, rim, _begins_a_run)
    cells = list(zip(starts, rim, [rim[-1], *rim]))
    model.define(CONTACTS, [(x, (filled[cell], -filled[before])) for x, cell, before in cells])
    for start, cell, _ in cells:
        upward[cell].append(start)


def _clockwise(board: Board) -> list[Cell]:
    top, right, bottom, left = board.rows[0], board.columns[-1], board.rows[-1], board.columns[0]
    return [*top[:-1], *right[:-1], *bottom[:0:-1], *left[:0:-1]]


def _never_touches_itself(piece: Piece) -> list[Clause]:
    pairs = ((r, c, x) for r, c in piece for x in (c - 1, c + 1) if (r + 1, x) in piece)
    return [
        (-piece[r, c], -piece[r + 1, x], *filter(None, map(piece.get, [(r + 1, c), (r, x)])))
        for r, c, x in pairs
    ]


def _leads_up(cell: Cell) -> str:
    return f"{place(cell)} touches the parent of its piece"


def _leads_up_from(home: Cell, cell: Cell) -> str:
    return f"the piece at {place(home)} touches its parent at {place(cell)}"


def _has_parent(pair: tuple[Cell, Cell]) -> str:
    return f"{place(pair[0])} touches the parent of its piece at {place(pair[1])}"


def _begins_a_run(cell: Cell) -> str:
    return f"{place(cell)} begins a run along the frame, clockwise"
