from itertools import product

from hypothesis import strategies as st
from plain import blocks, in_cells, keeps_givens, lines, with_runs
from strategies import SIZES, grids, sometimes, with_givens, with_unknown

from pencilsat import ColorNonogram


def form(puzzle):
    return in_cells(puzzle.height, puzzle.width, "".join(puzzle.colors))


def obeys(puzzle, rows):
    clues = puzzle.rows + puzzle.cols
    has_runs = all(clue in (None, blocks(line)) for line, clue in zip(lines(rows), clues))
    return has_runs and keeps_givens(puzzle, rows)


def candidates(puzzle):
    """Each row is tried alone first."""
    every = list(map("".join, product([".", *puzzle.colors], repeat=puzzle.width)))
    return product(*([row for row in every if clue in (None, blocks(row))] for clue in puzzle.rows))


def solutions_with(puzzle, kept):
    return with_runs(puzzle, kept, blocks)


# ---- Samples


def painted(rows, names="rb", shown=None, **fields):
    clues = {"rows": list(map(blocks, shown or rows)), "cols": list(map(blocks, zip(*rows)))}
    return ColorNonogram(colors=dict(zip(names, ("#f00", "#00f", "#000"))), **clues, **fields)


def tiny(draw, variation):
    height, width = draw(st.sampled_from(SIZES))
    names = draw(st.sampled_from(["r", "rb", "rb", "aA1"]))
    rows = draw(grids(height, width, "..." + names))
    shown = draw(st.permutations(rows)) if draw(sometimes(5)) else rows
    return with_givens(draw, with_unknown(draw, painted(rows, names, shown)), rows)


BOARDS = [painted(["r...", ".r..", "..rb"])]

WRONG = [
    (painted(["rb"]), ["br"], "runs", (0, 0)),
    (painted(["r"], grid=["b"]), ["r"], "given cells", (0, 0)),
]
