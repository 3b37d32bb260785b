"""Lines from centre to centre that run between given ends."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from typing import Any, cast

from ..core.checking import pieces
from ..core.clue import Violation
from ..core.geometry import Cell, Rows
from ..core.layout import Lattice
from ..core.puzzle import Puzzle
from ..encoder.constraints import Joined
from ..encoder.model import Model
from ..kind.rule import Rule, StepWords
from ..kind.wording import Insight, Pattern, Phrase, Situation
from .loops import at_a_joint, faults_at_joints, joints_in, state_joints

#: Some cells of a puzzle.
CellsOf = Callable[[Any], Collection[Cell]]


class Paths(Rule):
    """Each line runs from one of the `ends(puzzle)` to another, and never forks or crosses."""

    name = "connectivity"
    parts = {
        "ends": "one line leaves each end",
        "no forks": "a line never forks or crosses another",
        "no dead ends": "a line stops only at an end",
    }
    text_covers_parts = True
    region = "every end"
    words = {
        "no forks": StepWords("a line {has} a fork", empties="a line never forks"),
        "no dead ends": StepWords(
            "a line {has} a loose end {at cell}",
            "the line has only one way to go on",
            "a line would run into a dead end",
        ),
    }

    def __init__(self, ends: CellsOf, text: str) -> None:
        self.ends, self.text = ends, text

    def state(self, puzzle: Puzzle, model: Model) -> None:
        lattice = cast(Lattice, model.layout)
        ends = dict.fromkeys(map(lattice.of_cell, self.ends(puzzle)))
        drawn, onward = state_joints(model, lattice, ends)
        first = [drawn[edge] for end in ends for edge in Lattice.beside(end) if edge in drawn]
        model.joined(self.name, {line: line for line in drawn.values()}, onward, anchors=first)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        layout, joined = puzzle.answer_layout, joints_in(rows)
        ends = dict.fromkeys(map(layout.of_cell, self.ends(puzzle)))
        for end in ends:
            if len(joined.get(end, ())) != 1:
                yield Violation("ends", f"not just one line leaves {layout.name(end)}", (end,))
        yield from faults_at_joints(puzzle, {x: y for x, y in joined.items() if x not in ends})
        for piece in pieces(joined, joined.__getitem__):
            if ends.keys().isdisjoint(piece):
                message = f"the line through {layout.name(min(piece))} reaches no end"
                yield Violation(self.name, message, tuple(sorted(piece)))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if situation.rule == "ends":
            cells = [situation.about]
            if situation.is_full:
                return Phrase(
                    "two lines {are} at the end {at cell}", "the end {at cell} has its line", cells
                )
            return Phrase(
                "the end {at cell} {has} no way out", "the end {at cell} has one way out", cells
            )
        if isinstance(situation.constraint, Joined):
            broken = "the line {at cell} {is} cut off from every end"
            return Phrase(broken, "no line from an end can get there", [*situation.seen][:1])
        return at_a_joint(situation, "a line")

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        links = links_of(puzzle, model)
        yield Pattern(self.name, partial(_closing, links))


def links_of(puzzle: Puzzle, model: Model) -> dict[int, tuple[Cell, Cell]]:
    """Return the two cells of each link, by its variable."""
    drawn = model.holding()
    return {drawn[edge]: pair for edge, pair in puzzle.board.inner_edges.items()}


def strands(links: Mapping[int, tuple[Cell, Cell]], true: set[int]) -> dict[Cell, list[int]]:
    """For steps: return the links of the known line at each cell. Its cells share a list."""
    strand_at: dict[Cell, list[int]] = {}
    for line in sorted(true & links.keys()):
        first, second = (strand_at.setdefault(cell, []) for cell in links[line])
        if first is not second:
            first += second
            strand_at |= {cell: first for each in (line, *second) for cell in links[each]}
        first.append(line)
    return strand_at


def _closing(links: Mapping[int, tuple[Cell, Cell]], true: set[int]) -> Iterator[Insight]:
    strand_at = strands(links, true)
    for line, (a, b) in links.items():
        is_open = line not in true and -line not in true
        if is_open and a in strand_at and strand_at[a] is strand_at.get(b):
            uses = ("connectivity", None), ("no forks", None), ("ends", None)
            phrase = Phrase("the line would close a loop")
            yield Insight(strand_at[a], [-line], phrase, 2 + len(strand_at[a]) ** 0.5, uses)
