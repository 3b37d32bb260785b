"""A Battleships board as data, with its rule checker."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from ...core import validate
from ...core.checking import FilledCells, filled_sides, regions
from ...core.geometry import EMPTY, FILLED, Cell, Rows, columns, place
from ...core.limits import MAX_SHAPE_CELLS
from ...core.puzzle import Violation
from ...errors import InputError, plural, quoted
from ...rules.tallies import TalliedPuzzle
from ...views.picture import Picture
from .polyominoes import Ship, cells_of, drawn, in_words, size_of

STANDARD_FLEET = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)


@dataclass(frozen=True, kw_only=True)
class Battleships(TalliedPuzzle):
    """`fleet` has each ship's length, or the rows of its shape. In `grid`, a letter is a part."""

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
        "F": "top left corner",
        "7": "top right corner",
        "L": "bottom left corner",
        "J": "bottom right corner",
    }

    fleet: tuple[Ship, ...]

    def validate(self) -> tuple[int, int]:
        ships = validate.sequence(self.fleet, "fleet")
        validate.numbers(
            [1 if isinstance(x, list | tuple | str) else x for x in ships], "fleet", least=1
        )
        rows = (row for ship in ships if isinstance(ship, list | tuple) for row in ship)
        if (cells := sum(len(row) for row in rows if isinstance(row, str))) > MAX_SHAPE_CELLS:
            cause = f"its shapes are drawn on {cells:,} cells"
            raise InputError(f"fleet: {cause}, more than the limit of {MAX_SHAPE_CELLS:,}")
        self.store(
            fleet=tuple([x if type(x) is int else _shape(x, i) for i, x in enumerate(ships)])
        )
        return super().validate()

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """How many cells each ship has. For a straight fleet, these are the lengths."""
        return tuple(map(size_of, self.fleet))

    @property
    def has_shapes(self) -> bool:
        """Whether some ship is given by its shape."""
        return self.sizes != self.fleet

    def broken_rules(self, rows: Rows) -> Iterator[Violation]:
        yield from self.broken_tallies(rows)
        if self.has_shapes:
            yield from self._broken_by_shapes(regions(rows, FILLED))
        elif touching := list(self._touching(ships := FilledCells(rows))):
            yield from touching  # Ships that touch or bend have no lengths to compare.
        elif self._found_at_least(ships) != self._ships_at_least:
            yield from self._fleet_differences(regions(rows, FILLED))

    def _broken_by_shapes(self, ships: list[list[Cell]]) -> Iterator[Violation]:
        owner = {cell: index for index, ship in enumerate(ships) for cell in ship}
        for (r, c), index in sorted(owner.items()):
            for other in ((r + 1, c - 1), (r + 1, c + 1)):
                if owner.get(other, index) != index:
                    yield _touch((r, c), other)
        yield from self._fleet_differences(ships)

    def _touching(self, ships: FilledCells) -> Iterator[Violation]:
        for right in (1, -1):
            for r, c in ships.listed(ships.all & ships.at(1, right)):
                yield _touch((r, c), (r + 1, c + right))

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
        fleet = sorted(self.sizes)
        longest = min(max(fleet, default=0), self.height + self.width)
        return [len(fleet) - bisect_left(fleet, n) for n in range(1, longest + 1)]

    def _fleet_differences(self, ships: list[list[Cell]]) -> Iterator[Violation]:
        found = defaultdict[Ship, list[list[Cell]]](list)
        for ship in ships:
            found[_likeness(ship)].append(ship)
        wanted = self._likenesses
        for form in sorted(dict.fromkeys([*wanted, *found]), key=size_of, reverse=True):
            if len(found[form]) != wanted[form]:
                message = f"the grid has {plural(len(found[form]), 'ship')} of {in_words(form)}"
                cells = tuple(cell for ship in found[form] for cell in ship)
                yield Violation("fleet", f"{message}, not {wanted[form]}", cells)

    @cached_property
    def _likenesses(self) -> Counter[Ship]:
        return Counter(x if isinstance(x, int) else _likeness(_cells(x)) for x in self.fleet)

    def symbol(self, rows: Sequence[str], cell: Cell) -> str:
        value = super().symbol(rows, cell)
        if value != FILLED:
            return value
        above, right, below, left = filled_sides(rows, cell)
        if (above and below) or (left and right):
            return "m"
        if (above or below) and (left or right):
            return ("L" if right else "J") if above else ("F" if right else "7")
        return "b" if above else "t" if below else "r" if left else "l" if right else "c"

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        fleet = " ".join(map(str, sorted(self.sizes, reverse=True))) or "none"
        picture = super().picture(rows)
        return picture._replace(style="ships", footnote=f"fleet: {fleet}", fleet=self._drawn)

    @cached_property
    def _drawn(self) -> tuple[tuple[Rows, int], ...]:
        """Each of the fleet's entries in parts, with how often it stands there, largest first."""
        ships = sorted(Counter(self.fleet).items(), key=lambda each: -size_of(each[0]))
        longest = max(self.height, self.width)
        return tuple(
            (self.spell(drawn(cells_of(ship))), number)
            for ship, number in ships
            if not isinstance(ship, int) or ship <= longest
        )


def _shape(ship: Sequence[object], index: int) -> Rows:
    what = f"fleet, entry {index + 1}"
    if isinstance(ship, str) or not (ship and ship[0] and isinstance(ship[0], str)):
        raise InputError(
            f'{what}: expected a length or rows such as ["##", "#."], not {quoted(ship)}'
        )
    size = validate.side(len(ship), "row"), validate.side(len(ship[0]), "column")
    rows = validate.grid(ship, what, FILLED + EMPTY, *size)
    if (pieces := len(regions(rows, FILLED))) != 1:
        cause = "its cells are not all joined by their sides" if pieces else "it has no cell"
        raise InputError(f"{what}: {cause}")
    return rows


def _touch(cell: Cell, other: Cell) -> Violation:
    message = f"{place(cell)} touches {place(other)} at a corner"
    return Violation("no touching", message, (cell, other))


def _cells(rows: Rows) -> list[Cell]:
    return regions(rows, FILLED)[0]


def _likeness(ship: list[Cell]) -> Ship:
    """What is the same for all of a ship's turns: a length, or one picture of it.

    It turns pictures, where the encoder turns cells, so that one slip cannot fool both.
    """
    cells, (down, across) = set(ship), (sorted(set(side)) for side in zip(*ship))
    if len(down) == 1 or len(across) == 1:
        return len(ship)
    rows = tuple("".join(FILLED if (r, c) in cells else EMPTY for c in across) for r in down)
    pictures = []
    for _ in range(4):
        rows = columns(rows[::-1])
        pictures += [rows, rows[::-1]]
    return min(pictures, key=lambda picture: (len(picture), picture))
