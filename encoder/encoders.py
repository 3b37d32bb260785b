"""From a puzzle to its Model, through the encoder of its kind."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from ..core.geometry import FILLED
from ..core.kinds import PartOfKinds
from ..core.layout import Layout
from ..core.puzzle import Puzzle
from ..core.registry import resolve
from ..errors import InputError, quoted
from .constraints import Count
from .lower.cardinality import CARDINALITY, count_size
from .lower.lowering import Encoding
from .model import GIVEN_CELLS, ONE_SYMBOL, Model, Purpose
from .side import SideConstraints, state_side_constraints

_FOR_LINES = ".rules.runs.guesses:Guesses"  # the guide of a kind that has lines and names none


class Plan(NamedTuple):
    """A solver and an encoding that go well together."""

    solver: str = "glucose4"
    encoding: Encoding = Encoding(presolve=True)


class Encoder(NamedTuple):
    """How one kind of puzzle becomes a Model.

    `encode(puzzle, model)` states the kind's rules; the given cells are stated already.
    `redundant` describes the implied constraints that it can add. `plans(puzzle)` gives the
    default first, and then what the portfolio races against it.
    """

    encode: Callable[[Any, Model], object]
    redundant: Mapping[str, str] = {}
    plans: Callable[[Any], Sequence[Plan]] = lambda puzzle: (Plan(), Plan("cadical195"))


ENCODERS: PartOfKinds[Encoder] = PartOfKinds("an encoder", "encoder", "tuning")


def encoder_for(puzzle: Puzzle) -> Encoder:
    """The encoder of a puzzle's kind."""
    if not isinstance(puzzle, Puzzle):
        raise InputError(f"expected a puzzle, from load or from_dict, not {quoted(puzzle)}")
    return ENCODERS.of(type(puzzle)) or ENCODERS[puzzle.kind]


def build_model(
    puzzle: Puzzle,
    encoding: Encoding,
    purpose: Purpose = Purpose.FORMULA,
    side: SideConstraints | None = None,
    guess: str | None = None,
    layout: Layout | None = None,
) -> Model:
    """The puzzle's rules and clues as named constraints, with the cells of a `guess` settled."""
    layout = layout or puzzle.answer_layout
    height, width = layout.shape
    settings = encoding.redundant, encoding.presolve, False, layout.symbols
    model = Model(height, width, *settings, purpose, layout)
    if encoding.cardinality != "native":
        model.count_size = partial(_count_size, encoding.cardinality)
    _state_givens(puzzle, model)
    if guess:
        model.settle(guess)
    encoder_for(puzzle).encode(puzzle, model)
    if model.has_lines and not (model.guide or model.priorities):
        model.guide = resolve(_FOR_LINES)()
    if layout.symbols != FILLED or layout.is_full:
        model.by_size(ONE_SYMBOL, model.state_one_symbol)
    model.answer.fixed_total &= not model.switchable  # it is the clues that fix a total
    if side is not None:
        model.puzzle = puzzle
        state_side_constraints(model, side)
    return model


def _state_givens(puzzle: Puzzle, model: Model) -> None:
    givens = puzzle.givens
    holding = {symbol: model.showing(symbol).literals for symbol in set(givens.values())}
    units = [(holding[symbol][model.layout.index(at)],) for at, symbol in givens.items()]
    if model.switchable:
        for at, unit in zip(givens, units):
            model.require(GIVEN_CELLS, [unit], model.when("given", *at))
    elif units:
        model.require(GIVEN_CELLS, units)


def _count_size(cardinality: str, count: Count) -> int:
    return count_size(count, CARDINALITY[cardinality])
