"""A format must be shown: what is guessed is said, and what lacks evidence is refused."""

import gzip
import io
import json
import lzma
import tarfile
import warnings
import zipfile
from pathlib import Path

import pytest
from samples import HITORI, NONOGRAM, SAMPLES, SQUARE
from support import call, corpus, json_lines, run, save

import pencilsat
from pencilsat import InputError
from pencilsat.extend import FORMATS, Format

pytestmark = pytest.mark.usefixtures("flags")

TRANSPOSED = NONOGRAM | {"rows": NONOGRAM["cols"], "cols": NONOGRAM["rows"]}
ROWS, COLS = "1 2\n0\n3\n", "1 1\n1\n1 1\n1\n"
LISTS = '"{}": [[1, 2], [], [3]], "{}": [[1, 1], [1], [1, 1], [1]]'.format


def read(name, content, **options):
    """The puzzle's clues, and all that was said of them."""
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        puzzle = pencilsat.load(name, **options)
    return puzzle.to_dict(bare=True), " ".join(str(warning.message) for warning in said)


@pytest.mark.parametrize("folder", ["found", "reported"])
def test_the_files_that_people_have(folder):
    for case in json_lines(corpus(f"{folder}/answers.jsonl").read_text()):
        try:
            clues, said = read(case["file"], corpus(f"{folder}/{case['file']}").read_bytes())
        except InputError as refusal:
            assert "refuse" in case["must"], case["file"]
            assert folder == "found" or "no known" not in refusal.cause
            continue
        meant = case["puzzle"]
        if None in clues.get("rows", ()):
            ours, theirs = (
                pencilsat.solve(pencilsat.from_dict(x), limit=2) for x in (clues, meant)
            )
            assert [x.rows for x in ours.solutions] == [x.rows for x in theirs.solutions]
        elif clues != meant:
            assert case["or_transposed"] and "--format" in said, case["file"]
            assert clues == meant | {"rows": meant["cols"], "cols": meant["rows"]}


# ---- Assumptions


@pytest.mark.parametrize(
    "text",
    [
        f"4 3\n{ROWS}{COLS}",
        f"3 4\n{ROWS}{COLS}",
        f"3 4\n{ROWS}#\n{COLS}",
        f"3\n4\n{ROWS}\n{COLS}",
        f"4\n3\n{ROWS}\n{COLS}",
        f"4 3\n\n{ROWS}\n{COLS}",
        f"{ROWS}\n{COLS}",
        f"Gap\n\n{ROWS}\n{COLS}\nFrom the club's newsletter\n",
    ],
)
def test_the_order_of_bare_clues_is_said_and_can_be_turned(text):
    clues, said = read("a.txt", text)
    assert clues == NONOGRAM and "a.txt: the rows' clues are assumed to come first" in said
    assert read("a.txt", text, format=said.split()[-1]) == (TRANSPOSED, "")


def test_lists_that_can_part_in_two_places():
    clues, said = read("a.txt", "2 1\n1\n0\n1\n")
    assert clues["rows"] == [[1]] and "--format hw-rows fits too" in said


@pytest.mark.parametrize("name", ["a.nin", "a.mk", "a.cwd", "decimal.csv", "unsized.non", "a.yaml"])
def test_nothing_is_said_of_what_a_file_shows(name):
    assert read(name, SAMPLES[name][0]) == (SAMPLES[name][1], "")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.nin", f"3 4\n{ROWS}{COLS}", "--format hw-rows fits the numbers"),
        ("a.json", "{" + LISTS("ver", "hor") + "}", "'ver' is assumed to be the rows"),
        ("a.non", f"rows\n1 2\n\n3\ncolumns\n{COLS}", "blank lines .* as empty clues"),
        ("a.g", f":\n{ROWS}\n:\n{COLS}", "blank lines .* as no clues"),
        ("a.txt", "Rows:\n2 1\nColumns:\n1 1 1\n", "assumed to be a nonogram, but"),
        ("a.csv", "1,2,3\n2,2,1\n3,1,1\n", "read as a hitori, since it is a full grid"),
        ("a.txt", "3x2:122312\n", "read as a hitori, since no other known game"),
        ("a.g", f":\n1 2\n{COLS}:\n{COLS}", "assumed to be a nonogram, but"),
        ("a.txt", "ROW\t\t1\nCOLUMN\t1\t0\n0\n", "1 row and 2 columns"),
    ],
)
def test_other_assumptions_are_said(name, text, words):
    Path(name).write_text(text)
    with pytest.warns(UserWarning, match=words):
        assert pencilsat.load(name).assumptions


