"""A batch on a Dask cluster. Puzzles travel with their jobs, so workers need no shared disk."""

from __future__ import annotations

import logging
import threading
import warnings
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

from ..core.packing import Parts, pack_parts
from ..errors import BackendError, PencilsatError, missing_extra
from .jobs import Job
from .shifts import Chunks, Shift, next_rows

try:
    from distributed import Client, KilledWorker
except ImportError:
    raise missing_extra("running on Dask", "dask") from None

_PATIENCE = 10  # seconds to reach the scheduler


def run_on_dask(jobs: Iterable[Job], scheduler: Any) -> Generator[str, None, None]:
    """Each job's row. `scheduler` is an address, or a `distributed.Client`, which is left open."""
    try:
        with (
            _own_client(scheduler)
            if isinstance(scheduler, str)
            else nullcontext(scheduler) as client
        ):
            yield from _rows(client, Chunks(jobs))
    except PencilsatError:
        raise
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise BackendError(f"Dask at {scheduler} failed: {cause}") from None


@contextmanager
def _own_client(address: str) -> Iterator[Any]:
    """A client whose troubles reach the user as one error, not as pages of Dask's log."""
    logger = logging.getLogger("distributed.client")
    was_disabled, logger.disabled = logger.disabled, True
    try:
        with Client(address, timeout=_PATIENCE, set_as_default=False) as client:
            yield client
    finally:
        logger.disabled = was_disabled


def _rows(client: Any, chunks: Chunks) -> Iterator[str]:
    flights: dict[Any, list[Job]] = {}
    news, parts, threads = threading.Event(), pack_parts(), None
    try:
        while True:
            had, threads = threads, sum(client.nthreads().values())
            if threads == 0 and had != 0:
                warnings.warn("the Dask scheduler has no workers; waiting for some", stacklevel=1)
            room = 2 * max(1, threads)
            while len(flights) < room and (chunk := chunks.take()):
                future = client.submit(_work, _Parcel(chunk, parts), pure=False)
                future.add_done_callback(lambda _: news.set())
                flights[future] = chunk
            if not flights:
                return
            news.wait(0.5)  # and then look for workers that have joined
            news.clear()
            for future in [future for future in flights if future.done()]:
                chunk = flights.pop(future)
                try:
                    rows, seconds = future.result()
                except KilledWorker:  # Dask has tried it on other workers; now try its jobs singly
                    rows = [chunk[0].failure("its Dask workers kept dying")] * (len(chunk) == 1)
                    seconds = 1
                yield from rows
                chunks.settle(chunk, len(rows), seconds)
    finally:
        if flights and client.status == "running":
            client.cancel(list(flights))


class _Parcel:
    """A chunk with the added parts that it may need. Dask would search a tuple for tasks."""

    def __init__(self, chunk: Sequence[Job], parts: Parts) -> None:
        self.chunk, self.parts = chunk, parts


def _work(parcel: _Parcel) -> tuple[list[str], float]:
    """On a Dask worker: run the chunk in a child process, which can be limited and killed."""
    shift, rows = Shift(parcel.chunk, parcel.parts), list[str]()
    while not shift.is_over:
        rows += next_rows([shift])
    return rows, shift.seconds
