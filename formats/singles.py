"""TU Delft's `.singles` Hitori files, and `.singlessol`, in which `B` marks a shaded number."""

from __future__ import annotations

from collections.abc import Iterator

from ..core.parsing import numbers
from ..core.parsing.document import Document, Entry, Format
from ..core.puzzle import Expect
from ..errors import InputError, quoted
from ..puzzles.hitori.notation import write_singles
from ..puzzles.hitori.puzzle import Hitori


def _matches(document: Document) -> bool:
    counts = numbers.leading_counts(document, 2)
    return len(counts) == 2 and counts[0] == 1 < counts[1] and document.kind in (None, "hitori")


def _read(document: Document) -> Iterator[Entry]:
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
    if after := next(lines, None):
        cells = numbers.fields(after)
        if cells[0].startswith("@"):
            meta["seed"] = cells[0][1:]
        elif len(cells) == size > 1 and all(map(numbers.is_number, cells)):
            raise InputError(f"more than the stated {size} rows", after.number)
    expect = Expect(None, (tuple(shading),)) if "#" in "".join(shading) else None
    yield Hitori(numbers=tuple(grid), meta=meta, expect=expect)


FORMAT = Format("TU Delft's Hitori", (".singles", ".singlessol"), _matches, _read, write_singles)
