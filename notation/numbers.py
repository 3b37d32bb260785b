"""Lines of numbers, as people type them and as spreadsheets save them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import TypeVar

from ..core import validate
from ..core.limits import MAX_SIDE
from ..errors import InputError, plural, quoted
from .document import Document, TextLine

Runs = tuple[int, ...]
T = TypeVar("T")

#: Patterns for the space between two numbers, and for a line that holds nothing else.
GAP = r"""[^\S\n]|[,;"]"""
GAPS = f"(?:{GAP})*+"
#: What may pad a line's ends.
PADDING = ' \t,;"'

NO_COLOURS = "colour nonograms are read only from native JSON, webpbn XML, .non and .g"

_TO_SPACES = str.maketrans(',;"', "   ")
_MOST_TITLE_LINES = 50
_SIZE = r"[0-9]+ [xX] [0-9]+"
#: A whole number, also as `2.0` or `2E+00`. Three zeros after the point might mean a thousand.
_NUMBER = re.compile(r"[+-]?\d{1,10}(?:\.0{1,2}|\.0{4,20}|(?:\.\d{1,20})?[eE]\+?0?\d)?")


def fields(line: TextLine) -> list[str]:
    """What stands between spaces, tabs, commas and semicolons. Quotes count for nothing."""
    found = line.text.translate(_TO_SPACES).split(maxsplit=2 * MAX_SIDE)
    if len(found) > 2 * MAX_SIDE:
        raise InputError(f"the line has more entries than the limit of {MAX_SIDE:,}", line.number)
    return found


def is_blank(line: TextLine) -> bool:
    """Whether the line holds nothing but separators."""
    return not line.text.translate(_TO_SPACES).strip()


def not_blank(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """The lines on which something is written."""
    return (line for line in lines if not is_blank(line))


def is_number(text: str) -> bool:
    """Whether `text` is a whole number, perhaps as spreadsheets write them: 2.0 or 2E+00."""
    return _NUMBER.fullmatch(text) is not None and float(text).is_integer()


def number(text: str, line: int | None = None, least: int = 0) -> int:
    """The whole number that `text` spells."""
    if text.isdecimal() and len(text) <= 10 and int(text) >= least:
        return int(text)
    if not is_number(text) or float(text) < least:
        raise InputError(f"expected a whole number from {least} up, not {quoted(text)}", line)
    return int(float(text))


def numbers(line: TextLine, least: int = 0) -> list[int]:
    """The numbers on a line."""
    return [number(field, line.number, least) for field in fields(line)]


def side(length: int, noun: str, line: int | None) -> int:
    """A stated height or width, checked before anything of that size is made."""
    try:
        return validate.side(length, noun)
    except InputError as error:
        raise error.at(line) from None


def sizes(line: TextLine, first: str, second: str) -> tuple[int, int]:
    """The two sizes on a header line. `first` and `second` say which is "row", which "column"."""
    found = numbers(line)
    if len(found) != 2:
        wanted = f"the number of {first}s and of {second}s"
        raise InputError(f"expected {wanted}, not {quoted(line.text)}", line.number)
    return side(found[0], first, line.number), side(found[1], second, line.number)


def clue(line: TextLine) -> Runs:
    """A nonogram line's clue. A blank line, or zeros alone, is the empty clue."""
    if any(re.fullmatch(r"[0-9]+[A-Za-z]", field) for field in fields(line)):
        raise InputError(NO_COLOURS, line.number)
    lengths = numbers(line)
    if 0 in lengths and any(lengths):
        raise InputError("0 stands for an empty line and cannot stand beside a run", line.number)
    return tuple(length for length in lengths if length)


def padded_clue(line: TextLine) -> Runs:
    """Return the runs of a nonogram's line, whose clue may be padded with zeros."""
    written = " ".join("0" if is_number(x) and not float(x) else x for x in fields(line))
    inside = re.sub(r"^(0 )+|( 0)+$", "", written)
    if " 0 " in inside:
        cause = "there are zeros inside the clue; if a run is written as ones, write its length"
        raise InputError(cause, line.number)
    return clue(TextLine(line.number, inside))


def clues(lines: Iterable[TextLine], count: int, what: str, after: int) -> list[Runs]:
    """Exactly `count` clues, from all of `lines`."""
    return list(map(clue, clue_lines(lines, count, what, after)))


def clue_lines(lines: Iterable[TextLine], count: int, what: str, after: int) -> list[TextLine]:
    """The lines of exactly `count` clues, from all of `lines`.

    A blank line is an empty clue only where the count needs it to be one: if the written lines
    are too few, and all of them are among the first `count`. `after` is the line of the heading.
    """
    section: list[TextLine] = []
    written: list[TextLine] = []
    for line in lines:
        if not is_blank(line):
            written.append(line)
            if len(written) > count:
                raise InputError(f"more than the stated {plural(count, what)}", line.number)
        if len(section) < count or (len(written) < count and not is_blank(line)):
            section.append(line)
    if len(written) == count:
        return written
    if len(section) < count:
        ending = section[-1].number if section else after
        raise InputError(f"expected {plural(count, what)}, found {len(written)}", ending)
    if written and written[-1].number > section[count - 1].number:
        cause = f"expected {plural(count, what)}; write 0 for an empty one, not a blank line"
        raise InputError(cause, written[-1].number)
    return section


def uncounted_clues(
    lines: Iterable[TextLine], noun: str, read: Callable[[TextLine], T]
) -> tuple[tuple[T, ...], str | None]:
    """The clues of all rows or columns where no size is stated, and what had to be assumed.

    Blank lines between clues are empty clues, unless they stand between all. Those around are not.
    """
    section = list(islice(lines, 10 * MAX_SIDE))
    written = [i for i, line in enumerate(section) if not is_blank(line)]
    side(len(written), noun, section[0].number if section else None)
    if len(section) == 10 * MAX_SIDE:  # the rest was not looked at
        raise InputError(f"more {noun}s than the limit of {MAX_SIDE:,}", section[-1].number)
    steps = {b - a for a, b in pairwise(written)}
    is_spaced = steps == {2} and len(written) > 2
    kept = [section[i] for i in written] if is_spaced else section[written[0] : written[-1] + 1]
    margins = written[0], len(section) - 1 - written[-1]
    assumption = None
    if is_spaced or len(kept) > len(written) or margins[0] or margins[1] > 1:
        meaning = "as empty clues" if len(kept) > len(written) else "as no clues"
        assumption = f"blank lines among the clues are read {meaning}; write 0 for an empty clue"
    return tuple(map(read, kept)), assumption


def after_title(lines: Iterable[TextLine]) -> tuple[str | None, Iterator[TextLine]]:
    """Split off the words above the first line that is mostly numbers."""
    title, rest = None, iter(lines)
    for line in islice(rest, _MOST_TITLE_LINES):
        if is_data(line):
            return title, chain([line], rest)
        if not is_blank(line) and not line.text.lower().startswith("sep="):
            title = title or line.text.strip(PADDING + "#")
    return title, iter(())


def leading_counts(document: Document, lines: int) -> list[int]:
    """How many entries each of the first lines of numbers has. It is for detection."""
    _, body = after_title(Document(document.head, document.source).lines())
    return [len(line.text.translate(_TO_SPACES).split()) for line in islice(not_blank(body), lines)]


def is_data(line: TextLine) -> bool:
    """Whether a line is meant as numbers, even if some are mistyped."""
    return not is_blank(line) and not is_words(line)


def is_words(line: TextLine) -> bool:
    """Whether a line is a title, a comment or a ruled line, and no mistyped row of numbers.

    A title such as "Week 3 of 12" may have two numbers for each word, if it begins with a word.
    """
    text = line.text[:200].translate(_TO_SPACES).strip()
    found = text.split()
    numeric = sum(re.fullmatch(r"[0-9]+[Bb]|[-._?]", f) is not None or is_number(f) for f in found)
    if not numeric or text.startswith(("#", "%", "//")):
        return True
    words = sum(re.search(r"[^\W\d]{2}", field) is not None for field in found)
    starts_with_word = re.match(r"[^\W\d]{2}", text) is not None
    return numeric <= (2 if starts_with_word else 1) * words or bool(re.fullmatch(_SIZE, text))


def rectangle(rows: Sequence[Sequence[object]], lines: Sequence[int]) -> None:
    """Raise an error, on the right line, unless all rows are equally long."""
    if ragged := validate.ragged_row(rows):
        raise InputError(ragged[1], lines[ragged[0]])


def fleet(counts: Iterable[tuple[int, int]]) -> tuple[int, ...]:
    """The ships' lengths, longest first, from pairs of a length and its number of ships."""
    pairs = sorted(counts, reverse=True)
    if any(count < 0 for _, count in pairs):
        raise InputError("a number of ships cannot be negative")
    if sum(count for _, count in pairs) > MAX_SIDE**2:
        raise InputError(f"the fleet has more ships than the limit of {MAX_SIDE**2:,}")
    return tuple(length for length, count in pairs for _ in range(count))
