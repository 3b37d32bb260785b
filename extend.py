"""All that a plug-in needs to add a puzzle, a solver, an encoding or a format."""

from .encoder import ENCODERS, Encoder, Plan
from .encoder.cardinality import CARDINALITY, Cardinality
from .encoder.connectivity import CONNECTIVITY, Connectivity
from .encoder.lines import LINES, LineEncoding
from .encoder.lowering import Encoding
from .encoder.model import Clauses, Connected, Count, Line, Model, Variables, squares
from .errors import InputError
from .formats import FORMATS
from .formats.document import Document, Format
from .puzzles import KINDS, Clue, Puzzle, Violation, validate
from .puzzles.regions import disconnection
from .solvers.backend import Backend, Engine
from .solvers.backends import BACKENDS

__all__ = [
    "BACKENDS",
    "CARDINALITY",
    "CONNECTIVITY",
    "ENCODERS",
    "FORMATS",
    "KINDS",
    "LINES",
    "Backend",
    "Cardinality",
    "Clauses",
    "Clue",
    "Connected",
    "Connectivity",
    "Count",
    "Document",
    "Encoder",
    "Encoding",
    "Engine",
    "Format",
    "InputError",
    "Line",
    "LineEncoding",
    "Model",
    "Plan",
    "Puzzle",
    "Variables",
    "Violation",
    "disconnection",
    "squares",
    "validate",
]
