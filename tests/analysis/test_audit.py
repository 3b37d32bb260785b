"""`audit` agrees with brute force, and what it blames is to blame."""

import json
import os
import signal
from itertools import combinations, product
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import features
import pytest
from cases import ambiguous, declared, every_case, every_kind, kind_of, size_of, with_regions
from features import by_feature
from plain import all_grids, brute_force, form_of
from pysat.formula import CNF
from pysat.solvers import Minisat22
from strategies import for_samples, samples
from support import (
    amounts,
    cpu_seconds,
    linux_only,
    need,
    open_sea,
    run,
    save,
    start,
    wait_for,
)

import pencilsat
from pencilsat import InputError, audit, extend

TWO = pencilsat.Nonogram(rows=[[1], [1]], cols=[[1], [1]])
RIGHT = [[1, 2], [-1, -2], [1, 3], [-1, -3], [3, 4], [-3, -4]]


def literals(rows):
    return [v if x == "#" else -v for v, x in enumerate("".join(rows), 1)]


def allowed(puzzle, clauses, grids):
    with Minisat22(clauses) as solver:
        return {rows for rows in grids if solver.solve(form_of(puzzle).literals(rows))}


def allows_more(puzzle, clauses):
    others = [[-x for x in form_of(puzzle).literals(rows)] for rows in brute_force(puzzle)]
    with Minisat22([*clauses, *others]) as solver:
        return solver.solve()


def assert_blame_is_minimal(found, clauses):
    blamed, first = [clauses[each.number - 1] for each in found.blame], found.missing[:1]
    assert found.blame_is_minimal and blamed == [list(each.literals) for each in found.blame]
    assert not allowed(found.puzzle, blamed, first)
    assert all(allowed(found.puzzle, rest, first) for rest in combinations(blamed, len(blamed) - 1))


