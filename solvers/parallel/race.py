"""Searches in child processes: one for a back end that needs it, or several in a race."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from time import perf_counter

from ...core.child import Child, ready
from ...core.limits import Deadline
from ...core.puzzle import Puzzle
from ...encoder.model import Model
from ...errors import BackendError
from ..backends import is_isolated
from ..engine import Config
from ..entrance import model_for
from ..results import Meter, Stats
from ..search.listing import all_grids
from ..search.loop import Search
from ..search.optimum import best_grids

#: From a child: a grid or none, its totals so far, and whether that is the last.
_Report = tuple[str | None, Stats, bool]

_HEAD_START = 0.05  # seconds without a solution, after which the first entrant gets rivals
_LOOK = 0.005  # seconds between its looks at them
_MOST_HELD = 1000  # of their grids


class _Overtaken(Exception):
    """The rivals' news cannot wait until the entrant in this process has some of its own."""


class _Lookout(Deadline):
    """A deadline that also calls `look`. A search checks its deadline however hard a call is."""

    def __init__(self, deadline: Deadline, look: Callable[[], None]) -> None:
        self._deadline, self._look = deadline, look
        self._next_look = 0.0

    def remaining(self) -> float:
        return min(self._deadline.remaining(), _LOOK)

    def check(self) -> None:
        self._deadline.check()
        if (now := perf_counter()) >= self._next_look:
            self._next_look = now + _LOOK
            self._look()


class Race:
    """Configurations at work on one puzzle, each in a child, except for a head start.

    The first of several begins in this process, just as it would alone. The others start only
    when it has found nothing for a while, so an easy puzzle or a long list costs no more.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        configs: Sequence[Config],
        build: Callable[[Config], Model],
        limit: int | None,
        objective: str | None,
    ) -> None:
        self._puzzle, self._configs, self._build = puzzle, configs, build
        self._limit, self._objective = limit, objective
        self._stack, self._children = ExitStack(), list[Child]()
        self._seen: set[str] = set()
        #: The rivals' new grids, which have not been passed on yet.
        self._held: list[str] = []
        self._last_stats: Stats | None = None
        self._is_over = False
        self._start = self._last_grid = self._held_since = perf_counter()

    def grids(self, model: Model, meter: Meter) -> Generator[str, None, None]:
        """Each grid that any entrant finds, once, until one of them has found all."""
        self._model, self._modelling, deadline = model, meter.encode_time, model.deadline
        first, *others = self._configs
        try:
            with self._stack:
                if others and not is_isolated(first):
                    yield from self._lead(meter)
                outside = [first] if self._children else list(self._configs)
                while True:
                    self._note_stats(meter)
                    yield from self._release()
                    if self._is_over:
                        return
                    while outside:
                        self._enter(outside.pop(0))
                    self._hear(ready(self._children, deadline))
        except (TimeoutError, KeyboardInterrupt):
            meter.solve_time = perf_counter() - self._start - meter.encode_time + self._modelling
            yield from self._release()
            raise

    # ---- The head start

    def _lead(self, meter: Meter) -> Iterator[str]:
        """The first entrant's grids, and its rivals' in between, until it ends or is overtaken."""
        deadline = self._model.deadline
        self._model.deadline = _Lookout(deadline, self._look_around)
        try:
            with closing(_own_grids(self._model, self._configs[0], self._objective, meter)) as own:
                for grid in own:
                    self._hold(grid)
                    yield from self._release()
                    self._last_grid = perf_counter()
            self._is_over, self._last_stats = True, None
        except _Overtaken:
            pass
        finally:
            self._model.deadline = deadline

    def _look_around(self) -> None:
        now = perf_counter()
        if not self._children and now > self._last_grid + _HEAD_START:
            for config in self._configs[1:]:
                self._enter(config)
        while not self._is_urgent() and (speaking := [c for c in self._children if c.has_news()]):
            self._hear(speaking)
        # A grid may wait as long as it took to find, for the leader may be about to finish.
        if self._is_urgent() or (self._held and now > 2 * self._held_since - self._start):
            raise _Overtaken

    def _is_urgent(self) -> bool:
        has_enough = self._limit and not self._objective and len(self._seen) >= self._limit
        return bool(self._is_over or has_enough or len(self._held) >= _MOST_HELD)

    # ---- The children

    def _enter(self, config: Config) -> None:
        build: Callable[[], Model] = partial(model_for, self._puzzle, config)
        if config is self._configs[0]:
            build = partial(_the, self._model)
        elif self._model.side_from is not None:  # the user's function stays in this process
            is_alike = config.encoding == self._configs[0].encoding
            build = partial(_the, self._model if is_alike else self._build(config))
        self._children.append(child := self._stack.enter_context(Child.borrow(config.solver)))
        if self._objective:
            child.start(_optimise, build, config, self._objective)
        else:
            child.start(_search, build, config, self._limit)

    def _hear(self, children: Sequence[Child]) -> None:
        for child in children:
            grid, self._last_stats, self._is_over = _receive(child)
            if grid is not None:
                self._hold(grid)
            if self._is_over:
                child.receive()  # the end of its job, after which it can be reused
                return

    def _hold(self, grid: str) -> None:
        if grid not in self._seen:
            if len(self._configs) > 1:
                self._seen.add(grid)
            if not self._held:
                self._held_since = perf_counter()
            self._held.append(grid)

    def _release(self) -> list[str]:
        held, self._held = self._held, []
        return held

    def _note_stats(self, meter: Meter) -> None:
        if stats := self._last_stats:
            vars(meter).update(stats._asdict(), encode_time=self._modelling + stats.encode_time)


def _own_grids(
    model: Model, config: Config, objective: str | None, meter: Meter
) -> Generator[str, None, None]:
    if objective:
        yield from best_grids(model, config, meter, objective)
    else:
        with Search(model, config, meter) as search:
            yield from all_grids(search)


def _the(model: Model) -> Model:
    return model


def _receive(child: Child) -> _Report:
    try:
        report: _Report = child.receive()
    except BackendError as error:
        named = str(error).startswith(child.name)
        raise BackendError(str(error) if named else f"{child.name} failed: {error}") from None
    return report


def _search(build: Callable[[], Model], config: Config, limit: int | None) -> Iterator[_Report]:
    """In the child: list the solutions."""
    with Search(build(), config) as search:
        yield None, search.meter.read(), False
        grids = all_grids(search)
        for grid in islice(grids, limit and limit - 1):
            yield grid, search.meter.read(), False
        last = next(grids, None)
        grids.close()
    yield last, search.meter.read(), True


def _optimise(build: Callable[[], Model], config: Config, objective: str) -> Iterator[_Report]:
    """The same for an objective. Only the parent can tell when there are enough of the best."""
    meter = Meter(config.solver)
    for grid in best_grids(build(), config, meter, objective):
        yield grid, meter.read(), False
    yield None, meter.read(), True
