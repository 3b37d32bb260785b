"""Rules in which a clue allows only some contents of the cells that it is about."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ..core.clue import Clue, Violation
from ..core.geometry import FILLED, Cell, Rows
from ..core.puzzle import Puzzle
from ..encoder.model import Model
from ..kind.cell_layers import Labels
from ..kind.patterns import one_of
from ..kind.rule import Rule
from ..kind.wording import Pattern

if TYPE_CHECKING:
    from random import Random


class ByTable(Rule):
    """Each clue of a layer allows only some tuples of symbols in its cells.

    A subclass says that twice, in ways that share no logic: `allowed` builds the tuples, for the
    constraints, and `is_met` judges one, for the check. Steps and `explain` then need nothing more.
    """

    def __init__(self, labels: Labels, text: str) -> None:
        self.labels, self.name, self.text = labels, f"{labels.noun}s", text

    @abstractmethod
    def cells(self, puzzle: Any, home: Cell) -> Sequence[Cell]:
        """Return the cells that the clue in the cell `home` is about."""

    @abstractmethod
    def allowed(self, puzzle: Any, home: Cell, entry: Any) -> Iterable[Sequence[str]]:
        """Return each tuple of symbols, one for each of those cells, that a clue's entry allows."""

    @abstractmethod
    def is_met(self, puzzle: Any, rows: Rows, home: Cell, entry: Any) -> bool:
        """Return whether an answer meets one clue."""

    def entry_for(self, puzzle: Any, rows: Rows, home: Cell, random: Random) -> Any:
        """For `generate`: return an entry for this cell that a solution meets, or None for none."""
        return self.labels.entries(puzzle).get(home)

    def state(self, puzzle: Puzzle, model: Model) -> None:
        for home, entry in self.labels.known(puzzle).items():
            places, when = self._places(puzzle, home), model.when(self.labels.noun, *home)
            model.table(self.name, places, self.allowed(puzzle, home, entry), when)

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for home, entry in self.labels.known(puzzle).items():
            if not self.is_met(puzzle, rows, home, entry):
                clue = puzzle.describe(Clue(self.labels.noun, *home))
                yield Violation(self.name, f"{clue} is not met", tuple(self._places(puzzle, home)))

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        """A person goes through the tuples that are left, and sees what they all agree on."""
        layout = model.layout
        symbols = layout.choices
        for home, entry in self.labels.known(puzzle).items():
            clue, places = Clue(self.labels.noun, *home), self._places(puzzle, home)
            ways = []
            for each in self.allowed(puzzle, home, entry):
                held = [(at, layout.unspelled(at, symbol)) for at, symbol in zip(places, each)]
                way = [model.literal(at, symbol) for at, symbol in held]
                if layout.symbols != FILLED:  # then it also rules the other symbols out
                    way += [-model.literal(at, x) for at, own in held for x in symbols if x != own]
                ways.append(way)
            yield one_of(self.name, clue, ways, puzzle.describe(clue), "be met", places)

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        homes = self.labels.spots(puzzle)
        entries = {home: self.entry_for(puzzle, rows, home, random) for home in homes}
        return self.labels.with_entries(puzzle, entries)

    def _places(self, puzzle: Puzzle, home: Cell) -> Sequence[Cell]:
        return puzzle.answer_layout.locate(self.cells(puzzle, home))
