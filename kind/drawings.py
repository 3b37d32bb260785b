"""The forms of answer that are drawings of lines: along the cells' sides, or between centres."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..core.checking import regions_between
from ..core.clue import Violation
from ..core.geometry import EMPTY, FILLED, UNKNOWN, Cell, Rows, place
from ..core.layout import Layout, lattice_layout
from ..core.puzzle import Puzzle
from ..core.validate import BLANKS
from ..errors import plural
from ..views.picture import Picture
from .answers import AnswerForm
from .layers import entries_of

if TYPE_CHECKING:
    from ..notation.document import Document
    from ..notation.tables import Table
    from ..notation.written import WrittenAnswer


class _Lines(AnswerForm):
    """A drawing of lines. See `Lattice` for its rows."""

    words: Mapping[str, str] = {FILLED: "drawn", EMPTY: "crossed out"}

    def names(self, layout: Layout) -> Mapping[str, str]:
        names = {"-": "line", "|": "line", "=": "double line", "H": "double line"}
        names |= {FILLED: "shaded cell", EMPTY: "cross"}
        return {symbol: names[symbol] for symbol in layout.written}

    def edges(self, puzzle: Puzzle, rows: Rows) -> list[tuple[Cell, Cell]]:
        edges = []
        for (y, x), symbol in entries_of(rows, EMPTY).items():
            if symbol != FILLED:
                down, right = (0, 1) if symbol in "-=" else (1, 0)
                ends = ((y - down) // 2, (x - right) // 2), ((y + down) // 2, (x + right) // 2)
                edges += [ends, ends] if symbol in "=H" else [ends]
        return edges

    def read(self, document: Document, puzzle: Puzzle) -> WrittenAnswer:
        from ..notation.drawings import read_drawing

        return read_drawing(document, puzzle)


class Fences(_Lines):
    """A drawing of lines along the cells' sides."""

    style = "fences"

    def layout(self, height: int, width: int) -> Layout:
        return lattice_layout(height, width, True)

    def collected(self, table: Table) -> Rows:
        """The table has a label for each cell's piece, and a line parts two labels that differ."""
        layout = self.layout(len(table), len(table[0]))
        labels = {(r, c): table[r][c] for r, c in layout.board.cells if table[r][c] not in BLANKS}
        pairs = map(layout.board.cells_at, layout.places)
        grid = (EMPTY if labels.get(a) == labels.get(b) else FILLED for a, b in pairs)
        return layout.rows("".join(grid))


class Areas(Fences):
    """Lines along the cells' sides that part the board into areas.

    People also write such an answer as a table with a label for each area.
    """

    def annotated(self, puzzle: Puzzle, picture: Picture) -> Picture:
        return picture._replace(ruled=max(puzzle.height, puzzle.width))

    def read(self, document: Document, puzzle: Puzzle) -> WrittenAnswer:
        from ..notation.drawings import read_labels
        from ..notation.written import WrittenAnswer

        table = read_labels(document, puzzle)
        return WrittenAnswer(self.collected(table)) if table else super().read(document, puzzle)


class Division(Fences):
    """Lines along the cells' sides that part the board into regions.

    People write such an answer as the size of its region in each cell, and pictures show that too.
    """

    def annotated(self, puzzle: Puzzle, picture: Picture) -> Picture:
        if UNKNOWN in "".join(picture.cells):
            return picture
        regions = regions_between(tuple(picture.cells))
        sizes = {cell: str(len(region)) for region in regions for cell in region}
        pencilled = frozenset(sizes.keys() - picture.labels.keys())
        return picture._replace(labels={**sizes, **picture.labels}, pencilled=pencilled)

    def read(self, document: Document, puzzle: Puzzle) -> WrittenAnswer:
        from ..notation.drawings import read_drawing, read_sizes

        table = read_sizes(document, puzzle)
        if table is None:
            return read_drawing(document, puzzle)
        return self._from_sizes(table, puzzle.answer_layout)

    def _from_sizes(self, table: Table, layout: Layout) -> WrittenAnswer:
        """A line parts two numbers that differ, and is open beside a cell that has no number."""
        from ..notation.written import WrittenAnswer

        sizes = {cell: int(x) for cell, x in entries_of(table, UNKNOWN).items()}

        def symbol(edge: Cell) -> str:
            cells = [cell for cell in layout.board.cells_at(edge) if layout.board.has(cell)]
            if len(cells) == 2 and not all(cell in sizes for cell in cells):
                return UNKNOWN
            return EMPTY if len(cells) == 2 and sizes[cells[0]] == sizes[cells[1]] else FILLED

        rows, faults = layout.rows("".join(map(symbol, layout.places))), []
        if len(sizes) == len(layout.board.cells):
            for region in regions_between(rows):
                if sizes[region[0]] != len(region):
                    has = f"has {plural(len(region), 'cell')}, not {sizes[region[0]]}"
                    places = tuple(map(layout.of_cell, region))
                    faults.append(
                        Violation("marks", f"the region at {place(region[0])} {has}", places)
                    )
        return WrittenAnswer(rows, tuple(faults))


class Links(_Lines):
    """A drawing of lines from one cell's centre to the next.

    With `shades`, a cell may be shaded too. With `doubles`, a line may be double.
    """

    style = "links"

    def __init__(self, shades: bool = False, doubles: bool = False) -> None:
        self.shades, self.doubles = shades, doubles
        if doubles:
            self.words = {FILLED: "drawn", "-": "single", "=": "double", EMPTY: "absent"}

    def layout(self, height: int, width: int) -> Layout:
        return lattice_layout(height, width, False, self.shades, self.doubles)

    def collected(self, table: Table) -> Rows:
        """A cell has the ways that its line goes, as in `ne`; or a bridge; or `x` for shading."""
        layout = self.layout(len(table), len(table[0]))
        drawing = [[EMPTY] * layout.width for _ in range(layout.height)]
        for r, c in layout.board.cells:
            ways, across, upright = _BRIDGES.get(table[r][c], (table[r][c], "-", "|"))
            if ways == "x":
                y, x = layout.of_cell((r, c))
                drawing[y][x] = FILLED
            for way, edge in zip("nesw", layout.board.sides((r, c))):
                if way in ways:
                    drawing[edge.y][edge.x] = across if edge.is_upright else upright
        return tuple(map("".join, drawing))


#: For a bridge in a collection, the ways that it goes, and its symbols across and upright.
_BRIDGES = {
    "1": ("ew", "-", "|"),
    "2": ("ew", "=", "H"),
    "a": ("ns", "-", "|"),
    "b": ("ns", "=", "H"),
}
