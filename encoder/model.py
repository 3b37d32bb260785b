"""The Model: Boolean variables and named constraints, which is all that a solver learns.

A *literal* is a variable's number, negative for its negation. Cell (r, c) is variable
`r * width + c + 1`, true when filled. A *grid* is the cells as one string of `#` and `.`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, wraps
from itertools import compress, islice
from typing import NamedTuple, TypeVar

from ..core.geometry import Cell, neighbours
from ..core.limits import MAX_CLAUSES, NEVER, Deadline
from ..core.puzzle import Clue
from ..errors import InputError

T = TypeVar("T")
Clause = Sequence[int]
Guard = tuple[int, ...]

_SMALL_GRID = 2500
GIVEN_CELLS = "given cells"
_IS_FILLED = bytes.maketrans(b"#.", b"\1\0")


class Clauses(NamedTuple):
    """Each clause has a true literal."""

    rule: str
    clauses: Sequence[Clause]


class Count(NamedTuple):
    """Between `low` and `high` of the literals are true, if all of `when` are."""

    rule: str
    literals: Sequence[int]
    low: int
    high: int
    when: Guard = ()


class Line(NamedTuple):
    """The filled `cells` of a row or column form these runs, if all of `when` are true."""

    rule: str
    cells: range
    runs: tuple[int, ...]
    when: Guard = ()


class Connected(NamedTuple):
    """The *region*, which is the filled cells or else the empty ones, is in one piece or none.

    `shape` is a promise that the model's other constraints keep, and that allows smaller cuts:
    - "path": exactly two region cells have one neighbour in the region; the others have two.
    - "web": the cells outside the region never share a side.
    - "any": no promise.

    `root` is the variable of a cell that is known to be in the region, if there is one. In
    a path it must be an end.
    """

    rule: str
    filled: bool
    shape: str = "any"
    root: int | None = None


Constraint = Clauses | Count | Line | Connected


class Variables:
    """The one owner of variable numbers, and of the limit on a formula's size."""

    def __init__(self, top: int, deadline: Deadline = NEVER) -> None:
        self.top = top
        self.deadline = deadline
        self._reserved = 0

    def new(self) -> int:
        """A fresh variable."""
        self.top += 1
        return self.top

    def several(self, count: int) -> range:
        """`count` fresh variables."""
        self.top += count
        return range(self.top - count + 1, self.top + 1)

    def reserve(self, clauses: int) -> None:
        """Announce about so many more clauses, before spending time and memory on them."""
        self.deadline.check()
        self._reserved += clauses
        if self._reserved > MAX_CLAUSES:
            raise InputError(f"the formula would pass the limit of {MAX_CLAUSES:,} clauses")


