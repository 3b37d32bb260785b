"""A formula read cell by cell, with all that the cells so far mean for the rest in one integer.

Each constraint has a field of that *state*, from its first variable to its last. A clause's field
is a bit that says "not met yet". A count has one field for its true literals and one for its false
ones, and each overflows at one too many. So beginnings with equal states go on in the same ways.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import NamedTuple

from ....encoder.constraints import Clause, Clauses, Constraint, Count
from ....encoder.lower.cardinality import bounds
from ....errors import InputError

_MOST_STEPS = 1_000_000  # through the helpers after one cell, from one node; half a second's work
_MOST_MOVE_BYTES = 200 * 2**20


@dataclass(slots=True)
class _Move:
    """What a literal does to a state, in this order."""

    add: int = 0
    forbid: int = 0  #: the bits that show a broken constraint
    keep: int = -1


class _Part(NamedTuple):
    """At most so many of the literals are true; or, where `most` is None, at least one is."""

    literals: Clause
    most: int | None = None


class Frontier:
    """The states of clauses and counts without guards, whose first variables are the answer."""

    def __init__(self, constraints: Iterable[Constraint], answers: int) -> None:
        parts = list(_parts(constraints))
        #: The states before the first cell: none, if the formula has an empty clause.
        self.start = frozenset([0] if all(part.literals for part in parts) else [])
        self._helpers = _helpers_after_each(answers, parts)
        self._moves: dict[int, _Move] = defaultdict(_Move)
        order = [v for first in range(1, answers + 1) for v in (first, *self._helpers[first])]
        #: The bytes that a state can take.
        self.state_size = 0
        if self.start:
            self._lay_out(parts, {x: rank for rank, v in enumerate(order) for x in (v, -v)})

    def after(self, states: Collection[int], literal: int) -> frozenset[int]:
        """The states after an answer literal, and after any values of the helpers that follow."""
        m = self._moves[literal]
        states = [t & m.keep for s in states if not (t := s + m.add) & m.forbid]
        steps = 0
        for helper in self._helpers[abs(literal)]:
            if not states:
                break
            steps += len(states)  # each helper may double them, as the carries of a sum do
            if steps > _MOST_STEPS:
                raise InputError("the puzzle's rules leave too many choices open for a diagram")
            either = self._moves[helper], self._moves[-helper]
            states = {t & m.keep for s in states for m in either if not (t := s + m.add) & m.forbid}
        return frozenset(states)

    def _lay_out(self, parts: list[_Part], rank: dict[int, int]) -> None:
        """Give each part a field. One that is over hands its field on, so states stay short."""
        parts = [_Part(sorted(literals, key=rank.__getitem__), most) for literals, most in parts]
        fields: dict[int, list[tuple[int, int]]] = defaultdict(list)  # by width: (in use until, at)
        top, placed = 0, []
        for literals, most in sorted(parts, key=lambda part: rank[part.literals[0]]):
            width = (most or 0).bit_length() + 1
            if fields[width] and fields[width][0][0] < rank[literals[0]]:
                _, at = heappop(fields[width])
            else:
                at, top = top, top + width
            heappush(fields[width], (rank[literals[-1]], at))
            placed.append((literals, most, at, width))
        self.state_size = top // 8
        if 3 * len(rank) * self.state_size > _MOST_MOVE_BYTES:  # a move is as wide as three states
            raise InputError("the board is too wide for a diagram")
        for literals, most, at, width in placed:
            if most is None:
                self._track_clause(literals, 1 << at)
            else:
                self._track_count(literals, most, one=1 << at, overflow=1 << at + width - 1)

    def _track_clause(self, literals: Clause, unmet: int) -> None:
        self._moves[-literals[0]].add += unmet
        self._moves[-literals[-1]].forbid |= unmet
        for literal in literals:
            self._moves[literal].keep &= ~unmet

    def _track_count(self, literals: Clause, most: int, one: int, overflow: int) -> None:
        for sign in (1, -1):
            self._moves[sign * literals[0]].add += overflow - (most + 1) * one
            self._moves[sign * literals[-1]].keep &= ~(2 * overflow - one)
        for literal in literals:
            self._moves[literal].add += one
            self._moves[literal].forbid |= overflow


def _parts(constraints: Iterable[Constraint]) -> Iterator[_Part]:
    """Unit clauses are applied to the others at once, not only when their cells are reached."""
    clauses: list[set[int]] = []
    for each in constraints:
        if isinstance(each, Clauses):
            clauses += [x for x in map(set, each.clauses) if len(set(map(abs, x))) == len(x)]
        elif isinstance(each, Count):
            size, (low, high) = len(each.literals), bounds(each)
            if high < size:
                yield _Part(each.literals, high)
            if low > 0:
                yield _Part([-literal for literal in each.literals], size - low)
    true = {literal for clause in clauses if len(clause) == 1 for literal in clause}
    yield from (_Part([literal]) for literal in true)
    for clause in filter(true.isdisjoint, clauses):
        yield _Part([literal for literal in clause if -literal not in true])


def _helpers_after_each(answers: int, parts: list[_Part]) -> dict[int, list[int]]:
    """A helper is read at the first cell that can force it true. Any order would be correct."""
    home = {v: v for v in range(1, answers + 1)}
    clauses = [literals for literals, most in parts if most is None]
    for sign in (1, 1, -1):  # then those that such helpers force true, and what is forced false
        found: dict[int, int] = {}
        for clause in clauses:
            forced = [v for literal in clause if (v := sign * literal) > 0 and v not in home]
            if forced and (last := max([home.get(abs(literal), 0) for literal in clause])):
                found |= {v: min(last, found.get(v, last)) for v in forced}
        home |= found
    helpers = defaultdict(list)
    for v in sorted({abs(x) for part in parts for x in part.literals if abs(x) > answers}):
        helpers[home.get(v, 1)].append(v)
    return helpers
