"""Hitori as bare numbers, in two forms that are no ordinary table."""

import re
from itertools import islice

from ..core.limits import MAX_SIDE
from ..core.puzzle import Expect
from ..errors import InputError, plural, quoted
from ..notation import numbers
from ..notation.document import Document, Format, Reading, TextLine
from ..notation.numbers import PADDING
from ..puzzles.hitori import Hitori
from ..puzzles.hitori.notation import write_singles
from .evidence import hitori_doubt, weigh_hitori

# ---- TU Delft's `.singles`, and `.singlessol`, in which `B` marks a shaded number


def _is_singles(document: Document) -> bool:
    """A number n, above lines of which at least half have n entries."""
    _, body = numbers.after_title(Document(document.head, document.source).lines())
    first = next(numbers.not_blank(body), TextLine(0, "")).text.strip(PADDING)
    if document.kind not in (None, "hitori") or not numbers.is_number(first) or float(first) < 2:
        return False
    size = int(float(first))
    counts = numbers.leading_counts(document, 1 + min(size, 20))[1:]
    return 2 * counts.count(size) >= len(counts) > 0


def _weigh_singles(document: Document) -> Reading:
    title, body = numbers.after_title(document.lines())
    lines = numbers.not_blank(body)
    first = next(lines, None)
    if first is None or len(numbers.fields(first)) != 1:
        raise InputError("expected the grid's size, alone on a line", first.number if first else 1)
    size = numbers.side(numbers.numbers(first)[0], "row", first.number)
    rows, grid, shading = list(islice(lines, size)), [], []
    if len(rows) < size:
        ending = [first, *rows][-1].number
        raise InputError(f"expected {plural(size, 'row')}, found {len(rows)}", ending)
    for r, line in enumerate(rows, 1):
        cells = [cell.upper() for cell in numbers.fields(line)]
        if len(cells) != size:
            cause = f"row {r} should have {size} numbers, not {quoted(line.text)}"
            raise InputError(cause, line.number)
        grid.append(tuple(numbers.number(cell.removesuffix("B"), line.number) for cell in cells))
        shading.append("".join("#" if cell.endswith("B") else "." for cell in cells))
    meta = {"title": title} if title else {}
    doubt = None
    if after := next(lines, None):
        cells = numbers.fields(after)
        if cells[0].startswith("@"):
            meta["seed"] = cells[0][1:]
        elif len(cells) == size > 1 and all(map(numbers.is_number, cells)):
            raise InputError(f"more than the stated {size} rows", after.number)
        elif all(numbers.is_number(cell) and float(cell) <= MAX_SIDE for cell in cells):
            doubt = f"more numbers follow the grid, on line {after.number}"
    expect = Expect(None, (tuple(shading),)) if "#" in "".join(shading) else None
    puzzle = Hitori(numbers=tuple(grid), meta=meta, expect=expect)
    return Reading(puzzle, doubt or hitori_doubt(puzzle))


SINGLES = Format.of_bare_numbers(
    "TU Delft's Hitori", (".singles", ".singlessol"), _is_singles, _weigh_singles, write_singles
)


# ---- One character a cell and nothing between them: digits, or letters with `a` for 1

_ROW = re.compile(r"[0-9]+|[a-z]+|[A-Z]+")
_PLAYED = re.compile(r"(?!#+$)([0-9#]+|[a-zA-Z#]+)")


def _is_row(line: TextLine) -> bool:
    return _PLAYED.fullmatch(line.text) is not None


def _parts(document: Document) -> tuple[str | None, list[int], list[TextLine]]:
    """The title, the size if one is stated, and the rows."""
    title, body = numbers.after_title(document.lines())
    written = (TextLine(n, text.strip(PADDING)) for n, text in body if text.strip(PADDING))
    lines = list(islice(written, 2 * MAX_SIDE))
    widths = {len(text) for _, text in lines if text[0] != "#" and _PLAYED.fullmatch(text)}
    lines = [x for x in lines if x.text[0] != "#" or (len(x.text) in widths and _is_row(x))]
    while lines and " " in lines[-1].text and numbers.is_words(lines[-1]):
        lines.pop()  # notes under the grid
    if len(lines) > 2:
        height, width = len(lines) - 1, len(lines[1].text)
        stated = numbers.fields(lines[0])
        if stated == [str(height), str(width)] or stated == [str(height)] == [str(width)]:
            return title, [height, width], lines[1:]
    return title, [], lines


def _is_digits(document: Document) -> bool:
    """Lines of several characters, nearly all of one length."""
    try:
        _, _, lines = _parts(document)
    except InputError:
        return False
    lengths = sorted(len(line.text) for line in lines if _is_row(line))
    usual = lengths[len(lengths) // 2] if lengths else 0
    is_grid = usual > 1 and lengths.count(usual) >= max(2, len(lines) - (usual > 2))
    return is_grid and document.kind in (None, "hitori")


def _weigh_digits(document: Document) -> Reading:
    title, size, lines = _parts(document)
    for line in lines:
        if _is_row(line) and not _ROW.fullmatch(line.text):
            marks = "# hides a cell's number" if "#" in line.text else "capitals mark cells"
            cause = f"this looks like a game in progress, in which {marks}; give the blank puzzle"
            raise InputError(cause, line.number)
        if not _ROW.fullmatch(line.text) or line.text.isdigit() != lines[0].text.isdigit():
            raise InputError(f"expected a row of digits, not {quoted(line.text)}", line.number)
        numbers.side(len(line.text), "column", line.number)
    numbers.rectangle([line.text for line in lines], [line.number for line in lines])
    grid = tuple(tuple(int(x, 36) - 9 * x.isalpha() for x in line.text) for line in lines)
    puzzle = Hitori(numbers=grid, meta={"title": title} if title else {})
    # The same lines could be a column of long numbers, so more evidence is needed than for a grid.
    if not size and puzzle.height != puzzle.width:
        return Reading(puzzle, "its digits run together, and it is not square")
    if len({number for row in grid for number in row}) > max(puzzle.height, puzzle.width) + 1:
        return Reading(puzzle, "its digits run together, and are too varied for its size")
    return weigh_hitori(puzzle)


DIGITS = Format.of_bare_numbers(
    "Hitori with its digits run together", (), _is_digits, _weigh_digits
)
