"""A batch on this machine's cores, in a pebble pool, which can kill and replace a worker."""

from __future__ import annotations

import gc
import os
import signal
import sys
import tempfile
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from time import perf_counter
from typing import Any

import pebble

from ..core.child import cause_of_death, ran_out_of_memory
from ..errors import BackendError
from .jobs import Job
from .running import Chunks, hard_limit, hung, run_chunk

_MOST_RESTARTS = 3


class _Flight:
    """A chunk with a worker. Rows come back through a file, so a crash loses none of them."""

    def __init__(self, chunk: Sequence[Job], spool: Path) -> None:
        self.chunk, self.spool = chunk, spool
        self.finished = self._offset = 0
        spool.touch()

    def new_rows(self) -> list[str]:
        with self.spool.open("rb") as stream:
            stream.seek(self._offset)
            data = stream.read()
        whole = data[: data.rfind(b"\n") + 1]
        self._offset += len(whole)
        self.finished += whole.count(b"\n")
        return whole.decode().splitlines(keepends=True)


def run_locally(jobs: Iterable[Job], workers: int) -> Generator[str, None, None]:
    """Each job's row, as it finishes."""
    chunks, fruitless = Chunks(jobs), 0
    with tempfile.TemporaryDirectory(prefix="pencilsat-") as folder:
        while True:
            try:
                with _pool(workers, folder) as pool:
                    for row in _rows(pool, chunks, workers, Path(folder)):
                        fruitless = 0
                        yield row
                return
            except BrokenProcessPool as error:  # an idle worker was killed, or none can start
                if (fruitless := fruitless + 1) > _MOST_RESTARTS:
                    raise BackendError(
                        f"the workers keep dying ({error}). Where processes are spawned, a script "
                        "must start a batch under `if __name__ == '__main__':`"
                    ) from None


@contextmanager
def _pool(workers: int, folder: str) -> Iterator[Any]:
    # pebble's threads nap this long between looks; its default would dwarf a short batch.
    usual, pebble.CONSTS.sleep_unit = pebble.CONSTS.sleep_unit, 0.01
    pool = pebble.ProcessPool(workers, initializer=_prepare_worker, initargs=(folder,))
    try:
        yield pool
    finally:
        pool.stop()
        pool.join()
        pebble.CONSTS.sleep_unit = usual


def _rows(pool: Any, chunks: Chunks, workers: int, folder: Path) -> Iterator[str]:
    flights: dict[Future[float], _Flight] = {}
    spools = (folder / f"{number}.jsonl" for number in count())
    try:
        while True:
            while len(flights) < 2 * workers and (chunk := chunks.take()):
                flight = _Flight(chunk, next(spools))
                try:
                    future = pool.schedule(_work, (chunk, flight.spool), timeout=hard_limit(chunk))
                except RuntimeError as error:
                    flights[Future()] = flight
                    raise BrokenProcessPool(error) from None
                flights[future] = flight
            if not flights:
                return
            done, _ = wait(flights, 0.1, FIRST_COMPLETED)
            for future in done or flights:
                yield from flights[future].new_rows()
            for future in done:
                yield from _landing(future, flights[future], chunks, folder)
                flights.pop(future).spool.unlink()
    except BrokenProcessPool:
        for flight in flights.values():
            chunks.settle(flight.chunk, flight.finished, seconds=1)
            flight.spool.unlink()
        raise


def _landing(future: Future[float], flight: _Flight, chunks: Chunks, folder: Path) -> Iterator[str]:
    """The row of the job that a failed worker was busy with. The jobs after it go back."""
    error = future.exception()
    if isinstance(error, BrokenProcessPool):
        raise error
    if error is None or flight.finished == len(flight.chunk):
        return chunks.settle(flight.chunk, flight.finished, 1 if error else future.result())
    job = flight.chunk[flight.finished]
    if isinstance(error, TimeoutError):
        yield hung(job)
    elif isinstance(error, pebble.ProcessExpired):
        log = folder / f"{error.pid}.log"
        cause = cause_of_death(error.exitcode, log.read_bytes() if log.exists() else b"")
        yield job.failure(f"the worker {cause}", "memory" if ran_out_of_memory(cause) else None)
    elif isinstance(error, OSError):  # a full disk is no fault of the job's, so it gets no row
        raise BackendError(f"a worker cannot write to {folder}: {error.strerror}")
    else:
        yield job.failure(f"the worker failed: {type(error).__name__}: {error}")
    chunks.settle(flight.chunk, flight.finished + 1, seconds=1)


def _prepare_worker(folder: str) -> None:
    """Keep a worker's last words, and see that it goes when it is told to or its parent does."""
    gc.freeze()  # so that collecting garbage never walks, and copies, what the parent made
    tempfile.tempdir = folder
    os.dup2(os.open(Path(folder, f"{os.getpid()}.log"), os.O_WRONLY | os.O_CREAT, 0o600), 2)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a Python handler would wait for the solver
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(1, signal.SIGKILL)  # PR_SET_PDEATHSIG


def _work(chunk: Sequence[Job], spool: Path) -> float:
    start = perf_counter()
    with spool.open("ab") as stream:
        for row in run_chunk(chunk):
            stream.write(row.encode())
            stream.flush()
    return perf_counter() - start
