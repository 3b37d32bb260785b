"""Files in and out. Input is decoded however it was saved; output is whole or absent."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal, TextIO

from ..errors import InputError
from .limits import MAX_FILE_BYTES
from .text import text_of

PathLike = str | os.PathLike[str]


def source_name(path: PathLike) -> str:
    """An input's name in messages."""
    return "standard input" if path == "-" else os.fspath(path)


def read_text(path: PathLike, limit: int | None = MAX_FILE_BYTES) -> str:
    """The text of a file, perhaps compressed, or of standard input for `-`."""
    size = -1 if limit is None else limit + 1
    try:
        if path == "-":
            return text_of(sys.stdin.buffer.read(size), limit)
        with open(path, "rb") as stream:
            return text_of(stream.read(size), limit)
    except InputError as error:
        raise error.at(source=source_name(path)) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InputError(f"cannot read: {cause}", source=source_name(path)) from None


def refuse_overwrite(output: PathLike, inputs: Iterable[PathLike]) -> None:
    """Raise an error if `output` is one of the `inputs`, under whatever name."""
    if os.path.isfile(output) and any(
        os.path.isfile(each) and os.path.samefile(each, output) for each in inputs
    ):
        raise InputError("this is an input file; choose another output", source=str(output))


@contextmanager
def whole_file(path: PathLike) -> Iterator[TextIO]:
    """Open `path` for UTF-8 text. It takes its new content only if the block finishes."""
    with write_errors(path):
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device
            with _open(path, "w") as stream:
                yield stream
            return
        target = os.path.realpath(path)
        draft = os.path.join(os.path.dirname(target), f".pencilsat-{os.urandom(6).hex()}.part")
        try:
            with _open(draft, "x") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode)
            os.replace(draft, target)
        finally:
            with suppress(FileNotFoundError):
                os.unlink(draft)


def write_text(path: PathLike, text: str) -> None:
    """Write a whole file."""
    with whole_file(path) as stream:
        stream.write(text)


def write_bytes(path: PathLike, data: bytes) -> None:
    """Write a whole file that is no text."""
    with whole_file(path) as stream:
        stream.buffer.write(data)


@contextmanager
def write_errors(path: PathLike) -> Iterator[None]:
    """Turn the system's refusal to write into an error that names the file."""
    try:
        yield
    except (TimeoutError, BrokenPipeError):
        raise
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror or error}", source=str(path)) from None


def _open(path: PathLike, mode: Literal["w", "x"]) -> TextIO:
    return open(path, mode, encoding="utf-8", errors="backslashreplace", newline="\n")
