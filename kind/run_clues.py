"""The layers in which each line states its runs, in one colour or in several."""

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any

from ..core import validate
from ..core.clue import Clue
from ..core.geometry import FILLED, coloured_runs, runs
from ..core.inputs import RunsLike, without_arrays
from ..core.puzzle import Puzzle
from ..core.words import block_in_words
from ..errors import InputError, quoted
from ..views.picture import Picture
from .layers import per_puzzle
from .registry import as_kind
from .sides import Side


class RunClues(Side):
    """For each line, the lengths of its runs of filled cells; or None, where they are not known."""

    has_optional_clues = False

    takes = RunsLike
    if TYPE_CHECKING:

        def __set__(self, puzzle: Puzzle, value: RunsLike) -> None: ...  # type: ignore[override]

    def __init__(self, side: str) -> None:
        super().__init__(side, "", is_required=True)

    def valid(self, value: Any) -> tuple[Any, ...]:
        clues = validate.sequence(value, self.key)
        validate.side(len(clues), self.axis)
        return tuple(
            [
                None if clue is None else self._valid_clue(clue, f"{self.axis} {number}")
                for number, clue in enumerate(clues, 1)
            ]
        )

    def from_array(self, value: Any) -> Any:
        """The rows of an array are equally long, so shorter clues are padded with 0."""
        clues = without_arrays(value)
        if hasattr(value, "tolist") and all(isinstance(clue, list) for clue in clues):
            return [list(filter(None, clue)) for clue in clues]
        return clues

    def _valid_clue(self, clue: object, what: str) -> tuple[Any, ...]:
        return validate.numbers(clue, what, least=1)

    #: From a line of an answer to the clue that describes it.
    clue_for: Any = staticmethod(runs)

    @staticmethod
    def blocks_of(clue: Any) -> tuple[Sequence[int], str]:
        """Return the lengths of a clue's runs, and their symbols."""
        return clue, FILLED * len(clue)

    def totals(self, puzzle: Puzzle) -> dict[str, int]:
        """Return how many cells of each symbol the known clues call for."""
        return {FILLED: sum(map(sum, filter(None, self.of(puzzle))))}

    def in_words(self, clue: Any) -> str:
        """Return a clue as it is written, as in `2 1`."""
        return " ".join(map(block_in_words, *self.blocks_of(clue))) or "0"

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        return f"{self.axis} {clue.line + 1}'s clue {self.in_words(self.of(puzzle)[clue.line])}"

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        shown = [() if x is None else self.blocks_of(x)[0] or (0,) for x in self.of(puzzle)]
        if self.axis == "row":
            return picture._replace(row_clues=shown, ruled=5)
        return picture._replace(col_clues=shown, ruled=5)


class ColouredRunClues(RunClues):
    """For each line, the length and the colour of each run. A colour is a symbol."""

    def _valid_clue(self, clue: object, what: str) -> tuple[Any, ...]:
        blocks = validate.sequence(clue, what)
        for number, block in enumerate(blocks, 1):
            if not isinstance(block, list | tuple) or len(block) != 2:
                wanted = 'a length and a colour, such as [3, "r"]'
                raise InputError(f"{what}, entry {number}: expected {wanted}, not {quoted(block)}")
        validate.numbers([length for length, _ in blocks], what, least=1)
        return tuple(map(tuple, blocks))

    def fitted(self, puzzle: Puzzle) -> tuple[Any, ...]:
        colours = list(puzzle.fill_symbols)
        for index, clue in self.known(puzzle).items():
            for number, (_, colour) in enumerate(clue, 1):
                if colour not in colours:
                    where = f"{self.axis} {index + 1}, entry {number}"
                    known = f"the colours are the strings {', '.join(map(repr, colours))}"
                    raise InputError(f"{where}: unknown colour {quoted(colour)}; {known}")
        return self.of(puzzle)

    clue_for: Any = staticmethod(coloured_runs)

    @staticmethod
    def blocks_of(clue: Any) -> tuple[Sequence[int], str]:
        return [length for length, _ in clue], "".join([colour for _, colour in clue])

    @per_puzzle
    def totals(self, puzzle: Puzzle) -> dict[str, int]:
        totals: dict[str, int] = {}
        for length, colour in chain.from_iterable(self.known(puzzle).values()):
            totals[colour] = totals.get(colour, 0) + length
        return totals

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        inks = [self.blocks_of(clue or ())[1] for clue in self.of(puzzle)]
        picture = super().draw(puzzle, picture)
        if self.axis == "row":
            return picture._replace(row_inks=inks)
        return picture._replace(col_inks=inks)


def run_layers(puzzle: Puzzle) -> list[RunClues]:
    """Return the layers of run clues that a puzzle has: none, or those of its rows and columns."""
    return [layer for layer in as_kind(puzzle).layers if isinstance(layer, RunClues)]


def known_lines(puzzle: Puzzle) -> list[tuple[str, int, Any]]:
    """Return each run clue that is known, after its line's axis and index."""
    layers = run_layers(puzzle)
    return [(x.axis, index, clue) for x in layers for index, clue in x.known(puzzle).items()]


def has_every_line(puzzle: Puzzle) -> bool:
    """Return whether a puzzle has run clues, and each line's is known."""
    layers = run_layers(puzzle)
    return bool(layers) and all(layer.is_complete(puzzle) for layer in layers)
