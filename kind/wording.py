"""What a rule says to `steps`: the words for a situation, and the patterns that a person sees."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ..core.clue import Clue
from ..core.geometry import Cell
from ..encoder.constraints import Constraint, Count
from ..encoder.model import Model


class Situation(NamedTuple):
    """A constraint that settles the cells `found`, or else is broken, because of the cells `seen`.

    `premises` are all the literals that it rests on.
    """

    model: Model
    constraint: Constraint
    clue: Clue | None
    premises: Collection[int]
    seen: Mapping[Cell, str]
    found: Mapping[Cell, str]

    @property
    def rule(self) -> str:
        """The name under which the constraint was stated."""
        return self.constraint.rule

    @property
    def about(self) -> Any:
        """What a count is about, as its `Subject` has it; or None, for any other constraint."""
        subject = self.constraint.subject if isinstance(self.constraint, Count) else None
        return subject.about if subject else None

    @property
    def is_full(self) -> bool:
        """Whether a count has reached or passed its upper bound, rather than its lower one."""
        count = self.constraint
        assert isinstance(count, Count)
        return len(set(self.premises).intersection(count.literals)) >= count.high


class Phrase(NamedTuple):
    """A situation in words, in lower case and with no full stop.

    `broken` says what goes wrong, with `{is}`, `{has}` and `{cannot}` for verbs that may become
    "would be" and so on. `so` stands before "so row 1, column 2 is filled". Without it, the step
    reads "If row 1, column 2 were empty," and then `broken`. `cells` are marked as reasons,
    beside those that are seen, and the first of them is the reason's place. `{cell}` and
    `{at cell}` stand for that one, and become "it" and "there" where it has just been named.
    """

    broken: str
    so: str | None = None
    cells: Sequence[Cell] = ()
    joint: str = ", so "  #: between `so` and what follows from it
    technique: str = ""  #: its well-known name, if it has one, such as "hidden single"
    marks_premises: bool = True  #: false where those lie all over the board
    reason: str = ""  #: the part of the rule that is used, where its sentence says much more


class Insight(NamedTuple):
    """Given the `premises`, a pattern shows the `literals`. With none, its rule is broken."""

    premises: Collection[int]
    literals: Sequence[int]
    phrase: Phrase
    effort: float
    #: The rules that it uses, each with a clue or None, if there are more than the pattern's own.
    uses: Sequence[tuple[str, Clue | None]] = ()


class Pattern(NamedTuple):
    """`find(true)` yields what a person sees from the literals that hold.

    One that `watches` some variables takes the place of the constraints with its rule and clue,
    in all steps but a search. Any other is tried when those have no more to say.
    """

    rule: str
    find: Callable[[set[int]], Iterator[Insight]]
    clue: Clue | None = None
    watches: Collection[int] = ()


def counted(situation: Situation, who: str, things: str) -> Phrase:
    """The words for a count of things, such as the stars of a row."""
    if situation.is_full:
        so = f"already has all its {things}" if situation.premises else f"allows no {things}"
        return Phrase(f"{who} {{has}} too many {things}", f"{who} {so}")
    so = f"{who} has only just room for its {things}"
    return Phrase(f"{who} {{cannot}} get enough {things}", so)
