"""Ornaments: the strokes, blots and letters of which a drawn clue's picture is made.

Lengths are in cells, and the middle of cell (r, c) is the point (r, c).
"""

from collections.abc import Sequence
from typing import NamedTuple

from .colours import INK

Point = tuple[float, float]


class Stroke(NamedTuple):
    """A line through some points, with round ends."""

    points: Sequence[Point]
    colour: str = INK
    width: float = 0.04


class Blot(NamedTuple):
    """A disc, or else a square, of this `width`."""

    centre: Point
    width: float
    fill: str
    outline: str = "none"
    is_square: bool = False


class Lettering(NamedTuple):
    """A text round a point."""

    centre: Point
    text: str
    height: float = 0.5


class Outline(NamedTuple):
    """A dashed line within the border of some cells, with a text in the first one's corner."""

    cells: Sequence[tuple[int, int]]
    text: str = ""


Ornament = Stroke | Blot | Lettering | Outline
