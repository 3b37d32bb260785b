"""The user's choices among encodings.

`EncodingOptions` is the table from which the keywords, the flags and the columns of a batch's
export all come. Its annotations are read at run time, so they are not postponed here.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple, TypedDict

from ..core.puzzle import Puzzle
from ..core.registry import Registry
from ..errors import OptionError, quoted
from .encoders import ENCODERS, encoder_for
from .lower.cardinality import CARDINALITY
from .lower.connectivity import CONNECTIVITY
from .lower.lines import LINES


class Option(NamedTuple):
    """`takes` is NAME (one of the `choices`), NAMES, N, or nothing if it is just on or off."""

    takes: str
    help: str
    choices: Registry[Any] | None = None


class EncodingOptions(TypedDict, total=False):
    """None, or leaving one out, takes the default."""

    cardinality: Annotated[str | None, Option("NAME", "how counts become clauses", CARDINALITY)]
    connectivity: Annotated[str | None, Option("NAME", "how regions stay whole", CONNECTIVITY)]
    lines: Annotated[str | None, Option("NAME", "how runs become clauses", LINES)]
    redundant: Annotated[
        Sequence[str] | str | None,
        Option("NAMES", "implied constraints, with commas between; or all, or none"),
    ]
    presolve: Annotated[
        bool | None, Option("", "settle cells by deduction before the solver starts")
    ]


def table_of(options: type) -> dict[str, Option]:
    """The `Option` that each keyword of a typed dictionary is annotated with."""
    return {name: hint.__metadata__[0] for name, hint in options.__annotations__.items()}


ENCODING_OPTIONS = table_of(EncodingOptions)
SWITCHES = {name: each.choices for name, each in ENCODING_OPTIONS.items() if each.choices}


def check_names(options: Mapping[str, Any], table: Mapping[str, Option]) -> None:
    """Refuse an option that the table lacks, and a choice that its switch lacks."""
    for name, choice in options.items():
        if name not in table:
            raise OptionError(f"unknown option {quoted(name)}; choose from {', '.join(table)}")
        if name in SWITCHES and choice is not None:
            SWITCHES[name][str(choice)]  # refuses an unknown name


def chosen_switches(puzzle: Puzzle, options: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of an `Encoding` that the user has chosen."""
    chosen = {name: options[name] for name in ENCODING_OPTIONS if options.get(name) is not None}
    if "redundant" in chosen:
        chosen["redundant"] = _redundant(puzzle, chosen["redundant"])
    return chosen


def _redundant(puzzle: Puzzle, wanted: Sequence[str] | str) -> tuple[str, ...]:
    known = encoder_for(puzzle).redundant
    names = (wanted if isinstance(wanted, str) else ",".join(wanted)).replace(" ", "").split(",")
    for name in names:
        if name not in (*known, "all", "none", ""):
            choices = ", ".join([*known, "all", "none"])
            cause = f"{puzzle.kind} has no redundant constraint {quoted(name)}"
            raise OptionError(f"{cause}; choose from {choices}")
    return tuple(name for name in known if name in names or "all" in names)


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
