"""The solutions with the most or the fewest filled cells."""

from collections.abc import Generator, Iterator, Sequence
from copy import copy

from ...encoder.constraints import Count
from ...encoder.lower.cardinality import CARDINALITY, count_size, unary_sum
from ...encoder.model import Model
from ..backends import find_backend
from ..engine import Config
from ..results import Meter
from .listing import all_grids, metered
from .loop import Search

#: Stands among the grids where it is proved that none is better than the last.
PROVED = "proved"
_RULE = "objective"
_MOST_UNARY = 900  # cells. A counter in clauses proves bounds faster, but grows with their square.


def score(grid: str, objective: str) -> int:
    """How many of the grid's cells are as the objective wants them."""
    empty = grid.count(".")
    return len(grid) - empty if objective == "most" else empty


def best_grids(
    model: Model, config: Config, meter: Meter, objective: str
) -> Generator[str, None, None]:
    """Ever better grids, then `PROVED`, and then every other grid that is as good as the last."""
    wanted = (model.filled if objective == "most" else model.empty).literals
    best = None
    with Search(model, config, meter) as search:
        for best in metered(_better_and_better(search, wanted, objective), meter):
            yield best
    if best is None:
        return
    yield PROVED

    # That solver's last bound is one too tight, so the ties are listed by another.
    tied = copy(model)
    tied.answer = copy(model.answer)
    if not model.answer.fixed_total:
        bound = Count(_RULE, wanted, score(best, objective), len(wanted))
        tied.constraints, tied.answer.fixed_total = [*model.constraints, bound], True
        if model.side_from is None:  # the bound is no rule of the kind, but a side constraint
            tied.side_from = len(model.constraints)
    with Search(tied, config, meter) as search:
        yield from (grid for grid in all_grids(search) if grid != best)


def _better_and_better(search: Search, wanted: Sequence[int], objective: str) -> Iterator[str]:
    """After each grid, one incremental solver is told to beat it."""
    bound = _Bound(search, wanted)
    while (grid := search.find()) is not None:
        yield grid
        if search.model.answer.fixed_total or score(grid, objective) == len(wanted):
            return
        bound.raise_to(score(grid, objective) + 1)


class _Bound:
    """A lower bound on how many of the wanted literals are true, which only ever rises."""

    def __init__(self, search: Search, wanted: Sequence[int]) -> None:
        self._search, self._wanted = search, wanted
        self._at_least: dict[int, int] | None = None
        prefers_own = find_backend(search.config.solver).paradigm != "SAT"
        self._is_native = search.config.encoding.cardinality == "native" and (
            prefers_own or len(wanted) > _MOST_UNARY
        )

    def raise_to(self, least: int) -> None:
        engine, lowering = self._search.engine, self._search.lowering
        count = Count(_RULE, self._wanted, least, len(self._wanted))
        if self._is_native:
            engine.post(count)
        elif self._at_least is None:
            lowering.reserve(count_size(count, CARDINALITY["totalizer2"]))
            clauses, self._at_least = unary_sum(self._wanted, least, lowering)
            engine.add(clauses)
        else:
            engine.add([(self._at_least[least],)])
