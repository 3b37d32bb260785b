"""An argument on a board, as SVG: what is supposed, what follows, and pencil marks."""

from collections.abc import Iterable

from .colours import CARD
from .drawing import Cell, Cells, Drawing
from .pencil import STRUCK, middle_of
from .shapes import box, label, marks_on
from .svg import layer

#: The colour of each part that a place can play.
ROLES = {"supposed": "#1971c2", "follows": "#0c8599", "broken": STRUCK, "open": "#f2b705"}


def tinted(picture: Drawing, places: Iterable[Cell], role: str) -> str:
    """Return the SVG that tints some places in their role's colour, and frames the cells."""
    colour, places = ROLES[role], list(places)
    cells = [(r, c) for r, c in places if not picture.is_lattice or r * c % 2]
    tint = "".join(box(picture, r, c, colour, inset=1) for r, c in cells)
    return f'<g class="{role}"><g opacity=".22">{tint}</g>{marks_on(picture, places, colour)}</g>'


def faintly(picture: Drawing, cells: Cells) -> str:
    """Symbols that the board does not have, and is only imagined with."""
    rows = list(map(list, picture.cells))
    for r, c, symbol in cells:
        rows[r][c] = symbol
    imagined = picture._replace(cells=list(map("".join, rows)))
    blanks = "".join(box(picture, r, c, CARD, inset=3) for r, c, _ in cells if picture.spells)
    return f'{blanks}<g opacity=".7">{layer(imagined, picture)}</g>'


def badges(picture: Drawing, places: Iterable[Cell], text: str, role: str) -> str:
    """A line's number at each of its places: at a cell's corner, or beside an edge."""
    parts = []
    for r, c in places:
        x, y = middle_of(picture, r, c)
        right = down = 7 if picture.on_corners else 12  # on a cell's very corner, it covers no clue
        if picture.is_lattice and (r + c) % 2:
            right, down = (0, 7) if r % 2 else (7, 0)
        sign = -1 if role == "broken" else 1  # the place may have a number too
        x, y = x + sign * right, y - sign * down
        parts.append(f'<circle cx="{x}" cy="{y}" r="4.5" fill="{ROLES[role]}"/>')
        parts.append(label(x, y - 2, text, CARD))
    return f'<g font-size="7" font-weight="bold">{"".join(parts)}</g>'
