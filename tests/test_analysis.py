"""`explain`, `count` and `generate`."""

import json
import os
import subprocess
import sys
from itertools import islice, product
from pathlib import Path
from random import Random

import pytest
from cases import (
    CASES,
    declared,
    every_case,
    every_kind,
    generated,
    kind_of,
    options_of,
    planted,
    size_of,
)
from plain import brute_force, form_of, obeys
from strategies import for_samples, samples
from support import FAULTS, amounts, hard_puzzle, in_turns, json_lines, need, open_sea, run, save

import pencilsat
from pencilsat import OptionError


def count_with(puzzle, kept):
    """By brute force, the solutions of a puzzle that has only the `kept` clues, up to two."""
    if own := declared(puzzle.kind, "solutions_with", None):
        return len(list(islice(own(puzzle, kept), 2)))
    return min(2, len(brute_force(puzzle.without([x for x in puzzle.clues() if x not in kept]))))


@amounts("count", 8, 150)
@every_case
@in_turns(4, large=2)
def test_explanations_against_brute_force(case, count):
    @for_samples(case, count)
    def _(puzzle):
        explanation, solutions = pencilsat.explain(puzzle), brute_force(puzzle)
        assert not explanation.partial and explanation.svg() and str(explanation)
        assert explanation.to_dict()["status"] == explanation.status
        assert explanation.status == ["none", "unique", "multiple"][min(len(solutions), 2)]
        if not solutions:
            conflict = set(explanation.conflict)
            assert count_with(puzzle, conflict) == 0
            assert all(count_with(puzzle, conflict - {clue}) for clue in conflict)
        elif len(solutions) == 1:
            clues = set(puzzle.clues())
            spare = {clue for clue in clues if count_with(puzzle, clues - {clue}) == 1}
            assert set(explanation.removable) == spare
        else:
            for r, c in form_of(puzzle).choices:
                seen = {rows[r][c] for rows in solutions}
                assert explanation.forced[r][c] == (seen.pop() if len(seen) == 1 else "?")
            mended = explanation.mended
            assert len(brute_force(mended)) == 1
            for cell in explanation.givens:
                assert len(brute_force(mended.without([pencilsat.Clue("given", *cell)]))) > 1


def test_explain_speaks_in_the_puzzles_words_and_mends():
    broken = pencilsat.Battleships(
        fleet=[3, 1], rows=[None, 3], cols=[None] * 4, grid=["???c", "????"]
    )
    done = run("explain", save("a.json", broken.replace(fleet=[2, 1])))
    assert (
        done.returncode == 0
        and "no solution" in done.stdout
        and "row 2's tally of 3" in done.stdout
    )
    done = run("explain", save("b.json", pencilsat.example("non-unique")), "--json", "-o", "c.json")
    assert len(json_lines(done.stdout)[0]["forced"]) == 15
    assert pencilsat.solve(pencilsat.load("c.json")).status == "unique"


@every_case
@in_turns(3)
def test_explain_mends_towards_the_goal_and_keeps_it(case):
    for puzzle in samples(case)[:25]:
        if len(brute_force(puzzle)) > 1:
            goal = Random(0).choice(sorted(brute_force(puzzle)))
            mended = pencilsat.explain(puzzle.replace(expect={"solutions": [goal]})).mended
            assert brute_force(mended) == {goal} == set(mended.expect.solutions)


@pytest.mark.parametrize("kind", ["hitori", "snake"])
def test_spare_clues_of_a_puzzle_with_enough_for_batches(kind):
    puzzle = (
        pencilsat.generate(kind, 19, 18, 1) if kind == "hitori" else pencilsat.plant(kind, 13, 12)
    )
    if kind == "snake":
        cells = [(r, c) for r, c in product(range(13), range(12)) if (r, c) != (6, 6)]
        puzzle = puzzle.revealing(puzzle.expect.solutions[0], cells)
    spare = [
        c for c in puzzle.clues() if pencilsat.solve(puzzle.without([c]), 2).status == "unique"
    ]
    assert list(pencilsat.explain(puzzle).removable) == spare


