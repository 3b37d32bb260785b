"""Colours: text that stays legible on any, and values for those that nobody has chosen."""

from colorsys import hsv_to_rgb
from string import ascii_letters, digits

from ..errors import OptionError, quoted

#: Styles on a terminal. What a solver has written is in pencil.
MARKED, NOTED, PENCIL = "bold white on red", "white on #5f87af", "green"
#: The colours of an SVG picture: its ground, its clues, its lines, and the two sorts of highlight.
CARD, INK, FAINT, MARK, NOTE = "#fcfcf9", "#22262b", "#7a828c", "#e8590c", "#9c36b5"


def luminance(colour: str) -> float:
    """How light `#rrggbb` looks, from 0 to 1, by WCAG's formula."""
    parts = (part / 255 for part in bytes.fromhex(colour[1:]))
    red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def ink_on(colour: str) -> str:
    """Black or white, whichever has the greater contrast. That is always at least 4.5 to 1."""
    return "#000000" if luminance(colour) > 0.179 else "#ffffff"


# ---- Names and values for colours that nobody has chosen.

#: Each name that a colour can have.
NAMES = ascii_letters + digits
MOST_COLOURS = len(NAMES)
# Okabe and Ito's set, which people with the common kinds of colour blindness can tell apart.
_FIRST = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#f0e442")


def colour(index: int) -> str:
    """The value of an index from 0. Later ones are spread round the colour circle."""
    if index < len(_FIRST):
        return _FIRST[index]
    parts = hsv_to_rgb(index * 0.381966 % 1, (0.9, 0.45)[index % 2], (0.95, 0.7, 0.45)[index % 3])
    return "#" + bytes(round(255 * part) for part in parts).hex()


def checked_count(count: int) -> int:
    """A number of colours that a user asks for, if so many can have names."""
    if count not in range(1, MOST_COLOURS + 1):
        raise OptionError(f"expected from 1 to {MOST_COLOURS} colours, not {quoted(count)}")
    return count


def palette(count: int) -> dict[str, str]:
    """Return a number of distinct colours, named a, b, c and so on."""
    return {name: colour(index) for index, name in enumerate(NAMES[:count])}
