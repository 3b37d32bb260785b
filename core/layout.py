"""The layout of an answer: its shape, what each place may hold, and what a place is called.

People see an answer as *rows* of symbols, and a *place* is a row and a column in them. A Model sees
only the places that have a choice, as a *grid*: one string of `.`, `?` and the layout's `symbols`.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import product

from ..errors import InputError, OptionError
from .board import Edge, Spot, board_of
from .geometry import EMPTY, FILLED, UNKNOWN, Cell, Rows, place, to_rows, value_of
from .words import cells_in_words, listed

_STATES = {FILLED: "is filled", EMPTY: "is empty", "/": "holds a slash", "\\": "holds a backslash"}


class Layout:
    """A place for each cell. It holds one of the `symbols` or, unless the answer `is_full`, `.`."""

    #: Whether the places are just the board's cells, so that the Model has its rows and columns.
    has_only_cells = True
    #: Whether the board's cells are among the places.
    has_cells = True
    #: What a place is called.
    noun = "cell"
    #: For `str.translate`: from the symbols of the rows to those of the grid.
    unspelling: Mapping[int, int] = {}

    def __init__(self, height: int, width: int, symbols: str = FILLED, is_full: bool = False):
        self.board = board_of(height, width)
        #: The size of the rows, and that of the grid.
        self.height, self.width = self.shape = height, width
        self.symbols, self.is_full = symbols, is_full
        #: Every symbol that the grid of a solution can hold.
        self.choices = symbols if is_full else symbols + EMPTY
        #: Every symbol that the rows can hold.
        self.written = symbols + EMPTY

    # ---- Places

    @cached_property
    def places(self) -> Sequence[Cell]:
        """The places that have a choice, in reading order."""
        return self.board.cells

    def place(self, index: int) -> Cell:
        """Return the place of one of the grid's characters."""
        return divmod(index, self.width)

    def index(self, at: Cell) -> int:
        """Return where in the grid a place lies."""
        if not (0 <= at[0] < self.height and 0 <= at[1] < self.width):
            raise OptionError(f"a {self.height}x{self.width} grid has no cell {at}, from 0")
        return at[0] * self.width + at[1]

    def name(self, at: Cell) -> str:
        """Return a place in words."""
        return place(at)

    def names(self, places: Iterable[Cell], word: str = "and") -> str:
        """Return several places in words, as in "row 1, columns 2 and 4"."""
        places = sorted(places)
        cells = [cell for cell in map(self.cell_at, places) if cell]
        if len(cells) == len(places):
            return cells_in_words(cells, word)
        return listed(list(map(self.name, places)), word)

    # ---- Between the board and the places

    def of_cell(self, cell: Cell) -> Cell:
        """Return the place at which one of the board's cells lies."""
        return cell

    def cell_at(self, at: Cell) -> Cell | None:
        """Return the board's cell that lies at a place, or None if an edge or a corner does."""
        return at

    def locate(self, spots: Sequence[Spot]) -> Sequence[Cell]:
        """Return the places at which some of the board's cells or edges lie."""
        if spots and type(spots[0]) is Edge:
            raise OptionError("a rule speaks of edges, so the answer must be Fences() or Links()")
        return spots

    def cell_rows(self, rows: Rows) -> Rows:
        """Return what an answer has in the board's cells, without any lines between them."""
        return rows

    # ---- Between rows and a grid

    def rows(self, grid: str) -> Rows:
        """Return the answer that a grid stands for."""
        return to_rows(grid, self.width)

    def grid(self, rows: Sequence[str]) -> str:
        """Return the grid of an answer."""
        return "".join(rows)

    def spelled(self, at: Cell, symbol: str) -> str:
        """Return how the rows write one of the grid's symbols at a place."""
        return symbol

    def statement(self, at: Cell, symbol: str) -> str:
        """Say that a place holds one of the grid's symbols, as in "row 1, column 2 is filled"."""
        written = self.spelled(at, symbol)
        return f"{self.name(at)} {_STATES.get(written) or f'holds {written}'}"

    def unspelled(self, at: Cell, symbol: str) -> str:
        """Return the grid's symbol for what the rows have at a place."""
        return symbol.translate(self.unspelling)

    def check_places(self, rows: Rows, what: str) -> None:
        """Refuse rows that have a symbol where it cannot stand."""

    @property
    def blank(self) -> Rows:
        """The answer in which every choice is open."""
        return self.rows(UNKNOWN * (self.shape[0] * self.shape[1]))


