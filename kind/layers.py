"""The layers of clues on a board. Each is a field of its kind, and a key of the native JSON."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import wraps
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from ..core.clue import Clue
from ..core.geometry import EMPTY, Cell, place
from ..core.inputs import without_arrays
from ..core.limits import MAX_NUMBER
from ..core.puzzle import Puzzle
from ..errors import InputError, OptionError, plural, quoted
from ..views.picture import Picture
from .making import Request

if TYPE_CHECKING:
    from random import Random

    from ..notation.tables import Table, Tables

T = TypeVar("T")
V = TypeVar("V")
P = TypeVar("P", bound=Puzzle)
L = TypeVar("L", bound="Layer[Any]")


class Layer(Generic[V]):
    """One sort of clue. It is declared in a kind's class; on a puzzle it is its value, a `V`."""

    #: The name under which it is declared.
    key: str
    #: The `type` of its clues, if it has any.
    noun = ""
    #: Whether every puzzle of the kind states it.
    is_required = False
    #: Whether a puzzle may lack some of its clues.
    has_optional_clues = True
    #: Whether a published puzzle has all of its clues, so that `generate` takes none away.
    customary = False
    #: Whether it is typed as a table; whether that has few blanks; and how many more rows and
    #: columns it has than the board.
    is_table, is_dense, margin = False, False, 0
    #: Whether collections put an empty table before its own.
    may_follow_blank_table = False
    #: What its field takes, as `help` shows it.
    takes: object = Any

    def __set_name__(self, owner: type, key: str) -> None:
        self.key = key

    if TYPE_CHECKING:

        @overload
        def __get__(self, puzzle: None, owner: type) -> Self: ...
        @overload
        def __get__(self, puzzle: Puzzle, owner: type) -> V: ...
        def __get__(self, puzzle: Puzzle | None, owner: type) -> Self | V: ...
        def __set__(self, puzzle: Puzzle, value: Any) -> None: ...

    def of(self, puzzle: Puzzle) -> V:
        """Return the layer's value in a puzzle."""
        value: V = getattr(puzzle, self.key)
        return value

    # ---- Making a puzzle

    def from_array(self, value: Any) -> Any:
        """Return a user's value with lists in the place of any NumPy arrays."""
        return without_arrays(value)

    def valid(self, value: Any) -> V:
        """Return a user's value in the form that is stored, or raise an `InputError`."""
        raise NotImplementedError

    def size(self, value: Any) -> tuple[int, int]:
        """Return the board's height and width as far as a valid value shows them, and else 0."""
        return 0, 0

    def fitted(self, puzzle: Puzzle) -> V:
        """Return the value to keep, now that the other layers are valid and the size is known."""
        return self.of(puzzle)

    def from_text(self, tables: Tables) -> Any:
        """Return the value in the next part of a typed puzzle."""
        raise InputError(f"{self.key} cannot be typed as a table; give the puzzle as JSON")

    def to_text(self, puzzle: Puzzle) -> Table:
        """Return the value as the table that `from_text` takes."""
        table: Any = self.of(puzzle)
        return [[EMPTY if entry is None else self.typed(entry) for entry in row] for row in table]

    def typed(self, entry: Any) -> str:
        """Return one entry of its table as people type it."""
        return str(entry)

    # ---- Its clues

    def clues(self, puzzle: Puzzle) -> list[Clue]:
        """Return each thing that it states, and that `explain` can name."""
        return []

    def has_unknown_clues(self, puzzle: Puzzle) -> bool:
        """Return whether the picture shows a question mark for some of its clues."""
        return False

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        """Return one of its clues in words."""
        return f"the {self.noun} at {place(clue.cell)}"

    def cell_of(self, puzzle: Puzzle, clue: Clue) -> Cell:
        """Return the cell in which, or next to which, one of its clues stands."""
        return clue.cell

    def without(self, puzzle: P, clues: Collection[Clue]) -> P:
        """Return the puzzle without some of its `clues`."""
        raise NotImplementedError

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        """Return the picture with this layer in it."""
        return picture

    # ---- For `generate`

    def blank(self, request: Request) -> Any:
        """Return the value from which a new puzzle starts."""
        raise OptionError(f"{self.key} has no blank value, so its kind needs a method `plant`")

    def exchanged(self, puzzle: P, random: Random) -> P | None:
        """Return the puzzle in which two unequal clues have traded places, if it has such."""
        return None

    def moves(self, puzzle: P, cell: Cell) -> Iterator[P]:
        """Yield the board with a small change at a cell. Its clues are then read anew."""
        return iter(())


