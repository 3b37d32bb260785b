"""puzzlekit's JSON collections, in which each problem and solution is a text."""

import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from ..core import validate
from ..core.limits import MAX_SIDE
from ..core.puzzle import Expect, Puzzle
from ..errors import InputError, quoted
from ..kind.kind import Kind
from ..kind.registry import loadable_kinds
from ..notation.cells import Style, rows_of
from ..notation.document import Document, Entry, Format, LineCounter, TextLine, attempt
from ..notation.json_values import parse_value
from ..notation.tables import Tables
from ..notation.titles import variants_in, words_of
from .native import PUZZLEKIT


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
    variants = variants_in([TextLine(1, title)], (kind.kind, *kind.titles), kind.variant_words())
    places = re.finditer(r'"problem"\s*:', text)
    for name, item in collection["data"].items():
        place = next(places, None) if isinstance(item, dict) and "problem" in item else None
        yield attempt(
            partial(_puzzle, kind, variants, name, item), place and lines.at(place.start()), name
        )


def _kind_titled(title: str) -> type[Kind] | None:
    for kind in loadable_kinds():
        names = (words_of(name).replace(" ", "") for name in (kind.kind, *kind.titles))
        if title.replace(" ", "") in names:
            return kind
    return None


def _puzzle(kind: type[Kind], variants: Mapping[str, bool], name: str, item: Any) -> Puzzle:
    if not isinstance(item, dict) or not isinstance(item.get("problem"), str):
        raise InputError(f"expected an object with a 'problem' text, not {quoted(item)}")
    if any(str(item.get(key)).count("\n") > 5 * MAX_SIDE for key in ("problem", "solution")):
        raise InputError(f"more rows than the limit of {MAX_SIDE:,}")
    try:
        lines = list(Document(item["problem"].strip(), name).lines())
        rows = rows_of(lines, Style(True, kind.has_commas_in_cells, is_collected=True))
        tables = Tables(rows, variants=variants, has_size=True)
        puzzle = kind.from_tables(tables)
        if tables.rest:
            raise InputError("this row belongs to no table of the puzzle", tables.rest[0].line)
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
