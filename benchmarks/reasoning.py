"""How long `steps` takes, and how well its score agrees with other people's labels.

python benchmarks/reasoning.py times [FILE...]   seeded boards, or every fourth of the files'
python benchmarks/reasoning.py tatham [GAME...]  Simon Tatham's easiest level against his hardest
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
from statistics import median, median_low
from time import perf_counter

import boards

import pencilsat
from pencilsat import Puzzle, Walk

GRADES = ("easy", "medium", "hard", "extreme")
FIRST = int(os.environ.get("FIRST_SEED", 2000))  # the grades' limits were chosen on seeds 0 to 19
SEEDS = range(FIRST, FIRST + int(os.environ.get("SEEDS", 40)))
LEVELS = {
    "singles": ("hitori", "8x8de", "8x8dk"),
    "solo": ("sudoku", "3x3dt", "3x3du"),
    "loopy": ("slitherlink", "7x7t0de", "7x7t0dh"),
    "lightup": ("akari", "10x10b20s2d0", "10x10b20s2d2"),
    "bridges": ("hashi", "10x10i30e10m2d0", "10x10i30e10m2d2"),
    "tents": ("tents", "10x10de", "10x10dt"),
    "pearl": ("masyu", "8x8de", "8x8dt"),
    "towers": ("skyscrapers", "6de", "6du"),
    "unruly": ("binairo", "10x10dt", "10x10dn"),
}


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
    middle = GRADES[median_low(GRADES.index(walk.grade) for walk in walks)]
    hardest = median(max(step.effort for step in walk.steps) for walk in walks)
    score = median(walk.score for walk in walks)
    return f"median {middle}, score {score:.1f}, hardest step {hardest:.1f}; {counts}"


def tatham(*games: str) -> None:
    """Forty seeds of each game's easiest level and of its hardest."""

    def made(game: str, parameters: str) -> list[Puzzle]:
        if not (program := shutil.which(f"sgt-{game}", path=os.environ["PATH"] + ":/usr/games")):
            sys.exit(f"sgt-{game} is not installed; Debian has it in sgt-puzzles")
        commands = ([program, "--generate", "1", f"{parameters}#{seed}"] for seed in SEEDS)
        ids = (subprocess.check_output(command, text=True).strip() for command in commands)
        return [pencilsat.load(each, kind=LEVELS[game][0]) for each in ids]

    for game in games or LEVELS:
        kind, easy, hard = LEVELS[game]
        compare(f"{kind}, {easy} against {hard}", made(game, easy), made(game, hard))


def apart(easy: str, hard: str) -> None:
    groups = [pencilsat.load_all(file) for file in (easy, hard)]
    sizes = set.intersection(*({(p.kind, p.height, p.width) for p in group} for group in groups))
    compare("the files", *([p for p in x if (p.kind, p.height, p.width) in sizes] for x in groups))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (times, tatham, apart)}
    if sys.argv[1:2] and sys.argv[1] in parts:
        parts[sys.argv[1]](*sys.argv[2:])
    else:
        sys.exit(__doc__)
