"""What a report offers a paper: its tables, its fonts, and fair ranks."""

import csv
import json
import subprocess
from pathlib import Path
from shutil import which

import pytest
from support import ROOT, need, run, save

import pencilsat
from pencilsat import Comparison
from pencilsat.views.tables import Table

SNAKES = [pencilsat.example(name) for name in ("p4x4", "p5x5", "p5x5_two")]
AWKWARD = "[a] --b_c & 100% $#{}~^\\<|> \"'`é"


def records(table):
    return [dict(zip(table.columns, row)) for row in table.rows]


def retimed(row, seconds, **changes):
    return row | {"stats": row["stats"] | {"encode_time": 0, "solve_time": seconds}} | changes


def test_sizes_spread_and_formulas():
    rows = pencilsat.compare(SNAKES, "glucose4", repeats=3).rows
    rows = [retimed(row, row["width"] * (1 + row["config"]["repeat"])) for row in rows]
    tables = Comparison(rows).paper_tables()
    assert [line[:8] for line in tables["sizes"].rows] == [
        ("snake", "4x4", "glucose4", 1, 1, 0, "8.0000", "8.0000"),
        ("snake", "5x5", "glucose4", 2, 2, 0, "10.0000", "10.0000"),
    ]
    assert tables["spread"].rows == [
        ("snake", "glucose4", 9, "4.6667", "9.3333", "14.0000", "4.6667")
    ]
    stats = pencilsat.solve(SNAKES[0], solver="glucose4", presolve=False).stats
    assert tables["formulas"].rows[0][3:] == (1, stats.variables, stats.clauses, 0)
    assert tables._repr_html_().count("<table>") == 5 and "By size" in str(tables)


def test_many_sizes_are_banded():
    boards = [pencilsat.plant("nonogram", 2, width, seed=1) for width in range(2, 16)]
    sizes = records(pencilsat.compare(boards).paper_tables()["sizes"])
    assert {r["size"]: r["puzzles"] for r in sizes} == {"up to 25 cells": 11, "up to 100 cells": 3}


def test_one_formula_has_one_rank():
    boards = [*SNAKES, pencilsat.example("heart")]
    study = pencilsat.compare(boards, ["glucose4", "minisat22"], lines=["order", "automaton"])
    ranks = {
        (r["kind"], r["configuration"]): r["rank"] for r in records(study.paper_tables()["ranking"])
    }
    assert sorted(ranks["nonogram", label] for label in study.runs) == [1, 2, 3, 4]
    assert sorted(ranks["snake", label] for label in study.runs) == [1, 1, 2, 2]
    assert ranks["snake", "glucose4 lines=order"] == ranks["snake", "glucose4 lines=automaton"]
    _, snake = study.tables()
    figures = {label: rest for label, *rest in snake.rows}
    assert len(figures) == 5
    assert figures["glucose4 lines=order"] == figures["glucose4 lines=automaton"]
    twins = [row for row in study.rows if row["name"] == "p4x4" and "glu" in study.label(row)]
    (table,) = Comparison(map(retimed, twins, (1, 3))).tables()
    assert [row[2] for row in table.rows] == ["2.0000"] * 3


@pytest.mark.parametrize(
    "options",
    [{"connectivity": ["lazy", "lazy-model"]}, {"guide": [True, False]}],
    ids=str,
)
def test_one_formula_searched_in_two_ways_has_two_ranks(options):
    study = pencilsat.compare(SNAKES, "glucose4", **options)
    assert all(row["fingerprint"] for row in study.rows)
    assert [r["rank"] for r in records(study.paper_tables()["ranking"])] == [1, 2, ""]


def test_rows_without_a_fingerprint_are_not_taken_for_alike():
    for lines in ("order", "automaton"):
        pencilsat.batch(pencilsat.example("heart"), "r.jsonl", lines=lines, presolve=False)
    assert len(Comparison.load("r.jsonl").alike["nonogram"]) == 2
    stored = Comparison.load(ROOT / "tests/stored/1/results-with-options.jsonl")
    assert stored.paper_tables()["formulas"].rows


