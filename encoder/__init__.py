"""Rules to Model, Model to clauses, connectivity cuts, presolve and DIMACS."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

from ..core.limits import NEVER, Deadline
from ..core.puzzle import Puzzle
from ..core.registry import Registry
from ..errors import InputError, OptionError, quoted
from .lower.cardinality import CARDINALITY, count_size
from .lower.connectivity import CONNECTIVITY
from .lower.lines import LINES
from .lower.lowering import Encoding
from .model import GIVEN_CELLS, Model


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

    encode: Callable[[Any, Model], None]
    redundant: Mapping[str, str] = {}
    plans: Callable[[Any], Sequence[Plan]] = lambda puzzle: (Plan(), Plan("cadical195"))


class EncodingOptions(TypedDict, total=False):
    """The user's choices among encodings. `redundant` also takes "all" and "none"."""

    cardinality: str | None
    connectivity: str | None
    lines: str | None
    redundant: Sequence[str] | str | None
    presolve: bool | None


ENCODERS: Registry[Encoder] = Registry(
    "kind with an encoder",
    "encoders",
    {
        "snake": ".puzzles.snake.rules:ENCODER",
        "nonogram": ".puzzles.nonogram.rules:ENCODER",
        "battleships": ".puzzles.battleships.rules:ENCODER",
        "hitori": ".puzzles.hitori.rules:ENCODER",
    },
)
SWITCHES: dict[str, Registry[Any]] = {
    "cardinality": CARDINALITY,
    "connectivity": CONNECTIVITY,
    "lines": LINES,
}


def encoder_for(puzzle: Puzzle) -> Encoder:
    """The encoder of a puzzle's kind."""
    if not isinstance(puzzle, Puzzle):
        raise InputError(f"expected a puzzle, from load or from_dict, not {quoted(puzzle)}")
    return ENCODERS[puzzle.kind]


def choose_encoding(puzzle: Puzzle, defaults: Encoding, options: EncodingOptions) -> Encoding:
    """The defaults, with the user's choices checked and put in."""
    given: Mapping[str, Any] = options
    chosen = {key: given[key] for key in Encoding._fields if given.get(key) is not None}
    for switch in SWITCHES.keys() & chosen.keys():
        SWITCHES[switch][chosen[switch]]  # refuses an unknown name
    if "redundant" in chosen:
        chosen["redundant"] = _redundant(puzzle, chosen["redundant"])
    return defaults._replace(**chosen) if chosen else defaults


def _redundant(puzzle: Puzzle, wanted: Sequence[str] | str) -> tuple[str, ...]:
    known = encoder_for(puzzle).redundant
    names = (wanted if isinstance(wanted, str) else ",".join(wanted)).replace(" ", "").split(",")
    for name in names:
        if name not in (*known, "all", "none", ""):
            choices = ", ".join([*known, "all", "none"])
            cause = f"{puzzle.kind} has no redundant constraint {quoted(name)}"
            raise OptionError(f"{cause}; choose from {choices}")
    return tuple(name for name in known if name in names or "all" in names)


def build_model(
    puzzle: Puzzle, encoding: Encoding, deadline: Deadline = NEVER, switchable: bool = False
) -> Model:
    """The puzzle's rules and clues as named constraints."""
    model = Model(
        puzzle.height, puzzle.width, encoding.redundant, encoding.presolve, switchable, deadline
    )
    if encoding.cardinality != "native":
        model.count_size = lambda count: count_size(count, CARDINALITY[encoding.cardinality])
    for (r, c), symbol in puzzle.givens.items():
        literal = -model.cell(r, c) if symbol == "." else model.cell(r, c)
        model.require(GIVEN_CELLS, [(literal,)], model.when("given", r, c))
    encoder_for(puzzle).encode(puzzle, model)
    return model


def list_encodings() -> dict[str, dict[str, str]]:
    """Each switch's choices, with a line about each."""
    listing = {
        switch: {name: table[name].summary for name in table.names()}
        for switch, table in SWITCHES.items()
    }
    listing["redundant"] = {
        name: f"{kind}: {summary}"
        for kind in ENCODERS.names()
        for name, summary in ENCODERS[kind].redundant.items()
    }
    return listing
