"""The connection to a Dask scheduler."""

from __future__ import annotations

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from ..errors import BackendError, PencilsatError, missing_extra

try:
    from distributed import Client, KilledWorker, get_worker
except ImportError:
    raise missing_extra("running on Dask", "dask") from None

__all__ = ["KilledWorker", "connected", "count_threads", "get_worker", "is_cancelled"]

_PATIENCE = 10  # seconds to reach the scheduler


@contextmanager
def connected(scheduler: Any) -> Iterator[Any]:
    """A client for an address, or the given one, which is left open. Its failures are ours."""
    try:
        is_address = isinstance(scheduler, str)
        with _own_client(scheduler) if is_address else nullcontext(scheduler) as client:
            yield client
    except (PencilsatError, MemoryError):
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


def count_threads(client: Any, before: int | None) -> int:
    """How many tasks the cluster can run at once. The user hears when that has become none."""
    threads: int = sum(client.nthreads().values())
    if threads == 0 and before != 0:
        warnings.warn("the Dask scheduler has no workers; waiting for some", stacklevel=1)
    return threads


def is_cancelled() -> bool:
    """In a task: whether nobody waits for it any more. Dask cannot stop a task that has begun."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    return task is None or task.state == "cancelled"