def test_the_command_says_it_on_standard_error_with_json_too():
    Path("a.txt").write_text(f"{ROWS}\n{COLS}")
    done = run("solve", "a.txt", "--json")
    assert json.loads(done.stdout)["solutions"] == [["#.##", "....", "###."]]
    assert done.stderr.count("--format columns-rows") == 1


@pytest.mark.parametrize("command", [("solve",), ("solve", "--json"), ("count",), ("explain",)])
def test_no_solution_for_a_guess_shows_the_puzzle_as_read(command):
    Path("a.txt").write_text("1 1 2\n1 1 2\n2 2 1\n")
    said = run(*command, "a.txt").stderr
    assert "guessed to be grid" in said and str(pencilsat.load("a.txt")) in said


def test_no_solution_of_a_named_kind_needs_no_excuse():
    done = run("solve", "-", "--kind", "hitori", input="7 7\n7 7\n")
    assert (done.returncode, done.stderr) == (1, "")


def test_a_batch_sums_up_assumptions_and_reports_near_puzzles():
    Path("in").mkdir()
    for number in range(30):
        Path(f"in/{number:02}.txt").write_text(f"{ROWS}\n{COLS}")
    Path("in/labelled.csv").write_text("1,2,3\n1,1,2\n2,3,1\n3,2,2\n")
    Path("in/numbers.txt").write_text("5\n1 2\n3\n4 4 1\n2\n2\n")
    others = {"ci.yml": "on: push\n", "empty.toml": "", "x.g": "grammar x;\nrule\n: a\n;\n"}
    for name, text in (others | {"logo.pbm": "P1\n2 2\n0 1\n1 0\n"}).items():
        Path("in", name).write_text(text)
    done = run("batch", "in", "-o", "r.jsonl", "--jobs", "1")
    assert "runs: 32" in done.stdout and "files skipped: 4" in done.stdout
    assert done.stderr.count("--format columns-rows") == 2 and "and 19 more files" in done.stderr
    noted = [row for row in json_lines(Path("r.jsonl").read_text()) if row.get("assumptions")]
    assert [row["guessed_format"] for row in noted] == ["rows-columns"] * 30
    assert (
        "labelled.csv, line 1: the first row counts" in done.stderr and "numbers.txt" in done.stderr
    )


# ---- Evidence


@pytest.mark.parametrize(
    ("text", "doubt", "format"),
    [
        (f"4 3\n1 2\n0\n4\n{COLS}", "rows fill 7 cells and its columns 6", "nin"),
        (f"3 4\n1 2\n0\n4\n{COLS}", "rows fill 7 cells and its columns 6", "hw-rows"),
        ("3\n1\n\n2\n2\n", "row 1 does not fit", "rows-columns"),
        ("21\n1101\n21\n<000\n0000\n", "its fleet 4", "toronto"),
    ],
)
def test_a_reading_without_evidence_is_refused_until_it_is_forced(text, doubt, format):
    with pytest.raises(InputError, match=f"closest is .*{doubt}.* --format {format}") as caught:
        read("a.txt", text)
    clues, _ = read("a.txt", text, format=format)
    assert clues["kind"] in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "402301\n321202\n",
        "101\n010\n110\n",
        "3\n\n1 0 1\n0 1 0\n1 1 0\n",
        "3 1 0\n1 0 0\n2 0 0\n",
        "1 . . . .\n. . 2 . .\n. 3 . . .\n. . . 4 .\n",
        "1 2 3 .\n3 4 . 2\n2 . 4 3\n. 3 2 1\n",
        "2019,34,120\n2020,41,98\n2021,57,143\n",
        "1 1 2\n3 1 2\n3 3 2\n",
    ],
)
def test_a_table_that_shows_no_kind_is_a_question(text):
    with pytest.raises(InputError, match=r"--kind .* It could be hitori, "):
        read("a.txt", text)
    assert read("a.txt", text, kind="hitori")[0]["kind"] == "hitori"


