"""Each target's file, solved alone by its own program, has exactly the puzzle's solutions."""

import re
import subprocess
import sys
from pathlib import Path

import features
import pytest
from cases import declared, every_case, generated
from corners import CASES
from features import by_feature
from plain import brute_force, form_of
from strategies import samples
from support import amounts, call, grids, json_lines, models_of, need, save

import pencilsat

NASTY = '*/ %* "\\ |\n;\r) \x1b é'


def printed(*command):
    return subprocess.run(command, capture_output=True, text=True, timeout=300).stdout


def by_clasp(path):
    output = printed("clasp", "-n0", "-q0", "--parse-ext", "--project", path)
    assert re.search(r"^s (UN)?SATISFIABLE", output, re.MULTILINE), output
    return [re.findall(r" x(\d+)", part) for part in output.split("c Answer:")[1:]]


def by_clingo(path):
    output = printed(sys.executable, "-m", "clingo", "0", "--project", path)
    assert "SATISFIABLE" in output, output
    return [re.findall(r"x\((\d+)\)", part) for part in output.split("Answer:")[1:]]


def by_minizinc(path):
    output = printed("minizinc", "--solver", "gecode", "-a", path)
    assert "==========" in output or "=====UNSATISFIABLE" in output, output
    arrays = [array.split(", ") for array in re.findall(r"x = \[(.*)\]", output)]
    return [[n for n, value in enumerate(array, 1) if value == "true"] for array in arrays]


def by_smt(*command):
    """One conversation with the program, in which each model is blocked in turn."""

    def models(path):
        script, question = Path(path).read_text().split("(check-sat)")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        found = []
        with subprocess.Popen(command, **pipes) as solver:

            def ask(text):
                print(text, '(echo "over")', file=solver.stdin, flush=True)
                lines = iter(solver.stdout.readline, "")
                return "".join(iter(lambda: next(lines).strip('"\n'), "over"))

            while (verdict := ask(script + "(check-sat)")) == "sat":
                values = re.findall(r"x(\d+) (true|false)", ask(question))
                found.append([n for n, value in values if value == "true"])
                same = " ".join(f"(= x{n} {value})" for n, value in values)
                script = f"(assert (not (and true {same})))"
        assert verdict == "unsat"
        return found

    return models


Z3 = str(Path(sys.executable).with_name("z3"))
CVC5 = ("cvc5", "--lang=smt2", "--incremental", "--strict-parsing")
PROGRAMS = {
    "clasp": ("opb", by_clasp, {"program": "clasp"}),
    "clingo": ("lp", by_clingo, {"module": "clingo"}),
    "minizinc": ("mzn", by_minizinc, {"program": "minizinc"}),
    "z3": ("smt2", by_smt(Z3, "-in"), {"module": "z3"}),
    "cvc5": ("smt2", by_smt(*CVC5), {"program": "cvc5"}),
}


def solutions_by(program, puzzle, names=False, **options):
    to, models, needs = PROGRAMS[program]
    need(**needs)
    pencilsat.encode(puzzle, to=to, **options).write(f"a.{to}", names)
    found = [form_of(puzzle).decoded(set(map(int, true))) for true in models(f"a.{to}")]
    assert len(set(found)) == len(found)
    return set(found)


@amounts("step", 20, 1)
@every_case
@pytest.mark.parametrize("program", PROGRAMS)
@by_feature(case=features.constraints, large_too=True)
def test_seeded_puzzles(program, case, step):
    """The programs take turns with the samples, and each gets the boards that were picked."""
    drawn = samples(case, 40 if step > 1 else 100)[list(PROGRAMS).index(program) % step :: step]
    for puzzle in dict.fromkeys([*declared(case, "BOARDS"), *drawn]):
        if (program, case) == ("minizinc", "fillomino") and puzzle.height * puzzle.width > 4:
            continue  # Gecode learns no clauses, and gets lost in the sums of the regions' sizes
        assert solutions_by(program, puzzle) == brute_force(puzzle), puzzle


