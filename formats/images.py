"""Pictures to make nonograms from: text grids, and images through Pillow."""

from __future__ import annotations

import os
import re
import warnings
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise
from statistics import mode
from sys import intern
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ..core import validate
from ..core.extensions import extension_of
from ..core.files import PathLike, source_name
from ..core.geometry import EMPTY, FILLED, Rows, place, to_rows
from ..errors import InputError, OptionError, either, missing_extra, option, quoted
from ..notation import numbers
from ..notation.document import Document, open_document
from ..notation.written import MARKS
from ..views import colours as palette

if TYPE_CHECKING:
    from PIL.Image import Image

T = TypeVar("T", bound=Hashable)

_IMAGES = ".png .jpg .jpeg .jfif .gif .bmp .webp .tif .tiff .ico .pbm .pgm .ppm .pnm .xbm".split()  # noqa: SIM905
_LARGEST_UNSCALED = 100  # pixels a side
_WORD = re.compile(r"(?![xo]{3}|true|false)\b[^\W\d_]{3}", re.IGNORECASE)  # as in a title
_COLOURS = 3  # in an image, unless the user says
_WHITE = 0.85  # luminance
_NOISE = 40  # of 255
_SAMPLES = 4  # a side, in each cell
_MOST_PIXELS, _LONGEST_SIDE = 30_000_000, 65_535  # a pixel takes 8 to 16 bytes, and a row more
_EQUALLY_BRIGHT = 24  # colours are, if a channel differs so many times more than their brightness
_SAMPLE_FORMAT, _UNSIGNED = 339, (1,)  # a TIFF tag, and its default


class Artwork(NamedTuple):
    """Rows of `.` and `#`, or of `.` and the names of the `colors`."""

    rows: Rows
    colors: dict[str, str] | None = None


def read_picture(
    path: PathLike,
    size: tuple[int, int] | None,
    in_colour: bool,
    colors: int | None,
    threshold: float | None = None,
    crop: bool = False,
) -> Artwork:
    """The picture in a file, stretched to `size`. In colour, it has at most so many `colors`."""
    colors = colors if colors is None else palette.checked_count(colors)
    is_image = extension_of(os.fspath(path)) in _IMAGES
    if threshold is not None and (in_colour or not is_image or not 0 < threshold < 1):
        raise OptionError("a threshold lies between 0 and 1, and makes an image black and white")
    try:
        if is_image:
            colors = (colors or _COLOURS) if in_colour else None
            return _from_image(os.fspath(path), size, colors, threshold or 0.5, crop)
        rows = _from_text(open_document(os.fspath(path), None), in_colour)
        rows = _cropped(rows) if crop else rows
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
            raise InputError(
                f"{cause}; write # and ., or letters with {option('colors')}", first + r + 1
            )
    inks = [cell for cell, symbol in symbols.items() if symbol == FILLED]
    if len(inks) > 1 and EMPTY not in symbols.values():
        raise InputError(f"{' and '.join(inks)} may both mean a filled cell; use only # and .")
    return tuple("".join(symbols[cell] for cell in row) for row in table)


def _cropped(rows: Rows) -> Rows:
    filled = [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x != EMPTY]
    down, across = (slice(min(x), max(x) + 1) for x in zip(*filled or [(0, 0)]))
    return tuple(row[across] for row in rows[down])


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
        return cell if len(cell) == 1 and cell in palette.NAMES else ("X" if mark == FILLED else "")
    return mark.strip("?")


# ---- Images


def _from_image(
    path: str, size: tuple[int, int] | None, colors: int | None, threshold: float, crop: bool
) -> Artwork:
    try:
        from PIL.Image import DecompressionBombError
    except ImportError:
        raise missing_extra("reading an image", "pictures") from None
    try:
        image, (height, width) = _opened(path)
    except DecompressionBombError:
        limit = f"{_MOST_PIXELS:,} pixels, or {_LONGEST_SIDE:,} a side"
        raise InputError(f"the image is larger than the limit of {limit}; shrink it") from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or "the image is damaged or of no known type"
        raise InputError(cause) from None
    image = _on_white(image)
    if crop and (box := _within_margins(image)):
        height, width = (
            round(height * (box[3] - box[1]) / image.height),
            round(width * (box[2] - box[0]) / image.width),
        )
        image = image.crop(box)
    if size is None and max(height, width) > _LARGEST_UNSCALED:
        raise InputError(
            f"the image is {height}x{width}; scale it with {either('--size', 'height= and width=')}"
        )
    size = size or (height, width)
    artwork = (
        _in_colours(image, size, colors) if colors else _in_black(image, size, path, threshold)
    )
    if not "".join(artwork.rows).strip(EMPTY):
        cause = "nothing of the image is left; try a larger size"
        raise InputError(f"at {size[0]}x{size[1]}, {cause}")
    return artwork


