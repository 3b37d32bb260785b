"""The layers of clues on a board. Each is a field of its kind, and a key of the native JSON."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from itertools import chain, product
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from ..core import validate
from ..core.geometry import EMPTY, FILLED, UNKNOWN, Cell, place
from ..core.limits import MAX_NUMBER
from ..core.parsing import numbers
from ..core.parsing.tables import BLANKS, Tables
from ..core.puzzle import Clue, Puzzle
from ..errors import InputError, plural, quoted
from ..views.picture import Picture

V = TypeVar("V")
P = TypeVar("P", bound=Puzzle)


class Layer(Generic[V]):
    """Declared in a kind's class, under its key. On a puzzle, that attribute is its value."""

    key: str
    #: The `type` of its clues. `generate` takes away the spare ones, unless all are `customary`.
    noun, customary = "", False
    is_required = False

    def __set_name__(self, owner: type, key: str) -> None:
        self.key = key

    if TYPE_CHECKING:

        def __get__(self, puzzle: Puzzle, owner: type) -> V: ...

    def of(self, puzzle: Puzzle) -> V:
        """The layer's value in a puzzle."""
        value: V = getattr(puzzle, self.key)
        return value

    def valid(self, value: Any) -> V:
        """A user's value, in the form that is stored."""
        raise NotImplementedError

    def size(self, value: Any) -> tuple[int, int]:
        """The board's height and width, as far as a valid value shows them, and otherwise 0."""
        return (len(value), len(value[0])) if isinstance(value, tuple) else (0, 0)

    def fitted(self, puzzle: Puzzle, height: int, width: int) -> V:
        """The value to keep, now that the other layers are valid and the size is known."""
        return self.of(puzzle)

    def clues(self, puzzle: Puzzle) -> list[Clue]:
        """What it states that could be left out."""
        return []

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        """One of its clues in words."""
        return f"the {self.noun} at {place(clue.cell)}"

    def without(self, puzzle: P, clues: Collection[Clue]) -> P:
        """The puzzle without some of its `clues`."""
        raise NotImplementedError

    def blank(self, height: int, width: int, random: Random) -> Any:
        """The value from which `generate` starts."""
        return table_of({}, height, width)

    def from_text(self, tables: Tables) -> Any:
        """The value in the next part of a typed puzzle."""
        raise NotImplementedError

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        """The picture with this layer in it."""
        raise NotImplementedError

    def moves(self, puzzle: P, cell: Cell) -> Iterator[P]:
        """For `generate`: the board with a small change at a cell. Its clues are then read anew."""
        return iter(())


# ---- One value for the whole board


class Switch(Layer[bool | None]):
    """A variant's rule, which is on or off. The picture says so in its footnote."""

    def __init__(self, footnote: str) -> None:
        self.footnote = footnote

    def valid(self, value: Any) -> bool | None:
        if not isinstance(value, bool):
            raise InputError(f"{self.key} must be true or false, not {quoted(value)}")
        return value or None

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        return picture.noting(self.footnote)


class Amount(Layer[int | None]):
    """How many there are of a `thing`. It is one of the rules' numbers, unless it `is_clue`."""

    def __init__(self, thing: str, where: str, least: int = 1, is_clue: bool = False) -> None:
        self.thing, self.where, self.least = thing, where, least
        self.noun = "total" * is_clue

    def valid(self, value: Any) -> int:
        if type(value) is not int or not self.least <= value <= MAX_NUMBER:
            wanted = f"a whole number from {self.least} to {MAX_NUMBER:,}"
            raise InputError(f"{self.key} must be {wanted}, not {quoted(value)}")
        return value

    def clues(self, puzzle: Puzzle) -> list[Clue]:
        return [Clue(self.noun)] if self.noun and self.of(puzzle) is not None else []

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        return f"the total of {plural(self.of(puzzle) or 0, self.thing)}"

    def without(self, puzzle: P, clues: Collection[Clue]) -> P:
        return puzzle.replace(**{self.key: None})

    def from_text(self, tables: Tables) -> int | None:
        """The third number of the size line, or one in the words above, as in "2 stars"."""
        before, after = rf"(?<![\dx])(\d+)[ -]?(?:{self.thing}|★)", rf"{self.thing}s? ?[:=] ?(\d+)"
        found = tables.take_more()
        found += [*map("".join, re.findall(f"{before}|{after}", tables.notes))]
        if len(set(found)) > 1:
            raise InputError(f"the number of {self.thing}s is stated as {' and as '.join(found)}")
        return numbers.number(found[0]) if found else None

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        return picture.noting(f"{plural(self.of(puzzle) or 0, self.thing)} {self.where}")


# ---- Clues in the cells


