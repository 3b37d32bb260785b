"""Limiting, measuring and sparing memory. Limits work on Linux, and nowhere else."""

import gc
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module

if sys.platform == "linux":
    import resource

_OBJECTS_A_COLLECTION = 50_000


@cache
def limit_memory(mebibytes: int | None) -> None:
    """Let this process, and each that it starts, allocate so much more than it has now."""
    if sys.platform == "linux" and mebibytes and (used := _kibibytes(os.getpid(), b"VmData")):
        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        wanted = min(1024 * used + 2**20 * mebibytes, 2**62)
        soft = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(resource.RLIMIT_DATA, (soft, ceiling))


@contextmanager
def rarely_collecting() -> Iterator[None]:
    """Look for cyclic garbage less often. A search makes a tuple for each clause, and no cycle."""
    usual = gc.get_threshold()
    if is_raised := 0 < usual[0] < _OBJECTS_A_COLLECTION:  # or another thread has raised it
        gc.set_threshold(_OBJECTS_A_COLLECTION, *usual[1:])
    try:
        yield
    finally:
        if is_raised:
            gc.set_threshold(*usual)


def has_room(mebibytes: int) -> bool:
    """Whether this process's limits let it take so much more memory."""
    if sys.platform == "linux":
        for limit, field in ((resource.RLIMIT_AS, b"VmSize"), (resource.RLIMIT_DATA, b"VmData")):
            soft, _ = resource.getrlimit(limit)
            if 0 <= soft < 1024 * _kibibytes(os.getpid(), field) + 2**20 * mebibytes:
                return False
    return True


def reset_peak_memory(pids: Iterable[int]) -> None:
    """Start measuring these processes afresh."""
    for pid in pids:
        with suppress(OSError), open(f"/proc/{pid}/clear_refs", "wb", buffering=0) as control:
            control.write(b"5")


def peak_memory(pids: Iterable[int]) -> int | None:
    """The bytes in these processes, each at its highest."""
    return 1024 * sum(_kibibytes(pid, b"VmHWM") for pid in pids) or None


def _kibibytes(pid: int, field: bytes) -> int:
    with suppress(OSError), open(f"/proc/{pid}/status", "rb", buffering=0) as status:
        if match := re.search(field + rb":\s*(\d+)", status.read(4096)):
            return int(match[1])
    return 0


# ---- Loading NumPy, which takes as long as a hundred small puzzles, and which only saves time.


_THREADS = "OPENBLAS_NUM_THREADS"
_MEBIBYTES = 250  # it takes 80 to load with one thread, and the rest is for arrays


def load_numpy() -> bool:
    """Import it with one thread, unless memory is tight: there it would end the process."""
    if not has_room(_MEBIBYTES):
        return False
    is_unset = _THREADS not in os.environ
    os.environ.setdefault(_THREADS, "1")
    try:
        import_module("numpy")
    finally:
        if is_unset:
            del os.environ[_THREADS]
    return True
