"""The layout of an answer: its shape, what each place may hold, and what a place is called.

An answer is *rows* of symbols, and a *place* is a row and a column in them. A Model sees only the
places that have a choice, as a *grid*: one string of `.`, `?` and the layout's `symbols`.
"""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import product

from ..errors import InputError, OptionError
from .geometry import EMPTY, FILLED, UNKNOWN, Cell, Rows, place, to_rows


class Layout:
    """A place for each cell. It holds one of the `symbols` or, unless the answer `is_full`, `.`."""

    #: Whether the places are the board's cells, so that the Model has its rows and columns.
    has_cells = True
    noun = "cell"
    #: For `str.translate`: from the symbols of the rows to those of the grid.
    unspelling: Mapping[int, int] = {}

    def __init__(self, height: int, width: int, symbols: str = FILLED, is_full: bool = False):
        self.height, self.width, self.symbols, self.is_full = height, width, symbols, is_full
        #: The height and the width of the grid, and every symbol that the rows can hold.
        self.shape, self.written = (height, width), symbols + EMPTY

    @cached_property
    def places(self) -> Sequence[Cell]:
        """The places that have a choice, in reading order."""
        return list(product(range(self.height), range(self.width)))

    def place(self, index: int) -> Cell:
        """The place of one of the grid's characters."""
        return divmod(index, self.width)

    def index(self, at: Cell) -> int:
        """Where the grid has a place."""
        if not (0 <= at[0] < self.height and 0 <= at[1] < self.width):
            raise OptionError(f"a {self.height}x{self.width} grid has no cell {at}, from 0")
        return at[0] * self.width + at[1]

    def of_cell(self, cell: Cell) -> Cell:
        """The place at which one of the board's cells lies."""
        return cell

    def name(self, at: Cell) -> str:
        """A place, for people."""
        return place(at)

    def rows(self, grid: str) -> Rows:
        """The answer that a grid stands for."""
        return to_rows(grid, self.width)

    def grid(self, rows: Sequence[str]) -> str:
        """The grid of an answer."""
        return "".join(rows)

    def spelled(self, at: Cell, symbol: str) -> str:
        """How the rows write one of the grid's symbols at a place."""
        return symbol

    def unspelled(self, at: Cell, symbol: str) -> str:
        """The reverse of `spelled`."""
        return symbol.translate(self.unspelling)

    def check_places(self, rows: Rows, what: str) -> None:
        """Refuse rows that have a symbol where it cannot stand."""

    @property
    def blank(self) -> Rows:
        """The answer in which every choice is open."""
        return self.rows(UNKNOWN * (self.shape[0] * self.shape[1]))


class Bits(Layout):
    """Each cell is `1` or `0`, which are the grid's `#` and `.`."""

    unspelling = str.maketrans("10", FILLED + EMPTY)

    def __init__(self, height: int, width: int) -> None:
        super().__init__(height, width)
        self.written = "01"

    def rows(self, grid: str) -> Rows:
        return super().rows(self.spelled((0, 0), grid))

    def grid(self, rows: Sequence[str]) -> str:
        return "".join(rows).translate(self.unspelling)

    def spelled(self, at: Cell, symbol: str) -> str:
        return symbol.replace(FILLED, "1").replace(EMPTY, "0")


