"""What a file's extension promises about its content."""

import os
from collections.abc import Collection
from typing import Any

from .files import COMPRESSED, PathLike
from .registry import Registry

#: It says nothing, although some formats use it.
NEUTRAL = ".txt"

_OF_PUZZLES = """
    .csv .cwd .dzn .g .json .jsonl .mk .nin .non .nonpack .pbn .pl .pro .sav .singles
    .singlessol .toml .tsv .xml .yaml .yml
"""
_OF_FORMULAS = ".cnf .dimacs .opb .smt2 .lp .mzn .drat"
_OF_OTHERS = """
    .svg .svgz .pdf .png .jpg .jpeg .gif .bmp .webp .tif .tiff .eps .ps .pbm .html .htm .md .tex
    .docx .odt .xls .xlsx .ods .parquet .sqlite .py .ipynb .toml .zip .tar .bz2 .zst .7z
"""
_KNOWN = frozenset(f"{_OF_PUZZLES} {_OF_FORMULAS} {_OF_OTHERS}".split())

# These views of two registries have what plug-ins add, and nothing that is built in.
_ADDED_FORMATS: Registry[Any] = Registry("format", "formats", {})
_ADDED_TARGETS: Registry[Any] = Registry("target", "targets", {})


def split_extension(path: PathLike) -> tuple[str, str, str]:
    """The three parts of a name such as `a/b.cnf.gz`. The last two may be empty."""
    stem, compression = os.path.splitext(path)
    if compression.lower() not in COMPRESSED:
        stem, compression = os.fspath(path), ""
    return (*os.path.splitext(stem), compression)


def stem_of(path: PathLike) -> str:
    """Return a file's name without its extension, and without that of its compression."""
    return os.path.basename(split_extension(path)[0])


def extension_of(path: PathLike) -> str:
    """Return the extension that tells of a file's content, in lower case."""
    return split_extension(path)[1].lower()


def promises_another_format(path: PathLike, own: Collection[str]) -> bool:
    """Whether a file's extension is that of some format, and none of `own`."""
    extension = extension_of(path)
    if extension in ("", NEUTRAL, *own):
        return False
    return (
        extension in _KNOWN
        or any(extension in _ADDED_FORMATS[name].extensions for name in _ADDED_FORMATS.names())
        or any(extension == _ADDED_TARGETS[name].extension for name in _ADDED_TARGETS.names())
    )
