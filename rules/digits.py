"""Rules about digits: groups in which none repeats, and cages with a sum."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from math import isqrt
from random import Random
from typing import Any, NamedTuple, TypeVar

from ..core.geometry import DIGITS, EMPTY, UNKNOWN, Cell, Rows, distances, neighbours, place
from ..core.limits import MAX_CLAUSES
from ..core.puzzle import Clue, Puzzle, Violation
from ..encoder.constraints import Count, Guard
from ..encoder.model import Model
from .counting import Groups
from .generation import Request, random_solution
from .layers import Numbers
from .rooms import Rooms
from .rule import Rule
from .wording import Phrase, Situation

P = TypeVar("P", bound=Puzzle)


def diagonals(puzzle: Puzzle) -> Groups:
    """The two diagonals of a square board."""
    falling = [(i, i) for i in range(puzzle.width)]
    rising = [(r, puzzle.width - 1 - c) for r, c in falling]
    return {"the falling diagonal": falling, "the rising diagonal": rising}


def numbered(noun: str, table: Sequence[Sequence[int | None]]) -> Groups:
    """The cells that have each number in a table."""
    groups: dict[str, list[Cell]] = {}
    for r, row in enumerate(table):
        for c, number in enumerate(row):
            groups.setdefault(f"{noun} {number}", []).append((r, c))
    return groups


def regular_boxes(side: int, high: int = 0) -> list[list[int]]:
    """Boxes of this height. By default they are as square as can be, and no higher than wide."""
    high = high or max(n for n in range(1, isqrt(side) + 1) if side % n == 0)
    return [[r // high * high + c * high // side + 1 for c in range(side)] for r in range(side)]


class Distinct(Rule):
    """No digit repeats in any of `groups(puzzle)`. So a group with room for all has each once.

    Where cells may be empty, that is so only with `has_each`.
    """

    def __init__(
        self, name: str, groups: Callable[[Any], Groups], text: str, has_each: bool = False
    ) -> None:
        self.name, self.groups, self.text, self.routine = name, groups, text, (name,)
        self.has_each = has_each

    def state(self, puzzle: Puzzle, model: Model) -> None:
        digits, groups = model.answer.symbols, self.groups(puzzle)
        for digit in digits:
            holds = model.holding(digit)
            for name, cells in groups.items():
                least = int(self.has_each or (model.layout.is_full and len(cells) >= len(digits)))
                literals = [holds[cell] for cell in cells]
                model.count(self.name, literals, least, 1, of=(f"the cells of {name}", digit))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for name, cells in self.groups(puzzle).items():
            yield from _repeats(self.name, name, cells, rows)
            if self.has_each:
                for digit in sorted({*puzzle.fill_symbols} - {rows[r][c] for r, c in cells}):
                    yield Violation(self.name, f"{name} has no {digit}", tuple(cells))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase:
        count, digits = situation.constraint, situation.model.answer.symbols
        assert isinstance(count, Count)
        digit = digits[(count.literals[0] - 1) % len(digits)]
        name = situation.subject.removeprefix("the cells of ")
        if situation.is_full:
            return Phrase(f"{name} {{has}} two {digit}s", f"{name} has its {digit} already")
        only = f"{name} has only one place for its {digit}"
        return Phrase(f"{name} {{has}} no place for its {digit}", only)


def _repeats(rule: str, name: str, cells: Sequence[Cell], rows: Rows) -> Iterator[Violation]:
    held = [rows[r][c] for r, c in cells]
    for digit, times in Counter(held).items() if len(set(held)) < len(held) else ():
        if times > 1 and digit not in (EMPTY, UNKNOWN):
            equal = tuple(cell for cell, x in zip(cells, held) if x == digit)
            yield Violation(rule, f"{digit} stands {times} times in {name}", equal)


class Cage(NamedTuple):
    """Cells whose digits differ. If they have a `total`, the `clue` states it."""

    name: str
    cells: Sequence[Cell]
    total: object
    clue: Clue


class Sums(Rule):
    """The digits in each of the puzzle's `cages` differ, and add up to its total."""

    always_differ = False  #: whether they differ even where the clue is taken away

    @abstractmethod
    def cages(self, puzzle: Any) -> Iterator[Cage]:
        """Each group of cells that the rule is about."""

    def state(self, puzzle: Puzzle, model: Model) -> None:
        holds = [model.holding(digit) for digit in model.answer.symbols]
        for name, cells, total, clue in self.cages(puzzle):
            when = model.when(*clue) if isinstance(total, int) else ()
            uses = model.declare("used", model.answer.symbols, f"{name} has a {{}}".format)
            for used, of_digit in zip(uses, holds):
                literals = [-used, *[of_digit[x] for x in cells]]
                model.count(self.name, literals, 1, 1, () if self.always_differ else when)
            if isinstance(total, int):
                self._state_sum(model, uses, len(cells), total, name, when)

    def _state_sum(
        self, model: Model, uses: range, size: int, total: int, owner: str, when: Guard
    ) -> None:
        """One set of digits with the right sum is chosen, and the cage uses exactly those."""
        sets = list(islice(_sets(size, total, len(uses)), MAX_CLAUSES // 50))
        model.reserve(50 * len(sets))
        chosen = dict(zip(model.declare("sets", sets, f"{owner} holds {{}}".format), sets))
        clauses = [list(chosen)]
        for digit, used in zip(DIGITS, uses):
            clauses.append([-used, *(x for x, digits in chosen.items() if digit in digits)])
            clauses.append([used, *(x for x, digits in chosen.items() if digit not in digits)])
            clauses += [[-x, used if digit in digits else -used] for x, digits in chosen.items()]
        model.require(self.name, clauses, when)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for name, cells, total, _ in self.cages(puzzle):
            yield from _repeats(self.name, name, cells, rows)
            if isinstance(total, int) and (found := total_of(cells, rows)) != total:
                yield Violation(self.name, f"{name} adds up to {found}, not {total}", tuple(cells))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        for name, _, total, clue in self.cages(puzzle):
            if clue == situation.clue:
                some = f"{name} adds up to {total} only with some sets of digits"
                return Phrase(f"{name} {{cannot}} add up to {total}", some)
        return None


class CageSums(Sums):
    """The same for rooms, in each of which a sum stands."""

    name, text = "cages", "the digits in a cage differ, and add up to its sum"
    routine = (name,)

    def __init__(self, rooms: Rooms, sums: Numbers) -> None:
        self.rooms, self.sums = rooms, sums

    def cages(self, puzzle: Puzzle) -> Iterator[Cage]:
        for cell, total in self.sums.stated(puzzle).items():
            cells = self.rooms.around(puzzle, cell)
            yield Cage(f"the cage at {place(cell)}", cells, total, Clue(self.sums.noun, *cell))

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        totals = {cage[0]: total_of(cage, rows) for cage in self.rooms.cells(puzzle)}
        return self.sums.written(puzzle, totals) if totals else puzzle


def total_of(cells: Sequence[Cell], rows: Rows) -> int:
    """The sum of the digits in these cells."""
    return sum(DIGITS.find(rows[r][c]) + 1 for r, c in cells)


def _sets(size: int, total: int, highest: int) -> Iterator[str]:
    """Each set of so many different digits, up to the highest, that has this total."""
    least, most = size * (size + 1) // 2, size * (2 * highest - size + 1) // 2
    if not (size <= highest and least <= total <= most):
        return
    if size == 0:
        yield ""
        return
    yield from (
        rest + DIGITS[highest - 1] for rest in _sets(size - 1, total - highest, highest - 1)
    )
    yield from _sets(size, total, highest - 1)


# ---- Boards for a solution that is planted already


def random_cages(rows: Rows, random: Random) -> object:
    """Cages of a few cells, in which no digit repeats."""

    def is_new(cage: list[Cell], cell: Cell) -> bool:
        return all(rows[r][c] != rows[cell[0]][cell[1]] for r, c in cage)

    return Rooms().blank(len(rows), len(rows[0]), random, range(2, 5), is_new)


def as_jigsaw(blank: P, rows: Rows, request: Request) -> tuple[P, Rows]:
    """The board with its `boxes` bent out of shape, and a solution.

    One solution allows few trades. On a large board, though, another is hard to find.
    """
    for round in range(1 if blank.width > 12 else 10):
        rows = random_solution(blank, request) if round else rows
        blank = blank.replace(boxes=_traded(blank.to_dict()["boxes"], rows, request.random))
    return blank, rows


def _traded(boxes: list[list[int]], rows: Rows, random: Random) -> list[list[int]]:
    """Two boxes trade their cells with one digit, if both then stay in one piece."""
    side = len(rows)
    box_of = {(r, c): box for r, row in enumerate(boxes) for c, box in enumerate(row)}
    cells, beside = list(box_of), partial(neighbours, height=side, width=side)

    def is_whole(cell: Cell) -> bool:
        own = distances(cell, lambda x: [y for y in beside(x) if box_of[y] == box_of[cell]], side)
        return len(own) == side

    for a in random.choices(cells, k=3 * len(cells)):
        box, digit = box_of[random.choice([a, *beside(a)])], rows[a[0]][a[1]]
        b = next((r, c) for r, c in cells if box_of[r, c] == box and rows[r][c] == digit)
        box_of[a], box_of[b] = box_of[b], box_of[a]
        if not (is_whole(a) and is_whole(b)):
            box_of[a], box_of[b] = box_of[b], box_of[a]
    return [[box_of[r, c] for c in range(side)] for r in range(side)]
