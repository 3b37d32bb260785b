"""Puzzles to the text of a file."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any

from ..core.limits import MAX_FILE_BYTES
from ..core.parsing.document import Format, checked_document
from ..core.puzzle import Puzzle
from ..errors import InputError, OptionError
from .catalogue import FORMATS, find_format
from .detection import read_detected

# Control characters but for tabs and line ends, and what UTF-8 cannot hold.
_UNPRINTABLE = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff]"


def writable() -> list[str]:
    """The names of the formats that can be written."""
    return [name for name in FORMATS.names() if FORMATS[name].write]


def dumps(puzzles: Puzzle | Iterable[Puzzle], format: str = "json") -> str:
    """The text of a file that holds these puzzles. It raises rather than drop a clue."""
    target = find_format(format)
    if target.write is None:
        raise OptionError(f"{format} can only be read; choose from {', '.join(writable())}")
    texts = []
    for puzzle in [puzzles] if isinstance(puzzles, Puzzle) else puzzles:
        try:
            text = target.write(puzzle)
        except InputError as error:
            raise error.at(name=puzzle.name) from None
        # JSON has escaped them by now. Other formats have no escapes, and terminals obey them.
        texts.append(re.sub(_UNPRINTABLE, "\ufffd", text) if _is_built_in(target) else text)
    if format.lower().lstrip(".") == "jsonl":
        return "".join(texts)
    if target.join:
        return target.join(texts)
    if len(texts) != 1:
        raise InputError(f"{format} holds one puzzle, not {len(texts)}; pick one with --name")
    return texts[0]


def check_readable(text: str, puzzles: Sequence[Puzzle], format: str, path: str | None) -> None:
    """Raise an error unless a file at `path` with this text gives the same puzzles back.

    Without a path, the file is taken to get the format's own extension.
    """
    target = find_format(format)
    if not _is_built_in(target):
        return  # a plug-in may write for another program
    own = next(iter(target.extensions), ".txt")
    fault = _fault(text, puzzles, path or f"output{own}")
    if fault and path and not _fault(text, puzzles, f"output{own}"):
        raise InputError(f"{path} would not be read back as {format}; name it with {own}")
    if fault:
        raise InputError(f"as {format}, it could not be read back: {fault}")


def _is_built_in(format: Format) -> bool:
    return any(FORMATS[name] is format for name in FORMATS.built_in)


def _fault(text: str, puzzles: Sequence[Puzzle], path: str) -> str | None:
    if len(text.encode()) > MAX_FILE_BYTES:
        return f"the file would be larger than the limit of {MAX_FILE_BYTES // 2**20} MiB"
    copies = []
    try:
        for entry in read_detected(checked_document(text, path)):
            if isinstance(entry, InputError):
                raise entry
            copies.append(_clues(entry))
    except InputError as error:
        return error.cause
    return None if copies == list(map(_clues, puzzles)) else "it gives other puzzles"


def _clues(puzzle: Puzzle) -> dict[str, Any]:
    clues = puzzle.to_dict(bare=True)
    return clues | {"fleet": sorted(clues.get("fleet", ()))}  # formats list it in their own order
