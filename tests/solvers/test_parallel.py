"""One search on several processes: `jobs`, `scheduler`, and the portfolio's head start."""

import os
import signal
import time
from itertools import permutations
from math import factorial

import features
import pytest
from cases import every_case
from features import by_feature
from plain import brute_force
from strategies import for_samples
from support import (
    cpu_seconds,
    descendants,
    grids,
    hard_puzzle,
    is_alive,
    json_lines,
    linux_only,
    open_sea,
    run,
    save,
    start,
    wait_for,
)

import pencilsat
from pencilsat import extend
from pencilsat.errors import BackendError, OptionError

IN_A_CHILD = "maplesat"  # which has no head start, so that even a tiny puzzle goes to workers


def rooks(side):
    return pencilsat.Nonogram(rows=[[1]] * side, cols=[[1]] * side)


def placements(side):
    rows = ["." * c + "#" + "." * (side - c - 1) for c in range(side)]
    return set(permutations(rows))


def busy_children(pid):
    """The descendants of this process that are past their start and at work."""
    return [child for child in descendants(pid) if cpu_seconds(child) > 0.5]


def busy_child(pid):
    return wait_for(lambda: busy_children(pid))[0]


@every_case
@pytest.mark.parametrize("solver", [None, pytest.param(IN_A_CHILD, marks=pytest.mark.full)])
@by_feature(case=features.layouts)
def test_the_solutions_are_those_of_brute_force(case, solver):
    @for_samples(case, 15)
    def check(puzzle):
        assert grids(pencilsat.solve(puzzle, solver=solver, jobs=2)) == brute_force(puzzle)


def test_a_long_list_has_each_solution_once_and_meets_side_constraints():
    def corner_is_empty(model):
        model.require("the corner is empty", [(-model.filled.at(0, 0),)])

    found = pencilsat.solve(rooks(7), solver=IN_A_CHILD, constraints=corner_is_empty, jobs=3)
    assert grids(found) == {rows for rows in placements(7) if rows[0][0] == "."}


@pytest.mark.parametrize("seed", [2, pytest.param(0, marks=pytest.mark.full)])
def test_a_hard_search_in_a_worker_loses_nothing(seed):
    puzzle = pencilsat.plant("snake", 15, 15, seed)
    assert grids(pencilsat.solve(puzzle, solver=IN_A_CHILD, jobs=3)) == grids(
        pencilsat.solve(puzzle)
    )


@pytest.mark.parametrize(
    "puzzle",
    [pencilsat.plant("snake", 15, 15, 2), pencilsat.plant("nonogram", 30, 30, 1, density=0.42)],
    ids=lambda puzzle: puzzle.kind,
)
def test_a_search_that_is_no_list_goes_as_it_does_on_one_core(puzzle):
    alone, shared = (pencilsat.solve(puzzle, 10, jobs=jobs) for jobs in (1, 2))
    assert shared.solutions == alone.solutions
    assert shared.stats.calls == alone.stats.calls
    assert shared.stats.conflicts == alone.stats.conflicts


@pytest.mark.parametrize("isolated", [False, True])
@pytest.mark.parametrize("easy", [3, 40])
@pytest.mark.full
def test_solutions_before_a_call_that_never_ends_are_kept(easy, isolated):
    class Tiring(extend.BACKENDS["glucose4"].load()):
        found = 0

        def __init__(self, config, *rest):
            super().__init__(config._replace(solver="glucose4"), *rest)

        def attempt(self, assumptions, conflicts):
            if self.found < easy:
                self.found += bool(satisfiable := super().attempt(assumptions, conflicts))
                return satisfiable
            time.sleep(0.01)

    extend.BACKENDS.register("tiring", extend.Backend(Tiring, isolated=isolated))
    result = pencilsat.solve(rooks(6), solver="tiring", timeout=2, jobs=2)
    assert result.stopped == "timeout" and result.stats.variables > 0
    assert result.count == easy if easy == 3 else result.count >= easy


@pytest.mark.full
def test_limits_keep_what_was_found():
    some = list(pencilsat.solutions(open_sea(), 5000, jobs=2))
    assert len({each.rows for each in some}) == len(some) == 5000
    counted = pencilsat.count(open_sea(), timeout=0.7, method="list", jobs=2)
    assert counted.stopped == "timeout" and counted.count > 0
    assert (
        pencilsat.solve(hard_puzzle(), solver=IN_A_CHILD, timeout=0.7, jobs=2).status == "unknown"
    )


