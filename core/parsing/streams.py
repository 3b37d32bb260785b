"""The number streams inside puzz.link addresses."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from ...errors import InputError, quoted

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
#: A slot holds a number, `QUESTION` or nothing.
Slot = int | None
QUESTION = -1


class Stream:
    """An address's body, read from the left."""

    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        #: Whether more was asked for than the text holds. The format takes that as empty.
        self.ran_out = False

    def lacks_next(self) -> bool:
        """Whether the text ends where another value is due."""
        at_end = self._text[self._at : self._at + 1] in ("", "/")
        self.ran_out |= at_end
        return at_end

    def skip(self, symbols: str) -> bool:
        """Pass the next character if it is one of these."""
        found = self._text.startswith(tuple(symbols), self._at)
        self._at += found
        return found

    def digits(self, count: int, base: int) -> int:
        """The number in the next `count` characters."""
        text = self._text[self._at : self._at + count]
        if len(text) < count or text.strip(DIGITS[:base]):
            found = quoted(text) if text else "end"
            raise InputError(f"unexpected {found} at character {self._at + 1} of the puzzle's body")
        self._at += count
        return int(text, base)

    def slots(self, count: int) -> list[Slot]:
        """The next `count` slots. Those past the end of the text are empty."""
        slots: list[Slot] = []
        while len(slots) < count and not self.lacks_next():
            if self.skip("."):
                slots.append(QUESTION)
            elif self.skip("-"):
                slots.append(self.digits(2, 16))
            elif self.skip("+"):
                slots.append(self.digits(3, 16))
            else:
                value = self.digits(1, 36)
                slots += [value] if value < 16 else [None] * (value - 15)
        return slots[:count] + [None] * (count - len(slots))

    def rest(self) -> str:
        """All that has not been read."""
        return self._text[self._at :]

    def finish(self) -> None:
        """Refuse text that is left over, since it may be clues of a grid of another size."""
        if self.rest():
            raise InputError(f"the address goes on after its last clue: {quoted(self.rest())}")


def encode(slots: Iterable[Slot]) -> str:
    """The stream for these slots, whose numbers are below 256."""
    parts = []
    for slot, group in groupby(slots):
        count = len(list(group))
        if slot is None:
            parts.append("z" * (count // 20) + (DIGITS[15 + count % 20] if count % 20 else ""))
        else:
            parts.append(("." if slot == QUESTION else f"{'-' * (slot > 15)}{slot:x}") * count)
    return "".join(parts)
