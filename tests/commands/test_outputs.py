"""Outputs are what their names say, and finished work is never lost."""

import gzip
import json
import lzma
import os
import signal
import subprocess
from pathlib import Path

import pytest
from support import (
    FAULTS,
    call,
    cpu_seconds,
    json_lines,
    limited,
    linux_only,
    need,
    run,
    save,
    start,
    wait_for,
)

import pencilsat

HITORI = "puzz.link/p?hitori/4/4/1114142333214213"


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize(
    ("kind", "flags", "start"),
    [
        ("nonogram", "-o x.non", "width 5"),
        ("nonogram", "-o x.XML --count 2", "<?xml"),
        ("snake", "-o x.pl --count 2", "puzzle("),
        ("hitori", "-o x.singles", "5\n"),
        ("hitori", "-o x.txt --to puzzlink", "https://"),
        ("nonogram", "-o x.txt", '{"kind"'),
        ("nonogram", "-o x.mine", '{"kind"'),
        ("nonogram", "-o x.json --count 2", '{"kind"'),
        ("nonogram", "-o x.non --to json", '{"kind"'),
    ],
)
def test_generate_obeys_the_extension_unless_to_says_otherwise(kind, flags, start):
    assert call("generate", kind, "--size", "5", "--seed", "1", *flags.split()).returncode == 0
    name = flags.split()[1]
    assert Path(name).read_text().startswith(start)
    first = pencilsat.load_all(name)[0].to_dict(bare=True)
    assert first == pencilsat.generate(kind, 5, 5, 1).to_dict(bare=True)


def test_convert_and_explain_obey_the_extension():
    assert call("convert", HITORI, "-o", "a.singles").returncode == 0
    assert (
        call("explain", save("heart.json", pencilsat.example("heart")), "-o", "b.non").returncode
        == 0
    )
    assert (
        Path("a.singles").read_text().startswith("4\n") and "\nrows\n" in Path("b.non").read_text()
    )
    assert "--to" in call("convert", HITORI, "-o", "a.txt").stderr


@pytest.mark.parametrize(("name", "library"), [("a.non.gz", gzip), ("a.non.xz", lzma)])
def test_a_compressed_output_is_compressed_and_repeatable(name, library):
    command = ("generate", "nonogram", "--size", "5", "--seed", "1", "-o")
    call(*command, name)
    call(*command, f"other-{name}")
    assert library.decompress(Path(name).read_bytes()).startswith(b"width 5")
    assert Path(name).read_bytes() == Path(f"other-{name}").read_bytes()


@pytest.mark.parametrize(
    "command",
    [
        f"solve {HITORI} --svg x.pdf",
        f"explain {HITORI} --svg x.png",
        f"explain {HITORI} -o x.svg",
        f"batch {HITORI} -o x.csv",
        f"batch {HITORI} -o x.jsonl.gz",
        f"batch {HITORI} -o r.jsonl --csv x.xlsx",
        "generate hitori --size 5 -o x.xlsx",
        "generate hitori --size 5 -o x.non",
        "generate hitori --size 5 -o x.singles --count 1000000",
        "generate nonogram --size 5 -o x.nin",
    ],
)
def test_an_extension_that_cannot_be_obeyed_is_refused(command):
    done = call(*command.split())
    assert done.returncode == 2 and not os.listdir()


def test_results_that_already_have_a_misleading_name_still_resume():
    call("batch", HITORI, "-o", "r.jsonl")
    os.rename("r.jsonl", "r.csv")
    assert "done before: 1" in call("batch", HITORI, "-o", "r.csv").stdout


@pytest.mark.parametrize(
    ("command", "warning"),
    [
        ("generate snake --size 4 --seed 1 --seed 2", "--seed takes one value: 1 is dropped for 2"),
        (f"batch {HITORI} -o r.jsonl --solver g4 --solver m22", "g4 is dropped for m22"),
        (f"solve {HITORI} --timeout 5 --timeout 9", "5 is dropped for 9"),
        (f"solve {HITORI} --limit 3 --limit 3 --redundant pair --redundant rings", None),
    ],
)
def test_a_repeated_flag_names_the_value_that_is_dropped(command, warning):
    done = call(*command.split())
    assert done.returncode == 0 and (warning in done.stderr if warning else not done.stderr)


@pytest.mark.parametrize(
    "command", ["encode -o", "convert --to json -o", "solve --svg", "explain -o", "batch -o"]
)
def test_a_read_only_output_is_not_replaced(command):
    name, *flags = command.split()
    Path("kept").touch(0o444)
    done = call(name, HITORI, *flags, "kept")
    assert done.returncode == 2 and "kept: this file is read-only" in done.stderr
    assert contents(".") == {"kept": b""}