class TwoSymbols(Layout):
    """Each cell holds one of two characters, which stand for the grid's `#` and `.`."""

    def __init__(self, height: int, width: int, filled: str, empty: str) -> None:
        super().__init__(height, width)
        self.written = empty + filled
        self.unspelling = str.maketrans(filled + empty, FILLED + EMPTY)
        self._spelling = str.maketrans(FILLED + EMPTY, filled + empty)

    def rows(self, grid: str) -> Rows:
        return super().rows(grid.translate(self._spelling))

    def grid(self, rows: Sequence[str]) -> str:
        return "".join(rows).translate(self.unspelling)

    def spelled(self, at: Cell, symbol: str) -> str:
        return symbol.translate(self._spelling)


class NumberLayout(Layout):
    """Each symbol is one of the `NUMERALS`, and words call it by its number."""

    def statement(self, at: Cell, symbol: str) -> str:
        if symbol in self.symbols:
            return f"{self.name(at)} holds {value_of(symbol)}"
        return super().statement(at, symbol)


class Lattice(Layout):
    """A drawing of 2h + 1 rows and 2w + 1 columns, with cell (r, c) at (2r + 1, 2c + 1).

    Lines run along the cells' sides, the frame's too, or else from centre to centre. Either way, a
    line's place is an `Edge`. The grid is one row. It has `#` for a line and, where the drawing
    `shades`, for a shaded cell. Where it `doubles`, it has `-` for one line and `=` for two.
    """

    has_only_cells = False

    def __init__(
        self,
        height: int,
        width: int,
        along_sides: bool,
        shades: bool = False,
        doubles: bool = False,
    ) -> None:
        super().__init__(height, width, "-=" if doubles else FILLED)
        self.height, self.width = 2 * height + 1, 2 * width + 1
        self.along_sides, self.has_cells = along_sides, shades
        self.noun = "place" if shades else "edge"
        self.unspelling = str.maketrans("|H", "-=") if doubles else str.maketrans("-|", "##")
        lines = "-|=H" if doubles else "-|"
        self.written = lines + (FILLED + EMPTY if shades else EMPTY)
        #: The first row, and the first column, in which lines meet.
        self._first = 0 if along_sides else 1
        #: For each row of the drawing, the columns of its places. All else is worked out on use,
        #: since a table of a large board's places takes seconds to make.
        self._columns = [self._columns_in(r) for r in range(self.height)]
        self.shape = 1, sum(map(len, self._columns))
        if not self.shape[1]:
            raise InputError("a line between centres needs a board of two cells or more")

    def _columns_in(self, r: int) -> range:
        first = self._first
        if not first <= r < self.height - first:
            return range(0)
        if self.has_cells and r % 2 == first:
            return range(first, self.width - first)
        return range(first + (r + first + 1) % 2, self.width - first, 2)

    # ---- The graph on which lines are drawn

    @cached_property
    def edges(self) -> list[Cell]:
        """The places of the lines."""
        return [(r, c) for r, c in self.places if (r + c) % 2]

    @cached_property
    def joints(self) -> list[Cell]:
        """The points at which lines meet: the board's corners, or else its cells' centres."""
        return list(product(range(self._first, self.height, 2), range(self._first, self.width, 2)))

    @cached_property
    def faces(self) -> list[Cell]:
        """The points that a loop can enclose, each with a place for a line on its four sides."""
        start = self._first + 1
        return list(product(range(start, self.height - 1, 2), range(start, self.width - 1, 2)))

    @staticmethod
    def beside(at: Cell) -> list[Cell]:
        """Return the four points next to one: a joint's or a face's lines, or a line's ends."""
        y, x = at
        return [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)]

    # ---- Places

    @cached_property
    def places(self) -> Sequence[Cell]:
        return [(r, c) for r, columns in enumerate(self._columns) for c in columns]

    @cached_property
    def _indices(self) -> dict[Cell, int]:
        return {at: index for index, at in enumerate(self.places)}

    def place(self, index: int) -> Cell:
        return self.places[index]

    def index(self, at: Cell) -> int:
        if at not in self._indices:
            raise OptionError(f"no line can be drawn at {at}, from 0")
        return self._indices[at]

    def name(self, at: Cell) -> str:
        """Name a place by the cell before it or, at the top and on the left, the one after it."""
        r, c = at
        cell = place((max(r - 1, 0) // 2, max(c - 1, 0) // 2))
        if r % 2 and c % 2:
            return cell
        if not self.along_sides and c in self._columns[r]:
            return f"the link {'right of' if r % 2 else 'below'} {cell}"
        down, across = "bottom" if r else "top", "right" if c else "left"
        if r % 2:
            return f"the {across} side of {cell}"
        if c % 2:
            return f"the {down} side of {cell}"
        return f"the {down} {across} corner of {cell}"

    def names(self, places: Iterable[Cell], word: str = "and") -> str:
        """Many lines are gathered, as in "the top sides of row 1, columns 1 to 4"."""
        places = sorted(places)
        if len(places) < 4:
            return super().names(places, word)
        alike: dict[str, list[Cell]] = {}
        for r, c in places:
            cell = max(r - 1, 0) // 2, max(c - 1, 0) // 2
            alike.setdefault(self.name((r, c)).removesuffix(place(cell)), []).append(cell)
        parts = []
        for what, cells in alike.items():
            if cells[1:]:
                what = re.sub("link|side|corner", r"\g<0>s", what)
            parts.append(what + cells_in_words(cells, word))
        return f", {word} ".join(parts)

    def of_cell(self, cell: Cell) -> Cell:
        return 2 * cell[0] + 1, 2 * cell[1] + 1

    def cell_at(self, at: Cell) -> Cell | None:
        return (at[0] // 2, at[1] // 2) if at[0] % 2 and at[1] % 2 else None

    def locate(self, spots: Sequence[Spot]) -> Sequence[Cell]:
        if spots and type(spots[0]) is not Edge:
            self.require_cells()
        return [spot if type(spot) is Edge else self.of_cell(spot) for spot in spots]

    def cell_rows(self, rows: Rows) -> Rows:
        self.require_cells()
        return tuple([row[1::2] for row in rows[1::2]])

    def require_cells(self) -> None:
        """Refuse a rule about cells where the answer has only lines."""
        if not self.has_cells:
            cause = "a rule speaks of what cells hold, but the answer has only lines"
            raise OptionError(f"{cause}; Links(shades=True) has both")

    # ---- Between rows and a grid

    def _spelling(self, r: int, c: int) -> dict[str, str]:
        if r % 2 and c % 2:
            return {}
        return dict(zip(self.symbols, "-=" if r % 2 == self._first else "|H"))

    @cached_property
    def _spellings(self) -> list[dict[str, str]]:
        """For each place, how the rows write the grid's symbols there."""
        in_row = cache(lambda parity, columns: [self._spelling(parity, c) for c in columns])
        return [x for r, columns in enumerate(self._columns) for x in in_row(r % 2, columns)]

    @cached_property
    def _template(self) -> str:
        """The rows as one text, with `%s` at each place."""
        row = cache(lambda own: "".join("%s" if c in own else EMPTY for c in range(self.width)))
        return "".join(map(row, self._columns))

    def rows(self, grid: str) -> Rows:
        spelled = tuple(map(dict.get, self._spellings, grid, grid))
        return to_rows(self._template % spelled, self.width)

    def grid(self, rows: Sequence[str]) -> str:
        parts = [row[own.start : own.stop : own.step] for row, own in zip(rows, self._columns)]
        return "".join(parts).translate(self.unspelling)

    def spelled(self, at: Cell, symbol: str) -> str:
        return self._spelling(*at).get(symbol, symbol)

    def check_places(self, rows: Rows, what: str) -> None:
        for r, (row, right) in enumerate(zip(rows, self.rows(self.grid(rows)))):
            if row == right:
                continue
            for c, symbol in enumerate(row):
                if symbol not in (right[c], UNKNOWN):
                    cause = f"{symbol!r} cannot stand at {self.name((r, c))}"
                    raise InputError(f"{what}, row {r + 1}, column {c + 1}: {cause}")


class Spans(Layout):
    """A drawing in which some straight stretches of lines are each drawn whole, or not at all.

    The first place of each stretch stands for all of it, so a search has far fewer variables.
    """

    has_only_cells = has_cells = False

    def __init__(self, lattice: Layout, stretches: Sequence[Sequence[Cell]]) -> None:
        super().__init__(lattice.board.height, lattice.board.width, lattice.symbols)
        self.height, self.width, self.shape = lattice.height, lattice.width, (1, len(stretches))
        self.places = [stretch[0] for stretch in stretches]
        self._lattice, self._stretches = lattice, stretches

    def rows(self, grid: str) -> Rows:
        drawing = [[EMPTY] * self.width for _ in range(self.height)]
        for stretch, symbol in zip(self._stretches, grid):
            spelled = self._lattice.spelled(stretch[0], symbol)
            for r, c in stretch:
                drawing[r][c] = spelled
        return tuple(map("".join, drawing))


# Layouts never change, so those of one size are shared.
cell_layout = lru_cache(maxsize=64)(Layout)
number_layout = lru_cache(maxsize=16)(NumberLayout)
two_symbol_layout = lru_cache(maxsize=64)(TwoSymbols)
lattice_layout = lru_cache(maxsize=32)(Lattice)
