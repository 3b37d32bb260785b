"""What every kind of puzzle has in common."""

from __future__ import annotations

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple, Self

from ..errors import InputError, OptionError, quoted
from ..views.picture import Picture
from . import validate
from .geometry import EMPTY, FILLED, UNKNOWN, Cell, Rows
from .layout import Layout, cell_layout

FORMAT_VERSION = 1
_NO_META = validate.FrozenDict()


class Violation(NamedTuple):
    """A broken rule: its short name, what is wrong in words, and the cells at fault."""

    rule: str
    message: str
    cells: tuple[Cell, ...] = ()

    def __str__(self) -> str:
        return f"{self.rule}: {self.message}"


class Clue(NamedTuple):
    """One thing that a puzzle states: a line's clue, a given cell or a cell's number.

    `type` is "row", "column", "given", "number" or "length". A row's clue has no column, and the
    reverse. A length has neither.
    """

    type: str
    row: int | None = None
    col: int | None = None

    @classmethod
    def of_line(cls, axis: str, index: int) -> Clue:
        """The clue beside a row or above a column."""
        return cls(axis, index, None) if axis == "row" else cls(axis, None, index)

    @property
    def line(self) -> int:
        """The index of a line clue's row or column."""
        return self.row or self.col or 0

    @property
    def cell(self) -> Cell:
        """The cell of a clue that stands in the grid."""
        return self.row or 0, self.col or 0


