"""Nonograms in puzz.link addresses. Answers are plain grids."""

from ...core.parsing.document import refuse_givens
from ...core.parsing.streams import QUESTION, Slot, Stream, encode
from ...core.puzzle import Clue, Puzzle
from ...errors import InputError
from ...rules.notation import ADDRESS, Link, Notation, no_room_for
from .puzzle import Nonogram


def _read_link(body: Stream, height: int, width: int) -> Puzzle:
    sizes = [(height + 1) // 2] * width + [(width + 1) // 2] * height
    slots = iter(body.slots(sum(sizes)))
    lines = [[next(slots) for _ in range(size)] for size in sizes]
    if any(QUESTION in line for line in lines):
        raise InputError("nonogram clues of unknown length are not supported")
    clues = tuple(tuple(run for run in reversed(line) if run) for line in lines)
    body.finish()
    return Nonogram(cols=clues[:width], rows=clues[width:])


def _write_link(puzzle: Nonogram) -> str:
    refuse_givens(puzzle, ADDRESS)
    slots: list[Slot] = []
    sides = (("column", puzzle.cols, puzzle.height), ("row", puzzle.rows, puzzle.width))
    for axis, clues, length in sides:
        for index, clue in enumerate(clues):
            if clue is None:
                raise InputError(f"{ADDRESS} needs every clue, and {axis} {index + 1} has none")
            spare = (length + 1) // 2 - len(clue)
            if spare < 0 or max(clue, default=0) > 255:
                raise no_room_for(puzzle, Clue.of_line(axis, index))
            slots += [*reversed(clue), *[None] * spare]
    return encode(slots)


NOTATION = Notation(link=Link("nonogram", _read_link, _write_link))
