"""Long lists: the diagram and a kind's own lister give exactly what the solver gives."""

from itertools import islice
from math import factorial

import pytest
from plain import brute_force
from strategies import for_all, puzzles
from support import CLASSIC_KINDS, grids, limited, linux_only, open_sea, save

import pencilsat
from pencilsat.core.geometry import to_rows
from pencilsat.extend import Guide
from pencilsat.solvers.encoders import build_model
from pencilsat.solvers.entrance import configs_for
from pencilsat.solvers.search.diagram.builder import DiagramBuilder, next_path

TALLIES = {"rows": [3, 1, 3, 1, 2, 2, 1, 3], "cols": [2, 2, 1, 3, 1, 3, 2, 2]}
LONG_LISTS = {
    "snake": pencilsat.Snake(rows=[None] * 4, cols=[None] * 5),
    "nonogram": pencilsat.Nonogram(rows=[[1]] * 5 + [[1, 1]], cols=[[1]] * 7),
    "hitori": pencilsat.Hitori(numbers=[[1, None, None, 1, None]] + [[None] * 5] * 3),
    "battleships": open_sea(6, 3),
    "tallied": pencilsat.Battleships(fleet=[3, 3, 2, 2] + [1] * 6, **TALLIES),
}


def diagrams_grids(puzzle, literals=(), own_lister=True, **options):
    (config,) = configs_for(puzzle, None, options)
    model = build_model(puzzle, config.encoding)
    builder, found = DiagramBuilder(model, config.guide if own_lister else Guide()), []
    builder.listed = 10**9
    stack = builder.advance()(literals)
    while stack:
        found.append(to_rows(next_path(stack), puzzle.width))
    assert len(found) == len(set(found))
    return set(found)


@pytest.mark.parametrize(
    "options",
    [{}, {"presolve": False, "redundant": "all"}, {"presolve": False, "redundant": "none"}],
    ids=["default", "all", "none"],
)
@pytest.mark.parametrize("kind", CLASSIC_KINDS)
def test_a_diagram_has_the_solutions_of_brute_force(kind, options):
    @for_all(puzzles(kind))
    def _(puzzle):
        expected = brute_force(puzzle)
        assert diagrams_grids(puzzle, own_lister=False, **options) == expected
        last = puzzle.height * puzzle.width
        ending_empty = {rows for rows in expected if rows[-1][-1] == "."}
        assert diagrams_grids(puzzle, {-last}, own_lister=False, **options) == ending_empty


@pytest.mark.parametrize("presolve", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_ships_are_placed_one_by_one_as_the_solver_places_them(seed, presolve):
    bare = pencilsat.plant("battleships", 8, 7 + seed % 3, seed, fleet=[4, 3, 2, 2] + [1] * seed)
    (rows,) = bare.expect.solutions
    ships = [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == "#"]
    loose = bare.without(bare.clues()[seed::5]).revealing(rows, ships[:2])
    for board in (bare, loose, *(bare.revealing(rows, [cell]) for cell in [*ships[:4], (7, 6)])):
        expected = grids(pencilsat.solve(board, guide=False))
        assert diagrams_grids(board, presolve=presolve) == expected


@pytest.mark.parametrize("name", LONG_LISTS)
def test_the_solver_hands_over_and_nothing_is_lost_or_repeated(name):
    guided, plain = (pencilsat.solve(LONG_LISTS[name], guide=guide) for guide in (True, False))
    assert grids(guided) == grids(plain)
    assert guided.stats.calls < guided.count < plain.stats.calls


@pytest.mark.parametrize("name", ["hitori", "tallied"])
def test_side_constraints_hold_on_a_long_list(name):
    def few_at_the_top(model):
        model.count("few at the top", model.cells[:7], 0, 2, when=(-model.filled.at(3, 0),))

    puzzle = LONG_LISTS[name]
    every = grids(pencilsat.solve(puzzle))
    expected = {x for x in every if x[3][0] == "#" or "".join(x)[:7].count("#") <= 2}
    assert grids(pencilsat.solve(puzzle, constraints=few_at_the_top)) == expected != every


@pytest.mark.parametrize("name", ["snake", "tallied"])
def test_workers_set_a_diagram_aside_and_take_it_up_again(name):
    puzzle = LONG_LISTS[name]
    assert grids(pencilsat.solve(puzzle, jobs=2)) == grids(pencilsat.solve(puzzle))


@pytest.mark.full
def test_the_time_limit_ends_a_list_from_a_diagram():
    rooks = pencilsat.Nonogram(rows=[[1]] * 11, cols=[[1]] * 11)
    found = pencilsat.solutions(rooks, timeout=1.5)
    with pytest.raises(TimeoutError):
        sum(1 for _ in islice(found, factorial(11)))


@linux_only
def test_a_list_goes_on_without_numpy_where_memory_is_tight():
    board = save("sea.json", LONG_LISTS["tallied"])
    done = limited("AS", 110_000, "count", board, "--method", "list")
    assert (done.returncode, int(done.stdout)) == (0, pencilsat.solve(LONG_LISTS["tallied"]).count)
