"""The seeded boards that the benchmarks use. `seed` moves all of them to fresh ones."""

from __future__ import annotations

from random import Random

import pencilsat
from pencilsat import Puzzle

KINDS = ("snake", "nonogram", "battleships", "hitori")


def everyday(kind: str, seed: int) -> list[Puzzle]:
    """The classics, and twenty unique puzzles of the sizes that magazines print."""
    side = {"snake": 10, "nonogram": 25, "battleships": 12, "hitori": 14}[kind]
    made = [pencilsat.generate(kind, side, side, seed + i) for i in range(20)]
    return pencilsat.examples(kind) + made


def hard(kind: str, seed: int) -> list[Puzzle]:
    """Eight large boards with a planted solution."""
    seeds = range(seed, seed + 8)
    if kind == "snake":
        return [pencilsat.plant(kind, 16, 16, s) for s in seeds]
    if kind == "nonogram":
        shapes = [(30, 0.42), (40, 0.5)] * 4
        return [pencilsat.plant(kind, n, n, s, density=d) for s, (n, d) in zip(seeds, shapes)]
    if kind == "hitori":
        return [pencilsat.plant(kind, n, n, s) for s, n in zip(seeds, [50, 100, 150, 200] * 2)]
    return [_with_shots(pencilsat.plant(kind, 20, 20, s), 5, Random(s)) for s in seeds]


def _with_shots(board: Puzzle, shots: int, random: Random) -> Puzzle:
    assert board.expect
    (rows,) = board.expect.solutions
    ships = [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == "#"]
    return board.revealing(rows, random.sample(ships, shots))
