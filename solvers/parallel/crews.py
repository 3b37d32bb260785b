"""The workers of a shared search, as the process that gives the orders sees them."""

from __future__ import annotations

from functools import cached_property
from typing import Protocol

from ...core.child import Child, ready
from ...core.limits import Deadline
from ...core.packing import pack
from ...errors import BackendError, PencilsatError
from .work import Order, Report, Task, serve


class Lost(BackendError):
    """A worker died, so nothing of its order counts."""


class Crew(Protocol):
    """Workers in numbered places. Each has at most one order at a time."""

    def size(self) -> int:
        """How many places there are now."""

    def give(self, place: int, order: Order) -> None:
        """Set a worker going: the one that was last in this place, if it is still there."""

    def collect(self, seconds: float) -> dict[int, Report | Lost]:
        """What has become of the orders that have ended. It waits so long for one."""


class LocalCrew:
    """Child processes. Close it afterwards."""

    def __init__(self, task: Task, size: int) -> None:
        self._size, self._name = size, f"a {task.config.solver} worker"
        self._task = task
        self._children: dict[int, Child] = {}

    @cached_property
    def _packed(self) -> bytes:
        return pack(self._task, "the search")

    def size(self) -> int:
        return self._size

    def give(self, place: int, order: Order) -> None:
        if place not in self._children:
            self._children[place] = Child.borrow(self._name)
        self._children[place].start(serve, self._packed, order)

    def collect(self, seconds: float) -> dict[int, Report | Lost]:
        places = {child: place for place, child in self._children.items() if child.busy}
        try:
            speaking = ready(places, Deadline(seconds))
        except TimeoutError:
            return {}
        outcomes = {places[child]: outcome_of(child) for child in speaking}
        for place, outcome in outcomes.items():
            if isinstance(outcome, Lost):
                self._children.pop(place).kill()
        return outcomes

    def close(self) -> None:
        """End the workers. An idle one would hold on to its solver's memory."""
        for child in self._children.values():
            child.kill()


def outcome_of(child: Child) -> Report | Lost:
    """A child's report, which counts only if the child lived to end the job."""
    try:
        report: Report | PencilsatError = child.receive()
        child.receive()
    except BackendError as death:
        return Lost(str(death))
    if isinstance(report, PencilsatError):
        raise report
    return report
