"""A setter's job: several sizes, mends that can be published, and a booklet."""

import re
from base64 import b64decode
from pathlib import Path

import pytest
from support import NASTY, call, need, run, save

import pencilsat
from pencilsat import Nonogram


def test_several_sizes_in_one_run():
    flags = ("--size", "4,4x5", "--size", "6", "--count", "2", "--seed", "1", "-o", "made/")
    assert call("generate", "hitori", *flags).returncode == 0
    made = [pencilsat.load(path) for path in sorted(Path("made").iterdir())]
    assert [(x.height, x.width) for x in made] == [(4, 4)] * 2 + [(4, 5)] * 2 + [(6, 6)] * 2
    assert made[3] == pencilsat.generate("hitori", 4, 5, 2)


def test_a_picture_has_a_threshold_and_can_be_cropped():
    need("PIL")
    from PIL import Image

    image = Image.new("L", (9, 7), 255)
    for x, grey in enumerate((0, 100, 180), 2):
        image.putpixel((x, 3), grey)
    image.save("a.png")
    Path("a.txt").write_text("....\n.##.\n....\n")

    def drawn(name, **options):
        return pencilsat.generate("nonogram", picture=name, crop=True, **options).expect.solutions[
            0
        ]

    assert [drawn("a.png", threshold=x) for x in (0.2, 0.9)] == [("#..",), ("##.",)]
    assert drawn("a.txt") == ("##",)
    assert (
        "between 0 and 1"
        in call("generate", "nonogram", "--picture", "a.png", "--threshold", "128").stderr
    )


@pytest.mark.parametrize(
    "kind", ["slitherlink", "masyu", "heyawake", "skyscrapers", "cave", "akari"]
)
def test_a_mend_uses_the_kinds_own_clues(kind):
    made = pencilsat.example(kind)
    fewer = made.without([x for x in made.clues() if x.type != "given"][:3])
    explanation = pencilsat.explain(fewer)
    assert explanation.status == "multiple" and explanation.added and not explanation.givens
    assert not explanation.warnings() and pencilsat.dumps(mended := explanation.mended, "puzzlink")
    assert pencilsat.solve(mended).status == "unique"
    assert all(pencilsat.solve(mended.without([x]), 2).count == 2 for x in explanation.added)


@pytest.mark.parametrize(
    ("kind", "key", "rows"),
    [("slitherlink", "numbers", [".?.", "...", "..."]), ("akari", "walls", ["..", "?.", ".."])],
)
def test_a_mend_fills_in_question_marks_first(kind, key, rows):
    explanation = pencilsat.explain(draft := pencilsat.from_dict({"kind": kind, key: rows}))
    assert [clue.cell for clue in explanation.added] == [
        divmod("".join(rows).index("?"), draft.width)
    ]
    assert not explanation.givens and pencilsat.solve(explanation.mended).status == "unique"


def test_an_oversized_puzzle_is_named_and_costs_a_booklet_only_itself():
    large = Nonogram(rows=[[]] * 400, cols=[[]] * 400, name="poster")
    done = call("booklet", save("a.jsonl", large, pencilsat.example("heart")), "-o", "b.html")
    assert done.returncode == 2 and "poster: 400x400 is past the limit" in done.stderr
    assert "1. heart" in Path("b.html").read_text()


def test_a_mend_says_when_it_gives_a_cell():
    done = call("explain", save("p.json", Nonogram(rows=[[1]] * 2, cols=[[1]] * 2)), "-o", "m.json")
    assert re.search("cells are given.* but not .*puzzlink", done.stdout)


def test_a_booklet_warns_and_keeps_text_as_text():
    Path("set").mkdir()
    save("set/a.json", Nonogram(rows=[[1]] * 2, cols=[[1]] * 2, name=NASTY + "\x1b"))
    for name in ("heart", "sudoku", "p7x7"):
        save(f"set/{name}.json", pencilsat.example(name))
    Path("set/bad.json").write_text('{"kind": "snake"}')
    done = run("booklet", "set", "-o", "b.html", "--title", "<b>&")
    assert done.returncode == 2 and "bad.json" in done.stderr and "is not unique" in done.stderr
    page = Path("b.html").read_text("utf-8")
    assert "<img" not in page and "\x1b" not in page and "<h1>&lt;b&gt;&amp;</h1>" in page
    assert page.count("<figure ") == 8 and page.count("Fill cells to reveal") == 1
    assert f"<span>{pencilsat.steps(pencilsat.example('sudoku')).grade}" in page
    assert "Solutions" not in pencilsat.booklet("set/p7x7.json", solutions=False).html


@pytest.mark.parametrize("paper", [(8.27, 11.69), (8.5, 11)])
@pytest.mark.full
def test_a_booklet_prints_with_no_puzzle_split(browser, paper):
    puzzles = [pencilsat.generate("nonogram", n, n, 1) for n in (5, 6, 7, 30, 8)]
    made = pencilsat.booklet([*puzzles, pencilsat.example("masyu")], "b.html")
    browser.get(Path("b.html").resolve().as_uri())
    size = {"paperWidth": paper[0], "paperHeight": paper[1]}
    pdf = b64decode(browser.execute_cdp_cmd("Page.printToPDF", size)["data"])
    assert len(re.findall(rb"/Type /Page\b", pdf)) == made.html.count("<section") > 4
    # Each section is a page. Every board lies within its own, and a cell has 4 mm or more.
    script = """return [...document.querySelectorAll("svg")].map(x => [x.getScreenCTM().a,
        x.closest("section").getBoundingClientRect().bottom - x.getBoundingClientRect().bottom])"""
    scales, spare = zip(*browser.execute_script(script))
    assert min(spare) >= 0 and min(scales[:6]) * 26 * 25.4 / 96 > 4


@pytest.mark.full
def test_figures_shrink_in_print_as_on_the_screen(browser):
    """Twelve solutions fill the last page, so any that overflow it make one more."""
    made = pencilsat.booklet([pencilsat.generate("hitori", 9, 9, n) for n in range(12)], "b.html")
    browser.get(Path("b.html").resolve().as_uri())
    pdf = b64decode(browser.execute_cdp_cmd("Page.printToPDF", {})["data"])
    assert len(re.findall(rb"/Type /Page\b", pdf)) == made.html.count("<section")
