"""A model's constraints, one by one, as things to draw conclusions from.

`true` is always the set of the literals that are known to hold.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from math import sqrt
from typing import NamedTuple

from ...core.clue import Clue
from ...core.geometry import AXES, EMPTY
from ...encoder.constraints import AnyLine, Clause, Clauses, Constraint, Count, Region
from ...encoder.model import GIVEN_CELLS, Model
from ...encoder.runs import slack
from ...kind.wording import Insight, Pattern
from ...solvers.lines.line_solver import ParallelLines

_MOST_KEPT = 10_000  # solved states of one line
_AT_FIRST = 0.5  # the effort of a full or an empty line, and the like


class Inference(NamedTuple):
    """Given the `premises`, a source forces the `literals`. With none, it is broken."""

    source: Source
    premises: Collection[int]
    literals: Sequence[int] = ()
    insight: Insight | None = None


class Source:
    """One constraint, with the clue that it states, if any."""

    def __init__(self, constraint: Constraint, clue: Clue | None = None) -> None:
        self.constraint, self.clue = constraint, clue

    def triggers(self) -> Iterable[int]:
        """The literals after which it may have more to say."""
        return ()

    def infer(self, true: set[int]) -> Inference | None:
        """All that is new and follows from it, if anything does."""
        raise NotImplementedError

    def effort(self, inference: Inference) -> float:
        """How hard an inference is to see, where the plainest counts 1."""
        raise NotImplementedError


class ClauseSource(Source):
    """One clause of a `Clauses`."""

    def __init__(self, constraint: Clauses, clue: Clue | None, clause: Clause) -> None:
        self.constraint, self.clue, self.clause = constraint, clue, clause

    def triggers(self) -> Iterable[int]:
        return [-literal for literal in self.clause]

    def infer(self, true: set[int]) -> Inference | None:
        last = 0
        for literal in self.clause:
            if -literal not in true:
                if last or literal in true:
                    return None
                last = literal
        return Inference(self, [-x for x in self.clause if x != last], (last,) if last else ())

    def effort(self, inference: Inference) -> float:
        return 1 if len(inference.premises) < 2 else 2


class CountSource(Source):
    """A count that has reached one of its bounds."""

    constraint: Count

    def __init__(self, constraint: Count, clue: Clue | None) -> None:
        super().__init__(constraint, clue)
        self._counted = frozenset(constraint.literals)
        self._opposites = frozenset([-literal for literal in constraint.literals])

    def triggers(self) -> Iterable[int]:
        return (*self.constraint.when, *self._counted, *self._opposites)

    def infer(self, true: set[int]) -> Inference | None:
        _, literals, low, high, when, _ = self.constraint
        for literal in when:
            if -literal in true:
                return None
        yes, no = self._counted & true, self._opposites & true
        least, most = len(yes), len(literals) - len(no)
        if least < high and most > low:  # the usual case
            return None
        if least > high or most < low:
            return _broken(self, yes if least > high else no, when, true)
        if least == most or not true.issuperset(when):
            return None
        sign, premises = (-1, yes) if least == high else (1, no)
        forced = [sign * x for x in literals if x not in yes and -x not in no]
        return Inference(self, (*premises, *when), forced)

    def effort(self, inference: Inference) -> float:
        if not inference.premises:
            return _AT_FIRST
        return 1.5 if self.clue and self.clue.type in AXES else 2


class PatternSource(Source):
    """One of the kind's own patterns."""

    def __init__(self, pattern: Pattern) -> None:
        super().__init__(Clauses(pattern.rule, ()), pattern.clue)
        self._pattern = pattern

    def triggers(self) -> Iterable[int]:
        return [sign * variable for variable in self._pattern.watches for sign in (1, -1)]

    def infer(self, true: set[int]) -> Inference | None:
        return next(self.inferences(true), None)

    def inferences(self, true: set[int]) -> Iterator[Inference]:
        """Wherever the pattern shows."""
        return (Inference(self, x.premises, x.literals, x) for x in self._pattern.find(true))

    def effort(self, inference: Inference) -> float:
        assert inference.insight
        return inference.insight.effort


