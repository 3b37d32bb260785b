"""The layers that are lists of *figures*: clues that are drawn over cells, as a thermometer is.

A figure is written as its cells, from 1, as setters name them: `"R1C1 R1C2"`. One with more to say
is an object, such as `{"cells": "R1C1 R1C2", "value": 3}`.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core import validate
from ..core.board import Board
from ..core.clue import Clue, Figure
from ..core.geometry import Cell, place
from ..core.limits import MAX_NUMBER
from ..core.puzzle import Puzzle
from ..core.words import listed
from ..errors import InputError, plural, quoted
from ..views.picture import Picture
from .layers import Layer, P, exchange, per_puzzle

if TYPE_CHECKING:
    from random import Random

    from ..views.looks import Look

#: The steps of the diagonals, by the names that f-puzzles gives them.
DIRECTIONS = {"UR": (-1, 1), "DR": (1, 1), "DL": (1, -1), "UL": (-1, -1)}


def name_of(cell: Cell) -> str:
    """Return a cell as setters write it, such as R1C2."""
    return f"R{cell[0] + 1}C{cell[1] + 1}"


def cells_named(names: object) -> list[Cell]:
    """Return the cells in a text or a list of names such as R1C2."""
    words = names.replace(",", " ").split() if isinstance(names, str) else names
    cells = []
    for word in validate.sequence(words, "its cells"):
        match = re.fullmatch(r"[Rr](\d{1,4})[Cc](\d{1,4})", word) if isinstance(word, str) else None
        if not match:
            raise InputError(f"expected a cell such as R1C2, not {quoted(word)}")
        cells.append((int(match[1]) - 1, int(match[2]) - 1))
    return cells


class Value(NamedTuple):
    """What the value of a figure may be. `wanted` says so in words."""

    wanted: str
    is_valid: Callable[[Any], bool]
    is_required: bool = True
    #: What it is where it is left out. It is then stored as None.
    usual: Any = None

    def valid(self, value: Any) -> Any:
        """Return a user's value as it is stored."""
        if value is None and not self.is_required:
            return None
        if not self.is_valid(value):
            raise InputError(f"its value must be {self.wanted}, not {quoted(value)}")
        if value == self.usual:
            return None
        return tuple(value) if isinstance(value, list) else value


def a_number(least: int, is_required: bool = True, usual: int | None = None) -> Value:
    """Return the `Value` that is a whole number."""

    def is_valid(value: object) -> bool:
        return type(value) is int and least <= value <= MAX_NUMBER

    return Value(f"a whole number from {least} up", is_valid, is_required and not usual, usual)


def some_digits(most: int) -> Value:
    """Return the `Value` that is a list of up to so many digits."""

    def is_valid(value: object) -> bool:
        is_list = isinstance(value, list | tuple) and 0 < len(value) <= most
        return is_list and all(type(x) is int and 0 < x < 100 for x in value)  # type: ignore[attr-defined]

    return Value(f"a list of up to {most} digits", is_valid)


