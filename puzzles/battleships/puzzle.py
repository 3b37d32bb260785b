"""A Battleships board as data, with its rule checker."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from ...core import validate
from ...core.checking import FilledCells, filled_sides, regions
from ...core.geometry import FILLED, Cell, Rows, place
from ...core.puzzle import Violation
from ...core.tallies import TalliedPuzzle
from ...errors import plural
from ...views.picture import Picture

STANDARD_FLEET = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)


@dataclass(frozen=True, kw_only=True)
class Battleships(TalliedPuzzle):
    """`fleet` lists the ships' lengths. In `grid`, a letter gives one part of a ship."""

    kind: ClassVar[str] = "battleships"
    symbols: ClassVar[Mapping[str, str]] = {
        ".": "water",
        "#": "ship part",
        "c": "submarine",
        "m": "middle part",
        "t": "top end",
        "b": "bottom end",
        "l": "left end",
        "r": "right end",
    }

    fleet: tuple[int, ...]

    def validate(self) -> tuple[int, int]:
        self.store(fleet=validate.numbers(self.fleet, "fleet", least=1))
        return super().validate()

    def broken_rules(self, rows: Rows) -> Iterator[Violation]:
        yield from self.broken_tallies(rows)
        ships = FilledCells(rows)
        if touching := list(self._touching(ships)):
            yield from touching  # Ships that touch or bend have no lengths to compare.
        elif self._found_at_least(ships) != self._ships_at_least:
            yield from self._fleet_differences(rows)

    def _touching(self, ships: FilledCells) -> Iterator[Violation]:
        for right in (1, -1):
            for r, c in ships.listed(ships.all & ships.at(1, right)):
                other = (r + 1, c + right)
                message = f"{place((r, c))} touches {place(other)} at a corner"
                yield Violation("no touching", message, ((r, c), other))

    def _found_at_least(self, ships: FilledCells) -> list[int]:
        """How many of the grid's ships have at least the length 1, 2, and so on.

        It walks along all of them at once, from their top or left ends.
        """
        counts, front = [], ships.all & ~ships.at(0, -1) & ~ships.at(-1, 0)
        while front:
            counts.append(front.bit_count())
            front = ships.onwards(front)
        return counts

    @cached_property
    def _ships_at_least(self) -> list[int]:
        """How many of the fleet's ships have at least the length 1, 2, and so on."""
        fleet = sorted(self.fleet)
        longest = min(max(fleet, default=0), self.height + self.width)
        return [len(fleet) - bisect_left(fleet, n) for n in range(1, longest + 1)]

    def _fleet_differences(self, rows: Rows) -> Iterator[Violation]:
        ships = regions(rows, FILLED)
        for length in sorted({*self.fleet, *map(len, ships)}, reverse=True):
            found, wanted = [s for s in ships if len(s) == length], self.fleet.count(length)
            if len(found) != wanted:
                message = f"the grid has {plural(len(found), 'ship')} of length {length}"
                cells = tuple(cell for ship in found for cell in ship)
                yield Violation("fleet", f"{message}, not {wanted}", cells)

    def symbol(self, rows: Sequence[str], cell: Cell) -> str:
        value = super().symbol(rows, cell)
        if value != FILLED:
            return value
        above, right, below, left = filled_sides(rows, cell)
        if (above and below) or (left and right):
            return "m"
        return "b" if above else "t" if below else "r" if left else "l" if right else "c"

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        fleet = " ".join(map(str, sorted(self.fleet, reverse=True)))
        return super().picture(rows)._replace(style="ships", footnote=f"fleet: {fleet or 'none'}")
