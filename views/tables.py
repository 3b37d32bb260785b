"""Small tables, as text, for a terminal and as HTML."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from .terminal import printable

if TYPE_CHECKING:
    import rich.table


class Table(NamedTuple):
    """Cells are shown as text. Columns of figures are aligned to the right."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]

    def _cells(self) -> list[list[str]]:
        return [[printable(str(cell)) for cell in row] for row in (self.columns, *self.rows)]

    def _numeric(self) -> list[bool]:
        return [
            all(re.fullmatch(r"[\d,/ -]*\.?\d*", cell) for cell in column[1:])
            for column in zip(*self._cells())
        ]

    def text(self) -> str:
        """The table in plain text."""
        cells, numeric = self._cells(), self._numeric()
        widths = [max(map(len, column)) for column in zip(*cells)]
        lines = [
            "  ".join(c.rjust(w) if n else c.ljust(w) for c, w, n in zip(row, widths, numeric))
            for row in cells
        ]
        return "\n".join([printable(self.title), *(line.rstrip() for line in lines)])

    def for_terminal(self) -> rich.table.Table:
        """The table for rich to draw."""
        from rich import box, table
        from rich.text import Text

        title = Text(printable(self.title), style="bold")
        drawn = table.Table(title=title, title_justify="left", box=box.SIMPLE_HEAD)
        (heading, *rows), numeric = self._cells(), self._numeric()
        for name, is_numeric in zip(heading, numeric):
            drawn.add_column(Text(name), justify="right" if is_numeric else "left", overflow="fold")
        for row in rows:
            drawn.add_row(*map(Text, row))
        return drawn

    def html(self) -> str:
        """The table as HTML."""
        sides = ["right" if is_numeric else "left" for is_numeric in self._numeric()]
        lines = [
            "".join(
                f'<{tag} style="text-align:{s}">{escape(c)}</{tag}>' for c, s in zip(row, sides)
            )
            for tag, row in zip(["th", *["td"] * len(self.rows)], self._cells())
        ]
        caption = f"<caption>{escape(printable(self.title))}</caption>"
        return f"<table>{caption}{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"
