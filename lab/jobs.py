"""The runs of a batch: which there are, and the row that records each."""

from __future__ import annotations

import hashlib
import json
import os
import platform
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from random import Random
from typing import Any, NamedTuple

from ..analysis.generate.naming import options_in
from ..core.files import PathLike
from ..core.folders import Found, tell_passed_over, walk
from ..core.limits import check_limit, check_timeout, cores
from ..core.output import is_as_written
from ..core.puzzle import Puzzle
from ..errors import InputError, NotAPuzzleError, OptionError, quoted
from ..formats import Assumptions, exists, read_quietly
from ..notation.document import Entry
from ..solvers.backends import DEFAULT, EXEC, PORTFOLIO, command_of, find_backend, package_version
from ..solvers.options import Options, check_options
from ..solvers.results import error_dict
from ..version import VERSION
from .programs import program_version
from .results import ROW_VERSION, Row, holds_results

Input = PathLike | Entry

_NO_PUZZLE = re.compile(r"(readme|licen[cs]e|copying|changelog)(\..*)?|.*\.(md|rst)", re.IGNORECASE)


class Setup(NamedTuple):
    """How to run a puzzle. `memory` is in MiB. A change to any field makes a new run."""

    solver: str
    options: Options
    limit: int | None
    timeout: float | None
    memory: int | None
    solutions: bool = False
    repeat: int = 0
    variant: str | None = None
    code: str | None = None  #: a hash of the variant's
    is_warm: bool = False  #: whether puzzles may share a solver, as they must not in a comparison

    def recorded(self) -> dict[str, Any]:
        """The setup as a row has it, where a variant is one of the options."""
        *fields, _, _, _ = self._asdict().items()
        own = {"options": {**self.options, "variant": self.variant}, "code": self.code}
        return dict(fields) | (own if self.variant else {})

    def checked(self) -> Setup:
        """Return the setup as rows record it, or refuse one that cannot work for any puzzle."""
        check_limit(self.limit)
        check_timeout(self.timeout)
        check_options(self.solver, self.options)
        if self.memory is not None and not (isinstance(self.memory, int) and self.memory > 0):
            raise OptionError(f"the memory limit must be 1 MiB or more, not {quoted(self.memory)}")
        # Looked up now, for the workers to inherit. One that is forked while this process is in
        # the middle of an import would wait for that import for ever.
        _versions(self.solver)
        chosen: Any = {k: v for k, v in sorted(self.options.items()) if v is not None}
        endless = self.timeout is None or self.timeout > 10**8
        return self._replace(options=chosen, timeout=None if endless else float(self.timeout or 0))


class Job(NamedTuple):
    """One puzzle, or the error in its place, under one setup. `run` identifies it."""

    run: str
    source: str
    position: int
    hash: str
    entry: Entry
    setup: Setup
    fingerprinted: bool = False  #: whether its row is to say which formula it solved

    def row(self, outcome: Row, seconds: float = 0.0, peak_memory: int | None = None) -> str:
        """The line that records this job's outcome."""
        puzzle = self.entry if isinstance(self.entry, Puzzle) else None
        if not self.setup.solutions:
            del outcome["solutions"]
        row = {
            "version": ROW_VERSION,
            "run": self.run,
            "source": self.source,
            "position": self.position,
            "hash": self.hash,
            **outcome,
            "height": puzzle and puzzle.height,
            "width": puzzle and puzzle.width,
            "time": seconds,
            "peak_memory": peak_memory,
            "config": self.setup.recorded(),
            "versions": _versions(self.setup.solver),
            "machine": _machine(),
        }
        if puzzle and (puzzle.guessed_format or puzzle.assumptions):
            row |= {"guessed_format": puzzle.guessed_format, "assumptions": puzzle.assumptions}
        if puzzle and (generated := options_in(puzzle.meta)):
            row["generated"] = generated
        return json.dumps(row) + "\n"

    def failure(self, message: str, stopped: str | None = None, seconds: float = 0.0) -> str:
        """The line for a job that gave no result: an error, or a limit enforced from outside."""
        return self.row(self.failed(message, stopped), seconds)

    def failed(self, message: str, stopped: str | None = None) -> Row:
        """The outcome that such a line records."""
        kind = self.entry.kind if isinstance(self.entry, Puzzle) else None
        outcome = error_dict(self.entry.name, kind, message) | {"mismatch": None}
        if stopped:
            outcome |= {"status": "unknown", "stopped": stopped}
        return outcome


