"""pencilsat compiles Snake, Nonogram, Battleships, Hitori and other pencil puzzles to SAT.

>>> import pencilsat
>>> pencilsat.solve(pencilsat.example("heart")).status
'unique'
"""

from __future__ import annotations

from importlib import import_module as _import

from .version import VERSION

TYPE_CHECKING = False  # importing `typing` would take longer than all the rest of this file

if TYPE_CHECKING:
    from .analysis.audit.driver import audit
    from .analysis.audit.findings import Audit
    from .analysis.certificate import Certificate
    from .analysis.check import Mark, check
    from .analysis.count import SolutionCount, count
    from .analysis.encode.decoding import Decoded, decode
    from .analysis.encode.formula import Formula, encode
    from .analysis.explain.driver import explain
    from .analysis.explain.explanation import Explanation
    from .analysis.generate.driver import generate, plant
    from .analysis.generate.series import Missed, generate_many
    from .analysis.prove import prove
    from .analysis.steps.driver import steps
    from .analysis.steps.step import Reason, Step
    from .analysis.steps.walk import Walk
    from .analysis.trace import Round, trace
    from .analysis.verify import Verdict, verify
    from .core.clue import Clue, Violation
    from .core.puzzle import Expect, Puzzle, Solution
    from .errors import BackendError, InputError, OptionError, PencilsatError
    from .formats import dumps, load, load_all, loads, read
    from .instances import example, examples
    from .kind.listings import kinds, list_encodings
    from .kind.registry import from_dict
    from .lab.batches import Summary, batch
    from .lab.booklet import Booklet, booklet
    from .lab.comparison import Comparison, compare, report
    from .lab.converting import Converted, convert
    from .lab.exporting import BenchmarkSet, encode_all
    from .puzzles.akari import Akari
    from .puzzles.battleships import Battleships
    from .puzzles.binairo import Binairo
    from .puzzles.cave import Cave
    from .puzzles.color_nonogram import ColorNonogram
    from .puzzles.country_road import CountryRoad
    from .puzzles.creek import Creek
    from .puzzles.dominosa import Dominosa
    from .puzzles.easy_as_abc import EasyAsAbc
    from .puzzles.fillomino import Fillomino
    from .puzzles.futoshiki import Futoshiki
    from .puzzles.galaxies import Galaxies
    from .puzzles.hashi import Hashi
    from .puzzles.heyawake import Heyawake
    from .puzzles.hidato import Hidato
    from .puzzles.hitori import Hitori
    from .puzzles.kakuro import Kakuro
    from .puzzles.kenken import Kenken
    from .puzzles.kurodoko import Kurodoko
    from .puzzles.lits import Lits
    from .puzzles.magnets import Magnets
    from .puzzles.masyu import Masyu
    from .puzzles.minesweeper import Minesweeper
    from .puzzles.mosaic import Mosaic
    from .puzzles.nonogram import Nonogram
    from .puzzles.norinori import Norinori
    from .puzzles.numberlink import Numberlink
    from .puzzles.nurikabe import Nurikabe
    from .puzzles.nurimisaki import Nurimisaki
    from .puzzles.ripple_effect import RippleEffect
    from .puzzles.shakashaka import Shakashaka
    from .puzzles.shikaku import Shikaku
    from .puzzles.simple_loop import SimpleLoop
    from .puzzles.skyscrapers import Skyscrapers
    from .puzzles.slant import Slant
    from .puzzles.slitherlink import Slitherlink
    from .puzzles.snake import Snake
    from .puzzles.star_battle import StarBattle
    from .puzzles.str8ts import Str8ts
    from .puzzles.sudoku import Sudoku
    from .puzzles.suguru import Suguru
    from .puzzles.tapa import Tapa
    from .puzzles.tents import Tents
    from .puzzles.train_tracks import TrainTracks
    from .puzzles.yajilin import Yajilin
    from .solvers.backends import list_solvers
    from .solvers.driver import solutions, solve, solve_many
    from .solvers.results import Result, Stats
    from .views.picture import Picture

__version__ = VERSION

