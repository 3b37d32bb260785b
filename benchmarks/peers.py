"""Time pencilsat's defaults against its clingo and CP-SAT back ends, and against puzzlekit.

    pip install '.[clingo,cpsat]' puzzlekit
    python benchmarks/peers.py [everyday hard large variations lists further] [--seed N] [--cap S]

Everything runs on one core, and every answer is checked. pencilsat looks for two solutions, so it
also settles uniqueness; in `lists` it finds them all. puzzlekit finds one solution only, and so
has less to do. A peer is left out of the sets on which it would only run out of time.
"""

from __future__ import annotations

import argparse
import multiprocessing
import os
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from time import perf_counter

import boards

import pencilsat
from pencilsat import Puzzle
from pencilsat.core.memory import load_numpy

#: Solves a puzzle within so many seconds, and says whether it finished.
Entrant = Callable[[Puzzle, float], bool]
PEERS = {
    "everyday": ("clingo", "cpsat", "puzzlekit"),
    "hard": ("clingo", "cpsat"),
    "large": ("clingo",),
    "variations": ["clingo"],
    "lists": ("clingo",),
    "further": ("clingo", "cpsat"),
}


def with_pencilsat(solver: str | None, limit: int | None, puzzle: Puzzle, cap: float) -> bool:
    result = pencilsat.solve(puzzle, limit, solver, cap, presolve=solver is None)
    return result.count > 0 and result.stopped in (None, "limit")


def with_puzzlekit(puzzle: Puzzle, cap: float) -> bool:
    import puzzlekit

    kind = puzzle.kind.removesuffix("s")
    result = puzzlekit.solve(_puzzlekit_text(puzzle), puzzle_type=kind)
    if not result.is_solved:
        return False
    empty = "-x" if kind == "battleship" else "-"
    rows = ["".join("." if x in empty else "#" for x in row) for row in result.sol_grid.matrix]
    return not puzzle.check(rows)


def _puzzlekit_text(puzzle: Puzzle) -> str:
    data = puzzle.to_dict()
    lines: list[list[object]] = [[puzzle.height, puzzle.width]]
    if puzzle.kind == "hitori":
        lines += data["numbers"]
    elif puzzle.kind == "nonogram":
        lines += [clue or [0] for clue in data["cols"] + data["rows"]]
    else:
        fleet = data.get("fleet", [])
        lines[0] += [fleet.count(n) for n in range(1, max(fleet, default=0) + 1)]
        grid = puzzle.given_rows
        letters = str.maketrans("?.Scmtblr", "-xxomnswe")
        lines += [data["cols"], data["rows"], *(list(row.translate(letters)) for row in grid)]
    return "\n".join(" ".join("-" if x is None else str(x) for x in line) for line in lines)


def timed(entrant: Entrant, puzzle: Puzzle, cap: float) -> float | None:
    start = perf_counter()
    return perf_counter() - start if entrant(puzzle, cap) else None


def par2(entrant: Entrant, puzzles: list[Puzzle], cap: float) -> tuple[float, int]:
    """Total seconds, with an unsolved puzzle as twice the cap, and the number solved."""
    times: list[float | None] = []
    warm_up = (entrant, pencilsat.example(puzzles[0].kind), cap)
    context = multiprocessing.get_context("spawn")
    while len(times) < len(puzzles):
        with context.Pool(1) as pool:  # leaving it kills a worker that is past the cap
            pool.apply(load_numpy)
            pool.apply(timed, warm_up)
            try:
                for puzzle in puzzles[len(times) :]:
                    times.append(pool.apply_async(timed, (entrant, puzzle, cap)).get(cap))
            except multiprocessing.TimeoutError:
                times.append(None)
    return sum(2 * cap if t is None else t for t in times), len(times) - times.count(None)


def heats(name: str, seed: int) -> dict[str, list[Puzzle]]:
    if name in ("everyday", "hard"):
        return {kind: getattr(boards, name)(kind, seed) for kind in boards.KINDS}
    return getattr(boards, name)(seed)


def race(name: str, label: str, puzzles: list[Puzzle], cap: float) -> None:
    limit = None if name == "lists" else 2
    default = partial(with_pencilsat, None, limit)
    ours, solved = par2(default, puzzles, cap)
    print(f"{name}/{label}: pencilsat {ours:.3f} s, {solved}/{len(puzzles)} solved", flush=True)
    for peer in PEERS[name]:
        if not find_spec({"cpsat": "ortools"}.get(peer, peer)):
            continue
        entrant, able, base = partial(with_pencilsat, peer, limit), puzzles, ours
        if peer == "puzzlekit":  # whose Snake has no given body cells, and needs every tally
            entrant, able = with_puzzlekit, list(filter(_is_plain, puzzles))
            base = ours if able == puzzles else par2(default, able, cap)[0]
        theirs, solved = par2(entrant, able, cap)
        print(
            f"  {peer}: {theirs / base:.1f} times as long, {solved}/{len(able)} solved", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sets", nargs="*", default=list(PEERS))
    parser.add_argument("--seed", type=int, default=7000)
    parser.add_argument(
        "--cap", type=float, default=2, help="seconds a puzzle; a list has 12 times"
    )
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for name in arguments.sets:
        for label, puzzles in heats(name, arguments.seed).items():
            race(name, label, puzzles, arguments.cap * (12 if name == "lists" else 1))


def _is_plain(puzzle: Puzzle) -> bool:
    if not isinstance(puzzle, pencilsat.Snake):
        return True
    return None not in puzzle.rows + puzzle.cols and len(puzzle.givens) == 2


if __name__ == "__main__":
    main()
