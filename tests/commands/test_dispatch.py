"""Exit status 1 means "no". Whatever fails, it is never that, and never a traceback."""

import os
import shlex
import socket
import subprocess
from pathlib import Path

import pysolvers
import pytest
from features import by_feature
from support import (
    COMMAND,
    FAULTS,
    json_lines,
    limited,
    linux_only,
    need,
    open_sea,
    run,
    save,
)

import pencilsat


def with_prelude(code):
    """An environment in which Python runs this code before the command."""
    Path("site").mkdir()
    Path("site/sitecustomize.py").write_text(code)
    folders = [str(Path("site").resolve()), *filter(None, [os.environ.get("PYTHONPATH")])]
    return {"PYTHONPATH": os.pathsep.join(folders)}


@linux_only
@pytest.mark.parametrize("mebibytes", [30, 45, 58, 66])
def test_too_little_memory(mebibytes):
    done = limited(
        "AS", 1024 * mebibytes, "solve", FAULTS / "battleships-50x50.json", "--timeout", 5
    )
    assert done.returncode not in (0, 1) and "Traceback" not in done.stderr


@linux_only
@pytest.mark.parametrize(
    ("command", "status", "made"),
    [
        ("solve missing.json 2>/dev/full", 2, None),
        ("solve a.json --limit 1 --limit 2 2>/dev/full >out", 0, "out"),
        ("solve a.json --limit 1 --limit 2 --json 2>&- >out", 0, "out"),
        ("solve a.json --all --svg a.svg | true", 0, "a.svg"),
        ("explain a.json -o b.json | true", 0, "b.json"),
        ("explain a.json -o b.non 2>&1 | true", 2, None),
        ("solve sea.json --all | head -1", 0, None),
    ],
)
def test_a_stream_that_fails_changes_no_status_and_loses_no_file(command, status, made):
    save("a.json", pencilsat.example("non-unique"))
    save("sea.json", open_sea())
    script = f"set -o pipefail; {shlex.join(COMMAND)} {command}"
    assert (
        subprocess.run(["bash", "-c", script], capture_output=True, timeout=60).returncode == status
    )
    assert not made or ("pencilsat:" not in (text := Path(made).read_text()) and text)


def test_no_room_for_a_thread():
    prelude = (
        "import threading\ndef fail(_): raise RuntimeError('no')\nthreading.Thread.start = fail"
    )
    board = FAULTS / "battleships-50x50.json"
    done = run("solve", board, "--json", "--no-guide", env=with_prelude(prelude))
    assert (done.returncode, json_lines(done.stdout)[0]["stopped"]) == (3, "memory")


@pytest.mark.parametrize("command", ["solve", "count", "explain"])
@pytest.mark.parametrize("fault", ["lambda: 0", "lambda *_: exit(1)"])
@by_feature()
def test_a_changed_signature_in_python_sat(command, fault):
    environment = with_prelude(f"import pysolvers; pysolvers.minicard_solve_lim = {fault}")
    done = run(command, save("a.json", pencilsat.example("p7x7")), env=environment)
    assert done.returncode == 4 and "unexpected" in done.stderr and done.stderr.count("\n") == 1


def test_an_unexpected_error_costs_one_puzzle():
    environment = with_prelude("import pysolvers; del pysolvers.minicard_new")
    puzzles = save("a.jsonl", pencilsat.example("p7x7"), pencilsat.example("heart"))
    done = run("solve", puzzles, "--json", env=environment)
    assert [line["status"] for line in json_lines(done.stdout)] == ["error", "unique"]
    assert done.returncode == 4


@pytest.mark.parametrize(("error", "status"), [("KeyboardInterrupt", 130), ("ImportError", 4)])
@pytest.mark.parametrize("module", ["argparse", "dataclasses", "pencilsat.core", "pysolvers"])
def test_a_failure_during_start_up(module, error, status):
    environment = with_prelude(
        "import sys\n"
        "class Failing:\n"
        "    def find_spec(name, *_):\n"
        f"        if name == {module!r}: raise {error}\n"
        "sys.meta_path.insert(0, Failing)\n"
    )
    done = run("solve", save("a.json", pencilsat.example("p7x7")), env=environment)
    assert done.returncode == status


@pytest.mark.skipif(os.name != "posix", reason="uses a shell script")
@pytest.mark.parametrize("script", ["kill -SEGV $$", "echo 'c MEMOUT'", "exit 1"])
def test_drat_trim_without_a_verdict_is_a_failed_back_end(script):
    pencilsat.prove(pencilsat.example("p7x7"), "proof")
    Path("drat-trim").write_text(f"#!/bin/sh\n{script}")
    Path("drat-trim").chmod(0o755)
    done = run("verify", "proof", env={"PATH": os.getcwd()})
    assert done.returncode == 4 and "no verdict" in done.stderr and "REJECTED" not in done.stdout


def test_dratify_without_a_verdict_is_a_failed_back_end():
    need("dratify")
    pencilsat.prove(pencilsat.example("p7x7"), "proof")
    done = run("verify", "proof", env=with_prelude("import dratify; dratify.check_proof = [].pop"))
    assert done.returncode == 4 and "no verdict" in done.stderr
    Path("proof/proof.drat").write_text("1 x 0\n99999999999999999999 0\n0\n")
    assert run("verify", "proof").returncode == 1  # a malformed proof is a rejected one


def test_conflict_budgets_fit_in_32_bits(monkeypatch):
    budgets, real = [], pysolvers.minicard_cbudget

    def watched(handle, conflicts):
        budgets.append(conflicts)
        real(handle, conflicts)

    monkeypatch.setattr(pysolvers, "minicard_cbudget", watched)
    pencilsat.solve(pencilsat.plant("snake", 13, 13, 3), solver="minicard")
    assert 10**6 < max(budgets) < 2**31


def test_the_seed_reaches_glucose42():
    """This formula is one clause, so shuffling the clauses cannot be what varies the answer."""
    extend = pencilsat.extend
    any_cell = extend.Encoder(lambda _, model: model.require("some", [model.cells]))
    sea = pencilsat.Battleships(fleet=[1], rows=[None] * 5, cols=[None] * 5)
    results = (pencilsat.solve(sea, 1, "glucose42", seed=x, encoder=any_cell) for x in range(8))
    firsts = {result.solutions[0] for result in results}
    assert len(firsts) > 1


@pytest.mark.full
def test_a_scheduler_that_is_not_there_gets_one_line():
    need("distributed")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        done = run("batch", "2x2:1221", "-o", "r.jsonl", "--scheduler", address)
    assert done.returncode == 4 and done.stderr.count("\n") == 1 and address in done.stderr
