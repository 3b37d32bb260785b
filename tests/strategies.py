"""Hypothesis strategies for tiny puzzles with none, one and many solutions, and every sort of clue."""

from functools import cache
from itertools import product
from random import Random

from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from plain import brute_force, form_of, neighbours_in, sheet_of, sight

SIZES = [(1, 1), (2, 2), (1, 5), (4, 1), (2, 5), (5, 2), (3, 3), (3, 4), (4, 3), (2, 6)]


_drawn = {}


def for_all(*strategies, examples=40):
    """Tries a function on the same seeded examples in every run, and shrinks a failure.

    Drawing takes longer than most checks, so examples are drawn once and then replayed.
    """
    key = strategies, examples

    def search(test):
        drawn = []

        def recording(arguments):
            drawn.append(arguments)
            test(*arguments)

        tuned = settings(
            max_examples=examples, database=None, deadline=None, suppress_health_check=HealthCheck
        )
        seed(0)(tuned(given(st.tuples(*strategies))(recording)))()
        if not any(isinstance(each, st.DataObject) for each in drawn[0]):
            _drawn[key] = drawn

    def check(test):
        if key not in _drawn:
            return search(test)
        try:
            for arguments in _drawn[key]:
                test(*arguments)
        except Exception:
            search(test)
            raise

    return check


@cache
@st.composite
def puzzles(draw, case):
    """A case is a kind, or a kind and a variation, as in "sudoku:killer"."""
    kind, _, variation = case.partition(":")
    return sheet_of(kind).tiny(draw, variation)


def for_samples(case, examples=40):
    """`for_all` on a case's tiny puzzles, after the boards that were picked for its kind."""

    def check(test):
        for puzzle in getattr(sheet_of(case), "BOARDS", ()):
            test(puzzle)
        for_all(puzzles(case), examples=examples)(test)

    return check


@cache
def samples(case, examples=40):
    """The same puzzles, as a list."""
    found = []
    for_samples(case, examples)(found.append)
    return list(dict.fromkeys(found))


# ---- For the files in `puzzles/`


def lists(elements, length):
    return st.lists(elements, min_size=length, max_size=length)


def sometimes(one_in):
    return st.sampled_from([False] * (one_in - 1) + [True])


def grids(height, width, symbols=".#"):
    return lists(lists(st.sampled_from(symbols), width).map("".join), height).map(tuple)


def free(kind, rows, **fields):
    """A puzzle of this answer's size with no tallies, and the answer."""
    return kind(rows=[None] * len(rows), cols=[None] * len(rows[0]), **fields), rows


def solution_or_grid(puzzle):
    solutions = sorted(brute_force(puzzle))
    return st.sampled_from(solutions) if solutions else grids(puzzle.height, puzzle.width)


def tallied(draw, blank, ends=None):
    """The board with some tallies of an answer, of which a few are wrong, and some given cells."""
    rows, fields = draw(solution_or_grid(blank)), {}
    for key, lines in (("rows", rows), ("cols", zip(*rows))):
        one_in = draw(st.sampled_from([None, 3, 1]))
        tallies = [line.count("#") + draw(sometimes(30)) for line in lines]
        fields[key] = [t if one_in and draw(sometimes(one_in)) else None for t in tallies]
    return with_givens(draw, blank.replace(**fields), rows, ends)


def with_givens(draw, puzzle, rows, ends=None):
    cells = list(product(range(puzzle.height), range(puzzle.width)))
    shown = draw(st.lists(st.sampled_from(cells), max_size=2))
    if ends and draw(st.booleans()):
        shown += [cell for cell in cells if puzzle.symbol(rows, cell) == ends]
    grid = [list(row) for row in puzzle.revealing(rows, shown).given_rows]
    if draw(sometimes(4)):
        r, c = draw(st.sampled_from(cells))
        grid[r][c] = draw(st.sampled_from([*puzzle.symbol_names]))
    return puzzle.replace(grid=["".join(row) for row in grid])


def seeded(make):
    """A `tiny` from `make(random, variation)`. It draws faster, but a failure does not shrink."""
    return lambda draw, variation: make(Random(draw(st.integers(0, 10**6))), variation)


def table(entries, height, width):
    return [[entries.get((r, c)) for c in range(width)] for r in range(height)]


def stated(random, number, least=0, most=99):
    """Mostly the number; sometimes `?`, or one beside it."""
    wrong = min(most, max(least, number + random.choice((1, -1))))
    return random.choices([number, "?", wrong], [14, 3, 1])[0]


def some_cells(random, height, width, share):
    return [at for at in product(range(height), range(width)) if random.random() < share]


def some_numbers(random, cells, rows, found, **bounds):
    """A table in which some of the cells tell `found(cell)`."""
    share = random.choice([0.3, 0.6, 0.9])
    numbers = {
        x: stated(random, found(x), **bounds) for x in sorted(cells) if random.random() < share
    }
    return table(numbers, len(rows), len(rows[0]))


def sights(random, rows):
    """Numbers for some unshaded cells, and seldom for a shaded one."""
    cells = some_cells(random, len(rows), len(rows[0]), 1)
    cells = [(r, c) for r, c in cells if rows[r][c] == "." or random.random() < 0.03]
    return some_numbers(random, cells, rows, lambda at: len(sight(at, rows)), least=1)


def random_rooms(random, count, height, width):
    """So many rooms, if there are as many cells, each grown from one of them."""
    cells = list(product(range(height), range(width)))
    labels = {at: i for i, at in enumerate(random.sample(cells, min(count, len(cells))))}
    while len(labels) < len(cells):
        if near := neighbours_in(labels.keys(), at := random.choice(cells)):
            labels.setdefault(at, labels[random.choice(sorted(near))])
    return table(labels, height, width)


def with_some_given(random, boards):
    """Mostly the first of these boards that has a solution, with a few places of one given."""
    is_picky = random.random() < 0.85
    for puzzle in boards:
        if (solutions := sorted(brute_force(puzzle))) or not is_picky:
            break
    rows = random.choice(solutions) if solutions else form_of(puzzle).rows({})
    return given_at_random(random, puzzle, rows, random.choice([0, 0, 1, 2]) * bool(solutions))


def given_at_random(random, puzzle, rows, count):
    """The puzzle with so many places of an answer given, and sometimes one at random."""
    form = form_of(puzzle)
    places = list(form.choices)
    held = {(r, c): rows[r][c] for r, c in random.sample(places, min(count, len(places)))}
    if random.random() < 0.25:
        at = random.choice(places)
        held[at] = random.choice(form.options(at))
    return puzzle.replace(grid=form.rows(dict.fromkeys(places, "?") | held))


def with_unknown(draw, puzzle):
    """Now and then, some clues are not known."""
    if not draw(sometimes(5)):
        return puzzle
    rows, cols = (
        [None if draw(sometimes(3)) else x for x in s] for s in (puzzle.rows, puzzle.cols)
    )
    return puzzle.replace(rows=rows, cols=cols)
