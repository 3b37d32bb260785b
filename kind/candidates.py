"""Patterns among the digits that cells can still hold, which are their *candidates*."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import combinations, product
from typing import NamedTuple, TypeVar

from ..core.clue import Clue
from ..core.geometry import Cell
from ..core.words import cells_in_words, listed
from ..encoder.model import Model
from .wording import Insight, Pattern, Phrase

A = TypeVar("A")
B = TypeVar("B")

_SIZES = {2: "pair", 3: "triple"}
_POINTING, _A_SUBSET = 5, 4  # efforts; the latter for each of its digits
MOST_ARRANGED = 9  # digits; the work doubles with each


class House(NamedTuple):
    """A group of cells that has each digit once."""

    rule: str
    name: str
    cells: frozenset[Cell]


class Houses:
    """Finds Sudoku's well-known patterns in any houses."""

    def __init__(self, model: Model, houses: Sequence[House]) -> None:
        self._houses, self._is_full = houses, model.layout.is_full
        self._holds = {digit: model.holding(digit) for digit in model.answer.symbols}

    def find(self, true: set[int]) -> Iterator[Insight]:
        """Each pattern that rules something out."""
        for house in self._houses:
            places = {
                digit: {cell for cell in house.cells if -holds[cell] not in true}
                for digit, holds in self._holds.items()
            }
            found = (*self._pointing(house, places), *self._subsets(house, places))
            yield from (each for each in found if not true.issuperset(each.literals))

    def _pointing(self, house: House, places: Mapping[str, set[Cell]]) -> Iterator[Insight]:
        name = "pointing" if house.rule == "boxes" else "claiming"
        for (digit, cells), other in product(places.items(), self._houses):
            if len(cells) > 1 and cells <= other.cells and other is not house:
                so = f"the {digit} of {house.name} lies in {other.name}"
                premises = self._lacking(digit, house.cells - other.cells)
                literals = self._lacking(digit, other.cells - house.cells)
                uses = (house.rule, None), (other.rule, None)
                yield Insight(
                    premises,
                    literals,
                    Phrase("", so, sorted(cells), technique=name),
                    _POINTING,
                    uses,
                )

    def _subsets(self, house: House, places: Mapping[str, set[Cell]]) -> Iterator[Insight]:
        """Yield the hidden and the naked pairs and triples of a house."""
        candidates = {x: {digit for digit in places if x in places[digit]} for x in house.cells}
        found = [("hidden", *each) for each in _closed(places)]
        if self._is_full:
            found += [("naked", digits, cells) for cells, digits in _closed(candidates)]
        for name, digits, cells in found:
            elsewhere = self._lacking(digits, house.cells.difference(cells))
            no_other = self._lacking(places.keys() - digits, cells)
            some, where = listed(sorted(digits)), cells_in_words(cells)
            if name == "hidden":
                premises, literals = elsewhere, no_other
                so = f"in {house.name}, {some} fit only in {where}"
            else:
                premises, literals = no_other, elsewhere
                so = f"{where} can hold only {some}, and take them from the rest of {house.name}"
            phrase = Phrase("", so, sorted(cells), technique=f"{name} {_SIZES[len(cells)]}")
            yield Insight(premises, literals, phrase, _A_SUBSET * len(cells), [(house.rule, None)])

    def _lacking(self, digits: Iterable[str], cells: Iterable[Cell]) -> list[int]:
        return sorted(-self._holds[digit][cell] for cell, digit in product(cells, digits))


def _closed(choices: Mapping[A, set[B]]) -> Iterator[tuple[Collection[A], Collection[B]]]:
    """Each few keys that have just as many choices between them."""
    for size in _SIZES:
        for keys in combinations([x for x in choices if 1 < len(choices[x]) <= size], size):
            if len(between := set[B]().union(*map(choices.__getitem__, keys))) == size:
                yield keys, between


# ---- A clue that narrows the candidates of a few cells


#: From the candidates of some cells: those that a clue leaves them, and the words for that.
Narrow = Callable[[tuple[tuple[A, ...], ...]], tuple[Sequence[set[A]], Phrase]]


