"""Lazy connectivity: clauses that exclude a disconnected grid and no solution."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import cast

from ..cells import NumberedCells, Template
from ..constraints import Clause, Clauses, Connected, Constraint, Count, Joined, Region
from ..model import Model
from .cardinality import SMALL

_REGION_BITS = {True: bytes.maketrans(b"#.", b"10"), False: bytes.maketrans(b"#.", b"01")}


def minimal_cuts(model: Model, region: Region, grid: str) -> list[Clause]:
    """One cut for each piece of the region but the main one. A connected grid gets none."""
    if isinstance(region, Joined):
        return _graph_cuts(model, region, grid)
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
    terminals, cuts = (
        Terminals.of(model, (model.filled if region.filled else model.empty).literals),
        [],
    )
    for piece in strays:
        within, wall = _parted(piece, _neighbours(model), 1)
        within, wall = [inside * v for v in within], [inside * v for v in wall]
        cuts.append(terminals.cut(within, wall, inside * (region.root or main.bit_length())))
    return cuts


def _graph_cuts(model: Model, region: Joined, grid: str) -> list[Clause]:
    _, nodes, neighbours, anchors = region
    truths = model.truths(grid)
    pieces = list(_grown([i for i, x in enumerate(nodes) if truths[x]], neighbours, 0))
    main = max(pieces, key=len, default=[])
    if not (strays := list(filter(main.__ne__ if anchors is None else anchors.isdisjoint, pieces))):
        return []
    terminals, cuts = Terminals.of(model, nodes), []
    for piece in strays:
        within, wall = _parted(piece, neighbours, 0)
        if anchors and not anchors.isdisjoint(within):  # a dead end can be the way out
            within, wall = piece, wall + within[len(piece) :]
        within, wall = [nodes[i] for i in within], [nodes[i] for i in wall]
        cuts.append(terminals.cut(within, wall, nodes[main[0]] if anchors is None else 0))
    return cuts


def _terminals_in(constraint: Constraint, nodes: frozenset[int]) -> Iterable[Clause]:
    """Return the sets of nodes of each of which a constraint needs one to be in the region."""
    if isinstance(constraint, Clauses) and not isinstance(constraint.clauses, Template):
        return filter(nodes.issuperset, constraint.clauses)
    if isinstance(constraint, Count) and not constraint.when:
        literals = constraint.literals
        if constraint.high == 0:
            return [(-x,) for x in literals if -x in nodes]
        if constraint.low > 0 and len(literals) <= SMALL and nodes.issuperset(literals):
            return [literals]
    return []


class Terminals:
    """Sets of a region's nodes, of each of which every solution has one, as round a pearl."""

    def __init__(self, model: Model, nodes: frozenset[int]) -> None:
        self._sets: list[Clause] = []
        if not model.is_for_steps:  # a step must name all that it uses
            for constraint in model.constraints:
                self._sets += _terminals_in(constraint, nodes)
        self._having = defaultdict[int, list[Clause]](list)
        for terminal in self._sets:
            for node in terminal:
                self._having[node].append(terminal)

    @classmethod
    def of(cls, model: Model, nodes: Sequence[int]) -> Terminals:
        """Return the terminals that a model's own constraints show. They are cached."""
        if (key := nodes if isinstance(nodes, range) else tuple(nodes)) not in model.terminals:
            model.terminals[key] = cls(model, frozenset(nodes))
        return cast(Terminals, model.terminals[key])

    def cut(self, within: list[int], wall: list[int], beyond: int) -> Clause:
        """If the region has a node within a wall and one beyond it, it has one of the wall.

        Where a terminal lies on one side, there is no "if" about that side. `beyond` is 0 where
        it is an anchor that must be reached.
        """
        inner, closed = set(within), {*within, *wall}
        ifs = []
        if not any(closed.issuperset(x) for node in within for x in self._having.get(node, ())):
            ifs.append(-within[0])
        if beyond and not any(map(inner.isdisjoint, self._sets)):
            ifs.append(-beyond)
        return ifs + wall or [-within[0], -beyond or -within[0]]


def _parted(
    piece: list[int], neighbours: Sequence[Sequence[int]] | _Nearby, base: int
) -> tuple[list[int], list[int]]:
    """A piece with the nodes beside it that lead nowhere else; and its wall, which is the rest."""
    closed = {near for v in piece for near in neighbours[v - base]}
    beside = sorted(closed.difference(piece))
    closed.update(piece)
    dead_ends = {v for v in beside if closed.issuperset(neighbours[v - base])}
    return [*piece, *dead_ends], [v for v in beside if v not in dead_ends]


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
        centre = model.filled.at(model.height // 2, model.width // 2) - 1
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
    def __init__(self, grid: NumberedCells) -> None:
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
