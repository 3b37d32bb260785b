"""Rules about the digits of two cells: those with a sign between them, or all that are near."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from operator import eq, gt, lt
from typing import Any

from ..core.clue import Clue, Figure, Violation
from ..core.geometry import EMPTY, Cell, Rows, Step, place, value_of
from ..core.puzzle import Puzzle
from ..encoder.model import Model
from ..kind.figures import Figures
from ..kind.layers import Switch
from ..kind.rule import Rule
from ..kind.wording import Phrase, Situation
from .demands import ByDemands, Demand, OnFigures, OnLines, relation

KNIGHTS_MOVES = (1, -2), (1, 2), (2, -1), (2, 1)
#: Of each two opposite steps to a cell that touches, the one that leads to a later cell.
KINGS_MOVES = (0, 1), (1, -1), (1, 0), (1, 1)


class Sign(OnLines):
    """A sign between two cells says that their digits are related in the way of its value."""

    #: The value of a sign that states none.
    usual: Any = None

    @staticmethod
    @abstractmethod
    def relates(first: int, second: int, value: Any) -> bool:
        """Return whether two digits are so related, for the constraints."""

    def values(self, puzzle: Puzzle) -> tuple[Any, ...]:
        """Return the values for which a puzzle gives all signs, if it says that it does."""
        return (self.usual,)

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        yield Demand(figure.cells, relation(highest, self.relates, figure.value or self.usual))


class Difference(Sign):
    """A white Kropki dot."""

    text = "the digits at a white dot differ by 1, or by the number in the dot"
    usual = 1

    def said_of(self, figure: Figure, highest: int) -> str:
        return f"the digits at {{it}} differ by {figure.value or 1}"

    def text_for(self, puzzle: Any) -> str:
        has_values = any(figure.value for figure in self.figures.figures(puzzle))
        return self.text if has_values else "the digits at a white dot are consecutive"

    @staticmethod
    def relates(first: int, second: int, value: Any) -> bool:
        return first in (second - value, second + value)

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        return bool(max(digits) - min(digits) == (value or 1))


class Ratio(Sign):
    """A black Kropki dot."""

    text = "one digit at a black dot is twice the other, or so many times as the dot says"
    usual = 2

    def said_of(self, figure: Figure, highest: int) -> str:
        times = f"{figure.value} times" if figure.value else "twice"
        return f"one digit at {{it}} is {times} the other"

    def text_for(self, puzzle: Any) -> str:
        has_values = any(figure.value for figure in self.figures.figures(puzzle))
        return self.text if has_values else "one digit at a black dot is twice the other"

    def values(self, puzzle: Puzzle) -> tuple[Any, ...]:
        return tuple(sorted({x.value or 2 for x in self.figures.figures(puzzle)})) or (2,)

    @staticmethod
    def relates(first: int, second: int, value: Any) -> bool:
        return value in (first / second, second / first)

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        return bool(max(digits) == min(digits) * (value or 2))


class RomanSum(Sign):
    """An X or a V."""

    text = "the digits at an X add up to 10, and those at a V to 5"

    def said_of(self, figure: Figure, highest: int) -> str:
        return f"the digits at {{it}} add up to {10 if figure.value == 'X' else 5}"

    def values(self, puzzle: Puzzle) -> tuple[Any, ...]:
        return "X", "V"

    @staticmethod
    def relates(first: int, second: int, value: Any) -> bool:
        return first + second == (10 if value == "X" else 5)

    def fits(self, digits: Sequence[int], value: Any, highest: int) -> bool:
        return bool({10: "X", 5: "V"}.get(sum(digits)) == value)


class AllGiven(ByDemands):
    """The *negative constraint*: neighbours with no sign between them are not related as by one.

    Two cells are also spared where they have a figure of one of the `other` layers.
    """

    is_variant = True

    def __init__(self, switch: Switch, sign: Sign, text: str, *other: Figures) -> None:
        self.switch, self.sign, self.layers = switch, sign, (sign.figures, *other)
        self.name, self.text = switch.key.replace("_", " "), text

    def applies_to(self, puzzle: Puzzle) -> bool:
        return bool(self.switch.of(puzzle))

    def text_for(self, puzzle: Any) -> str:
        has_signs = any(layer.of(puzzle) for layer in self.layers)
        return f"{self.text}, unless that side has a mark" if has_signs else self.text

    def _bare_pairs(self, puzzle: Puzzle) -> list[tuple[Cell, Cell]]:
        marked = {tuple(sorted(x.cells)) for layer in self.layers for x in layer.figures(puzzle)}
        return [pair for pair in puzzle.board.inner_edges.values() if pair not in marked]

    def all_demands(self, puzzle: Puzzle) -> Iterator[tuple[None, list[Demand]]]:
        highest = len(puzzle.fill_symbols)
        automaton = relation(highest, _are_unrelated, self.sign.relates, self.sign.values(puzzle))
        return ((None, [Demand(pair, automaton)]) for pair in self._bare_pairs(puzzle))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        values, highest = self.sign.values(puzzle), len(puzzle.fill_symbols)
        for a, b in self._bare_pairs(puzzle):
            digits = [value_of(rows[r][c]) for r, c in (a, b)]
            if any(self.sign.fits(digits, value, highest) for value in values):
                message = f"{place(a)} and {place(b)} would need a {self.sign.figures.noun}"
                yield Violation(self.name, message, (a, b))

    def phrase_for(self, puzzle: Any, clue: Clue | None, cells: Sequence[Cell]) -> Phrase:
        both, noun = f"{place(cells[0])} and {place(cells[1])}", self.sign.figures.noun
        if any(layer.of(puzzle) for layer in self.layers):
            return Phrase(f"{both} {{cannot}} do without a {noun}", f"{both} have no {noun}")
        return Phrase(f"{both} {{cannot}} keep the rule that {self.text}", self.text)


def _are_unrelated(
    first: int, second: int, relates: Callable[[int, int, Any], bool], values: Sequence[Any]
) -> bool:
    return not any(relates(first, second, value) for value in values)


class DifferAt(Rule):
    """Two cells that are one of these `steps` apart, as by a `move`, never hold the same digit.

    Given a `switch`, it applies only to the puzzles in which that is on.
    """

    def __init__(
        self, name: str, steps: Sequence[Step], move: str, switch: Switch | None = None
    ) -> None:
        self.name, self.steps, self.move, self.switch = name, steps, move, switch
        self.text, self.routine = f"cells that {move} never hold the same digit", (name,)
        self.is_variant = switch is not None

    def applies_to(self, puzzle: Puzzle) -> bool:
        return self.switch is None or bool(self.switch.of(puzzle))

    def is_by_size(self, puzzle: Any) -> bool:
        return True

    def state(self, puzzle: Puzzle, model: Model) -> None:
        board = puzzle.board
        pairs = ((cell, other) for cell in board.cells for other in board.reached(cell, self.steps))
        both = (zip(model.choices(a), model.choices(b)) for a, b in pairs)
        model.require(self.name, ((-x, -y) for literals in both for x, y in literals))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for r, c in puzzle.board.cells:
            for y, x in puzzle.board.reached((r, c), self.steps):
                if rows[r][c] == rows[y][x] != EMPTY:
                    both = f"{place((r, c))} and {place((y, x))}"
                    message = f"{both} {self.move}, and both hold {rows[r][c]}"
                    yield Violation(self.name, message, ((r, c), (y, x)))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase:
        broken, cells = f"two cells that {self.move} {{are}} equal", [*situation.found]
        if cells:
            return Phrase(broken, "every other digit is ruled out", cells, technique="naked single")
        return Phrase(broken, self.text, [*situation.seen])


class Clones(OnFigures):
    """A figure's `others` hold the same digits as its cells, one by one."""

    text = "two tinted shapes that are alike hold the same digits in the same places"
    says = "{it} equals its copy"

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        pairs = zip(figure.cells, figure.others)
        return (Demand((a, b), relation(highest, eq)) for a, b in pairs if a != b)

    def holds(self, puzzle: Any, figure: Figure, digit: Callable[[Cell], int]) -> bool:
        return list(map(digit, figure.cells)) == list(map(digit, figure.others))


class Extreme(OnFigures):
    """A cell is higher, or else lower, than each neighbour that is no such cell itself."""

    def __init__(self, figures: Figures, is_maximum: bool) -> None:
        super().__init__(figures)
        self._is_maximum = is_maximum
        than, signs = ("higher", "outwards") if is_maximum else ("lower", "inwards")
        self.text = f"a cell whose signs point {signs} is {than} than each neighbour without those"
        self.says = f"{{it}} is {than} than its neighbours"

    def _others(self, puzzle: Puzzle, figure: Figure) -> list[Cell]:
        alike = {each.cell for each in self.figures.figures(puzzle)}
        return [cell for cell in puzzle.board.neighbours(figure.cell) if cell not in alike]

    def demands(self, puzzle: Any, figure: Figure, highest: int) -> Iterator[Demand]:
        automaton = relation(highest, gt if self._is_maximum else lt)
        return (Demand((figure.cell, other), automaton) for other in self._others(puzzle, figure))

    def holds(self, puzzle: Any, figure: Figure, digit: Callable[[Cell], int]) -> bool:
        own, others = digit(figure.cell), list(map(digit, self._others(puzzle, figure)))
        return own not in others and own == (max if self._is_maximum else min)([own, *others])
