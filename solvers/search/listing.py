"""Every solution, each exactly once: block each grid that is found, and search on."""

from collections.abc import Generator, Iterator, Mapping, Sequence
from time import perf_counter
from typing import NamedTuple

from ...encoder.answer import Answer
from ...encoder.constraints import Clause
from ..results import Meter
from .diagram.builder import Diagram, DiagramBuilder, next_path
from .loop import Search

_PLAINLY_BLOCKED = 30  # solutions whose blocking clauses stay for good
_IN_ONE_CUBE = 100  # solutions after which a part of the search is split in two
_MOST_SWITCHES = 200  # retired ones in one engine; more where it is slow to load


class Cube(NamedTuple):
    """A part of the search: the literals that it assumes, and the solutions found in it so far."""

    literals: list[int]
    found: dict[str, Clause]  #: each with its blocking clause


def all_grids(search: Search, known: Sequence[str] = ()) -> Generator[str, None, None]:
    """Every solution's grid, but for those that are known already."""
    return metered(_grids(search, known), search.meter)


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


def _grids(search: Search, known: Sequence[str]) -> Iterator[str]:
    blocked = {grid: search.model.answer.blocking_clause(grid) for grid in known}
    if known:
        search.engine.add(list(blocked.values()))
        search.begin_near(known[-1])
    if (own := search.engine.enumerate()) is not None:
        yield from own
        return
    if search.lowering.lazy:
        search.stay_near()  # a cut seldom changes more than its own corner of the grid
    while (grid := search.find()) is not None:
        yield grid
        blocked[grid] = search.model.answer.blocking_clause(grid)
        search.engine.add([blocked[grid]])
        if len(blocked) == len(known) + 2:
            search.expect_many()
        if len(blocked) >= _PLAINLY_BLOCKED and search.assuming:
            yield from CubeLister(search, blocked).grids([Cube([], {})])
            return


class CubeLister:
    """Lists solutions part by part, so that blocking clauses do not pile up.

    A cube's blocking clauses hold under a switch, which is turned off for good when the lister
    moves on. Cubes do not overlap, and a half inherits the solutions already found in it, so none
    is listed twice. The engine has the clauses of `blocked` already, and keeps them.

    A guided search builds a diagram beside a long list. If that fits, it gives the rest.
    """

    def __init__(self, search: Search, blocked: Mapping[str, Clause] = {}) -> None:
        self._search, self._blocked = search, dict(blocked)
        self._open: Cube | None = None
        self._switch = 0
        self._builder = DiagramBuilder(search.model, search.config.guide)

    def grids(self, pending: list[Cube]) -> Generator[str, None, None]:
        """The cubes' new solutions. Whenever the caller closes it, `pending` holds what is left."""
        while pending:
            if diagram := self._builder.advance():
                yield from self._from_diagram(diagram, pending)
            else:
                yield from self._from_solver(pending)

    def _from_solver(self, pending: list[Cube]) -> Iterator[str]:
        search, answer, cube = self._search, self._search.model.answer, pending[-1]
        switch, found = self._switch_for(cube), cube.found
        assumptions, add = [switch, *cube.literals], search.engine.add
        while len(found) < _IN_ONE_CUBE and (grid := search.find(assumptions)) is not None:
            found[grid] = answer.blocking_clause(grid)
            add([(-switch, *found[grid])])
            self._builder.listed += 1
            yield grid
        pending.pop()
        if len(found) == _IN_ONE_CUBE:
            pending += halves(answer, cube, evenest_variable(answer, cube))

    def _from_diagram(self, diagram: Diagram, pending: list[Cube]) -> Iterator[str]:
        model, cube = self._search.model, pending[-1]
        stack, old = diagram(set(cube.literals)), self._blocked | cube.found
        try:
            while stack:
                if (grid := model.answer.gather(next_path(stack))) not in old:
                    yield grid
        finally:
            pending[-1:] = [_beginning_with(marks, model.answer, cube) for marks, _ in stack]

    def block_for_good(self, cube: Cube) -> None:
        """Block the first few solutions with no switch, so that what is learnt from them lasts."""
        for grid, clause in cube.found.items():
            if len(self._blocked) < _PLAINLY_BLOCKED and grid not in self._blocked:
                self._blocked[grid] = clause
                self._search.engine.add([clause])

    def _switch_for(self, cube: Cube) -> int:
        """The variable under which the cube's solutions are blocked: as before, if it resumes."""
        search, meter = self._search, self._search.meter
        if cube != self._open:
            if self._open:
                search.engine.add([(-self._switch,)])
            # A solver cannot forget a variable, and each one slows every call.
            if search.lowering.top > meter.variables + _MOST_SWITCHES + meter.clauses // 50:
                search.reload()
                search.engine.add(list(self._blocked.values()))
                search.expect_many()
            self._switch = search.lowering.new()
            search.engine.add([(-self._switch, *clause) for clause in cube.found.values()])
        self._open = cube
        return self._switch


def _beginning_with(marks: str, answer: Answer, cube: Cube) -> Cube:
    """The part of a cube in which the first answer variables have these marks."""
    first = [v if mark == "#" else -v for v, mark in enumerate(marks, 1)]
    return Cube(
        first + [literal for literal in cube.literals if abs(literal) > len(marks)],
        {grid: x for grid, x in cube.found.items() if answer.marks(grid).startswith(marks)},
    )


def evenest_variable(answer: Answer, cube: Cube) -> int:
    """The variable that divides a cube's two or more solutions most evenly."""
    size, marks = len(answer.variables), answer.marks("".join(cube.found))
    best = min(range(size), key=lambda i: abs(2 * marks[i::size].count("#") - len(cube.found)))
    return answer.variables[best]


def halves(answer: Answer, cube: Cube, variable: int) -> list[Cube]:
    """The part of a cube in which an answer variable is true, and the part in which it is false."""
    true, false = (Cube([*cube.literals, literal], {}) for literal in (variable, -variable))
    marks = answer.marks("".join(cube.found))[variable - 1 :: len(answer.variables)]
    for (grid, clause), mark in zip(cube.found.items(), marks):
        (true if mark == "#" else false).found[grid] = clause
    return [true, false]
