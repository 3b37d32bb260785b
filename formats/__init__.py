"""Files and addresses to and from puzzles. Nothing is ever fetched or executed."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator

from ..core.extensions import stem_of
from ..core.files import PathLike, source_name
from ..core.puzzle import Puzzle
from ..errors import InputError, NotAPuzzleError, OptionError, option, plural, quoted
from ..kind.registry import KINDS
from ..notation.document import Document, Entry, open_document, puzzles_or_raise
from .catalogue import FORMATS as FORMATS
from .catalogue import find_format, is_built_in
from .detection import read_detected, unless_promised
from .fpuzzles import SIGN, ignoring_drawings

_ADDRESS = (
    r"[a-z]+(://|%3A%2F)|[^?\s]*\?(\w+=[^&]*&)*\w+(/|%2F)|\d+(x\d+|j)\w*(:|#|%23)|\d+\w*:\S{8}"
    r"|\d+(d\w)?:\d*/|\d+[a-z]*:\w+,|\d+:\d{6}|[\d.]{81}$|" + SIGN
)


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
    """Yield a source's puzzles and errors, and leave their `assumptions` to the caller."""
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
    """Yield a document's puzzles and errors. One without a name is named after `stem`."""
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
            entry = entry.as_read(name=f"{stem or entry.kind}{number}")
        yield entry
        entry, position = following, position + 1


def _entries(document: Document, format: str | None) -> Iterator[Entry]:
    try:
        for entry in find_format(format).read(document) if format else read_detected(document):
            if isinstance(entry, InputError) or document.kind in (None, entry.kind):
                yield entry
    except InputError as error:
        yield error


def load_all(
    source: PathLike,
    format: str | None = None,
    kind: str | None = None,
    *,
    ignore_drawings: bool = False,
) -> list[Puzzle]:
    """Every puzzle of a file or address. A bad one raises; `read` goes on past it instead."""
    with ignoring_drawings(ignore_drawings):
        return list(puzzles_or_raise(read(source, format, kind)))


def load(
    source: PathLike,
    format: str | None = None,
    kind: str | None = None,
    name: str | None = None,
    *,
    ignore_drawings: bool = False,
) -> Puzzle:
    """The one puzzle of a file or address, or the one with this `name`.

    `ignore_drawings` passes over those in an f-puzzles file that belong to no known constraint.
    """
    with ignoring_drawings(ignore_drawings):
        return pick(read(source, format, kind), name, os.fspath(source))


def loads(
    text: str,
    format: str | None = None,
    kind: str | None = None,
    name: str | None = None,
    *,
    ignore_drawings: bool = False,
) -> Puzzle:
    """Return the one puzzle in a text, which may be in any format that a file may."""
    document = Document("\n".join(text.lstrip("\ufeff").splitlines()) + "\n", "text", kind)
    with ignoring_drawings(ignore_drawings):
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
    puzzles = list(puzzles_or_raise(entries if name is None else named(entries, name, source)))
    if len(puzzles) > 1:
        if name is None:
            advice = f"pick one with {option('name')}, such as {quoted(puzzles[0].name)}"
        else:
            advice = f"all are named {quoted(name)}"
        raise InputError(f"there are {plural(len(puzzles), 'puzzle')}; {advice}", source=source)
    return puzzles[0]


# ---- Telling the user what was assumed, without a line for each of thousands of files

_MOST_SHOWN = 20
_MOST_NAMED = 10


class Assumptions:
    """Warns of each assumption for the first file that needs it, and of the others at the end."""

    def __init__(self) -> None:
        self._sources: dict[str, dict[str, None]] = {}

    def tell(self, source: str, entry: Entry) -> None:
        """Take note of one more puzzle."""
        if isinstance(entry, Puzzle):
            for assumption in entry.assumptions:
                if assumption not in self._sources and len(self._sources) < _MOST_SHOWN:
                    warnings.warn(f"{source}: {assumption}", stacklevel=1)
                self._sources.setdefault(assumption, {})[source] = None

    def sum_up(self) -> None:
        """Warn of the files that have not been named."""
        groups = [(assumption, list(files)) for assumption, files in self._sources.items()]
        for assumption, (_, *others) in groups[:_MOST_SHOWN]:
            if others:
                warnings.warn(f"likewise {_listed(others)}: {assumption}", stacklevel=1)
        if rest := list(dict.fromkeys(f for _, files in groups[_MOST_SHOWN:] for f in files)):
            warnings.warn(f"more was assumed for {_listed(rest)}; solve says what", stacklevel=1)


def _listed(sources: list[str]) -> str:
    named, others = ", ".join(sources[:_MOST_NAMED]), len(sources) - _MOST_NAMED
    return f"{named} and {plural(others, 'more file')}" if others > 0 else named


# ---- Writing

DRAWINGS = "svg", "png"
# Control characters but for tabs and line ends, and what UTF-8 cannot hold.
_UNPRINTABLE = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff]"


def writable() -> list[str]:
    """The names of the formats that can be written."""
    return [name for name in FORMATS.names() if FORMATS[name].write]


def is_drawing(format: str) -> bool:
    """Whether this is a format of the blank puzzles, to print, which cannot be read back."""
    return format.lower().lstrip(".") in DRAWINGS and format not in FORMATS


def drawn(puzzles: Iterable[Puzzle], caption: bool = True) -> str:
    """Return an SVG of blank puzzles on white, each under its name unless `caption` is false."""
    from ..views.svg import sheet

    def words(puzzle: Puzzle) -> str:
        return f"{puzzle.name or ''} ({puzzle.kind}) {puzzle.credit}".strip() if caption else ""

    return sheet([(words(puzzle), [puzzle.picture()]) for puzzle in puzzles], "#ffffff")


def dumps(puzzles: Puzzle | Iterable[Puzzle], format: str = "json") -> str:
    """The text of a file that holds these puzzles. It raises rather than drop a clue."""
    puzzles = [puzzles] if isinstance(puzzles, Puzzle) else puzzles
    if is_drawing(format):
        if "png" in format.lower():
            raise OptionError("a PNG image is no text; `convert` writes one")
        return drawn(puzzles)
    target = find_format(format)
    if target.write is None:
        raise OptionError(f"{format} can only be read; choose from {', '.join(writable())}")
    texts = []
    for puzzle in puzzles:
        try:
            text = target.write(puzzle)
        except InputError as error:
            raise error.at(name=puzzle.name) from None
        # JSON has escaped them by now. Other formats have no escapes, and terminals obey them.
        texts.append(re.sub(_UNPRINTABLE, "\ufffd", text) if is_built_in(target) else text)
    if format.lower().lstrip(".") == "jsonl":
        return "".join(texts)
    if target.join:
        return target.join(texts)
    if len(texts) != 1:
        raise InputError(
            f"{format} holds one puzzle, not {len(texts)}; pick one with {option('name')}"
        )
    return texts[0]
