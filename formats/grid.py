"""The formats of plain grids, for `--format`. `typed.py` reads them."""

from collections.abc import Iterator
from dataclasses import replace

from ..notation.document import Document, Entry, Format
from .detection import read_typed
from .typed_writing import write


def _has_no_sign(document: Document) -> bool:
    return False


def _read_digits(document: Document) -> Iterator[Entry]:
    return read_typed(replace(document, kind=document.kind or "hitori"))


FORMAT = Format(
    "a typed grid, any kind", (".txt", ".csv", ".tsv"), _has_no_sign, read_typed, write, "\n".join
)
DIGITS = Format("Hitori with its digits run together", (), _has_no_sign, _read_digits)
