"""`generate` for setters: symmetry, masks, few clues, and many puzzles at once."""

from pathlib import Path

import pytest
from support import call, grids, json_lines

import pencilsat
from pencilsat import OptionError

#: A kind for each way in which clues stand in cells, with the key of its table.
TABLES = {
    "sudoku": "grid",
    "slitherlink": "numbers",
    "nurikabe": "numbers",
    "masyu": "pearls",
    "tents": "trees",
}
IMAGES = {
    "rotate": lambda r, c: (5 - r, 5 - c),
    "quarter": lambda r, c: (c, 5 - r),
    "mirror": lambda r, c: (r, 5 - c),
    "diagonal": lambda r, c: (c, r),
}


def places(puzzle):
    assert grids(pencilsat.solve(puzzle)) == set(puzzle.expect.solutions)
    table = getattr(puzzle, TABLES[puzzle.kind])
    return {
        (r, c)
        for r, row in enumerate(table)
        for c, x in enumerate(row)
        if x not in (None, ".", "?")
    }


@pytest.mark.parametrize(("kind", "symmetry"), list(zip(TABLES, [*IMAGES, "rotate"])))
def test_the_clues_are_symmetric_and_their_places_make_a_mask(kind, symmetry):
    own = places(pencilsat.generate(kind, 6, 6, 1, symmetry=symmetry))
    assert own == {IMAGES[symmetry](*cell) for cell in own}
    mask = ["".join(".#"[(r, c) in own] for c in range(6)) for r in range(6)]
    Path("mask.txt").write_text("\r\n".join(map(" ".join, mask)))
    assert (
        places(pencilsat.loads(call("generate", kind, "--mask", "mask.txt", "--seed", 2).stdout))
        == own
    )


def test_a_grade_keeps_the_symmetry_and_is_recorded():
    puzzle = pencilsat.generate("slitherlink", 6, 6, 1, symmetry="rotate", difficulty="medium")
    assert places(puzzle) == {IMAGES["rotate"](*cell) for cell in places(puzzle)}
    walk = pencilsat.steps(puzzle)
    assert (puzzle.meta["grade"], puzzle.meta["score"]) == (walk.grade, walk.score)


def test_there_are_no_more_clues_than_asked_for():
    assert len(places(pencilsat.generate("sudoku", 6, 6, 1))) > 9
    assert len(places(pencilsat.generate("sudoku", 6, 6, 1, clues=9))) == 9


@pytest.mark.parametrize(
    ("kind", "options", "cause"),
    [
        ("sudoku", {"mask": ["#.", ".?"]}, "not '\\?'"),
        ("sudoku", {"mask": ["#...", "..."]}, "the mask: row 2 has 3 cells"),
        ("sudoku", {"mask": ["#..."] * 4, "symmetry": "rotate"}, "lacks the symmetry"),
        ("sudoku", {"mask": ["#..."] * 4, "height": 6, "width": 6}, "the mask is for 4x4"),
        ("masyu", {"height": 4, "width": 5, "symmetry": "quarter"}, "square board"),
        ("nonogram", {"height": 4, "width": 4, "symmetry": "rotate"}, "do not stand in cells"),
    ],
)
def test_a_theme_that_cannot_be_is_refused(kind, options, cause):
    with pytest.raises(pencilsat.PencilsatError, match=cause):
        pencilsat.generate(kind, **options)


def test_many_puzzles_differ_and_do_not_depend_on_the_jobs():
    words = "generate", "snake", "--size", 4, "--count", 25, "--seed", 1
    text = call(*words).stdout
    assert call(*words, "--jobs", 2).stdout == text
    clues = {str((x["rows"], x["cols"], x["grid"])) for x in json_lines(text)}
    assert len(clues) == 25 < json_lines(text)[-1]["meta"]["seed"]


def test_a_size_that_has_no_more_puzzles_ends_clearly():
    done = call("generate", "snake", "--size", 2, "--count", 50, "-o", "a.jsonl")
    assert done.returncode == 2 and "different puzzles of 2x2" in done.stderr
    assert pencilsat.load_all("a.jsonl")
    with pytest.raises(OptionError):
        list(pencilsat.generate_many("snake", 2, 2, count=50))


def test_puzzles_are_like_published_ones():
    islands = [
        x
        for s in range(3)
        for row in pencilsat.generate("nurikabe", 7, 7, s).numbers
        for x in row
        if x
    ]
    assert 4 * islands.count(1) <= len(islands)
    assert pencilsat.steps(pencilsat.generate("slitherlink", 6, 6, 5)).grade != "extreme"
