"""A kind's puzz.link address, `puzz.link/p?NAME/WIDTH/HEIGHT/BODY`, composed of parts.

Each part holds some of the puzzle's fields. It lays them out as a list of entries, and a two-way
code turns that list into text and back.
"""

import re
import warnings
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from itertools import compress, islice
from typing import Any

from ..core.board import Board, Edge, board_of
from ..core.checking import pieces
from ..core.clue import Clue
from ..core.geometry import DOWN, RIGHT, UNKNOWN, Cell, place, to_rows
from ..core.puzzle import Puzzle
from ..errors import InputError, quoted
from ..notation.codes import BITS, NUMBERS, SMALL_NUMBERS, Code, NoTokenError, Stream, in_rows
from ..notation.document import refuse_givens
from .cell_layers import InCells, Numbers
from .layers import Amount, Layer, Switch, entries_of, table_of
from .sides import Side

ADDRESS = "a puzz.link address"

#: A puzzle's fields, by their keys.
Fields = dict[str, Any]


class Part(ABC):
    """One stretch of an address's body."""

    #: The layers that it holds.
    layers: Sequence[Layer[Any]] = ()
    #: Whether it holds the given cells.
    holds_givens = False

    @abstractmethod
    def read(self, body: Stream, board: Board, before: Fields) -> Fields:
        """Read its fields. `before` has those of the earlier parts."""

    @abstractmethod
    def write(self, puzzle: Any) -> str:
        """Return its text for a puzzle."""


class Address:
    """The site's `names` for a kind, with spaces between and the usual one first, and its parts.

    A flag in an address is refused, unless it only changes the `looks`. The address leaves out so
    many rows and columns as the `margin`. Its body is read in lower case, unless it is `cased`.
    Text after the last part is refused, unless the site's own addresses have `spare_text` there.
    Given a `switch`, the last of the names is that of the variant in which it is on.
    """

    def __init__(
        self,
        names: str,
        *parts: Part,
        looks: Sequence[str] = (),
        margin: int = 0,
        cased: bool = False,
        spare_text: bool = False,
        switch: Switch | None = None,
    ) -> None:
        self.switch = switch
        self.names, self.parts, self.looks = names.split(), parts, looks
        self.margin, self.cased, self.spare_text = margin, cased, spare_text

    def name_for(self, puzzle: Puzzle) -> str:
        """Return the site's name for a puzzle's variant."""
        return self.names[-1] if self.switch and self.switch.of(puzzle) else self.names[0]

    def read(self, body: Stream, board: Board, name: str = "") -> Fields:
        """Return the fields of the puzzle in a body, which comes after one of the names."""
        fields: Fields = {self.switch.key: name == self.names[-1]} if self.switch else {}
        for part in self.parts:
            fields |= part.read(body, board, fields)
        rest = "" if body.is_at_end else body.rest()
        if rest and not self.spare_text:  # it may be the clues of a board of another size
            raise InputError(f"the address goes on after its last clue: {quoted(rest)}")
        if rest:
            grid = f"a {board.height}x{board.width} grid"
            warnings.warn(
                f"{quoted(rest)} follows the last cell of {grid}; it is ignored", stacklevel=1
            )
        return fields

    def write(self, puzzle: Any) -> str:
        """Return a puzzle's body. It raises rather than leave anything out."""
        if not any(part.holds_givens for part in self.parts):
            refuse_givens(puzzle, ADDRESS)
        held = {layer.key for part in self.parts for layer in part.layers}
        for layer in puzzle.layers:
            if layer.key not in held and layer is not self.switch and layer.of(puzzle) is not None:
                clues = layer.clues(puzzle)
                what = puzzle.describe(clues[0]) if clues else layer.key
                raise InputError(f"{ADDRESS} cannot hold {what}")
        return "".join(part.write(puzzle) for part in self.parts)


def written(code: Code, puzzle: Puzzle, entries: Mapping[Clue, Any]) -> str:
    """Return the text of these entries, or refuse by name the clue that the code cannot hold."""
    try:
        return code.write(list(entries.values()))
    except NoTokenError as error:
        clue = list(entries)[error.index]
        raise InputError(f"{ADDRESS} cannot hold {puzzle.describe(clue)}") from None


class Cells(Part):
    """A layer's table, row by row."""

    def __init__(self, layer: InCells[Any], code: Code = NUMBERS) -> None:
        self.layers, self._layer, self._code = [layer], layer, code

    def read(self, body: Stream, board: Board, before: Fields) -> Fields:
        height, width = self._layer.table_size(board)
        return {self._layer.key: in_rows(self._code.read(body, height * width), height, width)}

    def write(self, puzzle: Any) -> str:
        entries, noun = self._layer.entries(puzzle), self._layer.noun
        cells = board_of(*self._layer.table_size(puzzle.board)).cells
        return written(self._code, puzzle, {Clue(noun, *cell): entries.get(cell) for cell in cells})


