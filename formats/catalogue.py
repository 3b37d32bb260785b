"""The formats, by name."""

from ..core.registry import Registry
from ..notation.document import Format

# Detection asks in this order: the surest signs first, and the likeliest reading of bare numbers.
FORMATS: Registry[Format] = Registry(
    "format",
    "formats",
    {
        "json": ".formats.native:FORMAT",
        "puzzlekit": ".formats.puzzlekit:FORMAT",
        "fpuzzles": ".formats.fpuzzles:FPUZZLES",
        "sudokupad": ".formats.fpuzzles:SUDOKUPAD",
        "xml": ".formats.webpbn:FORMAT",
        "yaml": ".formats.markup:YAML",
        "toml": ".formats.markup:TOML",
        "non": ".formats.non:FORMAT",
        "lisbon": ".formats.courses:LISBON",
        "battleships": ".formats.csplib:FORMAT",
        "dzn": ".formats.dzn:FORMAT",
        "prolog": ".formats.prolog:FORMAT",
        "puzzlink": ".formats.puzzlink:FORMAT",
        "tatham": ".formats.tatham:FORMAT",
        "tournament": ".formats.cluelists:TOURNAMENT",
        "g": ".formats.olsak:FORMAT",
        "labelled": ".formats.scanner:FORMAT",
        "toronto": ".formats.courses:TORONTO",
        "n-rows": ".formats.cluelists:N_ROWS",
        "n-columns": ".formats.cluelists:N_COLUMNS",
        "mk": ".formats.cluelists:MK",
        "cwd": ".formats.cluelists:CWD",
        "nin": ".formats.cluelists:NIN",
        "hw-rows": ".formats.cluelists:HW_ROWS",
        "wh-columns": ".formats.cluelists:WH_COLUMNS",
        "hw-columns": ".formats.cluelists:HW_COLUMNS",
        "rows-columns": ".formats.cluelists:ROWS_COLUMNS",
        "columns-rows": ".formats.cluelists:COLUMNS_ROWS",
        "singles": ".formats.singles:SINGLES",
        "digits": ".formats.grid:DIGITS",
        "grid": ".formats.grid:FORMAT",
    },
)
_ALIASES = {"jsonl": "json", "native": "json", "puzz.link": "puzzlink", "url": "puzzlink"}
_ALIASES |= {"webpbn": "xml", "pl": "prolog", "csplib": "battleships", "csv": "grid", "tsv": "grid"}
_ALIASES |= {"yml": "yaml", "keen": "rows-columns", "wh-rows": "nin", "sav": "tatham"}
_ALIASES |= {"f-puzzles": "fpuzzles"}


def find_format(name: str) -> Format:
    """The format with this name, or with this customary other name."""
    key = name.lower().lstrip(".")
    return FORMATS[_ALIASES.get(key, key if key in FORMATS.built_in else name)]


def is_built_in(format: Format) -> bool:
    """Whether a format is pencilsat's own, and no plug-in's."""
    return any(FORMATS[name] is format for name in FORMATS.built_in)
