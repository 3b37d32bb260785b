"""Pictures as SVG. Each has its own pale card, so it reads the same on light and dark pages."""

from collections.abc import Iterator, Sequence

from .colours import CARD, FAINT, MARK, ink_on
from .drawing import Drawing
from .ornament_art import lie_outside
from .shapes import CELL, centre, contents, frames, given_cells, label, patch
from .terminal import printable

_PAD, _CAPTION, _PAGE = 14, 26, 900
_RULE = "#c9cdd3"
_LETTER = 7.6  # the width of one character of a caption or clue


def sheet(sections: Sequence[tuple[str, Sequence[Drawing]]], paper: str = CARD) -> str:
    """One document. Each section is a caption with its pictures, which wrap like words."""
    parts, right, y = [], 0.0, _PAD
    for caption, pictures in sections:
        for line in caption.split("\n") if caption else ():
            parts.append(label(_PAD, y + 8, line, anchor="start"))
            right, y = max(right, _PAD + len(printable(line)) * _LETTER), y + _CAPTION - 6
        x, tallest, y = _PAD, 0, y + 6 if caption else y
        for picture in pictures:
            drawing, width, height = _drawing(picture)
            if x > _PAD and x + width > _PAGE:
                x, y, tallest = _PAD, y + tallest + _PAD, 0
            parts.append(f'<g transform="translate({x} {y})">{drawing}</g>')
            right, x, tallest = max(right, x + width), x + width + _PAD, max(tallest, height)
        y += tallest + _PAD
    return _document("".join(parts), round(right) + _PAD, y, paper)


def _document(markup: str, width: int, height: int, paper: str = CARD) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="13">'
        f'<rect width="{width}" height="{height}" rx="8" fill="{paper}"/>{markup}</svg>\n'
    )


def board(picture: Drawing, more: str, paper: str = CARD) -> str:
    """One picture as a document, with `more` markup on its grid."""
    drawing, width, height = _drawing(picture, more)
    markup = f'<g transform="translate({_PAD} {_PAD})">{drawing}</g>'
    return _document(markup, width + 2 * _PAD, height + 2 * _PAD, paper)


def size_of(picture: Drawing) -> tuple[int, int]:
    """A picture's width and height."""
    return _drawing(picture)[1:]


def layer(picture: Drawing, before: Drawing) -> str:
    """What must be drawn over a board to turn it into the next: new cells, and joins to them."""
    rows = ((r, old, new) for r, (old, new) in enumerate(zip(before.cells, picture.cells)))
    changed = {
        (r, c) for r, old, new in rows if old != new for c, x in enumerate(new) if x != old[c]
    }
    if picture.style in ("path", "ships"):
        around = {(r + a, c + b) for r, c in changed for a in (-1, 0, 1) for b in (-1, 0, 1)}
        changed |= {cell for cell in around if picture.filled(*cell)}
    cells = [(r, c, picture.cells[r][c]) for r, c in sorted(changed)]
    if _is_bare(picture):
        return contents(picture, cells)
    from .boards import added

    return added(picture, cells)


def afresh(picture: Drawing) -> str:
    """A picture's grid, to lay over a board and hide all that was drawn there."""
    height, width = (side * CELL + 6 for side in picture.size)
    return f'<rect x="-3" y="-3" width="{width}" height="{height}" fill="{CARD}"/>{_face(picture)}'


def highlights(picture: Drawing, colour: str = MARK) -> str:
    """A picture's marks alone, to lay over a board that has none. Marked clues get the `colour`."""
    return _marks(picture) + "".join(_labels(picture, only_marked=True)).replace(MARK, colour)


def _marks(picture: Drawing) -> str:
    if not picture.on_corners:
        return frames(picture)
    from .boards import corner_clues

    return frames(picture) + corner_clues(picture)


def _is_bare(picture: Drawing) -> bool:
    """Whether `shapes` can draw it all, so that `boards` need not be loaded."""
    has_more = (
        picture.has_lines or picture.labels or picture.ornaments or picture.icon or picture.icons
    )
    return not has_more and not picture.spells


def _face(picture: Drawing) -> str:
    """The grid, with all that lies on it."""
    grid, marks = "".join(_lines(picture)), _marks(picture)
    if _is_bare(picture):
        return given_cells(picture) + grid + contents(picture, picture.every_cell(), marks)
    from .boards import whole

    return whole(picture, grid) + marks


def _drawing(picture: Drawing, more: str = "") -> tuple[str, int, int]:
    """A picture's markup, width and height."""
    height, width = (side * CELL for side in picture.size)
    left = _step(picture) * max(map(len, picture.row_clues), default=0) + 4
    top = 17 * max(map(len, picture.col_clues), default=0) + 4
    parts = [_face(picture), *_labels(picture), more]
    beyond = _step(picture) + 4 if picture.right_clues or picture.bottom_clues else 0
    if picture.ornaments and lie_outside(picture.ornaments, *picture.size):
        left = top = beyond = CELL
    width, height = width + beyond, height + beyond
    if picture.has_key:
        key, below = _key(picture, width)
        parts.append(key)
        width, height = width + 22, height + below
    if picture.footnote:
        parts.append(label(0, height + 14, picture.footnote, FAINT, "start"))
        width, height = max(width, round(len(picture.footnote) * 6.8)), height + 22
    if picture.fleet:
        ships, right, bottom = _fleet(picture, max(width, 8 * CELL))
        parts.append(f'<g transform="translate(0 {height + 4})">{ships}</g>')
        width, height = max(width, right), height + 4 + bottom
    markup = f'<g transform="translate({left} {top})">{"".join(parts)}</g>'
    width, height = left + width, top + height
    has_sums = "\\" in "".join(picture.labels.values())
    if picture.captions or picture.ornaments or picture.candidates or has_sums:  # small text
        return f'<g transform="scale(1.5)">{markup}</g>', width * 3 // 2, height * 3 // 2
    return markup, width, height


