"""The rules' corner cases. Each count follows from docs/rules.md by the reasoning in its name."""

import features
import pytest
from corners import CASES
from features import by_feature
from support import grids, models_of, need_solver

import pencilsat


@pytest.mark.parametrize("name", CASES)
def test_with_and_without_tuning_and_from_dimacs(name):
    puzzle, count = CASES[name]
    found = grids(pencilsat.solve(puzzle))
    assert len(found) == count
    assert grids(pencilsat.solve(puzzle, presolve=False, redundant="none")) == found
    assert models_of(pencilsat.encode(puzzle).dimacs(), puzzle.height, puzzle.width) == found


@pytest.mark.parametrize("solver", [*pencilsat.extend.BACKENDS.built_in, "exec:cadical"])
@by_feature(solver=features.engines)
def test_on_every_back_end(solver):
    need_solver(solver)
    for name, (puzzle, count) in CASES.items():
        assert len(grids(pencilsat.solve(puzzle, None, solver, presolve=False))) == count, name
