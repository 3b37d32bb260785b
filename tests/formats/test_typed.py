"""The kinds that are rule sheets, as people type, save and link them."""

import json
import warnings
from pathlib import Path

import features
import pytest
from cases import KINDS, declared, is_typed_as_tables, planted
from features import by_feature
from strategies import samples
from support import run

import pencilsat
from pencilsat import InputError, Nurikabe, Slitherlink, Sudoku, extend

LINE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
ROWS = [LINE[i : i + 9] for i in range(0, 81, 9)]
SUDOKU = Sudoku(grid=ROWS)
LOOP = Slitherlink(numbers=["3.2", "..1"])
ISLANDS = Nurikabe(numbers=[[12, None, None], [None, None, "?"]])
KILLER = {"sums": ["3.7.", "75.3", ".5..", "4.6."], "cages": ["aabb", "cdde", "cffe", "gghh"]}
JIGSAW = {"grid": ["..43", "...1", ".2..", "...."], "boxes": ["aaac", "accc", "bbdd", "bbdd"]}


def lines(*parts):
    return "\n".join(parts) + "\n"


def clues(text, **options):
    Path("a.txt").write_text(text, "utf-8")
    with warnings.catch_warnings(action="ignore"):
        return [p.replace(name=None, meta={}) for p in pencilsat.load_all("a.txt", **options)]


def collection(name, *problem):
    return json.dumps({"name": name, "data": {"a": {"problem": lines(*problem)}}})


def boxed(rule, bar=" | "):
    rows = [bar.join(" ".join(row[i : i + 3]) for i in (0, 3, 6)) for row in ROWS]
    return lines(*rows[:3], rule, *rows[3:6], rule, *rows[6:])


def sheet(row):
    return ",".join(row).replace(".", "")


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        lines("# from a book", LINE.replace(".", "0") + " easy"),
        lines(*ROWS),
        lines(*ROWS).replace(".", "0"),
        lines("Sudoku", "9 9", *map(" ".join, ROWS), "", "Good luck!"),
        lines("SUDOKU", *(";".join(row) + ";" for row in ROWS)).replace(".", "0.0"),
        boxed("------+-------+------"),
        boxed("---------------------"),
        boxed("──────┼───────┼──────", " │ "),
        lines(*map(sheet, ROWS)),
        lines("Sudoku 9x9", *ROWS),
        lines("9 X 9 Sudoku by Mr X", *ROWS),
        lines("Sudoku,,,,,,,,,", ",,,,,,,,,", *("," + sheet(row) for row in ROWS)),
        "https://puzz.link/p?sudoku/9/9/53h7j6h195j98j6g8i6i34h8g3h17i2i6g6j28j419h5j8h79",
        "3x3:5_3b7d6b1_9_5d9_8d6a8c6c3_4b8a3b1_7c2c6a6d2_8d4_1_9b5d8b7_9",
        json.dumps(
            {"kind": "sudoku", "grid": [[int(x) for x in r.replace(".", "0")] for r in ROWS]}
        ),
    ],
)
def test_every_form_of_one_sudoku(text):
    assert clues(text) == [SUDOKU]


