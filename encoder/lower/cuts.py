"""Lazy connectivity: clauses that exclude a disconnected grid and no solution."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..constraints import Clause, Connected, Joined, Region
from ..grid import Grid
from ..model import Model

_REGION_BITS = {True: bytes.maketrans(b"#.", b"10"), False: bytes.maketrans(b"#.", b"01")}


def minimal_cuts(model: Model, region: Region, grid: str) -> list[Clause]:
    """One cut for each piece of the region but the main one. A connected grid gets none."""
    if isinstance(region, Joined):
        return _graph_cuts(region, model.true_in(grid))
    inside = 1 if region.filled else -1
    main, strays = _split(model, region, grid)
    if not strays:
        return []
    if region.shape == "path":
        # A loop's cells have their two neighbours already, so nothing can join them. The ends
        # lie elsewhere, so no solution contains the whole loop.
        pieces = [*strays, *_pieces(model, main)] if region.root is None else strays
        return [[-inside * v for v in piece] for piece in pieces if _is_loop(model, piece)]
    if region.shape == "web":
        # A wall's neighbours are all in the region, and it has neighbours on both its sides.
        # So wherever the whole wall stands, it divides the region.
        return [[inside * v for v in _wall(model, piece)] for piece in strays]
    # If a cell of this piece and a cell of the main piece both stay, the wall must open.
    beyond = region.root or main.bit_length()
    return [
        [-inside * piece[0], -inside * beyond, *(inside * v for v in _wall(model, piece))]
        for piece in strays
    ]


def _graph_cuts(region: Joined, true: set[int]) -> list[Clause]:
    """If a stray piece's first node stays, its wall must open, or else the main piece must go."""
    _, nodes, neighbours, anchors = region
    pieces = list(_grown([i for i, literal in enumerate(nodes) if literal in true], neighbours, 0))
    if anchors is not None:
        strays, unless = filter(anchors.isdisjoint, pieces), []
    else:
        main = max(pieces, key=len, default=[])
        strays, unless = filter(main.__ne__, pieces), [-nodes[i] for i in main[:1]]
    cuts: list[Clause] = []
    for piece in strays:
        wall = {near for i in piece for near in neighbours[i]}.difference(piece)
        cuts.append([-nodes[piece[0]], *unless, *[nodes[i] for i in sorted(wall)]])
    return cuts


def whole_grid_cuts(model: Model, region: Region, grid: str) -> list[Clause]:
    """The baseline: exclude this one disconnected grid."""
    return [model.answer.other_than(grid)] if minimal_cuts(model, region, grid) else []


def _split(model: Model, region: Connected, grid: str) -> tuple[int, list[list[int]]]:
    """The region's main piece as a bit set, and the variables of each other piece.

    The main piece holds the root, or else is the largest of the first few that are tried.
    Variable v is bit v - 1.
    """
    whole = int(grid.encode().translate(_REGION_BITS[region.filled])[::-1], 2)
    if region.root is not None:
        main = _flood(model, 1 << (region.root - 1), whole)
    else:
        centre = model.cell(model.height // 2, model.width // 2) - 1
        main, untried = 0, whole
        for _ in range(8):
            if untried.bit_count() <= main.bit_count():
                break
            seeds = untried >> centre << centre or untried
            piece = _flood(model, seeds & -seeds, untried)
            main, untried = max(main, piece, key=int.bit_count), untried ^ piece
    return main, [] if main == whole else list(_pieces(model, whole ^ main))


def _flood(model: Model, reached: int, within: int) -> int:
    """All of `within` that is joined to `reached`. Each step moves the whole front at once."""
    width = model.width
    has_left, has_right = _inner_columns(model.height, width)
    from_left, from_right = within & has_left, within & has_right
    while True:
        model.deadline.check()
        for _ in range(4):
            before = reached
            reached |= (reached << 1 & from_left) | (reached >> 1 & from_right)
            reached |= (reached << width | reached >> width) & within
        if reached == before:
            return reached


@lru_cache(maxsize=32)
def _inner_columns(height: int, width: int) -> tuple[int, int]:
    """The cells that have a neighbour to their left, and those with one to their right."""
    has_left = int(("1" * (width - 1) + "0") * height, 2)
    return has_left, has_left >> 1


def _pieces(model: Model, cells: int) -> Iterator[list[int]]:
    """The connected pieces of a bit set, in time that depends on its cells, not on the grid."""
    digits, at, variables = f"0{cells:b}0"[::-1], 0, []
    while (at := digits.find("1", at + 1)) > 0:
        variables.append(at)
    return _grown(variables, _neighbours(model), 1)


def _grown(
    members: list[int], neighbours: Sequence[Sequence[int]] | _Nearby, base: int
) -> Iterator[list[int]]:
    """The pieces of some nodes, which are numbered from `base`."""
    unseen = set(members)
    for first in members:
        if first in unseen:
            unseen.remove(first)
            piece = [first]
            for v in piece:
                for near in neighbours[v - base]:
                    if near in unseen:
                        unseen.remove(near)
                        piece.append(near)
            yield piece


def _neighbours(model: Model) -> Sequence[Sequence[int]] | _Nearby:
    """Where presolve has left few cells open, a table of all cells' neighbours does not pay."""
    return _Nearby(model.filled) if model.is_nearly_settled else model.neighbours


class _Nearby:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid

    def __getitem__(self, index: int) -> list[int]:
        return list(filter(None, self._grid.around(divmod(index, self._grid.width))))


def _is_loop(model: Model, piece: list[int]) -> bool:
    members, neighbours = set(piece), _neighbours(model)
    return all(len(members.intersection(neighbours[v - 1])) == 2 for v in piece)


def _wall(model: Model, piece: list[int]) -> list[int]:
    """The cells beside a piece, less those that it surrounds, which lead nowhere."""
    members, neighbours = set(piece), _neighbours(model)
    beside = {near for v in piece for near in neighbours[v - 1]} - members
    return sorted(v for v in beside if not members.issuperset(neighbours[v - 1]))
