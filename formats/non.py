"""Simpson's `.non` nonograms, and `.nonpack` files of several."""

import html
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, groupby, tee
from string import ascii_letters

from ..core.geometry import EMPTY, FILLED, to_rows
from ..core.puzzle import Puzzle
from ..errors import InputError, plural, quoted
from ..notation import numbers
from ..notation.document import Document, Entry, Format, TextLine, assuming, attempt, refuse_givens
from ..notation.numbers import GAP, GAPS
from .colours import (
    BLACK,
    Colour,
    Goal,
    Painted,
    colours_in,
    declare,
    free_names,
    lettered,
    nonogram,
    value_of,
    with_black,
)
from .evidence import SINGLE_NUMBERS, doubt_of_labels
from .labelled import NO_RUNS, account_for, account_for_words

_META = {"catalogue": "catalogue", "title": "title", "by": "author", "copyright": "copyright"}
_META |= {"license": "license", "licence": "license", "author": "author"}
_KEY = re.compile(rf"{GAPS}([A-Za-z][\w-]*)\"?(?:[\s,;:=]+(.*))?")
_SYNONYMS = {"cols": "columns", "colour": "color"}
_SECTIONS = {"rows": ("height", "row"), "columns": ("width", "column")}
_KNOWN = {*_META, *_SECTIONS, "width", "height", "goal", "saved", "color"}
_CELLS = '0123456789Xx#.?"'


class _OnlyWords(Exception):
    """What stands above a divider is no puzzle, but a heading that it underlines."""


def _matches(document: Document) -> bool:
    """A size and a section or, without a size, both sections with numbers under them."""
    sized = document.has(rf"^{GAPS}(width|height)(?:{GAP}|[:=])+\d+{GAPS}$")
    heading = rf"^{GAPS}(%s):?{GAPS}(\d++{GAPS})?$"
    opening = rf"{heading}(?:\s|[,;\"])*+\d"
    is_shown = (sized and document.has(heading % "rows|columns")) or (
        document.has(opening % "rows") and document.has(opening % "columns|cols")
    )
    labelled = r"(\d++|a)[:.)]\s|[\[({]\d|(row|col|column) (\d++|[a-z]):"
    in_words = not sized and document.has(rf"^{GAPS}\(?({NO_RUNS}|null|nil)\)?{GAPS}$")
    return is_shown and not in_words and not document.has(rf"^(```|[^\S\n]*+({labelled}))")


def _read(document: Document) -> Iterator[Entry]:
    for is_divider, group in groupby(document.lines(), lambda line: line.text.startswith("====")):
        lines = (line for line in group if not is_divider)
        if first := next(numbers.not_blank(lines), None):
            with suppress(_OnlyWords):
                yield attempt(partial(_puzzle, chain([first], lines)), first.number)


def _keys(
    lines: Iterator[TextLine], letters: Collection[str]
) -> Iterator[tuple[str, TextLine, Iterator[TextLine]]]:
    """Each key in lower case, with its value and the lines between it and the next key."""
    key, value = "", TextLine(0, "")

    def owner(line: TextLine) -> int:
        nonlocal key, value
        match = _KEY.fullmatch(line.text)
        cells = {*_CELLS, *letters, " "} if letters else {*_CELLS}
        continues_picture = key in ("goal", "saved") and cells.issuperset(line.text)
        if match and (not continues_picture or match[1].lower() in (*_KNOWN, *_SYNONYMS)):
            key, value = match[1].lower(), TextLine(line.number, (match[2] or "").rstrip(",; \t"))
            key = _SYNONYMS.get(key, key)
        return value.number

    for start, group in groupby(lines, owner):
        yield key, value, (line for line in group if line.number != start and line.text[:1] != "#")


