"""Finding the rows of an answer in a file: in lists, in a printed frame, or among remarks.

No line that could be a row is passed over, since the rest might then pass for a solution.
"""

import json
import re
from collections.abc import Collection

from ..errors import InputError, plural
from . import numbers
from .document import Document, TextLine

#: A line of a picture's frame, which may have numbers on its corners.
_FRAME = re.compile(r"\+[-+=?\d]+\+|[+?\d](?:---[+?\d])+|[┌└├][─┬┴┼]+[┐┘┤]")
_BARRED = re.compile(r"[^|│]*[|│](.*)[|│][^|│]*")
_SEED = re.compile(r"@\d{3,}")
_END = "-" * 10
#: An array with no name, as MiniZinc's `show` and `show2d` print it.
_SHOWN = re.compile(rf"((?:\A|{_END}\n)\s*+)(\[[^\[\]'\",]*+,[^\[\]'\"]*+\])(?=\s*+(?:{_END}|\Z))")
_SEVERAL = "there are several solutions; check takes one"
_EMOJI_STYLE = "\ufe0f"


def written_rows(
    document: Document, height: int, width: int, marks: Collection[str], keeps_bars: bool = False
) -> list[TextLine]:
    """The lines that hold the rows of a grid of this size. `marks` is what its cells may hold."""
    text = document.text.replace(_EMOJI_STYLE, "")
    lines = [line for line in Document(text, "").lines() if not numbers.is_blank(line)]
    symbols = {mark for mark in marks if len(mark) == 1}
    if is_picture(document):
        return _framed(lines, width, symbols)
    if rows := _arrayed(text, height, width):
        return rows
    if rows := _listed(text):
        return rows + [line for line in lines if _is_bare_row(line.text, width, symbols)]
    lines = [line for line in lines if not _is_remark(line.text, width, symbols)]
    lines = _without_separators(lines, height)
    sizes = ([str(height)], [str(height), str(width)])
    if len(lines) > height and numbers.fields(lines[0]) in sizes:
        after = lines[1 + height :]
        lines = lines[1 : 1 + height] + [x for x in after if not _is_comment(x, width, symbols)]
    if lines and _SEED.fullmatch(lines[-1].text) and len(lines[-1].text) != width:
        lines.pop()
    return lines if keeps_bars else [TextLine(n, text.replace("|", " ")) for n, text in lines]


def is_picture(document: Document) -> bool:
    """Whether an answer stands in a frame, as pencilsat prints it."""
    has_bars = "|" in document.text or "│" in document.text  # or it is a row of + and -
    return has_bars and any(_FRAME.fullmatch(line.text) for line in document.lines())


def _without_separators(lines: list[TextLine], height: int) -> list[TextLine]:
    """MiniZinc ends each solution with ten dashes, which may also be a row, and all with `=`."""
    lines = [line for line in lines if line.text != "=" * 10]
    ends = [line for line in lines[height :: height + 1] if line.text == _END]
    if len(ends) > 1:
        raise InputError(_SEVERAL, ends[0].number)
    return [line for line in lines if line not in ends]


def _arrayed(text: str, height: int, width: int) -> list[TextLine]:
    """The rows of MiniZinc's one array with a value for each cell. Its indexes are no values."""
    found: dict[tuple[str, ...], int] = {}
    text = _SHOWN.sub(r"\1=\2", text)
    for array in re.finditer(r"(?:=|array2d\([^\[\]]*+)\s*+\[([^\[\]]*+)\]", text):
        cells = tuple(re.findall(r"(?<![\w.-])-?\w[\w.]*+(?!:)", array[1]))
        if len(cells) == height * width or "|" in array[1] or "array2d" in array[0]:
            found[cells] = text.count("\n", 0, array.start()) + 1
    fitting = [cells for cells in found if len(cells) == height * width]
    if len(fitting) > 1:
        cause = _SEVERAL if text.count(_END) > 1 else "several arrays fit the grid; keep the answer"
        raise InputError(cause, found[fitting[1]])
    for cells in fitting or found:
        rows = (cells[start : start + width] for start in range(0, len(cells), width))
        return [TextLine(found[cells], " ".join(row)) for row in rows]
    return []


def _is_bare_row(text: str, width: int, symbols: set[str]) -> bool:
    cells = text.lower().replace(" ", "")
    return len(cells) == width > 1 and set(cells) <= symbols


