"""A time limit, or Ctrl-C, ends any work promptly, keeps its finds and leaves nothing running."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from cases import KINDS
from oversized import oversized
from support import (
    FAULTS,
    ROOT,
    corpus,
    cpu_seconds,
    descendants,
    is_alive,
    limited,
    linux_only,
    need,
    open_sea,
    run,
    save,
    start,
    wait_for,
)

import pencilsat
from pencilsat.commands.arguments import make_parser

full = pytest.mark.full
ENDLESS = ROOT / "tests" / "plugins" / "endless.py"
#: The promised second, and one more for starting Python and reading the puzzle on a busy machine.
ALLOWANCE = 2


def commands_with_a_limit():
    (commands,) = (x.choices for x in make_parser()._actions if isinstance(x.choices, dict))
    return [name for name, parser in commands.items() if "--timeout" in parser.format_usage()]


COMMANDS = commands_with_a_limit()


def operands(command, puzzle):
    """What a command needs in order to work on a puzzle, which is given as its JSON."""
    Path("puzzle.json").write_text(json.dumps(puzzle))
    Path("answer.txt").write_text("UNSAT\n")
    Path("mine.cnf").write_text("p cnf 1 1\n1 0\n")
    if command == "verify":  # a claim of "no solution", which has to be proved afresh
        Path("certificate.json").write_text('{"certificate": 1, "cuts": []}')
        Path("solutions.json").write_text("[]")
        Path("formula.cnf").write_text("p cnf 1 2\n1 0\n-1 0\n")
        Path("proof.drat").write_text("0\n")
        return ["."]
    more = {
        "audit": ["mine.cnf"],
        "batch": ["-o", "results.jsonl"],
        "booklet": ["-o", "booklet.html"],
        "check": ["answer.txt"],
        "compare": ["-o", "study"],
        "prove": ["-o", "proof"],
    }
    return ["puzzle.json", *more.get(command, [])]


def in_its_session(session):
    members = (int(name) for name in os.listdir("/proc") if name.isdigit())
    return [pid for pid in members if is_alive(pid) and session_of(pid) == session]


def session_of(pid):
    try:
        return os.getsid(pid)
    except ProcessLookupError:
        return None


def ends_in_time(command, *arguments, timeout):
    """Run the command under a limit. Return its status and all that it printed."""
    # After its runs, `compare` draws a report, which is no work on a puzzle.
    allowance = ALLOWANCE + (6 if command == "compare" else 0)
    with start(command, *arguments, "--timeout", timeout) as process:
        try:
            said = "".join(process.communicate(timeout=timeout + allowance))
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            pytest.fail(f"{command} overran its limit")
    assert "Traceback" not in said
    wait_for(lambda: not in_its_session(process.pid), 1)
    return process.returncode, said


def large_but(quick, cases):
    """The cases, of which all but the `quick` ones are for the full run."""
    return [pytest.param(*case, marks=() if case in quick else full) for case in cases]


# ---- Every command


@linux_only
@pytest.mark.parametrize(
    ("command", "kind"),
    large_but(
        {("solve", "nurikabe"), ("steps", "shikaku"), ("generate", "star-battle")},
        [(command, kind) for command in COMMANDS for kind in KINDS],
    ),
)
def test_an_oversized_board(command, kind):
    puzzle = oversized(kind, 96 if command == "booklet" else 200)
    if command == "generate":
        height, width = puzzle.height, puzzle.height + (kind == "dominosa")  # for a full set
        arguments = [kind, "--size", f"{height}x{width}", "--seed", 1]
    else:
        arguments = operands(command, puzzle.to_dict())
    status, said = ends_in_time(command, *arguments, timeout=0.3)
    assert status in (0, 1, 3) or "limit" in said, said


@full
@linux_only
@pytest.mark.parametrize("kind", KINDS)
def test_the_largest_board(kind):
    status, said = ends_in_time("solve", save("a.json", oversized(kind, 1000)), timeout=2)
    assert status in (0, 1, 3) or "limit" in said, said


def test_a_kind_with_a_lower_limit_names_it():
    with pytest.raises(pencilsat.InputError, match="limit of 500 cells a side for Galaxies"):
        pencilsat.generate("galaxies", 501, 501)


WAYS = "loop", "sleep", "compiled-call", "stubborn-loop"


@linux_only
@pytest.mark.parametrize(
    ("command", "kind"),
    large_but(
        {("solve", "compiled-call-in-check"), ("count", "stubborn-loop-in-state")},
        [(x, f"{way}-in-{part}") for x in COMMANDS for way in WAYS for part in ("state", "check")],
    ),
)
def test_a_plug_in_whose_rule_never_returns(command, kind):
    if command == "generate":
        arguments = [kind, "--size", 3]
    else:
        arguments = operands(command, {"kind": kind, "size": [3, 3]})
    status, said = ends_in_time(command, *arguments, "--plugin", ENDLESS, timeout=0.3)
    # A batch records a time-out as one of its results, and a booklet prints a warning.
    assert status == (0 if command in ("batch", "compare", "booklet") else 3), said


@full
@linux_only
@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("count", "kakuro8"),
        ("solve", "heyawake100"),
        ("solve", "nurikabe100"),
        ("solve", "kakuro100"),
        ("steps", "shikaku100"),
    ],
)
def test_boards_that_once_overran(command, name):
    assert ends_in_time(command, corpus(f"faults/limits/{name}.json"), timeout=3)[0] in (0, 1, 3)


@full
def test_a_diagram_that_grows_does_not_hold_up_the_list():
    assert pencilsat.count(pencilsat.load(FAULTS / "kakuro8-4.json"), timeout=60).count == 20_834


@linux_only
@pytest.mark.parametrize(
    ("command", "kind"),
    large_but(
        {("solve", "nurikabe")},
        [
            (x, kind)
            for x in ("solve", "count", "steps", "explain")
            for kind in ("nurikabe", "lits")
        ],
    ),
)
def test_ctrl_c(command, kind):
    with start(command, save("a.json", oversized(kind, 400))) as process:
        wait_for(lambda: cpu_seconds(process.pid) > 0.6)
        os.killpg(process.pid, signal.SIGINT)
        process.communicate(timeout=ALLOWANCE)
    assert process.returncode == 130
    wait_for(lambda: not in_its_session(process.pid), 1)


@full
@linux_only
@pytest.mark.parametrize("mebibytes", range(200, 420, 40))
def test_low_memory_gives_no_traceback(mebibytes):
    board = pencilsat.plant("nonogram", 200, 200, seed=1, density=0.4)
    done = limited("AS", 1024 * mebibytes, "encode", save("a.json", board), "-o", "a.cnf")
    assert "Traceback" not in done.stderr and done.returncode in (0, 3)


SHORT_OF_MEMORY = """
from pencilsat.extend import KINDS, Kind, Rule

