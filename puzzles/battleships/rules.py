"""Battleships' own rules, with one variable for each place that a ship can lie in."""

from __future__ import annotations

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from ...core.clue import Violation
from ...core.geometry import EMPTY, FILLED, Rows, place
from ...core.puzzle import Puzzle
from ...core.words import cells_in_words
from ...encoder.constraints import Subject
from ...encoder.model import Model
from ...kind.rule import Rule
from ...kind.wording import Pattern, Phrase, Situation
from . import implied, wording
from .checking import fleet_differences, has_straight_fleet, touching_corners, touching_ships
from .places import Place, places, shot
from .polyominoes import Ship, in_words, standard_form
from .shapes import Berth, berths

if TYPE_CHECKING:
    from . import Battleships


class Shots(Rule):
    """A shot shows a part of a ship, and so something about its neighbours."""

    name, text = "shots", "a given cell shows water, or a part of a ship"

    def applies_to(self, puzzle: Puzzle) -> bool:
        return puzzle.grid is not None

    def state(self, puzzle: Puzzle, model: Model) -> None:
        for cell, part in puzzle.givens.items():
            model.require(self.name, shot(model.filled, cell, part), model.when("given", *cell))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for (r, c), part in puzzle.givens.items():
            is_a_part = part not in (EMPTY, FILLED)
            if is_a_part and rows[r][c] == FILLED and puzzle.symbol(rows, (r, c)) != part:
                yield puzzle.lost_given((r, c))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        return wording.about_shot(puzzle, situation.clue) if situation.clue else None


class ShipsApart(Rule):
    """No two ship cells meet at a corner. It follows that every group of them is straight."""

    name, text = "no touching", "ships never touch, not even at a corner"

    def applies_to(self, puzzle: Battleships) -> bool:
        return not puzzle.has_shapes

    def state(self, puzzle: Puzzle, model: Model) -> None:
        model.require(self.name, model.empty.diagonals())

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        return touching_corners(rows)

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        cells = [*situation.seen, *situation.found]
        so = f"no other ship may touch a corner of the one at {place(cells[0])}"
        return Phrase(f"two ships {{touch}} at {cells_in_words(cells)}", so, cells[:1])


class _TheFleet(Rule):
    """The board has the fleet's ships, and no other."""

    name, text = "fleet", "the board has the fleet's number of ships of each size and shape"
    parts = {
        "no other ships": "every ship cell belongs to a ship of the fleet",
        "totals": "the rows' tallies, the columns' and the fleet add up to the same",
    }
    text_covers_parts = True
    redundant = {
        "capacity": "a line with tally t holds at most t // n ships of length n or more",
        "line-flags": "count the fleet by lines, where a line has room for one ship of a length",
        "cover": "a ship cell belongs to some placement, even where the tallies imply it",
        "corners": "a ship of length n has 2(n + 1) of the grid's corners to itself",
    }
    routine = ("capacity",)
    rests_on = {"no other ships": (name,), "capacity": (), "cover": ()}

    def text_for(self, puzzle: Battleships) -> str:
        if puzzle.has_shapes:
            return (
                "the ships are those shown, turned or mirrored, and never touch, even at a corner"
            )
        return "the ships are those of the fleet, and each lies straight, across or down"

    @property
    def sentences(self) -> Mapping[str, str]:
        return {**super().sentences, "capacity": "the tally leaves no room for the longer ships"}

    def state(self, puzzle: Battleships, model: Model) -> None:
        model.answer.fixed_total = True
        self.state_ships(puzzle, model)

        # There is no other ship. That follows where the tallies add up to the fleet.
        totals = puzzle.tallies.totals(puzzle, model)
        if set(totals) - {sum(puzzle.sizes)}:
            model.contradict("totals")
        if not totals or puzzle.has_shapes or "cover" in model.redundant:
            _state_cover(model)

        if "corners" in model.redundant:
            implied.state_corners(puzzle, model)

    @abstractmethod
    def state_ships(self, puzzle: Battleships, model: Model) -> None:
        """Declare the "placements", and state how many of those of each ship are taken."""

    def phrase(self, puzzle: Battleships, situation: Situation) -> Phrase | None:
        return wording.about_fleet(puzzle, situation)

    def patterns(self, puzzle: Battleships, model: Model) -> Iterator[Pattern]:
        from .longest import longest_ship

        yield longest_ship(puzzle, model)


def _state_cover(model: Model) -> None:
    """Each ship cell lies in one of the placements."""
    covers = {cell: [-cell] for cell in model.filled.literals}
    for variable, placement in model.declared("placements").items():
        for cell in placement.cells:
            covers[cell].append(variable)
    model.require("no other ships", list(covers.values()))


class StraightFleet(_TheFleet):
    """The fleet, where each ship is given by its length. `ShipsApart` keeps them from touching."""

    def applies_to(self, puzzle: Battleships) -> bool:
        return not puzzle.has_shapes

    def state_ships(self, puzzle: Battleships, model: Model) -> None:
        flags = implied.LineFlags(puzzle, model)
        for length, number in sorted(Counter(puzzle.sizes).items(), reverse=True):
            options = places(puzzle, model, length)
            taken = model.declare("placements", options, partial(Place.in_words, ship=model.filled))
            model.define("placements", zip(taken, [option.needs for option in options]))
            counted = flags.counting(dict(zip(taken, options))) if flags.are_wanted else taken
            model.count(self.name, counted, number, number, subject=_ways_to_place(length))
        if "capacity" in model.redundant:
            implied.state_capacities(puzzle, model)

    def check(self, puzzle: Battleships, rows: Rows) -> Iterator[Violation]:
        # Ships that touch or bend have no lengths to compare, and break the other rule.
        if not has_straight_fleet(puzzle, rows) and not any(touching_corners(rows)):
            yield from fleet_differences(puzzle, rows)


class ShapedFleet(_TheFleet):
    """The fleet, where some ships have shapes. Each has water all round it, so none touch."""

    def applies_to(self, puzzle: Battleships) -> bool:
        return puzzle.has_shapes

    def state_ships(self, puzzle: Battleships, model: Model) -> None:
        for ship, number in Counter(map(standard_form, puzzle.fleet)).items():
            options = list(berths(puzzle, model, ship))
            taken = model.declare("placements", options, partial(Berth.in_words, ship=model.filled))
            model.define("placements", zip(taken, [option.needs for option in options]))
            model.count(self.name, taken, number, number, subject=_ways_to_place(ship))

    def check(self, puzzle: Battleships, rows: Rows) -> Iterator[Violation]:
        yield from touching_ships(rows)
        yield from fleet_differences(puzzle, rows)


def _ways_to_place(ship: Ship) -> Subject:
    return Subject(f"the ways to place a ship of {in_words(ship)}", "taken", ship)
