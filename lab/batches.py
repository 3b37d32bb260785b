"""Running many puzzles, with limits, and resuming where an earlier run stopped."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import Any, Unpack

from ..core.files import PathLike
from ..core.limits import BATCH_MEMORY, BATCH_TIMEOUT, check_jobs
from ..core.output import given
from ..solvers.backends import DEFAULT, canonical
from ..solvers.options import Options
from ..views.tables import Table
from ..views.terminal import printable
from .jobs import Input, Inputs, Job, Setup
from .results import Row, open_log
from .running import rows_of

_STATUSES = ("unique", "multiple", "none", "solved", "unknown", "error")
_MOST_LISTED = 20
_BRIEF = ("name", "source", "kind", "status", "time", "mismatch", "message")


@dataclass
class Summary:
    """The totals of a batch, with the rows that an earlier run had finished."""

    counts: Counter[tuple[str, str]] = field(default_factory=Counter)  #: by kind and status
    seconds: dict[str, float] = field(default_factory=dict)  #: by kind
    mismatches: int = 0
    resumed: int = 0
    skipped: int = 0  #: what was in the folders, and was passed over
    problems: list[str] = field(default_factory=list)  #: the first mismatches and errors

    @property
    def runs(self) -> int:
        """How many rows there are."""
        return self.counts.total()

    def add(self, row: Row) -> None:
        """Count one more row."""
        kind = row["kind"] or "unreadable"
        self.counts[kind, row["status"]] += 1
        self.seconds[kind] = self.seconds.get(kind, 0.0) + row["time"]
        if row.get("mismatch"):
            self.mismatches += 1
            self.problems.insert(0, f"mismatch: {row['source']}, {row['name']}: {row['mismatch']}")
        elif row["status"] == "error":
            place = f"{row['source']}, {row['name']}: " if row["kind"] else ""
            self.problems.append(f"error: {place}{row['message']}")
        del self.problems[_MOST_LISTED:]

    def table(self) -> Table:
        """The number of rows for each kind and status."""
        rows = [
            (kind, *(self.counts[kind, status] for status in _STATUSES), f"{seconds:.2f}")
            for kind, seconds in sorted(self.seconds.items())
        ]
        title = (
            f"runs: {self.runs:,} (done before: {self.resumed:,}), "
            f"mismatches: {self.mismatches:,}, files skipped: {self.skipped:,}"
        )
        return Table(title, ("kind", *_STATUSES, "seconds"), rows)

    def __str__(self) -> str:
        return "\n".join([*map(printable, self.problems), self.table().text()])

    def _repr_html_(self) -> str:
        return self.table().html()


def batch(
    inputs: Input | Iterable[Input],
    output: PathLike,
    *,
    solver: str | None = None,
    limit: int | None = 2,
    timeout: float | None = BATCH_TIMEOUT,
    memory: int | None = BATCH_MEMORY,
    solutions: bool = False,
    jobs: int | None = None,
    scheduler: Any = None,
    format: str | None = None,
    kind: str | None = None,
    progress: Callable[[int, int], object] | None = None,
    **options: Unpack[Options],
) -> Summary:
    """Solve files, folders and puzzles, and append a row for each to the file `output`.

    Runs that it already holds are not repeated. `timeout` (seconds) and `memory` (MiB) are for
    each puzzle. `scheduler` is a Dask address or client; without it, `jobs` local workers run.
    `progress` is called with the number of runs done and the number found so far.
    """
    setup = Setup(
        canonical(solver or DEFAULT), options, limit, timeout, memory, solutions, is_warm=True
    )
    work = Inputs(inputs, [setup.checked()], format, kind, ignored=[output])
    summary = Summary()
    for row, is_new in run_jobs(work, output, jobs, scheduler, progress, keep=_BRIEF):
        summary.add(row)
        summary.resumed += not is_new
    summary.skipped = work.skipped
    return summary


def run_jobs(
    work: Inputs,
    output: PathLike | None,
    jobs: int | None,
    scheduler: Any,
    progress: Callable[[int, int], object] | None,
    keep: Iterable[str] | None = None,
    fingerprinted: bool = False,
) -> Iterator[tuple[Row, bool]]:
    """Each job's row, and whether it is new. Of the older rows, only the keys `keep` are kept."""
    check_jobs(jobs)
    earlier: dict[str, Row] = {}
    resumed: list[Row] = []
    found = 0

    def waiting() -> Iterator[Job]:
        nonlocal found
        for job in work:
            found += 1
            if job.run in earlier:
                resumed.append(earlier.pop(job.run))
            else:
                yield job._replace(fingerprinted=fingerprinted and job.setup.repeat == 0)

    with ExitStack() as stack:
        log = None
        if output is not None:
            with given(work.inputs):
                log = stack.enter_context(open_log(output))
            for row in log.recover():
                earlier[row["run"]] = {key: row.get(key) for key in keep or row}
        lines = rows_of(waiting(), jobs, scheduler)
        for done, line in enumerate(stack.enter_context(closing(lines)), 1):
            if log:
                log.append(line)
            if progress:
                progress(done + len(resumed), found)
            yield json.loads(line), True
    yield from ((row, False) for row in resumed)
