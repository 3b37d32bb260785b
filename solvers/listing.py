"""Every solution, each exactly once: block each grid that is found, and search on."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from time import perf_counter

from ..encoder.answer import Answer
from ..encoder.constraints import Clause
from .results import Meter
from .search import Search

_PLAINLY_BLOCKED = 30  # solutions whose blocking clauses stay for good
_IN_ONE_CUBE = 100  # solutions after which a part of the search is split in two
_MOST_SWITCHES = 200  # retired ones in one engine; more where it is slow to load


def all_grids(search: Search) -> Generator[str, None, None]:
    """Every solution's grid."""
    return metered(_grids(search), search.meter)


def metered(grids: Iterator[str], meter: Meter) -> Generator[str, None, None]:
    """The grids, with the time for finding them on the meter, and not the caller's between two."""
    while True:
        start = perf_counter()
        try:
            grid = next(grids, None)
        finally:
            meter.solve_time += perf_counter() - start
        if grid is None:
            return
        yield grid


def _grids(search: Search) -> Iterator[str]:
    if (own := search.engine.enumerate()) is not None:
        yield from own
        return
    if search.lowering.lazy:
        search.stay_near()  # a cut seldom changes more than its own corner of the grid
    blocked: list[Clause] = []
    while (grid := search.find()) is not None:
        yield grid
        blocked.append(search.model.answer.blocking_clause(grid))
        search.engine.add(blocked[-1:])
        if len(blocked) == 2:
            search.expect_many()
        if len(blocked) == _PLAINLY_BLOCKED and search.assuming:
            yield from _grids_by_cubes(search, blocked)
            return


def _grids_by_cubes(search: Search, blocked: Sequence[Clause]) -> Iterator[str]:
    """List the rest part by part, so that blocking clauses do not pile up.

    A *cube* fixes some cells by assumption. Its blocking clauses hold under a switch, which is
    turned off for good when the cube is finished or split. Cubes do not overlap, and a half
    inherits the solutions already found in it, so none is listed twice.
    """
    answer, meter = search.model.answer, search.meter
    pending: list[tuple[list[int], dict[str, Clause]]] = [([], {})]
    while pending:
        cube, found = pending.pop()
        # A solver cannot forget a variable, and each one slows every call.
        if search.lowering.top > meter.variables + _MOST_SWITCHES + meter.clauses // 50:
            search.reload()
            search.engine.add(blocked)
            search.expect_many()
        switch, add = search.lowering.new(), search.engine.add
        add([(-switch, *clause) for clause in found.values()])
        assumptions = [switch, *cube]
        while len(found) < _IN_ONE_CUBE and (grid := search.find(assumptions)) is not None:
            yield grid
            found[grid] = answer.blocking_clause(grid)
            add([(-switch, *found[grid])])
        add([(-switch,)])
        if len(found) == _IN_ONE_CUBE:
            for literal, half in _halves(answer, list(found)).items():
                pending.append(([*cube, literal], {grid: found[grid] for grid in half}))


def _halves(answer: Answer, grids: Sequence[str]) -> dict[int, list[str]]:
    """The grids, parted by the two literals of the variable that divides them most evenly."""
    size, marks = len(answer.variables), answer.marks("".join(grids))
    best = min(range(size), key=lambda i: abs(2 * marks[i::size].count("#") - len(grids)))
    variable = answer.variables[best]
    halves: dict[int, list[str]] = {variable: [], -variable: []}
    for grid, mark in zip(grids, marks[best::size]):
        halves[variable if mark == "#" else -variable].append(grid)
    return halves
