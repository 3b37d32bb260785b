"""Colour nonograms, ships of any shape and a Snake's length, through every command and format."""

import json
import pickle
import re
import shlex
from itertools import pairwise
from pathlib import Path
from random import Random
from string import ascii_letters
from xml.etree import ElementTree

import pytest
from plain import blocks, brute_force
from strategies import for_all, puzzles
from support import VARIATIONS, corpus, grids, json_lines, need, need_solver, run, save
from test_backends import SOLVERS

import pencilsat
from pencilsat import Battleships, ColorNonogram, InputError, OptionError, Snake
from pencilsat.extend import LINES, LineEncoding
from pencilsat.views.terminal import coloured

EXAMPLES = ("colours", "tetrominoes", "length-21")
every_example = pytest.mark.parametrize("name", EXAMPLES)
RED_BLUE = {"r": "#ff0000", "b": "#0000ff"}


def painted(rows, colors):
    clues = {"rows": list(map(blocks, rows)), "cols": list(map(blocks, zip(*rows)))}
    return ColorNonogram(colors=colors, **clues, expect={"solutions": [rows]})


def solution_of(puzzle):
    (rows,) = grids(pencilsat.solve(puzzle))
    return rows


def renamed(rows):
    names = dict(zip(dict.fromkeys("." + "".join(rows)), ".abcdefgh"))
    return ["".join(names[x] for x in row) for row in rows]


# ---- Solving


@pytest.mark.parametrize("solver", SOLVERS)
def test_every_back_end(solver):
    need_solver(solver)
    for kind in VARIATIONS:

        @for_all(puzzles(kind), examples=8)
        def _(puzzle):
            assert grids(pencilsat.solve(puzzle, None, solver, presolve=False)) == brute_force(
                puzzle
            )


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
        run(
            "check", save("p.json", painted(["rb"], dict.fromkeys(ascii_letters, "#000"))), "a.txt"
        ).returncode
        == 0
    )
    Path("a.txt").write_text("FR.\nB..\n...\nLMR\n")
    sea = Battleships(fleet=[("##", "#."), 3], rows=[None] * 4, cols=[None] * 3)
    assert run("check", save("p.json", sea), "a.txt").returncode == 0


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
    Path("printed.txt").write_text(run("solve", path).stdout)
    Path("spelled.txt").write_text(run("solve", path, "--print", "customary").stdout)
    Path("copied.txt").write_text(coloured(puzzle.picture(rows)).plain, "utf-8")
    for answer in ("printed.txt", "spelled.txt", "copied.txt"):
        assert run("check", path, answer).returncode == 0
    Path("wrong.txt").write_text("\n".join(rows[::-1]))
    assert run("check", path, "wrong.txt").returncode == 1

    assert int(pencilsat.count(puzzle)) == 1
    pencilsat.prove(puzzle, "proof")
    assert pencilsat.verify("proof")
    formula = pencilsat.encode(puzzle)
    formula.write("p.cnf", names=True)
    assert len(set(formula.names.values())) == formula.variables
    assert not any(meaning.startswith("helper") for meaning in formula.names.values())
    assert json.loads(run("audit", path, "p.cnf", "--json").stdout)["equivalent"] is True
    assert run("batch", path, "-o", "rows.jsonl").returncode == 0
    assert json_lines(Path("rows.jsonl").read_text())[-1]["status"] == "unique"


@pytest.mark.parametrize("kind", VARIATIONS)
def test_explanations_hold(kind):
    @for_all(puzzles(kind), examples=25)
    def _(puzzle):
        explanation, solutions = pencilsat.explain(puzzle), brute_force(puzzle)
        assert explanation.status == ("none", "unique", "multiple")[min(len(solutions), 2)]
        assert str(explanation) and explanation.svg()
        if explanation.mended:
            assert len(brute_force(explanation.mended)) == 1
        for clue in filter(puzzle.is_optional, explanation.removable or ()):
            assert brute_force(puzzle.without([clue])) == solutions


def test_a_length_can_be_part_of_a_conflict():
    lines = pencilsat.explain(Snake(rows=[3, 1], cols=[None] * 3, length=3)).lines()
    assert "  the snake's length of 3" in lines


