"""For puzzles in colour: `Palette` declares the colours, and `Colours` is an answer in them."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from ..core import validate
from ..core.geometry import EMPTY, FILLED
from ..core.layout import Layout
from ..core.puzzle import Puzzle
from ..errors import InputError, quoted
from ..views.picture import Picture
from .answers import AnswerForm
from .layers import Layer


class Palette(Layer[Mapping[str, str]]):
    """The colours as `#rrggbb` or `#rgb`, each under a name of one letter or digit."""

    is_required = True

    takes = Mapping[str, str]
    if TYPE_CHECKING:

        def __set__(self, puzzle: Puzzle, value: Mapping[str, str]) -> None: ...

    def valid(self, value: Any) -> Mapping[str, str]:
        if not isinstance(value, Mapping) or not value:
            wanted = 'an object such as {"r": "#ff0000"}'
            raise InputError(f"{self.key} must be {wanted}, not {quoted(value)}")
        colours = {}
        for name, colour in value.items():
            if not (isinstance(name, str) and re.fullmatch("[A-Za-z0-9]", name)):
                raise InputError(
                    f"a colour's name is one ASCII letter or digit, not {quoted(name)}"
                )
            if not (isinstance(colour, str) and re.fullmatch("#([0-9A-Fa-f]{3}){1,2}", colour)):
                raise InputError(f"colour {name} must be written as #rrggbb, not {quoted(colour)}")
            is_short = len(colour) == len("#rgb")  # then #abc means #aabbcc
            colours[name] = re.sub(r"(\w)", r"\1\1", colour) if is_short else colour
        return validate.FrozenDict(colours)

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        return picture._replace(palette=self.of(puzzle))


class Colours(AnswerForm):
    """Each cell is empty, or has the name of a colour. The kind's `answer_layout` lists those."""

    style = "symbols"

    def word_for(self, symbol: str) -> str:
        return super().word_for(symbol) if symbol in (FILLED, EMPTY) else f"colour {symbol}"

    def names(self, layout: Layout) -> Mapping[str, str]:
        return {EMPTY: "empty cell"} | {name: f"cell of colour {name}" for name in layout.symbols}
