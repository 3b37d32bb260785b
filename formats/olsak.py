"""Olšák's `.g` nonograms: free text, then the rows' and the columns' clues, each under a `:`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import partial
from itertools import dropwhile, islice

from ..core.limits import MAX_SIDE
from ..core.parsing import numbers
from ..core.parsing.document import Document, Entry, Format, Line, assuming
from ..core.parsing.numbers import GAPS, PADDING
from ..errors import InputError
from .colours import BLACK, Blocks, Colour, colours_in, lettered, nonogram
from .evidence import doubt_of_labels

_OPENING = rf"^{GAPS}:(?!-).*+\n"
_CLUES = rf"[\s,;\"]*+(?:{GAPS}\d.*+\n[\s,;]*+)++"


def _matches(document: Document) -> bool:
    return document.has(rf"{_OPENING}{_CLUES}{GAPS}:.*+\n[\s,;\"]*+\d") and not document.has("^```")


def _read(document: Document) -> Iterator[Entry]:
    sections: list[list[Line]] = [[]]
    labels = []
    for line in islice(document.lines(), 30 * MAX_SIDE):
        if line.text.lstrip(PADDING).startswith(":"):
            sections.append([])
            labels.append(line.text.lower())
        elif len(sections) == 1 or not line.text.startswith("#"):
            sections[-1].append(line)
    preamble, *lists = sections
    if sum(any(map(_is_clue, section)) for section in lists) >= 6:
        raise InputError("triangular nonograms are not supported")
    if len(lists) < 2:
        raise InputError("expected the rows' and the columns' clues, each under a line with ':'")
    if extra := next((x for section in lists[2:] for x in section if _is_clue(x)), None):
        raise InputError("more clues follow the columns'; keep one puzzle in a file", extra.number)
    colours = _colours(preamble)
    clues = map(partial(_clues, colours), lists, ("row", "column"), (True, len(lists) > 2))
    (rows, cols), assumptions = zip(*clues)
    if "col" in labels[0] and "row" not in labels[0] and "row" in labels[1]:
        rows, cols = cols, rows
    title = next((text for _, text in preamble if text.strip(PADDING)), "#")
    meta = {} if title.startswith("#") else {"title": title.strip(PADDING)}
    if "" in colours_in(rows, cols):
        colours.setdefault("", Colour("X", BLACK))
    puzzle = nonogram(rows, cols, colours, meta=meta)
    yield assuming(puzzle, *assumptions, doubt_of_labels(puzzle))


def _is_clue(line: Line) -> bool:
    return numbers.is_data(Line(line.number, re.sub(r"(?<=\d)[A-Za-z]\b", "", line.text)))


def _colours(preamble: list[Line]) -> dict[str, Colour]:
    """Under `#d`: a letter, a colon, a symbol to print, and a colour. A bare number has 1."""
    colours = {}
    for number, text in dropwhile(lambda line: line.text[:2].lower() != "#d", preamble):
        if match := re.match(r"([A-Za-z1]):(?:.\s+|\s*)(\S+)", text.strip(PADDING)):
            letter, value = match.groups()
            if re.search(r"\w[/\\]#?\w", value):
                raise InputError("triangular pieces of two colours are not supported", number)
            colours[letter.strip("1")] = Colour(letter.replace("1", "X"), value)
    return colours


def _clues(
    letters: Collection[str], lines: list[Line], noun: str, is_closed: bool
) -> tuple[tuple[Blocks, ...], str | None]:
    """No blank line is customary above a `:`, so even a single one there is worth a word."""
    read = partial(lettered, letters=letters)
    return numbers.uncounted_clues([*lines, *[Line(0, "")] * is_closed], noun, read)


FORMAT = Format("Olšák's nonograms with : lines", (".g",), _matches, _read)
