"""Starting a back end's process before it is needed, so that no time limit pays for that."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ...core.limits import MAX_LOADING, Deadline
from ...core.process.alarm import is_on_the_clock, off_the_clock
from ...core.process.child import Child
from ...errors import BackendError


def preload(name: str, load: Callable[[Any], object], what: object) -> None:
    """Call `load(what)` in the child that is next borrowed under this name, off the clock.

    If that fails, so will the work itself, which can say more about it.
    """
    if is_on_the_clock():
        with off_the_clock(), suppress(BackendError), Child.borrow(name) as child:
            child.start(_load, load, what)
            child.receive(Deadline(MAX_LOADING))


def _load(load: Callable[[Any], object], what: object) -> None:
    load(what)  # a module cannot be sent back
