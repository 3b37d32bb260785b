"""From what the user asked for to a configuration that can work.

The annotations of `Options` are read at run time, so they are not postponed here.
"""

from collections.abc import Sequence
from typing import Annotated, Any

from ..core.limits import check_seed, cores
from ..encoder.options import (
    ENCODING_OPTIONS,
    SWITCHES,
    EncodingOptions,
    Option,
    check_names,
    table_of,
)
from ..errors import OptionError, option, quoted
from .backends import (
    BACKENDS,
    DEFAULT,
    EXEC,
    PORTFOLIO,
    canonical,
    command_of,
    engine_for,
    find_backend,
)
from .encoders import Plan
from .engine import Config, TakesAssumptions
from .guides import Guide


class Options(EncodingOptions, total=False):
    """The keyword options of `solve`. None, or leaving one out, takes the default."""

    guide: Annotated[
        bool | None,
        Option("", "steer towards likely solutions (default: on, unless a solver is named)"),
    ]
    seed: Annotated[int | None, Option("N", "shuffle the clauses, and seed the solver")]


OPTIONS = table_of(Options)


def is_guided(solver: str | None, options: Options) -> bool:
    """Return whether the search follows a guide. By default it does, unless a solver is named."""
    guide = options.get("guide")
    return solver in (None, DEFAULT, PORTFOLIO) if guide is None else bool(guide)


def configure(
    plans: Sequence[Plan], solver: str | None, options: Options, guide: Guide | None
) -> list[Config]:
    """Return the configurations to run: one, or several to race if `solver` is the portfolio."""
    if solver is None or solver == DEFAULT:
        return [_config(_suitable(plans[0].solver, options), plans[0], options, guide)]
    if solver != PORTFOLIO:
        return [_config(canonical(solver), plans[0], options, guide)]
    configs = []
    for i in range(max(2, min(cores(), 8))):
        plan, round = plans[i % len(plans)], i // len(plans)
        config = _config(_suitable(plan.solver, options), plan, options, guide)
        if round or config in configs:
            config = config._replace(seed=(config.seed or 0) + i)
        configs.append(config)
    return configs


def check_options(solver: str | None, options: Options) -> None:
    """Refuse what cannot work for any puzzle."""
    check_names(options, OPTIONS)
    check_seed(options.get("seed"))
    if solver is not None and not isinstance(solver, str):
        raise OptionError(f"a solver is given by its name, not as {quoted(solver)}")
    if solver not in (None, DEFAULT, PORTFOLIO):
        _check_installed(canonical(str(solver)))


def check_sharing(
    configs: list[Config], objective: str | None, jobs: int | None, scheduler: object
) -> None:
    """Refuse a search that cannot be split among workers."""
    if jobs and scheduler is not None:
        both = f"{option('jobs')} or {option('scheduler')}"
        raise OptionError(f"give {both}, not both: a cluster has its own workers")
    flag = option("jobs" if scheduler is None else "scheduler")
    if len(configs) > 1:
        raise OptionError(f"the portfolio races on every core already; leave out it or {flag}")
    if objective:
        raise OptionError(f"{flag} cannot split a search for the {objective} filled cells")
    engine, name = engine_for(configs[0]), configs[0].solver
    if isinstance(engine, type) and not issubclass(engine, TakesAssumptions):
        if configs[0].encoding.connectivity == "propagator":
            name += " with a propagator"
        raise OptionError(
            f"{flag} splits a search by assumptions, and {name} takes none here; "
            "use the default solver, or one such as cadical195 or glucose4"
        )


def _check_installed(solver: str) -> None:
    backend = find_backend(solver)
    if solver.startswith(EXEC):
        command_of(solver)
    elif backend.fault:
        raise OptionError(f"the solver {solver} cannot be used: {backend.fault}; choose another")
    elif not (backend.module == "pysolvers" or backend.available):
        raise OptionError(f"the solver {solver} is not installed: {backend.install}")


def _suitable(solver: str, options: Options) -> str:
    """The plan's solver, unless an option needs another."""
    if options.get("connectivity") == "propagator":
        return "cadical195"
    if options.get("cardinality") == "native" and not BACKENDS[solver].native:
        return "minicard"
    return solver


def _config(solver: str, plan: Plan, options: Options, guide: Guide | None) -> Config:
    backend = find_backend(solver)
    natives: dict[str, Any] = dict.fromkeys(backend.native, "native")
    chosen: Any = {name: value for name, value in options.items() if name in ENCODING_OPTIONS}
    encoding = plan.encoding._replace(**(natives | chosen))
    for switch in SWITCHES:
        if getattr(encoding, switch) == "native" and switch not in backend.native:
            able = [name for name in BACKENDS.built_in if switch in BACKENDS[name].native]
            raise OptionError(f"{solver} has no native {switch}; use one of {', '.join(able)}")
    if encoding.connectivity == "propagator" and not backend.propagator:
        able = [x for x in BACKENDS.built_in if BACKENDS[x].propagator and not BACKENDS[x].fault]
        raise OptionError(f"{solver} takes no propagator; use one of {', '.join(able)}")
    return Config(solver, encoding, options.get("seed"), guide)
