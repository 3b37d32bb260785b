"""How long `steps` takes, and how well its score agrees with other people's labels.

python benchmarks/reasoning.py times [FILE...]   seeded boards, or every fourth of the files'
python benchmarks/reasoning.py singles           Hitoris from sgt-singles, easy against tricky
python benchmarks/reasoning.py apart EASY HARD   two files' puzzles, of the sizes that both have
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import groupby, product
from pathlib import Path
from statistics import median
from time import perf_counter

import boards

import pencilsat
from pencilsat import Puzzle, Walk

GRADES = ("easy", "medium", "hard", "extreme")


def seconds(*arguments: str) -> float:
    start = perf_counter()
    subprocess.run([sys.executable, "-m", "pencilsat", *arguments], capture_output=True, check=True)
    return perf_counter() - start


def times(*files: str) -> None:
    """Whole commands, in turn, against one that solves the smallest classic: all start-up."""
    loaded = [puzzle for file in files for puzzle in pencilsat.load_all(file)[::4]]
    puzzles = loaded or [puzzle for kind in boards.KINDS for puzzle in boards.everyday(kind, 0)]
    with tempfile.TemporaryDirectory() as folder:
        tiny, path = (os.path.join(folder, name) for name in ("tiny.json", "puzzle.json"))
        Path(tiny).write_text(pencilsat.dumps(pencilsat.example("p2x2")))
        for kind, group in groupby(puzzles, lambda puzzle: puzzle.kind):
            runs, levels = [], Counter[str]()
            for puzzle in group:
                Path(path).write_text(pencilsat.dumps(puzzle))
                hint, walk = ("steps", path, "--limit", "1"), ("steps", path, "--json")
                runs.append((seconds("solve", tiny), seconds(*hint), seconds(*walk)))
                levels.update(step.level for step in pencilsat.steps(puzzle).steps)
            start, hints, walks = map(median, zip(*runs))
            print(
                f"{kind}, {len(runs)} puzzles: start {start:.2f} s, hint {hints / start:.2f}x, "
                f"walk {walks / start:.2f}x (slowest {max(run[2] for run in runs) / start:.0f}x); "
                f"{levels['search']} of {levels.total():,} steps are searches",
                flush=True,
            )


def compare(label: str, easy: list[Puzzle], hard: list[Puzzle]) -> None:
    """The share of pairs in which the hard puzzle has the higher score. Chance gives 0.5."""
    walks = [[pencilsat.steps(puzzle) for puzzle in group] for group in (easy, hard)]
    pairs = [(b.score > a.score) + (b.score == a.score) / 2 for a, b in product(*walks)]
    print(f"{label}: {sum(pairs) / len(pairs):.2f} of pairs in order")
    for name, group in zip(("easy", "hard"), walks):
        print(f"  {len(group)} {name}: {_spread(group)}", flush=True)


def _spread(walks: list[Walk]) -> str:
    grades = Counter(walk.grade for walk in walks)
    counts = ", ".join(f"{grades[grade]} {grade}" for grade in GRADES)
    return f"median score {median(walk.score for walk in walks):.1f}; {counts}"


def singles() -> None:
    program = shutil.which("sgt-singles", path=os.environ["PATH"] + ":/usr/games")
    if not program:
        sys.exit("sgt-singles is not installed; Debian has it in sgt-puzzles")

    def made(parameters: str) -> list[Puzzle]:
        commands = ([program, "--generate", "1", f"{parameters}#{seed}"] for seed in range(100))
        return [pencilsat.load(subprocess.check_output(x, text=True).strip()) for x in commands]

    for side in (6, 8, 12):
        compare(f"{side}x{side}", made(f"{side}x{side}de"), made(f"{side}x{side}dk"))


def apart(easy: str, hard: str) -> None:
    groups = [pencilsat.load_all(file) for file in (easy, hard)]
    sizes = set.intersection(*({(p.kind, p.height, p.width) for p in group} for group in groups))
    compare("the files", *([p for p in x if (p.kind, p.height, p.width) in sizes] for x in groups))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (times, singles, apart)}
    if sys.argv[1:2] and sys.argv[1] in parts:
        parts[sys.argv[1]](*sys.argv[2:])
    else:
        sys.exit(__doc__)
