"""Borders and lines as places on a lattice, where cell (r, c) is (2r + 1, 2c + 1), and as text."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise, product

from .colours import MARKED, NOTED, PENCIL
from .drawing import JOINTS, SIDES, Cell, Cells, Drawing, Span

# `~` and `:` are dashed, and `_` and `!` are walls across which a cage goes on. Those are
# dim on a terminal, and open in ASCII, or a cage would seem to end there.
_FANCY = str.maketrans("-|_!=H~:x.#", "━┃━┃═║╌╎\u00d7·█")
_PLAIN = str.maketrans("_!~", "  .")
_DASHED = " ╵╶└╷╎┌├╴┘╌┴┐┤┬┼"  # as `JOINTS`
_MARKS = ("givens", "", "bold yellow"), ("noted", "'", NOTED), ("marked", "*", MARKED)


def borders(regions: Sequence[Sequence[int | None]]) -> list[Cell]:
    """The edges with different regions on their two sides. Outside the board is None."""
    at = {(r, c): region for r, row in enumerate(regions) for c, region in enumerate(row)}
    sides = ((r, c, a, b) for r, c in at for a, b in SIDES if at.get((r + a, c + b)) != at[r, c])
    return sorted({(2 * r + 1 + a, 2 * c + 1 + b) for r, c, a, b in sides})


def walls(picture: Drawing) -> list[Cell]:
    """The rooms' borders and the frame."""
    rooms = picture.rooms or [[0] * picture.size[1]] * picture.size[0]
    return [*borders(rooms), *picture.borders]


