"""`prove` and `verify`: true certificates pass, and each way of cheating fails."""

import json
import os
from dataclasses import replace
from pathlib import Path

import pytest
from plain import brute_force
from strategies import for_all, puzzles
from support import KINDS, hard_puzzle, need, run, save

import pencilsat


@pytest.fixture(autouse=True)
def checker():
    need("dratify")


def test_the_classics_are_proved_and_verified():
    for puzzle in pencilsat.examples():
        pencilsat.prove(puzzle, "proof")
        verdict = pencilsat.verify("proof")
        assert verdict.ok and len(verdict.certificate.solutions) == pencilsat.solve(puzzle).count


@pytest.mark.parametrize("kind", KINDS)
def test_small_puzzles(kind):

    @for_all(puzzles(kind))
    def _(puzzle):
        assert set(pencilsat.prove(puzzle, "proof").solutions) == brute_force(puzzle)
        assert pencilsat.verify("proof").ok, puzzle


def test_cuts_of_loops_with_no_end_given():
    snake = pencilsat.Snake(rows=[None, 0, 3, None, 3], cols=[None] * 3)
    assert pencilsat.prove(snake, "proof").cuts and pencilsat.verify("proof").ok


def edit(name, change):
    path = Path("proof", name)
    path.write_text(change(path.read_text()))


def rejection():
    done = run("verify", "proof")
    assert done.returncode == 1
    return done.stdout.splitlines()[-1]


@pytest.fixture
def certificate():
    return pencilsat.prove(pencilsat.example("p5x5_two"), "proof")


def test_a_changed_clue(certificate):
    edit("puzzle.json", lambda text: text.replace('"rows": [3', '"rows": [null'))
    assert "formula.cnf is not the formula" in rejection()


def test_a_dropped_solution(certificate):
    edit("solutions.json", lambda text: json.dumps(json.loads(text)[1:]))
    assert "formula.cnf is not the formula" in rejection()
    replace(certificate, solutions=certificate.solutions[1:]).write("proof")
    assert "rejects proof.drat" in rejection()


def test_an_added_or_repeated_solution(certificate):
    replace(certificate, solutions=(*certificate.solutions, ("#####",) * 5)).write("proof")
    assert "solution 3 breaks a rule" in rejection()
    replace(certificate, solutions=certificate.solutions * 2).write("proof")
    assert "twice" in rejection()


def test_an_added_clause(certificate):
    edit("formula.cnf", lambda text: text + "1 0\n")
    assert "formula.cnf is not the formula" in rejection()


def test_a_cut_that_hides_a_solution(certificate):
    kept, hidden = certificate.solutions
    cut = [-v for v, x in enumerate("".join(hidden), 1) if x == "#"]
    replace(certificate, solutions=(kept,), cuts=(*certificate.cuts, cut)).write("proof")
    assert "does not follow from connectivity" in rejection()


def test_a_truncated_or_hollow_proof():
    pencilsat.prove(pencilsat.example("p10x10"), "proof")
    edit("proof.drat", lambda text: text[: len(text) // 2])
    assert "proof.drat" in rejection()
    edit("proof.drat", lambda text: "0\n")
    assert "rejects proof.drat" in rejection()


@pytest.mark.skipif(os.name != "posix", reason="uses a shell script")
@pytest.mark.parametrize(("verdict", "status"), [("VERIFIED", 0), ("NOT VERIFIED", 1)])
def test_drat_trim_is_preferred_and_its_words_count(certificate, verdict, status):
    program = Path("drat-trim")
    program.write_text(
        f'#!/bin/sh\ntest -f "$1" -a -f "$2" && printf "c ok\\rs {verdict}\\n"; exit 1'
    )
    program.chmod(0o755)
    done = run("verify", "proof", env={"PATH": os.getcwd()})
    assert done.returncode == status and "drat-trim" in done.stdout


def test_verify_has_a_time_limit_and_tells_its_progress(certificate):
    done = run("verify", "proof", "--timeout", "0")
    assert done.returncode == 3 and not done.stdout
    passed = []
    assert pencilsat.verify("proof", progress=passed.append).passed == tuple(passed)


def test_a_time_out_writes_nothing():
    done = run("prove", save("hard.json", hard_puzzle()), "-o", "proof", "--timeout", "0.3")
    assert done.returncode == 3 and not Path("proof").exists()
    assert run("verify", "proof").returncode == 2
