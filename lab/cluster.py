"""A batch on a Dask cluster. Puzzles travel with their jobs, so workers need no shared disk."""

from __future__ import annotations

import threading
from collections.abc import Generator, Iterable, Iterator, Sequence
from time import perf_counter
from typing import Any

from ..core.child import Child
from ..core.limits import Deadline
from ..errors import BackendError, PencilsatError, missing_extra
from .jobs import Job
from .running import Chunks, hard_limit, hung, run_chunk


def run_on_dask(jobs: Iterable[Job], scheduler: Any) -> Generator[str, None, None]:
    """Each job's row. `scheduler` is an address, or a `distributed.Client`, which is left open."""
    try:
        import distributed
    except ImportError:
        raise missing_extra("running on Dask", "dask") from None
    client = scheduler
    try:
        if isinstance(scheduler, str):
            client = distributed.Client(scheduler, timeout=10, set_as_default=False)
        yield from _rows(client, Chunks(jobs))
    except PencilsatError:
        raise
    except Exception as error:
        raise BackendError(f"Dask at {scheduler} failed: {type(error).__name__}: {error}") from None
    finally:
        if client is not scheduler:
            client.close()


def _rows(client: Any, chunks: Chunks) -> Iterator[str]:
    from distributed import KilledWorker

    flights: dict[Any, list[Job]] = {}
    news = threading.Event()
    try:
        while True:
            room = 2 * max(1, sum(client.nthreads().values()))
            while len(flights) < room and (chunk := chunks.take()):
                future = client.submit(_work, _Parcel(chunk), pure=False)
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
    """Keeps Dask from searching a chunk's tuples for tasks of its own."""

    def __init__(self, chunk: Sequence[Job]) -> None:
        self.chunk = chunk


def _work(parcel: _Parcel) -> tuple[list[str], float]:
    """On a Dask worker: run the chunk in a child process, which can be limited and killed."""
    chunk, rows, start = parcel.chunk, list[str](), perf_counter()
    deadline = Deadline(hard_limit(chunk))
    with Child.borrow(f"the worker ({chunk[0].setup.memory or 'any'} MiB)") as child:
        child.start(run_chunk, chunk)
        try:
            while (row := child.receive(deadline)) is not None:
                rows.append(row)
        except TimeoutError:
            rows += map(hung, chunk[len(rows) :][:1])
        except (BackendError, MemoryError) as error:
            stopped = "memory" if isinstance(error, MemoryError) else None
            rows += [job.failure(str(error), stopped) for job in chunk[len(rows) :][:1]]
    return rows, perf_counter() - start
