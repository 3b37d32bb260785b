"""Nothing that was made is lost: to a kill, to a second run, or to another puzzle's failure."""

import csv
import os
import shutil
from pathlib import Path

import pytest
from support import ROOT, call, save, start, wait_for

import pencilsat

SNAKE, HEART = pencilsat.example("p2x2"), pencilsat.example("heart")


def lines_of(path="out/manifest.csv"):
    with open(path, newline="", encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def files_in(folder="out"):
    """Each file but the manifest, with what tells whether it was written again."""
    files = (path for path in Path(folder).iterdir() if path.name != "manifest.csv")
    return {path.name: (path.stat().st_ino, path.read_bytes()) for path in files}


# ---- Exports


def test_a_killed_export_resumes():
    boards = [pencilsat.plant("nonogram", 20, 20, seed=seed) for seed in range(12)]
    with start("encode", save("a.jsonl", *boards), "-o", "out") as process:
        wait_for(lambda: len(list(Path("out").glob("*.cnf"))) >= 2)
        process.kill()
    before = {name: file for name, file in files_in().items() if name.endswith(".cnf")}
    assert len(before) - 1 <= len(lines_of()) <= len(before)
    assert call("encode", "a.jsonl", "-o", "out").returncode == 0
    assert [line["name"] for line in lines_of()] == [board.name for board in boards]
    assert before.items() <= files_in().items() and len(files_in()) == 12


@pytest.mark.parametrize("flags", [[], ["--compress", "gz", "--seed", 1, "--to", "opb", "--names"]])
@pytest.mark.parametrize("lost", [20, 150, None], ids=["a hash", "a line", "all"])
def test_files_that_the_manifest_has_lost_are_listed_again(lost, flags):
    save("in/a.jsonl", SNAKE, HEART)
    call("encode", "in", "-o", "in/out", *flags)
    manifest = Path("in/out/manifest.csv")
    whole, files = manifest.read_bytes(), files_in("in/out")
    manifest.write_bytes(whole[:-lost]) if lost else manifest.unlink()
    Path("in/out/.pencilsat-0123456789ab.part").write_text("c pencil")
    os.utime("in/out/.pencilsat-0123456789ab.part", (0, 0))
    assert call("encode", "in", "-o", "in/out", *flags).returncode == 0
    assert (manifest.read_bytes(), files_in("in/out")) == (whole, files)


@pytest.mark.parametrize(
    "words",
    [
        ["a.json", "--seed", 0],
        ["a.json", "--lines", "automaton"],
        ["a.json", "--names"],
        ["b.json"],
    ],
)
def test_another_export_replaces_nothing(words):
    call("encode", save("a.json", HEART), "-o", "out/")
    save("b.json", SNAKE.replace(name="heart"))
    before = lines_of(), files_in()
    done = call("encode", *words, "-o", "out")
    assert done.returncode == 2 and "heart.cnf is in the way" in done.stderr
    assert (lines_of(), files_in()) == before


def test_the_manifest_has_each_files_encoding_and_seed():
    pencilsat.encode_all(HEART, "out", lines="automaton", seed=0)
    (made,) = pencilsat.encode_all(SNAKE, "out").files
    heart, snake = lines_of()
    assert "lines=automaton" in heart["encoding"].split() and heart["seed"] == "0"
    assert (snake["encoding"], snake["seed"]) == (made.encoding, "")


def test_an_earlier_releases_manifest_is_extended():
    shutil.copytree(ROOT / "tests/stored/1/export", "out")
    (old,), files = lines_of(), files_in()
    assert call("encode", save("a.json", SNAKE), "-o", "out", "--seed", 1).returncode == 2
    assert call("encode", save("b.json", HEART), "-o", "out").returncode == 0
    first, second = lines_of()
    assert first == old | {"encoding": "", "seed": "", "fingerprint": ""} and second["encoding"]
    assert call("encode", "a.json", "b.json", "-o", "out").returncode == 0
    assert len(lines_of()) == 2 and files.items() <= files_in().items()


# ---- A folder as the output


@pytest.mark.parametrize(("to", "extension"), [(None, "json"), ("non", "non"), ("svg", "svg")])
def test_generate_writes_a_file_a_puzzle(to, extension):
    words = ["generate", "nonogram", "--size", "4x4", "--count", 3, "--seed", 1]
    for folder in ("made/", "made"):  # by the second time, it is there
        assert call(*words, *["--to", to] * bool(to), "-o", folder).returncode == 0
        assert sorted(os.listdir("made")) == [f"nonogram-4x4-{n}.{extension}" for n in (1, 2, 3)]
    if to != "svg":
        made = pencilsat.load(f"made/nonogram-4x4-2.{extension}")
        assert made.rows == pencilsat.generate("nonogram", 4, 4, 2).rows


def test_convert_writes_a_file_a_puzzle_and_replaces_none():
    names = ["../up", "Twin", "twin", "mine"]
    save("a.jsonl", SNAKE, *(HEART.replace(name=name) for name in names))
    assert call("convert", "a.jsonl", "-o", "new/made/").returncode == 0
    assert len(os.listdir("new/made")) == 5
    Path("new/mine.non").write_text("mine")
    done = call("convert", "a.jsonl", "--to", "non", "-o", "new")
    assert (
        done.returncode == 2
        and "p2x2" in done.stderr
        and "mine.non, mine: this file is in" in done.stderr
    )
    assert sorted(os.listdir("new")) == ["Twin.non", "made", "mine.non", "twin-2.non", "up.non"]
    assert Path("new/mine.non").read_text() == "mine"


@pytest.mark.parametrize(
    "words",
    [
        ["solve", "--svg"],
        ["steps", "--html"],
        ["explain", "-o"],
        ["explain", "--svg"],
        ["batch", "-o"],
        ["batch", "-o", "results.jsonl", "--csv"],
    ],
)
def test_one_file_is_not_given_a_folders_name(words):
    done = call(words[0], save("a.json", HEART), *words[1:], "made/")
    assert done.returncode == 2 and "made/: this names a folder" in done.stderr
    assert os.listdir() == ["a.json"] and not done.stdout


def test_a_puzzle_that_a_format_cannot_hold_costs_only_itself():
    others = [HEART, pencilsat.example("hitori-4x4")]
    unfit = HEART.replace(name="given", grid=["#" + "?" * (HEART.width - 1)] * HEART.height)
    save("a.jsonl", others[0], unfit.replace(expect=None), others[1])
    done = call("convert", "a.jsonl", "--to", "puzzlink", "-o", "b.txt")
    assert done.returncode == 2 and "a.jsonl, given: " in done.stderr
    assert [each.kind for each in pencilsat.load_all("b.txt")] == ["nonogram", "hitori"]


# ---- CSV


def test_no_control_character_reaches_a_csv_file():
    puzzle = SNAKE.replace(name="=é\x1b[2J\0\r\n\t\x9b\u202e\u3000")
    pencilsat.encode_all(puzzle, "out")
    call("batch", save("a.json", puzzle), "-o", "results.jsonl", "--csv", "rows.csv")
    formula = pencilsat.encode(SNAKE)
    Path("table.csv").write_text(
        formula.table()._replace(columns=["name"], rows=[[puzzle.name]]).csv(), "utf-8"
    )
    for path in ("out/manifest.csv", "rows.csv", "table.csv"):
        assert lines_of(path)[0]["name"] == r"'=é\x1b[2J\x00\r\n\t\x9b\u202e" + "\u3000"
