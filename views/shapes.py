"""The cells of a picture as SVG, and the shapes that pictures are made of."""

from collections.abc import Iterable, Iterator

from .colours import CARD, FAINT, INK, MARK, NOTE, ink_on
from .drawing import SIDES, Cell, Cells, Drawing
from .terminal import printable

CELL = 26
_SNAKE, _SHIP, _GIVEN = "#2f8f5b", "#35608f", "#e3ecf7"
_GREY = "#aeb5bf"  # shading on which a room's border still shows
_SIDES = dict(zip("NESW", SIDES))
_GOES_ON = dict(zip("ctblrF7LJ", ("", "S", "N", "E", "W", "SE", "SW", "NE", "NW")))


def contents(picture: Drawing, cells: Cells, marks: str = "") -> str:
    """What the cells hold. A path or a ship runs over the `marks`; a block would hide them."""
    fill = {"path": _path, "ships": _ships}.get(picture.style, _blocks)
    drawn = "".join(fill(picture, cells))
    middle = drawn + marks if fill is _blocks else marks + drawn
    return "".join([*_dots(picture, cells), middle, *_numbers(picture, cells)])


def frames(picture: Drawing) -> str:
    """The marks of a picture: solid for what is marked, and dashed or faint for what is noted."""
    noted = marks_on(picture, picture.noted, NOTE, is_faint=True)
    return noted + marks_on(picture, picture.marked, MARK)


