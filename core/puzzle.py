"""A puzzle as an immutable value, and its solutions.

`Puzzle` is what the solvers know of a puzzle. Its one direct subclass is `Kind`, which fills in the
abstract methods from a rule sheet. To add a kind, subclass that.
"""

from __future__ import annotations

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeVar, dataclass_transform

from ..errors import InputError, quoted
from ..views.picture import Picture
from . import validate
from .board import Board, board_of
from .clue import Clue, Violation
from .geometry import FILLED, UNKNOWN, Cell, Rows
from .inputs import TableLike, without_arrays
from .layout import Layout
from .paths import paths_along

if TYPE_CHECKING:
    from numpy.typing import NDArray

T = TypeVar("T")
FORMAT_VERSION = 1
_NO_META = validate.FrozenDict()


class Expect(NamedTuple):
    """What a file says of the answer. It is compared afterwards and never reaches a solver."""

    count: int | None = None  # type: ignore[assignment]  # hides tuple.count
    solutions: tuple[Rows, ...] = ()


# mypy is not told that it is frozen. It would then take an inherited field to hold the type in
# which it is given, and not the one in which it is stored.
@dataclass_transform(kw_only_default=True, eq_default=False, field_specifiers=(field,))
def frozen(kind: type[T]) -> type[T]:
    """Make a class a frozen dataclass whose fields are keywords."""
    return dataclass(frozen=True, kw_only=True)(kind)


