"""Ending Python code at a time limit, wherever it is, in the way that Ctrl-C would.

A watchdog thread looks at the clock, so that the work need not. When the time is up, it raises
`TimeUp` in the working thread. That works from any thread and on any system, and costs a small
puzzle a few microseconds. The watchdog runs only while there is work to watch.

An exception cannot end a call into compiled code. A solver therefore names a way to stop it (see
`stopping.py`), and a child process of ours ends itself if the exception has no effect.
"""

from __future__ import annotations

import ctypes
import math
import os
import signal
import sys
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from time import perf_counter, sleep
from types import FrameType
from typing import TypeVar

from .stopping import STOPPERS, TimeUp

T = TypeVar("T")

#: The seconds past its limit after which a child process ends itself.
GRACE = 0.4

_LOOK = 0.02  # seconds between the watchdog's looks at the clock
_RING_AGAIN = 0.5  # seconds, in case something has swallowed the exception
_LONGEST_FUSE = 10**8  # seconds; the kernel refuses an endless timer

_is_expendable = False


def with_alarm(work: Generator[T, None, None], seconds: float) -> Generator[T, None, None]:
    """Yield the items of `work`, and raise `TimeoutError` once so many seconds have passed.

    `TimeUp` is raised only within `work`, never in the code that takes the items. Work that
    catches it may still yield what it was holding back, before it raises it again.
    """
    alarm = _Alarm(seconds)
    try:
        with _last_resort(seconds):
            while True:
                try:
                    item = alarm.advance(work)
                except StopIteration:
                    return
                yield item
    except TimeUp:
        if not alarm.has_rung:  # it is for an outer limit
            raise
        _watchdog.dismiss_if_idle()
        raise TimeoutError("the time limit was reached") from None
    finally:
        work.close()


class _Alarm:
    """One time limit. `thread` is the one that is doing the work, and None between two items."""

    def __init__(self, seconds: float) -> None:
        self.due = perf_counter() + seconds
        self.thread: int | None = None
        self.has_rung = False

    def advance(self, work: Generator[T, None, None]) -> T:
        """Run the work up to its next item, under the watchdog's eye."""
        is_overdue = perf_counter() >= self.due
        if is_overdue:
            self._note_ring()
        try:
            self.thread = threading.get_ident()
            _watchdog.watch(self)
            return work.throw(TimeUp) if is_overdue else next(work)
        finally:
            self.thread = None
            _watchdog.forget(self)

    def ring_if_due(self) -> None:
        """In the watchdog: raise `TimeUp` in the working thread, and wake that thread up."""
        thread = self.thread
        if thread is None or perf_counter() < self.due or _is_importing(thread):
            return
        self._note_ring()
        _raise_in_thread(thread, TimeUp)
        if stop := STOPPERS.get(thread):
            stop()
        if sys.platform != "win32" and thread == threading.main_thread().ident:
            signal.pthread_kill(thread, signal.SIGURG)

    def _note_ring(self) -> None:
        self.has_rung, self.due = True, perf_counter() + _RING_AGAIN


_raise_in_thread = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_ulong, ctypes.py_object)(
    ("PyThreadState_SetAsyncExc", ctypes.pythonapi)
)


def _is_importing(thread: int) -> bool:
    """Whether the work is within an import. NumPy, for one, is unusable after a broken one."""
    frame: FrameType | None = sys._current_frames().get(thread)
    while frame and frame.f_code is not _Alarm.advance.__code__:
        if frame.f_globals.get("__name__") == "importlib._bootstrap":
            return True
        frame = frame.f_back
    return False


class _Watchdog:
    """The thread that rings the alarms. It ends as soon as it finds none to watch."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._alarms: set[_Alarm] = set()
        self._thread: threading.Thread | None = None

    def watch(self, alarm: _Alarm) -> None:
        _let_signal_wake_main_thread()
        with self._lock:
            self._alarms.add(alarm)
            if self._thread is None:
                thread = threading.Thread(target=self._run, name="time limit", daemon=True)
                try:
                    thread.start()
                except RuntimeError:
                    raise MemoryError("there is no room for another thread") from None
                self._thread = thread

    def forget(self, alarm: _Alarm) -> None:
        """Stop watching. An alarm that is just being rung raises here at the latest."""
        with self._lock:
            self._alarms.discard(alarm)

    def alarms_of_this_thread(self) -> list[_Alarm]:
        with self._lock:
            return [each for each in self._alarms if each.thread == threading.get_ident()]

    def dismiss_if_idle(self) -> None:
        """Wait for the thread to end, so that work that has timed out leaves nothing behind."""
        with self._lock:
            thread = None if any(each.thread for each in self._alarms) else self._thread
        if thread:
            thread.join(5 * _LOOK)

    def _run(self) -> None:
        while True:
            sleep(_LOOK)
            with self._lock:
                self._alarms = {each for each in self._alarms if each.thread is not None}
                if not self._alarms:
                    self._thread = None
                    return
                for alarm in self._alarms:
                    alarm.ring_if_due()


_watchdog = _Watchdog()
_can_wake_main_thread = False


def _let_signal_wake_main_thread() -> None:
    """Handle SIGURG, which is otherwise ignored, so that it ends a `sleep` or a blocked read."""
    global _can_wake_main_thread
    if sys.platform == "win32" or _can_wake_main_thread:
        return
    if threading.current_thread() is threading.main_thread():
        _can_wake_main_thread = True
        if signal.getsignal(signal.SIGURG) == signal.SIG_DFL:
            signal.signal(signal.SIGURG, lambda number, frame: None)


# ---- What the work can say to its alarm


def is_on_the_clock() -> bool:
    """Whether the calling code runs under a time limit."""
    return bool(_watchdog.alarms_of_this_thread())


@contextmanager
def off_the_clock() -> Iterator[None]:
    """Let the block's time count against no limit. It is for loading a back end."""
    alarms = [(each, each.due - perf_counter()) for each in _watchdog.alarms_of_this_thread()]
    fuse = _set_fuse(0)
    try:
        for alarm, _ in alarms:
            alarm.due = math.inf
        yield
    finally:
        for alarm, remaining in alarms:
            alarm.due = perf_counter() + remaining
        _set_fuse(fuse)


# ---- In a child process


def become_expendable() -> None:
    """From now on, let the kernel end this process if some work overruns its limit by `GRACE`."""
    global _is_expendable
    _is_expendable = True
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, signal.SIG_DFL)


def is_expendable() -> bool:
    """Whether this process is a child whose parent makes up for its end."""
    return _is_expendable


def ended_by_its_limit(exit_code: int | None) -> bool:
    """Whether an expendable process ended because it overran a time limit."""
    return sys.platform != "win32" and exit_code == -signal.SIGALRM


@contextmanager
def _last_resort(seconds: float) -> Iterator[None]:
    outer = _set_fuse(0)
    _set_fuse(outer or min(seconds + GRACE, _LONGEST_FUSE))
    try:
        yield
    finally:
        if not outer:
            _set_fuse(0)


def _set_fuse(seconds: float) -> float:
    """Have an expendable process end in so many seconds, or with 0 never. Returns what was left."""
    if sys.platform != "win32" and _is_expendable:
        return signal.setitimer(signal.ITIMER_REAL, seconds)[0]
    return 0


def _start_afresh() -> None:
    """A forked process has no watchdog, and none of its parent's limits."""
    global _watchdog, _is_expendable
    _watchdog, _is_expendable = _Watchdog(), False


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_start_afresh)
