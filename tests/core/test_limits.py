"""Time limits hold, and what is too large for that is refused at once."""

import gzip
import json
import random
import subprocess
import sys
import threading
import time
from itertools import product
from pathlib import Path

import pytest
from support import FAULTS, call, json_lines, need, need_solver, run, save

import pencilsat
from pencilsat import InputError

SMALL = pencilsat.example("hitori-4x4")
full = pytest.mark.full


def timed(*arguments):
    """In a process of its own, which takes a solver that was left behind with it."""
    start = time.monotonic()
    return run(*arguments), time.monotonic() - start


# ---- Glucose, which stops only at a restart


@pytest.mark.full
def test_a_search_that_does_not_restart_is_left_behind():
    done, seconds = timed("solve", FAULTS / "overruns-time-limit.json", "--timeout", 3, "--json")
    assert json_lines(done.stdout)[0]["status"] == "unknown" and done.returncode == 3
    assert seconds < 7


def parities():
    """On a random graph's 100 edges. They cannot all hold, and Glucose never restarts on them."""
    ends, edges = list(range(50)) * 4, {}
    random.Random(50).shuffle(ends)
    for place, node in enumerate(ends):
        edges.setdefault(node, []).append(place // 2 + 1)
    return [
        [edge * sign for edge, sign in zip(four, signs)]
        for node, four in edges.items()
        for signs in product((1, -1), repeat=4)
        if signs.count(1) % 2 == (node == 0)
    ]


def test_so_is_a_first_call_on_side_constraints():
    script = f"""
import pencilsat
from pencilsat.extend import Encoder
no_rules = Encoder(lambda puzzle, model: None)
board, rule = pencilsat.plant("nonogram", 10, 10), lambda model: model.require("odd", {parities()})
print(pencilsat.solve(board, solver="glucose3", timeout=0.3, constraints=rule, encoder=no_rules).stopped)
"""
    assert subprocess.check_output([sys.executable, "-c", script], timeout=8) == b"timeout\n"


@full
def test_and_a_first_call_on_an_audited_formula():
    Path("a.cnf").write_text("".join(f"{' '.join(map(str, x))} 0\n" for x in parities()))
    board = pencilsat.Nonogram(rows=[[10]] * 10, cols=[[10]] * 10)
    done, seconds = timed("audit", save("a.json", board), "a.cnf", "--timeout", 0.3)
    assert done.returncode == 3 and seconds < 2.5


def test_a_hard_search_leaves_no_thread():
    grid = ["????????........"] * 9 + ["........????????"] * 7
    pigeons = pencilsat.Nonogram(rows=[[1]] * 16, cols=[[1]] * 16, grid=grid)
    before = set(threading.enumerate())
    assert pencilsat.solve(pigeons, solver="glucose4").status == "none"
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
        assert not thread.is_alive()


# ---- A back end's import


SLOW = """
import time
from pencilsat.solvers.engines.cdcl import Minisat
time.sleep({seconds})

class Slow(Minisat):
    def __init__(self, config, *others):
        super().__init__(config._replace(solver="minisat22"), *others)
"""


def slow_to_import(seconds, isolated=True):
    Path("slow.py").write_text(SLOW.format(seconds=seconds))
    Path("plugin.py").write_text(
        "from pencilsat.extend import BACKENDS, Backend\n"
        f"BACKENDS.register('slow', Backend('slow:Slow', isolated={isolated}))"
    )
    return "--plugin", "plugin.py", "--solver", "slow", "--no-presolve"


@pytest.mark.parametrize(
    ("words", "isolated"),
    [
        (["solve"], True),
        pytest.param(["solve"], False, marks=full),
        pytest.param(["count"], True, marks=full),
        pytest.param(["count", "--jobs", 2], True, marks=full),
    ],
)
def test_an_import_is_not_on_the_clock(words, isolated):
    flags = slow_to_import(1.1, isolated)
    assert run(*words, save("a.json", SMALL), *flags, "--timeout", 1).returncode == 0


@full
@pytest.mark.parametrize(("command", "output"), [("batch", "results.jsonl"), ("compare", ".")])
def test_nor_is_a_worker_killed_for_it(command, output):
    run(command, save("a.json", SMALL), *slow_to_import(3.5), "--timeout", 1, "-o", output)
    (row,) = json_lines(Path("results.jsonl").read_text())
    assert row["status"] == "unique" and ("fingerprint" in row) == (command == "compare")


@full
@pytest.mark.parametrize("solver", ["cpsat", "gurobi", "z3", "clingo", "pumpkin", "cms"])
def test_a_heavy_back_end_solves_a_small_puzzle_in_a_short_time(solver):
    need_solver(solver)
    flags = "--solver", solver, "--no-presolve", "--timeout", 0.3
    assert run("solve", save("a.json", SMALL), *flags).returncode == 0


@full
def test_so_does_the_model_counter():
    need("pyganak")
    Path("pyganak.py").write_text(
        "import sys, time\ntime.sleep(1.1)\n"
        "sys.path[:] = [each for each in sys.path if each != __file__.rpartition('/')[0]]\n"
        "del sys.modules['pyganak']\nimport pyganak"
    )
    assert run("count", save("a.json", SMALL), "--method", "ganak", "--timeout", 1).stdout == "1\n"


# ---- What `audit` reads


@pytest.mark.parametrize(
    ("text", "times", "message"),
    [
        ("1 0\n", 4_000_001, "more lines than the limit of 4,000,000"),
        ("1 2 ", 300_000, "line 1: there are more characters in a line than the limit"),
        ("1 " * 1000 + "\n", 1001, "line 1: there are more literals in a clause than the limit"),
        pytest.param("c " * 512 + "\n", 2**16, "the limit of 64 MiB", marks=full),
        pytest.param("0 " * 1000 + "\n", 4001, "more clauses than the limit", marks=full),
    ],
    ids=["lines", "line", "clause", "bytes", "clauses"],
)
def test_a_huge_formula_is_refused(text, times, message):
    Path("a.cnf.gz").write_bytes(gzip.compress(text.encode() * times, 1))
    done = call("audit", save("a.json", SMALL), "a.cnf.gz", "--timeout", 20)
    assert done.returncode == 2 and "a.cnf.gz" in done.stderr and message in done.stderr


def test_reading_a_formula_is_on_the_clock():
    start = time.monotonic()
    assert pencilsat.audit(SMALL, "1 2 3 4 0\n" * 3_900_000, timeout=0.1).stopped == "timeout"
    assert time.monotonic() - start < 2.5


def test_a_huge_map_is_refused():
    Path("map.txt").write_text("1\n" * 600_000)
    with pytest.raises(InputError, match=r"map\.txt: the file is larger than the limit of 1 MiB"):
        pencilsat.audit(SMALL, [[1]], "map.txt")


# ---- Ships


def board(side, fleet):
    return {"kind": "battleships", "rows": [None] * side, "cols": [None] * side, "fleet": fleet}


@pytest.mark.parametrize("fleet", [[["#" * 1000] * 1000], [["#" * 100] * 100] * 5])
def test_huge_shapes_are_refused(fleet):
    Path("a.json").write_text(json.dumps(board(4, fleet)))
    done = call("solve", "a.json", "--timeout", 1)
    assert done.returncode == 2 and "cells, more than the limit of 10,000" in done.stderr


@pytest.mark.parametrize(
    ("side", "fleet", "timeout"),
    [
        (250, [["#" * 15] * 15], 0.1),
        pytest.param(4, list(range(1, 500_000)), 1.5, marks=full),
    ],
    ids=["many places", "many lengths"],
)
def test_other_fleets_keep_to_the_time(side, fleet, timeout):
    puzzle, start = pencilsat.from_dict(board(side, fleet)), time.monotonic()
    assert pencilsat.solve(puzzle, timeout=timeout).stopped == "timeout"
    assert time.monotonic() - start < timeout + 3
