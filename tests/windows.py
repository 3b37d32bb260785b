"""The installed command on Windows. `.ci/windows` runs this under wine; the quick suite does not."""

import _winapi
import json
import os
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest
from support import hard_puzzle, json_lines, need, open_sea, save, wait_for
from test_portability import *  # noqa: F403 - its tests run here too
from test_portability import named

import pencilsat
from pencilsat.instances import copy_examples

COMMAND = str(Path(sysconfig.get_path("scripts"), "pencilsat.exe"))
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
SNAKE, HEART = r"classics\snake\p10x10.json", r"classics\nonogram\heart.json"
FAULTY = ["cadical103", "cadical153", "cadical300", "ergo", "kissat404"]
SOLVER = """
import sys
from pysat.formula import CNF
from pysat.solvers import Glucose4
solver = Glucose4(CNF(sys.argv[1]).clauses)
if not solver.solve():
    print("s UNSATISFIABLE")
    sys.exit(20)
print("s SATISFIABLE\\nv", *solver.get_model(), 0)
sys.exit(10)
"""
SLEEPER = "import os, time; print(os.getpid(), file=open('pid', 'w'), flush=True); time.sleep(40)"


def start(*arguments):
    return subprocess.Popen([COMMAND, *map(str, arguments)], **PIPES)


def run(*arguments, status=0):
    """What the command printed, and its messages. Line ends are left as they are."""
    process = start(*arguments)
    out, messages = (each.decode() for each in process.communicate(timeout=120))
    assert process.returncode == status and "Traceback" not in messages, out + messages
    return out, messages


def is_alive(pid):
    try:
        process = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
    except OSError:
        return False
    return _winapi.WaitForSingleObject(process, 0) == _winapi.WAIT_TIMEOUT


@pytest.fixture(autouse=True)
def classics(scratch_folder):
    copy_examples("classics")


# ---- The commands


def test_examples_and_solve():
    run("examples", "Zoë's 蛇")
    assert "unique solution" in run("solve", r"Zoë's 蛇\snake\p7x7.json")[0]
    assert "unique solution" in run("solve", "https://puzz.link/p?hitori/4/4/1114142333214213")[0]


def test_encode_audit_and_decode():
    run("encode", HEART, "-o", "heart.cnf")
    assert run("encode", HEART)[0].encode() == Path("heart.cnf").read_bytes()
    run("audit", HEART, "heart.cnf")
    with open("model.txt", "w") as model:
        subprocess.run([sys.executable, "-c", SOLVER, "heart.cnf"], **PIPES | {"stdout": model})
    run("decode", "heart.cnf", "model.txt")


def test_steps_explain_and_check():
    run("steps", SNAKE, "--html", "walk.html")
    run("explain", r"classics\nonogram\non-unique.json", "-o", "mended.json")
    Path("mine.txt").write_text(run("solve", "mended.json", "--print", "grid")[0], "utf-16")
    assert "a valid solution" in run("check", "mended.json", "mine.txt")[0]


@pytest.mark.parametrize("kind", [kind["kind"] for kind in pencilsat.kinds()])
def test_generate_prove_and_verify(kind):
    run("generate", kind, "--size", 6, "--seed", 1, "-o", "new.json")
    run("prove", "new.json", "-o", "proof")
    assert "VERIFIED: unique solution" in run("verify", "proof")[0]


def test_a_certificate_has_no_carriage_returns_and_survives_them():
    run("prove", r"classics\nonogram\non-unique.json", "-o", "proof")
    for file in Path("proof").iterdir():
        assert b"\r" not in file.read_bytes()
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert "VERIFIED: exactly 43 solutions" in run("verify", "proof")[0]


def test_batch_resumes_after_half_a_row():
    run("batch", "classics", "-o", "rows.jsonl")
    os.truncate("rows.jsonl", os.path.getsize("rows.jsonl") - 50)
    assert (
        "runs: 20 (done before: 19), mismatches: 0"
        in run("batch", "classics", "-o", "rows.jsonl")[0]
    )
    assert {row["status"] for row in json_lines(Path("rows.jsonl").read_text())} == {
        "unique",
        "multiple",
    }


def test_compare():
    need("clingo")
    run("compare", r"classics\snake", "--solver", "portfolio", "--solver", "clingo", "-o", "study")
    assert "error" not in {
        row["status"] for row in json_lines(Path("study/results.jsonl").read_text())
    }


def test_a_shared_count():
    sea = save("sea.json", open_sea(6, 5))
    assert run("count", sea, "--jobs", 2, "--solver", "cadical195")[0] == run("count", sea)[0]


@pytest.mark.parametrize("solver", ["default", "cadical195", "lingeling", "portfolio"])
def test_a_time_limit_holds(solver):
    hard, begun = save("hard.json", hard_puzzle()), time.monotonic()
    run("solve", hard, "--solver", solver, "--timeout", 2, status=3)
    assert time.monotonic() - begun < 8