@pytest.mark.parametrize(
    "name", ["pCycle", "p5x5_two", "pinwheel", "battleships-10x10", "hitori-4x4"]
)
@pytest.mark.parametrize("program", PROGRAMS)
def test_classics_with_names_a_seed_and_a_nasty_title(program, name):
    puzzle = pencilsat.example(name).replace(name=NASTY)
    assert solutions_by(program, puzzle, True, seed=1) == grids(pencilsat.solve(puzzle))


TIGHT = [
    "runs with no room for a gap",
    "a ring beside the snake is no part of it",
    "a ring walls in its centre",
]


@pytest.mark.parametrize(
    "names", [TIGHT, pytest.param(CASES, marks=pytest.mark.full)], ids=["some", "all"]
)
@pytest.mark.parametrize("program", PROGRAMS)
def test_corner_cases(program, names):
    for name in names:
        puzzle, count = CASES[name]
        assert len(solutions_by(program, puzzle)) == count, name


@pytest.mark.parametrize("program", PROGRAMS)
def test_side_constraints_of_every_type_and_presolve(program):
    def constraints(model):
        model.count(NASTY, [1, -2, 3, 5], 2, 3, when=(4, -6))
        model.count("nothing", [], 0, 0)
        model.runs("top", model.filled.line("row", 0), (1,), when=(-6,))
        model.runs("bottom", model.filled.line("row", 1)[1:], (1,))
        model.connected("water", filled=False)

    sea = pencilsat.Battleships(fleet=[1, 1], rows=[None] * 3, cols=[None, None, None, 0])
    expected = grids(pencilsat.solve(sea, constraints=constraints))
    assert expected == solutions_by(program, sea, True, constraints=constraints, presolve=True)
    empty = pencilsat.Nonogram(rows=[[]], cols=[[]])
    assert solutions_by(program, empty, constraints=lambda m: m.connected("none", True)) == {(".",)}


@pytest.mark.parametrize(
    ("to", "name", "terms"),
    [
        ("opb", "p7x7", "+1 x7 = 4 ;"),
        ("lp", "p7x7", "reached(K,W) :- reached(K,V)"),
        ("lp", "p7x7", ":- not 4 { x(1); x(2);"),
        ("mzn", "p7x7", "constraint connected_cells(x);"),
        ("mzn", "heart", "regular([1 + x[1]"),
        ("smt2", "heart", "(declare-const start_1_1 Int)"),
    ],
)
def test_the_extension_picks_the_language_and_its_own_terms(to, name, terms):
    assert call("encode", save("a.json", pencilsat.example(name)), "-o", f"a.{to}").returncode == 0
    pencilsat.encode(pencilsat.example(name)).write(f"b.{to}")
    assert terms in Path(f"a.{to}").read_text() == Path(f"b.{to}").read_text()


def test_an_unknown_extension_gives_dimacs_and_so_can_any_formula():
    puzzle = pencilsat.example("p5x5_two")
    done = call("encode", save("a.json", puzzle), "-o", "a.mine")
    assert done.returncode == 0 and "\np cnf" in Path("a.mine").read_text()
    assert models_of(pencilsat.encode(puzzle, to="lp").dimacs(), 5, 5) == grids(
        pencilsat.solve(puzzle)
    )
    assert "unknown target 'tex'" in call("encode", "a.json", "--to", "tex").stderr


CLINGO = (sys.executable, "-m", "clingo")
COMMANDS = [
    ("clasp", ("clasp",)),
    ("clingo", CLINGO),
    ("clingo", (*CLINGO, "--outf=2")),
    ("clingo", (*CLINGO, "-V0")),
    ("minizinc", ("minizinc", "--solver", "gecode")),
    ("minizinc", ("minizinc", "--solver", "gecode", "--output-mode", "json")),
    ("z3", (Z3,)),
    ("cvc5", ("cvc5",)),
]


