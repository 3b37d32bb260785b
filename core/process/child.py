"""Child processes: for solvers that cannot be interrupted or may abort, and for batch workers.

A child runs one function at a time, and streams what it yields, if it is a generator. One that
finishes is kept for the next job; one that does not is killed, together with all that it started.
"""

from __future__ import annotations

import atexit
import json
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from multiprocessing.connection import Pipe, wait
from typing import IO, Any, Self

from ...errors import BackendError
from ..limits import NEVER, Deadline
from .alarm import ended_by_its_limit
from .packing import PackedParts, pack, pack_parts
from .worker import ERROR, ITEM, run_packed, serve

if sys.platform == "win32":
    from .windows import Group

#: Seconds. A time limit cannot end a wait in every thread, so a long one is made of short ones.
SHORT_WAIT = 0.1
_MOST_IDLE = 8
_BOOT = (
    "import json, sys; sys.path[:] = json.loads(sys.argv[1]); "
    "from pencilsat.core.process.worker import serve; serve(*sys.argv[2:])"
)

_children: set[Child] = set()
_idle: list[Child] = []


class Child:
    """One child process. Get it from `Child.borrow`, and use it in a `with` block.

    A forked one may have an `inheritance`: a job that needs no packing, and begins at once.
    """

    def __init__(
        self, name: str, memory: int | None, is_fork: bool, inheritance: Iterator[Any] | None = None
    ) -> None:
        self.name, self.memory, self.busy = name, memory, inheritance is not None
        self._is_fork, self._parts = is_fork, PackedParts()
        self._folder = tempfile.mkdtemp(prefix="pencilsat-")
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as the child
        self._connection, theirs = Pipe()
        watched, self._lifeline = os.pipe()
        if sys.platform == "win32":
            self._group = Group(os.path.basename(self._folder))
        self._process: subprocess.Popen[bytes] | _Fork | None = None
        _children.add(self)  # before a fork, so that the copy lets go of the parent's ends
        try:
            ends = theirs.fileno(), watched, self._folder, self._log
            self._process = _Fork(*ends, inheritance) if is_fork else _spawn(*ends)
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
        return cls(name, memory, fork and _can_fork())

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
        self, function: Callable[..., Any], *arguments: object, parts: PackedParts | None = None
    ) -> None:
        """Begin a job, with this process's folder, environment and, by default, added parts."""
        job = pack((function, arguments), f"the work for {self.name}", self._is_fork)
        news = None if self._is_fork else self._unsent(pack_parts() if parts is None else parts)
        order = os.getcwd(), dict(os.environ), run_packed, (job, sys.path, news, self.memory)
        self.busy = True
        with suppress(OSError):  # if it has died, `receive` says why
            self._connection.send(order)

    def _unsent(self, parts: PackedParts) -> PackedParts | None:
        had, self._parts = self._parts, parts
        return None if parts == had else parts

    def has_news(self) -> bool:
        """Whether `receive` would return at once."""
        return bool(ready([self], 0))

    def receive(self, deadline: Deadline = NEVER) -> Any:
        """The job's next item, or at last what it returns, after which `busy` is false."""
        while not ready([self], SHORT_WAIT):
            if not deadline.remaining():
                raise TimeoutError(f"{self.name} did not answer in time")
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
        if ended_by_its_limit(self._process.returncode):
            return TimeoutError("the time limit was reached")
        cause = f"{self.name} {describe_exit(self._process.returncode, self.printed())}"
        return MemoryError(cause) if _ran_out_of_memory(cause) else BackendError(cause)

    def printed(self) -> bytes:
        """All that the child has written to its standard output and standard error."""
        self._log.seek(0)
        return self._log.read()

    def kill(self) -> None:
        """End the child and all that it started."""
        if self not in _children:
            return
        if sys.platform == "win32":
            self._group.close()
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


def ready(children: Collection[Child], seconds: float) -> list[Child]:
    """Return the children that have a message, after waiting up to `seconds` for one."""
    found = wait([child._connection for child in children], seconds)
    return [child for child in children if child._connection in found]


def child_pids() -> list[int]:
    """The living children of this process."""
    return [child._process.pid for child in list(_children) if child._process]


def describe_exit(code: int | None, log: bytes) -> str:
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
def dismiss_all() -> None:
    """End every child of this process."""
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


# ---- The two ways in which a child comes to be. Each leads a process group of its own.


def _spawn(channel: int, lifeline: int, folder: str, log: IO[bytes]) -> subprocess.Popen[bytes]:
    """A new interpreter. That works from threads, notebooks and daemonic pool workers too."""
    handing_over: dict[str, Any] = {"pass_fds": (channel, lifeline), "start_new_session": True}
    if sys.platform == "win32":
        os.set_handle_inheritable(channel, True)
        handles = subprocess.STARTUPINFO(lpAttributeList={"handle_list": [channel]})
        handing_over = {
            "startupinfo": handles,
            "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP,
        }
    arguments = [json.dumps(list(map(str, sys.path))), str(channel), str(lifeline), folder]
    command = [sys.executable, "-P", "-c", _BOOT, *arguments]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8:backslashreplace"}  # for the log
    return subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=environment, **handing_over
    )


def _can_fork() -> bool:
    """Whether `multiprocessing` would fork here, by default or by the program's choice."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    return (chosen or multiprocessing.get_all_start_methods()[0]) == "fork"


class _Fork:
    """A copy of this process. It starts at once, and has even what cannot be pickled."""

    pid: int
    returncode: int | None = None

    def __init__(
        self,
        channel: int,
        lifeline: int,
        folder: str,
        log: IO[bytes],
        inheritance: Iterator[Any] | None,
    ) -> None:
        if sys.platform == "win32":
            raise NotImplementedError
        own_log = os.dup(log.fileno())  # the copy lets go of all that belongs to a parent
        parent = os.getpid()
        try:
            self.pid = os.fork()
            if self.pid == 0:
                os.setsid()
                os.dup2(own_log, 1)
                os.dup2(own_log, 2)
                serve(str(channel), str(lifeline), folder, inheritance)
        finally:
            if os.getpid() != parent:
                os._exit(1)
            os.close(own_log)

    def poll(self) -> int | None:
        if self.returncode is None and sys.platform != "win32":
            ended, status = os.waitpid(self.pid, os.WNOHANG)
            self.returncode = os.waitstatus_to_exitcode(status) if ended else None
        return self.returncode

    def wait(self, timeout: float | None = None) -> int:
        start = time.monotonic()
        while (code := self.poll()) is None:
            if timeout is not None and time.monotonic() - start > timeout:
                raise subprocess.TimeoutExpired("a forked child", timeout)
            time.sleep(0.001)
        return code

    def kill(self) -> None:
        if self.poll() is None:
            os.kill(self.pid, 9)
