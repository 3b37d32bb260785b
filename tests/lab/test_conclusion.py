"""A winner is named only where it is shown, by simulated studies and by real ones."""

import csv
import sys
from functools import cache
from pathlib import Path
from random import Random

import features
import pytest
from features import by_feature
from support import call, json_lines, save

import pencilsat
from pencilsat import Comparison


@cache
def template():
    return pencilsat.compare(pencilsat.example("p4x4"), "glucose4", jobs=1).rows[0]


def row(solver, puzzle, seconds, seed=None, **more):
    old = template()
    config = old["config"] | {"solver": solver, "options": {"seed": seed}}
    stats = old["stats"] | {"encode_time": 0, "solve_time": seconds}
    return old | {"config": config, "stats": stats, "position": puzzle, "fingerprint": None} | more


def study(random, factor, puzzles, spread, noise):
    """Puzzles differ widely, and so does each run of one."""
    hardness = [random.lognormvariate(-4, spread) for _ in range(puzzles)]
    return Comparison(
        row(solver, puzzle, slowness * base * random.lognormvariate(0, noise))
        for puzzle, base in enumerate(hardness)
        for solver, slowness in (("a", 1), ("b", factor))
    )


@pytest.mark.parametrize(("puzzles", "spread", "noise"), [(5, 1, 0.2), (20, 2.5, 1)])
@by_feature(puzzles=features.any_one, spread=features.any_one, noise=features.any_one)
def test_of_two_equal_configurations_one_is_seldom_named(puzzles, spread, noise):
    random = Random(1)
    assert sum(bool(study(random, 1, puzzles, spread, noise).winner) for _ in range(400)) <= 20


def test_one_that_is_twice_as_fast_is_nearly_always_found():
    random = Random(2)
    winners = [study(random, 2, 20, 1.5, 0.35).winner for _ in range(100)]
    assert winners.count("a") >= 97 and "b" not in winners


def test_many_time_outs_decide_against_a_lead_on_easy_puzzles():
    rows = [row("steady", i, 0.03) for i in range(40)] + [row("quick", i, 0.001) for i in range(28)]
    rows += [row("quick", i, 60, stopped="timeout", complete=False) for i in range(28, 40)]
    assert Comparison(rows).winner == "steady"


def test_one_puzzle_decides_nothing_and_the_report_says_what_would():
    rows = [row(x, i, 0.01 + 0.001 * ((i + len(x)) % 2)) for i in range(12) for x in ("a", "bb")]
    close = Comparison([*rows, row("a", 99, 0.01), row("bb", 99, 5)])
    assert close.winner is None and "puzzles would decide it" in close.headline()
    clear = study(Random(0), 3, 12, 1, 0.1)
    for comparison, is_close in ((close, True), (clear, False)):
        page = comparison.write_report(str(is_close))[0].read_text()
        assert ("too close to call" in page) == is_close and "paired bootstrap" in page
    with open("False/table-ranking.csv", newline="") as stream:
        best, other, _ = csv.DictReader(stream)
    assert float(best["PAR-2 low"]) < float(best["PAR-2 (s)"]) < float(best["PAR-2 high"])
    assert 2 < float(other["ratio low"]) < float(other["ratio"]) < float(other["ratio high"]) < 4


def test_seeds_are_pooled():
    rows = [row("a", 0, seconds, seed) for seed, seconds in enumerate((1, 1, 7))]
    assert [line[2:7] for line in Comparison(rows).paper_tables()["ranking"].rows] == [
        ("a", 1, 1, 0, "3.0000")
    ]


def test_a_study_by_density_with_unsolvable_boards_apart():
    for flags in ("--density 0.3 --solvable-only", "--density 0.4 --no-solution"):
        words = f"generate nonogram --size 8,9 --count 3 --seed 1 -o in/ {flags}".split()
        assert call(*words).returncode == 0
    call("compare", "in", "--solver", "g4", "--solver", "m22", "--jobs", 1, "-o", "out")
    tables = Comparison.load("out/results.jsonl").paper_tables()
    assert [line[1:5] for line in tables["options"].rows if line[1] == "density"] == [
        ("density", "0.3", "solvable", 6),
        ("density", "0.4", "unsolvable", 6),
    ]
    assert (
        tables["matrix"].columns[-2:] == ("glucose4", "minisat22")
        and len(tables["matrix"].rows) == 4
    )
    assert all(len(path.read_text().splitlines()) > 1 for path in Path("out").glob("*.csv"))
    firsts = json_lines(Path("out/results.jsonl").read_text())[::2]
    assert len({first["config"]["solver"] for first in firsts}) == 2


def test_an_outside_solvers_version_is_recorded():
    Path("mine.py").write_text("import sys\nif '--version' in sys.argv: print('mine 2.71')")
    save("a.json", pencilsat.example("p4x4"))
    solver = f"exec:{sys.executable} mine.py"
    assert pencilsat.compare("a.json", solver).rows[0]["versions"][solver].startswith("mine 2.71 (")
