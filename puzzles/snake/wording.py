"""Snake's rules in a solver's words."""

from ...core.geometry import FILLED, Cell, place
from ...encoder.constraints import Count
from ...rules.wording import Phrase, Situation, Wording, cells_in_words
from .puzzle import Snake

_RULES = {
    "neighbours": "an end has one snake neighbour, and any other snake cell has two",
    "no touching": "the snake never touches itself, not even at a corner",
    "connectivity": "the snake is in one piece",
    "bends": "the snake never forks",
    "two ends": "the snake has two ends",
    "length": "the tallies add up to the snake's length",
}


def _phrase(puzzle: Snake, situation: Situation) -> Phrase | None:
    rule, cells = situation.rule, {**situation.seen, **situation.found}
    if rule == "neighbours":
        return _neighbours(situation)
    if rule == "no touching":
        return _touching(situation)
    if rule == "bends":
        # Of the four cells, it is the one that has two of the others beside it.
        centre = max(cells, key=lambda x: sum(_distance(x, y) == 1 for y in cells))
        return Phrase("the snake {has} a fork {at cell}", cells=[centre])
    if rule == "two ends" and isinstance(situation.constraint, Count):
        if situation.is_full:
            return Phrase("the snake {has} more than two ends", "both ends are found")
        return Phrase("the snake {has} fewer than two ends", "the snake needs two ends")
    if rule == "length" and not situation.clue:
        return Phrase(f"the tallies do not add up to the snake's length of {puzzle.length}")
    if rule == "two ends":
        return Phrase("an end {is} off the snake", "an end is a part of the snake")
    return None


def _distance(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _neighbours(situation: Situation) -> Phrase:
    count, model = situation.constraint, situation.model
    assert isinstance(count, Count)
    ends = model.declared("is an end")
    first = count.when[0]
    cell = divmod(ends[first], model.width) if first in ends else model.position(first)
    part, wanted = ("end", "one neighbour") if count.high == 1 else ("snake", "two neighbours")
    if situation.is_full:
        broken, so = "the snake {has} a fork {at cell}", f"already has its {wanted}"
        if count.high == 1:
            broken = f"the end at {place(cell)} {{has}} more than one neighbour"
    else:
        broken, so = "{cell} {is} a dead end", f"needs {wanted}, and has no other way"
        if count.high == 1:
            broken = f"the end at {place(cell)} {{has}} no neighbour"
    if set(count.when) <= set(situation.premises):
        return Phrase(broken, f"the {part} {{at cell}} {so}", [cell])
    if situation.found:
        return Phrase(broken, cells=[cell])
    return Phrase(broken, f"{{cell}} cannot have exactly {wanted} on the snake", [cell])


def _touching(situation: Situation) -> Phrase:
    """The cells lie in one square, or in several that share what is seen."""
    snake = [cell for cell, symbol in situation.seen.items() if symbol == FILLED]
    if FILLED in situation.found.values():
        so = f"{cells_in_words(snake)} meet at a corner, and only a bend may do that"
        return Phrase("", so, snake)
    if len(snake) == len(situation.seen):
        return Phrase("the snake {has} a block of two by two cells", cells=snake)
    return Phrase(f"the snake {{touches}} itself at a corner of {place(snake[0])}", cells=snake)


_SHEET = (
    "Fill cells to make one path that never touches itself, not even at a corner. A tally counts "
    "its line's filled cells, and the length, if stated, all of them."
)
WORDING = Wording(
    _phrase,
    "on the snake",
    "empty",
    _RULES,
    region="the rest of the snake",
    sheet=_SHEET,
    rests_on={"bends": ["neighbours", "no touching"]},
)
