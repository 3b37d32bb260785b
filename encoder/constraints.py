"""The types of constraint. Each carries the name of the rule that it belongs to.

A *literal* is a variable's number, negative for its negation.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..core.geometry import FILLED

Clause = Sequence[int]
Guard = tuple[int, ...]


class Clauses(NamedTuple):
    """Each clause has a true literal."""

    rule: str
    clauses: Sequence[Clause]


class Subject(NamedTuple):
    """What a count is about. In words, "at least 2 of `things` are `state`".

    `about` is any data that the rule wants back when it words a step. For example:
    `Subject("the cells of row 3", "shaded", Group("row 3", cells))`.
    """

    things: str
    state: str
    about: Any = None


class Count(NamedTuple):
    """Between `low` and `high` of the literals are true, if all of `when` are."""

    rule: str
    literals: Sequence[int]
    low: int
    high: int
    when: Guard = ()
    subject: Subject | None = None


class Line(NamedTuple):
    """The filled `cells` of a row or column form these runs, if all of `when` are true."""

    rule: str
    cells: range
    runs: tuple[int, ...]
    when: Guard = ()

    @property
    def colours(self) -> str:
        """The colour of each run, which in black and white is always `#`."""
        return FILLED * len(self.runs)

    @property
    def layers(self) -> Mapping[str, range]:
        """The cells' variables for each colour, of which `#` is the only one."""
        return {FILLED: self.cells}


class ColourLine(NamedTuple):
    """A line whose runs have these `colours`. Only two of one colour need a gap between them.

    `layers` has, for each of the answer's symbols, the variables that say that the cells hold it.
    It is no `Line`, so that a plug-in which knows only black and white never takes it for one.
    """

    rule: str
    cells: range
    runs: tuple[int, ...]
    colours: str
    layers: Mapping[str, range]
    when: Guard = ()


class Connected(NamedTuple):
    """The *region*, which is the filled cells or else the empty ones, is connected or empty.

    Solvers enforce it lazily: each stray piece that they find is forbidden by a clause, a *cut*.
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


class Joined(NamedTuple):
    """Connectivity over any graph. A node is in the region if its literal is true.

    `neighbours` has the indices of each node's neighbours. The region is connected or empty;
    or, given `anchors`, each of its pieces has one of those nodes. It is no `Connected`, so that
    a plug-in which knows only the grid's cells never takes it for one.
    """

    rule: str
    nodes: Sequence[int]
    neighbours: Sequence[Sequence[int]]
    anchors: frozenset[int] | None = None


AnyLine = Line | ColourLine
Region = Connected | Joined
Constraint = Clauses | Count | AnyLine | Region


def guarded(clauses: Sequence[Clause], when: Guard) -> Sequence[Clause]:
    """The clauses, weakened so that they hold only if all of `when` are true."""
    if not when:
        return clauses
    unless = [-literal for literal in when]
    return [(*clause, *unless) for clause in clauses]


def without_empty_clauses(clauses: Sequence[Clause]) -> Sequence[Clause]:
    """Replace any empty clause, on which some tools trip, by two contradictory unit clauses."""
    return clauses if all(clauses) else [*filter(None, clauses), (1,), (-1,)]
