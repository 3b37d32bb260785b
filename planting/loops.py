"""Random loops, and the regions that they enclose."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random

from ..core.board import Board, board_of
from ..core.geometry import EMPTY, FILLED, RING, Cell, Rows
from ..core.layout import Lattice, Layout
from ..errors import OptionError


def winding_region(board: Board, random: Random, share: float = 0.65) -> set[Cell]:
    """Return cells with one loop round them. They grow like a tree, to a `share` of the board."""
    cells = board.cells
    inside, waiting = set[Cell](), random.sample(cells, min(1, len(cells)))
    # On a 2x2 board that share is always an L, whose numbers fit another L too.
    wanted = share * len(cells) if len(cells) > 4 else random.randint(1, 4)
    while waiting and len(inside) < wanted:
        r, c = cell = waiting.pop(random.randrange(len(waiting)))
        ring = [(r + down, c + right) in inside for down, right in RING]
        # The region must meet the cell in one arc, or else taking the cell would enclose a hole.
        is_simple = sum(a != b for a, b in zip(ring, ring[1:] + ring[:1])) <= 2
        is_thin = sum(ring[::2]) < 2
        if cell not in inside and is_simple and (is_thin or random.random() < 0.15):
            inside.add(cell)
            waiting += board.neighbours(cell)
    return inside


def random_loop(layout: Layout, random: Random, share: float = 0.65) -> Rows:
    """Return a drawing with a loop that winds over the board, round a `share` of it."""
    assert isinstance(layout, Lattice)
    if not layout.faces:
        raise OptionError("a loop through cells needs two rows and two columns")
    # The faces are a board of their own, and the loop goes round a region of that.
    height, width = (len(set(indices)) for indices in zip(*layout.faces))
    region = winding_region(board_of(height, width), random, share)
    inside = {layout.faces[r * width + c] for r, c in region}
    parts_two = (sum(x in inside for x in layout.beside(at)) == 1 for at in layout.places)
    return layout.rows("".join(FILLED if is_line else EMPTY for is_line in parts_two))


def drawing_of(layout: Layout, paths: Iterable[Sequence[Cell]]) -> Rows:
    """Return the drawing that has these paths from centre to centre."""
    links = {Board.between(*pair) for path in paths for pair in pairwise(path)}
    return layout.rows("".join(FILLED if at in links else EMPTY for at in layout.places))
