"""Checking an answer that a program holds as a text, or as a table of numbers."""

from typing import Any

from ..core import validate
from ..core.clue import Violation
from ..core.geometry import UNKNOWN
from ..errors import plural
from ..notation.document import Document
from ..notation.written import WrittenAnswer


def violations_in(puzzle: Any, answer: object) -> list[Violation]:
    """Return each way in which an answer breaks the rules. To leave a place open is one."""
    if not isinstance(answer, str):
        table = validate.table(answer, "the solution")
        symbols = {symbol: symbol for symbol in puzzle.answer_layout.written}
        symbols |= {number: symbol for symbol, number in puzzle.symbol_numbers.items()}
        if all(isinstance(x, int | str) and x in symbols for row in table for x in row):
            rows = ["".join([symbols[x] for x in row]) for row in table]
            own: list[Violation] = puzzle.check_rows(rows)
            return own
        # Such as a Hitori's numbers with 0 for a shaded cell, which the reader of texts knows.
        answer = "\n".join(" ".join(UNKNOWN if x is None else str(x) for x in row) for row in table)
    lines = (line for line in answer.splitlines() if not line.startswith("```"))  # as in Markdown
    written: WrittenAnswer = puzzle.read_answer(Document("\n".join([*lines, ""]), ""))
    layout = puzzle.answer_layout
    left = tuple((r, c) for r, c in layout.places if written.rows[r][c] == UNKNOWN)
    if left:
        return [Violation("complete", f"it leaves {plural(len(left), layout.noun)} open", left)]
    return written.violations(puzzle)
