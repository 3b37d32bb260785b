"""The layers of clues on a board. Each is a field of its kind, and a key of the native JSON."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from itertools import product
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ..core import validate
from ..core.checking import pieces
from ..core.geometry import UNKNOWN, Cell, neighbours, place
from ..core.limits import MAX_NUMBER
from ..core.parsing import numbers
from ..core.parsing.tables import BLANKS, Tables
from ..core.puzzle import Clue, Puzzle
from ..errors import InputError, quoted
from ..views.picture import Picture

V = TypeVar("V")
P = TypeVar("P", bound=Puzzle)


class Layer(Generic[V]):
    """Declared in a kind's class, under its key. On a puzzle, that attribute is its value."""

    key: str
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
        """A user's value, in the form that is stored. A table must have the board's size."""
        raise NotImplementedError

    def blank(self, height: int, width: int, random: Random) -> Any:
        """The value from which `generate` starts."""
        raise NotImplementedError

    def from_text(self, tables: Tables) -> Any:
        """The value in the next part of a typed puzzle."""
        raise NotImplementedError

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        """The picture with this layer in it."""
        raise NotImplementedError

    def moves(self, puzzle: P, cell: Cell) -> Iterator[P]:
        """For `generate`: the board with a small change at a cell. Its clues are then read anew."""
        return iter(())


class Switch(Layer[bool | None]):
    """A variant's rule, which is on or off. The picture says so in its footnote."""

    def __init__(self, footnote: str) -> None:
        self.footnote = footnote

    def valid(self, value: Any) -> bool | None:
        if not isinstance(value, bool):
            raise InputError(f"{self.key} must be true or false, not {quoted(value)}")
        return value or None

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        return picture._replace(footnote="; ".join(filter(None, (picture.footnote, self.footnote))))


class Rooms(Layer[tuple[tuple[int | None, ...], ...]]):
    """A label for each cell. Each piece of one label is a room, and they are numbered from 1.

    *Cages* are drawn with dashes, and a blank cell is in none.
    """

    def __init__(self, are_cages: bool = False, is_required: bool = True) -> None:
        self.are_cages, self.is_required = are_cages, is_required

    def valid(self, value: Any) -> tuple[tuple[int | None, ...], ...]:
        table = validate.table(value, self.key)
        height, width, labels = len(table), len(table[0]), dict[Cell, object]()
        for r, c in product(range(height), range(width)):
            if (label := table[r][c]) in (None, *BLANKS) and self.are_cages:
                continue
            if label == "" or not isinstance(label, int | str):
                raise InputError(
                    f"{self.key}, {place((r, c))}: expected a label, not {quoted(label)}"
                )
            labels[r, c] = label

        def alike(cell: Cell) -> list[Cell]:
            return [x for x in neighbours(cell, height, width) if labels.get(x) == labels[cell]]

        rooms = enumerate(sorted(pieces(labels, alike), key=min), 1)
        return _table({cell: number for number, room in rooms for cell in room}, height, width)

    def cells(self, puzzle: Puzzle) -> list[list[Cell]]:
        """Each room's cells, in reading order."""
        if (rooms := vars(puzzle).get(f"_cells_of_{self.key}")) is None:
            found: dict[int, list[Cell]] = {}
            for cell, number in _entries(self.of(puzzle)).items():
                found.setdefault(number, []).append(cell)
            rooms = vars(puzzle)[f"_cells_of_{self.key}"] = list(found.values())
        return rooms

    def around(self, puzzle: Puzzle, cell: Cell) -> list[Cell]:
        """The cells of the room that a cell is in."""
        number = self.of(puzzle)[cell[0]][cell[1]]
        return self.cells(puzzle)[number - 1] if number else []

    def blank(
        self,
        height: int,
        width: int,
        random: Random,
        sizes: range = range(3, 8),
        fits: Callable[[list[Cell], Cell], bool] = lambda room, cell: True,
    ) -> Any:
        """Rooms that grow to one of these sizes, as far as a cell `fits`."""
        labels: dict[Cell, int] = {}
        beside = partial(neighbours, height=height, width=width)
        for label, seed in enumerate(product(range(height), range(width))):
            room, size = [seed] * (seed not in labels), random.choice(sizes)
            while room and labels.setdefault(room[-1], label) == label and len(room) < size:
                free = [
                    x for cell in room for x in beside(cell) if x not in labels and fits(room, x)
                ]
                if not free:
                    break
                room.append(random.choice(free))
        return _table(labels, height, width)

    def from_text(self, tables: Tables) -> Any:
        return tables.take(str)

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        table: Any = self.of(puzzle)
        return picture._replace(cages=table) if self.are_cages else picture._replace(rooms=table)

    def moves(self, puzzle: P, cell: Cell) -> Iterator[P]:
        """The cell goes to a room beside it, or leaves with its neighbours for a new one."""
        if not self.is_required:
            return
        labels, size = _entries(self.of(puzzle)), (puzzle.height, puzzle.width)
        own = [x for x in neighbours(cell, *size) if labels.get(x) == labels.get(cell)]
        changes = [{cell: labels.get(x)} for x in neighbours(cell, *size) if x not in own]
        changes.append(dict.fromkeys([cell, *own[:1]], 0))
        for change in changes:
            yield puzzle.replace(**{self.key: _table(labels | change, *size)})


