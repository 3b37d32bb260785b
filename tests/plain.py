"""The rules of docs/rules.md in the plainest code, sharing nothing with pencilsat.

Brute force rests on these, and pencilsat's own checkers are tested against them.
"""

from functools import cache
from itertools import combinations, groupby, product


def cells_with(symbol, rows):
    return {(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == symbol}


def neighbours_in(cells, cell):
    r, c = cell
    return cells & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}


def pieces(cells):
    left, found = set(cells), []
    while left:
        piece = [left.pop()]
        for cell in piece:
            piece += neighbours_in(left, cell)
            left -= set(piece)
        found.append(set(piece))
    return found


def corner_pairs(cells):
    pairs = combinations(cells, 2)
    return [(a, b) for a, b in pairs if abs(a[0] - b[0]) == abs(a[1] - b[1]) == 1]


def runs(line):
    return tuple(len(list(run)) for symbol, run in groupby(line) if symbol == "#")


def lines(rows):
    yield from rows
    yield from zip(*rows)


def meets_tallies(puzzle, rows):
    tallies = puzzle.rows + puzzle.cols
    return all(tally in (None, line.count("#")) for tally, line in zip(tallies, lines(rows)))


def shows_givens(puzzle, rows, symbols_at):
    """`symbols_at(filled cells, cell)` are the symbols that may be given in a filled cell."""
    filled = cells_with("#", rows)
    return all(
        symbol == "?" or symbol in (symbols_at(filled, (r, c)) if (r, c) in filled else ".")
        for r, row in enumerate(puzzle.grid or ())
        for c, symbol in enumerate(row)
    )


# ---- Snake


@cache
def is_snake(rows):
    snake = cells_with("#", rows)
    degrees = sorted(len(neighbours_in(snake, cell)) for cell in snake)
    is_path = degrees == [1, 1] + [2] * (len(snake) - 2) and len(pieces(snake)) == 1
    return is_path and all(
        len(neighbours_in(snake, a) & neighbours_in(snake, b)) == 1 for a, b in corner_pairs(snake)
    )


def snake_part(snake, cell):
    return "S" if len(neighbours_in(snake, cell)) == 1 else "#"


def snake(puzzle, rows):
    is_long_enough = is_snake(rows) and puzzle.length in (None, len(cells_with("#", rows)))
    return is_long_enough and meets_tallies(puzzle, rows) and shows_givens(puzzle, rows, snake_part)


# ---- Nonogram


def nonogram(puzzle, rows):
    clues = puzzle.rows + puzzle.cols
    has_runs = all(runs(line) == clue for line, clue in zip(lines(rows), clues))
    return has_runs and shows_givens(puzzle, rows, lambda *_: "#")


def blocks(line):
    return tuple((len(list(run)), colour) for colour, run in groupby(line) if colour != ".")


def color_nonogram(puzzle, rows):
    clues = puzzle.rows + puzzle.cols
    keeps_givens = all(x in ("?", y) for x, y in zip("".join(puzzle.grid or ()), "".join(rows)))
    return keeps_givens and all(blocks(line) == clue for line, clue in zip(lines(rows), clues))


# ---- Battleships


def form_of(cells):
    """The same for a ship however it is moved, turned and mirrored."""
    forms = []
    for a, b in product((1, -1), repeat=2):
        for moved in ([(a * r, b * c) for r, c in cells], [(a * c, b * r) for r, c in cells]):
            top, left = map(min, zip(*moved))
            forms.append(sorted((r - top, c - left) for r, c in moved))
    return tuple(min(forms))


@cache
def fleet_in(rows):
    """The ships' forms, or None if two of them touch."""
    ships = pieces(cells := cells_with("#", rows))
    if all(any({a, b} <= ship for ship in ships) for a, b in corner_pairs(cells)):
        return sorted(map(form_of, ships))


@cache
def forms_of(fleet):
    drawn = (["#" * ship] if isinstance(ship, int) else ship for ship in fleet)
    return sorted(form_of(cells_with("#", rows)) for rows in drawn)


PARTS = {
    "": "c",
    "S": "t",
    "N": "b",
    "E": "l",
    "W": "r",
    "SE": "F",
    "SW": "7",
    "NE": "L",
    "NW": "J",
}


def ship_part(ships, cell):
    r, c = cell
    sides = {"N": (r - 1, c), "S": (r + 1, c), "E": (r, c + 1), "W": (r, c - 1)}
    return "#" + PARTS.get("".join(side for side in sides if sides[side] in ships), "m")


def battleships(puzzle, rows):
    has_fleet = fleet_in(rows) == forms_of(puzzle.fleet)
    return has_fleet and meets_tallies(puzzle, rows) and shows_givens(puzzle, rows, ship_part)


# ---- Hitori


@cache
def is_shading(rows):
    shaded = cells_with("#", rows)
    lie_apart = not any(neighbours_in(shaded, cell) for cell in shaded)
    return lie_apart and len(pieces(cells_with(".", rows))) == 1


def hitori(puzzle, rows):
    if not is_shading(rows):
        return False
    for (r, c), (y, x) in combinations(cells_with(".", rows), 2):
        number = puzzle.numbers[r][c]
        if (r == y or c == x) and number is not None and number == puzzle.numbers[y][x]:
            return False
    return shows_givens(puzzle, rows, lambda *_: "#")


RULES = {rule.__name__: rule for rule in (snake, nonogram, battleships, hitori)}
RULES["color-nonogram"] = color_nonogram


def obeys(puzzle, rows):
    return RULES[puzzle.kind](puzzle, tuple(rows))


def all_grids(height, width, symbols=".#"):
    return product(map("".join, product(symbols, repeat=width)), repeat=height)


@cache
def brute_force(puzzle):
    grids = all_grids(puzzle.height, puzzle.width)
    if puzzle.kind == "color-nonogram":  # too many grids, so each row is tried alone first
        every = list(map("".join, product([".", *puzzle.colors], repeat=puzzle.width)))
        grids = product(*([row for row in every if blocks(row) == clue] for clue in puzzle.rows))
    return {rows for rows in grids if obeys(puzzle, rows)}
