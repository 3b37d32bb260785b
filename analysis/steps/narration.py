"""From an argument to a step, in the puzzle's own words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...core.geometry import AXES
from ...core.puzzle import Clue, Puzzle
from ...errors import quoted
from ...rules.wording import (
    Phrase,
    Situation,
    lines_in_words,
    places_in_words,
    wording_of,
)
from .arguments import GRADES, Argument, Link, effort_of, rank_of
from .board import Board
from .claims import Claim, Claims
from .phrases import general_phrase
from .sources import Source
from .walk import Reason, Step

_VERBS = {"{is}": ("is", "would be"), "{are}": ("are", "would be"), "{has}": ("has", "would have")}
_VERBS |= {"{can}": ("can", "could"), "{cannot}": ("cannot", "could not")}
_VERBS |= {"{touch}": ("touch", "would touch"), "{touches}": ("touches", "would touch")}
_MOST_TOLD = 2  # reasons in a row that settle no cell; more are summed up


class _Told(NamedTuple):
    link: Link
    claim: Claim
    situation: Situation
    phrase: Phrase

    def gist(self) -> object:
        """What is the same for links that settle no cell, and say one thing of different places."""
        return None if self.link.settles else (self.situation.rule, self.claim.gist)


class Narrator:
    """Words the steps of one walk."""

    def __init__(self, puzzle: Puzzle, board: Board) -> None:
        self._puzzle, self._board, self._wording = puzzle, board, wording_of(puzzle)
        self.claims, self._layout, model = (
            Claims(board, self._wording),
            board.model.layout,
            board.model,
        )
        self._subjects = {id(model.constraints[i][1]): of[0] for i, of in model.subjects.items()}

    def step(self, argument: Argument) -> Step:
        """The argument, with its reasons and its sentences."""
        if argument.needs is not None:
            reasons = [self._statement(group[0]) for group in argument.needs]
            lines = self._search(argument, reasons)
        else:
            told = [self._told(link) for link in argument.links]
            if argument.broken:
                told.append(
                    self._told(Link([argument.broken.inference], ()), argument.broken.against)
                )
            lines = self._chain(argument, told)
            reasons = [self._reason(*each) for each in told]
        settled = sorted(self.claims.cells(argument.literals).items())
        cells = tuple((*at, self._layout.spelled(at, symbol)) for at, symbol in settled)
        told_once, grade = (line for line, _ in groupby(lines)), GRADES[rank_of(argument)]
        return Step(
            argument.level, cells, tuple(reasons), tuple(told_once), effort_of(argument), grade
        )

    # ---- Reasons

    def _told(self, link: Link, against: Sequence[int] = ()) -> tuple[Situation, Phrase]:
        first = link.inferences[0]
        constraint, premises = first.source.constraint, first.premises
        situation = Situation(
            self._board.model,
            constraint,
            first.source.clue,
            premises,
            self.claims.cells((*premises, *against)),
            self.claims.cells(link.literals),
            self._subjects.get(id(constraint[1]), ""),
        )
        phrase = self._wording.phrase(self._puzzle, situation)
        return situation, phrase or general_phrase(self._puzzle, situation, self._wording)

    def _reason(self, situation: Situation, phrase: Phrase) -> Reason:
        clue = situation.clue
        row, col = self._position(clue) if clue else next(iter(phrase.cells), (None, None))
        is_line = clue is not None and clue.type in AXES
        cells = dict.fromkeys(
            [*phrase.cells, *(() if is_line else situation.seen), *situation.found]
        )
        text = self._puzzle.describe(clue) if clue else self._rule(situation.rule)
        return Reason(situation.rule, row, col, text, tuple(cells))

    def _rule(self, rule: str) -> str:
        return self._wording.rules.get(rule) or f"the rule {quoted(rule, 200)}"

    def _statement(self, source: Source) -> Reason:
        rule, clue = source.constraint.rule, source.clue
        if clue is None:
            return Reason(rule, None, None, self._rule(rule))
        cells = () if None in clue else (self._puzzle.place_of(clue),)
        return Reason(rule, *self._position(clue), self._puzzle.describe(clue), cells)

    def _position(self, clue: Clue) -> tuple[int | None, int | None]:
        return (clue.row, clue.col) if None in clue else self._puzzle.place_of(clue)

    # ---- Sentences

    def _said(self, literals: Iterable[int]) -> str:
        return self.claims.worded(self.claims.that(literals))

    def _filled_in(self, text: str, phrase: Phrase, mood: int = 0, is_named: bool = False) -> str:
        """A phrase's text with its verbs in a mood, and its cell named unless it just was."""
        words = {blank: forms[mood] for blank, forms in _VERBS.items()}
        if phrase.cells:
            name = self._layout.name(phrase.cells[0])
            words["{cell}"], words["{at cell}"] = (
                ("it", "there") if is_named else (name, f"at {name}")
            )
        for blank, word in words.items():
            text = text.replace(blank, word)
        return text

    def _chain(self, argument: Argument, told: list[tuple[Situation, Phrase]]) -> Iterator[str]:
        supposed, last = argument.supposed, told[-1][1]
        if supposed and len(told) == 1:
            yield self._unless([supposed], last)
            return
        if supposed:
            yield f"Suppose that {self._said([supposed])}."
        links = (_Told(x, self.claims.of(x), *words) for x, words in zip(argument.links, told))
        for gist, run in groupby(links, _Told.gist):
            first, *rest = run
            is_long = gist and len(rest) >= _MOST_TOLD
            if is_long and not first.claim:
                yield self._summary([each.situation for each in (first, *rest)])
            elif is_long and all(each.phrase.cells for each in rest):
                yield self._link(*first)
                others = places_in_words(self._layout, [each.phrase.cells[0] for each in rest])
                yield f"The same goes for {others}."
            else:
                yield from (self._link(*each) for each in (first, *rest))
        if argument.broken:
            but = "But then " if supposed else "Now " if argument.links else ""
            yield _sentence(but + self._filled_in(last.broken, last))
            yield f"So {self._said(argument.literals)}." if supposed else "So there is no solution."

    def _link(self, link: Link, claim: Claim, situation: Situation, phrase: Phrase) -> str:
        if phrase.so is None and link.settles:
            return self._unless([-x for x in link.literals if x in self._board.shows], phrase)
        template = phrase.so or self._rule(situation.rule)
        so = self._filled_in(template, phrase)
        is_named = "cell}" in template and claim.is_about(next(iter(phrase.cells), None))
        subject = f"that {self._layout.noun}" * is_named
        said = self.claims.worded(claim, within=situation.clue, subject=subject)
        return _sentence(f"{so}{phrase.joint}{said}" if said else so)

    def _unless(self, supposed: list[int], phrase: Phrase) -> str:
        claim = self.claims.that(supposed)
        is_named = claim.is_about(next(iter(phrase.cells), None))
        broken = self._filled_in(phrase.broken, phrase, 1, is_named)
        outcome = self._said(-literal for literal in supposed)
        return f"If {self.claims.worded(claim, if_so=True)}, {broken}. So {outcome}."

    def _summary(self, situations: list[Situation]) -> str:
        clues = [each.clue for each in situations if each.clue and each.clue.type in AXES]
        lines = ({x.line for x in clues if x.type == axis} for axis in AXES)
        parts = [lines_in_words(axis, own) for axis, own in zip(AXES, lines) if own]
        where = f"in {', and in '.join(parts)}," if parts else "bear in mind that"
        return _sentence(f"{where} {self._rule(situations[0].rule)}")

    def _search(self, argument: Argument, reasons: Sequence[Reason]) -> Iterator[str]:
        outcome = self._said(argument.literals) or "there is no solution"
        yield f"A search shows that {outcome}."
        yield "That takes the known cells, and each of these:"
        yield from (f"- {reason.text}" for reason in reasons)


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
