"""All the data in a file is read, or is named in a refusal that blames only what is there."""

import json
from pathlib import Path

import pytest
from samples import HITORI, NONOGRAM, SAMPLES

import pencilsat
from pencilsat import InputError

pytestmark = pytest.mark.usefixtures("flags")

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

ROWS, COLS = "1 2\n0\n3\n", "1 1\n1\n1 1\n1\n"
CLUES = {"rows": NONOGRAM["rows"], "columns": NONOGRAM["cols"]}
ASSIGNED = f"row = {NONOGRAM['rows']};\ncolumn = {NONOGRAM['cols']};\n"
DZN, NON = SAMPLES["rules.dzn"][0], SAMPLES["a.non"][0]
ADDRESS = "https://puzz.link/p?hitori/3/2/12231c"
PENPA = "https://example.org/penpa-edit/#m=solve&p=RYy9"
GRID = "1,2,2\n3,1,2\n2,3,1\n"


def read(name, text, **options):
    Path(name).write_text(text if isinstance(text, str) else json.dumps(text))
    return pencilsat.load(name, **options)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", CLUES | {"givens": [[0, 0]]}, "'givens' is not read"),
        ("a.json", CLUES | {"content": [1] + [0] * 11}, "'content' is not read"),
        ("a.json", CLUES | {"board": "#???????????"}, "'board' is not read"),
        ("a.json", CLUES | {"start": {"filled": [{"x": 0, "y": 2}]}}, "'filled' is not read"),
        ("a.json", CLUES | {"start": {"0,2": True}}, "'0,2' is not read"),
        ("a.json", {"clues": CLUES, "fixed": ["#???", "????", "????"]}, "'fixed' is not read"),
        ("a.json", CLUES | {"size": [3, 5]}, "the size is '3x5'"),
        ("a.json", CLUES | {"numRows": 4}, "the height is 4"),
        ("a.json", {"rows": [[1, 1, 0, 1]], "cols": [[1], [1], [], [1]]}, "row 1: .* zeros inside"),
        ("a.js", ASSIGNED + "black = [[1, 1]];", "'black' is not read"),
        ("a.js", ASSIGNED + "grid[0][2] = 1;", "'grid' is not read"),
        ("a.js", ASSIGNED * 2, r"'column \(again\)' is not read"),
        ("a.js", ASSIGNED[:-4], "column 4: .* not '\\['"),
        ("a.txt", "5 3\n" + ASSIGNED, "'the top' is not read"),
        (
            "a.txt",
            f"Row clues\n{ROWS}Column clues\n{COLS}Start\n#...\n....\n....\n",
            "'Start' is not",
        ),
        ("a.txt", f"Row clues\n{ROWS}Column clues\n{COLS}Hint 1: 2 3\n", "'Hint 1' is not read"),
        ("a.txt", f"Row 1: 1 2\nRow 2: 0\nRow 4: 3\nColumn clues\n{COLS}", "3 of 'Row', found 4"),
        ("a.non", NON + "givens\n1,1\n", "'givens' is not read"),
        ("a.dzn", DZN + "blacks = [| 1, 1 |];", "line 8: .* 'blacks' is not read"),
        ("a.mzn", DZN + "array[1..2] of int: at = [1, 1];", "line 8: .* 'at' is not read"),
        ("a.mzn", DZN + "constraint x[1, 1] = 2;", "line 8: this constraint gives a cell"),
        (
            "a.dzn",
            DZN.replace("2;\nrow_r", "3;\nrow_r").replace("1,2, 0,0, 0,", "1,0,2,0,0,0,0,0,"),
            "zeros",
        ),
        ("a.dzn", SAMPLES["ships.dzn"][0] + "water = [2, 3];", "'water' is not read"),
        ("a.dzn", "n = 2;\nx = [| 1, 2 | 2, 1 |];\n", "does not show its kind"),
        ("a.txt", "3\n2\n1\n1\n1\n1\n2\n", "a single size line, or two"),
        ("a.txt", "Columns:\n1   1\n1 1 1 1\nRows:\n1 2\n0\n3\n", "written downwards"),
        ("a.txt", "4 3\n1 0 1 0\n1 1 1 1\n\n1 2\n0 0\n0 3\n", "written downwards"),
        ("a.csv", GRID + "\n// given\n1,1\n", "line 6: the cells listed .* no solution"),
        ("a.txt", "Hitori\n3 3\nabb\na#b\nbca\n", "game in progress"),
        ("a.txt", "Hitori\n3 3\nabb\nCab\nbca\n", "capitals mark cells"),
        ("a.txt", "3x2:12.2313", "unknown symbol '.'"),
        ("a.txt", PENPA, r"a Penpa\+ address.* type the clues"),
        ("a.json", {"id": 7, "link": PENPA}, r"line 1: this is a Penpa\+ address"),
        ("a.txt", "www.janko.at/Raetsel/Hitori/001.a.htm", "janko.at, which holds no clues"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_what_cannot_be_placed_is_named(name, text, cause):
    with pytest.raises(InputError, match=f"^{name}.*{cause}"):
        read(name, text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", CLUES | {"title": "1 2 3", "tags": ["a"], "id": 7, "made": "2024-05-01"}),
        ("a.json", CLUES | {"size": [4, 3], "content": [0] * 12, "stats": {"likes": 2}}),
        ("a.json", CLUES | {"image": [[1, 0, 1, 1], [0, 0, 0, 0], [1, 1, 1, 0]]}),
        ("a.json", CLUES | {"source": ADDRESS}),
        ("a.txt", f"Title: 2 of 3, 4\nBy: Zoë\n3 4\n{ASSIGNED}Solution\n1 1\n"),
        ("a.txt", f"https://www.janko.at/Raetsel/Nonogramme/1.a.htm\n{ROWS}\n{COLS}"),
        ("a.txt", "3 4\n2 1 2\n0\n1 3\n\n2 1 1\n1 1\n2 1 1\n1 1\n"),
        ("a.txt", '4\n3\n"1,2","0","3"\n"1,1","1","1,1","1"\n'),
        ("a.py", "clues = (((1, 1), (1,), (1, 1), (1,)), ((1, 2), (), (3,)))\nwidth = 4\n"),
        ("a.pl", f"nonogram({NONOGRAM['rows']}, {NONOGRAM['cols']}).\n"),
        ("a.dzn", "row_clues = [| 1,2 | 0,0 | 3,0 |];\ncol_clues = [| 1,1 | 1,0 | 1,1 | 1,0 |];"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_notes_sizes_blanks_and_solutions_have_their_place(name, text):
    assert read(name, text).to_dict(bare=True) == NONOGRAM


@pytest.mark.parametrize(
    "record",
    [
        {"url": ADDRESS, "moves": [1, 2]},
        {"kind": "hitori", "problem": ADDRESS, "again": ADDRESS},
        {"problem": ADDRESS, "penpa": PENPA},
        [{"puzzle": {"links": [ADDRESS]}}],
    ],
)
def test_an_address_in_a_record(record):
    assert read("a.json", record).to_dict(bare=True) == HITORI


def test_dots_may_part_the_rows_of_a_game_id():
    assert read("hitori.txt", "3x2:122.31c").to_dict(bare=True) == HITORI


@pytest.mark.parametrize("cells", ["1,3\n", "0 2\n", "3;1\n"])
def test_cells_under_a_hitori_are_its_answer(cells):
    assert read("a.csv", f"{GRID}\n// shaded\n{cells}").expect.solutions == (("..#", "...", "..."),)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '{"kind": "nonogram", "rows": [[1], null], "cols": [null, []]}'),
        ("a.yml", "rows: [[1], ~]\ncolumns: [null, []]\n"),
        ("a.py", "rows = [[1], None]; cols = [None, []]"),
    ],
)
def test_a_clue_that_is_not_told(name, text):
    puzzle = read(name, text)
    assert {x.rows for x in pencilsat.solve(puzzle, limit=None).solutions} == {
        ("#.", ".."),
        ("#.", "#."),
    }
    assert pencilsat.loads(pencilsat.dumps(puzzle)).rows == ((1,), None)
    for format in ("non", "xml", "puzzlink"):
        with pytest.raises(InputError, match=r"needs every clue, and (row 2|column 1) has none"):
            pencilsat.dumps(puzzle, format)


