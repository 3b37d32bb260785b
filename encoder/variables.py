"""Variable numbers, and what each one means."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from ..core.limits import MAX_CLAUSES
from ..errors import InputError

Key = TypeVar("Key")


class VariableGroup(NamedTuple):
    """Variables that were declared together, one for each key."""

    name: str
    variables: range
    keys: Sequence[Any]
    meaning: Callable[[Any], str]


class Variables:
    """The one owner of variable numbers, and of the limit on a formula's size."""

    def __init__(self, top: int) -> None:
        self.top = top
        self._groups: list[VariableGroup] = []
        self._reserved = 0

    def new(self) -> int:
        """A fresh variable with no stated meaning."""
        self.top += 1
        return self.top

    def several(self, count: int) -> range:
        """`count` fresh variables with no stated meaning."""
        self.top += count
        return range(self.top - count + 1, self.top + 1)

    def helpers(self, count: int, meanings: Callable[..., Iterable[str]], *about: object) -> range:
        """A lowering's fresh variables. Only for names is `meanings(words, *about)` ever called."""
        self.top += count
        return range(self.top - count + 1, self.top + 1)

    def declare(self, name: str, keys: Sequence[Key], meaning: Callable[[Key], str]) -> range:
        """A fresh variable for each key. `meaning(key)` is called only if someone asks."""
        variables = self.several(len(keys))
        self._groups.append(VariableGroup(name, variables, keys, meaning))
        return variables

    def declared(self, name: str) -> dict[int, Any]:
        """The key of each variable that was declared under this name."""
        groups = (group for group in self._groups if group.name == name)
        return {v: key for group in groups for v, key in zip(group.variables, group.keys)}

    def meaning(self, variable: int) -> str:
        """What it says that this variable is true, in words."""
        group, key = self.declaration(variable)
        return group.meaning(key) if group else f"helper {variable}"

    def declaration(self, variable: int) -> tuple[VariableGroup | None, Any]:
        """The group that a variable was declared in, if any, and its key there."""
        for group in self._groups:
            if variable in group.variables:
                return group, group.keys[group.variables.index(variable)]
        return None, None

    def reserve(self, clauses: int) -> None:
        """Announce about so many more clauses, before spending time and memory on them."""
        self._reserved += clauses
        if self._reserved > MAX_CLAUSES:
            raise InputError(f"the formula would pass the limit of {MAX_CLAUSES:,} clauses")
