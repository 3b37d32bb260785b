"""A step before it is put into words."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .knowledge import Conflict, Knowledge
from .sources import ClauseSource, Inference, Source

DIRECT, LOOKAHEAD, SEARCH = LEVELS = ("direct", "lookahead", "search")

_Links = dict[object, tuple[list[Inference], list[int]]]


class Link(NamedTuple):
    """Inferences with one reason, and the literals that are needed of them or of their meaning."""

    inferences: Sequence[Inference]
    literals: Sequence[int]
    settles: bool = True  #: whether a cell is among them
    is_routine: bool = False  #: whether it only rules out what a person sees at a glance


class Argument(NamedTuple):
    """Why the `literals` hold. With none, it is why the puzzle has no solution.

    The `links` lead from what is `supposed`, if anything is, to the literals or to a `broken` rule.
    A search has only the constraints that it `needs`, in groups. The `notes` are routine links
    with which the literals settle more.
    """

    literals: Sequence[int]
    links: Sequence[Link] = ()
    supposed: int | None = None
    broken: Conflict | None = None
    needs: Sequence[Sequence[Source]] | None = None
    notes: Sequence[Link] = ()

    @property
    def length(self) -> int:
        """The number of reasons, but for those that are routine."""
        if self.needs is not None:
            return len(self.needs)
        return sum(not link.is_routine for link in self.links) + bool(self.broken)

    @property
    def level(self) -> str:
        """One of the `LEVELS`."""
        return SEARCH if self.needs is not None else DIRECT if self.length == 1 else LOOKAHEAD


def reason_of(inference: Inference) -> object:
    """What is equal for inferences with one reason: a rule's clauses with the same premises."""
    source = inference.source
    if not isinstance(source, ClauseSource):
        return source, tuple(inference.premises), inference.insight and inference.insight.phrase.so
    if inference.premises or source.clue:
        return source.constraint.rule, source.clue, frozenset(inference.premises)
    return id(source.constraint)


def links_to(
    knowledge: Knowledge, literals: Iterable[int], but: Inference | None = None
) -> list[Link]:
    """The inferences from rules that these true literals rest on, in order."""
    needed, links = knowledge.ancestry(literals), _Links()
    for literal, inference in needed.items():
        if inference is not but:
            key = reason_of(inference)
            if (
                key in links
                and literal in knowledge.shows
                and knowledge.why[literal] is not inference
            ):
                # It settles this cell only now, through a definition, so it is told now.
                if knowledge.shows.keys().isdisjoint(early := links[key][1]) and not _is_used(
                    knowledge, early, links
                ):
                    links[key] = links.pop(key)
                elif key != next(reversed(links)):
                    key = key, literal
            inferences, own = links.setdefault(key, ([], []))
            inferences += [inference] if inference not in inferences else []
            own.append(literal)
    return [_link(knowledge, inferences, own) for inferences, own in links.values()]


def _link(knowledge: Knowledge, inferences: list[Inference], literals: list[int]) -> Link:
    settles = not knowledge.shows.keys().isdisjoint(literals)
    return Link(
        inferences, literals, settles, not settles and inferences[0].source in knowledge.routine
    )


def _is_used(knowledge: Knowledge, literals: list[int], links: _Links) -> bool:
    """Whether some link so far rests on these literals."""
    reasons = (knowledge.why[x] for _, own in links.values() for x in own if x not in literals)
    return any(reason and not set(literals).isdisjoint(reason.premises) for reason in reasons)


def refutation(knowledge: Knowledge, conflict: Conflict, supposed: int | None = None) -> Argument:
    """The argument that ends in this conflict, from a supposition or from none."""
    inference, against = conflict
    links = links_to(knowledge, (*inference.premises, *against), inference)
    return Argument(() if supposed is None else (-supposed,), links, supposed, conflict)


# ---- How hard a walk is. docs/steps.md gives the method, and how well it does.


GRADES = ("easy", "medium", "hard", "extreme")
_LEAST_EFFORTS = 4, 16, 60  # of a medium, a hard and an extreme step
_MARKING, _SUPPOSING, _SEARCHING, _A_CONSTRAINT = 1.5, 5, 100, 10  # efforts


def effort_of(argument: Argument) -> float:
    """How hard one step is, where a plain one counts 1."""
    if argument.needs is not None:
        return _SEARCHING + _A_CONSTRAINT * len(argument.needs)
    inferences = [link.inferences[0] for link in argument.links if not link.is_routine]
    glances: float = (len(argument.links) - len(inferences)) ** 0.5 / 2
    inferences += [argument.broken.inference] if argument.broken else []
    total = sum(inference.source.effort(inference) for inference in inferences)
    if not (argument.broken or any(link.settles for link in argument.links)):
        total += _MARKING
    if argument.level == LOOKAHEAD:
        total += _SUPPOSING
    return total + glances


def rank_of(effort: float) -> int:
    """The place of one step's grade among the `GRADES`."""
    return bisect(_LEAST_EFFORTS, effort)


def score_of(efforts: Iterable[float]) -> float:
    """Return the cube root of the sum of the cubed efforts, in which hard steps count most."""
    return round(float(sum(effort**3 for effort in efforts) ** (1 / 3)), 1)
