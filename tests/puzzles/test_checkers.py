"""The puzzles as data, and one wrong answer for each rule."""

import json
import pickle
from random import Random

import features
import pytest
from cases import KINDS, declared, every_case, every_kind, planted
from features import by_feature
from plain import brute_force, candidates, form_of, obeys, sheet_of
from strategies import for_samples, samples
from support import amounts, json_lines

import pencilsat
from pencilsat import Hitori, InputError, extend


@every_kind
def test_a_kind_has_plain_rules_and_samples(kind):
    sheet = sheet_of(kind)
    assert sheet, f"{kind} needs a file in tests/kinds"
    assert (hasattr(sheet, "obeys") or sheet.RULES) and sheet.WRONG
    assert {puzzle.kind for puzzle in samples(kind)} == {kind}
    if not hasattr(sheet, "obeys"):
        names = {name for rule in extend.KINDS[kind].rules for name in (rule.name, *rule.parts)}
        assert names == sheet.RULES.keys() and names <= {rule for _, _, rule, _ in sheet.WRONG}


def test_kinds_lists_each_kind_with_its_rules(command):
    listed = {line["kind"]: line["rules"] for line in json_lines(command("kinds", "--json")[1])}
    assert listed == {line["kind"]: line["rules"] for line in pencilsat.kinds()}
    assert tuple(listed)[: len(KINDS)] == KINDS
    status, said = command("kinds")
    for kind in KINDS:
        assert status == 0 and kind in said and listed[kind] in " ".join(said.split())
        assert (
            listed[kind][0].isupper() and listed[kind][-1] == "." and "plug-in" not in listed[kind]
        )


@pytest.mark.parametrize(
    ("puzzle", "rows", "rule", "cell"),
    [wrong for kind in KINDS for wrong in declared(kind, "WRONG")],
    ids=lambda x: getattr(x, "kind", None),
)
def test_a_wrong_answer_names_its_rule_and_cells(puzzle, rows, rule, cell):
    assert any(v.rule == rule and cell in (None, *v.cells) for v in puzzle.check(rows))
    assert not obeys(puzzle, rows)
    if plain_rule := declared(puzzle.kind, "RULES", {}).get(rule):
        assert not plain_rule(puzzle, tuple(rows))


def near(rows, form, random):
    """An answer with up to three places changed."""
    places = random.sample(list(form.choices), min(len(form.choices), random.randint(0, 3)))
    return form.rows(form.held(rows) | {at: random.choice(form.options(at)) for at in places})


@every_case
@amounts("examples", 10, 60)
@by_feature(case=features.rules)
def test_a_checker_passes_just_the_grids_that_the_plain_one_does(case, examples):
    @for_samples(case, examples)
    def _(puzzle):
        form, random = form_of(puzzle), Random(0)
        tried = list(form.grids(most=70 * examples)) or [*brute_force(puzzle)]
        if len(tried) == len(brute_force(puzzle)):
            likely = list(candidates(puzzle))
            likely = random.sample(likely, min(len(likely), 10 * examples))
            tried += [*likely, *(near(rows, form, random) for rows in likely)]
        assert {rows for rows in tried if not puzzle.check(rows)} == brute_force(puzzle)


@every_case
@amounts("tries", 20, 200)
@by_feature(case=features.layouts)
def test_a_checker_agrees_with_the_plain_one_near_solutions_of_larger_boards(case, tries):
    random = Random(0)
    for seed in range(5):
        puzzle = planted(case, 7, 9, seed)
        # Without its clues, a board tests the rules that a broken clue would hide.
        bare = puzzle.without(list(filter(puzzle.is_optional, puzzle.clues())))
        for _ in range(tries):
            rows = near(puzzle.expect.solutions[0], form_of(puzzle), random)
            for each in (puzzle, bare):
                assert (each.check(rows) == []) == obeys(each, rows)


def test_a_hitori_must_keep_a_cell():
    assert [v.rule for v in Hitori(numbers=[[1]]).check(["#"])] == ["connectivity"]


