"""Colour nonogram: each line's runs are given with their colours."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from ..core import validate
from ..core.geometry import Rows
from ..core.layout import Layout, cell_layout
from ..core.puzzle import Solution
from ..kind.colours import Colours, Palette
from ..kind.kind import Kind
from ..kind.line_logic import LineLogic
from ..kind.making import PlantOption, Request, Strategy
from ..kind.run_clues import ColouredRunClues
from ..notation.tables import Table
from ..rules.runs import Runs
from ..views.colours import checked_count, palette


class ColorNonogram(Kind):
    """Colour cells so that each line has its clue's runs.

    `colors` maps names of one letter or digit to `#rrggbb`, and a solution holds those names.
    `rows` and `cols` hold the length and the colour of each run.
    """

    kind = "color-nonogram"
    task = "colour cells to reveal a picture"
    colors: Palette = Palette()
    rows: ColouredRunClues = ColouredRunClues("left")
    cols: ColouredRunClues = ColouredRunClues("top")
    answer = Colours()
    rules = (
        Runs(
            rows,
            cols,
            "each row and column has runs of its clue's lengths and colours, in that order, "
            "and only runs of one colour need a gap between them",
        ),
    )

    tuning = LineLogic()
    plant_options = {
        "colors": PlantOption(
            "in so many colours (default: 3), as for a nonogram",
            parse=validate.positive,
            alias="colours",
        ),
        "density": PlantOption("random cells, not blobs", "P", float),
    }

    @property
    def answer_layout(self) -> Layout:
        return cell_layout(self.height, self.width, "".join(self.colors))

    # ---- Generating

    def to_tables(self) -> tuple[Sequence[str], Sequence[Table]]:
        return [], []

    @classmethod
    def plant(cls, request: Request, colors: int = 3, density: float | None = None) -> Solution:
        """Blobs in patches of colour; or, given a `density`, independent cells."""
        from ..planting.pictures import in_colours, random_picture

        picture, colours = random_picture(request, density), palette(checked_count(colors))
        rows = in_colours(picture, "".join(colours), density is None, request)
        return cls._blank_in(colours, request).with_clues(rows, request)

    @classmethod
    def strategy(cls) -> Strategy:
        from ..planting.pictures import FillingCells

        return FillingCells()

    @classmethod
    def from_picture(cls, request: Request, rows: Rows, colors: Any, unique: bool) -> Solution:
        from ..planting.portrait import portrait

        return portrait(cls._blank_in(colors, request), rows, request, unique)

    @classmethod
    def small_options(cls, request: Request) -> Mapping[str, Any]:
        from ..planting.pictures import any_density

        return any_density(request)

    @classmethod
    def _blank_in(cls, colors: Mapping[str, str], request: Request) -> Self:
        return cls(colors=colors, rows=[None] * request.height, cols=[None] * request.width)
