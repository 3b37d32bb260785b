"""Mosaic, or Fill-a-Pix: each number counts the shaded cells in its block of nine."""

from typing import Self

from ..core.geometry import Cell
from ..core.puzzle import Puzzle, Solution
from ..kind.cell_layers import Numbers
from ..kind.kind import Kind, deferred
from ..kind.making import Request, draw
from ..kind.rule import SHADED
from ..notation.game_ids import runs_of_blanks, size_in
from ..rules.counting import CountIn


class Mosaic(Kind):
    """`numbers` has a row of numbers for each row of cells, with None where there is none."""

    kind = "mosaic"
    task = "shade some cells"
    numbers: Numbers = Numbers(0, 9)
    rules = deferred(
        lambda: (
            CountIn(
                Mosaic.numbers,
                _block,
                SHADED,
                "a number counts the shaded ones among its own cell and the eight around it",
            ),
        )
    )

    titles = ("fill a pix", "mosaik", "nurie")
    game = "mosaic"

    def most_conflicts(self) -> int:
        return 1

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        return cls(numbers=runs_of_blanks(description, *size_in(parameters, r"(h\d)?"), r"\d"))

    def is_from_game(self) -> bool:
        """No number passes its block's size, or differs from a neighbour by more than a line."""
        known = Mosaic.numbers.known(self)
        return len(known) < len(self.board.cells) and all(
            number <= len(_block(self, cell))
            and all(abs(known.get(x, number) - number) <= 3 for x in self.board.neighbours(cell))
            for cell, number in known.items()
        )

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """Noise is blurred into blots, as in a picture."""
        blank, random = cls.blank(request), request.random
        noise = {cell: random.gauss(0, 1) for cell in blank.board.cells}
        shaded = {
            cell for cell in noise if sum(noise[x] for x in _block(blank, cell)) + noise[cell] > 0
        }
        return blank.with_clues(draw(shaded, blank.height, blank.width), request)


def _block(puzzle: Puzzle, cell: Cell) -> list[Cell]:
    return sorted([cell, *puzzle.board.around(cell)])
