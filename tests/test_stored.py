"""Files that released versions wrote must open in every later one. Add to `stored/`; never edit."""

from pathlib import Path

import pytest
from support import need

import pencilsat

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize("folder", sorted(STORED.glob("*/certificate-*")), ids=lambda p: p.name)
def test_certificates(folder):
    need("dratify")
    assert pencilsat.verify(folder).ok


def test_version_1():
    folder = STORED / "1"
    assert [p.expect.count for p in pencilsat.load_all(folder / "puzzles.jsonl")] == [1] * 4
    assert pencilsat.decode(folder / "p4x4.cnf", folder / "p4x4.out").solution.rows[0] == ".##."
    assert [row["status"] for row in pencilsat.Comparison.load(folder / "results.jsonl").rows] == [
        "unique"
    ] * 4
