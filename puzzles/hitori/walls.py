"""Chains of shaded cells that meet at their corners, on a board of at least two by two.

The unshaded cells fall apart if, and only if, a chain closes on itself or joins the border twice.
"""

from __future__ import annotations

_BORDER = -(10**9)


class Walls:
    """The chains so far, as a union-find forest. Cells are numbered from 1 in reading order."""

    def __init__(self, height: int, width: int) -> None:
        self._width, self._last_row = width, (height - 1) * width
        self._parent = {_BORDER: _BORDER}
        left, right = (-width - 1, width - 1), (-width + 1, width + 1)
        self._corners = [left, right, *[left + right] * (width - 2)]  # by number, modulo the width

    def would_close(self, cell: int) -> bool:
        """Whether shading this cell would cut the unshaded ones in two."""
        met = self._chains_at(cell)
        return len(set(met)) < len(met)

    def extend(self, cell: int) -> bool:
        """Shade a cell, unless that closes a wall. Return whether it was shaded."""
        met = self._chains_at(cell)
        if len(met) > 1 and len(set(met)) < len(met):
            return False
        root = self._parent[cell] = min(met) if met else cell  # so the border stays a root
        for chain in met:
            self._parent[chain] = root
        return True

    def _chains_at(self, cell: int) -> list[int]:
        parent, column, met = self._parent, cell % self._width, []
        if column < 2 or not self._width < cell <= self._last_row:
            met.append(_BORDER)
        for step in self._corners[column]:
            if (chain := cell + step) in parent:
                while (above := parent[chain]) != chain:
                    parent[chain] = chain = parent[above]
                met.append(chain)
        return met
