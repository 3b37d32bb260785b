"""A reader of ground Prolog facts. Rules and directives are passed over; nothing is run."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple, cast

from ..core.limits import MAX_NESTING, MAX_SIDE
from ..errors import InputError, quoted
from . import numbers
from .document import LineCounter, skip

_SKIPPED = r"%[^\n]*+|/\*(?:[^*]++|\*(?!/))*+\*/"
_QUOTED = "|".join(rf"{q}(?:[^{q}\\\n]++|\\.|{q}{q})*+{q}" for q in "'\"`")
_SPACE = re.compile(rf"(?:\s++|{_SKIPPED})*+")
# A clause runs to the first full stop that is followed by space, outside quotes and comments.
_CLAUSE = re.compile(
    rf"(?:[^.%/'\"`0=]++|{_SKIPPED}|(?<!\w)0'(?:\\.|''|.)|{_QUOTED}|=\.\.|\.(?=[^\s%])|[^.])*+",
    re.DOTALL,
)
_TOKEN = re.compile(rf"(?:\s++|{_SKIPPED})*+(-?\s*+[0-9]++|\w++|{_QUOTED}|:-|-->|.)", re.DOTALL)
_RULE = re.compile(rf"(?:[^%/'\"`:-]++|{_SKIPPED}|{_QUOTED}|(?!:-|-->).)*+(?::-|-->)", re.DOTALL)
_HEAD = re.compile(r"([a-z]\w*+|(?i:puzzle|problem|solution))\s*+\(")
_OTHER_CLAUSE = re.compile(r"[:?]-|[a-z]\w*+\s*+(?:\.|:-|-->)|[^\n]{0,200}?(?::-|-->)")
_NEXT_FACT = re.compile(r"\n[a-z]\w*+\(")
_PROSE = re.compile(r"[^\n]*+")
_TABLE = re.compile(rf"(?:\s++|{_SKIPPED})*+\[(?:\s++|{_SKIPPED})*+\[")
_ROW = re.compile(
    rf"((?:\s*+-?[0-9]{{1,10}}+\s*+,){{0,{MAX_SIDE - 1}}}+\s*+-?[0-9]{{1,10}}+)\s*+\]"
)
_MOST_TERMS = MAX_SIDE**2 + 10 * MAX_SIDE


class Items(list["Term"]):
    """A Prolog list, which knows the line that it starts on."""

    line = 0


class Pair(NamedTuple):
    """Two terms joined by `:` or `@`."""

    left: Term
    right: Term


Term = int | str | Items | Pair


class Fact(NamedTuple):
    """A fact's name, its line, and its arguments or the reason that they cannot be read.

    `is_table` says whether its first argument starts as a list of lists.
    """

    name: str
    line: int
    arguments: list[Term] | InputError
    is_table: bool


class _NotGround(Exception):
    """The clause has a variable, so it states no puzzle."""


def facts(text: str) -> Iterator[Fact]:
    """The facts that have arguments and no variables."""
    lines, at = LineCounter(text), 0
    while (at := skip(_SPACE, text, at)) < len(text):
        head = _HEAD.match(text, at)
        if not head and not _OTHER_CLAUSE.match(text, at):
            at = skip(_PROSE, text, at)  # a title, say, which has no full stop to end it
            continue
        end = skip(_CLAUSE, text, at)
        if head and not _RULE.match(text, at, end):
            line, is_table = lines.at(at), bool(_TABLE.match(text, head.end()))
            try:
                yield Fact(head[1], line, _Parser(text, head.end(), end, lines).fact(), is_table)
            except InputError as error:
                yield Fact(head[1], line, error, is_table)
                if following := _NEXT_FACT.search(text, head.end(), end):  # a full stop is missing
                    end = following.start()
            except _NotGround:
                if head[1] in ("puzzle", "problem") and re.search(r"\[\s*-?\d", text[at:end]):
                    message = f"line {line}: this {head[1]} has a variable, and is passed over"
                    warnings.warn(message, stacklevel=1)
        at = end + 1


class _Parser:
    def __init__(self, text: str, start: int, end: int, lines: LineCounter) -> None:
        self._text, self._at, self._stop, self._lines = text, start, end, lines
        self._terms = 0
        self._advance()

    def _advance(self) -> None:
        match = _TOKEN.match(self._text, self._at, self._stop)
        self._token = match[1] if match else ""
        if match:
            self._at = match.end()

    def _error(self, cause: str) -> InputError:
        return InputError(cause, self._lines.at(self._at))

    def _expected(self, wanted: str) -> InputError:
        found = quoted(self._token) if self._token else "the end of the fact"
        return self._error(f"expected {wanted}, not {found}")

    def fact(self) -> list[Term]:
        arguments = self._sequence(")", 0)
        if self._token:
            raise self._expected("a full stop")
        return arguments

    def _sequence(self, closing: str, depth: int) -> Items:
        if depth > MAX_NESTING:
            raise self._error(f"nested more than {MAX_NESTING} deep")
        items = Items()
        items.line = self._lines.at(self._at)
        while self._token != closing:
            if items:
                if self._token != ",":
                    raise self._expected(f"',' or '{closing}'")
                self._advance()
            items.append(self._term(depth))
            self._terms += 1
            is_long = len(items) > MAX_SIDE and not isinstance(items[0], Pair)
            if is_long or self._terms > _MOST_TERMS:
                raise self._error(f"the lists are longer than the limit of {MAX_SIDE:,} a side")
        self._advance()
        return items

    def _term(self, depth: int) -> Term:
        term = self._simple(depth)
        if self._token in (":", "@"):
            self._advance()
            return Pair(term, self._simple(depth))
        return term

    def _simple(self, depth: int) -> Term:
        token = self._token
        if token == "[":
            if row := _ROW.match(self._text, self._at, self._stop):  # the usual case, at speed
                items = Items(map(int, row[1].split(",")))
                items.line, self._at = self._lines.at(self._at), row.end()
                self._terms += len(items)
                self._advance()
                return items
            self._advance()
            return self._sequence("]", depth + 1)
        if re.fullmatch(r"-?\s*[0-9]{1,10}", token):
            term: Term = int("".join(token.split()))
        elif token[:1].isupper() or token[:1] == "_":
            raise _NotGround
        elif token[:1].islower():
            term = token
        elif len(token) > 1 and token[0] in "'\"":
            term = re.sub(r"\\(.)", r"\1", token[1:-1].replace(token[0] * 2, token[0]))
        else:
            raise self._expected("a number, a name or a list")
        self._advance()
        return term


def atom(name: str) -> str:
    """A name as Prolog writes it."""
    if re.fullmatch(r"[a-z]\w*", name, re.ASCII):
        return name
    shown = "".join(x if x.isprintable() else "\ufffd" for x in " ".join(name.split()))
    return "'" + shown.replace("\\", "\\\\").replace("'", "\\'") + "'"


# ---- A fact's arguments, as names, lists of numbers and tables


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
