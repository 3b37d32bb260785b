"""What the work itself has to do with a time limit. `alarm.py` is loaded only if there is one."""

from collections.abc import Callable
from threading import get_ident
from typing import Any, TypeVar

T = TypeVar("T")

#: By thread, what stops the compiled call that it is making.
STOPPERS: dict[int, Callable[[], object]] = {}


class TimeUp(BaseException):
    """Raised within the work at its time limit. `except Exception` does not catch it."""


def stoppable_call(stop: Callable[[], object], function: Callable[..., T], *arguments: Any) -> T:
    """Call a compiled function that lets other threads run. At a time limit, `stop` is called."""
    thread = get_ident()
    try:
        STOPPERS[thread] = stop
        return function(*arguments)
    finally:
        del STOPPERS[thread]