@pytest.mark.parametrize(
    ("text", "puzzles"),
    [
        (lines("Slitherlink", "3 . 2", ". . 1"), [LOOP]),
        (lines("Slither Link no. 7", "2 3", "3-2", "--1"), [LOOP]),
        (lines("Loop the Loop", "3,,2", ",,1"), [LOOP]),
        (
            lines("Slitherlink", ",,,", ",3,3,", ",,,"),
            [Slitherlink(numbers=["....", ".33.", "...."])],
        ),
        (lines("Nurikabe", "2,,", ",,", ",,2"), [Nurikabe(numbers=["2..", "...", "..2"])]),
        (lines("Nurikabe", "2,,3", ",,", ",,1"), [Nurikabe(numbers=["2.3", "...", "..1"])]),
        (lines("Nurikabe", "\t\t", "2\t\t1", "\t\t"), [Nurikabe(numbers=["...", "2.1", "..."])]),
        (lines("Nurikabe", "2 1", "1", "."), [Nurikabe(numbers=["1", "."])]),
        (
            lines("Sudoku", "4,,,", ",,,", ",3,,", ",,,1"),
            [Sudoku(grid=["4...", "....", ".3..", "...1"])],
        ),
        (
            lines("Slitherlink", "3 2 2", "2 1 2", "2 2 3"),
            [Slitherlink(numbers=["322", "212", "223"])],
        ),
        (lines("Nurikabe", "---", "1--"), [Nurikabe(numbers=["...", "1.."])]),
        ("3x2t0:3a2b1", [LOOP]),
        ("https://www.example.org/js/loopy.html#3x2t0:3a2b1", [LOOP]),
        ("http://pzv.jp/p.html?slitherlink/3/2/8cb", [LOOP]),
        (lines("nurikabe", "12\t-\t-", "-\t-\t?"), [ISLANDS]),
        ("https://puzz.link/p?nurikabe/3/2/cj.", [ISLANDS]),
        (lines("Killer Sudoku", *KILLER["sums"], "", *KILLER["cages"]), [Sudoku(**KILLER)]),
        (lines("Jigsaw Sudoku", *JIGSAW["grid"], *JIGSAW["boxes"]), [Sudoku(**JIGSAW)]),
        (lines("Sudoku X", *ROWS), [SUDOKU.replace(diagonals=True)]),
        (lines("Grid 01", *ROWS, "Grid 02", *ROWS[::-1]), [SUDOKU, Sudoku(grid=ROWS[::-1])]),
        ("2x2k:p,a_______b_a_abaa,5a6_7_3_7e3_9c", None),
        ("3x2:2d3a5_2c1c2b6c4c6_3a3d6", None),
        ("6jx:a4f6a2e1b2e3a5f6a,bb_____aaa__b__b__cbacdcadb", None),
    ],
)
def test_titles_addresses_and_game_ids(text, puzzles):
    found = clues(text)
    if puzzles:
        assert found == puzzles
    else:  # sgt-solo made it, so under the right boxes and cages it is unique
        assert [pencilsat.solve(puzzle).status for puzzle in found] == ["unique"]


#: A title, the lines below it with slashes between them, and the puzzle's fields.
TYPED = {
    "heyawake": ("Heyawake", ". 1 ./. . .//a a b/a a b", {"rooms": ["aab"] * 2, "numbers": ["1..", "..."]}),
    "kurodoko": ("Kuromasu", "2 . ./. . ?", {"numbers": ["2..", "..?"]}),
    "cave": ("Corral", "2--/--3", {"numbers": ["2..", "..3"]}),
    "lits": ("LITS", "aabb/aabb/abbb", {"rooms": ["aabb", "aabb", "abbb"]}),
    "norinori": ("Norinori", "1 1 2/1 1 2", {"rooms": ["aab"] * 2}),
    "akari": ("Light Up", ". # ./2 . .", {"walls": [".?.", "2.."]}),
    "star-battle": ("Star Battle", "4 4 1/A A B B/A A B B/C C D D/C C D D", {"rooms": ["aabb", "aabb", "ccdd", "ccdd"], "stars": 1}),
    "tents": ("Tents", ". 1 0 ./1 . T ./0 . . .", {"trees": [".t.", "..."], "rows": [1, 0], "cols": [1, 0, None]}),
    "minesweeper": ("Minesweeper", "2 mines/1 . ./. . ?", {"numbers": ["1..", "..?"], "mines": 2}),
    "binairo": ("Unruly", "1 . . ./. . 0 .", {"grid": ["1???", "??0?"]}),
    "kakuro": ("Cross Sums", r"# 1\ 2\/\3 . .", {"walls": ["###", "#.."], "across": ["...", "3.."], "down": [".12", "..."]}),
    "skyscrapers": ("Towers", ". 2 . ./. . . 2/. . 1 ./. . . .", {"top": [2, None], "right": [2, None], "grid": ["??", "?1"]}),
    "shikaku": ("Shikaku", "2 . ./. . 4", {"numbers": ["2..", "..4"]}),
    "masyu": ("Masyu", ". ○ ./● . .", {"pearls": [".w.", "b.."]}),
    "yajilin": ("Yajilin", ". . 0v/. . ?", {"arrows": [[None, None, "0s"], [None, None, "?"]]}),
    "hashi": ("Bridges", "1 . 2/. . 1", {"islands": ["1.2", "..1"]}),
}  # fmt: skip


