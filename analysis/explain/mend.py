"""A mend that can be published: with the kind's own clues, and given cells only where it must."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from ... import formats
from ...core.clue import Clue
from ...core.geometry import UNKNOWN, Cell, Rows
from ...core.puzzle import Puzzle, Solution
from ...errors import InputError
from ...kind.registry import as_kind
from ...planting.uniqueness import rival_of
from ...solvers.driver import solutions
from ...solvers.entrance import PLAIN, switchable_model
from ...solvers.search.loop import Search, shrink
from .blanks import blank_clues, goal_by_filling_in, with_entries

_GOALS = 50


def best_goal(first: Solution) -> Rows:
    """A solution that numbers for the `?` clues single out, or else the kind's other clues.

    Where the search finds neither, it is the first.
    """
    puzzle = first.puzzle
    if rows := goal_by_filling_in(puzzle):
        return rows
    if puzzle.with_all_clues(first.rows) != puzzle:
        for rows in (x.rows for x in solutions(puzzle, _GOALS)):
            if rival_of(Solution(puzzle.with_all_clues(rows), rows)) is None:
                return rows
    return first.rows


def with_own_clues(goal: Solution, givens: Sequence[Cell]) -> Puzzle | None:
    """The puzzle made unique, where those given cells do that too; or None, if it lacks no clue."""
    puzzle, rows = goal.puzzle, goal.rows
    full, had = puzzle.with_all_clues(rows), set(puzzle.clues())
    new = [clue for clue in full.clues() if clue not in had]
    if not new or _without(full, new, puzzle).to_dict(bare=True) != puzzle.to_dict(bare=True):
        return None
    for cell in list(givens):
        fewer = [each for each in givens if each != cell]
        if rival_of(Solution(full.revealing(rows, fewer), rows)) is None:
            givens = fewer
    model = switchable_model(full := full.revealing(rows, givens))
    switches = {model.selectors[clue]: clue for clue in new if clue in model.selectors}
    with Search(model, PLAIN) as search:
        search.engine.add([(on,) for on in model.selectors.values() if on not in switches])
        search.engine.add([model.answer.blocking_clause(model.layout.grid(rows))])
        # Other clues are added only where a number for every `?` is not enough.
        blanks = blank_clues(puzzle)
        numbers = [on for on, clue in switches.items() if clue in blanks]
        others = _fewest(search, [on for on in switches if switches[on] not in blanks], numbers)
        needed = others + _fewest(search, numbers, others)
    return _without(full, set(new).difference(map(switches.get, needed)), puzzle)


def _fewest(search: Search, switches: list[int], kept: list[int]) -> list[int]:
    """Some of the switches, none of them spare, that leave no rival along with those `kept`."""
    *_, needed = switches, *shrink(search, switches, kept)
    return needed


def _without(full: Puzzle, clues: Collection[Clue], draft: Puzzle) -> Puzzle:
    """The puzzle without some clues. Where the draft has a `?` for one of them, that stays."""
    blanks = {clue: layer for clue, layer in blank_clues(draft).items() if clue in clues}
    return with_entries(full.without(clues), blanks, dict.fromkeys(blanks, UNKNOWN))


def lost_formats(puzzle: Puzzle, mended: Puzzle) -> list[str]:
    """The formats that hold the puzzle, and not its mend."""

    def holding(each: Puzzle) -> list[str]:
        found = []
        for name in formats.writable():
            with suppress(InputError):
                found += [name] if formats.dumps(each, name) else []
        return found

    if as_kind(puzzle).gives_cells():  # then each of its formats holds those
        return []
    kept = holding(mended)
    return [name for name in holding(puzzle.replace(grid=None)) if name not in kept]
