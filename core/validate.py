"""Checks that turn users' lists into a puzzle's tuples, or say what is wrong with them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence, Sized
from contextlib import suppress
from typing import Any, NoReturn

from ..errors import InputError, plural, quoted
from .geometry import Rows
from .limits import MAX_NESTING, MAX_NUMBER, MAX_SIDE

#: What people write in a cell that has no clue.
BLANKS = ("", ".", "-", "_", "·")


def sequence(value: object, what: str) -> tuple[Any, ...]:
    """`value` as a tuple, if it is a list."""
    if not isinstance(value, list | tuple):
        raise InputError(f"{what} must be a list, not {quoted(value)}")
    return tuple(value)


def positive(text: str) -> int:
    """Return the whole number from 1 up that someone has typed."""
    if not re.fullmatch(r"0*[1-9][0-9]{0,17}", text):
        raise InputError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def side(length: int, noun: str) -> int:
    """A grid's height or width, if it is within the limits. `noun` is "row" or "column"."""
    if length < 1:
        raise InputError(f"a grid needs at least one {noun}")
    if length > MAX_SIDE:
        raise InputError(f"{length:,} {noun}s are more than the limit of {MAX_SIDE:,}")
    return length


def check_size(puzzle: Any, most: int, job: str) -> None:
    """Refuse a board with a longer side than some job, such as "a booklet", can take."""
    if max(puzzle.height, puzzle.width) > most:
        size = f"{puzzle.height}x{puzzle.width}"
        raise InputError(f"{size} is past the limit of {most:,} cells a side for {job}")


def numbers(value: object, what: str, least: int = 0, gaps: bool = False) -> tuple[Any, ...]:
    """A list of whole numbers from `least` up; with `gaps`, None may stand among them."""
    items = sequence(value, what)
    for item in items:
        if (type(item) is int and least <= item <= MAX_NUMBER) or (gaps and item is None):
            continue
        position = next(i for i, each in enumerate(items, 1) if each is item)
        wanted = f"a whole number from {least} to {MAX_NUMBER:,}{', or null' if gaps else ''}"
        raise InputError(f"{what}, entry {position}: expected {wanted}, not {quoted(item)}")
    return items


def ragged_row(rows: Sequence[Sized]) -> tuple[int, str] | None:
    """The index of the first row whose length differs from the usual one, with a message."""
    lengths = list(map(len, rows))
    if len(set(lengths)) <= 1:
        return None
    usual = Counter(lengths).most_common(1)[0][0]
    r = next(r for r, length in enumerate(lengths) if length != usual)
    return r, f"row {r + 1} has {plural(lengths[r], 'cell')} where the others have {usual}"


def table(value: object, what: str) -> list[Sequence[Any]]:
    """A rectangle whose rows are lists, or strings with a character for each cell."""
    rows = [
        x if isinstance(x, str) else sequence(x, f"a row of {what}") for x in sequence(value, what)
    ]
    side(len(rows), "row")
    if ragged := ragged_row(rows):
        is_spaced = any(isinstance(row, str) and " " in row for row in rows)
        advice = "; a row with spaces must be a list" if is_spaced else ""
        raise InputError(f"{what}: {ragged[1]}{advice}")
    side(len(rows[0]), "column")
    return list(rows)


def grid(value: object, what: str, symbols: str, height: int, width: int) -> Rows:
    """A list of `height` strings, each of `width` symbols."""
    rows = sequence(value, what)
    if len(rows) != height:
        raise InputError(f"{what} has {plural(len(rows), 'row')} where the puzzle has {height}")
    with suppress(TypeError, UnicodeError):  # every solution comes this way: make it quick
        stray = "".join(rows).encode("ascii").translate(None, symbols.encode())
        if not stray and set(map(len, rows)) == {width}:
            return rows
    for r, row in enumerate(rows, 1):
        where = f"{what}, row {r}"
        if not isinstance(row, str):
            raise InputError(f"{where} must be a string, not {quoted(row)}")
        if len(row) != width:
            raise InputError(f"{where} has {plural(len(row), 'cell')} where {width} are expected")
        if rest := row.lstrip(symbols):
            cause = f"unknown symbol {rest[0]!r}; use one of {' '.join(symbols)}"
            raise InputError(f"{where}, column {width - len(rest) + 1}: {cause}")
    return rows


class FrozenDict(dict[str, Any]):
    """A dictionary that cannot change. Unlike a mapping proxy, it can be pickled."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("a puzzle cannot be changed; use puzzle.replace(meta=...) or the like")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


_FROZEN = (tuple, dict)


def freeze(value: Any, depth: int = 0) -> Any:
    """An immutable copy of a JSON value."""
    if depth > MAX_NESTING:
        raise InputError(f"meta is nested more than {MAX_NESTING} deep")
    if isinstance(value, Mapping):
        return FrozenDict({str(key): freeze(item, depth + 1) for key, item in value.items()})
    if isinstance(value, list | tuple):
        return tuple(freeze(item, depth + 1) for item in value)
    if value is None or isinstance(value, str | int | float):
        return value
    raise InputError(f"meta may hold only JSON values, not {quoted(value)}")


def thaw(value: Any) -> Any:
    """A copy of a frozen value in plain lists and dictionaries."""
    if isinstance(value, tuple):
        return [thaw(item) if isinstance(item, _FROZEN) else item for item in value]
    if isinstance(value, dict):
        return {key: thaw(item) for key, item in value.items()}
    return value