@every_case
@amounts("examples", 8, 40)
@by_feature(case=features.any_one)
def test_a_dropped_or_added_clause_is_caught_wherever_it_matters(case, examples):
    verdicts = set()

    @for_samples(case, examples)
    def _(puzzle):
        formula, solutions = pencilsat.encode(puzzle), brute_force(puzzle)
        assert audit(puzzle, formula).equivalent is True
        ours, variables = formula.clauses, range(1, formula.variables + 1)
        random = Random(repr(puzzle))
        dropped = random.sample(ours, max(0, len(ours) - 1))
        added = [random.choice(variables) * random.choice((1, -1)) for _ in range(2)]
        half = dropped[: len(ours) // 2]  # one clause alone is often implied by the others
        for clauses in (dropped, half, [*ours, added], [*half, added]):
            missing = solutions - allowed(puzzle, clauses, solutions)
            has_extra, found = allows_more(puzzle, clauses), audit(puzzle, clauses)
            assert found.equivalent is not (has_extra or bool(missing))
            assert set(found.missing) <= missing and bool(found.missing) == bool(missing)
            whole = {rows for rows in found.extra if "?" not in "".join(rows)}  # else two symbols
            assert (
                bool(found.extra) == has_extra
                and allowed(puzzle, clauses, whole) == whole - solutions
            )
            if found.missing:
                assert_blame_is_minimal(found, clauses)
            if found.extra and found.extra[0] in whole:
                assert list(found.violations) == puzzle.check(found.extra[0])
            verdicts.add((bool(found.missing), bool(found.extra)))

    assert verdicts >= {(False, False), (False, True)}
    assert examples < 40 or (True, False) in verdicts


@every_case
@by_feature(case=features.layouts)
def test_one_missing_and_one_extra_solution_are_named(case):
    puzzle = ambiguous(case)
    formula, form, rows = pencilsat.encode(puzzle), form_of(puzzle), max(brute_force(puzzle))
    found = audit(puzzle, [*formula.clauses, [-x for x in form.literals(rows)]])
    assert (found.missing, found.extra, len(found.blame)) == ((rows,), (), 1)
    assert str(found) and ElementTree.fromstring(found._repr_svg_()) is not None

    slips = (form.rows(form.held(rows) | {at: x}) for at in form.choices for x in form.options(at))
    wrong, helper = min(set(slips) - brute_force(puzzle)), formula.variables + 1
    either = [[helper, *c] for c in formula.clauses] + [[-helper, x] for x in form.literals(wrong)]
    found = audit(puzzle, either)
    assert (found.missing, found.extra) == ((), (wrong,))
    assert list(found.violations) == puzzle.check(wrong) and str(found)


@pytest.mark.parametrize("case", [case for case in with_regions() if case == kind_of(case)])
@by_feature(case=features.regions)
def test_a_formula_without_connectivity_is_caught(case):
    broken = set()
    for puzzle in [*declared(case, "BOARDS"), *samples(case, 8)]:
        clauses = pencilsat.encode(puzzle, connectivity="lazy", redundant="none").clauses
        found = audit(puzzle, clauses)
        assert not found.missing and bool(found.extra) == allows_more(puzzle, clauses)
        broken |= {each.rule for each in found.violations}
    assert "connectivity" in broken


def test_helpers_that_share_a_clause_are_one_part():
    """Each helper stands for one cell, and only all of them together forbid anything."""
    rooks = pencilsat.Nonogram(rows=[[1]] * 8, cols=[[1]] * 8)
    formula = pencilsat.encode(rooks)
    helpers = [formula.variables + n for n in range(1, 6)]
    for cells in ([1, 10, 19, 28, 37], [8, 15, 22, 29, 36], [3, 13, 17, 32, 34]):
        added = [*([-cell, x] for cell, x in zip(cells, helpers)), [-x for x in helpers]]
        found = audit(rooks, formula.clauses + added)
        assert [list(each.literals) for each in found.blame] == added and not found.extra


def test_blame_is_shrunk_beyond_the_solvers_core():
    random = Random(0)
    tangle = [
        [-1, *(v * random.choice((1, -1)) for v in random.sample(range(5, 25), 3))]
        for _ in range(160)
    ]
    found = audit(TWO, RIGHT + tangle)
    assert found.missing == (("#.", ".#"),)
    assert_blame_is_minimal(found, RIGHT + tangle)


def test_the_classics_own_encodings_pass():
    for puzzle in pencilsat.examples():
        assert audit(puzzle, pencilsat.encode(puzzle)).equivalent, puzzle.name


@pytest.mark.parametrize(
    "puzzle",
    [
        pencilsat.Hitori(numbers=[[None] * 4] * 3),
        pencilsat.Snake(rows=[None] * 3, cols=[None] * 4),
        pencilsat.Battleships(fleet=[2, 1], rows=[None] * 3, cols=[None] * 4),
    ],
    ids=lambda puzzle: puzzle.kind,
)
@by_feature(puzzle=features.any_one)
def test_one_grid_among_many_is_found_behind_a_helper(puzzle):
    formula, solutions = pencilsat.encode(puzzle), brute_force(puzzle)
    helper = formula.variables + 1
    assert len(solutions) > 40
    for rows in sorted(solutions)[::25]:
        cells = [-x for x in literals(rows)]
        found = audit(puzzle, [*formula.clauses, [*cells[:5], helper], [-helper, *cells[5:]]])
        assert (found.missing, found.extra, len(found.blame)) == ((rows,), (), 2)
    for rows in sorted(set(all_grids(3, 4)) - solutions)[::600]:
        either = [[helper, *c] for c in formula.clauses] + [[-helper, x] for x in literals(rows)]
        found = audit(puzzle, either)
        assert (found.missing, found.extra) == ((), (rows,))


def test_too_many_solutions_to_list():
    rooks = pencilsat.Nonogram(rows=[[1]] * 16, cols=[[1]] * 16)  # 16! solutions
    formula = pencilsat.encode(rooks)
    assert audit(rooks, formula, timeout=60).equivalent is True
    helper = formula.variables + 1
    for added in ([[-100, -7, -201]], [[-100, helper], [-7, -201, -helper]]):
        found = audit(rooks, formula.clauses + added, timeout=60)
        assert [list(each.literals) for each in found.blame] == added and not found.extra


def test_a_rare_wall_is_found_among_countless_solutions():
    blank = pencilsat.Hitori(numbers=[[None] * 8] * 8)
    formula = pencilsat.encode(blank)
    helper, wall = formula.variables + 1, tuple("." * r + "#" + "." * (7 - r) for r in range(8))
    either = [[helper, *c] for c in formula.clauses] + [[-helper, x] for x in literals(wall)]
    assert audit(blank, either, timeout=60).extra == (wall,)


# ---- Limits


def test_a_time_limit_is_no_verdict():
    pencilsat.encode(open_sea()).write("sea.cnf")
    done = run("audit", save("sea.json", open_sea()), "sea.cnf", "--timeout", "0.5", "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["equivalent"], found["stopped"]) == (3, None, "timeout")
    assert audit("snake", pencilsat.encode, timeout=0).equivalent is None


def test_a_hopeless_formula_does_not_hide_an_easy_difference():
    holes = [[5 + 14 * pigeon + hole for hole in range(14)] for pigeon in range(15)]
    apart = [[-a, -b] for column in zip(*holes) for a, b in combinations(column, 2)]
    found = audit(TWO, [[-1], [-2], *holes, *apart], timeout=60)
    assert (found.equivalent, found.stopped, len(found.blame)) == (False, None, 1)


@linux_only
def test_ctrl_c():
    pencilsat.encode(open_sea()).write("sea.cnf")
    process = start("audit", save("sea.json", open_sea()), "sea.cnf", "--json")
    wait_for(lambda: cpu_seconds(process.pid) > 0.7)
    os.kill(process.pid, signal.SIGINT)
    found = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, found["equivalent"], found["stopped"]) == (130, None, "interrupt")


# ---- The command, and DIMACS


def test_the_command_draws_both_differences():
    Path("mine.cnf").write_text("c mine\np cnf 4 2\n1 2 0 3 4 0\n\n-1\n 9 0\n-4 -9 0\n")
    done = run("audit", save("two.json", TWO), "mine.cnf")
    assert done.returncode == 1 and "'p cnf 9 4'" in done.stderr
    assert "line 5: -1 9  (not r1c1 or helper 9)\n  line 7: -4 -9" in done.stdout
    assert "1 | #*. |" in done.stdout and "runs: " in done.stdout
    found = json.loads(run("audit", "two.json", "mine.cnf", "--json").stdout)
    assert (found["equivalent"], found["missing"]) == (False, [["#.", ".#"]])
    assert all(map(TWO.check, found["extra"])) and found["extra"]


def test_the_command_with_a_map_and_standard_input():
    Path("map").write_text("-5 6\n7 -8\n")
    mine = "p cnf 8 6\n-5 6 0 5 -6 0 -5 7 0 5 -7 0 7 -8 0 -7 8 0"
    done = run("audit", save("two.json", TWO), "-", "--map", "map", input=mine)
    assert (done.returncode, done.stderr) == (0, "") and ": equivalent." in done.stdout
    done = run("audit", "two.json", "-", input=mine)
    assert done.returncode == 1 and "no clause mentions 4 cell variables" in done.stderr
    assert run("audit", "two.json", "absent.cnf").returncode == 2


BODY = "1 2 0\n-1 -2 0\n1 3 0\n-1 -3 0\n3 4 0\n-3 -4 0\n"


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("p cnf 4 6\n" + BODY + "%\n0\n\n", None),
        ("%\n% mine\np  cnf 4 6 \n" + BODY.replace(" 0\n", "\nc 7 0\n\t0 c why\n% so\n"), None),
        (
            "\ufeffc é\r\np cnf 9 6\r\n" + BODY.replace("\n", " ").replace("3 4", "+3 4 # x\r\n"),
            None,
        ),
        (BODY, "no header"),
        ("p cnf 2 99\n" + BODY, "line 1: the header states 2 variables and 99 clauses"),
        ("p cnf\n" + BODY, "malformed"),
        ("p cnf 4 6\n" + BODY[:-3], "line 7: the last clause has no closing 0"),
        ("p cnf 4 6\n" + BODY + "%\n1 0\n", "line 8: % ends the formula"),
        ("p cnf 4 7\n" + BODY + "1 99999999999 0\n", "p cnf 99999999999 7"),
    ],
)
def test_dimacs_as_people_write_it(text, warning):
    Path("mine.cnf").write_bytes(text.encode())
    found = audit(TWO, Path("mine.cnf"))
    assert found.equivalent and [warning in each for each in found.warnings] == [True] * bool(
        warning
    )


