"""Every kind's pictures, and hand-built ones with labels, rooms, cages, symbols and lines."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import features
from cases import ambiguous, every_case, generated
from features import by_feature
from support import save

import pencilsat
from pencilsat import Picture
from pencilsat.views import svg
from pencilsat.views.terminal import coloured

BOXES = [[0, 0, 1, 1], [0, 0, 1, 1], [2, 2, 3, 3], [2, 2, 3, 3]]
LOOP = Picture([".-.-.", "|...|", ".-.-."], style="fences", labels={(0, 0): "3"})
BEGUN = LOOP._replace(cells=[".-.?.", "|...?", ".?.?."])
CROSS = "l4 4m0 -4l-4 4"


def texts(markup):
    """Each text in some SVG, with its colour."""
    root = ElementTree.fromstring(f"<g>{markup}</g>")
    return [(x.text, x.get("fill")) for x in root.iter() if x.tag.endswith("text") and x.text]


def views_of(picture):
    return picture.text(), coloured(picture).markup, ElementTree.canonicalize(picture.svg())


@every_case
@by_feature(case=features.answers)
def test_no_two_answers_look_alike_and_every_clue_shows(case):
    puzzle = ambiguous(case)
    pictures = [puzzle.picture(), *(puzzle.picture(x.rows) for x in pencilsat.solutions(puzzle))]
    full = generated(case, 5, 6)
    leaner = [full.without([clue]) for clue in full.clues() if full.is_optional(clue)]
    for group in (pictures, [each.picture() for each in (full, *leaner)]):
        assert all(len(set(view)) == len(group) for view in zip(*map(views_of, group)))


@every_case
@by_feature(case=features.answers)
def test_the_command_and_a_notebook_show_the_same_picture(command, case):
    puzzle = generated(case, 5, 6)
    result, picture = pencilsat.solve(puzzle), puzzle.picture(puzzle.expect.solutions[0])
    status, said = command("solve", save("a.json", puzzle), "--svg", "a.svg")
    assert status == 0 and picture.text() in said and str(result.solutions[0]) == picture.text()
    assert Path("a.svg").read_text().strip() == result._repr_svg_().strip()
    assert (result.solutions[0]._repr_svg_(), puzzle._repr_svg_()) == (
        picture.svg(),
        puzzle.picture().svg(),
    )
    shown = [text for text, _ in texts(picture.svg())[1:]]  # but for the title
    for each in (result, pencilsat.explain(puzzle)):
        assert "".join(shown) in "".join(text for text, _ in texts(each._repr_svg_()))
    assert "<iframe" in pencilsat.steps(puzzle)._repr_html_()


def test_boxes_leave_out_the_lines_without_a_border():
    picture = Picture(["12??", "?4?.", "????", "??A?"], style="symbols", rooms=BOXES)
    assert picture._replace(marked={(0, 1)}, noted={(1, 1)}, has_key=True).text().split("\n") == [
        "+-----+-----+",
        "| 1 2*| ? ? | 1",
        "| ? 4'| ? . | 2",
        "+-----+-----+",
        "| ? ? | ? ? | 3",
        "| ? ? | A ? | 4",
        "+-----+-----+",
        "  1 2   3 4",
    ]
    assert coloured(picture).plain.split("\n")[2:4] == ["┃   4 ┃   · ┃", "┣━━━━━╋━━━━━┫"]


def test_a_cage_opens_the_wall_that_it_crosses_but_never_the_frame():
    cages = [[None, 0, 0, 1], [2, 2, 1, 1], [2, 3, 3, 3], [4, 4, 3, 3]]
    sums = {(0, 1): "7", (1, 0): "10"}
    picture = Picture(["????"] * 4, style="symbols", rooms=BOXES, cages=cages, captions=sums)
    assert picture.text().split("\n") == [
        "+----7--+-------+",
        "| ? : ?   ? : ? |",
        "+10.:...+...:   +",
        "| ?   ? | ?   ? |",
        "+   +---+-------+",
        "| ? : ?   ?   ? |",
        "+...:...+       +",
        "| ?   ? | ?   ? |",
        "+-------+-------+",
    ]


def test_clues_at_the_side_stand_by_their_lines_between_rooms():
    picture = Picture(["#.?"], rooms=[[0, 0, 1]], row_clues=[[1]], col_clues=[[1], [0], [0]])
    assert picture.text().split("\n")[:3] == ["    1 0   0", "  +-----+---+", "1 | # . | ? |"]


def test_labels_are_sparse_and_legible_on_shading():
    picture = Picture([".#?", "#.?"], labels={(0, 0): "46", (0, 1): "3"})
    assert picture.text().split("\n")[1:3] == ["|  46 [3]   ? |", "|   #   .   ? |"]
    assert texts(picture.svg()) == [("46", "#22262b"), ("3", "#fcfcf9")]
    before = picture._replace(cells=["???", "???"])
    assert texts(svg.layer(picture, before)) == [("3", "#fcfcf9")]


def test_only_symbols_that_are_not_given_are_in_pencil():
    picture = Picture(["1P?"], frozenset({(0, 0)}), style="symbols")
    assert texts(picture.svg()) == [("1", "#22262b"), ("P", "#2a5fb4")]


def test_fences_have_crosses_only_until_they_are_finished():
    assert BEGUN.text().split("\n") == ["+---+   +", "| 3 x", "+   +   +"]
    assert LOOP.text().split("\n") == ["+---+---+", "| 3     |", "+---+---+"]
    assert coloured(LOOP).plain.split("\n")[0].rstrip() == "┏━━━━━━━┓"
    assert (BEGUN.svg().count(CROSS), LOOP.svg().count(CROSS)) == (1, 0)
    assert CROSS not in svg.afresh(LOOP)


def test_links_have_no_crosses_on_the_frame():
    cells = [".......", "..=.=..", ".|...?.", "..-..#.", "......."]
    picture = Picture(cells, style="links", labels={(0, 0): "3", (0, 2): "4"})
    assert picture.text().split("\n") == [
        "+   +   +   +",
        "  3=======4",
        "+ | + x +   +",
        "  +---+ x #",
        "+   +   +   +",
    ]


def test_every_place_of_a_lattice_shows_its_marks():
    for picture in (BEGUN, BEGUN._replace(style="links", cells=[".....", ".#?..", "....."])):
        for field in ("givens", "marked", "noted"):
            places = [frozenset({(y, x)}) for y in range(3) for x in range(5)]
            pictures = [picture, *(picture._replace(**{field: place}) for place in places)]
            assert len({each.svg() for each in pictures}) == 16
            assert len({coloured(each).markup for each in pictures}) == 16
    marked = BEGUN._replace(marked={(0, 1), (1, 0), (2, 4)}, noted={(1, 1)})
    assert marked.text().split("\n") == ["+--*+   +", "|*3'x", "+   +   +*"]
    assert marked._replace(labels={(0, 0): "12"}).text().split("\n")[1] == "|*12' x"


def test_a_users_text_stays_text():
    nasty = "<b>\x1b"
    for picture in (Picture(["?"]), Picture(["<"], style="symbols"), LOOP):
        picture = picture._replace(labels={(0, 0): nasty}, captions={(0, 0): nasty})
        assert "\x1b" not in picture.text() + coloured(picture).plain
        assert "<b>\\x1b" in picture.text()
        assert "<b>\\x1b" in dict(texts(picture.svg()))


def test_a_picture_without_these_loads_nothing_for_them():
    code = "import sys, pencilsat; p = pencilsat.Picture(['#.']); p.text(); p.svg(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pencilsat.views.boards", "pencilsat.views.lattice"} & set(loaded)
