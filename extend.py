"""All that a plug-in needs to add a puzzle, a solver, an encoding or a format."""

from .core import validate
from .core.board import Board, Edge, Group
from .core.checking import disconnection
from .core.clue import Clue, Figure, Violation
from .core.geometry import value_of
from .core.layout import Layout
from .core.puzzle import Puzzle, Solution
from .encoder.answer import Answer
from .encoder.automata import automaton_of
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
    Diagonals,
    Digits,
    Objects,
    OwnDigits,
    Parts,
    Shading,
    Symbols,
)
from .kind.cell_layers import InCells, Labels, Marks, Numbers
from .kind.drawings import Areas, Division, Fences, Links
from .kind.figures import Figures, Pairs, Sights, Spots, Trails
from .kind.groups import around, beside, diagonals, rows_and_columns, sides
from .kind.kind import Kind, deferred
from .kind.labels import Arrows, CornerNumbers, NumberLists, Texts
from .kind.layers import Amount, Layer, Switch, table_of
from .kind.making import PlantOption, Request, Strategy, random_solution
from .kind.numerals import Numerals
from .kind.registry import ENCODERS, KINDS
from .kind.rooms import Rooms, random_rooms
from .kind.rule import LINE, SHADED, UNSHADED, Heavy, Rule, StepWords, Symbol
from .kind.sides import Side
from .kind.tuning import Tuning
from .kind.wording import Insight, Pattern, Phrase, Situation
from .lab.variants import VARIANTS
from .notation.document import Document, Format
from .notation.written import WrittenAnswer
from .rules.counting import Clear, CountIn, EachHas, Sees, Total
from .rules.cycles import NoCycle
from .rules.demands import ByDemands, Demand, OnFigures, OnLines
from .rules.digit_cells import AmongMarks, Indexing, Parity, Quadruple
from .rules.digit_lines import (
    ArrowSum,
    Between,
    DoubleArrow,
    Entropic,
    Modular,
    NeverFalling,
    Palindrome,
    RegionSums,
    Rising,
    Whispers,
    Zipper,
)
from .rules.digit_pairs import AllGiven, Clones, DifferAt, Difference, Extreme, Ratio, RomanSum
from .rules.digit_rooms import FilledButFor, OneToSize
from .rules.digit_sets import Nabner, Renban
from .rules.digit_sights import DiagonalSum, FirstDigitsSum, Sandwich, TowersSeen
from .rules.digits import CageSums, Distinct
from .rules.division import Outlines, Regions
from .rules.lines import FromSides, SymbolTallies, Tallies
from .rules.loops import Loop
from .rules.paths import Paths
from .rules.shading import Apart, ConnectedUnshaded, NoRun, NoSquare, NoTouching, OnePiece
from .rules.tables import ByTable
from .rules.visits import VisitCounts, VisitsAll, VisitTallies, visited
from .solvers.backends import BACKENDS
from .solvers.encoders import Encoder, Handover, Plan
from .solvers.engine import Backend, Config, Engine, Resumable, Steerable, TakesAssumptions
from .solvers.guides import NO_OTHER, Dives, Guide, Turn
from .solvers.lines.guesses import Guesses
from .solvers.results import Meter
from .views import looks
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
    "NO_OTHER",
    "SHADED",
    "TARGETS",
    "UNSHADED",
    "VARIANTS",
    "Address",
    "AllGiven",
    "AmongMarks",
    "Amount",
    "Answer",
    "AnswerForm",
    "Apart",
    "Areas",
    "ArrowSum",
    "Arrows",
    "Backend",
    "Between",
    "Binary",
    "Board",
    "Borders",
    "ByDemands",
    "ByRoom",
    "ByTable",
    "CageSums",
    "Cardinality",
    "CellLiterals",
    "Cells",
    "Clauses",
    "Clear",
    "Clones",
    "Clue",
    "ColourLine",
    "Config",
    "Connected",
    "ConnectedUnshaded",
    "Connectivity",
    "CornerNumbers",
    "Count",
    "CountIn",
    "Demand",
    "DiagonalSum",
    "Diagonals",
    "DifferAt",
    "Difference",
    "Digits",
    "Distinct",
    "Dives",
    "Division",
    "Document",
    "DoubleArrow",
    "EachHas",
    "Edge",
    "Encoder",
    "Encoding",
    "Engine",
    "Entropic",
    "Extreme",
    "Fences",
    "Figure",
    "Figures",
    "FilledButFor",
    "FirstDigitsSum",
    "Format",
    "FromSides",
    "GivenCells",
    "Group",
    "Guesses",
    "Guide",
    "Handover",
    "Heavy",
    "Icon",
    "InCells",
    "Indexing",
    "InputError",
    "Insight",
    "Joined",
    "Kind",
    "Labels",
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
    "Modular",
    "Nabner",
    "NeverFalling",
    "NoCycle",
    "NoRun",
    "NoSquare",
    "NoTouching",
    "NumberLists",
    "Numbers",
    "Numerals",
    "Objects",
    "OnFigures",
    "OnLines",
    "OnePiece",
    "OneToSize",
    "OptionError",
    "Outlines",
    "Output",
    "Outside",
    "OwnDigits",
    "Pairs",
    "Palindrome",
    "Parity",
    "Parts",
    "Paths",
    "Pattern",
    "Phrase",
    "Picture",
    "Plan",
    "PlantOption",
    "Purpose",
    "Puzzle",
    "Quadruple",
    "Ratio",
    "RegionSums",
    "Regions",
    "Renban",
    "Request",
    "Resumable",
    "Rising",
    "RomanSum",
    "Rooms",
    "Rule",
    "Sandwich",
    "Sees",
    "Shading",
    "Side",
    "Sights",
    "Situation",
    "Solution",
    "Spots",
    "Steerable",
    "StepWords",
    "Strategy",
    "Subject",
    "Switch",
    "Symbol",
    "SymbolTallies",
    "Symbols",
    "TakesAssumptions",
    "Tallies",
    "Target",
    "Texts",
    "Total",
    "TowersSeen",
    "Trails",
    "Tuning",
    "Turn",
    "Variables",
    "Violation",
    "VisitCounts",
    "VisitTallies",
    "VisitsAll",
    "Whispers",
    "Words",
    "WrittenAnswer",
    "Zipper",
    "around",
    "automaton_of",
    "beside",
    "deferred",
    "diagonals",
    "disconnection",
    "looks",
    "random_rooms",
    "random_solution",
    "rows_and_columns",
    "sides",
    "table_of",
    "template",
    "validate",
    "value_of",
    "visited",
]
