"""Icons: the small pictures that stand in cells. An icon is data, so plug-ins can add some."""

from typing import NamedTuple

from .colours import CARD, INK


class Icon(NamedTuple):
    """How to draw one thing in each view.

    `svg` is markup drawn round the point (0, 0), in a cell that is 26 units wide. Without any, the
    picture shows the `fancy` character, or else the `plain` one.
    """

    name: str
    #: Its character in ASCII, its character on a terminal, and its rich style there.
    plain: str
    fancy: str = ""
    style: str = "bold"
    svg: str = ""
    #: Whether it fills its cell with ink, so that text on it must be pale.
    is_dark: bool = False
    #: Whether it is a ring round a label, at which lines end.
    is_ring: bool = False

    def character(self, fancy: bool) -> str:
        """Return what stands for it on a terminal, or else in ASCII."""
        return (fancy and self.fancy) or self.plain


_OUTLINED = f'stroke="{INK}" stroke-linejoin="round"'
_RING = f'fill="{CARD}" stroke="{INK}" stroke-width="1.5"'
_WALL = f'<path d="M-12.7 -12.7h25.4v25.4h-25.4z" fill="{INK}"/>'
_TREE = (
    '<path d="M0 0v10" stroke="#7a5230" stroke-width="3"/><circle cy="-3" r="7.5" fill="#2f8f5b"/>'
)
_BULB = (
    f'<path d="M-3 4v5h6v-5" fill="#aab0b8" {_OUTLINED}/>'
    f'<circle cy="-2.5" r="7" fill="#ffd43b" {_OUTLINED}/>'
)
_STAR = (
    '<path d="M0 -9.5L2.6 -2.7L9.9 -2.3L4.2 2.3L6.1 9.3L0 5.3L-6.1 9.3L-4.2 2.3L-9.9 -2.3'
    f'L-2.6 -2.7z" fill="#f5b400" {_OUTLINED}/>'
)
_TENT = (
    f'<path d="M0 -9l10 17h-20z" fill="#f08c3a" {_OUTLINED}/><path d="M0 0l3 8h-6z" fill="{INK}"/>'
)
_MINE = (
    f'<path d="M-9 0h18M0 -9v18M-6.5 -6.5l13 13m0 -13l-13 13" {_OUTLINED} stroke-width="2"/>'
    f'<circle r="6.5" fill="{INK}"/><circle cx="-2" cy="-2" r="1.5" fill="{CARD}"/>'
)
_BUILT_IN = (
    Icon("wall", "X", " ", "reverse", _WALL, is_dark=True),
    Icon("island", "o", svg=f'<circle r="11" {_RING}/>', is_ring=True),
    Icon("circle", "O", "○", svg=f'<circle r="8.5" {_RING}/>'),
    Icon("white pearl", "O", "○", svg=f'<circle r="8.5" {_RING}/>'),
    Icon("black pearl", "@", "●", svg=f'<circle r="9" fill="{INK}"/>'),
    Icon("tree", "T", "♣", "green", _TREE),
    Icon("bulb", "#", "☼", "bold yellow", _BULB),
    Icon("star", "#", "★", "bold yellow", _STAR),
    Icon("tent", "#", "▲", "bold red", _TENT),
    Icon("mine", "#", "✸", "bold red", _MINE),
)


def icon_named(name: str, letter: str) -> Icon:
    """Return the built-in icon with this name, or else one that just shows a letter."""
    return next((icon for icon in _BUILT_IN if icon.name == name), Icon(name, letter))
