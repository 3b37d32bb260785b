"""The one rule by which every command writes files: nothing that a user has is lost."""

import csv
import os
import signal
import sys
from pathlib import Path

import pytest
from support import call, cpu_seconds, hard_puzzle, linux_only, need, run, save, start, wait_for

import pencilsat
from pencilsat import formats
from pencilsat.core.extensions import promises_another_format
from pencilsat.encoder.export.target import TARGETS
from pencilsat.formats.catalogue import FORMATS

HEART = pencilsat.example("heart")

#: Each way to name one output file, for a puzzle's file as `{}`, and an extension that suits it.
WRITERS = {
    "solve {} --svg": ".svg",
    "encode {} -o": ".cnf",
    "convert {} --to json -o": ".json",
    "steps {} --html": ".html",
    "steps {} --csv": ".csv",
    "explain {} -o": ".json",
    "explain {} --svg": ".svg",
    "check {} answer.txt --csv": ".csv",
    "audit {} mine.cnf --csv": ".csv",
    "booklet {} -o": ".html",
    "batch {} -o": ".jsonl",
    "batch {} -o results.jsonl --csv": ".csv",
}
TABLES = [words for words, extension in WRITERS.items() if extension == ".csv"]


def write_with(words, output, *more, puzzle="p.txt"):
    if not os.path.exists(puzzle):
        save(puzzle, HEART)
    Path("answer.txt").write_text("UNSAT\n")
    Path("mine.cnf").write_text("p cnf 1 1\n1 0\n")
    return call(*words.format(puzzle).split(), output, *more)


def rows_of(path):
    with open(path, newline="", encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


# ---- Files that the command was given


@pytest.mark.parametrize("words", WRITERS)
@pytest.mark.parametrize("victim", ["p.txt", "plugin.txt", "link.txt"])
def test_an_input_is_never_replaced(words, victim, monkeypatch):
    monkeypatch.setattr("sys.path", sys.path[:])
    Path("plugin.txt").write_text("# mine\n")
    os.link(save("p.txt", HEART), "link.txt")
    before = Path(victim).read_bytes()
    done = write_with(words, victim, "--plugin", "plugin.txt")
    assert done.returncode == 2 and "this is an input file" in done.stderr
    assert Path(victim).read_bytes() == before


@pytest.mark.parametrize("words", ["booklet set -o", "steps set --csv", "batch set -o"])
def test_nor_is_a_puzzle_in_a_folder_that_was_named(words):
    save("set/other.json", HEART)
    before = Path(save("set/p.txt", HEART)).read_bytes()
    assert call(*words.split(), "set/p.txt").returncode == 2
    assert Path("set/p.txt").read_bytes() == before


def test_a_booklet_may_be_kept_among_its_puzzles():
    save("set/p.json", HEART)
    assert [call("booklet", "set", "-o", "set/b.html").returncode for _ in range(2)] == [0, 0]


# ---- Names that the user typed


@linux_only
@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("generate hitori --size 8 --count {} -o", "a.jsonl"),
        ("steps {}.jsonl --csv", "a.csv"),
    ],
)
def test_a_part_goes_beside_the_old_file(words, name):
    save("2.jsonl", HEART, HEART)
    save("2000.jsonl", *[pencilsat.example("p7x7")] * 2000)
    assert call(*words.format(2).split(), name).returncode == 0
    before = Path(name).read_bytes()
    with start(*words.format(2000).split(), name) as process:
        wait_for(lambda: cpu_seconds(process.pid) > 0.7)
        process.send_signal(signal.SIGINT)
        _, said = process.communicate()
    part = name.replace(".", ".partial.")
    assert process.returncode == 130 and part in said
    assert Path(name).read_bytes() == before and len(Path(part).read_text().splitlines()) > 1


def test_so_does_what_a_time_limit_cut_short():
    Path("a.svg").write_text("old")
    done = call("solve", save("p.json", hard_puzzle()), "--svg", "a.svg", "--timeout", 0.1)
    assert "a.partial.svg" in done.stderr and Path("a.svg").read_text() == "old"


