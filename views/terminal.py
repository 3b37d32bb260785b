"""Pictures made of characters: coloured on a terminal, plain ASCII anywhere else."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import count, zip_longest
from typing import TYPE_CHECKING

from .colours import MARKED, NOTED, PENCIL, ink_on
from .drawing import JOINTS, SIDES, Cell, Drawing, Span

if TYPE_CHECKING:
    from rich.text import Text

_SHIPS = dict(zip("cmtblr#F7LJ.", "●■▲▼◀▶◆◢◣◥◤ "))
# Colours are shown on paper, where black shows too.
_PAPER, _OPEN = "#606060 on #ffffff", "on #c8c8c8"


def printable(text: str) -> str:
    """A user's text with its control characters spelled out, so that a terminal only shows it."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def plain(picture: Drawing) -> str:
    """The picture in ASCII. A marked cell or clue has `*` after it, and a noted cell `'`."""
    lines = ("".join(text for text, _ in line).rstrip() for line in _lines(picture, fancy=False))
    return "\n".join(lines)


def coloured(picture: Drawing) -> Text:
    """The picture for a terminal."""
    from rich.text import Text

    return Text("\n", no_wrap=True).join(Text.assemble(*line) for line in _lines(picture, True))


def _lines(picture: Drawing, fancy: bool) -> Iterator[list[Span]]:
    (height, width), is_partial, words = picture.size, picture.is_partial, _words(picture, fancy)
    rows, cols = (_clues(picture, axis, fancy) for axis in ("row", "column"))
    numbers = [str(n) for line in picture.numbers for n in line if n is not None]
    numbers += [*words.values(), *(str(n) for clue in picture.bottom_clues for n in clue)]
    digits = max(map(len, ["0", *numbers, *(text for clue in cols for text, _ in clue)]))
    size = digits + (1 if not picture.numbers else 2 if fancy else 3)  # a cell, in characters
    small = {at: printable(text) for at, text in picture.small_texts(fancy).items()}
    size = max([size, *(len(text) - 1 for text in small.values())])

    def marked(text: str, style: str, is_marked: bool) -> Span:
        if not is_marked:
            return text, style
        return (text, MARKED) if fancy and not picture.palette else (text[:-1] + "*", style)

    def cell(r: int, c: int) -> Span:
        if (r, c) in words and fancy and picture.shaded(r, c):
            text, style = f"{words[r, c][1:-1]:>{size - 1}} ", "reverse"
        elif icon := picture.icons.get((r, c), picture.icon if picture.filled(r, c) else None):
            text, style = f"{words.get((r, c), icon.character(fancy)):>{size - 1}} ", icon.style
        elif (r, c) in words:
            is_written = picture.has_symbol(r, c) and (r, c) not in picture.givens
            text, style = f"{words[r, c]:>{size - 1}} ", PENCIL if is_written else "bold"
        else:
            text, style = (_fancy_cell if fancy else _plain_cell)(picture, r, c, size, is_partial)
        if (r, c) in picture.noted and fancy and not picture.palette:
            text, style = _seen_through(text, style), NOTED
        elif (r, c) in picture.noted:
            text = text[:-1] + "'"
        elif (r, c) in picture.marked and fancy and not picture.palette:
            text = _seen_through(text, style)
        return marked(text, style, (r, c) in picture.marked)

    # The grid's lines are numbered as on a lattice, and a gap is the room before a column.
    flat, upright, *corners = list("─│┌┐└┘" if fancy else "-|++++")
    rule = flat * (width * size + 1)
    if picture.has_lines:
        from .lattice import in_characters

        grid, gaps = in_characters(
            picture._replace(labels=words, captions=small), cell, size, fancy
        )
    else:
        grid, gaps = {0: [(corners[0] + rule + corners[1], "dim")]}, [2] + [0] * (width - 1)
        for r in range(height):
            cells = (cell(r, c) for c in range(width))
            grid[2 * r + 1] = [(upright + " ", "dim"), *cells, (upright, "dim")]
        grid[2 * height] = [(corners[2] + rule + corners[3], "dim")]

    labels = [[(f"{text} ", style) for text, style in clue] for clue in rows]
    lengths = [sum(len(text) for text, _ in label) for label in labels]
    margin = max(lengths, default=0)
    indent = " " * margin

    def across(clues: Iterable[Span], indices: Iterable[int]) -> list[Span]:
        line = [(indent, "")]
        for gap, c, (text, style) in zip(gaps, indices, clues):
            is_marked = bool(text) and c in picture.marked_cols
            line += [(" " * gap, ""), marked(f"{text:>{size - 1}} ", style, is_marked)]
        return line

    for level in range(-max(map(len, cols), default=0), 0):
        yield across((x[level] if len(x) >= -level else ("", "") for x in cols), range(width))
    right = ["".join(f" {n} " for n in clue) for clue in picture.right_clues]
    for y, spans in grid.items():
        r, has_cells = divmod(y, 2)
        if not has_cells:
            yield [(indent + spans[0][0], "dim"), *spans[1:]]
            continue
        line = [(" " * (margin - lengths[r]), ""), *labels[r]] if margin else []
        if line and r in picture.marked_rows:
            line[-1] = marked(*line[-1], True)
        line += [*spans[:-1], (spans[-1][0], "dim")]
        if any(right):
            line.append(
                marked(right[r].ljust(max(map(len, right))), "cyan", ~r in picture.marked_rows)
            )
        yield [*line, ((f" {r + 1}" if picture.has_key else ""), "dim")]
    if any(picture.bottom_clues):
        yield across((("".join(map(str, x)), "cyan") for x in picture.bottom_clues), count(-1, -1))
    if picture.has_key:
        room = size - (2 if picture.numbers and not fancy else 1)
        places = (f"{(c + 1) % 10**room:>{room}}".ljust(size) for c in range(width))
        yield [(indent + "".join(" " * gap + place for gap, place in zip(gaps, places)), "dim")]
    if picture.has_key and fancy and picture.palette:
        patches = ((f" {x} ", f"{ink_on(c)} on {c}") for x, c in picture.palette.items())
        yield [(indent, ""), *patches]
    for entry in picture.legend:
        yield [(indent + entry, "dim")]
    if picture.footnote:
        yield [(indent + picture.footnote, "dim")]
    for text in _fleet(picture, max(len(rule), 56), fancy):
        yield [(f"{indent}{'' if fancy else ':':>6} ", "dim"), (text, "blue")]


