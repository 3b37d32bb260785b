"""CP-SAT's and Gurobi's own ways to list solutions."""

from itertools import islice

import pytest
from plain import brute_force
from strategies import for_all, puzzles
from support import grids, need_solver, open_sea

import pencilsat
from pencilsat.solvers.encoders import build_model
from pencilsat.solvers.entrance import configs_for
from pencilsat.solvers.search.loop import Search


@pytest.fixture(params=["cpsat", "gurobi"])
def solver(request):
    need_solver(request.param)
    return request.param


def rooks(side):
    return pencilsat.Nonogram(rows=[[1]] * side, cols=[[1]] * side)


def search_of(puzzle, solver, helpers=0):
    (config,) = configs_for(puzzle, solver, {"presolve": False})
    model = build_model(puzzle, config.encoding)
    free = model.declare("helpers", range(helpers), str)
    model.require("helpers", list(zip(free, free[1:], model.cells)))
    return Search(model, config)


def test_one_call_lists_all(solver):
    result = pencilsat.solve(rooks(6), solver=solver)
    assert len(grids(result)) == 720 and result.stats.calls == 1


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("snake", {}),
        ("snake", {"connectivity": "lazy-model"}),
        ("snake", {"connectivity": "tree"}),
        ("hitori", {}),
        ("hitori", {"connectivity": "tree"}),
        ("nonogram", {"lines": "starts"}),
        ("battleships", {"cardinality": "seqcounter", "redundant": "all"}),
    ],
    ids=str,
)
def test_helpers_and_cuts_neither_repeat_nor_lose_a_grid(solver, kind, options):
    @for_all(puzzles(kind), examples=15)
    def _(puzzle):
        result = pencilsat.solve(puzzle, solver=solver, presolve=False, **options)
        assert grids(result) == brute_force(puzzle)


@pytest.mark.parametrize("connectivity", ["native", "lazy"])
def test_many_grids_are_disconnected(solver, connectivity):
    puzzle = pencilsat.Hitori(numbers=[[None] * 4] * 3)
    result = pencilsat.solve(puzzle, solver=solver, redundant="none", connectivity=connectivity)
    assert grids(result) == brute_force(puzzle) and result.stats.cuts


def test_free_helpers_are_not_listed(solver):
    with search_of(rooks(5), solver, helpers=60) as search:
        found = list(search.engine.enumerate())
    assert len(found) == len(set(found)) == 120 and search.meter.calls < 30


def test_a_listing_leaves_the_engine_as_it_was(solver):
    with search_of(rooks(3), solver, helpers=10) as search:
        engine = search.engine
        assert len(list(islice(engine.enumerate(), 2))) == 2
        assert len(list(engine.enumerate())) == 6
        engine.add([(1,)])
        assert engine.solve().startswith("#")
        assert sorted(engine.enumerate()) == ["#...#...#", "#....#.#."]
        engine.add([(-1,)])
        assert engine.solve() is None and not list(engine.enumerate())


def test_a_time_limit_keeps_what_was_found(solver):
    assert pencilsat.solve(open_sea(8, 5), 2, solver).count == 2  # and the child is started
    result = pencilsat.solve(open_sea(8, 5), solver=solver, timeout=1.5)
    assert result.stopped == "timeout" and result.count > 2
