"""Hitori's own rules. A filled cell is a shaded one."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, compress, pairwise, repeat
from typing import Any, NamedTuple

from ...core.board import Board
from ...core.checking import filled_cells
from ...core.clue import Violation
from ...core.geometry import EMPTY, FILLED, Cell, Rows, place
from ...core.puzzle import Puzzle
from ...core.words import cells_in_words
from ...encoder.cells import NumberedCells
from ...encoder.model import Model
from ...kind.cell_layers import Numbers
from ...kind.rule import Rule
from ...kind.wording import Phrase, Situation
from ...rules.shading import ConnectedUnshaded

#: Equal numbers in one line are paired up to so many. More are counted, which takes fewer clauses.
_MOST_PAIRED = 6
#: For `bytes.translate`: from a grid to 1 for each unshaded cell, and 0 for each shaded one.
_IS_UNSHADED = bytes.maketrans(b".#", b"\1\0")


class _Line(NamedTuple):
    """A row or a column in which some number stands twice."""

    axis: str
    number: int
    #: Where its cells lie among all the cells in reading order.
    cells: slice
    numbers: Sequence[int]


class NoRepeats(Rule):
    """Of the equal numbers in a line, at most one stays unshaded."""

    name, text = "no repeats", "no number stays unshaded twice in a row or column"
    redundant = {
        "sandwich": "a cell between two equal numbers is unshaded",
        "pair": "where two equal numbers are neighbours, the others in their line are shaded",
    }
    rests_on = dict.fromkeys(redundant, (name, "shaded cells apart"))

    def __init__(self, numbers: Numbers) -> None:
        self.numbers = numbers

    # ---- Constraints

    def equal_numbers(self, puzzle: Puzzle, model: Model) -> list[list[int]]:
        """Return the variables of each group of two or more cells with one line and one number."""
        key = self, "equal numbers"
        if key not in puzzle.cache:  # presolve asks as well
            puzzle.cache[key] = list(_equal_numbers(self.numbers.of(puzzle), model.filled))
        groups: list[list[int]] = puzzle.cache[key]
        return groups

    def state(self, puzzle: Puzzle, model: Model) -> None:
        model.reserve(4 * len(model.cells))
        groups = self.equal_numbers(puzzle, model)
        if model.known:
            groups = _unmet(groups, model)
        excusable = model.or_switched_off(self.numbers.noun, groups)
        few = (cells for cells in excusable if len(cells) <= _MOST_PAIRED)
        model.require(self.name, chain.from_iterable(map(combinations, few, repeat(2))))
        for cells in excusable:
            if len(cells) > _MOST_PAIRED:
                model.count(self.name, [-cell for cell in cells], 0, 1)

        if "sandwich" in model.redundant:
            for cells in groups:
                step = _step_within(cells, model.filled)
                for cell in cells:
                    if cell + 2 * step in cells:
                        model.require("sandwich", [(-(cell + step),)])
        if "pair" in model.redundant:
            for cells in groups:
                step = _step_within(cells, model.filled)
                pair = next(((a, b) for a, b in pairwise(cells) if b == a + step), None)
                if pair:
                    model.require("pair", [(cell,) for cell in cells if cell not in pair])

    # ---- The check

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        key = self, "lines with repeats"
        if key not in puzzle.cache:
            puzzle.cache[key] = list(_lines_with_repeats(self.numbers.of(puzzle)))
        is_unshaded = "".join(rows).encode().translate(_IS_UNSHADED)
        for line in puzzle.cache[key]:
            shown = list(compress(line.numbers, is_unshaded[line.cells]))
            if len(set(shown)) < len(shown):
                yield from self._repeats(puzzle, rows, line, shown)

    def _repeats(
        self, puzzle: Puzzle, rows: Rows, line: _Line, shown: list[int]
    ) -> Iterator[Violation]:
        numbered = list(zip(puzzle.board.cells[line.cells], line.numbers))
        for number, times in Counter(shown).items():
            if times > 1:
                cells = tuple(
                    (r, c) for (r, c), x in numbered if x == number and rows[r][c] == EMPTY
                )
                message = f"{number} stays unshaded {times} times in {line.axis} {line.number}"
                yield Violation(self.name, message, cells)

    # ---- Words

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        numbers, cells = self.numbers.entries(puzzle), [*situation.seen, *situation.found]
        first, where = cells[0], place(cells[0])
        if situation.rule == "sandwich":
            ends = next(_equal_on_either_side(numbers, first))
            equal = f"two {numbers[ends[0]]}s"
            so = f"one of the {equal} on either side of {{cell}} must be shaded"
            return Phrase(
                f"{{cell}} {{is}} shaded between {equal}", so, [first, *ends], technique="sandwich"
            )
        number = numbers[first]
        if situation.rule == "pair":
            pair = next(_pairs_in_line(puzzle.board, numbers, cells))
            so = f"one of the two {number}s side by side at {cells_in_words(pair)} stays unshaded"
            broken = f"{so}, and the {number} at {where} {{cannot}} stay as well"
            return Phrase(broken, so, pair, technique="pair")
        line = f"row {first[0] + 1}" if first[0] == cells[-1][0] else f"column {first[1] + 1}"
        so = f"the {number} at {where} is unshaded, and may not repeat"
        return Phrase(f"{line} {{has}} two unshaded {number}s", so, [first])


def _equal_numbers(table: Sequence[Sequence[Any]], cells: NumberedCells) -> Iterator[list[int]]:
    for axis, lines in (("row", table), ("column", zip(*table))):
        for index, numbers in enumerate(lines):
            first_with: dict[int | None, int] = {}
            groups: dict[int, list[int]] = {}
            for cell, number in zip(cells.line(axis, index), numbers):
                if number not in first_with:
                    first_with[number] = cell
                elif number is not None:
                    groups.setdefault(number, [first_with[number]]).append(cell)
            yield from groups.values()


def _unmet(groups: list[list[int]], model: Model) -> list[list[int]]:
    """Return the groups in which two or more cells are not yet known to be shaded."""
    marks = " " + model.marks
    return [cells for cells in groups if [marks[x] for x in cells].count(FILLED) < len(cells) - 1]


def _step_within(group: Sequence[int], cells: NumberedCells) -> int:
    """Return by how much the variables of two neighbours differ in the line of a group."""
    is_in_a_row = cells.position(group[0])[0] == cells.position(group[1])[0]
    return 1 if is_in_a_row else cells.width


def _lines_with_repeats(table: Sequence[Sequence[Any]]) -> Iterator[_Line]:
    width = len(table[0])
    for axis, lines in (("row", table), ("column", zip(*table))):
        for i, numbers in enumerate(lines):
            if None in numbers:  # each blank differs from all else
                numbers = [-at if x is None else x for at, x in enumerate(numbers, 1)]
            if len(set(numbers)) < len(numbers):
                cells = (
                    slice(i * width, (i + 1) * width) if axis == "row" else slice(i, None, width)
                )
                yield _Line(axis, i + 1, cells, numbers)


def _equal_on_either_side(numbers: Mapping[Cell, int], middle: Cell) -> Iterator[list[Cell]]:
    """Yield each two cells on opposite sides of one that hold the same number."""
    r, c = middle
    for before, after in (((r, c - 1), (r, c + 1)), ((r - 1, c), (r + 1, c))):
        if before in numbers and numbers[before] == numbers.get(after):
            yield [before, after]


def _pairs_in_line(
    board: Board, numbers: Mapping[Cell, int], cells: list[Cell]
) -> Iterator[list[Cell]]:
    """Yield each two other neighbours that have these cells' number, in a line with them all."""
    r, c = cells[0]
    for line in (board.rows[r], board.columns[c]):
        equal = {cell for cell in line if numbers.get(cell) == numbers[r, c]}
        if equal.issuperset(cells):
            yield from ([a, b] for a, b in pairwise(line) if {a, b} <= equal.difference(cells))


class SomeUnshaded(ConnectedUnshaded):
    """The unshaded cells are one piece, and there is one. Only a 1x1 board could have none."""

    def state(self, puzzle: Puzzle, model: Model) -> None:
        if len(model.cells) == 1:
            model.require(self.name, [(model.empty.at(0, 0),)])
        super().state(puzzle, model)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        if not filled_cells(rows, EMPTY).all:
            yield Violation(self.name, "no cell is unshaded")
        yield from super().check(puzzle, rows)

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if len(situation.model.cells) == 1:
            return Phrase("no cell {is} unshaded", "at least one cell stays unshaded")
        return super().phrase(puzzle, situation)
