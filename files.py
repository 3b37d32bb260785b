"""Output files that are written whole or not at all, and never over an input."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TextIO

from .errors import InputError

PathLike = str | os.PathLike[str]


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
            with _open(Path(path), "w") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".pencilsat-{os.urandom(6).hex()}.part")
        try:
            with _open(draft, "x") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write_text(path: PathLike, text: str) -> None:
    """Write a whole file."""
    with whole_file(path) as stream:
        stream.write(text)


@contextmanager
def write_errors(path: PathLike) -> Iterator[None]:
    """Turn the system's refusal to write into an error that names the file."""
    try:
        yield
    except (TimeoutError, BrokenPipeError):
        raise
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror or error}", source=str(path)) from None


def _open(path: Path, mode: Literal["w", "x"]) -> TextIO:
    return open(path, mode, encoding="utf-8", errors="backslashreplace", newline="\n")
