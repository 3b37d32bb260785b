"""Slitherlink: one loop along the cells' sides."""

from __future__ import annotations

import re
from typing import Self

from ..core.layout import lattice_layout
from ..core.parsing.streams import DIGITS, Stream, encode, in_rows, runs_of_blanks
from ..core.puzzle import Puzzle, Solution
from ..errors import InputError
from ..rules.answers import Fences
from ..rules.counting import CountIn, sides
from ..rules.generation import Request
from ..rules.kind import Kind
from ..rules.layers import Numbers
from ..rules.loops import Loop, random_loop
from ..rules.notation import Link, refuse_all_but
from ..rules.rule import LINE


def _read_link(body: Stream, height: int, width: int) -> Puzzle:
    """A character is a number with up to two blanks after it, or else a run of blanks."""
    cells: list[int | str | None] = []
    while len(cells) < height * width and not body.lacks_next():
        if body.skip("."):
            cells.append("?")
        elif (code := body.digits(1, 36)) < 15:
            cells += [code % 5, *[None] * (code // 5)]
        else:
            cells += [None] * (code - 15)
    body.finish()
    return Slitherlink(numbers=in_rows(cells, height, width))


def _write_link(puzzle: Slitherlink) -> str:
    refuse_all_but(puzzle, "numbers")
    cells = "".join(" " if x is None else str(x) for row in puzzle.numbers for x in row)
    cells = re.sub(r"(?<=\d) ?$", "  ", cells)  # as on the site, a last number skips two cells
    body = ""
    for number, blanks, run in re.findall(r"(\d)( {0,2})|(\?| +)", cells):
        if number:
            body += DIGITS[int(number) + 5 * len(blanks)]
        else:
            body += "." if run == "?" else encode([None] * len(run))
    return body


class Slitherlink(Kind):
    """`numbers` has a row of numbers for each row of cells, with None where there is none."""

    kind = "slitherlink"
    titles = ("fences", "loop the loop", "loopy")
    link = Link("slither", _read_link, _write_link, ("slitherlink",), ())
    game, game_sign = "loopy", r"^\d+x\d+t\d"

    numbers = Numbers(0, 4)
    answer = Fences()
    rules = (
        Loop(),
        CountIn(numbers, sides, LINE, "a number counts its cell's sides that are on the loop"),
    )

    @classmethod
    def plant(cls, request: Request) -> Solution:
        loop = random_loop(lattice_layout(request.height, request.width, True), request.random)
        return cls.blank(request).with_clues(loop, request)

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """The parameters are as in `8x6t0`, where `t` is the sort of grid."""
        if not (match := re.fullmatch(r"(\d+)x(\d+)(?:t0)?(?:d[a-z])?", parameters)):
            raise InputError("of Loopy's grids, only squares (t0) make a Slitherlink")
        width, height = int(match[1]), int(match[2])
        return cls(numbers=runs_of_blanks(description, height, width, r"\d"))
