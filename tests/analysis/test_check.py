"""`check` reads answers as people write them, and as pencilsat prints them."""

from pathlib import Path

import features
import pytest
from cases import CASES, KINDS, declared, every_case, generated
from features import by_feature
from plain import form_of
from strategies import samples
from support import corpus, run, save

import pencilsat
from pencilsat.views.terminal import coloured

GAP = '{"kind": "nonogram", "rows": [[1, 2], [], [3]], "cols": [[1, 1], [1], [1, 1], [1]]}'
SHIPS = '{"kind": "battleships", "fleet": [2, 1], "rows": [2, 1], "cols": [1, 1, 0, 1]}'
HITORI = '{"kind": "hitori", "numbers": [[1, 1, 2], [2, null, 12]]}'
SNAKE = '{"kind": "snake", "name": "dip", "rows": [3, 1], "cols": [null, null, null]}'
WIDE = '{"kind": "nonogram", "rows": [[1], []], "cols": [[1]' + ", []" * 9 + "]}"
CLASSICS = ["p7x7", "candle", "battleships-10x10", "hitori-4x4"]


@pytest.fixture
def check(command):
    def judge(puzzle, answer, encoding="utf-8"):
        Path("p.json").write_text(puzzle)
        Path("answer.txt").write_text(answer, encoding)
        return command("check", "p.json", "answer.txt")

    return judge


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("marks", ["@.", "■□", "█·", "*_", "Xo", "#x", "o.", "⬛⬜", "10"])
@pytest.mark.parametrize("between", ["", " ", "\t", ","])
def test_marks(check, marks, between, encoding):
    rows = (between.join(marks[x == "."] for x in row) for row in ("#.##", "....", "###."))
    assert check(GAP, "\n".join(rows) + "\n", encoding) == (0, "p: a valid solution\n")


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        (GAP, "# My answer, 2 May\n|X.XX|\n|....|\n|XXX.|\nfound by hand\n"),
        (GAP, "[[True, False, True, True], [0, 0, 0, 0], ['#', '#', '#', '.']]"),
        (GAP, "+-+-+-+-+\n|#|.|#|#|\n+-+-+-+-+\n|.|.|.|.|\n+-+-+-+-+\n|#|#|#|.|\n+-+-+-+-+\n"),
        (SHIPS, "<>..\n...S\n"),
        (SHIPS, "lr.. 2\n...c 1\n1101\n"),
        (HITORI, "■\t1\t2\n2\t-\t12\n"),
        (HITORI, "[1] 1 2\n2 . 12\n"),
        (HITORI, "1* 1 2\n2 - 12\n"),
        (HITORI, "X 1 2\n2 - 12\n"),
        (HITORI, "■□□\n□□□\n"),
        (SNAKE, "S@@\n..S\n"),
        (SNAKE, "1 1 1\n0 0 1\n"),
        (SNAKE, "x = array2d(1..2, 1..3, [1, 2, 2, 0, 0, 1]);\n----------\n"),
        (GAP, "1 0 1 1\n0 0 0 0\n1 1 1 0\n----------\n==========\n"),
        (GAP, "n = [1, 2];\nA = array2d(1..3, 1..4, [2,1,2,2, 1,1,1,1, 2,2,2,1]);\n----------\n"),
        (
            GAP,
            "x = \n[|    0: 1: 2: 3: \n | 0: 1, 0, 1, 1\n | 1: 0, 0, 0, 0\n | 2: 1, 1, 1, 0\n |];\n",
        ),
        (HITORI, "b = [true, false, false, false, false, false];\n----------\n"),
        (HITORI, "[1, 0, 0, 0, 0, 0]\n----------\n==========\n"),
        (GAP, "[| 1, 0, 1, 1\n | 0, 0, 0, 0\n | 1, 1, 1, 0\n |]\n----------\n"),
        (WIDE, "#---------\n----------\n"),
        (WIDE, "#---------\n----------\n----------\n"),
    ],
)
def test_other_ways_to_write_an_answer(check, puzzle, answer):
    assert check(puzzle, answer)[0] == 0


@pytest.mark.parametrize(
    ("puzzle", "answer", "words"),
    [
        (GAP, "1011\n0000\n1110\n----------\n" * 2, "several solutions"),
        (
            HITORI,
            "x = [1,0,0,0,0,0];\n----------\nx = [0,1,0,0,0,0];\n----------\n",
            "several solutions",
        ),
        (HITORI, "[1,0,0,0,0,0]\n----------\n[0,1,0,0,0,0]\n----------\n", "several solutions"),
        (GAP, "x = [-1,0,-1,-1, 0,0,0,0, 1,1,1,0];\n", "'-1'"),
        (GAP, "x = [1.0,1,1, 0,0,0,0, 1,1,1,0];\n", "1 row"),
        (GAP, "@...\n#.##\n....\n###.\n", "4 rows"),
        (GAP, "#.##\n....\n###.\n@@@@\n", "4 rows"),
        (GAP, "#.##\nqqqq\n....\n###.\n", "4 rows"),
        (GAP, "#.##\n....\n###.\n#..# perhaps\n", "4 rows"),
        (GAP, "3 4\n#.##\n....\n###.\n#...\n", "4 rows"),
        (GAP, "+----+\n|#.##|\n|....|\n|###.|\n+----+\n#...\n", "4 rows"),
        (SHIPS, "1100\n0001\n1111\n", "3 rows"),
        (GAP, "#x##\n....\n###.\n", "# and x may both mean"),
        (GAP, '{"solutions": []}', "0 solutions"),
    ],
)
def test_no_row_is_passed_over_and_no_mark_is_guessed(check, puzzle, answer, words):
    status, said = check(puzzle, answer)
    assert status == 2 and "answer.txt, line" in said and words in said


