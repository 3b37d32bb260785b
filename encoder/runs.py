"""The ways in which a line's blocks can lie. A *block* is one run that a clue asks for.

In black and white, every block has the colour `#`. What is *known* of a line is a mark for each of
its variables, one layer after another: `#` true, `.` false, `?` open.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import compress, count, pairwise
from operator import mul

from ..core.geometry import EMPTY, FILLED, to_rows
from .constraints import AnyLine, Line

#: For each block, the positions at which it can start, in rising order.
Starts = list[list[int]]

_MAY_FILL, _MAY_SKIP = str.maketrans("#?.", "110"), str.maketrans("#?.", "011")


@lru_cache(maxsize=1024)
def gaps(colours: str) -> tuple[int, ...]:
    """For each block, the empty cells that must come before it: one, after its own colour."""
    return tuple(int(before == colour) for before, colour in pairwise(EMPTY + colours))


def slack(line: AnyLine) -> int:
    """How far the blocks can move. Below 0, they do not fit."""
    return len(line.cells) - sum(line.runs) - sum(gaps(line.colours))


def by_colour(line: AnyLine, known: str) -> dict[str, str]:
    """What is known of each of the line's layers."""
    if isinstance(line, Line):
        return {FILLED: known}
    return dict(zip(line.layers, to_rows(known, len(line.cells))))


def block_starts(line: AnyLine, known: str) -> Starts:
    """Where each block starts in some arrangement that fits `known`; nothing if none fits."""
    if slack(line) < 0:
        return []
    runs, colours, marks = line.runs, line.colours, by_colour(line, known)
    forwards = _reachable(runs, colours, marks)
    backwards = _reachable(runs[::-1], colours[::-1], {c: x[::-1] for c, x in marks.items()})
    starts = []
    for run, ahead, behind in zip(runs, forwards, reversed(backwards)):
        both = ahead & int(f"{behind:0{len(line.cells) - run + 1}b}"[::-1], 2)
        starts.append(list(compress(count(), map("1".__eq__, reversed(f"{both:b}")))))
    return starts if all(starts) else []


def _reachable(runs: Sequence[int], colours: str, marks: Mapping[str, str]) -> list[int]:
    """For each block, as a bit set, the starts that the blocks before it allow."""
    may_fill, may_skip = {}, -1
    for colour, layer in marks.items():
        may_fill[colour] = int(layer.translate(_MAY_FILL)[::-1], 2)
        may_skip &= int(layer.translate(_MAY_SKIP)[::-1], 2)
    reachable, at = [], 1
    for run, colour, gap in zip(runs, colours, gaps(colours)):
        at = (at & may_skip) << 1 if gap else at
        at |= ((at & may_skip) + may_skip) ^ may_skip  # a carry runs along the cells skipped
        fits = may_fill[colour]
        for offset in range(run):
            at &= fits >> offset
        reachable.append(at)
        at <<= run
    return reachable


def states(runs: Sequence[int], colours: str) -> str:
    """A line's automaton, as the symbol that leads into each state: runs 2 1 give `.##.#.`.

    It begins in the first state, and the last two accept.
    """
    return EMPTY.join(["", *map(mul, colours, runs), ""])


def moves(symbols: str) -> list[tuple[int, int]]:
    """The automaton's steps: staying in a gap, going on, and from one colour to another."""
    spaces = [s for s, symbol in enumerate(symbols) if symbol == EMPTY]
    leaps = [(s - 1, s + 1) for s in spaces[1:-1] if symbols[s - 1] != symbols[s + 1]]
    return [*((s, s) for s in spaces), *pairwise(range(len(symbols))), *leaps]
