"""Rules about what one cell holds, or the cells round one corner."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from ..core.clue import Figure
from ..core.geometry import Cell
from ..encoder.automata import Automaton
from ..kind.figures import Figures
from .demands import Demand, OnFigures, OnLines, on_digits, relation


@lru_cache(maxsize=512)
def _among(highest: int, allowed: Sequence[int]) -> Automaton:
    return on_digits(highest, 1, 0, lambda state, index, digit: 0 if digit in allowed else None)


class Parity(OnLines):
    """A cell's digit is odd, or else even."""

    def __init__(self, figures: Figures, is_odd: bool) -> None:
        super().__init__(figures)
        self._is_odd = is_odd
        shape, word = ("circle", "odd") if is_odd else ("square", "even")
        self.text, self.says = f"a digit in a grey {shape} is {word}", f"{{it}} has an {word} digit"

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        yield Demand(figure.cells, _among(highest, range(2 - self._is_odd, highest + 1, 2)))

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        return digits[0] % 2 == self._is_odd


class AmongMarks(OnLines):
    """A cell's digit is one of those in its figure's value."""

    text = "a cell with small digits holds one of them"
    says = "{it} allows only its own digits"

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        yield Demand(figure.cells, _among(highest, figure.value))

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        return digits[0] in value


class Quadruple(OnLines):
    """A figure's cells have each digit of its value, at least as often as that lists it."""

    text = "the digits in a circle on a corner all stand in the cells round it"
    says = "the digits of {it} stand round it"

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        yield Demand(figure.cells, _having(highest, len(figure.cells), figure.value))

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        return Counter(value) <= Counter(digits)


@lru_cache(maxsize=512)
def _having(highest: int, length: int, wanted: tuple[int, ...]) -> Automaton:
    def step(lacking: tuple[int, ...], index: int, digit: int) -> tuple[int, ...]:
        at = lacking.index(digit) if digit in lacking else len(lacking)
        return lacking[:at] + lacking[at + 1 :]

    return on_digits(highest, length, wanted, step, lambda lacking: not lacking)


class Indexing(OnFigures):
    """A cell's digit says where in its `group(puzzle, cell)` the number of its own place stands."""

    says = "{it} points at its own number"

    def __init__(
        self, figures: Figures, group: Callable[[Any, Cell], Sequence[Cell]], text: str
    ) -> None:
        super().__init__(figures)
        self._group, self.text = group, text

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        group = self._group(puzzle, figure.cell)
        own = group.index(figure.cell) + 1
        for number, target in enumerate(group, 1):
            if number != own:
                yield Demand((figure.cell, target), relation(highest, _points, number, own))

    def holds(self, puzzle: Any, figure: Figure, digit: Callable[[Cell], int]) -> bool:
        group = self._group(puzzle, figure.cell)
        target = group[digit(figure.cell) - 1]
        return group[digit(target) - 1] == figure.cell


def _points(first: int, second: int, number: int, own: int) -> bool:
    return first != number or second == own
