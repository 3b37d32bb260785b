"""Direct steps: one rule and the settled cells. The easiest comes first."""

from collections import defaultdict
from heapq import heappop, heappush
from itertools import count

from .arguments import Argument, Link, effort_of, links_to, reason_of, refutation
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
        board = self._board
        inference = source.infer(board.true)
        if inference and source in board.routine:
            self._note(inference)
            inference = source.infer(board.true)
        self._latest[source] = inference
        if inference:
            # A broken rule comes first, and above all one that is broken whatever the cells hold.
            broken = 0 if inference.premises else -1
            self._offer([inference], source.effort(inference) if inference.literals else broken)

    def _note(self, inference: Inference) -> None:
        """Keep what it rules out, unless that settles a cell and so deserves a step."""
        board = self._board
        for literal in inference.literals:
            start = len(board.trail)
            if board.apply(inference._replace(literals=[literal])) or board.settled_since(start):
                board.undo(start)
        board.keep()

    def _offer(self, alike: list[Inference], effort: float) -> None:
        self._by_reason[reason_of(alike[0])] += alike
        # Among equals, a person goes on where they have just been.
        heappush(self._queue, (effort, -self._read, next(self._order), alike[0]))

    def easiest(self) -> Argument | None:
        """The next direct step, if there is one."""
        board = self._board
        while self._read < len(board.trail):
            affected, self._read = board.affected_since(self._read), len(board.trail)
            for source in affected:
                self._ask(source)
        while self._queue:
            least, _, _, first = heappop(self._queue)
            alike = self._by_reason.pop(reason_of(first), [])
            alike = [x for x in alike if self._latest[x.source] is x]
            if argument := self._tried(alike):
                # Only now does it show how many notes the step rests on.
                if not (argument.links[1:] and argument.literals) or effort_of(argument) <= least:
                    return argument
                self._offer(alike, effort_of(argument))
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
        """The step that these make, if they settle a cell."""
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
            if not board.settled_since(start):
                return None
            shown = board.shown_since(start)
            notes = links_to(board, shown) if board.routine else []
            notes = [link for link in notes if link.inferences[0] not in useful]
            return Argument(shown, [*notes, Link(useful, shown)])
        finally:
            board.undo(start)