@frozen
class Puzzle(ABC):
    """A puzzle of any kind. It never changes; `replace` and `without` return copies."""

    #: The kind's name, as in JSON.
    kind: ClassVar[str]

    #: The height and the width, where no clue shows them.
    size: tuple[int, int] | None = None
    #: The given cells, with `?` for the others.
    grid: Rows | None = None
    name: str | None = None
    meta: Mapping[str, Any] = field(default_factory=lambda: _NO_META, hash=False, repr=False)
    expect: Expect | None = field(default=None, repr=False)
    height: int = field(init=False, repr=False)
    width: int = field(init=False, repr=False)
    #: The format that it was read in, if only its numbers showed that. `replace` drops it.
    guessed_format: str | None = field(default=None, init=False, repr=False, compare=False)
    #: What its reader had to assume, in words. `replace` drops them.
    assumptions: tuple[str, ...] = field(default=(), init=False, repr=False, compare=False)

    # ---- What `Kind` supplies

    @abstractmethod
    def validate(self) -> tuple[int, int]:
        """Check the kind's own fields, `store` them as tuples, and return (height, width)."""

    @property
    @abstractmethod
    def answer_layout(self) -> Layout:
        """The shape of an answer, and what each of its places may hold."""

    @property
    @abstractmethod
    def symbol_names(self) -> Mapping[str, str]:
        """What each symbol is called that `grid` may hold besides `?`."""

    @property
    @abstractmethod
    def symbol_numbers(self) -> Mapping[str, int]:
        """The number for each symbol of an answer, where those stand for numbers."""

    @abstractmethod
    def edges_in(self, rows: Rows) -> list[tuple[Cell, Cell]]:
        """Return each line of an answer, as the two points that it joins."""

    @classmethod
    @abstractmethod
    def encoder(cls) -> Any:
        """Return the `Encoder` that turns such a puzzle into a Model."""

    @abstractmethod
    def broken_rules(self, rows: Rows) -> Iterator[Violation]:
        """Yield each way in which an answer of the right size breaks the kind's rules."""

    @abstractmethod
    def with_all_clues(self, rows: Rows) -> Self:
        """Return the puzzle with every clue that a solution bears out, and no more given cells."""

    @abstractmethod
    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        """Return the puzzle as plain values for a view, blank or with `rows` drawn in."""

    # ---- The board and the answer

    @property
    def board(self) -> Board:
        """The cells, edges and corners, and what touches what."""
        return board_of(self.height, self.width)

    @property
    def search_layout(self) -> Layout:
        """The layout for a plain search. It may have fewer places than `answer_layout`."""
        return self.answer_layout

    @property
    def fill_symbols(self) -> str:
        """What a filled place of a solution can hold: `#`, or a character for each value."""
        return self.answer_layout.symbols

    def symbol(self, rows: Sequence[str], cell: Cell) -> str:
        """Return the most telling symbol for one cell of a solution, such as the end of a ship."""
        return rows[cell[0]][cell[1]]

    def spell(self, rows: Sequence[str]) -> Rows:
        """Return a solution with the most telling `symbol` in each filled cell."""
        return tuple(
            "".join(self.symbol(rows, (r, c)) if x == FILLED else x for c, x in enumerate(row))
            for r, row in enumerate(rows)
        )

    # ---- Construction and the dictionary form

    def __post_init__(self) -> None:
        height, width = self.validate()
        self.store(height=validate.side(height, "row"), width=validate.side(width, "column"))
        if self.grid is not None:
            grid = self._valid_places(self.grid, "grid", UNKNOWN + "".join(self.symbol_names))
            layout = self.answer_layout
            if not layout.has_only_cells:  # only a place that has a choice can be given
                grid = self._grid_giving({(r, c): grid[r][c] for r, c in layout.places}, None)
            self.store(grid=grid if "".join(grid).strip(UNKNOWN) else None)
        if self.name is not None and not isinstance(self.name, str):
            raise InputError(f"name must be a string, not {quoted(self.name)}")
        if self.meta is not _NO_META:
            if not isinstance(self.meta, Mapping):
                raise InputError(f"meta must be an object, not {quoted(self.meta)}")
            self.store(meta=validate.freeze(self.meta))
        if self.expect is not None:
            self.store(expect=self._valid_expect(self.expect))

    def store(self, **fields: object) -> None:
        """Set fields while the puzzle is being made. This is for `validate` alone."""
        vars(self).update(fields)

    def _valid_expect(self, expect: object) -> Expect | None:
        given = expect._asdict() if isinstance(expect, Expect) else expect
        if not isinstance(given, Mapping):
            raise InputError(f"expect must be an object, not {quoted(given)}")
        _refuse_unknown_keys(given, Expect._fields, " in expect")
        count = given.get("count")
        if count is not None and (type(count) is not int or count < 0):
            raise InputError(f"expect.count must be a whole number, not {quoted(count)}")
        solutions = tuple(
            self.valid_rows(rows, "an expected solution")
            for rows in validate.sequence(given.get("solutions", ()), "expect.solutions")
        )
        return Expect(count, solutions) if solutions or count is not None else None

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Return the puzzle of this kind that a dictionary in the native JSON form describes."""
        version = data.get("version", 1)
        if type(version) is not int or version != FORMAT_VERSION:
            raise InputError(f"this release reads puzzle version 1, not {quoted(version)}")
        required, allowed = _keys(cls)
        _refuse_unknown_keys(data, ("kind", "version", *allowed), "")
        for key in required:
            if key not in data:
                raise InputError(f"the key {key!r} is missing")
        return cls(**{k: data[k] for k in allowed if k in required or data.get(k) is not None})

    def to_dict(self, bare: bool = False) -> dict[str, Any]:
        """Return the native JSON form. A `bare` one has no name, meta or expect."""
        required, allowed = _keys(type(self))
        own = [key for key in allowed if key not in ("grid", "name", "meta", "expect")]
        data: dict[str, Any] = {"kind": self.kind}
        for key in (*own, "grid") if bare else ("name", *own, "grid", "meta"):
            value = getattr(self, key)
            if key in required or value not in (None, _NO_META):
                data[key] = validate.thaw(value)
        if self.expect and not bare:
            stated = {k: v for k, v in self.expect._asdict().items() if v not in (None, ())}
            data["expect"] = validate.thaw(stated)
        return data

    def replace(self, **changes: Any) -> Self:
        """Return a copy with some fields changed."""
        return dataclasses.replace(self, **changes)

    def as_read(self, **notes: Any) -> Self:
        """Return a copy with a reader's `name`, `guessed_format` or `assumptions`.

        None of those is a clue, so unlike `replace` this does not validate the clues again.
        """
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), **notes)
        return copy

    @cached_property
    def cache(self) -> dict[object, Any]:
        """What layers and rules have worked out from the clues, so that they do so only once."""
        return {}

    def __getstate__(self) -> dict[str, Any]:
        """Only the fields are pickled, and no cache."""
        return {key: x for key, x in vars(self).items() if key in self.__dataclass_fields__}

    # ---- Checking

    def valid_rows(self, rows: object, what: str) -> Rows:
        """Return the rows, or refuse them unless they have an answer's size and symbols."""
        return self._valid_places(rows, what, self.answer_layout.written)

    def valid_marks(self, rows: object, what: str) -> Rows:
        """Return the rows of a half-solved answer, which has `?` in its open places, or refuse."""
        return self._valid_places(rows, what, self.answer_layout.written + UNKNOWN)

    def _valid_places(self, rows: object, what: str, symbols: str) -> Rows:
        layout = self.answer_layout
        valid = validate.grid(rows, what, symbols, layout.height, layout.width)
        layout.check_places(valid, what)
        return valid

    def check(self, rows: TableLike | str | Solution) -> list[Violation]:
        """Return each way in which an answer breaks the rules. A solution has none.

        The answer is rows of symbols or of numbers, an array, or a text that holds one grid in any
        form that the command `check` reads. One of another size raises an `InputError`.
        """
        if isinstance(rows, Solution):
            return self.check_rows(rows.rows)
        if isinstance(rows, list | tuple) and all(isinstance(row, str) for row in rows):
            return self.check_rows(rows)
        return self.check_written(without_arrays(rows))

    @abstractmethod
    def check_written(self, answer: object) -> list[Violation]:
        """Return what `check` does, for a text or a table."""

    def check_rows(self, rows: object) -> list[Violation]:
        """Return what `check` does, for rows as a `Solution` has them."""
        grid = self.valid_rows(rows, "the solution")
        broken = list(self.broken_rules(grid))
        if self.grid:
            broken += [
                self.lost_given((r, c)) for (r, c), x in self._plain_givens if grid[r][c] != x
            ]
        return broken

    @cached_property
    def _plain_givens(self) -> list[tuple[Cell, str]]:
        """The given cells, where a part such as a ship's end is just `#`. A rule checks parts."""
        written = self.answer_layout.written
        return [(cell, x if x in written else FILLED) for cell, x in self.givens.items()]

    def lost_given(self, cell: Cell) -> Violation:
        """Return the violation of an answer that does not keep a given cell."""
        return Violation(
            "given cells", f"{self.describe(Clue('given', *cell))} is not kept", (cell,)
        )

    # ---- Clues

    @cached_property
    def givens(self) -> Mapping[Cell, str]:
        """The symbol of each given cell, in reading order."""
        rows = enumerate(self.grid or ())
        return {(r, c): g for r, row in rows for c, g in enumerate(row) if g != UNKNOWN}

    @property
    def given_rows(self) -> Rows:
        """The given cells as rows, which are all `?` where no cell is given."""
        layout = self.answer_layout
        return self.grid or (UNKNOWN * layout.width,) * layout.height

    def clues(self) -> list[Clue]:
        """Return everything that the puzzle states beyond its rules."""
        return [Clue("given", r, c) for r, c in self.givens]

    def describe(self, clue: Clue) -> str:
        """Return a clue in the puzzle's own words."""
        where = self.answer_layout.name(clue.cell)
        return f"the {self.symbol_names[self.givens[clue.cell]]} at {where}"

    def place_of(self, clue: Clue) -> Cell:
        """Return the place of the answer at which a clue lies that stands on the board."""
        return clue.cell if clue.type == "given" else self.answer_layout.of_cell(clue.cell)

    def is_optional(self, clue: Clue) -> bool:
        """Return whether a puzzle of this kind may lack this clue."""
        return True

    def without(self, clues: Collection[Clue]) -> Self:
        """Return a copy that lacks some optional clues."""
        if not all(map(self.is_optional, clues)):
            raise InputError(f"a {self.kind} cannot be written down without these clues")
        return self.with_givens({clue.cell: UNKNOWN for clue in clues if clue.type == "given"})

    def revealing(self, rows: Sequence[str], cells: Iterable[Cell]) -> Self:
        """Return a copy in which some cells of the solution `rows` are given."""
        return self.with_givens({cell: self.symbol(rows, cell) for cell in cells})

    def with_givens(self, symbols: Mapping[Cell, str]) -> Self:
        """Return a copy in which these places are given so, or are open where that is `?`."""
        return self.replace(grid=self._grid_giving(symbols, self.grid), expect=None)

    def _grid_giving(self, symbols: Mapping[Cell, str], old: Rows | None) -> Rows:
        layout = self.answer_layout
        grid = [list(row) for row in old or [UNKNOWN * layout.width] * layout.height]
        for (r, c), symbol in symbols.items():
            grid[r][c] = symbol
        return tuple(["".join(row) for row in grid])

    # ---- Showing

    @property
    def credit(self) -> str:
        """The title and the author, as far as `meta` has them."""
        return " by ".join(str(self.meta[key]) for key in ("title", "author") if key in self.meta)

    def __str__(self) -> str:
        return self.picture().text()

    def _repr_svg_(self) -> str:
        return self.picture().svg()


