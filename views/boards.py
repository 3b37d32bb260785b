"""Boards with labels, rooms, cages, symbols or lines, as SVG."""

from collections.abc import Iterable, Iterator
from itertools import product

from .cell_art import icon, number_list, split_cell, with_arrow
from .colours import CARD, FAINT, INK
from .drawing import ARROWS, Cell, Cells, Drawing
from .lattice import borders, shown, walls
from .ornament_art import ornaments, outline_in
from .pencil import pencilled
from .shapes import CELL, box, centre, contents, given_cells, label, line_at

_HALF = CELL // 2
_PENCIL = "#2a5fb4"


def whole(picture: Drawing, grid: str) -> str:
    """The board on the lines of its `grid`, without marks."""
    height, width = picture.size
    if picture.style == "fences" and not picture.ruled:
        dots = product(range(height + 1), range(width + 1))
        grid = _path((f"M{c * CELL} {r * CELL}h0" for r, c in dots), INK, 3.5)
    if picture.has_rings:
        grid = f'<g opacity=".4">{grid}</g>'
    grid += "".join(icon(*cell, shown) for cell, shown in picture.icons.items())
    if picture.rooms or not picture.is_lattice:
        sides = (f"M{x // 2 * CELL} {y // 2 * CELL}{'hv'[y % 2]}{CELL}" for y, x in walls(picture))
        grid += _path(sides, FAINT if picture.is_lattice else INK, 2.2)
    grid += "".join(ornaments(picture.ornaments, bool(picture.cages)))
    if picture.candidates:
        every = "".join(sorted({*"".join([*picture.candidates.values(), *picture.cells])} - {"?"}))
        grid += "".join(pencilled(picture, *each, every) for each in picture.candidates.items())
    tint = "" if picture.spells else given_cells(picture)
    clues = _clues(picture, product(range(height), range(width)))
    answer, corners = _answer(picture, picture.every_cell()), picture.on_corners or {}
    return "".join([tint, grid, *answer, *clues, *_on_corners(picture, corners)])


def added(picture: Drawing, cells: Cells) -> str:
    """Return the SVG of some cells and their clues, to lay over an earlier board."""
    step = 1 + picture.is_lattice
    inner = ((r // step, c // step) for r, c, _ in cells if step == 1 or r * c % 2)
    hidden = (cell for cell in inner if picture.shaded(*cell))
    corners = sorted({(r + a, c + b) for r, c, _ in cells for a in (0, 1) for b in (0, 1)})
    return "".join(
        [*_answer(picture, cells), *_clues(picture, hidden), *_on_corners(picture, corners)]
    )


def corner_clues(picture: Drawing) -> str:
    """Return the clues on the corners of the cells that have marks, to lay over those."""
    cells = picture.marked | picture.noted
    return "".join(
        _on_corners(picture, {(r + a, c + b) for r, c in cells for a in (0, 1) for b in (0, 1)})
    )


def _on_corners(picture: Drawing, corners: Iterable[Cell]) -> Iterator[str]:
    """Yield the clue on each of these corners that has one, in a ring."""
    for r, c in sorted(corners):
        if picture.on_corners and (r, c) in picture.on_corners:
            x, y = c * CELL, r * CELL
            yield f'<circle cx="{x}" cy="{y}" r="7" fill="{CARD}" stroke="{INK}"/>'
            number = label(x, y - 0.5, picture.on_corners[r, c])
            yield f'<g font-size="11" font-weight="bold">{number}</g>'


def _answer(picture: Drawing, cells: Cells) -> Iterator[str]:
    if picture.is_lattice:
        has_islands = picture.has_rings  # then only a bridge's ends are crossed
        for y, x, symbol in shown(picture, cells):
            ends = (((y - a) // 2, (x - a) // 2) in picture.icons for a in (0, 1))
            if symbol != "x" or not has_islands or any(ends):
                yield _place(picture, y, x, symbol)
        return
    yield contents(picture, cells)
    for r, c, symbol in cells:
        if picture.icon and picture.filled(r, c):
            yield icon(r, c, picture.icon)
        elif picture.has_symbol(r, c):
            ink = INK if (r, c) in picture.givens else _PENCIL
            if picture.style == "diagonals":
                top, rise = (r, 1) if symbol == "\\" else (r + 1, -1)
                yield _path([f"M{c * CELL} {top * CELL}l{CELL} {rise * CELL}"], ink, 2.5)
            elif symbol in picture.glyphs and picture.glyphs[symbol].svg:
                yield f'<g color="{ink}">{icon(r, c, picture.glyphs[symbol])}</g>'
            else:
                yield _text(picture, r, c, picture.written(symbol), ink)


def _place(picture: Drawing, y: int, x: int, symbol: str) -> str:
    """What stands at a place of a lattice."""
    left, top = x * _HALF, y * _HALF
    if symbol == "#":
        return box(picture, y, x, _PENCIL if (y, x) in picture.givens else INK, inset=1)
    if symbol == "x":
        return _path([f"M{left - 2} {top - 2}l4 4m0 -4l-4 4"], FAINT, 1)
    if symbol == ".":
        return _path([f"M{left} {top}h0"], FAINT, 3)
    shifts = (-2.5, 2.5) if symbol in "=H" else (0,)
    ink = INK if (y, x) in picture.givens else _PENCIL
    return _path((line_at(picture, y, x, shift) for shift in shifts), ink, 4 - len(shifts))


def _clues(picture: Drawing, cells: Iterable[Cell]) -> Iterator[str]:
    edges = set(borders(picture.cages))
    for r, c in cells:
        ink = CARD if picture.is_dark(r, c) else INK
        if edges and picture.cages[r][c] is not None:
            yield outline_in((r, c), edges, (r, c) in picture.captions, ink=ink)
        if text := picture.captions.get((r, c)):
            is_small = bool(edges) or picture.spells  # so that there is room for a digit
            corner = label(c * CELL + 3, r * CELL + (4 if is_small else 7), text, ink, "start")
            yield f'<g font-size="{min(7 if is_small else 10, 34 // len(text))}">{corner}</g>'
        if (text := picture.labels.get((r, c))) and not picture.has_symbol(r, c):
            yield _text(picture, r, c, text, _PENCIL if (r, c) in picture.pencilled else ink)


def _text(picture: Drawing, r: int, c: int, text: str, ink: str) -> str:
    """Text in the middle of a cell, as large as fits. What is not in pencil is bold."""
    if "\\" in text and picture.is_dark(r, c):
        return split_cell(r, c, text)
    if picture.has_lists and 1 < len(text) <= 4:
        return number_list(r, c, text, ink)
    if text[-1] in ARROWS:
        return with_arrow(r, c, text)
    (x, y), size = centre(r, c), min(13 if picture.captions else 16, 30 // len(text))
    font = f'font-size="{size}"' + (' font-weight="bold"' if ink != _PENCIL else "")
    return f"<g {font}>{label(x, y + size // 3 - 4 + bool(picture.captions), text, ink)}</g>"


def _path(steps: Iterable[str], colour: str, width: float) -> str:
    pen = f'stroke="{colour}" stroke-width="{width}" stroke-linecap="round"'
    return f'<path d="{"".join(steps)}" {pen}/>'
