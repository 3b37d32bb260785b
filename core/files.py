"""Files in and out. Input is decoded however it was saved; output is whole or absent."""

import math
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from io import BytesIO, TextIOWrapper
from typing import BinaryIO, Self, TextIO

from ..errors import InputError, NotAPuzzleError
from .limits import MAX_FILE_BYTES

PathLike = str | os.PathLike[str]

#: The extensions of compressed files. It is their first bytes that decide, though.
COMPRESSED = (".gz", ".xz")
#: The names of files that are being written, or were when their process was killed.
DRAFTS = ".pencilsat-*.part"

_COMPRESSORS = {b"\x1f\x8b": "gzip", b"\xfd7zXZ\0": "lzma"}
# Latin-1 is for the five bytes that Windows-1252 lacks, so that a foreign title loses no puzzle.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
_CONTROLS = bytes(range(32)).translate(None, b"\t\n\r")
_UNPACK, _EXPORT = "unpack it first", "save a spreadsheet as CSV"
_TYPE = "pencilsat needs a puzzle's clues as text"
#: How other files start, what they are, and what to do about it.
_NOT_TEXT = (
    (rb"\x89PNG", "a PNG picture", _TYPE),
    (rb"\xff\xd8\xff", "a JPEG picture", _TYPE),
    (rb"GIF8[79]a", "a GIF picture", _TYPE),
    (rb"BM....\0\0\0\0", "a BMP picture", _TYPE),
    (rb"RIFF....WEBP", "a WebP picture", _TYPE),
    (rb"II\*\0|MM\0\*", "a TIFF picture", _TYPE),
    (rb"\0...ftyp(hei|avif|mif)", "a HEIF picture", _TYPE),
    (rb"P[456]\s+(#[^\n]*\n)*\d+\s+\d+\s.{0,40}[^\t-\r -~]", "a PBM, PGM or PPM picture", _TYPE),
    (rb"%PDF-", "a PDF document", _TYPE),
    (rb"PK\x03\x04|PK\x05\x06", "a zip archive or an office document", f"{_UNPACK}, or {_EXPORT}"),
    (rb"\xd0\xcf\x11\xe0", "an office document", _EXPORT),
    (rb".{257}ustar", "a tar archive", _UNPACK),
    (rb"7z\xbc\xaf", "a 7z archive", _UNPACK),
    (rb"Rar!\x1a", "a RAR archive", _UNPACK),
    (rb"BZh\d1AY", "a bzip2 archive", _UNPACK),
    (rb"\x28\xb5\x2f\xfd", "a Zstandard archive", _UNPACK),
    (rb"\x1f\x8b|\xfd7zXZ", "an archive inside an archive", _UNPACK),
)


# ---- Input


def source_name(path: PathLike) -> str:
    """An input's name in messages."""
    return "standard input" if path == "-" else os.fspath(path)


def read_text(path: PathLike, limit: int | None = MAX_FILE_BYTES, cut: bool = False) -> str:
    """The text of a file, perhaps compressed, or of standard input for `-`.

    One of more than `limit` bytes is refused, or else `cut` there.
    """
    size = -1 if limit is None else limit + 1
    try:
        if path == "-":
            return _text_of(sys.stdin.buffer.read(size), limit, cut)
        with open(path, "rb") as stream:
            return _text_of(stream.read(size), limit, cut)
    except InputError as error:
        raise error.at(source=source_name(path)) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise InputError(f"cannot read: {cause}", source=source_name(path)) from None


def _text_of(data: bytes, limit: int | None, cut: bool) -> str:
    """A file's text, with `\\n` line ends. It may have `limit` bytes, both packed and unpacked."""
    content = _unpacked(data[:limit], limit)[:limit] if cut else _unpacked(data, limit)
    if re.search(rb"[^\t-\r -~]|^%PDF", content[:600]):  # spares most files the patterns below
        for start, what, remedy in _NOT_TEXT:
            if re.match(start, content[:600], re.DOTALL):
                raise NotAPuzzleError(f"this is {what}, not a text file; {remedy}")
    if limit is not None and len(content) > limit:
        _decoded(content[:2000])  # a batch skips what is no text, however large it is
        raise _too_large(limit)
    text = _decoded(content)
    text = text.lstrip("\ufeff").removesuffix("\x1a").replace("\n\ufeff", "\n")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _too_large(limit: int) -> InputError:
    return InputError(f"the file is larger than the limit of {limit // 2**20} MiB")