class Figures(Layer[tuple[Any, ...] | None]):
    """Figures of different cells, such as cages. Each is a clue, called by the `noun`.

    `look` draws one. A figure may have a `value`, and further cells under the key `others`.
    Published puzzles keep spare figures, so they are `customary` unless you say otherwise.
    """

    takes = Sequence[Any] | None
    #: The fewest and the most cells in a figure.
    least, most = 1, MAX_NUMBER

    if TYPE_CHECKING:

        def __set__(self, puzzle: Puzzle, value: Sequence[Any] | None) -> None: ...

    def __init__(
        self,
        noun: str,
        look: Look,
        value: Value | None = None,
        others: str = "",
        customary: bool = True,
    ) -> None:
        self.noun, self.look, self.value, self.others = noun, look, value, others
        self.customary = customary

    # ---- Between what is written and figures

    def valid(self, value: Any) -> tuple[Any, ...] | None:
        """Return the entries as they are written. `fitted` reads them, since it has the board."""
        return validate.sequence(value, self.key) or None

    def fitted(self, puzzle: Puzzle) -> tuple[Any, ...] | None:
        entries = self.of(puzzle)
        return entries and tuple(
            map(self.written, dict.fromkeys(self._read(entries, puzzle.board)))
        )

    @per_puzzle
    def figures(self, puzzle: Puzzle) -> list[Figure]:
        """Return a puzzle's figures."""
        return self._read(self.of(puzzle) or (), puzzle.board)

    def _read(self, entries: Sequence[Any], board: Board) -> list[Figure]:
        figures = []
        for number, entry in enumerate(entries, 1):
            try:
                figures.append(self.figure_in(entry, board))
            except InputError as error:
                raise InputError(f"{self.noun} {number}: {error.cause}") from None
        return figures

    def figure_in(self, entry: Any, board: Board) -> Figure:
        """Return the figure that one entry describes."""
        fields = self._fields(entry, "cells", self.others)
        cells, others = cells_named(fields.get("cells")), cells_named(fields.get(self.others, ()))
        if not self.least <= len(cells) <= self.most:
            wanted = self.least if self.least == self.most else f"at least {self.least}"
            where = f" ({name_of(cells[0])})" if cells else ""
            raise InputError(f"it has {plural(len(cells), 'cell')}{where}, and needs {wanted}")
        for cell in (*cells, *others):
            if not board.has(cell):
                raise InputError(f"{name_of(cell)} is off the {board.height}x{board.width} board")
        _refuse_repeats(others)
        self.check_shape(cells, others)
        return Figure(
            self.noun, cells, self.value and self.value.valid(fields.get("value")), others
        )

    def _fields(self, entry: Any, first: str, second: str) -> Mapping[str, Any]:
        fields = entry if isinstance(entry, Mapping) else {first: entry}
        keys = list(filter(None, (first, second, self.value and "value")))
        for key in fields:
            if key not in keys:
                raise InputError(f"unknown key {quoted(key)}; the keys are {', '.join(keys)}")
        return fields

    def check_shape(self, cells: Sequence[Cell], others: Sequence[Cell]) -> None:
        """Refuse cells that cannot be such a figure."""
        _refuse_repeats(cells)

    def written(self, figure: Figure) -> Any:
        """Return the entry from which `figure_in` gives this figure."""
        cells, others = (" ".join(map(name_of, own)) for own in (figure.cells, figure.others))
        fields = {"cells": cells, self.others: others or None, "value": figure.value}
        stated = {key: value for key, value in fields.items() if value is not None}
        return validate.FrozenDict(stated) if len(stated) > 1 else cells

    def with_figures(self, puzzle: P, figures: Iterable[Figure]) -> P:
        """Return the puzzle with these figures in the place of its own."""
        return puzzle.replace(**{self.key: list(map(self.written, figures))})

    # ---- Its clues

    def clues(self, puzzle: Puzzle) -> list[Clue]:
        return [*self.figures(puzzle)] if self.of(puzzle) else []

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        assert isinstance(clue, Figure)
        return f"the {self.called(clue)} {self.where(clue)}"

    def called(self, figure: Figure) -> str:
        """Return a figure's noun with its value."""
        value = figure.value
        if isinstance(value, tuple):
            value = " ".join(map(str, value))
        return self.noun if value is None else f"{self.noun} {value}"

    def where(self, figure: Figure) -> str:
        """Return where a figure lies, in words."""
        return f"at {place(figure.cell)}"

    def without(self, puzzle: P, clues: Collection[Clue]) -> P:
        return self.with_figures(puzzle, (x for x in self.figures(puzzle) if x not in clues))

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        figures = self.figures(puzzle)
        drawn = (ornament for figure in figures for ornament in self.look(figure))
        return self.in_text(figures, picture._replace(ornaments=[*picture.ornaments, *drawn]))

    def in_text(self, figures: Sequence[Figure], picture: Picture) -> Picture:
        """Return the picture with what its text shows of these figures: a line for each."""
        lines = []
        for figure in figures:
            parts = (" ".join(map(name_of, own)) for own in (figure.others, figure.cells) if own)
            lines.append(f"{self.called(figure)}: {' / '.join(parts)}")
        return picture._replace(legend=[*picture.legend, *lines])

    def exchanged(self, puzzle: P, random: Random) -> P | None:
        """Two figures trade their values, or else one is turned round."""
        figures = self.figures(puzzle)
        traded = exchange({figure: figure.value for figure in figures}, random)
        changed = {x: Figure(x.type, x.cells, value, x.others) for x, value in traded.items()}
        if not changed and not (turned := random.choice(figures)).others:
            changed = {turned: Figure(turned.type, turned.cells[::-1], turned.value)}
        return self.with_figures(puzzle, (changed.get(x, x) for x in figures))


def _refuse_repeats(cells: Sequence[Cell]) -> None:
    for cell, times in Counter(cells).items():
        if times > 1:
            raise InputError(f"it has {name_of(cell)} twice")


