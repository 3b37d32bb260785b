"""Telling whether two configurations give the same solver the same work."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator

from ..core.limits import Deadline
from ..core.puzzle import Puzzle
from ..encoder.constraints import Clauses
from ..solvers.engine import Config
from ..solvers.entrance import configs_for, model_for
from ..solvers.search.loop import lowering_for
from .jobs import Setup


def fingerprint(puzzle: Puzzle, setup: Setup, deadline: Deadline) -> str:
    """A hash of the formula, clause by clause, and of how it is searched.

    It compiles the puzzle anew, so that no timed run pays for the hashing.
    """
    digest = hashlib.sha256(repr((setup.limit, setup.timeout, setup.memory)).encode())
    for config in configs_for(puzzle, setup.solver, setup.options):
        for part in _work(puzzle, config, deadline):
            digest.update(repr(part).encode())
    return digest.hexdigest()[:32]


def _work(puzzle: Puzzle, config: Config, deadline: Deadline) -> Iterator[object]:
    model = model_for(puzzle, config, deadline)
    lowering = lowering_for(model, config)
    for item in lowering:
        yield list(map(tuple, item.clauses)) if isinstance(item, Clauses) else item
    yield lowering.top, config.solver, config.seed, config.guide
    # The ways to cut all start from one formula, and a propagator has an engine of its own.
    if lowering.lazy or config.encoding.connectivity == "propagator":
        yield lowering.lazy, config.encoding.connectivity
