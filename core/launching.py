"""The two ways in which a child process comes to be. Each leads a process group of its own."""

from __future__ import annotations

import json
import multiprocessing
import os
import subprocess
import sys
import time
from typing import IO, Any, Protocol

from .worker import serve

_BOOT = (
    "import json, sys; sys.path[:] = json.loads(sys.argv[1]); "
    "from pencilsat.core.worker import serve; serve(*sys.argv[2:])"
)


class Process(Protocol):
    """As much of `subprocess.Popen` as a child's parent needs."""

    pid: int
    returncode: int | None

    def poll(self) -> int | None: ...
    def wait(self, timeout: float | None = None) -> int: ...
    def kill(self) -> None: ...


def spawn(channel: int, lifeline: int, folder: str, log: IO[bytes]) -> Process:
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
    return subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **handing_over
    )


def can_fork() -> bool:
    """Whether `multiprocessing` would fork here, by default or by the program's choice."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    return (chosen or multiprocessing.get_all_start_methods()[0]) == "fork"


class Fork:
    """A copy of this process. It starts at once, and has even what cannot be pickled."""

    pid: int
    returncode: int | None = None

    def __init__(self, channel: int, lifeline: int, folder: str, log: IO[bytes]) -> None:
        if sys.platform == "win32":
            raise NotImplementedError
        own_log = os.dup(log.fileno())  # the copy lets go of all that belongs to a parent
        self.pid = os.fork()
        if self.pid == 0:
            try:
                os.setsid()
                os.dup2(own_log, 1)
                os.dup2(own_log, 2)
                serve(str(channel), str(lifeline), folder)
            finally:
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
