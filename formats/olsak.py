"""Olšák's `.g` nonograms: free text, then the rows' and the columns' clues, each under a `:`."""

import re
from collections.abc import Collection, Iterator
from functools import partial
from itertools import dropwhile, islice

from ..core.limits import MAX_SIDE
from ..errors import InputError
from ..notation import numbers
from ..notation.document import Document, Entry, Format, TextLine, assuming
from ..notation.numbers import GAPS, PADDING
from .colours import Blocks, Colour, declare, lettered, nonogram, with_black
from .evidence import doubt_of_labels

_OPENING = rf"^{GAPS}:(?!-).*+\n"
_CLUES = rf"[\s,;\"]*+(?:{GAPS}\d.*+\n[\s,;]*+)++"


def _matches(document: Document) -> bool:
    return document.has(rf"{_OPENING}{_CLUES}{GAPS}:.*+\n[\s,;\"]*+\d") and not document.has("^```")


def _read(document: Document) -> Iterator[Entry]:
    sections: list[list[TextLine]] = [[]]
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
    rows, cols = with_black(colours, rows, cols)
    puzzle = nonogram(rows, cols, colours, meta=meta)
    has_digit = any(re.match("[2-9]:", text) for _, text in _declarations(preamble))
    digits = "a digit is declared as a colour, but in the clues it is read as a length"
    yield assuming(puzzle, *assumptions, digits if has_digit else None, doubt_of_labels(puzzle))


def _is_clue(line: TextLine) -> bool:
    return numbers.is_data(TextLine(line.number, re.sub(r"(?<=\d)[A-Za-z]\b", "", line.text)))


def _declarations(preamble: list[TextLine]) -> Iterator[TextLine]:
    return dropwhile(lambda line: line.text[:2].lower() != "#d", preamble)


def _colours(preamble: list[TextLine]) -> dict[str, Colour]:
    """Under `#d`: a letter, a colon, a symbol to print, and a colour. A bare number has 1."""
    colours: dict[str, Colour] = {}
    for number, text in _declarations(preamble):
        if match := re.match(r"([A-Za-z1]):(?:.\s+|[^\w#]*)(\S+)", text.strip(PADDING)):
            letter, value = match.groups()
            colour = Colour(letter.replace("1", "X"), value)
            if re.search(r"\w[/\\]#?\w", value):
                fault = InputError("triangular pieces of two colours are not supported", number)
                colour = colour._replace(fault=fault)
            declare(colours, letter.strip("1"), colour, number)
    return colours


def _clues(
    letters: Collection[str], lines: list[TextLine], noun: str, is_closed: bool
) -> tuple[tuple[Blocks, ...], str | None]:
    """No blank line is customary above a `:`, so even a single one there is worth a word."""
    read = partial(lettered, letters=letters)
    return numbers.uncounted_clues([*lines, *([TextLine(0, "")] if is_closed else [])], noun, read)


FORMAT = Format("Olšák's nonograms with : lines", (".g",), _matches, _read)
