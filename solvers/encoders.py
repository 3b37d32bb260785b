"""From a puzzle to its Model, through an encoder."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from ..core.geometry import FILLED
from ..core.layout import Layout
from ..core.puzzle import Puzzle, check_puzzle
from ..encoder.constraints import Count
from ..encoder.lower.cardinality import CARDINALITY, count_size
from ..encoder.lower.lowering import Encoding
from ..encoder.model import GIVEN_CELLS, ONE_SYMBOL, Model, Purpose
from ..encoder.side import SideConstraints, state_side_constraints
from .guides import Guide


class Plan(NamedTuple):
    """A solver and an encoding that go well together."""

    solver: str = "glucose4"
    encoding: Encoding = Encoding(presolve=True)


class Handover(NamedTuple):
    """The plan to which a search moves once it has needed so many conflicts."""

    conflicts: int
    plan: Plan


def _no_handover(puzzle: Puzzle) -> Handover | None:
    return None


def _usual_plans(puzzle: Puzzle) -> Sequence[Plan]:
    return Plan(), Plan("cadical195")


def _no_advice(puzzle: Puzzle) -> Guide:
    return Guide()


class Encoder(NamedTuple):
    """How one kind of puzzle becomes a Model, and how that Model is best searched.

    `encode(puzzle, model)` states the kind's rules; the given cells are stated already.
    `redundant` describes the implied constraints that it can add. `plans(puzzle)` gives the default
    plan, and then those that the portfolio races against it. `guide(puzzle)` gives the search
    hints, and `handover(puzzle)` what to do if the default plan's search proves long.
    """

    encode: Callable[[Any, Model], object]
    redundant: Mapping[str, str] = {}
    plans: Callable[[Any], Sequence[Plan]] = _usual_plans
    guide: Callable[[Any], Guide] = _no_advice
    handover: Callable[[Any], Handover | None] = _no_handover


def encoder_for(puzzle: Puzzle) -> Encoder:
    """Return the encoder of a puzzle's kind."""
    check_puzzle(puzzle)
    encoder: Encoder = puzzle.encoder()
    return encoder


def build_model(
    puzzle: Puzzle,
    encoding: Encoding,
    purpose: Purpose = Purpose.FORMULA,
    side: SideConstraints | None = None,
    guess: str | None = None,
    layout: Layout | None = None,
    encoder: Encoder | None = None,
) -> Model:
    """Return the puzzle's rules and clues as named constraints.

    The cells of a `guess` are settled first, and the user's `side` constraints come last. The
    `layout` and the `encoder` are the puzzle's own, unless others are given.
    """
    layout = layout or puzzle.answer_layout
    model = Model(layout, encoding.redundant, encoding.presolve, purpose)
    if encoding.cardinality != "native":
        model.count_size = partial(_count_size, encoding.cardinality)
    _state_givens(puzzle, model)
    if guess:
        model.settle(guess)
    (encoder or encoder_for(puzzle)).encode(puzzle, model)
    if layout.symbols != FILLED or layout.is_full:
        model.by_size(ONE_SYMBOL, model.state_one_symbol)
    if model.has_selectors:  # it is the clues that fix a total
        model.answer.fixed_total = False
    if side is not None:
        model.puzzle = puzzle
        state_side_constraints(model, side)
    return model


def _state_givens(puzzle: Puzzle, model: Model) -> None:
    if puzzle.grid is None:
        return
    givens, layout = puzzle.givens, model.layout
    if layout.has_only_cells and not "".join(givens.values()).strip(symbols := layout.symbols):
        # A file may have thousands of these, so the variables are worked out directly.
        width, each = layout.width, len(symbols)
        units = [((r * width + c) * each + symbols.find(x) + 1,) for (r, c), x in givens.items()]
    else:
        holding = {symbol: model.showing(symbol).literals for symbol in set(givens.values())}
        units = [(holding[symbol][layout.index(at)],) for at, symbol in givens.items()]
    if model.has_selectors:
        for at, unit in zip(givens, units):
            model.require(GIVEN_CELLS, [unit], model.when("given", *at))
    elif units:
        model.require(GIVEN_CELLS, units)


def _count_size(cardinality: str, count: Count) -> int:
    return count_size(count, CARDINALITY[cardinality])
