"""How setters draw each clue of a variant Sudoku. A *look* gives the ornaments of one figure."""

from collections.abc import Callable, Sequence
from math import dist
from typing import Any, Protocol

from .colours import CARD, INK
from .ornaments import Blot, Lettering, Ornament, Outline, Point, Stroke

GREY, _PEN = "#cfd2d6", "#8b9098"
_SIDES = (-1, 0), (0, 1), (1, 0), (0, -1)


class Drawn(Protocol):
    """What a look needs to know of a figure."""

    cells: tuple[tuple[int, int], ...]
    value: Any
    others: tuple[tuple[int, int], ...]


Look = Callable[[Drawn], Sequence[Ornament]]


# ---- Lines


def line(colour: str, width: float = 0.26) -> Look:
    """Return the look of a plain line. A value, where it has one, stands by its first step."""

    def look(figure: Drawn) -> list[Ornament]:
        value = [Lettering(_middle(figure.cells[:2]), str(figure.value), 0.25)]
        return [Stroke(figure.cells, colour, width), *(value if figure.value else ())]

    return look


def thermometer(colour: str) -> Look:
    """Return the look of a line with a bulb at its start."""
    return lambda figure: [Stroke(figure.cells, colour, 0.3), Blot(figure.cells[0], 0.8, colour)]


def between_circles(colour: str) -> Look:
    """Return the look of a thin line with a circle at each end."""

    def look(figure: Drawn) -> list[Ornament]:
        circles = (Blot(figure.cells[end], 0.8, CARD, colour) for end in (0, -1))
        return [Stroke(figure.cells, colour, 0.08), *circles]

    return look


def double_arrow(figure: Drawn) -> list[Ornament]:
    """A line between circles, with an arrow's head against each."""
    cells = figure.cells
    ends = (cells[1], cells[0]), (cells[-2], cells[-1])
    heads = (_head(near, _towards(end, near, 0.42), _PEN) for near, end in ends)
    return [*between_circles(_PEN)(figure), *heads]


def arrow(figure: Drawn) -> list[Ornament]:
    """An arrow from a circle, or from a pill of several cells."""
    cells, pill = figure.cells, [*(figure.others or figure.cells[:1])] * 2
    tip = _towards(cells[-1], cells[-2], -0.15)
    start = _towards(cells[0], cells[1], 0.4)
    shaft = Stroke([start, *cells[1:-1], tip], _PEN, 0.05)
    return [shaft, _head(cells[-2], tip, _PEN), Stroke(pill, _PEN, 0.84), Stroke(pill, CARD, 0.75)]


# ---- Between cells


def dot(is_black: bool) -> Look:
    """Return the look of a Kropki dot. One with an unusual value is larger, and shows that."""

    def look(figure: Drawn) -> list[Ornament]:
        middle = _middle(figure.cells)
        if figure.value is None:
            return [Blot(middle, 0.24, INK if is_black else CARD, INK)]
        number = Lettering(middle, str(figure.value), 0.26)
        return [Blot(middle, 0.34, _PEN if is_black else CARD, INK), number]

    return look


def letter(figure: Drawn) -> list[Ornament]:
    """The value, on the side between two cells."""
    middle = _middle(figure.cells)
    return [Blot(middle, 0.34, CARD), Lettering(middle, figure.value, 0.34)]


def less_than(figure: Drawn) -> list[Ornament]:
    """A sign between two cells, which points at the first."""
    middle, (first, second) = _middle(figure.cells), figure.cells
    return [Blot(middle, 0.4, CARD), _head(second, _towards(middle, first, 0.09), INK)]


def quadruple(figure: Drawn) -> list[Ornament]:
    """A circle of digits on a corner."""
    (r, c), digits = _middle(figure.cells), list(map(str, figure.value))
    lines = [(0.0, digits)] if len(digits) < 3 else [(-0.1, digits[:2]), (0.1, digits[2:])]
    texts = (Lettering((r + shift, c), " ".join(own), 0.21) for shift, own in lines)
    return [Blot((r, c), 0.56, CARD, INK), *texts]


# ---- In cells


def blot(is_square: bool) -> Look:
    """Return the look of a grey square or disc."""
    return lambda figure: [Blot(figure.cells[0], 0.74, GREY, is_square=is_square)]


def tint(colour: str) -> Look:
    """Return the look of coloured cells. Let the colour be translucent."""
    return lambda figure: [Blot(x, 0.96, colour, is_square=True) for x in figure.cells]


def clone(figure: Drawn) -> list[Ornament]:
    """Two tinted shapes, each with its outline."""
    cells = (*figure.cells, *figure.others)
    tints = (Blot(cell, 0.96, "#80808033", is_square=True) for cell in cells)
    return [*tints, Outline(figure.cells), Outline(figure.others)]


def extreme(is_maximum: bool) -> Look:
    """Return the look of a grey cell with four signs, which point at the lower digit."""

    def look(figure: Drawn) -> list[Ornament]:
        (r, c), tip, back = figure.cells[0], *((0.45, 0) if is_maximum else (0.33, 1))
        signs = (
            _head((r + a * back, c + b * back), (r + a * tip, c + b * tip), _PEN, 0.11)
            for a, b in _SIDES
        )
        return [Blot((r, c), 0.96, "#80808033", is_square=True), *signs]

    return look


def cage(figure: Drawn) -> list[Ornament]:
    """A dashed cage, with its sum if it has one."""
    return [Outline(figure.cells, str(figure.value or ""))]


def pencil_marks(figure: Drawn) -> list[Ornament]:
    """Small digits at the foot of a cell."""
    (r, c), gap = figure.cells[0], " " if max(figure.value) > 9 else ""
    digits = gap.join(map(str, figure.value))
    return [Lettering((r + 0.35, c), digits, min(0.24, 1.4 / len(digits)))]


# ---- Outside the board


def number(frame: str = "") -> Look:
    """Return the look of a number outside the board. Its `frame` is a "circle" or a "square"."""

    def look(figure: Drawn) -> list[Ornament]:
        at = figure.others[0]
        framing = [Blot(at, 0.76, CARD, INK, frame == "square")] if frame else []
        return [*framing, Lettering(at, str(figure.value), 0.44)]

    return look


def little_killer(figure: Drawn) -> list[Ornament]:
    """A number with an arrow along its diagonal."""
    at, first = figure.others[0], figure.cells[0]
    tail, tip = _towards(at, first, 0.3), _towards(at, first, 0.6)
    return [Lettering(at, str(figure.value), 0.4), Stroke([tail, tip]), _head(tail, tip, INK, 0.11)]


def _middle(points: Sequence[Point]) -> Point:
    return sum(r for r, _ in points) / len(points), sum(c for _, c in points) / len(points)


def _towards(start: Point, goal: Point, length: float) -> Point:
    share = length / dist(start, goal)
    return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share


def _head(tail: Point, tip: Point, colour: str, length: float = 0.18) -> Stroke:
    """Return the head of an arrow that comes from `tail`."""
    r, c = _towards(tip, tail, length)
    down, across = 0.8 * (r - tip[0]), 0.8 * (c - tip[1])
    return Stroke([(r + across, c - down), tip, (r - across, c + down)], colour, 0.05)
