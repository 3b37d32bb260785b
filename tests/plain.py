"""Brute force, and what the plain rules in `kinds/` share. None of it uses pencilsat."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import combinations, groupby, pairwise, permutations, product, takewhile
from math import prod
from typing import NamedTuple

DIGITS = "123456789ABCDEFGHIJKLMNOP"
WAYS = {"n": (-1, 0), "e": (0, 1), "s": (1, 0), "w": (0, -1)}


def cells_with(symbol, rows):
    return {(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == symbol}


def neighbours_in(cells, cell):
    r, c = cell
    return cells & {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}


def pieces(cells, beside=neighbours_in):
    left, found = set(cells), []
    while left:
        piece = [left.pop()]
        for cell in piece:
            piece += beside(left, cell)
            left -= set(piece)
        found.append(set(piece))
    return found


def corner_pairs(cells):
    pairs = combinations(cells, 2)
    return [(a, b) for a, b in pairs if abs(a[0] - b[0]) == abs(a[1] - b[1]) == 1]


def runs(line):
    return tuple(len(list(run)) for symbol, run in groupby(line) if symbol == "#")


def blocks(line):
    return tuple((len(list(run)), colour) for colour, run in groupby(line) if colour != ".")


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


def keeps_givens(puzzle, rows):
    return all(x in ("?", y) for x, y in zip("".join(puzzle.grid or ()), "".join(rows)))


def entries(table):
    """What a table of clues has in each cell that is not blank."""
    rows = enumerate(table or ())
    return {(r, c): x for r, row in rows for c, x in enumerate(row) if x is not None}


def groups(table):
    """The cells that have each label."""
    labels = entries(table)
    return [{at for at in labels if labels[at] == x} for x in dict.fromkeys(labels.values())]


def inner_borders(puzzle):
    """The two cells at each border within a room."""
    marks = entries(puzzle.inner_borders).items()
    across = {((r, c), (r, c + 1)) for (r, c), x in marks if x in "rx"}
    return across | {((r, c), (r + 1, c)) for (r, c), x in marks if x in "bx"}


def has_square(cells):
    return any({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= cells for r, c in cells)


def has_numbers(table, found):
    """Whether each number that is told is `found(cell)`."""
    return all(x == "?" or x == found(at) for at, x in entries(table).items())


def are_clear(cells, rows):
    return all(rows[r][c] == "." for r, c in cells)


def shaded_in(cells, rows):
    return sum(rows[r][c] == "#" for r, c in cells)


def are_apart(rows):
    return not any("##" in "".join(line) for line in lines(rows))


def never_touch(rows):
    return are_apart(rows) and not corner_pairs(cells_with("#", rows))


@cache
def is_one_piece(symbol, rows):
    return len(pieces(cells_with(symbol, rows))) < 2


def is_web(rows):
    return are_apart(rows) and is_one_piece(".", rows)


def ahead(cell, way, table):
    """The cells of a table beyond one of them."""
    (r, c), (down, right) = cell, WAYS[way]
    while 0 <= (r := r + down) < len(table) and 0 <= (c := c + right) < len(table[0]):
        yield r, c


def in_sight(cell, rows, blocked):
    return [
        x for way in WAYS for x in takewhile(lambda x: x not in blocked, ahead(cell, way, rows))
    ]


@cache
def sight(cell, rows):
    return [cell, *in_sight(cell, rows, cells_with("#", rows))]


#: What Kurodoko and Cave say of their clues, and of the variables for them.
SEEING = {
    "numbers": lambda puzzle, rows: has_numbers(puzzle.numbers, lambda at: len(sight(at, rows))),
    "unshaded clues": lambda puzzle, rows: are_clear(entries(puzzle.numbers), rows),
}
SEEN = {
    r"row (\d+), column (\d+) is seen from row (\d+), column (\d+)": (
        lambda puzzle, rows, r, c, y, x: (r - 1, c - 1) in sight((y - 1, x - 1), rows)
    ),
}


def row_by_row(choices, is_open):
    """The grids that have one of `choices[r]` in row r, and whose every top part `is_open`."""
    found = [()]
    for rows in choices:
        found = [x for above in found for row in rows if is_open(x := (*above, row))]
    return found


@cache
def latin_squares(symbols):
    """Each line has these symbols, some of which may be equal."""
    rows = sorted({*map("".join, permutations(symbols))})
    return row_by_row(
        [rows] * len(symbols),
        lambda top: all(col.count(col[-1]) <= symbols.count(col[-1]) for col in zip(*top)),
    )


def group_by_group(choices, height, width, blank="."):
    """The grids that have one of each group's choices, which are dicts from cell to symbol."""
    for chosen in product(*choices):
        held = {cell: symbol for choice in chosen for cell, symbol in choice.items()}
        yield tuple("".join(held.get((r, c), blank) for c in range(width)) for r in range(height))