def test_a_setters_picture_stays_and_one_clue_is_enough():
    run("explain", FAULTS / "mend-keeps-the-goal.json", "-o", "a.json")
    mended = pencilsat.load("a.json")
    assert brute_force(mended) == {(".#", "#.")} == set(mended.expect.solutions)
    tallied = pencilsat.Battleships(fleet=[1, 1], rows=[1, 0, 1], cols=[1, 0, 1])
    assert len(pencilsat.explain(tallied).givens) == 1
    bare = pencilsat.explain(pencilsat.load(FAULTS / "two-givens.json"))
    assert (len(bare.added), bare.givens) == (1, ())  # its own clues come first


def test_a_goal_that_is_no_solution_is_called_so():
    puzzle = pencilsat.load(FAULTS / "mend-keeps-the-goal.json")
    explanation = pencilsat.explain(puzzle.replace(expect={"solutions": [["##", ".."]]}))
    assert "goal is no solution" in str(explanation) and explanation.mended.expect is None


def test_explain_writes_no_two_outputs_to_one_file():
    done = run("explain", "puzz.link/p?hitori/2/2/1221", "-o", "a", "--svg", "./a")
    assert done.returncode == 2 and not Path("a").exists()


def test_forced_cells_need_no_list_of_solutions():
    sea = open_sea().revealing(["#" + "." * 11] + ["." * 12] * 11, [(0, 0)])
    assert pencilsat.explain(sea).forced[:3] == ("#." + "?" * 10, ".." + "?" * 10, "?" * 12)


def test_a_time_out_makes_an_explanation_partial():
    done = run("explain", save("hard.json", hard_puzzle()), "--timeout", "0.3", "--json")
    assert done.returncode == 3 and json_lines(done.stdout)[0]["partial"]


@pytest.mark.parametrize("options", [{"method": "list"}, {"method": "ganak"}, {"jobs": 2}], ids=str)
@every_case
@in_turns(6)
def test_counts_against_brute_force(case, options):
    need("pyganak" if "ganak" in options.values() else None)

    @for_samples(case, 8 if "jobs" in options else 40)
    def _(puzzle):
        assert int(pencilsat.count(puzzle, **options)) == len(brute_force(puzzle)), puzzle


@every_case
@in_turns(16)
def test_a_count_that_is_shared_among_workers(command, case):
    puzzle = max(samples(case), key=lambda puzzle: len(brute_force(puzzle)))
    status, said = command("count", save("a.json", puzzle), "--jobs", 2, "--solver", "maplesat")
    assert (status, said.split()[0]) == (0, str(len(brute_force(puzzle))))


def test_too_many_to_list():
    need("pyganak")
    done = run("count", save("a.json", open_sea(8, 6)), "--method", "ganak")
    assert done.stdout == "12033330\n" and "probabilistic" in done.stderr


@every_case
@in_turns(3)
def test_a_diagram_counts_as_many_as_are_listed(case):
    for puzzle in samples(case, 12):
        assert int(pencilsat.count(puzzle, method="diagram")) == len(brute_force(puzzle)), puzzle


@pytest.mark.full
@every_case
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


@every_case
@in_turns(4)
def test_small_generated_puzzles_are_unique(case):
    for seed, size in enumerate([(2, 2), (3, 4), (4, 3), (1, 3), (2, 6)]):
        if min(size) > 1 or not options_of(case):
            puzzle = generated(case, *size, seed)
            assert brute_force(puzzle) == set(puzzle.expect.solutions)


