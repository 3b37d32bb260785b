"""Numberlink, Arukone and Flow Free: a line between each two equal numbers."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Any

from ...core.checking import pieces
from ...core.clue import Clue, Figure, Violation
from ...core.geometry import Cell, Rows, place
from ...core.limits import MAX_NUMBER
from ...core.puzzle import Puzzle, Solution
from ...core.validate import BLANKS
from ...encoder.model import Model
from ...errors import InputError, plural, quoted
from ...kind.addresses import Address, Cells
from ...kind.cell_layers import Labels
from ...kind.drawings import Links
from ...kind.kind import Kind, deferred
from ...kind.layers import Switch, per_puzzle
from ...kind.making import PlantOption, Request, Strategy
from ...kind.rule import Rule
from ...kind.wording import Insight, Pattern, Phrase
from ...notation.tables import Tables
from ...rules.loops import joints_in
from ...rules.paths import Paths, links_of, strands
from ...rules.visits import VisitsAll
from .labels import state_labels
from .planting import Rerouting, planted
from .taut import TautFirst


class Ends(Labels):
    """A number or a letter in some cells, each of which stands twice. A pair is one clue."""

    has_optional_clues = False

    def valid_entry(self, written: Any) -> int | str:
        entry = int(written) if re.fullmatch(r"\d{1,9}", str(written)) else written
        if (type(entry) is int and 0 <= entry <= MAX_NUMBER) or re.fullmatch(
            "[A-Za-z]", str(entry)
        ):
            return entry if type(entry) is int else str(entry)
        raise InputError(f"expected a number, a letter or a blank, not {quoted(written)}")

    def from_text(self, tables: Tables) -> Any:
        return tables.take(lambda x: None if x in BLANKS else self.valid_entry(x), ["0"])

    def fitted(self, puzzle: Puzzle) -> Any:
        for pair in self.pairs(puzzle):
            if len(pair.cells) != 2:
                stands = f"stands {plural(len(pair.cells), 'time')}, and not twice"
                raise InputError(f"{self.key}: the {pair.value} at {place(pair.cell)} {stands}")
        return self.of(puzzle)

    @per_puzzle
    def pairs(self, puzzle: Puzzle) -> list[Figure]:
        """Return the cells of each number."""
        cells: dict[Any, list[Cell]] = {}
        for cell, entry in self.entries(puzzle).items():
            cells.setdefault(entry, []).append(cell)
        return [Figure(self.noun, own, entry) for entry, own in cells.items()]

    def clues(self, puzzle: Puzzle) -> list[Clue]:
        return [*self.pairs(puzzle)]

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        return f"the pair of {self.entries(puzzle)[clue.cell]}s"

    def exchanged(self, puzzle: Any, random: Any) -> Any:
        entries, pairs = self.entries(puzzle), self.pairs(puzzle)
        if len(pairs) < 2:
            return None
        a, b = (random.choice(pair.cells) for pair in random.sample(pairs, 2))
        return self.with_entries(puzzle, entries | {a: entries[b], b: entries[a]})


class Numberlink(Kind):
    """`numbers` has each number or letter twice. With `full`, the lines use every cell."""

    kind = "numberlink"
    task = "draw lines through the centres of cells"
    numbers: Ends = Ends(noun="pair", customary=True)
    full: Switch = Switch("every cell is used", "full|flow( free)?|arukone")
    answer = Links()
    rules = deferred(
        lambda: (
            Paths(
                Numberlink.numbers.entries,
                "each line runs between two numbers, and never forks or crosses another",
            ),
            Pairing(),
            VisitsAll(
                "every cell has a line", ends=Numberlink.numbers.entries, switch=Numberlink.full
            ),
        )
    )
    tuning = deferred(lambda: TautFirst(Numberlink.numbers.pairs))

    is_tight, takes_themes = True, False
    titles = ("number link", "flow free", "flow", "arukone", "nanbarinku")
    other_variants = "bridges|warps|hexes"
    evidence = "each of its letters stands twice"
    address = Address("numlin numberlink arukone", Cells(numbers), switch=full)
    plant_options = {"variant": PlantOption("full", "NAMES", str)}

    @classmethod
    def fields_in(cls, tables: Tables) -> dict[str, Any]:
        """Letters are how the levels of Flow Free are typed, in which every cell is used."""
        fields = super().fields_in(tables)
        has_letters = any(isinstance(x, str) for row in fields["numbers"] for x in row)
        if has_letters and "full" not in (*tables.variants, *tables.fields):
            advice = 'a title "Numberlink, not full" says otherwise'
            tables.assumptions.append(
                f"letters are read as Flow Free, so every cell is used; {advice}"
            )
            fields["full"] = True
        return fields

    def is_evident(self) -> bool:
        pairs = Numberlink.numbers.pairs(self)
        is_sparse = 4 * len(pairs) <= self.height * self.width and min(self.height, self.width) > 3
        return is_sparse and len(pairs) > 2 and all(isinstance(x.value, str) for x in pairs)

    @classmethod
    def plant(cls, request: Request, variant: str = "") -> Solution:
        """The `variant` may be full."""
        return planted(cls, request, variant)

    @classmethod
    def strategy(cls) -> Strategy:
        return Rerouting(cls.numbers.pairs)


class Pairing(Rule):
    """The line from a number leads to the other one like it."""

    name, text = "pairs", "a line joins two equal numbers"
    rests_on = {name: ("ends", "no forks", "no dead ends")}

    def state(self, puzzle: Puzzle, model: Model) -> None:
        state_labels(model, self.name, Numberlink.numbers.pairs(puzzle))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        joined, of_cell = joints_in(rows), puzzle.answer_layout.of_cell
        line_at = {
            at: i for i, line in enumerate(pieces(joined, joined.__getitem__)) for at in line
        }
        for pair in Numberlink.numbers.pairs(puzzle):
            first, second = map(of_cell, pair.cells)
            if line_at.get(first, -1) != line_at.get(second):
                yield Violation(
                    self.name, f"{puzzle.describe(pair)} is not joined", (first, second)
                )

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        links, pairs = links_of(puzzle, model), Numberlink.numbers.pairs(puzzle)
        for pair in pairs:
            yield Pattern(self.name, partial(_kept_apart, puzzle, links, pair), pair, list(links))
            yield Pattern(self.name, partial(_only_way, puzzle, links, pair), pair)


def _kept_apart(
    puzzle: Puzzle, links: dict[int, tuple[Cell, Cell]], pair: Figure, true: set[int]
) -> Iterator[Insight]:
    """Yield that the known part of a pair's line does not go on to another number's."""
    entries, strand_at = Numberlink.numbers.entries(puzzle), strands(links, true)
    own, others = _reached(pair.cells, links, strand_at), entries.keys() - pair.cells
    foreign, who = _reached(others, links, strand_at), f"the line of the {pair.value}s"
    for line, (a, b) in links.items():
        for near, far in ((a, b), (b, a)):
            if near in own and far in foreign and -line not in true:
                phrase = Phrase(f"{who} {{is}} joined to another", f"{who} cannot join another")
                premises = [*own[near], *foreign[far]]
                yield Insight(premises, [] if line in true else [-line], phrase, 1.5)


def _reached(
    ends: Collection[Cell], links: dict[int, tuple[Cell, Cell]], strand_at: dict[Cell, list[int]]
) -> dict[Cell, Sequence[int]]:
    """Return the cells on the known lines from some ends, each with its line's links."""
    cells: dict[Cell, Sequence[int]] = dict.fromkeys(ends, ())
    for end in ends:
        strand = strand_at.get(end, [])
        cells |= {cell: strand for line in strand for cell in links[line] if cell not in ends}
    return cells


def _only_way(
    puzzle: Puzzle, links: dict[int, tuple[Cell, Cell]], pair: Figure, true: set[int]
) -> Iterator[Insight]:
    """Yield the links without which a pair's ends could not reach each other."""
    onward: dict[Cell, dict[Cell, int]] = {cell: {} for cell in puzzle.board.cells}
    for line, (a, b) in links.items():
        if -line not in true:
            onward[a][b] = onward[b][a] = line

    def way(without: int) -> list[int] | None:
        ways = {pair.cells[0]: list[int]()}
        waiting = list(ways)
        for cell in waiting:
            for other, line in onward[cell].items():
                if other not in ways and line != without:
                    ways[other] = [*ways[cell], line]
                    waiting.append(other)
        return ways.get(pair.cells[1])

    closed, who = [-line for line in links if -line in true], f"the {pair.value}s"
    phrase = Phrase(f"{who} {{cannot}} reach each other", f"{who} have no other way to each other")
    lines = way(0)
    needed = [line for line in lines or () if line not in true and way(line) is None]
    if lines is None or needed:
        yield Insight(closed, needed, phrase._replace(marks_premises=False), 4)