def test_a_stray_zero_is_the_empty_clause():
    found = audit(TWO, "p cnf 4 6\n" + BODY + "0\n")
    assert [each.line for each in found.blame] == [8] and "empty clause" in found.warnings[-1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no 'p cnf' line and no clause"),
        ("1 2 0\n1 x2 0", "line 2: 'x2' is no literal"),
        ("1 -0 0", "numbered from 1"),
        ("1 2\n3 4\n", "line 1: no 0 follows"),
        ("p wcnf 4 1\n5 1 2 0", "line 1: this is 'wcnf'"),
    ],
)
def test_what_is_not_dimacs(text, message):
    Path("mine.cnf").write_text(text)
    with pytest.raises(InputError, match=rf"mine\.cnf.*{message}"):
        audit(TWO, "mine.cnf")


# ---- Maps

CORNER = pencilsat.Nonogram(rows=[[2], [1]], cols=[[1], [2], []])
CELLS = {(0, 0): 11, (0, 1): 12, (0, 2): 13, (1, 0): -21, (1, 1): 22, (1, 2): 23}
UNITS = [[11], [12], [-13], [21], [22], [-23]]


def listed(form, first=0):
    lines = (form.format(r=r + first, c=c + first, v=v) for (r, c), v in reversed(CELLS.items()))
    return "\n".join(lines)