@pytest.mark.parametrize(("program", "command"), COMMANDS)
def test_decode_reads_each_programs_output(program, command):
    to, _, needs = PROGRAMS[program]
    need(**needs)
    good = pencilsat.example("p4x4").replace(name=NASTY)
    for puzzle, status in ((good.replace(rows=[4, 4, 4, 4]), 1), (good, 0)):
        pencilsat.encode(puzzle).write(f"a.{to}")
        Path("a.out").write_text(printed(*command, f"a.{to}"))
        done = call("decode", f"a.{to}", "a.out", "--json")
        assert done.returncode == status, done.stderr
    (line,) = json_lines(done.stdout)
    assert (line["name"], line["solutions"]) == (
        NASTY,
        pencilsat.solve(good).to_dict()["solutions"],
    )


@every_case
@pytest.mark.parametrize(
    ("to", "program", "needs"),
    [
        ("dimacs", ("cadical",), {"program": "cadical"}),
        ("opb", ("clasp",), {"program": "clasp"}),
        ("smt2", ("cvc5",), {"program": "cvc5"}),
        ("lp", CLINGO, {"module": "clingo"}),
        ("mzn", ("minizinc", "--solver", "gecode"), {"program": "minizinc"}),
    ],
    ids=["dimacs", "opb", "smt2", "lp", "mzn"],
)
@by_feature(case=features.layouts)
def test_decode_gives_the_rows_back_from_the_files_alone(command, case, to, program, needs):
    need(**needs)
    puzzle, name = generated(case, 3, 4), "a.cnf" if to == "dimacs" else f"a.{to}"
    assert command("encode", save("a.json", puzzle), "-o", name, "--names")[0] == 0
    Path("a.out").write_text(printed(*program, name))
    status, said = command("decode", name, "a.out", "--json")
    assert status == 0 and {tuple(x) for x in json_lines(said)[0]["solutions"]} == brute_force(
        puzzle
    )


@pytest.mark.parametrize(
    ("to", "output", "outcome"),
    [
        ("opb", "s UNKNOWN\n", None),
        ("opb", "s SATISFIABLE\nv x1 x2\n", "cut short"),
        ("opb", "v x1 x2 -x3 -x4\nv -x1 x2 -x3 x4\ns SATISFIABLE\n", "more than one"),
        ("smt2", "unknown\n", None),
        ("smt2", "sat\n", "cut short"),
        ("smt2", '(error "line 1")\n', "expected a solver's"),
        ("smt2", "sat\n(" + "".join(f"(define-fun x{n} () Bool\n {str(n < 3).lower()})" for n in range(1, 5)) + ")", True),
        ("lp", "UNKNOWN\n", None),
        ("lp", "SATISFIABLE\n\nModels : 1\n", "no answer"),
        ("lp", "Answer: 1\nx(1)\nAnswer: 2\nx(2)\nSATISFIABLE\n", "more than one"),
        ("lp", "Answer: 1\nx(1) x(", "expected a solver's"),
        ("mzn", "=====UNKNOWN=====\n", None),
        ("mzn", "=====ERROR=====\n", "expected a solver's"),
        ("mzn", "x = array1d(1..4, [true, true, false, false]);\r\n----------\r\n", True),
    ],
)  # fmt: skip
def test_an_output_without_one_whole_model_is_no_answer(to, output, outcome):
    formula = pencilsat.encode(pencilsat.example("p2x2"), to=to)
    Path("a.out").write_text(output)
    if isinstance(outcome, str):
        with pytest.raises(pencilsat.InputError, match=f"a.out.*{outcome}"):
            pencilsat.decode(formula, "a.out")
    else:
        decoded = pencilsat.decode(formula, "a.out")
        assert decoded.satisfiable is outcome and bool(decoded.solution) == bool(outcome)


@pytest.mark.parametrize("program", PROGRAMS)
def test_each_piece_may_reach_any_anchor(program):
    puzzle = pencilsat.Slant(numbers=["...."] * 3)
    assert solutions_by(program, puzzle) == brute_force(puzzle)
