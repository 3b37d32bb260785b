"""A kind as its rule sheet: layers of clues, the form of its answer, and a list of rules.

All else follows from those: JSON, the checker, the encoder, pictures, words and a generator.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import MISSING, field
from functools import cache, cached_property, partial
from inspect import get_annotations, signature
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, cast, dataclass_transform

from ..core import validate
from ..core.clue import Clue, Violation
from ..core.geometry import EMPTY, FILLED, UNKNOWN, Cell, Rows, place
from ..core.inputs import TableLike, without_arrays
from ..core.layout import Lattice, Layout
from ..core.puzzle import Expect, Puzzle, Solution, frozen
from ..core.words import listed
from ..encoder.model import ONE_SYMBOL, Model
from ..errors import InputError, OptionError
from ..solvers.encoders import Encoder
from ..views.picture import Picture
from .answers import AnswerForm, Shading
from .cell_layers import Marks, Numbers
from .labels import Arrows, CornerNumbers, NumberLists, Texts
from .layers import Amount, Layer, Switch
from .making import PlantOption, Request, Strategy, random_solution
from .rule import Rule
from .sides import Side
from .tuning import Tuning

if TYPE_CHECKING:
    from ..core.inputs import Field
    from ..notation.document import Document
    from ..notation.tables import Table, Tables
    from ..notation.written import WrittenAnswer
    from .addresses import Address

T = TypeVar("T")


def deferred(make: Callable[[], T]) -> T:
    """Return a class attribute whose value is `make()`, called when it is first used.

    It lets a kind's class stand at the top of its file, above the rules that it lists.
    """
    return cast(T, _Deferred(make))


class _Deferred:
    def __init__(self, make: Callable[[], object]) -> None:
        self._make = make

    def __set_name__(self, owner: type, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, puzzle: object, kind: type) -> object:
        value = self._make()
        setattr(self._owner, self._name, value)
        return value


# A type checker reads each annotated layer as a keyword of the kind. These ones are required.
@dataclass_transform(
    kw_only_default=True,
    eq_default=False,
    field_specifiers=(Numbers, Marks, Texts, NumberLists, Arrows, CornerNumbers),
)
class _Declared(Puzzle):
    """What makes the subclasses of `Kind` dataclasses for a type checker."""


class Kind(_Declared):
    """A subclass names its `kind`, declares its layers as attributes, and lists its `rules`.

    Each layer becomes a field: on the class the attribute is the layer, and on a puzzle its value.
    Annotate it, as in `walls: Marks = Marks(...)`, and editors and type checkers know the field.
    Everything else here has a default, which a kind overrides as it needs.
    """

    #: What the solver is to do, in a sentence that comes before those of the rules.
    task: ClassVar[str] = ""
    answer: ClassVar[AnswerForm] = Shading()
    rules: ClassVar[Sequence[Rule]] = ()
    #: The layers that the class declares, in their order. It is filled in for each subclass.
    layers: ClassVar[Sequence[Layer[Any]]] = ()

    tuning: ClassVar[Tuning] = Tuning()
    #: Whether no solution's symbols are all among another's. That makes each quicker to exclude.
    is_tight: ClassVar[bool] = False

    #: Its other names, as titles and collections have them.
    titles: ClassVar[tuple[str, ...]] = ()
    #: How puzz.link writes it.
    address: ClassVar[Address | None] = None
    #: Its name in Simon Tatham's collection.
    game: ClassVar[str | None] = None
    #: A pattern that IDs of that game have, so that a damaged one is blamed on it.
    game_sign: ClassVar[str] = "$^"
    #: Whether a typed cell may have several characters, so that cells never run together.
    is_spaced: ClassVar[bool] = False
    #: Whether a typed cell may have a comma.
    has_commas_in_cells: ClassVar[bool] = False
    #: Whether given cells are among its clues though it has layers, and are typed as the first
    #: table.
    has_given_table: ClassVar[bool] = False
    #: Whether every board is square.
    is_square: ClassVar[bool] = False
    #: A pattern for the words that name variants which it lacks, so that such a title is refused.
    other_variants: ClassVar[str] = ""
    #: Why a grid that `is_evident` is of this kind, if any grid is.
    evidence: ClassVar[str] = ""
    #: The lengths of line that show this kind, where a whole puzzle is on one line.
    line_lengths: ClassVar[tuple[int, ...]] = ()
    #: How the command offers the further arguments of `plant`.
    plant_options: ClassVar[Mapping[str, PlantOption]] = {}
    #: For an option of `generate` that makes another kind, that kind's name.
    hands_over: ClassVar[Mapping[str, str]] = {}
    #: Whether its puzzles with few clues mostly take a search, so that `generate` eases them.
    needs_easing: ClassVar[bool] = False
    #: Whether `generate` can move the clues in its cells, for a symmetry or a mask.
    takes_themes: ClassVar[bool] = True
    #: The heights and widths on which `audit` tries an encoder, if not the usual ones.
    small_sizes: ClassVar[Sequence[tuple[int, int]]] = ()

    if TYPE_CHECKING:
        size: Field[tuple[int, int] | None, int | Sequence[int] | None] = Field()
        grid: Field[Rows | None, TableLike | None] = Field()
        expect: Field[Expect | None, Expect | Mapping[str, Any] | None] = Field()

    def __init_subclass__(cls) -> None:
        """Check the rule sheet, and make the class a dataclass with a field for each layer."""
        if "kind" in vars(cls) or "rules" in vars(cls):
            _check_sheet(cls)
            cls.is_tight = vars(cls).get("is_tight", False)  # other rules may well not keep it
        own = {key: x for key, x in vars(cls).items() if isinstance(x, Layer)}
        for key in own:
            if hasattr(Kind, key) or key in Puzzle.__dataclass_fields__:
                raise OptionError(f"{cls.__name__}: every kind has its own {key}; rename the layer")
        cls.layers = (*(x for x in cls.layers if x.key not in own), *own.values())
        cls.__annotations__ = get_annotations(cls) | {key: x.takes for key, x in own.items()}
        for key, layer in own.items():
            setattr(cls, key, field(default=MISSING if layer.is_required else None))
        frozen(cls)
        for key, layer in own.items():
            setattr(cls, key, layer)

    @classmethod
    def heading(cls) -> str:
        """Return the kind's name as a magazine prints it."""
        return " ".join(map(str.capitalize, cls.kind.split("-")))

    # ---- The board and its answer

    def validate(self) -> tuple[int, int]:
        """Validate each layer, find the size on which they agree, and fit each to that size."""
        fields = vars(self)
        sizes: dict[str, tuple[int, ...]] = {}
        for layer in self.layers:
            if fields[layer.key] is not None or layer.is_required:
                fields[layer.key] = value = layer.valid(layer.from_array(fields[layer.key]))
                sizes[layer.key] = layer.size(value)
        is_size_shown = _shows_both_sides(sizes.values())
        if self.grid is not None:
            fields["grid"] = self.answer.givens(without_arrays(self.grid))
        if self.size is not None:
            stated = without_arrays(self.size)
            stated = (stated, stated) if isinstance(stated, int) else stated
            sizes["size"] = validate.numbers(stated, "size", least=1)
        elif self.grid is not None and not is_size_shown:
            rows = validate.table(self.grid, "grid")
            sizes["grid"] = len(rows), len(rows[0])
        fields["height"], fields["width"] = size = _one_size(sizes)
        for layer in self.layers:
            fields[layer.key] = layer.fitted(self)
        if not is_size_shown:  # but a layer that was left out may show it now
            fitted = [x.size(x.of(self)) for x in self.layers if x.of(self) is not None]
            is_size_shown = _shows_both_sides(fitted)
        fields["size"] = None if is_size_shown else size
        if self.is_square and self.height != self.width:
            raise InputError(
                f"a board of {self.heading()} is square, not {self.height}x{self.width}"
            )
        return size

    @property
    def answer_layout(self) -> Layout:
        return self.answer.layout(self.height, self.width)

    @property
    def symbol_names(self) -> Mapping[str, str]:
        return self.answer.names(self.answer_layout)

    @property
    def symbol_numbers(self) -> Mapping[str, int]:
        return self.answer.numbers(self.answer_layout)

    def edges_in(self, rows: Rows) -> list[tuple[Cell, Cell]]:
        return self.answer.edges(self, rows)

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        cells, title = self.answer.shown(self, rows), self.name or self.kind
        style, icon = self.answer.style, self.answer.icon
        picture = Picture(cells, frozenset(self.givens), title, style, icon=icon)
        picture = picture._replace(glyphs=self.answer.glyphs)
        for layer in self.layers:
            if layer.of(self) is not None:
                picture = layer.draw(self, picture)
        return self.answer.annotated(self, picture)

    # ---- The rules

    @property
    def own_task(self) -> str:
        """The `task` for this puzzle. In it, "a digit" says which digits there are."""
        digits = self.fill_symbols
        which = (
            f"from 1 to {digits[-1]}" if len(digits) < 10 else f"from 1 to 9 or A to {digits[-1]}"
        )
        return self.task.replace("a digit in", f"a digit {which} in")

    @classmethod
    @cache
    def light_names(cls) -> tuple[str, ...]:
        """Return the names of its implied constraints that are worth their cost from the start."""
        heavy = {rule.heavy.name for rule in cls.rules if rule.heavy}
        return tuple(name for name in cls.encoder().redundant if name not in heavy)

    @cached_property
    def rules_in_force(self) -> list[Rule]:
        """The kind's rules that apply to this puzzle."""
        return [rule for rule in self.rules if rule.applies_to(self)]

    def broken_rules(self, rows: Rows) -> Iterator[Violation]:
        layout = self.answer_layout
        if layout.is_full and EMPTY in "".join(rows):
            for r, c in layout.places:
                if rows[r][c] == EMPTY:
                    yield Violation(ONE_SYMBOL, f"{place((r, c))} is empty", ((r, c),))
        for rule in self.rules_in_force:
            yield from rule.check(self, rows)

    @classmethod
    def encoder(cls) -> Encoder:
        if "_encoder" not in vars(cls):
            _check_rules(cls)
            implied = {name: text for rule in cls.rules for name, text in rule.redundant.items()}
            tuning = cls.tuning
            own = Encoder(_state_rules, implied, tuning.plans, tuning.guide, tuning.handover)
            type.__setattr__(cls, "_encoder", own)
        return cast(Encoder, vars(cls)["_encoder"])

    # ---- Clues

    def layer_of(self, clue: Clue) -> Layer[Any] | None:
        """Return the layer that has a clue, or None for a given cell."""
        return next((layer for layer in self.layers if layer.noun == clue.type), None)

    def clues(self) -> list[Clue]:
        return [clue for layer in self.layers for clue in layer.clues(self)] + super().clues()

    def describe(self, clue: Clue) -> str:
        layer = self.layer_of(clue)
        return layer.describe(self, clue) if layer else super().describe(clue)

    def place_of(self, clue: Clue) -> Cell:
        layer = self.layer_of(clue)
        return self.answer_layout.of_cell(layer.cell_of(self, clue)) if layer else clue.cell

    def is_optional(self, clue: Clue) -> bool:
        layer = self.layer_of(clue)
        return layer is None or layer.has_optional_clues

    def is_customary(self, clue: Clue) -> bool:
        """Return whether a published puzzle has this clue even where it could do without."""
        layer = self.layer_of(clue)
        return layer is not None and layer.customary

    def without(self, clues: Collection[Clue]) -> Self:
        puzzle = super().without(clues)
        for layer in self.layers:
            own = [clue for clue in clues if clue.type == layer.noun]
            if own:
                puzzle = layer.without(puzzle, own)
        return puzzle

    @classmethod
    def gives_cells(cls) -> bool:
        """Return whether given cells are among the clues of a published puzzle of this kind."""
        return cls.has_given_table or not any(layer.is_required for layer in cls.layers)

    def name_of(self, at: Cell, clue: Clue | None) -> str | None:
        """Return what a step that uses a clue calls a line beside it, as in "its top side"."""
        if clue is None or None in clue or self.answer_layout.has_only_cells:
            return None
        names = dict(zip(Lattice.beside(self.place_of(clue)), ("top", "right", "bottom", "left")))
        if at not in names:
            return None
        return f"its {names[at]} {'side' if self.answer.style == 'fences' else 'link'}"

    # ---- Reading and writing

    @classmethod
    def variant_words(cls) -> Mapping[str, str]:
        """Return a pattern for the words by which a title asks for each of its variants."""
        return {x.key: x.words or x.key for x in cls.layers if isinstance(x, Switch)}

    @classmethod
    def from_tables(cls, tables: Tables, meta: Mapping[str, Any] = {}) -> Self:
        """Return the first puzzle in some typed rows, with what their title states."""
        fields = cls.fields_in(tables)
        for layer in cls.layers:
            if isinstance(layer, Amount | Switch) and layer.key not in tables.fields:
                stated = layer.from_text(tables)
                if stated is not None:
                    fields[layer.key] = stated
        fields |= tables.fields
        puzzle = cls.from_dict(fields | {"meta": meta or None})
        tables.finish(len(puzzle.clues()) if tables.more else 0)
        return puzzle

    def filled_in(self, line: str) -> Self | None:
        """Return this blank puzzle with the cells on a plain line, where that can be done quickly.

        A file may have many thousands of such lines. For None, the line is read as any other.
        """
        return None

    @classmethod
    def typed_layers(cls) -> Sequence[Layer[Any]]:
        """Return the layers that are typed as tables, in order. With none, the given cells are."""
        return [x for x in cls.layers if x.is_required and x.is_table]

    @classmethod
    def fields_in(cls, tables: Tables) -> dict[str, Any]:
        """Take the kind's tables, and return their values by the keys of the native JSON."""
        layers, sides, fields = cls.typed_layers(), _sides_of(cls), dict[str, Any]()
        if sides:
            fields |= tables.take_sides([side.key for side in sides], sides[0].typed_entry)
        else:
            if len(layers) == 1 and layers[0].may_follow_blank_table and not cls.has_given_table:
                tables.skip_blank_table()
            is_dense = bool(layers) and all(layer.is_dense for layer in layers)
            margin = max((layer.margin for layer in layers), default=0)
            count = len(layers) + cls.has_given_table or 1
            tables.expect(count, cls.is_square, is_dense and not cls.has_given_table, margin)
        if cls.has_given_table or not layers:
            fields["grid"] = cls.answer.typed_givens(tables)
        return fields | {layer.key: layer.from_text(tables) for layer in layers}

    def to_tables(self) -> tuple[Sequence[str], Sequence[Table]]:
        """Return the words for its variants, and the tables that `fields_in` takes."""
        variants = [x.key for x in self.layers if isinstance(x, Switch) and x.of(self)]
        tables = [layer.to_text(self) for layer in self.typed_layers()]
        if self.has_given_table or not tables:
            tables.insert(0, [list(row.replace(UNKNOWN, EMPTY)) for row in self.given_rows])
        sides = [side.to_text(self)[0] for side in _sides_of(type(self))]
        return variants, [sides, *tables] if sides else tables

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """Return the puzzle in an ID of its `game`."""
        raise NotImplementedError

    def is_from_game(self) -> bool:
        """Return whether its `game` could have written it, where an ID does not name the game."""
        return True

    def is_evident(self) -> bool:
        """Return whether its clues are beyond doubt this kind's, in a file that names no kind."""
        return False

    def collected_answer(self, table: Table) -> Rows:
        """Return the solution that a puzzlekit collection states in this table."""
        return self.answer.collected(table)

    def read_answer(self, document: Document) -> WrittenAnswer:
        """Return the answer that a file proposes, for `check`."""
        from ..notation.pictures import without_clues

        is_of_cells = self.answer_layout.has_only_cells
        return self.answer.read(without_clues(document, self) if is_of_cells else document, self)

    def check_written(self, answer: object) -> list[Violation]:
        from .scoring import violations_in

        return violations_in(self, answer)

    def write_answer(self, rows: Rows) -> str:
        """Return a solution as the kind's community writes it, for `--print customary`."""
        return "\n".join(self.spell(rows)) + "\n"

    # ---- Generating

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """Return a random solution with all its clues. Further arguments are its options."""
        blank = cls.blank(request)
        return blank.with_clues(random_solution(blank, request), request)

    @classmethod
    def option_names(cls) -> list[str]:
        """Return the names of the options that `plant` takes."""
        return list(signature(cls.plant).parameters)[1:]

    @classmethod
    def blank(cls, request: Request) -> Self:
        """Return a board with no clue, and with random rooms if the kind has rooms."""
        layers = {layer.key: layer.blank(request) for layer in cls.layers if layer.is_required}
        return cls(size=(request.height, request.width), **layers)

    def with_clues(self, rows: Rows, request: Request) -> Solution:
        """Return the `Solution` with these rows, whose puzzle has every clue that they bear out."""
        puzzle = self
        for rule in self.rules_in_force:
            puzzle = rule.read(puzzle, rows, request.random)
        return Solution(puzzle, rows)

    def with_all_clues(self, rows: Rows) -> Self:
        from random import Random

        request = Request(self.height, self.width, Random(0))
        full = cast(Self, self.with_clues(rows, request).puzzle)
        # A clue that could not be taken away again is not added either.
        kept = {layer.key: layer.of(self) for layer in self.layers if not layer.has_optional_clues}
        return full.replace(**kept) if kept else full

    def blemishes(self) -> list[Clue]:
        """Return the clues of which published puzzles have fewer, and so `generate` avoids."""
        return []

    def most_conflicts(self) -> int | None:
        """Return the most conflicts in which `generate` may show that a clue is spare, if few.

        A clue that takes more stays. That keeps puzzles within a person's reach, and costs less
        than `needs_easing`, but works only where propagation is much like a person's reasoning.
        """
        return None

    @classmethod
    def strategy(cls) -> Strategy | None:
        """Return the kind's own way to a unique puzzle, or None for the general one."""
        return None

    @classmethod
    def from_picture(cls, request: Request, rows: Rows, colors: Any, unique: bool) -> Solution:
        """Return the puzzle whose solution is a picture, changed as little as `unique` needs."""
        raise NotImplementedError

    @classmethod
    def is_made_from_pictures(cls) -> bool:
        """Return whether the kind has a `from_picture`."""
        return any("from_picture" in vars(base) for base in cls.__mro__ if base is not Kind)

    @classmethod
    def small_options(cls, request: Request) -> Mapping[str, Any]:
        """Return random options of `plant` for the tiny boards that `audit` tries."""
        return {}