@pytest.mark.parametrize(
    "text",
    [
        "# my cells\n11 12 13\n\n-21 22 23\n",
        "11, 12, 13, -21, 22, 23",
        "[[ 11  12  13]\n [-21  22  23]]",
        listed("{r} {c} {v}"),
        listed("({r}, {c}) -> {v}", 1),
        "Var;Col;Row\n" + listed("{v};{c};{r}", 1),
        "# col row var\n" + listed("{c} {r} {v:e}"),
        json.dumps({"cells": [[11, 12, 13], [-21, 22, 23]]}),
        json.dumps(list(CELLS.values())),
        json.dumps([[*cell, v] for cell, v in CELLS.items()]),
        json.dumps({f"{r},{c}": v for (r, c), v in CELLS.items()}),
        json.dumps([{"var": v, "col": c, "row": r} for (r, c), v in CELLS.items()]),
    ],
)
def test_maps_as_people_write_them(text):
    Path("map").write_text(text)
    assert audit(CORNER, UNITS, "map")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("11 -21\n12 22\n13 23", "expected 2 rows of 3 variables.*found 3 rows of 2"),
        ("11 12 13\n21 22", "line 2: .*row 2 has 2 numbers"),
        ("0 1 2\n3 4 5", "line 1: .*count from 1"),
        ("1 2 3\n4 5 -1", "line 2: variable 1 stands for both row 1, column 1 and row 2, column 3"),
        (listed("{c} {r} {v}"), "line 1: row 2, column 1 is outside"),
        (listed("{r} {c} {v}") + "\n0 0 9", "line 7: .*listed twice"),
        (listed("{r} {c} {v}", 1).partition("\n")[2], "row 2, column 3, counting from 1, has no"),
        ("x y var\n" + listed("{r} {c} {v}"), "line 1: .*'row col variable'"),
        ("[[1, 2, 3], [4, 5, 6.5]]", "whole number, not 6.5"),
        ("", "found nothing"),
    ],
)
def test_a_doubtful_map_is_refused(text, message):
    Path("map").write_text(text)
    with pytest.raises(InputError, match=f"^map.*{message}"):
        audit(CORNER, UNITS, "map")


