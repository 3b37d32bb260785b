"""Pictures as SVG. Each has its own pale card, so it reads the same on light and dark pages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .colours import ink_on
from .drawing import Drawing
from .terminal import printable

_CELL, _PAD, _CAPTION, _PAGE = 26, 14, 26, 900
_CARD, _INK, _FAINT, _RULE = "#fcfcf9", "#22262b", "#7a828c", "#c9cdd3"
_SNAKE, _SHIP, _GIVEN, _MARK = "#2f8f5b", "#35608f", "#e3ecf7", "#e8590c"
_SIDES = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
_GOES_ON = dict(zip("ctblrF7LJ", ("", "S", "N", "E", "W", "SE", "SW", "NE", "NW")))
_LETTER = 7.6  # the width of one character of a caption or clue


def sheet(sections: Sequence[tuple[str, Sequence[Drawing]]]) -> str:
    """One document. Each section is a caption with its pictures, which wrap like words."""
    parts, right, y = [], 0.0, _PAD
    for caption, pictures in sections:
        for line in caption.split("\n"):
            parts.append(_text(_PAD, y + 8, line, anchor="start"))
            right, y = max(right, _PAD + len(printable(line)) * _LETTER), y + _CAPTION - 6
        x, tallest, y = _PAD, 0, y + 6
        for picture in pictures:
            drawing, width, height = _drawing(picture)
            if x > _PAD and x + width > _PAGE:
                x, y, tallest = _PAD, y + tallest + _PAD, 0
            parts.append(f'<g transform="translate({x} {y})">{drawing}</g>')
            right, x, tallest = max(right, x + width), x + width + _PAD, max(tallest, height)
        y += tallest + _PAD
    width = round(right) + _PAD
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{y}" '
        f'viewBox="0 0 {width} {y}" role="img" font-family="sans-serif" font-size="13">'
        f'<rect width="{width}" height="{y}" rx="8" fill="{_CARD}"/>{"".join(parts)}</svg>\n'
    )


def _drawing(picture: Drawing) -> tuple[str, int, int]:
    """A picture's markup, width and height."""
    width, height = len(picture.cells[0]) * _CELL, len(picture.cells) * _CELL
    digits = max((len(str(n)) for clue in picture.row_clues for n in clue), default=0)
    step = max(17, 5 + 8 * digits)
    left = step * max(map(len, picture.row_clues), default=0) + 4
    top = 17 * max(map(len, picture.col_clues), default=0) + 4
    fill = {"path": _path, "ships": _ships}.get(picture.style, _blocks)
    marks = [_square(r, c, "none", _MARK, inset=1.5) for r, c in sorted(picture.marked)]
    # A path or a ship runs over the marks, unbroken. A block would hide them.
    middle = [*fill(picture), *marks] if fill is _blocks else [*marks, *fill(picture)]
    parts = [*_ground(picture), *_lines(picture), *middle, *_labels(picture, step)]
    if picture.footnote:
        parts.append(_text(0, height + 14, picture.footnote, _FAINT, "start"))
        width, height = max(width, round(len(picture.footnote) * 6.8)), height + 22
    if picture.fleet:
        ships, right, bottom = _fleet(picture, max(width, 8 * _CELL))
        parts.append(f'<g transform="translate(0 {height + 4})">{ships}</g>')
        width, height = max(width, right), height + 4 + bottom
    markup = f'<g transform="translate({left} {top})">{"".join(parts)}</g>'
    return markup, left + width, top + height


def _fleet(picture: Drawing, room: int) -> tuple[str, int, int]:
    """The ships at half size, wrapped like words, and the width and height that they take."""
    parts, x, y, right, bottom, half = [], 0, 0, 0, 0, _CELL // 2
    for ship, word in picture.ships():
        own = len(ship[0]) * half
        width = own + round(len(word) * _LETTER) + 3 * bool(word)
        if x and x + width > room:
            x, y = 0, bottom + 8
        hull = "".join(_ships(Drawing(ship)))
        parts.append(f'<g transform="translate({x} {y}) scale(.5)">{hull}</g>')
        if word:
            parts.append(_text(x + own + 3, y + 6, word, _FAINT, "start"))
        right, bottom = max(right, x + width), max(bottom, y + len(ship) * half)
        x += width + 10
    return "".join(parts), right, bottom


def _cells(picture: Drawing) -> Iterator[tuple[int, int, str]]:
    return ((r, c, x) for r, row in enumerate(picture.cells) for c, x in enumerate(row))


def _centre(r: int, c: int) -> tuple[int, int]:
    return c * _CELL + _CELL // 2, r * _CELL + _CELL // 2


def _ground(picture: Drawing) -> Iterator[str]:
    for r, c, symbol in _cells(picture):
        if (r, c) in picture.givens:
            yield _square(r, c, _GIVEN)
        if symbol == "." and not picture.numbers:
            x, y = _centre(r, c)
            radius = 2.5 if (r, c) in picture.givens else 1.2
            yield f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{_FAINT}"/>'


