"""How many solutions a puzzle has, without keeping them."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from math import inf
from typing import Any, Unpack

from ..core.process.child import Child
from ..core.puzzle import Puzzle
from ..encoder.constraints import Clauses
from ..encoder.export.formula import compile_formula, export_encoding
from ..encoder.side import SideConstraints
from ..errors import BackendError, InputError, OptionError, missing_extra, plural, quoted
from ..solvers.driver import Run
from ..solvers.options import Options
from ..solvers.parallel.loading import preload
from ..solvers.results import REASONS, Interrupted

METHODS = ("auto", "list", "ganak")
_MANY = 20_000  # listed solutions, after which the model counter joins in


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
    """Count by listing and checking each solution, by projected model counting, or by both.

    "auto" lists, and races the model counter against the list once that grows long. `jobs`
    processes share the listing, or the workers of `scheduler`, which is a Dask address or client.
    """
    if method not in METHODS:
        raise OptionError(f"unknown method {quoted(method)}; choose from {', '.join(METHODS)}")
    has_counter = method != "list" and find_spec("pyganak") is not None
    if method == "ganak" and not has_counter:
        raise missing_extra("model counting", "pyganak")
    if method == "ganak" and (jobs not in (None, 1) or scheduler is not None):
        raise OptionError("pyganak counts on one core; --jobs and --scheduler share out a list")
    run = Run(puzzle, None, solver, timeout, constraints, jobs=jobs, scheduler=scheduler, **options)
    try:
        with ExitStack() as stack:
            if method == "ganak":
                preload("pyganak", run.deadline, import_module, "pyganak")
                return _counted(run, _start_counter(run, stack))
            counter, next_look = None, _MANY if has_counter else inf
            for listed in stack.enter_context(closing(run.tally())):
                if listed < next_look:
                    continue
                next_look = listed + 256
                try:
                    counter = counter or _start_counter(run, stack)
                    if counter.has_news():
                        return _counted(run, counter)
                except (InputError, OptionError, MemoryError):  # too large for it: list on
                    next_look = inf
    except TimeoutError:
        return SolutionCount(puzzle, run.count, "list", "timeout")
    except MemoryError:
        return SolutionCount(puzzle, run.count, "list", "memory")
    except KeyboardInterrupt:
        raise Interrupted(SolutionCount(puzzle, run.count, "list", "interrupt")) from None
    return SolutionCount(puzzle, run.count, "list")


def _start_counter(run: Run, stack: ExitStack) -> Child:
    encoding = export_encoding(run.puzzle, {"cardinality": "counter2", "presolve": True})
    formula = compile_formula(run.puzzle, encoding, run.deadline, run.constraints)
    child = stack.enter_context(Child.borrow("pyganak"))
    child.start(_ganak, formula.blocks, formula.variables, formula.answer.variables)
    return child


def _counted(run: Run, counter: Child) -> SolutionCount:
    total: int = counter.receive(run.deadline)
    counter.receive()
    if total < run.count:
        raise BackendError(f"pyganak counted {total:,} solutions after {run.count:,} were listed")
    return SolutionCount(run.puzzle, total, "ganak")


def _ganak(blocks: Sequence[Clauses], variables: int, answer: range) -> Iterator[int]:
    import pyganak

    counter = pyganak.Counter()
    counter.new_vars(variables)
    counter.add_clauses([list(clause) for block in blocks for clause in block.clauses])
    counter.set_sampling_set(list(answer))
    yield int(counter.count())