# ---- Python


def test_clauses_and_maps_as_python_values():
    need("numpy")
    import numpy

    grid = numpy.array(list(CELLS.values())).reshape(2, 3)
    for cells in (CELLS, grid, lambda r, c: CELLS[r, c], lambda puzzle: grid):
        assert audit(CORNER, numpy.array(UNITS), cells)
    assert audit(TWO, CNF(from_clauses=RIGHT)) and audit(TWO, map(set, RIGHT))
    for wrong in ([[1, 0]], [[True]], [[1.0]], [1, 2], 5):
        with pytest.raises(InputError, match="clause"):
            audit(TWO, wrong)


def test_a_result_draws_itself():
    found = audit(TWO.replace(name="<b>\x1b"), [[-1]])
    texts = "".join(ElementTree.fromstring(found._repr_svg_()).itertext())
    assert "<b>\\x1b: not equivalent" in texts and "clause 1: -1" in texts and "runs: " in texts


@every_kind
@by_feature(kind=features.layouts)
def test_a_function_meets_every_sort_of_small_puzzle(kind):
    seen = []

    def note(puzzle):
        seen.append(puzzle)
        if len(seen) > 30:
            raise NotImplementedError
        return pencilsat.encode(puzzle)

    found = audit(kind, note)
    assert (found.equivalent, found.tried, found.skipped) == (True, 30, len(seen) - 30)
    sizes = [(puzzle.height, puzzle.width) for puzzle in seen]
    assert sizes == sorted(sizes, key=lambda s: s[0] * s[1])
    assert set(sizes) >= {size_of(kind, *size) for size in product((1, 2, 5), (3, 4))}
    assert any(p.givens for p in seen)
    statuses = {pencilsat.solve(puzzle, limit=2).status for puzzle in seen[:: 1 + len(seen) // 100]}
    assert statuses == {"none", "unique", "multiple"}


@pytest.mark.full
@every_kind
def test_our_own_function_passes(kind):
    found = audit(kind, pencilsat.encode)
    has_few_sizes = extend.KINDS[kind].small_sizes or size_of(kind, 2, 3) != (2, 3)
    assert found and found.tried > (50 if has_few_sizes else 200)
    assert audit(kind, pencilsat.encode, seed=1)


@pytest.mark.full
def test_the_smallest_failure_is_reported():
    found = audit("snake", lambda puzzle: pencilsat.encode(puzzle, connectivity="lazy"))
    assert found.puzzle.height * found.puzzle.width <= 15
    assert {each.rule for each in found.violations} == {"connectivity"}
    found = audit(TWO, lambda puzzle: pencilsat.encode(puzzle.replace(grid=None)))
    assert (found.puzzle.height, found.puzzle.width) == (1, 1)
    assert found.violations[0].rule == "given cells"


def test_the_given_puzzle_is_tried_too():
    heart = pencilsat.example("heart")
    assert audit(heart, lambda p: pencilsat.encode(p) if p.width < 9 else []).puzzle == heart


def test_an_exception_comes_with_its_puzzle():
    def careless(puzzle):
        yield [1] * sum(puzzle.rows)
        yield from pencilsat.encode(puzzle).clauses

    with pytest.raises(InputError, match=r"TypeError.*in careless\)\nThe puzzle.*None") as caught:
        audit("snake", lambda p: careless(p) if None in p.rows else pencilsat.encode(p))
    assert isinstance(caught.value.__cause__, TypeError)
    with pytest.raises(InputError, match="returned None"):
        audit("hitori", lambda puzzle: None)
