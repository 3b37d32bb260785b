"""Lookahead: suppose something, and follow direct steps, breadth first, until a rule breaks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import inf

from ...core.geometry import UNKNOWN
from .arguments import Argument, effort_of, links_to, refutation
from .knowledge import Conflict, Knowledge
from .sources import Inference, Source

#: Reads an argument off the board, as far back as what is known by then.
Argue = Callable[[], Argument]


class Chains:
    """Finds the shortest chain. It remembers what failed before, since that bounds the search."""

    def __init__(
        self, knowledge: Knowledge, longest: float = inf, any_will_do: bool = False
    ) -> None:
        """If `any_will_do`, it takes the first chain that is within the `longest`, as it comes."""
        self._knowledge, self._longest, self._any_will_do = knowledge, longest, any_will_do
        self._lengths: dict[int, float] = {}
        self._cells = [(0, 0)] * len(knowledge.regions)  # inside and outside each, before supposing
        self._start = 0

    def shortest(self, only: int | None = None) -> list[Argument]:
        """The shortest chain after the marks that it needs; or that against `only` a literal."""
        knowledge, start = self._knowledge, len(self._knowledge.trail)
        knowledge.forget_satisfied()
        try:
            if not (argue := self._without_supposing(only) or self._by_supposing(only)):
                return []
            return [*(self._marks(argue(), start) if only is None else ()), argue()]
        finally:
            knowledge.undo(start)

    def _marks(self, argument: Argument, start: int) -> Iterator[Argument]:
        """A step for each link that only excludes symbols, and rests on no supposition."""
        knowledge = self._knowledge
        sure = set(knowledge.trail[start : self._start if argument.supposed else None])
        for link in argument.links:
            needed = [x for x in link.literals if x in sure and -x in knowledge.shows]
            if needed and not (link.settles or link.is_routine):
                concluded = [x for each in link.inferences for x in each.literals if x in sure]
                yield Argument([*concluded, *needed], links_to(knowledge, needed))
                knowledge.why.update(
                    {x: None for x in (*concluded, *needed) if -x in knowledge.shows}
                )

    def _by_supposing(self, only: int | None) -> Argue | None:
        knowledge = self._knowledge
        self._note_regions()
        for suppositions in self._suppositions() if only is None else [[only]]:
            for with_bridges in (False, True)[: 1 + bool(knowledge.regions)]:
                if literal := self._best_of(suppositions, with_bridges):
                    conflict = knowledge.suppose(literal) or self._follow(inf, with_bridges, set())
                    assert conflict
                    return partial(refutation, knowledge, conflict, literal)
        return None

    def _note_regions(self) -> None:
        knowledge = self._knowledge
        self._cells, self._start = (
            [x.cells(knowledge.trail) for x in knowledge.regions],
            len(knowledge.trail),
        )

    def _without_supposing(self, only: int | None) -> Argue | None:
        """Rule out what settles no cell, such as digits or places for ships, until that does."""
        knowledge, sources = self._knowledge, self._knowledge.rules
        if only is not None and -only in knowledge.true:
            return partial(self._argument, [-only])
        while inferences := self._plainest_patterns() + self._inferences(sources):
            start = len(knowledge.trail)
            for inference in inferences:
                if conflict := knowledge.apply(inference):
                    return partial(refutation, knowledge, conflict)
            if only is not None and -only in knowledge.true:
                return partial(self._argument, [-only])
            if only is None and knowledge.settled_since(start):
                shown, groups = knowledge.shown_since(start), defaultdict[int, list[int]](list)
                reasons = knowledge.ancestry(shown)
                for literal in shown:
                    groups[id(reasons[literal])].append(literal)
                goals = (
                    own for own in groups.values() if not knowledge.shows.keys().isdisjoint(own)
                )
                return partial(
                    self._argument, min(goals, key=lambda x: effort_of(self._argument(x)))
                )
            sources = list(knowledge.affected_since(start))
        return None

    def _argument(self, literals: list[int]) -> Argument:
        *links, last = links_to(self._knowledge, literals)
        # Some of what the last link shows may have been found first in another way.
        more = (x for inference in last.inferences for x in inference.literals)
        return Argument(
            list(dict.fromkeys([*literals, *more])), [*links, last._replace(is_routine=False)]
        )

    def _plainest_patterns(self) -> list[Inference]:
        knowledge = self._knowledge
        found = [(x.effort(y), y) for x in knowledge.patterns for y in x.inferences(knowledge.true)]
        least = min((effort for effort, _ in found), default=0)
        return [inference for effort, inference in found if effort == least]

    def _suppositions(self) -> list[list[int]]:
        """Return the literals to try: those that may settle a cell, then those that may not."""
        knowledge, settling, excluding = self._knowledge, list[int](), list[int]()
        for symbol, choices in zip(knowledge.grid, knowledge.choices):
            if symbol == UNKNOWN:
                left = [x for x in choices.values() if -x not in knowledge.true]
                settling += [-x for x in left] if left[2:] else left
                excluding += left if left[2:] else ()
        return [
            sorted(own, key=lambda x: self._lengths.get(x, inf)) for own in (settling, excluding)
        ]

    def _best_of(self, suppositions: list[int], with_bridges: bool) -> int | None:
        knowledge, best, least, harmless = self._knowledge, None, self._longest + 1, set[int]()
        for literal in suppositions:
            if literal in harmless:
                continue
            conflict = knowledge.suppose(literal) or self._follow(least, with_bridges, harmless)
            if conflict:
                self._lengths[literal] = length = refutation(knowledge, conflict, literal).length
                if length < least:
                    best, least = literal, length
            knowledge.undo(self._start)
            if best and self._any_will_do:
                break
        return best

    def _follow(self, bound: float, with_bridges: bool, harmless: set[int]) -> Conflict | None:
        """Make all the direct steps that are there, then those that these allow, and so on."""
        knowledge, read, depth, cells = self._knowledge, self._start, 1, list(self._cells)
        while depth < bound:
            inferences = self._inferences(knowledge.affected_since(read))
            for i, region in enumerate(knowledge.regions):
                (inside, outside), more = cells[i], region.cells(knowledge.trail[read:])
                cells[i] = inside | more[0], outside | more[1]
                # Only a new wall, or a region's first cell, can cut anything off.
                if (more[1] or depth == 1 or not inside) and (cut := region.cut_off(*cells[i])):
                    inferences.append(cut)
            if with_bridges and not inferences:
                inferences = [
                    x for y, own in zip(knowledge.regions, cells) for x in y.bridges(*own)
                ]
            if not inferences:
                harmless.update(
                    knowledge.trail[self._start :]
                )  # each leads to no more than this did
                return None
            read, depth = len(knowledge.trail), depth + 1
            for inference in sorted(inferences, key=lambda each: bool(each.literals)):
                if conflict := knowledge.apply(inference):
                    return conflict
        return None

    def _inferences(self, sources: Iterable[Source]) -> list[Inference]:
        true = self._knowledge.true
        return [inference for source in sources if (inference := source.infer(true))]
