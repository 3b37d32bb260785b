"""Making Glucose notice an interrupt.

Glucose looks for an interrupt only when it restarts. It restarts when the glue of its last fifty
clauses, times a factor K, passes the average; in a hard search that may not happen for minutes.
python-sat has no way to set K. So it is set in the solver's own memory, along with the factor R
that puts restarts off. That is done only to a solver that is being abandoned.

K and R are neighbouring doubles near the start of the solver, and are found there by their default
values. Where they are not found, nothing is written.
"""

import ctypes
from itertools import pairwise

_DEFAULTS = 0.8, 1.4  # of K and R
_SEARCHED = 32  # doubles; a solver is several times as large
_HUGE = 1e9

_address_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def force_restart(handle: object) -> None:
    """Make a running Glucose restart within fifty conflicts. `handle` is python-sat's capsule."""
    fields = (ctypes.c_double * _SEARCHED).from_address(_address_in(handle, None))
    for index, pair in enumerate(pairwise(fields)):
        if pair == _DEFAULTS:
            fields[index] = fields[index + 1] = _HUGE
            return
