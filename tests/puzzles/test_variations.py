"""Colour nonograms, ships of any shape and a Snake's length, through every command."""

import json
import re
import shlex
from itertools import pairwise
from pathlib import Path
from string import ascii_letters
from xml.etree import ElementTree

import pytest
from support import (
    RED_BLUE,
    SOLVERS,
    call,
    corpus,
    grids,
    json_lines,
    need,
    need_solver,
    painted,
    run,
    save,
    solution_of,
)

import pencilsat
from pencilsat import Battleships, OptionError, Snake
from pencilsat.extend import LINES, LineEncoding
from pencilsat.views.terminal import coloured

EXAMPLES = ("colours", "tetrominoes", "length-21")
every_example = pytest.mark.parametrize("name", EXAMPLES)


def renamed(rows):
    names = dict(zip(dict.fromkeys("." + "".join(rows)), ".abcdefgh"))
    return ["".join(names[x] for x in row) for row in rows]


# ---- Solving


@pytest.mark.full
@pytest.mark.parametrize("solver", SOLVERS)
def test_the_corpus_on_every_back_end(solver):
    need_solver(solver)
    for puzzle in pencilsat.load_all(corpus("variations.jsonl")):
        for presolve in (True, False):
            result = pencilsat.solve(puzzle, None, solver, presolve=presolve)
            assert result.complete and result.mismatch() is None, puzzle.name


def test_the_corpus_files():
    folder = corpus("variations")
    for answer in json_lines((folder / "answers.jsonl").read_text()):
        rows = solution_of(pencilsat.load(folder / answer["file"]))
        assert renamed(rows) == renamed(answer["solution"])


@pytest.mark.parametrize("colours", [2, 7, 8, 16, 62])
def test_line_logic_loses_no_solution_with_any_number_of_colours(colours):
    for seed in range(6):
        puzzle = pencilsat.plant("color-nonogram", 9, 8, seed, colors=colours, density=0.35)
        found = grids(pencilsat.solve(puzzle))
        assert found == grids(pencilsat.solve(puzzle, presolve=False, lines="starts"))
        assert puzzle.expect.solutions[0] in found


def test_line_logic_alone_solves_a_generated_puzzle_of_62_colours():
    result = pencilsat.solve(pencilsat.generate("color-nonogram", 20, 20, colors=62, density=0.9))
    assert (result.status, result.stats.calls) == ("unique", 0)
    assert len(set("".join(result.solutions[0].rows))) > 55


def test_beliefs_guide_a_hard_colour_board():
    puzzle = pencilsat.plant("color-nonogram", 35, 35, seed=1, colors=2, density=0.42)
    result = pencilsat.solve(puzzle, 2)
    assert result.status == "multiple" and result.stats.conflicts < 5000


def test_long_lists_side_constraints_and_jobs_in_colour():
    puzzle = painted(
        ["r......", ".r.....", "..r....", "...r...", "....r..", ".....r.", "......b"], RED_BLUE
    )
    assert len(grids(pencilsat.solve(puzzle))) == len(grids(pencilsat.solve(puzzle, jobs=2))) == 720

    def corner(model):
        model.require("corner", [[model.filled.at(0, 0)], [model.showing("r").at(1, 2)]])

    assert len(grids(pencilsat.solve(puzzle, constraints=corner))) == 24


def test_a_length_against_the_tallies_or_the_ends_needs_no_search():
    planted = pencilsat.plant("snake", 20, 20, seed=1)
    cells = sum(planted.rows)
    no_tallies = planted.replace(rows=[None] * 20, cols=[None] * 20, length=cells + 1)
    for puzzle in (planted.replace(length=cells + 2), no_tallies):
        result = pencilsat.solve(puzzle, timeout=30)
        assert (result.status, result.stats.conflicts) == ("none", 0)


def test_shapes_that_need_more_corners_than_there_are():
    result = pencilsat.solve(pencilsat.load("https://puzz.link/p?battleship/10/10///p"), timeout=60)
    assert (result.status, result.stats.conflicts) == ("none", 0)


def test_decode_refuses_a_cell_of_two_colours():
    formula = pencilsat.encode(painted(["rb"], RED_BLUE))
    assert pencilsat.decode(formula, [1, -2, -3, 4]).solution
    assert [x.rule for x in pencilsat.decode(formula, [1, 2, -3, 4]).violations] == [
        "one symbol a cell"
    ]


def test_answers_with_a_title_or_in_capitals():
    Path("a.txt").write_text("My answer\nrb\n")
    assert (
        call(
            "check", save("p.json", painted(["rb"], dict.fromkeys(ascii_letters, "#000"))), "a.txt"
        ).returncode
        == 0
    )
    Path("a.txt").write_text("FR.\nB..\n...\nLMR\n")
    sea = Battleships(fleet=[("##", "#."), 3], rows=[None] * 4, cols=[None] * 3)
    assert call("check", save("p.json", sea), "a.txt").returncode == 0


