"""Puzzles as the content of files: which format a name asks for, and a file for each puzzle."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..core.extensions import extension_of, promises_another_format
from ..core.files import text_there
from ..core.folders import safe_stem
from ..core.output import Output, Replaces, names_folder, try_folder
from ..core.puzzle import Puzzle
from ..errors import OptionError, option
from ..views.png import as_png
from . import DRAWINGS, drawn, dumps, is_drawing, writable
from .catalogue import find_format

NATIVE = (".json", ".jsonl")


def is_folder(path: str | None) -> bool:
    """Whether an output asks for a file a puzzle."""
    return path is not None and path != "-" and names_folder(path)


def file_in_format(path: str | None, command: str, extensions: Sequence[str]) -> Output | None:
    """An output whose format `--to` may have chosen, whatever the extension of its name.

    Under another format's extension, a file that is there is probably in that format, and stays.
    """
    if not path or path == "-":
        return None
    is_misnamed = promises_another_format(path, extensions)
    return Output(path, command, replaces=Replaces.OWN if is_misnamed else Replaces.ANY)


def puzzle_format(path: str | None, to: str | None) -> str | None:
    """The format that `--to` names, or else the extension's, unless that is native JSON."""
    if is_folder(path):
        return to or "json"
    if to or not path or not promises_another_format(path, NATIVE):
        return to
    extension = extension_of(path)
    for name in (*writable(), *DRAWINGS):
        if extension in extensions_of(name):
            return name
    choices = ", ".join(writable())
    cause = f"puzzles cannot be written as {extension}"
    raise OptionError(f"{path}: {cause}; rename it, or choose {option('to')} from {choices}")


def extensions_of(format: str | None) -> Sequence[str]:
    """The extensions of a format of puzzles, the usual one first. None is native JSON."""
    if format is None:
        return NATIVE
    if is_drawing(format):
        return (f".{format.lower().lstrip('.')}",)
    return (*find_format(format).extensions, *(NATIVE if f".{format}" in NATIVE else ()))


def puzzles_as_text(puzzles: Sequence[Puzzle], format: str | None, path: str | None) -> str:
    """The text of a file that reads back as these puzzles. With no format, it is JSON lines."""
    text = dumps(puzzles, format or "jsonl")
    if format and not is_drawing(format):
        from .rereading import check_readable  # which loads every kind

        check_readable(text, puzzles, format, None if path == "-" else path)
    return text


def content_of(
    puzzles: Sequence[Puzzle], format: str | None, path: str | None, caption: bool = True
) -> str | bytes:
    """Return the content of a file with these puzzles: a text, or the bytes of a PNG image."""
    if not (format and is_drawing(format)):
        return puzzles_as_text(puzzles, format, path)
    svg = drawn(puzzles, caption)
    return as_png(svg) if extensions_of(format) == (".png",) else svg


class PuzzleFolder:
    """A folder that gets a file for each puzzle. The user chose no name, so none is replaced."""

    def __init__(self, folder: str, command: str, format: str, caption: bool = True) -> None:
        self._folder, self._command, self._format, self._caption = folder, command, format, caption
        self._extension = next(iter(extensions_of(format)), ".txt")
        self._taken: set[str] = set()
        try_folder(folder)

    def add(self, puzzle: Puzzle) -> str:
        """Write a puzzle's file, unless that is there already, and return its path."""
        name = safe_stem(puzzle.name, puzzle.kind, self._taken) + self._extension
        path = os.path.join(self._folder, name)
        content = content_of([puzzle], self._format, path, self._caption)
        if isinstance(content, str):
            is_there = text_there(path, content) == content
        else:
            is_there = os.path.isfile(path) and Path(path).read_bytes() == content
        if not is_there:
            Output.in_folder(self._folder, name, self._command, Replaces.NOTHING).write(content)
        return path
