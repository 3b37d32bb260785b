"""The interface between the search and a solver."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from typing import Any, NamedTuple, Protocol, runtime_checkable

from ..core.registry import resolve
from ..encoder.constraints import Clause, Constraint
from ..encoder.lower.lowering import Encoding, Lowering
from ..encoder.model import Model
from .encoders import Encoder
from .guides import Guide
from .results import Meter


class Config(NamedTuple):
    """All that decides how a model is solved."""

    solver: str
    encoding: Encoding
    seed: int | None = None
    #: The hints for the search, if it is guided.
    guide: Guide | None = None
    #: What states the rules, where that is not the kind's own encoder.
    encoder: Encoder | None = None
    #: What takes over once a search has needed more conflicts than its `patience`.
    later: "Config | None" = None
    patience: int = 0


class Engine(ABC):
    """One solver at work on one model. `add` and `solve` are all that a back end must have.

    With the methods of the protocols below, it gets more from the search.
    """

    #: Whether native lines include a `ColourLine`. If not, those come as clauses.
    takes_colours = False
    #: Whether native connectivity includes a `Joined`. If not, those come as clauses.
    takes_graphs = False

    def __init__(self, config: Config, lowering: Lowering, meter: Meter) -> None:
        self.config = config
        self.lowering = lowering
        self.model: Model = lowering.model
        self.meter = meter

    @abstractmethod
    def add(self, clauses: Sequence[Clause]) -> None:
        """Add clauses, before the first call of `solve` or between two calls."""

    @abstractmethod
    def solve(self) -> str | None:
        """A grid that meets every constraint so far, or None if it is proved that none does.

        An engine that gives up must raise. It must never return None.
        """

    def post(self, constraint: Constraint) -> None:
        """Take a constraint of a type that the back end lists as `native`."""
        raise NotImplementedError

    def enumerate(self) -> Iterator[str] | None:
        """Every grid, each once, if the solver has a way of its own to list them."""
        return None

    def conflicts(self) -> int | None:
        """The conflicts so far, if the solver counts them."""
        return None

    def close(self) -> None:  # noqa: B027 - most engines hold nothing
        """Free what the solver holds."""

    def grid(self, literals: Sequence[int]) -> str:
        """The grid in an assignment that lists the variables in order, perhaps not all of them."""
        return self.model.grid_in(literals)


@runtime_checkable
class TakesAssumptions(Protocol):
    """An engine that can assume literals for one call. It lists many solutions by cubes."""

    def solve_assuming(self, assumptions: Sequence[int]) -> str | None:
        """Return a grid in which these literals are true, or None if there is none."""


@runtime_checkable
class Steerable(Protocol):
    """An engine that can search for a while, and be told where to look. It follows a guide."""

    def attempt(self, assumptions: Sequence[int], conflicts: int) -> bool | None:
        """Whether the formula is satisfiable, or None if about so many conflicts did not tell."""

    def last_grid(self) -> str:
        """The grid of the last "satisfiable"."""

    def core(self) -> list[int]:
        """Assumptions that suffice to explain the last "unsatisfiable"."""

    def steer(self, priorities: dict[int, float]) -> None:
        """Decide these variables first, the highest number first, and try them true."""

    def conflicts(self) -> int:
        """The conflicts so far."""


@runtime_checkable
class Resumable(Protocol):
    """An engine that can go on from its last grid, rather than start each call afresh."""

    def stay_near(self, order: dict[int, float]) -> None:
        """Do so from now on. Decide the variables of `order`, if any, strictly in that order."""


def ability(engine: Engine, protocol: type) -> Any:
    """The engine, if it has this protocol's methods, or else None."""
    return engine if issubclass(type(engine), protocol) else None  # unlike isinstance, it is cached


class Backend(NamedTuple):
    """A solver, and what it can do.

    `engine` is an `Engine` class, or a reference such as `"package.module:Class"`, which is
    imported on use. `native` names the constraints that the engine's `post` takes unlowered:
    "cardinality", "lines" and "connectivity". An `isolated` engine runs in a child process, so
    that Ctrl-C ends it and a crash is an error; any other must return to Python often.
    """

    engine: Callable[[Config, Lowering, Meter], Engine] | str
    paradigm: str = "SAT"
    native: tuple[str, ...] = ()
    incremental: bool = True
    isolated: bool = True
    propagator: bool = False
    module: str | None = None  #: what must be importable
    package: str | None = None  #: the distribution that provides it
    extra: str | None = None  #: pencilsat's extra that installs it
    fault: str | None = None  #: why it cannot be used on this system

    @property
    def available(self) -> bool:
        """Whether the solver is installed, and works on this system."""
        return not self.fault and (self.module is None or find_spec(self.module) is not None)

    @property
    def install(self) -> str | None:
        """The command that installs the solver."""
        if self.extra:
            return f"pip install 'pencilsat[{self.extra}]'"
        return self.package and f"pip install {self.package}"

    def load(self) -> Callable[[Config, Lowering, Meter], Engine]:
        """The engine's class."""
        engine: Callable[[Config, Lowering, Meter], Engine]
        engine = resolve(self.engine) if isinstance(self.engine, str) else self.engine
        return engine
