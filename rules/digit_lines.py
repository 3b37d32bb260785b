"""Rules about the digits along a drawn line, such as a thermometer."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from operator import eq, le, lt
from typing import Any

from ..core.clue import Figure
from ..core.geometry import Cell
from ..encoder.automata import Automaton
from ..kind.figures import Figures
from ..kind.groups import Groups, named
from .demands import Demand, OnFigures, OnLines, equal_sums, on_digits, relation


class Rising(OnLines):
    """The digits rise from a figure's first cell to its last."""

    text = "the digits on a thermometer rise from its bulb"
    says = "the digits rise along {it}"

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        return (Demand(pair, relation(highest, lt)) for pair in pairwise(figure.cells))

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        return digits == sorted(set(digits))


class NeverFalling(OnLines):
    """No digit is lower than the one before it."""

    text = "the digits on a slow thermometer, which is blue, rise or stay the same from its bulb"
    says = "the digits never fall along {it}"

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        return (Demand(pair, relation(highest, le)) for pair in pairwise(figure.cells))

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        return digits == sorted(digits)


class Palindrome(OnLines):
    """The digits are the same from either end."""

    text = "the digits on a grey line read the same from either end"
    says = "{it} reads the same from either end"

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        return (Demand(pair, relation(highest, eq)) for pair in _opposite_pairs(figure.cells))

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        return digits == digits[::-1]