def _unpacked(data: bytes, limit: int | None) -> bytes:
    """What a compressed file holds, up to one byte past the limit."""
    for start, module in _COMPRESSORS.items():
        if data.startswith(start):
            if limit is not None and len(data) > limit:
                raise _too_large(limit)
            library = import_module(module)
            damage = library.LZMAError if module == "lzma" else library.zlib.error
            try:
                with library.open(BytesIO(data)) as stream:
                    return bytes(stream.read(-1 if limit is None else limit + 1))
            except (damage, OSError, EOFError):
                raise InputError("the compressed file is damaged or cut off") from None
    return data


def _decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # The library ranks its candidates as prose, and would take a grid of # and . for Chinese in
    # UTF-16. So it is told to reject none for their looks, and the plainest is taken.
    candidates = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    text = min(map(str, candidates), key=_odd_characters, default=None)
    if text is None or "\0" in text[:2000]:
        raise NotAPuzzleError(f"this is not a text file; {_EXPORT}")
    return text


def _odd_characters(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore").translate(None, _CONTROLS))


# ---- Output


def refuse_overwrite(output: PathLike, inputs: Iterable[PathLike]) -> None:
    """Raise an error if `output` is one of the `inputs`, under whatever name."""
    if os.path.isfile(output) and any(
        os.path.isfile(each) and os.path.samefile(each, output) for each in inputs
    ):
        raise InputError("this is an input file; choose another output", source=str(output))


def files_below(folder: str) -> Iterator[str]:
    """The files below a folder that are not hidden, and the folders that cannot be listed."""
    unlisted: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=unlisted.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (os.path.join(parent, name) for name in sorted(files) if name[0] != ".")
    yield from (error.filename for error in unlisted)


def files_among(paths: PathLike | Iterable[PathLike], but: Iterable[PathLike] = ()) -> list[str]:
    """These files, and those below these folders `but` for some."""
    found, ignored = list[str](), set(map(os.path.realpath, but))
    for path in [
        os.fspath(x) for x in ([paths] if isinstance(paths, str | os.PathLike) else paths)
    ]:
        below = (x for x in files_below(path) if os.path.realpath(x) not in ignored)
        files = (x for x in below if os.path.isfile(x) or not os.path.exists(x))  # or broken links
        own = list(files) if os.path.isdir(path) else [path]
        if not own:
            raise InputError("the folder has no file", source=path)
        found += own
    return found


def names_folder(path: PathLike) -> bool:
    """Whether an output is a folder: one that is there, or a name that ends with a separator."""
    return os.path.isdir(path) or os.fspath(path).endswith((os.sep, os.altsep or os.sep))


def safe_stem(name: str | None, otherwise: str, taken: set[str]) -> str:
    """A file name that is safe anywhere, and that differs from those taken in more than case."""
    safe = re.sub(r"[^A-Za-z0-9_-]+", "_", name or "")[:80].strip("_-") or otherwise
    stem, number = safe, 1
    # Windows keeps some names for devices, whatever the extension.
    while stem.lower() in taken or re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem):
        stem = f"{safe}-{(number := number + 1)}"
    taken.add(stem.lower())
    return stem


def text_there(path: PathLike, expected: str) -> str:
    """The text of a file that is in an output's place, or "" if it is nothing like the expected."""
    with suppress(InputError):
        return read_text(path, 4 * len(expected) + 2**10) if os.path.isfile(path) else ""
    return ""


def check_writable(path: PathLike) -> None:
    """Refuse a folder, and a read-only file, which root or a renaming would replace even so."""
    if names_folder(path):
        raise InputError("this names a folder, and the output is one file", source=str(path))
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
            draft = os.path.join(os.path.dirname(target), DRAFTS.replace("*", os.urandom(6).hex()))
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
        packed = own
        if compress == "gz":  # with no name and no time, so that the bytes repeat
            packed = import_module("gzip").GzipFile("", "wb", 6, own, mtime=0)
        elif compress == "xz":
            packed = import_module("lzma").LZMAFile(own, "wb")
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


@contextmanager
def write_errors(path: PathLike) -> Iterator[None]:
    """Turn the system's refusal to write into an error that names the file."""
    try:
        yield
    except (TimeoutError, BrokenPipeError):
        raise
    except OSError as error:
        raise InputError(f"cannot write: {error.strerror or error}", source=str(path)) from None
