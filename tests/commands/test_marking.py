"""A teacher's job: many answers, many CNFs, encoders as programs, and data for MiniZinc."""

import csv
import json
import subprocess
import sys
from itertools import product
from pathlib import Path

import features
import pytest
from cases import every_case, generated
from features import by_feature
from plain import brute_force
from strategies import for_samples
from support import amounts, call, json_lines, need, run, save

import pencilsat
from pencilsat import Nonogram

TWO = Nonogram(rows=[[1], [1]], cols=[[1], [1]], name="two")
NONE = Nonogram(rows=[[2], []], cols=[[2], []], name="none")
WIDE = Nonogram(rows=[[2], [1]], cols=[[2], [1], []], name="wide")


def marks(puzzle, texts, **options):
    for name, text in texts.items():
        Path(name).write_text(text, "utf-8")
    return {x.file: x for x in pencilsat.check(puzzle, list(texts), **options)}


def test_a_class_is_marked_and_one_unreadable_answer_costs_no_other():
    Path("class").mkdir()
    texts = {"=ann": "#.\n.#\n", "bob": "##\n..\n", "cy": "#q\n", "di": "UNSAT\n", "ed": "#?\n??\n"}
    for name, text in texts.items():
        Path("class", name).write_text(text)
    path, verdicts = save("class/p.json", TWO), ["right", "wrong", "unreadable", "wrong", "wrong"]
    for _ in range(2):  # neither the puzzle nor the table is an answer
        done = run("check", path, "--json", "class", "--csv", "class/marks.csv")
        assert done.returncode == 2 and [x["verdict"] for x in json_lines(done.stdout)] == verdicts
    assert (
        "1 right, 3 wrong, 1 unreadable"
        in call("check", path, "class/=ann", *[f"class/{x}" for x in list(texts)[1:]]).stdout
    )
    Path("=a\x1b").write_text(texts["bob"])
    assert call("check", path, "=a\x1b", "--csv", "m.csv").returncode == 1
    with open("m.csv", newline="") as table:
        (row,) = csv.DictReader(table)
    assert (row["file"], row["verdict"]) == ("'=a\\x1b", "wrong") and "row 1" in row["why"]
    assert [call("check", path, f"class/{x}").returncode for x in ("ed", "di")] == [0, 1]


@pytest.mark.parametrize(
    "text",
    [
        "UNSAT",
        "c a solver's remark\ns UNSATISFIABLE\n",
        "unsat\n",
        "=====UNSATISFIABLE=====\n",
        "Solving...\nUNSATISFIABLE\n\nModels       : 0\n",
        '{"type": "status", "status": "UNSATISFIABLE"}',
        "No solution.\r\n",
        "status: INFEASIBLE\n",
        "Model is infeasible\n",
    ],
)
@pytest.mark.parametrize("wants_all", [False, True])
def test_an_answer_may_say_that_there_is_no_solution(text, wants_all):
    verdicts = [marks(x, {"a": text}, all=wants_all)["a"].verdict for x in (NONE, TWO)]
    assert verdicts == ["right", "wrong"]


def test_a_title_as_long_as_a_row_is_no_row():
    puzzle = pencilsat.from_dict({"kind": "masyu", "pearls": ["b....", ".b...", "....."]})
    assert marks(puzzle, {"a": "p (masyu, 3x5)\nno solution\n"})["a"].verdict == "right"


def test_giving_up_does_not_say_that_there_is_no_solution():
    texts = {"a": "s UNKNOWN\n", "b": "no solution found before the time ran out\n", "c": "\n"}
    for wants_all in (False, True):
        assert {x.verdict for x in marks(NONE, texts, all=wants_all).values()} == {"unreadable"}


def test_a_list_has_every_solution_once():
    a, b, bad = "#.\n.#\n", ".#\n#.\n", "##\n##\n"
    texts = {
        "all": f"{a}\n{b}\nUNSAT\n",
        "mixed": f"{a}\n{bad}\n{a}\n{a}",
        "cut": f"{a}\n{b}\n#.\n",
    }
    found = marks(
        TWO, texts | {"minizinc": f"{a}----------\n{b}----------\n==========\n"}, all=True
    )
    assert [x[1:2] + x[3:] for x in found.values()] == [
        ("right", 0, 0, 0),
        ("wrong", 1, 1, 2),
        ("unreadable", None, None, None),
        ("right", 0, 0, 0),
    ]
    assert found["cut"].why.startswith("line 7:")


