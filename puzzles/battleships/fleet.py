"""The fleet: its layer, and how it is typed and written in an address."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from ...core import validate
from ...core.board import Board
from ...core.checking import regions
from ...core.geometry import EMPTY, FILLED, Rows, to_rows
from ...core.inputs import Array
from ...core.limits import MAX_SHAPE_CELLS
from ...core.puzzle import Puzzle
from ...errors import InputError, quoted
from ...kind.addresses import ADDRESS, Fields, Part
from ...kind.layers import Layer, per_puzzle
from ...notation.codes import BASE_36, Packed, Stream
from ...views.picture import Picture
from .polyominoes import (
    NAMED_FLEETS,
    Ship,
    cells_of,
    drawn,
    ship_with,
    ships_in,
    size_of,
    standard_form,
)

STANDARD_FLEET = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)


class Fleet(Layer[tuple[Ship, ...]]):
    """Each ship's length, or the rows of its shape. It is part of the rules, and no clue."""

    is_required = True

    takes = Sequence[int | Sequence[str]] | Array
    if TYPE_CHECKING:

        def __set__(self, puzzle: Puzzle, value: Sequence[int | Sequence[str]] | Array) -> None: ...

    def valid(self, value: Any) -> tuple[Ship, ...]:
        ships = validate.sequence(value, self.key)
        lengths = [1 if isinstance(ship, list | tuple | str) else ship for ship in ships]
        validate.numbers(lengths, self.key, least=1)
        rows = (row for ship in ships if isinstance(ship, list | tuple) for row in ship)
        cells = sum(len(row) for row in rows if isinstance(row, str))
        if cells > MAX_SHAPE_CELLS:
            cause = f"its shapes are drawn on {cells:,} cells"
            raise InputError(f"{self.key}: {cause}, more than the limit of {MAX_SHAPE_CELLS:,}")
        return tuple([x if type(x) is int else _valid_shape(x, i) for i, x in enumerate(ships)])

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        sizes = sorted(map(size_of, self.of(puzzle)), reverse=True)
        picture = picture.noting(f"fleet: {' '.join(map(str, sizes)) or 'none'}")
        return picture._replace(fleet=self._in_parts(puzzle))

    @per_puzzle
    def _in_parts(self, puzzle: Puzzle) -> tuple[tuple[Rows, int], ...]:
        """Return each different ship in parts, with how many there are, the largest first."""
        ships = sorted(Counter(self.of(puzzle)).items(), key=lambda each: -size_of(each[0]))
        longest = max(puzzle.height, puzzle.width)
        return tuple(
            (puzzle.spell(drawn(cells_of(ship))), number)
            for ship, number in ships
            if not isinstance(ship, int) or ship <= longest
        )


def _valid_shape(ship: Sequence[object], index: int) -> Rows:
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


def typed_fleet(text: str) -> list[Any]:
    """Return the ships in a list of lengths, shapes such as `##/#.`, and the names of fleets."""
    ships: list[Any] = []
    for word in text.replace(",", " ").split():
        if re.fullmatch(r"[#./]*#[#./]*", word):
            ships.append(word.split("/"))
        else:
            ships += ships_in(word) if word in NAMED_FLEETS else [validate.positive(word)]
    return ships


# ---- In an address


class FleetInAddress(Part):
    """The end of a body: `//` and a letter for a usual fleet, or else a count and each ship."""

    def __init__(self, fleet: Fleet) -> None:
        self.layers, self._fleet = [fleet], fleet

    def read(self, body: Stream, board: Board, before: Fields) -> Fields:
        if body.is_at_start:  # a fleet alone is a whole address, with nothing cut off
            body.ran_out = False
        text, presets = body.rest(), _presets()
        if text[:2] == "//" and text[2:] in presets:
            return {self._fleet.key: presets[text[2:]]}
        parts = text.split("/", 100_000)
        if len(parts) < 2 or parts[0] or parts[1] != str(len(parts) - 2):
            raise InputError(
                f"expected a fleet such as //d at the address's end, not {quoted(text)}"
            )
        return {self._fleet.key: sorted(map(_read_ship, parts[2:]), key=size_of, reverse=True)}

    def write(self, puzzle: Any) -> str:
        fleet = self._fleet.of(puzzle)
        for letter, preset in _presets().items():
            if Counter(map(standard_form, preset)) == Counter(map(standard_form, fleet)):
                return f"//{letter}"
        return f"/{len(fleet)}" + "".join(f"/{_write_ship(x)}" for x in sorted(fleet, key=size_of))


@cache
def _presets() -> Mapping[str, Sequence[Ship]]:
    return {
        "c": (3, 2, 2, 1, 1, 1),
        "d": STANDARD_FLEET,
        "e": (5, 4, 4, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1, 1),
        "t": ships_in("tetrominoes"),
        "p": ships_in("pentominoes"),
        "z": (),
    }


#: A ship's cells. Its text leaves out the zeros at the end.
_SHAPE = Packed((EMPTY, FILLED), 5)


def _read_ship(text: str) -> Ship:
    """A ship is its width, its height, and its cells."""
    if re.fullmatch("[1-9a-z]{2}[0-9a-v]{1,245}", text):
        width, height = int(text[0], 36), int(text[1], 36)
        cells = "".join(_SHAPE.read(Stream(text[2:]), 5 * len(text[2:]))).rstrip(EMPTY)
        if 0 < len(cells) <= width * height:
            return ship_with(cells_of(to_rows(cells, width)))
    raise InputError(f"expected a ship such as 31s or 22u in the fleet, not {quoted(text)}")


def _write_ship(ship: Ship) -> str:
    if isinstance(ship, int) and ship >= 36:
        raise InputError(f"{ADDRESS} cannot hold a ship of length {ship}")
    rows = drawn(cells_of(ship))
    if max(len(rows), len(rows[0])) >= 36:
        raise InputError(f"{ADDRESS} cannot hold a ship that is more than 35 cells across")
    return BASE_36[len(rows[0])] + BASE_36[len(rows)] + _SHAPE.write("".join(rows)).rstrip("0")
