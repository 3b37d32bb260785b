"""Battleships' rules in a solver's words."""

from ...core.geometry import place
from ...encoder.constraints import Count
from ...rules.wording import Phrase, Situation, Wording, cells_in_words
from .longest import as_reason, fleet_in_words, longest_ship
from .puzzle import Battleships

_RULES = {
    "no touching": "ships never touch, not even at a corner",
    "fleet": "the fleet's number of ships of each size and shape",
    "capacity": "the tally leaves no room for the longer ships",
    "totals": "the rows' tallies, the columns' and the fleet add up to the same",
    "no other ships": "every ship cell belongs to a ship of the fleet",
}
_WAYS = {"t": "downwards", "b": "upwards", "l": "to the right", "r": "to the left"}
_WAYS |= {"F": "right and down", "7": "left and down", "L": "right and up", "J": "left and up"}
_SHOWS = {part: f"goes on {way}, and has water on its other sides" for part, way in _WAYS.items()}
_SHOWS |= {"c": "has water all round", "m": "has ship on two opposite sides"}


def _phrase(puzzle: Battleships, situation: Situation) -> Phrase | None:
    rule, clue, cells = situation.rule, situation.clue, [*situation.seen, *situation.found]
    if rule == "shots" and clue:
        shot = puzzle.describe(clue)
        broken = f"{shot} {{has}} no room for the ship that it shows"
        return Phrase(broken, f"{shot} {_SHOWS[puzzle.givens[clue.cell]]}", [clue.cell])
    if rule == "no touching":
        so = f"no other ship may touch a corner of the one at {place(cells[0])}"
        return Phrase(f"two ships {{touch}} at {cells_in_words(cells)}", so, cells[:1])
    if rule == "totals":
        sides = {"rows": puzzle.rows, "columns": puzzle.cols}
        totals = {key: sum(filter(None, x)) for key, x in sides.items() if None not in x}
        side, total = next(each for each in totals.items() if each[1] != sum(puzzle.sizes))
        return Phrase(
            f"the {side}' tallies add up to {total}, but the fleet to {sum(puzzle.sizes)}"
        )
    if rule == "no other ships":
        return _covering(situation)
    if rule == "capacity" and clue:
        ship = situation.subject.partition(" for a ")[2]
        more = "another" if situation.premises else "a"
        so = f"{puzzle.describe(clue)} leaves no room along it for {more} {ship}"
        return Phrase(f"{puzzle.describe(clue)} {{is}} exceeded", None if situation.found else so)
    return _fleet(puzzle, situation) if rule == "fleet" else None


def _covering(situation: Situation) -> Phrase:
    cell = next(iter({**situation.seen, **situation.found}))
    so = "only one of the fleet's ships can lie {at cell}, and in only one way"
    broken = "none of the fleet's ships {can} lie {at cell}"
    return Phrase(broken, so if situation.seen else None, [cell])


def _fleet(puzzle: Battleships, situation: Situation) -> Phrase:
    count, kind = situation.constraint, situation.subject.partition(" a ship ")[2]
    assert isinstance(count, Count)
    ships, verb = fleet_in_words(count, kind), "are" if count.high > 1 else "is"
    reason = as_reason(puzzle, ships)
    if situation.is_full:  # a cell that this settles would otherwise finish another such ship
        so = None if situation.found else f"{ships} {verb} found, and there can be no other"
        return Phrase(f"there {{are}} too many ships {kind}", so, reason=reason)
    so = f"there is only just room for {ships}"
    return Phrase(f"there {{is}} no room for {ships}", so, reason=reason)


_SHEET = (
    "Place the fleet so that no two ships touch, even at a corner. A tally counts its line's ship "
    "cells, and a shot shows water or a part of a ship."
)
WORDING = Wording(
    _phrase,
    "ship",
    "water",
    _RULES,
    patterns=("capacity", "cover"),
    routine=("capacity",),
    sheet=_SHEET,
    rests_on={"no other ships": ["fleet"]},
    insights=longest_ship,
)
