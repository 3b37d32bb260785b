"""Each step on its own: its stated reasons and the cells known before it force its cells."""

import csv
import json
import re
from itertools import product, takewhile
from pathlib import Path
from random import Random

import features
import plain
import pytest
from cases import CASES, every_case, generated
from features import by_feature
from plain import brute_force, form_of
from reasons import check_walk, clue_of
from strategies import for_samples
from support import CLASSIC_KINDS, amounts, call, corpus, hard_puzzle, run, save

import pencilsat
from pencilsat import Hitori, InputError, Nonogram, extend


@every_case
@pytest.mark.parametrize(
    ("examples", "most"), [(40, 256), pytest.param(600, 4096, marks=pytest.mark.full)]
)
@by_feature(case=features.layouts)
def test_each_step_follows_from_its_reasons(case, examples, most):
    @for_samples(case, examples)
    def _(puzzle):
        walk, solutions = pencilsat.steps(puzzle), brute_force(puzzle)
        assert walk.status == ("none", "unique", "multiple")[min(len(solutions), 2)]
        check_walk(puzzle, walk, solutions, most)
        assert str(walk) and walk.html() and json.dumps(walk.to_dict())


@every_case
@amounts("examples", 8, 40)
@by_feature(case=features.layouts)
def test_a_search_alone_is_sound_too(case, examples, monkeypatch):
    """Tiny puzzles seldom need a search, so here lookahead is switched off."""
    monkeypatch.setattr("pencilsat.analysis.steps.lookahead.Chains.shortest", lambda *_: [])

    @for_samples(case, examples)
    def _(puzzle):
        check_walk(puzzle, pencilsat.steps(puzzle), brute_force(puzzle))


def test_a_searchs_lines_are_a_minimal_set(monkeypatch):
    monkeypatch.setattr("pencilsat.analysis.steps.lookahead.Chains.shortest", lambda *_: [])
    searches = 0
    for seed in range(60):
        puzzle = pencilsat.plant("nonogram", 6, 6, seed, density=0.4)
        walk = pencilsat.steps(puzzle)
        known = {
            (r, c): x
            for step in takewhile(lambda x: x.level == "direct", walk.steps)
            for r, c, x in step.cells
        }
        for step in [step for step in walk.steps if step.level == "search"][:1]:
            searches += 1
            for left_out in step.because:
                others = [reason for reason in step.because if reason != left_out]
                assert any(can_differ(puzzle, others, known, cell) for cell in step.cells)
    assert searches > 3


def can_differ(puzzle, lines, known, cell):
    """Whether some grid with these lines' clues and the known cells lacks a step's cell."""
    r, c, symbol = cell

    def extends(cells, lines):
        if not lines:
            return True
        first, *rest = lines
        line = [(first.row, i) if first.col is None else (i, first.col) for i in range(6)]
        ways = (
            x
            for x in product(*(cells.get(at, "#.") for at in line))
            if plain.runs(x) == clue_of(puzzle, first)
        )
        return any(extends(cells | dict(zip(line, way)), rest) for way in ways)

    return extends(known | {(r, c): "#.".replace(symbol, "")}, lines)


def by_lines(puzzle):
    """Line logic, by trying every line."""
    cells = list(product(range(puzzle.height), range(puzzle.width)))
    lines = [
        [x for x in cells if x[axis] == i]
        for axis in (0, 1)
        for i in range((puzzle.height, puzzle.width)[axis])
    ]
    grid, before = dict.fromkeys(cells, "#."), None
    while grid != before:
        before = dict(grid)
        for line, clue in zip(lines, puzzle.rows + puzzle.cols):
            ways = [x for x in product(*map(grid.get, line)) if plain.runs(x) == clue]
            grid |= {cell: "".join(sorted(set(x))) for cell, x in zip(line, zip(*ways))}
    return all(len(x) == 1 for x in grid.values())


@pytest.mark.full
def test_a_nonograms_steps_are_all_direct_just_if_line_logic_solves_it():
    outcomes = set()
    for seed in range(150):
        walk = pencilsat.steps(puzzle := pencilsat.plant("nonogram", 6, 7, seed, density=0.45))
        is_direct = walk.status == "unique" and {step.level for step in walk.steps} == {"direct"}
        assert is_direct == by_lines(puzzle)
        outcomes.add((walk.status, is_direct))
    assert outcomes == {("unique", True), ("unique", False), ("multiple", False)}


