"""A batch on this machine's cores."""

from __future__ import annotations

from collections.abc import Generator, Iterable

from ..core.child import Child
from ..core.packing import pack_parts
from .jobs import Job
from .shifts import WORKER, Chunks, Shift, next_rows


def run_locally(jobs: Iterable[Job], workers: int) -> Generator[str, None, None]:
    """Each job's row, as it finishes."""
    chunks, shifts, limits = Chunks(jobs), list[Shift](), set[int | None]()
    parts = pack_parts()
    try:
        while True:
            while len(shifts) < workers and (chunk := chunks.take()):
                shifts.append(Shift(chunk, parts, fork=True))
                limits.add(chunk[0].setup.memory)
            if not shifts:
                return
            chunks.read_ahead()
            yield from next_rows(shifts)
            for shift in [each for each in shifts if each.is_over]:
                shifts.remove(shift)
                chunks.settle(shift.chunk, shift.finished, shift.seconds)
    finally:
        for shift in shifts:
            shift.child.kill()
        for memory in limits:
            Child.dismiss(WORKER, memory)
