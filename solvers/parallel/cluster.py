"""A crew on a Dask cluster. The task travels with each order, so workers need no shared disk."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any
from uuid import uuid4

from ...core.child import Child, ready
from ...core.limits import Deadline
from ...core.packing import Parts, pack, pack_parts
from ...core.scheduler import KilledWorker, connected, count_threads, get_worker, is_cancelled
from .crews import Lost, outcome_of
from .work import Order, Report, Task, serve


@contextmanager
def dask_crew(task: Task, scheduler: Any) -> Iterator[DaskCrew]:
    """The workers of an address or a client. Whatever its block raises is Dask's failure."""
    with connected(scheduler) as client, closing(DaskCrew(task, client)) as crew:
        yield crew


class DaskCrew:
    """A place for each of the cluster's threads, which may come and go."""

    def __init__(self, task: Task, client: Any) -> None:
        self._client, self._name = client, f"the {task.config.solver} worker {uuid4().hex[:8]}"
        self._task, self._parts = pack(task, "the search"), pack_parts()
        self._flights: dict[int, Any] = {}
        self._homes: dict[int, str] = {}
        self._news = threading.Event()
        self._threads: int | None = None
        self._next_count = Deadline(0)

    def size(self) -> int:
        if not self._next_count.remaining():
            self._threads = count_threads(self._client, self._threads)
            self._next_count = Deadline(0.5)
        return self._threads or 1

    def give(self, place: int, order: Order) -> None:
        parcel = _Parcel(self._name, self._task, self._parts, order)
        home = self._homes.get(place)
        wishes = {"workers": [home], "allow_other_workers": True} if home else {}
        self._flights[place] = self._client.submit(_work, parcel, pure=False, **wishes)
        self._flights[place].add_done_callback(lambda _: self._news.set())

    def collect(self, seconds: float) -> dict[int, Report | Lost]:
        self._news.wait(seconds)
        self._news.clear()
        outcomes: dict[int, Report | Lost] = {}
        for place in [place for place, future in self._flights.items() if future.done()]:
            try:
                self._homes[place], outcomes[place] = self._flights.pop(place).result()
            except KilledWorker:  # Dask has tried it on other workers already
                outcomes[place] = Lost("Dask's workers were killed")
        return outcomes

    def close(self) -> None:
        """Cancel the orders that are out, and end the children that wait for another."""
        if self._client.status == "running":
            self._client.cancel(list(self._flights.values()))
            with suppress(OSError):  # a worker that is gone has no children
                self._client.run(Child.dismiss, self._name, on_error="ignore")


class _Parcel:
    """An order with all that it needs. Dask would search a tuple for tasks."""

    def __init__(self, name: str, task: bytes, parts: Parts, order: Order) -> None:
        self.name, self.task, self.parts, self.order = name, task, parts, order


def _work(parcel: _Parcel) -> tuple[str, Report | Lost]:
    """On a Dask worker: its address, and the outcome of the order in a child that can be killed."""
    outcome: Report | Lost = Lost("it was cancelled")
    child = Child.borrow(parcel.name)
    try:
        child.start(serve, parcel.task, parcel.order, parts=parcel.parts)
        while not (child.has_news() or is_cancelled()):
            with suppress(TimeoutError):
                ready([child], Deadline(0.1))
        if not is_cancelled():
            outcome = outcome_of(child)
    finally:
        if isinstance(outcome, Lost):
            child.kill()
        else:
            child.give_back()
    return get_worker().address, outcome
