"""Every command's arguments and help."""

from __future__ import annotations

import warnings
from argparse import (
    Action,
    ArgumentParser,
    BooleanOptionalAction,
    Namespace,
    RawDescriptionHelpFormatter,
)
from functools import partial
from typing import Any, NoReturn

from ..version import VERSION
from ..views.terminal import printable
from . import flags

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
        description="Solve Snake, Nonogram, Battleships, Hitori, Sudoku and more with SAT.",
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
        words = "run this Python file first, so that it can register its parts"
        added.add_argument("--plugin", action="append", default=[], metavar="FILE.py", help=words)
        added.set_defaults(run=run)
        return added

    for add in (_solving, _files, _analysis, _laboratory):
        add(command)
        if wanted in commands.choices:
            break
    return parser


def _solving(command: Any) -> None:
    p = command(
        "solve:solve",
        "find the solutions of puzzles",
        "heart.non",
        "puzzles.pl --name p7x7 --all",
        "week3.csv --limit 2 --json",
        "hard.json --solver portfolio --timeout 60",
    )
    p.add_argument("puzzles", nargs="+", metavar="PUZZLE", help=flags.PUZZLE)
    flags.add_limit(p, 10)
    flags.add_timeout(p)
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
    flags.add_jobs(p)
    flags.add_reading(p)
    flags.add_search(p)

    p = command("listing:kinds", "list the kinds of puzzle, with their rules", "", "--json")
    flags.add_json(p)
    p = command("listing:solvers", "list the back ends and their abilities", "", "--json")
    flags.add_json(p)
    p = command("listing:encodings", "list the encodings", "", "--json")
    flags.add_json(p)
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
    p.add_argument("paths", nargs="+", metavar="PATH", help=f"a folder, {flags.PUZZLE}")
    words = "a file, or for several puzzles a folder (default: standard output)"
    p.add_argument("-o", "--output", metavar="FILE", help=words)
    words = "dimacs, opb, smt2, lp or mzn (default: by -o's extension, or else dimacs)"
    p.add_argument("--to", metavar="TARGET", help=words)
    p.add_argument("--compress", choices=("gz", "xz"), help="default: by -o's extension")
    p.add_argument("--names", action="store_true", help="put variables and constraints into words")
    p.add_argument("--seed", type=int, metavar="N", help="shuffle clauses and helper variables")
    flags.add_reading(p)
    flags.add_encoding(p)

    p = command("exporting:decode", "check and draw another solver's model", "heart.cnf heart.out")
    p.add_argument("cnf", metavar="FORMULA", help="a file that encode wrote")
    p.add_argument("model", metavar="MODEL", help="the solver's output, or - for standard input")
    flags.add_json(p)

    p = command("files:check", "check a solution against the rules", "heart.non mine.txt", "a.pl")
    flags.add_puzzle(p)
    p.add_argument(
        "solution",
        nargs="?",
        metavar="SOLUTION",
        help="a grid of # and . with ? for open cells, or a customary form; without it, judge the "
        "file's own solutions",
    )
    flags.add_timeout(p)

    p = command(
        "files:convert",
        "write puzzles in another format",
        "heart.non --to puzzlink",
        "boards.txt --to json -o boards.json",
        "heart.non -o heart.svg",
    )
    flags.add_puzzle(p)
    flags.add_target(p)
    flags.add_output(p)


