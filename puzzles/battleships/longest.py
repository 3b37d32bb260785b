"""The pattern that a person looks for first: where the longest ship can still lie."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from ...core.geometry import AXES
from ...core.puzzle import Clue
from ...encoder.constraints import Count
from ...encoder.model import Model
from ...rules.patterns import agreed
from ...rules.wording import Insight, Pattern
from .puzzle import Battleships


def longest_ship(puzzle: Battleships, model: Model) -> list[Pattern]:
    """The pattern, over the fleet's counts of placements."""
    places, fleet = model.declared("placements"), []
    for index, (subject, _) in model.subjects.items():
        if isinstance(count := model.constraints[index], Count) and count.rule == "fleet":
            size = len(places[count.literals[0]].cells) if count.literals else 0
            fleet.append((-size, subject.partition(" a ship ")[2], count))
    return [Pattern("fleet", partial(_find, puzzle, model, sorted(fleet, key=lambda x: x[:2])))]


def _find(
    puzzle: Battleships, model: Model, fleet: list[tuple[int, str, Count]], true: set[int]
) -> Iterator[Insight]:
    missing = [x for x in fleet if len(true.intersection(x[2].literals)) < x[2].high]
    for _, kind, count in missing[:1]:
        places = model.declared("placements")
        unplaced = [x for x in count.literals if x not in true]
        overfull = {
            -x: line
            for x in unplaced
            if -x not in true and (line := _overfull(puzzle, model, places[x].cells, true))
        }
        ways = [(x, *places[x].needs) for x in unplaced]
        article = (
            "the" if count.high == 1 else "a" if true.isdisjoint(count.literals) else "another"
        )
        for found in agreed(ways, f"{article} ship {kind}", "lie", (), true | overfull.keys()):
            lines = [overfull[x] for x in found.premises if x in overfull]
            premises = [x for x in found.premises if x not in overfull]
            premises += [cell for _, cells in lines for cell in cells]
            uses = [("fleet", None), *(("tallies", clue) for clue, _ in lines)]
            phrase = found.phrase._replace(reason=as_reason(puzzle, fleet_in_words(count, kind)))
            yield Insight(premises, found.literals, phrase, min(found.effort, 3) + 1, uses)


def _overfull(
    puzzle: Battleships, model: Model, cells: Sequence[int], true: set[int]
) -> tuple[Clue, set[int]] | None:
    """A line whose tally these cells would exceed, and the ship cells that it has already."""
    for axis, tallies in enumerate((puzzle.rows, puzzle.cols)):
        for index, own in Counter(model.position(cell)[axis] for cell in cells).items():
            others = true.intersection(model.line(AXES[axis], index)).difference(cells)
            if (tally := tallies[index]) is not None and own + len(others) > tally:
                return Clue.of_line(AXES[axis], index), others
    return None


def fleet_in_words(count: Count, kind: str) -> str:
    """As in "the fleet's 2 ships of length 3"."""
    return f"the fleet's {f'{count.high} ships' if count.high > 1 else 'ship'} {kind}"


def as_reason(puzzle: Battleships, ships: str) -> str:
    """A fleet with shapes has no rule against touching: that is a part of each ship's place."""
    return ships + ", with water all round" * puzzle.has_shapes