@every_case
@by_feature(case=features.clues)
def test_puzzles_are_values(case):
    shipped = [puzzle for puzzle in pencilsat.examples(variations=True) if puzzle.kind == case]
    for puzzle in [*samples(case), *shipped, planted(case, 7, 9)]:
        copies = {
            pencilsat.from_dict(puzzle.to_dict()),
            pencilsat.from_dict(json.loads(pencilsat.dumps(puzzle))),
            pickle.loads(pickle.dumps(puzzle)),
        }
        assert copies == {puzzle}
        read = pencilsat.loads(pencilsat.dumps(puzzle))
        assert (read.to_dict(bare=True), read.expect) == (puzzle.to_dict(bare=True), puzzle.expect)
        with pytest.raises(AttributeError):
            puzzle.name = "other"
        with pytest.raises(TypeError):
            puzzle.meta["title"] = "other"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "must be an object"),
        ({}, "'kind' is missing"),
        ({"kind": "crossword"}, "unknown kind 'crossword'"),
        ({"kind": "snake", "rows": [1]}, "'cols' is missing"),
        ({"kind": "snake", "rows": [], "cols": [1]}, "at least one row"),
        ({"kind": "snake", "rows": [-1], "cols": [1]}, "rows, entry 1"),
        ({"kind": "snake", "rows": [True], "cols": [1]}, "not True"),
        ({"kind": "snake", "rows": [1], "cols": [1], "grid": ["m"]}, "unknown symbol 'm'"),
        ({"kind": "snake", "rows": [1], "cols": [1], "grid": ["??"]}, "row 1 has 2 cells"),
        ({"kind": "snake", "rows": [1], "cols": [1], "colour": 1}, "unknown key 'colour'"),
        ({"kind": "nonogram", "rows": [[0]], "cols": [[1]]}, "row 1, entry 1"),
        ({"kind": "nonogram", "rows": [1], "cols": [[1]]}, "must be a list"),
        ({"kind": "battleships", "fleet": [0], "rows": [1], "cols": [1]}, "fleet, entry 1"),
        ({"kind": "hitori", "numbers": [[1, 2], [1, 2], [1]]}, "row 3 has 1 cell where"),
        ({"kind": "hitori", "numbers": [[1]], "version": 2}, "version 1, not 2"),
        ({"kind": "hitori", "numbers": [[1]], "expect": {"cuont": 1}}, "'cuont' in expect"),
        ({"kind": "hitori", "numbers": [[1] * 1001]}, "limit of 1,000"),
        ({"kind": "sudoku"}, "size must be a height and a width"),
        ({"kind": "sudoku", "size": [4, 6]}, "Sudoku is square, not 4x6"),
        ({"kind": "sudoku", "size": 5}, "no regular boxes"),
        ({"kind": "sudoku", "grid": ["5???"] * 4}, "unknown symbol '5'"),
        ({"kind": "sudoku", "size": 4, "diagonals": "yes"}, "true or false"),
        ({"kind": "sudoku", "size": 4, "boxes": ["ab", "ab"]}, "the sizes differ"),
        (
            {"kind": "sudoku", "boxes": ["aa", "ab"]},
            "the box at row 1, column 1 has 3 cells, not 2",
        ),
        ({"kind": "sudoku", "sums": ["3.", ".."]}, "has a sum but no room"),
        ({"kind": "lits", "rooms": ["aa"], "inner_borders": ["r."]}, "cut the room at row 1"),
        ({"kind": "slitherlink"}, "'numbers' is missing"),
        ({"kind": "slitherlink", "numbers": [[5]]}, "from 0 to 4"),
        ({"kind": "slitherlink", "numbers": [[1]], "grid": ["?|?", "???", "???"]}, "cannot stand"),
        ({"kind": "nurikabe", "numbers": [[0]]}, "from 1 to"),
        ({"kind": "nurikabe", "numbers": [[True]]}, "not True"),
        ({"kind": "lits", "rooms": ["aab", "aa"]}, "row 2 has 2 cells"),
        ({"kind": "norinori", "rooms": [[1, None]]}, "row 1, column 2: expected a label"),
        ({"kind": "heyawake", "rooms": ["ab"], "numbers": ["1.."]}, "the sizes differ"),
        ({"kind": "star-battle", "rooms": ["a"]}, "the number of stars is missing"),
        ({"kind": "star-battle", "rooms": ["a"], "stars": 0}, "stars must be a whole number"),
        ({"kind": "tents", "trees": ["t."], "cols": [1]}, "the sizes differ"),
        ({"kind": "minesweeper", "numbers": [[9]]}, "row 1, column 1: expected .* 0 to 8"),
        ({"kind": "binairo", "grid": ["2."] * 2}, "unknown symbol '2'"),
        ({"kind": "skyscrapers", "size": 3, "heights": 4}, "a side of 3 cannot have 4 heights"),
        (
            {"kind": "kakuro", "walls": ["#."] * 2, "across": [".."] * 2, "down": [".."] * 2},
            "first row",
        ),
    ],
)
def test_a_malformed_puzzle_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        pencilsat.from_dict(data)


@pytest.mark.parametrize(
    "puzzle",
    [
        pencilsat.Heyawake(rooms=["aabb"] * 2, numbers=["3...", "...."]),
        pencilsat.Lits(rooms=["aaaab"] * 3),
        pencilsat.Norinori(rooms=["abb", "bbb"]),
        pencilsat.Kurodoko(numbers=[[1000, None]]),
        pencilsat.Akari(walls=["4.", ".."]),
        pencilsat.StarBattle(rooms=[[r // 2] * 30 for r in range(30)], stars=6),
        pencilsat.Tents(trees=["t..." * 8, "." * 32] * 8, rows=[3] * 16),
        pencilsat.Minesweeper(numbers=["1.."], mines=1000),
        pencilsat.Skyscrapers(size=4, top=[5, None, None, None]),
        pencilsat.Kakuro(walls=["#" * 11, "#" + "." * 10], across=["." * 11] * 2, down=["." * 11] * 2),
        pencilsat.Kakuro(walls=["##", "#."], across=[[None] * 2, [46, None]], down=[".."] * 2),
        pencilsat.Shikaku(numbers=["5..", "..1"]),
        pencilsat.Masyu(pearls=["w.."]),
        pencilsat.Yajilin(arrows=[[None]]),
        pencilsat.Yajilin(arrows=[["9e", None, None], [None] * 3]),
        pencilsat.Hashi(islands=["8.8"]),
    ],
    ids=lambda puzzle: puzzle.kind,
)  # fmt: skip
def test_an_impossible_puzzle_is_well_formed_and_has_no_solution(puzzle):
    assert pencilsat.solve(puzzle, timeout=30).status == "none"


def test_the_twenty_classics_ship_with_their_credits():
    counts = {p.name: pencilsat.solve(p).count for p in pencilsat.examples() if p.meta["author"]}
    assert len(counts) == 20
    assert {n: c for n, c in counts.items() if c != 1} == {
        "p3x3b": 2,
        "p5x5_two": 2,
        "non-unique": 43,
    }