def _state_rules(puzzle: Kind, model: Model) -> None:
    """State what presolve settles, and then each rule in turn."""
    if model.presolve and not puzzle.tuning.presolve(puzzle, model):
        return
    layout = model.layout
    letters = layout.symbols if layout.is_full else layout.written + FILLED
    is_heavy = any(x.heavy and x.heavy.name in model.redundant for x in puzzle.rules_in_force)
    for rule in puzzle.rules_in_force:
        if rule.letter not in letters:
            raise OptionError(
                f"{rule.name}: the answer of {puzzle.kind} has no symbol {rule.letter}"
            )
        if rule.is_by_size(puzzle) and not is_heavy:
            model.by_size(rule, partial(rule.state, puzzle, model))
        else:
            rule.state(puzzle, model)
    model.answer.is_tight |= puzzle.is_tight and model.has_fixed_clues


def _sides_of(kind: type[Kind]) -> list[Side]:
    """Return the layers outside the board, in the order in which they are typed."""
    sides = [layer for layer in kind.layers if isinstance(layer, Side)]
    return sorted(sides, key=lambda layer: ("top", "bottom", "left", "right").index(layer.side))


def _shows_both_sides(sizes: Collection[tuple[int, ...]]) -> bool:
    """Return whether some layer shows the height, and some layer the width."""
    return bool(sizes) and all(map(any, zip(*sizes)))