# ---- Words beside the clues

#: One puzzle, as each reader of labelled text gets it.
LAYOUTS = [
    f"Row clues:\n{ROWS}Column clues:\n{COLS}",
    f"Rows:\n{ROWS}Columns:\n{COLS}",
    "Rows: 1 2, 0, 3\nColumns: 1 1, 1, 1 1, 1\n",
    ASSIGNED,
]


@pytest.mark.parametrize("clues", LAYOUTS)
@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("Given:\n#...\n", "Given.* is not read"),
        ("Given:\n#...\n#...\n#...\n", "Given.* is not read"),
        ("Given: R1C1\n", "'Given: R1C1' is not read"),
        ("Filled: row 1, column 1\n", "'Filled: row 1, column 1' is not read"),
        ("Black at A1\n", "'Black at A1' is not read"),
        ("Cell 1,1 is filled\n", "'Cell 1,1 is filled' is not read"),
        ("Size: 5x5\n", "the size is '5x5', but the clues are for 3x4"),
        ("Size: 4\n", "the size is '4'"),
        ("Cat 3\xd75\n", "the size is '3x5'"),
        ("Clues run right to left\n", "right to left' is not followed"),
        ("Column E: 3\n", "1 of 'Column', found 5|'Column E' is not read"),
    ],
)
def test_a_line_that_changes_the_puzzle(clues, rest, cause):
    with pytest.raises(InputError, match=cause):
        pencilsat.loads(clues + rest)


