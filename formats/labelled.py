"""Nonograms as two lists of clues under labels, in any object that has no `kind`.

Nothing else in such an object may hold cells, since the puzzle would be solved without them.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from ..core.geometry import AXES, FILLED, to_rows
from ..core.parsing import numbers
from ..core.parsing.document import Entry, Line, assuming, attempt
from ..core.parsing.numbers import Runs
from ..core.puzzle import Puzzle
from ..errors import InputError, quoted
from ..puzzles.nonogram.puzzle import Nonogram
from .evidence import doubt_of_labels
from .typed import words_of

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
    texts = [item for item in items if isinstance(item, str)]
    is_nested = any(isinstance(item, list) for item in items)
    if any(text.strip(" \t\n?") and not re.search(r"""(^|[\s'"])\d""", text) for text in texts):
        return False
    return is_nested or any(re.search(_SEVERAL, text) for text in texts) or len(texts) > 2


def labelled_nonogram(value: Object, around: Object) -> Nonogram:
    """The puzzle in an object that has labels. `around` has its keys, and those beside it."""
    labels = labels_in(value)
    assert labels
    *keys, is_unclear = labels
    lists = [value[key] for key in keys]
    is_quoted = any(isinstance(x, str) and re.search(r"""['"]\d+[ ,]+\d""", x) for x in lists)
    (rows, cols), assumptions = zip(*map(partial(_clues, is_quoted=is_quoted), lists, AXES))
    if value.keys() <= _NATIVE_NONOGRAM and value.keys() == around.keys():
        puzzle = Nonogram.from_dict(value | {"rows": rows, "cols": cols})
        return assuming(puzzle, *assumptions, doubt_of_labels(puzzle))
    lowered = {key.lower(): item for key, item in around.items()}
    meta = {key: lowered[key] for key in _META if isinstance(lowered.get(key), str)}
    puzzle = Nonogram(rows=rows, cols=cols, name=_name(lowered), meta=meta)
    assuming(puzzle, *assumptions, doubt_of_labels(puzzle))
    for key in sorted(around.keys() - keys):
        account_for(key, around[key], puzzle)
    if is_unclear:
        remedy = "if it is the columns, rename the two to rows and columns"
        assuming(puzzle, f"{quoted(keys[0])} is assumed to be the rows' clues; {remedy}")
    return puzzle


# ---- Clues


def _clues(
    value: list[Any] | str, noun: str, is_quoted: bool
) -> tuple[tuple[Runs | None, ...], str | None]:
    """The clues in a list or in a text, and what had to be assumed."""
    assumption = None
    if isinstance(value, str):
        lines = (Line(0, text) for text in _clue_texts(value, is_quoted))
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
    """A list of runs, a single run or a text; or None, for a clue that is not told."""
    if item is None or item == "?":
        return None
    lengths = item if isinstance(item, list) else [item]
    if any(isinstance(run, list | dict) for run in lengths):
        raise InputError(f"{where} has runs with more than a length; {numbers.NO_COLOURS}")
    try:
        return numbers.padded_clue(Line(0, " ".join(map(str, lengths))))
    except InputError as error:
        raise InputError(f"{where}: {error.cause}") from None


# ---- What else is there


def account_for(label: str, value: Any, puzzle: Puzzle, line: int | None = None) -> None:
    """Refuse what a file holds besides the clues, if that may be a part of the puzzle."""
    height, width, words = puzzle.height, puzzle.width, words_of(label)
    for names, noun, count in ((_ROWS, "height", height), (_COLUMNS, "width", width)):
        is_size = type(value) is int and re.fullmatch(_SIZE % f"{noun}|{names}", words)
        if is_size and value != count:
            raise InputError(f"the {noun} is {value}, but the clues are for {count}", line)
    if words in (*_META, "name") or re.search(_NO_CLUES, words):
        return
    if isinstance(value, dict):
        for key, item in value.items():
            account_for(key, [key, item] if re.fullmatch(r"\W*\d+\W+\d+\W*", key) else item, puzzle)
    elif isinstance(value, list | str) and _may_be_cells(value, puzzle):
        if re.search("size|dim", words):
            size = quoted("x".join(_marks(value)))
            raise InputError(f"the size is {size}, but the clues are for {height}x{width}", line)
        cause = f"the data at {quoted(label)} is not read, and may be given cells or other clues"
        raise InputError(f'{cause}; remove it, or use native JSON, whose "grid" gives cells', line)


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
