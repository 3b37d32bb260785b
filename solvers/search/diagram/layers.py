"""Building the diagram: a layer of nodes for each answer variable, and a path for each solution.

A node stands for all the beginnings of a grid that leave the same *frontier* (Kawahara, Inoue,
Iwashita and Minato, 2017). An open board has few frontiers, however many solutions it has.
"""

from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from math import prod
from typing import Any

from ....encoder.constraints import Clauses, Constraint, Count, Joined, Region
from ....encoder.lower.cardinality import bounds, is_plain
from ....encoder.lower.lowering import Encoding, Lowering
from ....encoder.model import Model
from ....errors import InputError
from .frontier import Frontier
from .pieces import Pieces, Sweep

#: Where each node leads if the variable is false, and if it is true: a node's number, or None.
Layer = tuple[list[int | None], list[int | None]]
_Node = tuple[frozenset[int], tuple[Pieces, ...]]

_MOST_STATES = 400_000  # in all layers of a diagram that is kept; about two seconds of work
_MOST_COUNTED = 20_000  # ways in which the counts can stand between two rows
_WIDEST = 500_000  # states in one layer of a diagram that is only summed; about 400 MB
_LAYER_BYTES = 100 * 2**20  # in the numbers of those states, which are long on a wide board
_PART = 5000  # states between two pauses


class _Machine:
    """A model's constraints, as the way from each node to the next."""

    def __init__(self, model: Model, order: Sequence[int] = ()) -> None:
        constraints = list(Lowering(model, Encoding(), _is_tracked))
        constraints = [_on_answer(model, x) if isinstance(x, Region) else x for x in constraints]
        if order:
            names = {sign * v: sign * i for i, v in enumerate(order, 1) for sign in (1, -1)}
            constraints = [_renamed(each, names) for each in constraints]
        self._frontier = Frontier(constraints, len(model.answer.variables))
        self.widest = min(_WIDEST, _LAYER_BYTES // max(1, self._frontier.state_size))
        self._sweeps = [Sweep(each) for each in constraints if isinstance(each, Joined)]
        self.start: _Node = self._frontier.start, ((),) * len(self._sweeps)

    def after(self, nodes: Iterable[_Node], literal: int) -> Iterator[_Node | None]:
        """Where each of the nodes leads if this literal is true."""
        after, known = self._frontier.after, dict[tuple[Pieces, ...], Any]()
        for states, pieces in nodes:
            if pieces not in known:
                now = tuple([x.after(own, literal) for x, own in zip(self._sweeps, pieces)])
                known[pieces] = None if None in now else now
            is_alive = known[pieces] is not None and (on := after(states, literal))
            yield (on, known[pieces]) if is_alive else None


def build(model: Model) -> Generator[int, None, list[Layer] | None]:
    """Yield the states made at each step. Return the layers, or None if they would be too wide."""
    if _ways_to_count(model) > _MOST_COUNTED:
        return None
    try:
        return (yield from _layers(model))
    except InputError:
        return None


def _layers(model: Model) -> Generator[int, None, list[Layer] | None]:
    machine = _Machine(model)
    layers, nodes, spare = list[Layer](), {machine.start: 0}, _MOST_STATES
    for variable in (variables := model.answer.variables):
        following: dict[_Node, int] = {}
        made = 0
        layers.append(([], []))
        for literal, children in zip((-variable, variable), layers[-1]):
            for end in machine.after(nodes, literal):
                if end and end not in following:
                    following[end], made = len(following), made + len(end[0])
                    if made * (len(variables) - variable + 1) > spare:
                        return None
                children.append(end and following[end])
        nodes, spare = following, spare - made
        yield made
    return _pruned(layers, set(nodes.values()))


def total(model: Model) -> Generator[None, None, int]:
    """The number of paths, summed layer by layer along the board's longer side. It yields often."""
    answer, layout = model.answer, model.layout
    by_columns = sorted(answer.variables, key=lambda v: answer.position(v)[::-1])
    machine = _Machine(model, by_columns if layout.width > layout.height else ())
    paths = {machine.start: 1}
    for variable in answer.variables:
        following, made, spent = defaultdict[_Node, int](int), 0, 0
        for literal in (-variable, variable):
            for end, ways in zip(machine.after(paths, literal), paths.values()):
                if end:
                    made += 0 if end in following else len(end[0])
                    following[end] += ways
                if (spent := spent + (len(end[0]) if end else 1)) > _PART:
                    if made > machine.widest:
                        widest = f"{machine.widest:,} states"
                        raise InputError(f"the board is too wide for a diagram of {widest}")
                    spent = 0
                    yield
        paths = following
    return sum(paths.values())


def _on_answer(model: Model, region: Region) -> Joined:
    """The region as a graph on answer variables. "Filled" becomes a node for each symbol."""
    rule, nodes, neighbours, anchors = graph = model.graph_of(region)
    if all(abs(node) in model.answer.variables for node in nodes):
        return graph
    if not all(node in model.cells for node in nodes):
        raise InputError("a diagram cannot join the empty cells of a kind with several symbols")
    size = len(model.answer.symbols)
    parts = [range(i * size, (i + 1) * size) for i in range(len(nodes))]
    return Joined(
        rule,
        [model.cells.index(node) * size + k + 1 for node in nodes for k in range(size)],
        [[x for near in own for x in parts[near]] for own in neighbours for _ in range(size)],
        None if anchors is None else frozenset([x for i in anchors for x in parts[i]]),
    )


def _renamed(constraint: Constraint, names: dict[int, int]) -> Constraint:
    def new(literals: Iterable[int]) -> list[int]:
        return [names.get(literal, literal) for literal in literals]

    if isinstance(constraint, Clauses):
        return constraint._replace(clauses=list(map(new, constraint.clauses)))
    if isinstance(constraint, Count):
        return constraint._replace(literals=new(constraint.literals))
    assert isinstance(constraint, Joined)
    return constraint._replace(nodes=new(constraint.nodes))


def _is_tracked(constraint: Constraint) -> bool:
    if isinstance(constraint, Count):
        return not (constraint.when or is_plain(constraint))
    return isinstance(constraint, Region)


def _ways_to_count(model: Model) -> int:
    """A quick estimate, by which boards with tallies are refused before any work is done."""
    row = len(model.answer.variables) // (model.layout.height // (2 - model.layout.has_only_cells))
    counts = [each for each in model.constraints if isinstance(each, Count) and _is_tracked(each)]
    long = [each for each in counts if abs(abs(each.literals[-1]) - abs(each.literals[0])) >= row]
    return prod(min(bounds(each)[1], len(each.literals) - bounds(each)[0]) + 1 for each in long)


def _pruned(layers: list[Layer], alive: set[int]) -> list[Layer]:
    """The layers without the edges from which no path leads to one of these last nodes."""
    for layer in reversed(layers):
        for children in layer:
            children[:] = [child if child in alive else None for child in children]
        alive = {node for node, both in enumerate(zip(*layer)) if both != (None, None)}
    return layers
