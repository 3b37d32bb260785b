"""A user's `Kind` from `--plugin` gets every command."""

import json
import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest
from plain import (
    between_centres,
    brute_force,
    cells_with,
    entries,
    form_of,
    groups,
    has_square,
    in_cells,
    is_loop,
    lines,
    neighbours_in,
    pieces,
    segments,
)
from pysat.solvers import Minisat22
from support import ROOT, grids, json_lines, models_in, need, run

import pencilsat
from pencilsat import OptionError, extend

PLUGIN = ("--plugin", ROOT / "tests/plugins/own_kinds.py")

# ---- The plug-in's kinds in plain code


def is_whole(symbol, rows):
    return len(pieces(cells_with(symbol, rows))) < 2


def aqre(data, rows):
    shaded, rooms = cells_with("#", rows), groups(data["rooms"])
    numbers = entries(data["numbers"]).items()
    counts = all(len(shaded & room) == n for at, n in numbers for room in rooms if at in room)
    has_four = any(x * 4 in "".join(line) for line in lines(rows) for x in "#.")
    return counts and not has_four and is_whole("#", rows)


def yin_yang(data, rows):
    return all(is_whole(x, rows) and not has_square(cells_with(x, rows)) for x in "#.")


def park(data, rows):
    water, trees = cells_with("w", rows), cells_with("t", rows)
    counts = all(
        sum(max(abs(r - y), abs(c - x)) == 1 for y, x in water) == n
        for (r, c), n in entries(data["numbers"]).items()
    )
    return counts and is_whole("w", rows) and not any(neighbours_in(trees, x) for x in trees)


def tour(data, rows):
    ends = [end for segment in segments(rows) for end in segment]
    numbers = entries(data["numbers"]).items()
    return all(ends.count((2 * r + 1, 2 * c + 1)) == n for (r, c), n in numbers) and is_loop(rows)


class Own(NamedTuple):
    data: dict
    form: object
    obeys: object


_ = None
OWN = {
    "aqre": Own({"rooms": ["aabb", "acbb", "accc"], "numbers": [[2, _, 1, _], [_] * 4, [_] * 4]}, in_cells(3, 4), aqre),
    "yin-yang": Own({"grid": ["#???", "??.?", "????"]}, in_cells(3, 4), yin_yang),
    "park": Own({"numbers": [[1, _, _], [_, _, 2]], "grid": ["t??", "???"]}, in_cells(2, 3, "wt"), park),
    "tour": Own({"numbers": [[2, _, _, _], [_] * 4]}, between_centres(2, 4), tour),
}  # fmt: skip
every_own_kind = pytest.mark.parametrize("kind", OWN)


@cache
def solutions_of(kind, text=None):
    data, form, obeys = OWN[kind]
    data = json.loads(text) if text else data
    return {rows for rows in form.grids(data.get("grid")) if obeys(data, rows)}


@pytest.fixture
def own(command):
    """Runs the plug-in in this process, and saves a kind's puzzle as `p.json`."""
    assert command("kinds", *PLUGIN)[0] == 0

    def load(kind):
        Path("p.json").write_text(json.dumps({"kind": kind} | OWN[kind].data))
        return pencilsat.load("p.json")

    return load


def listed_in(line):
    return set(map(tuple, line["solutions"]))


def test_kinds_states_a_plug_ins_rules():
    listed = {x["kind"]: x["rules"] for x in json_lines(run("kinds", "--json", *PLUGIN).stdout)}
    assert list(listed) == [*extend.KINDS.built_in, *OWN]
    assert listed["aqre"].startswith("A room's number counts its shaded cells. The shaded cells")


@every_own_kind
def test_the_checker_the_loop_and_dimacs_against_brute_force(own, kind):
    puzzle, form, expected = own(kind), OWN[kind].form, solutions_of(kind)
    assert len(expected) > 2
    assert {rows for rows in form.grids() if not puzzle.check(rows)} == expected
    for connectivity in ("lazy", "lazy-model", "propagator", "tree"):
        result = pencilsat.solve(puzzle, connectivity=connectivity, redundant="none")
        assert grids(result) == expected and (result.stats.cuts or connectivity != "lazy")
    assert models_in(pencilsat.encode(puzzle).dimacs(), form) == expected
    assert pencilsat.loads(pencilsat.dumps(puzzle)).to_dict(bare=True) == puzzle.to_dict(bare=True)