class Expect(NamedTuple):
    """What a file says of the answer. It is compared afterwards and never reaches a solver."""

    count: int | None = None  # type: ignore[assignment]  # hides tuple.count
    solutions: tuple[Rows, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Puzzle(ABC):
    """An immutable puzzle. A kind adds its clues as fields, `validate` and `broken_rules`."""

    kind: ClassVar[str]
    #: The symbols that `grid` may hold besides `?`, with their names. All but `.` are filled.
    symbols: ClassVar[Mapping[str, str]] = {EMPTY: "empty cell", FILLED: "filled cell"}

    grid: Rows | None = None
    name: str | None = None
    meta: Mapping[str, Any] = field(default_factory=lambda: _NO_META, hash=False, repr=False)
    expect: Expect | None = field(default=None, repr=False)
    height: int = field(init=False, repr=False)
    width: int = field(init=False, repr=False)
    #: The format that it was read in, if only its numbers showed that. A copy has none.
    guessed_format: str | None = field(default=None, init=False, repr=False, compare=False)
    #: What its reader had to assume, in words.
    assumptions: tuple[str, ...] = field(default=(), init=False, repr=False, compare=False)

    # ---- What each kind supplies

    @abstractmethod
    def validate(self) -> tuple[int, int]:
        """Check the kind's own fields, `store` them as tuples, and return (height, width)."""

    @abstractmethod
    def broken_rules(self, rows: Rows) -> Iterator[Violation]:
        """The kind's rules that a grid of the right size breaks."""

    def symbol(self, rows: Sequence[str], cell: Cell) -> str:
        """The most telling of the kind's symbols for one cell of a solution."""
        return rows[cell[0]][cell[1]]

    @property
    def fill_symbols(self) -> str:
        """What a filled cell of a solution can hold: `#`, or a character for each of its values."""
        return FILLED

    @property
    def answer_layout(self) -> Layout:
        """The shape of an answer, and what each of its places may hold."""
        return cell_layout(self.height, self.width, self.fill_symbols)

    @property
    def search_layout(self) -> Layout:
        """One that may have fewer places, for a search that only has to give the rows."""
        return self.answer_layout

    @property
    def symbol_names(self) -> Mapping[str, str]:
        """`symbols`, with a name for each fill symbol that it lacks."""
        if (own := self.fill_symbols) == FILLED:
            return self.symbols
        names = {**self.symbols, **{x: f"symbol {x}" for x in own if x not in self.symbols}}
        return {x: name for x, name in names.items() if x != FILLED or x in own}

    @classmethod
    def own_part(cls, role: str) -> Any:
        """The "encoder", "generator", "notation" or "wording" that the class brings, or None."""
        return None

    # ---- Construction and the dictionary form

    def __post_init__(self) -> None:
        height, width = self.validate()
        self.store(height=validate.side(height, "row"), width=validate.side(width, "column"))
        if self.grid is not None:
            grid = self._valid_places(self.grid, "grid", UNKNOWN + "".join(self.symbol_names))
            if not (layout := self.answer_layout).has_cells:  # only a choice can be given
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
        """Set fields of the frozen puzzle. For use in `validate` only."""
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
        """The puzzle of this kind that `data` describes."""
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
        """The native JSON form. A `bare` one has the clues alone: no name, meta or expect."""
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
        """A copy with some fields changed."""
        return dataclasses.replace(self, **changes)

    # ---- Checking

    def valid_rows(self, rows: object, what: str) -> Rows:
        """The rows, if they have this puzzle's size and a solution's symbols."""
        return self._valid_places(rows, what, self.answer_layout.written)

    def valid_marks(self, rows: object, what: str) -> Rows:
        """The same for a half-solved answer, which has `?` in its open places."""
        return self._valid_places(rows, what, self.answer_layout.written + UNKNOWN)

    def _valid_places(self, rows: object, what: str, symbols: str) -> Rows:
        layout = self.answer_layout
        valid = validate.grid(rows, what, symbols, layout.height, layout.width)
        layout.check_places(valid, what)
        return valid

    def check(self, rows: Sequence[str]) -> list[Violation]:
        """Every rule that a grid breaks. A solution breaks none."""
        grid = self.valid_rows(rows, "the solution")
        broken = list(self.broken_rules(grid))
        for (r, c), given in self.givens.items():
            plain = given in (EMPTY, FILLED)
            if (grid[r][c] if plain else self.symbol(grid, (r, c))) != given:
                message = f"{self.describe(Clue('given', r, c))} is not kept"
                broken.append(Violation("given cells", message, ((r, c),)))
        return broken

    # ---- Clues

    @cached_property
    def givens(self) -> Mapping[Cell, str]:
        """The symbol of each given cell, in reading order."""
        rows = enumerate(self.grid or ())
        return {(r, c): g for r, row in rows for c, g in enumerate(row) if g != UNKNOWN}

    @property
    def given_rows(self) -> Rows:
        """`grid`, or a grid of `?` where no cell is given."""
        layout = self.answer_layout
        return self.grid or (UNKNOWN * layout.width,) * layout.height

    def clues(self) -> list[Clue]:
        """Everything that the puzzle states beyond its rules."""
        return [Clue("given", r, c) for r, c in self.givens]

    def describe(self, clue: Clue) -> str:
        """A clue in the puzzle's own words."""
        where = self.answer_layout.name(clue.cell)
        return f"the {self.symbol_names[self.givens[clue.cell]]} at {where}"

    def place_of(self, clue: Clue) -> Cell:
        """Where in the answer a clue lies that stands in the grid."""
        return clue.cell if clue.type == "given" else self.answer_layout.of_cell(clue.cell)

    def with_all_clues(self, rows: Rows) -> Self:
        """The puzzle with each of the kind's own clues that a solution has, and no more cells."""
        return self

    def is_optional(self, clue: Clue) -> bool:
        """Whether the puzzle can be written down without this clue."""
        return clue.type == "given"

    def without(self, clues: Collection[Clue]) -> Self:
        """A copy that lacks some optional clues."""
        if not all(map(self.is_optional, clues)):
            raise InputError(f"a {self.kind} cannot be written down without these clues")
        if type(self).without is Puzzle.without and (own := {x.type for x in clues} - {"given"}):
            cause = f"{type(self).__name__} calls its {min(own)} clues optional"
            raise OptionError(f"{cause}, so it needs a method `without` that takes them away")
        return self._with_givens({clue.cell: UNKNOWN for clue in clues if clue.type == "given"})

    def revealing(self, rows: Sequence[str], cells: Iterable[Cell]) -> Self:
        """A copy in which some cells of the solution `rows` are given."""
        return self._with_givens({cell: self.symbol(rows, cell) for cell in cells})

    def _with_givens(self, symbols: Mapping[Cell, str]) -> Self:
        return self.replace(grid=self._grid_giving(symbols, self.grid), expect=None)

    def _grid_giving(self, symbols: Mapping[Cell, str], old: Rows | None) -> Rows:
        layout = self.answer_layout
        grid = [list(row) for row in old or [UNKNOWN * layout.width] * layout.height]
        for (r, c), symbol in symbols.items():
            grid[r][c] = symbol
        return tuple(["".join(row) for row in grid])

    # ---- Pictures

    @property
    def credit(self) -> str:
        """The title and the author, as far as `meta` has them."""
        return " by ".join(str(self.meta[key]) for key in ("title", "author") if key in self.meta)

    def spell(self, rows: Sequence[str]) -> Rows:
        """A solution in the kind's own symbols, such as the parts of ships."""
        return tuple(
            "".join(self.symbol(rows, (r, c)) if x == FILLED else x for c, x in enumerate(row))
            for r, row in enumerate(rows)
        )

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        """The puzzle as plain values for a view, blank or with `rows` drawn in."""
        if rows is None:
            cells = self.given_rows
        elif UNKNOWN in "".join(
            rows
        ):  # only the given cells can show more than that they are filled
            pairs = (zip(row, given) for row, given in zip(rows, self.given_rows))
            cells = tuple(
                "".join(g if x == FILLED and g not in "?." else x for x, g in row) for row in pairs
            )
        else:
            cells = self.spell(rows)
        style = "blocks" if self.fill_symbols == FILLED else "symbols"
        return Picture(cells, frozenset(self.givens), self.name or self.kind, style)

    def __str__(self) -> str:
        return self.picture().text()

    def _repr_svg_(self) -> str:
        return self.picture().svg()


@cache
def _keys(kind: type[Puzzle]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A kind's required keys, and all of its keys."""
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

    def __str__(self) -> str:
        return self.puzzle.picture(self.rows).text()

    def _repr_svg_(self) -> str:
        return self.puzzle.picture(self.rows).svg()
