"""webpbn XML nonograms."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from ..core.geometry import Rows, columns, runs
from ..core.limits import MAX_NESTING, MAX_SIDE
from ..core.parsing import numbers
from ..core.parsing.document import Document, Entry, Format, attempt, only, refuse_givens
from ..core.puzzle import Expect, Puzzle
from ..errors import InputError
from ..puzzles.nonogram.puzzle import Nonogram

_META = (
    "source",
    "id",
    "title",
    "author",
    "authorid",
    "copyright",
    "license",
    "description",
    "note",
)
_MOST_ELEMENTS = 400_000  # in one puzzle; the densest clues of a 500x500 grid need 251,000
_LONGEST = 2**21
_CHUNK = 2**16


@dataclass(slots=True)
class _Element:
    tag: str
    attributes: dict[str, str]
    line: int
    children: list[_Element] = field(default_factory=list)
    text: str = ""

    def find(self, tag: str) -> list[_Element]:
        return [child for child in self.children if child.tag == tag]

    def get(self, attribute: str, default: str) -> str:
        return self.attributes.get(attribute, default).strip().lower()


class _Reader:
    """Builds one puzzle's elements at a time. It expands no entity and opens no DTD."""

    def __init__(self) -> None:
        from xml.parsers import expat

        self.root = _Element("", {}, 1)
        self.open = [self.root]
        self.finished: list[Entry] = []
        self.elements = self.last_tag = 0
        self.parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = self._refuse_entity
        parser.SkippedEntityHandler = self._entity
        parser.UseForeignDTD(True)  # so that HTML's entities, such as &copy;, are no error

    def _refuse_entity(self, *_: object) -> None:
        raise InputError("XML entity declarations are not allowed", self.parser.CurrentLineNumber)

    def _entity(self, name: str, _: object) -> None:
        if len(self.open[-1].text) < _CHUNK:  # past any title; more would only cost time
            self._text(html.unescape(f"&{name};"))

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        named = {name.lower(): value for name, value in attributes.items()}
        self.last_tag = self.parser.CurrentByteIndex
        element = _Element(tag.lower(), named, self.parser.CurrentLineNumber)
        self.elements += 1
        siblings = self.open[-1].children
        if len(self.open) > MAX_NESTING:
            raise InputError(f"nested more than {MAX_NESTING} deep", element.line)
        if self.elements > _MOST_ELEMENTS or len(siblings) >= MAX_SIDE:
            limit = f"{MAX_SIDE:,} in one element, or {_MOST_ELEMENTS:,} in one puzzle"
            raise InputError(f"more elements than the limit of {limit}", element.line)
        if element.tag != "puzzle":
            siblings.append(element)
        self.open.append(element)

    def _text(self, text: str) -> None:
        if self.open[-1].tag in (*_META, "count", "image", "line"):
            self.open[-1].text += text

    def _end(self, tag: str) -> None:
        element = self.open.pop()
        if element.tag == "puzzle":
            self.finished.append(attempt(partial(_puzzle, element, self.open[-1]), element.line))
            self.elements = 0


def _matches(document: Document) -> bool:
    return document.head.lstrip().startswith("<") and document.has(r"<(puzzle|!DOCTYPE pbn)")


def _read(document: Document) -> Iterator[Entry]:
    from xml.parsers import expat

    reader, text, fed = _Reader(), document.text.lstrip(), 0
    skipped = document.text.count("\n", 0, len(document.text) - len(text))
    for start in range(0, len(text) + 1, _CHUNK):
        try:
            chunk = text[start : start + _CHUNK].encode(errors="replace")
            reader.parser.Parse(chunk, start + _CHUNK > len(text))
            if (fed := fed + len(chunk)) - reader.last_tag > _LONGEST:
                cause = f"a tag or a text is longer than the limit of {_LONGEST // 2**20} MiB"
                raise InputError(cause, reader.parser.CurrentLineNumber)
        except expat.ExpatError as error:
            cause = f"invalid XML: {expat.ErrorString(error.code)}"
            raise InputError(cause, error.lineno + skipped) from None
        finally:
            yield from reader.finished
            reader.finished.clear()


