"""Connected regions, for the rule checkers. The encoder finds its own, by another method."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .geometry import Cell, place
from .puzzle import Violation


def regions(rows: Sequence[str], symbol: str) -> list[list[Cell]]:
    """The side-connected groups of the cells that hold `symbol`, largest first."""
    stride = len(rows[0]) + 1
    groups = sorted(_groups(rows, symbol), key=len, reverse=True)
    return [[divmod(at, stride) for at in sorted(group)] for group in groups]


def disconnection(rows: Sequence[str], symbol: str, what: str) -> Iterator[Violation]:
    """A violation for each group of `symbol` cells that is cut off from the largest one."""
    if len(_groups(rows, symbol)) > 1:
        for region in regions(rows, symbol)[1:]:
            message = f"the {what} at {place(region[0])} are disconnected from the rest"
            yield Violation("connectivity", message, tuple(region))


def _groups(rows: Sequence[str], symbol: str) -> list[list[int]]:
    # Blanks after each row and below the grid stop the walk, also where an index is negative.
    stride, wanted = len(rows[0]) + 1, ord(symbol)
    unseen = bytearray((" ".join(rows) + " " * (stride + 1)).encode())
    groups, start = [], 0
    while (start := unseen.find(wanted, start)) >= 0:
        unseen[start] = 0
        group = [start]
        for at in group:
            for near in (at - 1, at + 1, at - stride, at + stride):
                if unseen[near] == wanted:
                    unseen[near] = 0
                    group.append(near)
        groups.append(group)
    return groups
