"""What the formats of colour nonograms share."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..core.geometry import AXES, EMPTY, FILLED, Rows
from ..core.puzzle import Expect, Puzzle
from ..errors import InputError, quoted
from ..notation import numbers
from ..notation.document import TextLine, assuming
from ..puzzles.color_nonogram import ColorNonogram
from ..puzzles.nonogram import Nonogram
from ..views import colours as palette

#: A line's runs, each with the file's own word for its colour. A bare number has "".
Blocks = tuple[tuple[int, str], ...]
#: Rows of the file's words for colours, with None for the background.
Goal = Sequence[Sequence[str | None]]

BLACK = "#000000"
_NAMED = """black 000 white fff red f00 green 008000 blue 00f yellow ff0 cyan 0ff magenta f0f
    orange ffa500 brown a52a2a pink ffc0cb purple 800080 violet ee82ee gray 808080 grey 808080
    lime 0f0 navy 000080 gold ffd700 silver c0c0c0 beige f5f5dc""".split()  # noqa: SIM905


class Colour(NamedTuple):
    """A colour as a file declares it: the symbol that it should keep, and its value as written."""

    symbol: str
    value: str
    #: What is wrong with the declaration. It matters only if a block has the colour.
    fault: InputError | None = None


def declare(colours: dict[str, Colour], word: str, colour: Colour, line: int) -> None:
    """Add a file's declaration to those before it."""
    old = colours.setdefault(word, colour)
    if (old.symbol, value_of(old.value)) != (colour.symbol, value_of(colour.value)):
        fault = InputError(f"the colour {quoted(word or '1')} is declared twice", line)
        colours[word] = old._replace(fault=fault)


def with_black(colours: dict[str, Colour], *sides: Sequence[Blocks]) -> list[Sequence[Blocks]]:
    """The clues, in which a bare number is black: the one that is declared, or else a new one."""
    if "" not in (used := colours_in(*sides)) or "" in colours or len(used) == 1:
        return list(sides)
    black = next((word for word, each in colours.items() if value_of(each.value) == BLACK), "")
    colours.setdefault(black, Colour("X", BLACK))
    return [_renamed(clues, {word: word for word in colours} | {"": black}) for clues in sides]


def value_of(written: str) -> str | None:
    """`#rrggbb` for hexadecimal digits or one of CSS's common names, perhaps before a remark."""
    word = "".join(written.lower().split()[:1])
    digits = dict(zip(_NAMED[::2], _NAMED[1::2])).get(word, word)
    if match := re.fullmatch("(?:#|0x)?(?:([0-9a-f]{6})(?:ff)?|([0-9a-f]{3}))", digits):
        return "#" + (match[1] or "".join(2 * digit for digit in match[2]))
    return None


def lettered(line: TextLine, letters: Collection[str]) -> Blocks:
    """A clue such as `3a 1`, in which each letter is one of those declared."""
    found = [re.fullmatch(r"(.*\d)([A-Za-z])|.*", field) for field in numbers.fields(line)]
    blocks = [(match[1] or match[0], match[2] or "") for match in found if match]
    for length, letter in blocks:
        if letter and letter not in letters:
            cause = f"{quoted(length + letter)} has the colour {letter}, which is not declared"
            raise InputError(cause, line.number)
    lengths = numbers.clue(TextLine(line.number, " ".join(length for length, _ in blocks)))
    return tuple(zip(lengths, (letter for _, letter in blocks)))


def colours_in(*sides: Sequence[Blocks]) -> list[str]:
    """The colours that blocks have, in order of appearance."""
    return list(dict.fromkeys(x for clues in sides for blocks in clues for _, x in blocks))


def nonogram(
    rows: Sequence[Blocks],
    cols: Sequence[Blocks],
    colours: Mapping[str, Colour],
    goals: Iterable[Goal] = (),
    **fields: Any,
) -> Puzzle:
    """A plain nonogram if all blocks have one colour. If not, `colours` must have each of them."""
    used = colours_in(rows, cols)
    for word in used:
        if word in colours and (fault := colours[word].fault):
            raise fault
    if len(used) <= 1:
        across, down = (tuple(tuple(n for n, _ in x) for x in clues) for clues in (rows, cols))
        expect = Expect(None, tuple(_drawn(goal, {}) for goal in goals))
        return Nonogram(rows=across, cols=down, expect=expect, **fields)
    if len(colours) > palette.MOST_COLOURS:
        colours = {word: colours[word] for word in used}
    names = free_names({word: colour.symbol for word, colour in colours.items()}, palette.NAMES)
    values = {word: value_of(colour.value) for word, colour in colours.items()}
    puzzle = ColorNonogram(
        colors={names[x]: values[x] or palette.colour(i) for i, x in enumerate(colours)},
        rows=_renamed(rows, names),
        cols=_renamed(cols, names),
        expect=Expect(None, tuple(_drawn(goal, names) for goal in goals)),
        **fields,
    )
    unknown = (quoted(colours[word].value) for word in used if not values[word])
    return assuming(puzzle, *(f"the colour {x} is not known; another is shown" for x in unknown))


def free_names(wishes: Mapping[str, str], allowed: str) -> dict[str, str]:
    """A different one of the `allowed` symbols for each colour: that which it wishes, if it can."""
    if len(wishes) > len(allowed):
        cause = f"{len(wishes)} colours are more than the {len(allowed)} that can be named"
        raise InputError(cause)
    free, names = list(allowed), {}
    for word, wish in wishes.items():
        if wish in free:
            names[word] = free.pop(free.index(wish))
    return {word: names.get(word) or free.pop(0) for word in wishes}


def _renamed(clues: Sequence[Blocks], names: Mapping[str, str]) -> tuple[Blocks, ...]:
    return tuple(tuple((length, names[word]) for length, word in blocks) for blocks in clues)


def _drawn(goal: Goal, names: Mapping[str, str]) -> Rows:
    return tuple("".join(EMPTY if x is None else names.get(x, FILLED) for x in row) for row in goal)


# ---- Writing


class Painted(NamedTuple):
    """A nonogram of either kind, as one with colours. A plain one's is `#`."""

    colors: Mapping[str, str]
    rows: Sequence[Blocks]
    cols: Sequence[Blocks]

    @classmethod
    def of(cls, puzzle: Puzzle, target: str) -> Painted:
        """The puzzle's clues, if it is a nonogram."""
        if not isinstance(puzzle, Nonogram | ColorNonogram):
            raise InputError(f"{target} holds only Nonogram puzzles, not a {puzzle.kind}")
        for axis, clues in zip(AXES, sides := (puzzle.rows, puzzle.cols)):
            if None in clues:
                which = f"{axis} {clues.index(None) + 1}"
                raise InputError(f"{target} needs every clue, and {which} has none")
        if isinstance(puzzle, ColorNonogram):
            return cls(puzzle.colors, *sides)
        return cls({FILLED: BLACK}, *([tuple((n, FILLED) for n in x) for x in s] for s in sides))

    def nameless(self) -> object:
        """What stays the same when a format renames the colours, or drops the only one."""
        order = {name: str(i) for i, name in enumerate(colours_in(self.rows, self.cols))}
        values = [self.colors[name].lower() for name in order] if len(order) > 1 else []
        return values, _renamed(self.rows, order), _renamed(self.cols, order)