def _one_size(sizes: Mapping[str, tuple[int, ...]]) -> tuple[int, int]:
    """Return the height and the width on which some fields agree. A 0 says nothing."""
    if len(sizes.get("size", (1, 1))) != 2 or not _shows_both_sides(sizes.values()):
        raise InputError("size must be a height and a width")
    heights, widths = (set(lengths) - {0} for lengths in zip(*sizes.values()))
    if len(heights) == len(widths) == 1:
        return heights.pop(), widths.pop()
    found = [
        f"{key} is {height}x{width}" if height and width else f"{key} has {height or width}"
        for key, (height, width) in sizes.items()
        if height or width
    ]
    raise InputError(f"the sizes differ: {listed(found)}")


def _check_sheet(kind: type[Kind]) -> None:
    """Refuse the slips that would give another puzzle, or a failure far from its cause."""
    if not hasattr(kind, "kind"):
        raise OptionError(f'{kind.__name__} needs a name: kind = "{kind.__name__.lower()}"')
    if not isinstance(vars(kind).get("rules"), _Deferred):
        _check_rules(kind)
    if not isinstance(kind.answer, AnswerForm):
        raise OptionError(f"{kind.kind}: its answer needs brackets, as in answer = Fences()")


def _check_rules(kind: type[Kind]) -> None:
    rules: object = kind.rules
    if not (isinstance(rules, Sequence) and rules and all(isinstance(x, Rule) for x in rules)):
        raise OptionError(f"{kind.kind} needs a tuple of rules, as in rules = (Loop(),)")
