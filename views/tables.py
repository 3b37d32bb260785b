"""Small tables, as text, for a terminal, and as HTML, LaTeX and CSV."""

from __future__ import annotations

import re
from collections.abc import Sequence
from io import StringIO
from typing import TYPE_CHECKING, NamedTuple

from .pages import render
from .terminal import printable

if TYPE_CHECKING:
    import rich.table

# Those of terminals, and those that end a line or turn the direction of writing.
_CONTROLS = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"
_LATEX = str.maketrans(
    {
        **{special: f"\\{special}" for special in "#$%&_{}"},
        # At a row's start, these would be read as arguments of the line break before it.
        **{special: f"{{{special}}}" for special in "[*"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        "'": r"\textquotesingle{}",
        '"': r"\texttt{\char34}",
    }
)


class Table(NamedTuple):
    """Cells are shown as text. Columns of figures are aligned to the right."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]

    def _cells(self) -> list[list[str]]:
        """The heading and the rows as text, without any column that is empty throughout."""
        columns = (x for x in zip(self.columns, *self.rows) if set(x[1:]) != {""})
        return [[printable(str(cell)) for cell in row] for row in zip(*columns)]

    def _numeric(self) -> list[bool]:
        return [
            all(re.fullmatch(r"[\d,./ -]*", cell) for cell in column[1:])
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
        return render("table.html", title=self.title, rows=self._cells(), numeric=self._numeric())

    def _repr_html_(self) -> str:
        return self.html()

    def latex(self) -> str:
        """The table as a `tabular`, which needs no package. Its title is a comment."""
        sides = "".join("r" if is_numeric else "l" for is_numeric in self._numeric())
        names, *cells = (list(map(_for_latex, row)) for row in self._cells())
        heading, *rows = (" & ".join(row) + r" \\" for row in (map(_stacked, names), *cells))
        body = [r"\hline", heading, r"\hline", *rows, r"\hline"]
        lines = [f"% {printable(self.title)}", rf"\begin{{tabular}}{{{sides}}}", *body]
        return "\n".join([*lines, r"\end{tabular}", ""])

    def csv(self) -> str:
        """The heading and the rows as CSV."""
        import csv

        text = StringIO()
        csv.writer(text).writerows(map(for_spreadsheet, row) for row in (self.columns, *self.rows))
        return text.getvalue()


class Tables(dict[str, Table]):
    """Tables by name, which show themselves together."""

    def __repr__(self) -> str:
        return "\n\n".join(table.text() for table in self.values())

    def _repr_html_(self) -> str:
        return "".join(table.html() for table in self.values())


def for_spreadsheet(value: object) -> object:
    """Text with its control characters spelled out, and a `'` if it would pass for a formula."""
    if not isinstance(value, str):
        return value
    text = re.sub(_CONTROLS, lambda found: printable(found[0]), value)
    return f"'{text}" if text and text.lstrip()[:1] in "=+-@" else text


def _for_latex(text: str) -> str:
    return re.sub("-(?=-)", "-{}", text.translate(_LATEX))  # `--flag` has no dash


def _stacked(heading: str) -> str:
    """Return a heading with each word on a line of its own, so that a table fits a page."""
    lines = r"\\{}".join(heading.split())
    return rf"\shortstack{{{lines}}}" if " " in heading else heading
