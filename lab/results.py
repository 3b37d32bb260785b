"""The results file: one JSON line a run, only ever appended to. Merging several, and CSV."""

import csv
import json
import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO

from ..core.files import COMPRESSED, PathLike
from ..core.output import Output, Replaces, write_errors
from ..errors import InputError, OptionError, quoted
from ..solvers.options import OPTIONS
from ..solvers.results import Stats
from ..views.tables import for_spreadsheet

ROW_VERSION = 1
Row = dict[str, Any]
Place = tuple[str, int]  # source, position

_START = b'{"version": %d, "run": "' % ROW_VERSION
_NUMBER = int | float
#: The keys that readers of a row rely on, with their types. A nested table is a nested object.
_SHAPE: dict[str, Any] = {
    **dict.fromkeys(("run", "source", "hash", "status"), str),
    **dict.fromkeys(("name", "kind", "stopped"), str | None),
    **dict.fromkeys(("height", "width"), int | None),
    "position": int,
    "count": int,
    "complete": bool,
    "time": _NUMBER,
    "stats": {"encode_time": _NUMBER, "solve_time": _NUMBER},
    "config": {
        "solver": str,
        "options": dict,
        "repeat": int,
        **dict.fromkeys(("limit", "timeout", "memory"), _NUMBER | None),
    },
    "versions": dict,
    "machine": {"system": str, "processor": str, "cores": int},
}
_COLUMNS = """
    name kind source position hash height width
    status count complete stopped mismatch message time peak_memory
""".split()  # noqa: SIM905
CSV_START = ",".join(_COLUMNS[:5]).encode()


def holds_results(path: PathLike) -> bool:
    """Whether a file is a batch's results, or their export."""
    with suppress(OSError), open(path, "rb") as stream:
        return stream.read(64).startswith((_START, CSV_START))
    return False


def read_rows(path: PathLike) -> Iterator[Row]:
    """The rows of a results file. A last line that was cut off midway is no row."""
    try:
        with open(path, "rb") as stream:
            yield from _rows(stream, os.fspath(path))
    except OSError as error:
        raise InputError(f"cannot read: {error.strerror}", source=os.fspath(path)) from None


def _rows(stream: BinaryIO, source: str) -> Iterator[Row]:
    """Afterwards the stream stands at the end of its last whole row."""
    for number, line in enumerate(stream, 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
        except (ValueError, RecursionError):
            if not line.endswith(b"\n") and _START.startswith(line.rstrip(b"\0")[: len(_START)]):
                stream.seek(-len(line), os.SEEK_END)
                return
            row = None
        if isinstance(row, dict) and "run" in row and row.get("version") != ROW_VERSION:
            cause = f"this release reads rows of version 1, not {quoted(row.get('version'))}"
            raise InputError(cause, number, source)
        if not _fits(row, _SHAPE):
            raise InputError("this is not a row of batch results", number, source)
        yield row


def _fits(value: object, shape: Any) -> bool:
    if not isinstance(shape, dict):
        return isinstance(value, shape)
    return isinstance(value, dict) and all(k in value and _fits(value[k], shape[k]) for k in shape)


class Log:
    """An open results file."""

    def __init__(self, stream: BinaryIO, source: str) -> None:
        self._stream, self._source = stream, source

    def recover(self) -> Iterator[Row]:
        """The rows so far. Once they are read, the file is ready for more."""
        stream = self._stream
        with write_errors(self._source):
            stream.seek(0)
            yield from _rows(stream, self._source)
            if stream.truncate(stream.tell()):
                stream.seek(-1, os.SEEK_END)
                if stream.read(1) != b"\n":
                    self.append("\n")

    def append(self, line: str) -> None:
        """Add a line. It is with the system before this returns, so `kill -9` cannot lose it."""
        data = line.encode()
        with write_errors(self._source):
            while data:
                data = data[os.write(self._stream.fileno(), data) :]


@contextmanager
def open_log(path: PathLike) -> Iterator[Log]:
    """Open or create a results file, which one batch at a time may have."""
    source = os.fspath(path)
    if os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path)):
        raise InputError("results need an ordinary file, so that a batch can resume", source=source)
    is_new = not holds_results(path)  # a file that has rows is resumed, whatever its name
    Output(path, "batch", (".jsonl", ".json") if is_new else (), Replaces.MERGED)
    if is_new and source.lower().endswith(COMPRESSED):
        raise OptionError(f"{source}: rows are appended one by one, and cannot be compressed")
    with write_errors(path):
        stream = open(path, "a+b")  # noqa: SIM115 - errors in the caller's block are not this file's
    with stream:
        if not _lock(stream):
            raise InputError("another batch is writing to this file", source=source)
        yield Log(stream, source)


