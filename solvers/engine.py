"""The interface between the driver and a solver."""

from __future__ import annotations

import struct
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from ..core.registry import resolve
from ..encoder.lower.lowering import Encoding, Lowering
from ..encoder.model import Clause, Constraint, Model

if TYPE_CHECKING:
    from .results import Meter

_BY_SIGN = b"#" * 128 + b"." * 128


@lru_cache(maxsize=64)
def _packer(count: int) -> Callable[..., bytes]:
    return struct.Struct(f">{count}i").pack


class OutOfConflicts(Exception):
    """A call used up its allowance of conflicts without an answer."""


class Config(NamedTuple):
    """All that decides how a model is solved."""

    solver: str
    encoding: Encoding
    seed: int | None = None
    guide: bool = False


class Engine(ABC):
    """One solver at work on one model. `add` and `solve` are all that a back end must have."""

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
        size = len(self.model.cells)
        cells = literals[:size] if len(literals) > size else literals
        sign_bytes = _packer(len(cells))(*cells)[::4]  # far faster than a Python loop
        return sign_bytes.translate(_BY_SIGN).decode().ljust(size, ".")


class Backend(NamedTuple):
    """A solver, and what it can do.

    `engine` is an `Engine` class, or a reference such as `"package.module:Class"`, which is
    imported on use. `native` names the constraints that the engine's `post` takes unlowered:
    "cardinality", "lines" and "connectivity". An `isolated` engine runs in a child process, which
    is killed at the time limit; any other must itself call `model.deadline.check()` often.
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

    @property
    def available(self) -> bool:
        """Whether the solver is installed."""
        return self.module is None or find_spec(self.module) is not None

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
