"""Rules in which a number outside the board says something of the digits that it looks at."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Any

from ..core.clue import Figure
from ..encoder.automata import Automaton
from ..kind.candidates import MOST_ARRANGED
from ..kind.figures import Figures
from .demands import Demand, OnLines, on_digits, weighted_sum


class DiagonalSum(OnLines):
    """A little killer clue is the sum of its cells, in which digits may repeat."""

    text = "a number with a slanting arrow is the sum of the diagonal at which it points"
    says = "{it} is the sum of its cells"

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        yield Demand(figure.cells, weighted_sum(highest, (1,) * len(figure.cells), figure.value))

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        return bool(sum(digits) == value)


class _OnAHouse(OnLines):
    """A rule about a line that has each digit once, by the kind's rule "lines"."""

    def __init__(self, figures: Figures) -> None:
        super().__init__(figures)
        self.rests_on = {self.name: ("lines",)}


def _added(so_far: tuple[int, int], digit: int, total: int, highest: int) -> tuple[int, int] | None:
    """Add a digit to a sum and, where there are few, to the set of the digits that are used."""
    number, used = so_far
    if number + digit > total or used >> digit & 1:
        return None
    return number + digit, (used | 1 << digit if highest <= MOST_ARRANGED else 0)


class Sandwich(_OnAHouse):
    """The number is the sum of the digits between the 1 and the highest digit."""

    text = "a plain number outside is the sum of the digits between the 1 and the highest digit"

    def said_of(self, figure: Figure, highest: int) -> str:
        return f"{{it}} must lie between the 1 and the {highest}"

    def text_for(self, puzzle: Any) -> str:
        return self.text.replace("highest digit", f"{len(puzzle.fill_symbols)} of its line")

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        yield Demand(figure.cells, _sandwich(highest, figure.value))

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        crusts = [i for i, digit in enumerate(digits) if digit in (1, highest)]
        return len(crusts) == 2 and sum(digits[crusts[0] + 1 : crusts[1]]) == value


@lru_cache(maxsize=256)
def _sandwich(highest: int, total: int) -> Automaton:
    def step(state: Any, index: int, digit: int) -> Any:
        is_crust = digit in (1, highest)
        if state == "before":
            return (0, 0) if is_crust else state
        if state == "after":
            return None if is_crust else state
        if is_crust:
            return "after" if state[0] == total else None
        return _added(state, digit, total, highest)

    return on_digits(highest, highest, "before", step, lambda state: state == "after")


class FirstDigitsSum(_OnAHouse):
    """An X-sum: the first digit says how many digits add up to the number."""

    text = "a number in a circle outside is the sum of the first X digits, where X is the first"
    says = "{it} is the sum of as many digits as the first one says"

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        yield Demand(figure.cells, _first_digits(highest, figure.value))

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        return bool(sum(digits[: digits[0]]) == value)


@lru_cache(maxsize=256)
def _first_digits(highest: int, total: int) -> Automaton:
    def step(state: Any, index: int, digit: int) -> Any:
        if state == "done":
            return state
        length, so_far = state if index else (digit, (0, 0))
        so_far = _added(so_far, digit, total, highest)
        if so_far and index + 1 == length:
            return "done" if so_far[0] == total else None
        return so_far and (length, so_far)

    return on_digits(highest, highest, "start", step, lambda state: state == "done")


class TowersSeen(OnLines):
    """The number counts the digits that are higher than all before them."""

    text = "a number in a square outside counts the digits seen from there, as higher hide lower"
    says = "{it} counts the digits in view"

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        yield Demand(figure.cells, _seen(highest, len(figure.cells), figure.value))

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        return bool(len(set(accumulate(digits, max))) == value)


@lru_cache(maxsize=256)
def _seen(highest: int, length: int, number: int) -> Automaton:
    def step(state: tuple[int, int], index: int, digit: int) -> tuple[int, int]:
        top, seen = state
        return (digit, seen + 1) if digit > top else state

    return on_digits(highest, length, (0, 0), step, lambda state: state[1] == number)
