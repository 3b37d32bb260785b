"""Nonograms as two bare lists of clues, under their size, parted by a blank line, or in sets.

People write the two sizes, and the two lists, in either order. Totals that agree show where the
lists part, but nothing shows which is the rows: the other reading is the transposed picture.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby, islice, pairwise
from typing import Any

from ..core.limits import MAX_SIDE
from ..core.puzzle import Puzzle
from ..errors import InputError, option
from ..notation import numbers
from ..notation.document import Document, Entry, Format, Reading, TextLine, assuming, attempt
from ..notation.numbers import GAPS, PADDING, Runs
from ..puzzles.nonogram import Nonogram
from .evidence import weigh_nonogram
from .labelled import Object, labelled_nonogram, labels_in
from .scanner import is_list_of_clues, scan

#: "row" and "column", in the order in which a file has them.
Order = tuple[str, str]
ROWS_FIRST, COLUMNS_FIRST = ("row", "column"), ("column", "row")

_MOST_LINES = 10 * MAX_SIDE


def _reading(
    lists: Sequence[Sequence[Runs]], order: Order, title: str | None, twin: str
) -> Reading:
    """`twin` is the format that takes the same lists in the other order."""
    rows, cols = map(tuple, lists if order == ROWS_FIRST else reversed(lists))
    puzzle = Nonogram(rows=rows, cols=cols, meta={"title": title} if title else {})
    clues = set(filter(None, rows + cols))
    if len(clues) > 2 and all(clue[0] == len(clue) - 1 for clue in clues):
        rest = puzzle.replace(rows=[x[1:] for x in rows], cols=[x[1:] for x in cols])
        if not weigh_nonogram(rest).doubt:
            puzzle = assuming(rest, "each clue is assumed to start with its number of runs")
    return _in_order(puzzle, order, twin)


def _in_order(puzzle: Nonogram, order: Order, twin: str) -> Reading:
    return weigh_nonogram(puzzle)._replace(
        assumption=f"the {order[0]}s' clues are assumed to come first; "
        f"if the {order[1]}s' do, use {option('format', twin)}",
        alternative=puzzle.replace(rows=puzzle.cols, cols=puzzle.rows),
    )


def _body(lines: Iterator[TextLine]) -> list[TextLine]:
    body = list(islice(lines, _MOST_LINES))
    if extra := next(numbers.not_blank(lines), None):
        raise InputError(f"more clues than the limit of {MAX_SIDE:,} a side", extra.number)
    return body


def _breaks(body: Sequence[TextLine]) -> list[tuple[int, TextLine]]:
    """The written lines that follow blank ones, each with the number of those above it."""
    pairs = pairwise(numbers.not_blank(body))
    return [(i, b) for i, (a, b) in enumerate(pairs, 1) if b.number > a.number + 1]


def _is_divider(line: TextLine) -> bool:
    return line.text.strip(PADDING) == "#"


# ---- With a size


def _header(lines: Iterator[TextLine], order: Order) -> tuple[dict[str, int], list[TextLine]]:
    """The number of rows and of columns, and the one or two lines that state them."""
    written = numbers.not_blank(lines)
    if (first := next(written, None)) is None:
        raise InputError("expected the puzzle's size", 1)
    header = [first, *islice(written, len(numbers.fields(first)) == 1)]
    both = TextLine(first.number, " ".join(line.text for line in header))
    return dict(zip(order, numbers.sizes(both, *order))), header


def _weigh_sized(sizes: Order, order: Order, twin: str, document: Document) -> Reading:
    title, lines = numbers.after_title(document.lines())
    size, header = _header(lines, sizes)
    body, after = _body(lines), header[-1].number
    first, total = size[order[0]], sum(size.values())
    if divider := next((i for i, line in enumerate(body) if _is_divider(line)), None):
        parts = zip((body[:divider], body[divider + 1 :]), order)
        lists = [numbers.clues(part, size[axis], f"{axis} clue", after) for part, axis in parts]
    else:
        body = _without_gaps(body, first, total, len(header) == 2, order)
        clues = numbers.clues(body, total, "clue", after)
        lists = [clues[:first], clues[first:]]
    return _reading(lists, order, title, twin)


def _without_gaps(
    body: list[TextLine], first: int, total: int, has_gap: bool, order: Order
) -> list[TextLine]:
    """A blank line above each list is no clue, if it is spare. With `has_gap`, one parts them."""
    if sum(not numbers.is_blank(line) for line in body) < total:
        blanks = [*map(numbers.is_blank, body), True]
        if len(body) > total + 1 and blanks[0] and blanks[first + 1]:
            return body[1 : first + 1] + body[first + 2 :]
        is_gap = (has_gap or not all(blanks[total:])) and all(blanks[first : first + 1])
        return body[:first] + body[first + is_gap :]
    match _breaks(body):
        case [(above, line)] if above != first and has_gap:
            size = "height" if order == ROWS_FIRST else "width"
            cause = f"{above} clues stand above the blank line, but the {size} is {first}"
            raise InputError(cause, line.number - 1)
    return body


def _is_sized(document: Document) -> bool:
    """Two sizes, and as many lines as they promise. Uneven ones may be off by a slip or two."""
    if document.kind not in (None, "nonogram"):
        return False
    try:
        _, lines = numbers.after_title(document.lines())
        total = sum(_header(lines, ROWS_FIRST)[0].values())
        body = [line for line in _body(lines) if not _is_divider(line)]
        counts = [len(numbers.fields(line)) for line in numbers.not_blank(body)]
    except InputError:
        return False
    slips = 2 if len(set(counts)) > 1 else 0
    return len(counts) - slips <= total <= len(body) + slips and bool(counts)


def _is_mk(document: Document) -> bool:
    return document.has(rf"^{GAPS}#{GAPS}\n\s*{GAPS}\d") and _is_sized(document)


def _has_gap(document: Document) -> bool:
    return numbers.leading_counts(document, 1) == [1] and _is_sized(document)


def _sized(
    summary: str,
    layout: tuple[Order, Order],
    twin: str,
    extensions: tuple[str, ...] = (),
    matches: Callable[[Document], bool] = _is_sized,
) -> Format:
    """`layout` is the order of the sizes, and that of the lists."""
    weigh = partial(_weigh_sized, *layout, twin)
    return Format.of_bare_numbers(summary, extensions, matches, weigh)


_HW_ROWS, _WH_ROWS = (ROWS_FIRST, ROWS_FIRST), (COLUMNS_FIRST, ROWS_FIRST)
_HW_COLUMNS, _WH_COLUMNS = (ROWS_FIRST, COLUMNS_FIRST), (COLUMNS_FIRST, COLUMNS_FIRST)

NIN = _sized("Wilk's nonograms", _WH_ROWS, "hw-columns", (".nin",))
MK = _sized("Olšák's nonograms", _HW_ROWS, "wh-columns", (".mk",), _is_mk)
CWD = _sized("nonograms with the size on two lines", _HW_ROWS, "wh-columns", (".cwd",), _has_gap)
HW_ROWS = _sized("nonograms as height, width, rows, columns", _HW_ROWS, "wh-columns")
WH_COLUMNS = _sized("nonograms as width, height, columns, rows", _WH_COLUMNS, "hw-rows")
HW_COLUMNS = _sized("nonograms as height, width, columns, rows", _HW_COLUMNS, "nin")


def _weigh_square(order: Order, twin: str, document: Document) -> Reading:
    title, lines = numbers.after_title(document.lines())
    size, *body = _body(lines) or [TextLine(1, "")]
    side = numbers.side(numbers.number(size.text.strip(PADDING), size.number), "row", size.number)
    body = _without_gaps([x for x in body if not _is_divider(x)], side, 2 * side, True, order)
    clues = numbers.clues(body, 2 * side, "clue", size.number)
    return _reading([clues[:side], clues[side:]], order, title, twin)


def _is_square(document: Document) -> bool:
    """One number, above twice as many lines, each with no more runs than could fit."""
    _, lines = numbers.after_title(document.lines())
    first, *body = [x for x in islice(lines, _MOST_LINES) if not _is_divider(x)] or [
        TextLine(1, "")
    ]
    if document.kind not in (None, "nonogram") or not first.text.strip(PADDING).isdecimal():
        return False
    side = int(first.text.strip(PADDING)[:9])
    counts = numbers.leading_counts(document, _MOST_LINES)[1:]
    written = sum(map(numbers.is_data, body))
    return side < written <= 2 * side <= len(body) and 2 * max(counts, default=0) <= side + 1


N_ROWS, N_COLUMNS = (
    Format.of_bare_numbers(summary, (), _is_square, partial(_weigh_square, order, twin))
    for summary, order, twin in (
        ("square nonograms as one size, rows, columns", ROWS_FIRST, "n-columns"),
        ("square nonograms as one size, columns, rows", COLUMNS_FIRST, "n-rows"),
    )
)


# ---- In two blocks


def _blocks(document: Document) -> tuple[str | None, list[TextLine]]:
    """The title, and the lines down to the last clue."""
    title, lines = numbers.after_title(document.lines())
    body = _body(lines)
    while body and not numbers.is_data(body[-1]):
        body.pop()  # notes under the clues
    return title, body


def _pair(document: Document) -> tuple[list[Any], Object] | None:
    """Two lists without labels, in brackets or on a line each; and the rest of the file."""
    if not document.has(r"""[\[({]\s*+[\[({]|^[^,\n]*+,.*+\s++[^,\n]*+,.*+\s*+\Z"""):
        return None
    for label, value in (found := scan(document.text)).items():
        rest = {key: item for key, item in found.items() if key != label}
        if isinstance(value, list) and len(value) == 2 and all(map(is_list_of_clues, value)):
            return value, rest
        if isinstance(value, str) and re.search(r"""\d \d.*,|,.*\d \d|"\d+,\d""", value):
            lines = [line for line in value.split("\n") if line.strip()]
            if [line for line in lines if "," in line] == lines[-2:] and 2 <= len(lines) <= 4:
                return lines[-2:], rest | {"size": lines[:-2]}
    return None


def _weigh_blocks(order: Order, twin: str, document: Document) -> Reading:
    if pair := _pair(document):
        labelled = dict(zip(order, pair[0]))
        return _in_order(labelled_nonogram(labelled, pair[1] | labelled), order, twin)
    title, body = _blocks(document)
    breaks = _breaks(body)
    if not breaks:
        raise InputError("expected two lists of clues, with a blank line between them")
    # Other blank lines may be empty clues. The lists part where their totals are most alike.
    totals = [0, *accumulate(sum(numbers.clue(line)) for line in numbers.not_blank(body))]
    _, start = min(breaks, key=lambda each: abs(2 * totals[each[0]] - totals[-1]))
    at = body.index(start)
    read = partial(numbers.uncounted_clues, read=numbers.clue)
    lists, assumptions = zip(*map(read, (body[:at], body[at:]), order))
    reading = _reading(lists, order, title, twin)
    return reading._replace(puzzle=assuming(reading.puzzle, *assumptions))


def _is_two_blocks(document: Document) -> bool:
    """Clues with a blank line among them. Long lines of one length are a grid, though."""
    if document.kind not in (None, "nonogram"):
        return False
    if pair := _pair(document):
        return labels_in(dict(zip(ROWS_FIRST, pair[0]))) is not None
    try:
        _, body = _blocks(document)
        if not _breaks(body):
            return False
        written = list(numbers.not_blank(body))
        counts = {len(numbers.fields(line)) for line in written[1:]}  # the first may be its size
        if len(counts) == 1 and max(counts) > len(written) / 4 + 1:
            return False
        return all(sum(numbers.clue(line)) <= MAX_SIDE for line in written)
    except InputError:
        return False


def _parted(summary: str, order: Order, twin: str) -> Format:
    return Format.of_bare_numbers(summary, (), _is_two_blocks, partial(_weigh_blocks, order, twin))


ROWS_COLUMNS = _parted("Keen's nonograms: rows, a blank line, columns", ROWS_FIRST, "columns-rows")
COLUMNS_ROWS = _parted("nonograms as columns, a blank line, rows", COLUMNS_FIRST, "rows-columns")


# ---- In tournament sets: a line such as `$1`, the columns' clues, and the rows'

_TOURNAMENT_SIDE = 25


def _is_tournament(document: Document) -> bool:
    return document.has(rf"^{GAPS}\$\d+{GAPS}$")


def _read_tournament(document: Document) -> Iterator[Entry]:
    label = TextLine(0, "")

    def owner(line: TextLine) -> TextLine:
        nonlocal label
        label = line if re.match(rf"{GAPS}\$\d", line.text) else label
        return label

    for start, lines in groupby(document.lines(), owner):
        if start.number:
            name = start.text.strip(PADDING + "$")
            yield attempt(partial(_tournament_puzzle, name, start, lines), start.number, name)


def _tournament_puzzle(name: str, start: TextLine, lines: Iterator[TextLine]) -> Puzzle:
    clues = numbers.clues(islice(lines, 1, None), 2 * _TOURNAMENT_SIDE, "clue", start.number)
    cols, rows = clues[:_TOURNAMENT_SIDE], clues[_TOURNAMENT_SIDE:]
    return Nonogram(name=name, rows=tuple(rows), cols=tuple(cols))


TOURNAMENT = Format("tournament sets of 25x25 nonograms", (), _is_tournament, _read_tournament)
