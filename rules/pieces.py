"""Pieces of stated sizes."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from random import Random

from ..core.clue import Violation
from ..core.geometry import UNKNOWN, Cell, Rows, distances, place
from ..core.puzzle import Puzzle, Solution
from ..encoder.constraints import Guard
from ..encoder.model import Model
from ..errors import plural
from ..kind.cell_layers import Numbers
from ..kind.rule import Rule
from .contacts import CONTACTS

Beside = Callable[[Cell], list[Cell]]

# Sizes of pieces that get layers. A smaller one needs none, and a larger has too many.
_LAYERED, _LAYERED_IF_HEAVY = range(4, 60), range(4, 100)


class SizedPieces(Rule):
    """Each of an answer's `pieces` holds one of the numbers, which is its size."""

    noun: str

    def __init__(self, sizes: Numbers) -> None:
        self.sizes = sizes

    @abstractmethod
    def pieces(self, rows: Rows) -> list[list[Cell]]:
        """The cells of each piece, in reading order."""

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        return self.misfits(puzzle, self.pieces(rows))

    def misfits(self, puzzle: Puzzle, pieces: list[list[Cell]]) -> Iterator[Violation]:
        """The pieces that have no clue, several, or another size."""
        clues = self.sizes.entries(puzzle)
        for piece in pieces:
            held = [clues[x] for x in piece if x in clues]
            if held in ([UNKNOWN], [len(piece)]):
                continue
            has = (
                f"{plural(len(piece), 'cell')}, not {held[0]}"
                if len(held) == 1
                else plural(len(held), "clue")
            )
            places = tuple(map(puzzle.answer_layout.of_cell, piece))
            yield Violation(self.name, f"the {self.noun} at {place(piece[0])} has {has}", places)

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        """A clue stays where it is, if it can."""
        old, pieces = self.sizes.entries(puzzle), self.pieces(rows)
        homes = (random.choice([x for x in piece if x in old] or piece) for piece in pieces)
        return self.sizes.with_entries(puzzle, dict(zip(homes, map(len, pieces))))

    def moves(self, puzzle: Puzzle, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """A piece's clue moves to this place, or beside it."""
        layout = puzzle.answer_layout
        near = [at] if layout.has_only_cells else layout.board.cells_at(at)
        for piece in self.pieces(rows):
            for cell in piece:
                if cell in near:
                    others = {x: n for x, n in self.sizes.entries(puzzle).items() if x not in piece}
                    yield Solution(
                        self.sizes.with_entries(puzzle, others | {cell: len(piece)}), rows
                    )


def state_piece(
    model: Model, rule: str, home: Cell, onward: Beside, size: int | None, when: Guard
) -> dict[Cell, int]:
    """A variable for each cell that the piece at `home` could reach, `size` of which are true.

    `onward` gives the neighbours that it may take. Without a size, or with a large one, these
    clauses do not yet keep the piece whole.
    """
    limit = size if size and model.has_fixed_clues else len(model.cells)
    away = distances(home, onward, limit)
    model.reserve(8 * len(away))
    own = dict(zip(away, model.declare("pieces", list(away), partial(_belongs, home))))
    reached = ([-own[x], *(own[y] for y in onward(x) if y in own)] for x in away if x != home)
    model.require(rule, [[own[home]], *reached])
    if size is not None:
        model.require(rule, [[-own[x]] for x in away if away[x] >= size], when)
        model.count(rule, [own[x] for x in away if away[x] < size], size, size, when)
        layered = _LAYERED_IF_HEAVY if CONTACTS in model.redundant else _LAYERED
        if size in layered and model.shortcut_clues([size]):
            _state_layers(model, rule, own, away, onward, size)
    return own


def _state_layers(
    model: Model,
    rule: str,
    own: Mapping[Cell, int],
    away: Mapping[Cell, int],
    onward: Beside,
    size: int,
) -> None:
    """Each cell is fewer than `size` steps from home, along the piece.

    So a solver sees at once that a way round is too long. All ways to a cell are of one parity.
    """
    model.reserve(2 * size * len(own))
    keys = [(x, steps) for x in own for steps in range(away[x], size - 2, 2) if away[x]]
    within = dict(zip(keys, model.declare("reach", keys, partial(_is_within, next(iter(own))))))
    clauses = []
    for cell in list(own)[1:]:
        before = [x for x in onward(cell) if x in own]
        for steps in range(away[cell], size, 2):
            here = within.get((cell, steps), own[cell])
            nearer = (within.get((x, steps - 1), own[x]) for x in before if away[x] < steps)
            clauses.append([-here, *nearer])
            if here != own[cell]:
                clauses.append([-here, within.get((cell, steps + 2), own[cell])])
    model.require(rule, clauses)


def _belongs(home: Cell, cell: Cell) -> str:
    return f"{place(cell)} belongs to the piece at {place(home)}"


def _is_within(home: Cell, key: tuple[Cell, int]) -> str:
    return f"{_belongs(home, key[0])}, and is at most {key[1]} steps from there"