@every_own_kind
def test_in_child_processes(own, command, kind):
    own(kind)
    for flags in (("--solver", "kissat404"), ("--solver", "maplesat", "--jobs", 2)):
        status, said = command("solve", "p.json", "--all", "--json", *flags, *PLUGIN)
        assert status == 0 and listed_in(json_lines(said)[0]) == solutions_of(kind)


@pytest.mark.parametrize("solver", ["default", "kissat404"])
def test_a_batch_in_a_process_of_its_own(solver):
    Path("a.jsonl").write_text("\n".join(json.dumps({"kind": x} | OWN[x].data) for x in OWN))
    flags = ("--solutions", "--limit", 1000, "--jobs", 2, "--solver", solver)
    assert run("batch", "a.jsonl", "-o", "r.jsonl", *flags, *PLUGIN).returncode == 0
    found = {row["kind"]: listed_in(row) for row in json_lines(Path("r.jsonl").read_text())}
    assert found == {kind: solutions_of(kind) for kind in OWN}


@every_own_kind
def test_the_other_commands(own, command, kind):
    need("dratify")
    puzzle, expected = own(kind), solutions_of(kind)
    assert command("count", "p.json", *PLUGIN)[1].split()[0] == str(len(expected))
    assert set(pencilsat.prove(puzzle, "proof").solutions) == expected
    assert command("verify", "proof", *PLUGIN)[0] == 0
    assert pencilsat.audit(puzzle, pencilsat.encode(puzzle)).equivalent

    seen = ({*symbols} for symbols in zip(*map("".join, expected)))
    shared = "".join(x.pop() if len(x) == 1 else "?" for x in seen)
    explanation = pencilsat.explain(puzzle)
    assert "".join(explanation.forced) == "".join(pencilsat.steps(puzzle).grid) == shared
    assert len(grids(pencilsat.solve(explanation.mended))) == 1

    for rows in sorted(expected)[:5]:
        for answer in ("\n".join(rows), puzzle.picture(rows).text()):
            Path("answer.txt").write_text(answer + "\n")
            assert command("check", "p.json", "answer.txt", *PLUGIN)[0] == 0, answer


@every_own_kind
@pytest.mark.parametrize("objective", ["most", "fewest"])
def test_an_optimum_counts_every_symbol(own, kind, objective):
    sizes = {rows: len("".join(rows).replace(".", "")) for rows in solutions_of(kind)}
    best = (max if objective == "most" else min)(sizes.values())
    result = pencilsat.solve(own(kind), objective=objective)
    assert (result.best, grids(result)) == (best, {x for x in sizes if sizes[x] == best})


@pytest.mark.parametrize("kind", ["aqre", "yin-yang", "tour"])
def test_generate(own, command, kind):
    puzzle = own(kind)
    status, said = command(
        "generate", kind, "--size", f"{puzzle.height}x{puzzle.width}", "--seed", 1, *PLUGIN
    )
    assert status == 0 and solutions_of(kind, said) == listed_in(json.loads(said)["expect"])
    assert len(solutions_of(kind, said)) == 1


# ---- A plug-in with the name of a built-in kind

SUDOKU = """
from pencilsat.extend import *

class Mine(Kind):
    kind = "sudoku"
    answer = Shading(Symbol("#", "lit"))
    rules = (EachHas("mine", lambda p: [p.board.cells], lambda *_: 1, SHADED, "one cell is lit"),)

    def write_answer(self, rows):
        return f"mine {rows[0]}\\n"
"""


def test_a_registered_kind_takes_the_place_of_a_built_in_one(command):
    Path("mine.py").write_text(SUDOKU + "KINDS.register('sudoku', Mine)")
    Path("p.json").write_text('{"kind": "sudoku", "size": [1, 3]}')
    Path("one.json").write_text('{"kind": "sudoku", "size": [1, 1]}')

    def said(words):
        status, text = command(*words.split(), "--plugin", "mine.py")
        assert status == 0, text
        return text

    assert {"kind": "sudoku", "rules": "One cell is lit."} in json_lines(said("kinds --json"))
    for solver in ("glucose4", "kissat404"):
        (line,) = json_lines(said(f"solve p.json --all --json --solver {solver}"))
        assert listed_in(line) == {("#..",), (".#.",), ("..#",)}
    assert json.loads(said("generate sudoku --size 1x5"))["size"] == [1, 5]
    assert "mine #\n" in said("solve one.json --print customary")
    assert "column 1 is lit" in said("steps one.json")


