"""A kind as its rule sheet: layers of clues, the form of its answer, and a list of rules.

All else follows from those: JSON, the checker, the encoder, pictures, words and a generator.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, field
from functools import cache, partial
from inspect import get_annotations
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self, cast

from ..core import validate
from ..core.geometry import EMPTY, FILLED, SIDES, Cell, Rows, place
from ..core.layout import Layout
from ..core.parsing.document import Line, assuming
from ..core.parsing.tables import Table, Tables
from ..core.puzzle import Clue, Puzzle, Solution, Violation
from ..core.registry import resolve
from ..encoder.encoders import Encoder, Plan
from ..encoder.lower.lowering import Encoding
from ..encoder.model import ONE_SYMBOL, Model
from ..errors import InputError, OptionError
from ..views.picture import Picture
from .addresses import Address
from .answers import Shading
from .generation import Generator, Request, random_solution
from .layers import Amount, Layer
from .notation import Link, Notation
from .rooms import Rooms
from .rule import Rule
from .speech import wording_for
from .wording import Wording, listed


@dataclass(frozen=True, kw_only=True)
class Kind(Puzzle):
    """A subclass names its `kind`, declares its layers as attributes, and lists its `rules`."""

    answer: ClassVar[Shading] = Shading()
    rules: ClassVar[Sequence[Rule]] = ()
    layers: ClassVar[Sequence[Layer[Any]]] = ()
    can_be_evident: ClassVar[bool] = False
    #: Its other names, in titles and collections; its addresses; and Simon Tatham's name for it.
    titles: ClassVar[tuple[str, ...]] = ()
    link: ClassVar[Address | Link | None] = None
    game: ClassVar[str | None] = None
    #: A pattern that only IDs of that game have, so that a damaged one is blamed on it.
    game_sign: ClassVar[str] = "$^"
    #: Whether a typed cell may have several signs, so that cells never run together.
    is_spaced: ClassVar[bool] = False
    #: Whether no solution's symbols are all among another's. That makes each quicker to exclude.
    is_tight: ClassVar[bool] = False
    #: The heights and widths on which `audit` tries an encoder, if not the usual ones.
    small_sizes: ClassVar[Sequence[tuple[int, int]]] = ()

    #: The height and the width, where no layer shows them.
    size: tuple[int, int] | None = None

    if TYPE_CHECKING:

        def __init__(self, **fields: Any) -> None: ...

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls) or "rules" in vars(cls):
            _check_sheet(cls)
            cls.is_tight = vars(cls).get("is_tight", False)
        own = {key: x for key, x in vars(cls).items() if isinstance(x, Layer)}
        cls.layers = (*cls.layers, *own.values())
        cls.can_be_evident = cls.is_evident is not Kind.is_evident
        cls.__annotations__ = get_annotations(cls) | dict.fromkeys(own, Any)
        for key, layer in own.items():
            setattr(cls, key, field(default=MISSING if layer.is_required else None))
        dataclass(frozen=True, kw_only=True)(cls)

    # ---- The board

    def validate(self) -> tuple[int, int]:
        sizes: dict[str, tuple[int, ...]] = {}
        for layer in self.layers:
            if (value := layer.of(self)) is not None or layer.is_required:
                self.store(**{layer.key: (value := layer.valid(value))})
                sizes[layer.key] = layer.size(value)
        shown = all(map(any, zip(*sizes.values(), (0, 0))))
        self.store(grid=self.answer.givens(self.grid))
        if self.size is not None:
            stated = (self.size,) * 2 if isinstance(self.size, int) else self.size
            sizes["size"] = validate.numbers(stated, "size", least=1)
        elif not shown and self.grid is not None:
            rows = validate.table(self.grid, "grid")
            sizes["grid"] = len(rows), len(rows[0])
        height, width = _one_size(sizes)
        self.store(**{layer.key: layer.fitted(self, height, width) for layer in self.layers})
        has_layer = any(isinstance(layer.of(self), tuple) for layer in self.layers)
        self.store(size=None if has_layer else (height, width))
        return height, width

    @property
    def answer_layout(self) -> Layout:
        return self.answer.layout(self.height, self.width)

    @property
    def fill_symbols(self) -> str:
        return self.answer_layout.symbols

    @property
    def symbols(self) -> Mapping[str, str]:  # type: ignore[override]
        return self.answer.names(self.answer_layout)

    def broken_rules(self, rows: Rows) -> Iterator[Violation]:
        layout = self.answer_layout
        for r, c in layout.places if layout.is_full and EMPTY in "".join(rows) else ():
            if rows[r][c] == EMPTY:
                yield Violation(ONE_SYMBOL, f"{place((r, c))} is empty", ((r, c),))
        for rule in self.rules:
            yield from rule.check(self, rows)

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        layout = self.answer_layout
        cells = rows or layout.rows(layout.grid(self.given_rows))
        title = self.name or self.kind
        style, icon = self.answer.style, self.answer.icon
        picture = Picture(cells, frozenset(self.givens), title, style, icon=icon)
        for layer in self.layers:
            picture = picture if layer.of(self) is None else layer.draw(self, picture)
        return picture

    # ---- Clues

    def clues(self) -> list[Clue]:
        return [clue for layer in self.layers for clue in layer.clues(self)] + super().clues()

    def describe(self, clue: Clue) -> str:
        layer = next((x for x in self.layers if x.noun == clue.type), None)
        return layer.describe(self, clue) if layer else super().describe(clue)

    def name_of(self, at: Cell, clue: Clue | None) -> str | None:
        """What a step that uses a clue calls a line beside that clue."""
        layout = self.answer_layout
        if clue is None or None in clue or layout.has_cells:
            return None
        r, c = self.place_of(clue)
        side = dict(zip(SIDES, ("top", "right", "bottom", "left"))).get((at[0] - r, at[1] - c))
        return side and f"its {side} {'side' if self.answer.style == 'fences' else 'link'}"

    def is_optional(self, clue: Clue) -> bool:
        return True

    def without(self, clues: Collection[Clue]) -> Self:
        puzzle = super().without(clues)
        for layer in self.layers:
            if own := [clue for clue in clues if clue.type == layer.noun]:
                puzzle = layer.without(puzzle, own)
        return puzzle

    # ---- Reading. A kind overrides these as it needs.

    @classmethod
    def gives_cells(cls) -> bool:
        """Whether given cells are the kind's own clues."""
        return not any(layer.is_required for layer in cls.layers)

    @classmethod
    def from_text(
        cls, lines: Sequence[Line], title: str, has_size: bool = False, notes: str = "", **more: Any
    ) -> Puzzle:
        """The puzzle that has all of these lines in its tables."""
        puzzle = cls.from_tables(tables := Tables(lines, title, has_size, notes, cls.is_spaced))
        tables.finish()
        return assuming(puzzle.replace(**more) if more else puzzle, tables.assumption)

    @classmethod
    def from_tables(cls, tables: Tables) -> Self:
        """The puzzle in a typed text: a table for each layer, or else one of given cells."""
        layers = [layer for layer in cls.layers if layer.is_required]
        if len(layers) == 1 and isinstance(layers[0], Rooms):
            tables.skip_blank_table()
        tables.expect(len(layers) or 1)
        if not layers:
            return cls(grid=list(map("".join, tables.take(str))))
        layers += [layer for layer in cls.layers if isinstance(layer, Amount)]
        return cls(**{layer.key: layer.from_text(tables) for layer in layers})

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """The puzzle in an ID of its `game`."""
        raise NotImplementedError

    def stated(self, table: Table) -> Rows:
        """A solution as a puzzlekit collection states it."""
        return self.answer.stated(table)

    def is_evident(self) -> bool:
        """Whether a typed grid that reads as this puzzle shows its kind, with no title."""
        return False

    # ---- Generating

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """A random solution with all its clues. Further arguments are options of `generate`."""
        blank = cls.blank(request)
        return blank.with_clues(random_solution(blank, request), request)

    @classmethod
    def blank(cls, request: Request) -> Self:
        """A board with no clue."""
        height, width, random = request
        layers = {x.key: x.blank(height, width, random) for x in cls.layers if x.is_required}
        return cls(size=(height, width), **layers)

    def with_clues(self, rows: Rows, request: Request) -> Solution:
        """This board, with every clue that the rules read off a solution."""
        puzzle = self
        for rule in self.rules:
            puzzle = rule.read(puzzle, rows, request.random)
        return Solution(puzzle, rows)

    def with_all_clues(self, rows: Rows) -> Self:
        request = Request(self.height, self.width, Random(0))
        return cast(Self, self.with_clues(rows, request).puzzle)

    # ---- The parts that the machinery asks for

    @classmethod
    def own_part(cls, role: str) -> Any:
        return _part(cls, role)


