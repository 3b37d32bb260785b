"""Lists, lines and cells in English."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from .geometry import FILLED, Cell, place


def listed(parts: Sequence[str], word: str = "and") -> str:
    """Join parts as in "a, b and c". Parts that have commas are kept apart by semicolons."""
    if len(parts) > 2 and any("," in part for part in parts):
        return f"{'; '.join(parts[:-1])}; {word} {parts[-1]}"
    return f" {word} ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def indefinite(word: str) -> str:
    """Return a word or a number after "a" or "an", as in "an akari" and "an 8"."""
    is_letter_name = len(word) == 1 and word in "AEFHILMNORSX"
    has_vowel = word[:1].lower() in "aeio8" or word in ("11", "18") or word.startswith("un")
    return f"an {word}" if is_letter_name or (has_vowel and word != "one") else f"a {word}"


def lines_in_words(axis: str, indices: Iterable[int], word: str = "and") -> str:
    """Name some rows or columns, as in "column 2" or "columns 2, 3 and 5 to 9"."""
    numbers = sorted([index + 1 for index in indices])
    if len(numbers) == 1:
        return f"{axis} {numbers[0]}"
    parts = []
    for _, consecutive in groupby(enumerate(numbers), lambda each: each[1] - each[0]):
        run = [str(number) for _, number in consecutive]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    is_plural = len(numbers) > 1 and (word == "and" or len(parts) < len(numbers))
    noun = f"{axis}s" if is_plural else axis
    return f"{noun} {listed(parts, word)}"


def cells_in_words(cells: Iterable[Cell], word: str = "and") -> str:
    """Name some cells, as in "row 1, columns 2 and 4" or "rows 1 to 5 of column 3"."""
    cells = sorted(cells)
    if len(cells) == 1:
        return place(cells[0])
    if len({c for _, c in cells}) == 1:
        return f"{lines_in_words('row', (r for r, _ in cells), word)} of column {cells[0][1] + 1}"
    parts = [
        f"row {r + 1}, {lines_in_words('column', (c for _, c in row), word)}"
        for r, row in groupby(cells, lambda cell: cell[0])
    ]
    if len(parts) == 1 or len(cells) == 2:
        return f" {word} ".join(parts)
    return f"{'; '.join(parts[:-1])}; {word} {parts[-1]}"


def block_in_words(length: int, colour: str) -> str:
    """Write a run as a clue shows it: `3`; in a colour, `3r`; in one named by a digit, `3:1`."""
    if colour == FILLED:
        return str(length)
    return f"{length}:{colour}" if colour.isdigit() else f"{length}{colour}"
