"""Reading files as people save them, refusing bad ones, and writing puzzles back."""

import json
from pathlib import Path
from random import Random

import pytest
from features import by_feature
from samples import NONOGRAM, SAMPLES
from strategies import for_all, puzzles
from support import KINDS, corpus, json_lines, run

import pencilsat
from pencilsat import InputError

# What is assumed, and how it is said, is the subject of test_detection.py.
pytestmark = pytest.mark.filterwarnings("ignore:.*(assumed|blank lines|read as)")


def load(name, content, **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return pencilsat.load(name, **options)


SAVINGS = {
    "as it is": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-be"),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": lambda text: text.replace("\n", "\r"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no last newline": str.rstrip,
    "blank lines around": lambda text: f"\n\n{text}\n\n",
}
NUMERIC = ["a.non", "a.nin", "a.mk", "a.cwd", "a.singles", "grid.txt", "sized.txt", "ships.txt"]
NUMERIC += ["unsized.non", "a.g", "blocks.txt", "digits.txt", "toronto.txt", "lisbon.txt"]
TYPINGS = {
    "tabs": lambda text: text.replace(" ", "\t"),
    "commas": lambda text: text.replace(" ", ","),
    "semicolons": lambda text: text.replace(" ", ";").replace(",", ";"),
    "capitals": str.upper,
    "a title": lambda text: f"Puzzle 12, week 3\n\n{text}",
    "double spacing": lambda text: text.replace("\n", "\n\n"),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_however_it_is_saved(name, saving):
    text, expected = SAMPLES[name]
    assert load(name, SAVINGS[saving](text)).to_dict(bare=True) == expected


@pytest.mark.parametrize("typing", TYPINGS)
@pytest.mark.parametrize("name", NUMERIC)
def test_numbers_however_they_are_typed(name, typing):
    text, expected = SAMPLES[name]
    assert load(name, TYPINGS[typing](text)).to_dict(bare=True) == expected


@pytest.mark.parametrize(
    "text",
    ['"1,,2"\n",1,12"\n', '"1,0";"";"2,0"\n"";"1,0";"12,0"\n', '"1","","2"\n"","1","12"\n'],
)
def test_quoted_rows_and_cells(text):
    assert load("hitori.csv", text).numbers == ((1, None, 2), (None, 1, 12))


@pytest.mark.parametrize("name", SAMPLES)
def test_the_content_decides_the_format(name):
    text, expected = SAMPLES[name]
    assert load("download", text).to_dict(bare=True) == expected


def test_a_tournament_set_has_columns_first():
    puzzle = pencilsat.plant("nonogram", 25, 25)
    clues = "".join("\t".join(map(str, c or [0])) + "\n" for c in puzzle.cols + puzzle.rows)
    Path("set.txt").write_text(f"$1\n{clues}$2\n1\n$3\n{clues}")
    first, broken, last = pencilsat.read("set.txt")
    assert (first.rows, last.cols, broken.name) == (puzzle.rows, puzzle.cols, "2")


def test_credits_and_goals_are_kept():
    head = 'title "A &amp; B"\nby "Zoë"\nlicense CC0-1.0\n'
    puzzle = load(
        "a.non", (head + SAMPLES["blank.non"][0] + 'goal "101100001110"').encode("cp1252")
    )
    for format in ("json", "non", "xml"):
        copy = pencilsat.loads(pencilsat.dumps(puzzle, format))
        assert copy.meta == {"title": "A & B", "author": "Zoë", "license": "CC0-1.0"}
        assert copy.expect == (None, (("#.##", "....", "###."),))
    assert load("a.xml", SAMPLES["a.xml"][0]).meta == {"copyright": "© Zoë"}


def test_an_ambiguous_file_names_the_option():
    text = "2 2\n1 1\n1 1\n1 1\n1 1\n"
    with pytest.raises(InputError, match="name that with kind="):
        load("a.txt", text)
    assert load("a.txt", text, format="nin").kind == "nonogram"
    assert load("a.txt", text, kind="hitori").height == 5


COLOUR = '<puzzle><clues type="rows"><line><count color="red">1</count><count>1</count></line></clues></puzzle>'
BOMB = '<!DOCTYPE pbn [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><puzzleset>&b;</puzzleset>'


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.non", "width 1\nheight 2\nrows\n1\nx2\ncolumns\n1\n", "line 4: expected 2 row clues"),
        ("a.non", "width 1\nheight 1\nrows\n1\n1\ncolumns\n1\n", "line 5: more than"),
        ("a.non", "width 1\nheight 1\nrows\n1a\ncolumns\n1a\n", "colour"),
        ("a.non", "width 1\nheight 1000000000\nrows\n", "line 2: .* limit of 1,000"),
        ("a.nin", "2 2\n1\n1\n", "expected 4 clues"),
        ("a.xml", COLOUR, "colour"),
        ("a.xml", '<puzzle type="triddler"/>', "triangular"),
        ("a.xml", BOMB, "entity"),
        ("a.xml", "<puzzle>" + "<a>" * 10_000, "nested"),
        ("a.xml", "<puzzle>\n<clues>", "line 2: invalid XML"),
        ("a.json", '{"kind": "hitori",\n"numbers": [[1,]]}', "line 2: invalid JSON"),
        ("a.json", '{"kind": "hitori", "numbers": [[1]], "numbers": [[2]]}', "twice"),
        ("a.json", '{"kind": "hitori", "meta": ' + "[" * 100_000, "nested"),
        ("a.json", '{"kind": "hitori", "numbers": [[' + "9" * 5000 + "]]}", "too long"),
        ("a.pl", "p(" + "[" * 100_000, "nested"),
        ("a.pl", "puzzle(p,[1],[1],\n[[7]]).", "line 2, p: row 1, column 1 is 7"),
        ("a.pl", "puzzle(p,[1],[1] [[1]]).", "expected ','"),
        ("a.pl", "problem(1,[1:1000000000],[1],[1],[]).", "more ships than"),
        ("a.dzn", "X = 1000000000;\nY = 1; maxlen = 1;", "line 1: .* limit"),
        ("a.txt", "1 2 3\n1 2\n1 2 3\n", "line 2: row 2 has 2 cells"),
        ("a.txt", "1 2 3\n1 l 3\n1 2 3\n", "line 2: .* not 'l'"),
        ("a.txt", "1 2 q\n1 2 3\n1 2 3\n", "line 1: .* not 'q'"),
        ("a.csv", "NaN,2,3\n1,2,3\n1,2,3\n", "line 1: .* not 'NaN'"),
        ("a.csv", "1,2,3\n#REF!,2,3\n1,2,3\n", "line 2: .* not '#REF!'"),
        ("a.csv", "1,2,3\n1,2,3\ninf,,3\n", "line 3: .* not 'inf'"),
        ("a.csv", "NaN,,2\n,1,12\n", "line 1: .* not 'NaN'"),
        ("hitori.csv", "#DIV/0!;2,0;2,0\n3,0;1,0;2,0\n", "line 1: .* not '#DIV/0!'"),
        ("hitori.csv", "1,5;2\n3;4,5\n", "line 1: .* not '1,5'"),
        ("a.txt", "1,0 2,0 2,0\n3,0 1,0 2,0\n1,0 1,0 3,0\n", "line 1: .* mixes separators"),
        ("hitori.csv", '"1,5",2\n3,"4,5"\n1,2\n', "line 1: .* not '1,5'"),
        ("a.txt", "1 2 2; 3 1 2; 2 3 1\n", "line 1: .* mixes separators"),
        ("a.csv", "1,2,2\n3,1,2\nA,B,A\n", "line 3: .* not 'A'"),
        ("hitori.csv", "0,1,2\n1,2,3\n1,2,3\n1,2,3\n", "line 1: .* like labels"),
        ("a.txt", "1 2 2\n3 1 2\n2 3 1 # the last row\n", "line 3: row 3 has 7 cells"),
        ("a.csv", "3,1,2\n2,3,1\nNaN,NaN,4\n", "line 3: .* not 'NaN'"),
        ("hitori.csv", "1,2,,2,1\n2,2,,1,1\n", "an empty column"),
        ("a.txt", "puzz.link/p?hitori/1/1/1 puzz.link/p?hitori/1/1/2\n", "two addresses"),
        ("a.txt", "Water: 0 0\nRow tallies: 1\nColumn tallies: 1\n", "line 1: expected a hint"),
        ("a.cwd", "3\n2\n2\n1\n\n2\n1\n1\n", "line 5: 2 clues stand above"),
        ("a.xml", "<puzzle><solution><image>|X.|XX|.X|</image></solution></puzzle>", "bars"),
        ("a.xml", '<PUZZLE TYPE="triddler"/>', "triangular"),
        ("a.nin", "2 2" + "\n" * 1_000_001, "more lines than"),
        ("a.txt", "Hint: 3 0 Water\nRow tallies: 1\nColumn tallies: 1\n", "line 1: .* outside"),
        (
            "a.txt",
            "Hnit: 0 0 Water\nRow tallies: 1\nColumn tallies: 1\n",
            "line 1: expected a hint",
        ),
        ("a.txt", "4x4#12345\n", "random seed"),
        ("a.txt", "https://puzz.link/p?battleship/2/2/jj/1/22\n", "expected a ship"),
        ("a.txt", "https://puzz.link/p?nagare/2/2/j\n", "'nagare' is not supported"),
        ("a.singles", "2\n1 2\n2 1\n1 2\n", "line 4: more than"),
        ("a.txt", "", "empty"),
        ("a.txt", "Dear reader,\nthere is no puzzle here.\n", "no known puzzle format"),
        ("a.xlsx", "PK\3\4\0\0\0\0\7\0\0\0", "not a text file"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_gives_its_name_place_and_cause(name, text, cause):
    with pytest.raises(InputError, match=cause) as caught:
        load(name, text)
    assert str(caught.value).startswith(name)


def test_limits_on_files_and_formulas():
    with pytest.raises(InputError, match="limit of 32 MiB"):
        load("a.txt", "1 " * 17_000_000)
    huge = pencilsat.Nonogram(rows=[[1] * 200] * 1000, cols=[[1] * 200] * 1000)
    with pytest.raises(InputError, match="limit of 20,000,000 clauses"):
        pencilsat.encode(huge)


def test_one_bad_puzzle_does_not_lose_the_others():
    good = json.dumps(NONOGRAM)
    Path("a.jsonl").write_text(f'{good}\n{{"kind": "snake", \n{{"kind": "snake"}}\n{good}\n')
    done = run("solve", "a.jsonl", "--json")
    assert [line["status"] for line in json_lines(done.stdout)] == [
        "unique",
        "error",
        "error",
        "unique",
    ]
    assert done.returncode == 2 and "line 2" in done.stderr and "line 3" in done.stderr


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("puzz.link/p?hitori/4/4/11141423332", "cut off"),
        ("puzz.link/p?nonogram/6/6/12g1111h11112j12g11g21j11", "cut off"),
        ("puzz.link/p?snake/3/2/i2g12", "cut off"),
        ("puzz.link/p?hitori/3/4/1114142333214213", "'4213' follows the last cell"),
        ("puzzle(a,[2],[1,1],[[1,1]]).\npuzle(b,[2],[1,1],[[1,1]]).", "line 2: puzle is passed"),
    ],
)
def test_a_likely_slip_is_read_with_a_warning(text, warning):
    with pytest.warns(UserWarning, match=warning):
        load("a.txt", text)


def test_a_missing_full_stop_costs_one_fact():
    Path("a.pl").write_text("a([[1,2],[2,1]])\nb([[1,2],[2,2]]).\npuzzle(C,[1],[1],[[1]]).\n")
    with pytest.warns(UserWarning, match="line 3: this puzzle has a variable"):
        broken, good = pencilsat.read("a.pl")
    assert "full stop" in broken.cause and good.name == "b"


def test_an_address_or_game_id_as_the_argument():
    done = run("solve", "4x2:2/1/1//3/1", "puzz.link/p?snake/4/4/060300g1h4i", "--json")
    assert [line["solutions"] for line in json_lines(done.stdout)] == [
        [["###.", "#..."]],
        [["####", "#..#", "..##", "..#."]],
    ]


@pytest.mark.parametrize("rounds", [12, pytest.param(1000, marks=pytest.mark.full)])
@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_damaged_files_never_crash_a_reader(name, rounds):
    random, (original, _) = Random(name), SAMPLES[name]
    junk = [
        *"0123456789[](){}<>,;:.-|#%$/\"'\\=@?xB \t\n\0²é",
        "",
        "-1",
        "99999999999",
        "\n\n",
        "null",
    ]
    outcomes = set()
    for _ in range(rounds):
        text = original
        for _ in range(random.randint(1, 3)):
            at, cut = random.randrange(len(text) + 1), random.choice([0, 1, 1, 4, 30])
            text = text[:at] + random.choice([*junk, text[at : at + 9] * 2]) + text[at + cut :]
        Path(name).write_text(text, encoding="utf-8")
        outcomes.update(isinstance(entry, InputError) for entry in pencilsat.read(name))
    assert True in outcomes


def test_a_line_of_other_separators_is_no_row():
    with pytest.raises(InputError, match="a snake puzzle is typed like this"):
        pencilsat.loads("1,2\n;\n1,2\n", kind="snake")


WRITERS = {
    "json": KINDS,
    "puzzlink": KINDS,
    "non": ["nonogram"],
    "xml": ["nonogram"],
    "singles": ["hitori"],
    "prolog": ["snake"],
    "battleships": ["battleships"],
}


@pytest.mark.parametrize(("format", "kind"), [(f, k) for f in WRITERS for k in WRITERS[f]])
@by_feature()
def test_a_writer_round_trips_or_refuses(format, kind):
    sizes = [(9, 11), (12, 9), (40, 40), (3, 41)]
    larger = [pencilsat.plant(kind, *size, seed) for seed, size in enumerate(sizes)]
    if kind == "battleships":
        larger.append(pencilsat.example("battleships-10x10"))
    written = []

    def round_trip(puzzle):
        try:
            text = pencilsat.dumps(puzzle, format)
        except InputError as refusal:
            assert "hold" in refusal.cause or "needs every" in refusal.cause
            return
        copy, expected = load(f"a.{format}", text), puzzle
        if kind == "battleships":
            copy, expected = (p.replace(fleet=sorted(p.fleet)) for p in (copy, puzzle))
        assert copy.to_dict(bare=True) == expected.to_dict(bare=True)
        written.append(puzzle)

    for_all(puzzles(kind))(round_trip)
    for puzzle in larger:
        round_trip(puzzle)
    assert written


def test_a_refusal_names_the_clue():
    snake = pencilsat.Snake(rows=[None], cols=[None] * 3, grid=["S?."])
    with pytest.raises(InputError, match="the empty cell at row 1, column 3"):
        pencilsat.dumps(snake, "puzzlink")


@pytest.mark.parametrize("every", [29, pytest.param(1, marks=pytest.mark.full)])
def test_the_corpus_of_files(every):
    for case in json_lines(corpus("files/answers.jsonl").read_text())[::every]:
        done = run("solve", corpus(f"files/{case['file']}"), "--limit", "2", "--json")
        if "refused" in case:
            assert done.returncode == 2, case["file"]
            continue
        for line, expected in zip(json_lines(done.stdout), case["puzzles"], strict=True):
            solvable = expected["status"] == "solvable" and line["count"] > 0
            assert solvable or line["status"] == expected["status"], case["file"]
            assert "solution" not in expected or line["solutions"] == [expected["solution"]]