def _one_size(sizes: Mapping[str, tuple[int, ...]]) -> tuple[int, int]:
    """The height and the width on which these agree. A 0 says nothing."""
    heights, widths = ({size[i] for size in sizes.values() if len(size) == 2} - {0} for i in (0, 1))
    if heights and widths and len(sizes.get("size", "hw")) == 2:
        if len(heights) == len(widths) == 1:
            return heights.pop(), widths.pop()
        shown = ((key, [*filter(None, size)]) for key, size in sizes.items() if any(size))
        found = [f"{key} is {x[0]}x{x[1]}" if x[1:] else f"{key} has {x[0]}" for key, x in shown]
        raise InputError(f"the sizes differ: {listed(found)}")
    raise InputError("size must be a height and a width")


def _check_sheet(kind: type[Kind]) -> None:
    """Refuse the slips that would give another puzzle, or a failure far from its cause."""
    if not hasattr(kind, "kind"):
        raise OptionError(f'{kind.__name__} needs a name: kind = "{kind.__name__.lower()}"')
    rules: object = kind.rules
    if not (isinstance(rules, Sequence) and rules and all(isinstance(x, Rule) for x in rules)):
        raise OptionError(f"{kind.kind} needs a tuple of rules, as in rules = (Loop(),)")
    if not isinstance(kind.answer, Shading):
        raise OptionError(f"{kind.kind}: its answer needs brackets, as in answer = Fences()")


