"""The puzzles as data, and one wrong answer for each rule."""

import pickle

import pytest
from hypothesis import strategies as st
from plain import all_grids, brute_force, cells_with, obeys
from strategies import for_all, puzzles
from support import KINDS

import pencilsat
from pencilsat import Battleships, Hitori, InputError, Nonogram, Snake


def free(kind, rows, **fields):
    return kind(rows=[None] * len(rows), cols=[None] * len(rows[0]), **fields), rows


@pytest.mark.parametrize(
    ("puzzle", "rows", "rule", "cell"),
    [
        (*free(Snake, ["###", ".#."]), "neighbours", (0, 1)),
        (*free(Snake, ["##.#"]), "neighbours", (0, 3)),
        (*free(Snake, ["##.##"]), "ends", (0, 4)),
        (*free(Snake, ["###", "#.#", ".##"]), "no touching", (2, 1)),
        (*free(Snake, ["##.##", "...##"]), "no touching", (0, 3)),
        (*free(Snake, ["###.#", "#.#.#", "###.."]), "connectivity", (0, 4)),
        (*free(Snake, ["###"], grid=["#??"]), "given cells", (0, 0)),
        (*free(Snake, ["###"], grid=["?S?"]), "given cells", (0, 1)),
        (Snake(rows=[3], cols=[None] * 3), ["##."], "tallies", (0, 2)),
        (Nonogram(rows=[[1, 2]], cols=[[1], [1], [], [1]]), ["##.#"], "runs", (0, 0)),
        (Nonogram(rows=[[1]], cols=[[1]], grid=["."]), ["#"], "given cells", (0, 0)),
        (*free(Battleships, ["#.", ".#"], fleet=[1, 1]), "no touching", (1, 1)),
        (*free(Battleships, ["##", "#."], fleet=[3]), "no touching", (1, 0)),
        (*free(Battleships, ["##.##"], fleet=[3, 1]), "fleet", (0, 3)),
        (*free(Battleships, ["##"], fleet=[2], grid=["m?"]), "given cells", (0, 0)),
        (*free(Battleships, ["##"], fleet=[2], grid=["r?"]), "given cells", (0, 0)),
        (*free(Battleships, ["##.", "#..", ".#."], fleet=[["##", "#."], 1]), "no touching", (2, 1)),
        (*free(Battleships, ["###"], fleet=[["##", "#."]]), "fleet", (0, 2)),
        (
            *free(Battleships, ["##", "#."], fleet=[["##", "#."]], grid=["7?", "??"]),
            "given cells",
            (0, 0),
        ),
        (Hitori(numbers=[[1, 2], [1, 3]]), ["..", ".."], "no repeats", (1, 0)),
        (Hitori(numbers=[[1, 2, 3]]), ["##."], "shaded cells apart", (0, 1)),
        (Hitori(numbers=[[1, 2, 3, 4]]), ["..#."], "connectivity", (0, 3)),
    ],
)
def test_a_wrong_answer_names_its_rule_and_cells(puzzle, rows, rule, cell):
    assert any(v.rule == rule and cell in v.cells for v in puzzle.check(rows))


@pytest.mark.parametrize("kind", [*KINDS, "shapes", "length"])
@pytest.mark.parametrize("examples", [10, pytest.param(60, marks=pytest.mark.full)])
def test_a_checker_passes_just_the_grids_that_the_plain_one_does(kind, examples):
    @for_all(puzzles(kind), examples=examples)
    def _(puzzle):
        passed = {rows for rows in all_grids(puzzle.height, puzzle.width) if not puzzle.check(rows)}
        assert passed == brute_force(puzzle)


@pytest.mark.parametrize("kind", KINDS)
def test_a_checker_agrees_with_the_plain_one_near_solutions_of_larger_boards(kind):
    cells = st.tuples(st.integers(0, 6), st.integers(0, 8))

    @for_all(st.integers(0, 20), st.sets(cells, max_size=3), examples=200)
    def _(seed, flipped):
        puzzle = pencilsat.plant(kind, 7, 9, seed)
        filled = cells_with("#", puzzle.expect.solutions[0]) ^ flipped
        rows = ["".join(".#"[(r, c) in filled] for c in range(9)) for r in range(7)]
        # Without its clues, a board tests the rules that a broken clue would hide.
        for each in (puzzle, puzzle.without(list(filter(puzzle.is_optional, puzzle.clues())))):
            assert (each.check(rows) == []) == obeys(each, rows)


def test_a_hitori_must_keep_a_cell():
    assert [v.rule for v in Hitori(numbers=[[1]]).check(["#"])] == ["connectivity"]


@pytest.mark.parametrize("kind", KINDS)
def test_puzzles_are_values(kind):
    @for_all(st.sampled_from(pencilsat.examples(kind)) | puzzles(kind))
    def _(puzzle):
        copies = {pencilsat.from_dict(puzzle.to_dict()), pickle.loads(pickle.dumps(puzzle))}
        assert copies == {puzzle}
        with pytest.raises(AttributeError):
            puzzle.name = "other"
        with pytest.raises(TypeError):
            puzzle.meta["title"] = "other"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "must be an object"),
        ({}, "'kind' is missing"),
        ({"kind": "sudoku"}, "unknown kind 'sudoku'"),
        ({"kind": "snake", "rows": [1]}, "'cols' is missing"),
        ({"kind": "snake", "rows": [], "cols": [1]}, "at least one row"),
        ({"kind": "snake", "rows": [-1], "cols": [1]}, "rows, entry 1"),
        ({"kind": "snake", "rows": [True], "cols": [1]}, "not True"),
        ({"kind": "snake", "rows": [1], "cols": [1], "grid": ["m"]}, "unknown symbol 'm'"),
        ({"kind": "snake", "rows": [1], "cols": [1], "grid": ["??"]}, "row 1 has 2 cells"),
        ({"kind": "snake", "rows": [1], "cols": [1], "colour": 1}, "unknown key 'colour'"),
        ({"kind": "nonogram", "rows": [[0]], "cols": [[1]]}, "row 1, entry 1"),
        ({"kind": "nonogram", "rows": [None], "cols": [[1]]}, "must be a list"),
        ({"kind": "battleships", "fleet": [0], "rows": [1], "cols": [1]}, "fleet, entry 1"),
        ({"kind": "hitori", "numbers": [[1, 2], [1, 2], [1]]}, "row 3 has 1 cell where"),
        ({"kind": "hitori", "numbers": [[1]], "version": 2}, "version 1, not 2"),
        ({"kind": "hitori", "numbers": [[1]], "expect": {"cuont": 1}}, "'cuont' in expect"),
        ({"kind": "hitori", "numbers": [[1] * 1001]}, "limit of 1,000"),
    ],
)
def test_a_malformed_puzzle_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        pencilsat.from_dict(data)


def test_the_twenty_classics_ship_with_their_credits():
    counts = {p.name: pencilsat.solve(p).count for p in pencilsat.examples() if p.meta["author"]}
    assert len(counts) == 20
    assert {n: c for n, c in counts.items() if c != 1} == {
        "p3x3b": 2,
        "p5x5_two": 2,
        "non-unique": 43,
    }
