"""Snake's own rules."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING

from ...core.checking import filled_cells
from ...core.clue import Clue, Violation
from ...core.geometry import FILLED, SIDES, Rows, place
from ...core.puzzle import Puzzle
from ...core.words import cells_in_words
from ...encoder.cells import CellLiterals
from ...encoder.constraints import Clause, Count, Subject
from ...encoder.model import Model
from ...errors import plural
from ...kind.layers import Amount
from ...kind.rule import ClueFree, Rule, Symbol
from ...kind.wording import Phrase, Situation
from ...rules.counting import Total
from ...rules.lines import Tallies
from ...rules.shading import OnePiece
from ...views.picture import Picture

if TYPE_CHECKING:
    from . import Snake

END = "S"


class Length(Amount):
    """The clue that says how many cells the snake has."""

    customary = True

    def __init__(self) -> None:
        super().__init__("cell", "in all", least=0)
        self.noun = "length"

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        return f"the snake's length of {self.of(puzzle)}"

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        return picture.noting(f"length: {self.of(puzzle)}")


class HasLength(Total):
    """A length, where there is one, is the number of filled cells."""

    whole = "the snake"

    def __init__(self, length: Length, tallies: Tallies) -> None:
        super().__init__(length, "a length, if one is stated, counts all the snake's cells")
        self.tallies = tallies

    def state(self, puzzle: Puzzle, model: Model) -> None:
        # Where the tallies give the total, compare it here: a solver cannot add them up quickly.
        totals = self.tallies.totals(puzzle, model)
        if not totals:
            super().state(puzzle, model)
        elif set(totals) != {self.amount.of(puzzle)}:
            model.contradict(self.name)

    def phrase(self, puzzle: Snake, situation: Situation) -> Phrase | None:
        if situation.clue:
            return None
        return Phrase(f"the tallies do not add up to the snake's length of {puzzle.length}")


def given_ends(puzzle: Puzzle, model: Model) -> list[int]:
    """Return the variables of the cells that are given as ends, unless clues can go."""
    givens = model.fixed_clues(puzzle.givens.items())
    return [model.filled.at(*cell) for cell, symbol in givens if symbol == END]


class Path(Rule):
    """The two ends have one filled neighbour. Every other cell of the snake has two."""

    name, text = "neighbours", "an end has one snake neighbour, and any other snake cell has two"
    parts = {"two ends": "the snake has two ends"}

    def state(self, puzzle: Puzzle, model: Model) -> None:
        model.reserve(20 * len(model.cells))
        ends = given_ends(puzzle, model)
        if len(ends) == 2:
            self._state_between(ends, model)
        else:
            self._state_with_any_ends(puzzle, model)

    def _state_between(self, ends: Collection[int], model: Model) -> None:
        """With both ends given, no variable need say which cells they are."""
        for cell, neighbours in zip(model.cells, model.neighbours):
            wanted = 1 if cell in ends else 2
            model.count(self.name, neighbours, wanted, wanted, when=(cell,))

    def _state_with_any_ends(self, puzzle: Puzzle, model: Model) -> None:
        is_end = model.declare_grid("is an end", "is not an end")
        for cell, end, neighbours in zip(model.cells, is_end.literals, model.neighbours):
            model.count(self.name, neighbours, 1, 1, when=(end,))
            model.count(self.name, neighbours, 2, 2, when=(cell, -end))

        # Exactly two cells are ends, and they are filled.
        model.require("two ends", zip(is_end.opposite.literals, model.cells))
        model.count("two ends", is_end.literals, 2, 2, subject=Subject("the cells", "at an end"))

        # A given cell is an end if, and only if, it is shown as one.
        for (r, c), symbol in puzzle.givens.items():
            shown = is_end if symbol == END else is_end.opposite
            model.require("given ends", [(shown.at(r, c),)], model.when("given", r, c))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        snake = filled_cells(rows, FILLED)
        one = two = three = 0  # the snake's cells with at least so many filled neighbours
        for step in SIDES:
            beside = snake.at(*step)
            three |= two & beside
            two |= one & beside
            one |= snake.all & beside
        for cell in snake.listed(snake.all & ~one):
            yield Violation("neighbours", f"{place(cell)} has no filled neighbour", (cell,))
        for cell in snake.listed(three):
            message = f"{place(cell)} has more than two filled neighbours"
            yield Violation("neighbours", message, (cell,))

        ends = tuple(snake.listed(one & ~two))
        if len(ends) != 2:
            yield Violation("ends", f"the snake has {plural(len(ends), 'end')}, not 2", ends)
        for (r, c), symbol in puzzle.givens.items():
            if rows[r][c] == FILLED and symbol == END and (r, c) not in ends:
                yield puzzle.lost_given((r, c))
            elif symbol == FILLED and (r, c) in ends:
                yield Violation(
                    "given cells", f"the body cell at {place((r, c))} is an end", ((r, c),)
                )

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if situation.rule == self.name:
            return _about_neighbours(situation)
        if not isinstance(situation.constraint, Count):
            return Phrase("an end {is} off the snake", "an end is a part of the snake")
        if situation.is_full:
            return Phrase("the snake {has} more than two ends", "both ends are found")
        return Phrase("the snake {has} fewer than two ends", "the snake needs two ends")


def _about_neighbours(situation: Situation) -> Phrase:
    """Return the words for the count of one cell's neighbours. Its guard says which cell."""
    count, model = situation.constraint, situation.model
    assert isinstance(count, Count)
    ends = model.declared("is an end")
    first = count.when[0]
    cell = divmod(ends[first], model.width) if first in ends else model.filled.position(first)
    part, wanted = ("end", "one neighbour") if count.high == 1 else ("snake", "two neighbours")
    if situation.is_full:
        broken, so = "the snake {has} a fork {at cell}", f"already has its {wanted}"
        if count.high == 1:
            broken = f"the end at {place(cell)} {{has}} more than one neighbour"
    else:
        broken, so = "{cell} {is} a dead end", f"needs {wanted}, and has no other way"
        if count.high == 1:
            broken = f"the end at {place(cell)} {{has}} no neighbour"
    if set(count.when) <= set(situation.premises):
        return Phrase(broken, f"the {part} {{at cell}} {so}", [cell])
    if situation.found:
        return Phrase(broken, cells=[cell])
    return Phrase(broken, f"{{cell}} cannot have exactly {wanted} on the snake", [cell])


