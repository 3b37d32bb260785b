"""Tables of named parts, which other packages extend through entry points."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Any, Generic, TypeVar, cast

from ..errors import OptionError, quoted

T = TypeVar("T")

_ROOT = __name__.removesuffix(".core.registry")

#: The parts that `register` added, by group and name. They travel to child processes.
ADDED: defaultdict[str, dict[str, Any]] = defaultdict(dict)
#: The full paths of the files that `--plugin` has run.
PLUGIN_FILES: list[str] = []


class PackedPart:
    """Stands for a part that came from another process, until it is first used."""

    def __init__(self, unpack: Callable[[], Any]) -> None:
        self.unpack = unpack


@cache
def resolve(reference: str) -> Any:
    """Import the object `"module:name"`. A leading dot stands for this package."""
    module, _, name = reference.partition(":")
    return getattr(import_module(module, _ROOT), name)


class Registry(Generic[T]):
    """Parts by name, each imported on first use.

    A built-in part is the object itself or a reference such as `".formats.non:FORMAT"`. Entry
    points in the group `pencilsat.<group>` add more. They are searched only for a name that is
    not built in, or for a listing, because the search costs more than solving a small puzzle.
    So an entry point cannot replace a built-in part. `register` can.
    """

    def __init__(self, noun: str, group: str, built_in: Mapping[str, T | str]) -> None:
        self.noun = noun
        self.group = f"pencilsat.{group}"
        self.built_in = tuple(built_in)
        self._parts: dict[str, Any] = dict(built_in)
        self._added = ADDED[self.group]
        self._entry_points: dict[str, Any] | None = None

    def register(self, name: str, part: T) -> None:
        """Add a part to this process, and to the children and workers that it sends work to."""
        self._added[name] = part

    def names(self) -> list[str]:
        """Every name, the built-in ones first."""
        return list(dict.fromkeys([*self.built_in, *self._added, *self._plugins()]))

    def __iter__(self) -> Iterator[str]:
        """Yield every name, and search the entry points only after the built-in names."""
        yield from self.built_in
        yield from self.names()[len(self.built_in) :]

    def __contains__(self, name: str) -> bool:
        return name in self._parts or name in self._added or name in self._plugins()

    def __getitem__(self, name: str) -> T:
        table = self._added if name in self._added else self._parts
        if name not in table:
            table[name] = self._load_plugin(name)
        while isinstance(table[name], PackedPart):  # it may have been passed on, still packed
            table[name] = table[name].unpack()
        if isinstance(table[name], str):
            table[name] = resolve(table[name])
        return cast(T, table[name])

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
