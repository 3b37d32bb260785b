"""Puzzles that share a solver, and searches that move to another formula."""

from random import Random

import pytest
from cases import CASES, generated
from features import by_feature, constraints
from plain import brute_force
from strategies import samples
from support import amounts, grids, json_lines, run

import pencilsat
from pencilsat import extend


def outcome(result):
    return result.status, result.stopped, result.solutions


def varied(kind, side, count):
    """Puzzles of one size that have no solution, one, or several."""
    random = Random(kind)
    for seed in range(count):
        puzzle = pencilsat.generate(kind, side, side, seed).replace(expect=None)
        yield puzzle
        yield puzzle.without(random.sample(puzzle.clues(), 2))
        cell = random.randrange(side), random.randrange(side)
        yield puzzle.with_givens({cell: random.choice(puzzle.fill_symbols)})


@pytest.mark.parametrize(("kind", "side"), [("sudoku", 9), ("hitori", 6), ("sudoku", 4)])
@amounts("count", 8, 100)
def test_a_result_does_not_depend_on_the_puzzles_before_it(kind, side, count):
    puzzles = list(varied(kind, side, count))
    for limit in (1, 2, 5):
        alone = {puzzle: pencilsat.solve(puzzle, limit) for puzzle in puzzles}
        order = Random(limit).choices(puzzles, k=10 * count)
        results = list(pencilsat.solve_many(order, limit))
        assert list(map(outcome, results)) == [outcome(alone[puzzle]) for puzzle in order]
    assert {result.status for result in results} == {"none", "unique", "multiple"}


def test_the_solver_is_shared_unless_one_is_named():
    puzzles = list(varied("sudoku", 9, 1))[:1] * 3
    solvers = [
        [x.stats.solver for x in pencilsat.solve_many(puzzles, 2, name)]
        for name in (None, "gluecard4")
    ]
    assert solvers == [["gluecard4", "minicard", "minicard"], ["gluecard4"] * 3]


@pytest.mark.parametrize("case", CASES)
@by_feature(case=constraints)
def test_every_kind_in_one_run_against_brute_force(case):
    puzzles = samples(case, 12) * 2
    assert list(map(grids, pencilsat.solve_many(puzzles))) == list(map(brute_force, puzzles))


def test_a_time_out_costs_only_its_own_puzzle():
    easy, endless = pencilsat.generate("sudoku", 9, 9, 0), pencilsat.Sudoku(size=9)
    results = pencilsat.solve_many([easy, easy, endless, easy], timeout=0.3)
    assert [x.stopped for x in results] == [None, None, "timeout", None]


def test_plain_lines_read_as_any_other_lines_do():
    puzzles = list(varied("sudoku", 9, 2))
    lines = ["".join(puzzle.grid).replace("?", ".0"[i % 2]) for i, puzzle in enumerate(puzzles)]
    for tail in ("", " "):  # which takes a line the usual way
        with open("a.txt", "w") as file:
            file.write("Sudoku\n" + "".join(f"{line}{tail}\n" for line in lines))
        found = pencilsat.load_all("a.txt")
        assert [x.to_dict(bare=True) for x in found] == [x.to_dict(bare=True) for x in puzzles]
        assert [x.givens for x in found] == [x.givens for x in puzzles]
    printed = json_lines(run("solve", "a.txt", "--limit", 2, "--json").stdout)
    assert [x["solutions"] for x in printed] == [
        pencilsat.solve(puzzle, 2).to_dict()["solutions"] for puzzle in puzzles
    ]


def impatient(puzzle):
    """The kind's own encoder, but one that hands a search over at its first conflict."""
    own = extend.ENCODERS[puzzle.kind]
    return own._replace(handover=lambda x: (y := own.handover(x)) and y._replace(conflicts=1))


@pytest.mark.parametrize("case", ["nurikabe", "kakuro", "sudoku:killer", "sudoku:figures"])
@amounts("examples", 20, 300)
def test_the_heavy_constraints_lose_no_solution(case, examples):
    for puzzle in samples(case, examples):
        assert grids(pencilsat.solve(puzzle, redundant="all")) == brute_force(puzzle)
        assert grids(pencilsat.solve(puzzle, encoder=impatient(puzzle))) == brute_force(puzzle)


@amounts("count", 6, 200)
def test_a_search_that_moves_gives_each_solution_once(count):
    solvers = set()
    for seed in range(count):
        puzzle = generated("nurikabe", 7, 7, seed, unique=False)
        puzzle = puzzle.without(puzzle.clues()[: seed % 2])
        moved = pencilsat.solve(puzzle, encoder=impatient(puzzle))
        assert grids(moved) == grids(pencilsat.solve(puzzle, solver="glucose4", redundant="none"))
        solvers.add(moved.stats.solver)
    assert "glucose4" in solvers
