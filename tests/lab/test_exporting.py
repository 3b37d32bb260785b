"""`encode` on folders and collections."""

import csv
import gzip
import lzma
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import COMMAND, grids, linux_only, models_of, run, save

import pencilsat


def manifest(folder="out"):
    with open(f"{folder}/manifest.csv", newline="", encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def test_a_folder_gives_a_file_a_puzzle_and_one_bad_one_loses_no_other():
    snake, heart = pencilsat.example("p5x5_two"), pencilsat.example("heart")
    names = ["../up", "=1+1", "Twin", "twin", "\x1b"]
    save("in/a.jsonl", snake.replace(expect={"count": 2}), *(heart.replace(name=n) for n in names))
    Path("in/broken.non").write_text("width 2\nheight two\n")
    Path("in/README.md").write_text("Our puzzles")
    for _ in range(2):  # the second time, the earlier output lies among the inputs
        done = run("encode", "in", "-o", "in/out", "--compress", "xz", "--seed", "3")
        assert done.returncode == 2 and "broken.non, line 2" in done.stderr
        assert "6 formulas in in/out; 1 puzzle failed" in done.stderr
    first, *others = lines = manifest("in/out")
    assert sorted(os.listdir("in/out")) == sorted(["manifest.csv", *(x["file"] for x in lines)])
    assert len({x["file"].lower() for x in lines}) == 6 and others[1]["name"] == "'=1+1"
    text = lzma.decompress(Path("in/out", first["file"]).read_bytes()).decode()
    assert models_of(text, 5, 5) == grids(pencilsat.solve(snake))
    assert f"p cnf {first.pop('variables')} {first.pop('constraints')}\n" in text
    assert list(first.values())[:6] == ["p5x5_two.cnf.xz", "p5x5_two", "snake", "5", "5", "2"]


def test_a_collection_in_another_language():
    snakes = [puzzle.replace(expect=None) for puzzle in pencilsat.examples("snake")]
    assert run("encode", save("a.jsonl", *snakes), "-o", "out", "--to", "opb").returncode == 0
    for line in manifest():
        head, *rest = Path("out", line["file"]).read_text().splitlines()
        assert head == f"* #variable= {line['variables']} #constraint= {line['constraints']}"
        assert sum(x.endswith(";") for x in rest) == int(line["constraints"]) and not line["count"]


def test_an_option_that_one_kind_lacks_costs_only_that_kind():
    puzzles = [pencilsat.example("p2x2"), pencilsat.example("hitori-4x4")]
    made = pencilsat.encode_all(puzzles, "out", redundant="sandwich", names=True)
    assert [line.name for line in made.files] == ["hitori-4x4"] and "p2x2" in str(made.errors[0])
    assert "c var 1 row 1" in Path("out/hitori-4x4.cnf").read_text()


@pytest.mark.parametrize("flags", [[], ["-o", "a.cnf"], ["-o", "."]])
def test_several_puzzles_need_a_folder_with_room(flags):
    Path("manifest.csv").write_text("mine")
    done = run("encode", save("a.jsonl", *pencilsat.examples("snake")), *flags)
    assert done.returncode == 2 and sorted(os.listdir()) == ["a.jsonl", "manifest.csv"]


def test_a_second_export_adds_to_the_manifest_and_replaces_nothing_foreign():
    save("in/a.jsonl", *pencilsat.examples("snake"))
    assert run("encode", "in", "--name", "p4x4", "-o", "out").returncode == 0
    Path("out/p2x2.cnf").write_text("mine")
    puzzles = save("b.jsonl", pencilsat.example("p2x2"), pencilsat.example("heart"))
    done = run("encode", "missing.json", puzzles, "-o", "out", "--connectivity", "lazy")
    assert done.returncode == 2 and [line["name"] for line in manifest()] == ["p4x4", "heart"]
    assert all(words in done.stderr for words in ("missing.json", "in the way", "relaxation"))
    assert Path("out/p2x2.cnf").read_text() == "mine"


def test_one_file_is_compressed_by_its_name_or_by_the_flag():
    plain = run("encode", save("a.json", pencilsat.example("p4x4")), "--to", "lp").stdout.encode()
    run("encode", "a.json", "-o", "a.lp.gz")
    run("encode", "a.json", "-o", "b.lp", "--compress", "xz")
    piped = subprocess.check_output(
        [*COMMAND, "encode", "a.json", "--to", "lp", "--compress", "gz"]
    )
    assert gzip.decompress(Path("a.lp.gz").read_bytes()) == gzip.decompress(piped) == plain
    assert lzma.decompress(Path("b.lp").read_bytes()) == plain
    assert run("decode", "a.lp.gz", "-", input="UNSATISFIABLE\n").returncode == 1


@pytest.mark.full
@linux_only
def test_a_huge_hitori_is_written_in_little_memory():
    save("a.json", pencilsat.plant("hitori", 300, 300))
    script = (
        "from pencilsat.cli import main; main(['encode', 'a.json', '-o', 'a.cnf'])\n"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    assert int(subprocess.check_output([sys.executable, "-c", script])) < 157 * 1024
