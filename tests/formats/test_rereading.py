"""Random puzzles in every readable form are never read as other puzzles without a message."""

import json
import warnings
from itertools import groupby
from pathlib import Path
from string import ascii_letters, digits

import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import pencilsat
from pencilsat import Battleships, Hitori, InputError, Nonogram, Snake
from pencilsat.cli import main
from pencilsat.extend import FORMATS

STANDARD = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)
ROUNDS = [6, pytest.param(600, marks=pytest.mark.full)]


def seeded(rounds):
    checks = list(HealthCheck)
    return settings(
        max_examples=rounds,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=checks,
    )


# ---- Puzzles


@st.composite
def tables(draw, cells, square=False):
    height = draw(st.integers(1, 7))
    width = height if square or draw(st.booleans()) else draw(st.integers(1, 7))
    random, choices = draw(st.randoms(use_true_random=True)), cells(max(height, width))
    return [random.choices(choices, k=width) for _ in range(height)]


def runs(line):
    return [len(list(run)) for cell, run in groupby(line) if cell == "#"]


def nonogram(picture):
    return Nonogram(rows=[*map(runs, picture)], cols=[*map(runs, zip(*picture))])


def tallied(kind, table, hints, **fields):
    """`#` and the hints but water count towards the tallies."""
    rows, cols = ([sum(x not in "?." for x in line) for line in t] for t in (table, zip(*table)))
    grid = ["".join(x if x in hints else "?" for x in row) for row in table]
    if kind is Battleships:
        pairs, singles = divmod(sum(rows), 2)
        fields.setdefault("fleet", [3] * (pairs // 3 * 2) + [2] * (pairs % 3) + [1] * singles)
    return kind(rows=rows, cols=cols, grid=grid, **fields)


NONOGRAMS = tables(lambda _: "#.").map(nonogram)
SQUARE_NONOGRAMS = tables(lambda _: "#.", True).map(nonogram)
HITORIS = tables(lambda side: range(1, side + 1)).map(lambda t: Hitori(numbers=t))
WIDE = HITORIS.filter(lambda p: min(p.height, p.width) > 1)
SQUARES = tables(lambda side: range(1, side + 1), True).map(lambda t: Hitori(numbers=t))
SNAKES = tables(lambda _: "????#S").map(lambda t: tallied(Snake, t, "S"))
SEAS = tables(lambda _: "?" * 30 + "#####.cmtblr")
FLEETS = SEAS.map(lambda t: tallied(Battleships, t, ".cmtblr"))
CLASSICS = SEAS.map(lambda t: tallied(Battleships, t, ".cmtblr", fleet=STANDARD))
ANY = st.one_of(NONOGRAMS, HITORIS, SNAKES, FLEETS)
TOURNAMENT = st.integers(0, 10**6).map(lambda seed: pencilsat.plant("nonogram", 25, 25, seed))


# ---- Forms


def lines(table, between=" ", empty="0"):
    return "".join((between.join(map(str, row)) or empty) + "\n" for row in table)


def lists(table):
    return [list(row) for row in table]


def counts(p):
    return [p.fleet.count(length) for length in range(1, max(p.fleet, default=1) + 1)]


def spelled(p, symbols):
    return [[symbols["?.cmtblr".index(x)] for x in row] for row in p.given_rows]


def game_id(p):
    if p.kind == "hitori":
        return "".join((digits + ascii_letters)[n] for row in p.numbers for n in row)
    return "/".join(".".join(map(str, clue)) for clue in p.cols + p.rows)


def saved(p):
    game = "Singles" if p.kind == "hitori" else "Pattern"
    records = {"GAME": game, "PARAMS": f"{p.width}x{p.height}", "DESC": game_id(p)}
    records = {"SAVEFILE": "Simon Tatham's Portable Puzzle Collection"} | records
    return "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in records.items())


def lisbon(p):
    hints = [("HINT", r, c, x.replace(".", "w").upper()) for (r, c), x in p.givens.items()]
    return lines([("ROW", *p.rows), ("COLUMN", *p.cols), [len(hints)], *hints], "\t")


def dzn(p):
    def rules(axis, clues):
        flat = [n for clue in clues for n in (0,) * (4 - len(clue)) + clue]
        return f"{axis}s = {len(clues)};\n{axis}_rule_len = 4;\n{axis}_rules = {flat};\n"

    return rules("row", p.rows) + rules("col", p.cols)


def writer(format):
    return lambda p: pencilsat.dumps(p, format)


def sized(template, empty="0"):
    def write(p):
        rows, cols = lines(p.rows, empty=empty), lines(p.cols, empty=empty)
        return template.format(h=p.height, w=p.width, rows=rows, cols=cols)

    return write


def labelled(dump, rows="rows", cols="columns"):
    return lambda p: dump({rows: lists(p.rows), cols: lists(p.cols)})


def braces(table):
    return str(lists(table)).replace("[", "{").replace("]", "}")


def padded(table):
    return [[0] * (4 - len(clue)) + list(clue) for clue in table]


def each(template, between=" ", start=1):
    """A line for each clue, with its number."""
    return lambda table: "".join(
        template.format(n=n, clue=between.join(map(str, clue)) or 0, runs=len(clue)) + "\n"
        for n, clue in enumerate(table, start)
    )


def filled(template, rows, cols=None):
    return lambda p: template.format(
        h=p.height, w=p.width, R=rows(p.rows), C=(cols or rows)(p.cols)
    )


def on_one_line(table):
    return lines(table).strip().replace("\n", ", ")


def downwards(table):
    return lines(row for row in zip(*padded(table)) if any(row))


def is_only_downwards(puzzle):
    """Whether the lines of `downwards` are not also the columns of a well-formed puzzle."""
    cols = [[n for n in row if n] for row in zip(*padded(puzzle.cols)) if any(row)]
    sides = (cols, puzzle.height), (puzzle.rows, len(cols))
    return not cols or any(sum(x) + len(x) - 1 > room for clues, room in sides for x in clues)


def masks(table):
    return [[int(x) for x in "0".join("1" * n for n in clue)] for clue in table]


def toml(data):
    return "".join(f"{key} = {value}\n" for key, value in data.items())


def numbered(p, top, left):
    table = [[*[r][:left], *row] for r, row in enumerate(p.numbers, 1)]
    return lines([[*[""][:left], *range(1, p.width + 1)]][:top] + table, ",")


def kit(p):
    problem = f"{p.height} {p.width}\n{lines(p.cols + p.rows)}"
    return json.dumps({"name": "Nonogram", "data": {"a": {"problem": problem}}})


#: Plainly labelled clues, which must be read with no flag.
LABELLED = {
    "script": filled("const rowClues = {R};\nconst colClues = {C}; // from 1\n", lists),
    "object": filled("{{rows: {R}, 'columns': {C},}}", lists),
    "braces": filled("columns = {C}; rows = {R}", lambda x: braces(padded(x))),
    "java": filled("int[][] rows = new int[][] {R};\nint cols[{w}][4] = {C};\n", braces),
    "tuples": filled("height = {h}\nROW_RULES = {R}\nCOL_RULES = {C}\n", str),
    "facts": filled("row_hints({R}).\ncolumn_hints({C}).\n", lists),
    "essence": filled(
        "letting n be {h}\nletting rowcounts be\n{R}\nletting colcounts be {C}", padded
    ),
    "indexed": filled(
        "{R}\n{C}", *(each(x + "[{n}] = {{{clue}}};", ", ", 0) for x in ("rows", "cols"))
    ),
    "headings": filled("# 2 cats\nrow_rules\n{R}\ncol_rules\n{C}", each("{clue},", ", ")),
    "markdown": filled("No. 7 ({w}x{h})\n## Row clues\n{R}\nColumns\n---\n{C}", lines),
    "sections": filled(
        "[Size]\n{h}\n{w}\n[Column clues]\n{C}[Row clues]\n{R}", each("{clue}", ",")
    ),
    "named lines": filled(
        "Rows:\n{R}\nColumns:\n{C}", *map(each, ("Row {n}: {clue}", "Col {n}: {clue}"))
    ),
    "numbered lines": filled("Rows:\n{R}\nColumns:\n{C}", each("  {n}: {clue}")),
    "listed lines": filled("Rows ({h}):\n{R}Columns ({w}):\n{C}", each("[{clue}]", ", ")),
    "ini": filled("[clues]\ncolumns =\n{C}\nrows =\n{R}", each("    '{clue}',")),
    "one line": filled("Zeilen: {R}\nSpalten: {C}\n", on_one_line),
}

#: For each form: its format, its extension, the puzzles that it holds, and how it is written.
FORMS = {
    "json": ("json", ".json", ANY, writer("json")),
    "puzzlink": ("puzzlink", ".txt", ANY, writer("puzzlink")),
    "puzzlekit": ("puzzlekit", ".json", NONOGRAMS, kit),
    "xml": ("xml", ".xml", NONOGRAMS, writer("xml")),
    "non": ("non", ".non", NONOGRAMS, writer("non")),
    "unsized": ("non", ".non", NONOGRAMS, sized("rows\n{rows}\ncolumns\n{cols}")),
    "counted": ("non", ".non", NONOGRAMS, sized("columns {w}\n{cols}rows {h}\n{rows}", "")),
    "rows, columns": ("json", ".json", NONOGRAMS, labelled(json.dumps)),
    "ver, hor": ("json", ".json", NONOGRAMS, labelled(json.dumps, "ver", "hor")),
    "hor, ver": ("json", ".json", NONOGRAMS, labelled(json.dumps, "hor", "ver")),
    "yaml": ("yaml", ".yml", NONOGRAMS, labelled(yaml.dump)),
    "toml": ("toml", ".toml", NONOGRAMS, labelled(toml)),
    "dzn": ("dzn", ".dzn", NONOGRAMS, dzn),
    "g": ("g", ".g", NONOGRAMS, sized("Title\n:\n{rows}:\n{cols}:\n")),
    "g, blanks": ("g", ".g", NONOGRAMS, sized("Title\n:\n{rows}:\n{cols}:\n", "")),
    "nin": ("nin", ".nin", NONOGRAMS, sized("{w} {h}\n{rows}{cols}")),
    "mk": ("mk", ".mk", NONOGRAMS, sized("{h} {w}\n{rows}#\n{cols}")),
    "cwd": ("cwd", ".cwd", NONOGRAMS, sized("{h}\n{w}\n{rows}\n{cols}")),
    "hw-rows": ("hw-rows", ".txt", NONOGRAMS, sized("{h} {w}\n{rows}{cols}")),
    "wh-columns": ("wh-columns", ".txt", NONOGRAMS, sized("{w} {h}\n{cols}{rows}")),
    "hw-columns": ("hw-columns", ".txt", NONOGRAMS, sized("{h} {w}\n{cols}{rows}")),
    "rows-columns": ("rows-columns", ".txt", NONOGRAMS, sized("{rows}\n{cols}")),
    "columns-rows": ("columns-rows", ".txt", NONOGRAMS, sized("{cols}\n{rows}")),
    "n-rows": ("n-rows", ".txt", SQUARE_NONOGRAMS, sized("{h}\n{rows}{cols}")),
    "n-columns": ("n-columns", ".txt", SQUARE_NONOGRAMS, sized("{h}\n{cols}\n{rows}")),
    "gaps, blanks": ("hw-rows", ".in", NONOGRAMS, sized("{h} {w}\n\n{rows}\n{cols}", "")),
    "counted runs": (None, ".txt", NONOGRAMS, filled("{h} {w}\n{R}\n{C}", each("{runs} {clue}"))),
    "two lists": ("rows-columns", ".pl", NONOGRAMS, filled("{R}.\n{C}.\n", lists)),
    "two lines": (
        None,
        ".txt",
        NONOGRAMS.filter(lambda p: max(map(len, p.rows)) > 1),
        filled("{C}\n\n{R}\n", on_one_line),
    ),
    # Without a 0, a mask is just as well a plain clue.
    "masks": (
        None,
        ".json",
        NONOGRAMS.filter(lambda p: max(map(len, p.rows + p.cols)) > 1),
        filled('{{"rows": {R}, "cols": {C}}}', masks),
    ),
    "downwards": (
        None,
        ".txt",
        NONOGRAMS.filter(is_only_downwards),
        filled("Columns:\n{C}Rows:\n{R}", lines, downwards),
    ),
    **{name: ("labelled", ".txt", NONOGRAMS, write) for name, write in LABELLED.items()},
    "tournament": ("tournament", ".txt", TOURNAMENT, sized("$1\n{cols}{rows}")),
    "game": ("tatham", ".txt", NONOGRAMS | HITORIS, lambda p: f"{p.width}x{p.height}:{game_id(p)}"),
    "saved": ("tatham", ".sav", NONOGRAMS | HITORIS, saved),
    "snake": ("prolog", ".pl", SNAKES, writer("prolog")),
    "lists": ("prolog", ".pl", HITORIS, lambda p: f"p({lists(p.numbers)}).\n"),
    "singles": ("singles", ".singles", SQUARES, writer("singles")),
    "grid": ("grid", ".txt", HITORIS, lambda p: lines(p.numbers)),
    "csv": ("grid", ".csv", HITORIS, lambda p: lines(p.numbers, ",")),
    "heading": (None, ".csv", WIDE, lambda p: numbered(p, True, False)),
    "row labels": (None, ".csv", WIDE, lambda p: numbered(p, False, True)),
    "both labels": (None, ".csv", WIDE, lambda p: numbered(p, True, True)),
    "digits": ("digits", ".hit", HITORIS, lambda p: lines(p.numbers, "")),
    "csplib": ("battleships", ".txt", CLASSICS, writer("battleships")),
    "lisbon": ("lisbon", ".txt", CLASSICS, lisbon),
    "toronto": (
        "toronto",
        ".txt",
        FLEETS.filter(lambda p: max(counts(p)) < 10),
        lambda p: lines([p.rows, p.cols, counts(p), *spelled(p, "0.SM^v<>")], ""),
    ),
}


def outcome(name):
    """The clues that a file is read as, or None if it is refused, and whether anything was said."""
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        try:
            return pencilsat.load(name).to_dict(bare=True), bool(said)
        except InputError:
            return None, True


def test_every_format_has_a_form():
    elsewhere = {"fpuzzles", "sudokupad"}  # in test_fpuzzles.py
    assert {format for format, *_ in FORMS.values()} - {None} == {*FORMATS.built_in} - elsewhere


@pytest.mark.parametrize("rounds", ROUNDS)
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_no_puzzle_is_silently_read_as_another(form, rounds):
    format, extension, puzzles, write = FORMS[form]
    is_exact = format and form not in ("hor, ver", "g, blanks")

    @seeded(rounds)
    @given(puzzles)
    def check(puzzle):
        meant = puzzle.to_dict(bare=True)
        # A thin board may be refused, and so may a nonogram without any number.
        is_plain = min(puzzle.height, puzzle.width) > 2
        is_plain &= puzzle.kind != "nonogram" or any(puzzle.rows)
        for name in ("a", f"a{extension}"):
            Path(name).write_text(write(puzzle))
            clues, was_told = outcome(name)
            assert clues == meant or was_told, write(puzzle)
            if form in LABELLED and is_plain:
                assert clues == meant, write(puzzle)
        if is_exact and is_plain:
            # A table of numbers may be another kind's rooms, or seem to have its lines labelled.
            try:
                named = pencilsat.load(name, format=format, kind=puzzle.kind)
            except InputError as error:
                assert "counts up, like labels" in str(error), write(puzzle)
            else:
                assert named.to_dict(bare=True) == meant, write(puzzle)

    check()


WORDS = st.lists(
    st.text(max_size=4)
    | st.sampled_from([*"\0\x1b\x1a\r\n\x85\u2028\ufeff\ud800'\"\\%.<&", "```", "====", "rows"]),
    max_size=4,
).map("".join)


@pytest.mark.parametrize("rounds", [4, pytest.param(500, marks=pytest.mark.full)])
@pytest.mark.parametrize("form", ["json", "puzzlink", "xml", "non", "snake", "singles", "csplib"])
def test_convert_writes_only_what_is_read_back(form, rounds, monkeypatch):
    monkeypatch.setattr(warnings, "showwarning", warnings.showwarning)  # the command replaces it
    format, own, puzzles, _ = FORMS[form]
    others = ["", ".txt", ".json", ".nin", ".non", ".singles", ".py", ".yml", ".xml.gz"]

    @seeded(rounds)
    @given(puzzles, WORDS, st.sampled_from(["title", "author", "seed"]), st.sampled_from(others))
    def check(puzzle, words, key, other):
        Path("in.json").write_text(pencilsat.dumps(puzzle.replace(name=words, meta={key: words})))
        for extension in (own, other):
            output = Path(f"out{extension}")
            output.unlink(missing_ok=True)
            status = main(["convert", "in.json", "--to", format, "-o", str(output)])
            assert output.exists() == (status == 0) and (status == 0 or extension != own)
            assert status or outcome(output)[0] == puzzle.to_dict(bare=True)

    check()