class NoTouching(ClueFree):
    """Two filled cells meet at a corner only across a bend."""

    name, text = "no touching", "the snake never touches itself, not even at a corner"
    redundant = {"bends": "the snake never forks"}
    rests_on = {"bends": ("neighbours", name)}

    def state(self, puzzle: Puzzle, model: Model) -> None:
        model.require(self.name, _corners(model.filled))
        if "bends" in model.redundant:
            model.require("bends", _bends(model.empty))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        """Where two filled cells meet at a corner, just one of the two between is filled."""
        snake = filled_cells(rows, FILLED)
        for right in (1, -1):
            is_bend = snake.at(0, right) ^ snake.at(1, 0)
            for r, c in snake.listed(snake.all & snake.at(1, right) & ~is_bend):
                other = (r + 1, c + right)
                message = f"{place((r, c))} meets {place(other)} at a corner that is no bend"
                yield Violation(self.name, message, ((r, c), other))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if situation.rule == "bends":
            # Of the four cells, the fork is at the one that has two of the others beside it.
            cells = {**situation.seen, **situation.found}
            centre = max(cells, key=lambda x: len(cells.keys() & puzzle.board.neighbours(x)))
            return Phrase("the snake {has} a fork {at cell}", cells=[centre])
        snake = [cell for cell, symbol in situation.seen.items() if symbol == FILLED]
        if FILLED in situation.found.values():
            so = f"{cells_in_words(snake)} meet at a corner, and only a bend may do that"
            return Phrase("", so, snake)
        if len(snake) == len(situation.seen):
            return Phrase("the snake {has} a block of two by two cells", cells=snake)
        return Phrase(f"the snake {{touches}} itself at a corner of {place(snake[0])}", cells=snake)


def _corners(filled: CellLiterals) -> Iterable[Clause]:
    """In a square `a b / c d`, a filled diagonal has exactly one of the other two cells filled."""
    for a, b, c, d in filled.windows(2, 2):
        yield -a, -d, b, c
        yield -b, -c, a, d
        yield -a, -b, -c, -d


def _bends(empty: CellLiterals) -> Iterable[Clause]:
    """A cell with a filled diagonal neighbour has spent one of its two neighbours on that side."""
    for nw, north, ne, west, cell, east, sw, south, se in empty.windows(3, 3):
        yield cell, se, north, west
        yield cell, sw, north, east
        yield cell, ne, south, west
        yield cell, nw, south, east


class OneSnake(OnePiece):
    """The other rules allow a path and some separate loops. This one forbids the loops."""

    region = "the rest of the snake"

    def __init__(self) -> None:
        super().__init__(Symbol(FILLED, "snake"), "path")
        self.text = "the snake is in one piece"

    def root(self, puzzle: Puzzle, model: Model) -> int | None:
        return min(given_ends(puzzle, model), default=None)
