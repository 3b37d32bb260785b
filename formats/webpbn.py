"""webpbn XML nonograms."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from ..core.geometry import FILLED
from ..core.limits import MAX_NESTING, MAX_SIDE
from ..core.puzzle import Puzzle
from ..errors import InputError, quoted
from ..notation import numbers
from ..notation.document import Document, Entry, Format, attempt, refuse_givens
from .colours import BLACK, Blocks, Colour, Goal, Painted, colours_in, declare, nonogram

_META = "source id title author authorid copyright license description note".split()  # noqa: SIM905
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
        if self.open[-1].tag in (*_META, "count", "image", "line", "color"):
            self.open[-1].text += text

    def _end(self, tag: str) -> None:
        element = self.open.pop()
        if element.tag == "puzzle":
            self.finished.append(attempt(partial(_puzzle, element, self.open[-1]), element.line))
            self.elements = 0


def _matches(document: Document) -> bool:
    return document.head.lstrip().startswith("<") and document.has(
        r"\A\s*+(<[?!][^>]*+>\s*+)*+<puzzle|<!DOCTYPE pbn"
    )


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
    clues: dict[str, Sequence[Blocks]] = {}
    for section in puzzle.find("clues"):
        if (axis := section.get("type", "")) in clues or axis not in ("rows", "columns"):
            raise InputError(f"unexpected clues of type {axis!r}", section.line)
        clues[axis] = [_clue(line, ink) for line in section.children]
    colours, used = _colours(puzzle), colours_in(*clues.values())
    background = colours.pop(puzzle.get("backgroundcolor", "white"), Colour("", ""))
    images = list(_images(puzzle, blank := background.symbol or "."))
    is_one_ink = all(len({*"".join(rows)} - {blank}) <= 1 for rows, _ in images)
    if len(used) == 1 and not is_one_ink:
        raise InputError("the image has several colours, and the clues one", images[0][1])
    if len(used) <= 1 and is_one_ink:
        colours = {}
        goals: list[Goal] = [
            [[None if x == blank else "" for x in r] for r in x] for x, _ in images
        ]
    else:
        if "black" in used:
            colours.setdefault("black", Colour("X", BLACK))
        _refuse_undeclared(puzzle, colours, ink)
        goals = [_goal(rows, blank, colours, line) for rows, line in images]
    if not clues and goals:
        clues = {"rows": _clues_of(goals[0]), "columns": _clues_of(zip(*goals[0]))}
    if len(clues) < 2:
        raise InputError("the clues for rows or for columns are missing")
    meta = {
        child.tag: child.text.strip()
        for child in (*collection.children, *puzzle.children)
        if child.tag in _META and child.text.strip()
    }
    return nonogram(clues["rows"], clues["columns"], colours, goals, meta=meta)


def _clue(line: _Element, ink: str) -> Blocks:
    if line.tag != "line" or line.text.strip() or len(line.find("count")) < len(line.children):
        raise InputError("expected a <line> that holds only <count> elements", line.line)
    lengths = tuple(numbers.number(count.text.strip(), count.line) for count in line.children)
    if 0 in lengths:
        raise InputError("blotted clues (a count of 0) are not supported", line.line)
    return tuple(zip(lengths, (count.get("color", ink) for count in line.children)))


def _colours(puzzle: _Element) -> dict[str, Colour]:
    colours: dict[str, Colour] = {}
    for each in puzzle.find("color"):
        name = each.get("name", "")
        colour = Colour(each.attributes.get("char", ""), each.text.strip() or name)
        declare(colours, name, colour, each.line)
    return colours


def _refuse_undeclared(puzzle: _Element, colours: Mapping[str, Colour], ink: str) -> None:
    lines = (line for section in puzzle.find("clues") for line in section.children)
    for count in (count for line in lines for count in line.children):
        if (name := count.get("color", ink)) not in colours:
            is_background = name == puzzle.get("backgroundcolor", "white")
            fault = "is the background" if is_background else "no <color> declares"
            raise InputError(f"a count has the colour {quoted(name)}, which {fault}", count.line)


def _goal(rows: list[str], blank: str, colours: Mapping[str, Colour], line: int) -> Goal:
    names: dict[str, str | None] = {colour.symbol: name for name, colour in colours.items()}
    names[blank] = None
    for name, colour in colours.items():
        if colour.symbol and names[colour.symbol] != name:
            cause = f"the image is ambiguous: two colours have the char {quoted(colour.symbol)}"
            raise InputError(cause, line)
    if unknown := {*"".join(rows)} - names.keys():
        raise InputError(f"the image has {quoted(min(unknown))}, which is no colour's char", line)
    return [[names[symbol] for symbol in row] for row in rows]


def _clues_of(lines: Iterable[Sequence[str | None]]) -> list[Blocks]:
    runs = ([(len(list(run)), name) for name, run in groupby(line)] for line in lines)
    return [tuple((n, name) for n, name in line if name is not None) for line in runs]


def _images(puzzle: _Element, blank: str) -> Iterator[tuple[list[str], int]]:
    """The rows of each solution that is stated, and its line in the file."""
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
            yield rows, image.line


def _write(puzzle: Puzzle) -> str:
    colours, rows, cols = Painted.of(puzzle, "webpbn XML")
    refuse_givens(puzzle, "webpbn XML")
    # Readers may take `A` and `a` for one name.
    names = {x: "black" if x == FILLED else f"c{i}" for i, x in enumerate(colours, 1)}
    lines = [f'<puzzle type="grid" defaultcolor="{next(iter(names.values()))}">']
    for key in _META:
        if key in puzzle.meta:
            text = re.sub("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", " ", str(puzzle.meta[key]))
            lines.append(f"<{key}>{html.escape(text)}</{key}>")
    lines.append('<color name="white" char=".">fff</color>')
    for symbol, name in names.items():
        char, value = ("X", "000") if symbol == FILLED else (symbol, colours[symbol][1:])
        lines.append(f'<color name="{name}" char="{char}">{value}</color>')
    tags = {x: "<count>" if x == FILLED else f'<count color="{name}">' for x, name in names.items()}
    for axis, clues in (("columns", cols), ("rows", rows)):
        counts = ("".join(f"{tags[x]}{run}</count>" for run, x in clue) for clue in clues)
        lines += [f'<clues type="{axis}">', *(f"<line>{c}</line>" for c in counts), "</clues>"]
    for i, goal in enumerate(puzzle.expect.solutions if puzzle.expect else ()):
        lines.append(f'<solution type="{"solution" if i else "goal"}"><image>')
        lines += [*(f"|{row.replace('#', 'X')}|" for row in goal), "</image></solution>"]
    return "\n".join([*lines, "</puzzle>\n"])


def _join(texts: Sequence[str]) -> str:
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<puzzleset>\n{"".join(texts)}</puzzleset>\n'


FORMAT = Format("webpbn nonograms", (".xml", ".pbn"), _matches, _read, _write, _join)
