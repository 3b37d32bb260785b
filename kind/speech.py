"""A puzzle's words for `steps`, gathered from its rules."""

from ..core.clue import Clue
from ..core.geometry import EMPTY, Cell
from ..core.puzzle import Puzzle
from ..core.words import listed
from ..encoder.constraints import Region
from ..encoder.model import Model
from .kind import Kind
from .registry import as_kind
from .rule import StepWords
from .wording import Pattern, Phrase, Situation


class Wording:
    """All that the rules of one puzzle say to `steps` and `explain`."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = as_kind(puzzle)
        self._rules = rules = self._puzzle.rules_in_force
        #: The sentence for each name. Where two rules share a name, it has both of theirs.
        self.sentences: dict[str, str] = {}
        for rule in rules:
            for name, text in rule.sentences.items():
                text = (name == rule.name and rule.text_for(puzzle)) or text
                before = self.sentences.get(name)
                self.sentences[name] = f"{before}, and {text}" if before else text
        self.rests_on = {name: others for rule in rules for name, others in rule.rests_on.items()}
        self.routine = [name for rule in rules for name in rule.routine]
        #: The implied constraints that a person would use.
        self.implied = tuple(x for rule in rules for x in rule.redundant if x in self.rests_on)
        #: What a place can be cut off from, if some rule has a word for that.
        self.region = next((rule.region for rule in rules if rule.region), "")

    def evident(self) -> dict[Cell, str]:
        """Return the grid's symbol for each place that the board shows already."""
        return {at: x for rule in self._rules for at, x in rule.evident(self._puzzle).items()}

    def word_for(self, symbol: str) -> str:
        """Return what a place with one of the grid's symbols is, as in "shaded"."""
        return self._puzzle.answer.word_for(symbol)

    def name_of(self, at: Cell, clue: Clue | None) -> str | None:
        """Return what a step that uses this clue calls a place, if not as the layout does."""
        return self._puzzle.name_of(at, clue)

    def patterns(self, model: Model) -> list[Pattern]:
        """Return every pattern of every rule."""
        return [each for rule in self._rules for each in rule.patterns(self._puzzle, model)]

    def phrase(self, situation: Situation) -> Phrase | None:
        """Return the rule's own words for a situation, or else its sentence.

        Return None where there is a clue or a region to speak of, which the general words do.
        """
        name, is_region = situation.rule, isinstance(situation.constraint, Region)
        for rule in self._rules:
            if name not in rule.sentences:
                continue
            own = rule.phrase(self._puzzle, situation)
            if own:
                return own
            if is_region or (situation.clue and name not in rule.words):
                continue
            text = rule.sentences[name]
            words = rule.words.get(name, StepWords(f"a rule {{is}} broken {{at cell}}: {text}"))
            so = words.empties if set(situation.found.values()) == {EMPTY} else words.fills
            return Phrase(words.broken, so or text, [*situation.seen, *situation.found][:1])
        return None


def rule_sheet(kind: Kind | type[Kind]) -> str:
    """Return a kind's rules in a paragraph, or those that one puzzle is under."""
    is_puzzle = isinstance(kind, Kind)
    sentences = [kind.own_task if isinstance(kind, Kind) else kind.task]
    usual = [rule for rule in kind.rules if not rule.is_variant]
    for rule in kind.rules_in_force if isinstance(kind, Kind) else usual:
        sentences.append(rule.text_for(kind) if is_puzzle else rule.text)
        if not rule.text_covers_parts:
            sentences += rule.parts.values()
    if not is_puzzle and (names := [rule.name for rule in kind.rules if rule.is_variant]):
        sentences.append(f"its variants add {listed(names)}")
    if isinstance(kind, Kind) and any(layer.has_unknown_clues(kind) for layer in kind.layers):
        sentences.append("a question mark is a clue whose value is not given")
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in dict.fromkeys(sentences) if text)
