"""How many solutions a puzzle has, without keeping them."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from math import inf
from time import perf_counter
from typing import Any, Unpack

from ..core.guard import latest_of
from ..core.process.child import Child
from ..core.puzzle import Puzzle
from ..encoder.constraints import Clauses
from ..encoder.lower.lowering import Encoding
from ..encoder.side import SideConstraints
from ..errors import BackendError, InputError, OptionError, missing_extra, option, plural, quoted
from ..solvers.driver import Run
from ..solvers.encoders import build_model
from ..solvers.options import Options
from ..solvers.parallel.loading import preload
from ..solvers.results import REASONS
from ..solvers.search.diagram.layers import total
from .encode.formula import compile_formula, export_encoding

METHODS = ("auto", "list", "diagram", "ganak")
_MANY = 20_000  # listed solutions, after which the diagram and the model counter join in
_LONG = 2  # seconds of listing that do so too
_HEAD_START = 2  # seconds that the diagram then gets at once
_WIDEST_RIVAL = 40  # cells on the shorter side; a wider board's diagram is not worth beginning


@dataclass(frozen=True)
class SolutionCount:
    """`count` is that of all solutions if it is `complete`, and otherwise a lower bound."""

    puzzle: Puzzle = field(repr=False)
    count: int
    method: str
    stopped: str | None = None

    @property
    def complete(self) -> bool:
        """Whether `count` is the number of all solutions."""
        return self.stopped is None

    @property
    def is_probabilistic(self) -> bool:
        """Whether it rests on pyganak, whose cache of hashes has a tiny chance to be wrong."""
        return self.method == "ganak"

    def __int__(self) -> int:
        return self.count

    def __str__(self) -> str:
        solutions = plural(self.count, "solution")
        if self.is_probabilistic:
            exact = option("method", "list")
            return f"{solutions} by pyganak, whose count is probabilistic; {exact} is exact"
        if self.stopped is None:
            return f"exactly {solutions}"
        return f"at least {solutions}: a lower bound, because {REASONS[self.stopped]}"

    def _repr_svg_(self) -> str:
        picture = self.puzzle.picture()
        return picture._replace(title=f"{picture.title}: {self}").svg()


def count(
    puzzle: Puzzle,
    timeout: float | None = None,
    method: str = "auto",
    solver: str | None = None,
    *,
    constraints: SideConstraints | None = None,
    jobs: int | None = None,
    scheduler: Any = None,
    **options: Unpack[Options],
) -> SolutionCount:
    """Count by listing and checking each solution, by a diagram, or by projected model counting.

    "auto" lists, and races the other two against the list once that grows long. `jobs`
    processes share the listing, or the workers of `scheduler`, which is a Dask address or client.
    """
    if method not in METHODS:
        raise OptionError(f"unknown method {quoted(method)}; choose from {', '.join(METHODS)}")
    has_counter = method in ("auto", "ganak") and find_spec("pyganak") is not None
    if method == "ganak" and not has_counter:
        raise missing_extra("model counting", "pyganak")
    if method in ("diagram", "ganak") and (jobs not in (None, 1) or scheduler is not None):
        counter = "pyganak" if method == "ganak" else "a diagram"
        both = f"{option('jobs')} and {option('scheduler')}"
        raise OptionError(f"{counter} counts on one core; {both} share out a list")
    run = Run(puzzle, None, solver, timeout, constraints, jobs=jobs, scheduler=scheduler, **options)
    counts = run.guarded(_counts(run, method, has_counter))
    return latest_of(counts, first=SolutionCount(puzzle, 0, "list"))


def _counts(run: Run, method: str, has_counter: bool) -> Generator[SolutionCount, None, None]:
    """Ever higher lower bounds. The last one is the count."""
    with ExitStack() as stack:
        if method == "ganak":
            preload("pyganak", import_module, "pyganak")
            yield _counted(run, _start_counter(run, stack))
            return
        if method == "diagram":
            yield next(filter(None, _summing(run)))
            return
        rivals, start = _Rivals(run, stack, has_counter), perf_counter()
        next_look = inf if method == "list" else 0
        for listed in stack.enter_context(closing(run.tally())):
            yield SolutionCount(run.puzzle, listed, "list")
            if listed >= next_look and (listed >= _MANY or perf_counter() > start + _LONG):
                if found := rivals.take_turn(listed):
                    yield _no_fewer_than(listed, found)
                    return
                next_look = listed + 1 + min(256, listed // 50)


class _Rivals:
    """The diagram and the model counter, which race the list."""

    def __init__(self, run: Run, stack: ExitStack, has_counter: bool) -> None:
        self._run, self._stack, self._has_counter = run, stack, has_counter
        is_narrow = min(run.puzzle.height, run.puzzle.width) <= _WIDEST_RIVAL
        self._diagram = _summing(run) if is_narrow else iter(())
        self._counter: Child | None = None
        self._paused: float | None = None
        #: The seconds that the diagram may take before the list has its next turn.
        self._credit: float = _HEAD_START

    def take_turn(self, listed: int) -> SolutionCount | None:
        """The count, if either has it by now. The diagram gets as much time as the list has had."""
        start = perf_counter()
        if self._paused is not None:
            self._credit += start - self._paused
        found = self._sum_until(start + self._credit) or self._ask_counter(listed)
        self._paused = perf_counter()
        self._credit -= self._paused - start
        return found

    def _sum_until(self, end: float) -> SolutionCount | None:
        with suppress(InputError, MemoryError, StopIteration):  # too wide: that ends the diagram
            while perf_counter() < end:
                if found := next(self._diagram):
                    return found
        return None

    def _ask_counter(self, listed: int) -> SolutionCount | None:
        try:
            if self._has_counter and listed >= _MANY:
                self._counter = self._counter or _start_counter(self._run, self._stack)
                if self._counter.has_news():
                    return _counted(self._run, self._counter)
        except (InputError, OptionError, MemoryError):  # too large for it: list on
            self._has_counter = False
        return None


def _summing(run: Run) -> Iterator[SolutionCount | None]:
    """None after each short while, and at last the diagram's count."""
    model = build_model(run.puzzle, Encoding(presolve=True), side=run.constraints)
    paths = yield from total(model)
    yield SolutionCount(run.puzzle, paths, "diagram")


def _no_fewer_than(listed: int, found: SolutionCount) -> SolutionCount:
    if found.count < listed:
        counted = f"{found.method} counted {found.count:,} solutions"
        raise BackendError(f"{counted} after {listed:,} were listed")
    return found


def _start_counter(run: Run, stack: ExitStack) -> Child:
    encoding = export_encoding(run.puzzle, {"cardinality": "counter2", "presolve": True})
    formula = compile_formula(run.puzzle, encoding, run.constraints)
    child = stack.enter_context(Child.borrow("pyganak"))
    child.start(_ganak, formula.blocks, formula.variables, formula.answer.variables)
    return child


def _counted(run: Run, counter: Child) -> SolutionCount:
    found: int = counter.receive()
    counter.receive()
    return SolutionCount(run.puzzle, found, "ganak")


def _ganak(blocks: Sequence[Clauses], variables: int, answer: range) -> Iterator[int]:
    import pyganak

    counter = pyganak.Counter()
    counter.new_vars(variables)
    counter.add_clauses([list(clause) for block in blocks for clause in block.clauses])
    counter.set_sampling_set(list(answer))
    yield int(counter.count())
