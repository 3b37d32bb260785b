"""Which kind a text is stated to be: by `--kind`, by its title, or by its file's name."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from typing import NamedTuple

from ..errors import InputError, either, quoted
from ..kind.kind import Kind
from ..kind.registry import KINDS, loadable_kinds
from ..notation.document import Document, TextLine
from ..notation.titles import names_in, words_of

#: Well-known kinds that are not built in. A grid under such a title is no other kind's.
_OTHER_KINDS = re.compile(
    r"\b(kakurasu|numbrix|kurotto|nanro|sashigane|shimaguni|aqre|yin yang|mochikoro|norinuri|"
    r"nuribou|ayeheya|kropki|sukoro|usowan|aquarium|stitches|latin square|magic square)\b"
)


class Named(NamedTuple):
    """A kind, and what names it: "--kind", "the title" or "the file's name"."""

    kind: type[Kind]
    by: str


FLAG, TITLE, FILE_NAME = "--kind", "the title", "the file's name"


def kinds_named_in(text: str, by_any_name: bool = True) -> list[type[Kind]]:
    """Return the kinds that a text names, in its order.

    Knowing their other names takes loading every kind, so those count only if no usual name does.
    """
    if names := names_in(text, KINDS.built_in):
        named = [KINDS[name] for name in names]
        if words_of(text).replace(" ", "") == re.sub("[^a-z]", "", names[0]) or not by_any_name:
            return named
    elif not by_any_name:
        return []
    kinds = {name: kind for kind in loadable_kinds() for name in (kind.kind, *kind.titles)}
    return list(dict.fromkeys(kinds[name] for name in names_in(text, kinds)))


def kind_in_title(notes: Iterable[TextLine]) -> type[Kind] | None:
    """Return the kind that the words about a puzzle name first."""
    return next((kind for line in notes for kind in kinds_named_in(line.text[:200])), None)


def kind_in_file_name(document: Document, by_any_name: bool) -> type[Kind] | None:
    """Return the one kind that a file's name has, as in `shikaku_01.txt` or `easy.kakuro`."""
    kinds = kinds_named_in(os.path.basename(document.source), by_any_name)
    return kinds[0] if len(kinds) == 1 else None


def refuse_unknown_kind(notes: Iterable[TextLine]) -> None:
    """Refuse a title that names a kind which pencilsat lacks."""
    for line in notes:
        if _OTHER_KINDS.search(words_of(line.text[:200])):
            cause = f"the title {quoted(line.text)} names a kind that is not built in"
            advice = either("give --plugin", "import that first")
            raise InputError(f"{cause}; if a plug-in has it, {advice}", line.number)
