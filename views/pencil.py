"""Pencil marks, as SVG."""

from math import ceil

from .colours import FAINT
from .drawing import Cell, Drawing
from .shapes import CELL, centre, label, patch

STRUCK = "#e03131"
_MOST_MARKS = 26  # symbols; with more, the marks would be too small to read


def pencilled(picture: Drawing, at: Cell, own: str, every: str, is_struck: bool = False) -> str:
    """Some of `every` symbol, small and each in its own part of a place."""
    (left, top), ink = middle_of(picture, *at), STRUCK if is_struck else FAINT
    if picture.is_lattice:
        return "" if is_struck else _bridge(left, top, own)
    if len(every) > _MOST_MARKS:
        return ""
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
            parts.append(
                label(x, y - 4.5 + step * 0.38, picture.written(symbol).replace(".", "·"), ink)
            )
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


def middle_of(picture: Drawing, r: int, c: int) -> tuple[int, int]:
    """Return where one of a picture's places lies."""
    return (c * CELL // 2, r * CELL // 2) if picture.is_lattice else centre(r, c)