def _opened(path: str) -> tuple[Image, list[int]]:
    """The image, upright and in RGBA, and its height and width. A large photo comes smaller."""
    from PIL import Image, ImageOps

    quietly = warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning)
    # Given a path, Pillow maps an uncompressed TIFF into memory with its sides already turned.
    with quietly, open(path, "rb") as file:
        image: Any = Image.open(file)
        width, height = image.size
        # Only a JPEG can be decoded smaller, and a progressive one is held whole even so.
        if (
            _MOST_PIXELS
            < width * height
            <= _MOST_PIXELS * (2 if "progressive" in image.info else 6)
        ):
            image.draft(None, (width // 4, height // 4))
        if image.width * image.height > _MOST_PIXELS or max(image.size) > _LONGEST_SIDE:
            raise Image.DecompressionBombError
        if image.format == "PNG" and image.tile and "transparency" in image.info:
            image.info["transparency"] = _in_8_bits(image.info["transparency"], image.tile[0][3])
        tags = getattr(image, "tag_v2", {})
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode[0] in "IF":
        image = _in_256_greys(image, tags.get(_SAMPLE_FORMAT, _UNSIGNED) == _UNSIGNED)
    return image.convert("RGBA"), sorted((width, height), reverse=image.height > image.width)


def _in_8_bits(transparent: Any, raw_mode: str) -> Any:
    """Pillow brings such a PNG's pixels to 8 bits, but not its transparent value."""
    if raw_mode == "RGB;16B":
        return tuple(value >> 8 for value in transparent)
    white = {"L;2": 3, "L;4": 15}.get(raw_mode)
    return (transparent & white) * (255 // white) if white else transparent


def _in_256_greys(image: Image, is_unsigned: bool) -> Image:
    """Values that plainly span 16 bits keep their shades. Any others go from black to white."""
    import numpy
    from PIL import Image

    values = numpy.asarray(image)
    if is_unsigned and image.mode == "I":  # Pillow has only signed values
        values = values.view(numpy.uint32)
    shown = numpy.isfinite(values) & (values != image.info.get("transparency", numpy.nan))
    low, high = (float(end(values[shown])) if shown.any() else 0 for end in (numpy.min, numpy.max))
    if "transparency" in image.info or (0 <= low < high - 2**12 and 2**15 <= high < 2**16):
        low, high = 0, 2**16 - 1
    elif low == high:
        low, high = 0, max(high, 1)
    greys = numpy.zeros(values.shape, numpy.uint8)
    for part, old, where in zip(*(numpy.array_split(x, 16) for x in (greys, values, shown))):
        part[where] = numpy.interp(old[where], (low, high), (0, 255.99))  # in parts, for the memory
    return Image.merge("LA", [Image.fromarray(greys), Image.fromarray(shown).convert("L")])


def _on_white(image: Image) -> Image:
    from PIL import Image, ImageOps

    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image)
    if flat.getcolors(1) and image.getcolors(1) is None:  # white on transparent
        flat.paste(ImageOps.invert(image.getchannel("A")))
    return flat


def _within_margins(image: Image) -> tuple[int, int, int, int] | None:
    """The box round all that differs from the top left corner by more than a scan's noise."""
    from PIL import Image, ImageChops

    change = ImageChops.difference(image, Image.new("RGB", image.size, image.getpixel((0, 0))))
    return change.point(lambda x: x * (x > _NOISE)).getbbox()


def _in_black(image: Image, size: tuple[int, int], path: str, threshold: float) -> Artwork:
    """Thin lines come out pale, so the contrast is raised after scaling."""
    from PIL import Image, ImageOps

    greys, small = (x.resize(size[::-1], Image.Resampling.BOX) for x in (image.convert("L"), image))
    brightness, *channels = (max(x.tobytes()) - min(x.tobytes()) for x in (greys, *small.split()))
    if max(channels) > _EQUALLY_BRIGHT * (brightness + 1):
        cause = "its colours are about equally bright, so all but the background is filled"
        warnings.warn(f"{path}: {cause}; {option('colors')} keeps them apart", stacklevel=1)
        cells = "".join(_in_colours(image, size, 1).rows).replace(palette.NAMES[0], FILLED)
    else:
        cells = "".join(
            FILLED if x < 256 * threshold else EMPTY for x in ImageOps.autocontrast(greys).tobytes()
        )
    if EMPTY not in cells:
        warnings.warn(f"{path}: every cell is filled, since all are equally dark", stacklevel=1)
    return Artwork(to_rows(cells, size[1]))


def _in_colours(image: Image, size: tuple[int, int], colors: int) -> Artwork:
    """The background is white, if there is such a colour, or else the commonest at the border."""
    from PIL.Image import Resampling

    image = image.resize((size[1] * _SAMPLES, size[0] * _SAMPLES), Resampling.NEAREST)
    reduced = image.quantize(colors + 1, kmeans=1).convert("RGB").tobytes()
    pixels = [intern(f"#{reduced[i : i + 3].hex()}") for i in range(0, len(reduced), 3)]
    cells = _scaled([pixels[i : i + image.width] for i in range(0, len(pixels), image.width)], size)
    found = [colour for colour, _ in Counter(x for row in cells for x in row).most_common()]
    if palette.luminance(background := max(found, key=palette.luminance)) < _WHITE:
        background = mode([*cells[0], *cells[-1], *(row[c] for row in cells for c in (0, -1))])
    found.remove(background)
    names = {background: EMPTY, **dict(zip(found, palette.NAMES))}
    rows = tuple("".join(names[colour] for colour in row) for row in cells)
    return Artwork(rows, dict(zip(palette.NAMES, found)) or palette.palette(1))
