"""Every command's arguments and help."""

from __future__ import annotations

import re
import warnings
from argparse import (
    Action,
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
    RawDescriptionHelpFormatter,
)
from functools import partial
from typing import Any, NoReturn

from ..core.limits import BATCH_MEMORY, BATCH_TIMEOUT
from ..encoder.options import ENCODING_OPTIONS
from ..solvers.options import OPTIONS
from ..version import VERSION
from ..views.terminal import printable

_OVERVIEW = """\
examples:
  pencilsat examples classics
  pencilsat solve classics/snake/p10x10.json
  pencilsat solve 'https://puzz.link/p?hitori/4/4/1114142333214213'
  pencilsat encode classics/nonogram/heart.json -o heart.cnf
  pencilsat COMMAND --help

exit status:
  0 done, 1 the answer is no, 2 bad input or usage, 3 a time or memory limit
  ended the work, 4 a back end failed, 130 interrupted"""
_PUZZLE = "a file, a puzz.link address, a game ID, or - for standard input"


class _Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # Asking the terminal for its width would cost every command an import of 3 ms.
        super().__init__(formatter_class=partial(RawDescriptionHelpFormatter, width=78), **settings)
        for name in (None, "store"):
            self.register("action", name, _StoreLast)

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


class _StoreLast(Action):
    """Of a flag that is given again, the last value counts, and the user is told so."""

    _earlier: object = None

    def __call__(
        self, _: object, arguments: Namespace, value: Any, flag: str | None = None
    ) -> None:
        if self._earlier not in (None, value):
            last, dropped = (_as_typed(each) for each in (value, self._earlier))
            warnings.warn(f"{flag} takes one value: {dropped} is dropped for {last}", stacklevel=1)
        self._earlier = value
        setattr(arguments, self.dest, value)


def _as_typed(value: object) -> str:
    if isinstance(value, tuple | list):  # a size or a fleet
        return ("x" if isinstance(value, tuple) else ",").join(map(str, value))
    return f"{value:g}" if isinstance(value, float) else str(value)


