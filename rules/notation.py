"""How a kind's community writes it: answers, and the body of a puzz.link address."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..core.kinds import PartOfKinds
from ..core.parsing.document import Document
from ..core.parsing.streams import QUESTION, Stream, encode
from ..core.puzzle import Clue, Puzzle
from ..errors import InputError
from .tallies import TalliedPuzzle, Tallies
from .written import WrittenAnswer, read_plain, write_spelled

ADDRESS = "a puzz.link address"


class Link(NamedTuple):
    """A kind's part of the address `puzz.link/p?NAME/WIDTH/HEIGHT/BODY`.

    `read(body, height, width)` gives the puzzle, and `write(puzzle)` the body. A flag in an
    address is refused, unless it only changes the `looks`. With None, every flag is passed over.
    The address leaves out so many rows and columns as the `margin`. Its body may be `cased`.
    """

    name: str
    read: Callable[[Stream, int, int], Puzzle]
    write: Callable[[Any], str]
    aliases: tuple[str, ...] = ()
    looks: tuple[str, ...] | None = None
    margin: int = 0
    cased: bool = False


class Notation(NamedTuple):
    """`write_answer(puzzle, rows)` is what `--print customary` shows.

    `read_answer(document, puzzle)` gives `check` the grid that a file proposes.
    """

    write_answer: Callable[[Any, tuple[str, ...]], str] = write_spelled
    read_answer: Callable[[Document, Any], WrittenAnswer] = read_plain
    link: Link | None = None


NOTATIONS: PartOfKinds[Notation] = PartOfKinds("a notation", "notation", "notation")


def notation_of(puzzle: Puzzle) -> Notation:
    """The notation of a puzzle's kind, or plain grids where it has none."""
    return NOTATIONS.of(type(puzzle)) or Notation()


# ---- What several kinds' addresses share


def no_room_for(puzzle: Puzzle, clue: Clue) -> InputError:
    """The error for a clue that an address cannot hold."""
    return InputError(f"{ADDRESS} cannot hold {puzzle.describe(clue)}")


def read_tallies(body: Stream, height: int, width: int) -> tuple[Tallies, Tallies]:
    """The rows' and the columns' tallies. The address has the columns' first."""
    slots = tuple(None if slot == QUESTION else slot for slot in body.slots(width + height))
    return slots[width:], slots[:width]


def write_tallies(puzzle: TalliedPuzzle) -> str:
    """The tallies' part of a body."""
    for axis, index, tally in puzzle.tallies():
        if tally > 255:
            raise no_room_for(puzzle, Clue.of_line(axis, index))
    return encode(puzzle.cols + puzzle.rows)