@linux_only
@pytest.mark.parametrize("options", [{"jobs": 2}, {"solver": "portfolio"}])
def test_an_easy_puzzle_needs_no_process(options):
    before = set(descendants(os.getpid()))
    found = pencilsat.solutions(pencilsat.example("p5x5"), **options)
    assert next(found) and set(descendants(os.getpid())) <= before


@linux_only
@pytest.mark.full
def test_a_killed_workers_cubes_are_done_again():
    board = save("rooks.json", rooks(8))
    with start("count", board, "--jobs", "2", "--method", "list", "--no-guide") as process:
        os.kill(busy_child(process.pid), signal.SIGKILL)
        output, _ = process.communicate()
    assert (process.returncode, int(output)) == (0, factorial(8))


@linux_only
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.full
def test_no_worker_is_left_behind(how):
    board = save("sea.json", open_sea())
    with start("solve", board, "--all", "--json", "--jobs", "2") as process:
        busy_child(process.pid)
        family = descendants(process.pid)
        os.kill(process.pid, how)
        output, _ = process.communicate()
    wait_for(lambda: not any(map(is_alive, family)), 10)
    if how == signal.SIGINT:
        (result,) = json_lines(output)
        assert (process.returncode, result["stopped"]) == (130, "interrupt")
        assert result["count"] == len(set(map(tuple, result["solutions"]))) > 0


@pytest.mark.parametrize(
    ("answer", "message"),
    [(lambda *_: "#" * 9, "breaks a rule"), (lambda *_: os._exit(9), "keep dying")],
)
def test_a_faulty_solver_gives_an_error_and_no_count(answer, message):
    methods = {"add": lambda *_: None, "solve": answer, "solve_assuming": answer}
    extend.BACKENDS.register("faulty", extend.Backend(type("Faulty", (extend.Engine,), methods)))
    with pytest.raises(BackendError, match=message):
        pencilsat.count(rooks(3), solver="faulty", jobs=2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"jobs": 0}, "1 or more"),
        ({"solver": "kissat404"}, "kissat404 takes none"),
        ({"solver": "portfolio"}, "every core already"),
        ({"objective": "most"}, "most filled cells"),
        ({"scheduler": "tcp://127.0.0.1:1"}, "not both"),
    ],
)
def test_what_cannot_be_shared_is_refused(options, message):
    with pytest.raises(OptionError, match=message):
        pencilsat.solve(rooks(3), **{"jobs": 2, **options})


def test_the_model_counter_is_not_shared():
    done = run("count", "2x2:1221", "--method", "ganak", "--jobs", "2")
    assert done.returncode == 2 and "pyganak" in done.stderr


@linux_only
def test_a_count_on_dask_outlives_a_worker(cluster):
    address, _, workers = cluster
    board = save("rooks.json", rooks(8))
    with start("count", board, "--scheduler", address, "--method", "list", "--no-guide") as process:
        # One worker may join too late to get any of the work.
        busy = wait_for(lambda: [(x, child) for x in workers for child in busy_children(x.pid)])
        victim, child = busy[0]
        victim.kill()
        output, _ = process.communicate()
    assert (process.returncode, int(output)) == (0, factorial(8))
    wait_for(lambda: not is_alive(child) and not any(descendants(x.pid) for x in workers), 10)


@pytest.mark.full
@linux_only
def test_a_time_limit_frees_the_cluster(cluster):
    address, _, workers = cluster
    assert pencilsat.count(hard_puzzle(), timeout=4, scheduler=address).stopped == "timeout"
    wait_for(lambda: not any(descendants(worker.pid) for worker in workers), 10)
    assert grids(pencilsat.solve(rooks(6), scheduler=address)) == placements(6)


@pytest.mark.parametrize("limit", [None, 2])
def test_a_rival_takes_over_from_a_first_entrant_that_is_stuck(limit):
    def stall(engine):
        while True:
            engine.meter.look_around()

    stuck = type("Stuck", (extend.Engine,), {"add": lambda *_: None, "solve": stall})
    extend.BACKENDS.register("stuck", extend.Backend(stuck, isolated=False))
    plans = extend.Plan("stuck"), extend.Plan("glucose4")
    encoder = extend.ENCODERS["nonogram"]._replace(plans=lambda _: plans)
    result = pencilsat.solve(
        pencilsat.Nonogram(rows=[[1]] * 7, cols=[[1]] * 7), limit, "portfolio", encoder=encoder
    )
    assert {each.rows for each in result.solutions} <= placements(7)
    assert (result.count, result.stats.solver) == (limit or factorial(7), "glucose4")
