"""A pool of children, which makes up for one that dies or hangs. `dask.py` has its other form."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from ...errors import BackendError
from ..limits import NEVER, Deadline
from .child import Child, ready
from .packing import PackedParts, pack_parts

_MOST_RESTARTS = 3


def _fail(error: Exception, items: int) -> Any:
    raise error


class Work(NamedTuple):
    """A call for a child to make, and what to do if that fails."""

    name: str  #: of the child, for messages
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    memory: int | None = None  #: in MiB
    #: The seconds of silence after an item that end the child, with a `TimeoutError`.
    patience: float | None = None
    #: The failures after which a new child begins again, if no item has come yet.
    retried: tuple[type[Exception], ...] = ()
    #: From any other failure and the number of items before it, to the value that ends the work.
    rescue: Callable[[Exception, int], Any] = _fail


class News(NamedTuple):
    """An item that some work yielded, or at last the value that it returned."""

    place: int
    value: Any
    is_last: bool


class Pool(Protocol):
    """Children in numbered places. A place is free again after its last news."""

    def size(self) -> int:
        """How many places there are now."""

    def start(self, place: int, work: Work) -> None:
        """Begin some work in a free place."""

    def collect(self, seconds: float) -> list[News]:
        """What has happened since the last call. It waits so long for something."""


@dataclass
class _Progress:
    work: Work
    restarts: int
    items: int = 0
    deadline: Deadline = NEVER


class LocalPool:
    """Children of this process, each of which stays in its place. Close it afterwards.

    That ends them, since an idle one holds on to its memory. With `keep`, those that have finished
    are left for another pool to borrow.
    """

    def __init__(
        self, size: int, *, fork: bool = False, keep: bool = False, parts: PackedParts | None = None
    ) -> None:
        self._size, self._fork, self._keep, self._parts = size, fork, keep, parts
        self._children: dict[int, Child] = {}
        self._busy: dict[int, _Progress] = {}

    def size(self) -> int:
        return self._size

    def start(self, place: int, work: Work, restarts: int = 0) -> None:
        if self._parts is None:
            self._parts = pack_parts()
        if place not in self._children:
            self._children[place] = Child.borrow(work.name, work.memory, self._fork)
        self._children[place].start(work.function, *work.arguments, parts=self._parts)
        self._busy[place] = _Progress(work, restarts)

    def collect(self, seconds: float) -> list[News]:
        # Those that are overdue are noted first, so that this process's own delays blame nobody.
        overdue = [place for place, each in self._busy.items() if not each.deadline.remaining()]
        speaking = ready([self._children[place] for place in self._busy], seconds)
        news = []
        for place in list(self._busy):
            try:
                if self._children[place] in speaking:
                    news.append(self._hear(place))
                elif place in overdue:
                    raise TimeoutError
            except (BackendError, MemoryError, TimeoutError) as error:
                news += self._replace(place, error)
        return news

    def _hear(self, place: int) -> News:
        child, progress = self._children[place], self._busy[place]
        value = child.receive()
        progress.items += 1
        progress.deadline = Deadline(progress.work.patience)
        if not child.busy:
            del self._busy[place]
        return News(place, value, not child.busy)

    def _replace(self, place: int, error: Exception) -> list[News]:
        """End a child that has failed, and begin its work again or give that up."""
        self._children.pop(place).kill()
        progress = self._busy.pop(place)
        if progress.items or not isinstance(error, progress.work.retried):
            return [News(place, progress.work.rescue(error, progress.items), True)]
        if progress.restarts == _MOST_RESTARTS:
            raise BackendError(f"the workers keep dying: {error}")
        self.start(place, progress.work, progress.restarts + 1)
        return []

    def close(self) -> None:
        """End the work that is going on."""
        for child in self._children.values():
            if self._keep:
                child.give_back()
            else:
                child.kill()