@pytest.mark.parametrize(
    "text",
    [
        "1,2,3\n1,1,2\n2,3,1\n3,2,2\n",
        "1,1,1,2\n2,2,3,1\n3,3,2,2\n",
        "0,1,2,3\n1,1,1,2\n2,2,3,1\n3,3,2,2\n",
        ",1,2,3\n1,1,1,2\n2,2,3,1\n3,3,2,2\n",
    ],
)
def test_numbers_that_label_the_lines_are_no_cells_unless_the_size_says_so(text):
    with pytest.raises(InputError, match="counts up, like labels") as refusal:
        read("a.txt", text, kind="hitori")
    size = refusal.value.cause.split()[-4]
    assert len(read("a.txt", f"{size}\n{text}", kind="hitori")[0]["numbers"]) == text.count("\n")


def test_a_kind_takes_no_other_kinds_file():
    for name in ("toronto.txt", "labels.json", "blocks.txt"):
        with pytest.raises(InputError, match=r"no hitori puzzle found|no puzzle"):
            read(name, SAMPLES[name][0], kind="hitori")


@pytest.mark.parametrize(
    "text",
    [
        "5\n3 1\n1\n2 2\n1\n4\n1 1\n2\n2\n1\n3 1\n2\n",
        "import x\nrows = x.rows(1, 2)\ncols = [1, 2]\nprint(rows)\n",
        "rows: many\ncolumns: few\n",
    ],
)
def test_a_file_that_no_reader_claims(text):
    with pytest.raises(InputError, match=r"^a\.txt: this is in no known puzzle format"):
        read("a.txt", text)


def test_a_plug_in_keeps_the_files_of_its_extension(monkeypatch):
    own = Format("mine", (".toml",), lambda _: False, lambda _: iter([pencilsat.from_dict(HITORI)]))
    monkeypatch.setitem(FORMATS._added, "mine", own)
    assert read("a.toml", SAMPLES["a.toml"][0])[0] == HITORI


# ---- More forms


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", "{" + LISTS("row_clues", "colClues") + "}"),
        ("a.json", '{"width": 4, "clues": {' + LISTS("left", "top") + "}}"),
        ("a.json", '{"puzzles": [{' + LISTS("Rows", "Columns") + "}]}"),
        ("a.json", '{"rows": ["1 2", "", "3"], "columns": ["1,1", "1", "1,1", "1"]}'),
        ("a.json", '{"rows": [[1, 2], [0, 0], [0, 3]], "cols": [[1, 1], 1, [1, 1], 1]}'),
        ("a.yml", "---\nrows: [[1, 2], 0, [03]]\ncols: [&a [1, 1], &b [1], *a, *b]\n"),
        ("a.yml", "width: 4\nheight: 3\nrows: |\n  1 2\n  0\n  3\ncolumns: [1 1, 1, 1 1, 1]\n"),
        ("a.yml", "kind: nonogram\nrows: [[1, 2], [], [3]]\ncols: [[1, 1], [1], [1, 1], [1]]\n"),
        ("a.toml", 'rows = "1 2, 0, 3"\ncolumns = """\n1 1, 1 # left\n1 1, 1\n"""\n'),
        ("a.txt", "rows = [[1, 2], [], [3]]\ncols = [[1, 1], [1], [1, 1], [1]]\n"),
        ("a.txt", f"Rows:\n{ROWS}\nCols:\n{COLS}"),
        ("a.non", f"rows\n{ROWS}columns\n{COLS}width 4\nheight 3\n"),
        ("a.g", f"Gap\n#d\n 0:  white\n 1:* black\n:r\n{ROWS}:s\n{COLS}"),
    ],
)
def test_labelled_clues(name, text):
    assert read(name, text) == (NONOGRAM, "")


@pytest.mark.parametrize(
    "goal",
    [
        '"101100001110"\n\nX . X X\n. . . .\nX X X .',
        '"101100001110"\n1011\n0000\n1110',
        "101100001110\n\n*.**\n....\n***.",
        '"1,0,1,1,0,0,0,0,1,1,1,0"',
        '"1011"\n"0000"\n"1110"',
    ],
)
def test_a_goal_among_drawings_and_separators(goal):
    puzzle = pencilsat.loads(f"{SAMPLES['unsized.non'][0]}goal {goal}\n")
    assert puzzle.expect.solutions == (("#.##", "....", "###."),)


