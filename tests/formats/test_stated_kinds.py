"""A file is read as the kind that it states or plainly shows, and otherwise its kind is asked for."""

import json
import warnings
from pathlib import Path
from random import Random

import features
import pytest
from cases import every_case, generated, kind_of, planted
from features import by_feature
from strategies import samples
from support import amounts, corpus, json_lines

import pencilsat
from pencilsat import InputError


def read(name, text, **options):
    Path(name).write_text(text, "utf-8")
    with warnings.catch_warnings(action="ignore"):
        return pencilsat.load_all(name, **options)


def clues(puzzles):
    return [puzzle.to_dict(bare=True) for puzzle in puzzles]


def test_the_files_that_people_type():
    for case in json_lines(corpus("typed/answers.jsonl").read_text()):
        text, kind = corpus(f"typed/{case['file']}").read_text("utf-8"), case["args"][1:]
        try:
            puzzles = read(case["file"], text, kind=next(iter(kind), None))
        except InputError as refusal:
            assert "refuse" in case["must"] and "no known" not in refusal.cause, refusal
            continue
        assert "read" in case["must"], case["file"]
        assert (len(puzzles), puzzles[0].kind) == (case["puzzles"], case["kind"]), case["file"]
        found = [list(x.rows) for x in pencilsat.solve(puzzles[0]).solutions]
        assert len(found) == case.get("count", len(found)), case["file"]
        assert not case.get("solution") or case["solution"] in found, case["file"]


@every_case
@by_feature(case=features.answers)
def test_every_kind_is_written_as_a_grid_that_reads_back(case):
    for puzzle in [*samples(case), planted(case, 6, 8), planted(case, 9, 16)]:
        text = pencilsat.dumps(puzzle, "grid")
        assert clues(read("a.txt", text)) == clues([puzzle]), text
    both = [planted(case, 6, 8), planted(case, 6, 8, seed=1)]
    assert clues(read("a.txt", pencilsat.dumps(both, "grid"))) == clues(both)


@every_case
@amounts("seeds", 2, 10)
@by_feature(case=features.layouts)
def test_no_untitled_grid_is_solved_as_another_kind(case, seeds):
    for seed in range(seeds):
        for size in [(4, 4), (6, 6), (5, 7)] + [(9, 9)] * (seed > 1):
            puzzle = generated(case, *size, seed)
            rows = [x for x in pencilsat.dumps(puzzle, "grid").splitlines()[2:] if "=" not in x]
            spaced = "\n".join(rows) + "\n"
            for text in (spaced, spaced.replace(".", "0"), spaced.replace(" ", "")):
                try:
                    found = read("a.txt", text)
                except InputError:
                    continue
                assert {each.kind for each in found} == {puzzle.kind}, text
                assert found[0].assumptions


@pytest.mark.parametrize(
    "text",
    [
        "2 1 1 2\n2 1 1 2\n1 2 1 2\n2 1 2 1\n\n1 1 2 3\n4 4 2 3\n5 6 7 8\n5 6 7 8\n",
        "3 5 4 2\n4 7 0 3\n0 6 0 0\n1 3 4 3\n",
    ],
    ids=["magnets with their plates", "a mosaic with zeros for blanks"],
)
def test_a_full_table_of_another_kind_is_no_hitori(text):
    with pytest.raises(InputError, match="does not show its kind"):
        read("a.txt", text)


@every_case
@amounts("rounds", 10, 300)
@by_feature(case=features.answers)
def test_a_damaged_grid_never_crashes_the_reader(case, rounds):
    random, text = Random(0), pencilsat.dumps(planted(case, 4, 4), "grid")
    pieces = [
        *' \n,;|#.-0x?[]"\\=\t',
        "",
        "",
        "",
        "\n\n",
        "12",
        "4 4\n",
        "Solution\n",
        "+--+\n",
        "],[",
    ]
    for _ in range(rounds):
        damaged = "".join(text.splitlines(True)[random.randrange(3) :])
        for _ in range(random.randint(1, 4)):
            at = random.randrange(len(damaged) + 1)
            damaged = (
                damaged[:at] + random.choice(pieces) + damaged[at + random.choice((0, 1, 9)) :]
            )
        try:
            found = read("a.txt", damaged, kind=random.choice([None, kind_of(case), kind_of(case)]))
        except InputError as refusal:
            assert str(refusal).startswith("a.txt"), damaged
        else:
            assert found, damaged


# ---- Titles

