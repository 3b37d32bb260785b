"""Simpson's `.non` nonograms, and `.nonpack` files of several."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import groupby

from ..core.geometry import Rows, to_rows
from ..core.parsing import numbers
from ..core.parsing.document import Document, Entry, Format, Line, attempt, only, refuse_givens
from ..core.parsing.numbers import GAP, GAPS
from ..core.puzzle import Expect, Puzzle
from ..errors import InputError
from ..puzzles.nonogram.puzzle import Nonogram

_META = {"catalogue": "catalogue", "title": "title", "by": "author", "copyright": "copyright"}
_META |= {"license": "license", "licence": "license", "author": "author"}
_KEY = re.compile(rf"{GAPS}([A-Za-z][\w-]*)\"?(?:[\s,;:=]+(.*))?")
_SECTIONS = {"rows": ("height", "row"), "columns": ("width", "column")}


class _OnlyWords(Exception):
    """What stands above a divider is no puzzle, but a heading that it underlines."""


def _matches(document: Document) -> bool:
    sized = document.has(rf"^{GAPS}(width|height)(?:{GAP}|[:=])+\d+{GAPS}$")
    return sized and document.has(rf"^{GAPS}(rows|columns):?{GAPS}$") and not document.has("^```")


def _read(document: Document) -> Iterator[Entry]:
    for is_divider, group in groupby(document.lines(), lambda line: line.text.startswith("====")):
        lines = (line for line in group if not is_divider)
        if first := next((line for line in lines if not numbers.is_blank(line)), None):
            with suppress(_OnlyWords):
                yield attempt(partial(_puzzle, numbers.chain(first, lines)), first.number)


def _keys(lines: Iterator[Line]) -> Iterator[tuple[str, Line, Iterator[Line]]]:
    """Each key in lower case, with its value and the lines between it and the next key."""
    key, value = "", Line(0, "")

    def owner(line: Line) -> int:
        nonlocal key, value
        match = _KEY.fullmatch(line.text)
        continues_picture = key in ("goal", "saved") and re.fullmatch(r"[0-9Xx#.?\"]+", line.text)
        if match and not continues_picture:
            key, value = match[1].lower(), Line(line.number, (match[2] or "").rstrip(",; \t"))
        return value.number

    for start, group in groupby(lines, owner):
        yield key, value, (line for line in group if line.number != start and line.text[:1] != "#")


def _puzzle(lines: Iterator[Line]) -> Puzzle:
    meta: dict[str, str] = {}
    sizes: dict[str, int] = {}
    clues: dict[str, tuple[numbers.Runs, ...]] = {}
    goal = None
    for key, value, below in _keys(lines):
        if key in sizes or key in clues:
            raise InputError(f"{key} is stated twice; put ==== between puzzles", value.number)
        if key in ("color", "colour") and "#" in value.text:
            raise InputError("colour nonograms are not supported", value.number)
        if key in ("width", "height"):
            size = numbers.number(value.text.strip('"'), value.number)
            sizes[key] = numbers.side(size, "row" if key == "height" else "column", value.number)
        elif key in _SECTIONS:
            size_key, noun = _SECTIONS[key]
            if size_key not in sizes:
                raise InputError(f"{size_key} must be stated before {key}", value.number)
            clues[key] = tuple(numbers.clues(below, sizes[size_key], f"{noun} clue", value.number))
        elif key == "goal":
            goal = Line(value.number, value.text + "".join(line.text for line in below))
        elif key in _META:
            quoted = re.fullmatch('"(.*)"', value.text)
            meta[_META[key]] = html.unescape(quoted[1] if quoted else value.text)
    if not (sizes or clues):
        raise _OnlyWords
    for key in _SECTIONS:
        if key not in clues:
            raise InputError(f"the section '{key}' is missing")
    expect = goal and Expect(None, (_goal(goal, sizes["height"], sizes["width"]),))
    return Nonogram(rows=clues["rows"], cols=clues["columns"], meta=meta, expect=expect)


def _goal(goal: Line, height: int, width: int) -> Rows:
    cells = "".join(goal.text.replace('"', "").split())
    if len(cells) != height * width:
        raise InputError(f"the goal has {len(cells)} cells, not {height * width}", goal.number)
    return to_rows("".join("." if cell == "0" else "#" for cell in cells), width)


def _write(puzzle: Puzzle) -> str:
    nonogram = only(Nonogram, puzzle, ".non")
    refuse_givens(nonogram, ".non")
    lines = [
        f'{key} "{html.escape(" ".join(str(puzzle.meta[_META[key]]).split()))}"'
        for key in ("catalogue", "title", "by", "copyright", "license")
        if _META[key] in puzzle.meta
    ]
    lines += [f"width {puzzle.width}", f"height {puzzle.height}"]
    for key, clues in (("rows", nonogram.rows), ("columns", nonogram.cols)):
        lines += ["", key, *(",".join(map(str, clue)) or "0" for clue in clues)]
    if puzzle.expect and puzzle.expect.solutions:
        goal = "".join(puzzle.expect.solutions[0]).replace("#", "1").replace(".", "0")
        lines += ["", f'goal "{goal}"']
    return "\n".join(lines) + "\n"


FORMAT = Format("Simpson's nonograms", (".non", ".nonpack"), _matches, _read, _write, "====\n".join)
