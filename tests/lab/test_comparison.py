"""Comparisons and their reports."""

import json
import sys
from pathlib import Path

import pytest
from support import hard_puzzle, json_lines, need, run, save

import pencilsat


def test_every_combination_is_run_and_reported():
    need("matplotlib")
    save("in/a.jsonl", *pencilsat.examples("snake")[:3], pencilsat.example("heart"))
    flags = "--solver glucose4 --solver minicard --lines order --lines starts --seed 1 --repeats 2"
    done = run("compare", "in", *flags.split(), "-o", "out")
    assert done.returncode == 0 and "minicard lines=starts" in done.stdout
    rows = json_lines(Path("out/results.jsonl").read_text())
    assert len(rows) == 4 * 4 * 2 and all(row["stats"]["calls"] for row in rows)  # no presolve
    page = Path("out/report.html").read_text()
    assert page.count('src="data:image/svg+xml') == 3 and "virtual best" in page
    assert Path("out/cactus.pdf").read_bytes().startswith(b"%PDF")
    assert run("report", "out/results.jsonl", "-o", "again").stdout == done.stdout


def test_par2_and_the_virtual_best():
    comparison = pencilsat.compare(
        [hard_puzzle(), pencilsat.example("heart")], ["g4", "m22"], timeout=0.5
    )
    (table,) = comparison.tables()
    assert [row[:2] for row in table.rows][-1] == ("virtual best", "1/2")
    for label, _, par2, *_ in table.rows:
        quick = min(score.seconds for score in comparison.scores[label].values())
        assert float(par2) == pytest.approx((2 * 0.5 + quick) / 2, abs=1e-4)
    assert not comparison.disagreements


def test_a_disagreement_comes_first_and_fails_the_command():
    Path("liar.py").write_text("print('s UNSATISFIABLE'); exit(20)")
    save("a.json", pencilsat.example("p4x4").replace(name="<script>$x^$"))
    liar = f"exec:{sys.executable} liar.py"
    done = run("compare", "a.json", "--solver", "glucose4", "--solver", liar, "-o", "out")
    assert done.returncode == 1 and done.stdout.startswith("1 DISAGREEMENT")
    page = Path("out/report.html").read_text()
    assert page.index("DISAGREEMENT") < page.index("PAR-2") and "<script>" not in page


def test_without_the_plotting_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    pencilsat.compare(pencilsat.example("p4x4"), output="out")
    page = Path("out/report.html").read_text()
    assert "PAR-2" in page and "pencilsat[plots]" in page


def test_frames_figures_and_tables():
    need("pandas")
    comparison = pencilsat.compare(pencilsat.examples("snake"), connectivity=["lazy", "eager"])
    assert comparison.to_frame().groupby("connectivity").size().to_dict() == {
        "eager": 10,
        "lazy": 10,
    }
    assert len(comparison.plot("cactus").axes[0].lines) == 3
    assert comparison._repr_html_().count("<tr>") == 4


def test_a_damaged_row_is_refused():
    pencilsat.batch(pencilsat.example("p4x4"), "r.jsonl")
    Path("r.jsonl").write_text(Path("r.jsonl").read_text().replace("solve_time", "other"))
    assert "line 1: this is not a row" in run("report", "r.jsonl").stderr


def test_a_newer_results_file_is_refused():
    Path("r.jsonl").write_text(json.dumps({"version": 2, "run": "a"}) + "\n")
    assert "line 1: this release reads rows of version 1" in run("report", "r.jsonl").stderr
