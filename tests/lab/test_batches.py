"""Batch runs: every puzzle gets one row, whatever happens to the workers."""

import csv
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import features
import pytest
from cases import CASES
from features import by_feature
from plain import brute_force
from strategies import samples
from support import (
    COMMAND,
    corpus,
    cpu_seconds,
    descendants,
    hard_puzzle,
    is_alive,
    json_lines,
    linux_only,
    run,
    save,
    start,
    wait_for,
)

import pencilsat


def rows(name="r.jsonl"):
    text = Path(name).read_text() if Path(name).exists() else ""
    return json_lines(text[: text.rfind("\n") + 1])


def classics():
    save("in/classics.jsonl", *pencilsat.examples())


def busy_worker(pid):
    return wait_for(lambda: next((p for p in descendants(pid) if cpu_seconds(p) > 1), None))


def test_a_folder_of_mixed_files():
    classics()
    save("in/twins.jsonl", *[pencilsat.example("heart").replace(name="=1+1")] * 2)
    Path("in/hitori.csv").write_text("1,1\n1,2\n")
    Path("in/broken.non").write_text("width 2\nheight two\n")
    Path("in/README").write_text("3 4\n")
    Path("in/notes.txt").write_text("Collected by the club.\n")
    Path("in/package.json").write_text('{"private": true}')
    done = run("batch", "in", "-o", "in/r.jsonl", "--csv", "r.csv")
    assert done.returncode == 0 and "files skipped: 3" in done.stdout
    found = rows("in/r.jsonl")
    assert len(found) == len({row["run"] for row in found}) == 24
    assert ["broken.non, line 2" in r["message"] for r in found if r["status"] == "error"] == [True]
    assert max(row["count"] for row in found) == 2 and "solutions" not in found[0]
    assert found[0]["versions"]["python-sat"]
    with open("r.csv", newline="") as table:
        assert [line["name"] for line in csv.DictReader(table)].count("'=1+1") == 2
    assert "done before: 24" in run("batch", "in", "-o", "in/r.jsonl").stdout


@pytest.mark.full
def test_every_kind_and_variation():
    puzzles = [puzzle for case in CASES for puzzle in samples(case, 8)]
    flags = ("--solutions", "--limit", 100_000, "--jobs", 2, "--csv", "r.csv")
    assert run("batch", save("a.jsonl", *puzzles), "-o", "r.jsonl", *flags).returncode == 0
    found = sorted(rows(), key=lambda row: row["position"])
    for puzzle, row in zip(puzzles, found, strict=True):
        solutions = brute_force(puzzle)
        assert (row["kind"], row["count"]) == (puzzle.kind, len(solutions))
        assert set(map(tuple, row["solutions"])) == solutions
    resumed = pencilsat.batch("a.jsonl", "r.jsonl", limit=100_000, solutions=True).resumed
    assert resumed == len(puzzles)


def test_earlier_results_in_a_folder_are_no_puzzles():
    save("in/a.json", pencilsat.example("heart"))
    run("batch", "in", "-o", "in/first.jsonl", "--csv", "in/first.csv")
    summary = pencilsat.batch("in", "r.jsonl")
    assert (summary.runs, summary.skipped) == (1, 2)


def test_a_mismatch_fails_the_command_also_when_resumed():
    save("a.json", pencilsat.example("heart").replace(expect={"count": 2}))
    for _ in range(2):
        done = run("batch", "a.json", "-o", "r.jsonl")
        assert done.returncode == 1 and "expected 2 solutions, found 1" in done.stderr


def test_a_changed_puzzle_or_configuration_runs_anew():
    save("a.jsonl", pencilsat.example("heart"), pencilsat.example("bear"))
    assert pencilsat.batch("a.jsonl", "r.jsonl").resumed == 0
    save("a.jsonl", pencilsat.example("heart"), pencilsat.example("candle").replace(name="bear"))
    assert pencilsat.batch(Path("a.jsonl").resolve(), "r.jsonl").resumed == 1
    assert pencilsat.batch("a.jsonl", "r.jsonl", solver="minisat22").resumed == 0
    assert len(rows()) == 5


@pytest.mark.parametrize("cut", [1, 40, 300])
def test_a_torn_last_line(cut):
    classics()
    pencilsat.batch("in", "r.jsonl")
    Path("r.jsonl").write_text(Path("r.jsonl").read_text()[:-cut])
    assert pencilsat.batch("in", "r.jsonl").resumed == (20 if cut == 1 else 19)
    assert len({row["run"] for row in json_lines(Path("r.jsonl").read_text())}) == len(rows()) == 20


def test_a_file_that_is_no_results_file_is_left_alone():
    classics()
    Path("r.jsonl").write_text("my notes")
    assert run("batch", "in", "-o", "r.jsonl").returncode == 2
    assert Path("r.jsonl").read_text() == "my notes"


@linux_only
def test_resume_after_a_full_disk():
    import resource

    classics()
    command = [*COMMAND, "batch", "in", "-o", "r.jsonl"]
    full = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (12_000, 12_000))  # noqa: E731
    done = subprocess.run(command, preexec_fn=full, capture_output=True, text=True)
    assert done.returncode == 2 and "r.jsonl: cannot write" in done.stderr
    assert run(*command[3:]).returncode == 0 and len(rows()) == 20


