"""KenKen: a Latin square in cages, each with the result of its digits under one operation."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import prod
from random import Random
from typing import Any, Self

from ..core.clue import Clue, Violation
from ..core.geometry import UNKNOWN, Cell, Rows, place, value_of
from ..core.puzzle import Puzzle, Solution
from ..encoder.automata import Automaton
from ..errors import InputError, quoted
from ..kind.answers import Digits
from ..kind.cell_layers import Labels
from ..kind.groups import rows_and_columns
from ..kind.kind import Kind, deferred
from ..kind.layers import Layer, entries_of, table_of
from ..kind.making import Request
from ..kind.rooms import Rooms, random_rooms
from ..kind.wording import Phrase
from ..notation.game_ids import rooms_between
from ..rules.demands import ByDemands, Demand, on_digits
from ..rules.digits import Distinct

_TYPED = str.maketrans("xX\u00d7\u00f7:\u2212\u2013", "***//--")
_PRINTED = str.maketrans("*/-", "\u00d7\u00f7\u2212")
_LONGEST = 12  # digits in a target


class Targets(Labels):
    """A number, and perhaps one of the signs `+`, `-`, `*` and `/` after it."""

    def valid_entry(self, written: Any) -> str:
        text = str(written).translate(_TYPED) if type(written) in (int, str) else ""
        if match := re.fullmatch(r"([-+*/]?)(\d+)([-+*/]?)", text):
            if len(match[2]) > _LONGEST:
                raise InputError(f"a cage's number has at most {_LONGEST} digits")
            if not (match[1] and match[3]):
                return f"{int(match[2])}{match[1]}{match[3]}"
        elif text == UNKNOWN:
            return text
        raise InputError(f"expected a number with +, -, *, / or no sign, not {quoted(written)}")

    def text_of(self, entry: Any) -> str:
        return str(entry).translate(_PRINTED)

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        return f"the cage {self.entries(puzzle)[clue.cell]} at {place(clue.cell)}"


class Kenken(Kind):
    """`cages` has a label for each cell. `targets` has an entry such as `12*` in each cage."""

    kind = "kenken"
    task = "write a digit in each cell"
    cages: Rooms = Rooms(one_clue_each=True)
    targets: Targets = Targets(noun="target", rooms=cages, customary=True)
    answer = Digits()
    rules = deferred(
        lambda: (
            Distinct("lines", rows_and_columns, "each row and column has each digit once"),
            Arithmetic(),
        )
    )

    is_square = is_spaced = True
    titles = ("calcudoku", "mathdoku", "kendoku", "tomtom")
    game, game_sign = "keen", r"^\d+[a-z]*:[a-z_\d]+,[adms]\d"
    small_sizes = (1, 1), (2, 2), (3, 3), (4, 4), (5, 5)

    @classmethod
    def heading(cls) -> str:
        return "KenKen"

    @classmethod
    def typed_layers(cls) -> Sequence[Layer[Any]]:
        return cls.targets, cls.cages

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """The walls, in which a number repeats the letter before it; and then each cage's clue."""
        if not (match := re.fullmatch(r"(\d{1,2})(d[a-z])?m?", parameters)):
            raise InputError(f"this game has no parameters {quoted(parameters)}")
        side, (walls, _, clues) = int(match[1]), description.partition(",")
        walls = re.sub(r"([a-z_])(\d{1,3})", lambda run: run[1] * int(run[2]), walls)
        cages, first_cells = rooms_between(walls, side), dict[int, Cell]()
        for cell, label in entries_of(cages).items():
            first_cells.setdefault(label, cell)
        targets = [n + "+-*/"["asmd".index(x)] for x, n in re.findall(r"([asmd])(\d+)", clues)]
        if len(targets) != len(first_cells) or re.sub(r"[asmd]\d+", "", clues):
            raise InputError(f"expected the clues of {len(first_cells)} cages, not {quoted(clues)}")
        return cls(
            cages=cages, targets=table_of(dict(zip(first_cells.values(), targets)), side, side)
        )

    @classmethod
    def blank(cls, request: Request) -> Self:
        """Of a few sets of small cages, it takes the one with the fewest single cells."""
        tables = (random_rooms(request, (2, 2, 2, 3, 3, 4)) for _ in range(4))
        boards = [super(Kenken, cls).blank(request).replace(cages=table) for table in tables]
        return min(boards, key=lambda board: len(board.blemishes_in_cages))

    @property
    def blemishes_in_cages(self) -> list[Cell]:
        """The first cells of the cages that have one cell, or more than four."""
        return [cage[0] for cage in Kenken.cages.cells(self) if not 1 < len(cage) < 5]

    def blemishes(self) -> list[Clue]:
        return [Clue("target", *cell) for cell in self.blemishes_in_cages]


