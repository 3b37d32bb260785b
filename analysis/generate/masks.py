"""A setter's mask: a grid with `#` wherever a clue is to stand."""

import os
import re
from collections.abc import Sequence

from ...core import validate
from ...core.files import PathLike
from ...core.geometry import EMPTY, FILLED, Rows
from ...core.inputs import TableLike, without_arrays
from ...errors import InputError, quoted
from ...notation.document import open_document

_MARKS = {**dict.fromkeys("#xX1*", FILLED), **dict.fromkeys(".-_0", EMPTY)}


def mask_in(source: PathLike | TableLike) -> Rows:
    """Return the mask in a file, or in a table, as rows of `#` and `.`."""
    if not isinstance(source, str | os.PathLike):
        table = validate.table(without_arrays(source), "the mask")
        return _rows(
            [(None, [str(int(x) if isinstance(x, bool) else x) for x in row]) for row in table]
        )
    document = open_document(os.fspath(source))
    lines = [(x.number, re.sub(r'[\s,;"]', "", x.text)) for x in document.lines()]
    try:
        return _rows([(number, text) for number, text in lines if text])
    except InputError as error:
        raise error.at(source=document.source) from None


def _rows(lines: Sequence[tuple[int | None, Sequence[str]]]) -> Rows:
    for number, cells in lines:
        for cell in cells:
            if cell not in _MARKS:
                raise InputError(
                    f"a mask has # for a clue and . for none, not {quoted(cell)}", number
                )
    rows = tuple("".join(_MARKS[cell] for cell in cells) for _, cells in lines)
    if ragged := validate.ragged_row(rows):
        raise InputError(f"the mask's {ragged[1]}", lines[ragged[0]][0])
    if FILLED not in "".join(rows):
        raise InputError("the mask has no #, so it leaves no place for a clue")
    return rows
