"""Variables for where a cage meets a row, a column or a box. They pay only in a long search.

A *segment* is the cells that a cage shares with one house, and it has a variable for each digit. A
house is then stated over its segments, not over its cells, and so is a cage. The solver learns
clauses about whole segments, which are shorter and hold far more often.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache, partial

from ..core.geometry import Cell
from ..core.words import cells_in_words
from ..encoder.constraints import Clause
from ..encoder.model import Model

SEGMENTS = "segments"
MOST_DIGITS = 9  # for which `prime_clauses` is quick

Cells = tuple[Cell, ...]


class Segments:
    """The segments of one model. Each is declared when some rule first asks for it."""

    def __init__(self, model: Model) -> None:
        self._model, self._known = model, dict[Cells, list[int]]()
        for variable, (cells, _) in model.declared(SEGMENTS).items():
            self._known.setdefault(cells, []).append(variable)

    def digits_of(self, cells: Iterable[Cell]) -> Sequence[int]:
        """Return, for each digit, the literal that it stands in these cells, which all differ."""
        model, own = self._model, tuple(sorted(cells))
        if len(own) == 1:
            return model.choices(own[0])
        if own not in self._known:
            keys = [(own, digit) for digit in model.answer.symbols]
            self._known[own] = variables = list(model.declare(SEGMENTS, keys, _has_digit))
            for variable, *literals in zip(variables, *map(model.choices, own)):
                model.count(SEGMENTS, (-variable, *literals), 1, 1)
        return self._known[own]

    def state_parts(self, cage: Sequence[Cell], houses: Iterable[Collection[Cell]]) -> None:
        """State that a cage has a digit just if one of its segments has, for each way to cut it."""
        for family in _families(cage, houses):
            if 1 < len(parts := cut_by(family, cage)) < len(cage):
                for whole, *own in zip(self.digits_of(cage), *map(self.digits_of, parts)):
                    self._model.count(SEGMENTS, (-whole, *own), 1, 1)


def _has_digit(key: tuple[Cells, str]) -> str:
    return f"the digit {key[1]} is in {cells_in_words(key[0], 'or')}"


def cut_by(groups: Iterable[Collection[Cell]], cells: Sequence[Cell]) -> list[list[Cell]]:
    """Return the parts of some cells that lie in each group. A cell in none is its own part."""
    parts, left = [], list(cells)
    for group in groups:
        if part := [cell for cell in left if cell in group]:
            parts.append(part)
            left = [cell for cell in left if cell not in group]
    return parts + [[cell] for cell in left]


def _families(
    cage: Sequence[Cell], houses: Iterable[Collection[Cell]]
) -> Iterator[list[set[Cell]]]:
    """Yield what the houses share with a cage, in runs with no overlap: rows, columns, boxes."""
    family: list[set[Cell]] = []
    for shared in filter(None, map(set(cage).intersection, houses)):
        if not all(map(shared.isdisjoint, family)):
            yield family
            family = []
        family.append(shared)
    yield family


def one_of_the_sets(sets: tuple[str, ...], digits: str, uses: Sequence[int]) -> list[Clause]:
    """Return clauses, with no new variable, by which the digits in use are one of the sets."""
    literal = partial(_literal, uses)
    return [tuple(map(literal, clause)) for clause in prime_clauses(sets, digits)]


def _literal(uses: Sequence[int], denied: tuple[int, bool]) -> int:
    index, is_used = denied
    return -uses[index] if is_used else uses[index]


@lru_cache(maxsize=512)
def prime_clauses(sets: tuple[str, ...], digits: str) -> list[list[tuple[int, bool]]]:
    """Return each least choice of used and unused digits that none of the sets agrees with.

    A choice is two masks of bits: the digits that it is about, and those of them that are used.
    """
    masks = [sum(1 << digits.index(digit) for digit in own) for own in sets]
    agreed = [{mask & about for mask in masks} for about in range(1 << len(digits))]
    clauses = []
    for about in range(1, len(agreed)):
        lowest = about & -about
        choices = {used | bit for used in agreed[about ^ lowest] for bit in (0, lowest)}
        indices = [i for i in range(len(digits)) if about >> i & 1]
        for used in sorted(choices - agreed[about]):
            if all(used & ~(1 << i) in agreed[about ^ (1 << i)] for i in indices):
                clauses.append([(i, bool(used >> i & 1)) for i in indices])
    return sorted(clauses, key=len)
