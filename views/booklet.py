"""Puzzles on pages that fit both A4 and Letter. Lengths are in millimetres."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from math import ceil
from typing import Any, NamedTuple

from .drawing import Drawing
from .shapes import CELL
from .svg import board, size_of
from .terminal import printable

_WIDTH, _HEIGHT, _HEADING, _GAP = 184, 250, 36, 10  # the last has a caption in it
_OF_A_PUZZLE, _OF_A_SOLUTION = (4.5, 12), (1.5, 5)  # the smallest and the largest cell
_SOLUTIONS_A_PAGE = 12
_STYLE = f"""
@page {{ margin: 12mm; }}
body {{ font: 10.5pt/1.3 system-ui, sans-serif; color: black; background: white; margin: 0; }}
section {{ width: {_WIDTH}mm; height: {_HEIGHT}mm; margin: 0 auto; }}
section, figure {{ display: flex; flex-direction: column; }}
section + section {{ break-before: page; }}
@media screen {{ section {{ padding: 8mm; border-bottom: 1px solid #ccc; }} }}
h1, h2, figcaption {{ white-space: nowrap; overflow: hidden; text-overflow: ellipsis; flex: none; }}
h1 {{ font-size: 22pt; margin: 0 0 2mm; }}
h2 {{ font-size: 14pt; margin: 0; text-transform: capitalize; }}
p {{ margin: 1mm 0 4mm; }}
main {{ flex: 1; min-height: 0; display: grid; gap: 4mm; }}
figure {{ margin: 0; min-width: 0; min-height: 0; }}
figcaption {{ display: flex; gap: .6em; justify-content: center; }}
figcaption b {{ overflow: hidden; text-overflow: ellipsis; }}
figcaption span {{ flex: none; max-width: 60%; overflow: hidden; text-overflow: ellipsis; }}
.small figcaption {{ font-size: 8pt; }}
figure div {{ flex: 1; min-height: 0; width: 100%; margin: 0 auto; }}
svg {{ width: 100%; height: 100%; display: block; }}
"""


class Figure(NamedTuple):
    """A board under its name."""

    name: str
    remark: str
    picture: Drawing


class Chapter(NamedTuple):
    """The puzzles of one kind, which begin a page."""

    heading: str
    rules: str
    figures: list[Figure]


def document(
    title: str, chapters: Iterable[Chapter], solutions: Sequence[Figure], per_page: int
) -> str:
    """The booklet as HTML that needs no other file."""
    pages, top = list[str](), f"<h1>{_text(title)}</h1>"
    for heading, rules, figures in chapters:
        top += f"<h2>{_text(heading.replace('-', ' '))}</h2><p>{_text(rules)}</p>"
        pages += _pages(top, figures, per_page, _OF_A_PUZZLE)
        top = ""
    bare: Any = dict.fromkeys(
        ("row_clues", "col_clues", "right_clues", "bottom_clues", "fleet"), ()
    )
    small = [x._replace(picture=x.picture._replace(footnote="", **bare)) for x in solutions]
    pages += _pages("<h2>Solutions</h2>", small, _SOLUTIONS_A_PAGE, _OF_A_SOLUTION)
    head = f'<meta charset="utf-8"><title>{_text(title)}</title><style>{_STYLE}</style>'
    body = "".join(pages)
    return f'<!DOCTYPE html>\n<html lang="en"><head>{head}</head><body>\n{body}</body></html>\n'


def _pages(
    top: str, figures: Sequence[Figure], most: int, cells: tuple[float, float]
) -> Iterator[str]:
    """Each page takes as many as it can while their cells stay large enough, or else one."""
    sizes, start = [size_of(figure.picture) for figure in figures], 0
    while start < len(figures):
        fitting = (n for n in range(most, 1, -1) if _fit(sizes[start : start + n], n, cells[0]))
        slots = next(fitting, 1)
        across, down = _grid(slots)
        style = f"grid-template: repeat({down}, minmax(0, 1fr)) / repeat({across}, minmax(0, 1fr))"
        own = "".join(_figure(figure, cells[1]) for figure in figures[start : start + slots])
        small = ' class="small"' * (cells == _OF_A_SOLUTION)
        yield f'<section{small}>{top}<main style="{style}">{own}</main></section>\n'
        top, start = "", start + slots


def _grid(slots: int) -> tuple[int, int]:
    across = round((slots * 0.8) ** 0.5)
    return across, ceil(slots / across)


def _fit(sizes: Sequence[tuple[int, int]], slots: int, cell: float) -> bool:
    across, down = _grid(slots)
    wide, high = _WIDTH / across - _GAP / 2, (_HEIGHT - _HEADING) / down - _GAP
    return all(min(wide / width, high / height) * CELL >= cell for width, height in sizes)


def _figure(figure: Figure, cell: float) -> str:
    width, height = (round(side / CELL * cell) for side in size_of(figure.picture))
    caption = (
        f"<figcaption><b>{_text(figure.name)}</b><span>{_text(figure.remark)}</span></figcaption>"
    )
    drawn = board(figure.picture, "", "#ffffff")
    style = f"max-width: {width}mm; max-height: {height}mm"
    return f'<figure>{caption}<div style="{style}">{drawn}</div></figure>'


def _text(text: str) -> str:
    return escape(printable(text))
