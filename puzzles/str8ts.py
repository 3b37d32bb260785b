"""Str8ts: black cells part the lines into compartments, each of which holds a straight."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from ..core.clue import Clue, Violation
from ..core.geometry import DIGITS, EMPTY, FILLED, UNKNOWN, Cell, Rows, place, value_of
from ..core.layout import Layout, cell_layout
from ..core.puzzle import Puzzle, Solution
from ..core.words import cells_in_words
from ..encoder.model import Model
from ..errors import InputError, OptionError
from ..kind.answers import Digits, digit
from ..kind.candidates import MOST_ARRANGED
from ..kind.cell_layers import Numbers
from ..kind.groups import rows_and_columns
from ..kind.kind import Kind, deferred
from ..kind.layers import table_of
from ..kind.making import Request, random_solution
from ..kind.rule import Rule
from ..kind.wording import Phrase, Situation
from ..notation.tables import Table, Tables
from ..rules.demands import ByDemands, Demand
from ..rules.digit_rooms import FilledButFor
from ..rules.digit_sets import in_any_order, straights
from ..rules.digits import Distinct, state_one_set


class Str8ts(Kind):
    """`walls` has each black cell's digit, or `?` for none. `grid` has the given white digits."""

    kind = "str8ts"
    task = "write a digit in each white cell"
    walls: Numbers = Numbers(1, len(DIGITS), marks_cell=True, customary=True, icon="wall")
    answer = Digits()
    rules = deferred(
        lambda: (
            FilledButFor(Str8ts.walls),
            Distinct("lines", rows_and_columns, "no digit repeats in a row or column"),
            BlackDigits(),
            Straights(),
        )
    )

    is_square = is_spaced = is_tight = has_given_table = True
    titles = ("str8t", "straights")
    small_sizes = (1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 6)

    def validate(self) -> tuple[int, int]:
        height, width = super().validate()
        self.answer.layout(height, width)  # which refuses too large a side
        for cell, number in Str8ts.walls.known(self).items():
            if number > width:
                raise InputError(f"walls, {place(cell)}: digits go up to {width}, not {number}")
        return height, width

    @property
    def answer_layout(self) -> Layout:
        return cell_layout(self.height, self.width, DIGITS[: self.width])

    @property
    def symbol_names(self) -> dict[str, str]:
        return {symbol: symbol for symbol in self.fill_symbols}

    def revealing(self, rows: Sequence[str], cells: Any) -> Any:
        """A black cell shows that it is empty, and is never given."""
        return super().revealing(rows, [x for x in cells if x not in Str8ts.walls.entries(self)])

    def most_conflicts(self) -> int:
        return 1

    @classmethod
    def fields_in(cls, tables: Tables) -> dict[str, Any]:
        """A black cell is `#` or `x`, with its digit before or after that."""

        def read(cell: str) -> tuple[Any, str]:
            if match := re.fullmatch(r"(\d{0,2})[#xX]|[#xX](\d{1,2})", cell):
                return int(match[1] or match[2] or 0) or UNKNOWN, UNKNOWN
            return None, digit(cell)

        tables.expect(1, is_square=True)
        table = tables.take(read)
        return {
            key: [[x[i] for x in row] for row in table] for i, key in enumerate(("walls", "grid"))
        }

    def to_tables(self) -> tuple[Sequence[str], Sequence[Table]]:
        def typed(wall: Any, given: str) -> str:
            return (f"{wall}{FILLED}" if wall else given.replace(UNKNOWN, EMPTY)).lstrip(UNKNOWN)

        return [], [[list(map(typed, *both)) for both in zip(self.walls, self.given_rows)]]

    def collected_answer(self, table: Table) -> Rows:
        """A collection's solution has the black cells' digits too."""
        pairs = (zip_longest(*both) for both in zip(table, self.walls))
        return super().collected_answer([["-" if wall else x for x, wall in row] for row in pairs])

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """The black cells look the same upside down. Some get a digit that their lines lack."""
        board, random = request.board, request.random
        for _ in range(_PATTERNS):
            half = random.sample(board.cells, round(len(board.cells) * _WALLS / 2))
            walls: dict[Cell, Any] = dict.fromkeys([*half, *map(board.opposite, half)], UNKNOWN)
            blank = cls(walls=table_of(walls, *request[:2]))
            try:
                rows = random_solution(blank, request)
            except OptionError:  # its straights may not fit together
                continue
            for r, c in random.sample(list(walls), len(walls) // 3):
                lines = [*board.rows[r], *board.columns[c]]
                used = {value_of(rows[y][x]) or walls[y, x] for y, x in lines}
                walls[r, c] = random.choice(
                    sorted({*range(1, board.width + 1)} - used) or [UNKNOWN]
                )
            return Solution(cls.walls.with_entries(blank, walls), rows)
        raise OptionError(f"no str8ts was found for a board of {board.height}x{board.width}")


_WALLS, _PATTERNS = 0.25, 200  # the share of a new puzzle's cells, and the tries at those


class BlackDigits(Rule):
    """A black cell's digit stands nowhere else in its row and column."""

    name, text = "black digits", "a digit in a black cell counts for that, but is in no straight"
    routine = (name,)

    def text_for(self, puzzle: Any) -> str:
        return self.text if Str8ts.walls.known(puzzle) else ""

    def state(self, puzzle: Puzzle, model: Model) -> None:
        known = Str8ts.walls.known(puzzle)
        for (r, c), number in known.items():
            when, others = (
                model.when("number", r, c),
                {*puzzle.board.rows[r], *puzzle.board.columns[c]},
            )
            others.remove((r, c))
            model.count(
                self.name, [model.choices(x)[number - 1] for x in sorted(others)], 0, 0, when
            )
            for other in sorted(others):
                if known.get(other) == number:
                    model.require(self.name, [()], when + model.when("number", *other))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        known = Str8ts.walls.known(puzzle)
        for home, number in known.items():
            for r, c in puzzle.board.cells:
                is_in_line = (r == home[0]) != (c == home[1])
                if is_in_line and number in (known.get((r, c)), value_of(rows[r][c])):
                    message = f"the black {number} at {place(home)} stands at {place((r, c))} too"
                    yield Violation(self.name, message, (home, (r, c)))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase:
        broken = "the digit of a black cell {is} repeated"
        if situation.found:
            so = "every other digit is ruled out"
            return Phrase(broken, so, [*situation.found], technique="naked single")
        return Phrase(broken, "the digit of a black cell is not repeated in its lines")


class Straights(ByDemands):
    """Each compartment holds one set of consecutive digits. Its demands serve only for steps."""

    name = "straights"
    text = "each run of white cells, across or down, holds consecutive digits in any order"

    def state(self, puzzle: Puzzle, model: Model) -> None:
        for cells in _compartments(puzzle):
            sets = straights(len(cells), puzzle.width)
            state_one_set(model, self.name, _name_of(cells), cells, sets, ())

    def all_demands(self, puzzle: Any) -> Iterator[tuple[None, list[Demand]]]:
        for cells in _compartments(puzzle) if puzzle.width <= MOST_ARRANGED else ():
            automaton = in_any_order(straights(len(cells), puzzle.width), len(cells))
            yield None, [Demand(cells, automaton)]

    def phrase_for(self, puzzle: Any, clue: Clue | None, cells: Sequence[Cell]) -> Phrase:
        name = _name_of(cells)
        return Phrase(f"{name} {{cannot}} be a straight", f"{name} must be a straight")

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for cells in _compartments(puzzle):
            digits = sorted(value_of(rows[r][c]) for r, c in cells)
            if 0 in digits or digits != list(range(digits[0], digits[0] + len(cells))):
                yield Violation(self.name, f"{_name_of(cells)} is no straight", tuple(cells))


def _compartments(puzzle: Puzzle) -> list[list[Cell]]:
    return puzzle.board.stretches(Str8ts.walls.mask(puzzle), 2)


def _name_of(cells: Sequence[Cell]) -> str:
    return f"the run in {cells_in_words(cells)}"
