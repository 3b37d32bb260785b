from functools import cache

from hypothesis import strategies as st
from plain import cells_with, corner_pairs, meets_tallies, neighbours_in, pieces, shows_givens
from strategies import SIZES, free, tallied

from pencilsat import Snake


@cache
def is_snake(rows):
    snake = cells_with("#", rows)
    degrees = sorted(len(neighbours_in(snake, cell)) for cell in snake)
    is_path = degrees == [1, 1] + [2] * (len(snake) - 2) and len(pieces(snake)) == 1
    return is_path and all(
        len(neighbours_in(snake, a) & neighbours_in(snake, b)) == 1 for a, b in corner_pairs(snake)
    )


def snake_part(snake, cell):
    return "S" if len(neighbours_in(snake, cell)) == 1 else "#"


def obeys(puzzle, rows):
    is_long_enough = is_snake(rows) and puzzle.length in (None, len(cells_with("#", rows)))
    return is_long_enough and meets_tallies(puzzle, rows) and shows_givens(puzzle, rows, snake_part)


# ---- Samples

VARIATIONS = {"length": lambda height, width: {"length": max(3, height * width * 2 // 5)}}


def tiny(draw, variation):
    height, width = draw(st.sampled_from(SIZES))
    length = draw(st.integers(1, 2 + height * width // 2)) if variation else None
    return tallied(draw, Snake(rows=[None] * height, cols=[None] * width, length=length), "S")


BOARDS = [Snake(rows=[None, 0, 3, None, 3], cols=[None] * 3)]  # room for a ring beside the snake

WRONG = [
    (*free(Snake, ["###", ".#."]), "neighbours", (0, 1)),
    (*free(Snake, ["##.#"]), "neighbours", (0, 3)),
    (*free(Snake, ["##.##"]), "ends", (0, 4)),
    (*free(Snake, ["###", "#.#", ".##"]), "no touching", (2, 1)),
    (*free(Snake, ["##.##", "...##"]), "no touching", (0, 3)),
    (*free(Snake, ["###.#", "#.#.#", "###.."]), "connectivity", (0, 4)),
    (*free(Snake, ["###"], grid=["#??"]), "given cells", (0, 0)),
    (*free(Snake, ["###"], grid=["?S?"]), "given cells", (0, 1)),
    (*free(Snake, ["###"], length=2), "length", None),
    (Snake(rows=[3], cols=[None] * 3), ["##."], "tallies", (0, 2)),
]
