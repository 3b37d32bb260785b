"""What a person sees in a Fillomino, for steps: how the known part of each region can grow."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...core.clue import Clue
from ...core.geometry import Cell, distances
from ...core.puzzle import Puzzle
from ...core.words import indefinite
from ...errors import plural
from ...kind.wording import Insight, Phrase

_MOST_WATCHED = 6  # steps from a clue; a change further off is noticed only by a search


class _Part(NamedTuple):
    """Cells that are known to lie in one region."""

    cells: set[Cell]
    #: The literals that join them, and those that are known to close them in.
    joins: list[int]
    walls: list[int]
    #: Their sides that are still open: each line's variable, with the cell beyond it.
    exits: dict[int, Cell]
    #: The cells beyond the walls, each with a wall before it.
    beyond: dict[Cell, int]


class Growth:
    """Finds what follows for the part of a region that is known. `true` has the known literals."""

    def __init__(self, puzzle: Puzzle, clues: Mapping[Cell, int], drawn: Mapping[Cell, int]):
        self._puzzle, self.clues, board = puzzle, clues, puzzle.board
        #: Each cell's inner sides: the line's variable, and the cell beyond it.
        self.sides = {
            cell: [(drawn[board.between(cell, other)], other) for other in board.neighbours(cell)]
            for cell in board.cells
        }

    def lines_near(self, cell: Cell, steps: int) -> set[int]:
        """Return the variables of the sides of the cells that are fewer steps than these away."""
        near = distances(cell, self._puzzle.board.neighbours, min(max(steps, 2), _MOST_WATCHED))
        return {line for x in near for line, _ in self.sides[x]} or {1}

    def _part_at(self, start: Cell, true: set[int]) -> _Part:
        part, waiting = _Part({start}, [], [], {}, {}), [start]
        for cell in waiting:
            for line, other in self.sides[cell]:
                if line in true:
                    part.walls.append(line)
                    part.beyond[other] = line
                elif -line not in true:
                    part.exits[line] = other
                elif other not in part.cells:
                    part.cells.add(other)
                    part.joins.append(-line)
                    waiting.append(other)
        return part

    def _clue_in(self, part: _Part) -> Clue | None:
        cells = sorted(part.cells & self.clues.keys())
        return Clue("number", *cells[0]) if cells else None

    def of_clue(self, home: Cell, true: set[int]) -> Iterator[Insight]:
        """Yield what follows for the region of one clue, the plainest first."""
        size, part, clue = self.clues[home], self._part_at(home, true), Clue("number", *home)
        if len(part.cells) == size and not part.exits:  # most are, most of the time
            yield from self._beside_its_like(part, size, [("numbers", clue)], true)
            return
        region = f"the region of {self._puzzle.describe(clue)}"
        too_large, too_small = f"{region} {{is}} too large", f"{region} {{has}} too little room"
        within = [line for line, cell in part.exits.items() if cell in part.cells]
        exits = [line for line in part.exits if line not in within]

        if len(part.cells) > size:
            yield Insight(part.joins, [], Phrase(too_large), 1)
        elif len(part.cells) == size and exits:
            yield Insight(part.joins, exits, Phrase(too_large, f"{region} is complete"), 1)
        elif len(part.cells) < size and len(exits) < 2:
            phrase = Phrase(too_small, f"{region} has only one way to grow")
            yield Insight(part.joins + part.walls, [-line for line in exits], phrase, 1.5)
        for cell in sorted(part.cells & self.clues.keys()):
            if self.clues[cell] != size:
                uses = ("numbers", clue), ("numbers", Clue("number", *cell))
                yield Insight(
                    part.joins,
                    [],
                    Phrase(f"{region} {{has}} {indefinite(str(self.clues[cell]))}"),
                    1,
                    uses,
                )
        for line in exits:
            yield from self._across(line, part, clue, region, true)
        if within:
            phrase = Phrase("", f"no line runs through {region}")
            yield Insight(part.joins, [-line for line in within], phrase, 1, [("lines", None)])
        yield from self._beside_its_like(part, size, [("numbers", clue)], true)
        if len(part.cells) < size:
            yield from self._short_of_room(home, true, Phrase(too_small))

    def _across(
        self, line: int, part: _Part, clue: Clue, region: str, true: set[int]
    ) -> Iterator[Insight]:
        """Yield what follows for one open side of a clue's region from the part beyond it."""
        size, other = self.clues[clue.cell], self._part_at(part.exits[line], true)
        joins, theirs = part.joins + other.joins, self._clue_in(other)
        if theirs:
            both = [("numbers", clue), ("numbers", theirs)]
            if self.clues[theirs.cell] != size:
                so = f"{region} cannot take in {self._puzzle.describe(theirs)}"
                yield Insight(joins, [line], Phrase("", so), 1, both)
            else:
                so = (
                    f"{region} meets {self._puzzle.describe(theirs)}, and equal regions never touch"
                )
                yield Insight(joins, [-line], Phrase("", so), 1, [*both, ("neighbours", None)])
        elif len(part.cells) + len(other.cells) > size:
            yield Insight(joins, [line], Phrase("", f"{region} would become too large"), 2)

    def _short_of_room(self, home: Cell, true: set[int], phrase: Phrase) -> Iterator[Insight]:
        """Yield a contradiction if the lines leave a clue fewer cells than it needs."""
        size = self.clues[home]
        reached, walls, uses = [home], [], [("numbers", Clue("number", *home))]
        for cell in reached:
            for line, other in self.sides[cell]:
                if line in true:
                    walls.append(line)
                elif self.clues.get(other, size) != size:
                    uses.append(("numbers", Clue("number", *other)))
                elif other not in reached:
                    reached.append(other)
            if len(reached) >= size:
                return
        yield Insight(walls, [], phrase, 2 + len(reached) / 2, list(dict.fromkeys(uses)))

    def of_unnumbered(self, start: Cell, true: set[int]) -> Iterator[Insight]:
        """Yield a contradiction if a region with no clue is closed in beside one of its size."""
        part = self._part_at(start, true)
        if not part.exits and start == min(part.cells) and not self._clue_in(part):
            closed = part._replace(joins=part.joins + part.walls)
            yield from self._beside_its_like(closed, len(part.cells), [], true)

    def _beside_its_like(
        self, part: _Part, size: int, uses: list[tuple[str, Clue | None]], true: set[int]
    ) -> Iterator[Insight]:
        """Yield a contradiction if a line parts a region from another that must be as large."""
        seen = set(part.cells)
        for cell, wall in part.beyond.items():
            if cell in seen or self.clues.get(cell, size) != size:
                continue
            other = self._part_at(cell, true)
            seen |= other.cells
            theirs, premises = self._clue_in(other), [*part.joins, *other.joins, wall]
            if theirs and self.clues[theirs.cell] == size:
                more: list[tuple[str, Clue | None]] = [("numbers", theirs)]
            elif not other.exits and len(other.cells) == size:
                premises, more = premises + other.walls, []
            else:
                continue
            broken = f"two regions of {plural(size, 'cell')} {{touch}} {{at cell}}"
            phrase = Phrase(broken, cells=[self._puzzle.answer_layout.of_cell(cell)])
            yield Insight(premises, [], phrase, 2, [*uses, ("neighbours", None), *more])