@pytest.mark.parametrize("form", ["x = [{}, {}];", "[{}, {}]", "[| {}\n | {}\n |]"])
def test_a_list_of_minizincs_arrays(form):
    grids = [form.format(*rows) for rows in (("1, 0", "0, 1"), ("0, 1", "1, 0"))]
    text = "\n----------\n".join([*grids, "==========\n"])
    assert marks(TWO, {"a": text}, all=True)["a"].verdict == "right"


def test_a_table_that_the_teacher_added_to_is_kept():
    Path("a").write_text("UNSAT")
    words = "check", save("p.json", NONE), "a", "--csv", "m.csv"
    assert [call(*words, *more).returncode for more in ([], ["--all"], [])] == [0, 0, 0]
    Path("m.csv").write_text(mine := "file,verdict,why,points\na,right,,7\n")
    assert "is in the way" in call(*words).stderr and Path("m.csv").read_text() == mine


def test_a_broken_link_among_the_answers_is_unreadable():
    Path("class").mkdir()
    Path("class/a").write_text("UNSAT")
    Path("class/b").symlink_to("gone")
    assert [x.verdict for x in pencilsat.check(NONE, "class")] == ["right", "unreadable"]


@every_case
@amounts("examples", 3, 25)
@by_feature(case=features.layouts)
def test_what_solve_lists_is_a_right_list(case, examples):
    @for_samples(case, examples)
    def _(puzzle):
        if len(solutions := brute_force(puzzle)) < 30:
            path = save("p.json", puzzle)
            forms = ([], ["--json"], ["--print", "grid"])[: 3 if solutions else 2]
            texts = {str(i): call("solve", path, "--all", *x).stdout for i, x in enumerate(forms)}
            for mark in marks(puzzle, texts, all=True).values():
                assert mark.verdict == "right", (mark, texts[mark.file])


# ---- CNFs


def renumbered(puzzle, ours_to_theirs):
    cells = len(ours_to_theirs)
    new = lambda x: (ours_to_theirs[abs(x) - 1] if abs(x) <= cells else abs(x)) * (x // abs(x))  # noqa: E731
    return [list(map(new, clause)) for clause in pencilsat.encode(puzzle).clauses]


def dimacs(name, clauses):
    Path(name).write_text("".join(" ".join(map(str, [*x, 0])) + "\n" for x in clauses))
    return name


def test_many_cnfs_and_their_numberings():
    Path("class").mkdir()
    by_columns, plain = [1, 3, 5, 2, 4, 6], range(1, 7)
    maps = [plain, by_columns, [-x for x in plain], [-x for x in by_columns]]
    for name, each in zip("abcd", maps):
        dimacs(f"class/{name}.cnf", renumbered(WIDE, each))
    dimacs("class/e.cnf", [[1, 2]])
    Path("class/f.cnf").write_text("1 x 0\n")
    done = run("audit", path := save("p.json", WIDE), "class", "--json", "--csv", "m.csv")
    lines = json_lines(done.stdout)
    assert done.returncode == 2 and len(Path("m.csv").read_text().splitlines()) == 7
    assert [x["verdict"] for x in lines] == ["right", *["wrong"] * 4, "unreadable"]
    suggested = [x["suggested_map"] for x in lines[:5]]
    assert suggested == [None, "columns", "negated", "columns,negated", None]
    assert "use --map columns" in call("audit", path, "class/b.cnf").stdout
    assert call("audit", path, "--map", "columns,negated", "class/d.cnf").returncode == 0


@pytest.mark.parametrize(
    "line", ["x_{r}_{c} {v}", "{v} x_{r}_{c}", "r{r}c{c}={v}", "cell({r},{c}) -> {v}"]
)
@pytest.mark.parametrize("first", [0, 1])
def test_a_map_may_name_its_cells(line, first):
    numbers = dict(zip(product(range(2), range(3)), [6, 2, 4, 1, 3, 5]))
    lines = [line.format(r=r + first, c=c + first, v=v) for (r, c), v in numbers.items()]
    Path("map.txt").write_text("\n".join(lines[::-1]))
    assert pencilsat.audit(WIDE, renumbered(WIDE, list(numbers.values())), "map.txt")


def test_a_map_may_name_a_cells_digits():
    puzzle, theirs = generated("sudoku", 4, 4), list(range(64, 0, -1))
    names = (f"x_{r}_{c}_{d}" for r, c, d in product(range(1, 5), repeat=3))
    Path("map.json").write_text(json.dumps(dict(zip(names, theirs))))
    assert pencilsat.audit(puzzle, renumbered(puzzle, theirs), "map.json")


# ---- Programs

APART = """
import itertools, json, sys, time
numbers = json.load(sys.stdin)["numbers"]
height, width = len(numbers), len(numbers[0])
{}
"""


def program(body, name="mine.py"):
    Path(name).write_text(APART.format(body))
    return f"{sys.executable} -S {name}"


@pytest.mark.full
def test_a_program_is_tried_as_a_function_is():
    ours = f"{sys.executable} -m pencilsat encode -"
    flags = ("--program", ours, "--program", f"{ours} --connectivity lazy", "--json")
    right, lazy = json_lines(run("audit", "hitori", *flags, "--tries", "6").stdout)
    assert (right["verdict"], right["tried"], lazy["verdict"]) == ("right", 6, "wrong")
    function = lambda puzzle: pencilsat.encode(puzzle, connectivity="lazy")  # noqa: E731
    assert lazy["puzzle"] == pencilsat.audit("hitori", function, tries=6).puzzle.to_dict()


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (
            "sys.exit(77 if width < 3 else 'out of cheese')",
            2,
            "exited with status 1: out of cheese",
        ),
        ("print('hello')", 2, "line 1: 'hello' is no literal"),
        ("sys.exit(77)", 2, "status 77 for every puzzle"),
        ("while True: print('1 2 3 0' * 9999)", 2, "more than 64 MiB"),
        ("time.sleep(60)", 3, "the time ran out"),
        ("print('p cnf 1 0')", 1, "The smallest puzzle found to fail is this"),
    ],
)
@by_feature(body=features.any_one, words=features.any_one)
def test_a_program_that_fails_is_reported_with_its_puzzle(body, status, words):
    limit = "1" if status == 3 else "60"
    done = run("audit", "hitori", "--program", program(body), "--timeout", limit, "--tries", "40")
    assert done.returncode == status and words in done.stdout + done.stderr
    assert "77)" in body or '"kind": "hitori"' in done.stdout + done.stderr


