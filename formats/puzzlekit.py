"""puzzlekit's JSON collections, in which each problem and solution is a text."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from ..core import validate
from ..core.limits import MAX_SIDE
from ..core.puzzle import Expect, Puzzle
from ..errors import InputError, quoted
from ..kind.kind import Kind
from ..kind.registry import loadable_kinds
from ..notation.document import Document, Entry, Format, LineCounter, attempt
from .native import PUZZLEKIT, parse_value
from .typed import words_of


def _matches(document: Document) -> bool:
    return document.head.lstrip().startswith("{") and document.has(PUZZLEKIT)


def _read(document: Document) -> Iterator[Entry]:
    text = document.text
    lines = LineCounter(text)
    collection, _ = parse_value(text, len(text) - len(text.lstrip()), lines)
    if not isinstance(collection, dict) or not isinstance(collection.get("data"), dict):
        raise InputError("expected an object with the puzzles under 'data'", 1)
    title = words_of(str(collection.get("name", document.kind)))
    kind = _kind_titled(title)
    if kind is None:
        name = quoted(collection.get("name", ""))
        cause = "which is not supported; `pencilsat kinds` lists what is"
        raise InputError(f"the collection's name is {name}, {cause}", 1)
    places = re.finditer(r'"problem"\s*:', text)
    for name, item in collection["data"].items():
        place = next(places, None) if isinstance(item, dict) and "problem" in item else None
        yield attempt(
            partial(_puzzle, kind, title, name, item), place and lines.at(place.start()), name
        )


def _kind_titled(title: str) -> type[Kind] | None:
    for kind in loadable_kinds():
        names = (words_of(name).replace(" ", "") for name in (kind.kind, *kind.titles))
        if title.replace(" ", "") in names:
            return kind
    return None


def _puzzle(kind: type[Kind], title: str, name: str, item: Any) -> Puzzle:
    if not isinstance(item, dict) or not isinstance(item.get("problem"), str):
        raise InputError(f"expected an object with a 'problem' text, not {quoted(item)}")
    if any(str(item.get(key)).count("\n") > 5 * MAX_SIDE for key in ("problem", "solution")):
        raise InputError(f"more rows than the limit of {MAX_SIDE:,}")
    try:
        lines = list(Document(item["problem"].strip(), name).lines())
        puzzle = kind.from_text(lines, title, has_size=True)
    except InputError as error:
        where = f" (line {error.line} of the problem)" if error.line else ""
        raise InputError(error.cause + where) from None
    table = [line.split() for line in str(item.get("solution") or "").strip().splitlines()[1:]]
    expect = None
    if table:
        expect = Expect(None, (puzzle.collected_answer(validate.table(table, "the solution")),))
    meta = {key: item[key] for key in ("source", "info") if item.get(key)}
    return puzzle.replace(name=name, meta=meta, expect=expect)


FORMAT = Format("puzzlekit's JSON collections, any kind", (), _matches, _read)
