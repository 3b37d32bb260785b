"""Numbers for a draft's `?` clues that make it unique. A setter drafts a theme with such clues.

Each solution fills the `?` clues in one way. A filling that only one solution has is what is
wanted. So some solutions are listed, and those whose filling stands alone are tested. Where there
are too many to list, one `?` is given each of its likely numbers in turn, the rarest first, and the
search goes on in each of those drafts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from ...core.clue import Clue
from ...core.geometry import UNKNOWN, Rows
from ...core.puzzle import Puzzle, Solution
from ...errors import InputError
from ...kind.cell_layers import Numbers
from ...kind.registry import as_kind
from ...planting.uniqueness import PATIENCE, rival_of
from ...solvers.entrance import open_search
from ...solvers.search.loop import OutOfConflicts

#: For each `?` clue, its layer.
Blanks = Mapping[Clue, Numbers]

_DRAFTS = 60  # that are looked into
_LISTED, _TESTED = 40, 3  # solutions of one draft
_BEYOND = 4  # how far a number that is tried may pass those that were seen


def blank_clues(puzzle: Puzzle) -> dict[Clue, Numbers]:
    """The clues that the puzzle would have if each `?` were a number."""
    layers = [layer for layer in as_kind(puzzle).layers if isinstance(layer, Numbers)]
    return {
        Clue(layer.noun, *cell): layer
        for layer in layers
        for cell, entry in layer.entries(puzzle).items()
        if entry == UNKNOWN
    }


def with_entries(puzzle: Puzzle, blanks: Blanks, entries: Mapping[Clue, Any]) -> Puzzle:
    """The puzzle with these entries written in the places of some of the `blanks`."""
    for layer in dict.fromkeys(blanks.values()):
        own = {clue.cell: entry for clue, entry in entries.items() if blanks[clue] is layer}
        puzzle = layer.with_entries(puzzle, layer.entries(puzzle) | own)
    return puzzle


def goal_by_filling_in(puzzle: Puzzle) -> Rows | None:
    """A solution that is the only one once its numbers are in the `?` clues, if one is found."""
    if not blank_clues(puzzle):
        return None
    return next(filter(None, islice(_goals(puzzle), _DRAFTS)), None)


def _goals(draft: Puzzle) -> Iterator[Rows | None]:
    """For this draft, and then for each with more numbers: such a solution, or None."""
    blanks = blank_clues(draft)
    found, is_all = _some_solutions(draft)
    by_filling = defaultdict[tuple[Any, ...], list[Rows]](list)
    for rows in found:
        full = draft.with_all_clues(rows)
        filling = tuple(layer.entries(full).get(x.cell, UNKNOWN) for x, layer in blanks.items())
        by_filling[filling].append(rows)
    lone = (
        Solution(with_entries(draft, blanks, dict(zip(blanks, filling))), alike[0])
        for filling, alike in by_filling.items()
        if len(alike) == 1
    )
    yield next((each.rows for each in islice(lone, _TESTED) if _is_unique(each)), None)
    if is_all or not (found and blanks):
        return
    clue, layer = next(iter(blanks.items()))
    seen = Counter(filling[0] for filling, alike in by_filling.items() for _ in alike)
    for entry in _likely_entries(layer, seen):
        with suppress(InputError):  # a kind may refuse such a number
            yield from _goals(with_entries(draft, blanks, {clue: entry}))


def _some_solutions(draft: Puzzle) -> tuple[list[Rows], bool]:
    """A few solutions, and whether there is no other."""
    found: list[Rows] = []
    with open_search(draft) as search, suppress(OutOfConflicts):
        while len(found) < _LISTED:
            if (grid := search.find(conflicts=PATIENCE // 4)) is None:
                return found, True
            found.append(search.model.layout.rows(grid))
            search.engine.add([search.model.answer.blocking_clause(grid)])
    return found, False


def _is_unique(filled: Solution) -> bool:
    with suppress(OutOfConflicts):
        return not filled.puzzle.check(filled.rows) and rival_of(filled, PATIENCE) is None
    return False


def _likely_entries(layer: Numbers, seen: Counter[Any]) -> list[Any]:
    """The entries that were seen, and the numbers near those, the rarest first."""
    entries = [entry for entry in seen if entry != UNKNOWN]
    if numbers := [entry for entry in entries if isinstance(entry, int)]:
        least = max(layer.least, min(numbers) - _BEYOND)
        entries = list(range(least, min(layer.most, max(numbers) + _BEYOND) + 1))
    return sorted(entries, key=seen.__getitem__)
