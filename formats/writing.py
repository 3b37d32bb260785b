"""Puzzles to the text of a file."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..core.puzzle import Puzzle
from ..errors import InputError, OptionError
from ..views.svg import sheet
from .catalogue import FORMATS, find_format, is_built_in

# Control characters but for tabs and line ends, and what UTF-8 cannot hold.
_UNPRINTABLE = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff]"


def writable() -> list[str]:
    """The names of the formats that can be written."""
    return [name for name in FORMATS.names() if FORMATS[name].write]


def is_drawing(format: str) -> bool:
    """Whether this is "svg": the blank puzzles, to print, which cannot be read back."""
    return format.lower().lstrip(".") == "svg" and format not in FORMATS


def _caption(puzzle: Puzzle) -> str:
    return f"{puzzle.name or ''} ({puzzle.kind}) {puzzle.credit}".strip()


def dumps(puzzles: Puzzle | Iterable[Puzzle], format: str = "json") -> str:
    """The text of a file that holds these puzzles. It raises rather than drop a clue."""
    puzzles = [puzzles] if isinstance(puzzles, Puzzle) else puzzles
    if is_drawing(format):
        return sheet([(_caption(puzzle), [puzzle.picture()]) for puzzle in puzzles], "#ffffff")
    target = find_format(format)
    if target.write is None:
        raise OptionError(f"{format} can only be read; choose from {', '.join(writable())}")
    texts = []
    for puzzle in puzzles:
        try:
            text = target.write(puzzle)
        except InputError as error:
            raise error.at(name=puzzle.name) from None
        # JSON has escaped them by now. Other formats have no escapes, and terminals obey them.
        texts.append(re.sub(_UNPRINTABLE, "\ufffd", text) if is_built_in(target) else text)
    if format.lower().lstrip(".") == "jsonl":
        return "".join(texts)
    if target.join:
        return target.join(texts)
    if len(texts) != 1:
        raise InputError(f"{format} holds one puzzle, not {len(texts)}; pick one with --name")
    return texts[0]
