"""The seeded boards that the benchmarks use. `seed` moves all of them to fresh ones."""

from __future__ import annotations

from random import Random

import pencilsat
from pencilsat import Puzzle
from pencilsat.puzzles.battleships.polyominoes import ships_in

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


def large(seed: int) -> dict[str, list[Puzzle]]:
    """Boards on which a solver alone is lost, or takes long just to load the formula."""
    seeds = range(seed, seed + 6)
    shapes = [(50, 0.5), (80, 0.56), (100, 0.6)] * 2
    pictures = [pencilsat.plant("nonogram", n, n, s, density=d) for s, (n, d) in zip(seeds, shapes)]
    fleet = _pyramid(10)
    seas = [
        pencilsat.plant("battleships", n, n, s, fleet=fleet)
        for s, n in zip(seeds, [30, 40, 50] * 2)
    ]
    return {
        "tournament": [
            pencilsat.plant("nonogram", 25, 25, seed + i, density=0.355) for i in range(30)
        ],
        "nonogram": pictures,
        "battleships": seas[:3] + [_with_shots(sea, 5, Random(seed)) for sea in seas[3:]],
        "packed": [_open_sea(9, width, _pyramid(5)) for width in (9, 10)],
    }


def variations(seed: int) -> dict[str, list[Puzzle]]:
    """Random colour nonograms, and the twelve pentominoes with a shot in most of them."""
    shapes = enumerate([(30, 2, 0.42), (35, 3, 0.45), (45, 4, 0.47), (60, 3, 0.56)] * 2, seed)
    fleet = ships_in("pentominoes")
    seas = [pencilsat.plant("battleships", 15, 15, seed + i, fleet=fleet) for i in range(4)]
    return {
        "colour": [
            pencilsat.plant("color-nonogram", n, n, s, colors=k, density=d)
            for s, (n, k, d) in shapes
        ],
        "pentominoes": [_with_shots(sea, 10, Random(seed)) for sea in seas],
    }


def lists(seed: int) -> dict[str, list[Puzzle]]:
    """Boards whose solutions are all to be listed: three opened ones a kind, and fleets."""
    sides = {"snake": 8, "nonogram": 10, "battleships": 8, "hitori": 8}
    opened = {kind: [_opened(kind, n, seed + i) for i in range(3)] for kind, n in sides.items()}
    return opened | {
        "counts": [pencilsat.plant("battleships", 10, 10, seed + i) for i in range(20)]
    }


_USUAL_SIZES = {"sudoku": (9, 9), "str8ts": (9, 9), "dominosa": (7, 8)} | dict.fromkeys(
    ["easy-as-abc", "futoshiki", "kenken", "skyscrapers"], (6, 6)
)


def further(seed: int) -> dict[str, list[Puzzle]]:
    """Five unique puzzles of each further kind."""
    kinds = [x["kind"] for x in pencilsat.kinds() if x["kind"] not in (*KINDS, "color-nonogram")]
    sizes = {kind: _USUAL_SIZES.get(kind, (10, 10)) for kind in kinds}
    return {
        kind: [pencilsat.generate(kind, *size, seed + i) for i in range(5)]
        for kind, size in sizes.items()
    }


def _opened(kind: str, side: int, seed: int) -> Puzzle:
    """A planted board that loses clues at random, until it has 5,000 to 50,000 solutions."""
    puzzle, random = pencilsat.plant(kind, side, side, seed).replace(expect=None), Random(seed)
    for clue in random.sample(clues := puzzle.clues(), len(clues)):
        if kind == "nonogram":
            lines = list(getattr(puzzle, key := "rows" if clue.type == "row" else "cols"))
            lines[clue.line] = None
        fewer = puzzle.replace(**{key: lines}) if kind == "nonogram" else puzzle.without([clue])
        if (count := pencilsat.solve(fewer, limit=50_000).count) < 50_000:
            puzzle = fewer
            if count >= 5000:
                break
    return puzzle


def _pyramid(longest: int) -> list[int]:
    return [length for length in range(longest, 0, -1) for _ in range(longest + 1 - length)]


def _open_sea(height: int, width: int, fleet: list[int]) -> Puzzle:
    return pencilsat.Battleships(fleet=fleet, rows=[None] * height, cols=[None] * width)


def _with_shots(board: Puzzle, shots: int, random: Random) -> Puzzle:
    assert board.expect
    (rows,) = board.expect.solutions
    ships = [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == "#"]
    return board.revealing(rows, random.sample(ships, shots))