# ---- Pipes and files


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve", "--all"],
        ["solve", "--json"],
        ["steps"],
        ["encode"],
        ["encode", "--compress", "gz"],
    ],
    ids=" ".join,
)
def test_a_closed_pipe_ends_the_work_quietly(arguments):
    puzzle = save("sea.json", open_sea()) if "--all" in arguments else HEART
    with start(*arguments, puzzle) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_wildcards():
    os.rename(r"classics\snake", "week [1]")
    lines = json_lines(run("solve", r"week [1]\p?x?.json", r"classics\hit*\*", "--json")[0])
    assert [line["name"] for line in lines] == [
        "p2x2",
        "p3x3",
        "p4x4",
        "p5x5",
        "p7x7",
        "hitori-4x4",
    ]
    assert "runs: 10" in run("batch", r"classics\*\*.json", "-o", "rows.jsonl")[0]
    assert "no file matches *.non" in run("solve", "*.non", status=2)[1]


def test_one_batch_at_a_time_has_a_results_file():
    arguments = (
        "batch",
        HEART,
        save("hard.json", hard_puzzle()),
        "-o",
        "rows.jsonl",
        "--timeout",
        10,
    )
    with start(*arguments) as first:
        wait_for(lambda: os.path.exists("rows.jsonl") and Path("rows.jsonl").read_bytes())
        assert "another batch is writing" in run(*arguments, status=2)[1]
        first.kill()


@pytest.mark.parametrize(
    "arguments",
    [
        ["encode", r"classics\hitori", "-o", "out/"],
        ["encode", HEART, "-o", "out/"],
        ["generate", "hitori", "--size", "4", "--count", "3", "-o", "made/"],
        ["convert", HEART, "--to", "non", "-o", "made\\"],
    ],
    ids=["encode a folder", "encode a file", "generate", "convert"],
)
def test_a_final_slash_names_a_folder(arguments):
    run(*arguments)
    assert os.listdir(arguments[-1])


def test_names_that_no_file_may_have():
    names = ['a:b*c?"<d>|', "con", "NUL", "Aux", "com1", "dot.", "..\\up"]
    Path("odd.jsonl").write_text("\n".join(map(named, names)))
    run("encode", "odd.jsonl", "-o", "out")
    assert len(list(Path("out").glob("*.cnf"))) == len(names)
    assert not any(file.is_reserved() for file in Path("out").iterdir())
    assert "cannot write" in run("encode", HEART, "-o", "a|b.cnf", status=2)[1]


def test_an_open_file_is_left_as_it_is():
    Path("open.cnf").write_text("mine")
    with open("open.cnf") as held:
        assert "open.cnf: cannot write" in run("encode", HEART, "-o", "open.cnf", status=2)[1]
        assert held.read() == "mine" and sorted(os.listdir()) == ["classics", "open.cnf"]


# ---- Solvers


def test_each_solver_that_is_listed_works_and_prints_nothing():
    listed = json.loads(run("solvers", "--json")[0])
    assert [s["name"] for s in listed if "on Windows" in (s["install"] or "")] == FAULTY
    for solver in (s["name"] for s in listed if s["available"]):
        out, _ = run("solve", r"classics\snake\*", "--all", "--json", "--solver", solver)
        assert sum(line["count"] for line in json_lines(out)) == 12, solver


@pytest.mark.parametrize("solver", FAULTY)
def test_a_faulty_solver_is_refused(solver):
    for command in (["solve"], ["count"], ["compare", "-o", "study"]):
        assert "on Windows" in run(*command, SNAKE, "--solver", solver, status=2)[1]


def test_a_propagator():
    arguments = "solve", SNAKE, "--connectivity", "propagator"
    assert "unique solution" in run(*arguments)[0]
    assert "one of cadical195, minisatep\n" in run(*arguments, "--solver", "glucose4", status=2)[1]


def test_exec_takes_windows_paths():
    os.mkdir("my tools")
    Path("my tools/solver.py").write_text(SOLVER)
    Path("classics/solver.bat").write_text(f'@"{sys.executable}" "my tools\\solver.py" %1\n')
    for command in (rf'"{sys.executable}" "my tools\solver.py"', r"classics\solver"):
        assert "unique solution" in run("solve", SNAKE, "--solver", f"exec:{command}")[0]


@pytest.mark.parametrize("end", ["time limit", "kill"])
def test_exec_leaves_no_program_running(end):
    Path("sleeper.py").write_text(SLEEPER)
    solver = f'exec:"{Path(sys.executable).as_posix()}" sleeper.py'
    with start("solve", SNAKE, "--solver", solver, "--timeout", 6) as process:
        pid = int(wait_for(lambda: os.path.exists("pid") and Path("pid").read_text(), 10))
        assert is_alive(pid)
        if end == "kill":
            process.kill()
        else:
            assert process.wait(10) == 3
        wait_for(lambda: not is_alive(pid), 3)
