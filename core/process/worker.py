"""The main loop of a child process."""

import gc
import os
import pickle
import signal
import sys
import tempfile
from collections.abc import Generator, Iterator
from typing import Any

from ...errors import BackendError, PencilsatError
from ..memory import limit_memory
from .alarm import become_expendable
from .packing import PackedParts, adopt_parts

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection

    from .windows import Group
else:
    import fcntl
    from multiprocessing.connection import Connection

#: What a message from the child holds.
ITEM, END, ERROR = range(3)


def serve(
    channel: str, lifeline: str, folder: str, inheritance: Iterator[Any] | None = None
) -> None:
    """Run jobs until the parent goes away. A forked child may have inherited its first one."""
    if sys.platform == "win32":
        Group(os.path.basename(folder)).join()
    else:
        _die_with_parent(int(lifeline))
        os.set_inheritable(int(channel), False)
    become_expendable()
    tempfile.tempdir = folder
    gc.freeze()  # so that collecting garbage does not walk the modules again and again
    connection = Connection(int(channel))
    while True:
        try:
            job, inheritance = inheritance or _next_job(connection), None
            for message in _messages(job):
                connection.send(message)
        except (EOFError, ConnectionError):
            return
        except (PencilsatError, MemoryError) as error:
            connection.send((ERROR, error))
        except BaseException as error:  # a Rust panic is no Exception
            connection.send((ERROR, BackendError(f"{type(error).__name__}: {error}")))


def _next_job(connection: Connection) -> Iterator[Any]:
    directory, environment, function, arguments = connection.recv()
    os.chdir(directory)
    if environment != os.environ:
        os.environ.clear()
        os.environ.update(environment)
    job: Iterator[Any] = function(*arguments)
    return job


def _messages(items: Iterator[Any]) -> Iterator[tuple[int, Any]]:
    try:
        while True:
            yield ITEM, next(items)
    except StopIteration as end:
        yield END, end.value


def run_packed(
    job: bytes, path: list[str], parts: PackedParts | None, memory: int | None
) -> Generator[Any, None, Any]:
    """Unpack a function with its arguments, once all that it may need is in place, and run it."""
    sys.path[:] = path
    if parts is not None:
        adopt_parts(parts)
    function, arguments = pickle.loads(job)
    limit_memory(memory)
    outcome = function(*arguments)
    return (yield from outcome) if isinstance(outcome, Generator) else outcome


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
