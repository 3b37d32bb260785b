"""What an output's name asks for. It is checked before the work, so that none is wasted."""

import os
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from .. import formats
from ..core.files import (
    check_writable,
    names_folder,
    refuse_overwrite,
    safe_stem,
    text_there,
    write_errors,
    write_text,
)
from ..core.parsing.document import extension_of
from ..core.puzzle import Puzzle
from ..errors import InputError, OptionError
from ..formats.catalogue import find_format

NATIVE = (".json", ".jsonl")
_NEUTRAL = (".txt",)
#: Formats that are no puzzle's. Any extension that is neither here nor a puzzle's says nothing.
_FOREIGN = """
    .svg .svgz .pdf .png .jpg .jpeg .gif .bmp .webp .tif .tiff .eps .ps .pbm .html .htm
    .tex .docx .odt .xls .xlsx .ods .parquet .sqlite .ipynb .zip .tar .bz2 .zst .7z
    .cnf .dimacs .opb .smt2 .lp .mzn
""".split()  # noqa: SIM905


def _format_with(extension: str) -> str | None:
    owners = (n for n in formats.FORMATS.names() if extension in formats.FORMATS[n].extensions)
    return None if extension in _NEUTRAL else next(owners, None)


def names_another_format(path: str, own: Sequence[str]) -> bool:
    """Whether the file's extension is that of a format, and none of `own`."""
    extension = extension_of(path)
    return extension not in ("", *own) and (extension in _FOREIGN or bool(_format_with(extension)))


def is_folder(path: str | None) -> bool:
    """Whether an output asks for a file a puzzle."""
    return path is not None and path != "-" and names_folder(path)


def check_output(path: str | None, inputs: Iterable[str] = ()) -> None:
    """Refuse an output that is one of the inputs, or that may not be written."""
    if path and path != "-":
        refuse_overwrite(path, inputs)
        check_writable(path)


def check_extension(path: str | None, content: str, own: Sequence[str]) -> None:
    """Refuse a name that promises something other than this content."""
    if path and names_another_format(path, own):
        raise OptionError(f"{path}: this is {content}, not {extension_of(path)}; name it {own[0]}")


def check_csv(path: str | None, inputs: Iterable[str], *headers: Sequence[str]) -> None:
    """A table may replace only one with such a header, where `*` stands for any further columns.

    A puzzle or an answer can be CSV too, and a user may have added a column.
    """
    check_extension(path, "written as CSV", (".csv",))
    check_output(path, inputs)
    if path and os.path.isfile(path):
        with open(path, "rb") as stream:
            line = stream.readline(1000)
        if line and not any(fnmatchcase(line.rstrip(), ",".join(x).encode()) for x in headers):
            raise InputError("this file is no earlier export; choose another name", source=path)


def check_svg(path: str | None, inputs: Iterable[str]) -> None:
    """Refuse an `--svg` file that cannot be written as asked."""
    check_extension(path, "written as SVG", (".svg", ".xml", ".html", ".htm"))
    check_output(path, inputs)


def puzzle_format(path: str | None, to: str | None) -> str | None:
    """The format that `--to` names, or else the extension's, unless that is native JSON."""
    if is_folder(path):
        return to or "json"
    if to or not path or not names_another_format(path, NATIVE):
        return to
    name = "svg" if extension_of(path) == ".svg" else _format_with(extension_of(path))
    if name not in (*formats.writable(), "svg"):
        choices = ", ".join(formats.writable())
        cause = f"puzzles cannot be written as {extension_of(path)}"
        raise OptionError(f"{path}: {cause}; rename it, or choose --to from {choices}")
    return name


def puzzles_as_text(puzzles: Sequence[Puzzle], format: str | None, path: str | None) -> str:
    """The text of a file that reads back as these puzzles. With no format, it is JSON lines."""
    text = formats.dumps(puzzles, format or "jsonl")
    if format and not formats.is_drawing(format):
        from ..formats.rereading import check_readable  # which loads every kind

        check_readable(text, puzzles, format, None if path == "-" else path)
    return text


def write_into(folder: str, puzzle: Puzzle, format: str, taken: set[str]) -> None:
    """Give a puzzle a file of its own. The user did not choose its name, so none is replaced."""
    extensions = (".svg",) if formats.is_drawing(format) else find_format(format).extensions
    name = safe_stem(puzzle.name, puzzle.kind, taken) + next(iter(extensions), ".txt")
    text = puzzles_as_text([puzzle], format, path := os.path.join(folder, name))
    with write_errors(folder):
        os.makedirs(folder, exist_ok=True)
    if not os.path.lexists(path):
        write_text(path, text)
    elif text_there(path, text) != text:
        raise InputError(f"{path} is in the way; delete it, or use another folder")
