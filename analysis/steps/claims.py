"""What a link of an argument claims, as data, and the one place where that is put into words."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from ...core.clue import Clue
from ...core.geometry import AXES, EMPTY, FILLED, Cell
from ...core.puzzle import Puzzle
from ...core.words import lines_in_words, listed
from ...kind.speech import Wording
from .arguments import Link
from .knowledge import Knowledge
from .step import Symbols

_MOST_HELPERS = 3  # in one claim; of more, nothing is said


class Remark(NamedTuple):
    """A statement about a helper variable: `words` about a `cell`, or else a whole clause."""

    topic: str
    cell: Cell | None
    words: str


class Claim(NamedTuple):
    """What a step concludes: symbols that `cells` hold, symbols `denied`, or `remarks`."""

    cells: Mapping[Cell, str] = {}
    denied: Mapping[Cell, str] = {}
    left: Mapping[Cell, str] = {}  #: the symbols that those others can still hold
    remarks: tuple[Remark, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.cells or self.denied or self.remarks)

    @property
    def gist(self) -> object:
        """What is equal for claims that say one thing of different places."""
        return sorted(self.denied.values()), [remark.topic for remark in self.remarks]

    def is_about(self, cell: Cell | None) -> bool:
        """Whether it speaks of this cell, and of nothing else."""
        places = {*self.cells, *self.denied, *(x.cell for x in self.remarks)}
        return cell is not None and places == {cell}


class Claims:
    """Makes and words the claims about one board."""

    def __init__(self, puzzle: Puzzle, knowledge: Knowledge, wording: Wording) -> None:
        self._puzzle, self._knowledge, self._wording = puzzle, knowledge, wording
        self._layout = knowledge.model.layout

    def cells(self, literals: Iterable[int]) -> dict[Cell, str]:
        """The places that these literals settle, with the grid's symbols."""
        shows, place = self._knowledge.shows, self._layout.place
        return {place(shows[x][0]): shows[x][1] for x in literals if x in shows}

    def that(self, literals: Collection[int], premises: Collection[int] = ()) -> Claim:
        """What the literals settle, and what they rule out elsewhere."""
        knowledge, settled, denied, left = self._knowledge, self.cells(literals), {}, {}
        if knowledge.is_binary:
            return Claim(settled)
        known = {*literals, *premises}
        for index in {knowledge.shows[-x][0] for x in literals if -x in knowledge.shows}:
            if (at := self._layout.place(index)) not in settled:
                choices = knowledge.choices[index].items()
                denied[at] = "".join(symbol for symbol, x in choices if -x in literals)
                left[at] = "".join(
                    y for y, x in choices if not (-x in known or -x in knowledge.true)
                )
        return Claim(settled, denied, left)

    def of(self, link: Link) -> Claim:
        """Return what a link of an argument concludes of cells, or else of helper variables."""
        literals = set(link.literals)
        if not self._knowledge.is_binary and link.inferences[0].insight:
            # The chain may need only a part of what the pattern shows, but a reader sees it all.
            literals |= {
                x for each in link.inferences for x in each.literals
            } - self._knowledge.true
        if claim := self.that(literals, link.inferences[0].premises):
            is_plain = link.settles and link.inferences[0].source in self._knowledge.routine
            return Claim(claim.cells) if is_plain else claim
        concluded = {x for inference in link.inferences for x in inference.literals}
        remarks = [x for x in map(self._remark, concluded.intersection(link.literals[:9])) if x]
        if len(remarks) > _MOST_HELPERS:
            return Claim()
        return Claim(remarks=tuple(sorted(remarks, key=str)))

    def on_the_way(self, link: Link, claim: Claim) -> Claim:
        """Return what a link rules out at the places that are settled only by what is then left."""
        knowledge = self._knowledge
        has_candidates = self._layout.has_only_cells and not knowledge.is_binary
        if not has_candidates or link.inferences[0].source in knowledge.routine:
            return Claim()
        concluded = [x for inference in link.inferences for x in inference.literals]
        struck = self.that(concluded)
        denied = {at: x for at, x in struck.denied.items() if at in claim.cells}
        return Claim({}, denied, dict.fromkeys(denied, ""))

    def _remark(self, literal: int) -> Remark | None:
        model = self._knowledge.model
        group, key = model.declaration(abs(literal))
        if group and group.name in model.denials:
            words = group.name if literal > 0 else model.denials[group.name]
            return Remark(words, self._layout.place(key), words) if words else None
        return Remark(group.name, None, group.meaning(key)) if group and literal > 0 else None

    def spelled(self, symbols: Mapping[Cell, str]) -> Symbols:
        """Each symbol of each place, as the answer's rows write it."""
        spell = self._layout.spelled
        return tuple((*at, spell(at, x)) for at in sorted(symbols) for x in symbols[at])

    def whole(self, symbols: Mapping[Cell, str]) -> dict[Cell, str]:
        """Return the symbols with those of all places of one name, such as a bridge's links."""
        named = {self._names[at]: x for at, x in symbols.items() if self._names.get(at)}
        return (
            {**symbols, **{at: named[x] for at, x in self._names.items() if x in named}}
            if named
            else dict(symbols)
        )

    @cached_property
    def _names(self) -> dict[Cell, str | None]:
        return {at: self._wording.name_of(at, None) for at in self._layout.places}

    # ---- Words

    def state(self, symbol: str, at: Cell) -> str:
        """What a place with this symbol is."""
        if not self._layout.has_only_cells and self._layout.cell_at(at):  # a cell among lines
            return "shaded" if symbol == FILLED else "unshaded"
        return self._wording.word_for(symbol)

    def worded(
        self, claim: Claim, if_so: bool = False, within: Clue | None = None, subject: str = ""
    ) -> str:
        """The claim as a clause, or as one that follows "if". A `subject` stands for its cell."""
        if claim.remarks:
            about = ((x.cell and (subject or self._layout.name(x.cell)), x) for x in claim.remarks)
            return listed([f"{who} {x.words}" if who else x.words for who, x in about])
        places, parts, joint = defaultdict[str, list[Cell]](list), [], "or" if if_so else "and"
        for at, symbol in sorted(claim.cells.items(), key=lambda x: (x[1] == EMPTY, x[1])):
            places[self.state(symbol, at)].append(at)
        for at in sorted(claim.denied):
            places[self._without(claim, at)].append(at)
        for state, own in places.items():
            where, number = (subject, 1) if subject else self._named(own, within, joint)
            if number > 1 and state.startswith("a ") and not if_so:
                state = f"{state[2:]}s"
            parts.append(f"{where} {'were' if if_so else 'are' if number > 1 else 'is'} {state}")
        return listed(parts, joint) if parts[2:] else f", {joint} ".join(parts)

    def _without(self, claim: Claim, at: Cell) -> str:
        """What a place is not or, where that is as short, what it can still be."""
        denied, left = claim.denied[at], claim.left[at]
        is_left = 1 < len(left) <= max(len(denied), 0 if self._layout.has_only_cells else 2)
        states = [self.state(symbol, at) for symbol in (left if is_left else denied)]
        return ("not " if not is_left else "") + listed(states, "or")

    def _named(self, places: list[Cell], within: Clue | None, joint: str) -> tuple[str, int]:
        """Some places in words, and how many things that names."""
        layout = self._layout
        if within and within.type in AXES and layout.has_only_cells:
            across = int(within.type == "row")
            if all(cell[1 - across] == within.line for cell in places):
                lines = lines_in_words(AXES[across], (cell[across] for cell in places))
                noun = "cells" if len(places) > 1 else "cell"
                return f"its {noun} in {lines}", len(places)
        names = [self._wording.name_of(at, within) for at in places if not layout.has_only_cells]
        words, number = layout.names(places, joint), len(places)
        if any(names):
            different = list(dict.fromkeys(x or layout.name(at) for x, at in zip(names, places)))
            words, number = listed(different, joint), len(different)
            if number > 1 and all(name.startswith("its ") for name in different):
                sides, nouns = zip(*(name.split()[1:] for name in different))
                words = f"its {listed(sides, joint)} {nouns[0]}s"
        return words, number
