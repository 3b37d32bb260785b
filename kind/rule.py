"""What a rule is: its constraints, its independent check, and its words."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.clue import Violation
from ..core.geometry import EMPTY, FILLED, Cell, Rows
from ..core.puzzle import Solution
from ..encoder.model import Model
from .wording import Pattern, Phrase, Situation

if TYPE_CHECKING:
    from random import Random


class Symbol(NamedTuple):
    """What a place of the answer can hold, and the word for that, as in "the shaded cells"."""

    letter: str
    word: str

    @property
    def things(self) -> str:
        """What is counted where such places are, as in "shaded cells" or "stars"."""
        if self.word.endswith("s"):
            return self.word
        if self.word.isdigit():
            return f"{self.word}s"
        return "lines" if self == LINE else f"{self.word} cells"


SHADED, UNSHADED = Symbol(FILLED, "shaded"), Symbol(EMPTY, "unshaded")
#: In a drawing, `#` stands for a line of either direction.
LINE = Symbol(FILLED, "drawn")


class StepWords(NamedTuple):
    """For steps: what goes wrong if a rule is `broken`, and why it `fills` or `empties` a place.

    They are written as in a `Phrase`, whose cell is the first one that the step looks at.
    """

    broken: str
    fills: str = ""
    empties: str = ""


class Heavy(NamedTuple):
    """An implied constraint that a search adds after so many conflicts, and its solver."""

    name: str
    conflicts: int
    solver: str


class Rule(ABC):
    """One rule of a kind. `state` and `check` share no logic, so that no slip can fool both.

    Every constraint is stated under a name: the rule's own, one of its `parts`, or one that is
    `redundant`. Formulas, violations and steps all speak of those names.
    """

    #: Its name, and its sentence, in lower case with no full stop.
    name: str
    text: str
    #: The sentences of any further names under which it states constraints.
    parts: Mapping[str, str] = {}
    #: Whether its own sentence implies those, so that the rule sheet leaves them out.
    text_covers_parts = False
    #: Whether few puzzles of its kind are under it, so that the kind's rule sheet only names it.
    is_variant = False
    #: The implied constraints that it adds if their names are in `model.redundant`.
    redundant: Mapping[str, str] = {}
    #: Those of them that cost too much for most puzzles, and when and where a search takes them up.
    heavy: Heavy | None = None
    #: The symbol that it is about, if there is one. The answer must have it.
    letter = ""

    #: For steps, the names by which a person rules things out at a glance, at no effort.
    routine: tuple[str, ...] = ()
    #: For steps, the other names that each name's constraints take for granted. An implied
    #: constraint is used in steps only if it is a key here.
    rests_on: Mapping[str, tuple[str, ...]] = {}
    #: For steps, the words for each name whose sentence will not do.
    words: Mapping[str, StepWords] = {}
    #: For steps, what a place can be cut off from, as in "the rest of the snake".
    region = ""

    @abstractmethod
    def state(self, puzzle: Any, model: Model) -> None:
        """State the rule's constraints on the model."""

    @abstractmethod
    def check(self, puzzle: Any, rows: Rows) -> Iterator[Violation]:
        """Yield each way in which an answer breaks the rule, found in plain Python."""

    def applies_to(self, puzzle: Any) -> bool:
        """Return whether this puzzle is under the rule. A variant's rule asks its `Switch`."""
        return True

    def text_for(self, puzzle: Any) -> str:
        """Return its sentence for one puzzle, which may be more exact; or "" if it needs none."""
        return self.text

    def evident(self, puzzle: Any) -> Mapping[Cell, str]:
        """For steps: return what the board shows already, as that a wall is empty, by place."""
        return {}

    def is_by_size(self, puzzle: Any) -> bool:
        """Return whether its constraints are the same on all boards of a size, for caching."""
        return False

    @property
    def sentences(self) -> Mapping[str, str]:
        """The sentence for each name under which it states constraints."""
        return {self.name: self.text, **self.parts, **self.redundant}

    def phrase(self, puzzle: Any, situation: Situation) -> Phrase | None:
        """For steps: return the words for one use of the rule, or None if its `words` will do."""
        return None

    def patterns(self, puzzle: Any, model: Model) -> Iterator[Pattern]:
        """For steps: yield what a person sees at once, where the constraints would take a chain."""
        return iter(())

    def read(self, puzzle: Any, rows: Rows, random: Random) -> Any:
        """For `generate`: return the puzzle with the clues that this rule reads off a solution."""
        return puzzle

    def moves(self, puzzle: Any, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """For `generate`: yield small changes at one place. Their clues are then read anew."""
        return iter(())


class ClueFree(Rule):
    """A rule that reads no layer, so that its constraints follow from the board's size."""

    def is_by_size(self, puzzle: Any) -> bool:
        return True
