"""Moving a search that proves long to a formula and a solver that cost more, and suit it better."""

from collections.abc import Callable, Generator, Sequence
from contextlib import suppress

from ...encoder.constraints import Clause
from ...encoder.model import Model
from ...errors import InputError
from ..engine import Config
from ..results import Meter
from .listing import all_grids
from .loop import OutOfConflicts, Search


def grids_in_stages(
    model: Model,
    config: Config,
    meter: Meter,
    known: Sequence[str],
    build: Callable[[Config], Model],
) -> Generator[str, None, None]:
    """Every solution's grid, but for those that are `known`. `build` makes the later model.

    The second search is given the solutions and the cuts of the first. Its learnt clauses are lost,
    since python-sat has no way to read them.
    """
    found, cuts = list(known), list[Clause]()
    with Search(model, config, meter) as search:
        if config.later is None:
            yield from all_grids(search, known)
            return
        search.patience = config.patience
        search.on_cuts = lambda grid, own: cuts.extend(own)
        with suppress(OutOfConflicts):
            for grid in all_grids(search, known):
                found.append(grid)
                yield grid
            return
    meter.solver = config.later.solver
    try:
        with Search(build(config.later), config.later, meter) as search:
            shared = model.cells[-1]  # both models number the answer's variables alike
            search.engine.add([cut for cut in cuts if max(map(abs, cut), default=0) <= shared])
            for grid in all_grids(search, list(found)):
                found.append(grid)
                yield grid
    except InputError:  # its formula would pass the limit, though the first one does not
        meter.solver = config.solver
        with Search(model, config, meter) as search:
            yield from all_grids(search, found)
