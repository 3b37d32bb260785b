"""Snakes and their answers as Prolog facts."""

from typing import cast

from ...core.clue import Clue, Violation
from ...core.geometry import Rows
from ...core.puzzle import Puzzle
from ...errors import InputError
from ...notation.document import Document, TextLine, choice, only
from ...notation.prolog import Fact, Term, arguments, atom, facts, name_of, table_of, tallies
from ...notation.written import MARKS, WrittenAnswer, from_marks, rows_of
from . import Snake

_CODES = {-1: "?", 0: ".", 1: "S", 2: "#"}
_MARKS = MARKS | {"s": "S", "1": "S", "2": "+"}


# ---- Facts


def read_fact(fact: Fact) -> Snake:
    """The puzzle of `puzzle(Name, RowHints, ColHints, Grid)`."""
    _, rows, cols, grid = arguments(fact, 4)
    return Snake(
        name=name_of(fact),
        rows=tallies(rows, "the row hints"),
        cols=tallies(cols, "the column hints"),
        grid=_grid(grid),
    )


def _grid(term: Term) -> Rows:
    return tuple(
        "".join(
            choice(_CODES, cast(int, cell), f"row {r}, column {c}", row.line)
            for c, cell in enumerate(row, 1)
        )
        for r, row in enumerate(table_of(term, -1), 1)
    )


def write_fact(puzzle: Puzzle, functor: str = "puzzle", cells: Rows | None = None) -> str:
    """The `puzzle/4` fact, or another of that shape with other `cells`."""
    snake = only(Snake, puzzle, "the Prolog writer")
    if snake.length is not None:
        raise InputError(f"a Prolog fact cannot hold {snake.describe(Clue('length'))}")
    codes = {symbol: code for code, symbol in _CODES.items()}
    rows, cols = ([-1 if t is None else t for t in side] for side in (snake.rows, snake.cols))
    grid = cells or snake.given_rows
    table = ",\n   ".join("[" + ",".join(f"{codes[x]:2}" for x in row) + "]" for row in grid)
    return f"{functor}({atom(snake.name or 'snake')}, {rows}, {cols},\n  [{table}]).\n"


# ---- Answers


def read_answer(document: Document, puzzle: Snake) -> WrittenAnswer:
    """Return the answer in a file: a `solution/4` fact, or a grid that may mark the ends."""
    stated = [f for f in facts(document.text) if f.name == "solution" and not f.is_table]
    if not stated:
        lines = rows_of(document, puzzle, _MARKS)
        is_coded = any("2" in line.text for line in lines)  # without a body, 1 is no end
        return from_marks(lines, puzzle, _MARKS if is_coded else _MARKS | {"1": "#"})
    mine = [fact for fact in stated if name_of(fact) == puzzle.name] or stated
    if len(mine) > 1:
        raise InputError("there are several solution facts; check this file alone to judge all")
    answer = _answer_in(mine[0], puzzle)
    try:
        own = judge_fact(mine[0], None)[0]
    except InputError as error:
        own = [Violation("form", error.cause)]
    known = answer.violations(puzzle)
    remarks = (f"note: by the fact's own hints, {v.message}" for v in own if v not in known)
    return answer._replace(remarks=tuple(remarks))


def _answer_in(fact: Fact, puzzle: Snake) -> WrittenAnswer:
    digits = (row.translate(str.maketrans(".S#", "012")) for row in _grid(arguments(fact, 4)[3]))
    return from_marks([TextLine(fact.line, row) for row in digits], puzzle, _MARKS)


def judge_fact(fact: Fact, stated: Snake | None) -> tuple[list[Violation], list[str]]:
    """What is wrong with a `solution/4` fact by its own hints, and how it clashes with `stated`."""
    own = read_fact(fact)
    if "?" in "".join(own.given_rows):
        raise InputError("a solution cannot have a cell of -1")
    blank = own.replace(grid=None)
    answer = _answer_in(fact, blank)
    violations, clashes = answer.violations(blank), []
    if stated is not None and (stated.height, stated.width) != (own.height, own.width):
        clashes = [f"that is {stated.height}x{stated.width}"]
    elif stated is not None:
        clashes = [v.message for v in stated.check(answer.rows) if v not in violations]
    return violations, [f"note: it clashes with the puzzle of this name: {x}" for x in clashes]
