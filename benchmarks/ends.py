"""Measure both ends: thousands of small puzzles, and the hardest ones.

    python benchmarks/ends.py bulk
    python benchmarks/ends.py tail FILE...

Each prints a ratio of two ways to do the same work, timed in turn on one core.
"""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from time import process_time

import pencilsat
from pencilsat import Puzzle

BULK = {"sudoku": 9, "hitori": 12}
COUNT, FIRST_SEED, ROUNDS = 1000, 70_000, 5
CAP = 10  # seconds; a puzzle that is not settled by then counts twice that


def seconds_for(work: Callable[[], object]) -> float:
    """Return the CPU time of some work."""
    start = process_time()
    work()
    return process_time() - start


def one_by_one(puzzles: Sequence[Puzzle]) -> list[str]:
    """Settle each puzzle with a solver of its own."""
    return [pencilsat.solve(puzzle, 2).status for puzzle in puzzles]


def together(puzzles: Sequence[Puzzle]) -> list[str]:
    """Settle the puzzles with the solvers that they share."""
    return [result.status for result in pencilsat.solve_many(puzzles, 2)]


def bulk() -> None:
    """Compare `solve_many` with a loop over `solve`, by the best of a few rounds."""
    for kind, side in BULK.items():
        made = [pencilsat.generate(kind, side, side, FIRST_SEED + i) for i in range(COUNT)]
        best = dict.fromkeys((one_by_one, together), float("inf"))
        for _ in range(ROUNDS):
            for way in best:
                fresh = [puzzle.replace() for puzzle in made]  # which have worked nothing out yet
                best[way] = min(best[way], seconds_for(partial(way, fresh)))
        alone, shared = (1000 * seconds / COUNT for seconds in best.values())
        print(f"{kind}: {shared:.2f} ms each, against {alone:.2f} ms: {alone / shared:.1f} times")


def tail(files: Sequence[str]) -> None:
    """Compare the default with a search that stays with its first formula."""
    ways = {"default": {}, "no handover": {"solver": "gluecard4", "guide": True}}
    for file in files:
        puzzles, totals = pencilsat.load_all(file), []
        for name, options in ways.items():
            results = [pencilsat.solve(puzzle, 2, timeout=CAP, **options) for puzzle in puzzles]
            times = [
                2 * CAP if x.stopped == "timeout" else x.stats.encode_time + x.stats.solve_time
                for x in results
            ]
            totals.append(sum(times))
            settled = f"{sum(time < 2 * CAP for time in times)} of {len(times)} settled"
            print(f"{file}, {name}: {sum(times):.1f} s, {settled}, the slowest {max(times):.1f} s")
        print(f"{file}: {totals[1] / totals[0]:.1f} times")


if __name__ == "__main__":
    if sys.argv[1:] == ["bulk"]:
        bulk()
    elif sys.argv[1:2] == ["tail"] and sys.argv[2:]:
        tail(sys.argv[2:])
    else:
        sys.exit(__doc__)
