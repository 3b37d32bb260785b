"""Rooms for a solution that is planted already."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product
from random import Random
from typing import Any

from ..core.geometry import DIGITS, Cell, Rows
from ..errors import OptionError
from ..kind.layers import table_of
from ..kind.making import Request

_MOST_TRIES = 200  # for each cell, at numbered rooms


def rooms_around(seeds: Sequence[Sequence[Cell]], each: int, request: Request) -> Any:
    """Return a table of rooms that have so many of the seeds `each`, or None if this try fails.

    Each seed grows at a pace of its own until the board is full, and then neighbours are joined.
    """
    board, random = request.board, request.random
    labels = {cell: label for label, seed in enumerate(seeds) for cell in seed}
    paces = [random.random() ** 2 + 0.03 for _ in seeds]
    front = [(x, labels[cell]) for cell in labels for x in board.neighbours(cell)]
    while front := [(x, label) for x, label in front if x not in labels]:
        ((cell, label),) = random.choices(front, [paces[label] for _, label in front])
        labels[cell] = label
        front += [(x, label) for x in board.neighbours(cell)]
    near: dict[int, set[int]] = {label: set() for label in range(len(seeds))}
    for cell, label in labels.items():
        near[label] |= {labels[x] for x in board.neighbours(cell)} - {label}
    rooms = _grouped(near, each, random)
    if not rooms:
        return None
    return table_of({x: rooms[label] for x, label in labels.items()}, board.height, board.width)


def _grouped(near: Mapping[int, set[int]], each: int, random: Random) -> dict[int, int] | None:
    """Part a graph into connected groups of one size, and return the group of each node.

    The node with the fewest free neighbours is taken first. Return None where that gets stuck.
    """
    free, groups = set(near), dict[int, int]()
    while free:
        choices, group = set(free), list[int]()
        while len(group) < each:
            if not choices:
                return None
            group.append(min(sorted(choices), key=lambda x: len(near[x] & free) + random.random()))
            free.remove(group[-1])
            choices = {x for member in group for x in near[member]} & free
        groups |= dict.fromkeys(group, group[0])
    return groups


def random_dominoes(request: Request) -> list[tuple[Cell, ...]]:
    """Return dominoes that cover the board. Where its area is odd, one cell is left on its own.

    They are laid along a path that winds through the rows, and pairs of them are then turned.
    """
    board, random = request.board, request.random
    path = [cell for r, row in enumerate(board.rows) for cell in (row[::-1] if r % 2 else row)]
    partner = {path[-1]: path[-1]}
    for a, b in zip(path[::2], path[1::2]):
        partner[a], partner[b] = b, a
    for r, c in random.choices(board.cells, k=30 * len(board.cells)):
        a, b, d = (r, c), *random.sample([(r, c + 1), (r + 1, c)], 2)
        far = r + 1, c + 1
        if partner[a] == b and partner.get(d) == far:
            partner |= {a: d, d: a, b: far, far: b}
    return sorted({tuple(sorted({*pair})) for pair in partner.items()})


def numbered_rooms(
    request: Request, sizes: Sequence[int], clashes: Callable[[Cell, int], Iterable[Cell]]
) -> tuple[Any, Rows]:
    """Return a table of rooms, and rows in which each room has the digits from 1 to its size.

    No digit stands again in `clashes(cell, digit)`. Room after room is laid, of one of the `sizes`
    or else smaller. Where a cell can neither begin a room nor join one, those near it are undone.
    """
    board, random = request.board, request.random
    digits, room_of = dict[Cell, int](), dict[Cell, list[Cell]]()

    def fits(cell: Cell, digit: int, room: list[Cell]) -> bool:
        return all(digits.get(x) != digit or x in room for x in clashes(cell, digit))

    def lay(room: list[Cell]) -> bool:
        """Give a room its digits, if some order of them fits."""
        open_to = [[x for x in room if fits(x, i, room)] for i in range(1, len(room) + 1)]
        orders = [order for order in product(*open_to) if len(set(order)) == len(room)]
        if orders:
            digits.update({cell: i for i, cell in enumerate(random.choice(orders), 1)})
            room_of.update(dict.fromkeys(room, room))
        return bool(orders)

    def grown(cell: Cell, size: int) -> list[Cell]:
        room = [cell]
        while len(room) < size:
            beside = [x for own in room for x in board.neighbours(own)]
            if not (free := [x for x in beside if x not in digits and x not in room]):
                break
            room.append(min(free, key=lambda x: x[0] + 3 * random.random()))
        return room

    for _ in range(_MOST_TRIES * len(board.cells)):
        cell = next((x for x in board.cells if x not in digits), None)
        if cell is None:
            labels = {x: str(room[0]) for x, room in room_of.items()}
            rows = tuple("".join(DIGITS[digits[x] - 1] for x in row) for row in board.rows)
            return table_of(labels, board.height, board.width), rows
        size = random.choice(sizes)
        if any(lay(grown(cell, n)) for n in range(size, 0, -1) for _ in range(3)):
            continue
        hosts = [room_of[x] for x in board.neighbours(cell) if x in room_of]
        if not any(lay([*room, cell]) for room in hosts if len(room) < max(sizes)):
            reach = random.choice((1, 1, 1, 2, 3))
            near = [x for x in room_of if abs(x[0] - cell[0]) + abs(x[1] - cell[1]) <= reach]
            for member in {member for x in near for member in room_of[x]}:
                del digits[member], room_of[member]
    raise OptionError(f"no rooms were found for a board of {board.height}x{board.width}")
