"""Prolog facts: Snake's `puzzle/4`, CSPLib's Battleships `problem/5`, and Hitori's lists."""

import warnings
from collections.abc import Iterator
from functools import partial
from typing import cast

from ..core.clue import Violation
from ..core.geometry import Cell
from ..core.puzzle import Puzzle
from ..errors import InputError, option
from ..notation import numbers, prolog
from ..notation.document import Document, Entry, Format, attempt, choice
from ..notation.prolog import Fact, Items, Pair, Term, integers, items_of, name_of
from ..notation.written import Judgement
from ..puzzles.battleships import Battleships
from ..puzzles.hitori import Hitori
from ..puzzles.snake import Snake
from ..puzzles.snake import notation as snake
from .csplib import place_cells
from .labelled import COLUMN_LABEL, ROW_LABEL

_SHOTS = dict(zip("wcmtblr", ".cmtblr"))


def _matches(document: Document) -> bool:
    known = r"(puzzle|problem|solution)\s*+\((?:'[^'\n]{0,200}+'|[^\[()]){0,200}+\["
    table = r"[a-z]\w*+\s*+\(\s*+(%.*+\s*+)*+\[\s*+(%.*+\s*+)*+\[\s*+-?\d"
    is_prose = document.has("^```") or document.extension in (".py", ".ipynb")
    if is_prose or document.has(rf"^[^\S\n]*+{known}"):
        return not is_prose
    are_labelled = all(document.has(rf"^(?:{x})\s*+\(") for x in (ROW_LABEL, COLUMN_LABEL))
    is_pair = are_labelled or document.has(r"\]\s*+\]\s*+,\s*+\[\s*+\[")  # of a nonogram's lists
    return document.has(rf"^[^\S\n]*+{table}") and not is_pair


def _read(document: Document) -> Iterator[Entry]:
    for fact in prolog.facts(document.text):
        name = fact.name.lower()
        arity = None if isinstance(fact.arguments, InputError) else len(fact.arguments)
        if fact.is_table and arity in (1, None):
            if not _is_solved_hitori(fact):
                yield attempt(partial(_hitori, fact, document), fact.line, fact.name)
        elif name in ("puzzle", "problem") and (arity is None or arity > 2):
            make = snake.read_fact if name == "puzzle" else _battleships
            yield attempt(partial(make, fact), fact.line, name_of(fact))
        elif arity in (4, 5):
            _warn_if_misspelt(fact)


def _warn_if_misspelt(fact: Fact) -> None:
    from difflib import get_close_matches  # detection imports this module for other formats too

    for meant in get_close_matches(fact.name.lower(), ("puzzle", "problem"), 1, 0.8):
        message = f"line {fact.line}: {fact.name} is passed over; is it meant as {meant}?"
        warnings.warn(message, stacklevel=1)


def _battleships(fact: Fact) -> Puzzle:
    _, ships, row_sums, col_sums, hints = prolog.arguments(fact, 5)
    rows = prolog.tallies(row_sums, "the row sums")
    cols = prolog.tallies(col_sums, "the column sums")
    counts = []
    for entry in items_of(ships, "the fleet"):
        if not (isinstance(entry, Pair) and all(isinstance(part, int) for part in entry)):
            raise InputError("the fleet must list length:count pairs", items_of(ships, "").line)
        counts.append(cast(tuple[int, int], entry))
    shots = [_shot(hint, items_of(hints, "").line) for hint in items_of(hints, "the hints")]
    grid = place_cells(shots, len(rows), len(cols), "?")
    fleet = numbers.fleet(counts)
    return Battleships(name=name_of(fact), fleet=fleet, rows=rows, cols=cols, grid=grid)


def _shot(hint: Term, line: int) -> tuple[Cell, str, int]:
    if not isinstance(hint, Pair) or len(where := integers(hint.right, "a hint's place")) != 2:
        raise InputError("a hint must have the form kind@[row,column]", line)
    return (where[0] - 1, where[1] - 1), choice(_SHOTS, str(hint.left), "a hint", line), line


def _is_solved_hitori(fact: Fact) -> bool:
    """In an answer, a shaded cell is 0. Its number is gone, so it is no puzzle."""
    if isinstance(fact.arguments, InputError):
        return False
    rows = items_of(fact.arguments[0], "the grid")
    return any(isinstance(row, Items) and 0 in row for row in rows)


def _hitori(fact: Fact, document: Document) -> Puzzle:
    rows = prolog.table_of(prolog.arguments(fact, 1)[0], 1)
    puzzle = Hitori(name=fact.name, numbers=tuple(tuple(cast(list[int], row)) for row in rows))
    is_named = document.kind or "hitori" in f"{document.source} {fact.name}".lower()
    if not (is_named or document.has("hitori") or puzzle.is_evident()):
        raise InputError(f"this table does not show its kind; name that with {option('kind')}")
    return puzzle


def judge_facts(document: Document) -> Iterator[Judgement]:
    """Judge each `solution/4` fact by its own hints.

    Where it does not solve the `puzzle/4` fact of its name, that is mentioned, and is no fault.
    """
    puzzles = {p.name: p for p in _read(document) if isinstance(p, Snake)}
    for fact in prolog.facts(document.text):
        if fact.name.lower() == "solution" and not fact.is_table:
            name = name_of(fact)
            try:
                violations, clashes = snake.judge_fact(fact, puzzles.get(name))
            except InputError as error:
                violations, clashes = [Violation("form", error.cause)], []
            yield Judgement(name or "solution", fact.line, violations, clashes)


FORMAT = Format(
    "Prolog facts for Snake, Battleships and Hitori",
    (".pl", ".pro"),
    _matches,
    _read,
    snake.write_fact,
    "\n".join,
)