@linux_only
@pytest.mark.parametrize(
    "how", [signal.SIGKILL, pytest.param(signal.SIGINT, marks=pytest.mark.full)]
)
@pytest.mark.full
def test_resume_after_a_kill(how):
    classics()
    save("in/slow.json", hard_puzzle())
    command = ("batch", "in", "-o", "r.jsonl", "--timeout", "5", "--jobs", "2")
    with start(*command) as process:
        wait_for(lambda: len(rows()) == 20)
        assert "another batch" in run(*command).stderr
        family = descendants(process.pid)
        process.send_signal(how)
        process.communicate()
    assert process.returncode == (130 if how == signal.SIGINT else -how)
    wait_for(lambda: not any(map(is_alive, family)), 3)
    before = rows()
    assert run(*command).returncode == 0
    assert rows()[:20] == before and [row["stopped"] for row in rows()[20:]] == ["timeout"]


@linux_only
@pytest.mark.parametrize(
    ("how", "status", "cause"),
    [
        (signal.SIGABRT, "error", "SIGABRT"),
        (signal.SIGKILL, "error", "SIGKILL"),
        pytest.param(signal.SIGSTOP, "unknown", "overran", marks=pytest.mark.full),
    ],
)
@by_feature(how=features.any_one, status=features.any_one, cause=features.any_one)
def test_a_worker_that_dies_or_hangs_costs_one_row(how, status, cause):
    save("a.jsonl", *pencilsat.examples()[:9], hard_puzzle(), *pencilsat.examples()[9:])
    with start("batch", "a.jsonl", "-o", "r.jsonl", "--jobs", "1", "--timeout", "6") as process:
        os.kill(busy_worker(process.pid), how)
        process.communicate()
    (lost,) = [row for row in rows() if "message" in row]
    assert (process.returncode, len(rows()), lost["position"], lost["status"]) == (
        0,
        21,
        10,
        status,
    )
    assert cause in lost["message"]


@linux_only
@pytest.mark.parametrize("solver", ["default", "cadical195", "kissat404"])
@pytest.mark.full
def test_the_memory_limit(solver):
    greedy = pencilsat.plant("nonogram", 130, 130, density=0.3)
    save("a.jsonl", greedy, pencilsat.example("p7x7"))
    run("batch", "a.jsonl", "-o", "r.jsonl", "--memory", "60", "--jobs", "1", "--solver", solver)
    assert [(r["status"], r["stopped"]) for r in rows()] == [
        ("unknown", "memory"),
        ("unique", None),
    ]
    assert rows()[1]["peak_memory"] > 10**6


@pytest.mark.full
def test_a_slow_caller_does_not_make_a_worker_overdue():
    pauses = [3.5]
    puzzles = [pencilsat.example("p4x4"), pencilsat.plant("hitori", 100, 100)]
    pause = lambda *_: time.sleep(pauses.pop() if pauses else 0)  # noqa: E731
    pencilsat.batch(puzzles, "r.jsonl", jobs=2, timeout=1, progress=pause)
    assert not any("message" in row for row in rows())


def test_where_processes_are_spawned():
    Path("script.py").write_text(
        "import multiprocessing, pencilsat\n"
        "if __name__ == '__main__':\n"
        "    multiprocessing.set_start_method('spawn')\n"
        "    print(len(pencilsat.compare(pencilsat.examples(), ['glucose4', 'minicard']).rows))\n"
    )
    assert subprocess.check_output([sys.executable, "script.py"], text=True) == "40\n"


@pytest.mark.full
def test_the_published_corpus():
    summary = pencilsat.batch(corpus("published"), "r.jsonl")
    assert (summary.runs, summary.mismatches) == (1406, 0)
    assert {row["status"] for row in rows()} == {"unique"}


@linux_only
def test_a_lost_dask_worker(cluster):
    address, _, workers = cluster
    save("a.jsonl", *[hard_puzzle()] * 4, *pencilsat.examples())
    with start(
        "batch", "a.jsonl", "-o", "r.jsonl", "--timeout", "3", "--scheduler", address
    ) as process:
        busy = wait_for(
            lambda: [w for w in workers if sum(map(cpu_seconds, descendants(w.pid))) > 1]
        )
        (child,) = descendants(busy[0].pid)
        busy[0].kill()
        process.communicate()
    assert process.returncode == 0 and not is_alive(child)
    assert sorted(row["position"] for row in rows()) == list(range(1, 25))
    assert [row["stopped"] for row in rows()].count("timeout") == 4
    assert "error" not in {row["status"] for row in rows()}


@pytest.mark.full
@linux_only
def test_ctrl_c_frees_the_cluster(cluster):
    address, _, workers = cluster
    board = save("a.json", hard_puzzle())
    with start("batch", board, "-o", "r.jsonl", "--scheduler", address) as process:
        (child,) = wait_for(
            lambda: [p for w in workers for p in descendants(w.pid) if cpu_seconds(p) > 1]
        )
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert process.returncode == 130
    wait_for(lambda: not is_alive(child), 10)


@linux_only
def test_a_dask_client_has_the_same_limits(cluster):
    from distributed import Client

    puzzles = [pencilsat.plant("nonogram", 130, 130, density=0.3), pencilsat.example("p7x7")]
    with Client(cluster[0]) as client:
        pencilsat.batch(puzzles, "r.jsonl", scheduler=client, memory=60)
        assert client.status == "running"
    assert {row["position"]: row["stopped"] for row in rows()} == {1: "memory", 2: None}


@pytest.mark.full
@linux_only
def test_a_scheduler_with_no_workers_and_then_a_dead_one_get_a_line_each(cluster):
    address, scheduler, workers = cluster
    for worker in workers:
        worker.kill()
    puzzle = save("a.json", pencilsat.example("p4x4"))
    with start("batch", puzzle, "-o", "r.jsonl", "--scheduler", address) as process:
        first_words = process.stderr.readline()
        scheduler.kill()
        last_words = process.stderr.read()
    assert "has no workers" in first_words
    assert process.returncode == 4 and last_words.count("\n") == 1 and address in last_words