def _puzzle(puzzle: _Element, collection: _Element) -> Puzzle:
    if (shape := puzzle.get("type", "grid")) != "grid":
        raise InputError(f"triangular nonograms (type {shape!r}) are not supported")
    ink = puzzle.get("defaultcolor", "black")
    clues: dict[str, tuple[numbers.Runs, ...]] = {}
    colours = set()
    for section in puzzle.find("clues"):
        if (axis := section.get("type", "")) in clues or axis not in ("rows", "columns"):
            raise InputError(f"unexpected clues of type {axis!r}", section.line)
        clues[axis] = tuple(_clue(line) for line in section.children)
        colours |= {count.get("color", ink) for line in section.children for count in line.children}
    if len(colours) > 1:
        raise InputError(f"colour nonograms are not supported ({', '.join(sorted(colours))})")
    goals = tuple(_goals(puzzle))
    if not clues and goals:
        clues = {"rows": tuple(map(runs, goals[0])), "columns": tuple(map(runs, columns(goals[0])))}
    if len(clues) < 2:
        raise InputError("the clues for rows or for columns are missing")
    meta = {
        child.tag: child.text.strip()
        for child in (*collection.children, *puzzle.children)
        if child.tag in _META and child.text.strip()
    }
    return Nonogram(
        rows=clues["rows"], cols=clues["columns"], meta=meta, expect=Expect(None, goals)
    )


def _clue(line: _Element) -> numbers.Runs:
    if line.tag != "line" or line.text.strip() or len(line.find("count")) < len(line.children):
        raise InputError("expected a <line> that holds only <count> elements", line.line)
    lengths = tuple(numbers.number(count.text.strip(), count.line) for count in line.children)
    if 0 in lengths:
        raise InputError("blotted clues (a count of 0) are not supported", line.line)
    return lengths


def _goals(puzzle: _Element) -> Iterator[Rows]:
    symbols = {c.get("name", ""): c.attributes.get("char") for c in puzzle.find("color")}
    blank = symbols.get(puzzle.get("backgroundcolor", "white")) or "."
    for solution in puzzle.find("solution"):
        if solution.get("type", "goal") == "saved":
            continue
        for image in solution.find("image"):
            parts = image.text.split("|")
            if "".join(parts[::2]).strip() or len(parts) % 2 == 0:
                raise InputError("each row of the image must stand between two | bars", image.line)
            rows = parts[1::2]
            numbers.side(len(rows), "row", image.line)
            rows = rows if blank.isspace() else ["".join(row.split()) for row in rows]
            if not rows[0]:
                raise InputError("the image has an empty row", image.line)
            numbers.rectangle(rows, [image.line] * len(rows))
            if len(set("".join(rows)) - {blank}) > 1:
                raise InputError("colour nonograms are not supported", image.line)
            yield tuple("".join("." if x == blank else "#" for x in row) for row in rows)


def _write(puzzle: Puzzle) -> str:
    nonogram = only(Nonogram, puzzle, "webpbn XML")
    refuse_givens(nonogram, "webpbn XML")
    lines = ['<puzzle type="grid" defaultcolor="black">']
    for key in _META:
        if key in puzzle.meta:
            text = re.sub("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", " ", str(puzzle.meta[key]))
            lines.append(f"<{key}>{html.escape(text)}</{key}>")
    lines.append('<color name="white" char=".">fff</color>')
    lines.append('<color name="black" char="X">000</color>')
    for axis, clues in (("columns", nonogram.cols), ("rows", nonogram.rows)):
        counts = ("".join(f"<count>{run}</count>" for run in clue) for clue in clues)
        lines += [f'<clues type="{axis}">', *(f"<line>{c}</line>" for c in counts), "</clues>"]
    for i, rows in enumerate(puzzle.expect.solutions if puzzle.expect else ()):
        lines.append(f'<solution type="{"solution" if i else "goal"}"><image>')
        lines += [*(f"|{row.replace('#', 'X')}|" for row in rows), "</image></solution>"]
    return "\n".join([*lines, "</puzzle>\n"])


def _join(texts: Sequence[str]) -> str:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<puzzleset>\n{"".join(texts)}</puzzleset>\n'


FORMAT = Format("webpbn nonograms", (".xml", ".pbn"), _matches, _read, _write, _join)
