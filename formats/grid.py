"""Hitori as a plain grid of numbers, typed or saved from a spreadsheet.

Any rectangle of numbers is a Hitori, so a row that is lost would give another puzzle and no error.
Most of this module guards against that.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise, product, takewhile

from ..core.geometry import to_rows
from ..core.limits import MAX_SIDE
from ..core.puzzle import Expect
from ..errors import InputError, NotAPuzzleError, quoted
from ..notation import numbers
from ..notation.document import Document, Entry, Format, Reading, TextLine
from ..notation.numbers import PADDING
from ..puzzles.hitori import Hitori
from .evidence import weigh_hitori
from .typed import kind_in_title, typed_puzzles

Table = list[list[str]]

_BLANKS = ("", ".", "-", "_", "?")
_NO_VALUE = re.compile(r"#.*|n/?a|nan|-?inf|null|none|err.*", re.IGNORECASE)
_FAILED_FORMULA = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_GAP = re.compile(r'[\s,;"]+')
_MOST_NOTES = 20
_MOST_LISTED = 10 * MAX_SIDE


def _start(document: Document) -> list[TextLine]:
    _, body = numbers.after_title(Document(document.head, document.source).lines())
    return [line for line in islice(body, 20) if not numbers.is_blank(line)]


def _matches(document: Document) -> bool:
    start = _start(document)
    return document.kind in (None, "hitori") and 2 * sum(map(numbers.is_data, start)) > len(start)


def _weigh(document: Document) -> Reading:
    try:
        return _above_its_answer(document) or _reading(document)
    except InputError as error:
        if _is_table(_start(document)):
            raise
        raise NotAPuzzleError(error.cause, error.line) from None


def _above_its_answer(document: Document) -> Reading | None:
    """A grid, and after a gap a list of cells. That can be placed only if it is the solution."""
    lines = [line for line in islice(document.lines(), _MOST_LISTED) if numbers.is_data(line)]
    cells = list(takewhile(lambda line: len(numbers.fields(line)) == 2, reversed(lines)))[::-1]
    above = lines[: len(lines) - len(cells)]
    if not cells or len(above) < 3 or cells[0].number == above[-1].number + 1:
        return None
    reading = _reading(
        replace(document, text="\n".join(document.text.split("\n")[: above[-1].number]))
    )
    puzzle, pairs = reading.puzzle, [numbers.numbers(line) for line in cells]
    for start, order in product((1, 0), (1, -1)):
        shaded = {tuple(x - start for x in pair[::order]) for pair in pairs}
        grid = "".join(
            ".#"[cell in shaded] for cell in product(range(puzzle.height), range(puzzle.width))
        )
        if grid.count("#") == len(shaded) and not puzzle.check(rows := to_rows(grid, puzzle.width)):
            return reading._replace(puzzle=puzzle.replace(expect=Expect(None, (rows,))))
    cause = "the cells listed under the grid are no solution, and given cells are not read here"
    raise InputError(f"{cause}; remove them, or use native JSON", cells[0].number)


def _is_table(start: Sequence[TextLine]) -> bool:
    """Whether the lines are near enough to a grid for a fault in them to be worth naming."""
    rows = [re.split(r'[\s,;"]+', line.text.strip(PADDING)) for line in start]
    cells = [cell for row in rows for cell in row[:20]]
    if 3 * sum(numbers.is_number(cell) or cell in _BLANKS for cell in cells) <= 2 * len(cells) - 3:
        return False
    ((width, alike),) = Counter(map(len, rows)).most_common(1) or [(0, 0)]
    return 2 * alike >= len(rows) and width > 1 and len(rows) <= 3 * width


def _reading(document: Document) -> Reading:
    title, body = numbers.after_title(document.lines())
    lines = _rows(body)
    table, places = _table(document, lines), [line.number for line in lines]
    if _starts_with_size(table):
        if len(table[1]) == 2:
            cause = "this may be the grid's size or its first row; use native JSON for this puzzle"
            raise InputError(cause, places[0])
        table, places = table[1:], places[1:]
    numbers.rectangle(table, places)
    used = {line.number for line in lines}
    for line in islice(document.lines(), places[-1] + _MOST_NOTES):
        if line.number not in used:
            _check_passed_over(line, table, is_heading=line.number < places[0])
    _check_single(table, places)
    grid = tuple(
        tuple(None if cell in _BLANKS else numbers.number(cell, line) for cell in row)
        for row, line in zip(table, places)
    )
    puzzle = Hitori(numbers=grid, meta={"title": title} if title else {})
    reading = weigh_hitori(puzzle)._replace(line=places[0])
    gaps = [after for before, after in pairwise(places) if after > before + 1]
    if len(gaps) == 1 and 2 < puzzle.height != puzzle.width and not reading.doubt:
        parted = f"the rows above and below line {gaps[0] - 1} are read as one Hitori"
        return reading._replace(assumption=f"{parted}; for clues, use --format rows-columns")
    return reading


def _rows(body: Iterator[TextLine]) -> list[TextLine]:
    written = (line for line in body if not numbers.is_blank(line) and line.text[0] != "#")
    lines = list(islice(written, MAX_SIDE + _MOST_NOTES))
    if next(written, None):
        raise InputError(f"more rows than the limit of {MAX_SIDE:,}", lines[-1].number)
    while lines and numbers.is_words(lines[-1]):
        lines.pop()  # notes under the grid
    if not lines:
        raise InputError("there are no rows of numbers", 1)
    numbers.side(len(numbers.fields(lines[-1])), "column", lines[-1].number)
    return lines


def _table(document: Document, lines: Sequence[TextLine]) -> Table:
    """The cells. Two separators in a row are an empty cell only where the rows need one."""
    packed = [numbers.fields(line) for line in lines]
    for line in lines:
        _check_quotes(line)
    raw = document.text.split("\n", lines[-1].number)  # with the tabs at the ends of lines
    for separator in ";\t,":
        if all(separator in raw[line.number - 1] for line in lines):
            split = [raw[line.number - 1].split(separator, 2 * MAX_SIDE) for line in lines]
            table = [[_plain(cell) for cell in row] for row in split]
            used = sorted({c for row in table for c, cell in enumerate(row) if cell})
            aligned = all(len(row) > used[-1] for row in table)
            if aligned and not any(re.search(r"[\s,;]", "".join(row)) for row in table):
                return _without_spacers(table, used, lines[0].number)
    for line in lines:
        gaps = _GAP.findall(line.text.strip(PADDING))
        if len({("," in gap, ";" in gap) for gap in gaps}) > 1:  # as in 1,5;2 or 1 2; 3 4
            cause = "the row mixes separators, so its cells are unclear; use one kind"
            raise InputError(cause, line.number)
    return packed


def _check_quotes(line: TextLine) -> None:
    """Refuse a quoted cell, such as "1,5", that would be taken for two. A quoted row is fine."""
    row = line.text.strip(PADDING)
    has_decimal_commas = ";" in row or "\t" in row
    for cell in line.text.split('"', 4 * MAX_SIDE)[1::2]:
        content = _plain(cell) if has_decimal_commas else cell.strip()
        if _GAP.search(content) and cell.strip(PADDING) != row:
            raise InputError(f"expected one number in a cell, not {quoted(cell)}", line.number)


def _plain(cell: str) -> str:
    """A cell without its quotes, and without the zeros after a decimal comma."""
    text = cell.strip().strip('"').strip()
    return re.sub(r",0{1,2}$", "", text) if "," in text else text


def _without_spacers(table: Table, used: list[int], line: int) -> Table:
    """Drop the empty outer columns, a size line's padding, and regular gaps between columns."""
    table, gaps = [row[used[0] : used[-1] + 1] for row in table], {b - a for a, b in pairwise(used)}
    if _starts_with_size(sized := [[cell for cell in table[0] if cell], *table[1:]]):
        return sized
    if len(table[0]) == len(table):
        return table
    if len(gaps) > 1 and len(used) != len(table):
        raise InputError("an empty column parts the grid; keep one grid in a file", line)
    return [[row[c - used[0]] for c in used] for row in table]


