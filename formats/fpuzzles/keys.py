"""The keys of f-puzzles, each with the layer of a `Sudoku` that holds it."""

from ...kind.figures import Figures
from ...kind.layers import Switch
from ...puzzles.sudoku import Sudoku

SWITCHES: dict[str, Switch] = {
    "diagonal+": Sudoku.rising_diagonal,
    "diagonal-": Sudoku.falling_diagonal,
    "antiknight": Sudoku.antiknight,
    "antiking": Sudoku.antiking,
    "disjointgroups": Sudoku.disjoint_groups,
    "nonconsecutive": Sudoku.nonconsecutive,
}
#: The entries of the list `negative`.
NEGATIVES: dict[str, Switch] = {"ratio": Sudoku.all_ratios, "xv": Sudoku.all_xv}

FIGURES: dict[str, Figures] = {
    "killercage": Sudoku.more_cages,
    "extraregion": Sudoku.extra_regions,
    "quadruple": Sudoku.quadruples,
    "clone": Sudoku.clones,
    "rowindexer": Sudoku.row_indexers,
    "columnindexer": Sudoku.column_indexers,
    "boxindexer": Sudoku.box_indexers,
    "difference": Sudoku.differences,
    "ratio": Sudoku.ratios,
    "xv": Sudoku.xv,
    "odd": Sudoku.odd_cells,
    "even": Sudoku.even_cells,
    "minimum": Sudoku.minima,
    "maximum": Sudoku.maxima,
    "littlekillersum": Sudoku.little_killers,
    "sandwichsum": Sudoku.sandwiches,
    "xsum": Sudoku.x_sums,
    "skyscraper": Sudoku.skyscrapers,
    "thermometer": Sudoku.thermometers,
    "slowthermometer": Sudoku.slow_thermometers,
    "palindrome": Sudoku.palindromes,
    "renban": Sudoku.renban_lines,
    "whispers": Sudoku.whispers,
    "regionsumline": Sudoku.region_sum_lines,
    "betweenline": Sudoku.between_lines,
    "entropicline": Sudoku.entropic_lines,
    "modularline": Sudoku.modular_lines,
    "zipperline": Sudoku.zipper_lines,
    "nabner": Sudoku.nabner_lines,
    "doublearrow": Sudoku.double_arrows,
    "arrow": Sudoku.arrows,
}
#: The constraints that a script adds to f-puzzles. The sites show them only through drawings, which
#: name their constraint so.
ADDED = {
    "rowindexer": "Row Indexer",
    "columnindexer": "Column Indexer",
    "boxindexer": "Box Indexer",
    "xsum": "X Sum",
    "skyscraper": "Skyscraper",
    "slowthermometer": "Slow Thermometer",
    "renban": "Renban",
    "whispers": "Whispers",
    "regionsumline": "Region Sum Line",
    "entropicline": "Entropic Line",
    "modularline": "Modular Line",
    "zipperline": "Zipper Line",
    "nabner": "Nabner",
    "doublearrow": "Double Arrow",
}
DRAWINGS = "line", "cage", "text", "circle", "rectangle"
