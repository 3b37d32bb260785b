"""Parts added with `register` get all that the built-in ones get, in child processes too."""

import json
import multiprocessing
import subprocess
import sys
import threading
from collections import Counter
from functools import cached_property
from pathlib import Path

import pytest
from plain import all_grids
from pysat.solvers import Minisat22
from support import grids, linux_only, need, need_solver, open_sea

import pencilsat
from pencilsat import OptionError, cli, extend


@pytest.fixture
def latin():
    """A kind whose cells have several values, defined where no other process can import it."""

    class Once(extend.Rule):
        name, text = "once", "each row and column has one a, one b, and otherwise empty cells"

        def state(self, puzzle, model):
            for letter in puzzle.fill_symbols:
                for axis in ("row", "column"):
                    for index in range(3):
                        model.count("once", model.showing(letter).line(axis, index), 1, 1)

        def check(self, puzzle, rows):
            if any(Counter(line) != puzzle.line for line in (*rows, *zip(*rows))):
                yield extend.Violation("once", "a line lacks a letter")

    class FilledFirst(extend.Dives):
        def listing_order(self, model):
            return dict.fromkeys(model.cells, 1.5)

    class Guided(extend.Tuning):
        def guide(self, puzzle):
            return FilledFirst()

    class Latin(extend.Kind):
        kind = "latin"
        answer = extend.Symbols(extend.Symbol("a", "a"), extend.Symbol("b", "b"))
        rules = (Once(),)
        tuning = Guided()
        address = extend.Address("latin", extend.GivenCells({0: ".", 1: "a", 2: "b"}))
        small_sizes = ((3, 3),)

        def validate(self):
            self.store(size=(3, 3))
            return super().validate()

        @cached_property
        def line(self):
            return Counter("ab.")

        def write_answer(self, rows):
            return "/".join(rows) + "\n"

        def read_answer(self, document):
            return extend.WrittenAnswer(document.text.strip().split("/"))

        @classmethod
        def plant(cls, request, first="a"):
            rest = request.random.sample(sorted({*"ab."} - {first}), 2)
            top = "".join([first, *rest])
            return extend.Solution(cls(), (top, top[1:] + top[:1], top[2:] + top[:2]))

    extend.KINDS.register("latin", Latin)
    return Latin


def solutions_of(puzzle):
    return {rows for rows in all_grids(3, 3, ".ab") if not puzzle.check(rows)}


@pytest.mark.parametrize(
    "solver",
    [None, "kissat404", "exec:cadical", "portfolio", "clingo", "z3", "cpsat", "pumpkin", "gurobi"],
)
def test_cells_with_several_values_on_every_family_of_back_ends(latin, solver):
    if solver:
        need_solver(solver)
    assert len(grids(pencilsat.solve(latin(), solver=solver))) == 12  # the Latin squares of order 3
    given = latin(grid=["b??", "?.?", "???"])
    assert grids(pencilsat.solve(given, solver=solver)) == {("ba.", "a.b", ".ba")}


def test_cells_with_several_values_in_every_command(latin):
    need("dratify")
    puzzle = latin(grid=["b??", "???", "???"])
    formula = pencilsat.encode(puzzle)
    formula.write("a.cnf")
    with Minisat22(formula.clauses) as solver:
        assert solver.solve() and solver.get_model()[:2] == [-1, 2]
        Path("a.out").write_text(f"SAT\n{' '.join(map(str, solver.get_model()))} 0\n")
    assert pencilsat.decode("a.cnf", "a.out").solution.rows in solutions_of(puzzle)
    explanation = pencilsat.explain(puzzle)
    assert explanation.forced == puzzle.grid and len(solutions_of(explanation.mended)) == 1
    assert int(pencilsat.count(puzzle)) == len(pencilsat.prove(puzzle, "proof").solutions) == 4
    assert pencilsat.verify("proof").ok
    assert pencilsat.batch([puzzle], "r.jsonl").counts == {("latin", "multiple"): 1}


def test_cells_with_several_values_in_an_audit(latin):
    puzzle, audit = latin(), pencilsat.audit
    formula = pencilsat.encode(puzzle)
    assert audit(puzzle, formula) and audit("latin", pencilsat.encode)
    swapped = [[2 * i + 2, 2 * i + 1] for i in range(9)]
    assert audit(puzzle, formula, swapped) and not audit(latin(grid=["a??", "???", "???"]), formula)
    found = audit(puzzle, [*formula.clauses, [-2]])
    assert {rows[0][0] for rows in found.missing} == {"b"} and found.blame[0].text == "not r1c1=b"
    stacked = [c for b in formula.blocks if b.rule == "once" for c in b.clauses]
    found = audit(puzzle, stacked)
    assert found.violations[0].rule == "one symbol a cell" and "?" in "".join(found.extra[0])


def test_a_kind_gets_generate_and_its_own_notation(latin, capsys):
    puzzle = pencilsat.generate("latin", 3, 3, seed=1, first="b")
    (rows,) = solutions_of(puzzle)
    assert puzzle.expect.solutions == (rows,) and rows[0][0] == "b"
    address = pencilsat.dumps(puzzle, "puzzlink").strip()
    assert pencilsat.load(address).grid == puzzle.grid
    assert cli.main(["solve", address, "--print", "customary"]) == 0
    Path("answer").write_text(capsys.readouterr().out)
    assert Path("answer").read_text() == "/".join(rows) + "\n"
    assert cli.main(["check", address, "answer"]) == 0


