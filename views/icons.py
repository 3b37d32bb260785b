"""The icons of the further kinds, as SVG. Each is drawn round the point (0, 0)."""

from .drawing import ARROWS
from .shapes import CARD, INK, centre, label

_OUTLINED = f'stroke="{INK}" stroke-linejoin="round"'
_SHAPES = {
    "wall": f'<path d="M-12.7 -12.7h25.4v25.4h-25.4z" fill="{INK}"/>',
    "tree": '<path d="M0 0v10" stroke="#7a5230" stroke-width="3"/>'
    '<circle cy="-3" r="7.5" fill="#2f8f5b"/>',
    "white pearl": f'<circle r="8.5" fill="{CARD}" stroke="{INK}" stroke-width="1.5"/>',
    "black pearl": f'<circle r="9" fill="{INK}"/>',
    "island": f'<circle r="11" fill="{CARD}" stroke="{INK}" stroke-width="1.5"/>',
    "bulb": f'<path d="M-3 4v5h6v-5" fill="#aab0b8" {_OUTLINED}/>'
    f'<circle cy="-2.5" r="7" fill="#ffd43b" {_OUTLINED}/>',
    "star": '<path d="M0 -9.5L2.6 -2.7L9.9 -2.3L4.2 2.3L6.1 9.3L0 5.3L-6.1 9.3L-4.2 2.3L-9.9 -2.3'
    f'L-2.6 -2.7z" fill="#f5b400" {_OUTLINED}/>',
    "tent": f'<path d="M0 -9l10 17h-20z" fill="#f08c3a" {_OUTLINED}/>'
    f'<path d="M0 0l3 8h-6z" fill="{INK}"/>',
    "mine": f'<path d="M-9 0h18M0 -9v18M-6.5 -6.5l13 13m0 -13l-13 13" {_OUTLINED} '
    f'stroke-width="2"/><circle r="6.5" fill="{INK}"/>'
    f'<circle cx="-2" cy="-2" r="1.5" fill="{CARD}"/>',
}


def icon(r: int, c: int, name: str) -> str:
    """One icon in a cell."""
    return _in_cell(r, c, _SHAPES[name])


def split_cell(r: int, c: int, text: str) -> str:
    """Two sums on a wall, as in `16\\7`: down below the diagonal, and across above it."""
    down, _, across = text.partition("\\")
    sums = label(-5.5, 5.5, down, CARD) + label(5.5, -6.5, across, CARD)
    diagonal = f'<path d="M-13 -13l26 26" stroke="{CARD}" stroke-width=".7"/>'
    return _in_cell(r, c, f'{diagonal}<g font-size="9">{sums}</g>')


def with_arrow(r: int, c: int, text: str) -> str:
    """A number with its arrow, which is above it or on its right."""
    way = ARROWS.index(text[-1])
    (x, y), at = ((0, 3.5), "0 -8") if way % 2 else ((-3, 0.5), "8 0")
    arrow = f'd="M0 8v-15m-2.5 4l2.5 -4l2.5 4" fill="none" {_OUTLINED} stroke-width="1.3"'
    number = (
        f'<g font-size="{16 - 2 * len(text) + 2}" font-weight="bold">{label(x, y, text[:-1])}</g>'
    )
    return _in_cell(r, c, f'{number}<path transform="translate({at}) rotate({90 * way})" {arrow}/>')


def _in_cell(r: int, c: int, markup: str) -> str:
    return '<g transform="translate({} {})">{}</g>'.format(*centre(r, c), markup)
