"""All that a plug-in needs to add a puzzle, a solver, an encoding or a format."""

from .core import validate
from .core.checking import disconnection
from .core.kinds import KINDS
from .core.parsing.document import Document, Format
from .core.puzzle import Clue, Puzzle, Violation
from .encoder import ENCODERS, Encoder, Plan
from .encoder.lower.cardinality import CARDINALITY, Cardinality
from .encoder.lower.connectivity import CONNECTIVITY, Connectivity
from .encoder.lower.lines import LINES, LineEncoding
from .encoder.lower.lowering import Encoding
from .encoder.model import Clauses, Connected, Count, Line, Model, Variables, squares
from .errors import InputError
from .formats import FORMATS
from .solvers.backends import BACKENDS
from .solvers.engine import Backend, Engine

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