def make_parser(wanted: str | None = None) -> ArgumentParser:
    """The parser. The result's `run` names the function in `commands` that does the work.

    Each command takes a while to add, so those after the `wanted` one are left out.
    """
    parser = _Parser(
        prog="pencilsat",
        description="Solve Snake, Nonogram, Battleships and Hitori puzzles with SAT.",
        epilog=_OVERVIEW,
    )
    parser.add_argument("--version", action="version", version=f"pencilsat {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(run: str, summary: str, *examples: str) -> ArgumentParser:
        name = run.partition(":")[2]
        added = commands.add_parser(
            name,
            help=summary,
            description=summary[0].upper() + summary[1:] + ".",
            epilog="examples:" + "".join(f"\n  pencilsat {name} {e}".rstrip() for e in examples),
            allow_abbrev=False,  # a later flag must not make a script's short form ambiguous
        )
        added.set_defaults(run=run)
        return added

    for add in (_solving, _files, _analysis, _laboratory):
        add(command)
        if wanted in commands.choices:
            break
    return parser


def _solving(command: Any) -> None:
    p = command(
        "solving:solve",
        "find the solutions of puzzles",
        "heart.non",
        "puzzles.pl --name p7x7 --all",
        "week3.csv --limit 2 --json",
        "hard.json --solver portfolio --timeout 60",
    )
    p.add_argument("puzzles", nargs="+", metavar="PUZZLE", help=_PUZZLE)
    _limit(p, 10)
    _timeout(p)
    shape = p.add_mutually_exclusive_group()
    shape.add_argument("--json", action="store_true", help="print one line of JSON a puzzle")
    shape.add_argument(
        "--print",
        dest="style",
        choices=("picture", "grid", "customary"),
        default="picture",
        help="how to print a solution: with its clues, as # and ., or as its community does",
    )
    aim = p.add_mutually_exclusive_group()
    for word in ("most", "fewest"):
        words = f"only the solutions with the {word} filled cells"
        aim.add_argument(
            f"--{word}", dest="objective", action="store_const", const=word, help=words
        )
    p.add_argument("--svg", metavar="FILE", help="also draw the solutions in this file")
    p.add_argument("--stats", action="store_true", help="show times, sizes, calls and cuts")
    _jobs(p)
    _reading(p)
    _search(p)

    p = command("listing:solvers", "list the back ends and their abilities", "", "--json")
    _json(p)
    p = command("listing:encodings", "list the encodings", "", "--json")
    _json(p)
    p = command("listing:examples", "copy out the twenty classic puzzles", "classics")
    p.add_argument("folder", metavar="FOLDER")
    words = "also a colour nonogram, a fleet of shapes and a Snake with a length"
    p.add_argument("--variations", action="store_true", help=words)


def _files(command: Any) -> None:
    p = command(
        "exporting:encode",
        "write puzzles as DIMACS CNF, OPB, SMT-LIB, ASP or MiniZinc",
        "heart.non -o heart.cnf --names",
        "board.singles --to lp",
        "puzzles -o benchmarks --compress xz --seed 1",
    )
    p.add_argument("paths", nargs="+", metavar="PATH", help=f"a folder, {_PUZZLE}")
    words = "a file, or for several puzzles a folder (default: standard output)"
    p.add_argument("-o", "--output", metavar="FILE", help=words)
    words = "dimacs, opb, smt2, lp or mzn (default: by -o's extension, or else dimacs)"
    p.add_argument("--to", metavar="TARGET", help=words)
    p.add_argument("--compress", choices=("gz", "xz"), help="default: by -o's extension")
    p.add_argument("--names", action="store_true", help="put variables and constraints into words")
    p.add_argument("--seed", type=int, metavar="N", help="shuffle clauses and helper variables")
    _reading(p)
    _encoding(p)

    p = command("exporting:decode", "check and draw another solver's model", "heart.cnf heart.out")
    p.add_argument("cnf", metavar="FORMULA", help="a file that encode wrote")
    p.add_argument("model", metavar="MODEL", help="the solver's output, or - for standard input")
    _json(p)

    p = command("files:check", "check a solution against the rules", "heart.non mine.txt", "a.pl")
    _puzzle(p)
    p.add_argument(
        "solution",
        nargs="?",
        metavar="SOLUTION",
        help="a grid of # and . with ? for open cells, or a customary form; without it, judge the "
        "file's own solutions",
    )
    _timeout(p)

    p = command(
        "files:convert",
        "write puzzles in another format",
        "heart.non --to puzzlink",
        "boards.txt --to json -o boards.json",
        "heart.non -o heart.svg",
    )
    _puzzle(p)
    _target(p)
    _output(p)


def _analysis(command: Any) -> None:
    p = command(
        "reasoning:steps",
        "solve as a person would, give a hint, or grade a puzzle",
        "heart.non",
        "heart.non --from mine.txt --limit 1",
        "heart.non --html walk.html",
    )
    _puzzle(p)
    words = "go on from this half-solved grid, which has ? for open cells"
    p.add_argument("--from", dest="start", metavar="GRID", help=words)
    p.add_argument("--limit", type=_positive, metavar="N", help="stop after N steps; 1 is a hint")
    _timeout(p)
    _json(p)
    p.add_argument("--html", metavar="FILE", help="write a page to walk through instead")
    words = "draw the board after each step (the default), or not"
    p.add_argument("--boards", action=BooleanOptionalAction, help=words)

    p = command(
        "analysis:explain",
        "say why a puzzle has no solution or several, or which clues are spare",
        "broken.json",
        "ambiguous.json -o mended.json",
    )
    _puzzle(p)
    _timeout(p)
    _json(p)
    p.add_argument("-o", "--output", metavar="FILE", help="save the puzzle, made unique")
    _target(p)
    p.add_argument("--svg", metavar="FILE", help="also draw the explanation in this file")

    p = command("analysis:count", "print the number of solutions", "board.json --timeout 60")
    _puzzle(p)
    _timeout(p)
    p.add_argument(
        "--method",
        choices=("auto", "list", "ganak"),
        default="auto",
        help="list the solutions, count models with pyganak, or race both (the default)",
    )
    _jobs(p)
    p.add_argument("--scheduler", metavar="ADDRESS", help="share it on this Dask cluster instead")
    _search(p)

    p = command(
        "auditing:audit",
        "say whether the models of your own CNF are exactly a puzzle's solutions",
        "heart.non mine.cnf",
        "heart.non mine.cnf --map cells.txt --json",
    )
    _puzzle(p)
    p.add_argument("cnf", metavar="MINE.cnf", help="a DIMACS file, or - for standard input")
    words = "your cells' variables, as a grid or as lines of 'row col variable' (default: 1, 2, "
    p.add_argument("--map", metavar="FILE", help=words + "3 and so on, row by row)")
    _timeout(p)
    _json(p)

    p = command("analysis:prove", "certify all of a puzzle's solutions", "heart.non -o proof")
    _puzzle(p)
    p.add_argument("-o", "--output", required=True, metavar="FOLDER")
    _timeout(p)

    p = command("analysis:verify", "check a certificate, with no SAT search", "proof")
    p.add_argument("folder", metavar="FOLDER")
    _timeout(p)

    p = command(
        "analysis:generate",
        "make puzzles that are proved unique",
        "hitori --size 12x12 --seed 1",
        "battleships --size 8x10 --fleet 4,3,2,2,1 --minimal",
        "nonogram --size 30x30 --density 0.45 --solvable-only --count 20",
        "nonogram --picture cat.png --size 25x20 --colors 3",
        "snake --size 8x8 --difficulty easy",
    )
    p.add_argument(
        "kind", metavar="KIND", help="snake, nonogram, color-nonogram, battleships or hitori"
    )
    p.add_argument("--size", type=_size, metavar="HxW", help="height and width")
    p.add_argument(
        "--seed", type=int, metavar="N", help="the first puzzle's seed (default: random)"
    )
    p.add_argument("--count", type=_positive, default=1, metavar="N", help="with seeds counting up")
    words = "Battleships: lengths, shapes such as ##/#., tetrominoes or pentominoes"
    p.add_argument("--fleet", type=_fleet, metavar="4,3,3", help=words)
    p.add_argument("--length", type=_positive, metavar="N", help="Snake: its number of cells")
    words = "Nonogram: in so many colours (color-nonogram has 3 by default)"
    p.add_argument("--colors", "--colours", type=_positive, metavar="N", help=words)
    p.add_argument("--density", type=float, metavar="P", help="Nonogram: random cells, not blobs")
    words = "Nonogram: make it from a text grid or an image, scaled to any --size"
    p.add_argument("--picture", metavar="FILE", help=words)
    words = "aim at easy, medium, hard or extreme, as steps grades it"
    p.add_argument("--difficulty", metavar="GRADE", help=words)
    effort = p.add_mutually_exclusive_group()
    effort.add_argument("--minimal", action="store_true", help="remove every clue that can go")
    effort.add_argument("--solvable-only", action="store_true", help="do not make it unique")
    _timeout(p)
    _output(p)
    _target(p)


def _laboratory(command: Any) -> None:
    p = command(
        "laboratory:batch",
        "solve folders of puzzles on all cores; run it again to resume",
        "puzzles -o results.jsonl --timeout 10",
        "puzzles -o results.jsonl --scheduler tcp://127.0.0.1:8786",
    )
    _runs(p, "RESULTS.jsonl")
    p.add_argument("--solutions", action="store_true", help="keep the solutions in the rows")
    _search(p)

    p = command(
        "laboratory:compare",
        "run puzzles under every combination of the solvers, encodings and seeds given",
        "puzzles --solver glucose4 --solver clingo -o study",
        "puzzles --connectivity lazy --connectivity eager --repeats 3 -o study",
    )
    _runs(p, "FOLDER")
    p.add_argument("--repeats", type=_positive, default=1, metavar="N", help="runs of each")
    _search(p, action="append")

    p = command("laboratory:report", "rebuild a report without solving", "study/results.jsonl")
    p.add_argument("results", nargs="+", metavar="RESULTS.jsonl")
    p.add_argument("-o", "--output", metavar="FOLDER", help="default: beside the results")
    p.add_argument("--csv", metavar="FILE", help="also export the rows")


# ---- Arguments that several commands share


def _puzzle(parser: ArgumentParser) -> None:
    parser.add_argument("puzzle", metavar="PUZZLE", help=_PUZZLE)
    _reading(parser)


def _reading(parser: ArgumentParser, name: bool = True) -> None:
    group = parser.add_argument_group("reading")
    group.add_argument("--format", metavar="F", help="the input's format (default: detect it)")
    group.add_argument("--kind", metavar="K", help="read the input as this kind; pass over others")
    if name:
        group.add_argument("--name", help="pick one puzzle from a file of many")


def _output(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")


def _target(parser: ArgumentParser) -> None:
    targets = "json, jsonl, puzzlink, non, xml, singles, prolog, battleships or svg"
    parser.add_argument("--to", metavar="FORMAT", help=f"{targets} (default: by -o's extension)")


def _json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def _limit(parser: ArgumentParser, default: int) -> None:
    group = parser.add_mutually_exclusive_group()
    words = f"stop after N solutions (default: {default})"
    group.add_argument("--limit", type=_positive, default=str(default), metavar="N", help=words)
    group.add_argument("--all", dest="limit", action="store_const", const=None, help="find all")


def _timeout(parser: ArgumentParser, default: float | None = None) -> None:
    words = f"seconds for each puzzle (default: {default or 'no limit'})"
    parser.add_argument("--timeout", type=_seconds, default=default, metavar="S", help=words)


def _jobs(parser: ArgumentParser) -> None:
    words = "share the search among N processes (default: 1)"
    parser.add_argument("--jobs", type=_positive, metavar="N", help=words)


def _encoding(parser: ArgumentParser, action: str = "store") -> None:
    group = parser.add_argument_group("encoding (see: pencilsat encodings)")
    for name in ENCODING_OPTIONS:
        _option(group, name, action)


def _search(parser: ArgumentParser, action: str = "store") -> None:
    group = parser.add_argument_group("solver (see: pencilsat solvers)")
    words = "a back end, portfolio, or 'exec:COMMAND' (default: chosen for the puzzle)"
    group.add_argument("--solver", action=action, metavar="NAME", help=words)
    for name in OPTIONS:
        if name not in ENCODING_OPTIONS:
            _option(group, name, action)
    _encoding(parser, action)


def _option(group: Any, name: str, action: str) -> None:
    """The flag for one of the library's keyword options."""
    takes, words, _ = OPTIONS[name]
    if not takes:
        group.add_argument(f"--{name}", action=BooleanOptionalAction, help=words)
        return
    action, convert = "append" if takes == "NAMES" else action, int if takes == "N" else str
    group.add_argument(f"--{name}", action=action, type=convert, metavar=takes, help=words)


def _runs(parser: ArgumentParser, output: str) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="files and folders, in any mix of formats")
    add("-o", "--output", required=True, metavar=output)
    add("--csv", metavar="FILE", help="also export the rows")
    _limit(parser, 2)
    _timeout(parser, BATCH_TIMEOUT)
    words = f"MiB for each puzzle (default: {BATCH_MEMORY})"
    add("--memory", type=_positive, default=BATCH_MEMORY, metavar="MIB", help=words)
    add("--jobs", type=_positive, metavar="N", help="local workers (default: one a core)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster instead")
    _reading(parser, name=False)


def _positive(text: str) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,17}", text):
        raise ArgumentTypeError(f"expected a whole number from 1 up, not {text!r}")
    return int(text)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?|inf", text):
        raise ArgumentTypeError(f"expected a number of seconds, not {text!r}")
    return float(text)


def _size(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"([0-9]{1,10})(?:[xX]([0-9]{1,10}))?", text)):
        raise ArgumentTypeError(f"expected a height and a width such as 10x12, not {text!r}")
    return int(match[1]), int(match[2] or match[1])


def _fleet(text: str) -> list[Any]:
    from ..puzzles.battleships.polyominoes import NAMED_FLEETS, ships_in

    fleet: list[Any] = []
    for word in text.replace(",", " ").split():
        if re.fullmatch(r"[#./]*#[#./]*", word):
            fleet.append(word.split("/"))
        else:
            fleet += ships_in(word) if word in NAMED_FLEETS else [_positive(word)]
    return fleet
