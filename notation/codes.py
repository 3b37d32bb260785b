"""Two-way codes between a list of entries and the text of a puzz.link address.

A code is declared once, and both reads and writes, so the two directions cannot disagree. An entry
is a number, a text such as `?`, a tuple, or None for a blank.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from ..core.geometry import UNKNOWN
from ..errors import InputError, quoted

T = TypeVar("T")

#: The digits of every base up to 36.
BASE_36 = "0123456789abcdefghijklmnopqrstuvwxyz"


class Stream:
    """An address's body, read from the left."""

    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        #: Whether more was asked for than the text holds. The format takes that as empty.
        self.ran_out = False

    @property
    def is_at_start(self) -> bool:
        """Whether nothing has been read."""
        return self._at == 0

    @property
    def is_at_end(self) -> bool:
        """Whether nothing is left but what sticks to a copied address, such as `.0`."""
        return self._text[self._at :].removeprefix(".0").strip(".)]") == ""

    def lacks_next(self) -> bool:
        """Return whether the text ends, or its part before a slash does, where a value is due."""
        at_end = self.peek(1) in ("", "/")
        self.ran_out |= at_end
        return at_end

    def peek(self, count: int) -> str:
        """Return the next few characters, and leave them unread."""
        return self._text[self._at : self._at + count]

    def skip(self, token: str) -> bool:
        """Pass over this text if it comes next, and return whether it did."""
        if not self._text.startswith(token, self._at):
            return False
        self._at += len(token)
        return True

    def digits(self, count: int, base: int) -> int:
        """Read the number in the next `count` characters."""
        text = self.peek(count)
        if len(text) < count or text.strip(BASE_36[:base]):
            raise self.unexpected(count)
        self._at += count
        return int(text, base)

    def unexpected(self, count: int) -> InputError:
        """Return the error for the next few characters."""
        found = quoted(self.peek(count)) if self.peek(count) else "end"
        return InputError(f"unexpected {found} at character {self._at + 1} of the puzzle's body")

    def rest(self) -> str:
        """Read all that is left."""
        rest, self._at = self._text[self._at :], len(self._text)
        return rest


class NoTokenError(InputError):
    """A code cannot write the entry at this `index`."""

    index = 0


def _no_token(entries: Sequence[Any], index: int) -> NoTokenError:
    error = NoTokenError(f"a puzz.link address cannot hold {quoted(entries[index])}")
    error.index = index
    return error


class Code(ABC):
    """A way to write a list of entries as text."""

    @abstractmethod
    def read(self, body: Stream, count: int) -> list[Any]:
        """Read so many entries. Those past the end of the text are blank."""

    @abstractmethod
    def write(self, entries: Sequence[Any]) -> str:
        """Return the text from which `read` gives these entries, or raise a `NoTokenError`."""


class Number(NamedTuple):
    """The tokens that are a `prefix` and a number of so many `digits`.

    With a `unit`, the entry is a text: the number and then the unit, as in `2n`.
    """

    prefix: str
    digits: int
    base: int = 16
    unit: str = ""

    def entry(self, number: int) -> int | str:
        """Return the entry that a token with this number stands for."""
        return f"{number}{self.unit}" if self.unit else number

    def token(self, entry: object) -> str | None:
        """Return the token for an entry, or None if it is none of these."""
        text = str(entry).removesuffix(self.unit)
        if not text.isdecimal() or self.entry(int(text)) != entry:
            return None
        number, digits = int(text), ""
        for _ in range(self.digits):
            number, digit = divmod(number, self.base)
            digits = BASE_36[digit] + digits
        return None if number else self.prefix + digits


