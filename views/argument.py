"""An argument on a board, as SVG: what is supposed, what follows, and pencil marks."""

from collections.abc import Iterable
from math import ceil

from .colours import CARD, FAINT
from .drawing import Cell, Cells, Drawing
from .shapes import CELL, box, centre, label, marks_on, patch
from .svg import layer

#: The colour of each part that a place can play.
ROLES = {"supposed": "#1971c2", "follows": "#0c8599", "broken": "#e03131", "open": "#f2b705"}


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
        x, y = _middle(picture, r, c)
        right = down = 7 if picture.on_corners else 12  # on a cell's very corner, it covers no clue
        if picture.is_lattice and (r + c) % 2:
            right, down = (0, 7) if r % 2 else (7, 0)
        sign = -1 if role == "broken" else 1  # the place may have a number too
        x, y = x + sign * right, y - sign * down
        parts.append(f'<circle cx="{x}" cy="{y}" r="4.5" fill="{ROLES[role]}"/>')
        parts.append(label(x, y - 2, text, CARD))
    return f'<g font-size="7" font-weight="bold">{"".join(parts)}</g>'


def pencilled(picture: Drawing, at: Cell, own: str, every: str, is_struck: bool = False) -> str:
    """Some of `every` symbol, small and each in its own part of a place."""
    (left, top), ink = _middle(picture, *at), ROLES["broken"] if is_struck else FAINT
    if picture.is_lattice:
        return "" if is_struck else _bridge(left, top, own)
    side, parts = max(3, ceil(len(every) ** 0.5)), []
    margin, shift = (10, 2.5) if picture.captions else (4, 0)
    step, lines = (CELL - margin) / side, ceil(len(every) / side)
    for symbol in own:
        down, across = divmod(every.index(symbol), side)
        x = round(left + (across - (side - 1) / 2) * step, 1)
        y = round(top + (down - (lines - 1) / 2) * step + shift, 1)
        if colour := (picture.palette or {}).get(symbol):
            parts.append(patch(x, y, 5, 5, colour, 1))
        else:
            parts.append(label(x, y - 4.5 + step * 0.38, symbol.replace(".", "·"), ink))
        parts += (
            [f'<path d="M{x - 3} {y + 3}l6 -6" stroke="{ink}" stroke-width=".7"/>']
            if is_struck
            else []
        )
    return f'<g font-size="{step * 1.08:.1f}">{"".join(parts)}</g>'


def _bridge(x: int, y: int, own: str) -> str:
    """A dotted line where there is at least one, and a note where there is at most one."""
    if "." in own:
        note = "≠1" if own.strip(".-|") else "≤1"
        return f'<g font-size="7">{label(x, y - 2, note, FAINT)}</g>'
    line = f"M{x - 5} {y}h10" if "-" in own else f"M{x} {y - 5}v10"
    return f'<path d="{line}" stroke="{FAINT}" stroke-width="1.5" stroke-dasharray="2 2"/>'


def _middle(picture: Drawing, r: int, c: int) -> tuple[int, int]:
    return (c * CELL // 2, r * CELL // 2) if picture.is_lattice else centre(r, c)