class Numbers(Layer[tuple[tuple[int | str | None, ...], ...]]):
    """A number in some cells, or `?` for one that is not told. Each told number is a clue.

    With `rooms`, a number is its room's. Where it `marks_cell`, taking it away leaves a `?`.
    `generate` takes away those that are spare, unless every one is `customary`.
    """

    def __init__(
        self,
        least: int = 0,
        most: int = MAX_NUMBER,
        *,
        noun: str = "number",
        rooms: Rooms | None = None,
        marks_cell: bool = False,
        customary: bool = False,
    ) -> None:
        self.least, self.most, self.noun, self.rooms = least, most, noun, rooms
        self.marks_cell, self.customary = marks_cell, customary
        self.is_required = rooms is None or rooms.is_required

    def valid(self, value: Any) -> tuple[tuple[int | str | None, ...], ...]:
        table = validate.table(value, self.key)
        size, found = (len(table), len(table[0])), dict[Cell, int | str]()
        for cell, entry in _entries(table).items():
            number = int(entry) if isinstance(entry, str) and entry in (*"0123456789",) else entry
            if number == UNKNOWN or (type(number) is int and self.least <= number <= self.most):
                found[cell] = number
            elif entry not in BLANKS:
                wanted = f"a whole number from {self.least} to {self.most:,}, ? or a blank"
                raise InputError(
                    f"{self.key}, {place(cell)}: expected {wanted}, not {quoted(entry)}"
                )
        return _table(found, *size)

    def stated(self, puzzle: Puzzle) -> dict[Cell, int | str]:
        """Each number and `?`, in reading order."""
        return _entries(self.of(puzzle))

    def told(self, puzzle: Puzzle) -> dict[Cell, int]:
        """The numbers alone."""
        return {cell: x for cell, x in self.stated(puzzle).items() if isinstance(x, int)}

    def spots(self, puzzle: Puzzle) -> list[Cell]:
        """The cells in which `generate` may write a number."""
        if self.rooms:
            return [room[0] for room in self.rooms.cells(puzzle)]
        return list(product(range(puzzle.height), range(puzzle.width)))

    def written(self, puzzle: P, entries: Mapping[Cell, int | str | None]) -> P:
        """The puzzle with these numbers in the place of its own."""
        return puzzle.replace(**{self.key: _table(entries, puzzle.height, puzzle.width)})

    def without(self, puzzle: P, clues: Collection[Clue]) -> P:
        """The puzzle without those of the clues that are this layer's."""
        left = UNKNOWN if self.marks_cell else None
        gone = {clue.cell: left for clue in clues if clue.type == self.noun}
        return self.written(puzzle, {**self.stated(puzzle), **gone}) if gone else puzzle

    def blank(self, height: int, width: int, random: Random) -> Any:
        return _table({}, height, width)

    def from_text(self, tables: Tables) -> Any:
        return tables.take(lambda x: x if x in (*BLANKS, UNKNOWN) else numbers.number(x))

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        texts = {cell: str(number) for cell, number in self.stated(puzzle).items()}
        return picture._replace(corners=texts) if self.rooms else picture._replace(labels=texts)


def _entries(table: Any) -> dict[Cell, Any]:
    rows = enumerate(table or ())
    return {(r, c): x for r, row in rows for c, x in enumerate(row) if x is not None}


def _table(entries: Mapping[Cell, Any], height: int, width: int) -> tuple[tuple[Any, ...], ...]:
    return tuple([tuple([entries.get((r, c)) for c in range(width)]) for r in range(height)])
