"""Which generated boards are hard: `python benchmarks/hardness.py`.

It prints, for five seeds of each family, the median conflicts and seconds that CaDiCaL takes to
find two solutions or to prove that there are no more, with no guidance and no presolve.
"""

from statistics import median

import pencilsat

SEEDS, CAP = range(5), 3  # seconds
FAMILIES = [
    *(("snake", side, {}) for side in (8, 12, 14, 16)),
    *(("nonogram", 25, {"density": density}) for density in (0.2, 0.35, 0.45, 0.6)),
    ("nonogram", 15, {"density": 0.35}),
    ("nonogram", 50, {}),
    *(("battleships", side, {}) for side in (10, 15, 20)),
    *(("hitori", side, {}) for side in (12, 50, 100)),
]


def measured(kind, side, options):
    conflicts, seconds = [], []
    for seed in SEEDS:
        try:
            puzzle = pencilsat.generate(kind, side, side, seed, timeout=CAP, **options)
        except (TimeoutError, pencilsat.OptionError):
            continue
        stats = pencilsat.solve(puzzle, 2, "cadical195", CAP, presolve=False).stats
        conflicts.append(stats.conflicts or 0)
        seconds.append(stats.encode_time + stats.solve_time)
    if 2 * len(seconds) < len(SEEDS):
        return f"not made within {CAP} s"
    if median(seconds) >= CAP:
        return f"over {CAP} s"
    return f"{median(conflicts):,.0f} conflicts, {median(seconds):.2f} s"


if __name__ == "__main__":
    for kind, side, options in FAMILIES:
        ways = {"unique": False}, {"no_solution": True}
        figures = " | ".join(measured(kind, side, options | way) for way in ways)
        print(f"| {kind} {side}x{side} {options.get('density', '')} | {figures} |", flush=True)
