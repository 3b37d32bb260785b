"""Pictures to make nonograms from: text grids, and images through Pillow."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise
from statistics import mode
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from ..core import validate
from ..core.files import PathLike, source_name
from ..core.geometry import EMPTY, FILLED, Rows, place, to_rows
from ..core.parsing import numbers
from ..core.parsing.document import Document, extension_of, open_document
from ..errors import InputError, missing_extra, quoted
from ..rules.written import MARKS
from ..views import colours as palette

if TYPE_CHECKING:
    from PIL.Image import Image

T = TypeVar("T", bound=Hashable)

_IMAGES = ".png .jpg .jpeg .jfif .gif .bmp .webp .tif .tiff .ico .pbm .pgm .ppm .pnm .xbm".split()  # noqa: SIM905
_LARGEST_UNSCALED = 100  # pixels a side
_WORD = re.compile(r"(?![xo]{3}|true|false)\b[^\W\d_]{3}", re.IGNORECASE)  # as in a title
_COLOURS = 3  # in an image, unless the user says
_WHITE = 0.85  # luminance
_SAMPLES = 4  # a side, in each cell


class Artwork(NamedTuple):
    """Rows of `.` and `#`, or of `.` and the names of the `colors`."""

    rows: Rows
    colors: dict[str, str] | None = None


def read_picture(
    path: PathLike, size: tuple[int, int] | None, in_colour: bool, colors: int | None
) -> Artwork:
    """The picture in a file, stretched to `size`. In colour, it has at most so many `colors`."""
    colors = colors if colors is None else palette.checked_count(colors)
    try:
        if extension_of(os.fspath(path)) in _IMAGES:
            return _from_image(os.fspath(path), size, (colors or _COLOURS) if in_colour else None)
        rows = _from_text(open_document(os.fspath(path), None), in_colour)
        rows = tuple(map("".join, _scaled(rows, size))) if size else rows
        if not in_colour:
            return Artwork(rows)
        names = sorted({*"".join(rows)} - {EMPTY}) or ["X"]
        if colors and len(names) > colors:
            raise InputError(f"the picture has {len(names)} colours, not {colors}")
        return Artwork(rows, {name: palette.colour(i) for i, name in enumerate(names)})
    except InputError as error:
        raise error.at(source=source_name(path)) from None


def _scaled(rows: Sequence[Sequence[T]], size: tuple[int, int]) -> list[list[T]]:
    """Each new cell takes what most of the old cells under it hold."""

    def spans(old: int, new: int) -> list[slice]:
        starts = [i * old // new for i in range(new + 1)]
        return [slice(start, max(end, start + 1)) for start, end in pairwise(starts)]

    down, across = spans(len(rows), size[0]), spans(len(rows[0]), size[1])
    return [[mode(x for row in rows[r] for x in row[c]) for c in across] for r in down]


# ---- Text


def _from_text(document: Document, in_colour: bool) -> Rows:
    """Cells may be parted by separators. Where no mark stands for empty, a space does."""
    lines = document.text.rstrip().split("\n")
    is_row = [bool(line.strip()) and (in_colour or not _WORD.search(line)) for line in lines]
    first = is_row.index(True) if any(is_row) else 0
    validate.side(len(lines) - first if lines[first] else 0, "row")
    table = _cells(lines[first:])
    numbers.rectangle(table, range(first + 1, len(lines) + 1))
    validate.side(len(table[0]), "column")
    symbols = {cell: _symbol(cell, in_colour) for row in table for cell in row}
    for r, row in enumerate(table):
        if bad := next((c for c, cell in enumerate(row, 1) if not symbols[cell]), 0):
            cause = f"{place((r, bad - 1))} is {quoted(row[bad - 1])}"
            raise InputError(f"{cause}; write # and ., or letters with --colors", first + r + 1)
    inks = [cell for cell, symbol in symbols.items() if symbol == FILLED]
    if len(inks) > 1 and EMPTY not in symbols.values():
        raise InputError(f"{' and '.join(inks)} may both mean a filled cell; use only # and .")
    return tuple("".join(symbols[cell] for cell in row) for row in table)


def _cells(lines: list[str]) -> list[list[str]]:
    text = "".join(lines)
    if separator := re.search(r"[,;\t]", text):
        return [[x.strip(' "') for x in line.split(separator[0])] for line in lines]
    if any(MARKS.get(symbol) == EMPTY for symbol in set(text)):
        return [list("".join(line.split())) for line in lines]
    width = max(len(line.rstrip()) for line in lines)
    return [[symbol.strip() for symbol in line.ljust(width)[:width]] for line in lines]


def _symbol(cell: str, in_colour: bool) -> str:
    """What a cell stands for, or nothing if that is unknown."""
    mark = MARKS.get(cell.lower(), "") if cell else EMPTY
    if in_colour and mark != EMPTY:
        return cell if len(cell) == 1 and cell in palette.NAMES else "X" * (mark == FILLED)
    return mark.strip("?")


# ---- Images


def _from_image(path: str, size: tuple[int, int] | None, colors: int | None) -> Artwork:
    try:
        from PIL import Image, ImageOps
    except ImportError:
        raise missing_extra("reading an image", "pictures") from None
    try:
        with Image.open(path) as opened:
            image = ImageOps.exif_transpose(opened) or opened
            if image.mode[0] == "I":
                image = image.point(lambda x: x / 256)
            image = image.convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None)
        raise InputError(cause or "the image is damaged, too large or of no known type") from None
    if size is None and max(image.size) > _LARGEST_UNSCALED:
        raise InputError(f"the image is {image.height}x{image.width}; scale it with --size")
    height, width = size or (image.height, image.width)
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    if flat.getcolors(1) and image.getcolors(1) is None:  # white on transparent
        flat = ImageOps.invert(image.getchannel("A")).convert("RGB")
    if colors is not None:
        samples = flat.resize((width * _SAMPLES, height * _SAMPLES), Image.Resampling.NEAREST)
        artwork = _in_colours(samples, (height, width), colors)
    else:  # thin lines come out pale, so the contrast is raised after scaling
        greys = flat.convert("L").resize((width, height), Image.Resampling.BOX)
        cells = (FILLED if x < 128 else EMPTY for x in ImageOps.autocontrast(greys).tobytes())
        artwork = Artwork(to_rows("".join(cells), width))
    if not "".join(artwork.rows).strip(EMPTY):
        raise InputError(f"at {height}x{width}, nothing of the image is left; try a larger --size")
    return artwork


def _in_colours(image: Image, size: tuple[int, int], colors: int) -> Artwork:
    """The background is white, if there is such a colour, or else the commonest at the border."""
    reduced = image.quantize(colors + 1, kmeans=1).convert("RGB").tobytes()
    pixels = [f"#{reduced[i : i + 3].hex()}" for i in range(0, len(reduced), 3)]
    cells = _scaled([pixels[i : i + image.width] for i in range(0, len(pixels), image.width)], size)
    found = [colour for colour, _ in Counter(x for row in cells for x in row).most_common()]
    if palette.luminance(background := max(found, key=palette.luminance)) < _WHITE:
        background = mode([*cells[0], *cells[-1], *(row[c] for row in cells for c in (0, -1))])
    found.remove(background)
    names = {background: EMPTY, **dict(zip(found, palette.NAMES))}
    rows = tuple("".join(names[colour] for colour in row) for row in cells)
    return Artwork(rows, dict(zip(palette.NAMES, found)) or palette.palette(1))
