"""When to build a diagram, and what a finished one is. Every search loads this much."""

from __future__ import annotations

from collections.abc import Callable, Collection, Generator
from functools import partial

from ...encoder.model import Model
from .paths import Paths, listed_within, paths_within

#: The solutions that make some literals true, as one tree with shared branches, or as none.
Diagram = Callable[[Collection[int]], list[Paths]]

_A_LONG_LIST = 200  # solutions before any work is done
_STATES_A_SOLUTION = 60  # of work for each further one, so that a list that soon ends loses little
_OWN_LISTER = 15_000  # states' worth of time for a kind's lister, which may have to import NumPy


class Sketch:
    """A diagram in the making, on which only as much is spent as the list so far has earned."""

    def __init__(self, model: Model) -> None:
        #: How many solutions the solver has given.
        self.listed = 0
        self._spent = _A_LONG_LIST * _STATES_A_SOLUTION + 10 * model.top
        self._steps: Generator[int, None, Diagram | None] | None = _steps(model)
        self._diagram: Diagram | None = None

    def finished(self) -> Diagram | None:
        """Go on with the diagram, and give it if it is ready. Most are never begun, or given up."""
        while self._steps and self._spent < self.listed * _STATES_A_SOLUTION:
            try:
                self._spent += next(self._steps)
            except StopIteration as end:
                self._steps, self._diagram = None, end.value
        return self._diagram


def _steps(model: Model) -> Generator[int, None, Diagram | None]:
    from .layers import build

    if model.lister and not model.side_constraints:
        yield _OWN_LISTER
        if (grids := model.lister(model)) is not None:
            return partial(listed_within, sorted(map(model.answer.marks, grids)))
    layers = yield from build(model)
    return None if layers is None else partial(paths_within, layers)
