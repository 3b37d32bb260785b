"""Typed grids, which are read in one way for every kind.

`notation/` cuts a text into sections, rows, cells and tables. A kind only says which tables it has.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields
from functools import cached_property, partial
from itertools import chain, islice, product
from typing import Any

from ..core import validate
from ..core.geometry import EMPTY, FILLED, Rows, to_rows
from ..core.puzzle import Expect, Puzzle
from ..core.validate import BLANKS
from ..errors import InputError, NotAPuzzleError, quoted
from ..kind.kind import Kind
from ..kind.layers import Amount
from ..notation.brackets import bracketed_sections, has_bracketed_table
from ..notation.cells import Row, Style, rows_of
from ..notation.document import Document, Entry, TextLine, assuming, attempt
from ..notation.extents import other_form
from ..notation.numbers import PADDING
from ..notation.one_line import length_of_lines, read_line
from ..notation.sections import Section, sections_of
from ..notation.tables import FormError, Tables
from ..notation.titles import variants_in
from .naming import FILE_NAME, Named, kind_in_title, kinds_named_in
from .typed_writing import example_of

_LINES_LOOKED_AT = 300  # to tell whether each is a whole puzzle
_SETTING = re.compile(r"(\w+) = (true|-?[\d.]+)")
_STATED_SIZE = r"(?i)\b(?:%s|size)\W{1,3}(\d{1,4})(?: ?[x\xd7] ?(\d{1,4}))?\b"


class TypedText:
    """A document as sections of rows, which can be read as any kind."""

    def __init__(self, document: Document) -> None:
        self.document = document

    @cached_property
    def is_in_brackets(self) -> bool:
        """Whether it has a table in brackets, and not just fields such as `fleet = [2, 1]`."""
        head = self.document.head
        if not has_bracketed_table(head):
            return False
        title = head.strip().partition("\n")[0]
        kinds = kinds_named_in(title) if re.fullmatch(r"[\w ,-]+", title) else []
        keys = "|".join(map(re.escape, chain(*map(_keys_of, kinds))))
        return not keys or has_bracketed_table(
            re.sub(rf"(?m)^({keys}) = .*[\]}}]$", "", self.document.text)
        )

    @cached_property
    def sections(self) -> list[Section]:
        """The parts of the text, each under its title."""
        document = self.document
        if self.is_in_brackets:
            return bracketed_sections(document.text, document.extension)
        lines = (TextLine(n, text) for n, text in enumerate(document.text.split("\n"), 1))
        return sections_of(lines, lambda text: bool(kinds_named_in(text)))

    @cached_property
    def has_rows(self) -> bool:
        """Whether it may be a puzzle: it has rows or fields, and is not mostly prose."""
        notes, rows = self.sections[0].notes, self.sections[0].rows
        stated = sum(bool(re.search(r"[:=]\W*\d|= [\[{]", line.text)) for line in notes)
        has_cells = re.compile(r"[^\s`=*_#>-]|- -").search
        cells = sum(bool(has_cells(line.text)) for line in rows)
        return bool(cells or stated) and len(notes) - stated <= 12 + cells

    @cached_property
    def is_like_a_grid(self) -> bool:
        """Whether most of its rows have one width, or it is plainly some other list of cells."""
        try:
            rows = self.first_rows() if self.has_rows else []
        except InputError:
            return True
        widths = Counter(len(row.cells) for row in rows)
        width = max(widths, key=widths.__getitem__, default=0)
        cells = [cell for row in rows for cell in row.cells]
        is_plain = 4 * sum(len(cell) > 5 for cell in cells) < len(cells)
        return bool(other_form(rows)) or (
            width > 1 and is_plain and 2 * widths[width] >= len(rows) > 1
        )

    def without_words(self) -> TypedText:
        """Return the first section's rows alone, whose evidence no title can spoil."""
        bare = TypedText(self.document)
        bare.sections = [Section([], self.sections[0].rows)]
        return bare

    @property
    def title(self) -> list[TextLine]:
        """The words about the first puzzle."""
        return self.sections[0].notes

    def first_rows(self) -> list[Row]:
        """Return the rows of the first section, as most kinds would have their cells."""
        return rows_of(self.sections[0].rows[:_LINES_LOOKED_AT], Style())

    def line_length(self, kind: type[Kind]) -> int | None:
        """Return how many cells each line has, if each is a whole puzzle."""
        return length_of_lines(self.sections[0].rows[:_LINES_LOOKED_AT], kind.is_square)

    def read(self, named: Named) -> Iterator[Entry]:
        """Yield the puzzles as the named kind. A later title may name another."""
        for index, section in enumerate(self.sections):
            own = kind_in_title(section.notes) if index else None
            if own and self.document.kind not in (None, own.kind):
                continue
            try:
                yield from _Reader(own or named.kind, section, self._name_if(named)).puzzles()
            except InputError as error:
                yield error.at(next((line.number for line in section.rows), 1))

    def _name_if(self, named: Named) -> str:
        return os.path.basename(self.document.source) if named.by == FILE_NAME else ""


