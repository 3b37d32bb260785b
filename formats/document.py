"""The one place where users' bytes become text, and the helpers that readers share."""

from __future__ import annotations

import codecs
import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from ..errors import InputError, NotAPuzzleError, quoted
from ..limits import MAX_FILE_BYTES
from ..puzzles import Puzzle

T = TypeVar("T")
#: What a reader yields for each puzzle of a file, so that a bad one does not lose the others.
Entry = Puzzle | InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_HEAD = 100_000


class Format(NamedTuple):
    """A file format.

    `matches(document)` says whether the content looks like it, and never raises. `read(document)`
    yields the puzzles. `write(puzzle)` gives one puzzle's text, or raises an `InputError` that
    names what the format cannot hold. `join` makes one file of several such texts.
    """

    summary: str
    extensions: tuple[str, ...]
    matches: Callable[[Document], bool]
    read: Callable[[Document], Iterator[Entry]]
    write: Callable[[Puzzle], str] | None = None
    join: Callable[[Sequence[str]], str] | None = None


class Line(NamedTuple):
    """A line of a file, counted from 1, without the space at its ends."""

    number: int
    text: str


@dataclass(frozen=True)
class Document:
    """A file's text with `\\n` line ends, where it came from, and the kind the user named."""

    text: str
    source: str
    kind: str | None = None

    @property
    def extension(self) -> str:
        """The file's extension in lower case, with its dot."""
        return os.path.splitext(self.source)[1].lower()

    @cached_property
    def head(self) -> str:
        """As much of the text as detection looks at."""
        return self.text[:_HEAD]

    def has(self, pattern: str) -> bool:
        """Whether the head has a match, in any letter case, with `^` and `$` at each line."""
        return re.search(pattern, self.head, re.IGNORECASE | re.MULTILINE) is not None

    def lines(self) -> Iterator[Line]:
        """The lines, one at a time, so that a huge file can be refused early."""
        text, start, number = self.text, 0, 1
        while start < len(text):
            end = text.find("\n", start)
            end = len(text) if end < 0 else end
            yield Line(number, text[start:end].strip())
            start, number = end + 1, number + 1


class LineCounter:
    """Line numbers for positions in a text that are asked for in nearly rising order."""

    def __init__(self, text: str) -> None:
        self._text, self._position, self._line = text, 0, 1

    def at(self, position: int) -> int:
        """The line on which `position` lies."""
        self._line += self._text.count("\n", self._position, position)
        self._line -= self._text.count("\n", position, self._position)
        self._position = position
        return self._line


def open_document(path: str, kind: str | None = None) -> Document:
    """Read a file, or standard input for `-`."""
    source = "standard input" if path == "-" else path
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            with open(path, "rb") as stream:
                data = stream.read(MAX_FILE_BYTES + 1)
        return Document(decode_text(data), source, kind)
    except InputError as error:
        raise error.at(source=source) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InputError(f"cannot read: {cause}", source=source) from None


def decode_text(data: bytes, limit: int | None = MAX_FILE_BYTES) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in (start := data[:2000]):
        even, odd = start[::2].count(0), start[1::2].count(0)
        if max(even, odd) < len(start) // 4 or min(even, odd) > len(start) // 20:
            raise NotAPuzzleError("this is not a text file; save a spreadsheet as CSV")
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    if limit is not None and len(data) > limit:
        raise InputError(f"the file is larger than the limit of {limit // 2**20} MiB")
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise InputError(f"broken {encoding.upper()} at byte {error.start}") from None
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    text = text.lstrip("\ufeff").removesuffix("\x1a").replace("\n\ufeff", "\n")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def attempt(make: Callable[[], Puzzle], line: int | None, name: str | None = None) -> Entry:
    """The puzzle that `make` returns, or its error, placed at `line` unless it knows better."""
    try:
        return make()
    except InputError as error:
        return error.at(line, name=name)


def choice(table: Mapping[T, str], key: T, what: str, line: int | None = None) -> str:
    """The symbol that a format's code stands for."""
    if not isinstance(key, int | str) or key not in table:
        known = ", ".join(map(str, table))
        raise InputError(f"{what} is {quoted(key)}; expected one of {known}", line)
    return table[key]


def only(kind: type[T], puzzle: Puzzle, target: str) -> T:
    """The puzzle, if it is of the one kind that a format holds."""
    if not isinstance(puzzle, kind):
        raise InputError(f"{target} holds only {kind.__name__} puzzles, not a {puzzle.kind}")
    return puzzle


def refuse_givens(puzzle: Puzzle, target: str, symbols: str | None = None) -> None:
    """Raise an error that names the first given cell, or the first with one of `symbols`."""
    for clue in Puzzle.clues(puzzle):
        if symbols is None or puzzle.givens[clue.cell] in symbols:
            raise InputError(f"{target} cannot hold {puzzle.describe(clue)}")
