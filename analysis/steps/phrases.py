"""Words for each type of constraint, where a kind has none of its own."""

from ...core.geometry import EMPTY, FILLED
from ...core.puzzle import Puzzle
from ...encoder.constraints import AnyLine, Connected, Count, Joined
from ...errors import quoted
from ...kind.speech import Wording
from ...kind.wording import Phrase, Situation


def general_phrase(puzzle: Puzzle, situation: Situation, wording: Wording) -> Phrase:
    """The situation in words."""
    constraint, clue = situation.constraint, situation.clue
    name = puzzle.describe(clue) if clue else f"the rule {quoted(situation.rule, 200)}"
    if isinstance(constraint, Joined):
        return _region(situation, wording.region or "the rest")
    if isinstance(constraint, Connected):
        inside = wording.word_for(FILLED if constraint.filled else EMPTY)
        return _region(situation, wording.region or f"the rest of the {inside} area")
    if isinstance(constraint, AnyLine):
        return _line(situation, name, constraint)
    if isinstance(constraint, Count) and clue:
        if situation.is_full:
            met = "is already met" if situation.premises else "allows none"
            return Phrase(f"{name} {{is}} exceeded", f"{name} {met}")
        noun = situation.model.layout.noun
        return Phrase(f"{name} {{cannot}} be reached", f"{name} needs all its open {noun}s")
    where = " {at cell}" if situation.seen else ""
    if len(situation.seen) > 1:
        where = f" at {situation.model.layout.names(situation.seen)}"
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
    still = "still " if situation.premises else ""
    return Phrase(broken, f"in every way that {name} can {still}fit", joint=", ")


def _region(situation: Situation, rest: str) -> Phrase:
    first, symbol = next(iter((situation.seen or situation.found).items()))
    is_graph = isinstance(situation.constraint, Joined)  # its bridges are found by supposing
    if situation.found and (is_graph or {*situation.found.values()} != {symbol}):
        return Phrase("", f"what cannot be joined to {rest} is no part of it", [first])
    alike = [at for at, held in situation.seen.items() if held == symbol]
    if len(situation.seen) > len(situation.premises):  # a cell was supposed where none can be
        first = alike[-1]
    return Phrase(f"{{cell}} {{is}} cut off from {rest}", cells=[first])