def _is_remark(text: str, width: int, symbols: set[str]) -> bool:
    """Whether a line has a word, and is no row with a word after it or a slip in it."""
    text = text[: 20 * width + 200].lower()
    last = text.rpartition(" ")[2]
    if _is_bare_row(last, width, symbols) and not (last.isalnum() or text[0] in last):
        return False  # a row after a word, unlike a heading between marks
    for word in re.finditer(r"[^\W\d_]{3,}", text):
        letters = set(word[0])
        is_prose = letters - symbols or ": " in text  # where every letter is a symbol
        if len(letters) > 2 and is_prose and word[0] not in ("true", "false"):
            before = sum(x in symbols or x.isdigit() for x in text[: word.start()])
            is_slip = len(text) == width and 2 * sum(x in symbols - letters for x in text) >= width
            return before < max(2, width - 1) and not is_slip
    return False


def _is_comment(line: TextLine, width: int, symbols: set[str]) -> bool:
    """After the stated rows, a `.singlessol` file may have a seed after `@`, and `#` comments."""
    cells = numbers.fields(line)
    is_row = len(cells) == width or (len(line.text) == width and set(line.text) <= symbols)
    return line.text[0] in "#@" and not is_row


def _listed(text: str) -> list[TextLine]:
    """The rows of a nested list, a JSON list of strings, or the JSON of `solve` or `steps`."""
    text = re.sub(r"%.*", "", text) if text.lstrip()[:1] != "{" else text
    if re.match(r'\s*(\[\s*"|\{.*"(solutions|steps)")', text):
        try:
            rows = json.loads(text)
        except (ValueError, RecursionError):
            raise InputError("invalid JSON", 1) from None
        if isinstance(rows, dict):
            rows = _only([rows.get("grid")] if "steps" in rows else rows.get("solutions"))
        return [TextLine(1, str(row)) for row in rows]
    if table := re.search(r"\[\s*+\[", text):
        first = text.count("\n", 0, table.start()) + 1
        found = re.finditer(r"\[([^\[\]]*+)\]", text[table.start() + 1 :])
        return [TextLine(first, row[1].replace("'", " ")) for row in found]
    return []


def _only(solutions: object) -> list[object]:
    found = solutions if isinstance(solutions, list) else []
    if len(found) != 1 or not isinstance(found[0], list):
        raise InputError(f"there are {plural(len(found), 'solution')}; check takes one", 1)
    return found[0]


def _framed(lines: list[TextLine], width: int, symbols: set[str]) -> list[TextLine]:
    """The rows of a grid as pencilsat prints it, without the clues around its frame."""
    rows, is_below_clues = [], False
    for number, text in lines:
        if _FRAME.fullmatch(text):
            is_below_clues = True
        elif is_below_clues and (barred := _BARRED.fullmatch(text)):
            cells = _on_a_terminal(barred[1], width, number, symbols) if "│" in text else barred[1]
            rows.append(TextLine(number, _unmarked(re.sub("[|:]", " ", cells), width)))
        elif re.fullmatch(r"solution \d+:", text):
            raise InputError(_SEVERAL, number)
        elif re.fullmatch(r"[\d *|]+|[a-z]{4,}( [a-z]+)+", text):
            continue  # clues, or words
        elif set(text.lower()) <= {*symbols, " ", "|"}:
            rows.append(TextLine(number, text.replace("|", " ")))  # a row outside the frame
    return rows


def _unmarked(cells: str, width: int) -> str:
    """A row without the `*` and `'` that mark cells."""
    plain = cells.replace("*", " ").replace("'", " ")
    return plain if len(plain.split()) == width else cells


def _on_a_terminal(cells: str, width: int, line: int, symbols: set[str]) -> str:
    """A row copied from a terminal, where a cell's glyph is its last character but one."""
    size, rest = divmod(len(cells) - 1, width)
    if "│" in cells or rest or size < 2:
        return cells.replace("│", " ")
    if "#" not in symbols:  # a colour's name is there, unseen in its own colour
        return " ".join(cells[size - 1 :: size].replace(" ", "?").replace("\u00d7", "."))
    if re.search(r"\d", cells):
        raise InputError("a terminal's shading is lost in a copy; send the output to a file", line)
    return " ".join({" ": "?", "·": ".", "x": "."}.get(x, "#") for x in cells[size - 1 :: size])