@every_example
def test_an_example_is_what_its_command_generates(name):
    example = pencilsat.example(name)
    (made,) = json_lines(run(*shlex.split(example.meta["source"])[1:]).stdout)
    assert pencilsat.from_dict(made).to_dict(bare=True) == example.to_dict(bare=True)


@every_example
def test_puzzles_are_values(name):
    puzzle = pencilsat.example(name)
    copies = {puzzle, pickle.loads(pickle.dumps(puzzle)), pencilsat.from_dict(puzzle.to_dict())}
    assert copies == {puzzle}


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


# ---- Files


@pytest.mark.parametrize("format", ["non", "xml"])
@pytest.mark.parametrize("names", ["rb", "aA", "X1x0", ascii_letters])
def test_colour_files_round_trip(format, names):
    random = Random(names)
    rows = ["".join(random.choices("." + names, k=13)) for _ in range(9)]
    puzzle = painted(rows, {name: f"#{random.getrandbits(24):06x}" for name in names})
    assert run("convert", save("p.json", puzzle), "-o", f"p.{format}").returncode == 0
    copy = pencilsat.load(f"p.{format}")
    assert [*copy.colors.values()] == [*puzzle.colors.values()] and not copy.check(
        copy.expect.solutions[0]
    )
    if format == "xml" or names.isalpha():
        assert copy.replace(name=None) == puzzle


XML = """<puzzle><color name="Red" char="r">f00</color>%s</puzzle>"""
CLUES = """<clues type="rows"><line><count color="red">1</count><count>1</count></line></clues>
<clues type="columns"><line><count color="red">1</count></line><line><count>1</count></line></clues>"""


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.xml", XML % CLUES),
        (
            "a.xml",
            XML
            % '<color name="black" char="X">000</color><solution><image>|rX|</image></solution>',
        ),
        ("a.non", "width 2\nheight 1\nrows\n1r, 1\ncolumns\n1r\n1\ncolour r = #F00\ngoal\nr1\n"),
        (
            "a.non",
            "color r 0xFF0000 # red\ncolor X black\ngoal\nr X\nrows\n1r,1\ncolumns\n1r\n1X\n",
        ),
        ("a.g", "#d\nr:&red\nX:# black\n:\n1r 1\n:\n1r\n1X\n"),
        ("a.non", 'color r "red"\nrows\n1r 1\ncolumns\n1r\n1\n'),
        ("a.g", "A title\n#d\n 0:  white\n r:& #ff0000\n: rows\n1r 1\n: columns\n1r\n1\n"),
    ],
)
def test_ways_to_write_red_and_black(name, text):
    Path(name).write_text(text)
    puzzle = pencilsat.load(name)
    assert puzzle.colors == {"r": "#ff0000", "X": "#000000"}
    assert solution_of(puzzle) == ("rX",) and not pencilsat.solve(puzzle).mismatch()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.xml",
            XML % CLUES.replace("1</count><count>1", "2").replace("<count>", '<count color="red">'),
        ),
        ("a.non", "color r #f00\nwidth 2\nheight 1\nrows\n2r\ncolumns\n1r\n1r\ngoal rr\n"),
        ("a.non", "color r #f00\ncolor w #fff\nrows\n1r\ncolumns\n1r\n0\n0\ngoal r.w\n"),
        ("a.non", "color a black\ncolor a white\nwidth 1\nheight 1\nrows\n1\ncolumns\n1\n"),
        ("a.g", "#d\n a:< white/black\n:\n1\n:\n1\n"),
        ("a.g", "#d\n r:& red\n:\n2r\n:\n1r\n1r\n"),
    ],
)
def test_one_colour_is_a_plain_nonogram(name, text):
    Path(name).write_text(text)
    result = pencilsat.solve(pencilsat.load(name))
    assert (result.puzzle.kind, result.status, result.mismatch()) == ("nonogram", "unique", None)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (
            "a.xml",
            XML % CLUES.replace('"red"', '"rde"'),
            "line 1: .*'rde', which no <color> declares",
        ),
        ("a.xml", XML % (CLUES + "<solution><image>|rq|</image></solution>"), "line 2: .*'q'"),
        ("a.non", "color r #f00\nwidth 2\nheight 1\nrows\n1r,1q\ncolumns\n1r\n1r\n", "line 5: .*q"),
        ("a.non", "color r #f00\ncolor r #00f\nrows\n1r\ncolumns\n1r\n", "line 2: .*twice"),
        (
            "a.xml",
            XML % f'<color name="black" char="r"/>{CLUES}<solution><image>|rr|</image></solution>',
            "two colours have the char 'r'",
        ),
        ("a.g", "#d\n a:A white/black <\n:\n1a\n:\n1a\n", "line 2: triangular"),
        ("a.txt", "https://puzz.link/p?battleship/2/2/jj/1/22i\n", "not all joined"),
        ("a.txt", "https://puzz.link/p?battleship/2/2/jj/1/22v\n", "expected a ship"),
        ("a.txt", "https://puzz.link/p?battleship/2/2/jbi//z\n", "11 stands for no part"),
    ],
)
def test_a_bad_file_gives_its_place_and_cause(name, text, cause):
    Path(name).write_text(text)
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        pencilsat.load(name)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"colors": {"rr": "#ff0000"}}, "one ASCII letter or digit"),
        ({"colors": {"r": 'red"/><script>'}}, "#rrggbb"),
        ({"colors": {}}, "colors must be an object"),
        ({"rows": [[1]]}, "row 1, entry 1: expected a length and a colour"),
        ({"rows": [[[1, "g"]]]}, "unknown colour 'g'"),
        ({"cols": [[[0, "r"]]]}, "column 1, entry 1"),
        ({"grid": ["#"]}, "unknown symbol '#'"),
        ({"kind": "battleships", "fleet": [["#.", ".#"]]}, "entry 1: its cells are not all joined"),
        ({"kind": "battleships", "fleet": [1, ["##", "#"]]}, "entry 2, row 2 has 1 cell"),
        ({"kind": "battleships", "fleet": [["."]]}, "no cell"),
        ({"kind": "battleships", "fleet": [[1, 2]]}, "a length or rows"),
        ({"kind": "snake", "length": True}, "length must be a whole number"),
    ],
)
def test_bad_json_says_why(changes, cause):
    data = (
        {"rows": [1], "cols": [1]}
        if "kind" in changes
        else painted(["r"], RED_BLUE).to_dict(bare=True)
    )
    with pytest.raises(InputError, match=cause):
        pencilsat.from_dict(data | changes)