class GivenCells(Part):
    """The given cells, row by row. `symbols` has the symbol for each entry of the code.

    A part that `is_optional` is left out where no cell is given.
    """

    holds_givens = True

    def __init__(
        self, symbols: Mapping[Any, str], code: Code = NUMBERS, is_optional: bool = False
    ) -> None:
        self._symbols, self._code, self._is_optional = {None: UNKNOWN, **symbols}, code, is_optional

    def read(self, body: Stream, board: Board, before: Fields) -> Fields:
        if self._is_optional and body.is_at_end:
            return {}
        entries = self._code.read(body, board.height * board.width)
        for cell, entry in zip(board.cells, entries):
            if entry not in self._symbols:
                raise InputError(f"{place(cell)}: {entry} stands for nothing that can be given")
        return {"grid": to_rows("".join(map(self._symbols.__getitem__, entries)), board.width)}

    def write(self, puzzle: Any) -> str:
        if self._is_optional and not puzzle.grid:
            return ""
        entry_for = {symbol: entry for entry, symbol in reversed(self._symbols.items())}
        lacking = "".join(x for x in puzzle.symbol_names if x not in entry_for)
        refuse_givens(puzzle, ADDRESS, lacking)
        return self._code.write([entry_for[symbol] for symbol in "".join(puzzle.given_rows)])


class Stated(Part):
    """An amount, and a slash."""

    def __init__(self, amount: Amount) -> None:
        self.layers, self._amount = [amount], amount

    def read(self, body: Stream, board: Board, before: Fields) -> Fields:
        match = re.match(r"\d{1,3}(/|$)", body.peek(4))
        if not match:
            raise InputError(
                f"expected the number of {self._amount.key}, and a slash, after the size"
            )
        body.skip(match[0])
        return {self._amount.key: int(match[0].rstrip("/"))}

    def write(self, puzzle: Any) -> str:
        return f"{self._amount.of(puzzle)}/"


class NoHoles(Part):
    """A bit for each cell that is out of play, which some sites add. None may be set."""

    def read(self, body: Stream, board: Board, before: Fields) -> Fields:
        bits = [] if body.is_at_end else BITS.read(body, len(board.cells))
        for cell in compress(board.cells, bits):
            raise InputError(f"{place(cell)} is out of play, and that variant is not supported")
        return {}

    def write(self, puzzle: Any) -> str:
        return ""


class Outside(Part):
    """The numbers of several sides, one side after another."""

    def __init__(self, *sides: Side) -> None:
        self.layers = self._sides = sides

    def read(self, body: Stream, board: Board, before: Fields) -> Fields:
        lengths = {x.key: board.height if x.axis == "row" else board.width for x in self._sides}
        numbers = iter(SMALL_NUMBERS.read(body, sum(lengths.values())))
        return {key: list(islice(numbers, length)) for key, length in lengths.items()}

    def write(self, puzzle: Any) -> str:
        entries = {x.clue(i): n for x in self._sides for i, n in enumerate(x.of(puzzle))}
        return written(SMALL_NUMBERS, puzzle, entries)


class Borders(Part):
    """A bit for each inner edge: those between the cells of rows, and then those of columns.

    Borders within a room go to the `inner` layer, if the kind's rules heed them.
    """

    def __init__(self, rooms: Any, inner: Any = None) -> None:
        self.layers = [rooms, inner] if inner else [rooms]
        self._rooms, self._inner = rooms, inner

    def read(self, body: Stream, board: Board, before: Fields) -> Fields:
        borders: set[Edge] = set()
        for step in (RIGHT, DOWN):
            edges = [board.between(*pair) for pair in board.pairs(step)]
            borders.update(compress(edges, BITS.read(body, len(edges))))

        def within_reach(cell: Cell) -> list[Cell]:
            return [x for x in board.neighbours(cell) if board.between(cell, x) not in borders]

        rooms = enumerate(pieces(board.cells, within_reach))
        labels = {cell: label for label, room in rooms for cell in room}
        fields = {self._rooms.key: table_of(labels, board.height, board.width)}
        letters: dict[Cell, str] = {}
        for edge in borders:
            first, second = board.cells_at(edge)
            if labels[first] == labels[second]:
                letters[first] = "x" if first in letters else "r" if edge.is_upright else "b"
        if self._inner and letters:
            fields[self._inner.key] = table_of(letters, board.height, board.width)
        return fields

    def write(self, puzzle: Any) -> str:
        board, labels = puzzle.board, entries_of(self._rooms.of(puzzle))
        inner = self._inner.edges(puzzle) if self._inner else ()
        for name, room in self._rooms.named(puzzle).items():
            if len(pieces(room, board.neighbours)) > 1:
                raise InputError(f"{ADDRESS} cannot hold {name}, which lies in several pieces")

        def is_border(first: Cell, second: Cell) -> bool:
            return labels[first] != labels[second] or board.between(first, second) in inner

        bits = ([is_border(*pair) for pair in board.pairs(step)] for step in (RIGHT, DOWN))
        return "".join(map(BITS.write, bits))


class ByRoom(Part):
    """A number for each room, in the order of the rooms' first cells. It follows the `Borders`."""

    def __init__(self, numbers: Numbers, rooms: Layer[Any]) -> None:
        self.layers, self._numbers, self._rooms = [numbers], numbers, rooms

    def read(self, body: Stream, board: Board, before: Fields) -> Fields:
        first_cells: dict[int, Cell] = {}
        for cell, label in entries_of(before[self._rooms.key]).items():
            first_cells.setdefault(label, cell)
        numbers = dict(zip(first_cells.values(), NUMBERS.read(body, len(first_cells))))
        return {self._numbers.key: table_of(numbers, board.height, board.width)}

    def write(self, puzzle: Any) -> str:
        layer, numbers = self._numbers, self._numbers.entries(puzzle)
        entries = {Clue(layer.noun, *cell): numbers.get(cell) for cell in layer.spots(puzzle)}
        return written(NUMBERS, puzzle, entries)