@pytest.mark.parametrize("clues", LAYOUTS)
@pytest.mark.parametrize(
    "rest",
    ["Size: 4x3\nID: A17\n", "Title: Black B52, reversed\n", "Given: none\n", "Ships at sea\n"],
)
def test_a_line_that_does_not(clues, rest):
    assert pencilsat.loads(clues + rest).to_dict(bare=True) == NONOGRAM


@pytest.mark.parametrize(
    "tallies",
    [
        "Rows: 2, 0, 1\nColumns: 1, 1, 1\n",
        "Rows: 2 0 1\nColumns: 1 1 1\n",
        "Rows:\n2\n0\n1\nColumns:\n1\n1\n1\n",
        "rows = [2, 0, 1]\ncols = [1, 1, 1]\n",
    ],
)
@pytest.mark.parametrize(
    "form",
    ["{}Fleet: 3x1\n", "{}Ships: one cruiser\n", "Battleships\n{}", "Snake\n{}Length: 7\nHead: A1"],
)
def test_tallies_are_no_nonogram(tallies, form):
    with pytest.raises(InputError, match="labelled tallies, as of Battleships or Snake"):
        read("a.txt", form.format(tallies))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", CLUES | {"given": "A1"}, "'given: A1' is not read"),
        ("a.json", CLUES | {"size": "5x5"}, "the size is '5x5'"),
        ("a.yml", "rows: [[1]]\ncols: [[1]]\ngiven:\n#\n", "# hides its rows"),
        ("a.non", NON + "given:\n#...\n", "given.* is not read"),
        ("a.txt", f"Rows (right to left):\n{ROWS}Columns:\n{COLS}", "left.*is not followed"),
        ("a.txt", f"Rows:\n{ROWS}Columns: // bottom-up\n{COLS}", "up' is not followed"),
        ("a.txt", f"Rows\n1) 1 2\n3) 3\nColumns\n{COLS}", "number 2 of 'Rows', found 3"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_refusal_names_its_cause(name, text, cause):
    with pytest.raises(InputError, match=cause):
        read(name, text)


@pytest.mark.parametrize(("word", "clue"), [("none", ()), ("Empty", ()), ("null", None)])
@pytest.mark.parametrize(
    "form",
    [
        "Rows:\n@\n1 1\n@\nColumns:\n1\n0\n1\n@\n",
        "Row clues: @, 1 1, @\nColumn clues: 1, 0, 1, @\n",
        "Row 1: @\nRow 2: 1 1\nRow 3: @\nCol 1: 1\nCol 2: 0\nCol 3: 1\nCol 4: @\n",
        '{"rows": ["@", "1 1", "@"], "cols": [1, 0, 1, "@"]}',
    ],
)
def test_a_clue_in_a_word(form, word, clue):
    puzzle = pencilsat.loads(form.replace("@", word))
    assert (puzzle.rows, puzzle.cols) == ((clue, (1, 1), clue), ((1,), (), (1,), clue))


@pytest.mark.parametrize(
    "text",
    [
        f"Rows:\n{ROWS}Column A: 1 1\nColumn B: 1\nColumn C: 1 1\nColumn D: 1\n",
        f"Rows\n{ROWS}Columns\nA) 1 1\nB) 1\nC) 1 1\nD) 1\n",
        "R1: 1 2\nR2: 0\nR3: 3\nC1: 1 1\nC2: 1\nC3: 1 1\nC4: 1\n",
        f"Row 1 - 1 2\nRow 2 - 0\nRow 3 - 3\nColumns\n{COLS}",
        f"Rows (left to right):\n{ROWS}Columns (top to bottom):\n{COLS}",
        "Rows: 1,2 0 3\nColumns: 1,1 1 1,1 1\n",
        "Rows: 1 2,0,3\nColumns: 1 1,1,1 1,1\n",
    ],
)
def test_ways_to_number_and_to_part_clues(text):
    assert read("a.txt", text).to_dict(bare=True) == NONOGRAM
