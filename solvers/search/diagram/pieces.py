"""Connectivity, node by node: which of the nodes that still have a neighbour to come are joined."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ....encoder.constraints import Joined

#: For each such node, 0 if it is outside the region, 1 if it reaches an anchor, or else the
#: number of its piece, in order of appearance.
Pieces = tuple[int, ...]
_ANCHORED, _NEW = 1, -1
_CLOSED = (-1,)  # a piece has been left behind, after which there may be no other


class _Step(NamedTuple):
    """Reading one node. `near` and `kept` are indices into the pieces, with its own last."""

    literal: int
    is_anchor: bool
    near: Sequence[int]
    kept: Sequence[int]


class Sweep:
    """A region whose nodes are read in the order of their variables."""

    def __init__(self, region: Joined) -> None:
        _, nodes, neighbours, anchors = region
        self._has_anchors, self._steps = anchors is not None, defaultdict[int, list[_Step]](list)
        unread, front = set(range(len(nodes))), list[int]()
        for node in sorted(unread, key=lambda node: abs(nodes[node])):
            unread.remove(node)
            near = [i for i, other in enumerate(front) if other in neighbours[node]]
            front.append(node)
            kept = [i for i, other in enumerate(front) if not unread.isdisjoint(neighbours[other])]
            front = [front[i] for i in kept]
            step = _Step(nodes[node], node in (anchors or ()), near, kept)
            self._steps[abs(nodes[node])].append(step)

    def after(self, pieces: Pieces, literal: int) -> Pieces | None:
        """The pieces once this literal is true, or None if the region can no longer be whole."""
        for step in self._steps.get(abs(literal), ()):
            if (now := self._read(pieces, step, step.literal == literal)) is None:
                return None
            pieces = now
        return pieces

    def _read(self, pieces: Pieces, step: _Step, is_inside: bool) -> Pieces | None:
        if pieces == _CLOSED:
            return None if is_inside else pieces
        labels = [*pieces, 0]
        if is_inside:
            met = {pieces[i] for i in step.near} - {0}
            own = _ANCHORED if step.is_anchor or _ANCHORED in met else _NEW
            labels = [*(own if piece in met else piece for piece in pieces), own]
        kept, numbers = [labels[i] for i in step.kept], {0: 0, _ANCHORED: _ANCHORED}
        if left := set(labels).difference(kept, numbers):
            return None if self._has_anchors or len(left) > 1 or any(kept) else _CLOSED
        return tuple([numbers.setdefault(piece, len(numbers)) for piece in kept])
