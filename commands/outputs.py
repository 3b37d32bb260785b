"""The commands' outputs: what their names ask for, and puzzles as the text of a file."""

import os
from collections.abc import Sequence

from .. import formats
from ..core.extensions import extension_of, promises_another_format
from ..core.files import text_there
from ..core.folders import safe_stem
from ..core.output import Output, Replaces, names_folder, try_folder
from ..core.puzzle import Puzzle
from ..errors import OptionError
from ..formats.catalogue import find_format

NATIVE = (".json", ".jsonl")
HTML = (".html", ".htm")
SVG = (".svg", ".xml", *HTML)


def is_folder(path: str | None) -> bool:
    """Whether an output asks for a file a puzzle."""
    return path is not None and path != "-" and names_folder(path)


def file(path: str | None, command: str, extensions: Sequence[str]) -> Output | None:
    """The output that a flag names, or None for standard output."""
    return Output(path, command, extensions) if path and path != "-" else None


def table(path: str | None, command: str) -> Output | None:
    """The output that `--csv` names, or None for standard output."""
    return Output.table(path, command) if path and path != "-" else None


def file_in_format(path: str | None, command: str, extensions: Sequence[str]) -> Output | None:
    """An output whose format `--to` may have chosen, whatever the extension of its name.

    Under another format's extension, a file that is there is probably in that format, and stays.
    """
    if not path or path == "-":
        return None
    is_misnamed = promises_another_format(path, extensions)
    return Output(path, command, replaces=Replaces.OWN if is_misnamed else Replaces.ANY)


def refuse_one_name(*paths: str | None) -> None:
    """Refuse to write two outputs to one file."""
    named = [os.path.realpath(path) for path in paths if path and path != "-"]
    for path in named:
        if named.count(path) > 1:
            raise OptionError(f"{path}: two outputs name the same file")


# ---- Puzzles


def puzzle_format(path: str | None, to: str | None) -> str | None:
    """The format that `--to` names, or else the extension's, unless that is native JSON."""
    if is_folder(path):
        return to or "json"
    if to or not path or not promises_another_format(path, NATIVE):
        return to
    extension = extension_of(path)
    for name in (*formats.writable(), "svg"):
        if extension in extensions_of(name):
            return name
    choices = ", ".join(formats.writable())
    cause = f"puzzles cannot be written as {extension}"
    raise OptionError(f"{path}: {cause}; rename it, or choose --to from {choices}")


def extensions_of(format: str | None) -> Sequence[str]:
    """The extensions of a format of puzzles, the usual one first. None is native JSON."""
    if format is None:
        return NATIVE
    if formats.is_drawing(format):
        return (".svg",)
    return (*find_format(format).extensions, *(NATIVE if f".{format}" in NATIVE else ()))


def puzzles_as_text(puzzles: Sequence[Puzzle], format: str | None, path: str | None) -> str:
    """The text of a file that reads back as these puzzles. With no format, it is JSON lines."""
    text = formats.dumps(puzzles, format or "jsonl")
    if format and not formats.is_drawing(format):
        from ..formats.rereading import check_readable  # which loads every kind

        check_readable(text, puzzles, format, None if path == "-" else path)
    return text


class PuzzleFolder:
    """A folder that gets a file for each puzzle. The user chose no name, so none is replaced."""

    def __init__(self, folder: str, command: str, format: str) -> None:
        self._folder, self._command, self._format = folder, command, format
        self._extension = next(iter(extensions_of(format)), ".txt")
        self._taken: set[str] = set()
        try_folder(folder)

    def add(self, puzzle: Puzzle) -> None:
        """Write a puzzle's file, unless that is there already."""
        name = safe_stem(puzzle.name, puzzle.kind, self._taken) + self._extension
        path = os.path.join(self._folder, name)
        text = puzzles_as_text([puzzle], self._format, path)
        if text_there(path, text) != text:
            Output.in_folder(self._folder, name, self._command, Replaces.NOTHING).write(text)
