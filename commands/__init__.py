"""The commands. Each takes the parsed arguments and returns an exit status."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from time import process_time
from typing import TYPE_CHECKING, Any, TypeVar, cast

from .. import formats
from ..core.guard import Interrupted
from ..core.limits import HUGE_BOARD
from ..core.puzzle import Puzzle
from ..errors import InputError
from ..notation.document import Document, Entry
from ..solvers.options import OPTIONS

if TYPE_CHECKING:
    from ..notation.written import WrittenAnswer

T = TypeVar("T")


class Exit(IntEnum):
    """Exit statuses. Where several apply, the one listed first wins."""

    INTERRUPTED = 130
    BAD_INPUT = 2
    BACK_END = 4
    LIMIT = 3
    NO = 1
    OK = 0

    @property
    def is_answer(self) -> bool:
        """Whether all the work was done, so that its result is complete."""
        return self in (Exit.OK, Exit.NO)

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
    return _picked(arguments, sources, found)


def entries_below(
    arguments: Namespace, paths: Sequence[str], ignored: Iterable[str | None] = ()
) -> Iterator[tuple[str, Entry]]:
    """Yield the puzzles and errors in some files and folders, each with its source."""
    if not any(map(os.path.isdir, paths)):
        return entries(arguments, paths)
    from ..lab.jobs import Inputs

    found = list(
        Inputs(paths, (), arguments.format, arguments.kind, filter(None, ignored)).entries()
    )
    if not found:
        raise InputError("no puzzle was found", source=", ".join(paths))
    return _picked(arguments, paths, ((source, entry) for source, _, _, entry in found))


def _picked(
    arguments: Namespace, sources: Iterable[str], found: Iterator[tuple[str, Entry]]
) -> Iterator[tuple[str, Entry]]:
    if arguments.name is None:
        return found
    everything = list(found)
    origins = {id(entry): source for source, entry in everything}
    label = ", ".join(sources)
    chosen = formats.named((entry for _, entry in everything), arguments.name, label)
    return ((origins.get(id(entry), label), entry) for entry in chosen)


def one_puzzle(arguments: Namespace) -> Puzzle:
    """Read the command's puzzle, and leave in `arguments.timeout` the time that is left for it."""
    start = process_time()
    puzzle = formats.load(arguments.puzzle, arguments.format, arguments.kind, arguments.name)
    arguments.timeout = time_left(getattr(arguments, "timeout", None), puzzle, start)
    return puzzle


def time_left(timeout: float | None, puzzle: Puzzle, start: float) -> float | None:
    """A puzzle's time limit, less what it took to read since the `process_time` of `start`.

    Only a huge board is charged. Any other is read at once, or was read together with many.
    """
    if timeout is None or puzzle.height * puzzle.width <= HUGE_BOARD:
        return timeout
    return max(0.0, timeout - (process_time() - start))


def written_answer(puzzle: Puzzle, document: Document) -> WrittenAnswer:
    """The grid in a file, which may have `?` for open cells."""
    from ..kind.registry import as_kind

    try:
        return as_kind(puzzle).read_answer(document)
    except InputError as error:
        raise error.at(source=document.source) from None


def options(arguments: Namespace, names: Iterable[str] = OPTIONS) -> Any:
    """The keyword options for the library."""
    return {name: getattr(arguments, name) for name in names}


def so_far(doing: str, work: Callable[..., T], puzzle: Puzzle, *more: Any, **settings: Any) -> T:
    """The result of work on a puzzle, under a progress display. Ctrl-C gives what it had found."""
    from . import screen

    try:
        with screen.progress(lambda: f"{puzzle.name}: {doing}"):
            return work(puzzle, *more, **settings)
    except Interrupted as interruption:
        return cast(T, interruption.result)
