"""The first step from a text to tables: telling its rows from its words, and parting its puzzles.

A *section* is the rows under one title. It may still hold several grids, which `tables.py` parts.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ..core.validate import BLANKS
from ..errors import InputError, quoted
from . import numbers
from .document import TextLine
from .numbers import PADDING

_SOLUTION = re.compile(r"(?i)\W*(the )?(solutions?|answers?|solved|l(ö|oe)sung|antwort|moves)\b")
_TABLE = re.compile(
    r"(?i)\W*(the )?(problem|puzzle|grid|board|givens|clues|numbers|sums|areas|regions|rooms|boxes"
    r"|cages|begin|end|setup)\W*"
)
_FIELD = re.compile(r"""(?i)["']?([a-z][\w+-]*)["']?\s*[:=]\s*(\S.*?)[,;]?""")
#: A comment; a heading with no word, such as "No. 7"; or a line about a cell such as R1C1.
_COMMENT = re.compile(
    r"//|%|#+\s*$|#[A-Z]\d|#.*[^\W\dxX_]{2}|;\s*[^\W\d]{3}"
    r"|#\d{2,}$|[Nn][or]\.? ?\d+\W*$|.*\b[Rr]\d+[Cc]\d"
)
_PROSE = re.compile(r"[A-Z][a-z]{3}|[a-z]{3} [a-z]*[^\W\d_]{3}|[a-z]{3}(: ?| )\d|^\[\w+\]$")
_NO_VALUE = re.compile(r"(?i)#(n/a|[A-Z/0]+[!?])|n/?a|nan|-?inf|null|none|err.*")
#: A note that speaks of a cell, or lists numbers.
_DATA = re.compile(
    r"(?i)\br\d+c\d+\b|\brow \d+\W+col(umn)? \d|^\W*[a-z ]+[:=](\W+\d{1,2}\b){4}"
    r"|\b(given|cell|head|tail|hint|start)s?\W+([a-z]\d+\b|\d+\W+\d)"
)
_ONE_LINE = re.compile(r"[0-9.]{24,}")
_LONGEST = 300  # characters that are looked at, to tell what a line is


@dataclass
class Section:
    """The lines under one title."""

    #: The words about it, above and below, which include those at the top of the file.
    notes: list[TextLine] = field(default_factory=list)
    #: Its rows, with an empty line wherever something parts them.
    rows: list[TextLine] = field(default_factory=list)
    #: The rows under a heading such as "Solution".
    solution: list[TextLine] = field(default_factory=list)

    def take_fields(self, keys: Collection[str]) -> dict[str, Any]:
        """Return the notes such as `length = 21` that state one of these keys, and remove them."""
        found: dict[str, Any] = {}
        for line in list(self.notes):
            match = _FIELD.fullmatch(line.text.strip())
            key = match[1].lower().replace("columns", "cols") if match else ""
            if match and key in keys and (value := _value(match[2])) is not None:
                if key in found:
                    raise InputError(f"{key} is stated twice", line.number)
                found[key] = value
                self.notes.remove(line)
        for line in self.notes:
            if _DATA.search(line.text[:_LONGEST]):
                cause = f"{quoted(line.text)} may be a clue, and is not read"
                raise InputError(f"{cause}; put it in the table, or use native JSON", line.number)
        return found


def _value(text: str) -> Any:
    """Return a value in JSON or a bare list of numbers, or None for any other text."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        items = re.split(r"[\s,;]+", text)
    if len(items) > 1 and all(x in BLANKS or re.fullmatch("[0-9]{1,9}", x) for x in items):
        return [None if x in BLANKS else int(x) for x in items]
    return None


def sections_of(lines: Iterable[TextLine], is_title: Callable[[str], bool]) -> list[Section]:
    """Return the sections of a text. `is_title` says whether some words name a kind."""
    sections, words = [Section()], list[TextLine]()
    top: list[TextLine] = []
    rows = sections[0].rows
    for line, is_row in _sorted_out(list(lines), is_title):
        if not is_row:
            if words and re.match(r"[\w+-]+ = ", words[-1].text) and _is_bare_title(line, is_title):
                sections[-1].notes += words  # the fields end the puzzle before
                sections.append(Section())
                words, rows = [], sections[-1].rows
            words += [line] if line.text.strip(PADDING) else []
            rows += [TextLine(line.number, "")] if rows else []
            continue
        section = sections[-1]
        if not section.rows:
            top, section.notes = words[:-1], words
        elif words and _SOLUTION.match(words[-1].text):
            section.notes += words[:-1]
            rows = section.solution if not section.solution else []
        elif words and (rows is not section.rows or _begins_anew(words, section, is_title)):
            sections.append(Section(words if any(is_title(x.text) for x in words) else top + words))
            rows = sections[-1].rows
        else:
            section.notes += words
        rows.append(line)
        words = []
    sections[-1].notes += words
    return sections


def _is_bare_title(line: TextLine, is_title: Callable[[str], bool]) -> bool:
    return bool(re.fullmatch(r"[A-Za-z -]+", line.text)) and is_title(line.text)


def _begins_anew(words: list[TextLine], section: Section, is_title: Callable[[str], bool]) -> bool:
    """Return whether words are a title: they name a kind, or are like the title before them."""
    if _TABLE.fullmatch(words[-1].text) and not any(is_title(line.text) for line in words):
        return False
    before = {re.sub(r"\d", "", line.text) for line in section.notes}
    return any(is_title(text) or re.sub(r"\d", "", text) in before for _, text in words)


def _sorted_out(
    lines: list[TextLine], is_title: Callable[[str], bool]
) -> Iterator[tuple[TextLine, bool]]:
    """Yield each line, and whether it is a row. A row with a slip in it must stay a row."""
    texts = [line.text[:_LONGEST].strip() for line in lines]
    lengths = Counter(map(len, texts))
    plain = list(map(_ONE_LINE.fullmatch, texts))  # there may be many thousands of these
    widths = Counter(
        1 if is_plain else len(_places(text))
        for text, is_plain in zip(texts, plain)
        if is_plain or (text and not _has_words(text))
    )
    width = max(widths, key=widths.__getitem__, default=0)
    for line, text, is_plain in zip(lines, texts, plain):
        if is_plain:
            yield line, True
        elif text.lower().startswith(("sep=", "```")) or not line.text.strip(" "):
            yield TextLine(line.number, ""), False
        elif _FIELD.fullmatch(text) or not text:
            yield line, not text
        elif _is_damaged_row(text, width):
            yield line, True
        elif _COMMENT.match(text):
            is_walls = not text.strip("# ") and (lengths[len(text)] > 1 or width == text.count("#"))
            yield line, is_walls and (len(text) > 1 or width == 1)
        elif _has_words(text):
            # Rows of rooms are letters too, but there are several of one length.
            is_alike = lengths[len(text)] >= 3 or (lengths[len(text)] == 2 and text.isalpha())
            yield line, is_alike and not _PROSE.search(text) and not is_title(text)
        else:
            yield line, True


def _places(text: str) -> list[str]:
    """Return what a line has between its separators, the empty fields of a spreadsheet too."""
    separator = next((x for x in ";\t," if x in text), None)
    return text.split(separator)


def _has_words(text: str) -> bool:
    """Return whether a line has a word, and more letters than a row with a slip in it."""
    letters, cells = len(re.findall(r"[^\W\d_]", text)), len(re.findall(r"(?<!\w)[\d.-]", text))
    is_one_line = re.search(r"[\d.]{24}", text)
    return letters > cells and not is_one_line and bool(re.search(r"[^\W\d_]{3}", text))


def _is_damaged_row(text: str, width: int) -> bool:
    """Return whether a line has the cells of a row, but for one bad value or a remark."""
    places = [place.strip(' "') for place in _places(text)]
    cells = [place for place in places if place]
    others = [cell for cell in cells if cell not in BLANKS and not numbers.is_number(cell)]
    if any(re.fullmatch(r"#(N/A|[A-Z/0]+[!?])", cell) for cell in cells):  # a formula that failed
        return True
    if width < 3 or len(places) < width or not others:
        return False
    has_remark = len(cells) > width and not set(others) & set(cells[:width])
    has_bad_values = len(places) == width and len(cells) > 1 and len(others) == 1
    return has_remark or has_bad_values or all(map(_NO_VALUE.fullmatch, others))
