"""What a format is, what it is handed, and the helpers that readers and writers share."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from ..core.extensions import extension_of
from ..core.files import read_text, source_name
from ..core.limits import MAX_LINES
from ..core.puzzle import Puzzle
from ..errors import InputError, quoted

T = TypeVar("T")
P = TypeVar("P", bound=Puzzle)
#: What a reader yields for each puzzle of a file, so that a bad one does not lose the others.
Entry = Puzzle | InputError

_HEAD = 100_000


class Format(NamedTuple):
    """A file format.

    `matches(document)` says whether the content looks like it, and never raises. `read(document)`
    yields the puzzles. `write(puzzle)` gives one puzzle's text, or raises an `InputError` that
    names what the format cannot hold. `join` makes one file of several such texts.

    A format of bare numbers has no sign that `matches` could be sure of. It has `weigh(document)`
    too, which gives the puzzle with what speaks against it.
    """

    summary: str
    extensions: tuple[str, ...]
    matches: Callable[[Document], bool]
    read: Callable[[Document], Iterator[Entry]]
    write: Callable[[Puzzle], str] | None = None
    join: Callable[[Sequence[str]], str] | None = None
    weigh: Callable[[Document], Reading] | None = None
    #: Whether its sign is only some labels, which a typed puzzle of another kind may have too.
    is_loose: bool = False

    @classmethod
    def of_bare_numbers(
        cls,
        summary: str,
        extensions: tuple[str, ...],
        matches: Callable[[Document], bool],
        weigh: Callable[[Document], Reading],
        write: Callable[[Puzzle], str] | None = None,
    ) -> Format:
        """A format that is detected by evidence, and needs none when the user names it."""

        def read(document: Document) -> Iterator[Entry]:
            yield weigh(document).puzzle

        return cls(summary, extensions, matches, read, write, weigh=weigh)


class Reading(NamedTuple):
    """One way to read bare numbers as a puzzle."""

    puzzle: Puzzle
    #: Why this is unlikely to be what the file means. Without a doubt, the reading is sound.
    doubt: str | None = None
    #: What the content cannot show, and how to choose otherwise.
    assumption: str | None = None
    #: The puzzle that the other choice gives.
    alternative: Puzzle | None = None
    #: How far the evidence is off, to rank the doubtful readings of one kind.
    miss: int = 0
    #: Where the doubt arises.
    line: int | None = None


class TextLine(NamedTuple):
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
        """The file's extension in lower case, with its dot. That of `a.non.gz` is `.non`."""
        return extension_of(self.source)

    @cached_property
    def head(self) -> str:
        """The start of the text, which is all that detection looks at."""
        return self.text[:_HEAD]

    def has(self, pattern: str) -> bool:
        """Whether the head has a match, in any letter case, with `^` and `$` at each line."""
        return re.search(pattern, self.head, re.IGNORECASE | re.MULTILINE) is not None

    def lines(self) -> Iterator[TextLine]:
        """The lines, one at a time, so that a huge file can be refused early."""
        text, start, number = self.text, 0, 1
        while start < len(text):
            end = text.find("\n", start)
            end = len(text) if end < 0 else end
            yield TextLine(number, text[start:end].strip())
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


def assuming(puzzle: P, *assumptions: str | None) -> P:
    """Return the puzzle with a record of what was assumed to read it. None stands for nothing."""
    if not any(assumptions):
        return puzzle
    stated = filter(None, (*puzzle.assumptions, *assumptions))
    return puzzle.as_read(assumptions=tuple(dict.fromkeys(stated)))


def skip(pattern: re.Pattern[str], text: str, at: int) -> int:
    """The position after what `pattern` matches at `at`."""
    match = pattern.match(text, at)
    return match.end() if match else at


def open_document(path: str, kind: str | None = None) -> Document:
    """Read a file, or standard input for `-`."""
    return checked_document(read_text(path), source_name(path), kind)


def checked_document(text: str, source: str, kind: str | None = None) -> Document:
    """The document of a file's text, if that is within the limits."""
    if text.count("\n") > MAX_LINES:
        raise InputError(f"more lines than the limit of {MAX_LINES:,}", source=source)
    return Document(text, source, kind)


def attempt(make: Callable[[], Puzzle], line: int | None, name: str | None = None) -> Entry:
    """The puzzle that `make` returns, or its error, placed at `line` unless it knows better."""
    try:
        return make()
    except InputError as error:
        return error.at(line, name=name)


def puzzles_or_raise(entries: Iterable[Entry]) -> Iterator[Puzzle]:
    """The puzzles, up to the first error, which is raised."""
    for entry in entries:
        if isinstance(entry, InputError):
            raise entry
        yield entry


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