def are_latin(rows):
    return all(len({*line}) == len(line) for line in lines(rows))


# ---- Lines in a drawing


def segments(rows):
    """The two ends of each line."""
    across = [((r, c - 1), (r, c + 1)) for r, c in cells_with("-", rows)]
    return across + [((r - 1, c), (r + 1, c)) for r, c in cells_with("|", rows)]


@cache
def degrees(rows):
    ends = [end for segment in segments(rows) for end in segment]
    return set(map(ends.count, ends))


@cache
def strands(rows):
    return pieces(segments(rows), lambda others, one: {x for x in others if {*x} & {*one}})


@cache
def is_loop(rows):
    return degrees(rows) == {2} and len(strands(rows)) == 1


LOOP = {
    "no dead ends": lambda puzzle, rows: 1 not in degrees(rows),
    "no forks": lambda puzzle, rows: not degrees(rows) & {3, 4},
    "some line": lambda puzzle, rows: bool(segments(rows)),
    "connectivity": lambda puzzle, rows: len(strands(rows)) < 2,
}


def exits(cell, rows):
    """What is drawn on each side of a cell, where anything is."""
    y, x = 2 * cell[0] + 1, 2 * cell[1] + 1
    return {way: rows[y + a][x + b] for way, (a, b) in WAYS.items() if rows[y + a][x + b] != "."}


def is_visited(cell, rows):
    return bool(exits(cell, rows))


def path_rules(ends_of):
    """The rules for lines that run between the cells `ends_of(puzzle)`."""

    def inner_degrees(puzzle, rows):
        cells = product(range(puzzle.height), range(puzzle.width))
        return {len(exits(cell, rows)) for cell in cells if cell not in ends_of(puzzle)}

    def reach_ends(puzzle, rows):
        ends = {(2 * r + 1, 2 * c + 1) for r, c in ends_of(puzzle)}
        return all(any(ends & {*segment} for segment in strand) for strand in strands(rows))

    return {
        "ends": lambda puzzle, rows: all(len(exits(x, rows)) == 1 for x in ends_of(puzzle)),
        "no dead ends": lambda puzzle, rows: 1 not in inner_degrees(puzzle, rows),
        "no forks": lambda puzzle, rows: not inner_degrees(puzzle, rows) & {3, 4},
        "connectivity": reach_ends,
    }


def paths_between(path, last, free):
    """Each way in which a path can go on to the last cell, through free cells."""
    for cell in sorted(neighbours_in(free | {last}, path[-1])):
        if cell == last:
            yield [*path, last]
        else:
            yield from paths_between([*path, cell], last, free - {cell})


def with_paths(paths, height, width):
    """The drawing of these paths from centre to centre."""
    form = between_centres(height, width)
    links = [(r + y + 1, c + x + 1) for path in paths for (r, c), (y, x) in pairwise(path)]
    return form.rows({at: form.choices[at] for at in links})


def outlined(parts, height, width):
    """The drawing of these sets of cells, each with a line round it."""
    blank = along_sides(height, width)
    part_of = {(2 * r + 1, 2 * c + 1): i for i, part in enumerate(parts) for r, c in part}
    drawn = {
        (r, c): line
        for (r, c), line in blank.choices.items()
        if part_of.get((r - c % 2, c - r % 2)) != part_of.get((r + c % 2, c + r % 2))
    }
    return blank.rows(drawn)


@cache
def loops(height, width):
    """A loop along the cells' sides is the outline of the cells inside it."""
    found = (outlined([cells_with("#", x)], height, width) for x in all_grids(height, width))
    return list(filter(is_loop, found))


@cache
def tours(height, width):
    """A loop through the cells runs along the sides of the squares between their centres."""
    margin = "." * (2 * width + 1)
    return [(margin, *(f".{x}." for x in rows), margin) for rows in loops(height - 1, width - 1)]


# ---- The rows of an answer, and its variables, as docs/ promises them