def _lines(picture: Drawing) -> Iterator[str]:
    height, width = len(picture.cells), len(picture.cells[0])
    light, heavy = list[str](), list[str]()
    for count, line in ((height, "M0 {}h{}"), (width, "M{} 0v{}")):
        length = (height + width - count) * _CELL
        for i in range(count + 1):
            is_heavy = i in (0, count) or (picture.ruled and i % picture.ruled == 0)
            (heavy if is_heavy else light).append(line.format(i * _CELL, length))
    yield f'<path d="{"".join(light)}" stroke="{_RULE}"/>'
    yield f'<path d="{"".join(heavy)}" stroke="{_FAINT}" stroke-width="2" stroke-linecap="square"/>'


def _blocks(picture: Drawing) -> Iterator[str]:
    for r, c, symbol in _cells(picture):
        if picture.palette and picture.filled(r, c):
            colour, (x, y) = picture.palette[symbol], _centre(r, c)
            yield _patch(x, y, _CELL - 2, _CELL - 2, colour, 0)
            if (r, c) in picture.givens:
                yield f'<circle cx="{x}" cy="{y}" r="2.5" fill="{ink_on(colour)}"/>'
        elif picture.filled(r, c):
            yield _square(r, c, _SHIP if (r, c) in picture.givens else _INK, inset=1)


def _path(picture: Drawing) -> Iterator[str]:
    steps = []
    for r, c, symbol in _cells(picture):
        if picture.filled(r, c):
            x, y = _centre(r, c)
            right, down = picture.filled(r, c + 1), picture.filled(r + 1, c)
            steps.append(f"M{x} {y}h{_CELL * right}M{x} {y}v{_CELL * down}")
            if symbol == "S":
                yield f'<circle cx="{x}" cy="{y}" r="10.5" fill="{_SNAKE}"/>'
    yield f'<path d="{"".join(steps)}" stroke="{_SNAKE}" stroke-width="12" stroke-linecap="round"/>'


def _ships(picture: Drawing) -> Iterator[str]:
    for r, c, symbol in _cells(picture):
        if not picture.filled(r, c):
            continue
        x, y = _centre(r, c)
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
            yield f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" fill="{_SHIP}"/>'


def _labels(picture: Drawing, step: int) -> Iterator[str]:
    palette = picture.palette or {}
    for r, clue in enumerate(picture.inked("row")):
        for i, (number, ink) in enumerate(reversed(clue)):
            x, y = -3 - step * (i + 0.5), _centre(r, 0)[1]
            yield _clue(x, y, (step, _CELL - 4), number, palette.get(ink), r in picture.marked_rows)
    for c, clue in enumerate(picture.inked("column")):
        for i, (number, ink) in enumerate(reversed(clue)):
            x, y = _centre(0, c)[0], -11 - 17 * i
            yield _clue(x, y, (_CELL - 2, 17), number, palette.get(ink), c in picture.marked_cols)
    for r, row in enumerate(picture.numbers):
        for c, value in enumerate(row):
            if value is not None:
                yield _text(*_centre(r, c), str(value), _CARD if picture.filled(r, c) else _INK)


def _patch(x: float, y: float, width: int, height: int, colour: str, radius: int = 3) -> str:
    """A colour round a centre. Its outline keeps a pale one apart from the card."""
    box = f'x="{x - width / 2}" y="{y - height / 2}" width="{width}" height="{height}"'
    return f'<rect {box} rx="{radius}" fill="{colour}" stroke="{_INK}" stroke-opacity=".35"/>'


def _clue(
    x: float, y: float, room: tuple[int, int], number: int, colour: str | None, marked: bool
) -> str:
    if colour:
        halo = _patch(x, y, room[0] + 2, room[1] + 2, _MARK) if marked else ""
        patch = _patch(x, y, room[0] - 2 - 2 * marked, room[1] - 2 - 2 * marked, colour)
        return halo + patch + _text(x, y, str(number), ink_on(colour))
    if not marked:
        return _text(x, y, str(number))
    badge = f'<rect x="{x - 9}" y="{y - 8.5}" width="18" height="17" rx="4" fill="{_MARK}"/>'
    return badge + _text(x, y, str(number), _CARD)


def _square(r: int, c: int, fill: str, stroke: str = "", inset: float = 0) -> str:
    outline = f' stroke="{stroke}" stroke-width="3"' if stroke else ""
    size = _CELL - 2 * inset
    corner = f'x="{c * _CELL + inset}" y="{r * _CELL + inset}"'
    return f'<rect {corner} width="{size}" height="{size}" fill="{fill}"{outline}/>'


def _text(x: float, y: float, text: str, fill: str = _INK, anchor: str = "middle") -> str:
    from html import escape

    place = f'x="{x}" y="{y + 4.5}" text-anchor="{anchor}"'
    return f'<text {place} fill="{fill}">{escape(printable(text))}</text>'
