"""The body of a rule sheet's puzz.link address, which has a code for each layer."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import Any

from ..core.checking import pieces
from ..core.geometry import DIGITS, UNKNOWN, Cell, neighbours
from ..core.parsing import streams
from ..core.parsing.streams import QUESTION, Stream, encode, in_rows
from ..core.puzzle import Puzzle
from ..errors import InputError
from .layers import Layer, Numbers, table_of
from .notation import ADDRESS, Link
from .rooms import InnerBorders, Rooms

Fields = dict[str, Any]


class Code:
    """A part of a body. This one is a number stream, with a slot for each cell."""

    def __init__(self, *layers: Layer[Any]) -> None:
        self.layers = layers

    @property
    def keys(self) -> list[str]:
        """The fields that it holds."""
        return [layer.key for layer in self.layers]

    def read(self, body: Stream, height: int, width: int, before: Fields) -> Sequence[Any]:
        """A value for each of its keys."""
        return [in_rows(told_or_not(body.slots(height * width)), height, width)]

    def write(self, puzzle: Any) -> str:
        """The reverse of `read`."""
        return stream_of([x for row in self.layers[0].of(puzzle) for x in row])


class Address:
    """A kind's `link`, from the site's names for it and its codes. See `Link` for the `options`."""

    def __init__(self, names: str, *codes: Code, **options: Any) -> None:
        self.names, self.codes, self.options = names.split(), codes, {"looks": (), **options}

    def link(self, kind: type[Puzzle]) -> Link:
        """The link that reads and writes this kind."""
        name, *aliases = self.names
        return Link(name, partial(self._read, kind), self._write, tuple(aliases), **self.options)

    def _read(self, kind: type[Puzzle], body: Stream, height: int, width: int) -> Puzzle:
        fields: Fields = {}
        for code in self.codes:
            fields.update(zip(code.keys, code.read(body, height, width, fields)))
        body.finish()
        return kind(**fields)

    def _write(self, puzzle: Puzzle) -> str:
        held = {"kind", "size", *(key for code in self.codes for key in code.keys)}
        for other in sorted(puzzle.to_dict(bare=True).keys() - held):
            raise InputError(f"{ADDRESS} cannot hold {'given cells' if other == 'grid' else other}")
        return "".join(code.write(puzzle) for code in self.codes)


def told_or_not(slots: Sequence[int | None]) -> list[int | str | None]:
    """Slots as the entries of `Numbers`."""
    return [UNKNOWN if slot == QUESTION else slot for slot in slots]


def stream_of(entries: Sequence[Any], most: int = 4095) -> str:
    """The number stream for such entries."""
    slots = [QUESTION if x == UNKNOWN else x for x in entries]
    return encode([held(slot, most) for slot in slots])


def held(number: Any, most: int) -> Any:
    """The number, unless it is too large for its code."""
    if (number or 0) > most:
        raise InputError(f"{ADDRESS} cannot hold the number {number}")
    return number


class Givens(Code):
    """The given digits, as a number stream."""

    keys = ["grid"]  # noqa: RUF012

    def write(self, puzzle: Any) -> str:
        return encode([DIGITS.find(x) + 1 or None for x in "".join(puzzle.given_rows)])


class UpToFour(Code):
    """A character is a number with up to two blanks after it, or else a run of blanks."""

    def read(self, body: Stream, height: int, width: int, before: Fields) -> Sequence[Any]:
        cells: list[int | str | None] = []
        while len(cells) < height * width and not body.lacks_next():
            if body.skip("."):
                cells.append(UNKNOWN)
            elif (code := body.digits(1, 36)) < 15:
                cells += [code % 5, *[None] * (code // 5)]
            else:
                cells += [None] * (code - 15)
        return [in_rows(cells, height, width)]

    def write(self, puzzle: Any) -> str:
        cells, body, at = [x for row in self.layers[0].of(puzzle) for x in row], "", 0
        while at < len(cells):
            blanks = next((i for i, x in enumerate(cells[at + 1 : at + 20]) if x is not None), 19)
            if cells[at] is None:
                body += encode(cells[at : (at := at + 1 + blanks)])
            elif cells[at] == UNKNOWN:
                body, at = body + ".", at + 1
            else:
                body += streams.DIGITS[held(cells[at], 4) + 5 * min(blanks, 2)]
                at += 1 + min(blanks, 2)
        return body


class Borders(Code):
    """A bit for each two neighbours, five to a character: those in rows, then those in columns.

    Borders within a room go to a second layer, if the kind's rules heed them.
    """

    def read(self, body: Stream, height: int, width: int, before: Fields) -> Sequence[Any]:
        borders: set[tuple[Cell, Cell]] = set()
        for pairs in _pairs(height, width):
            borders.update(pair for pair, bit in zip(pairs, body.packed(len(pairs), 2, 5)) if bit)

        def beside(a: Cell) -> list[Cell]:
            return [
                b for b in neighbours(a, height, width) if (min(a, b), max(a, b)) not in borders
            ]

        rooms = enumerate(pieces(product(range(height), range(width)), beside))
        labels = {cell: label for label, room in rooms for cell in room}
        inner: dict[Cell, str] = {}
        for a, b in borders:
            if labels[a] == labels[b]:
                inner[a] = "x" if a in inner else "r" if a[0] == b[0] else "b"
        return [table_of(labels, height, width), table_of(inner, height, width) if inner else None]

    def write(self, puzzle: Any) -> str:
        rooms, sets = self.layers[0].of(puzzle), _pairs(puzzle.height, puzzle.width)
        inner = {
            x for own in self.layers if isinstance(own, InnerBorders) for x in own.pairs(puzzle)
        }
        bits = (
            [rooms[r][c] != rooms[y][x] or ((r, c), (y, x)) in inner for (r, c), (y, x) in pairs]
            for pairs in sets
        )
        return "".join(streams.packed(each, 2, 5) for each in bits)


def _pairs(height: int, width: int) -> list[list[tuple[Cell, Cell]]]:
    return [
        [((r, c), (r + a, c + b)) for r, c in product(range(height - a), range(width - b))]
        for a, b in ((0, 1), (1, 0))
    ]


class ByRoom(Code):
    """A number stream with a slot for each room. It comes after the `Borders`."""

    def __init__(self, numbers: Numbers, rooms: Rooms) -> None:
        super().__init__(numbers)
        self.numbers, self.rooms = numbers, rooms

    def read(self, body: Stream, height: int, width: int, before: Fields) -> Sequence[Any]:
        table, firsts = before[self.rooms.key], dict[int, Cell]()
        for r, c in product(range(height), range(width)):
            firsts.setdefault(table[r][c], (r, c))
        numbers = zip(firsts.values(), told_or_not(body.slots(len(firsts))))
        return [table_of(dict(numbers), height, width)]

    def write(self, puzzle: Any) -> str:
        return stream_of([self.numbers.stated(puzzle).get(x) for x in self.numbers.spots(puzzle)])


class Outside(Code):
    """One number stream for several sides. Those of the columns come first."""

    def read(self, body: Stream, height: int, width: int, before: Fields) -> Sequence[Any]:
        lengths = [side for side in (width, height) for _ in self.layers[::2]]
        slots = (None if slot == QUESTION else slot for slot in body.slots(sum(lengths)))
        return [[next(slots) for _ in range(length)] for length in lengths]

    def write(self, puzzle: Any) -> str:
        return stream_of([x for side in self.layers for x in side.of(puzzle)], 255)
