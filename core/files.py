"""Files in and out. Input is decoded however it was saved; output is whole or absent."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from typing import BinaryIO, Self, TextIO

from ..errors import InputError
from .limits import MAX_FILE_BYTES
from .text import packer, text_of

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


def check_writable(path: PathLike) -> None:
    """Refuse a read-only file. Renaming another over it would succeed, and so would root."""
    if os.path.isfile(path) and not (os.stat(path).st_mode & 0o222 and os.access(path, os.W_OK)):
        raise InputError("this file is read-only; choose another output", source=str(path))


class Drafts:
    """Files that all take their new content when the `with` block finishes, or else none does."""

    def __init__(self) -> None:
        self._targets: dict[str, str] = {}  # by draft

    def __enter__(self) -> Self:
        return self

    @contextmanager
    def open(self, path: PathLike, compress: str | None = None) -> Iterator[TextIO]:
        """A stream for one file's UTF-8 text, compressed as "gz" or "xz", or as its name says."""
        compress = compress or os.path.splitext(path)[1][1:].lower()
        with write_errors(path):
            if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device
                with open(path, "wb") as raw, text_stream(raw, compress) as stream:
                    yield stream
                return
            check_writable(path)
            target = os.path.realpath(path)
            draft = os.path.join(os.path.dirname(target), f".pencilsat-{os.urandom(6).hex()}.part")
            self._targets[draft] = target
            with open(draft, "xb") as raw:
                with text_stream(raw, compress) as stream:
                    yield stream
                os.fsync(raw.fileno())
            if os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode)

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if failure is None:
                self._publish()
        except KeyboardInterrupt:  # some are in place, so the rest must follow
            self._publish()
            raise
        finally:
            for draft in self._targets:
                with suppress(OSError):
                    os.unlink(draft)

    def _publish(self) -> None:
        for draft, target in self._targets.items():
            if os.path.exists(draft):
                with write_errors(target):
                    os.replace(draft, target)


@contextmanager
def text_stream(raw: BinaryIO, compress: str) -> Iterator[TextIO]:
    """A text stream that writes to `raw`, and leaves it open."""
    with open(raw.fileno(), "wb", closefd=False) as own:
        packed = packer(own, compress)
        with TextIOWrapper(packed, "utf-8", "backslashreplace", newline="\n") as stream:
            yield stream


@contextmanager
def whole_file(path: PathLike, compress: str | None = None) -> Iterator[TextIO]:
    """Open `path` for text. It takes its new content only if the block finishes."""
    with Drafts() as drafts, drafts.open(path, compress) as stream:
        yield stream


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
