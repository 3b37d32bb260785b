"""What a release wrote must open in every later one. Add to `stored/`; never edit."""

import shutil
from pathlib import Path

import pytest
from support import need, run

import pencilsat

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("folder", sorted(STORED.glob("*/certificate-*")), ids=lambda p: p.name)
def test_certificates(folder):
    need("dratify")
    assert pencilsat.verify(folder).ok


# ---- Files of version 1


def test_version_1():
    folder = STORED / "1"
    assert [p.expect.count for p in pencilsat.load_all(folder / "puzzles.jsonl")] == [1] * 4
    assert pencilsat.decode(folder / "p4x4.cnf", folder / "p4x4.out").solution.rows[0] == ".##."
    assert [row["status"] for row in pencilsat.Comparison.load(folder / "results.jsonl").rows] == [
        "unique"
    ] * 4


def test_a_batch_of_version_1_resumes():
    shutil.copy(STORED / "1/results.jsonl", "r.jsonl")
    summary = pencilsat.batch(pencilsat.load_all(STORED / "1/puzzles.jsonl"), "r.jsonl")
    assert (summary.runs, summary.resumed) == (4, 4)


def test_a_batch_of_version_1_with_every_option_resumes():
    shutil.copy(STORED / "1/results-with-options.jsonl", "r.jsonl")
    addresses = ("puzz.link/p?hitori/4/4/1114142333214213", "4x2:2/1/1//3/1", "3x3:123")
    flags = (
        "--solver g4 --cardinality seqcounter --connectivity eager --lines starts --redundant none "
        "--no-presolve --guide --seed 3 --limit 5 --timeout 30 --memory 1000 --solutions"
    )
    done = run("batch", *addresses, "-o", "r.jsonl", *flags.split())
    assert "runs: 3 (done before: 3)" in done.stdout
