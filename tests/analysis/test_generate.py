"""`generate`: unique, minimal and repeatable puzzles."""

import json
import os
import subprocess
import sys
from pathlib import Path

import features
import pytest
from cases import (
    CASES,
    declared,
    every_case,
    every_kind,
    generated,
    kind_of,
    options_of,
    size_of,
)
from features import by_feature
from plain import brute_force, obeys
from support import amounts

import pencilsat
from pencilsat import OptionError


@every_case
@by_feature(case=features.strategies)
def test_small_generated_puzzles_are_unique(case):
    sizes = declared(kind_of(case), "SMALL_SIZES", [(2, 2), (3, 4), (4, 3), (1, 3), (2, 6)])
    for seed, size in enumerate(sizes):
        if min(size) > 1 or not options_of(case):
            puzzle = generated(case, *size, seed)
            assert brute_force(puzzle) == set(puzzle.expect.solutions)


@every_case
@amounts("sizes", [(6, 7)], [(9, 12)] * 3)
@by_feature(case=features.strategies)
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
@by_feature(case=features.strategies)
def test_a_minimal_puzzle_needs_every_clue(case):
    puzzle = generated(case, 6, 7, minimal=True)
    explanation = pencilsat.explain(puzzle)
    assert explanation.status == "unique" and not any(
        map(puzzle.is_optional, explanation.removable)
    )


@pytest.mark.full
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
@by_feature(kind=features.layouts)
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
    with pytest.raises(OptionError, match="fleet= does not apply to a snake"):
        pencilsat.generate("snake", 3, 3, fleet=[1])


@pytest.mark.parametrize("case", CASES)
@by_feature(case=features.layouts)
def test_a_puzzle_with_no_solution(case):
    puzzle = generated(case, 7, 7, 1, no_solution=True)
    assert puzzle.expect.count == 0 and puzzle.meta["no_solution"]
    assert pencilsat.solve(puzzle, solver="cadical195", connectivity="eager").status == "none"


def test_no_count_of_the_clues_refutes_such_a_puzzle():
    for seed in range(3):
        nonogram = pencilsat.generate("nonogram", 8, 9, seed, no_solution=True)
        assert sum(map(sum, nonogram.rows)) == sum(map(sum, nonogram.cols))
        fleet = pencilsat.generate("battleships", 8, 9, seed, no_solution=True)
        assert sum(fleet.rows) == sum(fleet.cols) == sum(fleet.fleet)
        assert pencilsat.solve(fleet, guide=False).stats.conflicts > 1


def test_the_options_are_in_the_name_and_in_meta():
    sparse, dense = (pencilsat.plant("nonogram", 5, 6, 7, density=x) for x in (0.3, 0.45))
    assert dense.name == "nonogram-5x6-density0.45-solvable-only-7" != sparse.name
    assert (dense.meta["density"], dense.meta["seed"]) == (0.45, 7)
    assert pencilsat.generate("akari", 5, 5, 1, difficulty="easy").name == "akari-5x5-easy-1"