def clauses():
    try:
        yield (1,)
    finally:  # which runs as the generator is freed, where nothing can be raised
        raise MemoryError

class Greedy(Rule):
    name = text = "greedy"
    check = lambda self, puzzle, rows: iter(())

    def state(self, puzzle, model):
        for clause in clauses():
            raise MemoryError

KINDS.register("greedy", type("Greedy", (Kind,), {"kind": "greedy", "rules": (Greedy(),)}))
"""


def test_nor_does_a_generator_that_is_freed_without_memory():
    Path("plugin.py").write_text(SHORT_OF_MEMORY)
    Path("a.json").write_text('{"kind": "greedy", "size": [2, 2]}')
    done = run("solve", "a.json", "--plugin", "plugin.py")
    assert done.returncode == 3 and "Exception ignored" not in done.stderr


# ---- From Python


@linux_only
@pytest.mark.parametrize("side", [12, 70], ids=["in this process", "in a copy of it"])
def test_what_was_found_is_kept_and_nothing_is_left_running(side):
    threads, children = set(threading.enumerate()), set(descendants(os.getpid()))
    result = pencilsat.solve(open_sea(side, ships=2 if side > 12 else 8), timeout=0.7)
    assert result.stopped == "timeout" and result.count > 0 and result.stats.variables > 0
    assert set(threading.enumerate()) <= threads and set(descendants(os.getpid())) <= children


def test_a_limit_holds_in_any_thread():
    def endless(model):
        while True:
            pass

    with ThreadPoolExecutor(1) as pool:
        work = pool.submit(pencilsat.solve, open_sea(), timeout=0.1, constraints=endless)
        assert work.result(ALLOWANCE).stopped == "timeout"


def test_a_limit_never_strikes_the_callers_own_code():
    found = pencilsat.solutions(open_sea(), timeout=0.2)
    next(found)
    time.sleep(0.3)
    with pytest.raises(TimeoutError):
        next(found)


def test_a_limit_that_was_not_reached_has_no_later_effect():
    assert pencilsat.solve(pencilsat.example("p2x2"), timeout=0.1).complete
    time.sleep(0.2)
    assert "time limit" not in [thread.name for thread in threading.enumerate()]


GLUCOSE = """
import random, threading, itertools, pencilsat

# Parity constraints on a random graph's 100 edges. Glucose never restarts on them.
ends, edges = list(range(50)) * 4, {}
random.Random(50).shuffle(ends)
for place, node in enumerate(ends):
    edges.setdefault(node, []).append(place // 2 + 1)
clauses = [
    [edge * sign for edge, sign in zip(four, signs)]
    for node, four in edges.items()
    for signs in itertools.product((1, -1), repeat=4)
    if signs.count(1) % 2 == (node == 0)
]
board = pencilsat.from_dict({"kind": "minesweeper", "numbers": ["." * 10] * 10})
rule = lambda model: model.require("odd", clauses)
result = pencilsat.solve(board, solver=SOLVER, timeout=0.3, constraints=rule)
print(result.stopped, threading.active_count())
"""


@pytest.mark.parametrize(
    ("solver",),
    large_but(
        {("glucose3",)},
        [("glucose3",), ("glucose4",), ("glucose42",), ("gluecard3",), ("gluecard4",)],
    ),
)
def test_glucose_is_not_left_running(solver):
    script = GLUCOSE.replace("SOLVER", repr(solver))
    assert subprocess.check_output([sys.executable, "-c", script], timeout=8) == b"timeout 1\n"


@full
def test_a_plug_in_imports_a_module_beside_it_on_dask(cluster):
    need("distributed")
    Path("mine").mkdir()
    Path("mine/beside.py").write_text(
        "from pencilsat.extend import SHADED, Apart\nclass MyApart(Apart): pass\n"
        "RULES = (MyApart(SHADED),)"
    )
    Path("mine/plugin.py").write_text(
        "import beside\nfrom pencilsat.extend import KINDS, Kind\n"
        "class Loose(Kind):\n    kind, rules = 'loose', beside.RULES\nKINDS.register('loose', Loose)"
    )
    Path("a.json").write_text('{"kind": "loose", "size": [1, 2]}')
    flags = "--plugin", "mine/plugin.py", "--scheduler", cluster[0], "--all", "-o", "r.jsonl"
    with start("batch", "a.json", *flags) as process:
        assert process.wait(60) == 0, process.stderr.read()
    assert json.loads(Path("r.jsonl").read_text())["count"] == 3