class Lattice(Layout):
    """A drawing of 2h + 1 rows and 2w + 1 columns, with cell (r, c) at (2r + 1, 2c + 1).

    Lines run along the cells' sides, the frame's too, or else from centre to centre. The grid is
    one row. It has `#` for a line and, where the drawing `shades`, for a shaded cell. Where the
    drawing `doubles`, it has `-` for a single line and `=` for a double one.
    """

    has_cells = False

    def __init__(
        self,
        height: int,
        width: int,
        along_sides: bool,
        shades: bool = False,
        doubles: bool = False,
    ) -> None:
        super().__init__(2 * height + 1, 2 * width + 1, "-=" if doubles else FILLED)
        self.along_sides, self.noun = along_sides, "place" if shades else "edge"
        self.unspelling = str.maketrans("|H", "-=") if doubles else str.maketrans("-|", FILLED * 2)
        self.written = "-|" + "=H" * doubles + FILLED * shades + EMPTY
        self._first, self._shades = int(not along_sides), shades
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
        if self._shades and r % 2 == first:
            return range(first, self.width - first)
        return range(first + (r + first + 1) % 2, self.width - first, 2)

    @cached_property
    def places(self) -> Sequence[Cell]:
        return [(r, c) for r, columns in enumerate(self._columns) for c in columns]

    @cached_property
    def joints(self) -> list[Cell]:
        """The points at which lines meet."""
        return list(product(range(self._first, self.height, 2), range(self._first, self.width, 2)))

    @cached_property
    def edges(self) -> list[Cell]:
        """The places of the lines."""
        return [(r, c) for r, c in self.places if (r + c) % 2]

    @cached_property
    def _indices(self) -> dict[Cell, int]:
        return {at: index for index, at in enumerate(self.places)}

    def _spelling(self, r: int, c: int) -> dict[str, str]:
        return {} if r * c % 2 else dict(zip(self.symbols, "-=" if r % 2 == self._first else "|H"))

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

    def place(self, index: int) -> Cell:
        return self.places[index]

    def index(self, at: Cell) -> int:
        if at not in self._indices:
            raise OptionError(f"no line can be drawn at {at}, from 0")
        return self._indices[at]

    def of_cell(self, cell: Cell) -> Cell:
        return 2 * cell[0] + 1, 2 * cell[1] + 1

    def name(self, at: Cell) -> str:
        """By the cell before it or, at the top and on the left, by the one after it."""
        r, c = at
        cell = place((max(r - 1, 0) // 2, max(c - 1, 0) // 2))
        if r % 2 and c % 2:
            return cell
        if not self.along_sides and c in self._columns[r]:
            return f"the link {'right of' if r % 2 else 'below'} {cell}"
        down, across = "bottom" if r else "top", "right" if c else "left"
        part = f"{across} side" if r % 2 else f"{down} side" if c % 2 else f"{down} {across} corner"
        return f"the {part} of {cell}"

    def rows(self, grid: str) -> Rows:
        return to_rows(
            self._template % tuple(map(dict.get, self._spellings, grid, grid)), self.width
        )

    def grid(self, rows: Sequence[str]) -> str:
        parts = [row[own.start : own.stop : own.step] for row, own in zip(rows, self._columns)]
        return "".join(parts).translate(self.unspelling)

    def spelled(self, at: Cell, symbol: str) -> str:
        return self._spelling(*at).get(symbol, symbol)

    def check_places(self, rows: Rows, what: str) -> None:
        for r, (row, right) in enumerate(zip(rows, self.rows(self.grid(rows)))):
            for c, symbol in enumerate(row if row != right else ()):
                if symbol not in (right[c], UNKNOWN):
                    cause = f"{symbol!r} cannot stand at {self.name((r, c))}"
                    raise InputError(f"{what}, row {r + 1}, column {c + 1}: {cause}")


class Spans(Layout):
    """Of a drawing, only the first places of some straight stretches. Each speaks for its own."""

    has_cells = False

    def __init__(self, lattice: Layout, stretches: Sequence[Sequence[Cell]]) -> None:
        super().__init__(lattice.height, lattice.width, lattice.symbols)
        self.places, self.shape = [stretch[0] for stretch in stretches], (1, len(stretches))
        self._lattice, self._stretches = lattice, stretches

    def rows(self, grid: str) -> Rows:
        drawing = [[EMPTY] * self.width for _ in range(self.height)]
        for stretch, symbol in zip(self._stretches, grid):
            spelled = self._lattice.spelled(stretch[0], symbol)
            for r, c in stretch:
                drawing[r][c] = spelled
        return tuple(map("".join, drawing))


#: Layouts never change, and those of one size are shared.
cell_layout, bit_layout = lru_cache(maxsize=64)(Layout), lru_cache(maxsize=64)(Bits)
lattice_layout = lru_cache(maxsize=32)(Lattice)
