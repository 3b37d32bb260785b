"""Every command's arguments and help."""

import argparse
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from ..version import VERSION
from ..views.terminal import printable
from .flags import PUZZLE, Flags, positive, seconds, sizes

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


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # Asking the terminal for its width would cost every command an import of 3 ms.
        formatter = partial(argparse.RawDescriptionHelpFormatter, width=78)
        super().__init__(formatter_class=formatter, **settings)
        for name in (None, "store"):
            self.register("action", name, _StoreLast)

    def parse_known_args(self, *arguments: Any, **settings: Any) -> Any:
        """Operands that may be left out are found after a flag too."""
        if self.get_default("kind_options") == []:
            from .kind_options import add_kind_options

            add_kind_options(self, arguments[0])
        parsed, rest = super().parse_known_args(*arguments, **settings)
        if self.get_default("files") is not None:
            parsed.files = [*parsed.files, *(x for x in rest if x == "-" or x[:1] != "-")]
            rest = [word for word in rest if word not in parsed.files]
        return parsed, rest

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


class _StoreLast(argparse.Action):
    """Of a flag that is given again, the last value counts, and the user is told so."""

    _earlier: object = None

    def __call__(
        self, _: object, arguments: argparse.Namespace, value: Any, flag: str | None = None
    ) -> None:
        if self._earlier not in (None, value):
            last, dropped = (_as_typed(each) for each in (value, self._earlier))
            warnings.warn(f"{flag} takes one value: {dropped} is dropped for {last}", stacklevel=1)
        self._earlier = value
        setattr(arguments, self.dest, value)


def _as_typed(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)


def make_parser(wanted: str | None = None) -> argparse.ArgumentParser:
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

    def command(run: str, summary: str, *examples: str) -> Flags:
        name = run.partition(":")[2]
        added = commands.add_parser(
            name,
            help=summary,
            description=summary[0].upper() + summary[1:] + ".",
            epilog="examples:" + "".join(f"\n  pencilsat {name} {e}".rstrip() for e in examples),
            allow_abbrev=False,  # a later flag must not make a script's short form ambiguous
        )
        words = "run this Python file first, so that it can register its parts"
        flags = Flags(added)
        flags.input("--plugin", "FILE.py", words, action="append", default=[])
        added.set_defaults(run=run)
        return flags

    for add in (_solving, _files, _analysis, _laboratory):
        add(command)
        if wanted in commands.choices:
            break
    return parser


def _solving(command: Callable[..., Flags]) -> None:
    p = command(
        "solve:solve",
        "find the solutions of puzzles",
        "heart.non",
        "puzzles.pl --name p7x7 --all",
        "week3.csv --limit 2 --json",
        "hard.json --solver portfolio --timeout 60",
    )
    p.input("puzzles", "PUZZLE", PUZZLE, nargs="+")
    p.limit(10)
    p.timeout()
    shape, styles = p.one_of(), ("picture", "grid", "customary")
    shape.flag("--json", "print one line of JSON a puzzle")
    words = "how to print a solution: with its clues, as # and ., or as its community does"
    shape.flag("--print", words, "store", dest="style", choices=styles, default="picture")
    aim = p.one_of()
    for word in ("most", "fewest"):
        words = f"only the solutions with the {word} filled cells"
        aim.flag(f"--{word}", words, "store_const", dest="objective", const=word)
    p.value("--svg", "FILE", "also draw the solutions in this file")
    p.flag("--stats", "show times, sizes, calls and cuts")
    p.jobs()
    p.reading()
    p.search()

    p = command(
        "trace:trace",
        "show each round of the lazy loop: the candidate, its pieces and the clauses against it",
        "snake.json",
        "board.singles --redundant none --svg rounds.svg",
    )
    p.puzzle()
    p.limit(10)
    p.timeout()
    p.flag("--json", "print one line of JSON a round")
    p.value("--svg", "FILE", "also draw the rounds in this file")
    p.search()

    command("listing:kinds", "list the kinds of puzzle, with their rules", "", "--json").json()
    command("listing:solvers", "list the back ends and their abilities", "", "--json").json()
    command("listing:encodings", "list the encodings", "", "--json").json()
    p = command("listing:examples", "copy out the twenty classic puzzles", "classics")
    p.value("folder", "FOLDER")
    p.flag("--variations", "also a colour nonogram, a fleet of shapes and a Snake with a length")


