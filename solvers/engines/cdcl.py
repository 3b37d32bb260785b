"""python-sat's incremental solvers, run in this process and still stoppable at any time.

The engines call python-sat's C module, `pysolvers`, rather than its Python classes. In the main
thread those classes install a Ctrl-C handler that jumps out of the solver and can corrupt the
heap; here every call passes 0 for "main thread", which declines it. Going direct also loads
clauses faster and saves most of the start-up time.

Only the three-valued `solve_lim` is used: plain `solve` reports "gave up" as "unsatisfiable".
"""

from __future__ import annotations

from abc import abstractmethod
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from itertools import repeat
from operator import neg
from threading import Lock, Thread
from typing import Any

import pysolvers

from ...core.process.stopping import stoppable_call
from ...encoder.constraints import Clause, Constraint, Count
from ...encoder.lower.lowering import Lowering
from ..engine import Config, Engine
from ..results import Meter

_WARM_STARTERS = ("minicard", "minisat22", "glucose3", "glucose4")
_LONG = 10**9  # conflicts; a budget is a C `long`, which has 32 bits on Windows
_LARGE = 4000  # variables, with which Glucose may need seconds to reach its first restart
_WAIT = 0.005  # seconds between two looks around, while a call runs in its thread
_STOPPING = 0.6  # seconds that `close` waits for a call that has been abandoned
_PREFIXES = {
    "glucose4": "glucose41",
    "glucose42": "glucose421",
    "gluecard4": "gluecard41",
    "minisat-gh": "minisatgh",
}


class Cdcl(Engine):
    """A solver that takes clauses between calls, takes assumptions, and can be steered."""

    def __init__(self, config: Config, lowering: Lowering, meter: Meter) -> None:
        super().__init__(config, lowering, meter)
        self._prefix = _PREFIXES.get(config.solver, config.solver) + "_"
        self._add_clause = getattr(pysolvers, self._prefix + "add_cl")
        self._add_at_most: Any = getattr(pysolvers, self._prefix + "add_am", None)
        self._solve = getattr(pysolvers, self._prefix + "solve_lim")
        self._budget = getattr(pysolvers, self._prefix + "cbudget")
        self._handle = getattr(pysolvers, self._prefix + "new")()
        self._assumptions: Sequence[int] = ()
        self._configure()
        self.add([(1, -1)])  # MapleSAT crashes on a formula without variables

    @abstractmethod
    def _configure(self) -> None:
        """Set the solver's own options."""

    def _call(self, function: str, *arguments: object) -> Any:
        return getattr(pysolvers, self._prefix + function)(self._handle, *arguments)

    def _has(self, function: str) -> bool:
        return hasattr(pysolvers, self._prefix + function)

    def add(self, clauses: Sequence[Clause]) -> None:
        deque(map(self._add_clause, repeat(self._handle), clauses), maxlen=0)

    def post(self, constraint: Constraint) -> None:
        assert isinstance(constraint, Count)
        literals, low, high = constraint.literals, constraint.low, constraint.high
        size = len(literals)
        if low > high or low > size or high < 0:
            return self.add([(1,), (-1,)])
        if high < size:
            self._add_at_most(self._handle, literals, high)
        if low == 1:
            self._add_clause(self._handle, literals)
        elif low > 0:
            self._add_at_most(self._handle, map(neg, literals), size - low)

    def solve(self, assumptions: Sequence[int] = ()) -> str | None:
        while (satisfiable := self.attempt(assumptions, _LONG)) is None:
            pass
        return self.last_grid() if satisfiable else None

    def solve_assuming(self, assumptions: Sequence[int]) -> str | None:
        return self.solve(assumptions)

    def last_grid(self) -> str:
        return self.grid(self.assignment())

    def assignment(self) -> list[int]:
        """All the literals of the last "satisfiable"."""
        return self._call("model") or []

    @abstractmethod
    def attempt(self, assumptions: Sequence[int], conflicts: int) -> bool | None:
        """Whether the formula is satisfiable, or None if about so many conflicts did not tell."""

    def steer(self, priorities: dict[int, float]) -> None:
        if self._has("setacts"):
            self._call("setacts", priorities)
        if self._has("setphases"):
            self._call("setphases", list(priorities))

    @abstractmethod
    def core(self) -> list[int]:
        """Assumptions that suffice to explain the last "unsatisfiable"."""

    def conflicts(self) -> int:
        return int(self._call("acc_stats")["conflicts"])


