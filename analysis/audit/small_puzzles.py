"""Small seeded puzzles on which an encoding is likely to go wrong. It knows no kind.

A generator gives well-behaved puzzles. Dropping clues gives many solutions; mixing two puzzles'
clues, or giving a cell at random, often gives none.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from random import Random
from typing import Any

from ...core.geometry import EMPTY, FILLED
from ...core.puzzle import Puzzle, Solution
from ...errors import InputError, OptionError
from ...kind.making import Request
from ...kind.registry import KINDS

_SIZES = [*product(range(1, 6), repeat=2), (1, 7), (7, 1), (2, 7), (7, 2), (6, 6)]
_BOARDS_OF_A_SIZE = 5
# Room for a snake and a stray ring. A larger bare board has too many solutions for a quick test.
_MOST_CELLS_WITHOUT_CLUES = 15


def small_puzzles(kind: str, seed: int) -> list[Puzzle]:
    """Different puzzles of a kind: the fewest cells first, and of those the fewest clues."""
    random = Random(f"audit {kind} {seed}")
    sizes = KINDS[kind].small_sizes or _SIZES
    by_size = [list(_planted(kind, Request(h, w, random))) for h, w in sizes]
    # Symbols that no such board shows, as a corner among straight ships, are never given.
    spelled = (board.puzzle.spell(board.rows) for boards in by_size for board in boards)
    usual = {symbol for rows in spelled for row in rows for symbol in row} | {FILLED, EMPTY}
    puzzles = [
        puzzle
        for boards in by_size
        for board in boards
        for puzzle in _variations(board, random.choice(boards).puzzle, usual, random)
    ]
    return sorted(dict.fromkeys(puzzles), key=lambda p: (p.height * p.width, len(p.clues())))


def _planted(kind: str, request: Request) -> Iterator[Solution]:
    for _ in range(_BOARDS_OF_A_SIZE):
        options = KINDS[kind].small_options(request)
        with suppress(OptionError, InputError):  # the kind has no such puzzle of this size
            yield KINDS[kind].plant(request, **options)


def _variations(
    board: Solution, other: Puzzle, usual: set[str], random: Random
) -> Iterator[Puzzle]:
    puzzle = board.puzzle.replace(name=None, expect=None)
    layout = puzzle.answer_layout
    cells = list(layout.places)
    optional = list(filter(puzzle.is_optional, puzzle.clues()))
    loose = puzzle.without(random.sample(optional, min(len(optional) // 2, 6)))
    yield from (puzzle, puzzle.replace(grid=None), loose)
    yield loose.revealing(board.rows, random.sample(cells, min(len(cells), 2)))
    if puzzle.height * puzzle.width <= _MOST_CELLS_WITHOUT_CLUES:
        yield (loose := puzzle.without(optional))

    if not optional:  # with no clue, one cell alone seldom goes against anything
        loose = loose.revealing(board.rows, cells[::2])
    grid, (r, c) = list(map(list, loose.given_rows)), random.choice(cells)
    grid[r][c] = random.choice([symbol for symbol in puzzle.symbol_names if symbol in usual])
    with suppress(InputError):  # a kind may refuse clues that do not go together
        yield loose.replace(grid=list(map("".join, grid)))
    with suppress(InputError):
        ours, theirs = puzzle.to_dict(bare=True), other.to_dict(bare=True)
        yield puzzle.from_dict({key: _mixed(ours[key], theirs.get(key), random) for key in ours})


def _mixed(ours: Any, theirs: Any, random: Random) -> Any:
    """A list with each entry from either, where both are lists of one length."""
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        return [random.choice(pair) for pair in zip(ours, theirs)]
    return ours
