"""Running the command that the arguments name, and turning each failure into its exit status."""

import gc
import io
import os
import sys
import warnings
from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import Any

from ..core.memory import rarely_collecting
from ..core.output import given
from ..core.process.stopping import TimeUp
from ..core.registry import PLUGIN_FILES, resolve
from ..errors import PencilsatError, naming_flags, unexpected
from ..formats.fpuzzles import ignoring_drawings
from . import Exit, screen
from .arguments import make_parser
from .plugins import run_plugin


@naming_flags()
def dispatch(argv: Sequence[str] | None) -> int:
    """Run one command and return its exit status."""
    screen.reader_left.clear()
    PLUGIN_FILES.clear()
    sys.stdout, sys.stderr = (x or open(os.devnull, "w") for x in (sys.stdout, sys.stderr))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace", newline="\n")
    warnings.showwarning = lambda message, *_, **__: screen.note(f"warning: {message}")
    words = sys.argv[1:] if argv is None else argv
    if argv is None and sys.platform == "win32":
        words = [each for word in words for each in _expanded(word)]
    try:
        arguments = make_parser(*words[:1]).parse_args(words)
    except PencilsatError as error:  # from a plug-in, which was run for the options of its kind
        return screen.complain(error)
    finally:
        screen.write([])  # flushes any help, whose reader may have left
    if argv is None:  # a process of its own, which need not search its modules for garbage
        gc.freeze()
        sys.unraisablehook = _on_unraisable
    try:
        for path in arguments.plugin:
            run_plugin(path)
        drawings = ignoring_drawings(getattr(arguments, "ignore_drawings", False))
        with given(_inputs_of(arguments)), drawings, rarely_collecting():
            status: int = resolve(f".commands.{arguments.run}")(arguments)
        sys.stdout.flush()
        return status
    except PencilsatError as error:
        return screen.complain(error)
    except KeyboardInterrupt:
        screen.note("interrupted")
        return Exit.INTERRUPTED
    except (TimeoutError, MemoryError) as error:
        screen.note("the time ran out" if isinstance(error, TimeoutError) else "memory ran out")
        return Exit.LIMIT
    except OSError as error:
        screen.silence(sys.stdout)
        if screen.is_closed_pipe(error):  # the reader, such as `head`, has had enough
            return Exit.OK
        screen.note(f"error: {error}")
        return Exit.BAD_INPUT
    except BaseException as error:  # also a Rust panic, or a plug-in that calls `exit`
        return screen.complain(unexpected(error))


def _inputs_of(arguments: Namespace) -> Iterator[str | None]:
    for name in arguments.inputs:
        value = getattr(arguments, name)
        yield from value if isinstance(value, list) else [value]


def _on_unraisable(failure: Any) -> None:
    """Python cannot raise what happens while it frees an object, and would print a traceback.

    Lack of memory, a time limit and Ctrl-C can all strike there. The work itself reports them.
    """
    if not isinstance(failure.exc_value, MemoryError | TimeUp | KeyboardInterrupt):
        sys.__unraisablehook__(failure)


def _expanded(word: str) -> list[str]:
    """The files that `*` and `?` match, or else the word. Windows' shells leave that to us."""
    from glob import glob

    matches = sorted(glob(word.replace("[", "[[]"))) if "*" in word or "?" in word else []
    if "*" in word and not matches:  # an address has a `?` too
        screen.note(f"warning: no file matches {word}")
    return matches or [word]
