"""Any puzzle as a typed grid: its kind, its size and its tables.

What has no place in the kind's tables follows them, on a line such as `length = 21`.
"""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from random import Random

from ..core.puzzle import Puzzle
from ..core.words import indefinite
from ..errors import InputError, PencilsatError
from ..kind.kind import Kind
from ..kind.making import Request
from ..kind.registry import as_kind
from ..kind.sides import Side
from ..notation.cells import Style, rows_of
from ..notation.document import TextLine
from ..notation.tables import Table, Tables


def write(puzzle: Puzzle) -> str:
    """Return the text of a puzzle. Each field that its tables do not give back is written out."""
    own = as_kind(puzzle)
    variants, tables = own.to_tables()
    lines = [f"{own.height}x{own.width}", *_lines(tables)] if tables else []
    wanted = own.to_dict(bare=True)
    every = {key: value for key, value in wanted.items() if key != "kind"}

    def suffices(fields: dict[str, object]) -> bool:
        return bool(lines) and _read_back(own, lines, variants, fields) == wanted

    sides = [layer.key for layer in own.layers if isinstance(layer, Side)]
    fields = {key: value for key, value in every.items() if key not in sides}
    if suffices(fields):
        for key in list(fields):
            fewer = {other: value for other, value in fields.items() if other != key}
            fields = fewer if suffices(fewer) else fields
    else:  # as where a table has so few cells that its blank is unclear
        variants, lines, fields = [], [], every
    title = re.sub("[-_]", " ", " ".join([*variants, own.kind])).title()
    stated = [f"{key} = {json.dumps(value)}" for key, value in fields.items()]
    return "\n".join([title, *lines, *stated, ""])


def _lines(tables: Sequence[Table]) -> list[str]:
    """Return the tables with their columns in line, and a blank line between two."""
    lines = []
    for table in tables:
        room = max((len(cell) for row in table for cell in row), default=1)
        lines += [*(" ".join(cell.rjust(room) for cell in row) for row in table), ""]
    return lines[:-1]


def _read_back(
    puzzle: Kind, lines: Sequence[str], variants: Sequence[str], fields: dict[str, object]
) -> object:
    style = Style(puzzle.is_spaced, puzzle.has_commas_in_cells)
    with suppress(InputError):
        rows = rows_of([TextLine(n, text) for n, text in enumerate(lines, 1)], style)
        tables = Tables(rows, "", dict.fromkeys(variants, True), fields)
        copy = puzzle.from_tables(tables)
        return None if tables.rest else copy.to_dict(bare=True)
    return None


def example_of(kind: type[Kind]) -> str:
    """Return the end of a message that shows a tiny puzzle of a kind, typed as it is read."""
    for side in (4, 5):
        with suppress(PencilsatError):
            planted = kind.plant(Request(side, side, Random(0))).puzzle
            lines = [" ".join(line.split()) for line in write(planted).splitlines()[1:] if line]
            typed = f"{indefinite(kind.kind)} puzzle is typed like this, with / for a new line"
            return f"; {typed}: {' / '.join(lines)}"
    return ""
