"""Files and addresses to and from puzzles. Nothing is ever fetched or executed."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator

from ..core.files import PathLike
from ..core.kinds import KINDS
from ..core.parsing.document import Document, Entry, Format, open_document
from ..core.puzzle import Puzzle
from ..core.registry import Registry
from ..errors import InputError, NotAPuzzleError, OptionError, plural, quoted

# Detection asks in this order, so the formats with the surest signs come first.
FORMATS: Registry[Format] = Registry(
    "format",
    "formats",
    {
        "json": ".formats.native:FORMAT",
        "puzzlekit": ".formats.puzzlekit:FORMAT",
        "xml": ".formats.webpbn:FORMAT",
        "non": ".formats.non:FORMAT",
        "battleships": ".formats.csplib:FORMAT",
        "dzn": ".formats.dzn:FORMAT",
        "prolog": ".formats.prolog:FORMAT",
        "puzzlink": ".formats.puzzlink:FORMAT",
        "tatham": ".formats.tatham:FORMAT",
        "tournament": ".formats.cluelists:TOURNAMENT",
        "mk": ".formats.cluelists:MK",
        "cwd": ".formats.cluelists:CWD",
        "nin": ".formats.cluelists:NIN",
        "singles": ".formats.singles:FORMAT",
        "grid": ".formats.grid:FORMAT",
    },
)
_ALIASES = {"jsonl": "json", "native": "json", "puzz.link": "puzzlink", "url": "puzzlink"}
_ALIASES |= {"webpbn": "xml", "pl": "prolog", "csplib": "battleships", "csv": "grid", "tsv": "grid"}
#: Formats of bare numbers, which one file can fit several of.
_BARE = ("mk", "cwd", "nin", "singles", "grid")
_ADDRESS = r"[a-z]+://|[^?\s]*\?(\w+=[^&]*&)*\w+/|\d+x\d+\w*(:|#|%23)"


def find_format(name: str) -> Format:
    """The format with this name, or with this customary other name."""
    key = name.lower().lstrip(".")
    return FORMATS[_ALIASES.get(key, key if key in FORMATS.built_in else name)]


def exists(source: str) -> bool:
    """Whether this is a file or folder, an address, or `-`."""
    return (
        source == "-" or os.path.exists(source) or bool(re.match(_ADDRESS, source, re.IGNORECASE))
    )


def read(source: PathLike, format: str | None = None, kind: str | None = None) -> Iterator[Entry]:
    """Each puzzle of a file, an address or `-`, or in its place the error that it caused."""
    path = os.fspath(source)
    is_address = path != "-" and not os.path.exists(path) and exists(path)
    try:
        if is_address:
            document = Document(path, path if len(path) <= 60 else path[:57] + "...", kind)
        else:
            document = open_document(path, kind)
    except InputError as error:
        return iter([_unless_promised(error, path)])
    stem = None if is_address or path == "-" else os.path.splitext(os.path.basename(path))[0]
    return read_document(document, format, stem)


def read_document(document: Document, format: str | None, stem: str | None) -> Iterator[Entry]:
    """Like `read`. Puzzles without a name are named after `stem`, and numbered if several."""
    if document.kind is not None:
        KINDS[document.kind]  # refuses an unknown kind
    entries = _entries(document, format)
    entry, position = next(entries, None), 1
    if entry is None:
        wanted = f"{document.kind} " if document.kind else ""
        nothing = NotAPuzzleError(f"no {wanted}puzzle found", source=document.source)
        is_broken = not wanted and document.extension in FORMATS["non"].extensions
        yield _unless_promised(nothing, document.source) if is_broken else nothing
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
        for entry in find_format(format).read(document) if format else _read_detected(document):
            if isinstance(entry, InputError) or document.kind in (None, entry.kind):
                yield entry
    except InputError as error:
        yield error


def _read_detected(document: Document) -> Iterable[Entry]:
    if not document.head.strip() and not document.text.strip():
        raise _unless_promised(NotAPuzzleError("the file is empty"), document.source)
    for name in FORMATS.built_in:
        if name not in _BARE and FORMATS[name].matches(document):
            return FORMATS[name].read(document)
    claimed = _claimants(document.source)
    if not claimed or claimed[0] == "grid":
        for name in FORMATS.names()[len(FORMATS.built_in) :]:
            if document.extension in FORMATS[name].extensions or FORMATS[name].matches(document):
                return FORMATS[name].read(document)
    elif claimed[0] in _BARE:
        return FORMATS[claimed[0]].read(document)
    readable = {name: found for name in _BARE if (found := _sound_reading(name, document))}
    if len(readable) > 1:
        options = " or ".join(f"--format {name}" for name in readable)
        raise InputError(f"the numbers fit more than one format; choose with {options}")
    if readable:
        return readable.popitem()[1]
    if claimed and claimed[0] != "grid":
        return FORMATS[claimed[0]].read(document)
    # Where none can read it, the one that it resembles explains why.
    for name in _BARE:
        if FORMATS[name].matches(document):
            return FORMATS[name].read(document)
    raise NotAPuzzleError("this is in no known puzzle format; if it is one, name it with --format")


def _claimants(path: str) -> list[str]:
    extension = os.path.splitext(path)[1].lower()
    return [name for name in FORMATS.built_in if extension in FORMATS[name].extensions]


def _unless_promised(error: InputError, path: str) -> InputError:
    """A file whose extension promises a puzzle is a broken one, which a batch must not skip."""
    if _claimants(path) in ([], ["grid"]):
        return error
    return InputError(error.cause, error.line, error.source)


def _sound_reading(name: str, document: Document) -> list[Entry]:
    """The puzzles that a format reads, or none if it meets any fault."""
    format = FORMATS[name]
    try:
        entries = list(format.read(document)) if format.matches(document) else []
    except InputError:
        return []
    is_sound = all(isinstance(e, Puzzle) and document.kind in (None, e.kind) for e in entries)
    return entries if is_sound else []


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


def writable() -> list[str]:
    """The names of the formats that can be written."""
    return [name for name in FORMATS.names() if FORMATS[name].write]


def dumps(puzzles: Puzzle | Iterable[Puzzle], format: str = "json") -> str:
    """The text of a file that holds these puzzles. It raises rather than drop a clue."""
    target = find_format(format)
    if target.write is None:
        raise OptionError(f"{format} can only be read; choose from {', '.join(writable())}")
    texts = []
    for puzzle in [puzzles] if isinstance(puzzles, Puzzle) else puzzles:
        try:
            texts.append(target.write(puzzle))
        except InputError as error:
            raise error.at(name=puzzle.name) from None
    if format.lower().lstrip(".") == "jsonl":
        return "".join(texts)
    if target.join:
        return target.join(texts)
    if len(texts) != 1:
        raise InputError(f"{format} holds one puzzle, not {len(texts)}; pick one with --name")
    return texts[0]