def test_an_entry_point_does_not_replace_a_built_in_kind():
    Path("mine.py").write_text(SUDOKU)
    Path("mine-1.0.dist-info").mkdir()
    Path("mine-1.0.dist-info/METADATA").write_text("Name: mine\nVersion: 1.0\n")
    points = "[pencilsat.puzzles]\nsudoku = mine:Mine\nlamp = mine:Mine\n"
    Path("mine-1.0.dist-info/entry_points.txt").write_text(points)
    path = os.pathsep.join([os.getcwd(), os.environ.get("PYTHONPATH", "")])
    listed = json_lines(run("kinds", "--json", env={"PYTHONPATH": path}).stdout)
    rules = {line["kind"]: line["rules"] for line in listed}
    assert "each digit once" in rules["sudoku"] and rules["lamp"] == "One cell is lit."


def test_only_a_kind_can_be_registered():
    class Plain(extend.Puzzle):
        kind = "plain"

    with pytest.raises(
        pencilsat.OptionError, match=r"must be a subclass of pencilsat\.extend\.Kind"
    ):
        extend.KINDS.register("plain", Plain)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (None, "mine.py: there is no such plug-in file"),
        ("x = 1\ndef f(:\n", "mine.py, line 2: the plug-in failed: SyntaxError"),
        ("\n\nimport no_such_module\n", "mine.py, line 3: the plug-in failed: ModuleNotFoundError"),
        (
            "def f():\n    return 1 / 0\nf()\n",
            "mine.py, line 2: the plug-in failed: ZeroDivisionError",
        ),
        ("raise SystemExit(0)\n", "mine.py, line 1: the plug-in failed: SystemExit"),
    ],
)
def test_a_broken_or_missing_file_gets_a_clear_error(command, code, cause):
    if code:
        Path("mine.py").write_text(code)
    status, said = command("kinds", "--plugin", "mine.py")
    assert status == 2 and cause in said and said.count("\n") == 1


# ---- Parts that know only `Connected`

SEAS = pencilsat.Nurikabe(numbers=["?..", "...", "..1"])  # with a region of either type
FENCES = pencilsat.Slitherlink(numbers=["..."])


def test_a_target_that_knows_only_cells_gets_a_graph_as_clauses():
    class Older(extend.TARGETS["dimacs"]):
        extension, native = ".older", ("connectivity",)

        def region(self, region, number):
            seen.append(type(region))
            return ""

    seen = []
    extend.TARGETS.register("older", Older)
    pencilsat.encode(SEAS, to="older").write("a.older")
    assert seen == [extend.Connected]
    pencilsat.encode(FENCES, to="older").write("a.older")
    assert seen == [extend.Connected]
    assert models_in(Path("a.older").read_text(), form_of(FENCES)) == brute_force(FENCES)


def test_an_engine_that_knows_only_cells_gets_a_graph_as_clauses():
    class Older(extend.Engine):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            self.solver = Minisat22()

        def add(self, clauses):
            self.solver.append_formula(clauses)

        def post(self, region):
            seen.append(type(region))
            self.add(extend.CONNECTIVITY["tree"].lower(self.model, region, self.lowering))

        def solve(self):
            return self.grid(self.solver.get_model()) if self.solver.solve() else None

    seen = []
    extend.BACKENDS.register(
        "older", extend.Backend(Older, native=("connectivity",), isolated=False)
    )
    for puzzle in (SEAS, FENCES):
        assert grids(pencilsat.solve(puzzle, solver="older")) == brute_force(puzzle)
    assert seen == [extend.Connected]


@pytest.mark.parametrize("method", ["lower", "cuts"])
def test_a_connectivity_that_knows_only_cells_refuses_a_graph(method):
    usual, seen = getattr(extend.CONNECTIVITY["tree"], method), set()

    def noting(model, region, last):
        seen.add(type(region))
        return usual(model, region, last)

    extend.CONNECTIVITY.register("older", extend.Connectivity("older", **{method: noting}))
    assert pencilsat.solve(pencilsat.example("p7x7"), connectivity="older").status == "unique"
    for puzzle in (SEAS, FENCES):
        for work in (pencilsat.solve, pencilsat.encode):
            with pytest.raises(OptionError, match="knows only a grid's cells; choose another"):
                work(puzzle, connectivity="older")
    assert seen == {extend.Connected}
