"""Colours, shapes and a Snake's length in files and addresses, good and bad."""

from pathlib import Path
from random import Random
from string import ascii_letters

import pytest
from features import by_feature
from support import RED_BLUE, grids, painted, run, save, solution_of

import pencilsat
from pencilsat import Battleships, InputError


@pytest.mark.parametrize("format", ["non", "xml"])
@pytest.mark.parametrize("names", ["rb", "aA", "X1x0", ascii_letters])
@by_feature()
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
        ("a.txt", "https://puzz.link/p?battleship/2/2/jbi//z\n", "11 stands for nothing"),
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
