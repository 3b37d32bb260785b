"""TU Delft's `.singles` Hitori files, and `.singlessol`, in which `B` marks a shaded number."""

from __future__ import annotations

from ..core.limits import MAX_SIDE
from ..core.parsing import numbers
from ..core.parsing.document import Document, Format, Reading
from ..core.puzzle import Expect
from ..errors import InputError, quoted
from ..puzzles.hitori.notation import write_singles
from ..puzzles.hitori.puzzle import Hitori
from .evidence import hitori_doubt


def _matches(document: Document) -> bool:
    """A number n, above lines of which at least half have n entries."""
    _, body = numbers.after_title(Document(document.head, document.source).lines())
    lines = (line.text for line in body if not numbers.is_blank(line))
    first = next(lines, "").strip(numbers.PADDING)
    if document.kind not in (None, "hitori") or not numbers.is_number(first) or float(first) < 2:
        return False
    size = int(float(first))
    counts = numbers.leading_counts(document, 1 + min(size, 20))[1:]
    return 2 * counts.count(size) >= len(counts) > 0


def _weigh(document: Document) -> Reading:
    title, body = numbers.after_title(document.lines())
    lines = (line for line in body if not numbers.is_blank(line))
    first = next(lines, None)
    if first is None or len(numbers.fields(first)) != 1:
        raise InputError("expected the grid's size, alone on a line", first.number if first else 1)
    size = numbers.side(numbers.numbers(first)[0], "row", first.number)
    grid, shading = [], []
    for r, line in enumerate(numbers.take(lines, size, "row", first.number), 1):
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


FORMAT = Format.of_bare_numbers(
    "TU Delft's Hitori", (".singles", ".singlessol"), _matches, _weigh, write_singles
)
