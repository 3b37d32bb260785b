"""A division of the board into regions, with a variable for the size of each cell's region.

The answer is `Division`: a line parts two cells of different regions. Each cell has its region's
size as a binary number, which is equal across every edge without a line. Two mechanisms make that
number the true size, and neither caps it.

- A clue of a few cells *owns* its region, with a variable for each cell that it could reach. They
  are counted in unary, which a solver propagates well.
- Any other region has a spanning tree. Each cell adds up the cells of its subtree, and the root's
  sum is the size. Sums grow towards the root, so there is no cycle. All the cells of a region agree
  on which cell is its root, so there is only one tree in it.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import combinations

from ..core.board import Board
from ..core.checking import regions_between
from ..core.clue import Violation
from ..core.geometry import EMPTY, FILLED, Cell, Rows, distances, place
from ..core.puzzle import Puzzle
from ..encoder import binary
from ..encoder.constraints import Clause, Count, Subject, guarded
from ..encoder.model import Model
from ..kind.rule import ClueFree, StepWords
from ..kind.wording import Phrase, Situation
from .pieces import state_piece

_MOST_OWNED = 40  # cells; a clue for a larger region would have too many variables


class Regions:
    """The constraints of a division, under one rule's name. `sizes` has each cell's number.

    `clues` are sizes that are sure to hold. They only make the formula smaller and stronger.
    """

    def __init__(self, model: Model, rule: str, clues: Mapping[Cell, int]) -> None:
        self._model, self._rule, self._board = model, rule, model.layout.board
        self._clues = {cell: size for cell, size in clues.items() if size <= _MOST_OWNED}
        self._drawn = model.holding()
        #: The cells that may lie in a region with no small clue, by the size of their piece.
        self._room = self._room_for_trees()
        self._bits = max([*self._room.values(), *self._clues.values()]).bit_length()
        model.reserve(len(self._board.cells) * (40 + 110 * self._bits))
        self.sizes = {
            x: self._number(f"the size of the region of {place(x)}") for x in self._board.cells
        }

    def state(self) -> None:
        """State that each cell's number is the size of its region."""
        for edge, (a, b) in self._board.inner_edges.items():
            self._require(binary.equal_if(-self._drawn[edge], self.sizes[a], self.sizes[b]))
        owners: dict[Cell, list[int]] = {cell: [] for cell in self._board.cells}
        for home, size in self._clues.items():
            for cell, is_owned in self._state_owned(home, size).items():
                owners[cell].append(is_owned)
        self._state_trees(owners)

    def state_sizes_differ(self) -> None:
        """State that the regions on the two sides of each line differ in size."""
        for edge, (a, b) in self._board.inner_edges.items():
            witnesses = self._number(f"where the sizes at {place(a)} and {place(b)} differ")
            line = self._drawn[edge]
            self._require(binary.differ_if(line, self.sizes[a], self.sizes[b], witnesses))

    # ---- The regions of small clues

    def _state_owned(self, home: Cell, size: int) -> dict[Cell, int]:
        """Return, for each cell that a clue's region could reach, the variable that it does."""
        board, clues = self._board, self._clues

        @cache
        def onward(cell: Cell) -> list[Cell]:
            return [x for x in board.neighbours(cell) if clues.get(x, size) == size]

        own = state_piece(self._model, self._rule, home, onward, size, ())
        clauses: list[Clause] = []
        for cell, is_owned in own.items():
            clauses += guarded(binary.is_constant(self.sizes[cell], size), (is_owned,))
            for other in board.neighbours(cell):
                line = self._drawn[board.between(cell, other)]
                if other in own:
                    clauses += (-is_owned, line, own[other]), (-is_owned, -own[other], -line)
                else:
                    clauses.append((-is_owned, line))
        self._require(clauses)
        return own

    # ---- All other regions

    def _room_for_trees(self) -> dict[Cell, int]:
        free = {cell for cell in self._board.cells if cell not in self._clues}
        room: dict[Cell, int] = {}
        for cell in self._board.cells:
            if cell in free and cell not in room:
                piece = distances(
                    cell, lambda x: free.intersection(self._board.neighbours(x)), len(free)
                )
                room |= dict.fromkeys(piece, len(piece))
        return dict(sorted(room.items()))

    def _state_trees(self, owners: Mapping[Cell, Sequence[int]]) -> None:
        board, model, cells = self._board, self._model, list(self._room)
        pairs = [(x, y) for x in cells for y in board.neighbours(x) if y in self._room]
        is_child = dict(zip(pairs, model.declare("parents", pairs, _has_parent)))
        is_root = dict(zip(cells, model.declare("roots", cells, _is_root)))
        bits = {cell: self._room[cell].bit_length() for cell in cells}
        subtree = {
            x: self._number(f"the size of the subtree at {place(x)}", bits[x]) for x in cells
        }
        length = len(cells).bit_length()
        root = {x: self._number(f"the index of the root of {place(x)}", length) for x in cells}

        for index, cell in enumerate(cells):
            # A cell that no clue owns is a root, or has one parent across an edge with no line.
            others = [other for other in board.neighbours(cell) if other in self._room]
            roles = [is_root[cell], *(is_child[cell, other] for other in others)]
            clauses: list[Clause] = [(*roles, *owners[cell])]
            clauses += [(-a, -b) for a, b in combinations(roles, 2)]
            clauses += [(-role, -owner) for role in roles for owner in owners[cell]]
            for other in others:
                line = self._drawn[board.between(cell, other)]
                clauses += (
                    (-is_child[cell, other], -line),
                    (-is_child[cell, other], -is_child[other, cell]),
                )
                if other < cell:  # the region's first cell will do as its root
                    clauses.append((-is_root[cell], line))
                    clauses += binary.equal_if(-line, root[cell], root[other])
            clauses += guarded(binary.is_constant(root[cell], index), (is_root[cell],))
            clauses += binary.equal_if(is_root[cell], subtree[cell], self.sizes[cell])
            self._require(clauses)
            self._state_sum(cell, {other: is_child[other, cell] for other in others}, subtree)

    def _state_sum(
        self, cell: Cell, children: Mapping[Cell, int], subtree: Mapping[Cell, binary.Number]
    ) -> None:
        """A subtree has its own cell, and the subtree of each neighbour that is a child."""
        bits, name = len(subtree[cell]), f"the subtree at {place(cell)}"
        so_far = self._number(f"{name} with no child", bits) if children else subtree[cell]
        self._require(binary.is_constant(so_far, 1))
        for number, (other, is_child) in enumerate(children.items(), 1):
            is_last = number == len(children)
            total = (
                subtree[cell] if is_last else self._number(f"{name} up to neighbour {number}", bits)
            )
            carries = self._number(f"the carries of {name} for neighbour {number}", bits)
            self._require(list(binary.sum_if(is_child, so_far, subtree[other], total, carries)))
            so_far = total

    def _number(self, name: str, bits: int = 0) -> binary.Number:
        return self._model.declare("bits", range(bits or self._bits), partial(_is_set, name))

    def _require(self, clauses: Sequence[Clause]) -> None:
        self._model.require(self._rule, clauses)


