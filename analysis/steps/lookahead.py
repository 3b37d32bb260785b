"""Lookahead: suppose something, and follow direct steps, breadth first, until a rule breaks."""

from collections.abc import Iterable
from math import inf

from .arguments import Argument, links_to, refutation
from .board import Board, Conflict
from .sources import Inference, Source


class Chains:
    """Finds the shortest chain. It remembers what failed before, since that bounds the search."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._lengths: dict[int, float] = {}
        self._cells = [(0, 0)] * len(board.regions)  # inside and outside each, before supposing
        self._start = 0

    def shortest(self, only: int | None = None) -> Argument | None:
        """The shortest chain that settles a cell, or that refutes `only` this literal."""
        board, start = self._board, len(self._board.trail)
        board.forget_satisfied()
        try:
            self._note_regions()
            if found := self._without_supposing(only):
                return found
            self._note_regions()
            suppositions = self._suppositions() if only is None else [only]
            for with_bridges in (False, True)[: 1 + bool(board.regions)]:
                if found := self._best_of(suppositions, with_bridges):
                    return found
            return None
        finally:
            board.undo(start)

    def _note_regions(self) -> None:
        board = self._board
        self._cells, self._start = [x.cells(board.trail) for x in board.regions], len(board.trail)

    def _without_supposing(self, only: int | None) -> Argument | None:
        """Rule out what no grid shows, such as places for ships. That may settle a cell already."""
        board, sources = self._board, self._board.rules
        while inferences := self._inferences(sources):
            start = len(board.trail)
            for inference in inferences:
                if conflict := board.apply(inference):
                    return refutation(board, conflict)
            goals = board.settled_since(start) if only is None else {-only} & board.true
            if found := [Argument([goal], links_to(board, [goal])) for goal in goals]:
                return min(found, key=lambda argument: (argument.length, len(argument.links)))
            sources = list(board.affected_since(start))
        return None

    def _suppositions(self) -> list[int]:
        """For each value of an open cell, that the cell does not have it."""
        board = self._board
        literals = [-x for x in board.shows if x not in board.true and -x not in board.true]
        return sorted(literals, key=lambda x: (self._lengths.get(x, inf), board.shows[-x]))

    def _best_of(self, suppositions: list[int], with_bridges: bool) -> Argument | None:
        board, best, least, harmless = self._board, None, inf, set[int]()
        for literal in suppositions:
            if literal in harmless:
                continue
            board.model.deadline.check()
            conflict = board.suppose(literal) or self._follow(least, with_bridges, harmless)
            if conflict:
                argument = refutation(board, conflict, literal)
                self._lengths[literal] = argument.length
                if argument.length < least:
                    best, least = argument, argument.length
            board.undo(self._start)
        return best

    def _follow(self, bound: float, with_bridges: bool, harmless: set[int]) -> Conflict | None:
        """Make all the direct steps that are there, then those that these allow, and so on."""
        board, read, depth = self._board, self._start, 1
        while depth < bound:
            inferences = self._inferences(board.affected_since(read)) + self._cut_off()
            if not (inferences or (with_bridges and (inferences := self._bridges()))):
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

    def _regions_now(self) -> Iterable[tuple[int, int]]:
        since = self._board.trail[self._start :]
        for region, (inside, outside) in zip(self._board.regions, self._cells):
            more_inside, more_outside = region.cells(since)
            yield inside | more_inside, outside | more_outside

    def _cut_off(self) -> list[Inference]:
        found = (x.cut_off(*cells) for x, cells in zip(self._board.regions, self._regions_now()))
        return list(filter(None, found))

    def _bridges(self) -> list[Inference]:
        regions = zip(self._board.regions, self._regions_now())
        return [inference for region, cells in regions for inference in region.bridges(*cells)]
