"""Rules about digits: groups in which none repeats, and cages with a sum."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from random import Random
from typing import Any, NamedTuple

from ..core.clue import Clue, Figure, Violation
from ..core.geometry import DIGITS, EMPTY, UNKNOWN, Cell, Rows, place, value_of
from ..core.limits import MAX_CLAUSES
from ..core.puzzle import Puzzle
from ..core.words import indefinite, listed
from ..encoder.automata import automaton_of_table
from ..encoder.constraints import Clause, Count, Guard, Subject
from ..encoder.model import Model
from ..errors import InputError
from ..kind.candidates import Goal, House, Houses, arranging
from ..kind.cell_layers import Numbers
from ..kind.figures import Figures
from ..kind.groups import Groups, Regular, named
from ..kind.layers import Layer
from ..kind.rooms import Rooms
from ..kind.rule import Heavy, Rule
from ..kind.wording import Pattern, Phrase, Situation
from .segments import MOST_DIGITS, SEGMENTS, Segments, cut_by, one_of_the_sets

_NAKED = Phrase("", "every other digit is ruled out", technique="naked single")
_MOST_SPELLED = 3  # sets of digits


class Distinct(Rule):
    """No digit repeats in any of `groups(puzzle)`. So a group with room for all has each once.

    Where cells may be empty, that is so only with `has_each`. Given a `switch`, it applies only
    to the puzzles in which that layer has a value.
    """

    def __init__(
        self,
        name: str,
        groups: Callable[[Any], Groups],
        text: str,
        has_each: bool = False,
        switch: Layer[Any] | None = None,
    ) -> None:
        self.name, self.groups, self.text, self.routine = name, groups, text, (name,)
        self.has_each, self.switch, self.is_variant = has_each, switch, switch is not None

    def applies_to(self, puzzle: Puzzle) -> bool:
        return self.switch is None or bool(self.switch.of(puzzle))

    def state(self, puzzle: Any, model: Model) -> None:
        digits, cages = model.answer.symbols, list[Sequence[Cell]]()
        if SEGMENTS in model.redundant:
            rules = (rule for rule in puzzle.rules_in_force if isinstance(rule, ChoosesSets))
            cages, segments = (
                [cage for rule in rules for cage in rule.chosen(puzzle)],
                Segments(model),
            )
        for group in named(self.groups(puzzle)):
            has_room_for_all = model.layout.is_full and len(group.cells) >= len(digits)
            least, things = int(self.has_each or has_room_for_all), f"the cells of {group.name}"
            if cages:
                choices = list(map(segments.digits_of, cut_by(cages, group.cells)))
            else:
                choices = list(map(model.choices, group.cells))
            for digit, literals in zip(digits, zip(*choices)):
                model.count(self.name, literals, least, 1, subject=Subject(things, digit, group))

    def is_by_size(self, puzzle: Puzzle) -> bool:
        return isinstance(self.groups(puzzle), Regular)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        groups = self.groups(puzzle)
        if isinstance(groups, Regular) and not self.has_each and groups.all_differ(rows):
            return
        for name, cells in named(groups):
            yield from _repeats(self.name, name, cells, rows)
            if self.has_each:
                for digit in sorted({*puzzle.fill_symbols} - {rows[r][c] for r, c in cells}):
                    yield Violation(self.name, f"{name} has no {digit}", tuple(cells))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase:
        count = situation.constraint
        assert isinstance(count, Count) and count.subject
        _, digit, (name, cells) = count.subject
        reason = f"one {digit} in {name}"
        if situation.is_full:
            twice = f"{name} {{has}} two {digit}s"
            if situation.found:
                return _NAKED._replace(broken=twice, cells=[*situation.found], reason=reason)
            return Phrase(twice, f"{name} has its {digit} already", reason=reason)
        one = indefinite(digit)
        so = f"there is only one place for {one} in {name}"
        broken = f"{name} {{has}} no place for {one}"
        return Phrase(broken, so, cells, technique="hidden single", reason=reason)

    def patterns(self, puzzle: Any, model: Model) -> Iterator[Pattern]:
        """The first such rule looks through the groups of them all."""
        rules = [rule for rule in puzzle.rules_in_force if isinstance(rule, Distinct)]
        size = len(model.answer.symbols)
        houses = [
            House(rule.name, name, frozenset(cells))
            for rule in rules
            for name, cells in named(rule.groups(puzzle))
            if rule.has_each or (model.layout.is_full and len(cells) == size)
        ]
        if self is rules[0]:
            yield Pattern(self.name, Houses(model, houses).find)


def _repeats(rule: str, name: str, cells: Sequence[Cell], rows: Rows) -> Iterator[Violation]:
    held = [rows[r][c] for r, c in cells]
    if len(set(held)) == len(held):
        return
    for digit, times in Counter(held).items():
        if times > 1 and digit not in (EMPTY, UNKNOWN):
            equal = tuple(cell for cell, x in zip(cells, held) if x == digit)
            yield Violation(rule, f"{digit} stands {times} times in {name}", equal)


class ChoosesSets(Rule):
    """A rule under which some groups of cells each hold one of a few sets of different digits."""

    redundant = {SEGMENTS: "a digit of a house or a cage is in one of the parts where they meet"}
    heavy = Heavy(SEGMENTS, 1500, "gluecard4")

    @abstractmethod
    def chosen(self, puzzle: Any) -> Iterator[Sequence[Cell]]:
        """Yield the cells of each such group."""

    def set_stater(self, puzzle: Any, model: Model) -> Callable[..., None]:
        """Return `state_one_set` for this rule or, with segments, what takes its place."""
        plain = partial(state_one_set, model, self.name)
        if SEGMENTS not in model.redundant:
            return plain
        rules = (rule for rule in puzzle.rules_in_force if isinstance(rule, Distinct))
        houses = [group.cells for rule in rules for group in named(rule.groups(puzzle))]
        segments, digits = Segments(model), model.answer.symbols

        def state(
            name: str, cells: Sequence[Cell], sets: tuple[str, ...] | None, *more: Any
        ) -> None:
            segments.state_parts(cells, houses)
            if sets and len(digits) <= MOST_DIGITS:
                model.require(self.name, one_of_the_sets(sets, digits, segments.digits_of(cells)))
            else:
                plain(name, cells, sets, *more)

        return state


class Cage(NamedTuple):
    """Cells whose digits differ. If they have a `total`, the `clue` states it."""

    name: str
    cells: Sequence[Cell]
    total: object
    clue: Clue


class Sums(ChoosesSets):
    """The digits in each of the puzzle's `cages` differ, and add up to its total."""

    always_differ = False  #: whether they differ even where the clue is taken away

    @abstractmethod
    def cages(self, puzzle: Any) -> Iterator[Cage]:
        """Each group of cells that the rule is about."""

    def chosen(self, puzzle: Any) -> Iterator[Sequence[Cell]]:
        return (cage.cells for cage in self.cages(puzzle))

    def state(self, puzzle: Puzzle, model: Model) -> None:
        """Each cage has a variable for each digit that it uses, and chooses one set of digits.

        Only the sets with the right sum are on offer, so no adding up is left to the solver.
        """
        state_set = self.set_stater(puzzle, model)
        for name, cells, total, clue in self.cages(puzzle):
            is_clue = isinstance(total, int) or isinstance(clue, Figure)
            when = model.guard_of(clue) if is_clue else ()
            highest = len(model.answer.symbols)
            sets = _sets(len(cells), total, highest) if isinstance(total, int) else None
            state_set(name, cells, sets, when, self.always_differ)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for name, cells, total, _ in self.cages(puzzle):
            yield from _repeats(self.name, name, cells, rows)
            if isinstance(total, int) and (found := total_of(cells, rows)) != total:
                yield Violation(self.name, f"{name} adds up to {found}, not {total}", tuple(cells))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        for name, _, total, clue in self.cages(puzzle):
            if clue == situation.clue and isinstance(total, int):
                some = f"{name} adds up to {total} only with some sets of digits"
                return Phrase(f"{name} {{cannot}} add up to {total}", some)
        if situation.rule != self.name:
            return None
        cells = [*situation.found, *situation.seen]
        return _NAKED._replace(broken="a digit {is} repeated {at cell}", cells=cells)

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        for name, cells, total, clue in self.cages(puzzle):
            if isinstance(total, int):
                goal = Goal(cells, total, _itself, partial(_adding_up, name, total))
                yield from arranging(model, self.name, clue, goal)


