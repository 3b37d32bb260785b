"""A random Sudoku with the figures of some variants, which are read off its solution."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

from ...core.clue import Figure
from ...core.geometry import Cell, Rows, value_of
from ...core.puzzle import Solution
from ...errors import OptionError, quoted
from ...kind.groups import regular_boxes
from ...kind.making import Request, random_solution
from ...planting.digits import as_jigsaw, random_cages
from ...rules.demands import OnFigures

#: For each variant that is a switch, its field.
_SWITCHES = {
    "diagonal": "diagonals",
    "anti-knight": "antiknight",
    "anti-king": "antiking",
    "disjoint": "disjoint_groups",
    "non-consecutive": "nonconsecutive",
}
#: For each variant of lines, its field and how many cells a line may have.
_LINES = {
    "thermometer": ("thermometers", range(3, 7)),
    "arrow": ("arrows", range(3, 5)),
    "renban": ("renban_lines", range(3, 6)),
    "whispers": ("whispers", range(3, 8)),
    "between": ("between_lines", range(4, 7)),
    "entropic": ("entropic_lines", range(4, 8)),
    "modular": ("modular_lines", range(4, 8)),
    "zipper": ("zipper_lines", range(3, 6, 2)),
}
VARIANTS = ("jigsaw", "killer", *_SWITCHES, *_LINES, "kropki", "xv", "sandwich")
_COVERED = 0.55  # of the cells, by all the lines together
_WALKS = 60  # for each cell, among which lines are chosen


def planted(kind: Any, request: Request, variant: str) -> Solution:
    """Return a solution whose puzzle has these variants, and some given digits."""
    side, width, random = request
    wanted = _variants_in(variant)
    boxes = regular_boxes(side) if "jigsaw" in wanted and side == width <= 25 else None
    switches = {key: name in wanted for name, key in _SWITCHES.items()}
    puzzle = kind(size=(side, width), boxes=boxes, **switches)
    rows = random_solution(puzzle, request)
    if boxes:
        puzzle, rows = as_jigsaw(puzzle, rows, request)
    lines, taken = [_LINES[name] for name in wanted if name in _LINES], set[Any]()
    for key, lengths in lines:
        cells = _COVERED * side**2 / len(lines)
        found = _lines(puzzle, key, lengths, _digits_of(rows), cells, taken, request)
        puzzle = getattr(kind, key).with_figures(puzzle, found)
    if "kropki" in wanted:
        puzzle = _with_signs(puzzle, rows, {"differences": [None], "ratios": [None]})
        puzzle = puzzle.replace(nonconsecutive=True, all_ratios=True)
    if "xv" in wanted:
        puzzle = _with_signs(puzzle, rows, {"xv": ["X", "V"]}).replace(all_xv=True)
    if "sandwich" in wanted and side > 1:
        puzzle = puzzle.replace(sandwiches=list(_sandwiches(rows)))
    if "killer" in wanted:
        return Solution(
            puzzle.replace(cages=random_cages(rows, request)).with_all_clues(rows), rows
        )
    shown = random.sample(puzzle.answer_layout.places, side**2 * (side + 20) // 80)
    return Solution(puzzle.revealing(rows, shown), rows)


def _variants_in(text: str) -> list[str]:
    """Return the variants that a text names, however it spells them, in a fixed order."""
    spellings = {name.replace("-", ""): name for name in VARIANTS} | {"thermo": "thermometer"}
    wanted = set()
    for word in text.replace(",", " ").replace("+", " ").split():
        plain = word.lower().replace("-", "").replace("_", "")
        name = spellings.get(plain) or spellings.get(plain[:-1]) or spellings.get(plain + "s")
        if name is None:
            raise OptionError(f"unknown variant {quoted(word)}; choose from {', '.join(VARIANTS)}")
        wanted.add(name)
    return [name for name in VARIANTS if name in wanted]


def _digits_of(rows: Rows) -> Callable[[Cell], int]:
    return lambda cell: value_of(rows[cell[0]][cell[1]])


def _rule_for(puzzle: Any, key: str) -> OnFigures:
    return next(x for x in puzzle.rules if isinstance(x, OnFigures) and x.figures.key == key)


def _lines(
    puzzle: Any,
    key: str,
    lengths: range,
    digit: Callable[[Cell], int],
    cells: float,
    taken: set[Any],
    request: Request,
) -> Iterator[Figure]:
    """Yield lines of about so many `cells` in all: the longest random walks that meet their rule.

    `taken` has the cells of the lines so far, and the midpoints of their steps, so none cross.
    """
    rule, board, random = _rule_for(puzzle, key), request.board, request.random
    fitting = []
    for start in board.cells * _WALKS:
        walk, length = [start], random.choice(lengths)
        while len(walk) < length:
            near = board.neighbours if random.random() < 0.6 else board.around
            free = [x for x in near(walk[-1]) if x not in walk and not _turns_back(walk, x)]
            if not free:
                break
            walk.append(random.choice(free))
        figure = Figure(rule.figures.noun, walk)
        if len(walk) == length and rule.holds(puzzle, figure, digit):
            fitting.append(figure)
    for figure in sorted(fitting, key=lambda x: -len(x.cells) - 2 * random.random()):
        middles = [((r + y) / 2, (c + x) / 2) for (r, c), (y, x) in pairwise(figure.cells)]
        is_free = taken.isdisjoint([*figure.cells, *middles]) and len({*middles}) == len(middles)
        if is_free and cells > 0:
            taken.update(figure.cells, middles)
            cells -= len(figure.cells)
            yield figure


def _turns_back(walk: list[Cell], cell: Cell) -> bool:
    """Return whether a line would bend by more than a right angle, which is hard to read."""
    if len(walk) < 2:
        return False
    (r, c), (y, x) = walk[-2:]
    return (y - r) * (cell[0] - y) + (x - c) * (cell[1] - x) < 0


def _with_signs(puzzle: Any, rows: Rows, values: dict[str, list[Any]]) -> Any:
    """Return the puzzle with a sign between all neighbours that can have one of these."""
    pairs = list(puzzle.board.inner_edges.values())
    for key, own in values.items():
        rule = _rule_for(puzzle, key)
        signs = (Figure(rule.figures.noun, pair, value) for pair in pairs for value in own)
        met = [sign for sign in signs if rule.holds(puzzle, sign, _digits_of(rows))]
        pairs = [pair for pair in pairs if all(sign.cells != pair for sign in met)]
        puzzle = rule.figures.with_figures(puzzle, met)
    return puzzle


def _sandwiches(rows: Rows) -> Iterator[dict[str, Any]]:
    for name, lines in (("R{}C0", rows), ("R0C{}", zip(*rows))):
        for number, line in enumerate(lines, 1):
            digits = list(map(value_of, line))
            first, last = sorted(map(digits.index, (1, len(digits))))
            yield {"cell": name.format(number), "value": sum(digits[first + 1 : last])}
