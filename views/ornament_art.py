"""Ornaments as SVG."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product

from .colours import INK
from .drawing import SIDES, Cell
from .ornaments import Blot, Lettering, Ornament, Outline, Point, Stroke
from .shapes import CELL, centre, label


def ornaments(items: Sequence[Ornament], has_cages: bool) -> Iterator[str]:
    """Yield the markup of each. An outline lies further in where it meets an earlier one."""
    outlined: list[Cell] = []
    for item in items:
        if isinstance(item, Stroke):
            points = " ".join("{:g},{:g}".format(*_at(point)) for point in item.points)
            pen = f'stroke="{item.colour}" stroke-width="{item.width * CELL:g}"'
            ends = 'stroke-linecap="round" stroke-linejoin="round"'
            yield f'<polyline points="{points}" fill="none" {pen} {ends}/>'
        elif isinstance(item, Blot):
            (x, y), half = _at(item.centre), item.width * CELL / 2
            box = f'x="{x - half:g}" y="{y - half:g}" width="{2 * half:g}" height="{2 * half:g}"'
            paint = f'fill="{item.fill}" stroke="{item.outline}"'
            yield f'<rect {box} rx="{0 if item.is_square else half:g}" {paint}/>'
        elif isinstance(item, Lettering):
            (x, y), size = _at(item.centre), item.height * CELL
            text = label(x, round(y - 4.5 + 0.36 * size, 1), item.text)
            yield f'<g font-size="{size:g}">{text}</g>'
        else:
            yield _outline(item, has_cages + max(map(outlined.count, item.cells)))
            outlined += item.cells


def lie_outside(items: Sequence[Ornament], height: int, width: int) -> bool:
    """Return whether some lettering needs a margin round the board."""
    centres = (item.centre for item in items if isinstance(item, Lettering))
    return any(not (-0.5 < r < height - 0.5 and -0.5 < c < width - 0.5) for r, c in centres)


def _at(point: Point) -> Point:
    return round((point[1] + 0.5) * CELL, 1), round((point[0] + 0.5) * CELL, 1)


def _outline(item: Outline, depth: int) -> str:
    cells, first, inset = set(item.cells), min(item.cells), 2.5 + 1.5 * depth
    edges = {
        (2 * r + 1 + a, 2 * c + 1 + b)
        for (r, c), (a, b) in product(cells, SIDES)
        if (r + a, c + b) not in cells
    }
    parts = (outline_in(x, edges, bool(item.text) and x == first, inset) for x in sorted(cells))
    x, y = first[1] * CELL + inset + 0.5, first[0] * CELL + inset + 1.5
    return f'{"".join(parts)}<g font-size="7">{label(x, y, item.text, INK, "start")}</g>'


def outline_in(
    cell: Cell, edges: Collection[Cell], has_corner: bool, inset: float = 2.5, ink: str = INK
) -> str:
    """Return a cell's share of a cage's outline: from the middle of each side (a, b), both ways."""
    (left, top), y, x = centre(*cell), 2 * cell[0] + 1, 2 * cell[1] + 1
    half, steps = CELL // 2, []
    near = half - inset
    for (a, b), (p, q) in product(SIDES, SIDES):
        is_taken = has_corner and a + p == b + q == -1
        if (y + a, x + b) in edges and a * p + b * q == 0 and not is_taken:
            turns_out = (y + 2 * p + a, x + 2 * q + b) not in edges
            reach = near if (y + p, x + q) in edges else half + inset * turns_out
            steps.append(f"M{left + b * near} {top + a * near}l{q * reach} {p * reach}")
    pen = f'stroke="{ink}" stroke-width="0.6" stroke-linecap="round"'
    dashes = 'stroke-dasharray="1.5 2" stroke-dashoffset=".75"'
    return f'<path d="{"".join(steps)}" {pen} {dashes}/>'
