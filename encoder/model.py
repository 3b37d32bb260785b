"""The Model: answer variables and named constraints, which is all that a solver learns."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from copy import copy
from enum import Enum
from functools import cached_property, lru_cache, partial
from itertools import chain, count, filterfalse, islice
from typing import Any, TypeVar

from ..core.clue import Clue
from ..core.geometry import EMPTY, FILLED, UNKNOWN, Cell, place
from ..core.layout import Layout
from ..errors import OptionError, quoted
from .answer import Answer
from .automata import Automaton, Transition, automaton_clauses, automaton_of_table
from .cells import CellLiterals, NumberedCells, Template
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
    Subject,
    guarded,
)
from .settled import DERIVED, Settled
from .variables import Variables

GIVEN_CELLS, SETTLED = "given cells", "settled by presolve"
ONE_SYMBOL = "one symbol a cell"

T = TypeVar("T")
#: For `bytes.translate`: from a grid's characters to 1 where a cell is filled, or where it is
#: empty.
_IS_FILLED = bytes(chr(byte) != EMPTY for byte in range(256))
_IS_EMPTY = bytes(chr(byte) == EMPTY for byte in range(256))


class Purpose(Enum):
    """Why a model is built. `when`, `fixed_clues` and `shortcut_clues` do what it calls for."""

    FORMULA = "to be exactly the formula of its encoding"
    SEARCH = "for a guided search, in which only the time to an answer matters"
    SWITCH = "for switching clues off, each by its selector variable"
    EXPLAIN = "for steps: every clue stays on, and each constraint names the clue that it states"


class Model(Variables, Settled):
    """What a puzzle's rules compile to. Rules speak of cells through `filled` and `empty`.

    `explain` switches clues off, one at a time. So a rule draws no conclusion from a clue except
    under `when(clue)`, or as far as `fixed_clues` or `shortcut_clues` lets the clue through.
    """

    def __init__(
        self,
        layout: Layout,
        redundant: Collection[str] = (),
        presolve: bool = False,
        purpose: Purpose = Purpose.FORMULA,
    ) -> None:
        self.layout, self.answer = layout, Answer(layout)
        super().__init__(len(self.answer.variables))
        #: The size of the grid, which for a drawing is one long row.
        self.height, self.width = layout.shape
        self.constraints: list[Constraint] = []
        self.purpose = purpose
        #: The variable that switches each clue on, where the purpose calls for those.
        self.selectors: dict[Clue, int] = {}
        self.has_selectors = purpose in (Purpose.SWITCH, Purpose.EXPLAIN)
        #: The names of the implied constraints that the rules are asked to add.
        self.redundant = redundant if self.has_fixed_clues else ()
        #: Whether cells may be settled, and choices left out, by deduction.
        self.presolve = presolve and not self.has_selectors
        #: For steps, the indices of the constraints that only say what helper variables mean.
        self.definitions: set[int] = set()
        #: About how many clauses a count will become.
        self.count_size: Callable[[Count], int] = _nothing
        #: Where the user's side constraints begin among the constraints, if there are any.
        self.side_from: int | None = None
        #: The puzzle, for side constraints to read.
        self.puzzle: Any = None
        #: For each call of `by_size`, its key and where its constraints lie among the others.
        self.size_keys: dict[Hashable, slice] = {}
        #: For each statement of `declare_grid`, its denial.
        self.denials: dict[str, str] = {}
        #: The indices in the grid at which the rules imply that at most one symbol is true.
        self.sound_places: Collection[int] = ()
        #: For each region, once the cuts have asked, the sets of its nodes of which one is needed.
        self.terminals: dict[Hashable, Any] = {}
        if len(layout.symbols) == 1:
            self.filled = self.answer.holding(layout.symbols)
        else:
            self.filled = self.declare_grid("is filled")
        self.empty = self.filled.opposite
        self.cells = self.filled.literals
        self._defined = self.top  # no variable above it has been defined

    @property
    def is_for_steps(self) -> bool:
        """Whether a step may have to give each constraint as a reason."""
        return self.purpose is Purpose.EXPLAIN

    # ---- Variables

    def showing(self, symbol: str) -> NumberedCells:
        """Return the literals that say that a place holds a symbol. A part means "filled"."""
        if (symbol := symbol.translate(self.layout.unspelling)) in self.answer.symbols:
            return self.answer.holding(symbol)
        return self.empty if symbol == EMPTY else self.filled

    def literal(self, at: Cell, symbol: str = FILLED) -> int:
        """The literal that says that a place of the answer holds a symbol; `#` stands for any."""
        return self.showing(symbol).literals[self.layout.index(at)]

    def literals_at(self, at: Cell) -> dict[str, int]:
        """Return the literal for each symbol that one place can hold."""
        index, symbols = self.layout.index(at), self.answer.symbols
        literals = dict(zip(symbols, count(index * len(symbols) + 1)))
        return literals if self.layout.is_full else literals | {EMPTY: -self.cells[index]}

    def holding(self, symbol: str = FILLED) -> dict[Cell, int]:
        """Return, for every place that has a choice, the literal that it holds a symbol."""
        return dict(zip(self.layout.places, self.showing(symbol).literals))

    def in_cells(self, symbol: str = FILLED) -> CellLiterals:
        """Return, for each of the board's cells, the literal that it holds a symbol.

        Unlike `showing`, this has the board's rows and columns even where the answer is a drawing.
        """
        layout, literals = self.layout, self.showing(symbol)
        if layout.has_only_cells:
            return literals
        indices = map(layout.index, layout.locate(layout.board.cells))
        return CellLiterals(tuple([literals.literals[i] for i in indices]), layout.board.width)

    def choices(self, at: Cell) -> range:
        """The variables for each of the symbols that one of the board's cells can hold."""
        first = (at[0] * self.width + at[1]) * (size := len(self.answer.symbols)) + 1
        return range(first, first + size)

    def declare_grid(self, statement: str, denial: str = "") -> NumberedCells:
        """A fresh variable for each cell, which says something such as "is an end" of it.

        With a `denial` such as "is not an end", steps can also say that it is false.
        """
        meaning, self.denials[statement] = partial(_about_cell, self.layout, statement), denial
        return NumberedCells(
            self.declare(statement, range(self.height * self.width), meaning), self.width
        )

    def meaning(self, variable: int) -> str:
        if variable in self.answer.variables:
            return self.answer.meaning(variable)
        return super().meaning(variable)

    # ---- Clues that can be switched off

    @property
    def has_fixed_clues(self) -> bool:
        """Whether no clue will be switched off."""
        return self.purpose is not Purpose.SWITCH

    def fixed_clues(self, clues: Iterable[T]) -> list[T]:
        """Return the clues that a rule may rely on: none, if `explain` can switch them off."""
        return list(clues) if self.has_fixed_clues else []

    def shortcut_clues(self, clues: Iterable[T]) -> list[T]:
        """Return the clues that a rule may use to leave variables or constraints out.

        There are none if `explain` can switch them off, and none for `steps`, which has to name
        every clue that a conclusion rests on.
        """
        return [] if self.has_selectors else list(clues)

    def when(self, type: str, row: int | None = None, col: int | None = None) -> Guard:
        """Return the guard for the constraints of `Clue(type, row, col)`: its selector, if any."""
        return self.guard_of(Clue(type, row, col)) if self.has_selectors else ()

    def guard_of(self, clue: Clue | None) -> Guard:
        """Return what `when` does, for a clue as it is. What rests on no clue has no guard."""
        if clue is None or not self.has_selectors:
            return ()
        if clue not in self.selectors:
            (self.selectors[clue],) = self.declare("selectors", [clue], _switched_on)
        return (self.selectors[clue],)

    def or_switched_off(self, type: str, groups: list[list[int]]) -> list[list[int]]:
        """The groups of cells, each as "it is filled, or its clue of this type is switched off"."""
        if self.has_fixed_clues:
            return groups
        cells = sorted({cell for group in groups for cell in group})
        indices = [self.filled.literals.index(cell) for cell in cells]
        meaning = partial(_about_cell, self.layout, f"is filled, or its {type} is switched off")
        excused = dict(zip(cells, self.declare("excuses", indices, meaning)))
        for cell in cells:
            self.require(
                type, [(-excused[cell], cell)], self.when(type, *self.filled.position(cell))
            )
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
        if self.is_for_steps:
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
        subject: Subject | None = None,
    ) -> None:
        """State that between `low` and `high` of the literals, all different, are true.

        The `subject` says what is counted, for exported names and for the words of a step.
        """
        if self.side_from is not None:  # the user may go on changing their list
            literals = tuple(literals)
        elif 0 in literals or 0 in when:
            raise _no_literal(rule)
        count = Count(rule, literals, low, high, when, subject)
        self.constraints.append(count)
        if len(literals) > 100:  # so that too large a formula is refused before the rest is built
            self.reserve(self.count_size(count))

    def table(
        self, rule: str, places: Sequence[Cell], allowed: Iterable[Sequence[str]], when: Guard = ()
    ) -> None:
        """State that some places hold one of the `allowed` tuples of symbols, in their order."""
        layout, symbols = self.layout, self.layout.choices
        tuples = ["".join(each).translate(layout.unspelling) for each in allowed]
        for each in tuples:
            if len(each) != len(places) or each.strip(symbols):
                wanted = f"{len(places)} of the symbols {' '.join(symbols)}"
                raise OptionError(f"{rule}: a tuple of the table is {quoted(each)}, not {wanted}")
        if not tuples:
            self.require(rule, [()], when)
            return
        # Counting by a decision diagram needs the places in reading order.
        order = sorted(range(len(places)), key=places.__getitem__)
        if order != sorted(order):
            tuples = ["".join([each[i] for i in order]) for each in tuples]
        self.accepted(
            rule, sorted(places), automaton_of_table(frozenset(tuples), len(places)), when
        )

    def accepted(
        self, rule: str, places: Sequence[Cell], automaton: Automaton, when: Guard = ()
    ) -> None:
        """State that an automaton, from `automaton_of`, accepts what these places hold."""
        layout = self.layout
        self.reserve(4 * sum(map(len, automaton)))
        holds = list(map(self.literals_at, places))
        name = f"automaton {len(self.constraints) + 1} ({rule})"
        meaning = partial(_about_automaton, layout, places, name)
        clauses = automaton_clauses(automaton, holds, lambda x: self.declare("states", x, meaning))
        self.require(rule, clauses, when)

    def by_size(self, key: Hashable, state: Callable[[], object]) -> None:
        """Call `state`, whose constraints follow from the key and the board's size alone.

        On a small board, making them takes longer than the search. So they are cached.
        """
        if self.known or self.sound_places or self.is_for_steps or not self.filled.is_small:
            state()
            return
        start, groups = len(self.constraints), len(self._groups)
        cache, key = _cache_for(self.layout), (key, self.top, tuple(self.redundant))
        if key not in cache:
            state()
            stated = [
                Clauses(x.rule, Template(x.clauses)) if isinstance(x, Clauses) else x
                for x in self.constraints[start:]
            ]
            cache[key] = stated, self._groups[groups:], self.top
        self.constraints[start:], self._groups[groups:], self.top = cache[key]
        self.size_keys[key] = slice(start, len(self.constraints))

    def by_size_and_own(self) -> tuple[list[Constraint], list[Constraint]]:
        """Return the constraints that every board of this size has, and then the others."""
        shared, own = list[Constraint](), self.constraints[:]
        for span in reversed(self.size_keys.values()):
            shared[:0] = own[span]
            del own[span]
        return shared, own

    def only(self, constraints: Sequence[Constraint]) -> "Model":
        """Return a copy that has the same variables, but just these constraints."""
        model = copy(self)
        model.constraints, model.size_keys, model.terminals = list(constraints), {}, {}
        return model

    def runs(self, rule: str, cells: range, runs: tuple[int, ...], when: Guard = ()) -> None:
        """State the lengths of the runs of filled cells in a row or column."""
        known = self.known_cells(cells)
        if UNKNOWN in known or runs != tuple(len(run) for run in known.split(EMPTY) if run):
            self.constraints.append(Line(rule, cells, runs, when))

    def coloured_runs(
        self, rule: str, axis: str, index: int, runs: Sequence[tuple[int, str]], when: Guard = ()
    ) -> None:
        """State the length and the fill symbol of each run in a row or column."""
        lengths, colours = tuple([n for n, _ in runs]), "".join([symbol for _, symbol in runs])
        layers = {x: self.answer.holding(x).line(axis, index) for x in self.answer.symbols}
        cells = self.filled.line(axis, index)
        self.constraints.append(ColourLine(rule, cells, lengths, colours, layers, when))

    def connected(
        self, rule: str, filled: bool, shape: str = "any", root: int | None = None
    ) -> None:
        """State that the filled cells, or the empty ones, are in one piece."""
        if self.answer.symbols != FILLED or not self.layout.has_only_cells:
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
        beside = [
            tuple(dict.fromkeys([index[x] for x in neighbours(node) if x in index and x != node]))
            for node in nodes
        ]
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
        marks = self.answer.marks(grid).encode()
        if len(self.answer.symbols) > 1:  # then `filled` has variables of its own
            marks += grid.encode()
        # A negative literal indexes the table from its end.
        return b"\0" + marks.translate(_IS_FILLED) + marks[::-1].translate(_IS_EMPTY)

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

    @cached_property
    def neighbours(self) -> Sequence[tuple[int, ...]]:
        """For each cell in reading order, the variables of its neighbours."""
        return tuple(self.filled.neighbours())

    def __getstate__(self) -> dict[str, object]:
        state = vars(self)
        return {key: state[key] for key in state.keys() - {"neighbours", *DERIVED}} | {
            "size_keys": {}
        }


@lru_cache(maxsize=32)
def _cache_for(layout: Layout) -> dict[Hashable, Any]:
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


def _about_automaton(
    layout: Layout, places: Sequence[Cell], name: str, key: tuple[int, Transition | int]
) -> str:
    index, part = key
    where = layout.name(places[index])
    if isinstance(part, int):
        return f"{name} is in state {part} after {where}"
    symbol = layout.spelled(places[index], part.symbol)
    return f"{name} goes on from state {part.source} with {symbol} at {where}"


def _switched_on(clue: Clue) -> str:
    if clue.row is clue.col is None:
        return f"the {clue.type} clue is switched on"
    where = f"{clue.type} {clue.line + 1}" if None in clue else place(clue.cell)
    return f"the {clue.type} clue at {where} is switched on"