def check_puzzle(puzzle: object) -> None:
    """Refuse what is no puzzle, such as the name of a file."""
    if not isinstance(puzzle, Puzzle):
        raise InputError(f"expected a puzzle, from load or from_dict, not {quoted(puzzle)}")


@cache
def _keys(kind: type[Puzzle]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return a kind's required keys, and all of its keys."""
    fields = [each for each in dataclasses.fields(kind) if each.init]
    required = [f.name for f in fields if f.default is f.default_factory is dataclasses.MISSING]
    return tuple(required), tuple(each.name for each in fields)


def _refuse_unknown_keys(data: Mapping[str, Any], known: Sequence[str], where: str) -> None:
    for key in data:
        if key not in known:
            raise InputError(f"unknown key {quoted(key)}{where}; the keys are {', '.join(known)}")


@dataclass(frozen=True, slots=True)
class Solution:
    """A checked answer. Its `rows` hold `#`, colours, digits or lines, and `.`."""

    puzzle: Puzzle = field(repr=False, hash=False)
    rows: Rows

    def to_array(self) -> NDArray[Any]:
        """Return the rows as a NumPy array.

        Digits are numbers, with 0 for an empty cell. Shading is 1 for a filled cell and 0 for an
        empty one. Any other answer, such as a drawing, keeps its characters.
        """
        import numpy

        numbers = self.puzzle.symbol_numbers
        return numpy.array([[numbers.get(x, x) for x in row] for row in self.rows])

    def edges(self) -> list[tuple[Cell, Cell]]:
        """Return each line of a drawing as the two points that it joins, in reading order.

        The points are cells where lines run from centre to centre, and else corners. A double
        bridge is listed twice.
        """
        return self.puzzle.edges_in(self.rows)

    def paths(self) -> list[list[Cell]]:
        """Return the points of each path or loop in order. A loop ends where it began."""
        return paths_along(self.edges())

    def __str__(self) -> str:
        return self.puzzle.picture(self.rows).text()

    def _repr_svg_(self) -> str:
        return self.puzzle.picture(self.rows).svg()
