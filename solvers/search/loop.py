"""The lazy loop: call the solver, and cut off disconnected grids until one is whole."""

from collections.abc import Callable, Iterator, Sequence
from time import perf_counter
from typing import Self

from ...encoder.constraints import Clause, Clauses, ColourLine, Constraint, Count, Joined, Line
from ...encoder.lower.lowering import Lowering
from ...encoder.model import Model
from ...errors import BackendError
from ..backends import engine_for, find_backend
from ..engine import Config, Engine, Resumable, Steerable, TakesAssumptions, ability
from ..results import Meter
from .guided import guided_search

_FEW_ROUNDS = 3  # of cuts; a search that needs more is finding them one by one


class OutOfConflicts(Exception):
    """A call used up its allowance of conflicts without an answer."""


class Search:
    """A model loaded into an engine. Use it in a `with` block, which frees the engine."""

    def __init__(self, model: Model, config: Config, meter: Meter | None = None) -> None:
        self.model, self.config = model, config
        self.meter = meter or Meter(config.solver)
        #: Called with each disconnected grid and the cuts that it led to.
        self.on_cuts: Callable[[str, list[Clause]], object] | None = None
        #: The conflicts after which a call raises `OutOfConflicts`, unless many grids are expected.
        self.patience: int | None = None
        self._guide = config.guide
        self._expects_many = False
        self._conflicts = self.meter.conflicts or 0  # of the engines before this one
        self._prepare()

    # ---- Loading

    def _prepare(self) -> None:
        self.lowering = lowering_for(self.model, self.config)
        self.engine: Engine = engine_for(self.config)(self.config, self.lowering, self.meter)
        self.assuming: TakesAssumptions | None = ability(self.engine, TakesAssumptions)
        self._steerable: Steerable | None = ability(self.engine, Steerable)
        self._resumable: Resumable | None = ability(self.engine, Resumable)

    def __enter__(self) -> Self:
        start = perf_counter()
        try:
            self._load()
        except BaseException:
            self.engine.close()
            raise
        finally:
            self.meter.encode_time += perf_counter() - start
        return self

    def __exit__(self, *_: object) -> None:
        conflicts = self.engine.conflicts()
        self.meter.conflicts = None if conflicts is None else self._conflicts + conflicts
        self.engine.close()

    def _load(self) -> None:
        engine, meter, shuffle = self.engine, self.meter, None
        meter.clauses = meter.native_constraints = 0
        if self.config.seed is not None:
            from random import Random

            shuffle = Random(self.config.seed).sample
        for item in self.lowering:
            if isinstance(item, Clauses):
                engine.add(shuffle(item.clauses, len(item.clauses)) if shuffle else item.clauses)
                meter.clauses += len(item.clauses)
            else:
                engine.post(item)
                meter.native_constraints += 1
        meter.variables = self.lowering.top

    def reload(self) -> None:
        """Start again with a new engine, which has none of the clauses added since loading."""
        old, self._conflicts = self.engine, self._conflicts + (self.engine.conflicts() or 0)
        self._prepare()
        old.close()
        self._load()

    # ---- Searching

    def find(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> str | None:
        """A connected grid that has not been blocked, or None if there is none.

        Where the engine counts `conflicts`, a call that needs more raises `OutOfConflicts`.
        """
        first = self.meter.calls
        while True:
            self.meter.calls += 1
            grid = self.propose(assumptions, conflicts)
            if grid is None or not (cuts := self.lowering.cuts(grid)):
                return grid
            self.meter.cuts += len(cuts)
            if self.on_cuts:
                self.on_cuts(grid, cuts)
            self.engine.add(cuts)
            if self.meter.calls == first + _FEW_ROUNDS:
                self._steer_after_cuts()

    def propose(self, assumptions: Sequence[int] = (), conflicts: int | None = None) -> str | None:
        """One call of the solver. Its grid may be disconnected."""
        engine, satisfiable = self._steerable, None
        if engine and self.patience and not self._expects_many:
            conflicts = self.patience - engine.conflicts()
            if conflicts <= 0:
                raise OutOfConflicts
        if engine and conflicts:
            if (satisfiable := engine.attempt(assumptions, conflicts)) is None:
                raise OutOfConflicts
        elif engine and self._guide and not (assumptions or self._expects_many):
            seed = f"{self.config.seed} {self.meter.calls}"
            satisfiable = guided_search(engine, self._guide, self.model, seed)
        if engine and satisfiable is not None:
            return engine.last_grid() if satisfiable else None
        if not assumptions:
            return self.engine.solve()
        if not self.assuming:
            raise BackendError(f"{self.config.solver} takes no assumptions")
        return self.assuming.solve_assuming(assumptions)

    def core(self, assumptions: Sequence[int]) -> set[int]:
        """Of the assumptions under which `find` has just failed, some that suffice for that."""
        return set(self._steerable.core() if self._steerable else assumptions)

    # ---- Hints, which change no answer

    def _steer_after_cuts(self) -> None:
        guide = None if self._expects_many else self._guide
        if self._steerable and guide and (priorities := guide.after_cuts(self.model)):
            self._steerable.steer(priorities)

    def begin_near(self, grid: str) -> None:
        """Look first for grids that are much like this one."""
        if self._steerable:
            filled = (literal for literal in self.model.answer.literals(grid) if literal > 0)
            self._steerable.steer(dict.fromkeys(filled, 1.0))

    def stay_near(self) -> None:
        """After each grid, go on from there rather than start again."""
        if self._resumable:
            self._resumable.stay_near({})

    def expect_many(self) -> None:
        """Prepare to list many solutions, each of which is probably near the last."""
        self._expects_many = True
        if self._resumable:
            self._resumable.stay_near(self._guide.listing_order(self.model) if self._guide else {})


def shrink(search: Search, literals: list[int], kept: Sequence[int] = ()) -> Iterator[list[int]]:
    """Ever smaller parts of contradictory assumptions. From the last, none can be dropped.

    The literals `kept` are assumed throughout, and are in no part.
    """
    needed, untested = list[int](), literals
    while untested:
        candidate, *untested = untested
        assumed = [*kept, *needed, *untested]
        if search.find(assumed) is None:
            core = search.core(assumed)
            untested = [literal for literal in untested if literal in core]
            yield needed + untested
        else:
            needed.append(candidate)


def lowering_for(model: Model, config: Config) -> Lowering:
    """The lowering that leaves whole what this configuration's engine takes natively."""
    encoding, is_sat = config.encoding, find_backend(config.solver).paradigm == "SAT"
    takes_counts = encoding.cardinality == "native"

    def is_native(constraint: Constraint) -> bool:
        if isinstance(constraint, Count):
            return takes_counts and not (
                is_sat and (constraint.when or len(constraint.literals) < 3)
            )
        if isinstance(constraint, Line):
            return encoding.lines == "native" and not constraint.when
        if isinstance(constraint, ColourLine):
            is_wanted = encoding.lines == "native" and not constraint.when
            return is_wanted and getattr(engine_for(config), "takes_colours", False)
        if isinstance(constraint, Joined) and encoding.connectivity == "native":
            return getattr(engine_for(config), "takes_graphs", False)
        return encoding.connectivity == "native"

    return Lowering(model, encoding, is_native)
