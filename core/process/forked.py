"""Running a generator in a forked copy of this process, which can be killed whatever it does.

The copy starts with all that this process has, so nothing has to be sent to it. What comes back is
pickled. Objects that both sides have, such as a class that a notebook defined, come back by their
address, which is the same in both.
"""

import io
import pickle
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from ...errors import PencilsatError, unexpected
from .child import Child, dismiss_all

T = TypeVar("T")


def in_forked_copy(
    work: Generator[T, None, None], shared: Iterable[object], mirrored: object | None
) -> Generator[T, None, None]:
    """Yield the items of `work`, which has not started yet, as a copy of this process makes them.

    The items may refer to the `shared` objects. The attributes of `mirrored` are kept as they are
    in the copy. However this generator ends, the copy is killed with all that it has started.
    """
    by_address = {id(each): each for each in shared}
    child = Child("the work", None, is_fork=True, inheritance=_messages(work, by_address, mirrored))
    try:
        while True:
            outcome, attributes = _Unpickler(child.receive(), by_address).load()
            if mirrored is not None:
                vars(mirrored).update(attributes)
            if isinstance(outcome, StopIteration):
                return
            if isinstance(outcome, BaseException):
                raise outcome
            yield outcome
    finally:
        printed = child.printed()
        child.kill()
        if printed and sys.stderr:
            with suppress(OSError):
                sys.stderr.write(printed.decode(errors="replace"))


def _messages(
    work: Iterator[Any], by_address: dict[int, object], mirrored: object | None
) -> Iterator[bytes]:
    """In the copy: each item, and at last the exception that ends the work."""
    # What a plug-in prints goes to the child's log, without what the parent had yet to flush.
    sys.stdout = sys.stderr = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115

    def message(outcome: object) -> bytes:
        stream = io.BytesIO()
        _Pickler(stream, by_address).dump((outcome, None if mirrored is None else vars(mirrored)))
        return stream.getvalue()

    ending: BaseException
    try:
        for item in work:
            yield message(item)
        ending = StopIteration()
    except (PencilsatError, TimeoutError, MemoryError) as error:
        ending = error
    except (Exception, SystemExit) as error:  # its traceback cannot travel, so its place is named
        ending = unexpected(error)
    dismiss_all()
    yield message(ending)


def _at_address(address: int) -> object:
    """Stands in a pickle for a shared object. `_Unpickler` has its own function for this name."""
    raise NotImplementedError


class _Pickler(pickle.Pickler):
    def __init__(self, stream: io.BytesIO, by_address: dict[int, object]) -> None:
        super().__init__(stream)
        self._by_address = by_address

    def reducer_override(self, value: object) -> Any:
        return (_at_address, (id(value),)) if id(value) in self._by_address else NotImplemented


class _Unpickler(pickle.Unpickler):
    def __init__(self, message: bytes, by_address: dict[int, object]) -> None:
        super().__init__(io.BytesIO(message))
        self._by_address = by_address

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        return self._by_address.__getitem__ if found is _at_address else found
