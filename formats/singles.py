"""TU Delft's `.singles` Hitori files, and `.singlessol`, in which `B` marks a shaded number."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..errors import InputError, quoted
from ..puzzles import Expect, Hitori, Puzzle
from ..puzzles.geometry import place
from . import numbers
from .document import Document, Entry, Format, only, refuse_givens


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


def write_singles(puzzle: Puzzle, shading: Sequence[str] | None = None) -> str:
    """A `.singles` file or, with a `shading`, a `.singlessol` file."""
    hitori = only(Hitori, puzzle, ".singles")
    if hitori.height != hitori.width:
        raise InputError(f".singles holds square grids, not {hitori.height}x{hitori.width}")
    if shading is None:
        refuse_givens(hitori, ".singles")
    lines = [str(hitori.height), ""]
    for r, row in enumerate(hitori.numbers):
        for c, number in enumerate(row):
            if number is None or not (shading or 1 <= number <= hitori.width):
                what = "the blank" if number is None else f"the {number}"
                wanted = f"numbers from 1 to {hitori.width}"
                raise InputError(f".singles holds {wanted}, not {what} at {place((r, c))}")
        marks = shading[r] if shading else "." * hitori.width
        lines.append(" ".join(f"{n}{'B' * (mark == '#')}" for n, mark in zip(row, marks)))
    if seed := str(hitori.meta.get("seed", "")).split():
        lines += ["", f"@{seed[0]}"]
    return "\n".join(lines) + "\n"


FORMAT = Format("TU Delft's Hitori", (".singles", ".singlessol"), _matches, _read, write_singles)
