"""Windows' counterpart of a process group: a job object, which ends its members when it closes."""

import ctypes
import sys
from ctypes import wintypes

assert sys.platform == "win32"

_EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000
_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE


class Group:
    """A hold on the job of this name. When the last hold goes, even by a crash, the job ends."""

    def __init__(self, name: str) -> None:
        self._job = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, name)))
        # A JOBOBJECT_EXTENDED_LIMIT_INFORMATION, whose flags follow two 64-bit times.
        limits = (wintypes.DWORD * 36)(0, 0, 0, 0, _KILL_ON_CLOSE)
        size = ctypes.sizeof(limits)
        _checked(_kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, limits, size))

    def join(self) -> None:
        """Enter this process, with all that it will start, and let go of this hold."""
        _checked(_kernel.AssignProcessToJobObject(self._job, wintypes.HANDLE(-1)))
        self.close()

    def close(self) -> None:
        _kernel.CloseHandle(self._job)


def _checked(result: int) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
