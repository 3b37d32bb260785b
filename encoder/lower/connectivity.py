"""The ways to enforce connectivity, by name."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ...core.registry import Registry
from ...errors import OptionError
from ..constraints import Clause, Connected
from ..model import Model
from ..variables import Variables
from .cuts import minimal_cuts, whole_grid_cuts
from .eager import no_walls, spanning_tree


class Connectivity(NamedTuple):
    """A way to keep a region in one piece.

    An eager one has `lower(model, region, variables)`, which gives all its clauses at once. A
    lazy one has `cuts(model, region, grid)`, which gives some where the grid is disconnected.
    """

    summary: str
    lower: Callable[[Model, Connected, Variables], Iterable[Clause]] | None = None
    cuts: Callable[[Model, Connected, str], list[Clause]] = minimal_cuts


def _eager(model: Model, region: Connected, variables: Variables) -> Iterable[Clause]:
    return (no_walls if region.shape == "web" else spanning_tree)(model, region, variables)


def _dual(model: Model, region: Connected, variables: Variables) -> Iterable[Clause]:
    if region.shape != "web":
        raise OptionError(
            "dual connectivity needs the cells outside the region to lie apart; use eager"
        )
    return no_walls(model, region, variables)


CONNECTIVITY: Registry[Connectivity] = Registry(
    "connectivity",
    "connectivity",
    {
        "lazy": Connectivity("after each model, a small cut for each stray piece"),
        "lazy-model": Connectivity(
            "after each model, block that whole grid: the baseline", cuts=whole_grid_cuts
        ),
        "propagator": Connectivity("the small cuts, from inside the solver's search"),
        "eager": Connectivity("complete from the start: dual where it applies, else tree", _eager),
        "tree": Connectivity("complete: a spanning tree of the region", spanning_tree),
        "dual": Connectivity("complete: no diagonal ring, no chain from border to border", _dual),
        "native": Connectivity("the back end's own: reachability rules, or callbacks"),
    },
)
