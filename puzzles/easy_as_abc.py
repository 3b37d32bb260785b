"""Easy as ABC: each line has each letter once, and a letter outside is the first that is seen."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random
from string import ascii_uppercase
from typing import Any

from ..core import validate
from ..core.clue import Clue, Violation
from ..core.geometry import EMPTY, UNKNOWN, Cell, Rows
from ..core.layout import Layout, cell_layout
from ..core.puzzle import Puzzle, Solution
from ..core.validate import BLANKS
from ..encoder.automata import Automaton, automaton_of
from ..errors import InputError, quoted
from ..kind.addresses import Address, GivenCells, Outside, Stated
from ..kind.answers import AnswerForm
from ..kind.groups import rows_and_columns
from ..kind.kind import Kind, deferred
from ..kind.layers import Amount
from ..kind.making import PlantOption, Request, random_solution
from ..kind.sides import Side
from ..kind.wording import Phrase
from ..notation.codes import SMALL_NUMBERS
from ..notation.document import Document
from ..notation.tables import Table, Tables
from ..notation.written import WrittenAnswer, read_letters
from ..rules.demands import ByDemands, Demand
from ..rules.digits import Distinct


def _letter(entry: Any) -> str | None:
    """Return the capital for a letter or for its number, and None for a blank."""
    if entry is None or entry in (*BLANKS, UNKNOWN):
        return None
    if type(entry) is int and 1 <= entry <= len(ascii_uppercase):
        return ascii_uppercase[entry - 1]
    if isinstance(entry, str) and re.fullmatch("[A-Za-z]", entry):
        return entry.upper()
    raise InputError(f"expected a letter or a blank, not {quoted(entry)}")


class LetterSide(Side):
    """A letter or None for each line."""

    def valid(self, value: Any) -> tuple[Any, ...]:
        entries = value if isinstance(value, str) else validate.sequence(value, self.key)
        validate.side(len(entries), self.axis)
        try:
            return tuple(map(_letter, entries))
        except InputError as error:
            raise InputError(f"{self.key}: {error.cause}") from None

    def typed_entry(self, text: str, line: int) -> Any:
        try:
            return _letter(text)
        except InputError as error:
            raise error.at(line) from None


class LetterCount(Amount):
    """How many letters there are. People also state that by the last letter, as in "A-D"."""

    def from_text(self, tables: Tables) -> int | None:
        last = [x for x in tables.more[:1] if re.fullmatch("[A-Za-z]", x)]
        tables.more = tables.more[len(last) :]
        last += re.findall(r"\ba ?(?:-|to|\u2013|~) ?([b-z])\b", tables.notes)
        return ascii_uppercase.index(last[0].upper()) + 1 if last else super().from_text(tables)

    def draw(self, puzzle: Puzzle, picture: Any) -> Any:
        return picture.noting(f"A to {puzzle.fill_symbols[-1]}")


class Letters(AnswerForm):
    """Each cell holds a capital or is empty. The kind's layout says which there are."""

    style = "symbols"

    def names(self, layout: Layout) -> Mapping[str, str]:
        return {letter: letter for letter in layout.symbols} | {EMPTY: "empty cell"}

    def givens(self, grid: Any) -> Any:
        rows = super().givens(grid)
        return (
            [x.upper() if isinstance(x, str) else x for x in rows] if type(rows) is list else rows
        )

    def typed_givens(self, tables: Tables) -> Any:
        """A blank is an open cell, and `X` one that is known to be empty."""
        return tables.take(lambda cell: (_letter(cell) or UNKNOWN).replace("X", EMPTY))

    def collected(self, table: Table) -> Rows:
        return tuple(row.upper() for row in super().collected(table))

    def read(self, document: Document, puzzle: Puzzle) -> WrittenAnswer:
        return read_letters(document, puzzle)