def _starts_with_size(table: Table) -> bool:
    """Whether the first line is "height width", as in puzzlekit's loose files."""
    return len(table) > 2 and table[0] == [str(len(table) - 1), str(len(table[1]))]


def _check_passed_over(line: TextLine, table: Table, is_heading: bool) -> None:
    """Refuse a title or note that is really a damaged row, or the heading of a labelled table."""
    width, text = len(table[0]), line.text[: 20 * MAX_SIDE]
    size = re.search(r"(?i)\b(?:hitori|size)\W{1,3}(\d{1,4}) ?[x\xd7] ?(\d{1,4})\b", text)
    if size and {*map(int, size.groups())} != {len(table), width}:
        cause = f"the size is {size[1]}x{size[2]}, but the grid is {len(table)}x{width}"
        raise InputError(cause, line.number)
    places = re.split(r"[,;\t]" if re.search(r"[,;\t]", text) else " +", text)
    cells = [cell for place in places if (cell := place.strip(' "'))]
    others = [cell for cell in cells if not numbers.is_number(cell)]
    if not others:
        return
    has_bad_values = len(others) == 1 or all(map(_NO_VALUE.fullmatch, others))
    is_damaged = has_bad_values and 1 < len(cells) <= width and len(places) >= max(width, 3)
    is_damaged |= any(map(_FAILED_FORMULA.fullmatch, others))
    if not is_heading:  # a row of letters, or one with separators of its own
        marks = re.findall(r"\w+", text)
        is_damaged |= len(marks) == width > 2 and max(map(len, marks)) < 3 and text[0] != "#"
    words = text.replace(",", " ").replace(";", " ").split()
    has_remark = len(words) > width > 2 and all(map(numbers.is_number, words[:width]))
    if is_damaged or has_remark:
        raise InputError(f"expected only numbers in a row, not {quoted(others[0])}", line.number)
    labels = [row[0] for row in table]
    is_counted = labels in (_counting(0, len(table)), _counting(1, len(table)))
    if is_counted and 2 <= width - 1 <= len(cells) <= width and len(table) != width:
        raise InputError("the first column looks like row labels; remove it", line.number)


def _check_single(table: Table, places: Sequence[int]) -> None:
    height, width = len(table), len(table[0])
    breaks = [r for r in range(1, height) if places[r] > places[r - 1] + 1]
    if width > 1 and height % width == 0 and breaks and breaks == list(range(width, height, width)):
        raise InputError("a second grid starts here; keep one grid in a file", places[width])


def _counting(start: int, count: int) -> list[str]:
    return [str(number) for number in range(start, start + count)]


def _read(document: Document) -> Iterator[Entry]:
    titled = replace(document, kind=document.kind or kind_in_title(document))
    yield from typed_puzzles(titled) or [_weigh(document).puzzle]


FORMAT = Format("a plain grid", (".txt", ".csv", ".tsv"), _matches, _read, weigh=_weigh)