@pytest.mark.parametrize("kind", CLASSIC_KINDS)
@pytest.mark.parametrize("every", [100, pytest.param(4, marks=pytest.mark.full)])
@by_feature(kind=features.any_one)
def test_published_puzzles_are_walked_with_few_searches(kind, every):
    levels = []
    for puzzle in pencilsat.load_all(corpus(f"published/{kind}.jsonl"))[::every]:
        walk = pencilsat.steps(puzzle)
        assert (walk.status, walk.grid) == ("unique", puzzle.expect.solutions[0]), puzzle.name
        levels += [step.level for step in walk.steps]
    assert 20 * levels.count("search") <= len(levels)


# ---- Words


def test_the_puzzles_own_words():
    (step,) = pencilsat.steps(Nonogram(rows=[[3], [1]], cols=[[1], [2], [1]]), limit=1).steps
    assert step.text.startswith("Row 1's clue 3 fills the whole row")
    assert step.to_dict()["because"] == [
        {"rule": "runs", "row": 0, "col": None, "text": "row 1's clue 3"}
    ]

    (step,) = pencilsat.steps(Hitori(numbers=[[1, 2, 1], [2, 3, 4]]), limit=1).steps
    assert (step.level, step.cells, step.because[0].rule) == ("direct", ((0, 1, "."),), "sandwich")

    walled = Hitori(numbers=[[None] * 4] * 4, grid=["??#?", "????", "#???", "????"])
    assert "If row 2, column 2 were shaded, row 1, column 2 would be cut off" in str(
        pencilsat.steps(walled)
    )


def test_a_chain_states_a_fact_before_it_uses_it():
    grid = ["?c???", *["?????"] * 4]
    sea = pencilsat.Battleships(
        fleet=[2, 1, 1], rows=[None, None, None, 3, None], cols=[None, 1, None, None, 1], grid=grid
    )
    step = next(x for x in pencilsat.steps(sea).steps if x.cells == ((4, 0, "."),))
    assert step.text.index("ship of length 2 is found") < step.text.index("none of the fleet's")


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (
            {"kind": "snake", "rows": [3, None, None], "cols": [3, None, 3]},
            "is not an end.\n   The same goes for row 1",
        ),
        (
            {"kind": "snake", "rows": [1, 2], "cols": [1, 2], "length": 2},
            "do not add up to the snake's length of 2",
        ),
        (
            {"kind": "nonogram", "rows": [[1], [1]], "cols": [[1], [2]]},
            "add up to 2, but the columns' to 3",
        ),
        (
            {"kind": "battleships", "fleet": [2], "rows": [1], "cols": [None] * 2},
            "up to 1, but the fleet to 2",
        ),
        ({"kind": "hitori", "numbers": [[1]]}, "At least one cell stays unshaded"),
        (
            {
                "kind": "battleships",
                "fleet": [3],
                "rows": [2, 1],
                "cols": [2, 1],
                "grid": ["m?", "??"],
            },
            "1. [direct] The middle part at row 1, column 1 has no room",
        ),
    ],
)
def test_rare_reasons_have_words_too(data, words):
    assert words in str(pencilsat.steps(pencilsat.from_dict(data)))


def test_cells_with_one_reason_are_one_step():
    (step, *_) = pencilsat.steps(Hitori(numbers=[[None] * 3] * 3, grid=["???", "?#?", "???"])).steps
    assert [cell[:2] for cell in step.cells] == [(0, 1), (1, 0), (1, 2), (2, 1)]


def first_with(walk, words):
    return next(step for step in walk.steps if words in step.text)


@every_case
@by_feature(case=features.answers)
def test_a_kind_speaks_its_own_words(case):
    text = str(pencilsat.steps(puzzle := generated(case, 6, 6, 1)))
    assert not re.search(r"helper|symbol|the rule ['\"]|leaves no choice at", text)
    assert "colour" not in text or puzzle.kind == "color-nonogram"
    assert "filled" not in text or "nonogram" in puzzle.kind