class Cadical(Cdcl):
    """CaDiCaL holds the interpreter while it runs, so it runs in slices of conflicts."""

    def _configure(self) -> None:
        if not self._has("set"):
            return
        # "Lucky" phases would rescan the formula in every slice. With "factor", the solver makes
        # variables of its own, and aborts when a later clause uses the same numbers.
        settings = {"lucky": 0, "seed": self.config.seed or 0}
        if self.config.solver == "cadical300":
            settings["factor"] = 0
        if self.config.guide:
            settings |= {
                "stabilizeonly": 1,
                "inprocessing": 0,
                "chrono": 0,
                "shrink": 0,
                "phase": 0,
            }
        for name, value in settings.items():
            self._call("set", name, value)

    def attempt(self, assumptions: Sequence[int], conflicts: int) -> bool | None:
        self._assumptions = assumptions
        # A slice's length depends on the formula, not the clock, so that runs repeat exactly.
        length = max(50, 10**8 // (self.meter.clauses + 30_000))
        for used in range(0, conflicts, length):
            self.meter.look_around()
            self._budget(self._handle, min(length, conflicts - used))
            if answer := self._solve(self._handle, assumptions, 0):
                return bool(answer > 0)
        return None

    def core(self) -> list[int]:
        return self._call("core", list(self._assumptions)) or []

    def close(self) -> None:
        self._call("del", None)


class Minisat(Cdcl):
    """MiniSat's descendants can be interrupted, so a long call moves to a thread of its own.

    Slices would hurt them: each call starts its restart and clause-deletion schedules anew.

    A brief call comes first, and spares most searches the thread. Ctrl-C has to wait for that call.
    Glucose looks at its budget only when it restarts, which a hard or a large formula can put off
    for long. So on those, all its calls are made in the thread.
    """

    _thread: Thread | None = None
    _is_hard = False
    _warm = False
    _order: dict[int, float] | None = None

    def _configure(self) -> None:
        self._is_glucose = self._prefix.startswith("glu")
        # A user's own clauses, such as parity constraints, can be hard from the very start.
        self._is_hard = self.model.side_from is not None
        self._handle_lock = Lock()  # so that no thread touches a solver that another has freed
        if self.config.seed is not None and self._has("set_rnd_seed"):
            self._call("set_rnd_seed", float(self.config.seed + 1))  # it must not be 0
            self._call("set_rnd_init_act", True)  # or the solver would never draw from it

    def attempt(self, assumptions: Sequence[int], conflicts: int) -> bool | None:
        self.meter.look_around()
        if self._warm and assumptions is not self._assumptions:
            self._call("set_start", 1)  # forgets the trail, which began with other assumptions
            if self._order:
                self._call("setacts", self._order)
        self._assumptions = assumptions
        brief = 10**7 // (self.meter.clauses + 10_000) + 1
        self._budget(self._handle, min(brief, conflicts))
        answer: bool | None
        if self._is_glucose and (self._is_hard or self.lowering.top > _LARGE):
            answer = self._in_thread()
        else:
            answer = stoppable_call(self._abandon, self._solve, self._handle, assumptions, 0, 1)
        self._is_hard |= answer is None
        if answer is None and conflicts > brief:
            self._budget(self._handle, conflicts - brief)
            return self._in_thread()
        return answer

    def _abandon(self) -> None:
        """From any thread: make the call that is running return soon. No other may follow it."""
        with self._handle_lock:
            if self._handle is None:
                return
            self._call("interrupt")
            if self._is_glucose:
                from .glucose import force_restart

                force_restart(self._handle)

    def _in_thread(self) -> bool | None:
        from queue import Empty

        if self._thread is None:
            self._start_thread()
        self._calls.put(self._assumptions)
        while True:
            with suppress(Empty):
                outcome = self._outcomes.get(timeout=_WAIT)
                break
            self.meter.look_around()
        if isinstance(outcome, BaseException):
            raise outcome
        return outcome

    def _start_thread(self) -> None:
        from queue import SimpleQueue

        self._calls: SimpleQueue[Sequence[int] | None] = SimpleQueue()
        self._outcomes: SimpleQueue[bool | BaseException | None] = SimpleQueue()
        self._thread = Thread(target=self._serve, daemon=True)
        try:
            self._thread.start()
        except RuntimeError:
            self._thread = None
            raise MemoryError("there is no room for another thread") from None

    def _serve(self) -> None:
        while (assumptions := self._calls.get()) is not None:
            try:
                self._outcomes.put(self._solve(self._handle, assumptions, 0, 1))
            except BaseException as error:
                self._outcomes.put(error)
        self._free()

    def steer(self, priorities: dict[int, float]) -> None:
        if self._warm:
            self._call("set_start", 1)  # or the old trail's decisions would stand
        super().steer(priorities)

    def stay_near(self, order: dict[int, float]) -> None:
        if self.config.solver in _WARM_STARTERS:
            self._warm = True
            self._call("set_start", 1)
            # So large that the solver's own changes to these activities count for nothing.
            self._order = {variable: 1e60 * priority for variable, priority in order.items()}

    def core(self) -> list[int]:
        return self._call("core") or []

    def close(self) -> None:
        if self._thread is None:
            self._free()
        else:  # the solver may be running still, and must not be freed before it stops
            self._abandon()
            self._calls.put(None)
            self._thread.join(_STOPPING)

    def _free(self) -> None:
        with self._handle_lock:
            if self._handle is not None:
                self._call("del", *([None] if self.config.solver == "ergo" else []))
                self._handle = None
