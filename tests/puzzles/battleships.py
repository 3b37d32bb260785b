from functools import cache
from itertools import product

from hypothesis import strategies as st
from plain import cells_with, corner_pairs, meets_tallies, pieces, shows_givens
from strategies import SIZES, free, tallied

from pencilsat import Battleships


def outline_of(cells):
    """The same for a ship however it is moved, turned and mirrored."""
    forms = []
    for a, b in product((1, -1), repeat=2):
        for moved in ([(a * r, b * c) for r, c in cells], [(a * c, b * r) for r, c in cells]):
            top, left = map(min, zip(*moved))
            forms.append(sorted((r - top, c - left) for r, c in moved))
    return tuple(min(forms))


@cache
def fleet_in(rows):
    """The ships' outlines, or None if two of them touch."""
    ships = pieces(cells := cells_with("#", rows))
    if all(any({a, b} <= ship for ship in ships) for a, b in corner_pairs(cells)):
        return sorted(map(outline_of, ships))


@cache
def outlines_of(fleet):
    drawn = (["#" * ship] if isinstance(ship, int) else ship for ship in fleet)
    return sorted(outline_of(cells_with("#", rows)) for rows in drawn)


PARTS = {
    "": "c",
    "S": "t",
    "N": "b",
    "E": "l",
    "W": "r",
    "SE": "F",
    "SW": "7",
    "NE": "L",
    "NW": "J",
}


def ship_part(ships, cell):
    r, c = cell
    sides = {"N": (r - 1, c), "S": (r + 1, c), "E": (r, c + 1), "W": (r, c - 1)}
    return "#" + PARTS.get("".join(side for side in sides if sides[side] in ships), "m")


def obeys(puzzle, rows):
    has_fleet = fleet_in(rows) == outlines_of(puzzle.fleet)
    return has_fleet and meets_tallies(puzzle, rows) and shows_givens(puzzle, rows, ship_part)


# ---- Samples

BENT = ("##", "#.")
SHIPS = [1, 2, BENT, (".#", "##"), ("##", "##"), ("###", ".#."), ("##.", ".##"), ("#", "#")]
VARIATIONS = {"shapes": {"fleet": [BENT]}}


def tiny(draw, variation):
    height, width = draw(st.sampled_from(SIZES))
    if variation:
        bent = draw(st.sampled_from(SHIPS[2:]))
        fleet = [bent, *draw(st.lists(st.sampled_from(SHIPS), max_size=1))]
    else:
        fleet = draw(st.lists(st.sampled_from([1, 1, 2, 2, 3, 4]), max_size=3))
    return tallied(draw, Battleships(fleet=fleet, rows=[None] * height, cols=[None] * width))


# A tally alone leaves no room for the ship, or room in only one place.
BOARDS = [
    Battleships(fleet=[3], rows=[2], cols=[None] * 3),
    Battleships(fleet=[3], rows=[0, None], cols=[None] * 3),
    Battleships(fleet=[BENT], rows=[0, None], cols=[None] * 2),
    Battleships(fleet=[("##", "##")], rows=[None] * 2, cols=[0, None, None]),
]

WRONG = [
    (*free(Battleships, ["#.", ".#"], fleet=[1, 1]), "no touching", (1, 1)),
    (*free(Battleships, ["##", "#."], fleet=[3]), "no touching", (1, 0)),
    (*free(Battleships, ["##.##"], fleet=[3, 1]), "fleet", (0, 3)),
    (*free(Battleships, ["##"], fleet=[2], grid=["m?"]), "given cells", (0, 0)),
    (*free(Battleships, ["##"], fleet=[2], grid=["r?"]), "given cells", (0, 0)),
    (*free(Battleships, ["##.", "#..", ".#."], fleet=[BENT, 1]), "no touching", (2, 1)),
    (*free(Battleships, ["###"], fleet=[BENT]), "fleet", (0, 2)),
    (*free(Battleships, ["##", "#."], fleet=[BENT], grid=["7?", "??"]), "given cells", (0, 0)),
    (Battleships(fleet=[1], rows=[None], cols=[0, None]), ["#."], "tallies", (0, 0)),
]
