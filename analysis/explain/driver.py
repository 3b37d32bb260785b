"""Why a puzzle has no solution, what its solutions share, or which clues it could do without."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import chain

from ...core.clue import Figure
from ...core.guard import guarded, latest_of
from ...core.puzzle import Puzzle, Solution, check_puzzle
from ...planting.uniqueness import rival_of
from ...solvers.checks import checked
from ...solvers.driver import solutions
from ...solvers.entrance import PLAIN, open_search, switchable_model
from ...solvers.results import status_of
from ...solvers.search.loop import Search, shrink
from .explanation import Explanation, goal_of
from .mend import best_goal, with_own_clues
from .spare_clues import Sparing
from .unmet import unmet_rules

_MOST_CANDIDATES = 16  # symbols; with more, they are no help to a person


def explain(puzzle: Puzzle, timeout: float | None = None) -> Explanation:
    """Explain the puzzle's status. At the time limit, the explanation says that it is partial.

    Ctrl-C raises a `KeyboardInterrupt` whose `result` is the explanation so far.
    """
    check_puzzle(puzzle)
    explanations = guarded(_explanations(puzzle), timeout, puzzle)
    return latest_of(explanations, first=Explanation(puzzle, "unknown"))


def _explanations(puzzle: Puzzle) -> Generator[Explanation, None, None]:
    """Ever fuller explanations, each of which is true as it stands."""
    found: tuple[Solution, ...] = ()
    for solution in solutions(puzzle, limit=2):
        found += (solution,)
        yield Explanation(puzzle, status_of(len(found), complete=False), found)
    latest = Explanation(puzzle, status_of(len(found), complete=True), found)
    yield latest
    if latest.status == "multiple":  # the first is the one to mend towards
        goal = goal_of(puzzle) or best_goal(found[0])
        other = next(solution for solution in found if solution.rows != goal)
        latest = replace(latest, solutions=(Solution(puzzle, goal), other))
    steps = {"none": _conflict, "multiple": _ambiguity, "unique": _spare_clues}
    yield from steps[latest.status](latest)


def _conflict(found: Explanation) -> Iterator[Explanation]:
    clues = found.puzzle.clues()
    yield replace(found, conflict=tuple(clues))
    with Search(switchable_model(found.puzzle), PLAIN) as search:
        selectors = search.model.selectors
        owners = {selectors[clue]: clue for clue in clues if clue in selectors}
        yield replace(found, conflict=tuple(owners.values()))
        for part in shrink(search, list(owners)):
            found = replace(found, conflict=tuple(owners[selector] for selector in part))
            yield found
    if found.conflict == () or not owners:
        yield replace(found, conflict=(), rules=unmet_rules(found.puzzle))


def _ambiguity(found: Explanation) -> Iterator[Explanation]:
    puzzle, layout = found.puzzle, found.puzzle.answer_layout
    yield replace(found, forced=layout.blank)
    target, other = (layout.grid(solution.rows) for solution in found.solutions)
    with open_search(puzzle) as search:
        answer = search.model.answer
        grids = {symbol: search.model.showing(symbol).literals for symbol in set(target)}
        literals = [grids[symbol][i] for i, symbol in enumerate(target)]

        def differences(grid: str) -> set[int]:
            checked(puzzle, grid, search.config.solver)
            return {literal for literal, a, b in zip(literals, target, grid) if a != b}

        # A cell is forced if the opposite is impossible. Each solution met clears many suspects.
        rivals = [differences(other)]
        free, forced = set(rivals[0]), list(search.model.known or "?" * len(target))
        for i, literal in enumerate(literals):
            if literal not in free and forced[i] == "?":
                if (grid := search.find([-literal])) is None:
                    search.engine.add([(literal,)])
                    forced[i] = target[i]
                else:
                    rivals.append(differences(grid))
                    free |= rivals[-1]
            if (i + 1) % puzzle.width == 0 or i + 1 == len(literals):
                found = replace(found, forced=layout.rows("".join(forced)))
                yield found

        if layout.has_only_cells and 1 < len(layout.symbols) <= _MOST_CANDIDATES:
            yield (found := replace(found, candidates=_candidates(puzzle, search, forced)))

        # Give the cell that rules out most of the known rivals, until no rival can be found.
        search.engine.add([answer.blocking_clause(target)])
        given: list[int] = []
        while rivals:
            given.append(max(sorted(rivals[0]), key=lambda x: (sum(x in r for r in rivals), x > 0)))
            rivals = [rival for rival in rivals if given[-1] not in rival]
            if not rivals and (grid := search.find(list(given))) is not None:
                rivals = [differences(grid)]

        cell_of = {literal: layout.place(i) for i, literal in enumerate(literals)}
        for part in chain([given], shrink(search, given)):
            found = replace(found, givens=tuple(sorted(cell_of[literal] for literal in part)))
            yield found
    for fewer in _fewer_as_written(found):
        yield (found := fewer)
    if mend := with_own_clues(found.solutions[0], found.givens or ()):
        cells = tuple(cell for cell in found.givens or () if cell in mend.givens)
        yield replace(found, with_clues=mend.replace(grid=puzzle.grid), givens=cells)


def _candidates(puzzle: Puzzle, search: Search, forced: list[str]) -> tuple[tuple[str, ...], ...]:
    """Return, for each cell, the symbols that it holds in some solution."""
    layout = puzzle.answer_layout
    seen = [set(symbol) - {"?"} for symbol in forced]
    for index, at in enumerate(layout.places):
        for symbol, literal in search.model.literals_at(at).items() if forced[index] == "?" else ():
            if symbol in seen[index]:
                continue
            if (grid := search.find([literal])) is None:
                search.engine.add([(-literal,)])
                continue
            checked(puzzle, grid, search.config.solver)
            for own, held in zip(seen, grid):
                own.add(held)
    texts = iter("".join(sorted(own, key=layout.choices.index)) for own in seen)
    return tuple(tuple(next(texts) for _ in row) for row in puzzle.board.rows)


def _fewer_as_written(found: Explanation) -> Iterator[Explanation]:
    """A given can tell more than that it is filled, as a ship's end does, so fewer may do."""
    puzzle, rows = found.puzzle, found.solutions[0].rows
    if puzzle.spell(rows) != rows:
        for cell in found.givens or ():
            others = tuple(each for each in found.givens or () if each != cell)
            if rival_of(Solution(puzzle.revealing(rows, others), rows)) is None:
                yield (found := replace(found, givens=others))


def _spare_clues(found: Explanation) -> Iterator[Explanation]:
    puzzle, clues = found.puzzle, found.puzzle.clues()
    # Where all dots are given, say, the lack of one is a clue too.
    can_go = [x for x in clues if puzzle.is_optional(x) or not isinstance(x, Figure)]
    yield replace(found, removable=())
    model = switchable_model(puzzle)
    sparing = Sparing(model, clues, model.layout.grid(found.solutions[0].rows))
    for _ in chain([None], sparing.run()):
        yield replace(found, removable=tuple(clue for clue in can_go if clue in sparing.spare))