@pytest.mark.parametrize("kind", TYPED)
def test_a_title_or_the_user_names_the_kind(kind):
    title, rows, fields = TYPED[kind]
    puzzle, text = pencilsat.from_dict({"kind": kind, **fields}), lines(*rows.split("/"))
    assert clues(lines(title) + text) == clues(text, kind=kind) == [puzzle]


def test_a_line_may_state_its_solution():
    (puzzle,) = clues(lines("quizzes,solutions", f"{LINE},{SOLVED}"))
    assert puzzle.expect.solutions == (pencilsat.solve(SUDOKU).solutions[0].rows,)


def test_only_a_title_or_the_user_turns_a_hitori_into_another_kind():
    grid = lines("3 2 2", "2 1 2", "2 2 3")
    assert [p.kind for p in clues(grid) + clues("Week 3\n" + grid)] == ["hitori"] * 2
    assert clues(grid, kind="slitherlink")[0].kind == "slitherlink"
    assert clues("Slitherlink\n" + grid, format="grid")[0].kind == "slitherlink"
    assert clues(lines("Sudoku", "1 2", "0", "3", "", "1 1", "1", "1 1", "1"))[0].kind == "nonogram"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lines("Slitherlink", "3 . 2", ". 1", ". . ."), "line 3: row 2 has 2 cells"),
        (
            lines("Slitherlink", "3 . 2", ". x 1"),
            "line 3: row 2, column 2: expected a whole number",
        ),
        (
            lines("Slitherlink", "3 . 2", ". 5 1"),
            "row 2, column 2: expected a whole number from 0 to 4",
        ),
        (lines("Nurikabe", "3 . 0", ". . 1"), "row 1, column 3: expected a whole number from 1"),
        (lines("Sudoku", *ROWS[1:]), "square"),
        (lines("Sudoku", *["1....", *["....."] * 4]), "must be a jigsaw"),
        (lines("Thermo Sudoku", *ROWS), "'thermo' seems to name a variant"),
        (
            lines("Sudoku", *JIGSAW["grid"], "The boxes:", *JIGSAW["boxes"]),
            "line 7: these rows are neither",
        ),
        (lines("Jigsaw Sudoku", *JIGSAW["grid"], "aaaa", "accc", "bbdd", "bbdd"), "column 1 has 5"),
        (lines("Nonogram", "1 2 1", "2 1 2", "1 1 2"), "a nonogram's clues are no grid"),
        (lines(LINE, LINE[1:]), "line 2: expected 81 cells on the line, found 80"),
        (f"{LINE} {LINE}", "two puzzles on this line"),
        ("https://puzz.link/p?slither/f/3/2/8cb", "the flag 'f'"),
        ("https://puzz.link/p?sudoku/v:/4/4/v", "the flag 'v:'"),
        ("4x3t1:0_b012b1a1a00b110a1221b", "only squares"),
        ("3x3:5_3b7d6b1", "expected 81 cells"),
        ("https://www.example.org/js/flip.html#2x2:1221", "game of 'flip'"),
        ('{"name": "ButterflySudoku", "data": {"a": {"problem": "1 1\\n-"}}}', "'ButterflySudoku'"),
        ('{"kind": "sudoku", "size": 4, "sums": ["3...", "....", "....", "...."]}', "but no room"),
        ('{"kind": "nurikabe", "numbers": ["1."], "size": [2, 2]}', "the sizes differ"),
        (
            '{"kind": "slitherlink", "numbers": ["3"], "grid": ["-??", "???", "???"]}',
            "cannot stand",
        ),
        (lines("Cave", "2 . .", ". 3", ". . ."), "line 3: row 2 has 2 cells where 3"),
        (lines("Heyawake", "1 . .", ". . .", "", "a a a", "b b"), "line 6: row 2 has 2 cells"),
        (
            lines("Heyawake", "1 . 2", "a a a"),
            "two numbers, at row 1, column 1 and row 1, column 3",
        ),
        (lines("Yajilin", ". 2 .", ". . ."), "row 1, column 2: '2' has no direction"),
        (lines("Binairo", "1 . .", ". . 0"), "each side is even, but this board is 2x3"),
        (lines("Kakuro", "# 3\\ 4\\", "\\3 . #"), "row 1, column 3: this sum has no open cell"),
        (lines("Akari", ". 5 .", ". . ."), "row 1, column 2: expected a whole number from 0 to 4"),
        (lines("Hashi", "1 . 9", ". . ."), "row 1, column 3: expected a whole number from 1 to 8"),
        (lines("Tents", ". 1 0", "1 T q", "0 . ."), "line 3: .* expected t .* not 'q'"),
        (collection("LITS", "2 2", "1 1", "@ 1"), "@ is out of play.* .line 3 of the problem"),
        (collection("Starbattle", "2 2 1", "1 #", "1 1"), "# is out of play.* .line 2 of the"),
        (collection("Starbattle", "2 2", "1 2", "1 1"), "the number of stars is missing"),
        (collection("Minesweeper", "2 2 1", "1 @", "- -"), "not '@' .line 2 of the problem"),
        (collection("Yajilin", "2 2", "- #", "- -"), "row 1, column 2: '#' is no clue"),
        (collection("Skyscraper", "2 2 2 D", *["- -"] * 6), "'D' after the size .* .line 1 of"),
    ],
)
def test_what_is_refused_and_why(text, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        clues(text)
    assert "a.txt" in str(refusal.value)


def test_a_batch_passes_over_notes_that_name_a_kind():
    Path("in").mkdir()
    Path("in/README.txt").write_text("Notes on Sudoku\n\nIt is a nice puzzle.\n")
    Path("in/a.txt").write_text(lines(LINE))
    summary = pencilsat.batch("in", "rows.jsonl", jobs=1)
    assert (summary.runs, summary.skipped) == (1, 1)


@pytest.mark.parametrize(
    "puzzle", [SUDOKU, LOOP, ISLANDS, Nurikabe(numbers=[[300, None]])], ids=lambda p: p.kind
)
def test_an_address_reads_back(puzzle):
    assert clues(pencilsat.dumps(puzzle, "puzzlink")) == [puzzle]


@pytest.mark.parametrize(
    "kind", [x for x in filter(is_typed_as_tables, KINDS) if extend.KINDS[x].address]
)
@by_feature(kind=features.answers)
def test_every_kinds_address_reads_back(kind):
    """No address holds given cells but a Sudoku's, or a total of mines, or fewer heights."""
    for puzzle in [*samples(kind), planted(kind, 7, 9), planted(kind, 9, 22)]:
        data = puzzle.to_dict(bare=True)
        lost = {"mines", "heights", *(["cages", "sums"] if kind == "sudoku" else ["grid"])}
        size = puzzle.height, puzzle.width
        puzzle = puzzle.replace(
            name=None, expect=None, meta={}, size=size, **dict.fromkeys(lost & data.keys())
        )
        if puzzle not in declared(kind, "WITHOUT_ADDRESS"):
            assert clues(pencilsat.dumps(puzzle, "puzzlink")) == [puzzle]


def test_an_address_drops_no_variant():
    Path("a.json").write_text(pencilsat.dumps(Sudoku(**JIGSAW)))
    done = run("convert", "a.json", "--to", "puzzlink")
    assert done.returncode == 2 and "cannot hold boxes" in done.stderr


def test_a_first_row_that_may_be_the_size_is_a_question():
    rows = "3 2", ". .", ". .", ". ."
    with pytest.raises(InputError, match="line 2: this may be the size or the first row"):
        clues(lines("Slitherlink", *rows))
    assert clues(lines("Slitherlink", "4x2", *rows))[0].height == 4


def test_numbers_that_touch_are_blamed_on_their_rule():
    assert "holds one clue" in str(pencilsat.explain(Nurikabe(numbers=["12.", "..."])))


@pytest.mark.parametrize("row", ["NaN,,,3", "#VALUE!,3,,", "about 2,,,3"])
def test_a_row_with_a_word_is_no_title(row):
    with pytest.raises(InputError, match="line 1: "):
        clues(lines(row, ",,,", ",4,,", ",,,1"), kind="nurikabe")