@pytest.mark.parametrize("text", ["3\n122\n312\n231\n", "3 3\nabb\ncab\nbca\n"])
def test_cells_run_together_under_their_size(text):
    assert read("a.txt", text)[0] == SQUARE


def test_torontos_older_letters():
    assert read("a", "21\n1101\n11\nL000\n00W0\n")[0] == SAMPLES["toronto.txt"][1]


LAUGHS = "rows: &a0 [1]\ncols: [[1]]\n" + "".join(
    f"k{n}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(20)
)
SAVED = SAMPLES["a.sav"][0]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.yml", "rows: [[1]]\ncols: [[1]\nx: 1\n", "line 3: invalid YAML"),
        ("a.yml", "rows: [[1]]\ncols: [[1]]\nrows: [[2]]\n", "line 3: .* twice"),
        ("a.yml", "cols: [[1]]\nrows: " + "[" * 200 + "]" * 200, "nested"),
        pytest.param("a.yml", LAUGHS, "larger than any puzzle", marks=pytest.mark.full),
        ("a.toml", "rows = [[1]]\ncols = [[1]] x\n", "line 2: invalid TOML"),
        ("a.toml", 'rows = ["1r 1"]\ncols = [[1], [1]]\n', "row 1: colour"),
        ("a.json", '{"rows": [[[1, "r"]]], "columns": [[[1, "r"]]]}', "colour"),
        ("a.json", '{"width": 3, ' + LISTS("rows", "columns") + "}", "the width is 3"),
        ("a.json", '{"rows": [2, 1], "cols": [1, 1, 0, 1]}', "'kind' is missing"),
        ("a.g", "#d\n r:& red\n:\n1b\n:\n1r\n", "line 4: '1b' has the colour b"),
        ("a.g", ":\n1\n" * 6, "triangular"),
        ("a.g", ":\n1\n:\n1\n:\n:\n1\n:\n1\n", "line 7: more clues follow"),
        ("a.non", "rows\n1\nl\n1\ncolumns\n3\n", "line 3: expected a clue"),
        ("a.sav", SAVED.replace("7:Singles", "4:Flip"), "saved game of 'Flip'"),
        ("a.sav", SAVED.replace("12231c", "1223"), "line 5: DESC has 4 characters"),
        ("a.txt", "ROW 1 0\nCOLUMN 1 0\n2\nHINT 0 0 C\n", "line 3: expected 2 hints, found 1"),
        ("a.txt", "ROW 1 0\nCOLUMN 1 0\n1\nHNIT 0 0 C\n", "line 4: expected HINT"),
        ("a.txt", "210\n1101\n11\n<000\n0000\n", "line 5: the grid has 2 rows"),
        ("a.txt", "21\n1101\n11\n<000\n00q0\n", "line 5: row 2, column 3 is 'Q'"),
        ("a.txt", "1223\n3124\n231\n4412\n", "line 3: row 3 has 3 cells"),
        ("a.txt", "pzprv3\nhitori\n2\n2\n1 2\n2 2\n. .\n. .\n", "saved by puzz.link"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_gives_its_name_place_and_cause(name, text, cause):
    with pytest.raises(InputError, match=f"^{name}.*{cause}"):
        read(name, text)


# ---- Bytes


@pytest.mark.parametrize(("suffix", "pack"), [(".gz", gzip.compress), (".xz", lzma.compress)])
def test_compressed_files(suffix, pack):
    packed = pack(SAMPLES["a.nin"][0].encode("utf-16"))
    assert read(f"gap.nin{suffix}", packed) == (NONOGRAM, "")
    assert pencilsat.load(f"gap.nin{suffix}").name == "gap"
    for damaged in (packed[:-12], packed[:30] + bytes(9) + packed[39:]):
        with pytest.raises(InputError, match="damaged or cut off"):
            read(f"a{suffix}", damaged)
    with pytest.raises(InputError, match="limit of 32 MiB"):
        read(f"a{suffix}", pack(b"1 " * 2**19) * 33)


def archive(open_it, add):
    buffer = io.BytesIO()
    with open_it(buffer) as opened:
        add(opened)
    return buffer.getvalue()


ZIP = archive(lambda b: zipfile.ZipFile(b, "w"), lambda z: z.writestr("a.non", "rows"))
TAR = archive(lambda b: tarfile.open(None, "w:gz", b), lambda t: t.addfile(tarfile.TarInfo("a")))  # noqa: SIM115


@pytest.mark.parametrize(
    ("what", "content"),
    [
        ("not a text file", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0"),
        ("not a text file", b"\xff\xd8\xff\xe0\0\x10JFIF\0\1\1\0\0\1\0\1\0\0\0"),
        ("PBM picture", b"P1\n# a cross\n3 3\n0 1 0\n1 1 1\n0 1 0\n"),
        ("PGM or PPM picture", b"P2\n2 2\n255\n1 2\n2 1\n"),
        ("SVG picture", b'<?xml version="1.0"?>\n<svg></svg>'),
        ("unpack an archive", ZIP),
        ("unpack an archive", TAR),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_picture_or_an_archive_is_called_what_it_is(what, content):
    with pytest.raises(InputError, match=f"^download: this is .*{what}"):
        read("download", content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("title", ["Zoë", "“Ågren” © €", "#.#.#.#. <>^v"])
def test_a_title_survives_its_encoding(title, encoding):
    Path("a.non").write_bytes(f'title "{title}"\nrows\n1\ncolumns\n1\n'.encode(encoding))
    assert pencilsat.load("a.non").meta == {"title": title}


def test_a_small_grid_of_blocks_is_read_as_utf_8():
    Path("mine.txt").write_text("█·█\n·█·\n", "utf-8")
    puzzle = pencilsat.Nonogram(rows=[[1, 1], [1]], cols=[[1], [1], [1]])
    assert call("check", save("a.json", puzzle), "mine.txt").returncode == 0


def test_a_title_in_another_code_page_loses_no_puzzle():
    assert read("a.g", f"Šťastný\n:\n{ROWS}:\n{COLS}".encode("cp1250"))[0] == NONOGRAM


# ---- convert


def test_convert_writes_no_control_characters():
    name = "a\x1b[31m\0red\x07\x9b"
    snake = pencilsat.Snake(name=name, rows=[2], cols=[1, 1], meta={"title": name})
    Path("a.json").write_text(pencilsat.dumps(snake))
    written = run("convert", "a.json", "--to", "prolog").stdout
    assert written.replace("\n", "").isprintable() and pencilsat.loads(written).rows == (2,)


def test_convert_refuses_a_name_under_which_the_file_would_not_be_read():
    Path("a.json").write_text(json.dumps(SQUARE))
    done = run("convert", "a.json", "--to", "singles", "-o", "b.nin")
    assert done.returncode == 2 and "end its name with .singles" in done.stderr
    assert not Path("b.nin").exists()
    assert run("convert", "a.json", "--to", "singles", "-o", "b.non").returncode == 0
    assert pencilsat.load("b.non").to_dict(bare=True) == SQUARE


def test_a_g_file_may_label_its_columns_first():
    clues, _ = read("a.g", "T\n:columns\n1\n2\n1\n:rows\n3\n1\n")
    assert (clues["rows"], clues["cols"]) == ([[3], [1]], [[1], [2], [1]])


def test_a_title_counts_for_more_than_single_numbers():
    text = "Snake\nrows\n2\n1\n2\ncolumns\n1\n3\n1\n"
    with pytest.raises(InputError, match="the title says snake"):
        read("a.txt", text)
    assert read("a.txt", text, kind="nonogram")[0]["rows"] == [[2], [1], [2]]


@pytest.mark.parametrize("to", ["dimacs", "opb", "smt2", "lp", "mzn"])
def test_our_own_formula_is_no_puzzle(to):
    Path("in").mkdir()
    pencilsat.encode(pencilsat.example("heart"), to=to).write("in/a.txt")
    save("in/b.json", pencilsat.example("p2x2"))
    with pytest.warns(UserWarning, match=r"passed over a\.txt"):
        assert pencilsat.batch("in", "rows.jsonl", jobs=1).runs == 1
