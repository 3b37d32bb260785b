"""Rules whose clues each make some *demands*: that an automaton accepts what a few cells hold.

Relations between two cells, weighted sums and tables are all such automata. A rule that lists its
demands gets its constraints and its steps from them, and adds only a check of its own.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from ..core.clue import Clue, Figure, Violation
from ..core.geometry import DIGITS, Cell, Rows, value_of
from ..core.puzzle import Puzzle
from ..encoder.automata import Automaton, automaton_of, supported
from ..encoder.model import Model
from ..kind.candidates import narrowing
from ..kind.figures import Figures
from ..kind.rule import Rule
from ..kind.wording import Pattern, Phrase


class Demand(NamedTuple):
    """The automaton accepts the digits of these cells, in their order."""

    cells: Sequence[Cell]
    automaton: Automaton


def on_digits(
    highest: int,
    length: int,
    start: Any,
    step: Callable[[Any, int, int], Any],
    accepts: Callable[[Any], bool] = lambda state: True,
) -> Automaton:
    """Return what `automaton_of` does, for a `step(state, index, digit)` that takes a number."""

    def on_symbol(state: Any, index: int, symbol: str) -> Any:
        return step(state, index, value_of(symbol))

    return automaton_of([DIGITS[:highest]] * length, start, on_symbol, accepts)


@lru_cache(maxsize=1024)
def relation(highest: int, holds: Callable[..., bool], *settings: Any) -> Automaton:
    """Return the automaton of two digits for which `holds(first, second, *settings)`."""

    def step(first: int, index: int, digit: int) -> int | None:
        return digit if index == 0 or holds(first, digit, *settings) else None

    return on_digits(highest, 2, 0, step)


@lru_cache(maxsize=1024)
def weighted_sum(highest: int, weights: tuple[int, ...], total: int) -> Automaton:
    """Return the automaton of digits that, each times its weight, add up to a total."""

    def step(so_far: int, index: int, digit: int) -> int | None:
        so_far, rest = so_far + weights[index] * digit, weights[index + 1 :]
        least = sum(min(weight, weight * highest) for weight in rest)
        most = sum(max(weight, weight * highest) for weight in rest)
        return so_far if least <= total - so_far <= most else None

    return on_digits(highest, len(weights), 0, step)


def equal_sums(highest: int, first: Sequence[Cell], second: Sequence[Cell]) -> Demand:
    """Return the demand that two groups of cells have the same sum."""
    weights = (1,) * len(first) + (-1,) * len(second)
    return Demand([*first, *second], weighted_sum(highest, weights, 0))


def demands_pattern(
    model: Model, rule: str, clue: Clue | None, demands: Sequence[Demand], phrase: Phrase
) -> Pattern:
    """Return the pattern in which a person strikes the candidates that some demands rule out."""
    cells = list(dict.fromkeys(cell for demand in demands for cell in demand.cells))
    choices = list(map(model.literals_at, cells))
    narrow = lru_cache(maxsize=2000)(partial(_narrow, cells, demands, phrase._replace(cells=cells)))
    return narrowing(rule, clue, choices, narrow)


def _narrow(
    cells: Sequence[Cell],
    demands: Sequence[Demand],
    phrase: Phrase,
    before: tuple[tuple[str, ...], ...],
) -> tuple[list[set[str]], Phrase]:
    left, size = dict(zip(cells, map(set, before))), -1
    while size != (size := sum(map(len, left.values()))):
        for own, automaton in demands:
            for cell, kept in zip(own, supported(automaton, [left[cell] for cell in own])):
                left[cell] &= kept
    return list(left.values()), phrase


class ByDemands(Rule):
    """A rule whose constraints and steps follow from its demands. A subclass adds its `check`."""

    @abstractmethod
    def all_demands(self, puzzle: Any) -> Iterable[tuple[Clue | None, Sequence[Demand]]]:
        """Return the demands in groups, each with the clue that makes them, if one does."""

    def phrase_for(self, puzzle: Any, clue: Clue | None, cells: Sequence[Cell]) -> Phrase:
        """For steps: return the words for one group, whose first demand is about these cells."""
        if clue is None:
            return Phrase(f"a rule {{is}} broken {{at cell}}: {self.text}", self.text)
        name = puzzle.describe(clue)
        return Phrase(f"{name} {{cannot}} be met", f"in every way to meet {name}", joint=", ")

    def state(self, puzzle: Puzzle, model: Model) -> None:
        for clue, demands in self.all_demands(puzzle):
            for cells, automaton in demands:
                model.accepted(self.name, cells, automaton, model.guard_of(clue))

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        for clue, demands in self.all_demands(puzzle):
            if demands:
                phrase = self.phrase_for(puzzle, clue, demands[0].cells)
                yield demands_pattern(model, self.name, clue, demands, phrase)


class OnFigures(ByDemands):
    """What each figure of a layer asks of the digits in its cells.

    A subclass says that twice, in ways that share no logic: as `demands`, for the constraints, and
    as `holds`, for the check. The rule applies only to puzzles that have such figures.
    """

    #: For steps, what one figure asks, with `{it}` for the figure's name.
    says = "{it} must be met"
    is_variant = True

    def __init__(self, figures: Figures) -> None:
        self.figures, self.name = figures, figures.key.replace("_", " ")

    @abstractmethod
    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterable[Demand]:
        """Return what a figure demands, where the digits go up to the `highest`."""

    @abstractmethod
    def holds(self, puzzle: Any, figure: Figure, digit: Callable[[Cell], int]) -> bool:
        """Return whether an answer, which has `digit(cell)` in each cell, meets a figure."""

    def applies_to(self, puzzle: Puzzle) -> bool:
        return not self.is_variant or self.figures.of(puzzle) is not None

    def all_demands(self, puzzle: Puzzle) -> Iterator[tuple[Clue, list[Demand]]]:
        for figure in self.figures.figures(puzzle):
            yield figure, list(self.demands(puzzle, figure, len(puzzle.fill_symbols)))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for figure in self.figures.figures(puzzle):
            if not self.holds(puzzle, figure, lambda cell: value_of(rows[cell[0]][cell[1]])):
                yield Violation(self.name, f"{puzzle.describe(figure)} is not met", figure.cells)

    def phrase_for(self, puzzle: Any, clue: Clue | None, cells: Sequence[Cell]) -> Phrase:
        assert isinstance(clue, Figure)
        name, says = puzzle.describe(clue), self.said_of(clue, len(puzzle.fill_symbols))
        return Phrase(f"{name} {{cannot}} be met", says.format(it=name))

    def said_of(self, figure: Figure, highest: int) -> str:
        """Return what it `says` for one figure, which may be more exact."""
        return self.says


class OnLines(OnFigures):
    """A rule whose check needs only the digits of a figure's cells, in order."""

    @abstractmethod
    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        """Return whether some digits meet a figure with this value."""

    def holds(self, puzzle: Any, figure: Figure, digit: Callable[[Cell], int]) -> bool:
        return self.fits(list(map(digit, figure.cells)), figure.value, len(puzzle.fill_symbols))