@cache
def _versions(solver: str) -> dict[str, str | None]:
    packages = ["python-sat"]
    if solver not in (DEFAULT, PORTFOLIO):
        packages += filter(None, [find_backend(solver).package])
    versions = {package: package_version(package) for package in packages}
    if solver.startswith(EXEC):
        versions[solver] = program_version(command_of(solver))
    return {"pencilsat": VERSION, "python": platform.python_version(), **versions}


@cache
def _machine() -> dict[str, object]:
    processor = platform.machine()
    if os.path.exists("/proc/cpuinfo"):
        with open("/proc/cpuinfo", encoding="utf-8") as info:
            names = (line.partition(":")[2].strip() for line in info if "model name" in line)
            processor = next(names, processor)
    return {"system": platform.system(), "processor": processor, "cores": cores()}


# ---- Which runs a batch consists of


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
        self._setups = {json.dumps(setup.recorded()): setup for setup in setups}
        self._format, self._kind = format, kind
        self._assumptions = Assumptions()
        self._outputs = set(map(os.path.realpath, ignored))
        self._seen: dict[str, str] = {}  # by full path, the name under which a file was read
        for each in self.inputs:
            if not isinstance(each, Entry) and not exists(os.fspath(each)):
                raise InputError("no such file or folder", source=os.fspath(each))

    def __iter__(self) -> Iterator[Job]:
        for source, identity, position, entry in self.entries():
            if isinstance(entry, Puzzle):
                content = digest(json.dumps(entry.to_dict(bare=True)))
            else:
                content = digest(f"{entry.line} {entry.cause}")
            label = entry.name, getattr(entry, "expect", None)
            # In a fixed order, the first would always pay for filling the caches.
            setups = list(self._setups.items())
            if len(setups) > 1:
                Random(f"{content} {position}").shuffle(setups)
            for text, setup in setups:
                run = digest(json.dumps([identity, position, content, label]) + text)
                yield Job(run, source, position, content, entry, setup)

    def entries(self) -> Iterator[tuple[str, str, int, Entry]]:
        """Each puzzle or error, after its file, that file's full path and its position there."""
        for position, each in enumerate(self.inputs, 1):
            if isinstance(each, Entry):
                yield "python", "python", position, each
            elif os.path.isdir(each):
                yield from self._folder(os.fspath(each))
            elif _identity(os.fspath(each)) not in self._seen:
                yield from self._file(os.fspath(each))
        self._assumptions.sum_up()

    def _folder(self, folder: str) -> Iterator[tuple[str, str, int, Entry]]:
        passed_over = []
        for path, why_not in walk(folder):
            if _identity(path) in self._outputs or self._seen.get(_identity(path)) == path:
                continue
            why_not = why_not or self._why_not_to_read(path)
            if not why_not:
                entries = self._file(path)
                first = next(entries, None)
                if first is None:
                    why_not = f"it has no {self._kind or 'puzzle'}"
                elif isinstance(first[-1], NotAPuzzleError):
                    why_not = "no puzzle"
                else:
                    yield first
                    yield from entries
            if why_not:
                passed_over.append(Found(path, why_not))
        self.skipped += len(passed_over)
        tell_passed_over(folder, passed_over)

    def _why_not_to_read(self, path: str) -> str | None:
        if earlier := self._seen.get(_identity(path)):
            return f"the same file as {earlier}"
        if _NO_PUZZLE.fullmatch(os.path.basename(path)):
            return "no puzzle"
        return "earlier results" if holds_results(path) or is_as_written(path, "compare") else None

    def _file(self, path: str) -> Iterator[tuple[str, str, int, Entry]]:
        identity = _identity(path)
        self._seen[identity] = path
        for position, entry in enumerate(read_quietly(path, self._format, self._kind), 1):
            self._assumptions.tell(path, entry)
            yield path, identity, position, entry


def _identity(path: str) -> str:
    """A file's full path. An address or a game ID stands for itself."""
    return os.path.realpath(path) if os.path.exists(path) else path


def digest(text: str) -> str:
    """A short hash."""
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]
