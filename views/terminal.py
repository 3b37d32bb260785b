"""Pictures made of characters: coloured on a terminal, plain ASCII anywhere else."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .drawing import Drawing

if TYPE_CHECKING:
    from rich.text import Text

#: A piece of text and its style.
Span = tuple[str, str]

_SHIPS = dict(zip("cmtblr#", "●■▲▼◀▶◆"))
# A path cell's glyph, by its filled neighbours: 1 above, 2 right, 4 below, 8 left.
_PATH = "■╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"
_MARKED = "bold white on red"


def printable(text: str) -> str:
    """A user's text with its control characters spelled out, so that a terminal only shows it."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def plain(picture: Drawing) -> str:
    """The picture in ASCII. A marked cell or clue has `*` after it."""
    lines = ("".join(text for text, _ in line).rstrip() for line in _lines(picture, fancy=False))
    return "\n".join(lines)


def coloured(picture: Drawing) -> Text:
    """The picture for a terminal."""
    from rich.text import Text

    return Text("\n", no_wrap=True).join(Text.assemble(*line) for line in _lines(picture, True))


def _lines(picture: Drawing, fancy: bool) -> Iterator[list[Span]]:
    height, width = len(picture.cells), len(picture.cells[0])
    written = [n for line in (*picture.col_clues, *picture.numbers) for n in line if n is not None]
    digits = len(str(max(written, default=0)))
    size = digits + (1 if not picture.numbers else 2 if fancy else 3)  # a cell, in characters

    def marked(text: str, style: str, is_marked: bool) -> Span:
        if not is_marked:
            return text, style
        return (text, _MARKED) if fancy else (text[:-1] + "*", "")

    labels = [" ".join(map(str, clue)) for clue in picture.row_clues] or [""] * height
    margin = max(map(len, labels))
    depth = max(map(len, picture.col_clues), default=0)
    for level in range(-depth, 0):
        line = [(" " * (margin + 3 if margin else 2), "")]
        for c, clue in enumerate(picture.col_clues):
            shown = len(clue) >= -level
            text = f"{clue[level] if shown else '':>{size - 1}} "
            line.append(marked(text, "cyan", shown and c in picture.marked_cols))
        yield line

    flat, upright, *corners = list("─│┌┐└┘" if fancy else "-|++++")
    indent, rule = " " * (margin + 1 if margin else 0), flat * (width * size + 1)
    yield [(indent + corners[0] + rule + corners[1], "dim")]
    for r, label in enumerate(labels):
        line = [marked(f"{label:>{margin}} ", "cyan", r in picture.marked_rows)] if margin else []
        line.append((upright + " ", "dim"))
        for c in range(width):
            text, style = (_fancy_cell if fancy else _plain_cell)(picture, r, c, size)
            line.append(marked(text, style, (r, c) in picture.marked))
        yield [*line, (upright, "dim")]
    yield [(indent + corners[2] + rule + corners[3], "dim")]
    if picture.footnote:
        yield [(indent + picture.footnote, "dim")]


def _plain_cell(picture: Drawing, r: int, c: int, size: int) -> Span:
    text = picture.cells[r][c]
    if picture.numbers:
        number = picture.numbers[r][c]
        shown = "-" if number is None else number
        text = f"[{shown}]" if text == "#" else f"{shown} "
    return f"{text:>{size - 1}} ", ""


def _fancy_cell(picture: Drawing, r: int, c: int, size: int) -> Span:
    symbol, given = picture.cells[r][c], (r, c) in picture.givens
    if picture.numbers:
        number = picture.numbers[r][c]
        text = f"{'' if number is None else number:>{size - 1}} "
        return text, "reverse" if symbol == "#" else "bold yellow" if given else ""
    if symbol in "?.":
        glyph = " " if symbol == "?" else "x" if given else "·"
        return f"{glyph:>{size - 1}} ", "yellow" if given else "dim"
    if picture.style == "ships":
        return f"{_SHIPS[symbol]:>{size - 1}} ", "yellow" if given else "blue"
    if picture.style == "path":
        sides = ((r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1))
        up, right, down, left = (picture.filled(*side) for side in sides)
        glyph = "●" if symbol == "S" else _PATH[up + 2 * right + 4 * down + 8 * left]
        return " ━"[left] * (size - 2) + glyph + " ━"[right], "bold green" if given else "green"
    return "█" * size, "yellow" if given else ""
