"""The words of a kind that is a rule sheet, gathered from its rules."""

from typing import Any

from ..core.geometry import EMPTY, FILLED
from ..encoder.constraints import Region
from .rule import Words
from .wording import Phrase, Situation, Wording


def wording_for(kind: Any) -> Wording:
    """What `steps` and `kinds` say of a kind."""
    sentences: dict[str, str] = {}
    sheet, words = list[str](), kind.answer.words
    for rule in kind.rules:
        sheet += [rule.text, *(() if rule.says_all else rule.parts.values())]
        for name, text in {rule.name: rule.text, **rule.parts, **rule.redundant}.items():
            sentences[name] = f"{sentences[name]}, and {text}" if name in sentences else text
    rests_on = {name: others for rule in kind.rules for name, others in rule.rests_on.items()}
    return Wording(
        _phrase,
        words.get(FILLED, "filled"),
        words.get(EMPTY, "empty"),
        sentences,
        patterns=tuple(name for rule in kind.rules for name in rule.redundant if name in rests_on),
        holding=lambda symbol: words.get(symbol, symbol),
        routine=tuple(name for rule in kind.rules for name in rule.routine),
        sheet=" ".join(f"{text[0].upper()}{text[1:]}." for text in sheet),
        rests_on=rests_on,
        insights=lambda puzzle, model: [x for y in kind.rules for x in y.patterns(puzzle, model)],
        name=kind.name_of,
    )


def _phrase(puzzle: Any, situation: Situation) -> Phrase | None:
    """The rule's own words; or its sentence, where there is no clue and no region to speak of."""
    name, is_region = situation.rule, isinstance(situation.constraint, Region)
    for rule in puzzle.rules:
        if text := {rule.name: rule.text, **rule.parts, **rule.redundant}.get(name):
            own: Phrase | None = rule.phrase(puzzle, situation)
            if own:
                return own
            if is_region or (situation.clue and name not in rule.words):
                continue
            cells = [*situation.seen, *situation.found][:1]
            words = rule.words.get(name, Words(f"a rule {{is}} broken {{at cell}}: {text}"))
            so = words.empties if {*situation.found.values()} == {EMPTY} else words.fills
            return Phrase(words.broken, so or text, cells)
    return None
