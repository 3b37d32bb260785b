"""Trials: small searches in which most cells are taken from a guess, before the real search.

On a large board, loading the whole formula can take longer than guessing most of a solution. What
a trial finds is a solution like any other. A trial that finds nothing proves nothing.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from ...core.geometry import UNKNOWN
from ...encoder.model import Model
from ..engine import Config
from ..results import Meter
from .loop import OutOfConflicts, Search

_CONFLICTS = 1500  # for one solution
_MOST_FOUND = 20  # in one trial


def trial_grids(
    smaller: Callable[[str], Model], model: Model, config: Config, meter: Meter
) -> Iterator[str]:
    """Some solutions, each once, from the guide's own search and from its guesses.

    `smaller(guess)` is a trial's model. The guide's `NO_OTHER` is passed on.
    """
    if config.guide is None:
        return
    found: list[str] = []
    for grid in config.guide.own_search():
        found.append(grid)
        yield grid
    has_open_cells = UNKNOWN in (model.known or "")
    for guess in config.guide.guesses(model, config.seed or 0) if has_open_cells else ():
        before = len(found)
        for grid in islice(_new_grids(smaller(guess), found, config, meter), _MOST_FOUND):
            found.append(grid)
            yield grid
        # Two settle that it is not unique. One and no other suggests that it is.
        if len(found) > 1 or len(found) == before == 1:
            return


def _new_grids(model: Model, old: list[str], config: Config, meter: Meter) -> Iterator[str]:
    encode_time = meter.encode_time
    with Search(model, config, meter) as search, suppress(OutOfConflicts):
        meter.encode_time = encode_time  # all of a trial counts as solving
        search.engine.add([model.answer.blocking_clause(grid) for grid in old])
        while (grid := search.find((), _CONFLICTS)) is not None:
            yield grid
            search.engine.add([model.answer.blocking_clause(grid)])
