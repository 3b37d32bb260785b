"""Nonograms as two lists of clues under labels, in any object that has no `kind`.

Nothing else in such an object may hold cells, since the puzzle would be solved without them.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from ..core.geometry import AXES, FILLED, to_rows
from ..core.puzzle import Puzzle
from ..errors import InputError, quoted
from ..kind.run_clues import known_lines
from ..notation import numbers
from ..notation.document import Entry, TextLine, assuming, attempt
from ..notation.numbers import Runs
from ..notation.titles import words_of
from ..puzzles.nonogram import Nonogram
from .evidence import SINGLE_NUMBERS, doubt_of_labels

Object = dict[str, Any]

_NOUN = "(?:clue|hint|count|constraint|rule|run|block|group|number|value|pattern|def|spec|data)s?"
_ROWS = "rows?|filas?|zeilen?|reihen?|lignes?|linhas?|righe|rijen"
_COLUMNS = "col(?:umn)?s?|columnas?|spalten?|colonnes?|colunas?|kolommen"
#: The words for the rows and for the columns. The last two pairs may be meant either way.
_LABELS = (_ROWS, _COLUMNS), ("left", "top"), ("ver", "hor"), ("horizontal|h", "vertical|v")
_UNCLEAR = _LABELS[2:]
#: Patterns for either label of any pair, as in `rows`, `row_clues` and `cluesTop`.
ROW_LABEL, COLUMN_LABEL = (
    rf"(?:{_NOUN}[\W_]?)?(?:{'|'.join(words)})(?:[\W_]?{_NOUN})?" for words in zip(*_LABELS)
)

_NATIVE_NONOGRAM = frozenset(("rows", "cols", "grid", "name", "meta", "expect", "version"))
_META = ("title", "author", "copyright", "license", "source")
#: Words in the labels of what is no clue: the answer, a player's progress, and notes.
_NO_CLUES = r"\b(solution|solved|goal|answer|working|saved|tag|date|version|meta|palette)s?\b"
_SIZE = "(?:(?:n|num|number|of) ?)*(?:%s)(?: count)?"
_WORDS = rf"\b(?:{_NOUN} ?)?(?:%s)(?: ?{_NOUN})?\b"
_SEVERAL = r"""\d[\s,'"]+\d"""
_DEEPEST = 3

NO_RUNS = r"\b(?i:none|empty|blank|nothing|zero)\b"
NOTE = "title|name|author|by|copyright|licen[cs]e|source|description|comment|date|catalogue"
#: Words that show single numbers to be tallies. "Snake" alone may be the title of a picture.
TALLIED = r"\b(fleet|(battle)?ships|bimaru)\b|^\W{0,9}(head|tail|length)\b"
TALLIES = 'labelled tallies, as of Battleships or Snake, are read only from JSON with a "kind"'
_STATE = r"\b(given|fixed|(pre)?filled|shaded|black|white|known|marked|start|initial|hint)s?\b"
_CELL = r"\b([a-z]\d\d?|corners?|cent(re|er)|(top|bottom).(left|right))\b|:\n#[#.?_x01-]"
_GIVEN = rf"(?s)^(?=.*{_STATE}).*({_CELL})|\b(r|row ?)\d+[, ]*(c|col ?|column ?)\d|\bcell \(?\d"
_REVERSED = r"\b(right.to.left|bottom.(to.top|up)|from the (right|bottom)|reversed?)\b(?!\()"
_GIVE_CELLS = 'remove it, or use native JSON, whose "grid" gives cells'


def labelled_puzzles(value: Object, line: int | None) -> list[Entry]:
    """The nonograms in an object, or in those inside it."""
    found = _labelled(value, {}, 0)
    return [attempt(partial(labelled_nonogram, *each), line, _name(each[1])) for each in found]


def _name(value: Object) -> str | None:
    return name if isinstance(name := value.get("name"), str) else None


def _labelled(value: Any, above: Object, depth: int) -> Iterator[tuple[Object, Object]]:
    """Each object with labelled clues, and its keys together with those that stand beside it."""
    if isinstance(value, dict) and "kind" not in value:
        if labels_in(value):
            yield value, above | value
        elif depth < _DEEPEST:
            beside = {k: x for k, x in value.items() if not any(_labelled(x, {}, depth + 1))}
            for item in value.values():
                yield from _labelled(item, above | beside, depth + 1)
    elif isinstance(value, list) and depth < _DEEPEST:
        for item in value:
            if isinstance(item, dict):
                yield from _labelled(item, {}, depth + 1)


def is_label(text: str) -> bool:
    """Whether some words speak of rows or of columns."""
    return re.search(_WORDS % f"{_ROWS}|{_COLUMNS}", words_of(text)) is not None


def labels_in(value: Object) -> tuple[str, str, bool] | None:
    """The keys of the rows' and the columns' clues, and whether they leave the order unclear."""
    words = {key: words_of(key) for key, item in value.items() if isinstance(item, list | str)}
    for pair in _LABELS:
        rows, cols = (_best_label(words, own, other) for own, other in (pair, pair[::-1]))
        if rows and cols and _are_clues(value[rows], value[cols]):
            return rows, cols, pair in _UNCLEAR
    return None


def _best_label(words: dict[str, str], own: str, other: str) -> str | None:
    """Of the keys that have the one word and not the other, that with the least besides."""
    sign, others = _WORDS % own, rf"{_WORDS % other}|\b(sum|tall|total)"
    keys = [k for k, x in words.items() if re.search(sign, x) and not re.search(others, x)]
    return min(keys, key=lambda key: len(re.sub(sign, "", words[key])), default=None)


def _are_clues(*lists: list[Any] | str) -> bool:
    """Flat lists of numbers are the tallies of other kinds, and names are a table's heading."""
    items = [item for each in lists for item in ([each] if isinstance(each, str) else each)]
    texts = [x for x in items if isinstance(x, str) and not re.fullmatch(f"{NO_RUNS}|null", x)]
    is_nested = any(isinstance(item, list) for item in items)
    if any(text.strip(" \t\n?") and not re.search(r"""(^|[\s'"])\d""", text) for text in texts):
        return False
    return is_nested or any(re.search(_SEVERAL, text) for text in texts) or len(texts) > 2


def labelled_nonogram(value: Object, around: Object, text: str = "") -> Nonogram:
    """The puzzle in an object that has labels. `around` has its keys, and those beside it."""
    labels = labels_in(value)
    assert labels
    *keys, is_unclear = labels
    lists, parting = _parted([value[key] for key in keys])
    is_quoted = any(isinstance(x, str) and re.search(r"""['"]\d+[ ,]+\d""", x) for x in lists)
    (rows, cols), assumptions = zip(*map(partial(_clues, is_quoted=is_quoted), lists, AXES))
    if value.keys() <= _NATIVE_NONOGRAM and value.keys() == around.keys():
        puzzle = Nonogram.from_dict(value | {"rows": rows, "cols": cols})
    else:
        lowered = {key.lower(): item for key, item in around.items()}
        meta = {key: lowered[key] for key in _META if isinstance(lowered.get(key), str)}
        puzzle = Nonogram(rows=rows, cols=cols, name=_name(lowered), meta=meta)
        account_for_words(text, puzzle)
        for key in sorted(around):
            account_for(key, "" if key in keys else around[key], puzzle)
    puzzle = assuming(puzzle, parting, *assumptions, doubt_of_labels(puzzle))
    is_typed = not any(isinstance(x, list) for each in lists for x in each)
    if is_typed and all(len(clue) < 2 for *_, clue in known_lines(puzzle)):
        puzzle = assuming(puzzle, SINGLE_NUMBERS)
    if is_unclear:
        remedy = "if it is the columns, rename the two to rows and columns"
        puzzle = assuming(puzzle, f"{quoted(keys[0])} is assumed to be the rows' clues; {remedy}")
    return puzzle


# ---- Clues


def _parted(lists: list[Any]) -> tuple[list[Any], str | None]:
    """In `1,1 3 2,1` spaces or commas may part the clues. More of them fit under the right sign."""
    text = "\n".join(texts := [str(x).strip() for x in lists])
    if not (re.fullmatch(r"\d{1,4}+(?:(?:,|\s++)\d{1,4}+)*+", text) and {*", "} <= {*text}):
        return lists, None
    spaces, commas = (_misfits(*(re.split(sign, x) for x in texts)) for sign in (r"\s+", "[,\n]"))
    said = f"{'spaces' if spaces < commas else 'commas'} are assumed to part the clues; or use |"
    return [*map(str.split, texts)] if spaces < commas else lists, None if spaces > commas else said


def _misfits(rows: list[str], cols: list[str]) -> int:
    clues = [(x, len(other)) for own, other in ((rows, cols), (cols, rows)) for x in own]
    return sum(sum(int(n) + 1 for n in re.findall(r"[1-9]\d*", x)) > size + 1 for x, size in clues)


def _clues(
    value: list[Any] | str, noun: str, is_quoted: bool
) -> tuple[tuple[Runs | None, ...], str | None]:
    """The clues in a list or in a text, and what had to be assumed."""
    assumption = None
    if isinstance(value, str):
        lines = (TextLine(0, text) for text in _clue_texts(value, is_quoted))
        written, assumption = numbers.uncounted_clues(lines, noun, lambda line: line.text.strip())
        value = list(written)
    numbers.side(len(value), noun, None)
    return tuple(_clue(item, f"{noun} {i}") for i, item in enumerate(value, 1)), assumption


def _clue_texts(text: str, is_quoted: bool) -> list[str]:
    """Commas part the clues between quotes, on a single line, and where spaces part the runs."""
    text = re.sub(r"(?m)^[^\S\n]*#.*\n|#.*", "", text)
    if is_quoted:
        text = re.sub(r"""(['"])(.*?)\1""", lambda x: x[2].replace(",", " ") or "0", text)
    if is_quoted or "\n" not in text.strip() or ("," in text and re.search(r"\d[^\S\n]+\d", text)):
        separator = next((sign for sign in "|/;" if sign in text.strip()[:-1]), ",")
        text = re.sub(rf"[{separator}][^\S\n]*\n?", "\n", text)
    return text.replace("'", " ").removeprefix("\n").rstrip(" \t").split("\n")


def _clue(item: Any, where: str) -> Runs | None:
    """A list of runs, a single run or a text; or None, for a clue that is not known."""
    if item is None or (isinstance(item, str) and item.strip() in ("?", "null")):
        return None
    lengths = item if isinstance(item, list) else [item]
    if any(isinstance(run, list | dict) for run in lengths):
        raise InputError(f"{where} has runs with more than a length; {numbers.NO_COLOURS}")
    try:
        return numbers.padded_clue(TextLine(0, re.sub(NO_RUNS, "0", " ".join(map(str, lengths)))))
    except InputError as error:
        raise InputError(f"{where}: {error.cause}") from None


# ---- What else is there


def account_for_words(text: str, puzzle: Puzzle, line: int | None = None) -> None:
    """Refuse a line, other than a note, whose words change the puzzle."""
    are_single = isinstance(puzzle, Nonogram) and all(len(x[2]) < 2 for x in known_lines(puzzle))
    for said in re.findall(rf"(?im)^(?![^\w\n]*+(?:{NOTE})\b).{{3,200}}(?:\n#\S+)?", text):
        if are_single and re.search(TALLIED, said.lower()):
            raise InputError(f"{quoted(said)} is no part of a nonogram; {TALLIES}", line)
        if re.search(_GIVEN, words := said.lower().replace("_", " ")):
            raise InputError(f"{quoted(said)} is not read, and may give cells; {_GIVE_CELLS}", line)
        if re.search(_REVERSED, words):
            raise InputError(f"{quoted(said)} is not followed; give clues from the top left", line)


def account_for(label: str, value: Any, puzzle: Puzzle, line: int | None = None) -> None:
    """Refuse what a file holds besides the clues, if that may be a part of the puzzle."""
    height, width, words = puzzle.height, puzzle.width, words_of(label)
    for names, noun, count in ((_ROWS, "height", height), (_COLUMNS, "width", width)):
        is_size = str(value).isdecimal() and re.fullmatch(_SIZE % f"{noun}|{names}", words)
        if is_size and str(value).lstrip("0") != str(count):
            raise InputError(f"the {noun} is {value}, but the clues are for {count}", line)
    if words in (*_META, "name") or re.search(_NO_CLUES, words):
        return
    is_line = value != "" and re.fullmatch(rf"(?i)({_ROWS}|{_COLUMNS}) (\d+|[a-z])", label)
    if re.fullmatch(r"(number of )?(grid |board |puzzle )?(size|dim|dimension)s?", words):
        stated = re.findall(r"\d{1,9}", str(value))
        if {*map(int, stated)} not in (set(), {height, width}, {height * width}):
            size = quoted("x".join(stated))
            raise InputError(f"the size is {size}, but the clues are for {height}x{width}", line)
    elif value is None and words in ("given", "givens"):  # in YAML, `#...` is a remark
        raise InputError(f"{quoted(label)} is empty, or # hides its rows; {_GIVE_CELLS}", line)
    elif isinstance(value, dict):
        for key, item in value.items():
            account_for(key, [key, item] if re.fullmatch(r"\W*\d+\W+\d+\W*", key) else item, puzzle)
    elif is_line or (isinstance(value, list | str) and _may_be_cells(value, puzzle)):
        cause = f"the data at {quoted(label)} is not read, and may be given cells or other clues"
        raise InputError(f"{cause}; {_GIVE_CELLS}", line)
    else:
        account_for_words(f"{label}: {value}", puzzle, line)


def _marks(value: Any) -> list[str]:
    """The numbers and signs in a value, without its words."""
    if isinstance(value, list | dict):
        items = value.values() if isinstance(value, dict) else value
        return [mark for item in items for mark in _marks(item)]
    if isinstance(value, str):
        has_words = re.search(r"[^\W\d_xXoO]{2}", value)
        return [] if has_words else re.findall(r"""-?\w+|[^\s,;|'"()]""", value)
    return [str(value)]


def _may_be_cells(value: list[Any] | str, puzzle: Puzzle) -> bool:
    """Whether a value is more than a note, the size, a blank board or the solution."""
    marks, area = _marks(value), puzzle.height * puzzle.width
    cells = marks if len(marks) == area else "".join(marks)
    if len(cells) == area > 2 and len(inks := set(cells)) <= 3:
        pictures = ("".join(".#"[cell == ink] for cell in cells) for ink in inks)
        is_plain = puzzle.fill_symbols == FILLED
        is_solution = is_plain and not all(puzzle.check(to_rows(x, puzzle.width)) for x in pictures)
        return len(inks) > 1 and not is_solution
    if not marks or sorted(marks) == sorted((str(puzzle.height), str(puzzle.width))):
        return False
    is_table = isinstance(value, list) or "\n" in value.strip()
    return is_table or (len(marks) > 1 and all(re.fullmatch(r"\d{1,3}|[xX]", x) for x in marks))
