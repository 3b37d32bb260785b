"""Formulas that explain themselves: the names are true, and the groups are the clauses."""

import re
from itertools import groupby, product

import features
import pytest
from cases import CASES, declared, planted
from features import by_feature
from plain import cells_with, form_of, neighbours_in, pieces
from pysat.solvers import Solver
from support import grids, models_of, run, save

import pencilsat

CELL, LINE = r"row (\d+), column (\d+)", r"(row|column) (\d+)"
STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Reader:
    """Reads a name as a person would, and says whether it holds in a solution."""

    def __init__(self, rows):
        self.rows, self.filled = rows, cells_with("#", rows)

    def line(self, axis, number):
        return self.rows[number - 1] if axis == "row" else [row[number - 1] for row in self.rows]

    def blocks(self, axis, number):
        """Each block's places, from 1."""
        runs = groupby(enumerate(self.line(axis, number), 1), lambda each: each[1])
        return [[at for at, _ in run] for symbol, run in runs if symbol == "#"]

    def ship(self, r, c, *last):
        y, x = last or (r, c)
        return set(product(range(r - 1, y), range(c - 1, x))) in pieces(self.filled)

    def ship_along(self, length, axis, number):
        ships = [ship for ship in pieces(self.filled) if len(ship) == length]
        return any(all(cell[axis == "column"] == number - 1 for cell in ship) for ship in ships)

    def role(self, axis, number, at, role, *numbers):
        blocks = self.blocks(axis, number)
        if role == "is cell":
            return blocks[numbers[1] - 1][numbers[0] - 1] == at
        done = sum(block[-1] < at for block in blocks)
        return self.line(axis, number)[at - 1] == "." and done == (
            0 if "before" in role else numbers[0]
        )

    def at_least(self, amount, owner, number, part, a, b, state):
        cells = "".join(self.rows) if owner == "the grid" else self.line(owner, number)
        cells = cells[:a] if part == "first" else cells[a - 1 : b] if part else cells
        return list(cells).count("#" if state == "filled" else ".") >= amount

    def cells(self):
        return product(range(len(self.rows)), range(len(self.rows[0])))

    def ends(self, amount, start, stop):
        ends = [x in self.filled and len(neighbours_in(self.filled, x)) == 1 for x in self.cells()]
        return sum(ends[(start or 1) - 1 : stop]) >= amount

    def holds(self, name):
        """True, false, or None for words that name a role and state nothing about the grid."""
        forms = {
            rf"{CELL} is filled": lambda r, c: (r - 1, c - 1) in self.filled,
            rf"{CELL} is an end": lambda r, c: (r - 1, c - 1) in self.filled and len(neighbours_in(self.filled, (r - 1, c - 1))) == 1,
            rf"a submarine lies at {CELL}": self.ship,
            rf"a ship lies from {CELL} to {CELL}": self.ship,
            rf"a ship of length (\d+) lies along {LINE}": self.ship_along,
            rf"no ship touches the top left corner of {CELL}": lambda r, c: self.filled.isdisjoint(product((r - 2, r - 1), (c - 2, c - 1))),
            r"always true, .*": lambda: True,
            rf"{LINE}, block (\d+) starts by \w+ (\d+)": lambda a, n, j, at: self.blocks(a, n)[j - 1][0] <= at,
            rf"{LINE}, block (\d+) starts at \w+ (\d+)": lambda a, n, j, at: self.blocks(a, n)[j - 1][0] == at,
            rf"in {LINE}, \w+ (\d+) (is cell) (\d+) of block (\d+)": self.role,
            rf"in {LINE}, \w+ (\d+) (lies before|lies in the gap after) block (\d+)": self.role,
            r"at least (\d+) of (row|column|the grid) ?(\d+)?'s (?:cells|(first|cells) (\d+) (?:cells|to (\d+))) \w+ (filled|empty)": self.at_least,
            r"at least (\d+) of (?:the first|numbers (\d+) to) (\d+) of the cells \w+ at an end": self.ends,
        }  # fmt: skip
        for form, meaning in forms.items():
            if match := re.fullmatch(form, name):
                return meaning(*(int(x) if x and x.isdigit() else x for x in match.groups()))
        if match := re.fullmatch(r"at least 1 of the (?:\d+ )?statements (.*) is true", name):
            (axis, n, j, first), *_, (_, _, _, last) = re.findall(
                rf"{LINE}, block (\d+) starts at \w+ (\d+)", match[1]
            )
            return int(first) <= self.blocks(axis, int(n))[int(j) - 1][0] <= int(last)
        assert re.search(
            r"^(wire|digit|bit|rung) \d|winding bit|points|ways to place|places along|grid's corners|of the cells",
            name,
        ), name
        return None