def _lock(stream: BinaryIO) -> bool:
    """Take a file until it is closed, unless another process has it."""
    if sys.platform == "win32":
        import msvcrt

        with suppress(OSError):
            stream.seek(2**40)  # far past the rows, since nobody else can read a locked byte
            msvcrt.locking(stream.fileno(), msvcrt.LK_NBLCK, 1)
            return True
    else:
        with suppress(BlockingIOError, PermissionError):
            stream.seek(0)
            os.lockf(stream.fileno(), os.F_TLOCK, 0)
            return True
    return False


# ---- Several files as one comparison


def merged_rows(paths: Sequence[PathLike]) -> list[Row]:
    """Every file's rows. One that an earlier file has too is a copy, not a repeat."""
    merged: list[Row] = []
    earlier: set[str] = set()
    places: dict[str, list[Place]] = {}
    for path in paths:
        if not (rows := list(read_rows(path))):
            raise InputError("there are no runs to compare", source=str(path))
        texts = [json.dumps(row, sort_keys=True) for row in rows]
        new = [row for row, text in zip(rows, texts) if text not in earlier]
        if merged and _machines(new) - _machines(merged):
            message = f"{path} is from another machine; its times may not compare"
            warnings.warn(message, stacklevel=3)
        earlier.update(texts)
        merged += _at_known_places(new, places)
    return merged


def _machines(rows: Sequence[Row]) -> set[tuple[str, str]]:
    return {(row["machine"]["system"], row["machine"]["processor"]) for row in rows}


def _at_known_places(rows: Sequence[Row], known: dict[str, list[Place]]) -> list[Row]:
    """The rows, with each puzzle at the place that earlier files have for the same clues.

    Two studies may reach one puzzle by different paths. Twins within one study stay two puzzles.
    """
    own: dict[str, set[Place]] = {}
    for row in rows:
        own.setdefault(row["hash"], set()).add((row["source"], row["position"]))
    moves: dict[tuple[str, Place], Row] = {}
    for content, places in own.items():
        before = known.setdefault(content, [])
        unclaimed = [place for place in before if place not in places]
        strangers = sorted(places.difference(before))
        for place, (source, position) in zip(strangers, unclaimed):
            moves[content, place] = {"source": source, "position": position}
        before += strangers[len(unclaimed) :]
    return [row | moves.get((row["hash"], (row["source"], row["position"])), {}) for row in rows]


# ---- As CSV


def flat(row: Row) -> Row:
    """A row as plain columns, for a spreadsheet or a data frame."""
    config = row["config"]
    columns = {key: row.get(key) for key in _COLUMNS}
    columns |= {key: row["stats"].get(key) for key in Stats._fields if key != "solver"}
    columns |= {key: config.get(key) for key in ("solver", "limit", "timeout", "memory", "repeat")}
    for key in OPTIONS:
        value = config["options"].get(key)
        columns[key] = ",".join(value) if isinstance(value, list) else value
    return columns | {"variant": config["options"].get("variant"), "cpu_time": row.get("cpu_time")}


def write_csv(rows: Iterable[Row], output: Output) -> None:
    """Write rows as CSV. Text that a spreadsheet would take for a formula gets a leading `'`."""
    with output.open() as stream:
        writer = csv.writer(stream)
        for number, columns in enumerate(map(flat, rows)):
            if number == 0:
                writer.writerow(columns)
            writer.writerow(map(for_spreadsheet, columns.values()))
