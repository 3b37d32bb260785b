"""From an argument to a step, in the puzzle's own words."""

from collections.abc import Iterator, Sequence
from itertools import groupby, starmap
from typing import NamedTuple

from ...core.clue import Clue
from ...core.geometry import AXES
from ...core.puzzle import Puzzle
from ...core.words import lines_in_words, listed
from ...errors import quoted
from ...kind.speech import Wording
from ...kind.wording import Phrase, Situation
from .arguments import GRADES, LOOKAHEAD, Argument, Link, effort_of, rank_of
from .claims import Claim, Claims
from .knowledge import Knowledge
from .phrases import general_phrase
from .step import Reason, Stage, Step, Symbols

_VERBS = {"{is}": ("is", "would be"), "{are}": ("are", "would be"), "{has}": ("has", "would have")}
_VERBS |= {"{can}": ("can", "could"), "{cannot}": ("cannot", "could not")}
_VERBS |= {"{touch}": ("touch", "would touch"), "{touches}": ("touches", "would touch")}
_MOST_SAID = 2  # reasons in a row that settle no cell; more are summed up


class _WordedLink(NamedTuple):
    link: Link
    claim: Claim
    situation: Situation
    phrase: Phrase
    reasons: list[Reason]

    def gist(self) -> object:
        """What is the same for links that settle no cell, and say one thing of different places."""
        return None if self.link.settles else (self.situation.rule, self.claim.gist)


