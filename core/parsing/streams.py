"""The codes inside puzz.link addresses and Simon Tatham's game IDs."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, product
from string import ascii_lowercase
from typing import TypeVar

from ...errors import InputError, quoted
from .numbers import side as checked_side

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
#: A slot holds a number, `QUESTION` or nothing.
Slot = int | None
QUESTION = -1
T = TypeVar("T")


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

    def packed(self, count: int, base: int, each: int) -> list[int]:
        """The next `count` digits, of which a character holds so many, the first as the highest."""
        found: list[int] = []
        while len(found) < count:
            value = 0 if self.lacks_next() else self.digits(1, base**each)
            found += [value // base**power % base for power in reversed(range(each))]
        return found[:count]

    def rest(self) -> str:
        """All that has not been read."""
        return self._text[self._at :]

    def finish(self) -> None:
        """Refuse text that is left over, since it may be clues of a grid of another size."""
        if self.rest():
            raise InputError(f"the address goes on after its last clue: {quoted(self.rest())}")


def encode(slots: Iterable[Slot]) -> str:
    """The stream for these slots, whose numbers are below 4096."""
    parts = []
    for slot, group in groupby(slots):
        count = len(list(group))
        if slot is None:
            parts.append("z" * (count // 20) + (DIGITS[15 + count % 20] if count % 20 else ""))
        else:
            sign = "+" if slot > 255 else "-" * (slot > 15)
            parts.append(("." if slot == QUESTION else sign + f"{slot:x}") * count)
    return "".join(parts)


def packed(digits: Sequence[int], base: int, each: int) -> str:
    """The text from which `Stream.packed` reads these digits."""
    groups = (enumerate(digits[start : start + each], 1) for start in range(0, len(digits), each))
    return "".join(DIGITS[sum(x * base ** (each - i) for i, x in group)] for group in groups)


def in_rows(cells: Sequence[T], height: int, width: int) -> list[list[T | None]]:
    """Cells in reading order as a table. Those past their end are empty."""
    padded = [*cells, *[None] * (height * width - len(cells))]
    return [padded[r * width : (r + 1) * width] for r in range(height)]


# ---- Game IDs


def runs_of_blanks(
    text: str, height: int, width: int, entry: str = r"\d{1,9}"
) -> list[list[int | str | None]]:
    """A table in which a small letter is a run of blanks, from `a` for one."""
    size = checked_side(height, "row", None) * checked_side(width, "column", None)
    cells: list[int | str | None] = []
    if stray := re.sub(f"{entry}|[a-z_]", "", text):
        raise InputError(f"unknown symbol {stray[0]!r} in the game ID")
    for code in re.findall(f"{entry}|[a-z]", text[: 10 * size]):
        cells += [None] * (int(code, 36) - 9) if code.islower() else [_entry(code)]
    if len(cells) != size:
        raise InputError(f"expected {size} cells, found {len(cells)}")
    return in_rows(cells, height, width)


def _entry(code: str) -> int | str:
    return int(code) if code.isdigit() else code


def marks_after_gaps(text: str, height: int, width: int, first: str) -> list[list[str | None]]:
    """A table in which a letter is a gap and a mark, from `first` for no gap. `z` has no mark."""
    size = checked_side(height, "row", None) * checked_side(width, "column", None)
    gaps, cells = (first + ascii_lowercase.removeprefix(first)), list[str | None]()
    for code in text[: size + 2]:
        if (gap := gaps.find(code.lower())) < 0:
            raise InputError(f"unknown symbol {code!r} in the game ID")
        cells += [None] * 25 if code in "zZ" else [*[None] * gap, code]
    if len(cells) != size + 1:  # one more marks the end
        raise InputError(f"expected {size} cells, found {len(cells) - 1}")
    return in_rows(cells, height, width)


def size_in(parameters: str, rest: str = "") -> tuple[int, int]:
    """The height and the width in a game's parameters, which end as `rest` allows."""
    if not (match := re.fullmatch(rf"(\d+)x(\d+)(?:{rest})(?:d\w)?", parameters)):
        raise InputError(f"this game has no parameters {quoted(parameters)}")
    return int(match[2]), int(match[1])


def rooms_between(text: str, side: int) -> list[list[int]]:
    """Rooms, from the walls between cells: first along each row, and then down each column.

    `_` is a wall, `a` to `y` are so many openings and a wall, and `z` is 26 openings.
    """
    if not re.fullmatch("[a-z_]+", text) or len(text) > 2 * side**2:
        raise InputError(f"expected the walls of a game ID, not {quoted(text)}")
    walls = "".join("." * (int(x, 36) - 9 if x != "_" else 0) + "|" * (x != "z") for x in text)
    pairs = [(r * side + c, r * side + c + 1) for r, c in product(range(side), range(side - 1))]
    pairs += [(r * side + c, (r + 1) * side + c) for c, r in product(range(side), range(side - 1))]
    if len(walls) != len(pairs) + 1:  # one more marks the end
        raise InputError(f"expected {len(pairs)} places for walls, found {len(walls) - 1}")
    rooms = list(range(side**2))
    for (a, b), wall in zip(pairs, walls):
        rooms = [rooms[a] if wall == "." and room == rooms[b] else room for room in rooms]
    return [rooms[r * side : (r + 1) * side] for r in range(side)]
