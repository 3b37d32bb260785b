"""The variants of Sudoku: whole solution sets against brute force, and bad figures."""

import pickle
from functools import cache
from random import Random

import features
import pytest
from features import by_feature
from plain import brute_force, obeys
from puzzles.sudoku_variants import KEYS, with_variant
from support import amounts, exported, grids

import pencilsat
from pencilsat import InputError, Sudoku


@cache
def squares():
    return sorted(brute_force(Sudoku(size=4)))


def drawn(random, *keys):
    puzzle, rows = Sudoku(size=4), random.choice(squares())
    for key in keys:
        puzzle = with_variant(random, puzzle, rows, key)
    return puzzle


@pytest.mark.parametrize("key", KEYS)
@amounts("tries", 1, 20)
def test_a_variant_has_the_solutions_of_brute_force_alone_and_with_another(key, tries):
    random = Random(key)
    for _ in range(tries):
        for puzzle in (drawn(random, key), drawn(random, key, random.choice(KEYS))):
            wanted = {rows for rows in squares() if obeys(puzzle, rows)}
            assert {rows for rows in squares() if not puzzle.check(rows)} == wanted
            assert grids(pencilsat.solve(puzzle)) == wanted
            assert tries == 1 or exported(puzzle) == wanted
            copy = pencilsat.loads(pencilsat.dumps(puzzle.replace(grid=squares()[0]), "jsonl"))
            assert copy.clues() == pickle.loads(pickle.dumps(copy.clues()))


@pytest.mark.filterwarnings("ignore:.*no solution in it")
@pytest.mark.parametrize("key", KEYS)
@by_feature(key=features.any_one)
def test_a_link_keeps_a_variant_and_steps_finds_what_its_solutions_share(key):
    puzzle = drawn(Random(f"link {key}"), key)
    copy = pencilsat.loads(pencilsat.dumps(puzzle, "sudokupad"))
    found = grids(pencilsat.solve(puzzle))
    assert grids(pencilsat.solve(copy)) == found
    if found:
        begun = puzzle.replace(grid=[min(found)[0], *["????"] * 3])
        cells = zip(*map("".join, grids(pencilsat.solve(begun))))
        shared = "".join(own[0] if len(set(own)) == 1 else "?" for own in cells)
        assert "".join(pencilsat.steps(begun).grid) == shared


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"thermometers": ["R1C1 R1C2", "R4C4 R5C4"]}, "thermometer 2: R5C4 is off the 4x4 board"),
        ({"more_cages": ["R1C1 R1C2 R1C1"]}, "cage 1: it has R1C1 twice"),
        ({"whispers": ["R1C1"]}, "whispers line 1: it has 1 cell .R1C1., and needs at least 2"),
        ({"differences": ["R1C1 R2C2"]}, "R1C1 and R2C2 do not share a side"),
        ({"xv": [{"cells": "R1C1 R1C2", "value": 10}]}, "must be X or V, not 10"),
        ({"arrows": [{"cells": "R1C1 R1C2", "value": 3}]}, "unknown key 'value'"),
        ({"clones": [{"cells": "R1C1 R1C2", "copy": "R3C3"}]}, "its copy has 1"),
        ({"sandwiches": [{"cell": "R1C1", "value": 3}]}, "R1C1 must lie just outside"),
        ({"sandwiches": [{"cell": "R0C0", "value": 3}]}, "R0C0 must lie just outside"),
        ({"little_killers": [{"cell": "R0C1", "value": 3}]}, "direction must be UR, DR"),
        ({"odd_cells": [[0, 0]]}, "expected a cell such as R1C2, not 0"),
    ],
)
def test_a_bad_figure_is_refused_with_its_cell(fields, cause):
    with pytest.raises(InputError, match=cause):
        Sudoku(size=4, **fields)


def test_explain_names_just_the_figures_that_conflict():
    long, short = "R1C1 R1C2 R1C3 R1C4 R2C4", "R1C1 R2C1"
    explanation = pencilsat.explain(Sudoku(size=4, thermometers=[short, long]))
    assert [x["text"] for x in explanation.to_dict()["conflict"]] == [
        "the thermometer from row 1, column 1 to row 2, column 4"
    ]


def test_explain_shows_what_each_cell_can_hold():
    puzzle = Sudoku(size=4, thermometers=["R1C1 R1C2 R1C3"], grid=["????", "????", "????", "???1"])
    held = [{rows[r][c] for rows in brute_force(puzzle)} for r in range(4) for c in range(4)]
    explanation = pencilsat.explain(puzzle)
    assert [set(cell) for row in explanation.candidates for cell in row] == held
    assert "Each cell can still hold:" in explanation.lines()


@pytest.mark.parametrize(
    "variant", ["thermometer,arrow", "kropki", "xv,renban", "anti-knight,whispers", "sandwich"]
)
@amounts("side", 6, 9)
def test_generate_makes_variants(variant, side):
    puzzle = pencilsat.generate("sudoku", side, side, 1, variant=variant)
    (rows,) = grids(pencilsat.solve(puzzle))
    assert obeys(puzzle, rows)
    assert len(puzzle.rules_in_force) >= 2 + len(variant.split(","))
