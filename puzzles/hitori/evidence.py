"""What shows that a table of numbers, which states no kind, is a Hitori and nothing else."""

from collections import Counter
from typing import Any

from ...core.checking import pieces


def doubt_of(puzzle: Any) -> str | None:
    """Return why a grid may be something else, or None if it is plainly a Hitori.

    A Hitori is full. It has about as many different numbers as its side, each about equally often,
    and some repeat in a line, but they do not lie together as the labels of rooms do.
    """
    height, width, numbers = puzzle.height, puzzle.width, puzzle.numbers
    counts = Counter(number for row in numbers for number in row)
    side = max(height, width)
    if None in counts:
        return "it has blank cells"
    if min(height, width) == 1 or (width == 2 and height > 4):
        return "it is a list of numbers or of pairs"
    if 0 in counts and (
        min(len(counts) - 1, height, width) < 4
        or counts[0] > 2 * side
        or (counts[0] == max(counts.values()) and max(counts) > side)
        or len(counts) - 1 == counts.total() - counts[0]
        or counts[0] == max(counts.values()) > 1.5 * side
    ):
        return "it has zeros, which may be blanks"
    if 2 * len(counts) < min(height, width):
        return "it has few different numbers, like a picture"
    large = sum(count for number, count in counts.items() if number > max(side, 9))
    if 2 * large > counts.total() and len(counts) > min(3 * side, 0.75 * counts.total()):
        return "its numbers are large, like a table of data"
    if all(len(set(line)) == len(line) for line in (*numbers, *zip(*numbers))):
        return "no number repeats in a line"
    if abs(height - width) == 1 and set(counts.values()) == {side}:
        return "each number occurs equally often, as in a set of dominoes"
    if height * width > 10_000:  # rooms on so large a board would have had large labels
        return None

    def alike(cell: tuple[int, int]) -> list[tuple[int, int]]:
        own = numbers[cell[0]][cell[1]]
        return [(r, c) for r, c in puzzle.board.neighbours(cell) if numbers[r][c] == own]

    rooms = len(pieces(puzzle.board.cells, alike))
    if rooms == len(counts) or (2 * rooms < height * width and side > 3):
        return "its numbers lie together, like the labels of rooms"
    return None
