"""Direct steps: one rule and the settled cells. The easiest comes first."""

from collections import defaultdict
from heapq import heappop, heappush
from itertools import count

from .arguments import Argument, Link, reason_of, refutation
from .board import Board
from .sources import Inference, Source


class DirectSteps:
    """Keeps what each rule now says, and asks again only where a cell was settled."""

    def __init__(self, board: Board) -> None:
        self._board, self._read = board, len(board.trail)
        self._latest: dict[Source, Inference | None] = {}
        self._by_reason = defaultdict[object, list[Inference]](list)
        self._queue: list[tuple[float, int, int, Inference]] = []
        self._order = count()
        for source in board.rules:
            self._ask(source)

    def _ask(self, source: Source) -> None:
        self._board.model.deadline.check()
        self._latest[source] = inference = source.infer(self._board.true)
        if inference:
            self._by_reason[reason_of(inference)].append(inference)
            effort = source.effort(inference) if inference.literals else 0
            # Among equals, a person goes on where they have just been.
            heappush(self._queue, (effort, -self._read, next(self._order), inference))

    def easiest(self) -> Argument | None:
        """The next direct step, if there is one."""
        affected, self._read = self._board.affected_since(self._read), len(self._board.trail)
        for source in affected:
            self._ask(source)
        while self._queue:
            alike = self._by_reason.pop(reason_of(heappop(self._queue)[-1]), ())
            if argument := self._tried([x for x in alike if self._latest[x.source] is x]):
                return argument
        return self._from_regions()

    def _from_regions(self) -> Argument | None:
        for region in self._board.regions:
            cells = region.cells(self._board.trail)
            found = region.cut_off(*cells) or min(
                region.bridges(*cells), key=region.effort, default=None
            )
            if found:
                return self._tried([found])
        return None

    def _tried(self, inferences: list[Inference]) -> Argument | None:
        """The step that these make, unless they only rule out what no grid could show."""
        board, start, useful = self._board, len(self._board.trail), list[Inference]()
        try:
            for inference in sorted(inferences, key=lambda each: bool(each.literals)):
                before = len(board.trail)
                if conflict := board.apply(inference):
                    if not useful:
                        return refutation(board, conflict)
                    board.undo(before)
                    self._ask(inference.source)
                useful += [inference] * (len(board.trail) > before)
            cells = board.settled_since(start)
            return Argument(cells, [Link(useful, cells)]) if cells else None
        finally:
            board.undo(start)
