"""The one writer of files. It has one rule: nothing that a user has is lost.

- A file that the command was given is never replaced, and neither is a read-only one.
- A name that the user typed takes only a complete result. A part goes beside the old file.
- Any other name, and any table, is replaced only if the same command wrote the file and nobody has
  changed it since. A hidden ledger in its folder records that.
- An extension that promises another format is refused.

Making an `Output` applies the rule and tries the destination, so make it before the work.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from enum import Enum, auto
from importlib import import_module
from io import TextIOWrapper
from itertools import count
from typing import BinaryIO, Self, TextIO

from ..errors import InputError, OptionError
from .extensions import promises_another_format, split_extension
from .files import PathLike
from .folders import DRAFTS, LEDGER, walk

_given: ContextVar[tuple[str, ...]] = ContextVar("given", default=())


@contextmanager
def given(paths: Iterable[object]) -> Iterator[None]:
    """Within the block, no output replaces these files, or those below these folders."""
    names = [os.fspath(each) for each in paths if isinstance(each, str | os.PathLike)]
    token = _given.set((*_given.get(), *names))
    try:
        yield
    finally:
        _given.reset(token)


class Replaces(Enum):
    """Which file an output may take the place of."""

    ANY = auto()  #: for a name that the user typed
    OWN = auto()  #: only what the same command wrote, if it is unchanged
    NOTHING = auto()
    MERGED = auto()  #: one whose whole content the caller keeps, as in adding to a list


class Output:
    """A file that `command` is going to write.

    `extensions` are those of its format, the usual one first; with none, any will do. With
    `makes_folder`, its folder need not be there yet.
    """

    def __init__(
        self,
        path: PathLike,
        command: str,
        extensions: Sequence[str] = (),
        replaces: Replaces = Replaces.ANY,
        makes_folder: bool = False,
    ) -> None:
        self.path, self.command = os.fspath(path), command
        self.makes_folder = makes_folder
        self._replaces, self._given = replaces, _given.get()
        if names_folder(path):
            raise InputError("this names a folder, and the output is one file", source=self.path)
        if objection := self.objection():
            raise InputError(objection, source=self.path)
        if extensions and promises_another_format(path, extensions):
            promise = f"{split_extension(path)[1]} is the extension of another format"
            raise OptionError(f"{self.path}: {promise}; name it {extensions[0]}")
        if not self.is_device:
            with write_errors(path):
                with suppress(FileNotFoundError):
                    os.stat(path)  # fails on a name that is too long
                _try_writing_in(os.path.dirname(os.path.realpath(path)), makes_folder)

    @classmethod
    def table(cls, path: PathLike, command: str) -> Self:
        """A CSV file. People add to those, so even a typed name replaces only our own."""
        return cls(path, command, (".csv",), Replaces.OWN)

    @classmethod
    def in_folder(cls, folder: PathLike, name: str, command: str, replaces: Replaces) -> Self:
        """A file whose name the command chooses, in a folder that is made if it is missing."""
        return cls(os.path.join(folder, name), command, (), replaces, makes_folder=True)

    # ---- The rule

    @property
    def is_device(self) -> bool:
        """Whether it is a pipe or the like, which holds nothing that could be lost."""
        return os.path.exists(self.path) and not os.path.isfile(self.path)

    def objection(self) -> str | None:
        """Why the file that is there now may not be replaced, if there is a reason."""
        if not os.path.isfile(self.path):
            is_broken_link = os.path.lexists(self.path) and not os.path.exists(self.path)
            if is_broken_link and self.makes_folder:
                return "this link is in the way; delete it, or use another folder"
            return None
        if any(_is_same_file(each, self.path) for each in self._given):
            return "this is an input file; choose another output"
        # Root, or a renaming, would replace a read-only file all the same.
        if not (os.stat(self.path).st_mode & 0o222 and os.access(self.path, os.W_OK)):
            return "this file is read-only; choose another output"
        if self._replaces is Replaces.NOTHING:
            return "this file is in the way; delete it, or use another folder"
        is_guarded = self._needs_ledger() and os.path.getsize(self.path) > 0
        if is_guarded and not is_as_written(self.path, self.command):
            if self._replaces is Replaces.ANY:
                return "this is an input file, in a folder that was named; choose another output"
            cause = f"{self.command} has no record of writing it, or it has been changed since"
            return f"this file is in the way: {cause}; move or delete it, or choose another output"
        return None

    def _needs_ledger(self) -> bool:
        if self._replaces is not Replaces.ANY:
            return self._replaces is Replaces.OWN
        below = (x.path for folder in filter(os.path.isdir, self._given) for x in walk(folder))
        return any(_is_same_file(each, self.path) for each in below)

    # ---- The ledger

    def record(self) -> None:
        """Note that the file is ours as it stands. If that fails, it is merely never replaced."""
        if self._needs_ledger() and not is_as_written(self.path, self.command):
            with suppress(OSError):
                line = _ledger_line(self.path, self.command)
                # Commands may share a folder, so they only append.
                with open(_ledger_of(self.path), "ab") as ledger:
                    ledger.write(line)

    # ---- Writing

    @contextmanager
    def open(self, is_complete: bool = True, compress: str | None = None) -> Iterator[TextIO]:
        """A stream for the file's text. The file takes it only if the block finishes.

        A result that is not complete goes beside a file that is there, with a warning. So does one
        whose place has been taken while it was being made.
        """
        keeps_old = self.objection() or (os.path.isfile(self.path) and not is_complete)
        target = self._beside("new" if is_complete else "partial") if keeps_old else self
        with Drafts() as drafts, drafts.open(target, compress) as stream:
            yield stream
        if keeps_old:
            result = "new result" if is_complete else "result is incomplete, and"
            message = f"{self.path} is left as it was; the {result} is in {target.path}"
            warnings.warn(message, stacklevel=1)

    def write(self, content: str | bytes, is_complete: bool = True) -> None:
        """Write the whole file, as `open` does."""
        with self.open(is_complete) as stream:
            if isinstance(content, str):
                stream.write(content)
            else:
                stream.buffer.write(content)

    def _beside(self, word: str) -> Output:
        stem, extension, compression = split_extension(self.path)
        words = (word if number == 1 else f"{word}-{number}" for number in count(1))
        names = (f"{stem}.{each}{extension}{compression}" for each in words)
        free = next(name for name in names if not os.path.lexists(name))
        return Output(free, self.command, replaces=Replaces.NOTHING)


class Drafts:
    """Files that all take their new content when the `with` block finishes, or else none does."""

    def __init__(self) -> None:
        self._outputs: dict[str, Output] = {}  # by draft
        self._made_folders: list[str] = []

    def __enter__(self) -> Self:
        return self

    @contextmanager
    def open(self, output: Output, compress: str | None = None) -> Iterator[TextIO]:
        """A stream for one file's UTF-8 text, compressed as "gz" or "xz", or as its name says."""
        compress = compress or split_extension(output.path)[2][1:].lower()
        with write_errors(output.path):
            if output.is_device:
                with open(output.path, "wb") as raw, text_stream(raw, compress) as stream:
                    yield stream
                return
            folder = os.path.dirname(os.path.realpath(output.path))
            if output.makes_folder:
                self._make(folder)
            self._outputs[draft := _draft_in(folder)] = output
            with open(draft, "xb") as raw:
                with text_stream(raw, compress) as stream:
                    yield stream
                os.fsync(raw.fileno())
            if os.path.exists(output.path):
                os.chmod(draft, os.stat(output.path).st_mode)

    def _make(self, folder: str) -> None:
        if not os.path.isdir(folder):
            self._make(os.path.dirname(folder))
            os.makedirs(folder, exist_ok=True)
            self._made_folders.append(folder)

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if failure is None:
                self._check()
                try:
                    self._publish()
                except KeyboardInterrupt:  # some are in place, so the rest must follow
                    self._publish()
                    raise
        finally:
            for draft in self._outputs:
                with suppress(OSError):
                    os.unlink(draft)
            for folder in reversed(self._made_folders):
                with suppress(OSError):
                    os.rmdir(folder)  # which fails if anything is in it

    def _check(self) -> None:
        for output in self._outputs.values():
            if objection := output.objection():
                raise InputError(objection, source=output.path)

    def _publish(self) -> None:
        for draft, output in self._outputs.items():
            if os.path.exists(draft):
                with write_errors(output.path):
                    os.replace(draft, os.path.realpath(output.path))
            output.record()


