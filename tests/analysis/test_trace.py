"""`trace`, and `encode --stats`."""

import re

import pytest
from cases import CASES, ambiguous
from features import by_feature, regions
from plain import brute_force
from support import call, json_lines, save

import pencilsat


@by_feature(case=regions)
@pytest.mark.parametrize("case", CASES)
def test_the_rounds_are_the_solutions_and_some_grids_in_pieces(case):
    puzzle = ambiguous(case)
    done = call("trace", save("a.json", puzzle), "--json", "--all", "--redundant", "none")
    rounds, solutions = json_lines(done.stdout), brute_force(puzzle)
    assert sorted(tuple(x["grid"]) for x in rounds if not x["cuts"]) == sorted(solutions)
    for each in rounds:
        assert bool(each["pieces"]) == bool(each["cuts"]) != bool(each["blocking"])
    assert call("trace", "a.json", "--redundant", "none").returncode == 0


def test_a_round_is_drawn_with_its_pieces_and_its_cut():
    save("a.json", pencilsat.example("pCycle"))
    text = call("trace", "a.json", "--svg", "a.svg").stdout
    assert "in 2 pieces: 1 cut" in text and "piece 1: 8 cells, from row 3, column 1" in text
    (cut,) = re.findall(r"cut: (.*) 0", text)
    assert sorted(map(int, cut.split())) == [-15, -14, -13, -12, -10, -9, -8, -7]
    assert "blocking clause: " in text and text.endswith("unique solution\n")


def test_the_sizes_by_rule_add_up_to_the_formulas():
    save("a.json", pencilsat.example("p5x5"))
    done = call("encode", "a.json", "--stats")
    assert done.stdout == call("encode", "a.json").stdout
    sizes = [list(map(int, line.split()[-2:])) for line in done.stderr.splitlines()[2:]]
    assert sizes[0] == [25, 0] and "connectivity" in done.stderr
    assert "p cnf {} {}\n".format(*map(sum, zip(*sizes))) in done.stdout
