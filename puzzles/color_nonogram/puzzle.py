"""A colour nonogram as data, with its rule checker."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import ClassVar

from ...core import validate
from ...core.geometry import EMPTY, block_in_words, coloured_runs
from ...errors import InputError, quoted
from ...rules.runs.clues import PuzzleWithRuns
from ...views.picture import Picture

#: A line's clue: the length and the colour of each run.
Blocks = tuple[tuple[int, str], ...]


@dataclass(frozen=True, kw_only=True)
class ColorNonogram(PuzzleWithRuns):
    """`colors` maps names of one letter or digit to `#rrggbb`. A solution holds those names."""

    kind: ClassVar[str] = "color-nonogram"

    colors: Mapping[str, str] = field(hash=False)
    rows: tuple[Blocks | None, ...]
    cols: tuple[Blocks | None, ...]

    def validate(self) -> tuple[int, int]:
        self.store(colors=_valid_colours(self.colors))
        self.store(rows=self._valid("rows", "row"), cols=self._valid("cols", "column"))
        return len(self.rows), len(self.cols)

    def _valid(self, key: str, axis: str) -> tuple[Blocks | None, ...]:
        lines = validate.sequence(getattr(self, key), key)
        validate.side(len(lines), axis)
        return tuple([self._blocks(clue, f"{axis} {i}") for i, clue in enumerate(lines, 1)])

    def _blocks(self, clue: object, what: str) -> Blocks | None:
        if clue is None:
            return None
        blocks = []
        for i, block in enumerate(validate.sequence(clue, what), 1):
            if not isinstance(block, list | tuple) or len(block) != 2:
                wanted = 'a length and a colour, such as [3, "r"]'
                raise InputError(f"{what}, entry {i}: expected {wanted}, not {quoted(block)}")
            if not isinstance(block[1], str) or block[1] not in self.colors:
                known = f"the colours are the strings {', '.join(map(repr, self.colors))}"
                raise InputError(f"{what}, entry {i}: unknown colour {quoted(block[1])}; {known}")
            blocks.append((block[0], block[1]))
        validate.numbers([length for length, _ in blocks], what, least=1)
        return tuple(blocks)

    @cached_property
    def fill_symbols(self) -> str:
        return "".join(self.colors)

    @property
    def symbols(self) -> Mapping[str, str]:  # type: ignore[override]
        return {EMPTY: "empty cell"} | {name: f"cell of colour {name}" for name in self.colors}

    runs_in = staticmethod(coloured_runs)

    @staticmethod
    def in_words(runs: Blocks) -> str:
        return " ".join(block_in_words(*block) for block in runs) or "0"

    @staticmethod
    def blocks_of(clue: Blocks) -> tuple[list[int], str]:
        return [length for length, _ in clue], "".join([colour for _, colour in clue])

    @staticmethod
    def totals(clues: Sequence[Blocks]) -> dict[str, int]:
        found: dict[str, int] = {}
        for length, colour in chain.from_iterable(clues):
            found[colour] = found.get(colour, 0) + length
        return found

    def picture(self, rows: Sequence[str] | None = None) -> Picture:
        sides = [[() if c is None else c or [(0, "")] for c in x] for x in (self.rows, self.cols)]
        row_clues, col_clues = ([[n for n, _ in c] for c in clues] for clues in sides)
        row_inks, col_inks = (["".join(x for _, x in c) for c in clues] for clues in sides)
        picture = super().picture(rows)._replace(row_clues=row_clues, col_clues=col_clues, ruled=5)
        return picture._replace(palette=self.colors, row_inks=row_inks, col_inks=col_inks)


def _valid_colours(colors: object) -> Mapping[str, str]:
    if not isinstance(colors, Mapping) or not colors:
        raise InputError(
            f'colors must be an object such as {{"r": "#ff0000"}}, not {quoted(colors)}'
        )
    for name, value in colors.items():
        if not (isinstance(name, str) and re.fullmatch("[A-Za-z0-9]", name)):
            raise InputError(f"a colour's name is one ASCII letter or digit, not {quoted(name)}")
        if not (isinstance(value, str) and re.fullmatch("#([0-9A-Fa-f]{3}){1,2}", value)):
            raise InputError(f"colour {name} must be written as #rrggbb, not {quoted(value)}")
    return validate.FrozenDict(
        {name: re.sub(r"(\w)", r"\1\1", x) if len(x) == 4 else x for name, x in colors.items()}
    )
