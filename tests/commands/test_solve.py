"""`solve`, `encode`, `decode`, `check` and the listings, as a user runs them."""

import json
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from features import by_feature
from support import (
    COMMAND,
    call,
    hard_puzzle,
    json_lines,
    linux_only,
    need,
    open_sea,
    run,
    save,
)

import pencilsat

NASTY = '[red]<b>&"\x1b[2J\n1 0\n'
IMPOSSIBLE = pencilsat.Snake(rows=[4], cols=[None] * 3)


def classic(name):
    return save(f"{name}.json", pencilsat.example(name))


def test_version_help_and_listings():
    assert run("--version").stdout == f"pencilsat {pencilsat.__version__}\n"
    assert "examples:" in run("solve", "--help").stdout
    assert run().returncode == 2
    solvers = json.loads(run("solvers", "--json").stdout)
    assert {"name": "kissat404", "available": True}.items() <= solvers[10].items()
    assert "exec:COMMAND" in run("solvers").stdout and "sandwich" in run("encodings").stdout


def test_examples_are_copied_and_overwrite_nothing():
    assert run("examples", "out").returncode == run("examples", "out").returncode == 0
    assert len(list(Path("out").glob("*/*.json"))) == 20
    Path("out/nonogram/heart.json").write_text("mine")
    assert run("examples", "out").returncode == 2
    assert Path("out/nonogram/heart.json").read_text() == "mine"


def test_solve_shows_ten_and_says_that_there_may_be_more():
    done = run("solve", classic("non-unique"))
    assert "solution 10:" in done.stdout and "solution 11:" not in done.stdout
    assert "there may be more" in done.stdout and done.returncode == 0
    assert "exactly 43 solutions" in run("solve", "non-unique.json", "--all").stdout


def test_a_long_list_is_whole_though_few_solutions_are_kept():
    sea = open_sea(6, 3)
    every = [list(solution.rows) for solution in pencilsat.solutions(sea)]
    name = save("a.json", sea.replace(expect={"count": 3920, "solutions": [every[-1]]}))
    done = run("solve", name, "--all", "--json", "--svg", "a.svg")
    (line,) = json_lines(done.stdout)
    assert (line["count"], line["solutions"], done.stderr) == (3920, every, "")
    assert Path("a.svg").read_text() == pencilsat.solve(pencilsat.load(name)).svg()


def test_json_has_the_contract_keys():
    (line,) = json_lines(
        run("solve", "-", "--json", input=Path(classic("p2x2")).read_text()).stdout
    )
    assert line.pop("stats").keys() >= {"encode_time", "solve_time", "clauses", "cuts", "conflicts"}
    assert line == {
        "name": "p2x2",
        "kind": "snake",
        "status": "unique",
        "count": 1,
        "complete": True,
        "stopped": None,
        "solutions": [["##", ".."]],
    }


def test_the_first_exit_status_that_applies_wins():
    good, none, hard = (
        classic("p2x2"),
        save("none.json", IMPOSSIBLE),
        save("hard.json", hard_puzzle()),
    )
    assert run("solve", good, none).returncode == 1
    assert run("solve", none, hard, "--timeout", "0.2").returncode == 3
    done = run("solve", "missing.json", hard, good, "--timeout", "0.5", "--json")
    assert [line["status"] for line in json_lines(done.stdout)] == ["error", "unknown", "unique"]
    assert done.returncode == 2 and "missing.json" in done.stderr


def test_name_picks_one_puzzle():
    many = save("many.jsonl", *pencilsat.examples("snake"))
    assert len(json_lines(run("solve", many, "--name", "p4x4", "--json").stdout)) == 1
    assert "no puzzle is named 'p9'" in run("solve", many, "--name", "p9").stderr
    assert "pick one with --name" in run("encode", many).stderr


def test_pictures_keep_numbers_and_draw_ship_parts():
    assert "|  2  [4]  4   3  |" in run("solve", classic("hitori-4x4")).stdout
    assert "4 | . t . l m r . . . . |" in run("solve", classic("battleships-10x10")).stdout


