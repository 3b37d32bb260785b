"""A batch on a Dask cluster. Puzzles travel with their jobs, so workers need no shared disk."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Sequence
from contextlib import ExitStack, suppress
from time import perf_counter
from typing import Any

from ..errors import BackendError, missing_extra
from ..limits import Deadline
from ..solvers.child import Child
from .jobs import Job
from .running import Chunks, hard_limit, hung, run_chunk


def run_on_dask(jobs: Iterable[Job], scheduler: Any) -> Generator[str, None, None]:
    """Each job's row. `scheduler` is an address, or a `distributed.Client`, which is left open."""
    try:
        import distributed
    except ImportError:
        raise missing_extra("running on Dask", "dask") from None
    with ExitStack() as stack:
        client = scheduler
        if isinstance(scheduler, str):
            try:
                client = distributed.Client(scheduler, timeout=10, set_as_default=False)
            except (OSError, ValueError) as error:
                raise BackendError(
                    f"cannot reach the Dask scheduler {scheduler}: {error}"
                ) from None
            stack.callback(client.close)
        chunks, flights = Chunks(jobs), dict[Any, list[Job]]()
        stack.callback(
            lambda: flights and client.status == "running" and client.cancel(list(flights))
        )
        while True:
            room = 2 * max(1, sum(client.nthreads().values()))
            while len(flights) < room and (chunk := chunks.take()):
                flights[client.submit(_work, _Parcel(chunk), pure=False)] = chunk
            if not flights:
                return
            with suppress(TimeoutError):  # look now and then for workers that have joined
                distributed.wait(list(flights), timeout=0.5, return_when="FIRST_COMPLETED")
            for future in [future for future in flights if future.done()]:
                chunk = flights.pop(future)
                try:
                    rows, seconds = future.result()
                except distributed.KilledWorker:  # Dask has already tried it on other workers
                    rows, seconds = [chunk[0].failure("its Dask workers kept dying")], 1
                    rows = rows if len(chunk) == 1 else []
                except Exception as error:
                    raise BackendError(f"Dask failed: {type(error).__name__}: {error}") from None
                yield from rows
                chunks.settle(chunk, len(rows), seconds)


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
