"""`convert`: puzzles from any format to another."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from ..core.extensions import extension_of
from ..core.files import PathLike, source_name
from ..core.output import given
from ..core.puzzle import Puzzle, check_puzzle
from ..errors import InputError, OptionError, either, option
from ..formats import is_drawing, named, read
from ..formats.saving import (
    NATIVE,
    PuzzleFolder,
    content_of,
    extensions_of,
    file_in_format,
    is_folder,
    puzzle_format,
)
from ..notation.document import Entry


class Converted(NamedTuple):
    """What `convert` made: the `content` of its one file, or else None, and how many `puzzles`.

    `errors` has those that could not be read, or that the format cannot hold.
    """

    content: str | bytes | None
    puzzles: int
    errors: tuple[InputError, ...]


def convert(
    source: PathLike | Puzzle | Iterable[Puzzle],
    output: PathLike | None = None,
    *,
    to: str | None = None,
    caption: bool = True,
    format: str | None = None,
    kind: str | None = None,
    name: str | None = None,
) -> Converted:
    """Write the puzzles of a file or an address, or some that you have, in another format.

    The format is `to`, or else that of the `output`'s extension. A folder gets a file for each
    puzzle. With no `output`, nothing is written, and the result has the content. "svg" and "png"
    draw the blank puzzles, each under its name unless `caption` is false. `format`, `kind` and
    `name` are those of `load`. A puzzle that fails costs no other; if all fail, the first raises.
    """
    converted = converting(source, output, to, caption, format, kind, name)
    if converted.errors and not converted.puzzles:
        raise converted.errors[0]
    return converted


def converting(
    source: PathLike | Puzzle | Iterable[Puzzle],
    output: PathLike | None,
    to: str | None,
    caption: bool,
    format: str | None,
    kind: str | None,
    name: str | None,
) -> Converted:
    """Do what `convert` does, but only list the puzzles that fail, even if all do."""
    path = None if output is None else os.fspath(output)
    target = puzzle_format(path, to) or _native_format(path)
    folder = file = None
    with given([source]):
        if path and is_folder(path):
            folder = PuzzleFolder(path, "convert", target, caption)
        else:
            file = file_in_format(path, "convert", extensions_of(target))
    label, entries = _entries(source, format, kind, name)
    errors = [entry for entry in entries if isinstance(entry, InputError)]
    puzzles, content = list[Puzzle](), None
    for puzzle in (entry for entry in entries if isinstance(entry, Puzzle)):
        try:
            if folder:
                folder.add(puzzle)
            elif len(entries) == 1 or not is_drawing(target):
                content = content_of([puzzle], target, path, caption)
            puzzles.append(puzzle)
        except InputError as error:
            errors.append(error.at(source=label, name=puzzle.name))
    if puzzles and len(entries) > 1 and not folder:
        try:
            content = content_of(puzzles, target, path, caption)
        except InputError as error:
            raise error.at(source=label) from None
    if file and content is not None:
        file.write(content, is_complete=not errors)
    return Converted(content, len(puzzles), tuple(errors))


def _native_format(path: str | None) -> str:
    extension = extension_of(path or "")
    if extension not in NATIVE:
        output = either("-o", "the output")
        raise OptionError(f"name the format with {option('to')}, or with the extension of {output}")
    return extension.lstrip(".")


def _entries(
    source: PathLike | Puzzle | Iterable[Puzzle],
    format: str | None,
    kind: str | None,
    name: str | None,
) -> tuple[str | None, list[Entry]]:
    """Return what messages call the source, and its puzzles and errors."""
    if isinstance(source, str | os.PathLike):
        entries = read(source, format, kind)
        label = source_name(source)
        return label, list(entries) if name is None else named(entries, name, label)
    puzzles = [source] if isinstance(source, Puzzle) else list(source)
    for puzzle in puzzles:
        check_puzzle(puzzle)
    return None, [*puzzles]
