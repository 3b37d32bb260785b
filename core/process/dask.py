"""A pool on a Dask cluster. Work travels with all that it needs, so no disk has to be shared."""

import logging
import pickle
import threading
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from functools import partial
from typing import Any
from uuid import uuid4

from ...errors import BackendError, PencilsatError, missing_extra
from ..limits import Deadline
from .child import Child
from .packing import PackedParts, pack, pack_parts
from .pool import LocalPool, News, Pool, Work

try:
    from distributed import Client, KilledWorker, Reschedule, get_worker
except ImportError:
    raise missing_extra("running on Dask", "dask") from None

_PATIENCE = 10  # seconds to reach the scheduler


@contextmanager
def dask_pool(scheduler: Any, *, stateful: bool = False) -> Iterator[Pool]:
    """The pool at an address, or of a client, which is left open. Dask's failures become ours."""
    try:
        opened = _own_client(scheduler) if isinstance(scheduler, str) else nullcontext(scheduler)
        with opened as client, closing(_DaskPool(client, stateful)) as pool:
            yield pool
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


class _DaskPool:
    """Places on the cluster's threads, which may come and go. A task's news comes all at once.

    Children that are `stateful` keep something for their next work. So a place stays with its Dask
    worker, and its children serve this pool alone. Otherwise a thread has two places, so that it
    never waits for work.
    """

    def __init__(self, client: Any, stateful: bool) -> None:
        self._client, self._stateful = client, stateful
        self._parts, self._mark = pack_parts(is_far=True), uuid4().hex[:8]
        self._busy: dict[int, tuple[Work, Any]] = {}
        self._homes: dict[int, str] = {}
        self._own_children: set[tuple[str, int | None]] = set()
        self._news = threading.Event()
        self._threads: int | None = None
        self._next_count = Deadline(0)

    def size(self) -> int:
        if not self._next_count.remaining():
            before, self._threads = self._threads, sum(self._client.nthreads().values())
            self._next_count = Deadline(0.5)
            if self._threads == 0 and before != 0:
                warnings.warn("the Dask scheduler has no workers; waiting for some", stacklevel=1)
        return (self._threads or 1) * (1 if self._stateful else 2)

    def start(self, place: int, work: Work) -> None:
        wishes = {}
        if self._stateful:
            work = work._replace(name=f"{work.name} {self._mark}")
            self._own_children.add((work.name, work.memory))
            if place in self._homes:
                wishes = {"workers": [self._homes[place]], "allow_other_workers": True}
        # In a partial, because Dask would search the arguments for tasks.
        task = partial(_run, place, pack(work, "the work"), self._parts)
        future = self._client.submit(task, pure=False, **wishes)
        future.add_done_callback(lambda _: self._news.set())
        self._busy[place] = work, future

    def collect(self, seconds: float) -> list[News]:
        self._news.wait(seconds)
        self._news.clear()
        news: list[News] = []
        for place in [place for place, (_, future) in self._busy.items() if future.done()]:
            work, future = self._busy.pop(place)
            try:
                self._homes[place], own = future.result()
            except KilledWorker:  # Dask has tried it on other workers already
                error = BackendError("its Dask workers kept dying")
                own = [News(place, work.rescue(error, 0), True)]
            news += own
        return news

    def close(self) -> None:
        """Cancel the work that is out, and end the children that are of no use to another pool."""
        if self._client.status == "running":
            self._client.cancel([future for _, future in self._busy.values()])
            for name, memory in self._own_children:
                with suppress(OSError):  # a worker that is gone has no children
                    self._client.run(Child.dismiss, name, memory, on_error="ignore")


def _run(place: int, packed: bytes, parts: PackedParts) -> tuple[str, list[News]]:
    """On a Dask worker: its address, and the news of a child, which can be limited and killed."""
    work: Work = pickle.loads(packed)
    news: list[News] = []
    with closing(LocalPool(1, keep=True, parts=parts)) as pool:
        pool.start(place, work)
        while not ((is_cancelled := _is_cancelled()) or (news and news[-1].is_last)):
            news += pool.collect(0.1)
    if is_cancelled:
        Child.dismiss(work.name, work.memory)
        raise Reschedule  # in case it is wanted again
    return get_worker().address, news


def _is_cancelled() -> bool:
    """In a task: whether nobody waits for it any more. Dask cannot stop a task that has begun."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    return task is None or task.state == "cancelled"
