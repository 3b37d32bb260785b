"""pencilsat compiles Snake, Nonogram, Battleships and Hitori puzzles to SAT and solves them.

>>> import pencilsat
>>> pencilsat.solve(pencilsat.example("heart")).status
'unique'
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .core.kinds import from_dict
from .core.puzzle import Clue, Puzzle, Violation
from .core.registry import resolve as _resolve
from .core.solution import Solution
from .encoder import list_encodings
from .errors import BackendError, InputError, OptionError, PencilsatError
from .formats import dumps, load, load_all, loads, read
from .instances import example, examples
from .puzzles.battleships.puzzle import Battleships
from .puzzles.hitori.puzzle import Hitori
from .puzzles.nonogram.puzzle import Nonogram
from .puzzles.snake.puzzle import Snake
from .solvers.backends import list_solvers
from .solvers.driver import solutions, solve
from .solvers.results import Result, Stats
from .version import VERSION

if TYPE_CHECKING:
    from .analysis.counting import count
    from .analysis.explaining import explain
    from .analysis.generating import generate, plant
    from .analysis.proving import prove
    from .analysis.tracing import trace
    from .analysis.verifying import verify
    from .encoder.export.decoding import decode
    from .encoder.export.dimacs import encode
    from .lab.batches import batch
    from .lab.comparison import Comparison, compare

__version__ = VERSION

# Imported on first use, so that solving one puzzle starts fast.
_LATER = {
    "Comparison": ".lab.comparison",
    "batch": ".lab.batches",
    "compare": ".lab.comparison",
    "count": ".analysis.counting",
    "decode": ".encoder.export.decoding",
    "encode": ".encoder.export.dimacs",
    "explain": ".analysis.explaining",
    "generate": ".analysis.generating",
    "plant": ".analysis.generating",
    "prove": ".analysis.proving",
    "trace": ".analysis.tracing",
    "verify": ".analysis.verifying",
}

__all__ = [
    "BackendError",
    "Battleships",
    "Clue",
    "Comparison",
    "Hitori",
    "InputError",
    "Nonogram",
    "OptionError",
    "PencilsatError",
    "Puzzle",
    "Result",
    "Snake",
    "Solution",
    "Stats",
    "Violation",
    "batch",
    "compare",
    "count",
    "decode",
    "dumps",
    "encode",
    "example",
    "examples",
    "explain",
    "from_dict",
    "generate",
    "list_encodings",
    "list_solvers",
    "load",
    "load_all",
    "loads",
    "plant",
    "prove",
    "read",
    "solutions",
    "solve",
    "trace",
    "verify",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LATER:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _resolve(f"{_LATER[name]}:{name}")


def __dir__() -> list[str]:
    return sorted({*globals(), *_LATER})
