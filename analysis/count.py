"""How many solutions a puzzle has, without keeping them."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from math import inf
from time import perf_counter
from typing import Any, Unpack

from ..core.process.child import Child
from ..core.puzzle import Puzzle
from ..encoder.constraints import Clauses
from ..encoder.encoders import build_model
from ..encoder.export.formula import compile_formula, export_encoding
from ..encoder.lower.lowering import Encoding
from ..encoder.side import SideConstraints
from ..errors import BackendError, InputError, OptionError, missing_extra, plural, quoted
from ..solvers.driver import Run
from ..solvers.options import Options
from ..solvers.parallel.loading import preload
from ..solvers.results import REASONS, Interrupted
from ..solvers.search.diagram.layers import total

METHODS = ("auto", "list", "diagram", "ganak")
_MANY = 20_000  # listed solutions, after which the diagram and the model counter join in
_LONG = 2  # seconds of listing that do so too; and the diagram's head start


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
            return f"{solutions} by pyganak, whose count is probabilistic; --method list is exact"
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
        raise OptionError(f"{counter} counts on one core; --jobs and --scheduler share out a list")
    run = Run(puzzle, None, solver, timeout, constraints, jobs=jobs, scheduler=scheduler, **options)
    try:
        with ExitStack() as stack:
            if method == "ganak":
                preload("pyganak", run.deadline, import_module, "pyganak")
                return _counted(run, _start_counter(run, stack))
            if method == "diagram":
                return next(filter(None, _summing(run)))
            rivals, start = _rivals(run, stack, has_counter), perf_counter()
            next_look = inf if method == "list" else 0
            for listed in stack.enter_context(closing(run.tally())):
                if listed >= next_look and (listed >= _MANY or perf_counter() > start + _LONG):
                    if found := next(rivals, None):
                        return found
                    next_look = listed + 1 + min(256, listed // 50)
    except TimeoutError:
        return SolutionCount(puzzle, run.count, "list", "timeout")
    except MemoryError:
        return SolutionCount(puzzle, run.count, "list", "memory")
    except KeyboardInterrupt:
        raise Interrupted(SolutionCount(puzzle, run.count, "list", "interrupt")) from None
    return SolutionCount(puzzle, run.count, "list")


def _rivals(run: Run, stack: ExitStack, has_counter: bool) -> Iterator[SolutionCount | None]:
    """At each turn, a count if there is one yet. The diagram gets as much time as the list."""
    diagram, counter, until = _summing(run), None, perf_counter() + _LONG
    while True:
        with suppress(InputError, MemoryError):  # too wide: that ends the diagram
            for found in diagram:
                if found:
                    yield found
                if perf_counter() > until:
                    break
        try:
            if has_counter and run.count >= _MANY:
                counter = counter or _start_counter(run, stack)
                if counter.has_news():
                    yield _counted(run, counter)
        except (InputError, OptionError, MemoryError):  # too large for it: list on
            has_counter = False
        paused = perf_counter()
        yield None
        until = 2 * perf_counter() - paused


def _summing(run: Run) -> Iterator[SolutionCount | None]:
    """None after each short while, and at last the diagram's count."""
    model = build_model(run.puzzle, Encoding(presolve=True), run.deadline, side=run.constraints)
    paths = yield from total(model)
    yield _at_least_listed(run, paths, "diagram")


def _at_least_listed(run: Run, found: int, method: str) -> SolutionCount:
    if found < run.count:
        raise BackendError(f"{method} counted {found:,} solutions after {run.count:,} were listed")
    return SolutionCount(run.puzzle, found, method)


def _start_counter(run: Run, stack: ExitStack) -> Child:
    encoding = export_encoding(run.puzzle, {"cardinality": "counter2", "presolve": True})
    formula = compile_formula(run.puzzle, encoding, run.deadline, run.constraints)
    child = stack.enter_context(Child.borrow("pyganak"))
    child.start(_ganak, formula.blocks, formula.variables, formula.answer.variables)
    return child


def _counted(run: Run, counter: Child) -> SolutionCount:
    found: int = counter.receive(run.deadline)
    counter.receive()
    return _at_least_listed(run, found, "ganak")


def _ganak(blocks: Sequence[Clauses], variables: int, answer: range) -> Iterator[int]:
    import pyganak

    counter = pyganak.Counter()
    counter.new_vars(variables)
    counter.add_clauses([list(clause) for block in blocks for clause in block.clauses])
    counter.set_sampling_set(list(answer))
    yield int(counter.count())
