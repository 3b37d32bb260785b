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

_GC_THRESHOLD = 50_000


@cache  # a worker calls this for every job, and must not get more each time
def limit_memory(mebibytes: int | None) -> None:
    """Let this process, and each that it starts, allocate so much more than it has now."""
    if sys.platform == "linux" and mebibytes and (used := _kibibytes(os.getpid(), b"VmData")):
        wanted = min(1024 * used + 2**20 * mebibytes, 2**62)
        soft, hard = _inherited_limits()
        if soft != resource.RLIM_INFINITY:  # a stricter limit of the user's stays
            wanted = min(wanted, soft)
        resource.setrlimit(resource.RLIMIT_DATA, (wanted, hard))


@cache
def _inherited_limits() -> tuple[int, int]:
    return resource.getrlimit(resource.RLIMIT_DATA)


@contextmanager
def rarely_collecting() -> Iterator[None]:
    """Look for cyclic garbage less often. A search makes a tuple for each clause, and no cycle."""
    usual = gc.get_threshold()
    must_restore = 0 < usual[0] < _GC_THRESHOLD  # not if another thread has raised it already
    if must_restore:
        gc.set_threshold(_GC_THRESHOLD, *usual[1:])
    try:
        yield
    finally:
        if must_restore:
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
            control.write(b"5")  # Linux's code for "reset the peak, VmHWM"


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
    """Import NumPy with one thread, and return whether it can be used.

    Where memory is tight it is not loaded, since its failure would end the whole process.
    """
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
