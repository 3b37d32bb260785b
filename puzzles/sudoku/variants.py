"""Which rule goes with each of a Sudoku's variant layers, and the groups of cells that they use."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from ...core.geometry import Cell
from ...errors import InputError, plural
from ...kind.figures import Figures, name_of
from ...kind.groups import Groups, Regular, boxes_in, diagonals, named, regular_boxes
from ...kind.rule import Rule
from ...rules.digit_cells import AmongMarks, Indexing, Parity, Quadruple
from ...rules.digit_lines import (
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
from ...rules.digit_pairs import (
    KINGS_MOVES,
    KNIGHTS_MOVES,
    AllGiven,
    Clones,
    DifferAt,
    Difference,
    Extreme,
    Ratio,
    RomanSum,
)
from ...rules.digit_sets import Nabner, Renban
from ...rules.digit_sights import DiagonalSum, FirstDigitsSum, Sandwich, TowersSeen
from ...rules.digits import Distinct, FigureSums


def variant_rules(sudoku: Any) -> list[Rule]:
    """Return the rules for the layers of the class `Sudoku`. Each applies where its layer is."""
    white, black, roman = Difference(sudoku.differences), Ratio(sudoku.ratios), RomanSum(sudoku.xv)
    one_diagonal = "the marked diagonal has each digit once"
    return [
        Distinct(
            "diagonals",
            diagonals,
            "each of the two marked diagonals has each digit once",
            switch=sudoku.diagonals,
        ),
        Distinct("rising diagonal", _rising, one_diagonal, switch=sudoku.rising_diagonal),
        Distinct("falling diagonal", _falling, one_diagonal, switch=sudoku.falling_diagonal),
        Distinct(
            "disjoint groups",
            _disjoint_groups,
            "no digit stands in the same place in two boxes",
            switch=sudoku.disjoint_groups,
        ),
        DifferAt("antiknight", KNIGHTS_MOVES, "are a knight's move apart", sudoku.antiknight),
        DifferAt("antiking", KINGS_MOVES, "are a king's move apart", sudoku.antiking),
        FigureSums(sudoku.more_cages, "the digits in a cage differ, and add up to its sum"),
        FigureSums(sudoku.extra_regions, "no digit repeats in a region that is tinted blue"),
        Clones(sudoku.clones),
        Indexing(
            sudoku.row_indexers,
            lambda puzzle, cell: puzzle.board.columns[cell[1]],
            "a green cell says in which row of its column the number of its own row stands",
        ),
        Indexing(
            sudoku.column_indexers,
            lambda puzzle, cell: puzzle.board.rows[cell[0]],
            "a red cell says in which column of its row the number of its own column stands",
        ),
        Indexing(
            sudoku.box_indexers,
            _box_around,
            "a purple cell says in which place of its box the number of its own place stands",
        ),
        Extreme(sudoku.minima, is_maximum=False),
        Extreme(sudoku.maxima, is_maximum=True),
        Parity(sudoku.odd_cells, is_odd=True),
        Parity(sudoku.even_cells, is_odd=False),
        Rising(sudoku.thermometers),
        NeverFalling(sudoku.slow_thermometers),
        Palindrome(sudoku.palindromes),
        Renban(sudoku.renban_lines),
        Whispers(sudoku.whispers),
        RegionSums(sudoku.region_sum_lines, boxes_of),
        Entropic(sudoku.entropic_lines),
        Modular(sudoku.modular_lines),
        Zipper(sudoku.zipper_lines),
        Nabner(sudoku.nabner_lines),
        Between(sudoku.between_lines),
        DoubleArrow(sudoku.double_arrows),
        ArrowSum(sudoku.arrows),
        AmongMarks(sudoku.pencil_marks),
        Quadruple(sudoku.quadruples),
        white,
        black,
        roman,
        AllGiven(
            sudoku.nonconsecutive, white, "consecutive digits never share a side", sudoku.ratios
        ),
        AllGiven(
            sudoku.all_ratios,
            black,
            "digits in the ratio of a black dot never share a side",
            sudoku.differences,
        ),
        AllGiven(sudoku.all_xv, roman, "digits that add up to 5 or 10 never share a side"),
        DiagonalSum(sudoku.little_killers),
        Sandwich(sudoku.sandwiches),
        FirstDigitsSum(sudoku.x_sums),
        TowersSeen(sudoku.skyscrapers),
    ]


class Copies(Figures):
    """Figures that each have a copy, with as many cells."""

    def check_shape(self, cells: Sequence[Cell], others: Sequence[Cell]) -> None:
        super().check_shape(cells, others)
        if len(cells) != len(others):
            own = f"it has {plural(len(cells), 'cell')} from {name_of(cells[0])}"
            raise InputError(f"{own}, but its copy has {len(others)}")


def boxes_of(puzzle: Any) -> Groups:
    """Return a Sudoku's boxes."""
    return boxes_in(puzzle.boxes) if puzzle.boxes else _regular_boxes(puzzle.width)


@cache
def _regular_boxes(side: int) -> Groups:
    return Regular(boxes_in(regular_boxes(side)))


def _box_around(puzzle: Any, cell: Cell) -> Sequence[Cell]:
    return next(cells for _, cells in named(boxes_of(puzzle)) if cell in cells)


def _disjoint_groups(puzzle: Any) -> Groups:
    groups = enumerate(zip(*(cells for _, cells in named(boxes_of(puzzle)))), 1)
    return {f"place {number} of the boxes": cells for number, cells in groups}


def _rising(puzzle: Any) -> Groups:
    return Regular([*diagonals(puzzle).items()][1:])


def _falling(puzzle: Any) -> Groups:
    return Regular([*diagonals(puzzle).items()][:1])