class Arithmetic(ByDemands):
    """For `-` and `/`, the others are taken from the highest digit. With no sign, any will do."""

    name = "cages"
    text = (
        "the digits of a cage give its number under its sign, or under any of the four signs if it "
        "has none; subtraction and division begin with the highest digit"
    )
    rests_on = {name: ("lines",)}

    def text_for(self, puzzle: Any) -> str:
        targets = Kenken.targets.known(puzzle).items()
        if any(x.isdecimal() and Kenken.cages.around(puzzle, at)[1:] for at, x in targets):
            return self.text
        return "the digits of a cage give its number under its sign, beginning with the highest"

    def all_demands(self, puzzle: Any) -> Iterator[tuple[Clue, list[Demand]]]:
        for home, target in Kenken.targets.known(puzzle).items():
            cells = Kenken.cages.around(puzzle, home)
            number = target.rstrip("+-*/")
            signs = target.removeprefix(number) or "+-*/"
            automaton = _automaton(puzzle.width, _peers(cells), int(number), signs)
            yield Clue("target", *home), [Demand(cells, automaton)]

    def phrase_for(self, puzzle: Any, clue: Clue | None, cells: Sequence[Cell]) -> Phrase:
        name = puzzle.describe(clue)
        return Phrase(f"{name} {{cannot}} be made", f"in every way to make {name}", joint=", ")

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for home, target in Kenken.targets.known(puzzle).items():
            cells = Kenken.cages.around(puzzle, home)
            made = _targets_of([value_of(rows[r][c]) for r, c in cells])
            if target not in (*made, *(each[:-1] for each in made)):
                message = f"the digits do not make {puzzle.describe(Clue('target', *home))}"
                yield Violation(self.name, message, tuple(cells))

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        """A target that is met stays. Only a cage of two cells gets a `-` or a `/`."""
        old, targets = Kenken.targets.entries(puzzle), {}
        for cells in Kenken.cages.cells(puzzle):
            made = _targets_of([value_of(rows[r][c]) for r, c in cells])
            if old.get(cells[0]) in (*made, *(each[:-1] for each in made)):
                targets[cells[0]] = old[cells[0]]
            elif len(cells) == 2:
                targets[cells[0]] = random.choices(made, [2, 2, 3, 8][: len(made)])[0]
            else:
                short = [each for each in made[:2] if len(each[:-1]) <= _LONGEST]
                targets[cells[0]] = random.choice(short) if cells[1:] else made[0][:-1]
        return Kenken.targets.with_entries(puzzle, targets)

    def moves(self, puzzle: Puzzle, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """The cage gets another target."""
        home = Kenken.cages.around(puzzle, at)[0]
        yield Solution(Kenken.targets.without(puzzle, [Clue("target", *home)]), rows)


def _targets_of(digits: Sequence[int]) -> list[str]:
    """Return every target that some digits make."""
    *others, highest = sorted(digits)
    made = [f"{sum(digits)}+", f"{prod(digits)}*"]
    if highest >= sum(others):
        made.append(f"{highest - sum(others)}-")
    if prod(others) and highest % prod(others) == 0:
        made.append(f"{highest // prod(others)}/")
    return made


_MOST_REMEMBERED = 5  # cells, in a cage whose automaton knows that digits in one line differ


def _peers(cells: Sequence[Cell]) -> tuple[tuple[int, ...], ...]:
    """Return, for each cell of a small cage, the indices of the earlier ones in its lines."""
    known = cells if len(cells) <= _MOST_REMEMBERED else ()
    return tuple(
        tuple(j for j, (y, x) in enumerate(known[:i]) if y == r or x == c)
        for i, (r, c) in enumerate(cells)
    )


@lru_cache(maxsize=4096)
def _automaton(side: int, peers: tuple[tuple[int, ...], ...], number: int, signs: str) -> Automaton:
    """A state has the ways that are still open, and the digits that later cells must avoid."""

    def step(state: Any, index: int, digit: int) -> Any:
        ways, earlier = state
        onward = frozenset(
            x for way in ways for x in _onward(way, digit, side, len(peers) - index - 1)
        )
        if not onward or any(earlier[j] == digit for j in peers[index]):
            return None
        needed = {j for later in peers[index + 1 :] for j in later}
        return onward, tuple(x if j in needed else 0 for j, x in enumerate((*earlier, digit)))

    # To subtract or divide, one digit is the highest. The others then make a sum or a product.
    ways = {(sign, number, 0) for sign in signs if sign in "+*"}
    for top in range(1, side + 1):
        ways |= {("+", top - number, top)} if "-" in signs else set()
        ways |= (
            {("*", top // number, top)} if "/" in signs and number and top % number == 0 else set()
        )
    done = {("+", 0, 0), ("*", 1, 0)}
    return on_digits(side, len(peers), (frozenset(ways), ()), step, lambda x: bool(x[0] & done))


def _onward(
    way: tuple[str, int, int], digit: int, side: int, later: int
) -> Iterator[tuple[str, int, int]]:
    """A way is a sign, what is left to make under it, and the highest digit if still due."""
    sign, left, top = way
    if digit == top:
        yield sign, left, 0
    if sign == "+" and 0 <= left - digit <= side * later:
        yield sign, left - digit, top
    if sign == "*" and left % digit == 0 and 0 < left // digit <= side**later:
        yield sign, left // digit, top