@pytest.mark.parametrize("kind", KINDS)
@by_feature(kind=features.layouts)
def test_what_solve_prints_for_the_tiniest_boards(command, check, kind):
    tiny = [x for x in samples(kind) if min(x.height, x.width) == 1 and pencilsat.solve(x, 1).count]
    if kind == "cave":
        tiny.append(pencilsat.from_dict({"kind": "cave", "numbers": [[1]]}))
    for puzzle in map(pencilsat.dumps, tiny[-3:]):
        Path("p.json").write_text(puzzle)
        assert check(puzzle, command("solve", "p.json", "--limit", 1)[1])[0] == 0, puzzle


def test_what_solve_prints_for_a_board_that_is_too_large_to_draw(command, check):
    puzzle = pencilsat.dumps(pencilsat.Nonogram(rows=[[160]] * 160, cols=[[160]] * 160))
    Path("p.json").write_text(puzzle)
    _, printed = command("solve", "p.json")
    assert printed.splitlines()[1:161] == ["#" * 160] * 160 and check(puzzle, printed)[0] == 0


@pytest.mark.parametrize("name", [*CLASSICS, *CASES])
@by_feature(name=features.clues)
def test_what_solve_prints(command, check, name):
    puzzle = pencilsat.dumps(generated(name, 6, 6) if name in CASES else pencilsat.example(name))
    Path("p.json").write_text(puzzle)
    for flags in ("", "--json", "--stats", "--print customary", "--print grid"):
        assert check(puzzle, command("solve", "p.json", *flags.split())[1])[0] == 0, flags


@every_case
@by_feature(case=features.answers)
def test_rows_that_are_right_wrong_and_half_solved(check, case):
    puzzle = generated(case, 6, 7)
    form, (rows,), text = form_of(puzzle), puzzle.expect.solutions, pencilsat.dumps(puzzle)
    status, said = check(text, "\n".join(rows))
    assert status == 0 and "a valid solution" in said

    held = form.held(rows)
    at = next(at for at in held if at not in puzzle.givens)
    slip = {at: form.options(at).replace(held[at], "")[0]}
    status, said = check(text, "\n".join(wrong := form.rows(held | slip)))
    assert status == 1 and str(puzzle.check(wrong)[0]) in said

    half = held | dict.fromkeys(list(held)[len(held) // 2 :], "?")
    status, said = check(text, "\n".join(form.rows(half)))
    assert status == 0 and "right so far" in said
    status, said = check(text, "\n".join(form.rows(half | slip)))
    assert status == 1 and "1 wrong mark" in said


@pytest.mark.parametrize("kind", KINDS)
def test_each_broken_rule_is_named(check, kind):
    for puzzle, rows, rule, _ in declared(kind, "WRONG"):
        if rule != "one symbol a cell":  # where digits are wanted, a dot is an open cell
            status, said = check(pencilsat.dumps(puzzle), "\n".join(rows))
            assert status == 1 and f"{rule}: " in said, rows


@pytest.mark.parametrize(("puzzle", "wrong"), [(GAP, "####\n....\n###."), (HITORI, "...\n.#.")])
def test_what_check_prints_gets_the_same_verdict(check, puzzle, wrong):
    status, printed = check(puzzle, wrong)
    assert status == 1 and "*" in printed and check(puzzle, printed) == (1, printed)


@pytest.mark.parametrize("name", CLASSICS)
def test_a_copy_from_the_terminal(check, name):
    puzzle = pencilsat.example(name)
    copied = coloured(puzzle.picture(pencilsat.solve(puzzle).solutions[0].rows)).plain
    status, said = check(pencilsat.dumps(puzzle), copied)
    assert "shading is lost" in said if puzzle.kind == "hitori" else status == 0


def test_several_printed_solutions(command, check):
    Path("p.json").write_text(SNAKE)
    status, said = check(SNAKE, command("solve", "p.json")[1])
    assert status == 2 and "several solutions" in said


def test_a_fact_is_judged_by_its_own_tallies(check):
    fact = "solution(dip,[1,3],[-1,-1,-1],[[1,0,0],[2,2,1]]).\n"
    Path("a.pl").write_text(f"puzzle(dip,[3,1],[-1,-1,-1],[[-1,-1,-1],[-1,-1,-1]]).\n{fact}")
    done = run("check", "a.pl")
    assert done.returncode == 0 and "dip (line 2): valid" in done.stdout
    assert "clashes with the puzzle of this name: row 1 has 1 filled cell, not 3" in done.stdout
    status, said = check(SNAKE, "solution(dip,[2,1],[-1,-1,-1],[[1,2,2],[0,0,1]]).")
    assert status == 0 and "by the fact's own hints, row 1 has 3 filled cells, not 2" in said


def test_the_answers_that_were_found(command, check):
    for name in ("candle", "hitori-4x4"):
        answer = corpus(f"found/answers/{name}.txt").read_text("utf-8")
        assert check(pencilsat.dumps(pencilsat.example(name)), answer)[0] == 0
    status, said = command("check", str(corpus("found/answers/own-tallies.pl")))
    assert status == 0 and "clashes" in said


@pytest.mark.parametrize(
    "answer", ["#.\n.#\nextra ##", "|#.|\n+--+\n|#.|\n|.#|\n+--+", "[[1,0],[0,1]]\n11"]
)
def test_a_row_beside_the_answer_is_not_passed_over(answer):
    puzzle = save("two.json", pencilsat.Nonogram(rows=[[1], [1]], cols=[[1], [1]]))
    done = run("check", puzzle, "-", input=answer)
    assert done.returncode == 2 and "3 rows" in done.stderr
