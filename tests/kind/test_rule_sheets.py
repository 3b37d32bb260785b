"""A slip in a user's rule sheet gets a clear error, and what is merely unusual works."""

import re
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import ROOT, run

import pencilsat
from pencilsat import OptionError, extend
from pencilsat.views.terminal import coloured

# ---- Slips in a rule of one's own


class Number(extend.Amount):
    """A total whose clue stands in the first cell."""

    def clues(self, puzzle):
        return [extend.Clue("total", 0, 0)] if self.of(puzzle) is not None else []


def register(encode, is_optional=True, **members):
    """A kind on one row of three cells, in which `total` cells are filled."""

    class Total(extend.Rule):
        name, text = "total", "the total counts the filled cells"
        state = staticmethod(encode)

        def check(self, puzzle, rows):
            if puzzle.total not in (None, 3 - rows[0].count(".")):
                yield extend.Violation("total", "the total is wrong")

    total = Number("cell", "in all", is_clue=True)
    total.has_optional_clues = is_optional
    kind = type(
        "Row", (extend.Kind,), {"kind": "row", "total": total, "rules": (Total(),), **members}
    )
    extend.KINDS.register("row", kind)
    return partial(kind, size=(1, 3))


def total_under(*clue):
    def encode(puzzle, model):
        if puzzle.total is not None:
            when = model.when(*clue) if clue else ()
            model.count("total", model.cells, puzzle.total, puzzle.total, when)

    return encode


def symbols(letters):
    return extend.Symbols(*(extend.Symbol(letter, f"letter {letter}") for letter in letters))


@pytest.mark.parametrize(
    "state",
    [
        lambda model, literals: model.require("my rule", [literals]),
        lambda model, literals: model.require("my rule", iter([literals])),
        lambda model, literals: model.require(
            "my rule", extend.template(lambda _: [tuple(literals)])(model.filled)
        ),
        lambda model, literals: model.count("my rule", literals, 1, 1),
        lambda model, literals: model.define("my rule", [(model.new(), literals)]),
    ],
    ids=["clause", "stream", "template", "count", "definition"],
)
def test_a_zero_from_around_is_refused_under_its_rules_name(state):
    puzzle = register(lambda puzzle, model: state(model, model.filled.around((0, 1))))()
    for work in (pencilsat.solve, pencilsat.encode):
        with pytest.raises(OptionError, match=r"my rule: 0 is no literal.*around"):
            work(puzzle)


def test_a_clue_under_its_own_name_is_explained():
    row = register(total_under("total", 0, 0))
    assert pencilsat.explain(row(total=4)).conflict == (("total", 0, 0),)
    assert pencilsat.explain(row(total=3)).removable == ()


@pytest.mark.parametrize("total", [3, 4], ids=["unique", "none"])
@pytest.mark.parametrize("is_optional", [False, True])
@pytest.mark.parametrize(
    ("clue", "cause"),
    [
        (("sum", 0, 0), "names its clues in two ways"),
        (("total", 0, 1), "names its clues in two ways"),
        ((), "total clues are stated without `model.when`"),
    ],
    ids=["type", "place", "unguarded"],
)
def test_a_clue_that_cannot_be_switched_off_is_refused_by_explain(clue, cause, is_optional, total):
    puzzle = register(total_under(*clue), is_optional)(total=total)
    assert pencilsat.solve(puzzle).count == 4 - total
    with pytest.raises(OptionError, match=cause):
        pencilsat.explain(puzzle)


def test_fill_symbols_alone_are_explained():
    puzzle = register(total_under("total", 0, 0), answer=symbols("ab"))(total=3)
    explanation = pencilsat.explain(puzzle)
    assert len(explanation.givens) == 3 and pencilsat.solve(explanation.mended).count == 1
    assert re.search(r"the letter [ab] cell at row 1, column 3", str(explanation))


def test_a_kinds_own_symbols_are_drawn_as_themselves(command):
    assert command("kinds", "--plugin", ROOT / "tests/plugins/own_kinds.py")[0] == 0
    park = pencilsat.from_dict(
        {"kind": "park", "numbers": [[1, None, None], [None, None, 2]], "grid": ["t??", "???"]}
    )
    row = register(total_under(), answer=symbols("cS"))  # letters that ships and snakes have too
    for puzzle, rows in ((row(), ["cS."]), (park, ["tw.", ".w."])):
        picture, letters = puzzle.picture(rows), set("".join(rows)) - {"."}
        drawn = [*ElementTree.fromstring(picture.svg()).itertext()]
        for words in (picture.text(), coloured(picture).plain, " ".join(drawn)):
            assert letters <= {*re.findall(r"[a-zA-Z]+", words)}


def test_a_grade_is_reached_where_plant_returns_another_size():
    usual, stuck = pencilsat.Snake.strategy(), []

    class Watching(extend.Strategy):
        make_unique = staticmethod(usual.make_unique)

        def vary(self, request, made, cells):
            stuck.extend(cells)
            return usual.vary(request, made, cells)

    class AlwaysAlike(pencilsat.Snake):
        strategy = Watching

        @classmethod
        def plant(cls, request):
            return super().plant(request._replace(height=7, width=8))

    extend.KINDS.register("snake", AlwaysAlike)
    (puzzle,) = {
        pencilsat.generate("snake", *size, 1, difficulty="easy")
        for size in ((7, 8), (2, 2), (9, 20))
    }
    assert (puzzle.height, puzzle.width, pencilsat.steps(puzzle).grade) == (7, 8, "easy") and stuck


# ---- Slips in a `Kind`


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("rule = (Apart(SHADED),)", "needs a tuple of rules"),
        ("rules = (Apart(SHADED))", "needs a tuple of rules"),
        ("rules = (Loop,)", "needs a tuple of rules"),
        ("rules = (Loop(),); answer = Fences", "its answer needs brackets"),
        ("rules = (Loop(),)", "its answer is Fences() or Links()"),
        ("rules = (Apart(SHADED),); answer = Digits()", "has no symbol #"),
        ("rules = (CountIn(numbers, sides, SHADED, 'a'),)", "must be Fences() or Links()"),
        (
            "rules = (CountIn(numbers, lambda *_: [(-1, 0)], SHADED, 'a'),)",
            "(-1, 0), which is no place",
        ),
        ("rules = (NoSquare(SHADED),); answer = Fences()", "the answer has only lines"),
        ("rules = (CountIn(numbers, lambda *_: int(None), SHADED, 'a'),)", "line 5)"),
    ],
)
def test_a_slip_in_a_rule_sheet_is_named(body, message):
    head = "from pencilsat.extend import *\nclass X(Kind):\n    kind = 'x'\n    numbers = Numbers()"
    Path("slip.py").write_text(f"{head}\n    {body}\nKINDS.register('x', X)\n")
    Path("x.json").write_text('{"kind": "x", "numbers": ["1.", ".."]}')
    done = run("solve", "x.json", "--plugin", "slip.py")
    assert done.returncode in (2, 4) and message in done.stderr