def is_as_written(path: str, command: str) -> bool:
    """Whether its folder's ledger shows that a command wrote a file, just as it is now."""
    with suppress(OSError), open(_ledger_of(path), "rb") as ledger:
        return _ledger_line(path, command) in ledger
    return False


def _ledger_of(path: str) -> str:
    return os.path.join(os.path.dirname(os.path.realpath(path)), LEDGER)


def _ledger_line(path: str, command: str) -> bytes:
    from hashlib import file_digest

    with open(path, "rb") as stream:
        digest = file_digest(stream, "sha256").hexdigest()
    return f"{digest} {command} {os.path.basename(os.path.realpath(path))!a}\n".encode()


def names_folder(path: PathLike) -> bool:
    """Whether an output is a folder: one that is there, or a name that ends with a separator."""
    return os.path.isdir(path) or os.fspath(path).endswith((os.sep, os.altsep or os.sep))


def try_folder(folder: PathLike) -> None:
    """Refuse a folder that cannot be made or written to, before its files have names."""
    with write_errors(folder):
        _try_writing_in(os.path.realpath(folder), may_be_missing=True)


def _try_writing_in(folder: str, may_be_missing: bool) -> None:
    while may_be_missing and not os.path.lexists(folder) and os.path.dirname(folder) != folder:
        folder = os.path.dirname(folder)
    draft = _draft_in(folder)
    open(draft, "xb").close()
    os.unlink(draft)


def _is_same_file(given: str, output: str) -> bool:
    with suppress(OSError, ValueError):
        return os.path.samestat(os.stat(0 if given == "-" else given), os.stat(output))
    return False


def _draft_in(folder: str) -> str:
    return os.path.join(folder, DRAFTS.replace("*", os.urandom(6).hex()))


@contextmanager
def text_stream(raw: BinaryIO, compress: str) -> Iterator[TextIO]:
    """A text stream that writes to `raw`, and leaves it open."""
    with open(raw.fileno(), "wb", closefd=False) as own:
        packed = own
        if compress == "gz":  # with no name and no time, so that the bytes repeat
            packed = import_module("gzip").GzipFile("", "wb", 6, own, mtime=0)
        elif compress == "xz":
            packed = import_module("lzma").LZMAFile(own, "wb")
        with TextIOWrapper(packed, "utf-8", "backslashreplace", newline="\n") as stream:
            yield stream


@contextmanager
def write_errors(path: PathLike) -> Iterator[None]:
    """Turn the system's refusal to write into an error that names the file."""
    try:
        yield
    except (TimeoutError, BrokenPipeError):
        raise
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror or error}", source=str(path)) from None
