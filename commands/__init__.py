"""The commands. Each takes the parsed arguments and returns an exit status."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from .. import formats
from ..core.parsing.document import Entry, open_document
from ..core.puzzle import Puzzle
from ..errors import InputError
from ..solvers.options import OPTIONS

if TYPE_CHECKING:
    from ..rules.written import WrittenAnswer


class Exit(IntEnum):
    """Exit statuses. Where several apply, the one listed first wins."""

    INTERRUPTED = 130
    BAD_INPUT = 2
    BACK_END = 4
    LIMIT = 3
    NO = 1
    OK = 0

    @classmethod
    def worst(cls, statuses: Iterable[Exit]) -> Exit:
        """The status of a command that did several things."""
        return min(statuses, key=list(cls).index, default=cls.OK)

    @classmethod
    def after(cls, stopped: str | None) -> Exit:
        """The status of work that was stopped for this reason, or finished."""
        if stopped == "interrupt":
            return cls.INTERRUPTED
        return cls.LIMIT if stopped in ("timeout", "memory") else cls.OK


def entries(arguments: Namespace, sources: Iterable[str]) -> Iterator[tuple[str, Entry]]:
    """Each puzzle or error in the sources, with its source. `--name` picks among all of them."""
    found = ((s, e) for s in sources for e in formats.read(s, arguments.format, arguments.kind))
    if arguments.name is None:
        return found
    everything = list(found)
    origins = {id(entry): source for source, entry in everything}
    label = ", ".join(sources)
    chosen = formats.named((entry for _, entry in everything), arguments.name, label)
    return ((origins.get(id(entry), label), entry) for entry in chosen)


def one_puzzle(arguments: Namespace) -> Puzzle:
    """The command's puzzle."""
    return formats.load(arguments.puzzle, arguments.format, arguments.kind, arguments.name)


def written_answer(puzzle: Puzzle, path: str) -> WrittenAnswer:
    """The grid in a file, which may have `?` for open cells."""
    from ..rules.notation import notation_of

    document = open_document(path)
    try:
        return notation_of(puzzle).read_answer(document, puzzle)
    except InputError as error:
        raise error.at(source=document.source) from None


def options(arguments: Namespace, names: Iterable[str] = OPTIONS) -> Any:
    """The keyword options for the library."""
    return {name: getattr(arguments, name) for name in names}
