"""The shared rules and layers, in the combinations that no built-in kind has."""

from itertools import product
from xml.etree import ElementTree

import pytest
from support import call, grids

import pencilsat
from pencilsat.extend import (
    KINDS,
    SHADED,
    UNSHADED,
    Apart,
    Digits,
    Distinct,
    Icon,
    Kind,
    Layer,
    Links,
    Loop,
    Marks,
    NoSquare,
    OnePiece,
    PlantOption,
    Rule,
    Symbol,
    Symbols,
    Violation,
    automaton_of,
    rows_and_columns,
)


def kind_with(**attributes):
    kind = type("Trial", (Kind,), {"kind": "trial", **attributes})
    KINDS.register("trial", kind)
    return kind


def shaded_in(rows):
    return {(r // 2, c // 2) for r, row in enumerate(rows) for c, x in enumerate(row) if x == "#"}


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        (NoSquare(SHADED), lambda cells: not any(
            cells >= {(r, c), (r + 1, c), (r, c + 1), (r + 1, c + 1)} for r, c in cells
        )),
        (Apart(SHADED), lambda cells: not any(cells & {(r + 1, c), (r, c + 1)} for r, c in cells)),
    ],
)  # fmt: skip
def test_a_rule_about_cells_holds_where_the_answer_has_lines_too(rule, holds):
    free = kind_with(answer=Links(shades=True), rules=(Loop(),))(size=(2, 3))
    every = grids(pencilsat.solve(free))
    wanted = {rows for rows in every if holds(shaded_in(rows))}
    puzzle = kind_with(answer=Links(shades=True), rules=(Loop(), rule))(size=(2, 3))
    assert grids(pencilsat.solve(puzzle)) == wanted != every
    assert {rows for rows in every if not puzzle.check(rows)} == wanted


def test_a_rule_about_cells_is_refused_where_the_answer_has_only_lines():
    puzzle = kind_with(answer=Links(), rules=(Loop(), NoSquare(SHADED)))(size=3)
    with pytest.raises(pencilsat.OptionError, match="the answer has only lines"):
        pencilsat.solve(puzzle)


@pytest.mark.parametrize("name", ["circle", "unicorn", Icon("kite", "K", "K", "")])
def test_any_mark_is_drawn(name):
    kind = kind_with(marks=Marks({"c": name}), rules=(Apart(SHADED),))
    marked, blank = kind(marks=["c.", ".."]), kind(marks=["..", ".."])
    assert str(marked) != str(blank)
    ElementTree.fromstring(marked.picture().svg())


def test_distinct_takes_a_list_of_groups():
    rule = Distinct("rows", lambda puzzle: puzzle.board.rows, "no digit repeats in a row")
    puzzle = kind_with(answer=Digits(), rules=(rule,))(size=2)
    assert grids(pencilsat.solve(puzzle)) == set(product(["12", "21"], repeat=2))
    assert "the group at row 1, column 1" in puzzle.check(["11", "12"])[0].message


def test_a_layer_whose_value_is_a_tuple_keeps_the_size():
    class Pair(Layer):
        def valid(self, value):
            return tuple(value)

    puzzle = kind_with(pair=Pair(), rules=(Apart(SHADED),))(size=(2, 3), pair=[1, 2])
    assert pencilsat.from_dict(puzzle.to_dict()) == puzzle and puzzle.width == 3


def test_a_typed_given_of_ten_is_one_digit():
    kind_with(answer=Digits(), rules=(Distinct("lines", rows_and_columns, "none repeats"),))
    text = "\n".join(["10" + " ." * 9] + [". " * 10] * 9)
    assert pencilsat.loads(text, kind="trial").givens == {(0, 0): "A"}


@pytest.mark.parametrize("seed", range(5))
def test_generate_never_gives_an_empty_board(seed):
    kind_with(rules=(OnePiece(SHADED), OnePiece(UNSHADED)))
    (rows,) = grids(pencilsat.solve(pencilsat.generate("trial", 3, 3, seed)))
    assert "#" in "".join(rows)


def test_a_kinds_option_is_a_flag_of_generate():
    def plant(cls, request, shaded_row=1):
        rows = ["###" if r == shaded_row else "..." for r in (1, 2, 3)]
        return pencilsat.Solution(cls.blank(request), tuple(rows))

    options = {"shaded_row": PlantOption("the row to shade")}
    kind_with(rules=(OnePiece(SHADED),), plant=classmethod(plant), plant_options=options)
    done = call("generate", "trial", "--size", "3", "--shaded-row", "3")
    assert grids(pencilsat.solve(pencilsat.loads(done.stdout))) == {("...", "...", "###")}


class Stated(Rule):
    """A rule whose check is a plain test of the answer's characters."""

    name = text = "stated"

    def __init__(self, state, holds):
        self._state, self._holds = state, holds

    def state(self, puzzle, model):
        self._state(model)

    def check(self, puzzle, rows):
        if not self._holds("".join(rows)):
            yield Violation(self.name, "it is broken")


@pytest.mark.parametrize(
    "allowed", [[], ["123"], ["123", "321", "122", "322"], list(product("123", repeat=3))], ids=len
)
def test_a_table_has_just_its_tuples_whatever_the_order_of_its_places(allowed):
    wanted = {(b + c + a,) for a, b, c in allowed}
    rule = Stated(
        lambda model: model.table("stated", [(0, 2), (0, 0), (0, 1)], allowed),
        lambda digits: (digits,) in wanted,
    )
    puzzle = kind_with(answer=Digits(), rules=(rule,))(size=(1, 3))
    assert grids(pencilsat.solve(puzzle)) == wanted
    assert int(pencilsat.count(puzzle, method="diagram")) == len(wanted)


@pytest.mark.parametrize("total", [0, 3, 9, 14])
def test_an_automaton_states_a_weighted_sum(total):
    weights = 2, -1, 1, 3

    def holds(digits):
        return sum(weight * int(digit) for weight, digit in zip(weights, digits)) == total

    automaton = automaton_of(["1234"] * 4, 0, lambda n, i, x: n + weights[i] * int(x), total.__eq__)
    rule = Stated(lambda model: model.accepted("stated", model.layout.places, automaton), holds)
    puzzle = kind_with(answer=Digits(), rules=(rule,))(size=(1, 4))
    wanted = {("".join(digits),) for digits in product("1234", repeat=4) if holds(digits)}
    assert grids(pencilsat.solve(puzzle)) == wanted


def test_a_diagram_keeps_the_anchors_where_a_cell_has_several_symbols():
    """Each filled stretch of a row of four cells reaches one of the row's ends."""

    def state(model):
        board = model.layout.board
        model.joined("stated", model.holding(), board.neighbours, anchors=[(0, 0), (0, 3)])

    def holds(row):
        return not row.strip("ab").strip(".")

    answer = Symbols(Symbol("a", "red"), Symbol("b", "blue"))
    puzzle = kind_with(answer=answer, rules=(Stated(state, holds),))(size=(1, 4))
    wanted = sum(holds("".join(row)) for row in product("ab.", repeat=4))
    assert int(pencilsat.count(puzzle, method="diagram")) == wanted
