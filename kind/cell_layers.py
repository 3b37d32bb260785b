"""The layers that are tables with a clue in some of the cells: marks, labels and numbers."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, product
from typing import TYPE_CHECKING, Any, Protocol

from ..core import validate
from ..core.board import Board
from ..core.clue import Clue
from ..core.geometry import EMPTY, FILLED, UNKNOWN, Cell, place
from ..core.inputs import TableLike, without_arrays
from ..core.limits import MAX_NUMBER
from ..core.puzzle import Puzzle
from ..core.validate import BLANKS
from ..errors import InputError, quoted
from ..views.icons import Icon, icon_named
from ..views.picture import Picture
from .layers import Layer, P, V, entries_of, exchange, per_puzzle, table_of
from .making import Request

if TYPE_CHECKING:
    from random import Random

    from ..notation.tables import Tables


class InCells(Layer[V]):
    """A table with an *entry* in some of its cells."""

    is_required = is_table = True
    #: Whether a cell stays special, with the entry `?`, when its clue is taken away.
    marks_cell = False
    #: What the stored table has where it has no entry.
    no_entry: str | None = None

    takes = TableLike | None
    if TYPE_CHECKING:

        def __set__(self, puzzle: Puzzle, value: TableLike | None) -> None: ...

    def size(self, value: Any) -> tuple[int, int]:
        return len(value), len(value[0])

    def table_size(self, board: Board) -> tuple[int, int]:
        """Return how many rows and columns its table has on a board."""
        return board.height, board.width

    @per_puzzle
    def entries(self, puzzle: Puzzle) -> dict[Cell, Any]:
        """Return each entry by its cell, in reading order."""
        return entries_of(self.of(puzzle), self.no_entry)

    def mask(self, puzzle: Puzzle) -> str:
        """Return the grid with `#` in each cell that has an entry, and `.` in the rest."""
        table: Any = self.of(puzzle)
        return "".join([EMPTY if x == self.no_entry else FILLED for row in table for x in row])

    def with_entries(self, puzzle: P, entries: Mapping[Cell, Any]) -> P:
        """Return the puzzle with these entries in the place of its own."""
        return puzzle.replace(**{self.key: table_of(entries, *self.table_size(puzzle.board))})

    def without(self, puzzle: P, clues: Collection[Clue]) -> P:
        left = dict.fromkeys((clue.cell for clue in clues), UNKNOWN if self.marks_cell else None)
        return self.with_entries(puzzle, self.entries(puzzle) | left)

    def exchanged(self, puzzle: P, random: Random) -> P | None:
        entries = self.entries(puzzle)
        traded = exchange({x.cell: entries[x.cell] for x in self.clues(puzzle)}, random)
        return self.with_entries(puzzle, entries | traded) if traded else None

    def blank(self, request: Request) -> Any:
        return table_of({}, *self.table_size(request.board))


class Marks(InCells[tuple[str, ...]]):
    """A letter in some cells, and `.` in the rest.

    `names` has each letter's name, or an `Icon` that says how to draw it too. A name that is no
    built-in icon's is drawn as its letter. With a `noun`, each mark is a clue; otherwise the marks
    are part of the board. `also` has other characters that people type for the letters.
    """

    no_entry = EMPTY

    def __init__(
        self, names: Mapping[str, str | Icon], noun: str = "", also: Mapping[str, str] = {}
    ) -> None:
        self.icons = {
            letter: icon_named(name, letter) if isinstance(name, str) else name
            for letter, name in names.items()
        }
        self.names, self.noun = {letter: icon.name for letter, icon in self.icons.items()}, noun
        self._letters = dict.fromkeys((None, *BLANKS), EMPTY) | {x: x for x in names} | {**also}

    def letter(self, entry: Any) -> str:
        """Return the letter for what someone has written in a cell, in either case."""
        if isinstance(entry, str | None):
            for typed in (entry, entry and entry.lower(), entry and entry.upper()):
                if typed in self._letters:
                    return self._letters[typed]
        wanted = ", ".join(f"{letter} ({name})" for letter, name in self.names.items())
        raise InputError(f"expected {wanted} or a blank, not {quoted(entry)}")

    def valid(self, value: Any) -> tuple[str, ...]:
        rows = validate.table(value, self.key)
        return tuple([self._valid_row(r, row) for r, row in enumerate(rows)])

    def _valid_row(self, r: int, row: Sequence[Any]) -> str:
        if isinstance(row, str) and not row.strip(EMPTY + "".join(self.names)):
            return row
        letters = []
        for c, entry in enumerate(row):
            try:
                letters.append(self.letter(entry))
            except InputError as error:
                raise InputError(f"{self.key}, {place((r, c))}: {error.cause}") from None
        return "".join(letters)

    def from_text(self, tables: Tables) -> Any:
        return tables.take(self.letter, [x for x in "0?" if x not in self._letters])

    def clues(self, puzzle: Puzzle) -> list[Clue]:
        return [Clue(self.noun, *cell) for cell in self.entries(puzzle)] if self.noun else []

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        return f"the {self.names[self.entries(puzzle)[clue.cell]]} at {place(clue.cell)}"

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        icons = {cell: self.icons[letter] for cell, letter in self.entries(puzzle).items()}
        return picture._replace(icons={**picture.icons, **icons})

    def moves(self, puzzle: P, cell: Cell) -> Iterator[P]:
        """A mark of the board that is near the cell moves a little, and keeps its chess colour."""
        if self.noun:
            return
        marks = self.entries(puzzle)
        for (r, c), letter in marks.items():
            if abs(r - cell[0]) + abs(c - cell[1]) < 3:
                for new in product(range(r - 2, r + 3), range(c - 2, c + 3)):
                    if puzzle.board.has(new) and new not in marks and (r + c + sum(new)) % 2 == 0:
                        yield self.with_entries(puzzle, marks | {(r, c): None, new: letter})


class HasRooms(Protocol):
    """What labels ask of a layer of rooms."""

    is_required: bool

    def of(self, puzzle: Puzzle) -> Any: ...

    def cells(self, puzzle: Puzzle) -> list[list[Cell]]: ...


class Labels(InCells[tuple[tuple[Any, ...], ...]]):
    """Something written in some cells, or `?` for a clue that is not known. Each other is a clue.

    A subclass says what its entries are, by `valid_entry`. With `rooms`, an entry is its room's,
    and is drawn in a corner. With an `icon`, such as "wall", it stands on one.
    """

    def __init__(
        self,
        *,
        noun: str = "number",
        rooms: HasRooms | None = None,
        marks_cell: bool = False,
        customary: bool = False,
        icon: str | Icon | None = None,
    ) -> None:
        self.noun, self.rooms, self.marks_cell, self.customary = noun, rooms, marks_cell, customary
        self.icon = icon_named(icon, "o") if isinstance(icon, str) else icon
        self.is_required = rooms is None or rooms.is_required

    def valid_entry(self, written: Any) -> Any:
        """Return the entry for what is written in a cell, which is no blank; or say what is due."""
        raise NotImplementedError

    def text_of(self, entry: Any) -> str:
        """Return an entry as pictures and sentences show it."""
        return str(entry)

    def valid(self, value: Any) -> tuple[tuple[Any, ...], ...]:
        rows = enumerate(validate.table(value, self.key))
        return tuple([self._valid_row(r, row) for r, row in rows])

    def _valid_row(self, r: int, row: Sequence[Any]) -> tuple[Any, ...]:
        entries = []
        for c, written in enumerate(row):
            try:
                is_blank = written is None or written in BLANKS
                entries.append(None if is_blank else self.valid_entry(written))
            except InputError as error:
                raise InputError(f"{self.key}, {place((r, c))}: {error.cause}") from None
        return tuple(entries)

    def fitted(self, puzzle: Puzzle) -> Any:
        """Where every cell is in a room, a room's one entry goes to its first cell."""
        if not self.rooms:
            return self.of(puzzle)
        rooms, entries = self.rooms.of(puzzle), entries_of(self.of(puzzle))
        numbered: dict[int, Cell] = {}
        for cell in entries:
            room = rooms and rooms[cell[0]][cell[1]]
            if not room:
                raise InputError(f"{self.key}: {place(cell)} has a {self.noun} but no room")
            other = numbered.setdefault(room, cell)
            if other != cell and self.is_required:
                both = f"{place(other)} and {place(cell)}"
                raise InputError(f"{self.key}: one room has two {self.noun}s, at {both}")
        if not self.is_required:
            return self.of(puzzle)
        # Rooms are numbered in the order of their first cells, so one pass finds all of those.
        labels, first, width = list(chain.from_iterable(rooms)), 0, puzzle.width
        table: list[list[Any]] = [[None] * width for _ in range(puzzle.height)]
        for room, cell in sorted(numbered.items()):
            first = labels.index(room, first)
            table[first // width][first % width] = entries[cell]
        return tuple(map(tuple, table))

    def from_text(self, tables: Tables) -> Any:
        return tables.take(lambda cell: None if cell in BLANKS else self.valid_entry(cell))

    @per_puzzle
    def known(self, puzzle: Puzzle) -> dict[Cell, Any]:
        """Return each entry that is no `?` by its cell, in reading order."""
        entries = self.entries(puzzle)
        if UNKNOWN not in entries.values():
            return entries
        return {cell: x for cell, x in entries.items() if x != UNKNOWN}

    def clues(self, puzzle: Puzzle) -> list[Clue]:
        return [Clue(self.noun, *cell) for cell in self.known(puzzle)]

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        number, where = self.text_of(self.entries(puzzle)[clue.cell]), place(clue.cell)
        if self.noun == "number" and not self.rooms:
            return f"the {number} at {where}"
        return f"the {self.noun} {number} at {where}"

    def has_unknown_clues(self, puzzle: Puzzle) -> bool:
        is_hidden = self.icon and not self.icon.is_ring
        return not is_hidden and UNKNOWN in self.entries(puzzle).values()

    def spots(self, puzzle: Puzzle) -> list[Cell]:
        """Return the cells in which `generate` may write an entry."""
        entries = self.entries(puzzle)
        if self.rooms:
            return [min(room, key=lambda x: x not in entries) for room in self.rooms.cells(puzzle)]
        return list(entries) if self.marks_cell else puzzle.board.cells

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        shown = self.entries(puzzle)
        if self.icon:
            picture = picture._replace(icons={**picture.icons, **dict.fromkeys(shown, self.icon)})
            if not self.icon.is_ring:  # a bare wall needs no `?`
                shown = self.known(puzzle)
        texts = {cell: self.text_of(entry) for cell, entry in shown.items()}
        if self.rooms:
            return picture._replace(captions={**picture.captions, **texts})
        return picture._replace(labels={**picture.labels, **texts})


class Numbers(Labels):
    """A whole number from `least` to `most` in some cells. See `Labels` for the other `settings`.

    Where there is one `in_every_cell`, as in Hitori, none is `?`, and the answer is drawn over
    them.
    """

    def __init__(
        self,
        least: int = 0,
        most: int = MAX_NUMBER,
        *,
        in_every_cell: bool = False,
        **settings: Any,
    ) -> None:
        super().__init__(**settings)
        self.least, self.most = least, most
        self.in_every_cell = self.is_dense = in_every_cell
        #: What people write for a number that is not known. A wall is often a cross or a block.
        self._unknown: tuple[str, ...] = () if in_every_cell else (UNKNOWN,)
        if self.icon and self.icon.is_dark:
            self._unknown += "x", "X", FILLED
        elif self.icon and not self.icon.is_ring:
            self._unknown += self.icon.plain.lower(), self.icon.plain

    def from_array(self, value: Any) -> Any:
        """In an array, a 0 that can be no clue is a blank."""
        table = without_arrays(value)
        if self.least and getattr(value, "ndim", 0) == 2:
            return [[entry or None for entry in row] for row in table]
        return table

    def typed(self, entry: Any) -> str:
        return self._unknown[-1] if entry == UNKNOWN else str(entry)

    def _valid_row(self, r: int, row: Sequence[Any]) -> tuple[Any, ...]:
        least, most = self.least, self.most
        for x in row:  # a row of plain numbers is the usual case, so make it quick
            if x is not None and not (type(x) is int and least <= x <= most):
                return super()._valid_row(r, row)
        return tuple(row)

    def valid_entry(self, written: Any) -> Any:
        if written in self._unknown:
            return UNKNOWN
        number = int(written) if written in tuple("0123456789") else written
        if type(number) is int and self.least <= number <= self.most:
            return number
        others = ", ? or a blank" if self._unknown else " or a blank"
        if FILLED in self._unknown:
            others = ", # for a wall with no number, or a blank"
        wanted = f"a whole number from {self.least} to {self.most:,}{others}"
        raise InputError(f"expected {wanted}, not {quoted(written)}")

    def from_text(self, tables: Tables) -> Any:
        """In a table with no usual blank, a 0 that is no clue is the blank, or else `?` or `x`."""
        from ..notation.numbers import is_number, number

        def entry(cell: str) -> Any:
            if cell in BLANKS or (self.in_every_cell and cell == UNKNOWN):
                return None
            return self.valid_entry(number(cell, least=-MAX_NUMBER) if is_number(cell) else cell)

        stand_ins = ["0"] if self.least else []
        if not self.in_every_cell and not self.icon:
            stand_ins += UNKNOWN, "x", "X", "*", FILLED
        return tables.take(entry, stand_ins)

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        if self.in_every_cell:
            return picture._replace(numbers=self.of(puzzle))
        return super().draw(puzzle, picture)


class CageNumbers(Numbers):
    """The sum of each cage, in a kind whose puzzles need not have cages."""

    def __init__(self, cages: HasRooms) -> None:
        super().__init__(1, noun="sum", rooms=cages, customary=True)
