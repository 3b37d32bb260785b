"""The errors that pencilsat raises on purpose. Each one's text is fit to show to a user."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager


class PencilsatError(Exception):
    """The base of every error below."""


class InputError(PencilsatError, ValueError):
    """A puzzle or file that cannot be read: where it is, and what is wrong with it."""

    def __init__(
        self,
        cause: str,
        line: int | None = None,
        source: str | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(cause, line, source, name)
        self.cause, self.line, self.source, self.name = cause, line, source, name

    def at(
        self, line: int | None = None, source: str | None = None, name: str | None = None
    ) -> InputError:
        """Return this error with the parts of its place that it did not know yet."""
        return type(self)(self.cause, self.line or line, self.source or source, self.name or name)

    def __str__(self) -> str:
        parts = (self.source, self.line and f"line {self.line}", self.name)
        place = ", ".join(part for part in parts if part)
        return f"{place}: {self.cause}" if place else self.cause


class NotAPuzzleError(InputError):
    """A file that resembles no puzzle format, such as a README."""


class OptionError(PencilsatError, ValueError):
    """An option, or a combination of options, that cannot work."""


class NotFoundError(OptionError):
    """The generator gave up on one seed. Another may do better."""


class BackendError(PencilsatError, RuntimeError):
    """A back end crashed, refused the work or gave a wrong answer."""


def quoted(value: object, most: int = 40) -> str:
    """A user's value as it should appear in a message: escaped, and never very long."""
    text = repr(value)
    return text if len(text) <= most else text[: most - 3] + "..."


def plural(number: int, noun: str) -> str:
    """A number with its noun, for messages."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


#: Whether messages are for the user of the command, who types flags, and not keywords.
_is_in_command = False


@contextmanager
def naming_flags() -> Iterator[None]:
    """Within the block, `option` names the command's flags."""
    global _is_in_command
    before, _is_in_command = _is_in_command, True
    try:
        yield
    finally:
        _is_in_command = before


def option(name: str, value: object = None) -> str:
    """Return an option as its user types it: `--kind tapa`, or in Python `kind='tapa'`."""
    if not _is_in_command:
        return f"{name}=" if value is None else f"{name}={value!r}"
    flag = f"--{name.replace('_', '-')}"
    return flag if value is None or value is True else f"{flag} {value}"


def either(for_command: str, for_python: str) -> str:
    """Return the words for the one who is asking, where more than an option's spelling differs."""
    return for_command if _is_in_command else for_python


def missing_extra(purpose: str, extra: str) -> OptionError:
    """The error for a feature whose optional dependency is not installed."""
    return OptionError(
        f"{purpose} needs the extra pencilsat[{extra}]; in the clone: pip install '.[{extra}]'"
    )


def unexpected(error: BaseException) -> BackendError:
    """The error for a fault in a solver, a plug-in or pencilsat itself, with where it arose."""
    where, theirs, trace = "", "", error.__traceback__
    while trace:
        module = str(trace.tb_frame.f_globals.get("__name__"))
        where, trace = f" (in {module}, line {trace.tb_lineno})", trace.tb_next
        if module.partition(".")[0] not in {"pencilsat", *sys.stdlib_module_names}:
            theirs = where  # a plug-in's own line tells its author most
    return BackendError(f"unexpected {type(error).__name__}: {error}{theirs or where}")
