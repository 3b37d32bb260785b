"""The files below a folder. Every command walks a folder here, and says what it passes over."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from typing import NamedTuple

from ..errors import InputError
from .files import PathLike

#: The names of files that are being written, or were when their process was killed.
DRAFTS = ".pencilsat-*.part"
#: The file in which `output.py` records what it has written to a folder.
LEDGER = ".pencilsat-written"

_MOST_NAMED = 20


class Found(NamedTuple):
    """Something below a folder. It is to be read, unless there is a reason `why_not`."""

    path: str
    why_not: str | None = None


def walk(folder: str, above: tuple[os.stat_result, ...] = ()) -> Iterator[Found]:
    """Everything below a folder, links included, with each folder's files before its subfolders.

    A folder that cannot be listed, and a link that leads nowhere, count as files. So whoever tries
    to read them reports the cause.
    """
    try:
        identity, names = os.stat(folder), sorted(os.listdir(folder))
    except OSError:
        yield Found(folder)
        return
    if any(os.path.samestat(identity, each) for each in above):
        yield Found(folder, "a link to a folder above it")
        return
    if above and not names:
        yield Found(folder, "an empty folder")
    subfolders = []
    for name in names:
        path = os.path.join(folder, name)
        if name.startswith("."):
            if name != LEDGER and not fnmatch(name, DRAFTS):
                yield Found(path, "hidden")
        elif os.path.isdir(path):
            subfolders.append(path)
        elif os.path.isfile(path) or not os.path.exists(path):
            yield Found(path)
        else:
            yield Found(path, "no ordinary file")
    for subfolder in subfolders:
        yield from walk(subfolder, (*above, identity))


def tell_passed_over(folder: str, passed_over: list[Found]) -> None:
    """Warn, in one line, of what is in a folder and has not been read."""
    if passed_over:
        names = [f"{os.path.relpath(path, folder)} ({why})" for path, why in passed_over]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED:] = [f"and {len(names) - _MOST_NAMED:,} more"]
        warnings.warn(f"{folder}: passed over {', '.join(names)}", stacklevel=1)


def files_among(paths: PathLike | Iterable[PathLike], but: Iterable[PathLike] = ()) -> list[str]:
    """Return the files among some paths and below them, without those in `but`."""
    files, ignored = list[str](), set(map(os.path.realpath, but))
    for each in [paths] if isinstance(paths, str | os.PathLike) else paths:
        path = os.fspath(each)
        if not os.path.isdir(path):
            files.append(path)
            continue
        below = [found for found in walk(path) if os.path.realpath(found.path) not in ignored]
        tell_passed_over(path, [found for found in below if found.why_not])
        readable = [found.path for found in below if not found.why_not]
        if not readable:
            raise InputError("the folder has no file", source=path)
        files += readable
    return files


def safe_stem(name: str | None, otherwise: str, taken: set[str]) -> str:
    """A file name that is safe anywhere, and that differs from those taken in more than case."""
    safe = re.sub(r"[^A-Za-z0-9_-]+", "_", name or "")[:80].strip("_-") or otherwise
    stem, number = safe, 1
    # Windows keeps some names for devices, whatever the extension.
    while stem.lower() in taken or re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem):
        number += 1
        stem = f"{safe}-{number}"
    taken.add(stem.lower())
    return stem
