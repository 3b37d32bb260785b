"""The arguments of a Prolog fact, as names, lists of numbers and tables."""

from __future__ import annotations

from typing import cast

from ...errors import InputError, quoted
from . import numbers
from .terms import Fact, Items, Term


def name_of(fact: Fact) -> str | None:
    """The name in a fact's first argument."""
    first = fact.arguments[0] if isinstance(fact.arguments, list) and fact.arguments else None
    return str(first) if isinstance(first, int | str) else None


def arguments(fact: Fact, count: int) -> list[Term]:
    """A fact's arguments, of which there must be `count`."""
    if isinstance(fact.arguments, InputError):
        raise fact.arguments
    if len(fact.arguments) != count:
        raise InputError(f"{fact.name} takes {count} arguments, not {len(fact.arguments)}")
    return fact.arguments


def items_of(term: Term, what: str) -> Items:
    """The term, if it is a list."""
    if not isinstance(term, Items):
        raise InputError(f"{what} must be a list, not {quoted(term)}")
    return term


def integers(term: Term, what: str, least: int = 0) -> list[int]:
    """A list of whole numbers."""
    items = items_of(term, what)
    for item in items:
        if not isinstance(item, int) or item < least:
            cause = f"{what} must be whole numbers from {least} up, not {quoted(item)}"
            raise InputError(cause, items.line)
    return cast(list[int], items)


def table_of(term: Term, least: int) -> list[Items]:
    """A rectangle of whole numbers."""
    rows = [items_of(row, "a row") for row in items_of(term, "the grid")]
    for row in rows:
        integers(row, "the cells", least)
    numbers.rectangle(rows, [row.line for row in rows])
    return rows


def tallies(term: Term, what: str) -> tuple[int | None, ...]:
    """A list of tallies, in which -1 stands for none."""
    return tuple(None if tally == -1 else tally for tally in integers(term, what, -1))