def _analysis(command: Any) -> None:
    p = command(
        "steps:steps",
        "solve as a person would, give a hint, or grade a puzzle",
        "heart.non",
        "heart.non --from mine.txt --limit 1",
        "heart.non --html walk.html",
    )
    flags.add_puzzle(p)
    words = "go on from this half-solved grid, which has ? for open cells"
    p.add_argument("--from", dest="start", metavar="GRID", help=words)
    p.add_argument(
        "--limit", type=flags.positive, metavar="N", help="stop after N steps; 1 is a hint"
    )
    flags.add_timeout(p)
    flags.add_json(p)
    p.add_argument("--html", metavar="FILE", help="write a page to walk through instead")
    words = "draw the board after each step (the default), or not"
    p.add_argument("--boards", action=BooleanOptionalAction, help=words)

    p = command(
        "analysis:explain",
        "say why a puzzle has no solution or several, or which clues are spare",
        "broken.json",
        "ambiguous.json -o mended.json",
    )
    flags.add_puzzle(p)
    flags.add_timeout(p)
    flags.add_json(p)
    p.add_argument("-o", "--output", metavar="FILE", help="save the puzzle, made unique")
    flags.add_target(p)
    p.add_argument("--svg", metavar="FILE", help="also draw the explanation in this file")

    p = command("analysis:count", "print the number of solutions", "board.json --timeout 60")
    flags.add_puzzle(p)
    flags.add_timeout(p)
    p.add_argument(
        "--method",
        choices=("auto", "list", "ganak"),
        default="auto",
        help="list the solutions, count models with pyganak, or race both (the default)",
    )
    flags.add_jobs(p)
    p.add_argument("--scheduler", metavar="ADDRESS", help="share it on this Dask cluster instead")
    flags.add_search(p)

    p = command(
        "audit:audit",
        "say whether the models of your own CNF are exactly a puzzle's solutions",
        "heart.non mine.cnf",
        "heart.non mine.cnf --map cells.txt --json",
    )
    flags.add_puzzle(p)
    p.add_argument("cnf", metavar="MINE.cnf", help="a DIMACS file, or - for standard input")
    words = "your cells' variables, as a grid or as lines of 'row col variable' (default: 1, 2, "
    p.add_argument("--map", metavar="FILE", help=words + "3 and so on, row by row)")
    flags.add_timeout(p)
    flags.add_json(p)

    p = command("analysis:prove", "certify all of a puzzle's solutions", "heart.non -o proof")
    flags.add_puzzle(p)
    p.add_argument("-o", "--output", required=True, metavar="FOLDER")
    flags.add_timeout(p)

    p = command("analysis:verify", "check a certificate, with no SAT search", "proof")
    p.add_argument("folder", metavar="FOLDER")
    flags.add_timeout(p)

    p = command(
        "analysis:generate",
        "make puzzles that are proved unique",
        "hitori --size 12x12 --seed 1",
        "battleships --size 8x10 --fleet 4,3,2,2,1 --minimal",
        "nonogram --size 30x30 --density 0.45 --solvable-only --count 20",
        "nonogram --picture cat.png --size 25x20 --colors 3",
        "snake --size 8x8 --difficulty easy",
    )
    p.add_argument("kind", metavar="KIND", help="see: pencilsat kinds")
    p.add_argument("--size", type=flags.size, metavar="HxW", help="height and width")
    p.add_argument(
        "--seed", type=int, metavar="N", help="the first puzzle's seed (default: random)"
    )
    p.add_argument(
        "--count", type=flags.positive, default=1, metavar="N", help="with seeds counting up"
    )
    words = "Battleships: lengths, shapes such as ##/#., tetrominoes or pentominoes"
    p.add_argument("--fleet", type=flags.fleet, metavar="4,3,3", help=words)
    p.add_argument("--length", type=flags.positive, metavar="N", help="Snake: its number of cells")
    words = "Nonogram: in so many colours (color-nonogram has 3 by default)"
    p.add_argument("--colors", "--colours", type=flags.positive, metavar="N", help=words)
    p.add_argument("--density", type=float, metavar="P", help="Nonogram: random cells, not blobs")
    words = "Nonogram: make it from a text grid or an image, scaled to any --size"
    p.add_argument("--picture", metavar="FILE", help=words)
    p.add_argument(
        "--variant", metavar="NAMES", help="Sudoku: jigsaw, diagonal, killer, or several"
    )
    words = "aim at easy, medium, hard or extreme, as steps grades it"
    p.add_argument("--difficulty", metavar="GRADE", help=words)
    effort = p.add_mutually_exclusive_group()
    effort.add_argument("--minimal", action="store_true", help="remove every clue that can go")
    effort.add_argument("--solvable-only", action="store_true", help="do not make it unique")
    flags.add_timeout(p)
    flags.add_output(p)
    flags.add_target(p)


def _laboratory(command: Any) -> None:
    p = command(
        "laboratory:batch",
        "solve folders of puzzles on all cores; run it again to resume",
        "puzzles -o results.jsonl --timeout 10",
        "puzzles -o results.jsonl --scheduler tcp://127.0.0.1:8786",
    )
    flags.add_runs(p, "RESULTS.jsonl")
    p.add_argument("--solutions", action="store_true", help="keep the solutions in the rows")
    flags.add_search(p)

    p = command(
        "laboratory:compare",
        "run puzzles under every combination of the solvers, encodings and seeds given",
        "puzzles --solver glucose4 --solver clingo -o study",
        "puzzles --connectivity lazy --connectivity eager --repeats 3 -o study",
    )
    flags.add_runs(p, "FOLDER")
    p.add_argument("--repeats", type=flags.positive, default=1, metavar="N", help="runs of each")
    flags.add_search(p, action="append")

    p = command("laboratory:report", "rebuild a report without solving", "study/results.jsonl")
    p.add_argument("results", nargs="+", metavar="RESULTS.jsonl")
    p.add_argument("-o", "--output", metavar="FOLDER", help="default: beside the results")
    p.add_argument("--csv", metavar="FILE", help="also export the rows")
