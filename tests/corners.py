"""Boards at the rules' corner cases. Each count follows from docs/rules.md by the reasoning in its name."""

from math import comb

from pencilsat import Battleships, Hitori, Nonogram, Snake


def board(kind, *grid, rows=None, cols=None, **fields):
    rows, cols = rows or [None] * len(grid), cols or [None] * len(grid[0])
    return kind(rows=rows, cols=cols, grid=grid, **fields)


CASES = {
    "one cell is no snake": (board(Snake, "?"), 0),
    "two cells are both ends": (board(Snake, "??"), 1),
    "in a row, any two cells can be the ends": (board(Snake, "??????"), comb(6, 2)),
    "in a column too": (board(Snake, *"??????"), comb(6, 2)),
    "a square has four dominoes and four bends": (board(Snake, "??", "??"), 8),
    "a full square is a loop": (board(Snake, "??", "??", rows=[2, 2]), 0),
    "three ends are too many": (board(Snake, "S?S?S"), 0),
    "neighbouring ends are the whole snake": (board(Snake, "SS?", "???"), 1),
    "a given body cell is no end": (board(Snake, "#??"), 0),
    "a body cell forces both sides": (board(Snake, "?#??"), 2),
    "one given end leaves the other free": (board(Snake, "S???"), 3),
    "the ends may not meet at a corner": (board(Snake, "#S.", "#.S", "###"), 0),
    "a ring beside the snake is no part of it": (board(Snake, "###.S", "#.#.#", "###.S"), 0),
    "nor is it where the ends are free": (board(Snake, "###.?", "#.#.?", "###.?"), 0),
    "a tally of zero parts the ends": (board(Snake, "S??", "???", "??S", rows=[None, 0, None]), 0),
    "a tally may exceed its line": (board(Snake, "???", rows=[4]), 0),
    "no runs at all": (Nonogram(rows=[[], []], cols=[[], [], []]), 1),
    "runs that just fit": (Nonogram(rows=[[1, 2]], cols=[[1], [], [1], [1]]), 1),
    "runs with no room for a gap": (Nonogram(rows=[[1, 2]], cols=[[1]] * 3), 0),
    "a run longer than its line": (Nonogram(rows=[[3]], cols=[[1], [2]]), 0),
    "unequal totals": (Nonogram(rows=[[1], [1]], cols=[[1], []]), 0),
    "equal totals that still clash": (Nonogram(rows=[[2], []], cols=[[2], []]), 0),
    "ones are the permutations": (Nonogram(rows=[[1]] * 4, cols=[[1]] * 4), 24),
    "a given cell picks some": (Nonogram(rows=[[1]] * 3, cols=[[1]] * 3, grid=["#??", "???", "???"]), 2),
    "a given cell against the clues": (Nonogram(rows=[[1]], cols=[[1]], grid=["."]), 0),
    "no fleet is all water": (board(Battleships, "??", "??", fleet=[]), 1),
    "a submarine is counted once": (board(Battleships, "???", "???", fleet=[1]), 6),
    "equal ships are interchangeable": (board(Battleships, "?????", fleet=[1, 1]), comb(4, 2)),
    "unequal ones are not": (board(Battleships, "????", fleet=[2, 1]), 2),
    "ships may not meet at a corner": (board(Battleships, "??", "??", fleet=[1, 1]), 0),
    "a ship fits only one way round": (board(Battleships, "???", "???", fleet=[3]), 2),
    "a ship longer than the board": (board(Battleships, "??", "??", fleet=[3]), 0),
    "a middle may lie either way": (board(Battleships, "???", "?m?", "???", fleet=[3]), 2),
    "a middle in a corner": (board(Battleships, "m??", "???", "???", fleet=[3]), 0),
    "an end that points off the board": (board(Battleships, "?l", fleet=[2]), 0),
    "an end is no submarine": (board(Battleships, "t", "?", fleet=[1]), 0),
    "an unknown part can be any": (board(Battleships, "??#??", fleet=[3]), 3),
    "tallies that ask for an extra ship": (board(Battleships, "????", rows=[3], fleet=[2]), 0),
    "a single cell stays unshaded": (Hitori(numbers=[[1]]), 1),
    "any cell may be shaded": (Hitori(numbers=[[1, 2], [2, 1]]), 5),
    "in a row, only the ends can be shaded": (Hitori(numbers=[[1, 2, 3, 4]]), 4),
    "three equal numbers keep the middle": (Hitori(numbers=[[7, 7, 7]]), 1),
    "four cannot be parted": (Hitori(numbers=[[7, 7, 7, 7], [None] * 4]), 0),
    "blank cells never clash": (Hitori(numbers=[[None], [None]]), 3),
    "zero is a number": (Hitori(numbers=[[0], [0]]), 2),
    "a diagonal parts a square": (Hitori(numbers=[[1, 1], [1, 1]]), 0),
    "a ring walls in its centre": (Hitori(numbers=[[None] * 5] * 5, grid=["?????", "??#??", "?#?#?", "??#??", "?????"]), 0),
}  # fmt: skip
