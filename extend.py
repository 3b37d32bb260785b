"""All that a plug-in needs to add a puzzle, a solver, an encoding or a format."""

from .core import validate
from .core.checking import disconnection
from .core.kinds import KINDS
from .core.layout import Layout
from .core.parsing.document import Document, Format
from .core.puzzle import Clue, Puzzle, Solution, Violation
from .encoder.answer import Answer
from .encoder.constraints import Clauses, ColourLine, Connected, Count, Joined, Line
from .encoder.encoders import ENCODERS, Encoder, Plan
from .encoder.export.target import TARGETS, Output, Target
from .encoder.grid import Grid, squares, template
from .encoder.lower.cardinality import CARDINALITY, Cardinality
from .encoder.lower.connectivity import CONNECTIVITY, Connectivity
from .encoder.lower.lines import LINES, LineEncoding
from .encoder.lower.lowering import Encoding, Lowering
from .encoder.model import Model, Purpose
from .encoder.variables import Variables
from .encoder.words import Words
from .errors import InputError
from .formats import FORMATS
from .lab.variants import VARIANTS
from .rules.answers import Binary, Digits, Fences, Links, Objects, Shading, Symbols
from .rules.counting import Clear, CountIn, EachHas, Sees, around, beside, rows_and_columns, sides
from .rules.digits import CageSums, Distinct, diagonals
from .rules.generation import GENERATORS, Generator, Request
from .rules.kind import Kind
from .rules.layers import Amount, Layer, Marks, Numbers, Switch
from .rules.loops import Loop
from .rules.notation import NOTATIONS, Link, Notation
from .rules.rooms import Rooms
from .rules.rule import LINE, SHADED, UNSHADED, Rule, Symbol
from .rules.shading import Apart, NoRun, NoSquare, NoTouching, OnePiece
from .rules.sides import FromSides, Side
from .rules.wording import WORDINGS, Insight, Pattern, Phrase, Situation, Wording
from .rules.written import WrittenAnswer
from .solvers.backends import BACKENDS
from .solvers.engine import Backend, Config, Engine, Resumable, Steerable, TakesAssumptions
from .solvers.guidance import Dives, Guide, Turn
from .solvers.results import Meter
from .views.picture import Picture

__all__ = [
    "BACKENDS",
    "CARDINALITY",
    "CONNECTIVITY",
    "ENCODERS",
    "FORMATS",
    "GENERATORS",
    "KINDS",
    "LINE",
    "LINES",
    "NOTATIONS",
    "SHADED",
    "TARGETS",
    "UNSHADED",
    "VARIANTS",
    "WORDINGS",
    "Amount",
    "Answer",
    "Apart",
    "Backend",
    "Binary",
    "CageSums",
    "Cardinality",
    "Clauses",
    "Clear",
    "Clue",
    "ColourLine",
    "Config",
    "Connected",
    "Connectivity",
    "Count",
    "CountIn",
    "Digits",
    "Distinct",
    "Dives",
    "Document",
    "EachHas",
    "Encoder",
    "Encoding",
    "Engine",
    "Fences",
    "Format",
    "FromSides",
    "Generator",
    "Grid",
    "Guide",
    "InputError",
    "Insight",
    "Joined",
    "Kind",
    "Layer",
    "Layout",
    "Line",
    "LineEncoding",
    "Link",
    "Links",
    "Loop",
    "Lowering",
    "Marks",
    "Meter",
    "Model",
    "NoRun",
    "NoSquare",
    "NoTouching",
    "Notation",
    "Numbers",
    "Objects",
    "OnePiece",
    "Output",
    "Pattern",
    "Phrase",
    "Picture",
    "Plan",
    "Purpose",
    "Puzzle",
    "Request",
    "Resumable",
    "Rooms",
    "Rule",
    "Sees",
    "Shading",
    "Side",
    "Situation",
    "Solution",
    "Steerable",
    "Switch",
    "Symbol",
    "Symbols",
    "TakesAssumptions",
    "Target",
    "Turn",
    "Variables",
    "Violation",
    "Wording",
    "Words",
    "WrittenAnswer",
    "around",
    "beside",
    "diagonals",
    "disconnection",
    "rows_and_columns",
    "sides",
    "squares",
    "template",
    "validate",
]
