"""One run of a batch, and the row that records it."""

from __future__ import annotations

import json
import os
import platform
from functools import cache
from typing import Any, NamedTuple

from ..core.limits import check_limit, check_timeout, cores
from ..core.parsing.document import Entry
from ..core.puzzle import Puzzle
from ..errors import OptionError, quoted
from ..solvers.backends import DEFAULT, PORTFOLIO, find_backend, package_version
from ..solvers.options import Options, check_options
from ..solvers.results import error_dict
from ..version import VERSION

ROW_VERSION = 1
Row = dict[str, Any]


class Setup(NamedTuple):
    """How to run a puzzle. `memory` is in MiB. A change to any field makes a new run."""

    solver: str
    options: Options
    limit: int | None
    timeout: float | None
    memory: int | None
    solutions: bool = False
    repeat: int = 0

    def checked(self) -> Setup:
        """This setup in the form that rows record, unless it cannot work for any puzzle."""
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
            "config": self.setup._asdict(),
            "versions": _versions(self.setup.solver),
            "machine": _machine(),
        }
        if puzzle and (puzzle.guessed_format or puzzle.assumptions):
            row |= {"guessed_format": puzzle.guessed_format, "assumptions": puzzle.assumptions}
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
    return {"pencilsat": VERSION, "python": platform.python_version(), **versions}


@cache
def _machine() -> dict[str, object]:
    processor = platform.machine()
    if os.path.exists("/proc/cpuinfo"):
        with open("/proc/cpuinfo") as info:
            names = (line.partition(":")[2].strip() for line in info if "model name" in line)
            processor = next(names, processor)
    return {"system": platform.system(), "processor": processor, "cores": cores()}