def test_a_program_gets_no_shell():
    done = call("audit", "hitori", "--program", program("sys.exit(3)") + " ; touch $HOME x > y")
    assert done.returncode == 2 and not Path("x").exists() and not Path("y").exists()


def test_the_small_puzzles_are_handed_out():
    assert call("audit", "sudoku", "--puzzles", "out", "--tries", "12").returncode == 0
    sides = [pencilsat.load(path).width for path in sorted(Path("out").iterdir())]
    assert len(sides) == 12 and sides == sorted(sides) and {4, 6, 9} <= {*sides}


# ---- MiniZinc data


@every_case
@by_feature(case=features.layouts)
def test_minizinc_data_reads_back(case):
    @for_samples(case, 10)
    def _(puzzle):
        text = pencilsat.dumps(puzzle, "dzn")
        assert pencilsat.loads(text).to_dict(bare=True) == puzzle.to_dict(bare=True)


def test_changed_data_are_not_read_from_the_comment():
    text = pencilsat.dumps(pencilsat.Slitherlink(numbers=[[3, 3]]), "dzn")
    with pytest.raises(pencilsat.InputError, match="the data differ"):
        pencilsat.loads(text.replace("  3, 3", "  3, 2"))
    for puzzle in (pencilsat.example("heart"), pencilsat.example("battleships-10x10")):
        data = pencilsat.dumps(puzzle, "dzn").partition("\n")[2]
        assert pencilsat.solve(pencilsat.loads(data)).solutions[0].rows in [
            x.rows for x in pencilsat.solve(puzzle).solutions
        ]


def test_a_students_model_solves_the_data():
    need(program="minizinc")
    Path("sudoku.mzn").write_text("""
        int: height; int: width; array[1..height, 1..width] of int: grid;
        array[1..4, 1..4] of var 1..4: x;
        constraint forall(r, c in 1..4 where grid[r, c] > 0)(x[r, c] = grid[r, c]);
        constraint forall(r, c, y, z in 1..4 where (r != y \\/ c != z) /\\ (r = y \\/ c = z \\/
          ((r + 1) div 2 = (y + 1) div 2 /\\ (c + 1) div 2 = (z + 1) div 2)))(x[r, c] != x[y, z]);
    """)
    puzzle = generated("sudoku", 4, 4).replace(name="s")
    assert call("convert", save("p.json", puzzle), "--to", "dzn", "-o", "data/").returncode == 0
    command = ["minizinc", "--solver", "gecode", "-a", "sudoku.mzn", "data/s.dzn"]
    answer = subprocess.run(command, capture_output=True, text=True).stdout
    assert marks(puzzle, {"a": answer}, all=True)["a"].verdict == "right"
