"""From an argument to a step, in the puzzle's own words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ...core.geometry import AXES, EMPTY, FILLED, Cell, place
from ...core.puzzle import Clue, Puzzle
from ...errors import quoted
from ...rules.wording import Phrase, Situation, cells_in_words, lines_in_words, listed, wording_of
from .arguments import Argument, Link
from .board import Board
from .grades import GRADES, effort_of, rank_of
from .phrases import general_phrase
from .sources import Source
from .walk import Reason, Step

_VERBS = {"{is}": ("is", "would be"), "{are}": ("are", "would be"), "{has}": ("has", "would have")}
_VERBS |= {"{can}": ("can", "could"), "{cannot}": ("cannot", "could not")}
_VERBS |= {"{touch}": ("touch", "would touch"), "{touches}": ("touches", "would touch")}
_A_CELL = r"row \d+, column \d+"
_MOST_TOLD = 2  # reasons in a row that settle no cell; more are summed up


class Narrator:
    """Words the steps of one walk."""

    def __init__(self, puzzle: Puzzle, board: Board) -> None:
        self._puzzle, self._board, self._wording = puzzle, board, wording_of(puzzle)
        model = board.model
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
        cells = tuple((*cell, x) for cell, x in sorted(self._cells(argument.literals).items()))
        told_once, grade = (line for line, _ in groupby(lines)), GRADES[rank_of(argument)]
        return Step(
            argument.level, cells, tuple(reasons), tuple(told_once), effort_of(argument), grade
        )

    # ---- Cells

    def state(self, symbol: str) -> str:
        """What a cell with this symbol is."""
        words = {FILLED: self._wording.filled, EMPTY: self._wording.empty}
        return words.get(symbol, f"colour {symbol}")

    def _cells(self, literals: Iterable[int]) -> dict[Cell, str]:
        shows, width = self._board.shows, self._puzzle.width
        return {divmod(shows[x][0], width): shows[x][1] for x in literals if x in shows}

    def _claim(self, literals: Sequence[int], verb: str = "", within: Clue | None = None) -> str:
        """That the literals hold. What they settle is told; or else what they rule out."""
        cells, no = self._cells(literals), ""
        if not cells:
            cells, no = self._cells(-literal for literal in literals), "not "
        parts = []
        for symbol in sorted(set(cells.values()), key=lambda x: (x == EMPTY, x)):
            own = [cell for cell in cells if cells[cell] == symbol]
            if within and within.type in AXES:
                across = int(within.type == "row")
                lines = lines_in_words(AXES[across], (cell[across] for cell in own))
                where = f"its cell{'s' * bool(own[1:])} in {lines}"
            else:
                where = cells_in_words(own, "or" if verb else "and")
            parts.append(f"{where} {verb or ('are' if own[1:] else 'is')} {no}{self.state(symbol)}")
        return (", or " if verb else ", and ").join(parts)

    def _learned(self, link: Link) -> str:
        """What a link concludes of a few helper variables, as far as their meanings allow."""
        concluded = {x for inference in link.inferences for x in inference.literals}
        said = [
            (x > 0, self._board.model.meaning(abs(x))) for x in link.literals[:9] if x in concluded
        ]
        parts = [
            text if is_true else text.replace(" is ", " is not ", 1)
            for is_true, text in said
            if is_true or " is " in text
        ]
        return listed(parts) if len(parts) <= _MOST_TOLD + 1 else ""

    # ---- Reasons

    def _told(self, link: Link, against: Sequence[int] = ()) -> tuple[Situation, Phrase]:
        first = link.inferences[0]
        constraint, premises = first.source.constraint, first.premises
        situation = Situation(
            self._board.model,
            constraint,
            first.source.clue,
            premises,
            self._cells((*premises, *against)),
            self._cells(link.literals),
            self._subjects.get(id(constraint[1]), ""),
        )
        phrase = self._wording.phrase(self._puzzle, situation)
        return situation, phrase or general_phrase(self._puzzle, situation, self._wording)

    def _reason(self, situation: Situation, phrase: Phrase) -> Reason:
        clue = situation.clue
        row, col = (clue.row, clue.col) if clue else next(iter(phrase.cells), (None, None))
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
        return Reason(
            rule, clue.row, clue.col, self._puzzle.describe(clue), (clue.cell,) * (None not in clue)
        )

    # ---- Sentences

    def _chain(self, argument: Argument, told: list[tuple[Situation, Phrase]]) -> Iterator[str]:
        supposed, last = argument.supposed, told[-1][1]
        if supposed and len(told) == 1:
            yield self._unless([supposed], last)
            return
        if supposed:
            yield f"Suppose that {self._claim([supposed])}."
        claims = [
            self._claim(link.literals, within=situation.clue) or self._learned(link)
            for link, (situation, _) in zip(argument.links, told)
        ]
        for gist, run in groupby(zip(argument.links, claims, told), _gist):
            (link, claim, words), *rest = run
            if gist and len(rest) >= _MOST_TOLD and not claim:
                yield self._summary([words[0], *(situation for _, _, (situation, _) in rest)])
            elif gist and len(rest) >= _MOST_TOLD and all(x.cells for _, _, (_, x) in rest):
                yield self._link(link, claim, *words)
                yield f"The same goes for {cells_in_words(x.cells[0] for _, _, (_, x) in rest)}."
            else:
                yield from (self._link(x, y, *z) for x, y, z in [(link, claim, words), *rest])
        if argument.broken:
            but = "But then " if supposed else "Now " if argument.links else ""
            yield _sentence(but + _conjugated(last.broken, 0))
            yield (
                f"So {self._claim(argument.literals)}." if supposed else "So there is no solution."
            )

    def _link(self, link: Link, claim: str, situation: Situation, phrase: Phrase) -> str:
        if phrase.so is None and link.settles:
            return self._unless([-x for x in link.literals if x in self._board.shows], phrase)
        so = phrase.so or self._rule(situation.rule)
        if (cell := re.match(f"{_A_CELL} (?=is )", claim)) and cell[0] in f"{so} ":
            claim = claim.replace(cell[0], "that cell ", 1)
        return _sentence(f"{so}{phrase.joint}{claim}" if claim else so)

    def _unless(self, supposed: list[int], phrase: Phrase) -> str:
        broken = _conjugated(phrase.broken, 1)
        if len(cells := self._cells(supposed)) == 1:
            broken = re.sub(rf"^{place(*cells)}\b", "it", broken)
            broken = re.sub(rf" at {place(*cells)}$", " there", broken)
        outcome = self._claim([-literal for literal in supposed])
        return f"If {self._claim(supposed, 'were')}, {broken}. So {outcome}."

    def _summary(self, situations: list[Situation]) -> str:
        clues = [each.clue for each in situations if each.clue and each.clue.type in AXES]
        lines = ({x.line for x in clues if x.type == axis} for axis in AXES)
        parts = [lines_in_words(axis, own) for axis, own in zip(AXES, lines) if own]
        where = f"in {', and in '.join(parts)}," if parts else "bear in mind that"
        return _sentence(f"{where} {self._rule(situations[0].rule)}")

    def _search(self, argument: Argument, reasons: Sequence[Reason]) -> Iterator[str]:
        outcome = self._claim(argument.literals) or "there is no solution"
        yield f"A search shows that {outcome}."
        yield "That takes the known cells, and each of these:"
        yield from (f"- {reason.text}" for reason in reasons)


def _gist(told: tuple[Link, str, tuple[Situation, Phrase]]) -> tuple[str, str] | None:
    """What is the same for links that settle no cell, and say one thing of different places."""
    link, claim, (situation, _) = told
    return None if link.settles else (situation.rule, re.sub(_A_CELL, "", claim))


def _conjugated(text: str, mood: int) -> str:
    for verb, forms in _VERBS.items():
        text = text.replace(verb, forms[mood])
    return text


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
