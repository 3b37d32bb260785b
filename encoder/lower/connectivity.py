"""The ways to enforce connectivity, by name."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from ...core.registry import Registry
from ...errors import OptionError
from ..constraints import Clause, Connected, Joined, Region
from ..model import Model
from ..variables import Variables
from .cuts import minimal_cuts, whole_grid_cuts
from .eager import no_walls, spanning_forest, spanning_tree


class Connectivity(NamedTuple):
    """A way to keep a region in one piece.

    An eager one has `lower(model, region, variables)`, which gives all its clauses at once. A
    lazy one has `cuts(model, region, grid)`, which gives some where the grid is disconnected.
    The region is a `Connected`; for one that `takes_graphs`, it may be a `Joined` instead.
    """

    summary: str
    lower: Callable[[Model, Any, Variables], Iterable[Clause]] | None = None
    cuts: Callable[[Model, Any, str], list[Clause]] = minimal_cuts
    takes_graphs: bool = False


def _tree(model: Model, region: Region, variables: Variables) -> Iterable[Clause]:
    if isinstance(region, Joined):
        return spanning_forest(region, variables)
    return spanning_tree(model, region, variables)


def _is_web(region: Region) -> bool:
    return isinstance(region, Connected) and region.shape == "web"


def _eager(model: Model, region: Region, variables: Variables) -> Iterable[Clause]:
    return (_dual if _is_web(region) else _tree)(model, region, variables)


def _dual(model: Model, region: Any, variables: Variables) -> Iterable[Clause]:
    if not _is_web(region):
        raise OptionError(
            "dual connectivity needs the cells outside the region to lie apart; use eager"
        )
    return no_walls(model, region, variables)


_OWN = partial(Connectivity, takes_graphs=True)

CONNECTIVITY: Registry[Connectivity] = Registry(
    "connectivity",
    "connectivity",
    {
        "lazy": _OWN("after each model, a small cut for each stray piece"),
        "lazy-model": _OWN(
            "after each model, block that whole grid: the baseline", cuts=whole_grid_cuts
        ),
        "propagator": _OWN("the small cuts, from inside the solver's search"),
        "eager": _OWN("complete from the start: dual where it applies, else tree", _eager),
        "tree": _OWN("complete: a spanning tree of the region", _tree),
        "dual": _OWN("complete: no diagonal ring, no chain from border to border", _dual),
        # A back end or a target that cannot take a graph gets it as clauses.
        "native": _OWN("the back end's own: reachability rules, or callbacks", _eager),
    },
)
