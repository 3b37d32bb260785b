"""Rules for digits in rooms of different sizes, and for boards with walls."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from ..core.board import Group
from ..core.clue import Violation
from ..core.geometry import DIGITS, EMPTY, Cell, Rows, place, value_of
from ..core.layout import Layout, cell_layout
from ..core.puzzle import Puzzle
from ..core.words import cells_in_words
from ..encoder.constraints import Subject
from ..encoder.model import Model
from ..errors import InputError
from ..kind.cell_layers import InCells
from ..kind.groups import named
from ..kind.rooms import Rooms
from ..kind.rule import Rule, StepWords
from ..kind.wording import Insight, Pattern, Phrase
from .digits import Distinct

#: The cells in which a digit may not stand again, as `clashes(puzzle, cell, digit)`.
Clashes = Callable[[Any, Cell, int], Iterable[Cell]]


class OneToSize(Distinct):
    """Each room has the digits from 1 up to its size. The kind takes its layout from `layout`.

    For steps, `apart` is the name of the rule that keeps equal digits apart, and its `Clashes`.
    """

    def __init__(self, rooms: Rooms, apart: tuple[str, Clashes]) -> None:
        super().__init__("rooms", rooms.named, "each room has the digits from 1 up to its size")
        self.rooms, (self._apart, self._clashes) = rooms, apart
        self.rests_on = {self._apart: (self.name,)}

    @staticmethod
    def layout(puzzle: Puzzle, rooms: Rooms) -> Layout:
        """Return the layout with the digits that the largest room needs."""
        largest = max(rooms.cells(puzzle), key=len)
        if len(largest) > len(DIGITS):
            cause = f"the room at {place(largest[0])} has {len(largest)} cells"
            raise InputError(f"{cause}, but digits go up to {len(DIGITS)}")
        return cell_layout(puzzle.height, puzzle.width, DIGITS[: len(largest)], True)

    def state(self, puzzle: Puzzle, model: Model) -> None:
        too_high = list[tuple[int]]()
        for group in named(self.groups(puzzle)):
            size, things = len(group.cells), f"the cells of {group.name}"
            choices = list(map(model.choices, group.cells))
            for digit, literals in zip(DIGITS[:size], zip(*choices)):
                model.count(self.name, literals, 1, 1, subject=Subject(things, digit, group))
            # A given digit that is too high breaks the counts, and a step can then say so.
            free = (own for cell, own in zip(group.cells, choices) if cell not in puzzle.givens)
            too_high += [(-literal,) for own in free for literal in own[size:]]
        model.definitions.add(len(model.constraints))  # a person never thinks of those
        model.require(self.name, too_high)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for name, cells in named(self.groups(puzzle)):
            for number in sorted(
                {*range(1, len(cells) + 1)} - {value_of(rows[r][c]) for r, c in cells}
            ):
                yield Violation(self.name, f"{name} has no {number}", tuple(cells))

    def patterns(self, puzzle: Any, model: Model) -> Iterator[Pattern]:
        yield Pattern(self.name, partial(self._pointing, puzzle, model))

    def _pointing(self, puzzle: Puzzle, model: Model, true: set[int]) -> Iterator[Insight]:
        """Yield that a digit is not in the cells which all its places in a room rule out."""
        for room in named(self.groups(puzzle)):
            for number in range(1, len(room.cells) + 1):
                yield from self._pointing_from(puzzle, model, room, number, true)

    def _pointing_from(
        self, puzzle: Puzzle, model: Model, room: Group, number: int, true: set[int]
    ) -> Iterator[Insight]:
        def lacks(cell: Cell) -> int:
            return -model.choices(cell)[number - 1]

        places = [cell for cell in room.cells if lacks(cell) not in true]
        if len(places) > 1:
            near = set.intersection(*({*self._clashes(puzzle, x, number)} for x in places))
            if not true.issuperset(literals := sorted(map(lacks, near))):
                so = f"the {DIGITS[number - 1]} of {room.name} is in {cells_in_words(places, 'or')}"
                premises = [lacks(cell) for cell in room.cells if cell not in places]
                uses = (self.name, None), (self._apart, None)
                yield Insight(
                    premises, literals, Phrase("", so, places, technique="pointing"), 3, uses
                )


class FilledButFor(Rule):
    """Each cell is filled, but for those that have an entry of a layer of walls."""

    name, text = "walls", "each cell but the black ones is filled"
    routine = (name,)
    words = {name: StepWords("{cell} {is} left empty", "every other digit is ruled out")}

    def __init__(self, walls: InCells[Any]) -> None:
        self.walls = walls

    def text_for(self, puzzle: Any) -> str:
        return ""  # the task says so

    def evident(self, puzzle: Puzzle) -> dict[Cell, str]:
        return dict.fromkeys(self.walls.entries(puzzle), EMPTY)

    def state(self, puzzle: Puzzle, model: Model) -> None:
        walls = self.walls.entries(puzzle)
        model.require(self.name, [(-x if at in walls else x,) for at, x in model.holding().items()])

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        walls = self.walls.entries(puzzle)
        for r, c in puzzle.board.cells:
            if (rows[r][c] == EMPTY) != ((r, c) in walls):
                fault = "is black" if (r, c) in walls else "is empty"
                yield Violation(self.name, f"{place((r, c))} {fault}", ((r, c),))
