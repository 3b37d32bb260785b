"""Arrays in and out, answers in memory, true types, and errors that name keywords."""

import inspect
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from cases import CASES, planted
from features import answers, by_feature
from support import ROOT, call, need

import pencilsat
from pencilsat import InputError, OptionError, extend


@pytest.mark.parametrize("case", CASES)
def test_every_table_may_be_an_array_and_so_may_the_answer(case):
    puzzle = planted(case, 5, 5)
    fields = {key: x for key, x in puzzle.to_dict(bare=True).items() if key != "kind"}
    for key, value in fields.items():
        is_table = isinstance(getattr(type(puzzle), key, None), extend.InCells) or key == "grid"
        if is_table and all(isinstance(x, str) for x in value):
            fields[key] = np.array(list(map(list, value)))
        elif isinstance(value, list):
            fields[key] = np.array(value, dtype=object)
    assert type(puzzle)(**fields).to_dict(bare=True) == puzzle.to_dict(bare=True)
    solution = pencilsat.Solution(puzzle, puzzle.expect.solutions[0])
    array = solution.to_array()
    assert array.shape == (len(solution.rows), len(solution.rows[0]))
    assert puzzle.check(array) == puzzle.check(array.tolist()) == puzzle.check(solution) == []


def test_arrays_of_numbers_have_their_own_blanks():
    clean = pencilsat.Nurikabe(numbers=[[2, None], [None, None]])
    for blank in (0, -1, np.nan):
        assert pencilsat.Nurikabe(numbers=np.array([[2, blank], [blank, blank]])) == clean
    assert pencilsat.Nurikabe(numbers=np.ma.masked_equal([[2, 7], [7, 7]], 7)) == clean
    assert pencilsat.Slitherlink(numbers=np.array([[0, -1]])).numbers == ((0, None),)
    assert pencilsat.Hitori(numbers=[[np.int64(1), np.int8(2)]]).numbers == ((1, 2),)
    assert pencilsat.Nonogram(rows=np.array([[1, 1], [0, 2]]), cols=[[1]] * 3).rows == (
        (1, 1),
        (2,),
    )
    with pytest.raises(InputError, match=r"row 1, column 2: .* not 1\.5"):
        pencilsat.Hitori(numbers=np.array([[1, 1.5]]))


def test_digits_are_numbers_and_a_wrong_array_is_wrong():
    puzzle = pencilsat.Sudoku(
        grid=np.array([[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]])
    )
    array = pencilsat.solve(puzzle).solutions[0].to_array()
    assert array[0].tolist() == [1, 2, 4, 3]
    text = "Here is my answer:\n```\n" + "\n".join(" ".join(map(str, x)) for x in array) + "\n```"
    assert puzzle.check(text) == puzzle.check(str(array)) == puzzle.check(array.astype(float)) == []
    assert "lines" in {fault.rule for fault in puzzle.check(text.replace("1 2 4", "1 2 2"))}
    assert str(puzzle.check(text.replace("1 2 4", "1 ? 4"))[0]) == "complete: it leaves 1 cell open"
    array[0, 1] = 0
    assert "row 1, column 2 is empty" in str(puzzle.check(array)[0])
    with pytest.raises(InputError, match="3 rows"):
        puzzle.check(array[:3])


def test_a_hitoris_numbers_with_zeros_are_an_answer():
    puzzle = pencilsat.example("hitori-4x4")
    shaded = pencilsat.solve(puzzle).solutions[0].to_array()
    assert puzzle.check(np.array(puzzle.numbers) * (1 - shaded)) == puzzle.check(shaded == 1) == []
    assert puzzle.check(np.array(puzzle.numbers))


@by_feature(case=answers)
@pytest.mark.parametrize("case", CASES)
def test_a_picture_is_a_text_that_holds_one_grid(case):
    puzzle = planted(case, 5, 5)
    rows = puzzle.expect.solutions[0]
    assert puzzle.check("\n".join(rows)) == puzzle.check(puzzle.picture(rows).text()) == []


