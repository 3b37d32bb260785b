"""Which marks of a half-solved grid are wrong."""

from collections.abc import Sequence

from ...core.geometry import UNKNOWN
from ...core.puzzle import Puzzle
from ...solvers.checks import checked
from ...solvers.driver import solutions
from ...solvers.entrance import open_search


def two_solutions(puzzle: Puzzle) -> list[str]:
    """Two solutions as grids, or all if there are fewer."""
    found = solutions(puzzle, 2)
    return [puzzle.answer_layout.grid(each.rows) for each in found]


def is_right_so_far(puzzle: Puzzle, rows: Sequence[str]) -> bool | None:
    """Whether some solution has all the marks of a half-solved grid; None if there is none."""
    found = two_solutions(puzzle)
    marks = puzzle.answer_layout.grid(rows)
    return not sort_marks(puzzle, marks, found)[0] if found else None


def sort_marks(puzzle: Puzzle, marks: str, found: Sequence[str]) -> tuple[list[int], str]:
    """The indices of the wrong marks, and a solution that has all the others.

    `found` is `two_solutions`. A mark is wrong if no solution has it. Of marks that are
    each possible but do not go together, the later ones in reading order count as wrong.
    """

    def differences(grid: str) -> list[int]:
        return [
            i for i, (mark, symbol) in enumerate(zip(marks, grid)) if mark not in (UNKNOWN, symbol)
        ]

    best = min(found, key=lambda grid: len(differences(grid)))
    if len(found) == 1 or not differences(best):
        return differences(best), best
    with open_search(puzzle) as search:
        showing = {symbol: search.model.showing(symbol).literals for symbol in {*marks} - {UNKNOWN}}
        literals = {i: showing[mark][i] for i, mark in enumerate(marks) if mark != UNKNOWN}
        if grid := search.find(list(literals.values())):
            best = grid
        else:
            kept: list[int] = []
            for index, literal in literals.items():
                if best[index] != marks[index]:
                    best = search.find([*kept, literal]) or best
                kept += [literal] if best[index] == marks[index] else []
    checked(puzzle, best, search.config.solver)
    return differences(best), best
