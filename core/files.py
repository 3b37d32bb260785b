"""Reading a file as text, however it was saved."""

import math
import os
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
#: The encodings besides UTF-8. In the wide ones, every digit and every line end has a zero byte.
#: Latin-1 is for the five bytes that Windows-1252 lacks, so that a foreign title loses no puzzle.
_WIDE, _NARROW = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"], ["cp1252", "latin_1"]
_NOT_TEXT = (
    "this is not a text file, and pencilsat needs a puzzle's clues as text: "
    "unpack an archive, save a spreadsheet as CSV, or type the clues of a picture"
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
    """Return the text in some bytes. charset-normalizer judges all that is not UTF-8.

    It judges as for prose: it would take some grids of `█` in UTF-8 for Windows-1252, and would
    reject a grid of `#` for its looks unless its threshold is lifted.
    """
    is_wide = b"\0" in data
    if not is_wide:
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8")
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=_WIDE if is_wide else _NARROW, threshold=math.inf).best()
    if best is None or "\0" in str(best)[:2000]:
        raise NotAPuzzleError(_NOT_TEXT)
    return str(best)


def text_there(path: PathLike, expected: str) -> str:
    """The text of a file that is in an output's place, or "" if it is nothing like the expected."""
    with suppress(InputError):
        return read_text(path, 4 * len(expected) + 2**10) if os.path.isfile(path) else ""
    return ""
