"""Kakuro: a crossword of sums."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product
from random import Random
from typing import Any

from ..core.board import Board
from ..core.checking import regions
from ..core.clue import Clue, Violation
from ..core.geometry import DIGITS, EMPTY, FILLED, UNKNOWN, Cell, Rows, columns, place
from ..core.layout import Layout, cell_layout
from ..core.puzzle import Puzzle, Solution
from ..core.symmetry import orbit_of
from ..core.validate import BLANKS
from ..encoder.model import Model
from ..errors import InputError, OptionError, quoted
from ..kind.addresses import Address, Fields, Part
from ..kind.answers import Digits
from ..kind.cell_layers import Marks, Numbers
from ..kind.kind import Kind, deferred
from ..kind.layers import entries_of, table_of
from ..kind.making import Request, draw, random_solution
from ..kind.rule import StepWords
from ..notation.codes import Stream, Tokens, blanks
from ..notation.tables import Table, Tables
from ..rules.digits import Cage, Sums, total_of
from ..views.picture import Picture


class Kakuro(Kind):
    """`walls` has `#` for each, the first row and column too. `across` and `down` have sums."""

    kind = "kakuro"
    task = "write a digit in each open cell"
    walls: Marks = Marks({FILLED: "wall"}, also={"x": FILLED})
    across: Numbers = Numbers(1, noun="across sum", customary=True)
    down: Numbers = Numbers(1, noun="down sum", customary=True)
    answer = Digits()
    rules = deferred(lambda: (RunSums(),))

    is_tight = is_spaced = has_commas_in_cells = True
    titles = ("cross sums", "kakro")
    address = deferred(lambda: Address("kakuro", _WallsAndSums(), margin=1, cased=True))

    def validate(self) -> tuple[int, int]:
        height, width = super().validate()
        walls = entries_of(self.walls, EMPTY)
        if min(height, width) < 2 or EMPTY in self.walls[0] + columns(self.walls)[0]:
            raise InputError("the first row and column of a Kakuro are walls, and its cells follow")
        for way, (a, b) in _STEPS.items():
            for r, c in entries_of(getattr(self, way)):
                if (r, c) not in walls:
                    raise InputError(f"{way}, {place((r, c))}: a sum stands only on a wall")
                if (r + a, c + b) in walls or r + a == height or c + b == width:
                    raise InputError(f"{way}, {place((r, c))}: this sum has no open cell after it")
            sums = [[None if x == UNKNOWN else x for x in row] for row in getattr(self, way)]
            self.store(**{way: tuple(map(tuple, sums))})
        return height, width

    @property
    def answer_layout(self) -> Layout:
        return cell_layout(self.height, self.width, _NINE)

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        down, across = entries_of(self.down), entries_of(self.across)
        sums = {x: f"{down.get(x, '')}\\{across.get(x, '')}" for x in down | across}
        return super().picture(rows)._replace(labels=sums)

    @classmethod
    def fields_in(cls, tables: Tables) -> dict[str, Any]:
        """Sums are `down\\across` or `down,across`. Where `0` is an open cell, `-` is a wall."""
        tables.expect(1, margin=1)
        opens = ("0",) if tables.has_size or "0" in tables.peek() else (*BLANKS, UNKNOWN)

        def read(cell: str) -> tuple[str | None, int | None, int | None]:
            if match := re.fullmatch(r"[-x#]?(\d{0,4})[\\,](\d{0,4})[-x#]?", cell.lower()):
                return FILLED, int(match[1] or 0) or None, int(match[2] or 0) or None
            if cell not in (*opens, *BLANKS, *"#xX*"):
                raise InputError(
                    f"expected a blank, # or two sums, as in 16\\7, not {quoted(cell)}"
                )
            return None if cell in opens else FILLED, None, None

        table, keys = tables.take(read), ("walls", "down", "across")
        return {key: [[cell[i] for cell in row] for row in table] for i, key in enumerate(keys)}

    def to_tables(self) -> tuple[Sequence[str], Sequence[Table]]:
        sums = self.picture().labels
        return [], [
            [[sums.get((r, c), self.walls[r][c]) for r, c in row] for row in self.board.rows]
        ]

    @classmethod
    def plant(
        cls, request: Request, symmetry: str = "rotate", mask: Sequence[str] = ()
    ) -> Solution:
        """Of a few patterns of walls, it takes the one that has nearest to the usual share.

        The `symmetry` is that of the walls beyond the first row and column. A `mask` is the walls.
        """
        if min(size := request[:2]) < 3:
            raise OptionError("with its row and column of sums, a Kakuro is 3x3 or larger")
        no_sums = table_of({}, *size)
        blank = cls(walls=[FILLED * size[1]] * size[0], across=no_sums, down=no_sums)
        if mask:
            board = blank.replace(walls=mask)
            return board.with_clues(random_solution(board, request), request)
        patterns = (_random_walls(blank, request, symmetry) for _ in range(200))
        fitting = (x for x in patterns if max(map(len, _runs(blank, x))) < 8)
        usual = size[0] * size[1] - _OPEN * (size[0] - 1) * (size[1] - 1)
        walls = min(islice(fitting, 5), key=lambda x: abs(len(x) - usual), default=None)
        if walls is None:
            raise OptionError("on so narrow a Kakuro, walls cannot part the long runs")
        board = blank.replace(walls=draw(walls, *size))
        return board.with_clues(random_solution(board, request), request)


_NINE = DIGITS[:9]
_STEPS = {"across": (0, 1), "down": (1, 0)}
_OPEN = 0.67  # of the cells within the sums, in a new puzzle
_LONGEST = 5  # run in a new puzzle, where a wall can part it


class RunSums(Sums):
    """Each run of open cells is a cage, whose sum stands on the wall before it."""

    name, text = "runs", "the digits of a run differ, and add up to the sum before it"
    parts = {"walls": "each cell but the walls has a digit from 1 to 9"}
    text_covers_parts = True
    routine, always_differ = (name, "walls"), True
    rests_on = {name: ("walls",)}
    words = {"walls": StepWords("a digit {is} missing or on a wall", empties="a wall has no digit")}

    def text_for(self, puzzle: Any) -> str:
        return (
            "the digits of each run of open cells, across or down, differ and add up to the sum "
            "before it, which stands above its diagonal for a run across, and below for one down"
        )

    def evident(self, puzzle: Any) -> dict[Cell, str]:
        return dict.fromkeys(Kakuro.walls.entries(puzzle), EMPTY)

    def cages(self, puzzle: Any) -> Iterator[Cage]:
        seen = set[Cell]()  # a cell is in a run across, and then in one down
        for cells in puzzle.board.stretches("".join(puzzle.walls)):
            way, (r, c) = "down" if cells[0] in seen else "across", cells[0]
            seen.update(cells)
            r, c = r - _STEPS[way][0], c - _STEPS[way][1]
            name, total = f"the run {way} from {place(cells[0])}", getattr(puzzle, way)[r][c]
            yield Cage(name, cells, total, Clue(f"{way} sum", r, c))

    def state(self, puzzle: Any, model: Model) -> None:
        walls = "".join(puzzle.walls)
        model.require(
            "walls", [(x if wall == EMPTY else -x,) for x, wall in zip(model.cells, walls)]
        )
        if any(len(cage.cells) > len(_NINE) for cage in self.cages(puzzle)):
            model.contradict(self.name)  # a solver would take ages to see this by trial
        super().state(puzzle, model)

    def check(self, puzzle: Any, rows: Rows) -> Iterator[Violation]:
        for r, c in puzzle.answer_layout.places:
            if (is_empty := rows[r][c] == EMPTY) == (puzzle.walls[r][c] == EMPTY):
                fault = "has no digit" if is_empty else "is a wall"
                yield Violation("walls", f"{place((r, c))} {fault}", ((r, c),))
        yield from super().check(puzzle, rows)

    def read(self, puzzle: Any, rows: Rows, random: Random) -> Any:
        totals = {x.clue: total_of(x.cells, rows) for x in self.cages(puzzle)}
        sums = {w: {x.cell: n for x, n in totals.items() if w in x.type} for w in _STEPS}
        return puzzle.replace(**{w: table_of(sums[w], puzzle.height, puzzle.width) for w in _STEPS})

    def moves(self, puzzle: Any, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """Give a cell the digit that takes the sums of its runs furthest from the average."""
        runs = [
            [x for x in cage.cells if x != at] for cage in self.cages(puzzle) if at in cage.cells
        ]
        free = set(_NINE) - {rows[r][c] for run in (*runs, [at]) for r, c in run}

        def telling(digit: str) -> float:
            excesses = (total_of(run, rows) - 5 * len(run) + int(digit) - 5 for run in runs)
            return sum(map(abs, excesses)) + 4 * random.random()

        if digit := max(sorted(free), key=telling, default=None):
            r, c = at
            yield Solution(
                puzzle, (*rows[:r], rows[r][:c] + digit + rows[r][c + 1 :], *rows[r + 1 :])
            )


class _WallsAndSums(Part):
    """The cells but for the first row and column, and then the sums that stand in those.

    The entry for a wall is its two sums, down and across. An open cell is a blank.
    """

    layers = Kakuro.walls, Kakuro.across, Kakuro.down

    def __init__(self) -> None:
        signs = "123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ"
        sums: dict[str, int | None] = {"-": None, "0": None}
        sums |= {sign: total for total, sign in enumerate(signs, 1)}
        walls = {a + b: [(sums[a], sums[b])] for a, b in product(sums, repeat=2)}
        self._cells = Tokens(blanks("k") | {".": [(None, None)]} | walls)
        self._sums = Tokens({sign: [total] for sign, total in sums.items()})

    def read(self, body: Stream, board: Board, before: Fields) -> Fields:
        inner = [(r, c) for r, c in board.cells if r and c]
        entries = {cell: x for cell, x in zip(inner, self._cells.read(body, len(inner))) if x}
        walls = dict.fromkeys([*board.rows[0], *board.columns[0], *entries], FILLED)
        down, across = ({cell: sums[i] for cell, sums in entries.items()} for i in (0, 1))
        for sums, cells in zip((down, across), _starting_runs(board, walls)):
            sums.update(zip(cells, self._sums.read(body, len(cells))))
        for sums, (a, b) in ((down, _STEPS["down"]), (across, _STEPS["across"])):
            for r, c in list(sums):  # the site hides a sum that has no run after it
                if (r + a, c + b) in walls or not board.has((r + a, c + b)):
                    del sums[r, c]
        tables = {"walls": walls, "across": across, "down": down}
        return {key: table_of(own, board.height, board.width) for key, own in tables.items()}

    def write(self, puzzle: Kakuro) -> str:
        walls, across, down = puzzle.walls, puzzle.across, puzzle.down
        inner = [(r, c) for r, c in puzzle.board.cells if r and c]
        cells = [None if walls[r][c] == EMPTY else (down[r][c], across[r][c]) for r, c in inner]
        top, left = _starting_runs(puzzle.board, entries_of(walls, EMPTY))
        sums = [down[r][c] for r, c in top] + [across[r][c] for r, c in left]
        return self._cells.write(cells) + self._sums.write(sums)


def _starting_runs(board: Board, walls: Collection[Cell]) -> tuple[list[Cell], list[Cell]]:
    """Return the cells of the first row, and of the first column, after which a run begins."""
    top = [(0, c) for c in range(1, board.width) if (1, c) not in walls]
    left = [(r, 0) for r in range(1, board.height) if (r, 1) not in walls]
    return top, left


def _random_walls(blank: Puzzle, request: Request, symmetry: str) -> set[Cell]:
    """Return symmetric walls that part the long runs, and leave no run of one cell."""
    height, width, random = request
    walls = {(r, c) for r, c in blank.answer_layout.places if r * c == 0}
    longest = min(_LONGEST, max(2, height // 2, width // 2))
    for r, c in random.sample(blank.answer_layout.places, height * width):
        if any(len(run) > longest and (r, c) in run for run in _runs(blank, walls)):
            inner = orbit_of((r - 1, c - 1), symmetry, height - 1, width - 1)
            more = walls | {(y + 1, x + 1) for y, x in inner}
            while lone := {run[0] for run in _runs(blank, more) if len(run) == 1}:
                more |= lone
            if (
                len(more) - len(walls) <= max(4, 2 * len(inner))
                and len(regions(draw(more, height, width), EMPTY)) == 1
            ):
                walls = more
    return walls


def _runs(blank: Puzzle, walls: set[Cell]) -> list[list[Cell]]:
    return blank.board.stretches("".join(draw(walls, blank.height, blank.width)))