def solutions_with_values(formula):
    with Solver(name="glucose4", bootstrap_with=formula.clauses) as solver:
        for _ in range(3):
            if solver.solve():
                values = solver.get_model()
                yield pencilsat.decode(formula, values).solution.rows, values
                solver.add_clause([-values[v - 1] for v in formula.answer.variables])


FREE_ENDS = pencilsat.Snake(rows=[3, None, 2, None], cols=[None, 2, None, None, 1, None])
CHOICES = pencilsat.list_encodings()
NAMED = [
    *(
        (pencilsat.example("p7x7"), {"cardinality": c})
        for c in CHOICES["cardinality"]
        if c != "native"
    ),
    *(
        (pencilsat.plant("nonogram", 7, 9, 1), {"lines": c})
        for c in ("order", "starts", "automaton")
    ),
    (pencilsat.example("non-unique"), {"presolve": True, "redundant": "all"}),
    (pencilsat.plant("battleships", 7, 8, 1), {"redundant": "all"}),
    (pencilsat.plant("battleships", 7, 8, 2), {"cardinality": "ladder", "presolve": True}),
    (pencilsat.plant("battleships", 6, 7, 2), {"cardinality": "bitwise", "seed": 5}),
    (pencilsat.plant("hitori", 6, 7), {}),
    (pencilsat.plant("hitori", 6, 7), {"connectivity": "tree", "seed": 2}),
    (FREE_ENDS, {}),
    (FREE_ENDS, {"cardinality": "counter2", "seed": 3}),
]
every_formula = pytest.mark.parametrize(
    ("puzzle", "options"), NAMED, ids=lambda x: getattr(x, "kind", str(x))
)


@every_formula
def test_in_a_solutions_model_each_variable_has_the_value_that_its_words_say(puzzle, options):
    formula, judged = pencilsat.encode(puzzle, **options), 0
    assert list(formula.names) == list(range(1, formula.variables + 1))
    assert len(set(formula.names.values())) == formula.variables
    for rows, values in solutions_with_values(formula):
        reader = Reader(rows)
        for literal in values:
            name = formula.names[abs(literal)]
            holds = reader.holds(name.removeprefix("true if "))
            if name.startswith("true if "):
                assert literal > 0 or not holds, name
            elif holds is not None:
                assert (literal > 0) == holds, name
            elif literal > 0 and (pointer := re.match(rf"{CELL} points (.*) to its parent", name)):
                r, c = int(pointer[1]) - 1, int(pointer[2]) - 1
                down, right = map(sum, zip(*(STEPS[word] for word in pointer[3].split(" and "))))
                assert rows[r][c] == rows[r + down][c + right], name
            judged += holds is not None
    assert judged >= puzzle.height * puzzle.width


@pytest.mark.parametrize("cardinality", ["seqcounter", "totalizer"])
def test_a_one_way_name_states_no_more_than_it_takes(cardinality):
    """Of "true if at least j", propagation shows that j - 1 would not have been enough."""
    formula = pencilsat.encode(pencilsat.example("p7x7"), cardinality=cardinality)
    (tally,) = formula.find("tallies", "row 1's")
    form = r"true if at least (\d) of row 1's (?:first|cells (\d) to) (\d) ?\w* \w+ filled"
    named = {v: m for v, name in formula.names.items() if (m := re.fullmatch(form, name))}
    assert named
    for variable, match in named.items():
        cells = range(int(match[2] or 1), int(match[3]) + 1)
        half = [
            c
            for c in tally.clauses
            if not any(0 < x <= 7 for x in c) and "empty" not in formula.describe(max(map(abs, c)))
        ]
        with Solver(bootstrap_with=half) as solver:
            assert solver.solve([*cells[: int(match[1]) - 1], -variable])
            assert not solver.solve([*cells[: int(match[1])], -variable])


def meaning_of(form, at, symbol):
    """The words for an answer variable. A line is named after the cell before it, if there is one."""
    (r, c), state = at, "is filled" if symbol == "#" else f"holds {symbol}"
    state = state.replace("\\", "a backslash")
    if len(form.choices) == form.height * form.width:
        if len(form.choices[at]) == len(form.choices):  # then it holds numbers, and not digits
            state = f"holds {form.choices[at].index(symbol) + 1}"
        return f"row {r + 1}, column {c + 1} {state}"
    cell = f"row {max(1, (r + 1) // 2)}, column {max(1, (c + 1) // 2)}"
    if symbol == "#":
        return f"{cell} {state}"
    if (0, 1) not in form.choices:
        return f"the link {'right of' if r % 2 else 'below'} {cell} {state}"
    side = ("right" if c else "left") if r % 2 else ("bottom" if r else "top")
    return f"the {side} side of {cell} {state}"


