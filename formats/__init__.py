"""Files and addresses to and from puzzles. Nothing is ever fetched or executed."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator

from ..core.files import PathLike, source_name
from ..core.kinds import KINDS
from ..core.parsing.document import Document, Entry, open_document, stem_of
from ..core.puzzle import Puzzle
from ..errors import InputError, NotAPuzzleError, plural, quoted
from .assumptions import Assumptions
from .catalogue import FORMATS, find_format
from .detection import read_detected, unless_promised
from .writing import dumps, writable

__all__ = [
    "FORMATS",
    "Assumptions",
    "dumps",
    "exists",
    "find_format",
    "load",
    "load_all",
    "loads",
    "named",
    "pick",
    "read",
    "read_document",
    "read_quietly",
    "writable",
]

_ADDRESS = r"[a-z]+://|[^?\s]*\?(\w+=[^&]*&)*\w+/|\d+(x\d+|j)\w*(:|#|%23)|[\d.]{81}$"


def exists(source: str) -> bool:
    """Whether this is a file or folder, an address, or `-`."""
    return (
        source == "-" or os.path.exists(source) or bool(re.match(_ADDRESS, source, re.IGNORECASE))
    )


def read(source: PathLike, format: str | None = None, kind: str | None = None) -> Iterator[Entry]:
    """Each puzzle of a file, an address or `-`, or in its place the error that it caused.

    What had to be assumed to read it is given as a warning.
    """
    return _warning(read_quietly(source, format, kind), source_name(source))


def read_quietly(source: PathLike, format: str | None, kind: str | None) -> Iterator[Entry]:
    """Like `read`, for a caller that tells the user of each puzzle's `assumptions` itself."""
    path = os.fspath(source)
    is_address = path != "-" and not os.path.exists(path) and exists(path)
    try:
        if is_address:
            document = Document(path, path if len(path) <= 60 else path[:57] + "...", kind)
        else:
            document = open_document(path, kind)
    except InputError as error:
        return iter([unless_promised(error, path)])
    stem = None if is_address or path == "-" else stem_of(path)
    return _named_entries(document, format, stem)


def read_document(document: Document, format: str | None, stem: str | None) -> Iterator[Entry]:
    """Like `read`. Puzzles without a name are named after `stem`, and numbered if several."""
    return _warning(_named_entries(document, format, stem), document.source)


def _warning(entries: Iterator[Entry], source: str) -> Iterator[Entry]:
    assumptions = Assumptions()
    for entry in entries:
        assumptions.tell(source, entry)
        yield entry
    assumptions.sum_up()


def _named_entries(document: Document, format: str | None, stem: str | None) -> Iterator[Entry]:
    if document.kind is not None:
        KINDS[document.kind]  # refuses an unknown kind
    entries = _entries(document, format)
    entry, position = next(entries, None), 1
    if entry is None:
        wanted = f"{document.kind} " if document.kind else ""
        nothing = NotAPuzzleError(f"no {wanted}puzzle found", source=document.source)
        is_broken = not wanted and document.extension in FORMATS["non"].extensions
        yield unless_promised(nothing, document.source) if is_broken else nothing
    while entry is not None:
        following = next(entries, None)
        if isinstance(entry, InputError):
            entry = entry.at(source=document.source)
        elif entry.name is None:
            number = f"-{position}" if following or position > 1 else ""
            entry.store(name=f"{stem or entry.kind}{number}")  # nobody else holds it yet
        yield entry
        entry, position = following, position + 1


def _entries(document: Document, format: str | None) -> Iterator[Entry]:
    try:
        for entry in find_format(format).read(document) if format else read_detected(document):
            if isinstance(entry, InputError) or document.kind in (None, entry.kind):
                yield entry
    except InputError as error:
        yield error


def load_all(source: PathLike, format: str | None = None, kind: str | None = None) -> list[Puzzle]:
    """Every puzzle of a file or address. A bad one raises; `read` goes on past it instead."""
    return _all(read(source, format, kind))


def load(
    source: PathLike, format: str | None = None, kind: str | None = None, name: str | None = None
) -> Puzzle:
    """The one puzzle of a file or address, or the one with this `name`."""
    return pick(read(source, format, kind), name, os.fspath(source))


def loads(
    text: str, format: str | None = None, kind: str | None = None, name: str | None = None
) -> Puzzle:
    """Like `load`, for a file's text."""
    document = Document("\n".join(text.lstrip("\ufeff").splitlines()) + "\n", "text", kind)
    return pick(read_document(document, format, None), name, "text")


def named(entries: Iterable[Entry], name: str, source: str) -> list[Entry]:
    """The entries with this name, or else the reason that there are none."""
    everything = list(entries)
    if found := [entry for entry in everything if entry.name == name]:
        return found
    nameless = [entry for entry in everything if entry.name is None]
    names = ", ".join(quoted(entry.name) for entry in everything[:8] if entry.name)
    more = " and more" if len(everything) > 8 else ""
    cause = f"no puzzle is named {quoted(name)}; there are {names}{more}"
    return nameless or [InputError(cause, source=source)]


def pick(entries: Iterable[Entry], name: str | None, source: str) -> Puzzle:
    """The only puzzle among the entries, or the only one with this name."""
    puzzles = _all(entries if name is None else named(entries, name, source))
    if len(puzzles) > 1:
        if name is None:
            advice = f"pick one with --name, such as {quoted(puzzles[0].name)}"
        else:
            advice = f"all are named {quoted(name)}"
        raise InputError(f"there are {plural(len(puzzles), 'puzzle')}; {advice}", source=source)
    return puzzles[0]


def _all(entries: Iterable[Entry]) -> list[Puzzle]:
    puzzles = []
    for entry in entries:
        if isinstance(entry, InputError):
            raise entry
        puzzles.append(entry)
    return puzzles
