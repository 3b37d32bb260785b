"""Hypothesis strategies for tiny puzzles with none, one and many solutions, and every sort of clue."""

from functools import cache
from itertools import product

from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from plain import blocks, brute_force, runs

import pencilsat

SIZES = [(1, 1), (2, 2), (1, 5), (4, 1), (2, 5), (5, 2), (3, 3), (3, 4), (4, 3), (2, 6)]
SHIPS = [1, 2, ("##", "#."), (".#", "##"), ("##", "##"), ("###", ".#."), ("##.", ".##"), ("#", "#")]


_drawn = {}


def for_all(*strategies, examples=40):
    """Tries a function on the same seeded examples in every run, and shrinks a failure.

    Drawing takes longer than most checks, so examples are drawn once and then replayed.
    """
    key = strategies, examples

    def search(test):
        drawn = []

        def recording(arguments):
            drawn.append(arguments)
            test(*arguments)

        tuned = settings(
            max_examples=examples, database=None, deadline=None, suppress_health_check=HealthCheck
        )
        seed(0)(tuned(given(st.tuples(*strategies))(recording)))()
        if not any(isinstance(each, st.DataObject) for each in drawn[0]):
            _drawn[key] = drawn

    def check(test):
        if key not in _drawn:
            return search(test)
        try:
            for arguments in _drawn[key]:
                test(*arguments)
        except Exception:
            search(test)
            raise

    return check


def lists(elements, length):
    return st.lists(elements, min_size=length, max_size=length)


def sometimes(one_in):
    return st.sampled_from([False] * (one_in - 1) + [True])


def grids(height, width, symbols=".#"):
    return lists(lists(st.sampled_from(symbols), width).map("".join), height).map(tuple)


@cache
@st.composite
def puzzles(draw, kind):
    """`kind` may also be "shapes", for Battleships, or "length", for a Snake."""
    height, width = draw(st.sampled_from(SIZES))
    if kind == "hitori":
        numbers = st.sampled_from([None, *range(1, max(height, width) + 2)])
        puzzle = pencilsat.Hitori(numbers=draw(lists(lists(numbers, width), height)))
        rows = draw(_solution_or_grid(puzzle))
    elif kind == "nonogram":
        rows = draw(grids(height, width))
        shown = draw(st.permutations(rows)) if draw(sometimes(5)) else rows
        puzzle = pencilsat.Nonogram(rows=list(map(runs, shown)), cols=list(map(runs, zip(*rows))))
    elif kind == "color-nonogram":
        names = draw(st.sampled_from(["r", "rb", "rb", "aA1"]))
        rows = draw(grids(height, width, "..." + names))
        shown = draw(st.permutations(rows)) if draw(sometimes(5)) else rows
        clues = {"rows": list(map(blocks, shown)), "cols": list(map(blocks, zip(*rows)))}
        puzzle = pencilsat.ColorNonogram(colors=dict(zip(names, ("#f00", "#00f", "#000"))), **clues)
    else:
        data = {"kind": kind, "rows": [None] * height, "cols": [None] * width}
        if kind == "battleships":
            data["fleet"] = draw(st.lists(st.sampled_from([1, 1, 2, 2, 3, 4]), max_size=3))
        elif kind == "shapes":
            fleet = [
                draw(st.sampled_from(SHIPS[2:])),
                *draw(st.lists(st.sampled_from(SHIPS), max_size=1)),
            ]
            data |= {"kind": "battleships", "fleet": fleet}
        elif kind == "length":
            data |= {"kind": "snake", "length": draw(st.integers(1, 2 + height * width // 2))}
        rows = draw(_solution_or_grid(pencilsat.from_dict(data)))
        for key, lines in (("rows", rows), ("cols", zip(*rows))):
            one_in = draw(st.sampled_from([None, 3, 1]))
            tallies = [line.count("#") + draw(sometimes(30)) for line in lines]
            data[key] = [t if one_in and draw(sometimes(one_in)) else None for t in tallies]
        puzzle = pencilsat.from_dict(data)
    return draw(_with_givens(puzzle, rows))


def _solution_or_grid(puzzle):
    solutions = sorted(brute_force(puzzle))
    return st.sampled_from(solutions) if solutions else grids(puzzle.height, puzzle.width)


@st.composite
def _with_givens(draw, puzzle, rows):
    cells = list(product(range(puzzle.height), range(puzzle.width)))
    shown = draw(st.lists(st.sampled_from(cells), max_size=2))
    if puzzle.kind == "snake" and draw(st.booleans()):
        shown += [cell for cell in cells if puzzle.symbol(rows, cell) == "S"]
    grid = [list(row) for row in puzzle.revealing(rows, shown).given_rows]
    if draw(sometimes(4)):
        r, c = draw(st.sampled_from(cells))
        grid[r][c] = draw(st.sampled_from([*puzzle.symbols]))
    return puzzle.replace(grid=["".join(row) for row in grid])
