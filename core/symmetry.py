"""The symmetries that the places of a puzzle's clues may have."""

from collections.abc import Callable

from ..errors import OptionError, quoted
from .geometry import Cell

#: For each symmetry, where it takes the cell (r, c) of a table with so many rows and columns.
SYMMETRIES: dict[str, Callable[[int, int, int, int], Cell]] = {
    "rotate": lambda r, c, height, width: (height - 1 - r, width - 1 - c),
    "quarter": lambda r, c, height, width: (c, height - 1 - r),
    "mirror": lambda r, c, height, width: (r, width - 1 - c),
    "diagonal": lambda r, c, height, width: (c, r),
}


def check_symmetry(name: str, height: int, width: int) -> None:
    """Refuse a symmetry that is not known, or that a board of this size cannot have."""
    if name not in SYMMETRIES:
        raise OptionError(f"unknown symmetry {quoted(name)}; choose from {', '.join(SYMMETRIES)}")
    if name in ("quarter", "diagonal") and height != width:
        raise OptionError(f"the symmetry {name} needs a square board, not {height}x{width}")


def orbit_of(cell: Cell, symmetry: str | None, height: int, width: int) -> frozenset[Cell]:
    """Return a cell and all those to which a symmetry takes it."""
    cells = [cell]
    while symmetry and (image := SYMMETRIES[symmetry](*cells[-1], height, width)) != cell:
        cells.append(image)
    return frozenset(cells)
