"""Which runs a batch consists of."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence

from ..core.files import PathLike
from ..core.parsing.document import Entry
from ..core.puzzle import Puzzle
from ..errors import InputError, NotAPuzzleError
from ..formats import Assumptions, exists, read_quietly
from .jobs import Job, Setup
from .log import holds_results

Input = PathLike | Entry

_NO_PUZZLE = re.compile(r"(readme|licen[cs]e|copying|changelog)(\..*)?|.*\.(md|rst)", re.IGNORECASE)


class Inputs:
    """The jobs for some files, folders and puzzles. Files are read one at a time, as needed."""

    def __init__(
        self,
        inputs: Input | Iterable[Input],
        setups: Sequence[Setup],
        format: str | None = None,
        kind: str | None = None,
        ignored: Iterable[PathLike] = (),
    ) -> None:
        self.inputs = [inputs] if isinstance(inputs, str | os.PathLike | Entry) else list(inputs)
        self.skipped = 0
        self._setups = {json.dumps(setup._asdict()): setup for setup in setups}
        self._format, self._kind = format, kind
        self._assumptions = Assumptions()
        self._seen = set(map(os.path.realpath, ignored))
        for each in self.inputs:
            if not isinstance(each, Entry) and not exists(os.fspath(each)):
                raise InputError("no such file or folder", source=os.fspath(each))

    def __iter__(self) -> Iterator[Job]:
        for source, identity, position, entry in self.entries():
            if isinstance(entry, Puzzle):
                content = _digest(json.dumps(entry.to_dict(bare=True)))
            else:
                content = _digest(f"{entry.line} {entry.cause}")
            label = entry.name, getattr(entry, "expect", None)
            for text, setup in self._setups.items():
                run = _digest(json.dumps([identity, position, content, label]) + text)
                yield Job(run, source, position, content, entry, setup)

    def entries(self) -> Iterator[tuple[str, str, int, Entry]]:
        """Each puzzle or error, after its file, that file's full path and its position there."""
        for position, each in enumerate(self.inputs, 1):
            if isinstance(each, Entry):
                yield "python", "python", position, each
            elif os.path.isdir(each):
                for path in _walk(os.fspath(each)):
                    yield from self._file(path, walked=True)
            else:
                yield from self._file(os.fspath(each), walked=False)
        self._assumptions.sum_up()

    def _file(self, path: str, walked: bool) -> Iterator[tuple[str, str, int, Entry]]:
        identity = os.path.realpath(path) if os.path.exists(path) else path
        if identity in self._seen:
            return
        self._seen.add(identity)
        is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
        is_prose = _NO_PUZZLE.fullmatch(os.path.basename(path))
        if walked and (is_special or is_prose or holds_results(path)):
            self.skipped += 1
            return
        for position, entry in enumerate(read_quietly(path, self._format, self._kind), 1):
            if walked and position == 1 and isinstance(entry, NotAPuzzleError):
                self.skipped += 1
                return
            self._assumptions.tell(path, entry)
            yield path, identity, position, entry


def _walk(folder: str) -> Iterator[str]:
    """The files below a folder that are not hidden, and the folders that cannot be listed."""
    unlisted: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=unlisted.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (os.path.join(parent, name) for name in sorted(files) if name[0] != ".")
    yield from (error.filename for error in unlisted)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]
