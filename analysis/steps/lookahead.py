"""Lookahead: suppose something, and follow direct steps, breadth first, until a rule breaks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import inf

from ...core.geometry import UNKNOWN
from .arguments import Argument, effort_of, links_to, refutation
from .board import Board, Conflict
from .sources import Inference, Source

#: Reads an argument off the board, as far back as what is known by then.
Argue = Callable[[], Argument]


class Chains:
    """Finds the shortest chain. It remembers what failed before, since that bounds the search."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._lengths: dict[int, float] = {}
        self._cells = [(0, 0)] * len(board.regions)  # inside and outside each, before supposing
        self._start = 0

    def shortest(self, only: int | None = None) -> list[Argument]:
        """The shortest chain after the marks that it needs; or that against `only` a literal."""
        board, start = self._board, len(self._board.trail)
        board.forget_satisfied()
        try:
            if not (argue := self._without_supposing(only) or self._by_supposing(only)):
                return []
            return [*(self._marks(argue(), start) if only is None else ()), argue()]
        finally:
            board.undo(start)

    def _marks(self, argument: Argument, start: int) -> Iterator[Argument]:
        """A step for each link that only excludes symbols, and rests on no supposition."""
        board = self._board
        sure = set(board.trail[start : self._start if argument.supposed else None])
        for link in argument.links:
            needed = [x for x in link.literals if x in sure and -x in board.shows]
            if needed and not (link.settles or link.is_routine):
                concluded = [x for each in link.inferences for x in each.literals if x in sure]
                yield Argument([*concluded, *needed], links_to(board, needed))
                board.why.update({x: None for x in (*concluded, *needed) if -x in board.shows})

    def _by_supposing(self, only: int | None) -> Argue | None:
        board = self._board
        self._note_regions()
        for suppositions in self._suppositions() if only is None else [[only]]:
            for with_bridges in (False, True)[: 1 + bool(board.regions)]:
                if literal := self._best_of(suppositions, with_bridges):
                    conflict = board.suppose(literal) or self._follow(inf, with_bridges, set())
                    assert conflict
                    return partial(refutation, board, conflict, literal)
        return None

    def _note_regions(self) -> None:
        board = self._board
        self._cells, self._start = [x.cells(board.trail) for x in board.regions], len(board.trail)

    def _without_supposing(self, only: int | None) -> Argue | None:
        """Rule out what settles no cell, such as digits or places for ships, until that does."""
        board, sources = self._board, self._board.rules
        while inferences := self._plainest_patterns() + self._inferences(sources):
            start = len(board.trail)
            for inference in inferences:
                if conflict := board.apply(inference):
                    return partial(refutation, board, conflict)
            if only is not None and -only in board.true:
                return partial(self._argument, [-only])
            if only is None and board.settled_since(start):
                shown, groups = board.shown_since(start), defaultdict[int, list[int]](list)
                reasons = board.ancestry(shown)
                for literal in shown:
                    groups[id(reasons[literal])].append(literal)
                goals = (own for own in groups.values() if not board.shows.keys().isdisjoint(own))
                return partial(
                    self._argument, min(goals, key=lambda x: effort_of(self._argument(x)))
                )
            sources = list(board.affected_since(start))
        return None

    def _argument(self, literals: list[int]) -> Argument:
        *links, last = links_to(self._board, literals)
        return Argument(literals, [*links, last._replace(is_routine=False)])

    def _plainest_patterns(self) -> list[Inference]:
        board = self._board
        found = [(x.effort(y), y) for x in board.patterns for y in x.inferences(board.true)]
        least = min((effort for effort, _ in found), default=0)
        return [inference for effort, inference in found if effort == least]

    def _suppositions(self) -> list[list[int]]:
        """Those whose failure settles a cell, and those whose failure only excludes a symbol."""
        board, settling, excluding = self._board, list[int](), list[int]()
        for symbol, choices in zip(board.grid, board.choices):
            if symbol == UNKNOWN:
                left = [x for x in choices.values() if -x not in board.true]
                settling += [-x for x in left] if left[2:] else left
                excluding += left if left[2:] else ()
        return [
            sorted(own, key=lambda x: self._lengths.get(x, inf)) for own in (settling, excluding)
        ]

    def _best_of(self, suppositions: list[int], with_bridges: bool) -> int | None:
        board, best, least, harmless = self._board, None, inf, set[int]()
        for literal in suppositions:
            if literal in harmless:
                continue
            conflict = board.suppose(literal) or self._follow(least, with_bridges, harmless)
            if conflict:
                self._lengths[literal] = length = refutation(board, conflict, literal).length
                if length < least:
                    best, least = literal, length
            board.undo(self._start)
        return best

    def _follow(self, bound: float, with_bridges: bool, harmless: set[int]) -> Conflict | None:
        """Make all the direct steps that are there, then those that these allow, and so on."""
        board, read, depth, cells = self._board, self._start, 1, list(self._cells)
        while depth < bound:
            inferences = self._inferences(board.affected_since(read))
            for i, region in enumerate(board.regions):
                (inside, outside), more = cells[i], region.cells(board.trail[read:])
                cells[i] = inside | more[0], outside | more[1]
                # Only a new wall, or a region's first cell, can cut anything off.
                if (more[1] or depth == 1 or not inside) and (cut := region.cut_off(*cells[i])):
                    inferences.append(cut)
            if with_bridges and not inferences:
                inferences = [x for y, own in zip(board.regions, cells) for x in y.bridges(*own)]
            if not inferences:
                harmless.update(board.trail[self._start :])  # each leads to no more than this did
                return None
            read, depth = len(board.trail), depth + 1
            for inference in sorted(inferences, key=lambda each: bool(each.literals)):
                if conflict := board.apply(inference):
                    return conflict
        return None

    def _inferences(self, sources: Iterable[Source]) -> list[Inference]:
        true = self._board.true
        return [inference for source in sources if (inference := source.infer(true))]
