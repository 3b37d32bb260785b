"""f-puzzles' JSON, and the links of f-puzzles and SudokuPad."""

import json
from itertools import count
from pathlib import Path
from urllib.parse import quote

import pytest
from lzstring import LZString
from support import amounts, corpus, json_lines, solution_of

import pencilsat
from pencilsat import InputError

GRID = [[{"value": 1, "given": True}, {"value": 3}, {}, {}], *[[{}] * 4] * 3]
THERMOMETER = {"thermometer": [{"lines": [["R2C1", "R2C2", "R2C3"]]}]}
pytestmark = pytest.mark.filterwarnings("ignore:.*no solution in it")


def code(**more):
    return LZString.compressToBase64(json.dumps({"size": 4, "grid": GRID, **more}))


def link(**more):
    return "https://www.f-puzzles.com/?load=" + code(**more)


def test_every_form_of_a_link_gives_the_same_puzzle():
    own = next(x for n in count() if "+" in (x := code(**THERMOMETER, title=f"Warm {n}")))
    texts = [
        f"https://www.f-puzzles.com/?load={quote(own, safe='')}",
        f"f-puzzles.com/?load={own.replace('+', ' ')}",
        f"https://sudokupad.app/fpuzzles{own}?setting-nogrid=1",
        f"My draft:\nhttps://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{own}",
        LZString.decompressFromBase64(own),
    ]
    for text in texts:
        assert pencilsat.loads(text).to_dict(bare=True) == {
            "kind": "sudoku",
            "size": [4, 4],
            "thermometers": ["R2C1 R2C2 R2C3"],
            "grid": ["1???", "????", "????", "????"],
        }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (link(lockout=[{"lines": [["R1C1", "R1C2"]]}]), "the key 'lockout' may be a rule"),
        (link(negative=["difference"]), "the negative constraint 'difference'"),
        (link(killercage=[{"cells": ["R1C1"], "unique": False}]), "killercage 1: the key 'unique'"),
        (link(killercage=[{"cells": ["R1C1"], "value": "<5"}]), "not '<5'"),
        (link(renban=[{"lines": [["R1C4", "R1C5"]]}]), "renban line 1: R1C5 is off"),
        (link(line=[{"lines": [["R2C1", "R3C1"]]}], **THERMOMETER), "the line drawn at R2C1"),
        (link(cage=[{"cells": ["R2C1", "R2C2"], "value": "5"}], **THERMOMETER), "the cage '5'"),
        (link(size=9), "the size is 9, but the grid is 4x4"),
        (link()[:-12], "damaged or cut off"),
        (link(title="a" * 1_100_000), "unpacks to more than the limit"),
        (link() + "A" * 20_000, "longer than the limit"),
        ("https://sudokupad.app/abc123", "short link holds no puzzle, and nothing is fetched"),
        ("https://f-puzzles.com/?id=abc123", "short link"),
        ("https://sudokupad.app/scl" + code(), "holds only drawings"),
    ],
    ids=lambda text: text[-30:],
)
def test_what_may_be_another_rule_is_refused_by_name(text, cause):
    with pytest.raises(InputError, match=cause):
        pencilsat.loads(text)


def test_a_drawing_is_passed_over_if_it_shows_a_constraint_or_that_is_asked(command):
    assert pencilsat.loads(link(line=[{"lines": [["R2C2", "R2C3"]]}], **THERMOMETER)).thermometers
    drawn = link(text=[{"cells": ["R4C4"], "value": "hello"}])
    assert command("count", drawn)[0] == 2
    status, said = command("count", drawn, "--ignore-drawings")
    assert status == 0 and "72" in said


def test_rules_in_words_are_shown_and_a_written_link_has_all_that_a_site_needs():
    with pytest.warns(UserWarning, match="in words are not read.*Knights are friends"):
        pencilsat.loads(link(ruleset="Knights are friends"))
    puzzle = pencilsat.generate("sudoku", 6, 6, variant="killer,renban")
    puzzle = puzzle.replace(meta={"title": "Pink \U0001f338", "author": "A. Setter"}, expect=None)
    text = pencilsat.dumps(puzzle, "fpuzzles").strip()
    data = json.loads(LZString.decompressFromBase64(text.partition("load=")[2]))
    assert (data["title"], data["author"]) == ("Pink \U0001f338", "A. Setter")
    assert "".join(map(str, data["solution"])) == "".join(solution_of(puzzle))
    assert "pink line" in data["ruleset"] and len(data["line"]) == len(data["renban"])


@pytest.mark.filterwarnings("ignore:.*in words are not read")
@amounts("amount", 8, None)
def test_published_links_are_unique_and_so_are_those_written_for_them(amount, command):
    for line in json_lines(corpus("sudoku/links.jsonl").read_text())[:amount]:
        assert command("convert", line["address"], "--to", "sudokupad", "-o", "link.txt")[0] == 0
        for text in (line["address"], Path("link.txt").read_text()):
            assert "".join(solution_of(pencilsat.loads(text))) == line["solution"]