@pytest.mark.full
def test_sudokus_patterns_are_direct_steps_with_their_names():
    def first(*rows):
        grid = [*rows, *["." * 9] * (9 - len(rows))]
        return pencilsat.steps(pencilsat.Sudoku(grid=grid), limit=1).steps[0]

    step = first("...7.....", "......7..", "12.......")
    assert step.text.startswith("Hidden single: there is only one place for a 7 in ")
    assert step.cells == ((2, 2, "7"),) and len(step.because) == 3
    walks = [
        pencilsat.steps(pencilsat.generate("sudoku", 9, 9, x, minimal=True)) for x in range(12)
    ]
    named = [
        x for walk in walks for x in walk.steps if re.match("Pointing|Claiming|.* pair", x.text)
    ]
    assert {x.text.partition(":")[0] for x in named} >= {"Pointing", "Naked pair"}
    assert all(x.level == "direct" for x in named) and any(
        x.excluded and not x.cells for x in named
    )


def test_a_cell_that_only_its_candidates_settle_is_argued_from_them():
    puzzle = pencilsat.Kakuro(
        walls=["######", "##..##", "##....", "#..#..", "#....#", "###..#"],
        across=[
            [None, None, None, None, None, None],
            [None, 12, None, None, None, None],
            [None, 17, None, None, None, None],
            [3, None, None, 8, None, None],
            [27, None, None, None, None, None],
            [None, None, 13, None, None, None],
        ],
        down=[
            [None, None, 13, 17, None, None],
            [None, None, None, None, 26, 3],
            [None, 5, None, None, None, None],
            [None, None, None, 16, None, None],
            [None, None, None, None, None, None],
            [None, None, None, None, None, None],
        ],
    )
    steps = pencilsat.steps(puzzle).steps
    step = next(x for x in steps if "across from row 4, column 2" in x.text and x.cells)
    assert (step.cells, step.excluded) == (((3, 1, "1"), (3, 2, "2")), ())


def test_a_pattern_may_end_in_a_contradiction():
    boxes = (1, 1, 1, 1), (2, 2, 3, 3), (2, 4, 3, 3), (2, 4, 4, 4)
    walk = pencilsat.steps(
        pencilsat.Sudoku(grid=["??4?", *["????"] * 3], boxes=boxes, diagonals=True)
    )
    assert walk.status == "none" and "which goes against what is known" in walk.steps[-1].text


def test_a_rule_whose_words_fail_gives_no_verdict():
    class Speechless(extend.NoSquare):
        def phrase(self, puzzle, situation):
            return next(iter(()))

    class Squares(extend.Kind):
        kind, rules = "squares", (Speechless(extend.SHADED),)

    extend.KINDS.register("squares", Squares)
    with pytest.raises(RuntimeError, match="StopIteration"):
        pencilsat.steps(Squares(grid=["##", "##"]))


def test_two_dead_ends_may_have_one_reason():
    walk = pencilsat.steps(pencilsat.Nurimisaki(circles=["?.", ".."]))
    assert walk.status == "none" and "a dead end with no circle" in str(walk)


def test_a_given_digit_that_is_too_high_for_its_room_is_shown_and_refuted():
    walk = pencilsat.steps(pencilsat.Suguru(rooms=["abbbb"], grid=["3????"]))
    assert walk.start == ("3????",) and "has no place for a 1" in walk.steps[0].text


def test_a_full_skyline_does_not_speak_of_empty_cells():
    sides = {"top": [None, None, 1, None], "bottom": [None, None, 2, 1]}
    sides |= {"left": [3, None, None, None], "right": [None, 3, None, 1]}
    walk = pencilsat.steps(pencilsat.Skyscrapers(**sides))
    assert "empty" not in str(walk) and "However the towers stand" in walk.html()


def test_a_shaped_fleets_reason_has_the_water_round_a_ship():
    puzzle = pencilsat.Battleships(rows=[None] * 3, cols=[1, 1, 0], fleet=[["#", "#"]])
    walk = pencilsat.steps(puzzle, ["???", "???", "#??"])
    check_walk(puzzle, walk, [("...", "...", "##.")])


def test_a_loop_does_not_close_too_early():
    lines = [".-.?.?.", "|.?.?.|", ".-.?.?.", "?.?.?.?", ".?.?.?."]
    step = pencilsat.steps(pencilsat.Slitherlink(numbers=[[None] * 3] * 2, grid=lines))
    step = first_with(step, "close too early")
    assert (step.level, step.cells) == ("direct", ((1, 2, "."),))