def _files(command: Callable[..., Flags]) -> None:
    p = command(
        "exporting:encode",
        "write puzzles as DIMACS CNF, OPB, SMT-LIB, ASP or MiniZinc",
        "heart.non -o heart.cnf --names",
        "board.singles --to lp",
        "puzzles -o benchmarks --compress xz --seed 1",
    )
    p.input("paths", "PATH", f"a folder, {PUZZLE}", nargs="+")
    p.output("a file, or for several puzzles a folder (default: standard output)")
    words = "dimacs, opb, smt2, lp or mzn (default: by -o's extension, or else dimacs)"
    p.value("--to", "TARGET", words)
    p.flag("--compress", "default: by -o's extension", "store", choices=("gz", "xz"))
    p.flag("--names", "put variables and constraints into words")
    p.flag("--stats", "also print the variables and clauses of each rule, on standard error")
    p.flag("--strict", "no DIMACS comment after the p line (for Sat4j); the full OPB header")
    p.value("--seed", "N", "shuffle clauses and helper variables", type=int)
    p.reading()
    p.encoding()

    p = command("exporting:decode", "check and draw another solver's model", "heart.cnf heart.out")
    p.input("cnf", "FORMULA", "a file that encode wrote")
    p.input("model", "MODEL", "the solver's output, or - for standard input")
    p.json()

    p = command(
        "files:check",
        "check a solution against the rules, or mark many",
        "heart.non mine.txt",
        "heart.non answers/ --csv marks.csv",
        "a.pl",
    )
    p.puzzle()
    words = "a grid of # and . with ? for open cells, a customary form, UNSAT, or a folder of them;"
    p.input("files", "ANSWER", f"{words} without any, judge the file's own", nargs="*", default=[])
    p.flag("--all", "each answer must list every solution once")
    p.json()
    p.value("--csv", "FILE", "also write the marks to this file")
    p.timeout()

    p = command(
        "files:convert",
        "write puzzles in another format",
        "heart.non --to puzzlink",
        "boards.txt --to json -o boards.json",
        "heart.non -o heart.svg",
        "boards.txt --to dzn -o data/",
    )
    p.puzzle()
    p.target()
    p.output("a file, or a folder for a file each (default: standard output)")
    p.flag("--no-caption", "draw no name above an SVG or a PNG", "store_false", dest="caption")


