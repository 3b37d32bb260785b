"""Tents: a tent beside each tree."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import partial
from itertools import groupby
from typing import Any, Self

from ..core.clue import Violation
from ..core.geometry import EMPTY, Cell, Rows, place
from ..core.puzzle import Puzzle, Solution
from ..encoder.constraints import Count, Subject
from ..encoder.model import Model
from ..errors import InputError, plural
from ..kind.addresses import Address, Cells, Outside
from ..kind.answers import Objects
from ..kind.cell_layers import Marks
from ..kind.kind import Kind, deferred
from ..kind.layers import entries_of, table_of
from ..kind.making import Request, draw
from ..kind.rule import Rule, StepWords
from ..kind.sides import Side
from ..kind.wording import Insight, Pattern, Phrase, Situation
from ..notation import numbers
from ..notation.codes import BASE_36, Tokens, blanks
from ..notation.game_ids import marks_after_gaps, size_in
from ..rules.counting import Clear
from ..rules.lines import Tallies
from ..rules.shading import NoTouching

#: In an address, `0` to `h` are a tree and so many blanks, and `i` to `z` are 1 to 18 blanks.
_TREES = Tokens(blanks("i") | {BASE_36[gap]: ["t", *[None] * gap] for gap in range(18)})


class Tents(Kind):
    """`trees` has `t` for a tree. `rows` and `cols` have a tally or None for each line."""

    kind = "tents"
    task = "pitch a tent beside each tree"
    trees: Marks = Marks({"t": "tree"}, also={"x": "t", "♣": "t", "🌳": "t"})
    rows: Side = Side("left", "the tally {number} of {line}", customary=True)
    cols: Side = Side("top", "the tally {number} of {line}", customary=True)
    answer = Objects("tent", collected_as="o")
    rules = deferred(
        lambda: (
            Pairing(Tents.trees, Tents.rows, Tents.cols),
            Clear("trees", Tents.trees, "no tent stands on a tree"),
            NoTouching("tent"),
            TentTallies(Tents.rows, Tents.cols, "a tally counts the tents in its line"),
        )
    )

    is_tight = True
    titles = ("tent", "tents and trees")
    game = "tents"
    address = Address("tents", Outside(cols, rows), Cells(trees, _TREES))

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """The trees, and then the tallies of the columns and of the rows."""
        (height, width), (trees, *words) = size_in(parameters), description.split(",")
        if len(words) != height + width:
            raise InputError(f"expected {height + width} tallies, found {len(words)}")
        table, tallies = (
            marks_after_gaps(trees, height, width, "_"),
            list(map(numbers.number, words)),
        )
        return cls(
            trees=[[x and "t" for x in row] for row in table],
            cols=tallies[:width],
            rows=tallies[width:],
        )

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """Up to a fifth of the cells get a tent, and each tent a tree."""
        blank, random = cls.blank(request), request.random
        cells, tents, trees = blank.answer_layout.places, set[Cell](), dict[Cell, str]()
        for cell in random.sample(cells, len(cells)):
            free = [x for x in blank.board.neighbours(cell) if x not in trees]
            is_clear = cell not in trees and tents.isdisjoint(blank.board.around(cell))
            if free and is_clear and 5 * len(tents) < len(cells):
                tents.add(cell)
                trees[random.choice(free)] = "t"
        board = blank.replace(trees=table_of(trees, blank.height, blank.width))
        return board.with_clues(draw(tents, blank.height, blank.width), request)


class Pairing(Rule):
    """Each tree chooses one neighbour, and a cell has a tent if one tree chooses it."""

    name, text = (
        "pairs",
        "each tree has a tent of its own at one of its sides, and each tent a tree",
    )
    parts = {"totals": "the tallies of either side add up to the number of trees"}
    text_covers_parts = True
    routine = (name,)
    rests_on = {name: ("trees",), "totals": (name, "trees")}
    words = {
        name: StepWords(
            "the trees and the tents {cannot} be paired off {at cell}",
            "a tree has only one place left for its tent",
            "a tent needs a tree of its own beside it",
        ),
        "totals": StepWords("the tallies do not add up to the number of trees"),
    }

    def __init__(self, trees: Marks, *sides: Side) -> None:
        self.trees, self.sides = trees, sides

    def state(self, puzzle: Puzzle, model: Model) -> None:
        trees, tents = self.trees.entries(puzzle), model.holding()
        suitors = defaultdict[Cell, list[int]](list)
        for tree in trees:
            free = [cell for cell in puzzle.board.neighbours(tree) if cell not in trees]
            chosen = model.declare("pairs", free, partial(_is_paired, tree))
            places = f"the places beside the tree at {place(tree)}"
            model.count(self.name, chosen, 1, 1, subject=Subject(places, "its tent", tree))
            for cell, variable in zip(free, chosen):
                suitors[cell].append(variable)
        for cell, variables in suitors.items():
            model.count(self.name, [-tents[cell], *variables], 1, 1)
        model.count(
            self.name, [x for at, x in tents.items() if not (at in suitors or at in trees)], 0, 0
        )
        for side in self.sides:  # a solver would take ages to see this by trial
            tallies = side.known(puzzle)
            if side.is_complete(puzzle) and sum(tallies.values()) != len(trees):
                when = tuple(selector for index in tallies for selector in side.when(model, index))
                model.require("totals", [()], when)

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        count = situation.constraint
        if situation.rule != self.name or not isinstance(count, Count):
            return None
        if tree := situation.about:
            who = f"the tree at {place(tree)}"
            so = (
                "has its tent already"
                if situation.is_full
                else "has only one place left for its tent"
            )
            return Phrase(f"{who} {{has}} no place for a tent of its own", f"{who} {so}", [tree])
        if count.high == 0:
            return Phrase("a tent {is} away from every tree", "a tent must stand beside a tree")
        tent = situation.model.filled.position(-count.literals[0])
        trees = [x for x in puzzle.board.neighbours(tent) if x in self.trees.entries(puzzle)]
        who = f"the tree at {place(trees[0])}" if len(trees) == 1 else "each tree beside it"
        so = "the tent {at cell} belongs to just one of the trees beside it"
        if EMPTY in situation.found.values():
            so = f"a tent {{at cell}} would have no tree, as {who} has its tent elsewhere"
        elif situation.found:
            so = f"{who if len(trees) == 1 else 'a tree'} has only {{cell}} left for its tent"
        return Phrase("the tent {at cell} {has} no tree of its own", so, [tent, *trees])

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        trees, tents = self.trees.entries(puzzle), entries_of(rows, EMPTY)
        owners: dict[Cell, Cell] = {}
        for tree in trees:
            if not _finds_tent(puzzle, tree, tents, owners):
                yield Violation(
                    self.name, f"the tree at {place(tree)} has no tent of its own", (tree,)
                )
        for tent in tents:
            if tent not in owners:
                yield Violation(
                    self.name, f"the tent at {place(tent)} has no tree of its own", (tent,)
                )
        for side in self.sides:
            tallies: Any = side.of(puzzle)
            if None not in tallies and sum(tallies) != len(trees):
                found = f"the tallies of the {side.axis}s add up to {sum(tallies)}"
                yield Violation("totals", f"{found}, for {plural(len(trees), 'tree')}")


class TentTallies(Tallies):
    """A stretch of open cells has room for a tent in every other one."""

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        tent = model.holding()
        for side in self.sides:
            for index, number in side.known(puzzle).items():
                clue = side.clue(index)
                line = [tent[cell] for cell in side.line(puzzle, index)]
                so = f"as tents never touch, {puzzle.describe(clue)} has only just room: "
                so += "a tent in every other open cell"
                uses = (self.name, clue), ("tents apart", None)
                yield Pattern(self.name, partial(_packed, line, number, Phrase("", so), uses), clue)


def _packed(
    line: list[int], number: int, phrase: Phrase, uses: Any, true: set[int]
) -> Iterator[Insight]:
    runs = [list(own) for is_out, own in groupby(line, lambda x: -x in true) if not is_out]
    tents = [x for run in runs if len(run) % 2 for x in run[::2] if x not in true]
    if tents and sum((len(run) + 1) // 2 for run in runs) == number:
        yield Insight([-x for x in line if -x in true], tents, phrase, 3, uses)


def _finds_tent(
    puzzle: Puzzle, tree: Cell, tents: Collection[Cell], owners: dict[Cell, Cell]
) -> bool:
    """Give the tree a tent, for which other trees may have to move on to another."""
    paths, seen = [[tree]], set()
    for path in paths:  # a tree, the tent that it would take, that tent's tree, and so on
        for tent in puzzle.board.neighbours(path[-1]):
            if tent in tents and tent not in owners:
                owners.update(zip([*path[1::2], tent], path[::2]))
                return True
            if tent in tents and tent not in seen:
                seen.add(tent)
                paths.append([*path, tent, owners[tent]])
    return False


def _is_paired(tree: Cell, tent: Cell) -> str:
    return f"the tree at {place(tree)} has its tent at {place(tent)}"