@pytest.mark.parametrize("solver", ["kissat404", "clingo", "exec:cadical"])
def test_an_added_encoding_reaches_the_child(solver):
    need_solver(solver)
    for refusal, count in (([], 6), ([()], 0)):  # added anew, it replaces the child's old one

        def lower(*arguments, refusal=refusal):
            return [*extend.CARDINALITY["counter2"].lower(*arguments), *refusal]

        extend.CARDINALITY.register("mine", extend.Cardinality("mine", lower))
        sea = pencilsat.Battleships(fleet=[1, 1], rows=[2], cols=[None] * 5)
        assert pencilsat.solve(sea, solver=solver, cardinality="mine").count == count


def test_a_part_that_cannot_travel_fails_only_where_it_is_used():
    lock = threading.Lock()
    extend.LINES.register("locked", extend.LineEncoding("locked", lambda *_: [lock]))
    puzzle = pencilsat.example("heart")
    assert pencilsat.solve(puzzle, solver="kissat404", presolve=False).status == "unique"
    with pytest.raises(OptionError, match=r"locked, .* cannot be sent to another process"):
        pencilsat.solve(puzzle, solver="kissat404", presolve=False, lines="locked")


@linux_only
@pytest.mark.skipif(multiprocessing.get_all_start_methods()[0] != "fork", reason="needs fork")
def test_forked_batch_workers_have_even_a_part_that_cannot_travel():
    lock, usual = multiprocessing.Lock(), extend.LINES["starts"]
    extend.LINES.register("held", usual._replace(lower=lambda *a: lock and usual.lower(*a)))
    summary = pencilsat.batch(pencilsat.example("heart"), "r.jsonl", lines="held", presolve=False)
    assert summary.counts == {("nonogram", "unique"): 1}


def test_a_part_that_is_sent_on_from_a_spawned_worker_to_its_own_child():
    Path("script.py").write_text(
        "import multiprocessing, pencilsat; from pencilsat.extend import *\n"
        "multiprocessing.set_start_method('spawn')\n"
        "CARDINALITY.register('mine', CARDINALITY['counter2'])\n"
        "plans = lambda _: [Plan('glucose4', Encoding('mine'))]\n"
        "class Mine(pencilsat.Snake): tuning = type('T', (Tuning,), {'plans': staticmethod(plans)})()\n"
        "KINDS.register('snake', Mine)\n"
        "snake = pencilsat.from_dict(pencilsat.example('p7x7').to_dict())\n"
        "pencilsat.batch(snake, 'r.jsonl', solver='kissat404')\n"
    )
    subprocess.run([sys.executable, "script.py"], check=True)
    assert json.loads(Path("r.jsonl").read_text())["status"] == "unique"


def test_what_was_settled_before_a_built_in_encoder_still_holds():
    model = extend.Model(extend.Layout(1, 3), presolve=True)
    model.settle("#??")
    model.require("mine", [(1,)])
    extend.ENCODERS["battleships"].encode(
        pencilsat.Battleships(fleet=[1], rows=[None], cols=[None] * 3), model
    )
    blocks = extend.Lowering(model, extend.Encoding())
    with Minisat22([clause for block in blocks for clause in block.clauses]) as solver:
        assert solver.solve() and not solver.solve([-1])


def test_settled_cells_of_one_symbols_line():
    model = extend.Model(extend.Layout(1, 3, "ab"))
    model.settle("b?a")
    lines = (model.showing(symbol).line("row", 0) for symbol in "ab")
    assert list(map(model.known_cells, lines)) == [".?#", "#?."]


def test_an_engine_that_takes_assumptions_lists_by_cubes():
    class Assuming(extend.Engine):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            self.solver, self.assuming_calls = Minisat22(), 0

        def add(self, clauses):
            self.solver.append_formula(clauses)

        def solve(self):
            return self.grid(self.solver.get_model()) if self.solver.solve() else None

        def solve_assuming(self, assumptions):
            self.assuming_calls += 1
            return self.grid(self.solver.get_model()) if self.solver.solve(assumptions) else None

        def conflicts(self):
            return self.assuming_calls

    extend.BACKENDS.register("assuming", extend.Backend(Assuming))
    result = pencilsat.solve(open_sea(5, 3), solver="assuming")
    assert len(grids(result)) == 964 and result.stats.conflicts > 900  # three kings on 5x5


def test_a_script_needs_no_guard_and_may_define_its_own_parts():
    Path("script.py").write_text(
        "import pencilsat; from pencilsat.extend import *\n"
        "LINES.register('mine', LineEncoding('mine', lambda *a: LINES['starts'].lower(*a)))\n"
        "pencilsat.batch(pencilsat.example('heart'), 'r.jsonl', lines='mine', presolve=False)\n"
    )
    subprocess.run([sys.executable, "script.py"], check=True)
    assert json.loads(Path("r.jsonl").read_text())["status"] == "unique"


def test_every_variable_of_a_model_has_a_meaning_of_its_own():
    for puzzle in [*pencilsat.examples(), pencilsat.Snake(rows=[2], cols=[None] * 3)]:
        encoder = extend.ENCODERS[puzzle.kind]
        for purpose in (extend.Purpose.FORMULA, extend.Purpose.SWITCH):
            model = extend.Model(puzzle.answer_layout, encoder.redundant, False, purpose)
            encoder.encode(puzzle, model)
            meanings = {model.meaning(variable) for variable in range(1, model.top + 1)}
            assert len(meanings) == model.top and not any("helper" in each for each in meanings)
    assert (model.meaning(2), model.meaning(7)) == (
        "row 1, column 2 is filled",
        "row 1, column 3 is an end",
    )


def test_a_table_of_parts_yields_its_names(latin):
    names = list(extend.KINDS)
    assert names[0] == "snake" and "latin" in names and len(names) == len(set(names))
