"""What a release offered or wrote must work in every later one. Add to `stored/`; never edit."""

import hashlib
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from support import json_lines, need, run

import pencilsat

STORED = Path(__file__).parent / "stored"


def signatures(text):
    """For each name in the output of `interface.py`, its positional and its keyword arguments."""
    found = {}
    for line in text.splitlines():
        name, *positional = line.partition(" * ")[0].split()
        found[name] = positional, line.partition(" * ")[2].split()
    return found


def test_no_released_name_argument_or_flag_goes():
    script = Path(__file__).with_name("interface.py")
    now = signatures(subprocess.check_output([sys.executable, script], text=True))
    released = signatures((STORED / "interface.txt").read_text())
    assert not released.keys() - now.keys()
    for name, (positional, keywords) in released.items():
        for old, new in zip(positional, now[name][0][: len(positional)], strict=True):
            assert old in (new, new.partition("=")[0]), name  # it may have gained a default
        assert set(keywords) <= {*now[name][0], *now[name][1]}, name


@pytest.mark.parametrize("folder", sorted(STORED.glob("*/certificate-*")), ids=lambda p: p.name)
def test_certificates(folder):
    need("dratify")
    assert pencilsat.verify(folder).ok


def test_every_branch_of_the_certificate_encoding_gives_the_same_bytes():
    blank = replace(pencilsat.prove(pencilsat.example("p2x2")), solutions=(), cuts=())
    for case in json_lines((STORED / "1/encoding.jsonl").read_text()):
        certificate = replace(blank, puzzle=pencilsat.from_dict(case["puzzle"]))
        formula = certificate.formula(certificate.rules())
        assert hashlib.sha256(formula.encode()).hexdigest() == case["sha256"], case["reaches"]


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