def _is_set(number: str, bit: int) -> str:
    return f"bit {bit} of {number}"


def _has_parent(pair: tuple[Cell, Cell]) -> str:
    return f"{place(pair[0])} has {place(pair[1])} as its parent in its region's tree"


def _is_root(cell: Cell) -> str:
    return f"{place(cell)} is the root of its region's tree"


class Outlines(ClueFree):
    """The lines are the outlines of regions: the frame is drawn, and no line has a loose end.

    A line that lies within one region without a loose end is left to the rule about the regions.
    """

    name, text = "lines", "the frame is drawn, and each other line parts two regions"
    words = {
        name: StepWords(
            "a line {has} a loose end {at cell}",
            "a line cannot end within a region",
            "a line would end within a region",
        )
    }

    def evident(self, puzzle: Puzzle) -> dict[Cell, str]:
        return dict.fromkeys(puzzle.board.frame, FILLED)

    def state(self, puzzle: Puzzle, model: Model) -> None:
        board, drawn = puzzle.board, model.holding()
        frame = [drawn[edge] for edge in board.frame]
        model.count(
            self.name, frame, len(frame), len(frame), subject=Subject("the frame's sides", "drawn")
        )
        inner = (corner for corner in board.corners if not board.is_on_frame(corner))
        stars = ([drawn[edge] for edge in board.edges_at(corner)] for corner in inner)
        goes_on = ((-line, *(x for x in star if x != line)) for star in stars for line in star)
        model.require(self.name, goes_on)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        layout = puzzle.answer_layout
        labels = {cell: i for i, region in enumerate(regions_between(rows)) for cell in region}
        for y, x in layout.places:
            before, after = Board.cells_at((y, x))
            parts_two = labels.get(before) != labels.get(after)
            if (rows[y][x] == EMPTY) == parts_two:
                fault = "is left out" if parts_two else "is drawn, but parts nothing"
                yield Violation(self.name, f"{layout.name((y, x))} {fault}", ((y, x),))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if isinstance(situation.constraint, Count):
            return Phrase("the frame {has} a gap", "the board has a frame")
        return None
