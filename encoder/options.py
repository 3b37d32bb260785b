"""The user's choices among encodings.

`EncodingOptions` is the table from which the keywords, the flags and the columns of a batch's
export all come. Its annotations are read at run time, so they are not postponed here.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated, Any, NamedTuple, TypedDict

from ..core.registry import Registry
from ..errors import OptionError, quoted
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


def chosen_switches(
    options: Mapping[str, Any], implied: Collection[str], kind: str
) -> dict[str, Any]:
    """Return the fields of an `Encoding` that the user has chosen.

    `implied` has the names of the redundant constraints that the encoder of this `kind` offers.
    """
    chosen = {name: options[name] for name in ENCODING_OPTIONS if options.get(name) is not None}
    if "redundant" in chosen:
        chosen["redundant"] = _redundant(chosen["redundant"], implied, kind)
    return chosen


def _redundant(wanted: Sequence[str] | str, implied: Collection[str], kind: str) -> tuple[str, ...]:
    names = (wanted if isinstance(wanted, str) else ",".join(wanted)).replace(" ", "").split(",")
    for name in names:
        if name not in (*implied, "all", "none", ""):
            choices = ", ".join([*implied, "all", "none"])
            cause = f"{kind} has no redundant constraint {quoted(name)}"
            raise OptionError(f"{cause}; choose from {choices}")
    return tuple(name for name in implied if name in names or "all" in names)
