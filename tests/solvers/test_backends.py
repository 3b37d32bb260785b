"""One suite for every back end: the same solutions, and limits that hold."""

import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import features
import pytest
from cases import CASES, KINDS, declared
from features import by_feature
from plain import brute_force
from strategies import samples
from support import (
    SOLVERS,
    amounts,
    call,
    corpus,
    cpu_seconds,
    descendants,
    grids,
    hard_puzzle,
    is_alive,
    json_lines,
    linux_only,
    need,
    need_solver,
    open_sea,
    run,
    save,
    start,
    wait_for,
)

import pencilsat
from pencilsat import BackendError, OptionError

BOARDS = [puzzle for kind in KINDS for puzzle in declared(kind, "BOARDS")]
every_solver = pytest.mark.parametrize("solver", SOLVERS)


@every_solver
@amounts("step", len(SOLVERS), 2)
@by_feature(solver=features.engines)
def test_small_puzzles(solver, step):
    """The back ends take turns, so that each sample is tried."""
    need_solver(solver)
    most = 10 if step > 2 else 60
    for case in CASES:
        few = [puzzle for puzzle in samples(case) if len(brute_force(puzzle)) < most]
        for puzzle in few[SOLVERS.index(solver) % step :: step]:
            result = pencilsat.solve(puzzle, None, solver, presolve=False)
            assert grids(result) == brute_force(puzzle), puzzle


@every_solver
@amounts("step", 8, 1)
@by_feature(solver=features.engines)
def test_the_picked_boards_and_the_classics(solver, step):
    need_solver(solver)
    for puzzle in BOARDS[SOLVERS.index(solver) % step :: step]:
        result = pencilsat.solve(puzzle, None, solver, redundant="none")
        assert grids(result) == brute_force(puzzle), puzzle
    for puzzle in pencilsat.examples():
        expected = grids(pencilsat.solve(puzzle))
        assert grids(pencilsat.solve(puzzle, None, solver, presolve=False)) == expected


@pytest.mark.parametrize("most", [30, pytest.param(1000, marks=pytest.mark.full)])
@every_solver
@by_feature(solver=features.stopping)
def test_edge_cases(solver, most):
    need_solver(solver)
    for puzzle in pencilsat.load_all(corpus("edges.jsonl")):
        if puzzle.expect.count < (130 if solver in ("gurobi", "cpsat") else most):
            result = pencilsat.solve(puzzle, None, solver, presolve=most > 130)
            assert result.complete and result.mismatch() is None, puzzle.name


@pytest.mark.parametrize(
    ("solver", "options"),
    [
        *((s, {"connectivity": "propagator"}) for s in ("cadical300", "ergo", "minisatep")),
        *(
            (s, {"connectivity": c})
            for s in ("clingo", "cpsat", "gurobi")
            for c in ("lazy", "eager")
        ),
        *((s, {"cardinality": "totalizer2"}) for s in ("clingo", "z3", "pumpkin")),
        ("cpsat", {"lines": "order"}),
    ],
    ids=str,
)
@pytest.mark.full
def test_switches_on_other_back_ends(solver, options):
    need_solver(solver)
    classics = map(pencilsat.example, ("pCycle", "p5x5_two", "hitori-4x4", "pinwheel"))
    for puzzle in [*classics, *BOARDS]:
        result = pencilsat.solve(puzzle, None, solver, presolve=False, **options)
        assert grids(result) == grids(pencilsat.solve(puzzle))


@every_solver
@by_feature(solver=features.stopping)
def test_a_time_out_is_no_answer(solver):
    need_solver(solver)
    if solver == "gurobi":
        with pytest.raises(BackendError, match="licence is limited in size"):
            pencilsat.solve(hard_puzzle(), solver=solver)
    else:
        result = pencilsat.solve(hard_puzzle(), solver=solver, timeout=0.5)
        assert (result.status, result.complete, result.stopped) == ("unknown", False, "timeout")
    assert pencilsat.solve(pencilsat.example("p7x7"), solver=solver).status == "unique"


@pytest.mark.parametrize("solver", [None, "lingeling", "portfolio"])
@by_feature(solver=features.any_one)
def test_limits_keep_what_was_found(solver):
    result = pencilsat.solve(open_sea(), solver=solver, timeout=2)
    assert (result.status, result.stopped) == ("multiple", "timeout")
    with pytest.raises(TimeoutError):
        list(pencilsat.solutions(open_sea(), solver=solver, timeout=0.2))
    one = pencilsat.solve(pencilsat.example("battleships-10x10"), limit=1, solver=solver)
    assert (one.status, one.complete, one.stopped, one.stats.calls) == ("solved", False, "limit", 1)


