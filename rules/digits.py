"""Rules about digits: groups in which none repeats, and cages with a sum."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from math import isqrt
from random import Random
from typing import Any, NamedTuple, TypeVar

from ..core.geometry import DIGITS, EMPTY, UNKNOWN, Cell, Rows, distances, neighbours, place
from ..core.limits import MAX_CLAUSES
from ..core.puzzle import Clue, Puzzle, Violation
from ..encoder.constraints import Clause, Count, Guard
from ..encoder.model import Model
from ..errors import InputError
from .candidates import House, Houses, Target, arranging
from .counting import Groups, Regular
from .generation import Request, random_solution
from .layers import Numbers
from .rooms import Rooms
from .rule import Rule
from .wording import Pattern, Phrase, Situation, listed

P = TypeVar("P", bound=Puzzle)

_NAKED = "naked single: every other digit is ruled out"
_MOST_SPELLED = 3  # sets of digits


def diagonals(puzzle: Puzzle) -> Groups:
    """The two diagonals of a square board."""
    falling = [(i, i) for i in range(puzzle.width)]
    rising = [(r, puzzle.width - 1 - c) for r, c in falling]
    return Regular({"the falling diagonal": falling, "the rising diagonal": rising})


def numbered(noun: str, table: Sequence[Sequence[int | None]]) -> Groups:
    """The cells that have each number in a table."""
    groups = defaultdict[int | None, list[Cell]](list)
    for r, row in enumerate(table):
        for c, number in enumerate(row):
            groups[number].append((r, c))
    return {f"{noun} {number}": cells for number, cells in groups.items()}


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
        digits = model.answer.symbols
        for name, cells in self.groups(puzzle).items():
            least = int(self.has_each or (model.layout.is_full and len(cells) >= len(digits)))
            subject = f"the cells of {name}"
            for digit, literals in zip(digits, zip(*map(model.choices, cells))):
                model.count(self.name, literals, least, 1, of=(subject, digit))

    def is_by_size(self, puzzle: Puzzle) -> bool:
        return isinstance(self.groups(puzzle), Regular)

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
        cells, reason = self.groups(puzzle)[name], f"one {digit} in {name}"
        if situation.is_full:
            so = _NAKED if situation.found else f"{name} has its {digit} already"
            return Phrase(f"{name} {{has}} two {digit}s", so, [*situation.found], reason=reason)
        so = f"hidden single: there is only one place for a {digit} in {name}"
        return Phrase(f"{name} {{has}} no place for a {digit}", so, cells, reason=reason)

    def patterns(self, puzzle: Any, model: Model) -> Iterator[Pattern]:
        """The first such rule looks through the groups of them all."""
        rules, size = (
            [x for x in puzzle.rules if isinstance(x, Distinct)],
            len(model.answer.symbols),
        )
        houses = [
            House(rule.name, name, frozenset(cells))
            for rule in rules
            for name, cells in rule.groups(puzzle).items()
            if rule.has_each or (model.layout.is_full and len(cells) == size)
        ]
        if self is rules[0]:
            yield Pattern(self.name, Houses(model, houses).find)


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
        digits, unused = model.answer.symbols, set[int]()
        for name, cells, total, clue in self.cages(puzzle):
            when: Guard = ()
            sure, open_digits = "", digits
            if isinstance(total, int):
                when, sets = model.when(*clue), _sets(len(cells), total, len(digits))
                model.reserve(50 * len(sets))
                if len(cells) == 2 and model.tacit([total]):
                    model.require(self.name, _pairs(model, cells, sets, unused))
                    continue
                if sets and model.tacit([total]):  # a digit in all sets or none needs no variable
                    sure, open_digits = _sure_and_open(sets, digits)
            uses = dict(
                zip(open_digits, model.declare("used", open_digits, f"{name} has a {{}}".format))
            )
            guard = () if self.always_differ else when
            for digit, literals in zip(digits, zip(*map(model.choices, cells))):
                if digit in uses:
                    model.count(self.name, (-uses[digit], *literals), 1, 1, guard)
                elif digit in sure:
                    model.count(self.name, literals, 1, 1)
                else:
                    unused.update(literals)
            if isinstance(total, int) and uses:
                model.require(self.name, _one_set(model, sets, uses, name), when)
        if unused:
            model.count(self.name, sorted(unused), 0, 0)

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
        if situation.rule != self.name:
            return None
        return Phrase(
            "a digit {is} repeated {at cell}", _NAKED, [*situation.found, *situation.seen]
        )

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        for name, cells, total, clue in self.cages(puzzle):
            if isinstance(total, int):
                target = Target(cells, total, _itself, partial(_adding_up, name, total))
                yield from arranging(model, self.name, clue, target)


def _itself(before: int, digit: int) -> int:
    return digit


def _adding_up(name: str, total: int, sets: list[list[int]]) -> Phrase:
    broken = f"{name} {{cannot}} add up to {total}"
    if 0 < len(sets) <= _MOST_SPELLED:
        sums = listed(["+".join(map(str, digits)) for digits in sets], "or")
        return Phrase(broken, f"{name} can add up to {total} only as {sums}")
    return Phrase(broken, f"in every way that {name} can add up to {total}", joint=", ")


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
    return sum([DIGITS.find(rows[r][c]) + 1 for r, c in cells])


def _pairs(
    model: Model, cells: Sequence[Cell], sets: Sequence[str], unused: set[int]
) -> list[Clause]:
    """In a cage of two cells, the digit in one tells that in the other."""
    first, second = (dict(zip(DIGITS, model.choices(cell))) for cell in cells)
    pairs = [(first.pop(x[i]), second.pop(x[1 - i])) for x in sets for i in (0, 1)]
    unused.update(first.values(), second.values())
    return [clause for x, y in pairs for clause in ((-x, y), (x, -y))]


def _one_set(
    model: Model, sets: Sequence[str], uses: Mapping[str, int], owner: str
) -> list[Clause]:
    """One set of digits with the right sum is chosen, and the cage uses exactly those."""
    chosen = model.declare("sets", sets, f"{owner} holds {{}}".format)
    clauses: list[Clause] = [chosen]
    for digit, used in uses.items():
        having, lacking = [-used], [used]
        for variable, digits in zip(chosen, sets):
            side = having if digit in digits else lacking
            side.append(variable)
            clauses.append((-variable, -side[0]))
        clauses += having, lacking
    return clauses


@lru_cache(maxsize=512)
def _sure_and_open(sets: tuple[str, ...], digits: str) -> tuple[str, str]:
    shares = {digit: sum(digit in each for each in sets) for digit in digits}
    sure = "".join(digit for digit in digits if shares[digit] == len(sets))
    return sure, "".join(digit for digit in digits if 0 < shares[digit] < len(sets))


@lru_cache(maxsize=4096)
def _sets(size: int, total: int, highest: int) -> tuple[str, ...]:
    """Each set of so many different digits, up to the highest, that has this total."""
    least, most = size * (size + 1) // 2, size * (2 * highest - size + 1) // 2
    if not (size <= highest and least <= total <= most):
        return ()
    if size == 0:
        return ("",)
    having = (rest + DIGITS[highest - 1] for rest in _sets(size - 1, total - highest, highest - 1))
    if len(sets := (*having, *_sets(size, total, highest - 1))) > MAX_CLAUSES // 50:
        raise InputError(f"the formula would pass the limit of {MAX_CLAUSES:,} clauses")
    return sets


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
