"""Presolve for run-length lines: all that single lines imply, repeated until nothing changes.

Each line is an automaton (`lines.states`) whose set of possible states is a bit field. The
fields of all rows lie side by side in one Python integer, so one shift moves every row on by a
cell, and one sweep there and back solves all rows at once. Columns take the next turn.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...core.limits import Deadline
from ...encoder.lower.lines import states

_FILLING, _SKIPPING = str.maketrans("#. ", "100"), str.maketrans("#. ", "010")
# A cell is one byte: bit 0 says that it may be filled, bit 1 that it may be empty.
_TO_BYTES = bytes.maketrans(b"#.?", b"\1\2\3")
_TO_SYMBOLS = bytes.maketrans(b"\1\2\3", b"#.?")


def solve_lines(
    rows: Sequence[Sequence[int]], cols: Sequence[Sequence[int]], known: str, deadline: Deadline
) -> str | None:
    """The grid as far as line logic settles it, or None if the clues contradict each other."""
    height, width = len(rows), len(cols)
    for clues, length in ((rows, width), (cols, height)):
        if any(sum(runs) + len(runs) - 1 > length for runs in clues):
            return None
    across, down = _Lines(rows, deadline), _Lines(cols, deadline)
    cells = known.encode().translate(_TO_BYTES)
    while True:
        by_rows = _transpose(across.sweep(_transpose(cells, width)), height)
        cells = down.sweep(by_rows)
        if 0 in cells:
            return None
        if cells == by_rows:
            return cells.translate(_TO_SYMBOLS).decode()


def _transpose(cells: bytes, width: int) -> bytes:
    return b"".join([cells[c::width] for c in range(width)])


class _Lines:
    """The automata of parallel lines. Each has a field of whole bytes, with two bits to spare."""

    def __init__(self, clues: Sequence[Sequence[int]], deadline: Deadline) -> None:
        automata = [states(runs) for runs in clues]
        self.deadline = deadline
        self.lines = len(clues)
        self.step = (max(map(len, automata)) + 9) // 8  # bytes in a field
        self.bits = bits = 8 * self.step
        text = "".join([automaton.ljust(bits) for automaton in automata])[::-1]
        self.filling = int(text.translate(_FILLING), 2)
        self.skipping = int(text.translate(_SKIPPING), 2)
        self.first = int("1".rjust(bits, "0") * self.lines, 2)
        every = self.filling | self.skipping
        self.last = every & ~(every >> 1)

    def sweep(self, cells: bytes) -> bytes:
        """Keep what some arrangement of each line allows, or leave 0 where none does.

        `cells` lists the first cell of every line, then the second of every line, and so on.
        """
        filling, skipping, first, bits = self.filling, self.skipping, self.first, self.bits
        size, check = self.lines * self.step, self.deadline.check
        spread = bytearray(len(cells) * self.step)
        spread[:: self.step] = cells

        forwards, now = [], first
        for start in range(0, len(spread), size):
            options = int.from_bytes(spread[start : start + size], "little")
            may_fill, may_skip = options & first, options >> 1 & first
            allowed = ((may_fill << bits) - may_fill) & filling
            allowed |= ((may_skip << bits) - may_skip) & skipping
            now = (now << 1 | now & skipping) & allowed
            forwards.append(now)
        check()

        # Adding a field of ones carries into the spare bit if and only if some state is left.
        spare = first << (bits - 2)
        ones = spare - first
        kept, now = [], self.last | self.last >> 1
        for reached in reversed(forwards):
            now &= reached
            skips = now & skipping
            options = ((now ^ skips) + ones) & spare | ((skips + ones) & spare) << 1
            kept.append((options >> (bits - 2)).to_bytes(size, "little"))
            now = now >> 1 | skips
        return b"".join(reversed(kept))[:: self.step]
