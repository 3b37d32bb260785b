"""What comes before the search on a large board: guesses, and Hitori's presolve."""

import gc
import subprocess
import sys
from random import Random

import pytest
from plain import brute_force
from strategies import for_all, for_samples, puzzles
from support import grids, guided_by, limited, linux_only, save

import pencilsat
from pencilsat.extend import Guide
from pencilsat.puzzles.hitori import tuning
from puzzles.hitori import is_shading

LONG_FLEET = [length for length in range(10, 0, -1) for _ in range(11 - length)]


class Reckless(Guide):
    """Guesses at random, even against the settled cells; and some solutions, with cells open."""

    def __init__(self, solutions):
        self.solutions, self.taken = sorted(solutions)[:2], 0

    def guesses(self, model, seed):
        random = Random(self.taken)
        noise = [[random.choice("#.") for _ in model.cells] for _ in range(2)]
        for grid in [*noise, *map("".join, self.solutions)]:
            self.taken += 1
            yield "".join(random.choice((symbol, symbol, "?")) for symbol in grid)


@pytest.mark.parametrize("options", [{}, {"jobs": 2}, {"solver": "portfolio"}], ids=str)
@pytest.mark.parametrize("kind", ["nonogram", "battleships"])
def test_no_guess_loses_or_repeats_a_solution(kind, options):
    taken = []

    @for_samples(kind)
    def _(puzzle):
        guide = Reckless(expected := brute_force(puzzle))
        encoder = guided_by(kind, lambda _: guide)
        assert grids(pencilsat.solve(puzzle, encoder=encoder, **options)) == expected
        taken.append(guide.taken)

    assert any(taken)


def test_a_large_nonogram_is_solved_without_its_whole_formula():
    board = pencilsat.plant("nonogram", 60, 55, 1, density=0.56)
    result = pencilsat.solve(board, 2)
    whole = len(pencilsat.encode(board, presolve=True).clauses)
    assert result.status == "multiple" and 3 * result.stats.clauses < whole


def test_a_list_goes_on_from_the_trials():
    board = pencilsat.plant("nonogram", 26, 26, 0, density=0.43)
    guided, plain = (pencilsat.solve(board, guide=guide) for guide in (True, False))
    assert grids(guided) == grids(plain)
    assert 2 * pencilsat.solve(board, 2).stats.clauses < guided.stats.clauses


@pytest.mark.parametrize(("height", "width", "shots"), [(32, 40, 0), (45, 38, 5)])
def test_a_large_fleet_is_placed_by_local_search(height, width, shots):
    board = pencilsat.plant("battleships", height, width, 1, fleet=LONG_FLEET)
    (rows,) = board.expect.solutions
    ships = [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x == "#"]
    result = pencilsat.solve(board.revealing(rows, Random(1).sample(ships, shots)), 2, timeout=60)
    assert result.status == "multiple" and result.stats.conflicts < 5000


@linux_only
def test_numpy_gets_one_thread_and_leaves_the_environment_alone():
    script = (
        "import os, sys, pencilsat; os.environ.pop('OPENBLAS_NUM_THREADS', None);"
        "pencilsat.solve(pencilsat.plant('nonogram', 40, 40, density=0.5), 1);"
        "print('numpy' in sys.modules, len(os.listdir('/proc/self/task')),"
        " 'OPENBLAS_NUM_THREADS' in os.environ)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script]).split() == b"True 1 False".split()
    )


@linux_only
def test_a_hard_board_is_solved_without_numpy_where_memory_is_tight():
    board = save("hard.json", pencilsat.plant("nonogram", 25, 25, 3, density=0.4))
    assert limited("AS", 110_000, "solve", board).returncode == 0


def test_the_collector_is_left_as_it_was():
    before = gc.get_threshold()
    assert pencilsat.solve(pencilsat.example("heart"), timeout=0).stopped == "timeout"
    assert gc.get_threshold() == before


@pytest.mark.full
def test_hitoris_presolve_agrees_with_brute_force(monkeypatch):
    monkeypatch.setattr(tuning, "_PRESOLVED", 0)

    @for_all(puzzles("hitori"), examples=150)
    def _(puzzle):
        assert grids(pencilsat.solve(puzzle)) == brute_force(puzzle)


@pytest.mark.parametrize("seed", range(3))
def test_hitoris_presolve_on_large_boards(seed):
    board = pencilsat.plant("hitori", 31 + seed, 35 - seed, seed)
    numbers = [list(row) for row in board.numbers]
    numbers[9][9] = numbers[9][11] = numbers[9][20]
    for puzzle in (
        board,
        board.replace(numbers=numbers),
        pencilsat.generate("hitori", 32, 32, seed),
    ):
        settled, plain = (pencilsat.solve(puzzle, presolve=x) for x in (True, False))
        assert grids(settled) == grids(plain) and settled.stats.clauses < plain.stats.clauses


def test_presolve_sees_every_wall(monkeypatch):
    """Every cell is given, so nothing but presolve stands between these grids and the checker."""
    monkeypatch.setattr(tuning, "_PRESOLVED", 0)
    random, statuses = Random(0), set()
    for _ in range(300):
        rows = [
            "".join("#" if (r + c) % 2 and random.random() < 0.35 else "." for c in range(7))
            for r in range(6)
        ]
        status = pencilsat.solve(pencilsat.Hitori(numbers=[[None] * 7] * 6, grid=rows)).status
        assert status == ("unique" if is_shading(tuple(rows)) else "none")
        statuses.add(status)
    assert len(statuses) == 2


def test_presolve_leaves_a_hitori_of_equal_numbers_to_the_solver():
    result = pencilsat.solve(pencilsat.Hitori(numbers=[[1] * 40] * 40))
    assert result.status == "none" and result.stats.clauses > 1000
    every_cell_given = result.puzzle.replace(grid=["#" * 40] * 40)
    assert pencilsat.solve(every_cell_given).status == "none"