def _is_task_string(lines: Sequence[TextLine]) -> bool:
    """Return whether the rows are one line of numbers, between which letters are runs of blanks."""
    text, *others = [line.text.strip() for line in lines if line.text.strip()] or [""]
    return not others and text.isalnum() and len(re.findall(r"\d[a-z]", text)) > 2


def _keys_of(kind: type[Kind]) -> set[str]:
    return {each.name for each in fields(kind) if each.init} - {"name", "meta", "expect"}


class _Reader:
    """Reads one section as one kind."""

    def __init__(self, kind: type[Kind], section: Section, file_name: str) -> None:
        self._kind, self._style = kind, Style(kind.is_spaced, kind.has_commas_in_cells)
        self._section = section = Section(list(section.notes), section.rows, section.solution)
        keys = _keys_of(kind) - ({"size"} if section.rows else set())
        self._fields = section.take_fields(keys)
        self._variants = self._variants_in([TextLine(0, file_name)], is_strict=False)
        self._variants |= self._variants_in(section.notes)
        self._notes = " ".join([file_name, *(line.text for line in section.notes)]).lower()
        titles = (line.text.strip(PADDING + "#/%") for line in section.notes)
        self._title = next((x for x in titles if x and not x.startswith("[")), "")

    def _variants_in(self, notes: Sequence[TextLine], is_strict: bool = True) -> dict[str, bool]:
        kind = self._kind
        if not any(line.text for line in notes):
            return {}
        found = variants_in(
            notes, (kind.kind, *kind.titles), kind.variant_words(), kind.other_variants, is_strict
        )
        for line in notes:
            setting = _SETTING.fullmatch(line.text)
            if setting and not self._variants_in([TextLine(0, setting[1])]):
                cause = f"{quoted(line.text)} may change the rules, and is not understood"
                raise InputError(f"{cause}; remove it, or use native JSON", line.number)
        return found

    def puzzles(self) -> Iterator[Entry]:
        """Yield the section's puzzles: one, or several grids, or one on each line."""
        lines = self._section.rows
        if not lines and self._fields:
            yield self._kind.from_dict(self._fields)
        elif lines and not self._kind.is_square and _is_task_string(lines):
            cause = "this is a task string or a game ID without its size, and no grid of cells"
            raise InputError(cause + example_of(self._kind))
        elif length := length_of_lines(lines[:_LINES_LOOKED_AT], self._kind.is_square):
            blank = attempt(partial(self._on_line, TextLine(0, EMPTY * length), length), 0)
            for line in lines:
                if isinstance(blank, Kind) and (puzzle := blank.filled_in(line.text)):
                    yield puzzle
                elif line.text.strip(PADDING):
                    yield attempt(partial(self._on_line, line, length), line.number)
        else:
            rows = rows_of(lines, self._style)
            while True:
                first, rows = self._first_in(rows, self._variants)
                yield first
                if not rows:
                    return

    def _on_line(self, line: TextLine, length: int) -> Puzzle:
        grids, notes = read_line(line, length)
        variants = self._variants | self._variants_in(notes)
        puzzle, rest = self._first_in([row for grid in grids for row in grid], variants)
        if rest:
            raise InputError("there are two puzzles on this line; give each a line of its own")
        return puzzle

    def _first_in(
        self, rows: Sequence[Row], variants: Mapping[str, bool]
    ) -> tuple[Puzzle, list[Row]]:
        """Return the first puzzle among some rows, and the rows that are left."""
        kind = self._kind
        has_amount = any(isinstance(layer, Amount) for layer in kind.layers)
        try:
            tables = Tables(rows, self._notes, variants, self._fields, has_amount=has_amount)
            puzzle: Puzzle = kind.from_tables(tables, {"title": self._title} if self._title else {})
        except FormError as error:
            raise InputError(error.cause + example_of(kind), error.line) from None
        except InputError as error:
            raise error.at(rows[0].line) from None
        self._check_size(puzzle)
        puzzle, rest = _with_solution_below(puzzle, tables)
        if not rest and self._section.solution:
            with suppress(InputError):
                if found := _solution_in(rows_of(self._section.solution, self._style), puzzle):
                    puzzle = puzzle.replace(expect=Expect(None, (found,)))
        return assuming(puzzle, *tables.assumptions), rest

    def _check_size(self, puzzle: Puzzle) -> None:
        """Refuse a grid that has not the size in its title, since it may have lost a row."""
        for line in self._section.notes:
            match = re.search(_STATED_SIZE % re.escape(puzzle.kind), line.text[:200])
            if match and (match[2] or match[0].lower().startswith("size")):
                a, b = int(match[1]), int(match[2] or match[1])
                fits = [{a + more, b + more} for more in (0, 1)] + [{a * b}]
                if {puzzle.height, puzzle.width} not in fits:
                    grid = f"{puzzle.height}x{puzzle.width}"
                    raise InputError(f"the size is {a}x{b}, but the grid is {grid}", line.number)


