"""The kinds of puzzle, by name. This is the only way from the machinery to a kind.

A kind is one record, its class. That gives its encoder, generator, notation and wording: from its
rules, or from the files in its folder.
"""

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from ..errors import InputError, quoted
from .puzzle import Puzzle
from .registry import Registry, resolve

T = TypeVar("T")

_FOLDERS = ("snake", "nonogram", "battleships", "hitori", "color-nonogram")
_MODULES = (
    *("sudoku", "slitherlink", "nurikabe", "heyawake", "kurodoko", "cave", "lits", "norinori"),
    *("akari", "star-battle", "tents", "minesweeper", "binairo", "kakuro", "skyscrapers"),
    *("shikaku", "masyu", "yajilin", "hashi"),
)


def _reference(kind: str, module: str = "", name: str = "") -> str:
    return f".puzzles.{kind.replace('-', '_')}{module}:{name or kind.title().replace('-', '')}"


KINDS: Registry[type[Puzzle]] = Registry(
    "kind",
    "puzzles",
    {kind: _reference(kind, ".puzzle" if kind in _FOLDERS else "") for kind in _FOLDERS + _MODULES},
    yielding=_MODULES,
)


class PartOfKinds(Registry[T]):
    """One part of every kind, as a table. A part that is registered wins over the kind's own."""

    def __init__(self, noun: str, role: str, file: str) -> None:
        super().__init__(f"kind with {noun}", f"{role}s", {})
        self.built_in, self._role, self._file = KINDS.built_in, role, file

    def _own(self, kind: type[Puzzle]) -> T | None:
        if kind.kind not in _FOLDERS:
            return cast(T | None, kind.own_part(self._role))
        if kind.kind not in self._parts:
            reference = _reference(kind.kind, f".{self._file}", self._role.upper())
            self._parts[kind.kind] = resolve(reference)
        return cast(T, self._parts[kind.kind])

    def of(self, kind: type[Puzzle]) -> T | None:
        """A kind's part, if it has one."""
        if kind.kind not in self._added and (own := self._own(kind)) is not None:
            return own
        return super().__getitem__(kind.kind) if super().__contains__(kind.kind) else None

    def names(self) -> list[str]:
        return [name for name in dict.fromkeys(KINDS.names() + super().names()) if name in self]

    def __contains__(self, name: str) -> bool:
        return super().__contains__(name) or (name in KINDS and self._own(KINDS[name]) is not None)

    def __getitem__(self, name: str) -> T:
        own = self._own(KINDS[name]) if name not in self._added and name in KINDS else None
        return super().__getitem__(name) if own is None else own


def from_dict(data: Mapping[str, Any]) -> Puzzle:
    """The puzzle that a dictionary in the native JSON form describes."""
    if not isinstance(data, Mapping):
        raise InputError(f"a puzzle must be an object with a kind, not {quoted(data)}")
    kind = data.get("kind")
    if not isinstance(kind, str) or kind not in KINDS:
        fault = f"unknown kind {quoted(kind)}" if "kind" in data else "the key 'kind' is missing"
        raise InputError(f"{fault}; choose from {', '.join(KINDS.names())}")
    return KINDS[kind].from_dict(data)
