"""Child processes for work that cannot be interrupted, or that may abort.

A child runs one generator function at a time and streams what it yields. One that finishes is
kept for the next job; one that does not is killed, together with all that it started. They are
plain subprocesses, so they also work from threads, notebooks and daemonic pool workers.
"""

from __future__ import annotations

import atexit
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from multiprocessing.connection import Pipe, wait
from typing import Any, Self

from ..errors import BackendError, OptionError
from .limits import Deadline

ITEM, END, ERROR = range(3)
_BOOT = (
    "import json, sys; sys.path[:] = json.loads(sys.argv[1]); "
    "from pencilsat.core.worker import serve; serve(*sys.argv[2:])"
)
_MOST_IDLE = 8

_children: set[Child] = set()
_idle: list[Child] = []


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def cause_of_death(code: int | None, log: bytes) -> str:
    """Why a process ended, from its exit code and the last that it wrote."""
    how = f"exited with status {code}"
    if code is not None and code < 0:
        with suppress(ValueError):
            how = f"was killed by {signal.Signals(-code).name}"
    last = log[-300:].decode(errors="replace").strip().splitlines()[-2:]
    return f"{how}: {' '.join(' '.join(last).split())}" if last else how


class Child:
    """One child process. Get it from `Child.borrow`, and use it in a `with` block."""

    def __init__(self, name: str) -> None:
        if os.name != "posix":
            raise OptionError(f"{name} runs in a child process, which needs Linux or macOS")
        self.name, self.busy = name, False
        self._folder = tempfile.mkdtemp(prefix="pencilsat-")
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as the child
        self.connection, theirs = Pipe()
        watched, self._lifeline = os.pipe()
        arguments = [json.dumps(list(map(str, sys.path))), str(theirs.fileno()), str(watched)]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _BOOT, *arguments, self._folder],
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=self._log,
            pass_fds=(theirs.fileno(), watched),
            start_new_session=True,
        )
        _children.add(self)
        theirs.close()
        os.close(watched)

    @classmethod
    def borrow(cls, name: str) -> Child:
        """An idle child that last worked under this name, or else a new one."""
        for child in [each for each in _idle if each.name == name]:
            with suppress(ValueError):  # another thread took it first
                _idle.remove(child)
                if child._process.poll() is None:
                    return child
                child.kill()
        return cls(name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.busy:
            self.kill()
            return
        _idle.append(self)
        with suppress(IndexError):
            while len(_idle) > _MOST_IDLE:
                _idle.pop(0).kill()

    def start(self, function: Callable[..., Iterator[Any]], *arguments: object) -> None:
        """Begin a job, in this process's present folder and environment."""
        self.busy = True
        with suppress(OSError):  # if it has died, `receive` says why
            self.connection.send((os.getcwd(), dict(os.environ), function, arguments))

    def receive(self, deadline: Deadline) -> Any:
        """The job's next item. After the last, `busy` is false and this returns None."""
        ready([self], deadline)
        try:
            kind, value = self.connection.recv()
        except (EOFError, OSError):
            raise self._death() from None
        if kind == ERROR:
            raise value
        self.busy = kind == ITEM
        return value

    def _death(self) -> Exception:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._log.seek(0)
        cause = cause_of_death(self._process.returncode, self._log.read())
        return (
            MemoryError(cause) if ran_out_of_memory(cause) else BackendError(f"{self.name} {cause}")
        )

    def kill(self) -> None:
        """End the child and all that it started."""
        if self not in _children:
            return
        with suppress(OSError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        shutil.rmtree(self._folder, ignore_errors=True)
        self._let_go()

    def _let_go(self) -> None:
        _children.discard(self)
        self.connection.close()
        self._log.close()
        os.close(self._lifeline)


def child_pids() -> list[int]:
    """The living children of this process."""
    return [child._process.pid for child in list(_children)]


def ran_out_of_memory(last_words: str) -> bool:
    """Whether a process died as C++, Rust or Python code does when an allocation fails."""
    signs = ("bad_alloc", "memory allocation", "allocate memory", "out of memory", "memoryerror")
    return any(sign in last_words.lower().replace("outofmemory", "out of memory") for sign in signs)


def ready(children: Collection[Child], deadline: Deadline) -> list[Child]:
    """Wait until some of these children have something to say."""
    while True:
        deadline.check()
        found = wait([child.connection for child in children], min(deadline.remaining(), 0.2))
        if found:
            return [child for child in children if child.connection in found]


@atexit.register
def _kill_all() -> None:
    for child in list(_children):
        child.kill()


def _forget_all() -> None:
    """A forked process must neither use its parent's children nor keep their lifelines open."""
    _idle.clear()
    for child in list(_children):
        child._process.returncode = 0
        child._let_go()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_all)
