"""Hitori as TU Delft's `.singles`, and `.singlessol`, in which `B` marks a shaded number."""

from itertools import islice

from ..core.limits import MAX_SIDE
from ..core.puzzle import Expect
from ..errors import InputError, plural, quoted
from ..notation import numbers
from ..notation.document import Document, Format, Reading, TextLine
from ..notation.numbers import PADDING
from ..puzzles.hitori import Hitori
from ..puzzles.hitori.evidence import doubt_of
from ..puzzles.hitori.notation import write_singles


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
    return Reading(puzzle, doubt or doubt_of(puzzle))


SINGLES = Format.of_bare_numbers(
    "TU Delft's Hitori", (".singles", ".singlessol"), _is_singles, _weigh_singles, write_singles
)
