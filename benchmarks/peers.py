"""Time pencilsat's defaults against its clingo and CP-SAT back ends, and against puzzlekit.

    pip install '.[clingo,cpsat]' puzzlekit
    python benchmarks/peers.py [everyday] [hard] [--seed N] [--cap SECONDS]

Everything runs on one core, and every answer is checked. pencilsat looks for two solutions, so it
also settles uniqueness. puzzlekit finds one solution only, and so has less to do.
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

#: Solves a puzzle within so many seconds, and says whether it finished.
Entrant = Callable[[Puzzle, float], bool]


def with_pencilsat(solver: str | None, puzzle: Puzzle, cap: float) -> bool:
    result = pencilsat.solve(puzzle, 2, solver, cap, presolve=solver is None)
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
    warm_up = (entrant, pencilsat.generate(puzzles[0].kind, 6, 6), cap)
    context = multiprocessing.get_context("spawn")
    while len(times) < len(puzzles):
        with context.Pool(1) as pool:  # leaving it kills a worker that is past the cap
            pool.apply(timed, warm_up)
            try:
                for puzzle in puzzles[len(times) :]:
                    times.append(pool.apply_async(timed, (entrant, puzzle, cap)).get(cap))
            except multiprocessing.TimeoutError:
                times.append(None)
    return sum(2 * cap if t is None else t for t in times), len(times) - times.count(None)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sets", nargs="*", default=["everyday", "hard"])
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--cap", type=float, default=10)
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    peers: dict[str, Entrant] = {
        solver["name"]: partial(with_pencilsat, solver["name"])
        for solver in pencilsat.list_solvers()
        if solver["name"] in ("clingo", "cpsat") and solver["available"]
    }
    if find_spec("puzzlekit"):
        peers["puzzlekit (one solution)"] = with_puzzlekit
    for name in arguments.sets:
        for kind in boards.KINDS:
            puzzles = getattr(boards, name)(kind, arguments.seed)
            ours, solved = par2(partial(with_pencilsat, None), puzzles, arguments.cap)
            print(
                f"{name}/{kind}: pencilsat {ours:.3f} s, {solved}/{len(puzzles)} solved", flush=True
            )
            for peer, entrant in peers.items():
                # puzzlekit's Snake has no given body cells, and needs every tally.
                able = [p for p in puzzles if entrant is not with_puzzlekit or _is_plain(p)]
                base = (
                    ours
                    if able == puzzles
                    else par2(partial(with_pencilsat, None), able, arguments.cap)[0]
                )
                theirs, solved = par2(entrant, able, arguments.cap)
                print(
                    f"  {peer}: {theirs / base:.1f} times as long, {solved}/{len(able)} solved",
                    flush=True,
                )


def _is_plain(puzzle: Puzzle) -> bool:
    if not isinstance(puzzle, pencilsat.Snake):
        return True
    return None not in puzzle.rows + puzzle.cols and len(puzzle.givens) == 2


if __name__ == "__main__":
    main()