def narrowing(
    rule: str, clue: Clue | None, choices: Sequence[Mapping[A, int]], narrow: Narrow[A]
) -> Pattern:
    """Return the pattern of one clue. `choices` has each cell's literal for each candidate."""
    watches = [abs(literal) for own in choices for literal in own.values()]
    return Pattern(rule, partial(_narrowed, choices, narrow), clue, watches)


def _narrowed(
    choices: Sequence[Mapping[A, int]], narrow: Narrow[A], true: set[int]
) -> Iterator[Insight]:
    """First from the settled cells alone, which is easier to see, and then from the candidates."""
    now = tuple(tuple(d for d, x in own.items() if -x not in true) for own in choices)
    settled = tuple(left if len(left) == 1 else tuple(own) for left, own in zip(now, choices))
    for effort, before in ((1.5, settled), (2.5, now)):
        after, phrase = narrow(before)
        # Where only its candidates settle a cell, the argument must be the one that names them.
        if before != now and any(
            len(kept & {*left}) == 1 < min(len(kept), len(left)) for left, kept in zip(now, after)
        ):
            continue
        premises, literals = list[int](), list[int]()
        for own, known, left, kept in zip(choices, before, now, after):
            is_settled = len(known) == 1 and own[known[0]] in true
            premises += [own[known[0]]] if is_settled else [-own[d] for d in own if d not in known]
            only = [own[digit] for digit in kept] if len(kept) == 1 and kept <= {*left} else []
            if only and only[0] not in true:
                literals += only
            else:
                literals += [-own[digit] for digit in known if digit not in kept]
        if not (all(after) and true.issuperset(literals)):
            ways = sum(len(kept) - 1 for kept in after if kept)
            yield Insight(premises, literals if all(after) else [], phrase, effort + ways**0.5 / 2)


# ---- Different digits that make up a number, as a cage's sum or the towers that are seen


class Goal(NamedTuple):
    """Different digits in the `cells` gain the `number`.

    `gain(before, digit)` is what one digit adds, after the digits that are the bits of `before`.
    `words` takes the sets of digits that are left, and gives a phrase.
    """

    cells: Sequence[Cell]
    number: int
    gain: Callable[[int, int], int]
    words: Callable[[list[list[int]]], Phrase]
    has_each: bool = False  #: whether all the digits occur, and any other cells are empty


def arranging(model: Model, rule: str, clue: Clue, goal: Goal) -> Iterator[Pattern]:
    """The pattern of what all arrangements of the digits agree on, if there are few digits."""
    if len(model.answer.symbols) <= MOST_ARRANGED:
        choices = [dict(enumerate(model.choices(cell), 1)) for cell in goal.cells]
        if goal.has_each and not model.layout.is_full:
            for own, cell in zip(choices, goal.cells):
                own[0] = -model.literal(cell)
        every = 2 ** (len(model.answer.symbols) + 1) - 2 if goal.has_each else 0

        def narrow(before: tuple[tuple[int, ...], ...]) -> tuple[list[set[int]], Phrase]:
            after, sets = _arrangements(before, goal.number, goal.gain, every)
            return after, goal.words(sets)._replace(cells=goal.cells)

        yield narrowing(rule, clue, choices, narrow)


@lru_cache(maxsize=50_000)
def _arrangements(
    candidates: tuple[tuple[int, ...], ...],
    number: int,
    gain: Callable[[int, int], int],
    every: int,
) -> tuple[list[set[int]], list[list[int]]]:
    """Each cell's digits in some arrangement, and the arrangements' sets of digits.

    It goes forwards through the states (digits used, gain so far), and back from the good ones.
    """
    states, layers = {(0, 0)}, []
    for digits in candidates:
        moves = [
            ((used, total), digit, (used | 1 << digit & ~1, more))
            for (used, total), digit in product(states, digits)
            if not used >> digit & 1 and (more := total + gain(used, digit)) <= number
        ]
        layers.append(moves)
        states = {move[2] for move in moves}
    states = {(used, total) for used, total in states if total == number and used & every == every}
    sets = sorted([d for d in range(used.bit_length()) if used >> d & 1] for used, _ in states)
    kept = []
    for moves in reversed(layers):
        good = [move for move in moves if move[2] in states]
        kept.append({move[1] for move in good})
        states = {move[0] for move in good}
    return kept[::-1], sets
