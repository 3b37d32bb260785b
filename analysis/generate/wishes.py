"""What a user may ask of a generated puzzle of any kind, and which wishes go together."""

from collections.abc import Collection, Mapping
from itertools import combinations
from typing import Any, NamedTuple

from ...core import validate
from ...core.geometry import EMPTY, Rows
from ...core.symmetry import check_symmetry, orbit_of
from ...core.words import indefinite, listed
from ...errors import OptionError, either, option, quoted
from ...kind.cell_layers import InCells
from ...kind.kind import Kind
from ...kind.layers import entries_of
from ...planting.themes import Theme
from ..steps.arguments import GRADES


class Wishes(NamedTuple):
    """The arguments of `generate` that have these names."""

    solvable_only: bool = False
    no_solution: bool = False
    minimal: bool = False
    difficulty: str | None = None
    symmetry: str | None = None
    mask: Rows | None = None
    clues: int | None = None

    def check(self, kind: type[Kind], options: Mapping[str, Any]) -> None:
        """Refuse wishes that cannot be met together, and options that the kind does not have."""
        asked = [name for name, value in self._asdict().items() if value not in (None, False)]
        for first, second in combinations(asked, 2):
            if first in ("solvable_only", "no_solution") or (
                first == "minimal" and second in ("symmetry", "mask")
            ):
                spelt = (
                    either("--solvable-only", "unique=False")
                    if first == "solvable_only"
                    else option(first)
                )
                raise OptionError(f"{spelt} does not go with {option(second)}; leave one out")
        if self.difficulty not in (None, *GRADES):
            cause = f"unknown grade {quoted(self.difficulty)}"
            raise OptionError(f"{cause}; choose from {', '.join(GRADES)}")
        if self.clues is not None and not (isinstance(self.clues, int) and self.clues > 0):
            raise OptionError(f"{option('clues')} must be 1 or more, not {quoted(self.clues)}")
        known = kind.option_names()
        for name in options:
            if name not in known:
                raise OptionError(_no_such_option(kind.kind, name, known))

    def size(
        self, kind: type[Kind], height: int | None, width: int | None
    ) -> tuple[int, int] | None:
        """Return the board's size, as it is stated or as the mask has it, if either does."""
        if (height is None) != (width is None):
            raise OptionError("give both a height and a width")
        if self.mask:
            margin = max((layer.margin for layer in kind.layers), default=0)
            shown = len(self.mask) - margin, len(self.mask[0]) - margin
            if height is not None and (height, width) != shown:
                raise OptionError(f"the mask is for {shown[0]}x{shown[1]}, not {height}x{width}")
            height, width = shown
        if height is None or width is None:
            return None
        if self.symmetry is not None:
            check_symmetry(self.symmetry, height, width)
        return validate.side(height, "row"), validate.side(width, "column")

    def theme(self, kind: type[Kind]) -> tuple[Theme | None, dict[str, Any]]:
        """Return the theme for the general search, and the parts that the kind's `plant` takes."""
        parts = {"symmetry": self.symmetry, "mask": self.mask, "clues": self.clues}
        parts = {name: value for name, value in parts.items() if value}
        if parts.keys() <= set(kind.option_names()):
            return None, parts
        if parts.keys() == {"symmetry"} and any(
            isinstance(x, InCells) and x.is_dense for x in kind.layers
        ):
            return None, {}  # with a clue in every cell, it has every symmetry
        if not self.mask:
            return Theme(self.symmetry, None, self.clues), {}
        cells, size = frozenset(entries_of(self.mask, EMPTY)), (len(self.mask), len(self.mask[0]))
        if len(cells) > (self.clues or len(cells)):
            raise OptionError(f"the mask has {len(cells)} clues, more than {self.clues}")
        if not all(orbit_of(cell, self.symmetry, *size) <= cells for cell in cells):
            raise OptionError(f"the mask lacks the symmetry {self.symmetry}")
        return Theme(None, cells), {}


def _no_such_option(kind: str, name: str, known: Collection[str]) -> str:
    if name == "size":
        return f"give the size as a height and a width, as in generate({kind!r}, 9, 9)"
    advice = f", or use {listed(list(map(option, known)), 'or')}" if known else ""
    return f"{option(name)} does not apply to {indefinite(kind)}; leave it out{advice}"