class Narrator:
    """Words the steps of one walk, each just after it is written on the board."""

    def __init__(self, puzzle: Puzzle, knowledge: Knowledge) -> None:
        self._puzzle, self._knowledge, self._wording = puzzle, knowledge, Wording(puzzle)
        self.claims, self._layout = Claims(puzzle, knowledge, self._wording), knowledge.model.layout
        self._pencil, self._read = dict[int, str](), 0

    def step(self, argument: Argument) -> Step:
        """The argument, with its reasons and its sentences."""
        claim, effort = self.claims.that(argument.literals), effort_of(argument)
        last = None if argument.broken or not argument.links else argument.links[-1]
        links = [self._worded(x, claim=claim if x is last else None) for x in argument.links]
        stages: list[Stage] = []
        if argument.needs is not None:
            reasons = [self._statement(x.constraint.rule, x.clue) for x, *_ in argument.needs]
            lines = list(self._search(claim, reasons))
        elif last and len(links) == 1 and len(links[0].reasons) == 1:  # as most steps are
            reasons, lines = links[0].reasons, [self._link(links[0])]
        else:
            if argument.broken:
                inference, against = argument.broken
                links.append(self._worded(Link([inference], ()), against))
            reasons = [reason for link in links for reason in link.reasons]
            for_each = groupby(self._chain(argument, claim, links), lambda each: each[0])
            lines, stages = map(list, zip(*(next(same) for _, same in for_each)))
        for note in argument.notes:
            reasons += self._worded(note).reasons
        granted = {x: None for each in reasons for x in self._wording.rests_on.get(each.rule, ())}
        reasons += map(self._statement, granted)
        return Step(
            level := argument.level,
            self.claims.spelled(claim.cells),
            tuple(reasons),
            tuple(lines),
            round(effort, 2),
            GRADES[rank_of(effort)],
            self.claims.spelled(claim.denied) if claim.denied else (),
            tuple(stages) if level == LOOKAHEAD else (),
            self._pencil_marks(claim, links) if claim.denied or self._pencil else (),
            _technique(argument, links),
        )

    def _pencil_marks(self, claim: Claim, links: list[_WordedLink]) -> Symbols:
        """A place has them from the step that excludes a symbol there, or finds a pattern there."""
        knowledge, layout, changed = self._knowledge, self._layout, []
        seen = [x for each in links if each.link.inferences[0].insight for x in each.phrase.cells]
        places = [*claim.denied, *seen] if layout.has_only_cells else claim.denied
        fresh = set(map(layout.index, places))
        touched = {
            knowledge.shows[-x][0] for x in knowledge.trail[self._read :] if -x in knowledge.shows
        }
        self._read = len(knowledge.trail)
        for index in sorted(fresh | touched & self._pencil.keys()):
            left = "".join(
                y for y, x in knowledge.choices[index].items() if -x not in knowledge.true
            )
            if len(left) == 1:  # a settled cell has no pencil marks
                left = ""
            if left != self._pencil.get(index, ""):
                self._pencil[index], at = left, layout.place(index)
                changed.append((*at, "".join(layout.spelled(at, symbol) for symbol in left)))
        return tuple(changed)

    # ---- Reasons

    def _worded(
        self, link: Link, against: Sequence[int] = (), claim: Claim | None = None
    ) -> _WordedLink:
        source, premises, _, insight = link.inferences[0]
        situation = Situation(
            self._knowledge.model,
            source.constraint,
            source.clue,
            premises,
            self.claims.cells((*premises, *against)),
            self.claims.cells(link.literals),
        )
        phrase = insight.phrase if insight else self._wording.phrase(situation)
        phrase = phrase or general_phrase(self._puzzle, situation, self._wording)
        if not phrase.broken:  # a pattern that only ever concludes can still meet a contradiction
            phrase = phrase._replace(broken=f"{phrase.so}, which goes against what is known")
        own, *others = (insight and insight.uses) or [(situation.rule, source.clue)]
        reasons = [self._reason(own[0], situation, phrase), *starmap(self._statement, others)]
        if not phrase.marks_premises:
            reasons[1:] = [reason._replace(cells=()) for reason in reasons[1:]]
        if claim is None:
            claim = Claim() if link.is_routine else self.claims.of(link)
        return _WordedLink(link, claim, situation, phrase, reasons)

    def _reason(self, rule: str, situation: Situation, phrase: Phrase) -> Reason:
        if clue := situation.clue:
            _, row, col, text, own, _ = self._statement(rule, clue)
        else:
            row, col = phrase.cells[0] if phrase.cells else (None, None)
            text, own = phrase.reason or self._rule(rule), ()
        is_beside = clue is not None and clue.type in AXES
        seen = situation.seen if phrase.marks_premises and not is_beside else ()
        cells = self.claims.whole(dict.fromkeys([*phrase.cells, *own, *seen, *situation.found], ""))
        return Reason(rule, row, col, text, tuple(cells), clue)

    def _rule(self, rule: str) -> str:
        return self._wording.sentences.get(rule) or f"the rule {quoted(rule, 200)}"

    def _statement(self, rule: str, clue: Clue | None = None) -> Reason:
        if clue is None:
            return Reason(rule, None, None, self._rule(rule))
        text = self._puzzle.describe(clue)
        if None in clue:
            return Reason(rule, clue.row, clue.col, text, (), clue)
        return Reason(rule, *(at := self._puzzle.place_of(clue)), text, (at,), clue)

    # ---- Sentences

    def _stage(self, role: str, claim: Claim, *worded: _WordedLink) -> Stage:
        reasons = tuple(reason for each in worded for reason in each.reasons)
        cells = self.claims.spelled(self.claims.whole(claim.cells))
        return Stage(role, cells, self.claims.spelled(claim.denied), reasons)

    def _filled_in(self, text: str, phrase: Phrase, mood: int = 0, is_named: bool = False) -> str:
        """A phrase's text with its verbs in a mood, and its cell named unless it just was."""
        if "{" not in text:
            return text
        words = {blank: forms[mood] for blank, forms in _VERBS.items()}
        words |= {} if phrase.cells else {" {at cell}": "", "{cell}": "a cell"}
        if phrase.cells:
            name = self._layout.name(phrase.cells[0])
            words["{cell}"], words["{at cell}"] = (
                ("it", "there") if is_named else (name, f"at {name}")
            )
        for blank, word in words.items():
            text = text.replace(blank, word)
        return text

    def _chain(
        self, argument: Argument, outcome: Claim, links: list[_WordedLink]
    ) -> Iterator[tuple[str, Stage]]:
        """Each line with what it says. Of the routine links, only the clues are named."""
        worded = [each for each in links if not each.link.is_routine]
        supposed = self.claims.that([argument.supposed] if argument.supposed else ())
        last = worded[-1]
        if is_clash := bool(argument.broken and argument.broken.is_by_definition and worded[1:]):
            concluded = self._worded(Link(last.link.inferences, last.link.inferences[0].literals))
            worded.insert(-1, concluded)
        if supposed and len(worded) == 1:
            yield self._unless(supposed, outcome, last.phrase), Stage("")
        else:
            if supposed:
                yield (
                    f"Suppose that {self.claims.worded(supposed)}.",
                    self._stage("supposed", supposed),
                )
            for gist, run in groupby(worded[: -1 if argument.broken else None], _WordedLink.gist):
                yield from self._run(list(run), bool(gist))
            if argument.broken:
                but = "But then " if supposed else "Now " if worded[1:] else ""
                broken = but + self._filled_in(last.phrase.broken, last.phrase)
                broken = "but that goes against what was found before" if is_clash else broken
                yield _sentence(broken), self._stage("broken", Claim(), last)
                said = self.claims.worded(outcome) or "there is no solution"
                yield f"So {said}.", Stage("")
        said = " ".join(f"{x.phrase.so} {x.phrase.broken}" for x in worded)
        clues = {x.text: None for y in links if y.link.is_routine for x in y.reasons if x.clue}
        if unsaid := [text for text in clues if text not in said]:
            yield f"This also uses {listed(unsaid)}.", Stage("")

    def _run(self, run: list[_WordedLink], are_alike: bool) -> Iterator[tuple[str, Stage]]:
        """The lines for some links, which are summed up if there are many alike."""
        first, *rest = run
        is_long = are_alike and len(rest) >= _MOST_SAID
        if is_long and not first.claim:
            yield self._summary([x.situation for x in run]), self._stage("follows", Claim(), *run)
        elif is_long and first.claim.remarks and all(each.phrase.cells for each in rest):
            yield self._link(first), self._stage("follows", first.claim, first)
            others = self._layout.names([each.phrase.cells[0] for each in rest])
            yield f"The same goes for {others}.", self._stage("follows", Claim(), *rest)
        else:
            yield from ((self._link(x), self._stage("follows", x.claim, x)) for x in run)

    def _link(self, worded: _WordedLink) -> str:
        link, claim, situation, phrase, _ = worded
        if phrase.so is None and link.settles:
            opposite = self.claims.that([-x for x in link.literals if x in self._knowledge.shows])
            return self._unless(opposite, claim, phrase)
        template = phrase.so or self._rule(situation.rule)
        so = self._filled_in(template, phrase)
        if phrase.technique:
            so = f"{phrase.technique}: {so}"
        if struck := self.claims.on_the_way(link, claim):
            last = {at: claim.cells[at] for at in struck.denied}
            rest = {at: x for at, x in claim.cells.items() if at not in last}
            first = Claim(rest, {**claim.denied, **struck.denied}, {**claim.left, **struck.left})
            said = self.claims.worded(first, within=situation.clue)
            so = _sentence(f"{so}{phrase.joint}{said}")
            return f"{so} With that ruled out, {self.claims.worded(Claim(last))}."
        is_named = "cell}" in template and claim.is_about(next(iter(phrase.cells), None))
        subject = f"that {self._layout.noun}" if is_named else ""
        said = self.claims.worded(claim, within=situation.clue, subject=subject)
        return _sentence(f"{so}{phrase.joint}{said}" if said else so)

    def _unless(self, supposed: Claim, outcome: Claim, phrase: Phrase) -> str:
        is_named = supposed.is_about(next(iter(phrase.cells), None))
        broken = self._filled_in(phrase.broken, phrase, 1, is_named)
        words = self.claims.worded
        return f"If {words(supposed, if_so=True)}, {broken}. So {words(outcome)}."

    def _summary(self, situations: list[Situation]) -> str:
        clues = [each.clue for each in situations if each.clue and each.clue.type in AXES]
        lines = ({x.line for x in clues if x.type == axis} for axis in AXES)
        parts = [lines_in_words(axis, own) for axis, own in zip(AXES, lines) if own]
        where = f"in {', and in '.join(parts)}," if parts else "bear in mind that"
        return _sentence(f"{where} {self._rule(situations[0].rule)}")

    def _search(self, claim: Claim, reasons: Sequence[Reason]) -> Iterator[str]:
        outcome = self.claims.worded(claim) or "there is no solution"
        yield f"A search shows that {outcome}."
        yield "That follows from what is known so far, and from all of these together:"
        yield from (f"- {reason.text}" for reason in reasons)


def _technique(argument: Argument, links: Sequence[_WordedLink]) -> str:
    """Return a pattern's well-known name, or else the one rule's, or the sort of argument."""
    if argument.needs is not None:
        return "search"
    if argument.level == LOOKAHEAD:
        return "contradiction" if argument.supposed else "chain"
    return links[-1].phrase.technique or links[-1].situation.rule


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
