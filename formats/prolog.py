"""Prolog facts: Snake's `puzzle/4`, CSPLib's Battleships `problem/5`, and Hitori's lists."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from functools import partial
from typing import cast

from ..errors import InputError, quoted
from ..puzzles import Battleships, Hitori, Puzzle, Snake
from ..puzzles.geometry import Cell
from . import numbers
from .csplib import place_cells
from .document import Document, Entry, Format, attempt, choice, only
from .terms import Fact, Items, Pair, Term, atom, facts

SNAKE_CELLS = {-1: "?", 0: ".", 1: "S", 2: "#"}
_SHOTS = dict(zip("wcmtblr", ".cmtblr"))


def _matches(document: Document) -> bool:
    known = r"(puzzle|problem|solution)\s*+\([^\[()]{0,200}+\["
    table = r"[a-z]\w*+\s*+\(\s*+(%.*+\s*+)*+\[\s*+(%.*+\s*+)*+\[\s*+-?\d"
    is_prose = document.has("^```") or document.extension in (".py", ".ipynb")
    return not is_prose and document.has(rf"^[^\S\n]*+({known}|{table})")


def _read(document: Document) -> Iterator[Entry]:
    for fact in facts(document.text):
        name = fact.name.lower()
        arity = None if isinstance(fact.arguments, InputError) else len(fact.arguments)
        if fact.is_table and arity in (1, None):
            if not _is_solved_hitori(fact):
                yield attempt(partial(_hitori, fact), fact.line, fact.name)
        elif name in ("puzzle", "problem") and (arity is None or arity > 2):
            make = _snake if name == "puzzle" else _battleships
            yield attempt(partial(make, fact), fact.line, name_of(fact))
        elif arity in (4, 5):
            _warn_if_misspelt(fact)


def _warn_if_misspelt(fact: Fact) -> None:
    from difflib import get_close_matches  # detection imports this module for other formats too

    for meant in get_close_matches(fact.name.lower(), ("puzzle", "problem"), 1, 0.8):
        message = f"line {fact.line}: {fact.name} is passed over; is it meant as {meant}?"
        warnings.warn(message, stacklevel=1)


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


def _list(term: Term, what: str) -> Items:
    if not isinstance(term, Items):
        raise InputError(f"{what} must be a list, not {quoted(term)}")
    return term


def integers(term: Term, what: str, least: int = 0) -> list[int]:
    """A list of whole numbers."""
    items = _list(term, what)
    for item in items:
        if not isinstance(item, int) or item < least:
            cause = f"{what} must be whole numbers from {least} up, not {quoted(item)}"
            raise InputError(cause, items.line)
    return cast(list[int], items)


def _table(term: Term, least: int) -> list[Items]:
    rows = [_list(row, "a row") for row in _list(term, "the grid")]
    for row in rows:
        integers(row, "the cells", least)
    numbers.rectangle(rows, [row.line for row in rows])
    return rows


def tallies(term: Term, what: str) -> tuple[int | None, ...]:
    """A list of tallies, in which -1 stands for none."""
    return tuple(None if tally == -1 else tally for tally in integers(term, what, -1))


def snake_grid(term: Term) -> tuple[str, ...]:
    """A list of rows of -1, 0, 1 and 2, in Snake's symbols."""
    return tuple(
        "".join(
            choice(SNAKE_CELLS, cast(int, cell), f"row {r}, column {c}", row.line)
            for c, cell in enumerate(row, 1)
        )
        for r, row in enumerate(_table(term, -1), 1)
    )


def _snake(fact: Fact) -> Puzzle:
    _, rows, cols, grid = arguments(fact, 4)
    return Snake(
        name=name_of(fact),
        rows=tallies(rows, "the row hints"),
        cols=tallies(cols, "the column hints"),
        grid=snake_grid(grid),
    )


def _battleships(fact: Fact) -> Puzzle:
    _, ships, row_sums, col_sums, hints = arguments(fact, 5)
    rows, cols = tallies(row_sums, "the row sums"), tallies(col_sums, "the column sums")
    counts = []
    for entry in _list(ships, "the fleet"):
        if not (isinstance(entry, Pair) and all(isinstance(part, int) for part in entry)):
            raise InputError("the fleet must list length:count pairs", _list(ships, "").line)
        counts.append(cast(tuple[int, int], entry))
    shots = [_shot(hint, _list(hints, "").line) for hint in _list(hints, "the hints")]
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
    return any(isinstance(row, Items) and 0 in row for row in _list(fact.arguments[0], "the grid"))


def _hitori(fact: Fact) -> Puzzle:
    rows = _table(arguments(fact, 1)[0], 1)
    return Hitori(name=fact.name, numbers=tuple(tuple(cast(list[int], row)) for row in rows))


def snake_fact(puzzle: Puzzle, functor: str = "puzzle", cells: Sequence[str] | None = None) -> str:
    """Snake's `puzzle/4` fact, or another of that shape with other `cells`."""
    snake = only(Snake, puzzle, "the Prolog writer")
    codes = {symbol: code for code, symbol in SNAKE_CELLS.items()}
    rows, cols = ([-1 if t is None else t for t in side] for side in (snake.rows, snake.cols))
    grid = cells or snake.given_rows
    table = ",\n   ".join("[" + ",".join(f"{codes[x]:2}" for x in row) + "]" for row in grid)
    return f"{functor}({atom(snake.name or 'snake')}, {rows}, {cols},\n  [{table}]).\n"


FORMAT = Format(
    "Prolog facts for Snake, Battleships and Hitori",
    (".pl", ".pro"),
    _matches,
    _read,
    snake_fact,
    "\n".join,
)