def shown(picture: Drawing, places: Cells) -> Iterator[tuple[int, int, str]]:
    """Lines and shading. An empty edge is `x`, and an empty cell `.`, while others are open."""
    rows = picture.cells
    has_crosses, has_dots = "?" in "".join(rows), any("?" in row[1::2] for row in rows[1::2])
    for y, x, symbol in places:
        is_inside = 0 < y < len(rows) - 1 and 0 < x < len(rows[0]) - 1
        could_be_line = (y + x) % 2 and (is_inside or picture.style == "fences")
        if symbol not in "?.":
            yield y, x, symbol
        elif symbol == "." and could_be_line and has_crosses:
            yield y, x, "x"
        elif symbol == "." and y * x % 2 and has_dots and (y // 2, x // 2) not in picture.labels:
            yield y, x, "."


def in_characters(
    picture: Drawing, cell: Callable[[int, int], Span], size: int, fancy: bool
) -> tuple[dict[int, list[Span]], list[int]]:
    """The lattice's rows that show, and the room before each column of cells of that `size`."""
    (height, width), strokes = picture.size, _strokes(picture)
    if picture.is_lattice:
        pitch = _pitch(picture, size)
        ys, xs = set(range(2 * height + 1)), [pitch * x for x in range(2 * width + 1)]
    else:  # a row or a column without a border is left out
        corners = ((2 * r, 2 * c) for r, c in picture.captions)
        if picture.on_edges:  # then all are kept, so that the cells are evenly spaced
            corners = ((2 * r, 2 * c) for r, c in product(range(height), range(width)))
        ys, kept = map(set, zip(*strokes, *corners))
        steps = ((size - 1 if x % 2 else 1) + (x - x % 2 in kept) for x in range(1, 2 * width + 1))
        xs = [0, *accumulate(steps)]
    canvas = {y: [(" ", "")] * (xs[-1] + 1 + picture.is_lattice) for y in sorted(ys)}

    def put(y: int, start: int, text: str, style: str) -> None:
        canvas[y][start : start + len(text)] = [(letter, style) for letter in text]

    for (y, x), (symbol, style) in strokes.items():
        is_wide = symbol in "-_=~" or (fancy and symbol == "#")
        start, end = (xs[x - 1] + 1, xs[x + 1]) if is_wide else (xs[x], xs[x] + 1)
        put(y, start, symbol.translate(_FANCY if fancy else _PLAIN) * (end - start), style)
    for y in canvas:
        for x in range(y % 2, 2 * width + 1, 2):
            put(y, xs[x], *_joint(picture, strokes, y, x, fancy))
    for (r, c), text in (picture.on_corners or {}).items():
        put(2 * r, xs[2 * c], text, "bold")
    for (y, x), text in picture.on_edges.items():
        put(y, xs[x], text, "cyan")
    for (r, c), text in picture.captions.items():
        put(2 * r, xs[2 * c] + 1, text, "cyan")
    for r, c in product(range(height), range(width)):
        if not picture.is_lattice:
            put(2 * r + 1, xs[2 * c + 1] + 2 - size, *cell(r, c))
        elif text := picture.labels.get((r, c), ""):
            style = PENCIL if (r, c) in picture.pencilled else "bold"
            style = "reverse" if picture.shaded(r, c) else style
            put(2 * r + 1, xs[2 * c + 1] - len(text) // 2, text, style)
    if picture.is_lattice:
        for places, sign, style in _MARKS:
            for y, x in getattr(picture, places):
                if fancy:  # a block would hide a mark's ground, and a blank a given's ink
                    start, end = xs[x] - x % 2, xs[x] + x % 2 + 1
                    text = "".join(letter for letter, _ in canvas[y][start:end]).replace("█", "▓")
                    put(y, start, text if sign or text.strip() else "·".center(end - start), style)
                else:
                    text = picture.labels.get((y // 2, x // 2), " ") if y * x % 2 else " "
                    put(y, xs[x] + (len(text) + 1) // 2, sign, "")
    gaps = [b - a - size for a, b in pairwise([-2, *xs[1::2]])]
    return {y: [("", ""), *line, ("", "")] for y, line in canvas.items()}, gaps


def _pitch(picture: Drawing, size: int) -> int:
    """Half a cell, in characters: two, unless a text would be overwritten."""
    labels, marks = picture.labels, picture.marked | picture.noted
    # A mark on a cell leaves room for two characters there, and one on its left edge for one.
    is_tight = any(len(labels.get((y // 2, x // 2), "")) > 1 + x % 2 for y, x in marks if y % 2)
    return max(2, size - 2, *(len(text) + 1 for text in picture.captions.values())) + is_tight


def _strokes(picture: Drawing) -> dict[Cell, Span]:
    """Each place's symbol and style."""
    dashed = borders(picture.cages) + borders(picture.rooms if picture.is_lattice else ())
    strokes = {(y, x): ("~:"[y % 2], "cyan") for y, x in dashed}
    if picture.is_lattice:
        places = shown(picture, picture.every_cell())
        return strokes | {(y, x): (s, "dim" if s in "x." else PENCIL) for y, x, s in places}
    if picture.on_corners is not None:  # every line is drawn, so that each corner shows
        height, width = picture.size
        lattice = product(range(2 * height + 1), range(2 * width + 1))
        return {(y, x): ("-|"[y % 2], "dim") for y, x in lattice if (y + x) % 2}
    for y, x in walls(picture):
        if (y, x) in strokes or not picture.cages:
            strokes[y, x] = "-|"[y % 2], ("cyan" if picture.cages else "")
        else:
            is_caged = picture.cages[max(y - 1, 0) // 2][max(x - 1, 0) // 2] is not None
            strokes[y, x] = ("_!" if is_caged else "-|")[y % 2], "dim"
    return strokes


def _joint(picture: Drawing, strokes: dict[Cell, Span], y: int, x: int, fancy: bool) -> Span:
    """A corner, or a cell's centre, by the lines that meet there."""
    arms = [strokes.get((y + a, x + b), ("?", "")) for a, b in SIDES]
    solid = [i for i, (symbol, _) in enumerate(arms) if symbol in ("|!H", "-_=")[i % 2]]
    dashed = sum(2**i for i, (symbol, _) in enumerate(arms) if symbol == ":~"[i % 2])
    if y % 2 == 0 and picture.is_lattice and not (fancy and solid):
        return "·" if fancy else "+", "dim"
    if not solid and not dashed:
        return "", "cyan"
    if not solid:
        return _DASHED[dashed] if fancy else ".:"[dashed % 2], "cyan"
    symbol, style = min((arms[i] for i in solid), key=lambda arm: arm[1] == "dim")
    is_straight = solid == [1, 3] or (solid == [0, 2] and y % 2)
    if is_straight and "_" not in (arms[1][0], arms[3][0]):
        return symbol.translate(_FANCY) if fancy else symbol, style
    return JOINTS[sum(2**i for i in solid)] if fancy else "+", style
