"""The back ends, by name."""

import sys
from collections.abc import Callable
from typing import Any

from ..core.registry import Registry, resolve
from ..errors import OptionError, quoted
from .engine import Backend, Config, Engine

EXEC = "exec:"
DEFAULT, PORTFOLIO = "default", "portfolio"

_PYSAT = Backend("", module="pysolvers", package="python-sat")
_CADICAL = _PYSAT._replace(engine=".solvers.engines.cdcl:Cadical", isolated=False)
_MINISAT = _PYSAT._replace(engine=".solvers.engines.cdcl:Minisat", isolated=False)
_MINICARD = _MINISAT._replace(native=("cardinality",))
# These simplify for seconds at a time without looking at their interrupt flag.
_MAPLE = _MINISAT._replace(isolated=True)
_UNSTOPPABLE = _PYSAT._replace(engine=".solvers.engines.unstoppable:Incremental")
_ONE_SHOT = _PYSAT._replace(engine=".solvers.engines.unstoppable:OneShot", incremental=False)
_PROGRAM = Backend(".solvers.engines.external:Program", incremental=False)


def _extra(name: str, paradigm: str, module: str, package: str, **abilities: Any) -> Backend:
    engine = f".solvers.engines.{name}:{name.title()}"
    return Backend(engine, paradigm, module=module, package=package, extra=name, **abilities)


def _not_on_windows(backend: Backend, why: str) -> Backend:
    return backend._replace(fault=f"on Windows, {why}") if sys.platform == "win32" else backend


_ABSENT, _CRASHES, _PRINTS = "python-sat lacks it", "it crashes", "it prints among the answers"
_COUNTS, _ALL = ("cardinality",), ("cardinality", "lines", "connectivity")

BACKENDS: Registry[Backend] = Registry(
    "solver",
    "solvers",
    {
        "cadical103": _not_on_windows(_CADICAL, _PRINTS),
        "cadical153": _not_on_windows(_CADICAL, _PRINTS),
        "cadical195": _CADICAL._replace(propagator=True),
        "cadical300": _not_on_windows(_CADICAL._replace(propagator=True), _CRASHES),
        "ergo": _not_on_windows(_MINISAT._replace(propagator=True), _ABSENT),
        "gluecard3": _MINICARD,
        "gluecard4": _MINICARD,
        "glucose3": _MINISAT,
        "glucose4": _MINISAT,
        "glucose42": _MINISAT,
        "kissat404": _not_on_windows(_ONE_SHOT, _CRASHES),
        "lingeling": _UNSTOPPABLE,
        "maplechrono": _MAPLE,
        "maplecm": _MAPLE,
        "maplesat": _MAPLE,
        "mergesat3": _MAPLE,
        "minicard": _MINICARD,
        "minisat22": _MINISAT,
        "minisat-gh": _MINISAT,
        "minisatep": _MINISAT._replace(propagator=True),
        "cms": _UNSTOPPABLE._replace(module="pycryptosat", package="pycryptosat", extra="cms"),
        "clingo": _extra("clingo", "ASP", "clingo", "clingo", native=(*_COUNTS, "connectivity")),
        "z3": _extra("z3", "SMT", "z3", "z3-solver", native=_COUNTS),
        "cpsat": _extra("cpsat", "CP", "ortools", "ortools", native=_ALL, incremental=False),
        "pumpkin": _extra("pumpkin", "CP", "pumpkin_solver", "pumpkin-solver", native=_COUNTS),
        "gurobi": _extra("gurobi", "MIP", "gurobipy", "gurobipy", native=_ALL, incremental=False),
    },
)


def find_backend(name: str) -> Backend:
    """The back end with this name, or the one for `exec:COMMAND`."""
    return _PROGRAM if name.startswith(EXEC) else BACKENDS[name]


def command_of(name: str) -> list[str]:
    """The words of `exec:COMMAND`, with the program's full path."""
    import shlex
    import shutil

    words = shlex.shlex(name.removeprefix(EXEC), posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # there, a backslash parts folders
    try:
        program, *arguments = words
    except ValueError:
        raise OptionError(f"expected a command, not {quoted(name)}") from None
    if not (path := shutil.which(program)):
        raise OptionError(f"the program {program} is not found, or may not be run")
    return [path, *arguments]


def engine_for(config: Config) -> Callable[..., Engine]:
    """The class of the engine that a configuration runs on."""
    if config.encoding.connectivity == "propagator":
        propagating: type[Engine] = resolve(".solvers.engines.unstoppable:Propagating")
        return propagating
    return find_backend(config.solver).load()


def is_isolated(config: Config) -> bool:
    """Whether a configuration must run in a child process to be stoppable."""
    return find_backend(config.solver).isolated or config.encoding.connectivity == "propagator"


def canonical(name: str) -> str:
    """A solver's name here, where `name` is one of python-sat's short names such as `g4`."""
    if name in (DEFAULT, PORTFOLIO) or name.startswith(EXEC) or name in BACKENDS:
        return name
    from pysat.solvers import SolverNames

    groups = (names for names in vars(SolverNames).values() if isinstance(names, tuple))
    same = next((names for names in groups if name.lower() in names), (name.lower(),))
    return next((each for each in BACKENDS.built_in if each in same), name)


def list_solvers() -> list[dict[str, Any]]:
    """Each back end with its version, its abilities and, if it is missing, how to install it."""
    rows = []
    for name in BACKENDS.names():
        try:
            rows.append(_describe(name, BACKENDS[name]))
        except OptionError as error:  # a broken plug-in must not hide the others
            rows.append({**_describe(name, Backend("")), "available": False, "install": str(error)})
    return [*rows, _describe(PORTFOLIO, _PYSAT._replace(paradigm="SAT, racing"))]


def _describe(name: str, backend: Backend) -> dict[str, Any]:
    available = backend.available
    return {
        "name": name,
        "available": available,
        "paradigm": backend.paradigm,
        "package": backend.package,
        "version": package_version(backend.package) if available else None,
        "native": list(backend.native),
        "incremental": backend.incremental,
        "propagator": backend.propagator,
        "isolated": backend.isolated,
        "install": None if available else backend.fault or backend.install,
    }


def package_version(package: str | None) -> str | None:
    """The installed version of a distribution."""
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version(package) if package else None
    except PackageNotFoundError:
        return None
