"""Cages and jigsaw boxes for a grid of digits that is planted already."""

from random import Random

from ..core.board import board_of
from ..core.geometry import Cell, Rows, distances
from ..kind.layers import P
from ..kind.making import Request, random_solution
from ..kind.rooms import random_rooms


def random_cages(rows: Rows, request: Request) -> object:
    """Return a table of cages of a few cells, in which no digit repeats."""

    def is_new(cage: list[Cell], cell: Cell) -> bool:
        return all(rows[r][c] != rows[cell[0]][cell[1]] for r, c in cage)

    return random_rooms(request, range(2, 5), is_new)


def as_jigsaw(blank: P, rows: Rows, request: Request) -> tuple[P, Rows]:
    """The board with its `boxes` bent out of shape, and a solution.

    One solution allows few trades. On a large board, though, another is hard to find.
    """
    for round in range(1 if blank.width > 12 else 10):
        rows = random_solution(blank, request) if round else rows
        blank = blank.replace(boxes=_traded(blank.to_dict()["boxes"], rows, request.random))
    return blank, rows


def _traded(boxes: list[list[int]], rows: Rows, random: Random) -> list[list[int]]:
    """Two boxes trade their cells with one digit, if both then stay in one piece."""
    side = len(rows)
    box_of = {(r, c): box for r, row in enumerate(boxes) for c, box in enumerate(row)}
    cells, beside = list(box_of), board_of(side, side).neighbours

    def is_whole(cell: Cell) -> bool:
        own = distances(cell, lambda x: [y for y in beside(x) if box_of[y] == box_of[cell]], side)
        return len(own) == side

    for a in random.choices(cells, k=3 * len(cells)):
        box, digit = box_of[random.choice([a, *beside(a)])], rows[a[0]][a[1]]
        b = next((r, c) for r, c in cells if box_of[r, c] == box and rows[r][c] == digit)
        box_of[a], box_of[b] = box_of[b], box_of[a]
        if not (is_whole(a) and is_whole(b)):
            box_of[a], box_of[b] = box_of[b], box_of[a]
    return [[box_of[r, c] for c in range(side)] for r in range(side)]
