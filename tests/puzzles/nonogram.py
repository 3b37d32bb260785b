from hypothesis import strategies as st
from plain import lines, runs, shows_givens, with_runs
from strategies import SIZES, grids, sometimes, with_givens, with_unknown

from pencilsat import Nonogram


def obeys(puzzle, rows):
    clues = puzzle.rows + puzzle.cols
    has_runs = all(clue in (None, runs(line)) for line, clue in zip(lines(rows), clues))
    return has_runs and shows_givens(puzzle, rows, lambda *_: "#")


def solutions_with(puzzle, kept):
    return with_runs(puzzle, kept, runs)


# ---- Samples


def tiny(draw, variation):
    rows = draw(grids(*draw(st.sampled_from(SIZES))))
    shown = draw(st.permutations(rows)) if draw(sometimes(5)) else rows
    puzzle = Nonogram(rows=list(map(runs, shown)), cols=list(map(runs, zip(*rows))))
    return with_givens(draw, with_unknown(draw, puzzle), rows)


BOARDS = [
    Nonogram(rows=[[1]] * 3, cols=[[1]] * 3),
    Nonogram(rows=[[1], None], cols=[None, [1], []]),
]

WRONG = [
    (Nonogram(rows=[[1, 2]], cols=[[1], [1], [], [1]]), ["##.#"], "runs", (0, 0)),
    (Nonogram(rows=[[1]], cols=[[1]], grid=["."]), ["#"], "given cells", (0, 0)),
]
