"""Nonograms as two lists of clues under labels, in any object that has no `kind`."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from ..core.parsing import numbers
from ..core.parsing.document import Entry, Line, assuming, attempt
from ..core.parsing.numbers import Runs
from ..core.puzzle import Puzzle
from ..errors import InputError, quoted
from ..puzzles.nonogram.puzzle import Nonogram
from .evidence import doubt_of_labels

Object = dict[str, Any]

_NOUN = r"[\W_]?(?:clue|hint|count|constraint|rule|run|block|group|number|value)s?[\W_]?"
#: Patterns for the rows' and the columns' labels. The others do not say which way they are meant.
_PLAIN = ("rows?", "col(?:umn)?s?")
_LABELS = (_PLAIN, ("left", "top"), ("ver", "hor"), ("horizontal", "vertical"))
_UNCLEAR = _LABELS[2:]
#: Patterns for either label of any pair, as in `rows`, `row_clues` and `cluesTop`.
ROW_LABEL, COLUMN_LABEL = (f"(?:{_NOUN})?(?:{'|'.join(x)})(?:{_NOUN})?" for x in zip(*_LABELS))

_NATIVE_NONOGRAM = frozenset(("rows", "cols", "grid", "name", "meta", "expect", "version"))
_META = ("title", "author", "copyright", "license", "source")
_ANSWERS = ("solution", "solutions", "goal", "answer", "tags")
_INHERITED = (*_META, "name", "width", "height", "grid", "givens", "fleet")
_DEEPEST = 3


def labelled_puzzles(value: Object, line: int | None) -> list[Entry]:
    """The nonograms in an object, or in those inside it."""
    found = _labelled(value, {}, 0)
    return [attempt(partial(_nonogram, *each), line, _name(each[1])) for each in found]


def _name(value: Object) -> str | None:
    return name if isinstance(name := value.get("name"), str) else None


def _labelled(value: Any, above: Object, depth: int) -> Iterator[tuple[Object, Object]]:
    """Each object with labelled clues, and its keys together with those that it inherits."""
    if isinstance(value, dict) and "kind" not in value:
        if _labels(value):
            yield value, above | value
        elif depth < _DEEPEST:
            inherited = above | {key: value[key] for key in _INHERITED if key in value}
            for item in value.values():
                yield from _labelled(item, inherited, depth + 1)
    elif isinstance(value, list) and depth < _DEEPEST:
        for item in value:
            if isinstance(item, dict):
                yield from _labelled(item, {}, depth + 1)


def _labels(value: Object) -> tuple[str, str, bool] | None:
    """The keys of the rows' and the columns' clues, and whether they leave the order unclear."""
    keys = [key for key, item in value.items() if isinstance(item, list | str)]
    for pair in _LABELS:
        patterns = (re.compile(f"({_NOUN})?{label}({_NOUN})?", re.IGNORECASE) for label in pair)
        rows, cols = (list(filter(pattern.fullmatch, keys)) for pattern in patterns)
        if len(rows) == len(cols) == 1 and _are_clues(value[rows[0]], value[cols[0]]):
            return rows[0], cols[0], pair in _UNCLEAR
    return None


def _are_clues(*lists: list[Any] | str) -> bool:
    """Flat lists of numbers are the tallies of other kinds, and names are a table's heading."""
    items = [item for each in lists for item in ([each] if isinstance(each, str) else each)]
    texts = [item for item in items if isinstance(item, str)]
    is_nested = any(isinstance(item, list) for item in items)
    if any(text.strip() and not re.search(r"(^|\s)\d", text) for text in texts):
        return False
    return is_nested or any(re.search(r"\d[\s,]+\d", text) for text in texts) or len(texts) > 2


def _nonogram(value: Object, around: Object) -> Puzzle:
    labels = _labels(value)
    assert labels
    *keys, is_unclear = labels
    (rows, cols), assumptions = zip(*map(_clues, (value[k] for k in keys), ("row", "column")))
    if value.keys() <= _NATIVE_NONOGRAM and value.keys() == around.keys():
        puzzle = Nonogram.from_dict(value | {"rows": rows, "cols": cols})
        return assuming(puzzle, *assumptions, doubt_of_labels(puzzle))
    lowered = {key.lower(): item for key, item in around.items()}
    for key, count in (("height", len(rows)), ("width", len(cols))):
        if type(stated := lowered.get(key)) is int and stated != count:
            raise InputError(f"the {key} is {stated}, but the clues are for {count}")
    meta = {key: lowered[key] for key in _META if isinstance(lowered.get(key), str)}
    puzzle = Nonogram(rows=rows, cols=cols, name=_name(lowered), meta=meta)
    if is_unclear:
        remedy = "if it is the columns, rename the two to rows and columns"
        assuming(puzzle, f"{quoted(keys[0])} is assumed to be the rows' clues; {remedy}")
    for key, item in around.items():  # it may hold given cells, or the clues of another kind
        is_known = key in keys or key.lower() in _ANSWERS
        if isinstance(item, list | dict) and item and not is_known:
            assuming(puzzle, f"{quoted(key)} is passed over; native JSON holds given cells")
    return assuming(puzzle, *assumptions, doubt_of_labels(puzzle))


def _clues(value: list[Any] | str, noun: str) -> tuple[tuple[Runs, ...], str | None]:
    """The clues in a list or in a text with one a line, and what had to be assumed."""
    if isinstance(value, list):
        numbers.side(len(value), noun, None)
        return tuple(_clue(item, f"{noun} {i}") for i, item in enumerate(value, 1)), None
    text = re.sub(r"(?m)^[^\S\n]*#.*\n|#.*", "", value)
    # As in nonogrid's files, commas part the clues where spaces part the runs.
    if "\n" not in text.strip() or ("," in text and re.search(r"\d[^\S\n]+\d", text)):
        text = re.sub(r",[^\S\n]*\n?", "\n", text)
    lines = text.removeprefix("\n").rstrip(" \t").split("\n")
    return numbers.uncounted_clues((Line(0, line) for line in lines), noun, numbers.clue)


def _clue(item: Any, where: str) -> Runs:
    """A list of runs, a single run or a text. Zeros are padding, or stand for an empty line."""
    runs = item if isinstance(item, list) else [] if item is None else [item]
    if any(isinstance(run, list | dict) for run in runs):
        raise InputError(f"{where} has runs with more than a length; {numbers.NO_COLOURS}")
    fields = numbers.fields(Line(0, " ".join(map(str, runs))))
    try:
        return numbers.clue(Line(0, " ".join(field for field in fields if field != "0")))
    except InputError as error:
        raise InputError(f"{where}: {error.cause}") from None
