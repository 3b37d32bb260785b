"""Tapa: one wall of shaded cells, whose runs round each clue are given."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, compress, permutations, product
from random import Random
from typing import Any

from ..core.checking import pieces
from ..core.geometry import DIAGONALS, EMPTY, FILLED, RING, UNKNOWN, Cell, Rows
from ..core.puzzle import Puzzle, Solution
from ..kind.addresses import Address, Cells
from ..kind.kind import Kind, deferred
from ..kind.labels import NumberLists
from ..kind.making import Request, draw
from ..kind.rule import SHADED
from ..notation.codes import BASE_36, Code, Tokens, blanks
from ..rules.counting import Clear
from ..rules.shading import NoSquare, OnePiece
from ..rules.tables import ByTable


class Tapa(Kind):
    """`numbers` has a list such as [1, 3] in each cell with a clue, and None in the others.

    A `?` in a list is a run of any length. As on puzz.link, a `?` alone also allows no run at all.
    """

    kind = "tapa"
    task = "shade some cells"
    numbers: NumberLists = NumberLists(most=8, longest=4)
    rules = deferred(
        lambda: (
            RunsAround(Tapa.numbers),
            Clear("unshaded clues", Tapa.numbers, "a clue is never shaded"),
            OnePiece(SHADED),
            NoSquare(SHADED),
        )
    )

    is_spaced = True
    address = deferred(lambda: Address("tapa", Cells(Tapa.numbers, _list_code())))

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """The wall grows from one cell like a tree, with a loop now and then."""
        board, random = request.board, request.random
        wall, front = set[Cell](), [random.choice(board.cells)]
        while front and len(wall) < _WALL * len(board.cells):
            r, c = cell = front.pop(random.randrange(len(front)))
            squares = ({(r + a, c), (r, c + b), (r + a, c + b)} for a, b in DIAGONALS)
            closes_a_loop = len(wall.intersection(board.neighbours(cell))) > 1
            if cell in wall or any(square <= wall for square in squares):
                continue
            if not closes_a_loop or random.random() < _LOOPS:
                wall.add(cell)
                front += board.neighbours(cell)
        return cls.blank(request).with_clues(draw(wall, board.height, board.width), request)


_WALL = 0.55  # the share of a new puzzle's cells that are shaded, at most
_LOOPS = 0.15  # the chance that the wall takes in a cell at which it meets itself


class RunsAround(ByTable):
    """A clue's numbers are the lengths of the shaded runs in the ring of eight cells round it."""

    def __init__(self, numbers: NumberLists) -> None:
        text = (
            "a clue gives the lengths of the shaded runs in the eight cells round it, in any order"
        )
        super().__init__(numbers, text)

    def cells(self, puzzle: Puzzle, home: Cell) -> list[Cell]:
        return puzzle.board.reached(home, RING)

    def allowed(self, puzzle: Puzzle, home: Cell, entry: Any) -> Iterator[str]:
        """A ring that leaves the board is a whole one whose cells out there are unshaded."""
        on_board = [puzzle.board.has((home[0] + a, home[1] + b)) for a, b in RING]
        for ring in _rings(entry):
            if all(is_on or symbol == EMPTY for is_on, symbol in zip(on_board, ring)):
                yield "".join(compress(ring, on_board))

    def is_met(self, puzzle: Puzzle, rows: Rows, home: Cell, entry: Any) -> bool:
        found, stated = _runs_round(puzzle, rows, home), [x for x in entry if x != UNKNOWN]
        return len(found) == len(entry) and not Counter(stated) - Counter(found)

    def entry_for(self, puzzle: Puzzle, rows: Rows, home: Cell, random: Random) -> list[int]:
        return sorted(_runs_round(puzzle, rows, home))


def _runs_round(puzzle: Puzzle, rows: Rows, home: Cell) -> list[int]:
    """For the check: return the size of each shaded piece in the ring round a cell, or [0]."""
    shaded = [(r, c) for r, c in puzzle.board.around(home) if rows[r][c] == FILLED]
    return [len(piece) for piece in pieces(shaded, puzzle.board.neighbours)] or [0]


@cache
def _rings(entry: tuple[int | str, ...]) -> list[str]:
    """For the constraints: return each ring of eight cells, clockwise, that has these runs.

    The runs are laid out in each order, each with a gap after it, and the ring is then turned.
    """
    rings = set()
    if entry in ((0,), (UNKNOWN,)):
        rings.add(EMPTY * 8)
    if entry in ((8,), (UNKNOWN,)):
        rings.add(FILLED * 8)
    choices = [range(1, 8) if length == UNKNOWN else [int(length)] for length in entry]
    for lengths in {order for chosen in product(*choices) for order in permutations(chosen)}:
        room = 8 - sum(lengths)
        for gaps in product(range(1, room + 1), repeat=len(lengths)):
            if sum(gaps) == room and 0 not in lengths:
                ring = "".join(FILLED * length + EMPTY * gap for length, gap in zip(lengths, gaps))
                rings.update(ring[turn:] + ring[:turn] for turn in range(8))
    return sorted(rings)


def _list_code() -> Code:
    """In an address, a single number is its digit, and a longer list is two digits in base 36.

    Those count on from 360 through all lists of two, three and four, in which 0 stands for `?`.
    """
    table: dict[str, Sequence[Any]] = {str(n): [(n,)] for n in range(9)}
    table |= {".": [(UNKNOWN,)], "9": [(1, 1, 1, 1)], **blanks("g")}
    lists = (product(range(base), repeat=length) for length, base in ((2, 6), (3, 4), (4, 2)))
    for number, digits in enumerate(chain.from_iterable(lists), 360):
        token = BASE_36[number // 36] + BASE_36[number % 36]
        table[token] = [tuple(digit or UNKNOWN for digit in digits)]
    return Tokens(table)
