"""Loading NumPy, which takes as long as a hundred small puzzles, and which only saves time."""

from __future__ import annotations

import os
from importlib import import_module

from .memory import has_room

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