class InCells(Layer[V]):
    """A table. Where an entry `marks_cell`, the cell stays special when its clue is taken away."""

    is_required, marks_cell = True, False

    def stated(self, puzzle: Puzzle) -> dict[Cell, Any]:
        """Each entry, in reading order. Leave the dictionary as it is."""
        if (found := vars(puzzle).get(key := f"_entries_of_{self.key}")) is None:
            found = vars(puzzle)[key] = self.entries(self.of(puzzle))
        return found

    def mask(self, puzzle: Puzzle) -> str:
        """The grid with `#` in each cell that has an entry, and `.` in the rest."""
        table: Any = self.of(puzzle)
        return "".join([EMPTY if x in (None, EMPTY) else FILLED for row in table for x in row])

    def entries(self, table: Any) -> dict[Cell, Any]:
        """The same for a table."""
        return entries_of(table)

    def written(self, puzzle: P, entries: Mapping[Cell, Any]) -> P:
        """The puzzle with these entries in the place of its own."""
        return puzzle.replace(**{self.key: table_of(entries, puzzle.height, puzzle.width)})

    def without(self, puzzle: P, clues: Collection[Clue]) -> P:
        left = dict.fromkeys((clue.cell for clue in clues), UNKNOWN if self.marks_cell else None)
        return self.written(puzzle, self.stated(puzzle) | left)


class Marks(InCells[tuple[str, ...]]):
    """A letter in some cells, and `.` in the rest. Each letter has a name, which is its icon's too.

    With a `noun`, each mark is a clue. Otherwise the marks are part of the board.
    """

    def __init__(self, names: Mapping[str, str], noun: str = "", also: Mapping[str, str] = {}):
        self.names, self.noun = names, noun
        self._letters = dict.fromkeys((None, *BLANKS), EMPTY) | {x: x for x in names} | {**also}

    def letter(self, entry: Any) -> str:
        """The letter for what someone has written in a cell."""
        if isinstance(entry, str | None) and (found := self._letters.get(entry and entry.lower())):
            return found
        wanted = ", ".join(f"{letter} ({name})" for letter, name in self.names.items())
        raise InputError(f"expected {wanted} or a blank, not {quoted(entry)}")

    def valid(self, value: Any) -> tuple[str, ...]:
        rows, clean = [], EMPTY + "".join(self.names)
        for r, row in enumerate(validate.table(value, self.key)):
            letters = [row] if isinstance(row, str) and not row.strip(clean) else []
            for c, entry in enumerate(() if letters else row):
                try:
                    letters.append(self.letter(entry))
                except InputError as error:
                    raise InputError(f"{self.key}, {place((r, c))}: {error.cause}") from None
            rows.append("".join(letters))
        return tuple(rows)

    def entries(self, table: Any) -> dict[Cell, Any]:
        return entries_of(table, EMPTY)

    def clues(self, puzzle: Puzzle) -> list[Clue]:
        return [Clue(self.noun, *cell) for cell in self.stated(puzzle)] if self.noun else []

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        return f"the {self.names[self.stated(puzzle)[clue.cell]]} at {place(clue.cell)}"

    def from_text(self, tables: Tables) -> Any:
        return tables.take(self.letter)

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        icons = {cell: self.names[letter] for cell, letter in self.stated(puzzle).items()}
        return picture._replace(icons={**picture.icons, **icons})

    def moves(self, puzzle: P, cell: Cell) -> Iterator[P]:
        """A mark of the board that is near the cell moves a little."""
        marks = {} if self.noun else self.stated(puzzle)
        for old in (x for x in marks if abs(x[0] - cell[0]) + abs(x[1] - cell[1]) < 3):
            for new in product(range(old[0] - 2, old[0] + 3), range(old[1] - 2, old[1] + 3)):
                is_inside = 0 <= new[0] < puzzle.height and 0 <= new[1] < puzzle.width
                if is_inside and new not in marks and (sum(old) + sum(new)) % 2 == 0:
                    yield self.written(puzzle, marks | {old: None, new: marks[old]})


class Parted(Protocol):
    """What numbers ask of a layer of rooms."""

    is_required: bool

    def of(self, puzzle: Puzzle) -> Any: ...

    def cells(self, puzzle: Puzzle) -> list[list[Cell]]: ...

    def around(self, puzzle: Puzzle, cell: Cell) -> list[Cell]: ...


