"""Puzzles of a wanted grade, nonograms from pictures, and blank puzzles to print."""

from pathlib import Path
from random import Random
from xml.etree import ElementTree

import features
import pytest
from cases import CASES, declared, generated, kind_of
from features import by_feature
from plain import brute_force, runs
from support import CLASSIC_KINDS, grids, json_lines, need, run, save

import pencilsat
from pencilsat import InputError, Nonogram, OptionError

CAT = ("#...#", "#####", "#.#.#", "#####", ".###.")


def picture_of(puzzle):
    (rows,) = grids(pencilsat.solve(puzzle))
    assert puzzle.expect.solutions == (rows,)
    return rows


# ---- Grades


@pytest.mark.parametrize(
    ("case", "grade"),
    [
        pytest.param(
            case, grade, marks=[pytest.mark.full] * (rank + (case not in CLASSIC_KINDS) > 1)
        )
        for case in CASES
        for rank, grade in enumerate(["easy", "medium", "hard"])
        if grade not in declared(kind_of(case), "RARE_GRADES")
    ],
)
@by_feature(case=features.any_one)
def test_a_generated_puzzle_has_the_wanted_grade(case, grade):
    walk = pencilsat.steps(generated(case, 7, 8, seed=1, difficulty=grade))
    assert (walk.status, walk.grade) == ("unique", grade)


def test_a_size_that_cannot_reach_a_grade_says_so():
    done = run("generate", "snake", "--size", "2x3", "--difficulty", "extreme")
    assert (done.returncode, done.stdout) == (2, "")
    assert "no extreme snake of 2x3 was found" in done.stderr


def test_the_tries_for_a_grade_are_reported():
    told = []
    with pytest.raises(pencilsat.OptionError, match="1,000 tries"):
        pencilsat.generate("snake", 2, 3, difficulty="extreme", progress=lambda *x: told.append(x))
    assert told == [(done, 1000) for done in range(1000)]


def test_a_score_orders_the_classics_as_their_steps_do():
    walks = [pencilsat.steps(pencilsat.example(name)) for name in ("p3x3", "p7x7", "p12x12")]
    assert walks[0].score < walks[1].score < walks[2].score and walks[0].grade != walks[2].grade


# ---- Pictures


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(CAT),
        "My cat\n\n" + "\n".join(CAT),
        "\r\n".join(CAT).replace("#", "X").replace(".", " ").replace(" \r", "\r").rstrip(),
        "\n".join(" ".join(row) for row in CAT).replace("#", "1").replace(".", "0"),
        "\ufeff" + "\n".join(",".join(row) for row in CAT).replace(".", "") + "\n\n",
    ],
)
def test_a_unique_picture_stays_as_it_is(text):
    Path("cat.txt").write_text(text, "utf-8")
    puzzle = pencilsat.generate("nonogram", picture="cat.txt")
    assert (picture_of(puzzle), puzzle.meta["changed"], puzzle.name) == (CAT, (), "cat")


def test_a_picture_is_scaled():
    Path("cat.txt").write_text("\n".join(CAT))
    large = tuple("".join(x * 3 for x in row) for row in CAT for _ in range(2))
    assert picture_of(pencilsat.generate("nonogram", 10, 15, picture="cat.txt")) == large


def test_one_pixel_changes_wherever_one_is_enough():
    def is_unique(flat):
        rows = [flat[:4], flat[4:8], flat[8:]]
        return (
            len(brute_force(Nonogram(rows=list(map(runs, rows)), cols=list(map(runs, zip(*rows))))))
            == 1
        )

    random, counts = Random(1), set()
    for _ in range(14):
        flat = "".join(random.choices("#..", k=12))
        Path("p.txt").write_text(f"{flat[:4]}\n{flat[4:8]}\n{flat[8:]}")
        puzzle = pencilsat.generate("nonogram", picture="p.txt")
        changed = [divmod(i, 4) for i, x in enumerate("".join(picture_of(puzzle))) if x != flat[i]]
        assert [*puzzle.meta["changed"]] == changed and puzzle.grid is None
        flips = (flat[:i] + "#."[flat[i] == "#"] + flat[i + 1 :] for i in range(12))
        assert min(len(changed), 2) == (
            0 if is_unique(flat) else 1 if any(map(is_unique, flips)) else 2
        )
        counts.add(len(changed))
    assert counts >= {0, 1}


