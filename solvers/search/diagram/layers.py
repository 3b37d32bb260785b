"""Building the diagram: a layer of nodes for each answer variable, and a path for each solution.

A node stands for all the beginnings of a grid that leave the same *frontier* (Kawahara, Inoue,
Iwashita and Minato, 2017). An open board has few frontiers, however many solutions it has.
"""

from collections.abc import Generator, Sequence
from math import prod

from ....encoder.constraints import Connected, Constraint, Count, Joined
from ....encoder.lower.cardinality import bounds, is_plain
from ....encoder.lower.lowering import Encoding, Lowering
from ....encoder.model import Model
from .frontier import Frontier

#: Where each node leads if the variable is false, and if it is true: a node's number, or None.
Layer = tuple[list[int | None], list[int | None]]
#: For each column, the piece of its last cell: from 1 in order of appearance, or 0 for none.
#: It is empty once a piece has been left behind, after which there may be no other.
Pieces = tuple[int, ...]
_Node = tuple[frozenset[int], tuple[Pieces, ...]]

_MOST_STATES = 400_000  # in all layers; about two seconds of work
_MOST_COUNTED = 20_000  # ways in which the counts can stand between two rows


def build(model: Model) -> Generator[int, None, list[Layer] | None]:
    """Yield the states made at each step. Return the layers, or None if they would be too wide."""
    has_graph = any(isinstance(each, Joined) for each in model.constraints)
    if has_graph or _ways_to_count(model) > _MOST_COUNTED:
        return None
    constraints = list(Lowering(model, Encoding(), _is_tracked))
    regions = [each for each in constraints if isinstance(each, Connected)]
    variables = model.answer.variables
    frontier = Frontier(constraints, len(variables))

    layers: list[Layer] = []
    nodes: dict[_Node, int] = {(frontier.start, ((0,) * model.width,) * len(regions)): 0}
    spare = _MOST_STATES
    for variable in variables:
        following: dict[_Node, int] = {}
        layers.append(([], []))
        for literal, children in zip((-variable, variable), layers[-1]):
            joined = {p: _joined(model, regions, p, literal) for p in {p for _, p in nodes}}
            for states, pieces in nodes:
                child = None
                if (now := joined[pieces]) is not None and (on := frontier.after(states, literal)):
                    child = following.setdefault((on, now), len(following))
                children.append(child)
            model.deadline.check()
        nodes, made = following, sum(len(states) for states, _ in following)
        spare -= made
        if made * (len(variables) - variable) > spare:
            return None
        yield made
    return _pruned(layers, {n for (_, pieces), n in nodes.items() if all(map(is_whole, pieces))})


def _is_tracked(constraint: Constraint) -> bool:
    if isinstance(constraint, Count):
        return not (constraint.when or is_plain(constraint))
    return isinstance(constraint, Connected)


def _ways_to_count(model: Model) -> int:
    """A quick estimate, by which boards with tallies are refused before any work is done."""
    row = len(model.answer.variables) // model.height
    counts = [each for each in model.constraints if isinstance(each, Count) and _is_tracked(each)]
    long = [each for each in counts if abs(abs(each.literals[-1]) - abs(each.literals[0])) >= row]
    return prod(min(bounds(each)[1], len(each.literals) - bounds(each)[0]) + 1 for each in long)


def _joined(
    model: Model, regions: Sequence[Connected], before: Sequence[Pieces], literal: int
) -> tuple[Pieces, ...] | None:
    after, (_, column) = [], model.answer.position(abs(literal))
    for region, pieces in zip(regions, before):
        if (now := pieces_after(pieces, column, region.filled == (literal > 0))) is None:
            return None
        after.append(now)
    return tuple(after)


def _pruned(layers: list[Layer], alive: set[int]) -> list[Layer]:
    """The layers without the edges from which no path leads to one of these last nodes."""
    for layer in reversed(layers):
        for children in layer:
            children[:] = [child if child in alive else None for child in children]
        alive = {node for node, both in enumerate(zip(*layer)) if both != (None, None)}
    return layers


# ---- Connectivity, cell by cell: which of the last row's worth of cells are joined so far.


def pieces_after(pieces: Pieces, column: int, is_inside: bool) -> Pieces | None:
    """The pieces after one more cell, or None if the region can no longer be whole."""
    if not pieces:
        return None if is_inside else pieces
    above, left = pieces[column], pieces[column - 1] if column else 0
    own = (above or left or -1) if is_inside else 0
    now = [own if is_inside and left and piece == left else piece for piece in pieces]
    now[column] = own
    if above and above not in now:
        return None if any(now) else ()
    numbers = {0: 0}
    return tuple([numbers.setdefault(piece, len(numbers)) for piece in now])


def is_whole(pieces: Pieces) -> bool:
    """Whether the region is in one piece, or none, if no cell follows."""
    return max(pieces, default=0) <= 1