def test_solutions_come_lazily():
    assert not open_sea().check(next(pencilsat.solutions(open_sea())).rows)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize(
    "solver",
    [
        None,
        "kissat404",
        *(pytest.param(x, marks=pytest.mark.full) for x in ("cadical195", "minisat22")),
    ],
)
@pytest.mark.parametrize("make", [hard_puzzle, open_sea])
@by_feature(solver=features.any_one)
def test_ctrl_c_carries_the_partial_result(solver, make):
    puzzle = make()
    threading.Timer(1.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        pencilsat.solve(puzzle, solver=solver)
    assert caught.value.result.stopped == "interrupt"
    assert (caught.value.result.count > 0) == (make is open_sea)
    assert pencilsat.solve(pencilsat.example("p7x7"), solver=solver).status == "unique"


@linux_only
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize("solver", ["kissat404", "portfolio", "exec:cadical", "clingo"])
@by_feature(solver=features.any_one, how=features.any_one)
def test_no_process_is_left_behind(solver, how):
    need_solver(solver)
    with start("solve", save("hard.json", hard_puzzle()), "--solver", solver, "--json") as process:
        wait_for(lambda: sum(map(cpu_seconds, descendants(process.pid))) > 1)
        family = descendants(process.pid)
        os.kill(process.pid, how)
        output, _ = process.communicate()
    wait_for(lambda: not any(map(is_alive, family)), 10)
    if how == signal.SIGINT:
        assert (process.returncode, json_lines(output)[0]["stopped"]) == (130, "interrupt")


@linux_only
def test_a_child_is_reused():
    pencilsat.solve(pencilsat.example("p7x7"), solver="lingeling")
    before = descendants(os.getpid())
    for limit in (1, None):
        pencilsat.solve(pencilsat.example("p5x5"), limit, solver="lingeling")
    assert before and descendants(os.getpid()) == before


def status_of(solver):
    return pencilsat.solve(pencilsat.example("p12x12"), solver=solver).status


@linux_only
def test_threads_and_forked_children():
    solvers = [None, "cadical195", "lingeling", "lingeling"]
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(status_of, solvers)) == {"unique"}
    with get_context("fork").Pool(2) as pool:
        assert set(pool.map(status_of, solvers)) == {"unique"}
    assert status_of("lingeling") == "unique"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("import os; os.abort()", "killed by SIGABRT"),
        ("print('hello')", "no readable answer"),
        ("print('s UNKNOWN')", "gave up"),
        ("print('s UNSATISFIABLE'); exit(1)", "exited with status 1"),
        ("print('s UNSATISFIABLE')", "its answer needs 20"),
        ("print('s SATISFIABLE'); print('v 1 2 0'); exit(10)", "does not satisfy"),
    ],
)
def test_a_faulty_program_is_an_error_that_names_it(script, cause):
    Path("faulty.py").write_text(script)
    puzzle = save("p.json", pencilsat.example("p7x7"))
    done = call("solve", puzzle, "--solver", f"exec:{sys.executable} faulty.py", "--json")
    assert done.returncode == 4 and "faulty.py" in done.stderr and cause in done.stderr
    assert json_lines(done.stdout)[0]["status"] == "error"


def test_a_wrong_grid_from_a_back_end_is_never_handed_out():
    class Careless(pencilsat.extend.Engine):
        def add(self, clauses):
            pass

        def solve(self):
            return "." * len(self.model.cells)

    pencilsat.extend.BACKENDS.register(
        "careless", pencilsat.extend.Backend(Careless, isolated=False)
    )
    with pytest.raises(BackendError, match="careless gave a grid that breaks a rule"):
        pencilsat.solve(pencilsat.example("hitori-4x4"), solver="careless")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"solver": "glucose4", "cardinality": "native"}, "no native cardinality"),
        ({"solver": "glucose4", "connectivity": "propagator"}, "takes no propagator"),
        ({"connectivity": "dual"}, "lie apart"),
        ({"redundant": "sandwich"}, "snake has no redundant constraint"),
        ({"solver": "best"}, "unknown solver 'best'"),
        ({"solver": "exec:no-such-program"}, "not found"),
        ({"lines": "curly"}, "unknown line encoding"),
        ({"limit": 0}, "1 or more"),
        ({"timeout": -1}, "number of seconds"),
        ({"colour": "red"}, "unknown option"),
    ],
)
def test_what_cannot_work_is_refused(options, reason):
    with pytest.raises(OptionError, match=reason):
        pencilsat.solve(pencilsat.example("p7x7"), **options)


def test_python_sats_short_names():
    assert pencilsat.solve(pencilsat.example("p7x7"), solver="g4").stats.solver == "glucose4"


def test_solving_imports_no_extra():
    need("clingo")
    done = run(
        "solve", save("p.json", pencilsat.example("p7x7")), env={"PYTHONPROFILEIMPORTTIME": "1"}
    )
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert "pysolvers" in imported
    assert not imported & {"clingo", "z3", "ortools", "numpy", "rich", "pebble", "distributed"}