def test_the_command_shows_what_changed():
    Path("p.txt").write_text("#.\n.#\n")
    done = run("generate", "nonogram", "--picture", "p.txt", "-o", "p.non")
    assert "1 pixel changed to make it unique: row " in done.stderr and done.stderr.count("*") == 1
    assert pencilsat.solve(pencilsat.load("p.non")).status == "unique"


def test_letters_are_colours_on_request():
    Path("p.txt").write_text("rrb\n.Gb\n")
    (made,) = json_lines(run("generate", "color-nonogram", "--picture", "p.txt").stdout)
    assert picture_of(pencilsat.from_dict(made)) == ("rrb", ".Gb")


def test_an_image_in_black_and_white_and_in_colour():
    need("PIL")
    from PIL import Image

    rows = ("r...b", "rrrbb", "r.r.b", "rrrbb", ".bbb.")
    inks = {"r": (200, 0, 0, 255), "b": (0, 0, 160, 255), ".": (0, 0, 0, 0)}
    image = Image.new("RGBA", (5, 5))
    image.putdata([inks[x] for x in "".join(rows)])
    image.resize((350, 200), Image.Resampling.NEAREST).save("cat.png")
    assert picture_of(pencilsat.generate("nonogram", 5, 5, picture="cat.png")) == CAT
    puzzle = pencilsat.generate("nonogram", 5, 5, picture="cat.png", colors=2)
    names = {name: {"#c80000": "r", "#0000a0": "b"}[x] for name, x in puzzle.colors.items()}
    assert tuple(row.translate(str.maketrans(names)) for row in picture_of(puzzle)) == rows

    with pytest.raises(InputError, match=r"cat\.png.*200x350; scale it"):
        pencilsat.generate("nonogram", picture="cat.png")
    Path("cut.png").write_bytes(Path("cat.png").read_bytes()[:80])
    with pytest.raises(InputError, match=r"cut\.png.*damaged"):
        pencilsat.generate("nonogram", 5, 5, picture="cut.png")


@pytest.mark.parametrize(
    ("mode", "ground", "ink"),
    [("L", 255, 0), ("I;16", 60000, 9000), ("RGBA", (0, 0, 0, 0), "white")],
)
def test_a_thin_outline_survives_scaling(mode, ground, ink):
    need("PIL")
    from PIL import Image, ImageDraw

    image = Image.new(mode, (200, 200), ground)
    image.save("blank.png")
    ImageDraw.Draw(image).rectangle((60, 60, 140, 140), outline=ink, width=3)
    image.save("box.png")
    box = (".....", ".###.", ".#.#.", ".###.", ".....")
    assert picture_of(pencilsat.generate("nonogram", 5, 5, picture="box.png")) == box
    with pytest.raises(InputError, match="nothing of the image is left"):
        pencilsat.generate("nonogram", 5, 5, picture="blank.png")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("##.\n#.\n...\n", "line 2: row 2 has 2 cells"),
        ("\n##.\n#q.\n", "line 3: row 2, column 2 is 'q'"),
        ("xo\nox\n", "may both mean a filled cell"),
        ("\n", "at least one row"),
    ],
)
def test_a_bad_picture_says_why(text, cause):
    Path("p.txt").write_text(text)
    with pytest.raises(InputError, match=f"p.txt.*{cause}"):
        pencilsat.generate("nonogram", picture="p.txt")


def test_options_that_do_not_go_together():
    for kind, options in (
        ("snake", {"picture": "p.txt"}),
        ("hitori", {}),
        ("snake", {"height": 3}),
    ):
        with pytest.raises(OptionError):
            pencilsat.generate(kind, **options)


# ---- Printing


def test_any_puzzle_is_drawn_blank():
    solved = pencilsat.generate("nonogram", 6, 6).replace(name="<b>&")
    path = save("all.jsonl", solved, *pencilsat.examples(variations=True))
    assert run("convert", path, "-o", "all.svg").returncode == 0
    assert Path("all.svg").read_text() == run("convert", path, "--to", "svg").stdout
    assert "<b>& (nonogram)" in list(ElementTree.parse("all.svg").getroot().itertext())
    assert pencilsat.dumps(solved, "svg") == pencilsat.dumps(solved.replace(expect=None), "svg")
    assert '<rect x="1"' not in pencilsat.dumps(solved, "svg")
