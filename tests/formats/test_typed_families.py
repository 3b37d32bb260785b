"""The forms in which people type the kinds with paths, regions and arithmetic."""

import pytest

import pencilsat
from pencilsat import (
    EasyAsAbc,
    Futoshiki,
    Galaxies,
    Hidato,
    InputError,
    Kenken,
    Numberlink,
    Shakashaka,
    Str8ts,
    TrainTracks,
)

pytestmark = pytest.mark.filterwarnings("ignore")

FLOW = ["R.G.Y", "..B.O", ".....", ".G.Y.", ".RBO."]
SIGNS = Futoshiki(grid=["...", "..2", "..."], signs=["R1C1 R1C2", "R2C1 R1C1"])


def typed(*lines):
    return pencilsat.loads("\n".join(lines) + "\n").to_dict(bare=True)


@pytest.mark.parametrize(
    ("lines", "puzzle"),
    [
        (FLOW, Numberlink(numbers=FLOW, full=True)),
        (["Numberlink, not full", *FLOW], Numberlink(numbers=FLOW)),
        (["Flow Free", "1 . 1", "2 . 2"], Numberlink(numbers=["1.1", "2.2"], full=True)),
        (["Futoshiki", ". < . .", "v . .", ". . 2", ". . ."], SIGNS),
        (["Futoshiki", ".<...", "v....", "....2", ".....", "....."], SIGNS),
        (["KenKen", "3+ .", "2x .", "", "a a", "b b"], Kenken(cages=["aa", "bb"], targets=[["3+", None], ["2*", None]])),
        (["Str8ts", "2# . .", ". # 3", ". . ."], Str8ts(walls=["2..", ".?.", "..."], grid=["...", "..3", "..."])),
        (["Hidato", "1 0 -1", "0 0 5"], Hidato(numbers=[[1, None, "#"], [None, None, 5]])),
        (["Galaxies", "1 .", "0 0"], Galaxies(dots=[".o.", "...", "o.o"])),
        (["Easy as ABC, A-B", ". A . . .", "B . . . .", ". . . . .", ". . . . A", ". . . . ."],
         EasyAsAbc(letters=2, top="A..", left="B..", right="..A")),
        (["Train Tracks", ". 1 2", "2 ─ .", "1 . ns"],
         TrainTracks(pieces=[["ew", None], [None, "ns"]], rows=[2, 1], cols=[1, 2])),
    ],
    ids=lambda x: getattr(x, "kind", ""),
)  # fmt: skip
def test_a_typed_puzzle(lines, puzzle):
    assert typed(*lines) == puzzle.to_dict(bare=True)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["Numberlink", "1 . 1", "1 . ."], "the 1 at row 1, column 1 stands 3 times"),
        (["Flow Free Bridges", *FLOW], "bridges"),
        (["Shakashaka", ". 5", ". ."], "row 1, column 2: expected a whole number from 0 to 4"),
        (["Hidato", "1 9", ". ."], "row 1, column 2: they go up to 4, not to 9"),
        (["KenKen", "3% .", "2x .", "", "a a", "b b"], "row 1, column 1: expected a number with"),
        (["Galaxies", "0 1", "0 0"], "row 1, column 2: its dot lies on the frame"),
        (["Train Tracks", ". 1 2", "2 ─ .", "1 . ."], "needs two ends, and has 1"),
        (["unequal.html#3a:0,0,0,0,0,0,0,0,0,"], "Adjacent mode"),
    ],
)
def test_what_is_refused(lines, cause):
    with pytest.raises(InputError, match=cause):
        typed(*lines)


def test_a_collection_may_write_5_for_a_blank_wall():
    text = '{"name": "Shakashaka", "data": {"a": {"problem": "1 2\\n5 -", "solution": ""}}}'
    assert typed(text) == Shakashaka(walls=["?."]).to_dict(bare=True)
