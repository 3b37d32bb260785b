"""Telling the user what was assumed to read their files, without a line for each of thousands."""

from __future__ import annotations

import warnings

from ..core.parsing.document import Entry
from ..core.puzzle import Puzzle
from ..errors import plural

_MOST_TOLD = 20
_MOST_NAMED = 10


class Assumptions:
    """Warns of each assumption for the first file that needs it, and of the others at the end."""

    def __init__(self) -> None:
        self._sources: dict[str, dict[str, None]] = {}

    def tell(self, source: str, entry: Entry) -> None:
        """Take note of one more puzzle."""
        for assumption in entry.assumptions if isinstance(entry, Puzzle) else ():
            if assumption not in self._sources and len(self._sources) < _MOST_TOLD:
                warnings.warn(f"{source}: {assumption}", stacklevel=1)
            self._sources.setdefault(assumption, {})[source] = None

    def sum_up(self) -> None:
        """Warn of the files that have not been named."""
        groups = [(assumption, list(files)) for assumption, files in self._sources.items()]
        for assumption, (_, *others) in groups[:_MOST_TOLD]:
            if others:
                warnings.warn(f"likewise {_listed(others)}: {assumption}", stacklevel=1)
        if rest := list(dict.fromkeys(f for _, files in groups[_MOST_TOLD:] for f in files)):
            warnings.warn(f"more was assumed for {_listed(rest)}; solve says what", stacklevel=1)


def _listed(sources: list[str]) -> str:
    more = f" and {plural(len(sources) - _MOST_NAMED, 'more file')}"
    return ", ".join(sources[:_MOST_NAMED]) + more * (len(sources) > _MOST_NAMED)