@every_case
@amounts("sizes", [(6, 7)], [(9, 12)] * 3)
def test_generated_puzzles_are_unique(case, sizes):
    for seed, size in enumerate(sizes):
        puzzle = generated(case, *size, seed)
        result = pencilsat.solve(puzzle, solver="cadical195", presolve=False)
        assert result.status == "unique" and result.mismatch() is None
        assert obeys(puzzle, result.solutions[0].rows)
        assert (puzzle.height, puzzle.width) == size_of(case, *size)
        if case in ("hitori", "nonogram"):
            assert puzzle.grid is None and None not in sum(getattr(puzzle, "numbers", ()), ())
        if case == "snake":
            assert "".join(result.solutions[0].rows).count("#") > 0.4 * size[0] * size[1]


@pytest.mark.parametrize("case", [case for case in CASES if options_of(case)])
def test_a_variation_is_generated_with_what_sets_it_apart(case):
    def keys(puzzle):
        return puzzle.to_dict(bare=True).keys() - {"grid", "size"}

    usual, varied = generated(kind_of(case), 6, 7), generated(case, 6, 7)
    stated = {key: varied.to_dict().get(key) for key in options_of(case)}
    assert keys(varied) > keys(usual) or stated == json.loads(json.dumps(options_of(case)))


@every_case
@in_turns(3)
def test_a_minimal_puzzle_needs_every_clue(case):
    puzzle = generated(case, 6, 7, minimal=True)
    explanation = pencilsat.explain(puzzle)
    assert explanation.status == "unique" and not any(
        map(puzzle.is_optional, explanation.removable)
    )


def test_the_same_seed_gives_the_same_puzzle_in_another_process():
    wanted = [
        (kind_of(case), size := size_of(case, 5, 6), options_of(case, *size)) for case in CASES
    ]
    script = (
        f"import pencilsat as p\nfor kind, size, options in {wanted}:\n"
        "    print(p.dumps([p.generate(kind, *size, 4, **options)], 'jsonl'), end='')"
    )
    here = pencilsat.dumps([generated(case, 5, 6, 4) for case in CASES], "jsonl")
    for hashes in "12":
        environment = os.environ | {"PYTHONHASHSEED": hashes}
        assert (
            subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
            == here
        )


@every_kind
@in_turns(7)
def test_the_same_seed_gives_the_same_bytes(command, kind):
    height, width = size_of(kind, 6, 7)
    words = ("generate", kind, "--size", f"{height}x{width}", "--seed", "4", "--count", "3")
    command(*words, "-o", "a.jsonl")
    assert command(*words) == (0, Path("a.jsonl").read_text())
    assert len({p.expect for p in pencilsat.load_all("a.jsonl") if p.width == width}) == 3


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("lits --size 2x2", "no tetromino fits on a board of 2x2"),
        ("norinori --size 1x1", "no domino fits"),
        ("star-battle --size 3x3", "4 rows or more; 3x3 is not"),
        ("star-battle --size 5x6", "is square"),
        ("star-battle --size 7x7 --stars 2", "8 rows or more"),
        ("binairo --size 4x5", "each side is even"),
        ("binairo --size 2x4 --variant distinct", "no binairo fits on a board of 2x4"),
        ("kakuro --size 2x5", "3x3 or larger"),
        ("skyscrapers --size 4x5", "square, not 4x5"),
        ("masyu --size 1x5", "two rows and two columns"),
        ("yajilin --size 1x1", "no yajilin fits on a board of 1x1"),
        ("hashi --size 1x1", "two cells or more"),
    ],
)
def test_a_size_that_a_kind_cannot_have_is_refused_with_the_reason(command, words, cause):
    status, said = command("generate", *words.split())
    assert status == 2 and cause in said


def test_fleets_of_ones_own():
    assert pencilsat.generate("battleships", 5, 5, fleet=[5, 5, 5]).fleet == (5, 5, 5)
    assert pencilsat.generate("battleships", 7, 7, fleet=[1] * 16).grid is None
    with pytest.raises(OptionError, match="does not fit"):
        pencilsat.generate("battleships", 3, 3, fleet=[3, 3, 1])
    with pytest.raises(OptionError, match="no fleet"):
        pencilsat.generate("snake", 3, 3, fleet=[1])