def _opposite_pairs(cells: Sequence[Cell]) -> list[tuple[Cell, Cell]]:
    return [(cells[i], cells[~i]) for i in range(len(cells) // 2)]


class Whispers(OnLines):
    """Neighbours differ by the figure's value or more: by default, half the highest digit."""

    text = "neighbours on a green line differ by at least half the highest digit"

    def said_of(self, figure: Figure, highest: int) -> str:
        return f"neighbours on {{it}} differ by at least {figure.value or (highest + 1) // 2}"

    def text_for(self, puzzle: Any) -> str:
        has_values = any(figure.value for figure in self.figures.figures(puzzle))
        least = f"at least {(len(puzzle.fill_symbols) + 1) // 2}"
        return f"neighbours on a green line differ by {least}{', or its number' * has_values}"

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        far = relation(highest, _are_far, figure.value or (highest + 1) // 2)
        return (Demand(pair, far) for pair in pairwise(figure.cells))

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        return min(max(pair) - min(pair) for pair in pairwise(digits)) >= (value or highest / 2)


def _are_far(first: int, second: int, least: int) -> bool:
    return abs(first - second) >= least


class _Cycling(OnLines):
    """Each three cells in succession have a digit of each of three classes."""

    @staticmethod
    def class_of(digit: int, highest: int) -> int:
        """Return a digit's class, for the constraints."""
        return digit % 3

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        for gap in (1, 2, 3):  # so cells that are three apart have the same class
            automaton = relation(highest, _are_in_step, self.class_of, highest, gap == 3)
            yield from (Demand(pair, automaton) for pair in zip(figure.cells, figure.cells[gap:]))


def _are_in_step(
    first: int, second: int, class_of: Callable[[int, int], int], highest: int, are_alike: bool
) -> bool:
    return (class_of(first, highest) == class_of(second, highest)) == are_alike


def _has_no_near_repeat(classes: Sequence[object]) -> bool:
    return all(each not in classes[i + 1 : i + 3] for i, each in enumerate(classes))


class Modular(_Cycling):
    """The classes are the remainders on division by 3."""

    text = "any three cells in succession on a teal line leave three different remainders by 3"
    says = "the remainders by 3 take turns along {it}"

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        return _has_no_near_repeat([digit % 3 for digit in digits])


class Entropic(_Cycling):
    """The classes are the low, the middle and the high digits, with as many low ones as high."""

    text = "any three cells in succession on a peach line have a low, a middle and a high digit"
    says = "low, middle and high digits take turns along {it}"

    def text_for(self, puzzle: Any) -> str:
        highest = len(puzzle.fill_symbols)
        low = (highest + 1) // 3
        return f"{self.text}, where low is up to {low} and high is from {highest - low + 1}"

    @staticmethod
    def class_of(digit: int, highest: int) -> int:
        outer = (highest + 1) // 3
        return (digit > outer) + (digit > highest - outer)

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        outer = round(highest / 3)
        return _has_no_near_repeat([(x <= outer, highest - x < outer) for x in digits])


class Between(OnLines):
    """The inner digits lie strictly between the two at the ends."""

    text = "the digits on a line between two circles lie strictly between those in the circles"
    says = "the digits on {it} lie between its ends"

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        first, *inner, last = figure.cells
        if inner:
            yield Demand([first, last, *inner], _between(highest, len(figure.cells)))

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        return all((digit - digits[0]) * (digit - digits[-1]) < 0 for digit in digits[1:-1])


@lru_cache(maxsize=64)
def _between(highest: int, length: int) -> Automaton:
    def step(ends: tuple[int, ...], index: int, digit: int) -> tuple[int, ...] | None:
        if index < 2:
            return tuple(sorted((*ends, digit)))
        return ends if ends[0] < digit < ends[1] else None

    return on_digits(highest, length, (), step)


class Zipper(OnLines):
    """Each two cells that are equally far from the middle have one sum, as has a middle cell."""

    text = (
        "on a lilac line, each two cells that are equally far from its middle have the same sum, "
        "which is the digit of the middle cell if there is one"
    )
    says = "the pairs along {it} have the same sum"

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        cells, half = figure.cells, len(figure.cells) // 2
        pairs = _opposite_pairs(cells)
        inmost = cells[half : half + 1] if len(cells) % 2 else pairs.pop()
        return (equal_sums(highest, inmost, pair) for pair in pairs)

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        last = len(digits) - 1
        return len({sum(digits[j] for j in {i, last - i}) for i in range(len(digits))}) == 1


class DoubleArrow(OnLines):
    """The two ends have the same sum as the cells between them."""

    text = "the digits on a double arrow have the same sum as those in its two circles"
    says = "{it} has the same sum as its circles"

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        first, *inner, last = figure.cells
        yield equal_sums(highest, [first, last], inner)

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        return sum(digits) == 2 * (digits[0] + digits[-1])


class ArrowSum(OnFigures):
    """An arrow's digits add up to the number in its circle: its `others`, or its first cell."""

    text = "the digits on an arrow add up to the number in its circle"
    says = "{it} adds up to its circle"

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        circle = sorted(figure.others) or [figure.cell]
        shaft = [cell for cell in figure.cells if cell not in circle]
        yield Demand([*circle, *shaft], _arrow(highest, len(circle), len(shaft)))

    def holds(self, puzzle: Any, figure: Figure, digit: Callable[[Cell], int]) -> bool:
        circle = set(figure.others or figure.cells[:1])
        number = "".join(str(digit(cell)) for cell in sorted(circle))
        return int(number) == sum(digit(cell) for cell in figure.cells if cell not in circle)


@lru_cache(maxsize=256)
def _arrow(highest: int, circle: int, shaft: int) -> Automaton:
    """The state is the number in the circle, less the digits of the shaft so far."""

    def step(left: int, index: int, digit: int) -> int | None:
        left = left * (10 if digit < 10 else 100) + digit if index < circle else left - digit
        return left if 0 <= left <= highest * shaft else None

    return on_digits(highest, circle + shaft, 0, step, lambda left: left == 0)


class RegionSums(OnFigures):
    """The borders of `regions(puzzle)` cut a line into stretches that have the same sum."""

    text = "box borders cut a blue line into stretches that have the same sum"
    says = "each stretch of {it} has the same sum"

    def __init__(self, figures: Figures, regions: Callable[[Any], Groups]) -> None:
        super().__init__(figures)
        self._regions = regions

    def _region_of(self, puzzle: Any) -> dict[Cell, str]:
        return {cell: name for name, cells in named(self._regions(puzzle)) for cell in cells}

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        stretches = [list(own) for _, own in groupby(figure.cells, self._region_of(puzzle).get)]
        if figure.cells[0] == figure.cells[-1] and stretches[1:]:  # a loop ends where it began
            stretches[0] += stretches.pop()[:-1]
        shortest, *others = sorted(stretches, key=len)
        return (equal_sums(highest, shortest, other) for other in others)

    def holds(self, puzzle: Any, figure: Figure, digit: Callable[[Cell], int]) -> bool:
        region, cells = self._region_of(puzzle), figure.cells
        sums = [digit(cells[0])]
        for before, cell in pairwise(cells):
            sums.append(digit(cell) + (sums.pop() if region[before] == region[cell] else 0))
        if cells[0] == cells[-1] and len(sums) > 1:
            sums = [sums[0] + sums[-1] - digit(cells[0]), *sums[1:-1]]
        return len(set(sums)) == 1
