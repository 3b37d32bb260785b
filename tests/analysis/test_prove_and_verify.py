"""`prove` and `verify`: true certificates pass, and each way of cheating fails."""

import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import features
import pytest
from cases import ambiguous, declared, every_case, kind_of, with_regions
from features import by_feature
from plain import brute_force, form_of
from strategies import for_samples
from support import FAULTS, amounts, call, hard_puzzle, need, run, save

import pencilsat
from pencilsat import extend


@pytest.fixture(autouse=True)
def checker():
    need("dratify")


def test_the_classics_are_proved_and_verified():
    for puzzle in pencilsat.examples():
        pencilsat.prove(puzzle, "proof")
        verdict = pencilsat.verify("proof")
        assert verdict.ok and len(verdict.certificate.solutions) == pencilsat.solve(puzzle).count


@every_case
@amounts("examples", 8, 40)
@by_feature(case=features.constraints)
def test_small_puzzles(case, examples):
    @for_samples(case, examples)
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
    done = call("verify", "proof")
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
    shutil.rmtree("proof")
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


@every_case
@by_feature(case=features.layouts)
def test_a_solution_is_hidden_neither_by_a_cut_nor_by_silence(case):
    certificate = pencilsat.prove(puzzle := ambiguous(case))
    hidden, *kept = certificate.solutions
    literals = form_of(puzzle).literals(hidden)
    for cut in ([-x for x in literals], [-x for x in literals if x > 0]):
        replace(certificate, solutions=tuple(kept), cuts=(*certificate.cuts, cut)).write("proof")
        assert "does not follow from connectivity" in pencilsat.verify("proof").failure
    replace(certificate, solutions=tuple(kept)).write("proof")
    assert "rejects proof.drat" in pencilsat.verify("proof").failure


@pytest.mark.parametrize("case", [case for case in with_regions() if case == kind_of(case)])
def test_a_proof_needs_its_cuts(case):
    made = [pencilsat.prove(puzzle) for puzzle in declared(case, "BOARDS")]
    verdicts = []
    for certificate in (each for each in made if each.cuts):
        replace(certificate, cuts=()).write("proof")
        verdicts.append(pencilsat.verify("proof").failure)
    assert any("rejects proof.drat" in str(failure) for failure in verdicts)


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


# ---- Where the formula cannot be rebuilt


def test_a_false_claim_is_rejected_whatever_revision_it_names():
    done = call("verify", FAULTS / "false-certificate")
    assert done.returncode == 1 and "has a solution that is not listed" in done.stdout


@pytest.fixture
def certificate_of_an_earlier_encoding():
    """A Masyu's, after which the kind has gained a clause."""

    class OneMore(extend.Rule):
        name = text = "one more"

        def state(self, puzzle, model):
            model.require(self.name, [(1, -1)])

        def check(self, puzzle, rows):
            return iter(())

    earlier = extend.KINDS["masyu"]
    assert len(pencilsat.prove(earlier(pearls=["...", "..."]), "proof").solutions) == 3
    later = type("Masyu", (earlier,), {"rules": (*earlier.rules, OneMore())})
    extend.KINDS.register("masyu", later)


def forget_the_checksum():
    """As in the certificates of a release that had none, or in a forgery."""
    edit("certificate.json", lambda text: json.dumps(json.loads(text) | {"checksum": None}))


def test_a_true_claim_is_proved_afresh(certificate_of_an_earlier_encoding):
    for _ in range(2):
        done = call("verify", "proof")
        assert done.returncode == 0 and "proved afresh" in done.stdout
        assert "accepts the fresh proof" in done.stdout
        forget_the_checksum()


@pytest.mark.parametrize("kept", [0, 2])
def test_a_false_one_is_not(certificate_of_an_earlier_encoding, kept):
    forget_the_checksum()
    edit("solutions.json", lambda text: json.dumps(json.loads(text)[:kept]))
    assert "has a solution that is not listed" in rejection()
