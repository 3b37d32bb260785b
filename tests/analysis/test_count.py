"""`count`, by each of its methods."""

import features
import pytest
from cases import CASES, every_case, planted
from features import by_feature
from plain import brute_force
from strategies import for_samples, samples
from support import need, open_sea, run, save

import pencilsat


@pytest.mark.parametrize("options", [{"method": "list"}, {"method": "ganak"}, {"jobs": 2}], ids=str)
@every_case
@by_feature(case=features.constraints)
def test_counts_against_brute_force(case, options):
    need("pyganak" if "ganak" in options.values() else None)

    @for_samples(case, 8 if "jobs" in options else 40)
    def _(puzzle):
        assert int(pencilsat.count(puzzle, **options)) == len(brute_force(puzzle)), puzzle


@every_case
@by_feature(case=features.layouts)
def test_a_count_that_is_shared_among_workers(command, case):
    puzzle = max(samples(case), key=lambda puzzle: len(brute_force(puzzle)))
    status, said = command("count", save("a.json", puzzle), "--jobs", 2, "--solver", "maplesat")
    assert (status, said.split()[0]) == (0, str(len(brute_force(puzzle))))


def test_too_many_to_list():
    need("pyganak")
    done = run("count", save("a.json", open_sea(8, 6)), "--method", "ganak")
    assert done.stdout == "12033330\n" and "probabilistic" in done.stderr


@every_case
@by_feature(case=features.constraints)
def test_a_diagram_counts_as_many_as_are_listed(case):
    refused = []
    for puzzle in samples(case, 12):
        try:
            counted = pencilsat.count(puzzle, method="diagram")
        except pencilsat.InputError as error:
            refused.append(str(error))
        else:
            assert int(counted) == len(brute_force(puzzle)), puzzle
    # Where a Fillomino has room for large regions, the helpers for their sizes are too many.
    assert len(refused) <= (6 if case == "fillomino" else 0)
    assert all("too many choices open" in message for message in refused)


@pytest.mark.full
@pytest.mark.parametrize("case", [case for case in CASES if case != "fillomino"])
def test_a_diagram_counts_opened_boards_as_the_list_does(case):
    for size in ((3, 5), (5, 3)):
        puzzle = planted(case, *size)
        opened = puzzle.without(list(filter(puzzle.is_optional, puzzle.clues()))[::2])
        assert int(pencilsat.count(opened, method="diagram")) == pencilsat.solve(opened).count


def test_a_diagram_counts_what_cannot_be_listed():
    loops = pencilsat.count(pencilsat.Slitherlink(numbers=["....."] * 5), method="diagram")
    assert (loops.count, loops.method, loops.complete) == (1_222_363, "diagram", True)  # A140517
    done = run("count", save("a.json", pencilsat.Nonogram(rows=[[1]] * 10, cols=[[1]] * 10)))
    assert (done.stdout, done.stderr) == ("3628800\n", "")


def test_a_diagram_keeps_side_constraints_and_the_time_limit():
    def corner(model):
        model.require("corner", [[model.filled.at(0, 0)]])

    rooks = pencilsat.Nonogram(rows=[[1]] * 5, cols=[[1]] * 5)
    assert int(pencilsat.count(rooks, method="diagram", constraints=corner)) == 24
    assert pencilsat.count(pencilsat.Sudoku(size=9), 0.2, "diagram").stopped == "timeout"


@pytest.mark.full
def test_a_board_that_is_too_wide_for_a_diagram_is_refused():
    with pytest.raises(pencilsat.InputError, match="too wide"):
        pencilsat.count(
            pencilsat.Minesweeper(numbers=["." * 30, ".3." * 10] * 15), method="diagram"
        )


def test_an_unfinished_count_is_a_lower_bound():
    done = run("count", save("a.json", open_sea()), "--timeout", "0.5", "--method", "list")
    assert done.returncode == 3 and done.stdout.strip().isdigit() and "lower bound" in done.stderr


def test_a_diagram_lets_each_piece_reach_any_anchor():
    """Of the 16 ways to draw four diagonals, one closes a loop."""
    assert int(pencilsat.count(pencilsat.Slant(numbers=["..."] * 3), method="diagram")) == 15