class EasyAsAbc(Kind):
    """Each side has a letter or None for each line. There are so many `letters`, from A."""

    kind = "easy-as-abc"
    task = "write a letter in some cells, and leave the others empty"
    top: LetterSide = LetterSide("top", "the {number} above {line}")
    bottom: LetterSide = LetterSide("bottom", "the {number} below {line}")
    left: LetterSide = LetterSide("left", "the {number} to the left of {line}")
    right: LetterSide = LetterSide("right", "the {number} to the right of {line}")
    letters: LetterCount = LetterCount("letter", "in each line")
    answer = Letters()
    rules = deferred(
        lambda: (
            Distinct(
                "lines", rows_and_columns, "each row and column has each letter once", has_each=True
            ),
            FirstSeen(),
        )
    )

    is_tight = is_square = True
    titles = ("abc end view", "end view", "buchstabensalat")
    other_variants = "diagonals?|box(es)?|second"
    address = deferred(
        lambda: Address(
            "easyasabc",
            Stated(EasyAsAbc.letters),
            _OutsideLetters(*_sides()),
            GivenCells(dict(enumerate(ascii_uppercase, 1)), is_optional=True),
        )
    )
    small_sizes = (1, 1), (2, 2), (3, 3), (4, 4), (5, 5)
    plant_options = {"letters": PlantOption("how many letters there are")}

    def validate(self) -> tuple[int, int]:
        if self.letters is None:
            raise InputError('the number of letters is missing; state it, as in a title "A-D"')
        height, width = super().validate()
        if self.letters > min(width, _MOST_LETTERS):
            raise InputError(f"a side of {width} cannot have {self.letters} letters")
        for side in _sides():
            for index, letter in side.known(self).items():
                if letter not in self.fill_symbols:
                    clue = self.describe(side.clue(index))
                    raise InputError(f"{clue} is past the last letter, {self.fill_symbols[-1]}")
        return height, width

    @classmethod
    def heading(cls) -> str:
        return "Easy as ABC"

    @property
    def answer_layout(self) -> Layout:
        return cell_layout(self.height, self.width, ascii_uppercase[: self.letters])

    @property
    def own_task(self) -> str:
        return self.task.replace("a letter", f"a letter from A to {self.fill_symbols[-1]}")

    def most_conflicts(self) -> int:
        return 3

    @classmethod
    def plant(cls, request: Request, letters: int | None = None) -> Solution:
        """By default a line has one empty cell or, from a side of 5 on, two."""
        usual = max(1, request.width - 1 - (request.width > 4))
        blank = cls(size=request[:2], letters=letters or min(usual, _MOST_LETTERS))
        return blank.with_clues(random_solution(blank, request), request)


_MOST_LETTERS = ascii_uppercase.index("X")  # which people write for an empty cell


def _sides() -> tuple[Side, ...]:
    return EasyAsAbc.top, EasyAsAbc.bottom, EasyAsAbc.left, EasyAsAbc.right


class FirstSeen(ByDemands):
    """A clue's letter comes after empty cells alone, of which a line has only so many."""

    name, text = "first letters", "a letter outside is the first one seen from there"
    rests_on = {name: ("lines",)}

    def all_demands(self, puzzle: Any) -> Iterator[tuple[Clue, list[Demand]]]:
        gaps = puzzle.width - puzzle.letters
        for side in _sides():
            for index, letter in side.known(puzzle).items():
                cells = side.line(puzzle, index)[: gaps + 1]
                automaton = _first(puzzle.fill_symbols, letter, len(cells))
                yield side.clue(index), [Demand(cells, automaton)]

    def phrase_for(self, puzzle: Any, clue: Clue | None, cells: Sequence[Cell]) -> Phrase:
        name = puzzle.describe(clue)
        return Phrase(f"{name} {{cannot}} be seen first", f"{name} is the first letter from there")

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for side in _sides():
            lines = side.lines_in(rows)
            for index, letter in side.known(puzzle).items():
                if not lines[index].lstrip(EMPTY).startswith(letter):
                    message = f"{puzzle.describe(side.clue(index))} is not seen first"
                    yield Violation(self.name, message, tuple(side.line(puzzle, index)))

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        firsts = {x.key: [line.lstrip(EMPTY)[:1] for line in x.lines_in(rows)] for x in _sides()}
        return puzzle.replace(**firsts)


@lru_cache(maxsize=128)
def _first(letters: str, first: str, length: int) -> Automaton:
    def step(is_seen: bool, index: int, symbol: str) -> bool | None:
        if is_seen:
            return None if symbol == first else True
        return {first: True, EMPTY: False}.get(symbol)

    return automaton_of([letters + EMPTY] * length, False, step, bool)


class _OutsideLetters(Outside):
    """A letter is written as its number, which a side takes as well."""

    def write(self, puzzle: Any) -> str:
        letters = (letter for side in _sides() for letter in side.of(puzzle))
        return SMALL_NUMBERS.write([x and ascii_uppercase.index(x) + 1 for x in letters])