def _puzzle(lines: Iterator[TextLine]) -> Puzzle:
    meta: dict[str, str] = {}
    sizes: dict[str, int] = {}
    clues: dict[str, Sequence[TextLine]] = {}
    colours: dict[str, Colour] = {}
    others: dict[str, str] = {}
    goal, assumptions, is_open = None, [], False
    lines, again = tee(lines)
    for key, value, below in _keys(lines, colours):
        if key in sizes or key in clues:
            raise InputError(f"{key} is stated twice; put ==== between puzzles", value.number)
        if key not in _KNOWN:
            others[key] = "\n".join([value.text, *(x.text for x in below if not _is_note(x))])
        if is_open and key not in _KNOWN and (len(key) < 3 or re.search(r"\n.*\d", others[key])):
            # With no size to miss it by, a mistyped clue would pass for an unknown key.
            raise InputError(f"expected a clue or a known key, not {key!r}", value.number)
        is_open = False
        if key in ("width", "height"):
            sizes[key] = _size(value, "row" if key == "height" else "column")
        elif key in _SECTIONS:
            size_key, noun = _SECTIONS[key]
            stated = numbers.is_number(value.text.strip('"'))  # pbnsolve writes "rows 5"
            if count := sizes.get(size_key) or (stated and _size(value, noun)):
                clues[key] = numbers.clue_lines(below, count, f"{noun} clue", value.number)
            else:
                clues[key], assumption = numbers.uncounted_clues(below, noun, lambda line: line)
                assumptions.append(assumption)
                is_open = True
        elif key == "color":
            _declare(value, colours)
        elif key == "goal":
            goal = TextLine(value.number, "\n".join(line.text for line in (value, *below)))
        elif key in _META:
            inside = re.fullmatch('"(.*)"', value.text)
            meta[_META[key]] = html.unescape(inside[1] if inside else value.text)
    if not (sizes or clues):
        raise _OnlyWords
    read = {key: [lettered(line, colours) for line in section] for key, section in clues.items()}
    for key, (size_key, noun) in _SECTIONS.items():
        if key not in clues:
            raise InputError(f"the section '{key}' is missing")
        if (size := sizes.get(size_key, len(clues[key]))) != len(clues[key]):
            raise InputError(f"expected {plural(size, f'{noun} clue')}, found {len(clues[key])}")
    rows, cols = with_black(colours, read["rows"], read["columns"])
    words = _words(colours, colours_in(rows, cols))
    goals = [_goal(goal, len(rows), len(cols), words)] if goal else []
    puzzle = nonogram(rows, cols, colours, goals, meta=meta)
    account_for_words("\n".join(x.text for x in again if x.text[:2] != "# "), puzzle)
    if not sizes and (titled := re.search(r"\b\d+ ?[x\xd7] ?\d+\b", " ".join(others.values()))):
        account_for("size", titled[0], puzzle)
    for key in filter(None, others):
        account_for(key, others[key], puzzle)
    are_single = len(rows) > 1 and all(len(clue) < 2 for clue in (*rows, *cols))
    if are_single and not (sizes or words):
        assumptions.append(SINGLE_NUMBERS)
    return assuming(puzzle, *assumptions, None if len(sizes) == 2 else doubt_of_labels(puzzle))


def _is_note(line: TextLine) -> bool:
    return re.search(r"[^\W\d_xXoO]{2}", line.text) is not None


def _size(value: TextLine, noun: str) -> int:
    return numbers.side(numbers.number(value.text.strip('"'), value.number), noun, value.number)


def _declare(value: TextLine, colours: dict[str, Colour]) -> None:
    """Note a line such as `color a #ff0000`. One that names no letter says nothing of the clues."""
    match = re.fullmatch(r"([A-Za-z])[\s,;:=]+(\S.*)", value.text.replace('"', ""))
    if match:
        declare(colours, match[1], Colour(match[1], match[2]), value.number)


def _words(colours: Mapping[str, Colour], used: Sequence[str]) -> dict[str, str | None]:
    """What a goal's cells stand for, if blocks have letters. A colour of no block is background."""
    if not any(used):
        return {}
    bare = [x for x in used if len(used) == 1 or value_of(colours[x].value) == BLACK][:1]
    inks: dict[str, str | None] = {symbol: word for word in bare for symbol in "1X"}
    inks |= {word: word if word in used else None for word in colours}
    return inks | {"0": None, ".": None}


def _goal(goal: TextLine, height: int, width: int, words: Mapping[str, str | None]) -> Goal:
    text = "".join(goal.text.split())
    whole = text.replace('"', "")
    # A drawing may follow the closing quote, or the goal's own line where it has no quotes.
    closed = re.match('"+([^"]*)"', text)
    first = closed[1] if closed else goal.text.partition("\n")[0]
    for written in (first, whole):
        for cells in (written, re.sub(r"[\s,;|]", "", written)):
            if len(cells) == height * width:
                if words and (unknown := {*cells} - words.keys()):
                    cause = f"the goal has {quoted(min(unknown))}, which is no declared colour"
                    raise InputError(cause, goal.number)
                meanings = words or {"0": None}  # in black and white, all else is filled
                return [[meanings.get(x, "") for x in row] for row in to_rows(cells, width)]
    raise InputError(f"the goal has {len(whole)} cells, not {height * width}", goal.number)


def _write(puzzle: Puzzle) -> str:
    colours, rows, cols = Painted.of(puzzle, ".non")
    refuse_givens(puzzle, ".non")
    letters = {} if FILLED in colours else free_names({x: x for x in colours}, ascii_letters)
    lines = [
        f'{key} "{html.escape(" ".join(str(puzzle.meta[_META[key]]).split()))}"'
        for key in ("catalogue", "title", "by", "copyright", "license")
        if _META[key] in puzzle.meta
    ]
    lines += [f"width {puzzle.width}", f"height {puzzle.height}"]
    lines += [f"color {letter} {colours[name]}" for name, letter in letters.items()]
    for key, clues in (("rows", rows), ("columns", cols)):
        written = (",".join(f"{n}{letters.get(name, '')}" for n, name in clue) for clue in clues)
        lines += ["", key, *(clue or "0" for clue in written)]
    if puzzle.expect and puzzle.expect.solutions:
        cells = {EMPTY: "0", FILLED: "1", **letters}
        goal = "".join(cells[symbol] for row in puzzle.expect.solutions[0] for symbol in row)
        lines += ["", f'goal "{goal}"']
    return "\n".join(lines) + "\n"


FORMAT = Format(
    "Simpson's nonograms",
    (".non", ".nonpack"),
    _matches,
    _read,
    _write,
    "====\n".join,
    is_loose=True,
)