class Form(NamedTuple):
    """`choices` has each place's symbols besides the `blank`, in reading order."""

    height: int
    width: int
    choices: dict
    is_full: bool = False
    blank: str = "."

    @property
    def variables(self):
        """The place and the symbol of variable 1, 2 and so on."""
        return [(at, symbol) for at, symbols in self.choices.items() for symbol in symbols]

    def options(self, at):
        return self.choices[at] + self.blank * (not self.is_full)

    def rows(self, held):
        across = range(self.width)
        return tuple(
            "".join(held.get((r, c), self.blank) for c in across) for r in range(self.height)
        )

    def held(self, rows):
        return {(r, c): rows[r][c] for r, c in self.choices}

    def decoded(self, true):
        """The rows in which just the variables with these numbers are true."""
        held = [each for number, each in enumerate(self.variables, 1) if number in true]
        assert len(dict(held)) == len(held), "a place holds two symbols"
        return self.rows(dict(held))

    def literals(self, rows):
        return [v if rows[r][c] == x else -v for v, ((r, c), x) in enumerate(self.variables, 1)]

    def grids(self, known=None, most=None):
        """Every answer that has the `known` symbols; or none, if there are more than `most`."""
        held = self.held(known) if known else dict.fromkeys(self.choices, "?")
        options = {at: self.options(at) if x == "?" else x for at, x in held.items()}
        if most and prod(map(len, options.values())) > most:
            return ()
        by_row = (
            product(*(options.get((r, c), ".") for c in range(self.width)))
            for r in range(self.height)
        )
        return product(*(map("".join, row) for row in by_row))


def in_cells(height, width, symbols="#", is_full=False):
    cells = product(range(height), range(width))
    return Form(height, width, dict.fromkeys(cells, symbols), is_full)


def along_sides(height, width):
    places = product(range(2 * height + 1), range(2 * width + 1))
    edges = {(r, c): "-|"[r % 2] for r, c in places if (r + c) % 2}
    return Form(2 * height + 1, 2 * width + 1, edges)


def between_centres(height, width, lines=("|", "-")):
    places = product(range(1, 2 * height), range(1, 2 * width))
    edges = {(r, c): lines[r % 2] for r, c in places if (r + c) % 2}
    return Form(2 * height + 1, 2 * width + 1, edges)


def all_grids(height, width, symbols=".#"):
    return product(map("".join, product(symbols, repeat=width)), repeat=height)


@cache
def grids_that(test, height, width):
    return list(filter(test, all_grids(height, width)))


def with_runs(puzzle, kept, clue_of):
    """The answers of a nonogram that has only the `kept` clues, row by row."""
    symbols = form_of(puzzle).options((0, 0))

    def ways(clue, stated, givens):
        options = (symbols if x == "?" else x for x in givens)
        return [x for x in product(*options) if clue not in kept or clue_of(x) == stated]

    given = [
        [x if ("given", r, c) in kept else "?" for c, x in enumerate(row)]
        for r, row in enumerate(puzzle.given_rows)
    ]
    rows = [ways(("row", r, None), x, given[r]) for r, x in enumerate(puzzle.rows)]
    cols = [ways(("column", None, c), x, "?" * len(rows)) for c, x in enumerate(puzzle.cols)]
    starts = [{way[:n] for way in col for n in range(len(rows) + 1)} for col in cols]

    def below(above):
        if all(start in own for start, own in zip(zip(*above), starts)):
            if len(above) == len(rows):
                yield tuple(map("".join, above))
            else:
                for row in rows[len(above)]:
                    yield from below([*above, row])

    return below([])


# ---- Brute force


@cache
def sheet_of(kind):
    """A kind's file in `kinds/`, or None."""
    name = f"puzzles.{kind.replace('-', '_')}"
    return import_module(name) if find_spec(name) else None


def form_of(puzzle):
    own = getattr(sheet_of(puzzle.kind), "form", None)
    return own(puzzle) if own else in_cells(puzzle.height, puzzle.width)


def obeys(puzzle, rows):
    sheet, rows = sheet_of(puzzle.kind), tuple(rows)
    if hasattr(sheet, "obeys"):
        return sheet.obeys(puzzle, rows)
    return keeps_givens(puzzle, rows) and all(rule(puzzle, rows) for rule in sheet.RULES.values())


def candidates(puzzle):
    own = getattr(sheet_of(puzzle.kind), "candidates", None)
    return own(puzzle) if own else form_of(puzzle).grids()


@cache
def brute_force(puzzle):
    return {rows for rows in candidates(puzzle) if obeys(puzzle, rows)}