def test_lines_come_in_order():
    loop = pencilsat.solve(pencilsat.Slitherlink(numbers=[[3, 3]])).solutions[0]
    assert loop.paths() == [[(0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0), (0, 0)]]
    assert loop.edges()[:3] == [((0, 0), (0, 1)), ((0, 1), (0, 2)), ((0, 0), (1, 0))]
    snake = pencilsat.Solution(pencilsat.Snake(rows=[1, 2], cols=[1, 2]), (".#", "##"))
    assert snake.paths() == [[(0, 1), (1, 1), (1, 0)]]
    (ring,) = pencilsat.solve(pencilsat.Masyu(pearls=["..", ".."])).solutions[0].paths()
    assert ring == [(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)]
    with pytest.raises(OptionError, match="has no lines"):
        pencilsat.solve(pencilsat.example("heart")).solutions[0].edges()


def test_an_error_names_the_keyword_in_python_and_the_flag_in_the_command():
    Path("a.txt").write_text("1 . .\n. . 2\n")
    with pytest.raises(InputError, match="kind=") as raised:
        pencilsat.load("a.txt")
    assert "--" not in str(raised.value) and "--kind" in call("solve", "a.txt").stderr
    with pytest.raises(OptionError, match=re.escape("generate('sudoku', 9, 9)")):
        pencilsat.generate("sudoku", size=9)


def test_no_message_of_the_library_has_a_flag_written_into_it():
    for folder in ("analysis", "core", "formats", "kind", "lab", "notation", "puzzles", "rules"):
        for path in (ROOT / folder).rglob("*.py"):
            code = re.sub(r'(?s)""".*?"""|#:? .*?\n|either\(.*?\)', "", path.read_text("utf-8"))
            assert not re.findall(r"[a-z;,] --[a-z]{2}", code), path


def test_convert_and_report_are_functions():
    heart = pencilsat.example("heart")
    assert pencilsat.convert(heart, "a.non").puzzles == 1
    assert pencilsat.convert("a.non", to="puzzlink").content == pencilsat.dumps(heart, "puzzlink")
    assert "heart" in pencilsat.convert(heart, to="svg").content
    assert "heart" not in pencilsat.convert(heart, to="svg", caption=False).content
    mixed = pencilsat.convert([heart, pencilsat.example("masyu")], "out/", to="non")
    assert (mixed.puzzles, len(mixed.errors)) == (1, 1)
    with pytest.raises(InputError):
        pencilsat.convert(pencilsat.example("masyu"), "b.non")
    with pytest.raises(pencilsat.PencilsatError, match="input"):
        pencilsat.convert("a.non", "a.non")
    pencilsat.batch([heart], "r.jsonl")
    assert len(pencilsat.report("r.jsonl", "out").rows) == 1 and Path("out/report.html").exists()


def test_a_png_has_the_board_and_its_clues():
    need("resvg_py")
    from PIL import Image

    def ink(clue):
        Path("a.json").write_text(pencilsat.dumps(pencilsat.Nurikabe(numbers=[[clue, None]])))
        assert call("convert", "a.json", "-o", "a.png", "--no-caption").returncode == 0
        return (np.array(Image.open("a.png").convert("L")) < 100).sum()

    assert ink(8) > ink(None) + 50 > 50


def test_the_types_are_true():
    assert "pearls" in inspect.signature(pencilsat.Masyu).parameters
    pytest.importorskip("mypy")  # which is no extra, but a tool of the developers
    Path("pencilsat").symlink_to(ROOT)
    right = [
        "import numpy, pencilsat",
        "pencilsat.solve(pencilsat.Nonogram(rows=[[1], [1]], cols=[[1], [1]]))",
        "rows: tuple[str, ...] | None = pencilsat.Sudoku(grid=numpy.zeros((4, 4))).grid",
    ]
    wrong = ["pencilsat.Masyu(perls=3)", "pencilsat.Masyu(pearls=3)", "pencilsat.Masyu()"]
    Path("use.py").write_text("\n".join(right + wrong))
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", "use.py"]
    said = subprocess.run(command, capture_output=True, text=True).stdout
    assert set(re.findall(r"use.py:(\d+): error", said)) == {"4", "5", "6"}, said
