"""Searches in child processes: one for a back end that needs it, or several in a race."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from itertools import islice
from time import perf_counter

from ..core.child import Child, ready
from ..core.limits import Deadline
from ..encoder.model import Model
from ..errors import BackendError
from .engine import Config
from .listing import all_grids
from .optimum import best_grids
from .results import Meter, Stats
from .search import Search


def race(
    entrants: Sequence[tuple[Model, Config]],
    limit: int | None,
    objective: str | None,
    deadline: Deadline,
    meter: Meter,
) -> Generator[str, None, None]:
    """Each grid that any entrant finds, once, until one of them has found all."""
    start, modelling = perf_counter(), meter.encode_time
    seen: set[str] = set()
    try:
        with ExitStack() as stack:
            children = [stack.enter_context(Child.borrow(config.solver)) for _, config in entrants]
            for child, (model, config) in zip(children, entrants):
                if objective:
                    child.start(_optimise, model, config, objective)
                else:
                    child.start(_search, model, config, limit)
            while True:
                for child in ready(children, deadline):
                    grid, stats, is_last = _receive(child)
                    vars(meter).update(stats._asdict(), encode_time=modelling + stats.encode_time)
                    if is_last:
                        child.receive()  # the end of its job, after which it can be reused
                    if grid is not None and grid not in seen:
                        if len(children) > 1:
                            seen.add(grid)
                        yield grid
                    if is_last:
                        return
    except (TimeoutError, KeyboardInterrupt):
        meter.solve_time = perf_counter() - start - (meter.encode_time - modelling)
        raise


def _receive(child: Child) -> tuple[str | None, Stats, bool]:
    try:
        report: tuple[str | None, Stats, bool] = child.receive()
    except BackendError as error:
        named = str(error).startswith(child.name)
        raise BackendError(str(error) if named else f"{child.name} failed: {error}") from None
    return report


def _search(
    model: Model, config: Config, limit: int | None
) -> Iterator[tuple[str | None, Stats, bool]]:
    """In the child: reports of a grid or none, the totals so far, and whether it is the last."""
    with Search(model, config) as search:
        yield None, search.meter.read(), False
        grids = all_grids(search)
        for grid in islice(grids, limit and limit - 1):
            yield grid, search.meter.read(), False
        last = next(grids, None)
        grids.close()
    yield last, search.meter.read(), True


def _optimise(
    model: Model, config: Config, objective: str
) -> Iterator[tuple[str | None, Stats, bool]]:
    """The same for an objective. Only the parent can tell when there are enough of the best."""
    meter = Meter(config.solver)
    for grid in best_grids(model, config, meter, objective):
        yield grid, meter.read(), False
    yield None, meter.read(), True
