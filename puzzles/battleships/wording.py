"""Battleships' steps in a solver's words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.clue import Clue
from ...core.puzzle import Puzzle
from ...encoder.constraints import Count
from ...kind.wording import Phrase, Situation
from .polyominoes import in_words

if TYPE_CHECKING:
    from . import Battleships

_WAYS = {"t": "downwards", "b": "upwards", "l": "to the right", "r": "to the left"}
_WAYS |= {"F": "right and down", "7": "left and down", "L": "right and up", "J": "left and up"}
_SHOWS = {part: f"goes on {way}, and has water on its other sides" for part, way in _WAYS.items()}
_SHOWS |= {"c": "has water all round", "m": "has ship on two opposite sides"}


def about_shot(puzzle: Puzzle, clue: Clue) -> Phrase:
    """Return the words for what a shot says of its neighbours."""
    shot = puzzle.describe(clue)
    broken = f"{shot} {{has}} no room for the ship that it shows"
    return Phrase(broken, f"{shot} {_SHOWS[puzzle.givens[clue.cell]]}", [clue.cell])


def about_fleet(puzzle: Battleships, situation: Situation) -> Phrase | None:
    """Return the words for any of the constraints that the fleet's rule states."""
    rule, clue = situation.rule, situation.clue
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
        ship = f"ship of length {situation.about} or more"
        more = "another" if situation.premises else "a"
        so = f"{puzzle.describe(clue)} leaves no room along it for {more} {ship}"
        return Phrase(f"{puzzle.describe(clue)} {{is}} exceeded", None if situation.found else so)
    return _counting(puzzle, situation) if rule == "fleet" else None


def _covering(situation: Situation) -> Phrase:
    cell = next(iter({**situation.seen, **situation.found}))
    so = "only one of the fleet's ships can lie {at cell}, and in only one way"
    broken = "none of the fleet's ships {can} lie {at cell}"
    return Phrase(broken, so if situation.seen else None, [cell])


def _counting(puzzle: Battleships, situation: Situation) -> Phrase:
    count, sort = situation.constraint, f"of {in_words(situation.about)}"
    assert isinstance(count, Count)
    ships, verb = fleet_in_words(count, sort), "are" if count.high > 1 else "is"
    reason = as_reason(puzzle, ships)
    if situation.is_full:  # a cell that this settles would otherwise finish another such ship
        so = None if situation.found else f"{ships} {verb} found, and there can be no other"
        return Phrase(f"there {{are}} too many ships {sort}", so, reason=reason)
    so = f"there is only just room for {ships}"
    return Phrase(f"there {{is}} no room for {ships}", so, reason=reason)


def fleet_in_words(count: Count, sort: str) -> str:
    """Return the ships that a count is about, as in "the fleet's 2 ships of length 3"."""
    return (
        f"the fleet's {count.high} ships {sort}" if count.high > 1 else f"the fleet's ship {sort}"
    )


def as_reason(puzzle: Battleships, ships: str) -> str:
    """A fleet with shapes has no rule against touching: that is a part of each ship's place."""
    return f"{ships}, with water all round" if puzzle.has_shapes else ships
