"""Side constraints and optima, against brute force."""

from random import Random

import features
import pytest
from cases import ambiguous, every_case
from features import by_feature
from plain import brute_force, cells_with, form_of, pieces, runs
from strategies import for_samples
from support import (
    amounts,
    exported,
    grids,
    json_lines,
    models_of,
    need,
    need_solver,
    open_sea,
    run,
    save,
)

import pencilsat
from pencilsat import BackendError, OptionError, extend


def one_of_the_corners(model):
    """With a helper variable, whose value is free."""
    helper = model.new()
    model.require("corners", [(helper, model.cells[0]), (-helper, model.cells[-1])])


#: Each side constraint, and the same as a plain test of a grid.
SIDES = [
    (lambda model: None, lambda rows: True),
    (lambda model: model.require("first", [(-model.filled.at(0, 0),)]), lambda rows: rows[0][0] == "."),
    (lambda model: model.count("few", model.cells, 2, 4), lambda rows: 2 <= "".join(rows).count("#") <= 4),
    (lambda model: model.runs("top", model.filled.line("row", 0), (1,)), lambda rows: runs(rows[0]) == (1,)),
    (lambda model: model.connected("piece", filled=True), lambda rows: len(pieces(cells_with("#", rows))) < 2),
    (lambda model: model.connected("rest", filled=False), lambda rows: len(pieces(cells_with(".", rows))) < 2),
    (one_of_the_corners, lambda rows: "#" in rows[0][0] + rows[-1][-1]),
    (lambda model: model.contradict("never"), lambda rows: False),
]  # fmt: skip


def sides_for(puzzle):
    """Those that any answer takes, and `SIDES` too where a cell is just filled or empty."""
    form = form_of(puzzle)
    (r, c), symbol = form.variables[-1]
    families = () if puzzle.answer_layout.has_only_cells else ("#-|", "=H")
    alike = next((x for x in families if symbol in x), symbol)  # one symbol to a Model

    def having(rows):
        return {at for at, x in form.held(rows).items() if x in alike}

    def beside(at):
        return [x for x in form.choices if 0 < abs(x[0] - at[0]) + abs(x[1] - at[1]) <= 2]

    def parts(rows):
        return pieces(having(rows), lambda others, at: others & {*beside(at)})

    top = [at for at in form.choices if at[0] <= 1]
    return SIDES * ({*form.choices.values()} == {"#"}) + [
        (lambda m: m.require("last", [[m.literal((r, c), symbol)]]), lambda rows: rows[r][c] == symbol),
        (lambda m: m.require("last", [[-m.literal((r, c), form.blank)]]), lambda rows: rows[r][c] != form.blank),
        (lambda m: m.count("few", [*m.holding(alike[0]).values()], 2, 6), lambda rows: 2 <= len(having(rows)) <= 6),
        (lambda m: m.joined("near", m.holding(alike[0]), beside), lambda rows: len(parts(rows)) < 2),
        (lambda m: m.joined("hung", m.holding(alike[0]), beside, top), lambda rows: all(x & {*top} for x in parts(rows))),
    ]  # fmt: skip


def check(puzzle, side, objective, **options):
    constraints, holds = side
    expected = set(filter(holds, brute_force(puzzle)))
    result = pencilsat.solve(puzzle, constraints=constraints, objective=objective, **options)
    if objective and expected:
        sizes = {rows: len("".join(rows).replace(form_of(puzzle).blank, "")) for rows in expected}
        best = (max if objective == "most" else min)(sizes.values())
        expected = {rows for rows in expected if sizes[rows] == best}
        assert (result.best, result.optimal) == (best, True)
    else:
        assert (result.best, result.optimal) == (None, False)
    assert grids(result) == expected


@pytest.mark.parametrize("options", [{}, {"redundant": "all", "solver": "glucose4"}], ids=str)
@every_case
@amounts("examples", 40, 400)
@by_feature(case=features.layouts, large_too=True)
def test_against_brute_force(case, options, examples):
    @for_samples(case, examples)
    def _(puzzle):
        random = Random(f"{puzzle!r} {options}")
        objective = random.choice([None, "most", "fewest"])
        check(puzzle, random.choice(sides_for(puzzle)), objective, **options)


@every_case
@by_feature(case=features.layouts)
def test_each_of_them_in_the_loop_and_in_dimacs(case):
    puzzle = ambiguous(case)
    for constraints, holds in sides_for(puzzle):
        check(puzzle, (constraints, holds), None)
        assert exported(puzzle, constraints=constraints) == set(filter(holds, brute_force(puzzle)))


OPEN = [
    pencilsat.Snake(rows=[None] * 3, cols=[None, None, 2]),
    pencilsat.Hitori(numbers=[[1, None, 1], [None] * 3, [None, 2, 2]]),
    pencilsat.Nonogram(rows=[[1]] * 3, cols=[[1]] * 3),
]


@pytest.mark.parametrize("solver", [*extend.BACKENDS.built_in, "portfolio", "exec:cadical"])
@by_feature(solver=features.engines)
def test_on_every_back_end(solver):
    need_solver(solver)
    for side, objective in zip(SIDES[:7], ["most", "fewest", None] * 3):
        for puzzle in OPEN:
            check(puzzle, side, objective, solver=solver)


