"""What a link of an argument claims, as data, and the one place where that is put into words."""

from collections.abc import Iterable
from typing import NamedTuple

from ...core.geometry import AXES, EMPTY, FILLED, Cell
from ...core.puzzle import Clue
from ...rules.wording import Wording, lines_in_words, listed, places_in_words
from .arguments import Link
from .board import Board

_MOST_HELPERS = 3  # in one claim; of more, nothing is said


class Remark(NamedTuple):
    """A statement about a helper variable: `words` about a `cell`, or else a whole clause."""

    topic: str
    cell: Cell | None
    words: str


class Claim(NamedTuple):
    """That the `cells` hold their symbols, or that they do not; or else some `remarks`."""

    cells: dict[Cell, str]
    is_denied: bool = False
    remarks: tuple[Remark, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.cells or self.remarks)

    @property
    def gist(self) -> object:
        """What is equal for claims that say one thing of different places."""
        return sorted(self.cells.values()), [remark.topic for remark in self.remarks]

    def is_about(self, cell: Cell | None) -> bool:
        """Whether it speaks of this cell, and of nothing else."""
        return cell is not None and {*self.cells, *(x.cell for x in self.remarks)} == {cell}


class Claims:
    """Makes and words the claims about one board."""

    def __init__(self, board: Board, wording: Wording) -> None:
        self._board, self._layout, self._wording = board, board.model.layout, wording

    def cells(self, literals: Iterable[int]) -> dict[Cell, str]:
        """The places that these literals settle, with the grid's symbols."""
        shows, place = self._board.shows, self._layout.place
        return {place(shows[x][0]): shows[x][1] for x in literals if x in shows}

    def that(self, literals: Iterable[int]) -> Claim:
        """What the literals settle; or else what they rule out."""
        literals = list(literals)
        settled = self.cells(literals)
        return Claim(settled) if settled else Claim(self.cells(-x for x in literals), True)

    def of(self, link: Link) -> Claim:
        """The same for a link; or else what it concludes of a few helper variables."""
        if claim := self.that(link.literals):
            return claim
        concluded = {x for inference in link.inferences for x in inference.literals}
        remarks = [x for x in map(self._remark, concluded.intersection(link.literals[:9])) if x]
        return Claim({}, remarks=tuple(sorted(remarks, key=str)) * (len(remarks) <= _MOST_HELPERS))

    def _remark(self, literal: int) -> Remark | None:
        model = self._board.model
        group, key = model.declaration(abs(literal))
        if group and group.name in model.denials:
            words = group.name if literal > 0 else model.denials[group.name]
            return Remark(words, self._layout.place(key), words) if words else None
        return Remark(group.name, None, group.meaning(key)) if group and literal > 0 else None

    def state(self, symbol: str) -> str:
        """What a place with this symbol is."""
        words = {FILLED: self._wording.filled, EMPTY: self._wording.empty}
        return words.get(symbol) or self._wording.holding(symbol)

    def worded(
        self, claim: Claim, if_so: bool = False, within: Clue | None = None, subject: str = ""
    ) -> str:
        """The claim as a clause, or as one that follows "if". A `subject` stands for its cell."""
        if claim.remarks:
            about = ((x.cell and (subject or self._layout.name(x.cell)), x) for x in claim.remarks)
            return listed([f"{who} {x.words}" if who else x.words for who, x in about])
        parts, joint = [], "or" if if_so else "and"
        for symbol in sorted(set(claim.cells.values()), key=lambda x: (x == EMPTY, x)):
            own = [cell for cell, held in claim.cells.items() if held == symbol]
            if within and within.type in AXES and self._layout.has_cells:
                across = int(within.type == "row")
                lines = lines_in_words(AXES[across], (cell[across] for cell in own))
                where = f"its cell{'s' * bool(own[1:])} in {lines}"
            else:
                where = subject or places_in_words(self._layout, own, joint)
            verb = "were" if if_so else "are" if own[1:] else "is"
            parts.append(f"{where} {verb} {'not ' * claim.is_denied}{self.state(symbol)}")
        return f", {joint} ".join(parts)
