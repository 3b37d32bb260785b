"""The plain rules of Sudoku's variants, and random figures for a board of 4x4."""

import re
from itertools import combinations, groupby, pairwise, product

from plain import DIGITS, entries, groups


def cells_in(text):
    return [(int(r) - 1, int(c) - 1) for r, c in re.findall(r"R(\d+)C(\d+)", text or "")]


def named(cells):
    return " ".join(f"R{r + 1}C{c + 1}" for r, c in cells)


def figures(puzzle, key):
    """Each figure as an object."""
    return [x if isinstance(x, dict) else {"cells": x} for x in getattr(puzzle, key) or ()]


def digits(rows, cells):
    return [DIGITS.index(rows[r][c]) + 1 for r, c in cells]


def boxes(puzzle):
    side = puzzle.width
    high = {4: 2, 6: 2, 9: 3, 16: 4}.get(side, 1)
    regular = [[(r // high, c // (side // high)) for c in range(side)] for r in range(side)]
    return [sorted(box) for box in groups(puzzle.boxes or regular)]


def box_of(puzzle, cell):
    return next(box for box in boxes(puzzle) if cell in box)


def differ(values):
    return len(set(values)) == len(values)


def thirds(side):
    sizes = {1: (0, 1, 0), 2: (1, 0, 1), 3: (1, 1, 1), 4: (1, 2, 1), 6: (2, 2, 2), 9: (3, 3, 3)}
    return "-" + "".join(name * size for name, size in zip("lmh", sizes[side]))


def in_threes(classes):
    return all(differ(classes[i : i + 3]) for i in range(len(classes)))


def is_sandwich(d, value, side):
    ends = [i for i, x in enumerate(d) if x == 1] + [i for i, x in enumerate(d) if x == side]
    return len(set(ends)) == 2 and sum(d[min(ends) + 1 : max(ends)]) == value


def is_zipper(d):
    sums = {d[i] + d[-1 - i] for i in range(len(d) // 2)}
    return len(sums | ({d[len(d) // 2]} if len(d) % 2 else set())) == 1


#: For each key, a test of a figure's digits, its value and the board's side.
ON_DIGITS = {
    "extra_regions": lambda d, value, side: differ(d),
    "more_cages": lambda d, value, side: differ(d) and value in (None, sum(d)),
    "odd_cells": lambda d, value, side: d[0] % 2 == 1,
    "even_cells": lambda d, value, side: d[0] % 2 == 0,
    "thermometers": lambda d, value, side: all(a < b for a, b in pairwise(d)),
    "slow_thermometers": lambda d, value, side: all(a <= b for a, b in pairwise(d)),
    "palindromes": lambda d, value, side: all(a == b for a, b in zip(d, reversed(d))),
    "whispers": lambda d, value, side: all(2 * abs(a - b) >= (2 * value if value else side) for a, b in pairwise(d)),
    "entropic_lines": lambda d, value, side: in_threes([thirds(side)[x] for x in d]),
    "modular_lines": lambda d, value, side: in_threes([x % 3 for x in d]),
    "zipper_lines": lambda d, value, side: is_zipper(d),
    "between_lines": lambda d, value, side: all(d[0] < x < d[-1] or d[-1] < x < d[0] for x in d[1:-1]),
    "double_arrows": lambda d, value, side: d[0] + d[-1] == sum(d[1:-1]),
    "pencil_marks": lambda d, value, side: d[0] in value,
    "quadruples": lambda d, value, side: all(d.count(x) >= value.count(x) for x in value),
    "differences": lambda d, value, side: abs(d[0] - d[1]) == (value or 1),
    "ratios": lambda d, value, side: d[0] == d[1] * (value or 2) or d[1] == d[0] * (value or 2),
    "xv": lambda d, value, side: sum(d) == {"X": 10, "V": 5}[value],
    "little_killers": lambda d, value, side: sum(d) == value,
    "sandwiches": is_sandwich,
    "x_sums": lambda d, value, side: sum(x for i, x in enumerate(d) if i < d[0]) == value,
    "skyscrapers": lambda d, value, side: sum(x > max([0, *d[:i]]) for i, x in enumerate(d)) == value,
}  # fmt: skip


def cells_of(figure, side):
    if "cells" in figure:
        return cells_in(figure["cells"])
    ((r, c),) = cells_in(figure["cell"])
    way = figure.get("direction") or {-1: "D", side: "U"}.get(r) or {-1: "R", side: "L"}[c]
    down, right = ("D" in way) - ("U" in way), ("R" in way) - ("L" in way)
    line = [(r + i * down, c + i * right) for i in range(1, side + 1)]
    return [(y, x) for y, x in line if 0 <= y < side and 0 <= x < side]


def is_arrow(puzzle, rows, figure, cells):
    circle = sorted(cells_in(figure.get("circle"))) or cells[:1]
    number = sum(x * 10**i for i, x in enumerate(digits(rows, circle[::-1])))
    return number == sum(digits(rows, [x for x in cells if x not in circle]))


def has_equal_stretches(puzzle, rows, figure, cells):
    if cells[0] == cells[-1]:  # begin a loop at a border
        ring = cells[:-1]
        starts = [i for i, x in enumerate(ring) if ring[i - 1] not in box_of(puzzle, x)] or [0]
        cells = ring[starts[0] :] + ring[: starts[0]]
    stretches = groupby(cells, lambda cell: box_of(puzzle, cell))
    return len({sum(digits(rows, own)) for _, own in stretches}) == 1


def extreme(key, sign):
    def test(puzzle, rows, figure, cells):
        ((r, c),), alike = cells, cells_in(" ".join(getattr(puzzle, key)))
        near = [(y, x) for y, x in entries(rows) if abs(r - y) + abs(c - x) == 1]
        others = digits(rows, [x for x in near if x not in alike])
        return all(sign * (digits(rows, cells)[0] - x) > 0 for x in others)

    return test


def indexes(group_of):
    def test(puzzle, rows, figure, cells):
        group = group_of(puzzle, cells[0])
        held, own = digits(rows, group), group.index(cells[0])
        return held[held[own] - 1] == own + 1

    return test


def on_a_set(test):
    return lambda puzzle, rows, figure, cells: test(digits(rows, set(cells)))


ON_FIGURES = {
    "renban_lines": on_a_set(lambda d: differ(d) and max(d) - min(d) == len(d) - 1),
    "nabner_lines": on_a_set(lambda d: all(abs(a - b) > 1 for a, b in combinations(d, 2))),
    "arrows": is_arrow,
    "region_sum_lines": has_equal_stretches,
    "clones": lambda puzzle, rows, figure, cells: digits(rows, cells) == digits(rows, cells_in(figure["copy"])),
    "minima": extreme("minima", -1),
    "maxima": extreme("maxima", 1),
    "row_indexers": indexes(lambda puzzle, cell: [(r, cell[1]) for r in range(puzzle.width)]),
    "column_indexers": indexes(lambda puzzle, cell: [(cell[0], c) for c in range(puzzle.width)]),
    "box_indexers": indexes(box_of),
}  # fmt: skip


def meets(puzzle, rows, key, figure):
    cells = cells_of(figure, len(rows))
    if key in ON_FIGURES:
        return ON_FIGURES[key](puzzle, rows, figure, cells)
    return ON_DIGITS[key](digits(rows, cells), figure.get("value"), len(rows))


def pairs_at(rows, distances):
    pairs = combinations(entries(rows), 2)
    return [(a, b) for a, b in pairs if (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 in distances]


def lacks(key, values, *spared_by):
    """No two neighbours without one of those signs could have a sign of this key."""

    def test(puzzle, rows):
        signs = [{*cells_in(x["cells"])} for each in spared_by for x in figures(puzzle, each)]
        bare = [digits(rows, pair) for pair in pairs_at(rows, [1]) if {*pair} not in signs]
        return not any(ON_DIGITS[key](d, value, 0) for d in bare for value in values(puzzle))

    return test


def ratios_used(puzzle):
    return [x.get("value") for x in figures(puzzle, "ratios")] or [2]


SWITCHES = {
    "rising_diagonal": lambda puzzle, rows: differ([row[-1 - r] for r, row in enumerate(rows)]),
    "falling_diagonal": lambda puzzle, rows: differ([row[r] for r, row in enumerate(rows)]),
    "antiknight": lambda puzzle, rows: all(differ(digits(rows, x)) for x in pairs_at(rows, [5])),
    "antiking": lambda puzzle, rows: all(differ(digits(rows, x)) for x in pairs_at(rows, [1, 2])),
    "disjoint_groups": lambda puzzle, rows: all(differ(digits(rows, x)) for x in zip(*boxes(puzzle))),
    "nonconsecutive": lacks("differences", lambda puzzle: [1], "differences", "ratios"),
    "all_ratios": lacks("ratios", ratios_used, "differences", "ratios"),
    "all_xv": lacks("xv", lambda puzzle: "XV", "xv"),
}  # fmt: skip
KEYS = (*SWITCHES, *ON_DIGITS, *ON_FIGURES)


def rule_of(key):
    if key in SWITCHES:
        return lambda puzzle, rows: not getattr(puzzle, key) or SWITCHES[key](puzzle, rows)
    return lambda puzzle, rows: all(meets(puzzle, rows, key, x) for x in figures(puzzle, key))


RULES = {key.replace("_", " "): rule_of(key) for key in KEYS}

# ---- Random figures


def random_walk(random, side, length):
    cells = [(random.randrange(side), random.randrange(side))]
    while len(cells) < length:
        r, c = cells[-1]
        near = [
            (y, x) for y, x in product(range(side), repeat=2) if max(abs(r - y), abs(c - x)) == 1
        ]
        cells.append(random.choice([x for x in near if x not in cells] or near))
    return cells


def random_figure(random, key, side):
    every = list(product(range(side), repeat=2))
    line = random_walk(random, side, random.randint(2, 5))
    some = random.sample(every, random.randint(1, 4))
    if key in ("little_killers", "sandwiches", "x_sums", "skyscrapers"):
        i, end = random.randrange(side), random.choice([-1, side])
        cell, value = random.choice([(end, i), (i, end)]), random.randint(key != "sandwiches", 10)
        if key == "little_killers":
            way = "DU"[2 * cell[0] >= side] + "RL"[2 * cell[1] >= side]
            return {"cell": named([cell]), "direction": way, "value": value}
        return {"cell": named([cell]), "value": value}
    if key in ("differences", "ratios", "xv"):
        pair = random.choice(pairs_at(["1" * side] * side, [1]))
        value = random.choice("VVVX" if key == "xv" else [None, None, 1, 2, 3])
        return {"cells": named(random.sample(pair, 2)), "value": value}
    if key == "quadruples":
        r, c = random.randrange(side - 1), random.randrange(side - 1)
        value = random.choices(range(1, side + 1), k=random.randint(1, 4))
        return {"cells": named(product((r, r + 1), (c, c + 1))), "value": value}
    if key == "clones":
        return {"cells": named(some), "copy": named(random.sample(every, len(some)))}
    if key == "more_cages":
        return {"cells": named(some), "value": random.choice([None, *range(1, 11)])}
    if key == "extra_regions":
        return {"cells": named(some)}
    if key == "pencil_marks":
        return {"cells": named(some[:1]), "value": random.sample(range(1, side + 1), 2)}
    if key.endswith(("cells", "indexers", "ima")):
        return {"cells": named(some[:1])}
    if key == "arrows" and random.random() < 0.3:
        line = random_walk(random, side, random.randint(6, 8))
        return {"cells": named(line[1:]), "circle": named(line[:2])}
    if line[2:] and line[0] != line[-1] and random.random() < 0.15:
        line.append(line[0])
    more = {"value": random.choice([None, None, 1, 3])} if key == "whispers" else {}
    return {"cells": named(line), **more}


def with_variant(random, puzzle, rows, key):
    """The puzzle with one more variant, whose figures mostly fit an answer."""
    if key in SWITCHES:
        signs = {"nonconsecutive": "differences", "all_ratios": "ratios", "all_xv": "xv"}.get(key)
        if signs:
            value = "V" if key == "all_xv" else None
            every = [{"cells": named(pair), "value": value} for pair in pairs_at(rows, [1])]
            puzzle = puzzle.replace(**{signs: [x for x in every if meets(puzzle, rows, signs, x)]})
        return puzzle.replace(**{key: True})
    for _ in range(random.randint(1, 3)):
        for _ in range(random.choice([1, 30, 30, 30])):
            figure = random_figure(random, key, len(rows))
            more = puzzle.replace(**{key: [*(getattr(puzzle, key) or ()), figure]})
            if rule_of(key)(more, rows):
                break
        puzzle = more
    return puzzle
