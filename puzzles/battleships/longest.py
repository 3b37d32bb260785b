"""The pattern that a person looks for first: where the longest ship can still lie."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from ...core.clue import Clue
from ...core.geometry import AXES
from ...encoder.constraints import Count
from ...encoder.model import Model
from ...kind.patterns import agreed
from ...kind.wording import Insight, Pattern
from . import Battleships
from .polyominoes import Ship, in_words, size_of
from .wording import as_reason, fleet_in_words


def longest_ship(puzzle: Battleships, model: Model) -> Pattern:
    """Return the pattern, which looks through the fleet's counts of placements."""
    counts = [x for x in model.constraints if isinstance(x, Count) and x.rule == "fleet"]
    ships = [(count.subject.about, count) for count in counts if count.subject]
    ships.sort(key=lambda each: (-size_of(each[0]), in_words(each[0])))
    return Pattern("fleet", partial(_find, puzzle, model, ships))


def _find(
    puzzle: Battleships, model: Model, ships: list[tuple[Ship, Count]], true: set[int]
) -> Iterator[Insight]:
    """Yield what all the places agree on that the largest missing ship can still take."""
    missing = [
        (x, count) for x, count in ships if len(true.intersection(count.literals)) < count.high
    ]
    for ship, count in missing[:1]:
        sort = f"of {in_words(ship)}"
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
        for found in agreed(ways, f"{article} ship {sort}", "lie", (), true | overfull.keys()):
            lines = [overfull[x] for x in found.premises if x in overfull]
            premises = [x for x in found.premises if x not in overfull]
            premises += [cell for _, cells in lines for cell in cells]
            uses = [("fleet", None), *(("tallies", clue) for clue, _ in lines)]
            phrase = found.phrase._replace(reason=as_reason(puzzle, fleet_in_words(count, sort)))
            yield Insight(premises, found.literals, phrase, min(found.effort, 3) + 1, uses)


def _overfull(
    puzzle: Battleships, model: Model, cells: Sequence[int], true: set[int]
) -> tuple[Clue, set[int]] | None:
    """A line whose tally these cells would exceed, and the ship cells that it has already."""
    for axis, tallies in enumerate((puzzle.rows, puzzle.cols)):
        for index, own in Counter(model.filled.position(cell)[axis] for cell in cells).items():
            others = true.intersection(model.filled.line(AXES[axis], index)).difference(cells)
            if (tally := tallies[index]) is not None and own + len(others) > tally:
                return Clue.of_line(AXES[axis], index), others
    return None
