"""All that a view needs to know about a grid."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .icons import Icon
from .ornaments import Ornament

Cell = tuple[int, int]
#: The cells to draw: each a row, a column and a symbol.
Cells = Sequence[tuple[int, int, str]]
#: A piece of text and its style on a terminal.
Span = tuple[str, str]

SIDES = (-1, 0), (0, 1), (1, 0), (0, -1)
#: Where lines meet, by their ways: 1 up, 2 right, 4 down, 8 left.
JOINTS = "■╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
ARROWS = "↑→↓←"  #: which may end a label
_IN_ASCII = str.maketrans(f"{ARROWS}\u00d7\u00f7\u2212", "^>v<x/-")
_MOST_DRAWN = 5  # equal ships


class Drawing(NamedTuple):
    """A grid and its clues.

    `cells` has a string a row: `?` open, `.` empty, `#` filled, `S` a path's end, and
    `c m t b l r F 7 L J` the parts of ships. `style` is "blocks", "path" or "ships". With a
    `palette`, a filled cell is the name of one of its colours. In the style "symbols", a cell
    shows its own character, and in the style "diagonals" it is `/` or `\\`.

    "fences" has lines along the cells' sides, and "links" between their centres. There `cells` is a
    lattice of `- | = H # . ?` with cell (r, c) at (2r + 1, 2c + 1), on which `givens`, `marked` and
    `noted` lie too. All else is in the board's rows and columns.
    """

    cells: Sequence[str]
    givens: frozenset[Cell] = frozenset()
    title: str = ""
    style: str = "blocks"
    row_clues: Sequence[Sequence[int]] = ()
    col_clues: Sequence[Sequence[int]] = ()
    numbers: Sequence[Sequence[int | None]] = ()
    ruled: int = 0  #: every so many grid lines, one is heavier
    footnote: str = ""
    marked: frozenset[Cell] = frozenset()
    marked_rows: frozenset[int] = frozenset()
    marked_cols: frozenset[int] = frozenset()
    palette: Mapping[str, str] | None = None
    row_inks: Sequence[str] = ()  #: for each clue, the colours of its numbers
    col_inks: Sequence[str] = ()
    fleet: Sequence[tuple[Sequence[str], int]] = ()  #: each ship's cells, and how many there are
    noted: frozenset[Cell] = frozenset()  #: more faintly than those that are marked
    has_key: bool = False  #: whether to number the lines and name the colours, for words about them
    labels: Mapping[Cell, str] = {}  #: a clue in the middle of a cell
    has_lists: bool = False  #: whether each character of a label is a number of its own
    pencilled: frozenset[Cell] = frozenset()  #: the labels that are no clues, but follow from them
    on_corners: Mapping[Cell, str] | None = None  #: the clues at the points where cells meet
    captions: Mapping[Cell, str] = {}  #: small text in a cell's top left corner
    rooms: Sequence[Sequence[int]] = ()
    cages: Sequence[Sequence[int | None]] = ()
    ornaments: Sequence[Ornament] = ()  #: drawn clues, such as thermometers, in SVG
    on_edges: Mapping[Cell, str] = {}  #: in text, the clues between cells, at places of a lattice
    legend: Sequence[str] = ()  #: in text, a line under the grid for each other drawn clue
    candidates: Mapping[Cell, str] = {}  #: in SVG, the pencil marks of open cells
    borders: Sequence[Cell] = ()  #: further ones within the rooms, as places of a lattice
    icon: Icon | None = None  #: what a filled cell shows instead of shading
    glyphs: Mapping[str, Icon] = {}  #: how to draw those symbols that do not show as they are
    icons: Mapping[Cell, Icon] = {}  #: the icons that are clues
    right_clues: Sequence[Sequence[int]] = ()  #: one is marked as `~r`, among the rows
    bottom_clues: Sequence[Sequence[int]] = ()

    @property
    def is_lattice(self) -> bool:
        """Whether `cells` holds the edges and corners too."""
        return self.style in ("fences", "links")

    @property
    def spells(self) -> bool:
        """Whether cells show their own characters. With a palette, they show colours instead."""
        return self.style in ("symbols", "diagonals") and not self.palette

    @property
    def has_lines(self) -> bool:
        """Whether something is drawn between the cells."""
        has_corners = self.on_corners is not None or self.on_edges
        return bool(self.is_lattice or self.rooms or self.cages or self.captions or has_corners)

    @property
    def size(self) -> tuple[int, int]:
        """The board's height and width."""
        step = 1 + self.is_lattice
        return len(self.cells) // step, len(self.cells[0]) // step

    def every_cell(self) -> Cells:
        """All of `cells`, in reading order."""
        return [(r, c, x) for r, row in enumerate(self.cells) for c, x in enumerate(row)]

    def has_symbol(self, r: int, c: int) -> bool:
        """Whether a cell shows its own character, which as the answer goes before a label."""
        return self.spells and self.filled(r, c)

    def shaded(self, r: int, c: int) -> bool:
        """Whether a cell of the board is shaded, or holds a ship or a path."""
        if self.is_lattice:
            return self.cells[2 * r + 1][2 * c + 1] == "#"
        return not (self.spells or self.icon) and self.filled(r, c)

    def is_dark(self, r: int, c: int) -> bool:
        """Whether a cell is black, so that text on it must be pale. In rooms, shading is grey."""
        has_dark_icon = (r, c) in self.icons and self.icons[r, c].is_dark
        return has_dark_icon or (self.shaded(r, c) and not self.rooms)

    def texts(self, fancy: bool = False) -> dict[Cell, str]:
        """What stands for each clue in a cell, in ASCII or on a terminal."""
        texts = {at: icon.character(fancy) for at, icon in self.icons.items()}
        for at, label in self.labels.items():
            if label:
                text = label if fancy else label.translate(_IN_ASCII)
                texts[at] = f"({text})" if at in self.icons and self.icons[at].is_ring else text
        return texts

    def small_texts(self, fancy: bool) -> dict[Cell, str]:
        """The captions for a border. A space keeps a sign at the end apart from that."""
        texts = {
            at: x if x[-1].isalnum() or x == "?" else f"{x} " for at, x in self.captions.items()
        }
        return texts if fancy else {at: x.translate(_IN_ASCII) for at, x in texts.items()}

    def written(self, symbol: str, fancy: bool = True) -> str:
        """Return the text for one of the answer's symbols."""
        return self.glyphs[symbol].character(fancy) if symbol in self.glyphs else symbol

    @property
    def has_rings(self) -> bool:
        """Whether some clues stand in rings, as the islands of Hashi do."""
        return any(icon.is_ring for icon in self.icons.values())

    @property
    def is_partial(self) -> bool:
        """Whether some cells are open, and some that are not given are settled."""
        open_cells = sum(row.count("?") for row in self.cells)
        return 0 < open_cells < len(self.cells) * len(self.cells[0]) - len(self.givens)

    def inked(self, axis: str) -> list[list[tuple[int, str]]]:
        """The rows' or the columns' clues: each number with its colour's name, or with ""."""
        clues = self.row_clues if axis == "row" else self.col_clues
        inks = (self.row_inks if axis == "row" else self.col_inks) or [""] * len(clues)
        return [[(n, own[i : i + 1]) for i, n in enumerate(x)] for x, own in zip(clues, inks)]

    def ships(self) -> list[tuple[Sequence[str], str]]:
        """The ships to draw. One of which there are many is drawn once, with a word after it."""
        return [
            each
            for ship, number in self.fleet
            for each in ([(ship, "")] * number if number <= _MOST_DRAWN else [(ship, f"x{number}")])
        ]

    def filled(self, r: int, c: int) -> bool:
        """Whether the cell exists and is filled."""
        inside = 0 <= r < len(self.cells) and 0 <= c < len(self.cells[0])
        return inside and self.cells[r][c] not in "?."
