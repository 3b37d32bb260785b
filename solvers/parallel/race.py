"""Searches in child processes: one for a back end that needs it, or several in a race."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from time import perf_counter
from typing import NoReturn

from ...core.process.child import SHORT_WAIT
from ...core.process.pool import LocalPool, News, Work
from ...core.process.stopping import TimeUp
from ...encoder.model import Model
from ...errors import BackendError
from ..backends import engine_for, is_isolated
from ..engine import Config
from ..results import Meter, Stats
from ..search.listing import all_grids
from ..search.loop import Search
from ..search.optimum import best_grids
from .loading import preload

#: From a child: a grid or none, and its totals so far.
_Report = tuple[str | None, Stats]

_HEAD_START = 0.05  # seconds without a solution, after which the first entrant gets rivals
_LOOK = 0.005  # seconds between its looks at them
_MOST_HELD = 1000  # of their grids


class _Overtaken(Exception):
    """The rivals' news cannot wait until the entrant in this process has some of its own."""


class _Lookout(Meter):
    """The first entrant's meter. It shares the totals of another, and calls `look` now and then."""

    __slots__ = ("_look", "_next_look")

    def __init__(self, totals: Meter, look: Callable[[], None]) -> None:
        self.__dict__ = vars(totals)
        self._look, self._next_look = look, 0.0

    def look_around(self) -> None:
        if (now := perf_counter()) >= self._next_look:
            self._next_look = now + _LOOK
            self._look()


class Race:
    """Configurations at work on one problem, each in a child, except for a head start.

    The first of several begins in this process, just as it would alone. The others start only
    when it has found nothing for a while, so an easy puzzle or a long list costs no more.

    `build` makes a configuration's model here, and `build_elsewhere` in a child, which it is sent
    to. That one leaves out the side constraints.
    """

    def __init__(
        self,
        configs: Sequence[Config],
        build: Callable[[Config], Model],
        build_elsewhere: Callable[[Config], Model],
        limit: int | None,
        objective: str | None,
    ) -> None:
        self._configs, self._build, self._build_elsewhere = configs, build, build_elsewhere
        self._limit, self._objective = limit, objective
        self._pool, self._entered = LocalPool(len(configs), keep=True), 0
        self._seen: set[str] = set()
        #: The rivals' new grids, which have not been passed on yet.
        self._held: list[str] = []
        self._last_stats: Stats | None = None
        self._is_over = False
        self._start = self._last_grid = self._held_since = perf_counter()

    def grids(self, model: Model, meter: Meter) -> Generator[str, None, None]:
        """Each grid that any entrant finds, once, until one of them has found all."""
        self._model, self._modelling = model, meter.encode_time
        first, *others = self._configs
        if is_isolated(first):
            preload(first.solver, engine_for, first)
            self._start = perf_counter()
        try:
            with closing(self._pool):
                if others and not is_isolated(first):
                    yield from self._lead(meter)
                outside = [first] if self._entered else list(self._configs)
                while True:
                    self._note_stats(meter)
                    yield from self._release()
                    if self._is_over:
                        return
                    while outside:
                        self._enter(outside.pop(0))
                    self._hear(self._pool.collect(SHORT_WAIT))
        except (TimeUp, KeyboardInterrupt):
            meter.solve_time = perf_counter() - self._start - meter.encode_time + self._modelling
            yield from self._release()
            raise

    # ---- The head start

    def _lead(self, meter: Meter) -> Iterator[str]:
        """The first entrant's grids, and its rivals' in between, until it ends or is overtaken."""
        meter = _Lookout(meter, self._look_around)
        try:
            with closing(_own_grids(self._model, self._configs[0], self._objective, meter)) as own:
                for grid in filter(None, own):
                    self._hold(grid)
                    yield from self._release()
                    self._last_grid = perf_counter()
            self._is_over, self._last_stats = True, None
        except _Overtaken:
            pass

    def _look_around(self) -> None:
        now = perf_counter()
        if not self._entered and now > self._last_grid + _HEAD_START:
            for config in self._configs[1:]:
                self._enter(config)
        while self._entered and not self._is_urgent() and (news := self._pool.collect(0)):
            self._hear(news)
        # A grid may wait as long as it took to find, for the leader may be about to finish.
        if self._is_urgent() or (self._held and now > 2 * self._held_since - self._start):
            raise _Overtaken

    def _is_urgent(self) -> bool:
        has_enough = self._limit and not self._objective and len(self._seen) >= self._limit
        return bool(self._is_over or has_enough or len(self._held) >= _MOST_HELD)

    # ---- The children

    def _enter(self, config: Config) -> None:
        model: Model | Callable[[Config], Model] = self._build_elsewhere
        if config is self._configs[0]:
            model = self._model
        elif self._model.side_from is not None:  # the user's function stays in this process
            is_alike = config.encoding == self._configs[0].encoding
            model = self._model if is_alike else self._build(config)
        # Only this process can tell when there are enough of the best.
        arguments = model, config, self._objective, None if self._objective else self._limit
        work = Work(config.solver, _entrant, arguments, rescue=partial(_blame, config.solver))
        self._pool.start(self._entered, work)
        self._entered += 1

    def _hear(self, news: Sequence[News]) -> None:
        for _, (grid, self._last_stats), self._is_over in news:
            if grid is not None:
                self._hold(grid)
            if self._is_over:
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
) -> Generator[str | None, None, None]:
    """An entrant's grids. A list begins with None, once the meter has the formula's size."""
    if objective:
        yield from best_grids(model, config, meter, objective)
    else:
        with Search(model, config, meter) as search:
            yield None
            yield from all_grids(search)


def _entrant(
    model: Model | Callable[[Config], Model],
    config: Config,
    objective: str | None,
    limit: int | None,
) -> Generator[_Report, None, _Report]:
    """In a child. The grid that reaches the limit is returned, so that the child can be reused."""
    model, meter = model if isinstance(model, Model) else model(config), Meter(config.solver)
    with closing(_own_grids(model, config, objective, meter)) as grids:
        for grid in islice(grids, limit):
            yield grid, meter.read()
        last = next(grids, None)
    return last, meter.read()


def _blame(solver: str, error: Exception, items: int) -> NoReturn:
    if isinstance(error, BackendError) and not str(error).startswith(solver):
        raise BackendError(f"{solver} failed: {error}") from None
    raise error
