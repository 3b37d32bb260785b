"""A researcher's job: variants of their own, other measures, and the report."""

import json
import re
from pathlib import Path

import pytest
from support import call, need, run, save

import pencilsat
from pencilsat import Comparison, OptionError, extend

PLUGIN = """
from pencilsat.extend import ENCODERS, VARIANTS, Encoder

usual = ENCODERS["hitori"].encode

def padded(puzzle, model):
    usual(puzzle, model)
    model.require("padding", [[x] for x in model.several(100)])

def keep_ones(model):
    numbers = [x for row in model.puzzle.numbers for x in row]
    model.require("ones", [[-cell] for cell, x in zip(model.cells, numbers) if x == 1])

VARIANTS.register("=<b>padded", Encoder(padded))
VARIANTS.register("ones", keep_ones)
"""
BOARDS = [pencilsat.generate("hitori", 6, 6, seed) for seed in range(3)]


def test_a_plugins_variants_are_configurations():
    Path("mine.py").write_text(PLUGIN)
    Path("in.jsonl").write_text(pencilsat.dumps(BOARDS, "jsonl"))
    flags = ("in.jsonl", "--plugin", "mine.py", "-o", "s", "--variant", "built-in", "--variant")
    done = run("compare", *flags, "=<b>padded", "--csv", "s.csv", "--rank-by", "cpu")
    assert done.returncode == 0 and "by CPU time on 3 puzzles" in done.stdout
    rows = Comparison.load("s/results.jsonl").rows
    sizes = [row["stats"]["variables"] for row in rows]
    assert [b - a for a, b in zip(sizes[::2], sizes[1::2])] == [100] * 3
    assert ",'=<b>padded," in Path("s.csv").read_text()
    assert "<b>" not in Path("s/report.html").read_text("utf-8")

    done = run("compare", *flags, "ones")  # it loses solutions, and so is told apart
    assert done.returncode == 1 and "variant=ones says none" in done.stdout
    Path("mine.py").write_text(PLUGIN.replace("== 1", "== 2"))
    assert "has changed since its earlier runs" in run("compare", *flags, "ones").stderr
    assert "choose from built-in" in call("compare", *flags, "other").stderr


def test_variants_in_python_serve_every_kind():
    puzzles = [pencilsat.example(kind) for kind in ("hashi", "sudoku", "p7x7")]
    for puzzle in puzzles:
        usual = extend.ENCODERS[puzzle.kind]
        variants = {
            "ours": None,
            "again": extend.Encoder(usual.encode),
            "side": lambda x: x.puzzle.kind,
        }
        compared = pencilsat.compare(puzzle, variants=variants, jobs=1)
        assert [row["status"] for row in compared.rows] == ["unique"] * 3


@pytest.mark.parametrize(("measure", "key"), [("conflicts", "conflicts"), ("cuts", "cuts")])
def test_a_ranking_by_counts(measure, key):
    compared = pencilsat.compare(
        BOARDS, "glucose4", connectivity=["lazy", "eager"], rank_by=measure
    )
    for label, _, mean, *_ in compared.tables()[0].rows[:2]:
        own = [row["stats"][key] for row in compared.rows if compared.label(row) == label]
        assert float(mean) == pytest.approx(sum(own) / 3, abs=0.06)
    assert compared.tables()[0].rows[0][0] in compared.headline()
    assert measure != "cuts" or compared.tables()[0].rows[0][0] == "glucose4 connectivity=eager"


def test_the_report_and_older_results():
    need("matplotlib")
    paths = [save("a.json", BOARDS[0]), save("b.json", pencilsat.example("heart"))]
    pencilsat.compare(paths, ["glucose4", "minisat22"], "s")
    rows = map(json.loads, Path("s/results.jsonl").read_text().splitlines())
    older = ({key: x for key, x in row.items() if key != "cpu_time"} for row in rows)
    Path("old.jsonl").write_text("".join(json.dumps(row) + "\n" for row in older))
    assert call("report", "old.jsonl", "-o", "old").returncode == 0
    page = Path("old/report.html").read_text("utf-8")
    assert re.search(r"</h1>\s*<p><strong>.* by wall time .* times as much", page)
    links = re.findall(r'href="#(.*?)"', page)
    assert links == re.findall(r'<h2 id="(.*?)"', page) != []
    assert all("<td" in table for table in page.split("<table")[1:])
    assert page.index("PAR-2 is") == page.index("PAR-2")
    titles = [x.get_title("left") for x in Comparison.load("old.jsonl").plot("size").axes]
    assert titles == ["hitori", "nonogram"]
    with pytest.raises(OptionError, match="did not record their CPU time"):
        Comparison.load("old.jsonl", rank_by="cpu")
