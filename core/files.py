"""Reading a file as text, however it was saved."""

import math
import os
import re
import sys
from contextlib import suppress
from importlib import import_module
from io import BytesIO

from ..errors import InputError, NotAPuzzleError
from .limits import MAX_FILE_BYTES

PathLike = str | os.PathLike[str]

#: The extensions of compressed files. It is their first bytes that decide, though.
COMPRESSED = (".gz", ".xz")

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


def text_there(path: PathLike, expected: str) -> str:
    """The text of a file that is in an output's place, or "" if it is nothing like the expected."""
    with suppress(InputError):
        return read_text(path, 4 * len(expected) + 2**10) if os.path.isfile(path) else ""
    return ""