class LineSource(Source):
    """All that every arrangement of a line's blocks agrees on."""

    constraint: AnyLine

    def __init__(self, constraint: AnyLine, clue: Clue | None) -> None:
        super().__init__(constraint, clue)
        #: For each cell, the literals for "it is empty" and for each of its colours.
        self._cells = list(zip([-cell for cell in constraint.cells], *constraint.layers.values()))
        self._literals = frozenset(
            [sign * x for cell in self._cells for x in cell for sign in (1, -1)]
        )
        self._bits = {literal: 1 << i for i, literal in enumerate(self._literals)}
        self._is_whole = not (constraint.runs and slack(constraint))  # empty, or full
        self._solved: dict[int, tuple[int, ...] | None] = {}

    @cached_property
    def _solver(self) -> ParallelLines:
        line = self.constraint
        return ParallelLines([(line.runs, line.colours)], EMPTY + "".join(line.layers))

    def triggers(self) -> Iterable[int]:
        return (*self.constraint.when, *self._literals)

    def infer(self, true: set[int]) -> Inference | None:
        when, known = self.constraint.when, self._literals & true
        # Lookahead meets the same few states of a line again and again.
        if (state := sum(map(self._bits.__getitem__, known))) not in self._solved:
            if len(self._solved) == _MOST_KEPT:
                self._solved.clear()
            self._solved[state] = self._solve(known)
        if (literals := self._solved[state]) is None:
            return _broken(self, known, when, true)
        return (
            Inference(self, (*known, *when), literals)
            if literals and true.issuperset(when)
            else None
        )

    def _solve(self, known: frozenset[int]) -> tuple[int, ...] | None:
        """What is new in the line, or None if its blocks do not fit."""
        before = [
            sum([1 << k for k, x in enumerate(cell) if -x not in known]) for cell in self._cells
        ]
        if slack(self.constraint) < 0 or 0 in (after := self._solver.narrowed(before)):
            return None
        literals = []
        for cell, old, new in zip(self._cells, before, after):
            if new != old and new.bit_count() == 1:
                literals.append(cell[new.bit_length() - 1])
            elif new != old:
                literals += [-x for k, x in enumerate(cell) if (old ^ new) >> k & 1]
        return tuple(literals)

    def effort(self, inference: Inference) -> float:
        """A line is the harder, the smaller the share of its open cells that it settles."""
        if self._is_whole:
            return _AT_FIRST
        known = set(inference.premises)
        undecided = sum(known.isdisjoint(cell) for cell in self._cells)
        return 1 + sqrt(max(1, undecided / max(1, len(inference.literals))))


def _broken(
    source: Source, premises: Collection[int], when: Sequence[int], true: set[int]
) -> Inference | None:
    """What follows where a constraint cannot hold: that the last open part of its guard fails."""
    undecided = [-literal for literal in when if literal not in true]
    if len(undecided) > 1 or not true.isdisjoint(undecided):
        return None
    return Inference(source, (*premises, *true.intersection(when)), undecided)


def sources_of(model: Model, but: Collection[str] = ()) -> Iterator[tuple[int, Source]]:
    """The constraints with their places, but for regions and given cells, and without selectors.

    Under the rules in `but`, clauses that state no clue may be left out. There can be very many.
    """
    clues = {selector: clue for clue, selector in model.selectors.items()}
    off = frozenset([-selector for selector in clues])
    for place, constraint in enumerate(model.constraints):
        if isinstance(constraint, Region) or constraint.rule == GIVEN_CELLS:
            continue
        if isinstance(constraint, Clauses):
            is_spare = constraint.rule in but and place not in model.definitions
            if is_spare and off.isdisjoint(chain.from_iterable(constraint.clauses)):
                continue
            for clause in constraint.clauses:
                owners = off.intersection(clause)  # of several, no one clue is the reason
                clue = clues[-min(owners)] if len(owners) == 1 else None
                yield (
                    place,
                    ClauseSource(
                        constraint, clue, [x for x in dict.fromkeys(clause) if x not in off]
                    ),
                )
            continue
        clue = next((clues[x] for x in constraint.when if x in clues), None)
        when = tuple(x for x in constraint.when if x not in clues)
        if isinstance(constraint, Count):
            yield place, CountSource(constraint._replace(when=when), clue)
        else:
            yield place, LineSource(constraint._replace(when=when), clue)