LINE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
ROWS = [LINE[start : start + 9] for start in range(0, 81, 9)]
GRID = "\n".join(ROWS) + "\n"
SUDOKU = pencilsat.Sudoku(grid=ROWS).to_dict(bare=True)
in_both_forms = pytest.mark.parametrize("body", [GRID, LINE + "\n"], ids=["grid", "line"])


@in_both_forms
@pytest.mark.parametrize(
    "title",
    [
        "Week 3",
        "Daily Sudoku #12, hard",
        "Anna's Sudoku",
        "Sudoku by Mr X",
        "New York Times Sudoku, 3 March 2021",
        "Sudoku No. 7 (Spring Fling)",
        "Sudoku, no diagonals",
        "Sudoku\nDiagonal: no",
        "# Sudoku 9x9\n# Author: A. Knight",
        "Fill the Sudoku so that each row, column and box has the digits 1 to 9.",
    ],
)
def test_a_harmless_title(title, body):
    assert clues(read("a.txt", f"{title}\n{body}")) == [SUDOKU]


@in_both_forms
@pytest.mark.parametrize("title", ["Sudoku X", "X-Sudoku 3", "Sudoku (diagonal)", "Diagonal"])
def test_a_title_that_asks_for_diagonals(title, body):
    assert clues(read("a.txt", f"{title}\n{body}")) == [SUDOKU | {"diagonals": True}]


@in_both_forms
@pytest.mark.parametrize("kind", [None, "sudoku"])
@pytest.mark.parametrize(
    ("title", "word"),
    [
        ("Argyle Sudoku", "argyle"),
        ("Daily Fortress Sudoku #4", "fortress"),
        ("Sudoku Twins", "twins"),
        ("Odd/Even Sudoku", "odd"),
        ("Windoku", "windoku"),
        ("Sudoku: consecutive pairs", "consecutive"),
        ("Sudoku\nCells a knight's move apart differ", "knight"),
        ("Sudoku\nThe diagonal adds up to 40", "diagonal adds"),
        ("Sudoku\nr1c3 is 4", "r1c3"),
    ],
)
def test_a_title_that_may_change_the_rules(title, word, kind, body):
    with pytest.raises(InputError, match=word):
        read("a.txt", f"{title}\n{body}", kind=kind)


def test_a_files_name_states_the_kind_and_a_known_variant():
    assert read("my_shikaku_01.txt", "2 .\n. 2\n")[0].kind == "shikaku"
    assert read("queens.csv", "a,b\na,b\n")[0].stars == 1
    assert read("sudoku-x.txt", GRID)[0].diagonals
    with pytest.raises(InputError, match="'thermo'"):
        read("thermo_sudoku.txt", GRID)


# ---- One way from text to tables

LISTS = [[int(x) for x in row.replace(".", "0")] for row in ROWS]
SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"


@pytest.mark.parametrize(
    "text",
    [
        f"{LISTS}\n",
        f"board = {LISTS}  # from a book\n",
        "int grid[9][9] = " + str(LISTS).replace("[", "{").replace("]", "}") + ";\n",
        "".join(f"{row}\n" for row in LISTS),
        json.dumps({"id": 7, "size": 9, "level": "easy", "board": ROWS}),
        f'{{"puzzle": "{LINE}", "solution": "{SOLVED}"}}',
        "n = 3;\nx = [| " + "\n| ".join(str(row)[1:-1] for row in LISTS) + " |];\n",
        f"sudoku({str(LISTS).replace('0', '_')}).\n",
        "".join(f"| {' | '.join(row.replace('.', ' '))} |\n" for row in ROWS),
        "3 3\n" + GRID.replace(".", "x"),
        "".join(f"{row[:3]} {row[3:6]} {row[6:]}\n" + "\n" * (r % 3 == 2) for r, row in enumerate(ROWS)),
        f"// typed\n{GRID}\n[Solution]\n" + "".join(SOLVED[i : i + 9] + "\n" for i in range(0, 81, 9)),
        ",".join(LINE.replace(".", "0")),
        f"17,{LINE},{SOLVED},30,2.2\n",
        "kind: sudoku\ngrid:\n" + "".join(f"- '{row}'\n" for row in ROWS),
    ],
    ids=lambda text: text[:16],
)  # fmt: skip
@pytest.mark.parametrize("kind", [None, "sudoku"])
def test_more_forms_of_one_sudoku(text, kind):
    assert clues(read("a.txt", text, kind=kind)) == [SUDOKU]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f'{{"board": {LISTS}, "antiqueen": true}}', "antiqueen"),
        (f'{{"board": {LISTS}, "zones": 4}}', "zones = 4"),
        (f"grid = {LISTS}\nregions = {LISTS}\n", "'regions' is one more"),
        (f":0000:x:{LINE}:211 312:::\n", "deleted candidates"),
        (f"{LINE} {'111222333' * 9}\n", "neither the puzzle's solution"),
        (GRID + "\n" + "111222333\n" * 9, "neither the puzzle's solution"),
        ("1 .|. .\n. . .|.\n. .|. .\n. .|. .\n", "bars or gaps differ"),
    ],
    ids=lambda text: text[-16:],
)
def test_what_stands_beside_a_grid_is_not_dropped(text, cause):
    with pytest.raises(InputError, match=cause):
        read("a.txt", text, kind="sudoku")


