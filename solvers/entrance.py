"""The one way from a puzzle to an open search. Beyond it, solvers see Models and no puzzle."""

from __future__ import annotations

from typing import Any

from ..core.limits import NEVER, Deadline
from ..core.puzzle import Puzzle
from ..encoder.encoders import build_model, encoder_for
from ..encoder.lower.lowering import Encoding
from ..encoder.model import Model, Purpose
from ..encoder.options import ENCODING_OPTIONS, chosen_switches
from ..encoder.side import SideConstraints
from .engine import Config
from .options import Options, check_options, configure
from .search.loop import Search

#: No presolve, no implied constraint and no guide, on a solver that takes assumptions.
PLAIN = Config("glucose4", Encoding())


def configs_for(puzzle: Puzzle, solver: str | None, options: Options) -> list[Config]:
    """The kind's plans for this puzzle, with the user's choices put in."""
    check_options(solver, options)
    plans = encoder_for(puzzle).plans(puzzle)
    others: Any = {name: value for name, value in options.items() if name not in ENCODING_OPTIONS}
    return configure(plans, solver, others | chosen_switches(puzzle, options))


def model_for(
    puzzle: Puzzle,
    config: Config,
    deadline: Deadline = NEVER,
    side: SideConstraints | None = None,
    guess: str | None = None,
) -> Model:
    """The model that a configuration searches."""
    purpose = Purpose.SEARCH if config.guide else Purpose.FORMULA
    return build_model(puzzle, config.encoding, deadline, purpose, side, guess)


def open_search(puzzle: Puzzle, deadline: Deadline, config: Config | None = None) -> Search:
    """A search for a `with` block. By default it follows the kind's first plan, with no guide."""
    config = config or configs_for(puzzle, None, {"guide": False})[0]
    return Search(model_for(puzzle, config, deadline), config)


def open_switchable(puzzle: Puzzle, deadline: Deadline) -> Search:
    """A search in which a clue holds only while its selector is assumed."""
    return Search(build_model(puzzle, PLAIN.encoding, deadline, Purpose.SWITCH), PLAIN)