# ---- What follows a puzzle


def _with_solution_below(puzzle: Puzzle, tables: Tables) -> tuple[Puzzle, list[Row]]:
    """Take the next rows as the solution if they are that. Refuse what is no puzzle either."""
    rest = tables.rest
    if not rest:
        return puzzle, rest
    is_list = all(len(row.fields) == 2 for row in rest) and puzzle.width > 2
    below = rest if is_list else rest[: len(tables.taken)]
    if solution := _solution_in(below, puzzle):
        return puzzle.replace(expect=Expect(None, (solution,))), rest[len(below) :]
    if is_list:
        cause = "the cells listed under the grid are no solution, and given cells are not read here"
        raise InputError(f"{cause}; remove them, or use native JSON", rest[0].line)
    is_set_off = rest[0].is_after_gap or rest[0].is_size or tables.is_size_stated
    if (_is_full(below) and not _is_full(tables.taken)) or len(rest) < 2:
        cause = "these rows are neither the puzzle's solution nor another puzzle"
        raise InputError(
            f"{cause}; if they are part of a variant, name it in a title", rest[0].line
        )
    if not (is_set_off or puzzle.height == puzzle.width) or (
        tables.is_size_stated and not rest[0].is_after_gap and len(rest[0].cells) == tables.width
    ):
        raise InputError("this row belongs to no table of the puzzle", rest[0].line)
    return puzzle, rest


def _is_full(rows: Sequence[Row]) -> bool:
    return not any(cell in (*BLANKS, "0") for row in rows for cell in row.cells)


def _solution_in(rows: Sequence[Row], puzzle: Any) -> Rows | None:
    """Return the solution that some rows state as a table or as a list of filled cells, if any."""
    readings: list[Rows] = []
    with suppress(InputError, IndexError):
        table = validate.table([row.cells for row in rows], "the solution")
        readings.append(
            puzzle.collected_answer([["-" if x in BLANKS else x for x in r] for r in table])
        )
    if all(len(row.fields) == 2 and "".join(row.fields).isdecimal() for row in rows):
        for start, order in product((1, 0), (1, -1)):
            filled = {tuple(int(x[:9]) - start for x in row.fields[::order]) for row in rows}
            grid = "".join(FILLED if cell in filled else EMPTY for cell in puzzle.board.cells)
            if grid.count(FILLED) == len(filled):
                readings.append(to_rows(grid, puzzle.width))
    for reading in readings:
        with suppress(InputError):
            if not puzzle.check(reading):
                return reading
    return None


def first_puzzle(entries: Iterator[Entry]) -> tuple[Entry, Iterator[Entry]]:
    """Return the first entry, and all of them again."""
    start = list(islice(entries, 1)) or [NotAPuzzleError("there are no rows of cells")]
    return start[0], chain(start, entries)
