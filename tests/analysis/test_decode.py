"""What other programs really take and print, and how much of it `decode` and `verify` read."""

import gzip
import os
import re
import subprocess
import sys
from pathlib import Path
from shutil import which

import pytest
from support import call, grids, limited, linux_only, models_of, need, save

import pencilsat
from pencilsat import InputError

TWO = pencilsat.example("p5x5_two")
ONE = pencilsat.example("p2x2")
NONE = pencilsat.example("p4x4").replace(rows=[4, 4, 4, 4])
#: Its last variables are in no clause.
LOOSE = pencilsat.Snake(rows=[None], cols=[None])
CLINGO = (sys.executable, "-m", "clingo")
MINIZINC = ("minizinc", "--solver", "gecode")


def printed(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout


def decoded(formula, output):
    Path("a.out").write_text(output)
    return pencilsat.decode(formula, "a.out")


def systems(program):
    """The system's program. The z3 extra puts a later one before it."""
    need(program=program)
    return which(program, path=os.defpath) or which(program)


# ---- Strict files


@pytest.mark.parametrize("flags", [(), ("--names",), ("--names", "--seed", 1)])
def test_strict_dimacs_has_no_comment_after_the_p_line(flags):
    call("encode", save("in/a.json", TWO), "--strict", "-o", "a.cnf", *flags)
    call("encode", "in", "--strict", "-o", "out", *flags)
    text = Path("a.cnf").read_text()
    assert "c" not in text.partition("\np cnf")[2] and text == Path("out/p5x5_two.cnf").read_text()
    assert models_of(text, 5, 5) == grids(pencilsat.solve(TWO))
    assert decoded("a.cnf", "s UNSATISFIABLE\n").puzzle.name == TWO.name


@pytest.mark.parametrize("case", ["p7x7", "heart", "hitori-4x4", "battleships-10x10"])
def test_strict_opb_has_the_competitions_first_line(case):
    pencilsat.encode(pencilsat.example(case), strict=True).write("a.opb")
    first, *lines = Path("a.opb").read_text().splitlines()
    rows = [line.split() for line in lines if line[0] != "*"]
    largest = max(sum(abs(int(x)) for x in (*row[:-3:2], row[-2])) for row in rows)
    sizes = len(rows), sum("=" in row for row in rows), len(f"{largest:b}")
    fields = r"\* #variable= \d+ #constraint= (\d+) #equal= (\d+) intsize= (\d+)"
    assert tuple(map(int, re.fullmatch(fields, first).groups())) == sizes
    with pytest.raises(InputError, match="the formula ends at"):
        decoded("a.opb", "s SATISFIABLE\nv " + " ".join(f"x{n}" for n in range(1, 20000)))


@pytest.mark.parametrize(("name", "jar"), [("a.cnf", "core"), ("a.opb", "pb")])
def test_sat4j_solves_a_strict_file(name, jar):
    need(program="java")
    folder = Path(systems("sat4j")).resolve().parent
    pencilsat.encode(TWO, strict=True).write(name, names=True)
    assert decoded(name, printed("java", "-jar", folder / f"org.sat4j.{jar}.jar", name)).solution


# ---- A model with no final 0


@pytest.mark.parametrize("puzzle", [TWO, NONE, LOOSE, pencilsat.Hitori(numbers=[[1, 2], [2, 1]])])
def test_the_systems_z3_as_a_dimacs_solver(puzzle):
    z3, expected = systems("z3"), grids(pencilsat.solve(puzzle))
    pencilsat.encode(puzzle).write("a.cnf")
    answer = decoded("a.cnf", printed(z3, "-dimacs", "a.cnf"))
    assert answer.solution.rows in expected if expected else answer.satisfiable is False
    assert grids(pencilsat.solve(puzzle, solver=f"exec:{z3} -dimacs")) == expected


def test_a_model_with_no_final_0_needs_every_variable():
    pencilsat.encode(ONE).write("a.cnf")
    whole = "s SATISFIABLE\nv 1 2 -3 -4 -5 -6 -7 8 -9 -10 -11 -12 -13 -14 -15 -16"
    assert decoded("a.cnf", whole + " \n").solution
    for output in (whole[:end] + " \n" for end in range(len(whole))):
        with pytest.raises(InputError, match=r"a\.out"):
            decoded("a.cnf", output)
    with pytest.raises(InputError, match="cut short"):
        decoded("a.cnf", whole.replace(" -5", ""))


def test_a_program_that_cuts_its_model_short_gives_no_solution():
    Path("cut.py").write_text("print('s SATISFIABLE\\nv 1 2 ')")
    with pytest.raises(pencilsat.BackendError, match="cut short"):
        pencilsat.solve(ONE, solver=f"exec:{sys.executable} cut.py")


# ---- Output modes

QUICK, SLOW = (), pytest.mark.full
MODES = [
    (QUICK, "lp", (*CLINGO, "--outf=1")),
    (QUICK, "lp", (*CLINGO, r"--out-ifs=\n")),
    (SLOW, "lp", (*CLINGO, "--outf=1", "-V0")),
    (SLOW, "lp", (*CLINGO, "--outf=1", r"--out-ifs=\n", "--stats")),
    (SLOW, "lp", (*CLINGO, "-V0", r"--out-ifs=\n")),
    (SLOW, "lp", (*CLINGO, "-V3", "--out-ifs=,")),
    (SLOW, "lp", (*CLINGO, "--out-atomf=holds(%0).")),
    (SLOW, "lp", (*CLINGO, "0", "--project", "-q1")),
    (QUICK, "mzn", (*MINIZINC, "--json-stream")),
    (SLOW, "mzn", (*MINIZINC, "--json-stream", "--output-mode", "json", "-s", "--output-time")),
    (SLOW, "mzn", (*MINIZINC, "--output-mode", "dzn", "-s", "--output-time")),
    (SLOW, "mzn", (*MINIZINC, "--soln-sep", "")),
    (QUICK, "cnf", ("clasp", "--outf=2")),
    (QUICK, "opb", ("clasp", "--outf=2")),
    (QUICK, "opb", ("clasp", r"--out-ifs=\n")),
]


@pytest.mark.parametrize(("to", "command"), [pytest.param(*x, marks=marks) for marks, *x in MODES])
def test_decode_reads_each_mode_of_output(to, command):
    need(module="clingo") if to == "lp" else need(program=command[0])
    for puzzle in (TWO, NONE, pencilsat.Nonogram(rows=[[]], cols=[[]])):
        pencilsat.encode(puzzle).write(f"a.{to}")
        answer = decoded(f"a.{to}", printed(*command, f"a.{to}"))
        assert answer.satisfiable == bool(answer.solution) == (puzzle is not NONE)


SOLVED = '{"type": "solution", "output": {"dzn": "x = [true, true, false, false];\\n"}}\n'


@pytest.mark.parametrize(
    ("to", "output", "outcome"),
    [
        ("lp", "% Solving...\n% Answer: 1\nANSWER\nx(1). x(2).\n% \n% Models : 1+\n", True),
        ("lp", "ANSWER\nx(1).\nx(2).\n", True),
        ("lp", "Reading from x(3).lp\nAnswer: 1\nx(1)\nx(2)\nSATISFIABLE\n", True),
        ("lp", "INCONSISTENT\n", False),
        ("lp", "% Solving...\nUNKNOWN\n", None),
        ("lp", "ANSWER\n", "cut short"),
        ("lp", "ANSWER\nx(1). x(2).", "cut short"),
        ("lp", "% Solving...\nANSWER\nx(1).\nx(2).\n", "cut short"),
        ("lp", "ANSWER\nx(1).\nANSWER\nx(2).\n", "more than one"),
        ("lp", "x(1)\nx(2)\nx(1)\nSATISFIABLE\n", "more than one"),
        ("lp", "x(1) x(2)\nx(3) x(4)\nSATISFIABLE\n", "more than one"),
        ("lp", "SATISFIABLE\n", "no answer"),
        ("mzn", '{"type": "warning", "message": "x = [true]"}\n' + SOLVED, True),
        ("mzn", SOLVED.replace("}}", ', "raw": "x = [true, true, false, false];"}}'), True),
        ("mzn", '{"type": "status", "status": "UNSATISFIABLE"}\n', False),
        ("mzn", '{"type": "status", "status": "UNKNOWN"}\n', None),
        ("mzn", '{"type": "status", "status": "ERROR"}\n', "expected a solver's"),
        ("mzn", SOLVED * 2, "more than one"),
        ("mzn", SOLVED + SOLVED[:50], "line 2.*cut short"),
        ("opb", "s SATISFIABLE\nv x1 x2 ~x3 ~x4\n", True),
        ("opb", '{"Call": [{"Witnesses": [{"Value": [1, 2, -3, -4]}]}], "Result": "SATISFIABLE"}', True),
        ("dimacs", '{"Call": [{}], "Result": "UNKNOWN"}', None),
        ("dimacs", '{"Call": [{"Witnesses": [{"Value": [1, 2', "whole JSON"),
    ],
)  # fmt: skip
def test_those_modes_without_the_programs(to, output, outcome):
    formula = pencilsat.encode(ONE, to=to)
    if isinstance(outcome, str):
        with pytest.raises(InputError, match=f"a.out.*{outcome}"):
            decoded(formula, output)
    else:
        answer = decoded(formula, output)
        assert answer.satisfiable is outcome and bool(answer.solution) == bool(outcome)


# ---- Sizes


def write_bomb(path, start=b""):
    """A gigabyte in a megabyte."""
    Path(path).write_bytes(gzip.compress(start) + gzip.compress(b"1 2 3 0\n" * 2**17) * 2**10)


@linux_only
def test_decode_reads_only_the_start_of_a_formula():
    write_bomb("a.cnf.gz", pencilsat.encode(ONE).text().encode())
    Path("a.out").write_text("SAT\n1 2 0\n")
    done = limited("DATA", 400_000, "decode", "a.cnf.gz", "a.out")
    assert done.returncode == 0, done.stderr


@linux_only
@pytest.mark.parametrize("model", ["a.gz", "/dev/zero"])
def test_a_huge_model_is_refused(model):
    pencilsat.encode(ONE).write("a.cnf")
    write_bomb("a.gz")
    done = limited("DATA", 400_000, "decode", "a.cnf", model)
    assert done.returncode == 2 and re.search("limit of 8 MiB|not a text file", done.stderr)


@pytest.mark.parametrize(
    ("to", "start", "repeated"),
    [("opb", "s SATISFIABLE", "\n"), ("lp", "SATISFIABLE", "\n"), ("mzn", "-" * 10 + "\n", "x=[")],
)
def test_a_long_output_is_read_in_one_pass(to, start, repeated):
    with pytest.raises(InputError, match=r"cut short|no answer"):
        decoded(pencilsat.encode(ONE, to=to), start + repeated * 200_000)


@pytest.mark.full
def test_a_model_may_be_as_large_as_its_formula_needs():
    def many_variables(model):
        model.require("long", [[model.new() for _ in range(1_200_000)]])

    formula = pencilsat.encode(ONE, constraints=many_variables)
    formula.write("a.cnf", names=True)
    values = "".join(f"v {-n}\n" for n in range(3, formula.variables + 1))
    assert decoded("a.cnf", f"s SATISFIABLE\nv 1 2\n{values}").solution
    assert os.path.getsize("a.cnf") > 2**25 and os.path.getsize("a.out") > 2**23


@pytest.mark.full
def test_encode_writes_no_puzzle_that_decode_would_not_reach():
    pencilsat.encode(ONE.replace(meta={"note": " " * 4_800_000})).write("a.cnf")
    assert decoded("a.cnf", "SAT\n1 2 0\n").solution
    with pytest.raises(InputError, match="with its meta, has over 28 MiB"):
        pencilsat.encode(ONE.replace(meta={"note": " " * 5_000_000})).text()


@pytest.mark.parametrize("name", ["formula.cnf", "proof.drat", "certificate.json"])
def test_verify_unpacks_no_huge_file(name):
    pencilsat.prove(ONE, "proof")
    write_bomb(f"proof/{name}")
    with pytest.raises(InputError, match=f"{name}.*larger than the limit of 32 MiB"):
        pencilsat.verify("proof")
