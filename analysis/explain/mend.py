"""A mend that can be published: with the kind's own clues, and given cells only where it must."""

from collections.abc import Sequence
from contextlib import suppress

from ... import formats
from ...core.geometry import Cell, Rows
from ...core.limits import Deadline
from ...core.puzzle import Puzzle, Solution
from ...errors import InputError
from ...rules.generation import rival_of
from ...solvers.driver import solutions
from ...solvers.entrance import PLAIN, switchable_model
from ...solvers.search.loop import Search, shrink

_GOALS = 50


def best_goal(first: Solution, deadline: Deadline) -> Rows:
    """Of the first few solutions, one that the kind's own clues single out, if there is one."""
    puzzle = first.puzzle
    if puzzle.with_all_clues(first.rows) != puzzle:
        for rows in (x.rows for x in solutions(puzzle, _GOALS, timeout=deadline.remaining())):
            if rival_of(Solution(puzzle.with_all_clues(rows), rows), deadline) is None:
                return rows
    return first.rows


def with_own_clues(goal: Solution, givens: Sequence[Cell], deadline: Deadline) -> Puzzle | None:
    """The puzzle made unique, where those given cells do that too; or None, if it lacks no clue."""
    puzzle, rows = goal.puzzle, goal.rows
    full, had = puzzle.with_all_clues(rows), set(puzzle.clues())
    new = [clue for clue in full.clues() if clue not in had]
    if not new or full.without(new).to_dict(bare=True) != puzzle.without([]).to_dict(bare=True):
        return None
    for cell in list(givens):
        others = [each for each in givens if each != cell]
        if rival_of(Solution(full.revealing(rows, others), rows), deadline) is None:
            givens = others
    model = switchable_model(full := full.revealing(rows, givens), deadline)
    switches = {model.selectors[clue]: clue for clue in new if clue in model.selectors}
    with Search(model, PLAIN) as search:
        search.engine.add([(on,) for on in model.selectors.values() if on not in switches])
        search.engine.add([model.answer.blocking_clause(model.layout.grid(rows))])
        *_, needed = list(switches), *shrink(search, list(switches))
    return full.without(set(new).difference(map(switches.get, needed)))


def lost_formats(puzzle: Puzzle, mended: Puzzle) -> list[str]:
    """The formats that hold the puzzle, and not its mend."""

    def holding(each: Puzzle) -> list[str]:
        found = []
        for name in formats.writable():
            with suppress(InputError):
                found += [name] * bool(formats.dumps(each, name))
        return found

    kept = holding(mended)
    return [name for name in holding(puzzle.replace(grid=None)) if name not in kept]
