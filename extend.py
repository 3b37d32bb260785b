"""All that a plug-in needs to add a puzzle, a solver, an encoding or a format."""

from .core import validate
from .core.board import Board, Edge, Group
from .core.checking import disconnection
from .core.clue import Clue, Violation
from .core.layout import Layout
from .core.puzzle import Puzzle, Solution
from .encoder.answer import Answer
from .encoder.cells import CellLiterals, template
from .encoder.constraints import Clauses, ColourLine, Connected, Count, Joined, Line, Subject
from .encoder.export.target import TARGETS, Output, Target
from .encoder.lower.cardinality import CARDINALITY, Cardinality
from .encoder.lower.connectivity import CONNECTIVITY, Connectivity
from .encoder.lower.lines import LINES, LineEncoding
from .encoder.lower.lowering import Encoding, Lowering
from .encoder.model import Model, Purpose
from .encoder.variables import Variables
from .encoder.words import Words
from .errors import InputError, OptionError
from .formats.catalogue import FORMATS
from .kind.addresses import Address, Borders, ByRoom, Cells, GivenCells, Outside
from .kind.answers import (
    AnswerForm,
    Binary,
    Digits,
    Fences,
    Links,
    Objects,
    Parts,
    Shading,
    Symbols,
)
from .kind.arrows import Arrows
from .kind.cell_layers import InCells, Marks, Numbers
from .kind.groups import around, beside, diagonals, rows_and_columns, sides
from .kind.kind import Kind, deferred
from .kind.layers import Amount, Layer, Switch, table_of
from .kind.making import PlantOption, Request, Strategy, random_solution
from .kind.registry import ENCODERS, KINDS
from .kind.rooms import Rooms, random_rooms
from .kind.rule import LINE, SHADED, UNSHADED, Rule, StepWords, Symbol
from .kind.sides import Side
from .kind.tuning import Tuning
from .kind.wording import Insight, Pattern, Phrase, Situation
from .lab.variants import VARIANTS
from .notation.document import Document, Format
from .notation.written import WrittenAnswer
from .rules.counting import Clear, CountIn, EachHas, Sees, Total
from .rules.digits import CageSums, Distinct
from .rules.lines import FromSides, Tallies
from .rules.loops import Loop
from .rules.shading import Apart, ConnectedUnshaded, NoRun, NoSquare, NoTouching, OnePiece
from .solvers.backends import BACKENDS
from .solvers.encoders import Encoder, Plan
from .solvers.engine import Backend, Config, Engine, Resumable, Steerable, TakesAssumptions
from .solvers.guides import Dives, Guide, Turn
from .solvers.lines.guesses import Guesses
from .solvers.results import Meter
from .views.icons import Icon
from .views.picture import Picture

__all__ = [
    "BACKENDS",
    "CARDINALITY",
    "CONNECTIVITY",
    "ENCODERS",
    "FORMATS",
    "KINDS",
    "LINE",
    "LINES",
    "SHADED",
    "TARGETS",
    "UNSHADED",
    "VARIANTS",
    "Address",
    "Amount",
    "Answer",
    "AnswerForm",
    "Apart",
    "Arrows",
    "Backend",
    "Binary",
    "Board",
    "Borders",
    "ByRoom",
    "CageSums",
    "Cardinality",
    "CellLiterals",
    "Cells",
    "Clauses",
    "Clear",
    "Clue",
    "ColourLine",
    "Config",
    "Connected",
    "ConnectedUnshaded",
    "Connectivity",
    "Count",
    "CountIn",
    "Digits",
    "Distinct",
    "Dives",
    "Document",
    "EachHas",
    "Edge",
    "Encoder",
    "Encoding",
    "Engine",
    "Fences",
    "Format",
    "FromSides",
    "GivenCells",
    "Group",
    "Guesses",
    "Guide",
    "Icon",
    "InCells",
    "InputError",
    "Insight",
    "Joined",
    "Kind",
    "Layer",
    "Layout",
    "Line",
    "LineEncoding",
    "Links",
    "Loop",
    "Lowering",
    "Marks",
    "Meter",
    "Model",
    "NoRun",
    "NoSquare",
    "NoTouching",
    "Numbers",
    "Objects",
    "OnePiece",
    "OptionError",
    "Output",
    "Outside",
    "Parts",
    "Pattern",
    "Phrase",
    "Picture",
    "Plan",
    "PlantOption",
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
    "StepWords",
    "Strategy",
    "Subject",
    "Switch",
    "Symbol",
    "Symbols",
    "TakesAssumptions",
    "Tallies",
    "Target",
    "Total",
    "Tuning",
    "Turn",
    "Variables",
    "Violation",
    "Words",
    "WrittenAnswer",
    "around",
    "beside",
    "deferred",
    "diagonals",
    "disconnection",
    "random_rooms",
    "random_solution",
    "rows_and_columns",
    "sides",
    "table_of",
    "template",
    "validate",
]