class Tokens(Code):
    """A text of tokens. Each is in the `table`, with the entries that it stands for, or a `Number`.

    Writing takes the token that covers the most entries, and of equal ones the first. Where the
    last token may `overshoot`, it can stand for blanks that lie past the end of the list.
    """

    def __init__(
        self, table: Mapping[str, Sequence[Any]], *numbers: Number, overshoot: int = 0
    ) -> None:
        self._table, self._numbers, self._overshoot = table, numbers, overshoot
        self._token_lengths = sorted(set(map(len, table)), reverse=True)
        self._tokens = {tuple(entries): token for token, entries in reversed([*table.items()])}
        self._most_entries = max(map(len, self._tokens), default=0)

    def read(self, body: Stream, count: int) -> list[Any]:
        entries: list[Any] = []
        while len(entries) < count and not body.lacks_next():
            entries += self._read_token(body)
        return entries[:count] + [None] * (count - len(entries))

    def _read_token(self, body: Stream) -> Sequence[Any]:
        for length in self._token_lengths:
            token = body.peek(length)
            if token in self._table:
                body.skip(token)
                return self._table[token]
        for number in sorted(self._numbers, key=lambda each: -len(each.prefix)):
            if body.skip(number.prefix):
                return [number.entry(body.digits(number.digits, number.base))]
        raise body.unexpected(1)

    def write(self, entries: Sequence[Any]) -> str:
        tokens, at = [], 0
        while at < len(entries):
            token, covered = self._write_token(entries, at)
            tokens.append(token)
            at += covered
        return "".join(tokens)

    def _write_token(self, entries: Sequence[Any], at: int) -> tuple[str, int]:
        """Return the token for the entries from `at` on, and how many of them it covers."""
        ahead = tuple(entries[at : at + self._most_entries])
        if entries[at] is not None and len(ahead) < self._most_entries:
            ahead += (None,) * self._overshoot
        for length in range(len(ahead), 0, -1):
            if ahead[:length] in self._tokens:
                return self._tokens[ahead[:length]], length
        for number in self._numbers:
            if token := number.token(entries[at]):
                return token, 1
        raise _no_token(entries, at)


class Packed(Code):
    """A code with several entries in each character, each a digit: its index in `values`.

    The first entry is the highest digit, and the first of the `values` is the blank.
    """

    def __init__(self, values: Sequence[Any], each: int) -> None:
        self._values, self._base, self._each = list(values), len(values), each

    def read(self, body: Stream, count: int) -> list[Any]:
        base, entries = self._base, list[Any]()
        while len(entries) < count:
            number = 0 if body.lacks_next() else body.digits(1, base**self._each)
            for power in reversed(range(self._each)):
                entries.append(self._values[number // base**power % base])
        return entries[:count]

    def write(self, entries: Sequence[Any]) -> str:
        text = []
        for start in range(0, len(entries), self._each):
            number = 0
            for at in range(start, start + self._each):
                entry = entries[at] if at < len(entries) else self._values[0]
                if entry not in self._values:
                    raise _no_token(entries, at)
                number = number * self._base + self._values.index(entry)
            text.append(BASE_36[number])
        return "".join(text)


def blanks(first: str) -> dict[str, Sequence[None]]:
    """Return the tokens for runs of blanks: the letter `first` for one, and so on up to `z`."""
    letters = BASE_36[BASE_36.index(first) :]
    return {letter: (None,) * length for length, letter in enumerate(letters, 1)}


def in_rows(cells: Sequence[T], height: int, width: int) -> list[list[T | None]]:
    """Return cells in reading order as a table. Those past their end are blank."""
    padded = [*cells, *[None] * (height * width - len(cells))]
    return [padded[r * width : (r + 1) * width] for r in range(height)]


# ---- The codes that many of the site's kinds share

#: Numbers up to 4095, `?` and blanks.
NUMBERS = Tokens(blanks("g") | {".": [UNKNOWN]}, Number("", 1), Number("-", 2), Number("+", 3))
#: Numbers up to 255 and blanks, as they stand outside a board. There `?` is as good as a blank.
SMALL_NUMBERS = Tokens(blanks("g") | {".": [None]}, Number("", 1), Number("-", 2))
#: Numbers up to 4, each with up to two blanks after it in the same character.
UP_TO_FOUR = Tokens(
    blanks("g")
    | {".": [UNKNOWN]}
    | {BASE_36[5 * gap + n]: [n, *[None] * gap] for gap in range(3) for n in range(5)},
    overshoot=2,
)
#: Truth values, five to a character.
BITS = Packed((False, True), 5)
