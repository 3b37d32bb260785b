"""What is known at one point of a walk, and why.

A *definition* only says what a helper variable means, as in "a ship lies here". It is followed at
once, and is never given as a reason. Every other constraint is a *rule*.

What steps have settled or excluded is *written*. What a routine rule has ruled out is a *note*: it
stays on the board with its reason, which each step that rests on it gives.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from ...core.geometry import EMPTY, UNKNOWN
from ...encoder.constraints import Region
from ...encoder.model import Model
from ...kind.wording import Pattern
from .regions import source_for
from .sources import ClauseSource, Inference, PatternSource, Source, sources_of


class Conflict(NamedTuple):
    """An inference that is broken, or that cannot hold together with these other literals."""

    inference: Inference
    against: Sequence[int] = ()

    @property
    def is_by_definition(self) -> bool:
        """Whether the inference could be drawn, and only what it means cannot hold."""
        literals = self.inference.literals
        return bool(literals) and not any(-literal in self.against for literal in literals)


class Knowledge:
    """The true literals, in the order in which they became so. The last ones can be taken back."""

    def __init__(self, model: Model, routine: Collection[str], patterns: Iterable[Pattern]) -> None:
        self.model = model
        self.true: set[int] = set()
        self.trail: list[int] = []
        #: Why each literal holds. One that is supposed, or written in the grid, has None.
        self.why: dict[int, Inference | None] = {}
        #: For each literal that settles a cell, the cell's index and its symbol.
        self.shows = {
            literal: (index, symbol)
            for symbol in EMPTY + model.answer.symbols
            for index, literal in enumerate(model.showing(symbol).literals)
        }
        self.grid = [UNKNOWN] * len(model.cells)
        #: For each cell, the literal for each of its symbols.
        self.choices = [dict[str, int]() for _ in model.cells]
        for literal, (index, symbol) in self.shows.items():
            self.choices[index][symbol] = literal
        self.is_binary = len(model.answer.symbols) == 1  #: so that to exclude is to settle
        self.written: dict[int, None] = {}
        self._kept: dict[int, int] = {}  # the start of the trail, which is there for good
        self.patterns, self.rules = list[PatternSource](), list[Source]()
        for pattern in patterns:
            model.reserve(2 * len(pattern.watches))  # which take room as a formula's clauses do
            (self.rules if pattern.watches else self.patterns).append(PatternSource(pattern))
        replaced = {(x.constraint.rule, x.clue) for x in self.rules}
        self.definitions: list[Source] = []
        for place, source in sources_of(model, {rule for rule, clue in replaced if not clue}):
            if place in model.definitions or self._is_shown(source):
                self.definitions.append(source)
            elif (source.constraint.rule, source.clue) not in replaced:
                self.rules.append(source)
        self.routine = {
            x
            for x in self.rules
            if x.constraint.rule in routine and not isinstance(x, PatternSource)
        }
        self._is_definition = frozenset(self.definitions).__contains__
        self.regions = [source_for(x, model) for x in model.constraints if isinstance(x, Region)]
        self.watching, self._defining = _by_trigger(self.rules), _by_trigger(self.definitions)
        for source in self.definitions:
            if inference := source.infer(self.true):
                self.apply(inference)

    def constraints(self) -> Iterator[Source]:
        """Yield every constraint but the definitions, also those whose place a pattern takes."""
        for place, source in sources_of(self.model):
            if not (place in self.model.definitions or self._is_shown(source)):
                yield source

    def _is_shown(self, source: Source) -> bool:
        """Whether it is what a given cell shows of a helper variable, such as that it is an end."""
        is_given = source.clue is not None and source.clue.type == "given"
        is_unit = isinstance(source, ClauseSource) and len(source.clause) == 1
        return is_given and is_unit and not any(x in self.shows for x in source.triggers())

    def write(self, literals: Iterable[int]) -> None:
        """Settle cells, or exclude symbols, for good. Later reasons go back no further."""
        self.suppose(*literals)
        for literal in self.shown_since(len(self._kept)):
            self.written[literal] = self.why[literal] = None
            if literal in self.shows:
                index, self.grid[index] = self.shows[literal]
                if not self.is_binary:
                    for other in self.choices[index].values():
                        self.why[-other] = None
        self.keep()

    def keep(self) -> None:
        """Make the trail stay as it is."""
        start = len(self._kept)
        self._kept.update(zip(self.trail[start:], range(start, len(self.trail))))

    def suppose(self, *literals: int) -> Conflict | None:
        """Take literals to be true, with no reason."""
        return self._assign(literals, None)

    def apply(self, inference: Inference) -> Conflict | None:
        """Add what an inference concludes, and what that means by the definitions."""
        conflict = self._assign(inference.literals, inference) if inference.literals else None
        if conflict and conflict.inference is not inference:
            return Conflict(inference, (*conflict.inference.premises, *conflict.against))
        return conflict if inference.literals else Conflict(inference)

    def _assign(self, literals: Sequence[int], reason: Inference | None) -> Conflict | None:
        true, trail, why, defining = self.true, self.trail, self.why, self._defining
        waiting = [(literal, reason) for literal in literals]
        for literal, cause in waiting:
            if literal in true:
                continue
            if -literal in true:
                if cause is None:  # what is supposed goes against a definition
                    cause = why[-literal]
                    assert cause
                    return Conflict(cause, (literal,))
                return Conflict(cause, (-literal,))
            true.add(literal)
            trail.append(literal)
            why[literal] = cause
            for source in defining.get(literal, ()):
                if inference := source.infer(true):
                    if not inference.literals:
                        return Conflict(inference)
                    waiting += [(each, inference) for each in inference.literals]
        return None

    def undo(self, length: int) -> None:
        """Go back to when the trail had this length."""
        self.true.difference_update(self.trail[length:])
        del self.trail[length:]

    def settled_since(self, length: int) -> list[int]:
        """The literals that have settled a cell since the trail had this length."""
        return [literal for literal in self.trail[length:] if literal in self.shows]

    def shown_since(self, length: int) -> list[int]:
        """Return the literals since this length of the trail that settle or exclude a symbol."""
        return [x for x in self.trail[length:] if x in self.shows or -x in self.shows]

    def affected_since(self, length: int) -> Iterable[Source]:
        """The rules that may have more to say since the trail had this length, each once."""
        watching = self.watching
        return {x: None for literal in self.trail[length:] for x in watching.get(literal, ())}

    def ancestry(self, literals: Iterable[int]) -> dict[int, Inference]:
        """The literals that these rest on, in order, each with the rule's inference for it."""
        seen = set(literals)
        waiting = list(seen)
        for literal in waiting:
            if reason := self.why[literal]:
                waiting += set(reason.premises) - seen
                seen.update(reason.premises)
        found: dict[int, Inference] = {}
        notes = sorted(seen & self._kept.keys(), key=self._kept.__getitem__) if self.routine else []
        since = filter(seen.__contains__, self.trail[len(self._kept) :])
        order = {literal: i for i, literal in enumerate((*notes, *since))}
        for literal in order:
            if (reason := self.why[literal]) and not self._is_definition(reason.source):
                found[literal] = reason
            elif reason and (earlier := found.keys() & reason.premises):
                # It only spells out an inference: the last that was about more than cells.
                found[literal] = found[max(earlier, key=lambda x: (x not in self.shows, order[x]))]
        return found

    def forget_satisfied(self) -> None:
        """Stop watching the clauses that the settled cells have met."""
        is_open = self.true.isdisjoint
        for table in (self.watching, self._defining):
            for literal, sources in table.items():
                if -literal not in self.true and literal not in self.true:
                    sources[:] = [
                        x for x in sources if not isinstance(x, ClauseSource) or is_open(x.clause)
                    ]


def _by_trigger(sources: Iterable[Source]) -> dict[int, list[Source]]:
    table = defaultdict[int, list[Source]](list)
    for source in sources:
        for literal in source.triggers():
            table[literal].append(source)
    return dict(table)
