"""The arguments that several commands share, and the values that flags take."""

from __future__ import annotations

import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from typing import Any

from ..core.limits import BATCH_MEMORY, BATCH_TIMEOUT
from ..encoder.options import ENCODING_OPTIONS
from ..solvers.options import OPTIONS

PUZZLE = "a file, a puzz.link address, a game ID, or - for standard input"


def add_puzzle(parser: ArgumentParser) -> None:
    """One puzzle, and how to read it."""
    parser.add_argument("puzzle", metavar="PUZZLE", help=PUZZLE)
    add_reading(parser)


def add_reading(parser: ArgumentParser, name: bool = True) -> None:
    """How to read the input."""
    group = parser.add_argument_group("reading")
    group.add_argument("--format", metavar="F", help="the input's format (default: detect it)")
    group.add_argument("--kind", metavar="K", help="read the input as this kind; pass over others")
    if name:
        group.add_argument("--name", help="pick one puzzle from a file of many")


def add_output(parser: ArgumentParser) -> None:
    """A file to write."""
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")


def add_target(parser: ArgumentParser) -> None:
    """The format of puzzles that are written."""
    targets = "json, jsonl, puzzlink, non, xml, singles, prolog, battleships or svg"
    parser.add_argument("--to", metavar="FORMAT", help=f"{targets} (default: by -o's extension)")


def add_json(parser: ArgumentParser) -> None:
    """JSON in the place of text."""
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_limit(parser: ArgumentParser, default: int) -> None:
    """How many solutions to find."""
    group = parser.add_mutually_exclusive_group()
    words = f"stop after N solutions (default: {default})"
    group.add_argument("--limit", type=positive, default=str(default), metavar="N", help=words)
    group.add_argument("--all", dest="limit", action="store_const", const=None, help="find all")


def add_timeout(parser: ArgumentParser, default: float | None = None) -> None:
    """A time limit."""
    words = f"seconds for each puzzle (default: {default or 'no limit'})"
    parser.add_argument("--timeout", type=seconds, default=default, metavar="S", help=words)


def add_jobs(parser: ArgumentParser) -> None:
    """Processes for one search."""
    words = "share the search among N processes (default: 1)"
    parser.add_argument("--jobs", type=positive, metavar="N", help=words)


def add_encoding(parser: ArgumentParser, action: str = "store") -> None:
    """The encoding switches."""
    group = parser.add_argument_group("encoding (see: pencilsat encodings)")
    for name in ENCODING_OPTIONS:
        _option(group, name, action)


def add_search(parser: ArgumentParser, action: str = "store") -> None:
    """The solver, its options and the encoding switches."""
    group = parser.add_argument_group("solver (see: pencilsat solvers)")
    words = "a back end, portfolio, or 'exec:COMMAND' (default: chosen for the puzzle)"
    group.add_argument("--solver", action=action, metavar="NAME", help=words)
    for name in OPTIONS:
        if name not in ENCODING_OPTIONS:
            _option(group, name, action)
    add_encoding(parser, action)


def _option(group: Any, name: str, action: str) -> None:
    """The flag for one of the library's keyword options."""
    takes, words, _ = OPTIONS[name]
    if not takes:
        group.add_argument(f"--{name}", action=BooleanOptionalAction, help=words)
        return
    action, convert = "append" if takes == "NAMES" else action, int if takes == "N" else str
    group.add_argument(f"--{name}", action=action, type=convert, metavar=takes, help=words)


def add_runs(parser: ArgumentParser, output: str) -> None:
    """What `batch` and `compare` share."""
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="files and folders, in any mix of formats")
    add("-o", "--output", required=True, metavar=output)
    add("--csv", metavar="FILE", help="also export the rows")
    add_limit(parser, 2)
    add_timeout(parser, BATCH_TIMEOUT)
    words = f"MiB for each puzzle (default: {BATCH_MEMORY})"
    add("--memory", type=positive, default=BATCH_MEMORY, metavar="MIB", help=words)
    add("--jobs", type=positive, metavar="N", help="local workers (default: one a core)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster instead")
    add_reading(parser, name=False)


def positive(text: str) -> int:
    """A whole number from 1 up."""
    if not re.fullmatch(r"0*[1-9][0-9]{0,17}", text):
        raise ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def seconds(text: str) -> float:
    """A time, which may be `inf`."""
    if not re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?|inf", text):
        raise ArgumentTypeError(f"expected a number of seconds, not {text!r}")
    return float(text)


def size(text: str) -> tuple[int, int]:
    """A height and a width, or one side of a square."""
    if not (match := re.fullmatch(r"([0-9]{1,10})(?:[xX]([0-9]{1,10}))?", text)):
        raise ArgumentTypeError(f"expected a height and a width such as 10x12, not {text!r}")
    return int(match[1]), int(match[2] or match[1])


def fleet(text: str) -> list[Any]:
    """Lengths, shapes whose rows are parted by `/`, and the names of fleets."""
    from ..puzzles.battleships.polyominoes import NAMED_FLEETS, ships_in

    ships: list[Any] = []
    for word in text.replace(",", " ").split():
        if re.fullmatch(r"[#./]*#[#./]*", word):
            ships.append(word.split("/"))
        else:
            ships += ships_in(word) if word in NAMED_FLEETS else [positive(word)]
    return ships