def test_the_longest_ship_is_placed_in_one_step():
    sea = pencilsat.Battleships(fleet=[4, 1, 1], rows=[1, 1, 0, None, 0], cols=[None] * 5)
    step = first_with(pencilsat.steps(sea), "ship of length 4")
    assert step.level == "direct" and {(3, c, "#") for c in (1, 2, 3)} <= {*step.cells}
    assert {"the fleet's ship of length 4", "row 1's tally of 1"} <= {x.text for x in step.because}


def test_a_full_or_empty_line_comes_first():
    puzzle = Nonogram(rows=[[1], [4], [], [5], [1]], cols=[[2, 2], [1, 1], [1, 1], [1, 1], [1]])
    lines = [x.because[0][1:3] for x in pencilsat.steps(puzzle, limit=3).steps]
    assert {*lines} == {(2, None), (3, None), (None, 0)}


def test_a_colour_is_ruled_out_without_lookahead():
    walk = pencilsat.steps(pencilsat.generate("color-nonogram", 20, 20, 1))
    assert walk.status == "unique" and {step.level for step in walk.steps} == {"direct"}
    assert any(step.to_dict()["excluded"] for step in walk.steps)


# ---- Grades of many


def test_a_folder_is_graded_into_a_table():
    Path("set").mkdir()
    save("set/a.json", pencilsat.example("p7x7").replace(name="=1+1\x1b"))
    save("set/b.json", Nonogram(rows=[[1], [1]], cols=[[1], [1]], name="two"))
    Path("set/c.json").write_text('{"kind": "snake", "rows": [1]}')
    for _ in range(2):  # the table is no puzzle, and may be written again
        done = run("steps", "set", "--csv", "set/grades.csv")
        assert done.returncode == 2 and "c.json" in done.stderr
    with open("set/grades.csv", newline="") as table:
        a, b, c = csv.DictReader(table)
    walk = pencilsat.steps(pencilsat.example("p7x7"))
    assert (a["name"], a["grade"], float(a["score"])) == ("'=1+1\\x1b", walk.grade, walk.score)
    assert [(x["status"], x["grade"]) for x in (b, c)] == [("multiple", ""), ("error", "")]
    assert len(call("steps", "set/a.json", "set/b.json", "--json").stdout.splitlines()) == 2
    assert "for one puzzle" in call("steps", "set", "--html", "a.html").stderr
    Path("mine.csv").write_text("1,2\n2,1\n")
    assert "is in the way" in call("steps", "set/a.json", "--csv", "mine.csv").stderr


# ---- Hints


@every_case
@amounts("examples", 8, 40)
@by_feature(case=features.layouts)
def test_marks_are_right_just_if_a_solution_has_them(case, examples):
    @for_samples(case, examples)
    def _(puzzle):
        random, solutions, form = Random(repr(puzzle)), brute_force(puzzle), form_of(puzzle)
        for _ in range(4 * bool(solutions)):
            held = form.held(random.choice(sorted(solutions)))
            marks = {
                at: random.choice([x, x, "?", "?", "?", "?", random.choice(form.options(at))])
                for at, x in held.items()
            }
            walk = pencilsat.steps(puzzle, start := form.rows(marks))
            kept = {at for at, x in marks.items() if x != "?"} - {*walk.mistakes}
            fitting = [x for x in solutions if all(x[r][c] == start[r][c] for r, c in kept)]
            assert fitting and all(
                x[r][c] != start[r][c] for x in fitting for r, c in walk.mistakes
            )
            if walk.mistakes:
                assert walk.status == "none" and len(walk.steps) == len(walk.mistakes)
            else:
                assert walk.status == ("unique", "multiple")[len(solutions) > 1]
                check_walk(puzzle, walk, fitting)


@pytest.mark.parametrize(
    "name", ["heart", "p7x7", "battleships-10x10", "hitori-4x4", "colours", *CASES]
)
@by_feature(case=features.layouts)
def test_a_printed_step_is_a_grid_to_go_on_from(command, name):
    made = (generated(name, 6, 7, seed) for seed in range(9))
    unfinished = (x for x in made if pencilsat.steps(x, limit=1).stopped)
    puzzle = next(unfinished) if name in CASES else pencilsat.example(name)
    status, said = command("steps", path := save("p.json", puzzle), "--limit", "1")
    board = next(pencilsat.steps(puzzle, limit=1).pictures()).text()
    assert all(line in said for line in board.splitlines())
    Path("mine.txt").write_text(board + "\n")
    assert "right so far" in command("check", path, "mine.txt")[1]
    hint = json.loads(command("steps", path, "--from", "mine.txt", "--limit", "1", "--json")[1])
    assert (status, hint["stopped"], len(hint["steps"])) == (0, "limit", 1)
    before = pencilsat.steps(puzzle, limit=1).grid
    assert all(
        before[r][c] == "?" and hint["grid"][r][c] == x for r, c, x in hint["steps"][0]["cells"]
    )


