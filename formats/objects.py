"""Puzzles in the values that JSON, YAML and TOML parse to: native objects, and labelled clues."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Any

from ..core.kinds import from_dict
from ..core.parsing.document import Entry, attempt
from ..errors import NotAPuzzleError

_NATIVE = frozenset(("kind", "rows", "cols", "numbers", "grid", "fleet"))


def puzzles_in(
    value: Any, line: int | None, kind: str | None, syntax: str = "JSON"
) -> Iterator[Entry]:
    """The puzzles in one parsed value that starts on `line`. `kind` is the one the user named."""
    if not isinstance(value, dict):
        yield attempt(partial(from_dict, value), line)
        return
    is_result, labelled = "complete" in value, []
    if not (is_result or "kind" in value):
        from .labelled import labelled_puzzles

        labelled = labelled_puzzles(value, line)
    if labelled and kind in (None, "nonogram"):
        yield from labelled
    elif labelled or is_result or _NATIVE.isdisjoint(map(str.lower, value)):
        yield NotAPuzzleError(f"this {syntax} object is no puzzle: it has no kind with clues", line)
    else:
        native, name = value if kind is None else {"kind": kind, **value}, value.get("name")
        yield attempt(partial(from_dict, native), line, name if isinstance(name, str) else None)
