"""The Model: answer variables and named constraints, which is all that a solver learns."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from copy import copy
from enum import Enum
from functools import cached_property, lru_cache, partial
from itertools import chain, filterfalse, islice
from typing import Any, TypeVar

from ..core.geometry import EMPTY, FILLED, UNKNOWN, Cell, place
from ..core.layout import Layout
from ..core.puzzle import Clue
from ..errors import OptionError
from .answer import Answer
from .constraints import (
    Clause,
    Clauses,
    ColourLine,
    Connected,
    Constraint,
    Count,
    Guard,
    Joined,
    Line,
    Region,
    guarded,
)
from .grid import Grid, Template
from .settled import DERIVED, Settled
from .variables import Variables

GIVEN_CELLS, SETTLED = "given cells", "settled by presolve"
ONE_SYMBOL = "one symbol a cell"

T = TypeVar("T")
_IS_FILLED, _IS_EMPTY = (
    bytes((chr(x) == EMPTY) == is_so for x in range(256)) for is_so in (False, True)
)


class Purpose(Enum):
    """Why a model is built. No rule asks: `when`, `firm` and `tacit` do what it calls for."""

    FORMULA = "to be exactly the formula of its encoding"
    SEARCH = "for a guided search, in which only the time to an answer matters"
    SWITCH = "for switching clues off, each by its selector variable"
    EXPLAIN = "for steps: every clue stays on, and each constraint names the clue that it states"


class Model(Variables, Settled):
    """What a puzzle's rules compile to. Rules speak of cells through `filled` and `empty`.

    A clue may be switched off, so a rule draws no conclusion from one except under `when(clue)`,
    or as far as `firm` or `tacit` lets it through.
    """

    def __init__(
        self,
        height: int,
        width: int,
        redundant: Collection[str] = (),
        presolve: bool = False,
        switchable: bool = False,
        fill_symbols: str = FILLED,
        purpose: Purpose = Purpose.FORMULA,
        layout: Layout | None = None,
    ) -> None:
        self.answer = Answer(height, width, fill_symbols, layout)
        self.layout = self.answer.layout
        super().__init__(len(self.answer.variables))
        self.height, self.width = height, width
        self.constraints: list[Constraint] = []
        self.purpose = purpose = Purpose.SWITCH if switchable else purpose
        # The purpose, as plug-ins may read it.
        self.guided, self.explains = purpose is Purpose.SEARCH, purpose is Purpose.EXPLAIN
        self.switchable = purpose in (Purpose.SWITCH, Purpose.EXPLAIN)
        self.has_lines = False
        self.selectors: dict[Clue, int] = {}
        #: The names of the implied constraints that the kind's tuning is asked to add.
        self.redundant = redundant if self.has_firm_clues else ()
        #: Whether the kind's tuning may settle cells by deduction.
        self.presolve = presolve and not self.switchable
        #: For steps, the places of the constraints that only say what helper variables mean.
        self.definitions: set[int] = set()
        #: About how many clauses a count will become.
        self.count_size: Callable[[Count], int] = _nothing
        #: Where the user's side constraints begin among the constraints, if there are any.
        self.side_from: int | None = None
        #: The puzzle, for side constraints to read.
        self.puzzle: Any = None
        #: What some counts count, by their places among the constraints.
        self.subjects: dict[int, tuple[str, str]] = {}
        #: For each statement of `declare_grid`, its denial.
        self.denials: dict[str, str] = {}
        has_one_symbol = len(fill_symbols) == 1
        self.filled = (
            self.answer.holding(fill_symbols) if has_one_symbol else self.declare_grid("is filled")
        )
        self.empty = self.filled.opposite
        self.cells = self.filled.literals
        #: The places in the grid whose rules imply that they hold one symbol if they are filled.
        self.sound_places: Collection[int] = ()
        #: For each region, once the cuts have asked, the sets of its nodes of which one is needed.
        self.terminals: dict[Hashable, Any] = {}
        self._defined = self.top  # no variable above it has been defined
        #: What the kind hands over to the search: a `Guide`, and the priorities that `Dives` uses.
        self.guide: Any = None
        self.priorities: Callable[[], dict[int, float]] | None = None
        #: The kind's own way to finish a long list: all the rules' solutions, or None if it cannot.
        self.lister: Callable[[Model], list[str] | None] | None = None

    # ---- Variables

    def showing(self, symbol: str) -> Grid:
        """The literals that say that a cell shows this symbol. A kind's own means "filled"."""
        if (symbol := symbol.translate(self.layout.unspelling)) in self.answer.symbols:
            return self.answer.holding(symbol)
        return self.empty if symbol == EMPTY else self.filled

    def literal(self, at: Cell, symbol: str = FILLED) -> int:
        """The literal that says that a place of the answer holds a symbol; `#` stands for any."""
        return self.showing(symbol).literals[self.layout.index(at)]

    def holding(self, symbol: str = FILLED) -> dict[Cell, int]:
        """The same for every place that has a choice."""
        return dict(zip(self.layout.places, self.showing(symbol).literals))

    def choices(self, at: Cell) -> range:
        """The variables for each of the symbols that one of the board's cells can hold."""
        first = (at[0] * self.width + at[1]) * (size := len(self.answer.symbols)) + 1
        return range(first, first + size)

    def declare_grid(self, statement: str, denial: str = "") -> Grid:
        """A fresh variable for each cell, which says something such as "is an end" of it.

        With a `denial` such as "is not an end", steps can also say that it is false.
        """
        meaning, self.denials[statement] = partial(_about_cell, self.layout, statement), denial
        return Grid(self.declare(statement, range(self.height * self.width), meaning), self.width)

    def meaning(self, variable: int) -> str:
        if variable in self.answer.variables:
            return self.answer.meaning(variable)
        return super().meaning(variable)

    # ---- Clues that can be switched off

    @property
    def has_firm_clues(self) -> bool:
        """Whether no clue will be switched off."""
        return self.purpose is not Purpose.SWITCH

    def firm(self, clues: Iterable[T]) -> list[T]:
        """The clues, in any form, if they will stay on, and otherwise none of them."""
        return list(clues) if self.has_firm_clues else []

    def tacit(self, clues: Iterable[T]) -> list[T]:
        """The same, for a conclusion that is drawn silently, so that no step could name them."""
        return [] if self.switchable else list(clues)

    def when(self, type: str, row: int | None = None, col: int | None = None) -> Guard:
        """The guard for the constraints of `Clue(type, row, col)`: empty unless switchable."""
        if not self.switchable:
            return ()
        clue = Clue(type, row, col)
        if clue not in self.selectors:
            (self.selectors[clue],) = self.declare("selectors", [clue], _switched_on)
        return (self.selectors[clue],)

    def when_line(self, axis: str, index: int) -> Guard:
        """The guard for the constraints of a row's or column's clue."""
        return self.when(*Clue.of_line(axis, index)) if self.switchable else ()

    def or_switched_off(self, type: str, groups: list[list[int]]) -> list[list[int]]:
        """The groups of cells, each as "it is filled, or its clue of this type is switched off"."""
        if self.has_firm_clues:
            return groups
        cells = sorted({cell for group in groups for cell in group})
        indices = [self.filled.literals.index(cell) for cell in cells]
        meaning = partial(_about_cell, self.layout, f"is filled, or its {type} is switched off")
        excused = dict(zip(cells, self.declare("excuses", indices, meaning)))
        for cell in cells:
            self.require(type, [(-excused[cell], cell)], self.when(type, *self.position(cell)))
        return [[excused[cell] for cell in group] for group in groups]

    # ---- Constraints

    def require(self, rule: str, clauses: Iterable[Clause], when: Guard = ()) -> None:
        """State that every clause holds. An iterator is read in parts, to spare memory."""
        if isinstance(clauses, list | tuple):
            if self.side_from is not None:
                clauses = list(map(copy, clauses))
            else:
                clauses = clauses if isinstance(clauses, Template) else _sound(rule, clauses)
                if self.known:
                    clauses = list(filter(self._settled.isdisjoint, clauses))
            self.constraints.append(Clauses(rule, guarded(clauses, when)))
            return
        rest = iter(clauses)
        while part := list(islice(rest, 50_000)):
            self.require(rule, part, when)

    def define(self, rule: str, definitions: Iterable[tuple[int, Sequence[int]]]) -> None:
        """State of each variable that it is true if and only if all of its literals are."""
        settled, clauses = self._settled, list[Clause]()
        if self.explains:
            self._note_definitions(definitions := list(definitions))
        for variable, literals in definitions:
            converse = [variable]
            for literal in literals:
                if not literal:
                    raise _no_literal(rule)
                if literal not in settled:
                    clauses.append((-variable, literal))
                    converse.append(-literal)
            clauses.append(converse)
        self.constraints.append(Clauses(rule, clauses))

    def _note_definitions(self, definitions: Sequence[tuple[int, Sequence[int]]]) -> None:
        """To define a cell's variable, or a helper for the second time, is to state a rule."""
        variables = [self._defined, *(variable for variable, _ in definitions)]
        if variables == sorted(set(variables)):
            self.definitions.add(len(self.constraints))
        self._defined = max(variables)

    def count(
        self,
        rule: str,
        literals: Sequence[int],
        low: int,
        high: int,
        when: Guard = (),
        of: tuple[str, str] | None = None,
    ) -> None:
        """State that between `low` and `high` of the literals, all different, are true.

        For names, `of` words literals that are no cells, as in ("the places", "taken").
        """
        if self.side_from is not None:  # the user may go on changing their list
            literals = tuple(literals)
        elif 0 in literals or 0 in when:
            raise _no_literal(rule)
        self.constraints.append(count := Count(rule, literals, low, high, when))
        if of:
            self.subjects[len(self.constraints) - 1] = of
        if len(literals) > 100:  # so that too large a formula is refused before the rest is built
            self.reserve(self.count_size(count))

    def by_size(self, key: Hashable, state: Callable[[], object]) -> None:
        """Call `state`, whose constraints follow from the key and the board's size alone.

        On a small board, making them outweighs the search. So they are made once, and kept.
        """
        start, groups = len(self.constraints), len(self._groups)
        if self.known or self.sound_places or self.explains or not self.filled.is_small:
            state()
            return
        kept, key = _kept_for(self.layout), (key, self.top, tuple(self.redundant))
        if key not in kept:
            state()
            stated = [
                Clauses(x.rule, Template(x.clauses)) if isinstance(x, Clauses) else x
                for x in self.constraints[start:]
            ]
            subjects = [(i - start, x) for i, x in self.subjects.items() if i >= start]
            kept[key] = stated, subjects, self._groups[groups:], self.top
        self.constraints[start:], subjects, self._groups[groups:], self.top = kept[key]
        self.subjects.update([(start + i, subject) for i, subject in subjects])

    def runs(self, rule: str, cells: range, runs: tuple[int, ...], when: Guard = ()) -> None:
        """State the lengths of the runs of filled cells in a row or column."""
        known, self.has_lines = self.known_cells(cells), True
        if UNKNOWN in known or runs != tuple(len(run) for run in known.split(EMPTY) if run):
            self.constraints.append(Line(rule, cells, runs, when))

    def coloured_runs(
        self, rule: str, axis: str, index: int, runs: Sequence[tuple[int, str]], when: Guard = ()
    ) -> None:
        """State the length and the fill symbol of each run in a row or column."""
        lengths, colours = tuple([n for n, _ in runs]), "".join([symbol for _, symbol in runs])
        layers = {x: self.answer.holding(x).line(axis, index) for x in self.answer.symbols}
        cells, self.has_lines = self.filled.line(axis, index), True
        self.constraints.append(ColourLine(rule, cells, lengths, colours, layers, when))

    def connected(
        self, rule: str, filled: bool, shape: str = "any", root: int | None = None
    ) -> None:
        """State that the filled cells, or the empty ones, are in one piece."""
        if self.answer.symbols != FILLED or not self.layout.has_cells:
            cause = "connectivity needs cells that are just filled or empty"
            raise OptionError(f"{rule}: {cause}; for any other region, use `joined`")
        self.constraints.append(Connected(rule, filled, shape, root))

    def joined(
        self,
        rule: str,
        nodes: Mapping[T, int],
        neighbours: Callable[[T], Iterable[T]],
        anchors: Iterable[T] | None = None,
    ) -> None:
        """State that the nodes whose literals are true are in one piece, or each reach an anchor.

        The literals are the answer's, as from `holding`. A neighbour that is no node is ignored.
        """
        if 0 in nodes.values() or max(map(abs, nodes.values()), default=0) > self.cells[-1]:
            raise OptionError(f"{rule}: only the literals of the answer's places can be joined")
        index = dict(zip(nodes, range(len(nodes))))
        beside = [tuple([index[x] for x in neighbours(node) if x in index]) for node in nodes]
        if [j for i, others in enumerate(beside) for j in others if i not in beside[j]]:
            raise OptionError(f"{rule}: a node is no neighbour of its own neighbour")
        roots = None if anchors is None else frozenset([index[anchor] for anchor in anchors])
        if nodes:
            self.constraints.append(Joined(rule, tuple(nodes.values()), beside, roots))

    def graph_of(self, region: Region) -> Joined:
        """Any region as a graph."""
        if isinstance(region, Joined):
            return region
        beside = [[cell - 1 for cell in cells] for cells in self.neighbours]
        anchors = None if region.root is None else frozenset([region.root - 1])
        inside = self.filled if region.filled else self.empty
        return Joined(region.rule, inside.literals, beside, anchors)

    def truths(self, grid: str) -> bytes:
        """A table with 1 at each literal of the answer, and of `filled`, that a grid makes true."""
        marks = self.answer.marks(grid) + grid * (len(self.answer.symbols) > 1)
        return (
            b"\0" + marks.encode().translate(_IS_FILLED) + marks[::-1].encode().translate(_IS_EMPTY)
        )

    def contradict(self, rule: str) -> None:
        """State that a rule cannot be met."""
        self.require(rule, [()])

    def state_one_symbol(self) -> None:
        """With several fill symbols, say that a cell holds one of them if it is `filled`."""
        if self.layout.is_full:
            self.definitions.add(len(self.constraints))
            self.require(ONE_SYMBOL, list(zip(self.cells)))
        if (size := len(self.answer.symbols)) == 1:
            return
        known, settled = self.known or UNKNOWN * len(self.cells), list[Clause]()
        start, refuted = len(self.constraints), self.refuted
        holding = zip(*[iter(self.answer.variables)] * size)
        for index, (filled, symbol, holds) in enumerate(zip(self.cells, known, holding)):
            if symbol != UNKNOWN:
                settled.append((-filled if symbol == EMPTY else filled,))
            elif index not in self.sound_places:
                possible = filterfalse(refuted.__contains__, holds) if refuted else holds
                self.constraints.append(Count(ONE_SYMBOL, (-filled, *possible), 1, 1))
        self.definitions.update(range(start, len(self.constraints)))
        if settled:
            self.constraints.append(Clauses(ONE_SYMBOL, settled))

    @property
    def side_constraints(self) -> list[Constraint]:
        """The constraints that the user added to the rules."""
        return [] if self.side_from is None else self.constraints[self.side_from :]

    # ---- Cells that presolve settled. What they satisfy is left out of later constraints.

    def settle(self, known: str, marks: str = "") -> None:
        """State the cells that presolve decided, which must agree with the given cells.

        `marks` may say more than `known` does, by ruling out some symbols of its open cells.
        """
        if self.known:  # constraints may have been left out on the strength of these
            self.constraints.append(Clauses(SETTLED, list(zip(self.settled_literals))))
        self.unsettle()
        self.known, self.marks = known, marks or self.answer.marks(known)

    def solved_by_presolve(self) -> str | None:
        """The one solution, if presolve settled every cell and left no constraint to test."""
        if self.known is None or UNKNOWN in self.known or self.side_constraints:
            return None
        is_done = all(each.rule in (GIVEN_CELLS, ONE_SYMBOL) for each in self.constraints)
        return self.known if is_done else None

    # ---- Shorthands for `filled` and `answer`

    def cell(self, r: int, c: int) -> int:
        """A cell's variable. An encoder may work one out for a cell off the grid, and drop it."""
        if self.side_from is None:
            return self.cells.start + r * self.width + c
        return self.filled.at(r, c)

    def position(self, variable: int) -> Cell:
        """The place that a variable of `filled` stands for."""
        return self.layout.place(self.cells.index(variable))

    def line(self, axis: str, index: int) -> range:
        """The variables of a row or column. An encoder may spell "column" as it likes."""
        if self.side_from is None and axis != "row":
            axis = "column"
        return self.filled.line(axis, index)

    @cached_property
    def neighbours(self) -> Sequence[tuple[int, ...]]:
        """For each cell in reading order, the variables of its neighbours."""
        return tuple(self.filled.neighbours())

    @property
    def fixed_total(self) -> bool:
        """Whether all solutions fill equally many cells."""
        return self.answer.fixed_total

    @fixed_total.setter
    def fixed_total(self, is_fixed: bool) -> None:
        self.answer.fixed_total = is_fixed

    def blocking_clause(self, grid: str) -> Clause:
        """A clause over the answer that excludes `grid` and no other solution."""
        return self.answer.blocking_clause(grid)

    def __getstate__(self) -> dict[str, object]:
        state = vars(self)
        return {key: state[key] for key in state.keys() - {"neighbours", *DERIVED}}


@lru_cache(maxsize=32)
def _kept_for(layout: Layout) -> dict[Hashable, Any]:
    return {}


def _nothing(count: Count) -> int:
    return 0


def _sound(rule: str, clauses: Iterable[Clause]) -> Sequence[Clause]:
    """The clauses as tuples, unless one has a 0."""
    if not all(chain.from_iterable(listed := list(map(tuple, clauses)))):
        raise _no_literal(rule)
    return listed


def _no_literal(rule: str) -> OptionError:
    advice = "leave out the zeros that `around` gives for what is off the grid"
    return OptionError(f"{rule}: 0 is no literal; {advice}")


def _about_cell(layout: Layout, statement: str, index: int) -> str:
    return f"{layout.name(layout.place(index))} {statement}"


def _switched_on(clue: Clue) -> str:
    if clue.row is clue.col is None:
        return f"the {clue.type} clue is switched on"
    where = f"{clue.type} {clue.line + 1}" if None in clue else place(clue.cell)
    return f"the {clue.type} clue at {where} is switched on"