class Model(Variables):
    """What a puzzle's rules compile to.

    In a `switchable` model every clue's constraints hold only under that clue's selector
    variable, so an encoder must draw no conclusion from a clue except under `when(clue)`.
    """

    def __init__(
        self,
        height: int,
        width: int,
        redundant: Collection[str] = (),
        presolve: bool = False,
        switchable: bool = False,
        deadline: Deadline = NEVER,
    ) -> None:
        super().__init__(height * width, deadline)
        self.height, self.width = height, width
        self.cells = range(1, height * width + 1)
        self.constraints: list[Constraint] = []
        #: The names of the implied constraints that the encoder is asked to add.
        self.redundant = redundant
        #: Whether the encoder may settle cells by deduction, and leave out what they decide.
        self.presolve = presolve and not switchable
        self.switchable = switchable
        self.selectors: dict[Clue, int] = {}
        #: The grid as far as presolve settled it, with `?` elsewhere.
        self.known: str | None = None
        #: About how many clauses a count will become.
        self.count_size: Callable[[Count], int] = lambda count: 0
        #: Whether all solutions fill equally many cells, so that none contains another.
        self.fixed_total = False
        #: Gives variables that a guided search tries to make true, the highest priority first.
        #: A priority's whole part is kept; its fraction is varied from one attempt to the next.
        self.priorities: Callable[[], dict[int, float]] | None = None

    # ---- Variables by meaning

    def cell(self, r: int, c: int) -> int:
        """A cell's variable."""
        return r * self.width + c + 1

    def position(self, variable: int) -> Cell:
        """The cell that a variable stands for."""
        return divmod(variable - 1, self.width)

    def line(self, axis: str, index: int) -> range:
        """The variables of a row or column."""
        if axis == "row":
            return self.cells[index * self.width : (index + 1) * self.width]
        return self.cells[index :: self.width]

    @cached_property
    def neighbours(self) -> Sequence[tuple[int, ...]]:
        """For each cell in reading order, the variables of its neighbours."""
        return _neighbour_table(self.height, self.width)

    def known_cells(self, line: range) -> str:
        """A row or column as far as presolve settled it."""
        if self.known is None:
            return "?" * len(line)
        return self.known[line.start - 1 : line.stop - 1 : line.step]

    def when(self, type: str, row: int | None = None, col: int | None = None) -> Guard:
        """The guard for the constraints of `Clue(type, row, col)`: empty unless switchable."""
        if not self.switchable:
            return ()
        clue = Clue(type, row, col)
        if clue not in self.selectors:
            self.selectors[clue] = self.new()
        return (self.selectors[clue],)

    def when_line(self, axis: str, index: int) -> Guard:
        """The guard for the constraints of a row's or column's clue."""
        return self.when(*Clue.of_line(axis, index)) if self.switchable else ()

    # ---- Constraints

    def require(self, rule: str, clauses: Iterable[Clause], when: Guard = ()) -> None:
        """State that every clause holds. An iterator is read in parts, with an eye on the clock."""
        if isinstance(clauses, list | tuple):
            self.constraints.append(Clauses(rule, guarded(clauses, when)))
            return
        rest = iter(clauses)
        while part := list(islice(rest, 50_000)):
            self.deadline.check()
            self.require(rule, part, when)

    def count(
        self, rule: str, literals: Sequence[int], low: int, high: int, when: Guard = ()
    ) -> None:
        """State that between `low` and `high` of the literals, all different, are true."""
        self.constraints.append(count := Count(rule, literals, low, high, when))
        if len(literals) > 100:  # so that too large a formula is refused before the rest is built
            self.reserve(self.count_size(count))

    def runs(self, rule: str, cells: range, runs: tuple[int, ...], when: Guard = ()) -> None:
        """State the lengths of the runs of filled cells in a row or column."""
        self.constraints.append(Line(rule, cells, runs, when))

    def connected(
        self, rule: str, filled: bool, shape: str = "any", root: int | None = None
    ) -> None:
        """State that the filled cells, or the empty ones, are in one piece."""
        self.constraints.append(Connected(rule, filled, shape, root))

    def settle(self, known: str) -> None:
        """State the cells that presolve decided, which must agree with the given cells."""
        self.known = known

    def solved_by_presolve(self) -> str | None:
        """The one solution, if presolve settled every cell and left no constraint to test."""
        if self.known is None or "?" in self.known:
            return None
        return self.known if all(c.rule == GIVEN_CELLS for c in self.constraints) else None

    def contradict(self, rule: str) -> None:
        """State that a rule cannot be met."""
        self.require(rule, [()])

    def blocking_clause(self, grid: str) -> Clause:
        """A clause over the cells that excludes `grid` and no other solution."""
        if self.fixed_total:
            return list(compress(self._negated, grid.encode().translate(_IS_FILLED)))
        return other_than(grid)

    @cached_property
    def _negated(self) -> list[int]:
        return [-cell for cell in self.cells]

    def __getstate__(self) -> dict[str, object]:
        state = {**vars(self), "deadline": NEVER}  # another process has another clock
        return {key: state[key] for key in state.keys() - {"neighbours", "count_size"}}


def other_than(grid: str) -> Clause:
    """The clause that says that some cell differs from `grid`."""
    return [-v if x == "#" else v for v, x in enumerate(grid, 1)]


def guarded(clauses: Sequence[Clause], when: Guard) -> Sequence[Clause]:
    """The clauses, weakened so that they hold only if all of `when` are true."""
    if not when:
        return clauses
    unless = [-literal for literal in when]
    return [(*clause, *unless) for clause in clauses]


def by_shape(make: Callable[[int, int], T]) -> Callable[[int, int], T]:
    """Keep what depends on height and width alone, for the small grids where making it counts."""
    cached = lru_cache(maxsize=32)(make)

    @wraps(make)
    def made(height: int, width: int) -> T:
        return cached(height, width) if height * width <= _SMALL_GRID else make(height, width)

    return made


def around(literals: Sequence[int], width: int) -> list[tuple[int, ...]]:
    """Given a literal for each cell: for each cell, its neighbours', clockwise from above."""
    height = len(literals) // width
    none = [0] * width
    padded = [*none, *literals, *none]
    table: list[tuple[int, ...]]
    table = list(zip(padded, padded[width + 1 :], padded[2 * width :], padded[width - 1 :]))
    for r in range(height):
        for c in range(width) if r in (0, height - 1) else {0, width - 1}:
            sides = neighbours((r, c), height, width)
            table[r * width + c] = tuple(literals[a * width + b] for a, b in sides)
    return table


def template(
    make: Callable[[int, int], Iterable[Clause]],
) -> Callable[[int, int], Iterable[Clause]]:
    """Like `by_shape`, for clauses. On a large grid they are made only as they are read."""
    cached = lru_cache(maxsize=32)(lambda height, width: tuple(make(height, width)))
    return lambda height, width: (cached if height * width <= _SMALL_GRID else make)(height, width)


@by_shape
def _neighbour_table(height: int, width: int) -> Sequence[tuple[int, ...]]:
    return around(range(1, height * width + 1), width)


def squares(height: int, width: int) -> Iterator[tuple[int, int, int, int]]:
    """Each 2x2 square's variables: top left, top right, bottom left, bottom right."""
    corners = range(1, (height - 1) * width + 1)
    return ((v, v + 1, v + width, v + width + 1) for v in corners if v % width)
