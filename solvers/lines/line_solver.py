"""Presolve for run-length lines: all that single lines imply, repeated until nothing changes.

Each line is an automaton (`runs.states`) whose set of possible states is a bit field. The
fields of all rows lie side by side in one Python integer, so one shift moves every row on by a
cell, and one sweep there and back solves all rows at once. Rows and columns take turns.

A cell's *options* have a bit for each symbol that it may still hold, from `.` at bit 0. A *plane*
has one byte of every cell's options, so up to seven colours need just one.
"""

import re
from collections.abc import Sequence
from functools import cache

from ...core.geometry import EMPTY, FILLED, UNKNOWN
from ...encoder.runs import states

#: A line's runs, and their colours.
Clue = tuple[Sequence[int], str]
Planes = list[bytes]

_LEAP = re.compile(r"([^. ])(?=\.(?!\1)[^. ])")  # a block's end, with another colour after it


def solve_lines(
    rows: Sequence[Clue], cols: Sequence[Clue], symbols: str, known: str
) -> tuple[str, str] | None:
    """The grid and its `Answer.marks` as line logic settles them; None at a contradiction."""
    height, width, alphabet = len(rows), len(cols), EMPTY + symbols
    if any(sum(runs) > n for clues, n in ((rows, width), (cols, height)) for runs, _ in clues):
        return None
    across, down = (ParallelLines(clues, alphabet) for clues in (rows, cols))
    planes = down.sweep([known.encode().translate(table) for table in _to_planes(alphabet)])
    while (swept := across.sweep(turned := _transpose(planes, width))) != turned:
        planes = down.sweep(turned := _transpose(swept, height))
        if planes == turned:
            break
    return _written(planes, alphabet)


def _transpose(planes: Planes, width: int) -> Planes:
    return [b"".join([plane[c::width] for c in range(width)]) for plane in planes]


@cache
def _to_planes(alphabet: str) -> list[bytes]:
    """For each plane, a table from a grid's symbols to its bytes."""
    options = {ord(symbol): 1 << k for k, symbol in enumerate(alphabet)}
    options[ord(UNKNOWN)] = sum(options.values())
    shifts = range(0, len(alphabet), 8)
    return [bytes(options.get(code, 0) >> shift & 255 for code in range(256)) for shift in shifts]


def _joined(planes: Planes) -> Sequence[int]:
    return [int.from_bytes(parts, "little") for parts in zip(*planes)] if planes[1:] else planes[0]


def _written(planes: Planes, alphabet: str) -> tuple[str, str] | None:
    if 0 in (cells := _joined(planes)):
        return None
    symbols, marks = {}, {}
    for options in set(cells):
        is_settled = options.bit_count() == 1
        symbols[options] = alphabet[options.bit_length() - 1] if is_settled else UNKNOWN
        either = EMPTY, FILLED if is_settled else UNKNOWN
        marks[options] = "".join([either[options >> k & 1] for k in range(1, len(alphabet))])
    if isinstance(cells, bytes):
        return cells.decode("latin-1").translate(symbols), cells.decode("latin-1").translate(marks)
    return "".join(map(symbols.__getitem__, cells)), "".join(map(marks.__getitem__, cells))


@cache
def _ones_at(symbol: str) -> bytes:
    return bytes(b"01"[code == ord(symbol)] for code in range(256))


class ParallelLines:
    """The automata of parallel lines. Each has a field of whole bytes, with two bits to spare."""

    def __init__(self, clues: Sequence[Clue], alphabet: str) -> None:
        automata = [states(runs, colours) for runs, colours in clues]
        self.lines, self.symbols = len(clues), len(alphabet)
        self.step = (max(len(alphabet), *map(len, automata)) + 9) // 8  # bytes in a field
        self.bits = bits = 8 * self.step
        text = "".join([automaton.ljust(bits) for automaton in automata])

        def states_of(symbol: str, text: str = text) -> int:
            return int(text[::-1].encode().translate(_ones_at(symbol)), 2)

        self.skipping = states_of(EMPTY)
        self.filling = states_of(alphabet[1])
        #: The states of each further colour, by its bit.
        self.more = [(k, states_of(x)) for k, x in enumerate(alphabet) if k > 1 and x in text]
        self.leaping = states_of("^", _LEAP.sub("^", text)) if self.more else 0
        self.first = int("1".rjust(bits, "0") * self.lines, 2)
        every = self.skipping + self.filling + sum(own for _, own in self.more)
        self.last = every & ~(every >> 1)

    def narrowed(self, cells: Sequence[int]) -> list[int]:
        """Return the symbols that line logic leaves each cell, as a bit set for each."""
        planes = [bytes([x >> shift & 255 for x in cells]) for shift in range(0, self.symbols, 8)]
        return list(_joined(self.sweep(planes)))

    def sweep(self, planes: Planes) -> Planes:
        """Keep what some arrangement of each line allows, or leave no option where none does.

        A plane lists the first cell of every line, then the second of every line, and so on.
        """
        filling, skipping, more, leaping = self.filling, self.skipping, self.more, self.leaping
        step, size, top = self.step, self.lines * self.step, self.bits - 2
        first, second = self.first, self.first << 1  # in each field, as are the spare bits
        spare, last_spare = first << top, second << top
        spread = bytearray(len(planes[0]) * step)
        for index, plane in enumerate(planes):
            spread[index::step] = plane

        # Taking an option's bit from the spare bit sets the bits between them: a mask.
        forwards, now = [], first
        for start in range(0, len(spread), size):
            options = int.from_bytes(spread[start : start + size], "little")
            allowed = (spare - (options & first)) & skipping | (
                spare - (options & second)
            ) & filling
            following = now << 1 | now & skipping
            if more:
                following |= (now & leaping) << 2
                for k, own in more:
                    allowed |= (spare - (options >> k & first)) & own
            now = following & allowed
            forwards.append(now)

        # Adding ones up to a spare bit carries into it if and only if some state is left.
        ones, more_ones = spare - first, last_spare - first
        kept, now = [], self.last | self.last >> 1
        for reached in reversed(forwards):
            now &= reached
            skips = now & skipping
            options = ((skips + ones) & spare | ((now & filling) + more_ones) & last_spare) >> top
            if more:
                for k, own in more:
                    options |= (((now & own) + ones) & spare) >> (top - k)
                skips |= now >> 2 & leaping
            kept.append(options.to_bytes(size, "little"))
            now = now >> 1 | skips
        fields = b"".join(reversed(kept))
        return [fields[index::step] for index in range(len(planes))]
