"""Tables of named parts, which other packages extend through entry points."""

from __future__ import annotations

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Generic, TypeVar, cast

from ..errors import OptionError, quoted

T = TypeVar("T")

_ROOT = __name__.removesuffix(".core.registry")


def resolve(reference: str) -> Any:
    """Import the object `"module:name"`. A leading dot stands for this package."""
    module, _, name = reference.partition(":")
    return getattr(import_module(module, _ROOT), name)


class Registry(Generic[T]):
    """Parts by name, each imported on first use.

    A built-in part is the object itself or a reference such as `".formats.non:FORMAT"`. Entry
    points in the group `pencilsat.<group>` add more. They are searched only for a name that is
    not built in, or for a listing, because the search costs more than solving a small puzzle.
    """

    def __init__(self, noun: str, group: str, built_in: Mapping[str, T | str]) -> None:
        self.noun = noun
        self.group = f"pencilsat.{group}"
        self.built_in = tuple(built_in)
        self._parts: dict[str, T | str] = dict(built_in)
        self._entry_points: dict[str, Any] | None = None

    def register(self, name: str, part: T) -> None:
        """Add a part to this process alone. Child processes see only entry points."""
        self._parts[name] = part

    def names(self) -> list[str]:
        """Every name, the built-in ones first."""
        return list(dict.fromkeys([*self._parts, *self._plugins()]))

    def __contains__(self, name: str) -> bool:
        return name in self._parts or name in self._plugins()

    def __getitem__(self, name: str) -> T:
        part = self._parts.get(name)
        if part is None:
            part = self._parts[name] = self._load_plugin(name)
        elif isinstance(part, str):
            part = self._parts[name] = resolve(part)
        return cast(T, part)

    def _plugins(self) -> dict[str, Any]:
        if self._entry_points is None:
            from importlib.metadata import entry_points

            self._entry_points = {point.name: point for point in entry_points(group=self.group)}
        return self._entry_points

    def _load_plugin(self, name: str) -> T:
        if name not in self._plugins():
            choices = ", ".join(self.names())
            raise OptionError(f"unknown {self.noun} {quoted(name)}; choose from {choices}")
        try:
            return cast(T, self._plugins()[name].load())
        except Exception as error:
            raise OptionError(f"the plug-in {self.noun} {name} failed to load: {error}") from error