@pytest.mark.parametrize("fleet", ["//t", "//p", "/3/11g/22s/33bk", "/2/31s/32t"])
def test_addresses_of_shapes_round_trip(fleet):
    address = f"https://puzz.link/p?battleship/3/2/k789a5.{fleet}"
    puzzle = pencilsat.load(address)
    assert puzzle.grid == ("F7L", "Jm#") and pencilsat.dumps(puzzle, "puzzlink") == address + "\n"


def test_the_presets_are_all_the_shapes_of_their_size():
    for letter, size, fixed in (("t", 4, 19), ("p", 5, 63)):
        fleet = pencilsat.load(f"https://puzz.link/p?battleship/1/1/hg//{letter}").fleet
        corner = [Battleships(fleet=[ship], rows=[None] * 5, cols=[None] * 5) for ship in fleet]
        found = set().union(*(grids(pencilsat.solve(puzzle)) for puzzle in corner))
        at_origin = [x for x in found if "#" in x[0] and any(row[0] == "#" for row in x)]
        assert len(at_origin) == fixed and {"".join(x).count("#") for x in found} == {size}


@pytest.mark.parametrize(
    ("name", "format", "cause"),
    [
        ("length-21", "puzzlink", "cannot hold the snake's length of 21"),
        ("length-21", "prolog", "cannot hold the snake's length of 21"),
        ("tetrominoes", "battleships", "only the standard fleet|cannot hold"),
        ("colours", "puzzlink", "cannot be written for a color-nonogram"),
    ],
)
def test_a_format_drops_nothing(name, format, cause):
    with pytest.raises(InputError, match=cause):
        pencilsat.dumps(pencilsat.example(name), format)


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
