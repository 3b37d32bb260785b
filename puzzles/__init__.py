"""The puzzles as immutable data, with their dictionary form and their rule checkers."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..errors import InputError, quoted
from ..registry import Registry
from .base import Clue, Expect, Puzzle, Violation
from .battleships import Battleships
from .hitori import Hitori
from .nonogram import Nonogram
from .snake import Snake
from .solution import Solution

__all__ = [
    "KINDS",
    "Battleships",
    "Clue",
    "Expect",
    "Hitori",
    "Nonogram",
    "Puzzle",
    "Snake",
    "Solution",
    "Violation",
    "from_dict",
]

KINDS: Registry[type[Puzzle]] = Registry(
    "kind", "puzzles", {kind.kind: kind for kind in (Snake, Nonogram, Battleships, Hitori)}
)


def from_dict(data: Mapping[str, Any]) -> Puzzle:
    """The puzzle that a dictionary in the native JSON form describes."""
    if not isinstance(data, Mapping):
        raise InputError(f"a puzzle must be an object with a kind, not {quoted(data)}")
    kind = data.get("kind")
    if not isinstance(kind, str) or kind not in KINDS:
        fault = f"unknown kind {quoted(kind)}" if "kind" in data else "the key 'kind' is missing"
        raise InputError(f"{fault}; choose from {', '.join(KINDS.names())}")
    return KINDS[kind].from_dict(data)
