"""The main loop of a child process."""

from __future__ import annotations

import fcntl
import os
import signal
import tempfile
from multiprocessing.connection import Connection

from ..errors import BackendError, PencilsatError
from .child import END, ERROR, ITEM


def serve(channel: str, lifeline: str, folder: str) -> None:
    """Run jobs until the parent goes away."""
    _die_with_parent(int(lifeline))
    os.set_inheritable(int(channel), False)
    tempfile.tempdir = folder
    connection = Connection(int(channel))
    while True:
        try:
            directory, environment, function, arguments = connection.recv()
            os.chdir(directory)
            if environment != os.environ:
                os.environ.clear()
                os.environ.update(environment)
            for item in function(*arguments):
                connection.send((ITEM, item))
            connection.send((END, None))
        except (EOFError, ConnectionError):
            return
        except (PencilsatError, MemoryError) as error:
            connection.send((ERROR, error))
        except BaseException as error:  # a Rust panic is no Exception
            connection.send((ERROR, BackendError(f"{type(error).__name__}: {error}")))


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