class Numbers(InCells[tuple[tuple[int | str | None, ...], ...]]):
    """A number in some cells, or `?` for one that is not told. Each told number is a clue.

    With `rooms`, a number is its room's. With an `icon`, such as "wall", it stands on one.
    """

    def __init__(
        self,
        least: int = 0,
        most: int = MAX_NUMBER,
        *,
        noun: str = "number",
        rooms: Parted | None = None,
        marks_cell: bool = False,
        customary: bool = False,
        icon: str = "",
    ) -> None:
        self.least, self.most, self.noun, self.rooms = least, most, noun, rooms
        self.marks_cell, self.customary, self.icon = marks_cell, customary, icon
        self.is_required = rooms is None or rooms.is_required
        self._untold = (UNKNOWN, *"xX#" * (icon == "wall"))

    def valid(self, value: Any) -> tuple[tuple[int | str | None, ...], ...]:
        least, most = self.least, self.most
        rows = [list(row) for row in validate.table(value, self.key)]
        for r, row in enumerate(rows):
            for c, x in enumerate(row):
                if x is not None and not (type(x) is int and least <= x <= most):
                    row[c] = self._read(x, (r, c))
        return tuple(map(tuple, rows))

    def _read(self, entry: Any, cell: Cell) -> int | str | None:
        if entry in BLANKS or entry in self._untold:
            return None if entry in BLANKS else UNKNOWN
        if entry in (*"0123456789",) and self.least <= int(entry) <= self.most:
            return int(entry)
        wanted = f"a whole number from {self.least} to {self.most:,}, ? or a blank"
        raise InputError(f"{self.key}, {place(cell)}: expected {wanted}, not {quoted(entry)}")

    def fitted(self, puzzle: Puzzle, height: int, width: int) -> Any:
        """Where every cell is in a room, a room's one number goes to its first cell."""
        if not self.rooms:
            return self.of(puzzle)
        rooms, stated = self.rooms.of(puzzle), entries_of(self.of(puzzle))
        numbered: dict[int, Cell] = {}
        for cell in stated:
            if not (room := rooms and rooms[cell[0]][cell[1]]):
                raise InputError(f"{self.key}: {place(cell)} has a {self.noun} but no room")
            if (other := numbered.setdefault(room, cell)) != cell and self.is_required:
                both = f"{place(other)} and {place(cell)}"
                raise InputError(f"{self.key}: one room has two {self.noun}s, at {both}")
        if not self.is_required:
            return self.of(puzzle)
        # Rooms are numbered in the order of their first cells, so one pass finds all of those.
        labels, first = list(chain.from_iterable(rooms)), 0
        table: list[list[Any]] = [[None] * width for _ in range(height)]
        for room, cell in sorted(numbered.items()):
            first = labels.index(room, first)
            table[first // width][first % width] = stated[cell]
        return tuple(map(tuple, table))

    def told(self, puzzle: Puzzle) -> dict[Cell, int]:
        """The numbers alone. Leave the dictionary as it is."""
        stated = self.stated(puzzle)
        has_untold = UNKNOWN in stated.values()
        return {cell: x for cell, x in stated.items() if x != UNKNOWN} if has_untold else stated

    def clues(self, puzzle: Puzzle) -> list[Clue]:
        return [Clue(self.noun, *cell) for cell in self.told(puzzle)]

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        noun = f"{self.noun} " * bool(self.rooms or self.noun != "number")
        return f"the {noun}{self.stated(puzzle)[clue.cell]} at {place(clue.cell)}"

    def spots(self, puzzle: Puzzle) -> list[Cell]:
        """The cells in which `generate` may write a number."""
        if self.rooms:
            stated = self.stated(puzzle)
            return [min(room, key=lambda x: x not in stated) for room in self.rooms.cells(puzzle)]
        everywhere = product(range(puzzle.height), range(puzzle.width))
        return list(self.stated(puzzle) if self.marks_cell else everywhere)

    def from_text(self, tables: Tables) -> Any:
        """Where 0 is no clue and nothing else is blank, it stands for a blank."""
        table = tables.take(lambda x: x if x in (*BLANKS, *self._untold) else numbers.number(x))
        if self.least and not any(x in BLANKS for row in table for x in row):
            return [[x or None for x in row] for row in table]
        return table

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        stated = self.stated(puzzle)
        shown = self.told(puzzle) if self.icon == "wall" else stated
        texts = {cell: str(number) for cell, number in shown.items()}
        if self.icon:
            picture = picture._replace(icons=dict.fromkeys(stated, self.icon))
        return picture._replace(corners=texts) if self.rooms else picture._replace(labels=texts)


def entries_of(table: Any, blank: str | None = None) -> dict[Cell, Any]:
    """What a table has in each cell that is not blank."""
    rows = enumerate(table or ())
    return {(r, c): x for r, row in rows for c, x in enumerate(row) if x != blank}


def table_of(entries: Mapping[Cell, Any], height: int, width: int) -> tuple[tuple[Any, ...], ...]:
    """The reverse of that."""
    return tuple([tuple([entries.get((r, c)) for c in range(width)]) for r in range(height)])