def test_a_refusal_is_no_slow_run():
    need("gurobipy")
    need("matplotlib")
    boards = [pencilsat.plant("hitori", side, side, seed=1) for side in (5, 50)]
    study = pencilsat.compare(boards, ["gurobi", "minicard"])
    if not any(row["status"] == "error" for row in study.rows):
        pytest.skip("this Gurobi has a full licence")
    lines = {line.get_label(): list(line.get_xdata()) for line in study.plot("size").axes[0].lines}
    assert lines["gurobi"] == [25] and lines["minicard"] == [25, 2500]
    assert len(study.plot("scatter").axes[0].collections[0].get_offsets()) == 1
    tables = study.paper_tables()
    assert ("hitori", "50x50", "gurobi", 1, 0, 1, "", "") in [x[:8] for x in tables["sizes"].rows]
    assert tables["ranking"].rows[1][:3] == ("hitori", "", "gurobi")
    only_refused = Comparison(row for row in study.rows if row["status"] == "error")
    assert "refusals" in only_refused.plot("size").axes[0].get_title("left")
    assert only_refused.write_report("out")[0].exists()


def test_several_results_files():
    pencilsat.batch(save("a/in.jsonl", *SNAKES), "a/r.jsonl", solver="glucose4")
    pencilsat.batch(save("b/in.jsonl", *SNAKES[::-1]), "b/r.jsonl", solver="minicard")
    pencilsat.batch(SNAKES[0], "few.jsonl", solver="minisat22")
    done = run("report", "a/r.jsonl", "b/r.jsonl", "a/r.jsonl", "few.jsonl")
    assert done.returncode == 0 and "7 runs on 3 puzzles" in Path("report.html").read_text()
    with open("table-ranking.csv", newline="") as stream:
        ranking = [(row["rank"], row["puzzles"]) for row in csv.DictReader(stream)]
    assert ranking == [("1", "3"), ("2", "3"), ("", "1"), ("", "3")]

    row = json.loads(Path("few.jsonl").read_text())
    row |= {"count": 0, "status": "none", "machine": row["machine"] | {"processor": "other"}}
    Path("few.jsonl").write_text(json.dumps(row) + "\n")
    with pytest.warns(UserWarning, match="few.jsonl is from another machine"):
        assert Comparison.load("a/r.jsonl", "few.jsonl").disagreements
    Path("few.jsonl").write_text("")
    assert "few.jsonl: there are no runs" in run("report", "a/r.jsonl", "few.jsonl").stderr


@pytest.mark.full
def test_a_report_among_the_puzzles_is_not_taken_for_puzzles():
    save("in/a.jsonl", *SNAKES)
    first, again = (pencilsat.compare("in", output="in/study").rows for _ in range(2))
    assert again == first


def test_pdfs_embed_truetype_fonts():
    need("matplotlib")
    pencilsat.compare(SNAKES, output="out").plot().savefig("own.pdf")
    for path in ("out/cactus.pdf", "own.pdf"):
        content = Path(path).read_bytes()
        assert b"/FontFile2" in content and b"/Type3" not in content


def test_text_stays_text_in_latex_and_csv():
    table = Table("a\nb", ("name", "n"), [("=1+1", 2), (AWKWARD, 3)])
    assert list(csv.reader(table.csv().splitlines()))[1:] == [["'=1+1", "2"], [AWKWARD, "3"]]
    assert r"{[}a] -{}-b\_c \& 100\% \$\#\{\}\textasciitilde{}" in table.latex()
    if which("pdflatex"):
        document = rf"\documentclass{{article}}\begin{{document}}{table.latex()}\end{{document}}"
        Path("t.tex").write_text(document, "utf-8")
        subprocess.run(["pdflatex", "-halt-on-error", "t.tex"], check=True, capture_output=True)
