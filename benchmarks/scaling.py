"""Ratios that show how pencilsat scales, each measured within one run. Linux only.

python benchmarks/scaling.py [size] [streaming] [startup] [portfolio] [jobs] [batch] [generate]
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter

import boards

import pencilsat

PENCILSAT = str(Path(sys.executable).with_name("pencilsat"))


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def best_of(rounds: int, *works: Callable[[], object]) -> list[float]:
    """Each one's least time. They take turns, so that a busy machine slows all alike."""
    return [min(times) for times in zip(*([*map(seconds, works)] for _ in range(rounds)))]


def command(*words: str) -> Callable[[], object]:
    return partial(subprocess.run, words, check=True, capture_output=True)


def peak_megabytes(*words: str) -> float:
    """The most memory that the command's own process takes."""
    script = (
        "import sys; from pencilsat.cli import main; main(sys.argv[1:]); "
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    return int(subprocess.check_output([sys.executable, "-c", script, *words]).split()[-1]) / 1024


def size() -> None:
    small, large = (
        [pencilsat.plant("hitori", n, n, seed) for seed in range(4)] for n in (100, 316)
    )
    a, b = best_of(3, *(lambda ps=ps: [pencilsat.solve(p, 2) for p in ps] for ps in (small, large)))
    print(f"Hitori: 100x100 {a / 4:.3f} s, 316x316 {b / 4:.3f} s, ratio {b / a:.1f}")
    Path("large.json").write_text(pencilsat.dumps(pencilsat.plant("hitori", 300, 300)))
    print(f"Hitori 300x300: {peak_megabytes('solve', 'large.json', '--limit', '2'):.0f} MiB")
    print(f"  to encode it: {peak_megabytes('encode', 'large.json', '-o', 'large.cnf'):.0f} MiB")


def streaming() -> None:
    sea = pencilsat.Battleships(
        fleet=[4, 3, 3, 2, 2, 2, 1, 1, 1, 1], rows=[None] * 10, cols=[None] * 10
    )
    snake = pencilsat.Snake(rows=[None] * 9, cols=[None] * 9)
    for puzzle in (sea, snake, pencilsat.Hitori(numbers=[[None] * 8] * 8)):
        marks = [perf_counter()] + [perf_counter() for _ in pencilsat.solutions(puzzle, 100_000)]
        first, last = marks[10_000] - marks[0], marks[100_000] - marks[90_000]
        print(f"{puzzle.kind}: first {first:.2f} s, last {last:.2f} s, ratio {last / first:.2f}")


def startup() -> None:
    Path("small.json").write_text(pencilsat.dumps(pencilsat.example("p7x7")))
    bare = command(sys.executable, "-c", "import pysat.solvers")
    a, b = best_of(30, bare, command(PENCILSAT, "solve", "small.json"))
    print(f"import pysat.solvers {a:.3f} s, pencilsat solve {b:.3f} s, ratio {b / a:.2f}")


def portfolio() -> None:
    totals = [0.0, 0.0]
    for kind in boards.KINDS:
        times = [
            [
                seconds(partial(pencilsat.solve, puzzle, 2, solver, 30))
                for solver in (None, "portfolio")
            ]
            for puzzle in boards.hard(kind, 1000)
        ]
        alone, raced = map(sum, zip(*times))
        totals = [totals[0] + alone, totals[1] + raced]
        print(f"{kind}: default {alone:.2f} s, portfolio {raced:.2f} s", flush=True)
    print(f"portfolio over default: {totals[1] / totals[0]:.2f}")


def jobs() -> None:
    loop = (sys.executable, "-c", "sum(i * i for i in range(10**7))")

    def loops(number: int) -> None:
        for process in [subprocess.Popen(loop) for _ in range(number)]:
            process.wait()

    one, two = best_of(2, partial(loops, 1), partial(loops, 2))
    print(f"two plain loops at once, the most that this machine allows: {2 * one / two:.2f}")
    lists = boards.lists(1000)
    heats = {
        "a list from a diagram": ([pencilsat.Nonogram(rows=[[1]] * 9, cols=[[1]] * 9)], None),
        "lists from the solver": (
            lists["nonogram"] + lists["battleships"] + lists["hitori"],
            False,
        ),
    }
    for name, (puzzles, guide) in heats.items():
        count = partial(pencilsat.count, timeout=60, method="list", guide=guide)
        times = [[seconds(partial(count, puzzle, jobs=n)) for n in (1, 2)] for puzzle in puzzles]
        one, two = map(sum, zip(*times))
        print(f"{name}: one job {one:.1f} s, two {two:.1f} s, speed-up {one / two:.2f}", flush=True)


def batch() -> None:
    puzzles = [p.to_dict() for kind in boards.KINDS for p in boards.everyday(kind, 1000)]
    loop = (
        "import pencilsat; [pencilsat.solve(p, 2).count for p in pencilsat.load_all('in/0.jsonl')]"
    )
    for files in (1, 10):
        os.makedirs("in", exist_ok=True)
        for number in range(files):
            Path(f"in/{number}.jsonl").write_text(
                "".join(json.dumps(p) + "\n" for p in puzzles * 14)
            )
        words = ("batch", "in", "-o", "r.jsonl", "--jobs", "2")

        def anew(words: tuple[str, ...] = words) -> None:
            command(PENCILSAT, *words)()
            os.remove("r.jsonl")

        plain, pooled = best_of(3, command(sys.executable, "-c", loop), anew)
        memory = peak_megabytes(*words)
        os.remove("r.jsonl")
        print(
            f"{files * 14 * len(puzzles):,} puzzles: {pooled:.2f} s, "
            f"{pooled / plain / files:.2f} of a plain loop, parent {memory:.0f} MiB"
        )


def generate() -> None:
    singles = shutil.which("sgt-singles", path=os.environ["PATH"] + ":/usr/games")
    ours = seconds(command(PENCILSAT, "generate", "hitori", "--size", "50x50"))
    print(f"a unique 50x50 Hitori: {ours:.2f} s")
    if singles:
        theirs = seconds(command(singles, "--generate", "1", "50x50dk"))
        print(f"sgt-singles: {theirs:.2f} s, ratio {theirs / ours:.0f}")


if __name__ == "__main__":
    every = size, streaming, startup, portfolio, jobs, batch, generate
    parts = {part.__name__: part for part in every}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[1:] or parts:
            parts[name]()
