"""Rules under which some cells hold different digits, which are one of a few sets."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise
from typing import Any

from ..core.clue import Figure
from ..core.geometry import DIGITS, Cell
from ..core.puzzle import Puzzle
from ..encoder.automata import Automaton, automaton_of
from ..encoder.model import Model
from ..kind.candidates import MOST_ARRANGED
from .demands import Demand, OnFigures
from .digits import ChoosesSets


def straights(length: int, highest: int) -> tuple[str, ...]:
    """Return each set of so many consecutive digits."""
    return tuple(DIGITS[low : low + length] for low in range(highest - length + 1))


@lru_cache(maxsize=256)
def in_any_order(sets: tuple[str, ...], length: int) -> Automaton:
    """Return the automaton that accepts the digits of any one of these sets, in any order."""
    wanted = list(map(frozenset, sets))

    def step(used: frozenset[str], index: int, digit: str) -> frozenset[str] | None:
        more = used | {digit}
        return more if digit not in used and any(map(more.issubset, wanted)) else None

    return automaton_of([sorted({*"".join(sets)})] * length, frozenset(), step)


class OnSets(OnFigures, ChoosesSets):
    """A figure's different cells hold one of its `sets`. Its demands serve only for steps."""

    @abstractmethod
    def sets(self, length: int, highest: int) -> tuple[str, ...]:
        """Return the sets of digits that so many cells may hold."""

    @abstractmethod
    def fits(self, digits: Sequence[int]) -> bool:
        """Return whether some digits, which are sorted, meet a figure."""

    def chosen(self, puzzle: Any) -> Iterator[Sequence[Cell]]:
        return (list(dict.fromkeys(figure.cells)) for figure in self.figures.figures(puzzle))

    def state(self, puzzle: Puzzle, model: Model) -> None:
        state_set = self.set_stater(puzzle, model)
        for figure in self.figures.figures(puzzle):
            cells, name = list(dict.fromkeys(figure.cells)), puzzle.describe(figure)
            sets = self.sets(len(cells), len(puzzle.fill_symbols))
            state_set(name, cells, sets, model.guard_of(figure))

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        cells = list(dict.fromkeys(figure.cells))
        if highest <= MOST_ARRANGED:
            yield Demand(cells, in_any_order(self.sets(len(cells), highest), len(cells)))

    def holds(self, puzzle: Any, figure: Figure, digit: Callable[[Cell], int]) -> bool:
        return self.fits(sorted(map(digit, set(figure.cells))))


class Renban(OnSets):
    """The digits are consecutive, in any order."""

    text = "a pink line holds consecutive digits, each once, in any order"
    says = "{it} holds consecutive digits"

    def sets(self, length: int, highest: int) -> tuple[str, ...]:
        return straights(length, highest)

    def fits(self, digits: Sequence[int]) -> bool:
        return all(high - low == 1 for low, high in pairwise(digits))


class Nabner(OnSets):
    """No two of the digits are equal or consecutive."""

    text = "no two digits on a yellow line are equal or consecutive"
    says = "no two digits on {it} are equal or consecutive"

    def sets(self, length: int, highest: int) -> tuple[str, ...]:
        packed = combinations(range(highest - length + 1), length)
        return tuple("".join(DIGITS[x + i] for i, x in enumerate(each)) for each in packed)

    def fits(self, digits: Sequence[int]) -> bool:
        return all(high - low > 1 for low, high in pairwise(digits))