def _key(picture: Drawing, right: int) -> tuple[str, int]:
    """The lines' numbers and the colours' names, and the height that they take under the grid."""
    (height, width), colours = picture.size, picture.palette or {}
    below = right + (height - width) * CELL
    numbers = [label(right + 12, centre(r, 0)[1] - 1, str(r + 1), FAINT) for r in range(height)]
    numbers += [label(centre(0, c)[0], below + 9, str(c + 1), FAINT) for c in range(width)]
    parts, bottom = [f'<g font-size="10">{"".join(numbers)}</g>'], 18
    for index, (name, colour) in enumerate(colours.items()):
        x, y = centre(*divmod(index, width))
        y, bottom = y + height * CELL + 18, y + 18 + CELL // 2
        parts += [patch(x, y, CELL - 4, CELL - 4, colour), label(x, y, name, ink_on(colour))]
    return "".join(parts), bottom


def _step(picture: Drawing) -> int:
    """The room for each number of a row's clue."""
    digits = max((len(str(n)) for clue in picture.row_clues for n in clue), default=0)
    return max(17, 5 + 8 * digits)


def _fleet(picture: Drawing, room: int) -> tuple[str, int, int]:
    """The ships at half size, wrapped like words, and the width and height that they take."""
    parts, x, y, right, bottom, half = [], 0, 0, 0, 0, CELL // 2
    for ship, word in picture.ships():
        own = len(ship[0]) * half
        width = own + round(len(word) * _LETTER) + (3 if word else 0)
        if x and x + width > room:
            x, y = 0, bottom + 8
        alone = Drawing(ship, style="ships")
        cells = [cell for cell in alone.every_cell() if cell[2] != "."]
        portholes = (centre(r, c) for r, c, _ in cells)
        hull = contents(alone, cells)
        hull += "".join(f'<circle cx="{a}" cy="{b}" r="3" fill="{CARD}"/>' for a, b in portholes)
        parts.append(f'<g transform="translate({x} {y}) scale(.5)">{hull}</g>')
        if word:
            parts.append(label(x + own + 3, y + 6, word, FAINT, "start"))
        right, bottom = max(right, x + width), max(bottom, y + len(ship) * half)
        x += width + 10
    return "".join(parts), right, bottom


def _lines(picture: Drawing) -> Iterator[str]:
    height, width = picture.size
    light, heavy = list[str](), list[str]()
    for count, line in ((height, "M0 {}h{}"), (width, "M{} 0v{}")):
        length = (height + width - count) * CELL
        for i in range(count + 1):
            is_heavy = i in (0, count) or (picture.ruled and i % picture.ruled == 0)
            (heavy if is_heavy else light).append(line.format(i * CELL, length))
    yield f'<path d="{"".join(light)}" stroke="{_RULE}"/>'
    yield f'<path d="{"".join(heavy)}" stroke="{FAINT}" stroke-width="2" stroke-linecap="square"/>'


def _labels(picture: Drawing, only_marked: bool = False) -> Iterator[str]:
    palette, step = picture.palette or {}, _step(picture)
    for r, clue in enumerate(picture.inked("row")):
        marked = r in picture.marked_rows
        for i, (number, ink) in enumerate(clue[::-1] if marked or not only_marked else ()):
            x, y = -3 - step * (i + 0.5), centre(r, 0)[1]
            yield _clue(x, y, (step, CELL - 4), number, palette.get(ink), marked)
    for c, clue in enumerate(picture.inked("column")):
        marked = c in picture.marked_cols
        for i, (number, ink) in enumerate(clue[::-1] if marked or not only_marked else ()):
            x, y = centre(0, c)[0], -11 - 17 * i
            yield _clue(x, y, (CELL - 2, 17), number, palette.get(ink), marked)
    height, width = picture.size
    far = [(width, r, x, ~r in picture.marked_rows) for r, x in enumerate(picture.right_clues)]
    far += [(c, height, x, ~c in picture.marked_cols) for c, x in enumerate(picture.bottom_clues)]
    for c, r, numbers, marked in far:
        if marked or not only_marked:
            for number in numbers:
                yield _clue(*centre(r, c), (CELL, CELL), number, None, marked)


def _clue(
    x: float, y: float, room: tuple[int, int], number: int, colour: str | None, marked: bool
) -> str:
    if colour:
        halo = patch(x, y, room[0] + 2, room[1] + 2, MARK) if marked else ""
        ground = patch(x, y, room[0] - 2 - 2 * marked, room[1] - 2 - 2 * marked, colour)
        return halo + ground + label(x, y, str(number), ink_on(colour))
    if not marked:
        return label(x, y, str(number))
    badge = f'<rect x="{x - 9}" y="{y - 8.5}" width="18" height="17" rx="4" fill="{MARK}"/>'
    return badge + label(x, y, str(number), CARD)
