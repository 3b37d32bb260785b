"""Words for each type of constraint, where a kind has none of its own."""

from __future__ import annotations

from ...core.geometry import EMPTY, place
from ...core.puzzle import Puzzle
from ...encoder.constraints import AnyLine, Connected, Count
from ...errors import quoted
from ...rules.wording import Phrase, Situation, Wording, cells_in_words


def general_phrase(puzzle: Puzzle, situation: Situation, wording: Wording) -> Phrase:
    """The situation in words."""
    constraint, clue = situation.constraint, situation.clue
    name = puzzle.describe(clue) if clue else f"the rule {quoted(situation.rule, 200)}"
    if isinstance(constraint, Connected):
        inside = wording.filled if constraint.filled else wording.empty
        return _region(situation, wording.region or f"the rest of the {inside} area")
    if isinstance(constraint, AnyLine):
        return _line(situation, name, constraint)
    if isinstance(constraint, Count) and clue:
        if situation.is_full:
            met = "is already met" if situation.premises else "allows none"
            return Phrase(f"{name} {{is}} exceeded", f"{name} {met}")
        return Phrase(f"{name} {{cannot}} be reached", f"{name} needs all its open cells")
    where = f" at {cells_in_words(situation.seen)}" if situation.seen else ""
    return Phrase(
        f"{name} {{is}} broken{where}", f"{name} leaves no choice{where}", [*situation.seen][:1]
    )


def _line(situation: Situation, name: str, line: AnyLine) -> Phrase:
    broken, found = f"{name} {{cannot}} fit", [*situation.found.values()]
    length = len(line.cells)
    filled = sum(symbol != EMPTY for symbol in situation.seen.values())
    if len(found) == length and EMPTY not in found and situation.clue:
        return Phrase(broken, f"{name} fills the whole {situation.clue.type}")
    if found and filled == sum(line.runs):
        return Phrase(broken, f"{name} is complete" if line.runs else f"{name} has no block")
    if len(found) + len(situation.seen) == length:
        return Phrase(broken, f"{name} fits in only one way")
    still = "still " * bool(situation.premises)
    return Phrase(broken, f"in every way that {name} can {still}fit", joint=", ")


def _region(situation: Situation, rest: str) -> Phrase:
    first = next(iter(situation.seen))
    if situation.found and len({*situation.found.values(), situation.seen[first]}) > 1:
        return Phrase("", f"what cannot be joined to {rest} is no part of it", [first])
    return Phrase(f"{place(first)} {{is}} cut off from {rest}", cells=[first])