@pytest.mark.parametrize("case", CASES)
@by_feature(case=features.constraints)
def test_every_kinds_variables_have_true_names_of_their_own(command, case):
    puzzle = planted(case, 5, 6)
    status, text = command("encode", save("a.json", puzzle), "--names", "--redundant", "all")
    names = dict(re.findall(r"(?m)^c var (\d+) (.*)", text))
    formula = pencilsat.encode(puzzle, redundant="all")
    assert status == 0 and list(names) == [str(v + 1) for v in range(formula.variables)]
    assert len({*names.values()}) == len(names) and not any("helper" in x for x in names.values())
    answer = [meaning_of(form_of(puzzle), *each) for each in form_of(puzzle).variables]
    assert list(names.values())[: len(answer)] == answer
    for rows, values in solutions_with_values(formula):
        for pattern, says in declared(puzzle.kind, "NAMES", {}).items():
            for literal in values:
                if match := re.fullmatch(pattern, names[str(abs(literal))]):
                    assert says(puzzle, rows, *map(int, match.groups())) == (literal > 0), match[0]


@pytest.mark.parametrize(
    ("puzzle", "options"),
    [*NAMED, *((case, {}) for case in CASES)],
    ids=lambda x: getattr(x, "kind", str(x)),
)
def test_the_groups_hold_the_formulas_clauses_and_the_file_names_them(puzzle, options):
    puzzle = planted(puzzle, 5, 6) if puzzle in CASES else puzzle
    formula = pencilsat.encode(puzzle, **options)
    assert sorted(list(c) for group in formula.groups for c in group.clauses) == sorted(
        formula.clauses
    )
    named, plain = formula.dimacs(names=True), formula.dimacs()
    assert dict(re.findall(r"(?m)^c var (\d+) (.*)", named)) == {
        str(v): x for v, x in formula.names.items()
    }
    assert re.findall(r"(?m)^[^c].*", named) == re.findall(r"(?m)^[^c].*", plain)


def test_asking_a_formula():
    formula = pencilsat.encode(pencilsat.example("p7x7"), cardinality="counter2")
    (tally,) = formula.find("tallies", "row 2's")
    assert tally.text == "exactly 5 of row 2's cells are filled"
    assert formula.origin(tally.clauses[3]) == tally
    assert formula.describe(9) == "row 2, column 2 is filled"
    assert (
        formula.describe([2])
        == "row 1, column 2 is filled\nfrom given cells: row 1, column 2 is filled"
    )
    assert "at least 2 of row 2's first 3 cells are filled" in formula.names.values()
    assert f"{formula.sizes()['tallies']}</td>" in formula._repr_html_()
    for wrong in (0, 10**6, [1, 49]):
        with pytest.raises(pencilsat.OptionError):
            formula.describe(wrong)


def test_a_plug_ins_helpers_and_twin_constraints_get_names_of_their_own():
    def constraints(model):
        model.count("again", model.filled.line("row", 0), 4, 4)
        model.require("own", [(model.new(), 1)])

    names = pencilsat.encode(pencilsat.example("p7x7"), constraints=constraints).names
    assert len(set(names.values())) == len(names) and names[50] == "helper 50"


def test_a_seed_moves_helpers_and_clauses_but_not_the_answer():
    puzzle = pencilsat.example("p5x5_two")
    command = ("encode", save("a.json", puzzle), "--names", "--seed")
    first, again, other = (run(*command, seed).stdout for seed in (1, 1, 2))
    assert first == again != other and models_of(other, 5, 5) == grids(pencilsat.solve(puzzle))
    plain, shuffled = pencilsat.encode(puzzle), pencilsat.encode(puzzle, seed=1)
    assert plain.sizes() == shuffled.sizes() and plain.names != shuffled.names
    in_words = [[sorted(f.describe(x) for x in c) for c in f.clauses] for f in (plain, shuffled)]
    assert in_words[0] != in_words[1] and sorted(in_words[0]) == sorted(in_words[1])


@pytest.mark.parametrize(
    ("literals", "outcome"),
    [([1, 2, -3, -4], True), ([1, 2, 0], True), ([1], False), ([1, -1], "both"), ([10**6], "ends at"), (None, "list of literals")],
)  # fmt: skip
def test_decode_takes_a_formula_and_literals(literals, outcome):
    formula = pencilsat.encode(pencilsat.example("p2x2"))
    if isinstance(outcome, str):
        with pytest.raises(pencilsat.InputError, match=outcome):
            pencilsat.decode(formula, literals)
    else:
        assert bool(pencilsat.decode(formula, literals).solution) is outcome
