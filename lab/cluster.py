"""A batch on a Dask cluster. Puzzles travel with their jobs, so workers need no shared disk."""

from __future__ import annotations

import threading
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Any

from ..core.packing import Parts, pack_parts
from ..core.scheduler import KilledWorker, connected, count_threads
from .jobs import Job
from .shifts import Chunks, Shift, next_rows


def run_on_dask(jobs: Iterable[Job], scheduler: Any) -> Generator[str, None, None]:
    """Each job's row. `scheduler` is an address, or a `distributed.Client`, which is left open."""
    with connected(scheduler) as client:
        yield from _rows(client, Chunks(jobs))


def _rows(client: Any, chunks: Chunks) -> Iterator[str]:
    flights: dict[Any, list[Job]] = {}
    news, parts, threads = threading.Event(), pack_parts(), None
    try:
        while True:
            threads = count_threads(client, threads)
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