def _itself(before: int, digit: int) -> int:
    return digit


def _adding_up(name: str, total: int, sets: list[list[int]]) -> Phrase:
    broken = f"{name} {{cannot}} add up to {total}"
    if 0 < len(sets) <= _MOST_SPELLED:
        sums = listed(["+".join(map(str, digits)) for digits in sets], "or")
        return Phrase(broken, f"{name} can now add up to {total} only as {sums}")
    return Phrase(broken, f"in every way that {name} can add up to {total}", joint=", ")


class CageSums(Sums):
    """The digits in each room that has a sum differ, and add up to that sum."""

    name, text = "cages", "the digits in a cage differ, and add up to its sum"
    routine = (name,)

    def __init__(self, rooms: Rooms, sums: Numbers) -> None:
        self.rooms, self.sums = rooms, sums

    def applies_to(self, puzzle: Puzzle) -> bool:
        return self.rooms.of(puzzle) is not None

    def cages(self, puzzle: Puzzle) -> Iterator[Cage]:
        for cell, total in self.sums.entries(puzzle).items():
            cells = self.rooms.around(puzzle, cell)
            yield Cage(f"the cage at {place(cell)}", cells, total, Clue(self.sums.noun, *cell))

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        totals = {cage[0]: total_of(cage, rows) for cage in self.rooms.cells(puzzle)}
        return self.sums.with_entries(puzzle, totals) if totals else puzzle


