"""An SVG as a PNG image, by resvg, which is part of the `pictures` extra."""

import re

from ..errors import missing_extra

_ZOOM = 3  # so that a cell has 78 pixels, which prints sharply
_MOST_PIXELS = 10_000  # a side


def as_png(svg: str) -> bytes:
    """Return the image of one of pencilsat's SVG documents."""
    try:
        from resvg_py import svg_to_bytes
    except ImportError:
        raise missing_extra("writing PNG", "pictures") from None
    sides = [int(side) for side in re.findall(r'(?:width|height)="(\d+)"', svg[:200])[:2]]
    scale = min(_ZOOM, _MOST_PIXELS / max(sides))
    # resvg takes one font for `sans-serif`, and draws no text where the system lacks it.
    svg = svg.replace('"sans-serif"', '"Arial, Liberation Sans, DejaVu Sans, sans-serif"', 1)
    return bytes(svg_to_bytes(svg, width=round(sides[0] * scale)))