@linux_only
def test_a_terminal_gets_colour_and_progress_and_text_stays_text():
    import pty

    puzzles = save("p.jsonl", pencilsat.example("p4x4").replace(name=NASTY), hard_puzzle())
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "PYTHONUTF8": "1"}
    command = [*COMMAND, "solve", puzzles, "--timeout", "2"]
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        shown = b""
        with pytest.raises(OSError):
            while True:
                shown += os.read(ours, 4096)
    assert "┗" in shown.decode() and b"0 solutions, 0 cuts" in shown
    assert b"[red]<b>" in shown and b"\x1b[2J" not in shown


def test_svg_is_well_formed_and_marks_differences():
    puzzles = save("p.jsonl", *(p.replace(name=NASTY) for p in pencilsat.examples()))
    assert run("solve", puzzles, "--svg", "p.svg").returncode == 0
    texts = [e.text for e in ElementTree.parse("p.svg").iter() if e.tag.endswith("text")]
    assert sum(text.startswith('[red]<b>&"') for text in texts) == 20
    result = pencilsat.solve(pencilsat.example("p3x3b"))
    assert result.pictures()[0].marked == {(0, 0), (0, 1), (1, 0), (1, 2), (2, 1), (2, 2)}
    for drawn in (result, result.puzzle, result.solutions[0], next(pencilsat.trace(result.puzzle))):
        assert ElementTree.fromstring(drawn._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize(
    "command", ["encode -o", "convert --to json -o", "solve --svg", "explain -o", "batch -o"]
)
def test_the_input_is_never_overwritten(command):
    name, *flags = command.split()
    before = Path(classic("p3x3b")).read_text()
    assert run(name, "p3x3b.json", *flags, "./p3x3b.json").returncode == 2
    assert Path("p3x3b.json").read_text() == before


def test_a_refused_conversion_leaves_the_old_output():
    Path("out.non").write_text("old")
    assert run("convert", classic("p2x2"), "--to", "non", "-o", "out.non").returncode == 2
    assert Path("out.non").read_text() == "old" and len(os.listdir()) == 2
    assert "cannot write" in run("encode", "p2x2.json", "-o", "no/folder.cnf").stderr


@pytest.mark.parametrize("program", ["cadical", "minisat"])
@pytest.mark.parametrize("name", ["p10x10", "hitori-4x4", "heart", "battleships-10x10"])
def test_another_solver_between_encode_and_decode(program, name):
    need(program=program)
    puzzle = pencilsat.example(name).replace(name=NASTY)
    call("encode", save("p.json", puzzle), "-o", "p.cnf")
    if program == "minisat":
        subprocess.run([program, "p.cnf", "p.out"], capture_output=True)
    else:
        Path("p.out").write_bytes(subprocess.run([program, "p.cnf"], capture_output=True).stdout)
    os.remove("p.json")
    (line,) = json_lines(call("decode", "p.cnf", "p.out", "--json").stdout)
    assert line["solutions"] == pencilsat.solve(puzzle).to_dict()["solutions"]
    assert line["name"] == NASTY


def test_dimacs_is_the_same_on_every_run_and_names_its_rules():
    first, second = (run("encode", classic("p7x7"), env={"PYTHONHASHSEED": s}) for s in "12")
    assert first.stdout == second.stdout and not first.stderr
    assert "c rule: connectivity\n" in first.stdout and "presolve\n" not in first.stdout


def test_a_large_hitori_stays_small():
    assert sum(pencilsat.encode(pencilsat.plant("hitori", 100, 100)).sizes().values()) < 400_000


def test_a_relaxation_says_so_and_decode_names_the_disconnection():
    done = run("encode", classic("pCycle"), "--connectivity", "lazy", "-o", "p.cnf")
    assert "relaxation" in done.stderr and "RELAXATION" in Path("p.cnf").read_text()
    model = " ".join(str(v if x == "#" else -v) for v, x in enumerate("###...####.####", 1))
    done = run("decode", "p.cnf", "-", input=f"s SATISFIABLE\nv {model} 0\n")
    assert done.returncode == 1 and "disconnected" in done.stdout and "relaxation" in done.stdout


@pytest.mark.parametrize(
    ("output", "status", "words"),
    [
        ("s UNSATISFIABLE\n", 1, "no solution"),
        ("UNSAT\n", 1, "no solution"),
        ("INDET\n", 3, "gave up"),
        ("c UNKNOWN\n", 3, "gave up"),
        ("SAT\n1 2 0\n", 0, "checked against the rules"),
        ("SAT\n1 -2 0\n", 1, "breaks the rules"),
        ("s SATISFIABLE\nv 1 2\n", 2, "cut short"),
        ("s SATISFIABLE\nv 1 x 0\n", 2, "line 2"),
        ("s SATISFIABLE\nv 1 2 99999 0\n", 2, "variable 99999"),
        ("", 2, "expected a solver's"),
    ],
)
def test_decode_reads_every_kind_of_output(output, status, words):
    pencilsat.encode(pencilsat.example("p2x2")).write("p.cnf")
    done = run("decode", "p.cnf", "-", input=output)
    assert done.returncode == status and words in done.stdout + done.stderr


@pytest.mark.parametrize("style", ["grid", "customary"])
@pytest.mark.parametrize("name", ["p7x7", "hitori-4x4", "bear", "battleships-10x10"])
@by_feature()
def test_check_accepts_what_solve_prints(name, style):
    printed = run("solve", classic(name), "--print", style).stdout
    assert run("check", f"{name}.json", "-", input=printed).returncode == 0


@pytest.mark.parametrize(
    ("name", "answer", "status", "words"),
    [
        ("p2x2", "[[1,1],[0,0]]", 0, "valid"),
        ("p2x2", "My answer\r\n1;1\r\n0;0\r\n", 0, "valid"),
        ("p2x2", '["##", ".."]', 0, "valid"),
        ("p2x2", "[[1,2],[0,0]]", 1, "row 1, column 2 is marked"),
        ("p2x2", "##\n#.\n", 1, "given cells"),
        ("p2x2", "##\n...\n", 2, "line 2: row 2 has 3 cells"),
        ("p2x2", "##\n.q\n", 2, "row 2, column 2"),
        (
            "hitori-4x4",
            "4\n\n2 4B 4 3\n1 4 1B 2\n2B 2 1 4\n4 3 2 2B\n\nseed\n# 1 2 3 4",
            0,
            "valid",
        ),
        ("hitori-4x4", "s([[2,0,4,3],[1,4,0,2],[0,2,1,4],[4,3,2,0]]).", 0, "valid"),
        ("hitori-4x4", "2 4B 4 3\n1 4 1B 2\n2B 2 1 4\n4 3 2 2\n", 1, "2 stays unshaded"),
        ("hitori-4x4", "9 4B 4 3\n1 4 1B 2\n2B 2 1 4\n4 3 2 2B\n", 1, "holds 9"),
    ],
)
def test_check_reads_customary_answers(name, answer, status, words):
    done = run("check", classic(name), "-", input=answer)
    assert done.returncode == status and words in done.stdout + done.stderr


def test_check_judges_each_solution_fact():
    Path("a.pl").write_text(
        "solution(good,[2,0],[-1,-1],[[1,1],[0,0]]).\n"
        "solution(ragged,[-1,-1],[-1,-1],[[1,1],[0,0,0]]).\n"
        "solution(three,[-1,-1],[-1,-1],[[1,3],[0,0]]).\n"
        "solution(hints,[-1],[-1,-1],[[1,1],[0,0]]).\n"
        "solution(tally,[1,-1],[-1,-1],[[1,1],[0,0]]).\n"
        "test(N) :- solution(N,_,_,_).\n"
    )
    done = run("check", "a.pl")
    assert done.returncode == 1 and "5 solutions checked, 4 failed" in done.stdout
    for words in ("good (line 1): valid", "row 2 has 3 cells", "column 2 is 3", "not 1"):
        assert words in done.stdout
