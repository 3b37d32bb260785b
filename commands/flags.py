"""The arguments that several commands share, and the values that flags take."""

from __future__ import annotations

import re
from argparse import ArgumentTypeError, BooleanOptionalAction
from typing import Any

from ..core import validate
from ..core.limits import BATCH_MEMORY, BATCH_TIMEOUT
from ..encoder.options import ENCODING_OPTIONS
from ..errors import InputError
from ..solvers.options import OPTIONS

PUZZLE = "a file, a link, a game ID, or - for standard input"


class Flags:
    """Adds arguments to a command, or to a group of its arguments."""

    def __init__(self, parser: Any) -> None:
        self._parser = parser

    def value(self, names: str, metavar: str, help: str | None = None, **settings: Any) -> None:
        """An operand, or a flag that takes a value. Spaces part the `names` of one flag."""
        self._parser.add_argument(*names.split(), metavar=metavar, help=help, **settings)

    def input(self, names: str, metavar: str, help: str | None = None, **settings: Any) -> None:
        """An argument that names files or folders to read. No output will replace those."""
        added = self._parser.add_argument(*names.split(), metavar=metavar, help=help, **settings)
        self._parser.set_defaults(inputs=[*(self._parser.get_default("inputs") or ()), added.dest])

    def flag(self, name: str, help: str, action: Any = "store_true", **settings: Any) -> None:
        """A switch, unless `action` says otherwise."""
        self._parser.add_argument(name, help=help, action=action, **settings)

    def one_of(self) -> Flags:
        return Flags(self._parser.add_mutually_exclusive_group())

    def section(self, title: str) -> Flags:
        return Flags(self._parser.add_argument_group(title))

    # ---- What several commands share

    def puzzle(self) -> None:
        self.input("puzzle", "PUZZLE", PUZZLE)
        self.reading()

    def reading(self, name: bool = True) -> None:
        group = self.section("reading")
        group.value("--format", "F", "the input's format (default: detect it)")
        group.value("--kind", "K", "read the input as this kind; pass over others")
        group.flag("--ignore-drawings", "pass over f-puzzles drawings of no known constraint")
        if name:
            group.value("--name", "NAME", "pick one puzzle from a file of many")

    def output(self, help: str = "default: standard output") -> None:
        self.value("-o --output", "FILE", help)

    def target(self) -> None:
        targets = (
            "json, jsonl, grid, puzzlink, fpuzzles, sudokupad, non, xml, singles, prolog, "
            "battleships, dzn, svg or png"
        )
        self.value("--to", "FORMAT", f"{targets} (default: by -o's extension)")

    def json(self) -> None:
        self.flag("--json", "print JSON")

    def limit(self, default: int) -> None:
        group, words = self.one_of(), f"stop after N solutions (default: {default})"
        group.value("--limit", "N", words, type=positive, default=str(default))
        group.flag("--all", "find all", "store_const", dest="limit", const=None)

    def timeout(self, default: float | None = None) -> None:
        words = f"seconds for each puzzle (default: {default or 'no limit'})"
        self.value("--timeout", "S", words, type=seconds, default=default)

    def jobs(self, help: str = "share the search among N processes (default: 1)") -> None:
        self.value("--jobs", "N", help, type=positive)

    def encoding(self, action: str = "store") -> None:
        group = self.section("encoding (see: pencilsat encodings)")
        for name in ENCODING_OPTIONS:
            group._option(name, action)

    def search(self, action: str = "store") -> None:
        group = self.section("solver (see: pencilsat solvers)")
        words = "a back end, portfolio, or 'exec:COMMAND' (default: chosen for the puzzle)"
        group.value("--solver", "NAME", words, action=action)
        for name in OPTIONS:
            if name not in ENCODING_OPTIONS:
                group._option(name, action)
        self.encoding(action)

    def _option(self, name: str, action: str) -> None:
        """The flag for one of the library's keyword options."""
        takes, words, _ = OPTIONS[name]
        if takes:
            action = "append" if takes == "NAMES" else action
            self.value(f"--{name}", takes, words, action=action, type=int if takes == "N" else str)
        else:
            self.flag(f"--{name}", words, BooleanOptionalAction)

    def options_of_kinds(self) -> None:
        """Each kind's own options. They are added when they are needed, which loads every kind."""
        self._parser.set_defaults(kind_options=[])

    def ranking(self) -> None:
        words, choices = (
            "wall time (the default), CPU time, conflicts or lazy cuts",
            ("wall", "cpu", "conflicts", "cuts"),
        )
        self.flag("--rank-by", words, "store", choices=choices, default="wall")

    def runs(self, output: str) -> None:
        self.input("paths", "PATH", "files and folders, in any mix of formats", nargs="+")
        self.value("-o --output", output, required=True)
        self.value("--csv", "FILE", "also export the rows")
        self.limit(2)
        self.timeout(BATCH_TIMEOUT)
        words = f"MiB for each puzzle (default: {BATCH_MEMORY})"
        self.value("--memory", "MIB", words, type=positive, default=BATCH_MEMORY)
        self.jobs("local workers (default: one a core)")
        self.value("--scheduler", "ADDRESS", "run on this Dask cluster instead")
        self.reading(name=False)


def positive(text: str) -> int:
    """A whole number from 1 up."""
    try:
        return validate.positive(text)
    except InputError as error:
        raise ArgumentTypeError(error.cause) from None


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


def sizes(text: str) -> list[tuple[int, int]]:
    """Several, with commas between."""
    return [size(each.strip()) for each in text.split(",")]
