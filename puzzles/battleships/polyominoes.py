"""A ship's shape as its cells, with its turns and mirror images."""

from collections.abc import Iterable, Sequence

from ...core.geometry import EMPTY, FILLED, Cell, Rows

#: Cells in reading order, moved so that the first row and the first column have one.
Shape = tuple[Cell, ...]
#: A fleet's entry: a length, or the rows of a shape.
Ship = int | Rows

NAMED_FLEETS = {
    "tetrominoes": "#### ##/## ###/#.. ###/.#. ##./.##",
    "pentominoes": """.##/##./.#. ##### ####/#... ##../.### ###/##. ###/.#./.#.
        #.#/### #../#../### #../##./.## .#./###/.#. ####/.#.. ##./.#./.##""",
}


def ships_in(name: str) -> list[Ship]:
    """One of the named fleets."""
    return [ship_with(cells_of(ship.split("/"))) for ship in NAMED_FLEETS[name].split()]


def cells_of(ship: int | Sequence[str]) -> Shape:
    """A ship's cells as it is written. A length lies across."""
    if isinstance(ship, int):
        return tuple((0, c) for c in range(ship))
    return _moved((r, c) for r, row in enumerate(ship) for c, x in enumerate(row) if x == FILLED)


def size_of(ship: Ship) -> int:
    """How many cells a ship has."""
    return ship if isinstance(ship, int) else "".join(ship).count(FILLED)


def corners_of(ship: Ship) -> int:
    """How many of the points where grid lines cross a ship touches."""
    if isinstance(ship, int):
        return 2 * (ship + 1)
    return len({(r + a, c + b) for r, c in cells_of(ship) for a in (0, 1) for b in (0, 1)})


def drawn(shape: Shape) -> Rows:
    """A shape, drawn."""
    height, width, cells = *extent(shape), set(shape)
    return tuple(
        "".join(FILLED if (r, c) in cells else EMPTY for c in range(width)) for r in range(height)
    )


def ship_with(shape: Shape) -> Ship:
    """The fleet's entry for a shape: its length, if it is straight."""
    return len(shape) if extent(shape) in ((1, len(shape)), (len(shape), 1)) else drawn(shape)


def extent(shape: Shape) -> tuple[int, int]:
    """A shape's height and width."""
    return shape[-1][0] + 1, max(c for _, c in shape) + 1


def turns(shape: Shape) -> list[Shape]:
    """Each different way in which a shape can be turned and mirrored, in a fixed order."""
    flips = [(down, right) for down in (1, -1) for right in (1, -1)]
    upright = [[(down * r, right * c) for r, c in shape] for down, right in flips]
    return sorted({*map(_moved, upright), *(_moved((c, r) for r, c in x) for x in upright)})


def standard_form(ship: Ship) -> Ship:
    """One entry for all the ways to write a ship."""
    return ship if isinstance(ship, int) else ship_with(turns(cells_of(ship))[0])


def in_words(ship: Ship) -> str:
    """What sets a ship apart, as in "a ship of ..."."""
    return f"length {ship}" if isinstance(ship, int) else f"the shape [{'/'.join(ship)}]"


def _moved(cells: Iterable[Cell]) -> Shape:
    listed = sorted(cells)
    top, left = listed[0][0], min(c for _, c in listed)
    return tuple((r - top, c - left) for r, c in listed)
