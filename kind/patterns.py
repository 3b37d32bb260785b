"""What a person sees at once, though the constraints would take a chain of steps to show it."""

from collections.abc import Collection, Iterator, Sequence

from ..core.clue import Clue
from ..core.geometry import Cell
from .wording import Insight, Pattern, Phrase

#: The literals that hold if something lies, or is built, in one particular way.
Way = Sequence[int]


def one_of(
    rule: str,
    clue: Clue | None,
    ways: Sequence[Way],
    who: str,
    does: str,
    cells: Sequence[Cell] = (),
    also: Sequence[tuple[str, Clue | None]] = (),
) -> Pattern:
    """The pattern of something that is done in one of these ways, which may `also` use others."""

    def find(true: set[int]) -> Iterator[Insight]:
        return (
            x._replace(uses=[(rule, clue), *also]) for x in agreed(ways, who, does, cells, true)
        )

    watches = {abs(literal) for way in ways for literal in way} or {1}  # with no way, it is broken
    return Pattern(rule, find, clue, tuple(watches))


def agreed(
    ways: Sequence[Way], who: str, does: str, cells: Sequence[Cell], true: set[int]
) -> Iterator[Insight]:
    """What all the ways that are left agree on. The words are as in "WHO can DOES"."""
    left = [way for way in ways if not any(-literal in true for literal in way)]
    common = set(left[0]).intersection(*left[1:]) - true if left else set()
    if left and not common:
        return
    broken = f"{who} {{cannot}} {does}"
    if len(left) == 1:
        phrase = Phrase(broken, f"{who} can {does} in only one way", cells)
    else:
        phrase = Phrase(broken, f"in every way that {who} can {does}", cells, ", ")
    others = [way for way in ways if not (common and common.issubset(way))]
    yield Insight(_against(others, true), sorted(common), phrase, 1 + len(left) ** 0.5)


def _against(ways: Sequence[Way], true: set[int]) -> Collection[int]:
    """A few true literals that rule out all these ways."""
    found: dict[int, None] = {}
    for way in ways:
        if not any(-literal in found for literal in way):
            found[next(-literal for literal in way if -literal in true)] = None
    return list(found)
