"""A formula with its helper variables renumbered and its clauses reordered, by a seed.

A solver's time depends on both, so a fair benchmark tries several.
"""

from array import array
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

from ..answer import Answer
from ..constraints import Clause, Clauses, Constraint, Count
from .naming import Group

T = TypeVar("T")
_BLOCK = 20_000


class Shuffle:
    """The answer's variables keep their numbers."""

    def __init__(self, seed: int, answer: Answer, top: int) -> None:
        self._seed = seed
        helpers = array("i", range(answer.variables.stop, top + 1))
        Random(f"variables {seed}").shuffle(helpers)
        self._numbers = array("i", range(answer.variables.stop)) + helpers

    # ---- Renumbering

    def _literals(self, literals: Iterable[int]) -> tuple[int, ...]:
        numbers = self._numbers
        return tuple([numbers[x] if x > 0 else -numbers[-x] for x in literals])

    def clauses(self, clauses: Iterable[Clause]) -> list[Clause]:
        """Clauses with the new numbers."""
        return list(map(self._literals, clauses))

    def constraint(self, native: Constraint) -> Constraint:
        """A native constraint with the new numbers. Only a count can mention a helper."""
        if not isinstance(native, Count):
            return native
        literals, when = self._literals(native.literals), self._literals(native.when)
        return native._replace(literals=literals, when=when)

    def group(self, group: Group) -> Group:
        """A group with the new numbers."""
        native = group.native and self.constraint(group.native)
        return group._replace(clauses=self.clauses(group.clauses), native=native)

    def names(self, names: Mapping[int, str]) -> dict[int, str]:
        """The names by the new numbers."""
        return dict(sorted(zip(self._literals(names), names.values())))

    # ---- Reordering

    def _order(self, size: int) -> Sequence[int]:
        order = array("i", range(size))
        Random(f"order {self._seed}").shuffle(order)
        return order

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """The items in the new order."""
        return [items[index] for index in self._order(len(items))]

    def order_of_blocks(self, blocks: Sequence[Clauses]) -> Iterator[Clauses]:
        """All the blocks' clauses in the new order, in blocks that belong to no one rule."""
        starts = list(accumulate((len(block.clauses) for block in blocks), initial=0))

        def clause(index: int) -> Clause:
            block = bisect_right(starts, index) - 1
            return blocks[block].clauses[index - starts[block]]

        order = self._order(starts[-1])
        for start in range(0, len(order), _BLOCK):
            yield Clauses("", list(map(clause, order[start : start + _BLOCK])))

    def order_of_groups(self, groups: Sequence[Group]) -> list[Group]:
        """Return the clauses in their shuffled order, each as a group of its own."""
        singles = [group._replace(clauses=[each]) for group in groups for each in group.clauses]
        return self.shuffled([group for group in groups if group.native]) + self.shuffled(singles)
