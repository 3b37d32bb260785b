"""Text that stays legible on any colour."""

from __future__ import annotations


def luminance(colour: str) -> float:
    """How light `#rrggbb` looks, from 0 to 1, by WCAG's formula."""
    parts = (part / 255 for part in bytes.fromhex(colour[1:]))
    red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def ink_on(colour: str) -> str:
    """Black or white, whichever has the greater contrast. That is always at least 4.5 to 1."""
    return "#000000" if luminance(colour) > 0.179 else "#ffffff"