def per_puzzle(method: Callable[[L, Puzzle], T]) -> Callable[[L, Puzzle], T]:
    """Cache a layer's method for each puzzle. Callers share the value, and must not change it."""

    @wraps(method)
    def cached(layer: L, puzzle: Puzzle) -> T:
        cache, key = puzzle.cache, (layer, method)
        if key not in cache:
            cache[key] = method(layer, puzzle)
        value: T = cache[key]
        return value

    return cached


def exchange(entries: Mapping[T, Any], random: Random) -> dict[T, Any]:
    """Return two random keys with unequal values, if there are such, each with the other's."""
    keys = random.sample(list(entries), len(entries))
    other = next((key for key in keys if entries[key] != entries[keys[0]]), None)
    return {} if other is None else {keys[0]: entries[other], other: entries[keys[0]]}


def entries_of(table: Any, blank: str | None = None) -> dict[Cell, Any]:
    """Return what a table has in each cell that is not blank, in reading order."""
    rows = enumerate(table or ())
    return {(r, c): x for r, row in rows for c, x in enumerate(row) if x != blank}


def table_of(entries: Mapping[Cell, Any], height: int, width: int) -> tuple[tuple[Any, ...], ...]:
    """Return the table that has these entries, and None in its other cells."""
    return tuple([tuple([entries.get((r, c)) for c in range(width)]) for r in range(height)])


# ---- One value for the whole board


class Switch(Layer[bool | None]):
    """A variant's rule, which is on or off. The picture says so in its footnote.

    A title turns it on by its key, or by the `words` that a regular expression matches.
    """

    takes = bool | None
    if TYPE_CHECKING:

        def __set__(self, puzzle: Puzzle, value: bool | None) -> None: ...

    def __init__(self, footnote: str, words: str = "") -> None:
        self.footnote, self.words = footnote, words

    def from_text(self, tables: Tables) -> bool | None:
        return tables.variants.get(self.key)

    def valid(self, value: Any) -> bool | None:
        if not isinstance(value, bool):
            raise InputError(f"{self.key} must be true or false, not {quoted(value)}")
        return value or None

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        return picture.noting(self.footnote)


class Amount(Layer[int | None]):
    """How many there are of a `thing`. It is one of the rules' numbers, unless it `is_clue`."""

    takes = int | None
    if TYPE_CHECKING:

        def __set__(self, puzzle: Puzzle, value: int | None) -> None: ...

    def __init__(self, thing: str, where: str, least: int = 1, is_clue: bool = False) -> None:
        self.thing, self.where, self.least = thing, where, least
        self.noun = "total" if is_clue else ""

    def valid(self, value: Any) -> int:
        if type(value) is not int or not self.least <= value <= MAX_NUMBER:
            wanted = f"a whole number from {self.least} to {MAX_NUMBER:,}"
            raise InputError(f"{self.key} must be {wanted}, not {quoted(value)}")
        return value

    def from_text(self, tables: Tables) -> int | None:
        """Return the size line's third number, or one in the title, as in "2 stars"."""
        from ..notation.numbers import number

        notes = re.sub(r"\s", " ", tables.notes)
        for word, digit in (("one|single", "1"), ("two|double", "2"), ("three|triple", "3")):
            notes = re.sub(rf"\b({word})(?=[ -]{self.thing})", digit, notes)
        before, after = rf"(?<![\dx])(\d+)[ -]?(?:{self.thing}|★)", rf"{self.thing}s? ?[:=] ?(\d+)"
        found, tables.more = tables.more[:1], tables.more[1:]
        found += map("".join, re.findall(f"{before}|{after}", notes))
        if len(set(found)) > 1:
            raise InputError(f"the number of {self.thing}s is stated as {' and as '.join(found)}")
        return number(found[0]) if found else None

    def clues(self, puzzle: Puzzle) -> list[Clue]:
        return [Clue(self.noun)] if self.noun and self.of(puzzle) is not None else []

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        return f"the total of {plural(self.of(puzzle) or 0, self.thing)}"

    def without(self, puzzle: P, clues: Collection[Clue]) -> P:
        return puzzle.replace(**{self.key: None})

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        return picture.noting(f"{plural(self.of(puzzle) or 0, self.thing)} {self.where}")