@pytest.mark.parametrize(("constraints", "holds"), SIDES)
def test_streams_counts_and_exports_take_them_too(constraints, holds):
    puzzle = OPEN[0]
    expected = set(filter(holds, brute_force(puzzle)))
    assert {each.rows for each in pencilsat.solutions(puzzle, constraints=constraints)} == expected
    assert models_of(pencilsat.encode(puzzle, constraints=constraints).dimacs(), 3, 3) == expected
    assert int(pencilsat.count(puzzle, constraints=constraints)) == len(expected)
    need("pyganak")
    assert int(pencilsat.count(puzzle, method="ganak", constraints=constraints)) == len(expected)


@pytest.mark.parametrize("solver", [None, "clingo", "cpsat"])
def test_crossed_bounds_a_zero_run_and_a_list_that_is_used_again(solver):
    if solver:
        need_solver(solver)

    def lean(model):
        cells = []
        for row in (0, 1):
            cells[:] = model.filled.line("row", row)
            model.count("lean", cells, 0, 1)
        model.runs("none", model.filled.line("row", 2), (0,))

    solutions = {("..#", "..#", "...")}
    assert grids(pencilsat.solve(OPEN[0], None, solver, constraints=lean)) == solutions
    for count in (([1, 2], 0, -1), ([], 1, 0)):
        never = lambda model, count=count: model.count("never", *count)  # noqa: E731
        assert pencilsat.solve(OPEN[0], None, solver, constraints=never).status == "none"


def test_a_puzzle_that_presolve_finishes_still_meets_them():
    heart = pencilsat.example("heart")
    result = pencilsat.solve(heart, constraints=lambda m: m.require("given cells", [(1,)]))
    assert result.status == "none" and result.mismatch() is None
    assert pencilsat.solve(heart, objective="most").optimal


@pytest.mark.parametrize("side", SIDES[1:], ids=range(1, len(SIDES)))
def test_a_grid_that_breaks_one_is_never_handed_out(side):
    constraints, holds = side
    puzzle = next(p for p in OPEN if not all(map(holds, brute_force(p))))
    grid = "".join(min(rows for rows in brute_force(puzzle) if not holds(rows)))
    deaf = type("Deaf", (extend.Engine,), {"add": lambda *_: None, "solve": lambda _: grid})
    extend.BACKENDS.register("deaf", extend.Backend(deaf, isolated=False))
    with pytest.raises(BackendError, match="breaks the side constraint"):
        pencilsat.solve(puzzle, 1, "deaf", constraints=constraints, connectivity="eager")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"constraints": [[1]]}, "function of the model"),
        ({"constraints": lambda m: m.require("mine", [(0,)])}, "mine: 0 is no literal"),
        ({"constraints": lambda m: m.require("mine", [(10**6,)])}, "model.new"),
        ({"constraints": lambda m: m.require("mine", [1, 2])}, "expected literals"),
        ({"constraints": lambda m: m.count("mine", [1, 1], 1, 1)}, "twice"),
        ({"constraints": lambda m: [[1]]}, "not return them"),
        ({"constraints": lambda m: m.filled.line("row", -1)}, "has no row -1"),
        ({"constraints": lambda m: m.filled.line("rows", 1)}, "has no rows 1"),
        ({"constraints": lambda m: m.filled.line("column", 3)}, "has no column 3"),
        ({"constraints": lambda m: m.filled.at(0, 3)}, "has no cell"),
        ({"constraints": lambda m: m.literal((3, 0))}, "has no cell"),
        (
            {"constraints": lambda m: m.joined("mine", {0: m.new()}, lambda _: [])},
            "only the literals of the answer",
        ),
        (
            {"constraints": lambda m: m.joined("mine", {0: 1, 1: 2}, lambda _: [1])},
            "no neighbour of its own",
        ),
        ({"objective": "longest"}, "'most' or 'fewest'"),
    ],
)
def test_what_is_no_constraint_is_refused(options, cause):
    with pytest.raises(OptionError, match=cause):
        pencilsat.solve(OPEN[0], **options)


@pytest.mark.parametrize("solver", [None, "lingeling"])
@pytest.mark.full
def test_at_a_time_limit_the_best_so_far_is_not_called_optimal(solver):
    field = pencilsat.Snake(rows=[None] * 12, cols=[None] * 12)
    result = pencilsat.solve(field, 1, solver, timeout=1.5, objective="most")
    assert (result.status, result.stopped, result.optimal) == ("solved", "timeout", False)
    assert result.best == "".join(result.solutions[0].rows).count("#")
    assert "not proved optimal" in str(result)


def test_a_limit_is_on_the_best_solutions():
    result = pencilsat.solve(open_sea(), limit=3, objective="fewest")
    assert (result.count, result.best, result.optimal, result.stopped) == (3, 8, True, "limit")


def test_a_large_board_is_bounded_natively():
    board = pencilsat.plant("hitori", 31, 31)
    sizes = {"".join(each.rows).count("#") for each in pencilsat.solutions(board)}
    assert pencilsat.solve(board, 1, objective="fewest").best == min(sizes)


def test_the_longest_snake_from_the_command_line():
    field = save("a.json", pencilsat.Snake(rows=[None] * 3, cols=[None] * 4))
    longest = max("".join(rows).count("#") for rows in brute_force(pencilsat.load(field)))
    (line,) = json_lines(run("solve", field, "--most", "--all", "--json").stdout)
    assert (line["best"], line["optimal"], line["complete"]) == (longest, True, True)
    assert "the fewest is 2 filled cells, proved optimal" in run("solve", field, "--fewest").stdout
