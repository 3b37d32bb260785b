"""What a rule is. It holds all that there is to say of it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.geometry import EMPTY, FILLED, Cell, Rows
from ..core.puzzle import Solution, Violation
from ..encoder.model import Model

if TYPE_CHECKING:
    from random import Random

    from .wording import Pattern, Phrase, Situation


class Symbol(NamedTuple):
    """What a place of the answer can hold, and the word for that, as in "the shaded cells"."""

    letter: str
    word: str

    @property
    def things(self) -> str:
        """What is counted, where such places are."""
        if self.word.endswith("s"):
            return self.word
        if self.word.isdigit():
            return f"{self.word}s"
        return "lines" if self == LINE else f"{self.word} cells"


class Words(NamedTuple):
    """For steps: what goes wrong if a rule is broken, and why it fills or empties a place.

    They are written as in a `Phrase`, whose cell is the first one that the step looks at.
    """

    broken: str
    fills: str = ""
    empties: str = ""


SHADED, UNSHADED = Symbol(FILLED, "shaded"), Symbol(EMPTY, "unshaded")
#: In a drawing, `#` stands for a line of either direction.
LINE = Symbol(FILLED, "drawn")


class Rule(ABC):
    """A line of a rule sheet. `state` and `check` share no logic, so no slip can fool both."""

    #: Its name in formulas and violations, and its sentence, in lower case with no full stop.
    name: str
    text: str
    #: The sentences of any further names under which it states constraints.
    parts: Mapping[str, str] = {}
    says_all = False  #: whether its own sentence implies those, so that `kinds` leaves them out
    #: The implied constraints that it adds if they are in `model.redundant`, as by default.
    redundant: Mapping[str, str] = {}
    #: The names by which a person rules things out at a glance.
    routine: tuple[str, ...] = ()
    #: For a name, the others that its constraints take for granted. Steps use an implied
    #: constraint only if it is listed here.
    rests_on: Mapping[str, tuple[str, ...]] = {}
    words: Mapping[str, Words] = {}  #: by name, where its sentence will not do for a step

    @abstractmethod
    def state(self, puzzle: Any, model: Model) -> None:
        """State the rule's constraints."""

    @abstractmethod
    def check(self, puzzle: Any, rows: Rows) -> Iterator[Violation]:
        """Each way in which an answer breaks the rule, found in plain Python."""

    def is_by_size(self, puzzle: Any) -> bool:
        """Whether its constraints are the same for all boards of this size, and can be kept."""
        return False

    def phrase(self, puzzle: Any, situation: Situation) -> Phrase | None:
        """The words for a step that uses it, where its `words` will not do."""
        return None

    def patterns(self, puzzle: Any, model: Model) -> Iterator[Pattern]:
        """For steps: what a person sees at once, where the constraints would take a chain."""
        return iter(())

    def read(self, puzzle: Any, rows: Rows, random: Random) -> Any:
        """For `generate`: the puzzle with the clues that this rule reads off a solution."""
        return puzzle

    def moves(self, puzzle: Any, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """For `generate`: small changes at one place. Their clues are read anew, and checked."""
        return iter(())


class ClueFree(Rule):
    """A rule that reads no layer, so that its constraints follow from the board's size."""

    def is_by_size(self, puzzle: Any) -> bool:
        return True
