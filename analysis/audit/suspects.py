"""Which grids of one formula to test against another, without listing them all.

That a grid meets a formula means that *some* values of the helpers do, which no single call of a
solver can deny for all grids at once. But a formula falls into *parts* that share no helper, and a
grid meets it if it meets each part. So it is enough to test:

- for a clause on cells alone, one grid that breaks it, if there is any;
- for a region, one grid in which it is in pieces, if there is any;
- for any other part, one grid for each pattern of its *scope*, the cells that it mentions.

Each grid is blocked once it is tested, so this never takes many more calls than listing would.
"""

from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

from ...encoder.constraints import Clause, Joined
from ...solvers.search.listing import all_grids
from ...solvers.search.loop import OutOfConflicts, Search

_LISTED_FIRST = 20  # most puzzles have fewer solutions, and then the parts are never needed
_FIRST_TURN = 10_000  # conflicts


class Target(NamedTuple):
    """What the grids are to meet: clauses, and regions that must each be connected."""

    clauses: Sequence[Clause]
    regions: Sequence[Joined] = ()


def suspects(search: Search, target: Target) -> Iterator[str | None]:
    """Grids of `search`. If all of these meet the target, then all of its grids do.

    None says that the solver is having a hard time, and that other work may take a turn.
    """
    for _ in range(_LISTED_FIRST):
        if (yield from _next_grid(search, [])) is None:
            return
    cells = len(search.model.answer.variables)
    for clause in target.clauses:
        if all(abs(literal) <= cells for literal in clause):
            yield from _next_grid(search, [-literal for literal in clause])
    scopes = _scopes(target.clauses, cells)
    narrow = [scope for scope in scopes if 2 * len(scope) <= cells]
    for scope in narrow:
        yield from _each_pattern(search, scope)
    on_cells = [x for x in target.regions if max(map(abs, x.nodes), default=0) <= cells]
    for region in on_cells:
        yield from _in_pieces(search, region)
    # Any other part has about as many patterns as there are grids.
    if len(narrow) < len(scopes) or len(on_cells) < len(target.regions):
        yield from all_grids(search)


def _next_grid(search: Search, assumptions: list[int]) -> Generator[str | None, None, str | None]:
    """Yield a new grid under these assumptions, if there is one, and return it too."""
    conflicts = _FIRST_TURN
    while True:
        try:
            grid = search.find(assumptions, conflicts)
            break
        except OutOfConflicts:
            conflicts = min(2 * conflicts, 10**9)
            yield None
    if grid is not None:
        search.engine.add([search.model.answer.blocking_clause(grid)])
        yield grid
    return grid


def _scopes(clauses: Sequence[Clause], cells: int) -> list[tuple[int, ...]]:
    """The scope of each part that has helpers, the smallest first."""
    parent: dict[int, int] = {}

    def part_of(helper: int) -> int:
        while parent.setdefault(helper, helper) != helper:
            parent[helper] = parent[parent[helper]]
            helper = parent[helper]
        return helper

    mentions = []
    for clause in clauses:
        if helpers := [abs(literal) for literal in clause if abs(literal) > cells]:
            for other in helpers[1:]:
                parent[part_of(other)] = part_of(helpers[0])
            mentions += [(helpers[0], abs(x)) for x in clause if abs(x) <= cells]
    scopes: dict[int, set[int]] = {}
    for helper, cell in mentions:
        scopes.setdefault(part_of(helper), set()).add(cell)
    return sorted({tuple(sorted(scope)) for scope in scopes.values()}, key=lambda s: (len(s), s))


def _each_pattern(search: Search, scope: Sequence[int]) -> Iterator[str | None]:
    switch = search.lowering.new()
    while (grid := (yield from _next_grid(search, [switch]))) is not None:
        differs = search.model.answer.other_than(grid)
        search.engine.add([(-switch, *(differs[variable - 1] for variable in scope))])
    search.engine.add([(-switch,)])


def _in_pieces(search: Search, region: Joined) -> Iterator[str | None]:
    """Paint spreads over the region from its anchors, or from some node, and yet one stays dry."""
    (_, nodes, neighbours, anchors), switch = region, search.lowering.new()
    wet, dry = (search.lowering.several(len(nodes)) for _ in range(2))
    clauses: list[Clause] = [wet] if anchors is None else [(-nodes[i], wet[i]) for i in anchors]
    clauses.append(dry)
    for i, node in enumerate(nodes):
        clauses += [(-wet[i], node), (-dry[i], node), (-wet[i], -dry[i])]
        clauses += [(-wet[i], -nodes[near], wet[near]) for near in neighbours[i]]
    search.engine.add([(-switch, *clause) for clause in clauses])
    yield from _next_grid(search, [switch])
    search.engine.add([(-switch,)])
