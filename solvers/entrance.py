"""The one way from a puzzle to an open search. Beyond it, solvers see Models and no puzzle."""

from typing import Any

from ..core.layout import Layout
from ..core.puzzle import Puzzle
from ..encoder.lower.lowering import Encoding
from ..encoder.model import Model, Purpose
from ..encoder.options import ENCODING_OPTIONS, chosen_switches
from ..encoder.side import SideConstraints
from ..errors import OptionError, quoted
from .backends import DEFAULT
from .encoders import Encoder, build_model, encoder_for
from .engine import Config
from .options import Options, check_options, configure, is_guided
from .search.loop import Search

#: No presolve, no implied constraint and no guide, on a solver that takes assumptions.
PLAIN = Config("glucose4", Encoding())


def configs_for(
    puzzle: Puzzle, solver: str | None, options: Options, encoder: Encoder | None = None
) -> list[Config]:
    """Return the plans for this puzzle, with the user's choices put in.

    They are those of its kind, unless another `encoder` is given.
    """
    check_options(solver, options)
    own = encoder_for(puzzle)
    if not isinstance(encoder, Encoder | None):
        raise OptionError(f"encoder must be an Encoder, not {quoted(encoder)}")
    chosen = encoder or own
    choices: Any = {name: value for name, value in options.items() if name not in ENCODING_OPTIONS}
    choices |= chosen_switches(options, chosen.redundant, puzzle.kind)
    guide = chosen.guide(puzzle) if is_guided(solver, options) else None
    configs = configure(chosen.plans(puzzle), solver, choices, guide)
    if encoder:
        configs = [config._replace(encoder=encoder) for config in configs]
    is_left_to_us = solver in (None, DEFAULT) and guide and not choices.keys() & ENCODING_OPTIONS
    if is_left_to_us and (handover := chosen.handover(puzzle)):
        (later,) = configure([handover.plan], solver, choices, guide)
        return [
            configs[0]._replace(later=later._replace(encoder=encoder), patience=handover.conflicts)
        ]
    return configs


def model_for(
    puzzle: Puzzle,
    config: Config,
    side: SideConstraints | None = None,
    guess: str | None = None,
    layout: Layout | None = None,
) -> Model:
    """The model that a configuration searches."""
    purpose = Purpose.SEARCH if config.guide else Purpose.FORMULA
    return build_model(puzzle, config.encoding, purpose, side, guess, layout, config.encoder)


def open_search(puzzle: Puzzle, config: Config | None = None) -> Search:
    """A search for a `with` block. By default it follows the kind's first plan, with no guide."""
    config = config or configs_for(puzzle, None, {"guide": False})[0]
    return Search(model_for(puzzle, config), config)


def switchable_model(puzzle: Puzzle) -> Model:
    """A model for `PLAIN` in which each of the puzzle's clues holds only under its selector.

    A clue with no selector passes for one that says nothing, so an encoder's slip is refused here.
    """
    model = build_model(puzzle, PLAIN.encoding, Purpose.SWITCH)
    listed = dict.fromkeys(puzzle.clues())
    silent = [clue for clue in listed if clue not in model.selectors]
    unlisted = [clue for clue in model.selectors if clue not in listed]
    if silent and unlisted:
        names = f"`clues` lists {tuple(silent[0])}, and `model.when` is given {tuple(unlisted[0])}"
        raise OptionError(f"{puzzle.kind} names its clues in two ways: {names}")
    unguarded = [clue for clue in silent if not puzzle.is_optional(clue)]  # they cannot be tried
    if silent and not unguarded:
        leaner = build_model(puzzle.without(silent), PLAIN.encoding, Purpose.SWITCH)
        unguarded = silent if leaner.constraints != model.constraints else []
    if unguarded:
        cause = f"some of its {unguarded[0].type} clues are stated without `model.when`"
        raise OptionError(f"{puzzle.kind} cannot be explained: {cause}")
    for clue in unlisted:  # then it is part of the rules
        model.require(clue.type, [(model.selectors[clue],)])
    return model
