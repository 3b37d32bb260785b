"""The kinds of puzzle, by name. This is the only way from the machinery to a kind."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..errors import InputError, quoted
from .puzzle import Puzzle
from .registry import Registry

_BUILT_IN = ("snake", "nonogram", "battleships", "hitori", "color-nonogram")


def _in_folder(kind: str, part: str) -> str:
    return f".puzzles.{kind.replace('-', '_')}.{part}"


def of_each_kind(part: str) -> dict[str, str]:
    """For a registry: where each built-in kind's folder has a part such as `"tuning:ENCODER"`."""
    return {kind: _in_folder(kind, part) for kind in _BUILT_IN}


KINDS: Registry[type[Puzzle]] = Registry(
    "kind",
    "puzzles",
    {kind: _in_folder(kind, f"puzzle:{kind.title().replace('-', '')}") for kind in _BUILT_IN},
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