def test_bars_draw_the_boxes():
    (puzzle,) = read("a.txt", "Sudoku\n" + "1 . | . . | . .\n" + ". . | . . | . .\n" * 5)
    assert [row[:3] for row in puzzle.boxes[2:4]] == [(1, 1, 2), (4, 4, 5)]


def test_gaps_part_puzzles_only_where_the_rows_show_that():
    three, four = "1 . . . .\n" + ". . . . .\n" * 2, "2 . . . .\n" + ". . . . .\n" * 3
    heights = lambda text: [x.height for x in read("a.txt", text, kind="nurikabe")]  # noqa: E731
    assert heights(f"{three}\n{three}\n{three}") == [3, 3, 3]
    assert heights(f"{three}\n. . . . .\n. . . . .\n") == [5]
    assert heights(f"No. 1\n{three}No. 2\n{four}") == heights(f"3 5\n{three}4 5\n{four}") == [3, 4]
    with pytest.raises(InputError, match="line 4: a gap parts the rows"):
        heights(f"{three}\n{four}")


# ---- A label in several pieces


def test_one_sum_joins_the_pieces_of_a_cage():
    cages = ["a.a.", ".b..", "..b.", "...."]
    apart = pencilsat.Sudoku(cages=cages, sums=["1.2.", ".7..", "....", "...."])
    assert [len(cage) for cage in pencilsat.Sudoku.cages.cells(apart)] == [1, 1, 2]
    assert pencilsat.loads(pencilsat.dumps(apart)).cages == apart.cages
    with pytest.raises(InputError, match="'a' at row 4, column 1 lies in several pieces"):
        pencilsat.Sudoku(cages=["a.a.", "....", "....", "a..."], sums=["1.2.", *["...."] * 3])


def test_as_many_labels_as_rows_join_the_pieces_of_a_colour():
    puzzle = pencilsat.StarBattle(rooms=["abba", "cbbb", "cccd", "ccdd"], stars=1)
    assert puzzle.rooms[0] == (1, 2, 2, 1) and pencilsat.solve(puzzle).status == "none"
    with pytest.raises(InputError, match="lies in several pieces"):
        pencilsat.dumps(puzzle, "puzzlink")


# ---- Addresses and game IDs


@pytest.mark.parametrize(
    "address",
    [
        "https%3A%2F%2Fpuzz.link%2Fp%3Fnurikabe%2F3%2F2%2Fcj.",
        "https://puzz.link/p?nurikabe%2F3%2F2%2Fcj.",
        "https://puzz.link/p?nurikabe/3/2/cj.%22",
        "https://puzz.link/p?nurikabe/3/2/cj..0",
    ],
)
def test_an_address_as_the_site_reads_it(address):
    assert pencilsat.load(address).numbers == ((12, None, None), (None, None, "?"))


def test_what_the_site_hides_and_what_it_draws_otherwise():
    kakuro = pencilsat.load("puzz.link/p?kakuro/2/2/m5-3131")
    assert pencilsat.dumps(kakuro.replace(across=[[None] * 3] * 3), "puzzlink").endswith("m.31--\n")
    towers = pencilsat.load("puzz.link/p?skyscrapers/2/2/ng2h")
    assert towers.givens == {(0, 1): "2"}
    for side in (8, 10, 12):
        with pytest.raises(InputError, match="other boxes"):
            pencilsat.dumps(pencilsat.Sudoku(size=side), "puzzlink")


def test_a_record_with_two_addresses_of_one_puzzle():
    record = (
        '{"url": "https://puzz.link/p?hitori/2/1/11", "pzv": "http://pzv.jp/p.html?hitori/2/1/11"}'
    )
    assert len(read("a.jsonl", record)) == 1


@pytest.mark.parametrize(
    "game_id", ["5x5w:cbc82855b643b3284d78d847d", "3x2:12231c", "3x2n3:122313"]
)
def test_an_id_that_no_known_game_could_have_written(game_id):
    with pytest.raises(InputError, match=r"no game that pencilsat knows"):
        pencilsat.load(game_id)
