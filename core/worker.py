"""The main loop of a child process."""

from __future__ import annotations

import os
import pickle
import signal
import sys
import tempfile
from typing import NamedTuple

from ..errors import BackendError, PencilsatError
from .memory import limit_memory
from .packing import Parts, adopt_parts

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    import fcntl
    from multiprocessing.connection import Connection

#: What a message from the child holds.
ITEM, END, ERROR = range(3)


class Order(NamedTuple):
    """A packed function with its arguments, and what must be in place before it is unpacked."""

    directory: str
    environment: dict[str, str]
    path: list[str]
    memory: int | None
    parts: Parts
    job: bytes


def serve(channel: str, lifeline: str, folder: str) -> None:
    """Run jobs until the parent goes away."""
    if sys.platform != "win32":
        _die_with_parent(int(lifeline))
        os.set_inheritable(int(channel), False)
    tempfile.tempdir = folder
    connection = Connection(int(channel))
    while True:
        try:
            order: Order = connection.recv()
            _settle_in(order)
            function, arguments = pickle.loads(order.job)
            limit_memory(order.memory)
            for item in function(*arguments):
                connection.send((ITEM, item))
            connection.send((END, None))
        except (EOFError, ConnectionError):
            return
        except (PencilsatError, MemoryError) as error:
            connection.send((ERROR, error))
        except BaseException as error:  # a Rust panic is no Exception
            connection.send((ERROR, BackendError(f"{type(error).__name__}: {error}")))


def _settle_in(order: Order) -> None:
    os.chdir(order.directory)
    sys.path[:] = order.path
    if order.environment != os.environ:
        os.environ.clear()
        os.environ.update(order.environment)
    adopt_parts(order.parts)


if sys.platform != "win32":

    def _die_with_parent(lifeline: int) -> None:
        """Have the kernel end this process group when the parent's end of the pipe closes.

        That works after `kill -9` too, and while a solver holds the interpreter.
        """
        signal.signal(signal.SIGIO, signal.SIG_DFL)
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpgrp())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC | os.O_NONBLOCK)
        try:
            os.read(lifeline, 1)
        except BlockingIOError:
            return
        raise SystemExit  # it has gone already
