"""Direct steps: one rule and the settled cells. The easiest comes first."""

from collections import defaultdict
from heapq import heappop, heappush
from itertools import count

from .arguments import Argument, Link, effort_of, links_to, reason_of, refutation
from .knowledge import Knowledge
from .sources import Inference, Source


class DirectSteps:
    """Keeps what each rule now says, and asks again only where a cell was settled."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge, self._read = knowledge, len(knowledge.trail)
        self._latest: dict[Source, Inference | None] = {}
        self._by_reason = defaultdict[object, list[Inference]](list)
        self._queue: list[tuple[float, int, int, Inference]] = []
        self._order = count()
        for source in knowledge.rules:
            self._ask(source)

    def _ask(self, source: Source) -> None:
        knowledge = self._knowledge
        inference = source.infer(knowledge.true)
        if inference and source in knowledge.routine:
            self._note(inference)
            inference = source.infer(knowledge.true)
        self._latest[source] = inference
        if inference:
            # A broken rule comes first, and above all one that is broken whatever the cells hold.
            broken = 0 if inference.premises else -1
            self._offer([inference], source.effort(inference) if inference.literals else broken)

    def _note(self, inference: Inference) -> None:
        """Keep what it rules out, unless that settles a cell and so deserves a step."""
        knowledge = self._knowledge
        for literal in inference.literals:
            start = len(knowledge.trail)
            if knowledge.apply(inference._replace(literals=[literal])) or knowledge.settled_since(
                start
            ):
                knowledge.undo(start)
        knowledge.keep()

    def _offer(self, alike: list[Inference], effort: float) -> None:
        self._by_reason[reason_of(alike[0])] += alike
        # Among equals, a person goes on where they have just been.
        heappush(self._queue, (effort, -self._read, next(self._order), alike[0]))

    def catch_up(self) -> None:
        """Ask the rules that have been affected, and so make the notes that follow at a glance."""
        knowledge = self._knowledge
        while self._read < len(knowledge.trail):
            affected, self._read = knowledge.affected_since(self._read), len(knowledge.trail)
            for source in affected:
                self._ask(source)

    def easiest(self) -> Argument | None:
        """The next direct step, if there is one."""
        self.catch_up()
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
        for region in self._knowledge.regions:
            cells = region.cells(self._knowledge.trail)
            found = region.cut_off(*cells) or min(
                region.bridges(*cells), key=region.effort, default=None
            )
            if found:
                return self._tried([found])
        return None

    def _tried(self, inferences: list[Inference]) -> Argument | None:
        """The step that these make, if they settle a cell."""
        knowledge, start, useful = self._knowledge, len(self._knowledge.trail), list[Inference]()
        try:
            for inference in sorted(inferences, key=lambda each: bool(each.literals)):
                before = len(knowledge.trail)
                if conflict := knowledge.apply(inference):
                    if not useful:
                        return refutation(knowledge, conflict)
                    knowledge.undo(before)
                    self._ask(inference.source)
                useful += [inference] if len(knowledge.trail) > before else []
            if not knowledge.settled_since(start):
                return None
            shown = knowledge.shown_since(start)
            notes = links_to(knowledge, shown) if knowledge.routine else []
            notes = [link for link in notes if link.inferences[0] not in useful]
            return Argument(shown, [*notes, Link(useful, shown)])
        finally:
            knowledge.undo(start)