class FigureSums(Sums):
    """The digits of each figure differ, and add up to its value if it has one. They may overlap."""

    is_variant = True

    def __init__(self, figures: Figures, text: str) -> None:
        self.figures, self.name, self.text = figures, figures.key.replace("_", " "), text
        self.routine = (self.name,)

    def applies_to(self, puzzle: Puzzle) -> bool:
        return self.figures.of(puzzle) is not None

    def cages(self, puzzle: Puzzle) -> Iterator[Cage]:
        for figure in self.figures.figures(puzzle):
            name = f"the {self.figures.noun} {self.figures.where(figure)}"
            yield Cage(name, figure.cells, figure.value, figure)


def total_of(cells: Sequence[Cell], rows: Rows) -> int:
    """The sum of the digits in these cells."""
    return sum([value_of(rows[r][c]) for r, c in cells])


def state_one_set(
    model: Model,
    rule: str,
    name: str,
    cells: Sequence[Cell],
    sets: tuple[str, ...] | None,
    when: Guard,
    always_differ: bool = False,
) -> None:
    """State that the digits of some cells differ, and are one of the `sets`, if there are such."""
    digits = open_digits = model.answer.symbols
    sure, unused = "", list[int]()
    model.reserve(50 * len(sets or ()))
    if sets and not model.has_selectors:
        if len(cells) == 2:
            orders = frozenset([*sets, *(pair[::-1] for pair in sets)])
            model.accepted(rule, cells, automaton_of_table(orders, 2))
            return
        # A digit that is in all the sets, or in none, needs no variable.
        sure, open_digits = _sure_and_open(sets, digits)
    meaning = f"{name} has the digit {{}}".format
    uses = dict(zip(open_digits, model.declare("used", open_digits, meaning)))
    for digit, literals in zip(digits, zip(*map(model.choices, cells))):
        if digit in uses:
            model.count(rule, (-uses[digit], *literals), 1, 1, () if always_differ else when)
        elif digit in sure:
            model.count(rule, literals, 1, 1)
        else:
            unused += literals
    if unused:
        model.require(rule, [(-literal,) for literal in unused])
    if sets is not None and uses:
        model.require(rule, _one_set(model, sets, uses, name), when)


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