@pytest.mark.parametrize("words", [x for x in WRITERS if "--csv" not in x and "batch" not in x])
def test_a_complete_result_replaces_a_typed_name(words):
    Path(name := f"out{WRITERS[words]}").write_text("old")
    assert write_with(words, name).returncode == 0 and Path(name).read_text() != "old"


# ---- Tables, and names that the user did not type


@pytest.mark.parametrize("words", TABLES)
def test_a_table_is_replaced_until_someone_changes_it(words):
    assert all(write_with(words, "t.csv").returncode in (0, 1) for _ in range(2))
    header, *rows = Path("t.csv").read_text().splitlines()
    mine = "".join(f"{line}\n" for line in [f"{header},points", *(f"{row},7" for row in rows)])
    Path("t.csv").write_text(mine)
    done = write_with(words, "t.csv")
    assert done.returncode == 2 and "move or delete it" in done.stderr
    assert Path("t.csv").read_text() == mine


@pytest.mark.parametrize(("first", "second"), list(zip(TABLES, TABLES[1:] + TABLES[:1])))
def test_no_command_replaces_anothers_table(first, second):
    write_with(first, "t.csv")
    before = Path("t.csv").read_bytes()
    assert write_with(second, "t.csv").returncode == 2 and Path("t.csv").read_bytes() == before


def test_compare_keeps_a_foreign_report_and_shares_its_own_with_report():
    Path("study").mkdir()
    Path("study/report.html").write_text("mine")
    words = "compare", save("p.json", HEART), "--solver", "g4", "--solver", "m22", "-o", "study"
    done = call(*words)
    assert done.returncode == 2 and "report.html" in done.stderr
    assert (
        os.listdir("study") == ["report.html"] and Path("study/report.html").read_text() == "mine"
    )
    os.remove("study/report.html")
    assert call(*words).returncode == call("report", "study/results.jsonl").returncode == 0


def test_a_column_that_was_added_to_a_manifest_stays():
    pencilsat.encode_all(HEART, "out")
    header, row = Path("out/manifest.csv").read_text().splitlines()
    Path("out/manifest.csv").write_text(f"{header},remark\n{row},pretty\n")
    pencilsat.encode_all(pencilsat.example("p2x2"), "out")
    assert [row["remark"] for row in rows_of("out/manifest.csv")] == ["pretty", ""]


# ---- Extensions and destinations


@pytest.mark.parametrize("words", WRITERS)
def test_another_formats_extension_is_refused(words):
    name = "other.non" if WRITERS[words].startswith(".json") else "other.json"
    if "explain {} -o" in words:  # which can write any format of puzzles
        name = "other.cnf"
    Path(name).write_text("mine")
    assert write_with(words, name).returncode == 2 and Path(name).read_text() == "mine"


def test_every_built_in_extension_is_known_to_promise_its_format():
    extensions = {x for name in FORMATS.names() for x in FORMATS[name].extensions}
    extensions |= {TARGETS[name].extension for name in TARGETS.names()}
    assert {x for x in extensions if not promises_another_format(f"a{x}", ())} <= {".txt"}
    assert set(formats.writable()) <= set(FORMATS.names())


@pytest.mark.parametrize("words", [*WRITERS, "generate nonogram --size 300 -o", "prove {} -o"])
def test_the_destination_is_tried_before_the_work(words):
    if "prove" in words:
        need("dratify")
    save("hard.json", hard_puzzle())
    Path("file").write_text("")
    done = write_with(words, f"file/out{WRITERS.get(words, '.json')}", puzzle="hard.json")
    assert done.returncode == 2 and "cannot write" in done.stderr and not done.stdout


def test_standard_output_may_be_named():
    done = run("encode", save("p.json", HEART), "-o", "/dev/stdout" if os.name == "posix" else "-")
    assert "p cnf" in done.stdout
