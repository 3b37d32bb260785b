"""Output. Answers go to standard output; messages and progress go to standard error.

rich is imported only for a terminal, since it takes longer to load than most puzzles to solve.
"""

from __future__ import annotations

import errno
import json
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from time import perf_counter
from typing import TYPE_CHECKING, TextIO

from ..core.limits import HUGE_BOARD
from ..core.output import Output
from ..errors import BackendError, OptionError, PencilsatError
from ..views.picture import Picture
from ..views.terminal import coloured, printable
from . import Exit

if TYPE_CHECKING:
    from rich.console import Console
    from rich.live import Live

    from ..core.puzzle import Puzzle
    from ..views.tables import Table

_QUIET_SECONDS = 0.7  # a search this short needs no progress display
#: Set once nobody reads standard output any more.
reader_left = threading.Event()
_lock = threading.RLock()
_shown: list[Live] = []


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and stream.encoding.lower().startswith("utf")


@cache
def _console(stderr: bool) -> Console:
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


@contextmanager
def _clear_screen() -> Iterator[None]:
    """Take the progress display away. It comes back by itself."""
    with _lock:
        while _shown:
            _shown.pop().stop()
        yield


@contextmanager
def _answering() -> Iterator[None]:
    """Once the reader, such as `head`, has had enough, the rest is dropped and the work goes on.

    So files that were asked for are still written, and the exit status stays true.
    """
    with _clear_screen():
        try:
            yield
        except OSError as error:
            if not is_closed_pipe(error):
                raise
            silence(sys.stdout)
            reader_left.set()


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed for lack of a reader. Windows calls that an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None and error.winerror is None
    return isinstance(error, BrokenPipeError)


def silence(stream: TextIO) -> None:
    """Send a stream nowhere. Python would try to flush it once more as it exits, and fail again."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(*lines: str) -> None:
    """Print lines, in which a user's text can do nothing but show."""
    with _answering():
        for line in lines:
            print(printable(line), flush=True)


def say_json(value: object) -> None:
    """Print a value as one line of JSON."""
    write([json.dumps(value), "\n"])


def note(text: str) -> None:
    """Print a message."""
    remark(f"pencilsat: {printable(text)}")


def remark(text: str) -> None:
    """Print text among the messages. One that cannot be written changes no answer and no status."""
    with _clear_screen():
        try:
            print(text, file=sys.stderr, flush=True)
        except OSError:
            silence(sys.stderr)


def complain(error: PencilsatError) -> Exit:
    """Print an error, and return the status that it calls for."""
    note(f"error: {error}")
    return Exit.BACK_END if isinstance(error, BackendError) else Exit.BAD_INPUT


def write(chunks: Iterable[str], output: Output | None = None, is_complete: bool = True) -> None:
    """Write text as it is, to a file or else to standard output."""
    if output is None:
        with _answering():
            sys.stdout.writelines(chunks)
            sys.stdout.flush()
    else:
        with output.open(is_complete) as stream:
            stream.writelines(chunks)


def save(content: str | bytes, output: Output | None = None, is_complete: bool = True) -> None:
    """Write a text or an image, to a file or else to standard output."""
    if output:
        output.write(content, is_complete)
    elif isinstance(content, str):
        write([content])
    elif sys.stdout.isatty():
        raise OptionError("an image is not for a terminal; name a file with -o")
    else:
        with _answering():
            sys.stdout.buffer.write(content)


def is_drawable(puzzle: Puzzle) -> bool:
    """Whether a board is worth a picture. A huge one fits no screen, and takes seconds to draw."""
    return puzzle.height * puzzle.width <= HUGE_BOARD


def draw(picture: Picture, aside: bool = False) -> None:
    """Show a grid; `aside`, among the messages."""
    is_fancy = _is_terminal(sys.stderr if aside else sys.stdout)
    with _answering():
        if is_fancy and (not picture.palette or _has_colours(_console(aside))):
            _console(aside).print(coloured(picture), soft_wrap=True)
        elif aside:
            remark(picture.text())
        else:
            print(picture.text(), flush=True)


def _has_colours(console: Console) -> bool:
    return console.color_system is not None and not console.no_color


def doubt_reading(puzzle: Puzzle) -> None:
    """After "no solution": show a puzzle whose reading was a guess, which may be the fault."""
    if puzzle.guessed_format or puzzle.assumptions:
        guess = f"format was guessed to be {puzzle.guessed_format}"
        reason = guess if puzzle.guessed_format else "reading rests on an assumption"
        note(f"{puzzle.name} has no solution, but its {reason}. This is the {puzzle.kind} as read:")
        remark(str(puzzle))


def tabulate(tables: Iterable[Table]) -> None:
    """Show tables."""
    with _answering():
        for table in tables:
            if _is_terminal(sys.stdout):
                _console(False).print(table.for_terminal())
            else:
                print(table.text() + "\n", flush=True)


@contextmanager
def progress(
    describe: Callable[[], str], fraction: Callable[[], float] | None = None
) -> Iterator[None]:
    """While the block runs long, show on a terminal what `describe` says, and a bar if known."""
    if not _is_terminal(sys.stderr):
        yield
        return
    start, finished = perf_counter(), threading.Event()

    def refresh() -> None:
        pause = _QUIET_SECONDS
        while not finished.wait(pause):
            pause = 0.15
            text = f"{printable(describe())}, {perf_counter() - start:.0f} s"
            with _lock:
                _show_progress(text, fraction() if fraction else None)

    thread = threading.Thread(target=refresh, daemon=True)
    with suppress(RuntimeError):  # with no room for a thread, the work goes on unseen
        thread.start()
    try:
        yield
    finally:
        finished.set()
        if thread.is_alive():
            thread.join()
        with _clear_screen():
            pass


@contextmanager
def counting(what: str) -> Iterator[Callable[[int, int], None]]:
    """Progress through many things. The block is given the library's `progress` callback."""
    done = total = 0

    def update(now_done: int, now_total: int) -> None:
        nonlocal done, total
        done, total = now_done, now_total

    with progress(lambda: f"{done:,} of {total:,} {what}", lambda: done / max(total, 1)):
        yield update


def _show_progress(text: str, fraction: float | None) -> None:
    from rich.live import Live
    from rich.progress_bar import ProgressBar
    from rich.table import Table
    from rich.text import Text

    if not _shown:
        live = Live(
            console=_console(True),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        live.start()
        _shown.append(live)
    bar = ProgressBar(total=None if fraction is None else 1, completed=fraction or 0, width=20)
    line = Table.grid(padding=(0, 1))
    line.add_row(bar, Text(text, no_wrap=True))
    _shown[0].update(line, refresh=True)