def test_a_line_encoding_that_knows_no_colours_says_so():
    LINES.register("older", LineEncoding("black and white", LINES["order"].lower))
    with pytest.raises(OptionError, match="cannot hold colours"):
        pencilsat.solve(pencilsat.example("colours"), lines="older", presolve=False)


# ---- The other commands


@every_example
def test_every_command(name):
    need("dratify")
    puzzle = pencilsat.example(name)
    path, rows = save("p.json", puzzle), solution_of(puzzle)
    Path("printed.txt").write_text(call("solve", path).stdout)
    Path("spelled.txt").write_text(call("solve", path, "--print", "customary").stdout)
    Path("copied.txt").write_text(coloured(puzzle.picture(rows)).plain, "utf-8")
    for answer in ("printed.txt", "spelled.txt", "copied.txt"):
        assert call("check", path, answer).returncode == 0
    Path("wrong.txt").write_text("\n".join(rows[::-1]))
    assert call("check", path, "wrong.txt").returncode == 1

    assert int(pencilsat.count(puzzle)) == 1
    pencilsat.prove(puzzle, "proof")
    assert pencilsat.verify("proof")
    formula = pencilsat.encode(puzzle)
    formula.write("p.cnf", names=True)
    assert len(set(formula.names.values())) == formula.variables
    assert not any(meaning.startswith("helper") for meaning in formula.names.values())
    assert json.loads(call("audit", path, "p.cnf", "--json").stdout)["equivalent"] is True
    assert call("batch", path, "-o", "rows.jsonl").returncode == 0
    assert json_lines(Path("rows.jsonl").read_text())[-1]["status"] == "unique"


def test_a_length_can_be_part_of_a_conflict():
    lines = pencilsat.explain(Snake(rows=[3, 1], cols=[None] * 3, length=3)).lines()
    assert "  the snake's length of 3" in lines


@every_example
def test_an_example_is_what_its_command_generates(name):
    example = pencilsat.example(name)
    (made,) = json_lines(call(*shlex.split(example.meta["source"])[1:]).stdout)
    assert pencilsat.from_dict(made).to_dict(bare=True) == example.to_dict(bare=True)


def test_the_classics_stay_twenty():
    assert (len(pencilsat.examples()), len(pencilsat.examples(variations=True))) == (20, 23)
    assert "23 puzzles" in run("examples", "all", "--variations").stderr


def test_generating_shapes_and_lengths():
    (made,) = json_lines(run("generate", "battleships", "--size", "6", "--fleet", "2,##/#.").stdout)
    assert made["fleet"] == [2, ["##", "#."]] and solution_of(pencilsat.from_dict(made))
    for length in (2, 9, 17):
        assert (
            "".join(solution_of(pencilsat.generate("snake", 5, 5, length=length))).count("#")
            == length
        )
    with pytest.raises(OptionError, match="no snake of length 18 fits"):
        pencilsat.generate("snake", 5, 5, length=18)


# ---- Pictures


def luminance(colour):
    parts = [int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5)]
    linear = [x / 12.92 if x < 0.04 else ((x + 0.055) / 1.055) ** 2.4 for x in parts]
    return sum(x * weight for x, weight in zip(linear, (0.2126, 0.7152, 0.0722)))


def test_clues_are_legible_on_every_colour():
    picture = pencilsat.plant("color-nonogram", 12, 12, colors=62, density=1).picture()
    parts = list(ElementTree.fromstring(picture.svg()).iter())
    drawn = [(b.get("fill"), a.get("fill")) for a, b in pairwise(parts) if (b.text or "").isdigit()]
    styles = (re.fullmatch(r"(#\w+) on (#\w+)", str(x.style)) for x in coloured(picture).spans)
    for pairs in (drawn, [style.groups() for style in styles if style]):
        assert {ground for _, ground in pairs} == {*picture.palette.values()}
        for pair in pairs:
            dark, light = sorted(map(luminance, pair))
            assert (light + 0.05) / (dark + 0.05) >= 4.5


def test_a_pipe_gets_letters_and_the_fleet():
    assert "1r 2b |  r  b  b |" in painted(["rbb"], RED_BLUE).picture(["rbb"]).text()
    assert "1:1 1:2 |" in str(painted(["12"], {"1": "#f00", "2": "#00f"}))
    sea = Battleships(fleet=[1] * 9 + [("##", ".#"), 2, 2, 10**9], rows=[None] * 2, cols=[None] * 2)
    assert str(sea).split("\n")[-2:] == ["     : ##  ##  ##  # x9", "     :  #"]