def test_a_wrong_mark_is_named_with_its_reason():
    path = save("p.json", pencilsat.example("heart"))
    Path("mine.txt").write_text("?????????\n##??#????\n" + "?????????\n" * 7)
    for done in (call("steps", path, "--from", "mine.txt"), call("check", path, "mine.txt")):
        assert done.returncode == 1 and "1 wrong mark: row 2, column 5" in done.stdout
        assert "row 2's clue 4 4" in done.stdout.lower()


def test_a_bad_grid_says_why():
    Path("crosses.txt").write_text("x???\n" + "????\n" * 3)
    done = call("check", save("p.json", pencilsat.example("p4x4")), "crosses.txt")
    assert done.returncode == 2 and "x may mean a filled cell, or not" in done.stderr
    with pytest.raises(InputError, match="the grid has 1 row"):
        pencilsat.steps(pencilsat.example("heart"), ["?"])
    Path("mine.txt").write_text("????\n??q?\n????\n????\n")
    done = call("steps", save("p.json", pencilsat.example("p4x4")), "--from", "mine.txt")
    assert done.returncode == 2 and "mine.txt, line 2: row 2, column 3" in done.stderr


# ---- Limits


def test_a_time_limit_claims_nothing():
    done = run("steps", save("p.json", hard_puzzle()), "--timeout", "0.5", "--json")
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["status"], answer["stopped"]) == (3, "unknown", "timeout")


def test_no_solution_ends_in_the_contradiction():
    done = run("steps", save("p.json", Nonogram(rows=[[2], []], cols=[[2], []])), "--no-boards")
    assert done.returncode == 1 and "So there is no solution." in done.stdout


# ---- What a learner needs


@pytest.mark.parametrize("kind", ["kakuro", "hashi", "nurikabe", "shikaku", "yajilin", "akari"])
def test_what_the_board_shows_is_no_step(kind):
    walk = pencilsat.steps(puzzle := pencilsat.example(kind))
    assert walk.start != puzzle.answer_layout.blank
    assert not {step.technique for step in walk.steps} & {"walls", "bridges"}
    for step in walk.to_dict()["steps"]:
        assert step["technique"] and step["effort"] > 0 and "marked" not in step["text"]


def test_a_step_leaves_no_link_out_and_draws_all_that_follows():
    walk = pencilsat.steps(pencilsat.Nurikabe(numbers=["1.", ".."]))
    assert walk.steps[0].text.startswith("The island of the 1 at row 1, column 1 is complete, so")
    for step in pencilsat.steps(generated("kakuro", 6, 6, 5)).steps:
        if match := re.search(r"only as ([\d+ or]+), so", step.text):
            assert all(
                set(left) <= set(match[1])
                for *at, left in step.pencil
                if tuple(at) in step.because[0].cells
            )


def test_wrong_marks_leave_true_pencil_marks():
    puzzle = pencilsat.example("sudoku")
    solution = pencilsat.solve(puzzle).solutions[0].rows
    for r, c in [cell for cell in puzzle.board.cells if cell not in puzzle.givens][:8]:
        marks = [list(row) for row in puzzle.given_rows]
        marks[r][c] = min(set(puzzle.fill_symbols) - {solution[r][c]})
        for step in pencilsat.steps(puzzle, list(map("".join, marks))).steps:
            assert not any(set(left) & set(puzzle.given_rows[y]) for y, _, left in step.pencil)


def test_the_rules_and_the_key_say_only_what_applies():
    page = pencilsat.steps(pencilsat.generate("sudoku", 9, 9, 5, difficulty="easy")).html()
    assert "from 1 to 9" in page
    assert not re.search("cage|diagonal|bridge|box \\d|what is supposed| a 8", page)
