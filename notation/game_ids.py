"""The codes inside the game IDs of Simon Tatham's collection. An ID is `parameters:description`."""

import re
from itertools import product
from string import ascii_lowercase

from ..errors import InputError, quoted
from .codes import in_rows
from .numbers import side as checked_side


def runs_of_blanks(
    text: str, height: int, width: int, entry: str = r"\d{1,9}"
) -> list[list[int | str | None]]:
    """A table in which a small letter is a run of blanks, from `a` for one."""
    size = checked_side(height, "row", None) * checked_side(width, "column", None)
    cells: list[int | str | None] = []
    if stray := re.sub(f"{entry}|[a-z_]", "", text):
        raise InputError(f"unknown symbol {stray[0]!r} in the game ID")
    for code in re.findall(f"{entry}|[a-z]", text[: 10 * size]):
        cells += [None] * (int(code, 36) - 9) if code.islower() else [_entry(code)]
    if len(cells) != size:
        raise InputError(f"expected {size} cells, found {len(cells)}")
    return in_rows(cells, height, width)


def _entry(code: str) -> int | str:
    return int(code) if code.isdigit() else code


def marks_after_gaps(text: str, height: int, width: int, first: str) -> list[list[str | None]]:
    """A table in which a letter is a gap and a mark, from `first` for no gap. `z` has no mark."""
    size = checked_side(height, "row", None) * checked_side(width, "column", None)
    gaps, cells = (first + ascii_lowercase.removeprefix(first)), list[str | None]()
    for code in text[: size + 2]:
        if (gap := gaps.find(code.lower())) < 0:
            raise InputError(f"unknown symbol {code!r} in the game ID")
        cells += [None] * 25 if code in "zZ" else [*[None] * gap, code]
    if len(cells) != size + 1:  # one more marks the end
        raise InputError(f"expected {size} cells, found {len(cells) - 1}")
    return in_rows(cells, height, width)


def size_in(parameters: str, rest: str = "") -> tuple[int, int]:
    """The height and the width in a game's parameters, which end as `rest` allows."""
    if not (match := re.fullmatch(rf"(\d+)x(\d+)(?:{rest})(?:d\w)?", parameters)):
        raise InputError(f"this game has no parameters {quoted(parameters)}")
    return int(match[2]), int(match[1])


def _openings_and_wall(code: str) -> str:
    if code == "_":
        return "|"
    openings = "." * (int(code, 36) - 9)
    return openings if code == "z" else openings + "|"


def rooms_between(text: str, side: int) -> list[list[int]]:
    """Rooms, from the walls between cells: first along each row, and then down each column.

    `_` is a wall, `a` to `y` are so many openings and a wall, and `z` is 26 openings.
    """
    if not re.fullmatch("[a-z_]+", text) or len(text) > 2 * side**2:
        raise InputError(f"expected the walls of a game ID, not {quoted(text)}")
    walls = "".join(map(_openings_and_wall, text))
    pairs = [(r * side + c, r * side + c + 1) for r, c in product(range(side), range(side - 1))]
    pairs += [(r * side + c, (r + 1) * side + c) for c, r in product(range(side), range(side - 1))]
    if len(walls) != len(pairs) + 1:  # one more marks the end
        raise InputError(f"expected {len(pairs)} places for walls, found {len(walls) - 1}")
    rooms = list(range(side**2))
    for (a, b), wall in zip(pairs, walls):
        rooms = [rooms[a] if wall == "." and room == rooms[b] else room for room in rooms]
    return [rooms[r * side : (r + 1) * side] for r in range(side)]
