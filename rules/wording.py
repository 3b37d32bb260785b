"""How a kind's rules are put into words, for the steps of a walk."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from ..core.geometry import Cell, place
from ..core.kinds import KINDS, PartOfKinds
from ..core.layout import Layout
from ..core.puzzle import Clue, Puzzle
from ..encoder.constraints import Constraint, Count
from ..encoder.model import Model
from ..errors import OptionError


class Situation(NamedTuple):
    """A constraint that settles the cells `found`, or else is broken, because of the cells `seen`.

    `premises` are all the literals that it rests on. For a count, `subject` is what it counts.
    """

    model: Model
    constraint: Constraint
    clue: Clue | None
    premises: Collection[int]
    seen: Mapping[Cell, str]
    found: Mapping[Cell, str]
    subject: str = ""

    @property
    def rule(self) -> str:
        """The constraint's name."""
        return self.constraint.rule

    @property
    def is_full(self) -> bool:
        """Whether a count has reached or passed its upper bound, rather than its lower one."""
        count = self.constraint
        assert isinstance(count, Count)
        return len(set(self.premises).intersection(count.literals)) >= count.high


class Phrase(NamedTuple):
    """A situation in words, in lower case and with no full stop.

    `broken` says what goes wrong, with `{is}`, `{has}` and `{cannot}` for verbs that may become
    "would be" and so on. `so` stands before "so row 1, column 2 is filled". Without it, the step
    reads "If row 1, column 2 were empty," and then `broken`. `cells` are marked as reasons,
    beside those that are seen, and the first of them is the reason's place. `{cell}` and
    `{at cell}` stand for that one, and become "it" and "there" where it has just been named.
    """

    broken: str
    so: str | None = None
    cells: Sequence[Cell] = ()
    joint: str = ", so "  #: between `so` and what follows from it
    reason: str = ""  #: the part of the rule that is used, where its sentence says much more


class Insight(NamedTuple):
    """Given the `premises`, a pattern shows the `literals`. With none, its rule is broken."""

    premises: Collection[int]
    literals: Sequence[int]
    phrase: Phrase
    effort: float
    #: The rules that it uses, each with a clue or None, if there are more than the pattern's own.
    uses: Sequence[tuple[str, Clue | None]] = ()


class Pattern(NamedTuple):
    """`find(true)` yields what a person sees from the literals that hold.

    One that `watches` some variables takes the place of the constraints with its rule and clue,
    in all steps but a search. Any other is tried when those have no more to say.
    """

    rule: str
    find: Callable[[set[int]], Iterator[Insight]]
    clue: Clue | None = None
    watches: Collection[int] = ()


class Wording(NamedTuple):
    """`phrase(puzzle, situation)` gives None where the general words will do.

    `rules` states each rule in a sentence. `patterns` names the redundant constraints that a
    person would use; None stands for all of them.
    """

    phrase: Callable[[Any, Situation], Phrase | None] = lambda puzzle, situation: None
    filled: str = "filled"
    empty: str = "empty"
    rules: Mapping[str, str] = {}
    patterns: tuple[str, ...] | None = None
    region: str = ""  #: what a cell can be cut off from
    #: What a cell with one of the kind's own symbols is.
    holding: Callable[[str], str] = "symbol {}".format
    #: The rules by which a person rules things out at a glance, so that it makes no step harder.
    routine: tuple[str, ...] = ()
    sheet: str = ""  #: all the rules in a paragraph, for `kinds`
    #: For a named pattern or a rule, the rules that it takes for granted.
    rests_on: Mapping[str, Sequence[str]] = {}
    insights: Callable[[Any, Model], Iterable[Pattern]] = lambda puzzle, model: ()
    #: What a place is called in a step that uses this clue, if not as the layout has it. A name
    #: that begins with "its" has three words.
    name: Callable[[Any, Cell, Clue | None], str | None] = lambda puzzle, at, clue: None


def counted(situation: Situation, who: str, things: str) -> Phrase:
    """The words for a count of things, such as the stars of a row."""
    if situation.is_full:
        so = f"already has all its {things}" if situation.premises else f"allows no {things}"
        return Phrase(f"{who} {{has}} too many {things}", f"{who} {so}")
    so = f"{who} has only just room for its {things}"
    return Phrase(f"{who} {{cannot}} get enough {things}", so)


WORDINGS: PartOfKinds[Wording] = PartOfKinds("a wording", "wording", "wording")


def wording_of(puzzle: Puzzle) -> Wording:
    """The wording of a puzzle's kind, or the general one where it has none."""
    return WORDINGS.of(type(puzzle)) or Wording()


def listed(parts: Sequence[str], word: str = "and") -> str:
    """As in "a, b and c". Parts that have commas themselves are kept apart by semicolons."""
    if len(parts) > 2 and any("," in part for part in parts):
        return f"{'; '.join(parts[:-1])}; {word} {parts[-1]}"
    return f" {word} ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def lines_in_words(axis: str, indices: Iterable[int], word: str = "and") -> str:
    """As in "column 2" or "columns 2, 3 and 5 to 9"."""
    numbers, parts = sorted([index + 1 for index in indices]), []
    if len(numbers) == 1:
        return f"{axis} {numbers[0]}"
    for _, group in groupby(enumerate(numbers), lambda each: each[1] - each[0]):
        run = [str(number) for _, number in group]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    is_plural = len(numbers) > 1 and (word == "and" or len(parts) < len(numbers))
    return f"{axis}{'s' * is_plural} {listed(parts, word)}"


def places_in_words(layout: Layout, places: Iterable[Cell], word: str = "and") -> str:
    """Like `cells_in_words`, for any layout."""
    places = sorted(places)
    if layout.has_cells:
        return cells_in_words(places, word)
    if all(r * c % 2 for r, c in places):
        return cells_in_words([(r // 2, c // 2) for r, c in places], word)
    return listed(list(map(layout.name, places)), word)


def cells_in_words(cells: Iterable[Cell], word: str = "and") -> str:
    """As in "row 1, columns 2 and 4", or "rows 1 to 5 of column 3"."""
    cells = sorted(cells)
    if len(cells) == 1:
        return place(cells[0])
    if len(cells) > 1 and len({c for _, c in cells}) == 1:
        return f"{lines_in_words('row', (r for r, _ in cells), word)} of column {cells[0][1] + 1}"
    parts = [
        f"row {r + 1}, {lines_in_words('column', (c for _, c in row), word)}"
        for r, row in groupby(cells, lambda cell: cell[0])
    ]
    is_plain = len(parts) == 1 or len(cells) == 2
    return f" {word} ".join(parts) if is_plain else f"{'; '.join(parts[:-1])}; {word} {parts[-1]}"


# ---- Each kind with its rules


def kinds() -> list[dict[str, str]]:
    """Each `kind` with its `rules`, the plug-ins' too."""
    return [{"kind": name, "rules": rules_of(name)} for name in KINDS.names()]


def rules_of(name: str) -> str:
    """A kind's rules in a paragraph."""
    try:
        kind = KINDS[name]
        wording = WORDINGS.of(kind) or Wording()
    except OptionError as error:  # a broken plug-in must not hide the others
        return str(error)
    return wording.sheet or "; ".join(wording.rules.values()) or "Its plug-in does not state them."
