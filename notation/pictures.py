"""Reading an answer back from pencilsat's own picture of it."""

import re

from ..core.puzzle import Puzzle
from .document import Document

_ROW = re.compile(r"([^|]*\|)(.*)(\|[^|]*)")
_FRAME = "+-+"


def without_clues(document: Document, puzzle: Puzzle) -> Document:
    """Return a document in which a picture of this puzzle has only its frame and its cells.

    Clues stand beside the grid, on its lines and between its cells, where they could be taken for
    part of the answer. They are known by the puzzle's own picture. Every line keeps its number.
    """
    if "+" not in document.text or "|" not in document.text:
        return document
    picture = puzzle.picture()
    clues = {_shape(line) for line in picture.text().splitlines() if "|" not in line}
    lines = document.text.split("\n")
    for index, line in enumerate(lines):
        if line.strip() and _shape(line) in clues:
            lines[index] = _FRAME
        elif picture.on_edges and (row := _ROW.fullmatch(line)):
            lines[index] = row[1] + _without_signs(row[2], puzzle.width) + row[3]
    return Document("\n".join(lines), document.source)


def _shape(line: str) -> str:
    """Return what stays of a line when its cells grow wider."""
    return re.sub(r"([ -])\1+", r"\1", line.strip())


def _without_signs(cells: str, width: int) -> str:
    """Return a row with a blank in the place of each side between two cells."""
    pitch, rest = divmod(len(cells) + 1, width)
    if rest or pitch < 3:
        return cells
    return " ".join(cells[start : start + pitch - 1] for start in range(0, len(cells), pitch))