# Each name is imported on first use, so that a command starts fast and can catch any failure.
_HOMES = {
    ".analysis.audit.driver": ["audit"],
    ".analysis.audit.findings": ["Audit"],
    ".analysis.certificate": ["Certificate"],
    ".analysis.check": ["Mark", "check"],
    ".lab.booklet": ["Booklet", "booklet"],
    ".analysis.count": ["SolutionCount", "count"],
    ".analysis.explain.driver": ["explain"],
    ".analysis.explain.explanation": ["Explanation"],
    ".analysis.generate.driver": ["generate", "plant"],
    ".analysis.generate.series": ["Missed", "generate_many"],
    ".kind.listings": ["kinds", "list_encodings"],
    ".analysis.prove": ["prove"],
    ".analysis.steps.driver": ["steps"],
    ".analysis.steps.step": ["Reason", "Step"],
    ".analysis.steps.walk": ["Walk"],
    ".analysis.trace": ["Round", "trace"],
    ".analysis.verify": ["Verdict", "verify"],
    ".kind.registry": ["from_dict"],
    ".core.clue": ["Clue", "Violation"],
    ".core.puzzle": ["Expect", "Puzzle", "Solution"],
    ".analysis.encode.decoding": ["Decoded", "decode"],
    ".analysis.encode.formula": ["Formula", "encode"],
    ".errors": ["BackendError", "InputError", "OptionError", "PencilsatError"],
    ".formats": ["dumps", "load", "load_all", "loads", "read"],
    ".instances": ["example", "examples"],
    ".lab.exporting": ["BenchmarkSet", "encode_all"],
    ".lab.batches": ["Summary", "batch"],
    ".lab.comparison": ["Comparison", "compare", "report"],
    ".lab.converting": ["Converted", "convert"],
    ".puzzles.akari": ["Akari"],
    ".puzzles.battleships": ["Battleships"],
    ".puzzles.binairo": ["Binairo"],
    ".puzzles.cave": ["Cave"],
    ".puzzles.color_nonogram": ["ColorNonogram"],
    ".puzzles.country_road": ["CountryRoad"],
    ".puzzles.creek": ["Creek"],
    ".puzzles.dominosa": ["Dominosa"],
    ".puzzles.easy_as_abc": ["EasyAsAbc"],
    ".puzzles.fillomino": ["Fillomino"],
    ".puzzles.futoshiki": ["Futoshiki"],
    ".puzzles.galaxies": ["Galaxies"],
    ".puzzles.hashi": ["Hashi"],
    ".puzzles.heyawake": ["Heyawake"],
    ".puzzles.hidato": ["Hidato"],
    ".puzzles.hitori": ["Hitori"],
    ".puzzles.kakuro": ["Kakuro"],
    ".puzzles.kenken": ["Kenken"],
    ".puzzles.kurodoko": ["Kurodoko"],
    ".puzzles.lits": ["Lits"],
    ".puzzles.magnets": ["Magnets"],
    ".puzzles.masyu": ["Masyu"],
    ".puzzles.minesweeper": ["Minesweeper"],
    ".puzzles.mosaic": ["Mosaic"],
    ".puzzles.nonogram": ["Nonogram"],
    ".puzzles.norinori": ["Norinori"],
    ".puzzles.numberlink": ["Numberlink"],
    ".puzzles.nurikabe": ["Nurikabe"],
    ".puzzles.nurimisaki": ["Nurimisaki"],
    ".puzzles.ripple_effect": ["RippleEffect"],
    ".puzzles.shakashaka": ["Shakashaka"],
    ".puzzles.shikaku": ["Shikaku"],
    ".puzzles.simple_loop": ["SimpleLoop"],
    ".puzzles.skyscrapers": ["Skyscrapers"],
    ".puzzles.slant": ["Slant"],
    ".puzzles.slitherlink": ["Slitherlink"],
    ".puzzles.snake": ["Snake"],
    ".puzzles.star_battle": ["StarBattle"],
    ".puzzles.str8ts": ["Str8ts"],
    ".puzzles.sudoku": ["Sudoku"],
    ".puzzles.suguru": ["Suguru"],
    ".puzzles.tapa": ["Tapa"],
    ".puzzles.tents": ["Tents"],
    ".puzzles.train_tracks": ["TrainTracks"],
    ".puzzles.yajilin": ["Yajilin"],
    ".solvers.backends": ["list_solvers"],
    ".solvers.driver": ["solutions", "solve", "solve_many"],
    ".solvers.results": ["Result", "Stats"],
    ".views.picture": ["Picture"],
}

__all__ = [
    "Akari",
    "Audit",
    "BackendError",
    "Battleships",
    "BenchmarkSet",
    "Binairo",
    "Booklet",
    "Cave",
    "Certificate",
    "Clue",
    "ColorNonogram",
    "Comparison",
    "Converted",
    "CountryRoad",
    "Creek",
    "Decoded",
    "Dominosa",
    "EasyAsAbc",
    "Expect",
    "Explanation",
    "Fillomino",
    "Formula",
    "Futoshiki",
    "Galaxies",
    "Hashi",
    "Heyawake",
    "Hidato",
    "Hitori",
    "InputError",
    "Kakuro",
    "Kenken",
    "Kurodoko",
    "Lits",
    "Magnets",
    "Mark",
    "Masyu",
    "Minesweeper",
    "Missed",
    "Mosaic",
    "Nonogram",
    "Norinori",
    "Numberlink",
    "Nurikabe",
    "Nurimisaki",
    "OptionError",
    "PencilsatError",
    "Picture",
    "Puzzle",
    "Reason",
    "Result",
    "RippleEffect",
    "Round",
    "Shakashaka",
    "Shikaku",
    "SimpleLoop",
    "Skyscrapers",
    "Slant",
    "Slitherlink",
    "Snake",
    "Solution",
    "SolutionCount",
    "StarBattle",
    "Stats",
    "Step",
    "Str8ts",
    "Sudoku",
    "Suguru",
    "Summary",
    "Tapa",
    "Tents",
    "TrainTracks",
    "Verdict",
    "Violation",
    "Walk",
    "Yajilin",
    "audit",
    "batch",
    "booklet",
    "check",
    "compare",
    "convert",
    "count",
    "decode",
    "dumps",
    "encode",
    "encode_all",
    "example",
    "examples",
    "explain",
    "from_dict",
    "generate",
    "generate_many",
    "kinds",
    "list_encodings",
    "list_solvers",
    "load",
    "load_all",
    "loads",
    "plant",
    "prove",
    "read",
    "report",
    "solutions",
    "solve",
    "solve_many",
    "steps",
    "trace",
    "verify",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return globals().setdefault(name, getattr(_import(module, __name__), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