@cache
def _part(kind: type[Kind], role: str) -> Encoder | Generator | Notation | Wording:
    if role == "generator":  # which builds on this module
        generator: Generator = resolve(".rules.generator:generator_of")(kind)
        return generator
    if role == "encoder":
        redundant = {name: text for rule in kind.rules for name, text in rule.redundant.items()}
        encoding = Encoding(redundant=tuple(redundant), presolve=True)
        plans = Plan("gluecard4", encoding), Plan("cadical195", encoding)
        return Encoder(_state_rules, redundant, lambda puzzle: plans)
    if role == "notation":
        link = kind.link.link(kind) if isinstance(kind.link, Address) else kind.link
        return Notation(read_answer=kind.answer.read, link=link)
    return wording_for(kind)


def _state_rules(puzzle: Kind, model: Model) -> None:
    held = model.layout.symbols if model.layout.is_full else model.layout.written + FILLED
    for rule in puzzle.rules:
        if (letter := getattr(rule, "letter", "")) not in held:
            raise OptionError(f"{rule.name}: the answer of {puzzle.kind} has no symbol {letter}")
        if rule.is_by_size(puzzle):
            model.by_size(rule, partial(rule.state, puzzle, model))
        else:
            rule.state(puzzle, model)
    model.answer.is_tight |= puzzle.is_tight and model.has_firm_clues
