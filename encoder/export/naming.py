"""What a formula's variables mean and where its clauses come from, found by lowering it again."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ..constraints import Clause, Clauses, Constraint, Region, without_empty_clauses
from ..lower.lowering import Encoding, Lowering
from ..model import Model
from ..words import Words


class Group(NamedTuple):
    """One constraint: its rule, what it says, and the clauses that it made.

    Where the target takes the constraint as it is, it stands in `native` instead.
    """

    rule: str
    text: str
    clauses: Sequence[Clause] = ()
    native: Constraint | None = None

    def __str__(self) -> str:
        return f"{self.rule}: {self.text}"


class Naming(Lowering):
    """A lowering that puts each helper variable into words as it is made."""

    def __init__(self, model: Model, encoding: Encoding, native: Callable[[Constraint], bool]):
        super().__init__(model, encoding, native)
        self.words = Words(model)

    def helpers(self, count: int, meanings: Callable[..., Iterable[str]], *about: object) -> range:
        variables = self.several(count)
        self.words.names.update(zip(variables, meanings(self.words, *about)))
        return variables

    def groups(self) -> Iterator[Group]:
        """Each constraint, in the order in which it is lowered."""
        constraints = [self.settled(), *self.model.constraints]
        for constraint in sorted(constraints, key=lambda each: isinstance(each, Region)):
            self.words.constraint = constraint
            if isinstance(constraint, Clauses):
                yield from self._split(constraint)
            elif self._native(constraint):
                yield Group(constraint.rule, self.words.of(constraint), native=constraint)
            else:
                first, text = self.top + 1, self.words.of(constraint)
                clauses = without_empty_clauses(list(self.clauses_for(constraint)))
                unnamed = (v for v in range(first, self.top + 1) if v not in self.words.names)
                for number, variable in enumerate(unnamed, 1):
                    self.words.names[variable] = f"helper {number} for: {text}"
                if clauses:
                    yield Group(constraint.rule, text, clauses)

    def _split(self, stated: Clauses) -> Iterator[Group]:
        """A rule states many clauses at once. A run of them about one thing is a group."""
        answer, words = self.model.answer.variables, self.words

        def topic(clause: Clause) -> object:
            is_about_a_helper = clause and abs(clause[0]) not in answer
            return abs(clause[0]) if is_about_a_helper else frozenset(map(abs, clause))

        for about, run in groupby(stated.clauses, topic):
            clauses = list(run)
            if isinstance(about, int) and len(clauses) > 1:
                text = f"what it takes that {words.literal(about)}"
            else:
                text = "; and ".join(map(words.clause, clauses))
            yield Group(stated.rule, text, without_empty_clauses(clauses))

    def names(self) -> dict[int, str]:
        """Once the groups are made: each variable's meaning, with no two alike."""
        names, seen = {}, Counter[str]()
        for variable in range(1, self.top + 1):
            seen[name := self.words.names[variable]] += 1
            names[variable] = name if seen[name] == 1 else f"{name} (copy {seen[name]})"
        return names