def _words(picture: Drawing, fancy: bool) -> dict[Cell, str]:
    """The cells that hold text. On a shaded one it is in brackets."""
    words = {at: f"[{x}]" if picture.shaded(*at) else x for at, x in picture.texts(fancy).items()}
    if picture.spells:
        held = ((r, c, x) for r, c, x in picture.every_cell() if picture.has_symbol(r, c))
        words |= {(r, c): picture.written(x, fancy) for r, c, x in held}
    return {at: printable(word) for at, word in words.items()}


def _seen_through(text: str, style: str) -> str:
    """A cell's text for a coloured ground, on which a block or a shading must still show."""
    if style == "reverse":
        return f"[{text.strip()}]".rjust(len(text))
    return text.replace("█", "▓")


def _clues(picture: Drawing, axis: str, fancy: bool) -> list[list[Span]]:
    """Each number stands on its colour, or in plain text has the colour's name after it."""
    palette, clues = picture.palette or {}, picture.inked(axis)
    if fancy:
        styles = {name: f"{ink_on(colour)} on {colour}" for name, colour in palette.items()}
        return [[(str(n), styles.get(name, "cyan")) for n, name in clue] for clue in clues]
    joint = ":" if any(map(str.isdigit, palette)) else ""
    return [[(f"{n}{name and joint}{name}", "") for n, name in clue] for clue in clues]


def _fleet(picture: Drawing, room: int, fancy: bool) -> Iterator[str]:
    """The ships side by side, wrapped like words."""
    shelf: list[str] = []
    for ship, word in picture.ships():
        cells = ([_SHIPS[x] if fancy else " #"[x != "."] for x in row] for row in ship)
        top, *rest = ((" " if fancy else "").join(row) for row in cells)
        rows, used = [f"{top} {word}" if word else top, *rest], max(map(len, shelf), default=0)
        if shelf and used + len(rows[0]) > room:
            yield from [*shelf, ""] if len(shelf) > 1 else shelf
            shelf, used = [], 0
        start = used and used + 2 + fancy
        shelf = [old.ljust(start) + new for old, new in zip_longest(shelf, rows, fillvalue="")]
    yield from shelf


def _plain_cell(picture: Drawing, r: int, c: int, size: int, is_partial: bool) -> Span:
    text = picture.cells[r][c]
    if picture.numbers:
        number = picture.numbers[r][c]
        shown = "-" if number is None else number
        sign = "?" if text == "?" and is_partial else " "
        text = f"[{shown}]" if text == "#" else f"{shown}{sign}"
    return f"{text:>{size - 1}} ", ""


def _fancy_cell(picture: Drawing, r: int, c: int, size: int, is_partial: bool) -> Span:
    symbol, given = picture.cells[r][c], (r, c) in picture.givens
    if picture.numbers:
        number = picture.numbers[r][c]
        text = f"{'' if number is None else number:>{size - 1}} "
        if symbol == "." and is_partial and not given:
            return f"({text.strip()})".rjust(size), "green"
        return text, "reverse" if symbol == "#" else "bold yellow" if given else ""
    if picture.palette and symbol in "?.":
        glyph = " " if symbol == "?" else "\u00d7" if given else "·"
        return f"{glyph:>{size - 1}} ", _OPEN if symbol == "?" else _PAPER
    if picture.palette:  # unless it is given, the name shows only in a copy
        colour = picture.palette[symbol]
        ink = ink_on(colour) if given or (r, c) in picture.marked else colour
        return f"{symbol:>{size - 1}} ", f"{ink} on {colour}"
    if symbol in "?.":
        glyph = " " if symbol == "?" else "x" if given else "·"
        return f"{glyph:>{size - 1}} ", "yellow" if given else "dim"
    if picture.style == "ships":
        return f"{_SHIPS[symbol]:>{size - 1}} ", "yellow" if given else "blue"
    if picture.style == "path":
        up, right, down, left = (picture.filled(r + a, c + b) for a, b in SIDES)
        glyph = "●" if symbol == "S" else JOINTS[up + 2 * right + 4 * down + 8 * left]
        return " ━"[left] * (size - 2) + glyph + " ━"[right], "bold green" if given else "green"
    return "█" * size, "yellow" if given else ""