def test_a_slow_seed_costs_only_itself():
    Path("sitecustomize.py").write_text(
        "import time\n"
        "from pencilsat import Battleships, extend\n"
        "class Slow(Battleships):\n"
        "    kind = 'slow'\n"
        "    @classmethod\n"
        "    def plant(cls, request):\n"
        "        while request.random.getstate() == SLOW:\n"
        "            pass\n"
        "        return super().plant(request)\n"
        "import random; SLOW = random.Random('slow 9').getstate()\n"
        "extend.KINDS.register('slow', Slow)\n"
    )
    path = os.pathsep.join([os.getcwd(), os.environ.get("PYTHONPATH", "")])
    flags = ["--size", "5", "--seed", "7", "--count", "9", "--timeout", "1", "-o", "a.jsonl"]
    done = run("generate", "slow", *flags, env={"PYTHONPATH": path})
    assert done.returncode == 3 and "seed 9" in done.stderr and "kept 8 of 9" in done.stderr
    names = [line["name"] for line in json_lines(Path("a.jsonl").read_text())]
    assert names == [f"slow-5x5-{seed}" for seed in range(7, 16) if seed != 9]


def test_generate_with_nothing_finished_leaves_the_old_file():
    Path("a.jsonl").write_text("old")
    assert (
        run("generate", "snake", "--size", "30", "--timeout", "0", "-o", "a.jsonl").returncode == 3
    )
    assert Path("a.jsonl").read_text() == "old"


@linux_only
def test_generate_keeps_what_it_finished_before_ctrl_c():
    with start(
        "generate", "hitori", "--size", "8", "--count", "1000000", "-o", "a.jsonl"
    ) as process:
        wait_for(lambda: cpu_seconds(process.pid) > 0.8)
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert process.returncode == 130 and f"kept {len(pencilsat.load_all('a.jsonl')):,} of" in errors


@linux_only
@pytest.mark.parametrize(
    "kibibytes", [100, *(pytest.param(n, marks=pytest.mark.full) for n in (50, 300))]
)
@pytest.mark.full
def test_a_certificate_that_does_not_fit_leaves_the_old_one(kibibytes):
    pencilsat.prove(pencilsat.example("p7x7"), "proof")
    before = contents("proof")
    for folder in ("proof", "new/proof"):
        done = limited("FSIZE", kibibytes, "prove", FAULTS / "snake-13x13.json", "-o", folder)
        assert done.returncode in (2, 4), done.stderr
    assert contents("proof") == before and os.listdir() == ["proof"]


@pytest.mark.parametrize("text", ['{"issuer": "me"}', '{"certificate": 1}', "-----BEGIN"])
def test_only_a_real_certificate_is_replaced(text):
    Path("certificate.json").write_text(text)
    done = call("prove", HITORI, "-o", ".")
    assert done.returncode == 2 and "in the way" in done.stderr
    assert contents(".") == {"certificate.json": text.encode()}


def test_one_read_only_file_keeps_the_whole_certificate():
    pencilsat.prove(pencilsat.example("p7x7"), "proof")
    before = contents("proof")
    os.chmod("proof/solutions.json", 0o444)
    assert call("prove", HITORI, "-o", "proof").returncode == 2 and contents("proof") == before


@pytest.mark.parametrize(
    "command",
    [
        "solve", "solve --print customary", "solve --print grid --stats", "solve --json", "explain",
        "count", "encode", "check", "prove -o proof", "batch -o r.jsonl", "solve --name other",
        "convert --to prolog", "convert --to json", "convert --to non", "solve --solver \x1b[2J",
        "solve --\x1b[2J",
    ],
)  # fmt: skip
def test_control_characters_never_reach_the_terminal(command):
    name, *flags = command.split()
    data = json.loads((FAULTS / "escape-name.json").read_text())
    Path("a\x1b.json").write_text(json.dumps(data | {"expect": {"count": 99}}))
    done = call(name, "a\x1b.json", *flags)
    assert (done.stdout or done.stderr) and not {"\x1b", "\x07"} & {*done.stdout, *done.stderr}


def test_results_print_no_control_characters():
    puzzle = pencilsat.load(FAULTS / "escape-name.json").replace(expect={"count": 99})
    results = pencilsat.solve(puzzle), pencilsat.explain(puzzle), pencilsat.batch(puzzle, "r.jsonl")
    assert all("red" in str(each) and "\x1b" not in str(each) for each in results)


def test_dimacs_asks_a_model_counter_for_the_projected_count():
    need(program="cadical")
    pencilsat.encode(pencilsat.example("p5x5")).write("a.cnf")
    assert "\nc t pmc\nc p show 1 2 3 4 5 0\n" in Path("a.cnf").read_text()
    assert subprocess.run(["cadical", "--strict", "a.cnf"], capture_output=True).returncode == 10