def _analysis(command: Callable[..., Flags]) -> None:
    p = command(
        "steps:steps",
        "solve as a person would, give a hint, or grade a puzzle",
        "heart.non",
        "heart.non --from mine.txt --limit 1",
        "heart.non --html steps.html",
        "puzzles/ --csv grades.csv",
    )
    p.input("puzzles", "PUZZLE", f"{PUZZLE}; of several, or a folder, the grades", nargs="+")
    p.reading()
    words = "go on from this half-solved grid, which has ? for open cells"
    p.input("--from", "GRID", words, dest="start")
    p.value("--limit", "N", "stop after N steps; 1 is a hint", type=positive)
    p.timeout()
    p.json()
    p.value("--html", "FILE", "write a page that shows one step at a time")
    p.value("--csv", "FILE", "write each puzzle's grade and score")
    words = "draw the board after each step (the default), or not"
    p.flag("--boards", words, argparse.BooleanOptionalAction)

    p = command(
        "analysis:explain",
        "say why a puzzle has no solution or several, or which clues are spare",
        "broken.json",
        "ambiguous.json -o unique.json",
    )
    p.puzzle()
    p.timeout()
    p.json()
    p.output("save the puzzle, made unique")
    p.target()
    p.value("--svg", "FILE", "also draw the explanation in this file")

    p = command("analysis:count", "print the number of solutions", "board.json --timeout 60")
    p.puzzle()
    p.timeout()
    words = "list the solutions, sum a diagram, count models with pyganak, or race them (auto)"
    p.flag("--method", words, "store", choices=("auto", "list", "diagram", "ganak"), default="auto")
    p.jobs()
    p.value("--scheduler", "ADDRESS", "share it on this Dask cluster instead")
    p.search()

    p = command(
        "audit:audit",
        "say whether the models of your own CNF are exactly a puzzle's solutions",
        "heart.non mine.cnf",
        "heart.non class/ --map cells.txt --csv marks.csv",
        "hitori --program 'python encoder.py' --tries 100",
        "hitori --puzzles handout/",
    )
    p.input("puzzle", "PUZZLE", f"{PUZZLE}; with --program or --puzzles, also a kind")
    p.reading()
    words = "DIMACS files, folders of them, or - for standard input"
    p.input("files", "MINE.cnf", words, nargs="*", default=[])
    words = "an encoder, which reads a puzzle's JSON and prints DIMACS; may be given again"
    p.value("--program", "COMMAND", words, action="append", default=[])
    p.value("--tries", "N", "of the small puzzles, only so many of all sizes", type=positive)
    p.value("--seed", "N", "of the small puzzles (default: 0)", type=int, default=0)
    p.value("--puzzles", "FOLDER", "write the small puzzles here", dest="handout")
    words = "your cells' variables: a grid, or lines of 'row col variable' or 'x_3_4 variable'; or "
    p.input("--map", "FILE", words + "columns, negated or columns,negated (default: row by row)")
    p.value("--timeout", "S", "seconds for each file or program", type=seconds)
    p.jobs("run a program in N processes (default: one a core)")
    p.json()
    p.value("--csv", "FILE", "also write the verdicts to this file")

    p = command("analysis:prove", "certify all of a puzzle's solutions", "heart.non -o proof")
    p.puzzle()
    p.value("-o --output", "FOLDER", required=True)
    p.timeout()

    p = command("analysis:verify", "check a certificate's claim in full", "proof")
    p.value("folder", "FOLDER")
    p.timeout()

    p = command(
        "generate:generate",
        "make puzzles that are proved unique",
        "hitori --size 12x12 --seed 1",
        "battleships --size 8x10 --fleet 4,3,2,2,1 --minimal",
        "nonogram --size 30x30 --density 0.45 --solvable-only --count 20",
        "nonogram --picture cat.png --size 25x20 --colors 3",
        "snake --size 8x8 --difficulty easy",
        "sudoku --size 9 --symmetry rotate --clues 26 --count 50 --jobs 2",
    )
    p.value("kind", "KIND", "see: pencilsat kinds")
    p.value("--size", "HxW", "height and width, or several: 6x6,8x8", type=sizes, action="extend")
    p.value("--seed", "N", "the first puzzle's seed (default: random)", type=int)
    p.value(
        "--count",
        "N",
        "different puzzles of each size, with seeds counting up",
        type=positive,
        default=1,
    )
    words = "Nonogram: make it from a text grid or an image, scaled to any --size"
    p.input("--picture", "FILE", words)
    words = "how bright a picture's cell may be and yet filled, from 0 to 1 (default: 0.5)"
    p.value("--threshold", "P", words, type=float)
    p.flag("--crop", "cut off a picture's empty margins")
    p.value("--difficulty", "GRADE", "aim at easy, medium, hard or extreme, as steps grades it")
    words = "of the clues' places; rotate is a half turn"
    p.flag("--symmetry", words, "store", choices=("rotate", "quarter", "mirror", "diagonal"))
    p.input("--mask", "FILE", "a grid with # just where a clue is to stand; it gives the size")
    p.value("--clues", "N", "the most clues that there may be", type=positive)
    p.jobs("share the work among N processes, with the same output (default: 1)")
    effort = p.one_of()
    effort.flag("--minimal", "remove every clue that can go")
    effort.flag("--solvable-only", "do not make it unique")
    effort.flag("--no-solution", "make one that is proved to have no solution, for benchmarks")
    p.timeout()
    p.output("a file, or a folder for a file each (default: standard output)")
    p.target()
    p.options_of_kinds()


def _laboratory(command: Callable[..., Flags]) -> None:
    p = command(
        "laboratory:booklet", "set puzzles for print", "puzzles/ -o booklet.html --per-page 6"
    )
    p.input("paths", "PATH", "files and folders, in any mix of formats", nargs="+")
    p.value("-o --output", "FILE.html", required=True)
    p.value("--title", "TEXT", "default: the output's name")
    p.value(
        "--per-page", "N", "at most so many puzzles a page (default: 4)", type=positive, default=4
    )
    p.flag("--no-solutions", "leave the solutions out")
    p.timeout(30)
    p.reading(name=False)

    p = command(
        "laboratory:batch",
        "solve folders of puzzles on all cores; run it again to resume",
        "puzzles -o results.jsonl --timeout 10",
        "puzzles -o results.jsonl --scheduler tcp://127.0.0.1:8786",
    )
    p.runs("RESULTS.jsonl")
    p.flag("--solutions", "keep the solutions in the rows")
    p.search()

    p = command(
        "laboratory:compare",
        "run puzzles under every combination of the solvers and encodings given",
        "puzzles --solver glucose4 --solver clingo -o study",
        "puzzles --connectivity lazy --connectivity eager --seed 1 --seed 2 -o study",
    )
    p.runs("FOLDER")
    p.value("--repeats", "N", "runs of each", type=positive, default=1)
    words = "a plug-in's encoder or side constraint, or built-in; may be given again"
    p.value("--variant", "NAME", words, action="append")
    p.ranking()
    p.search("append")

    p = command("laboratory:report", "rebuild a report without solving", "study/results.jsonl")
    p.input("results", "RESULTS.jsonl", nargs="+")
    p.value("-o --output", "FOLDER", "default: beside the results")
    p.ranking()
    p.value("--csv", "FILE", "also export the rows")
