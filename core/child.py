"""Child processes: for solvers that cannot be interrupted or may abort, and for batch workers.

A child runs one generator function at a time and streams what it yields. One that finishes is
kept for the next job; one that does not is killed, together with all that it started.
"""

from __future__ import annotations

import atexit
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

from ..errors import BackendError
from .launching import Fork, Process, can_fork, spawn
from .limits import NEVER, Deadline
from .packing import Parts, pack, pack_parts
from .worker import ERROR, ITEM, run_packed

_MOST_IDLE = 8

_children: set[Child] = set()
_idle: list[Child] = []


class Child:
    """One child process. Get it from `Child.borrow`, and use it in a `with` block."""

    def __init__(self, name: str, memory: int | None, is_fork: bool) -> None:
        self.name, self.memory, self.busy = name, memory, False
        self._is_fork, self._parts = is_fork, Parts()
        self._folder = tempfile.mkdtemp(prefix="pencilsat-")
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as the child
        self._connection, theirs = Pipe()
        watched, self._lifeline = os.pipe()
        self._process: Process | None = None
        _children.add(self)  # before a fork, so that the copy lets go of the parent's ends
        try:
            launch = Fork if is_fork else spawn
            self._process = launch(theirs.fileno(), watched, self._folder, self._log)
        except BaseException:
            self.kill()
            raise
        finally:
            theirs.close()
            os.close(watched)

    @classmethod
    def borrow(cls, name: str, memory: int | None = None, fork: bool = False) -> Child:
        """An idle child that last worked under this name and limit, or else a new one.

        `memory` is how many MiB it, and each process that it starts, may allocate for its jobs.
        With `fork`, a new one is a copy of this process where that is customary.
        """
        for child in _take_idle(name, memory):
            if child._process and child._process.poll() is None:
                return child
            child.kill()
        return cls(name, memory, fork and can_fork())

    @staticmethod
    def dismiss(name: str, memory: int | None = None) -> None:
        """End the idle children that `borrow` would hand out."""
        for child in _take_idle(name, memory):
            child.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.give_back()

    def give_back(self) -> None:
        """Keep the child for another job, or kill it if it has not finished this one."""
        if self.busy:
            return self.kill()
        _idle.append(self)
        with suppress(IndexError):
            while len(_idle) > _MOST_IDLE:
                _idle.pop(0).kill()

    def start(
        self, function: Callable[..., Iterator[Any]], *arguments: object, parts: Parts | None = None
    ) -> None:
        """Begin a job, with this process's folder, environment and, by default, added parts."""
        job = pack((function, arguments), f"the work for {self.name}", self._is_fork)
        news = None if self._is_fork else self._unsent(pack_parts() if parts is None else parts)
        order = os.getcwd(), dict(os.environ), run_packed, (job, sys.path, news, self.memory)
        self.busy = True
        with suppress(OSError):  # if it has died, `receive` says why
            self._connection.send(order)

    def _unsent(self, parts: Parts) -> Parts | None:
        had, self._parts = self._parts, parts
        return None if parts == had else parts

    def has_news(self) -> bool:
        """Whether `receive` would return at once."""
        return bool(wait([self._connection], 0))

    def receive(self, deadline: Deadline = NEVER) -> Any:
        """The job's next item. After the last, `busy` is false and this returns None."""
        if deadline is not NEVER:
            ready([self], deadline)
        try:
            kind, value = self._connection.recv()
        except (EOFError, OSError):
            raise self._death() from None
        if kind == ERROR:
            raise value
        self.busy = kind == ITEM
        return value

    def _death(self) -> Exception:
        assert self._process
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self._log.seek(0)
        cause = f"{self.name} {cause_of_death(self._process.returncode, self._log.read())}"
        return MemoryError(cause) if _ran_out_of_memory(cause) else BackendError(cause)

    def kill(self) -> None:
        """End the child and all that it started."""
        if self not in _children:
            return
        if self._process:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._process.kill()
            self._process.wait()
        shutil.rmtree(self._folder, ignore_errors=True)
        self._let_go()

    def _let_go(self) -> None:
        _children.discard(self)
        self._connection.close()
        self._log.close()
        os.close(self._lifeline)


def _take_idle(name: str, memory: int | None) -> Iterator[Child]:
    for child in [each for each in _idle if (each.name, each.memory) == (name, memory)]:
        with suppress(ValueError):  # another thread took it first
            _idle.remove(child)
            yield child


def ready(children: Collection[Child], deadline: Deadline) -> list[Child]:
    """Wait until some of these children have something to say."""
    while True:
        deadline.check()
        found = wait([child._connection for child in children], min(deadline.remaining(), 0.2))
        if found:
            return [child for child in children if child._connection in found]


def child_pids() -> list[int]:
    """The living children of this process."""
    return [child._process.pid for child in list(_children) if child._process]


def cause_of_death(code: int | None, log: bytes) -> str:
    """Why a process ended, from its exit code and the last that it wrote."""
    how = f"exited with status {code}"
    if code is not None and code < 0:
        with suppress(ValueError):
            how = f"was killed by {signal.Signals(-code).name}"
    last = log[-300:].decode(errors="replace").strip().splitlines()[-2:]
    return f"{how}: {' '.join(' '.join(last).split())}" if last else how


def _ran_out_of_memory(last_words: str) -> bool:
    """Whether a process died as C++, Rust or Python code does when an allocation fails."""
    signs = ("bad_alloc", "memory allocation", "allocate memory", "out of memory", "memoryerror")
    return any(sign in last_words.lower().replace("outofmemory", "out of memory") for sign in signs)


@atexit.register
def _kill_all() -> None:
    for child in list(_children):
        child.kill()


def _forget_all() -> None:
    """A forked process must neither use its parent's children nor keep their lifelines open."""
    _idle.clear()
    for child in list(_children):
        if child._process:
            child._process.returncode = 0
        child._let_go()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_all)
