"""What stands in one cell, as SVG: an icon, a pair of sums, a list, or a number with an arrow."""

from .colours import CARD, INK
from .drawing import ARROWS
from .icons import Icon
from .shapes import centre, label


def icon(r: int, c: int, shown: Icon) -> str:
    """Return one icon in a cell."""
    return _in_cell(r, c, shown.svg or label(0, 0, shown.character(fancy=True)))


def split_cell(r: int, c: int, text: str) -> str:
    """Two sums on a wall, as in `16\\7`: down below the diagonal, and across above it."""
    down, _, across = text.partition("\\")
    sums = label(-5.2, 5, down, CARD) + label(5.2, -6.5, across, CARD)
    diagonal = f'<path d="M-13 -13l26 26" stroke="{CARD}" stroke-width=".7"/>'
    return _in_cell(r, c, f'{diagonal}<g font-size="9">{sums}</g>')


def with_arrow(r: int, c: int, text: str) -> str:
    """A number with its arrow, which is above it or on its right."""
    way = ARROWS.index(text[-1])
    (x, y), at = ((0, 3.5), "0 -8") if way % 2 else ((-3, 0.5), "8 0")
    pen = f'fill="none" stroke="{INK}" stroke-linejoin="round" stroke-width="1.3"'
    arrow = f'd="M0 8v-15m-2.5 4l2.5 -4l2.5 4" {pen}'
    number = (
        f'<g font-size="{16 - 2 * len(text) + 2}" font-weight="bold">{label(x, y, text[:-1])}</g>'
    )
    return _in_cell(r, c, f'{number}<path transform="translate({at}) rotate({90 * way})" {arrow}/>')


def number_list(r: int, c: int, digits: str, ink: str) -> str:
    """Return two to four small numbers, spread over a cell."""
    spots = {
        2: ((-5, -5), (5, 5)),
        3: ((-6, -5), (0, 6), (6, -5)),
        4: ((0, -7), (7, 0), (0, 7), (-7, 0)),
    }[len(digits)]
    numbers = "".join(label(x, y - 0.5, digit, ink) for (x, y), digit in zip(spots, digits))
    return _in_cell(r, c, f'<g font-size="{14 - len(digits)}" font-weight="bold">{numbers}</g>')


def _in_cell(r: int, c: int, markup: str) -> str:
    return '<g transform="translate({} {})">{}</g>'.format(*centre(r, c), markup)