class Spots(Figures):
    """Figures of one cell each."""

    most = 1

    def in_text(self, figures: Sequence[Figure], picture: Picture) -> Picture:
        if self.value:
            return super().in_text(figures, picture)
        cells = " ".join(name_of(figure.cell) for figure in figures)
        return picture._replace(legend=[*picture.legend, f"{self.noun}: {cells}"])


class Trails(Figures):
    """Figures that are lines from cell to cell. A line may come back to a cell, as a loop does."""

    least = 2

    def check_shape(self, cells: Sequence[Cell], others: Sequence[Cell]) -> None:
        for pair in pairwise(cells):
            _refuse_repeats(pair)

    def where(self, figure: Figure) -> str:
        return f"from {place(figure.cells[0])} to {place(figure.cells[-1])}"


class Pairs(Figures):
    """Figures between two cells that share a side. In text, each is drawn as its `sign(figure)`."""

    least = most = 2

    def __init__(
        self, noun: str, look: Look, sign: Callable[[Figure], str], **settings: Any
    ) -> None:
        super().__init__(noun, look, **settings)
        self.sign = sign

    def check_shape(self, cells: Sequence[Cell], others: Sequence[Cell]) -> None:
        (r, c), (y, x) = cells
        if abs(r - y) + abs(c - x) != 1:
            raise InputError(f"{listed(list(map(name_of, cells)))} do not share a side")

    def where(self, figure: Figure) -> str:
        return f"between {place(min(figure.cells))} and {place(max(figure.cells))}"

    def in_text(self, figures: Sequence[Figure], picture: Picture) -> Picture:
        """A sign cannot show a number, nor share its place. Such a figure gets a line."""
        signs, rest = dict(picture.on_edges), []
        for figure in figures:
            edge = Board.between(*figure.cells)
            if edge in signs or isinstance(figure.value, int):
                rest.append(figure)
            signs.setdefault(edge, self.sign(figure))
        return super().in_text(rest, picture._replace(on_edges=signs))


class Sights(Figures):
    """Numbers outside the board, each written as `{"cell": "R0C3", "value": 12}`.

    A figure's cells are the line on which its number looks, and `others` is the number's place.
    If they `are_diagonal`, each also has a `direction`: UR, DR, DL or UL.
    """

    def __init__(self, noun: str, look: Look, value: Value, are_diagonal: bool = False) -> None:
        super().__init__(noun, look, value)
        self.are_diagonal = are_diagonal

    def figure_in(self, entry: Any, board: Board) -> Figure:
        fields = self._fields(entry, "cell", "direction" if self.are_diagonal else "")
        (r, c), direction = cells_named([fields.get("cell")])[0], fields.get("direction")
        down, right = (r < 0) - (r >= board.height), (c < 0) - (c >= board.width)
        is_beside = bool(down or right) and (self.are_diagonal or not (down and right))
        if self.are_diagonal:
            if not (isinstance(direction, str) and direction in DIRECTIONS):
                wanted = listed(list(DIRECTIONS), "or")
                raise InputError(f"its direction must be {wanted}, not {quoted(direction)}")
            down, right = DIRECTIONS[direction]
        if not (is_beside and board.has((r + down, c + right))):
            raise InputError(f"{name_of((r, c))} must lie just outside the board, and look into it")
        steps = [(i * down, i * right) for i in range(1, max(board.height, board.width) + 1)]
        value = self.value and self.value.valid(fields.get("value"))
        return Figure(self.noun, board.reached((r, c), steps), value, [(r, c)])

    def written(self, figure: Figure) -> Any:
        (r, c), (y, x) = figure.others[0], figure.cell
        names = {step: name for name, step in DIRECTIONS.items()}
        way = {"direction": names[y - r, x - c]} if self.are_diagonal else {}
        return validate.FrozenDict({"cell": name_of((r, c)), **way, "value": figure.value})

    def where(self, figure: Figure) -> str:
        (r, c), (y, x) = figure.others[0], figure.cell
        if self.are_diagonal:
            return f"on the diagonal from {place(figure.cell)}"
        if r == y:
            return f"to the {'left' if c < x else 'right'} of row {r + 1}"
        return f"{'above' if r < y else 'below'} column {c + 1}"

    def in_text(self, figures: Sequence[Figure], picture: Picture) -> Picture:
        lines = (f"{self.called(x)}: {name_of(x.cell)} to {name_of(x.cells[-1])}" for x in figures)
        return picture._replace(legend=[*picture.legend, *lines])
