"""`explain`: conflicts, spare clues and repairs."""

from itertools import islice, product
from pathlib import Path
from random import Random

import features
import pytest
from cases import (
    declared,
    every_case,
)
from features import by_feature
from plain import brute_force, form_of
from strategies import for_samples, samples
from support import FAULTS, amounts, hard_puzzle, json_lines, open_sea, run, save

import pencilsat


def count_with(puzzle, kept):
    """By brute force, the solutions of a puzzle that has only the `kept` clues, up to two."""
    if own := declared(puzzle.kind, "solutions_with", None):
        return len(list(islice(own(puzzle, kept), 2)))
    others = [x for x in puzzle.clues() if x not in kept and puzzle.is_optional(x)]
    return min(2, len(brute_force(puzzle.without(others))))


@amounts("count", 8, 150)
@every_case
@by_feature(case=features.layouts, large_too=True)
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
            if declared(puzzle.kind, "solutions_with") or all(
                map(puzzle.is_optional, puzzle.clues())
            ):
                assert all(count_with(puzzle, conflict - {clue}) for clue in conflict)
        elif len(solutions) == 1:
            clues = set(puzzle.clues())
            tried = set(filter(puzzle.is_optional, clues)) | set(explanation.removable)
            spare = {clue for clue in tried if count_with(puzzle, clues - {clue}) == 1}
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
@by_feature(case=features.layouts)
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
