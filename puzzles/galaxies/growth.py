"""What a person sees in Galaxies, for steps: how the known part of each galaxy can grow."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from ...core.board import Board
from ...core.geometry import Cell
from ...core.puzzle import Puzzle
from ...kind.wording import Insight, Pattern, Phrase
from .dots import Dot, core_of, mirrored, name_of, reaches

_RULE = "galaxies"
#: Some cells, each with the literals that join it to its dot.
Part = dict[Cell, list[int]]


class Growth:
    """Finds what follows for the galaxies. `true` always has the known literals."""

    def __init__(self, puzzle: Puzzle, dots: Sequence[Dot], drawn: Mapping[Cell, int]) -> None:
        self._board, self._layout, self._drawn = puzzle.board, puzzle.answer_layout, drawn
        self._reaches = reaches(puzzle.board, dots)
        self._dot_at = {cell: dot for dot in dots for cell in core_of(dot)}
        #: Each cell's neighbours, each with the variable of the line before it.
        self._sides = {
            cell: [(x, drawn[Board.between(cell, x)]) for x in puzzle.board.neighbours(cell)]
            for cell in puzzle.board.cells
        }

    def patterns(self) -> Iterator[Pattern]:
        """Yield one for each galaxy, which watches all within its reach, and one for the rest."""
        for dot, cells in self._reaches.items():
            near = {x for cell in cells for x in (cell, *self._board.neighbours(cell))}
            watches = {self._drawn[edge] for cell in near for edge in Board.sides(cell)}
            yield Pattern(_RULE, partial(self._of_galaxy, dot), None, sorted(watches))
        yield Pattern(_RULE, self._within_reach)

    def _joined_to(self, cells: Sequence[Cell], true: set[int]) -> Part:
        part: Part = {cell: [] for cell in cells}
        waiting = list(part)
        for cell in waiting:
            for other, line in self._sides[cell]:
                if -line in true and other not in part:
                    part[other] = [*part[cell], -line]
                    waiting.append(other)
        return part

    def _part(self, dot: Dot, true: set[int]) -> Part:
        return self._joined_to(core_of(dot), true)

    def _of_galaxy(self, dot: Dot, true: set[int]) -> Iterator[Insight]:
        """Yield what follows for one galaxy, the plainest first. Like conclusions come together."""
        part, who = self._part(dot, true), name_of(dot)
        at = [self._layout.of_cell(core_of(dot)[0])]
        found: dict[tuple[str, float], tuple[set[int], set[int]]] = {}
        for cell, joins in part.items():
            if self._dot_at.get(cell, dot) != dot or not self._board.has(mirrored(cell, dot)):
                yield Insight(joins, [], Phrase(f"{who} {{cannot}} take in so much", cells=at), 1)
                return
            for so, effort, premises, literal in self._at_sides(dot, cell, part, true):
                if -literal in true:
                    broken = f"{who} {{is}} not the same after a half turn, or not on its own"
                    yield Insight(
                        {*joins, *premises, -literal}, [], Phrase(broken, cells=at), effort
                    )
                    return
                if literal not in true:
                    reasons, literals = found.setdefault((so, effort), (set(), set()))
                    reasons.update(joins, premises)
                    literals.add(literal)
        for (so, effort), (reasons, literals) in sorted(found.items(), key=lambda x: x[0][1]):
            yield Insight(reasons, sorted(literals), Phrase("", so.format(who), at), effort)

    def _at_sides(
        self, dot: Dot, cell: Cell, part: Part, true: set[int]
    ) -> Iterator[tuple[str, float, list[int], int]]:
        """Yield the words, the effort, the further premises and the literal of each conclusion."""
        for edge in Board.sides(cell):
            line = self._drawn[edge]
            opposite = self._drawn[2 * dot[0] + 2 - edge.y, 2 * dot[1] + 2 - edge.x]
            for sign in (1, -1):
                if sign * line in true:
                    yield "{} is the same after a half turn", 1.5, [sign * line], sign * opposite
        for other, line in self._sides[cell]:
            if other in part:
                yield "no line runs through {}", 1, part[other], -line
            elif line not in true:
                for far, joins in self._joined_to([other], true).items():
                    if far in self._dot_at:
                        yield "{} meets another one", 1, joins, line
                        break

    def _within_reach(self, true: set[int]) -> Iterator[Insight]:
        """Yield the lines that follow from which galaxies can still reach which cells."""
        parts = {dot: self._part(dot, true) for dot in self._reaches}
        owner = {cell: dot for dot, part in parts.items() for cell in part}
        suitors: dict[Cell, set[Dot]] = {cell: set() for cell in self._board.cells}
        for dot, part in parts.items():
            waiting = list(part)
            for cell in waiting:
                suitors[cell].add(dot)
                for other, line in self._sides[cell]:
                    far = mirrored(other, dot)
                    is_free = self._board.has(far) and not (other in owner or far in owner)
                    if is_free and line not in true and other not in waiting:
                        waiting.append(other)
        known = [x for line in self._drawn.values() for x in (line, -line) if x in true]
        for cell, own in suitors.items():
            at = [self._layout.of_cell(cell)]
            if not own:
                yield Insight(
                    known,
                    [],
                    Phrase("no galaxy {can} reach {cell}", cells=at, marks_premises=False),
                    3,
                )
            joins = [-x for y, x in self._sides[cell] if len(own) == 1 and suitors[y] == own]
            parted = [x for y, x in self._sides[cell] if own.isdisjoint(suitors[y])]
            if own and not true.issuperset([*joins, *parted]):
                so = "no galaxy can reach both {cell} and some of its neighbours"
                if len(own) == 1:
                    so = f"only {name_of(min(own))} can reach {{cell}}"
                phrase = Phrase("", so, at, technique="within reach", marks_premises=False)
                yield Insight(known, [*joins, *parted], phrase, 3)
