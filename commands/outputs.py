"""The commands' outputs: what their names ask for."""

import os
from collections.abc import Sequence

from ..core.output import Output
from ..errors import OptionError

HTML = (".html", ".htm")
SVG = (".svg", ".xml", *HTML)


def file(path: str | None, command: str, extensions: Sequence[str]) -> Output | None:
    """The output that a flag names, or None for standard output."""
    return Output(path, command, extensions) if path and path != "-" else None


def table(path: str | None, command: str) -> Output | None:
    """The output that `--csv` names, or None for standard output."""
    return Output.table(path, command) if path and path != "-" else None


def refuse_one_name(*paths: str | None) -> None:
    """Refuse to write two outputs to one file."""
    named = [os.path.realpath(path) for path in paths if path and path != "-"]
    for path in named:
        if named.count(path) > 1:
            raise OptionError(f"{path}: two outputs name the same file")