def marks_on(picture: Drawing, places: Iterable[Cell], colour: str, is_faint: bool = False) -> str:
    """Return marks that cover no clue: a frame on a cell's border, or a band along a line."""
    frames, strokes = [], []
    for r, c in sorted(places):
        if not picture.is_lattice or r * c % 2:
            cell = (r // 2, c // 2) if picture.is_lattice else (r, c)
            is_tight = cell in picture.captions or picture.is_dark(*cell) or picture.on_corners
            inset, pen = (0.25, 2) if is_tight else (1, 2.5)
            frames.append(box(picture, r, c, "none", colour, inset, pen - 0.5 * is_faint))
        elif (r + c) % 2:
            strokes.append(line_at(picture, r, c))
        else:
            strokes.append(f"M{c * CELL // 2 - 4} {r * CELL // 2}h8")
    dashes = ' stroke-dasharray="4 3"' if is_faint else ""
    pen_of_lines = f'stroke="{colour}" stroke-width="8" opacity="{0.22 if is_faint else 0.45}"'
    framed = f"<g{dashes}>{''.join(frames)}</g>" if frames else ""
    return framed + (f'<path d="{"".join(strokes)}" {pen_of_lines}/>' if strokes else "")


def line_at(picture: Drawing, y: int, x: int, shift: float = 0) -> str:
    """Return the path of the line at a place of a lattice. A link stops short of a label."""
    half, is_link = CELL // 2, picture.style == "links"
    down, right = (0, 1) if (y % 2 == 1) == is_link else (1, 0)
    ends = (((y + down * i) // 2, (x + right * i) // 2) for i in (-1, 1))
    back, on = (2 if is_link and end in picture.labels else half for end in ends)
    start = x * half - right * back + down * shift, y * half - down * back + right * shift
    return f"M{start[0]} {start[1]}{'hv'[down]}{back + on}"


def given_cells(picture: Drawing) -> str:
    """The tint that lies under the grid's lines."""
    return "".join(box(picture, r, c, _GIVEN) for r, c in sorted(picture.givens))


def centre(r: int, c: int) -> tuple[int, int]:
    """The middle of a cell."""
    return c * CELL + CELL // 2, r * CELL + CELL // 2


def _dots(picture: Drawing, cells: Cells) -> Iterator[str]:
    """An empty cell has a dot, or while others are open a ring round its number."""
    is_partial, taken = picture.is_partial, {*picture.labels, *picture.icons}
    taken.update(() if is_partial else picture.captions)
    for r, c, symbol in cells:
        x, y = centre(r, c)
        if symbol == "." and picture.numbers and is_partial:
            yield f'<circle cx="{x}" cy="{y}" r="10.5" fill="none" stroke="{_SNAKE}"/>'
        elif symbol == "." and not picture.numbers and (r, c) not in taken:
            radius = 2.5 if (r, c) in picture.givens else 2 if is_partial else 1.2
            yield f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{FAINT}"/>'


def _blocks(picture: Drawing, cells: Cells) -> Iterator[str]:
    for r, c, symbol in cells:
        if picture.palette and picture.filled(r, c):
            colour, (x, y) = picture.palette[symbol], centre(r, c)
            yield patch(x, y, CELL - 2, CELL - 2, colour, 0)
            if (r, c) in picture.givens:
                yield f'<circle cx="{x}" cy="{y}" r="2.5" fill="{ink_on(colour)}"/>'
        elif picture.shaded(r, c):
            shade = _GREY if picture.rooms else INK
            yield box(picture, r, c, _SHIP if (r, c) in picture.givens else shade, inset=1)


def _path(picture: Drawing, cells: Cells) -> Iterator[str]:
    steps = []
    for r, c, symbol in cells:
        if picture.filled(r, c):
            x, y = centre(r, c)
            right, down = picture.filled(r, c + 1), picture.filled(r + 1, c)
            steps.append(f"M{x} {y}h{CELL * right}M{x} {y}v{CELL * down}")
            if symbol == "S":
                yield f'<circle cx="{x}" cy="{y}" r="10.5" fill="{_SNAKE}"/>'
    yield f'<path d="{"".join(steps)}" stroke="{_SNAKE}" stroke-width="12" stroke-linecap="round"/>'


def _ships(picture: Drawing, cells: Cells) -> Iterator[str]:
    for r, c, symbol in cells:
        if not picture.filled(r, c):
            continue
        x, y = centre(r, c)
        if symbol in "m#":
            corner = 5 if symbol == "#" else 0
            box = f'x="{x - 10}" y="{y - 10}" width="20" height="20" rx="{corner}"'
            yield f'<rect {box} fill="{_SHIP}"/>'
            joins = [(a, b) for a, b in _SIDES.values() if picture.filled(r + a, c + b)]
        else:
            yield f'<circle cx="{x}" cy="{y}" r="10" fill="{_SHIP}"/>'
            joins = [_SIDES[side] for side in _GOES_ON[symbol]]
        for a, b in joins:  # a little past the cell's edge, so that no seam shows
            yield f'<path d="M{x} {y}l{b * 13.5} {a * 13.5}" stroke="{_SHIP}" stroke-width="20"/>'
        if all(picture.filled(r + a, c + b) for a, b in ((0, 1), (1, 0), (1, 1))):  # a thick ship
            yield f'<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="{_SHIP}"/>'


def _numbers(picture: Drawing, cells: Cells) -> Iterator[str]:
    if picture.numbers:
        for r, c, _ in cells:
            if (value := picture.numbers[r][c]) is not None:
                yield label(*centre(r, c), str(value), CARD if picture.filled(r, c) else INK)


def patch(x: float, y: float, width: int, height: int, colour: str, radius: int = 3) -> str:
    """A colour round a centre. Its outline keeps a pale one apart from the card."""
    box = f'x="{x - width / 2}" y="{y - height / 2}" width="{width}" height="{height}"'
    return f'<rect {box} rx="{radius}" fill="{colour}" stroke="{INK}" stroke-opacity=".35"/>'


def box(
    picture: Drawing, r: int, c: int, fill: str, stroke: str = "", inset: float = 0, pen: float = 0
) -> str:
    """A cell's square. On a lattice a corner's is small, and an edge's lies along its line."""
    (x, y), width, height, pen = centre(r, c), CELL, CELL, pen or 3 - picture.is_lattice
    if picture.is_lattice:
        x, y, odd = c * CELL // 2, r * CELL // 2, (r, c) if picture.style == "links" else (c, r)
        width, height = (CELL if i % 2 else 14 for i in odd)
    outline = f' stroke="{stroke}" stroke-width="{pen}"' if stroke else ""
    corner = f'x="{x - width // 2 + inset}" y="{y - height // 2 + inset}"'
    size = f'width="{width - 2 * inset}" height="{height - 2 * inset}"'
    return f'<rect {corner} {size} fill="{fill}"{outline}/>'


def label(x: float, y: float, text: str, fill: str = INK, anchor: str = "middle") -> str:
    """Text, which stays text whatever it holds."""
    from html import escape

    place = f'x="{x}" y="{y + 4.5}" text-anchor="{anchor}"'
    return f'<text {place} fill="{fill}">{escape(printable(text))}</text>'
