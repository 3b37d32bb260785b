"""Puzzles on pages that fit both A4 and Letter. Lengths are in millimetres."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from .drawing import Drawing
from .pages import render
from .shapes import CELL
from .svg import board, size_of

_WIDTH, _HEIGHT = 184, 250
_HEADING, _GAP = 40, 10  # the room for a heading with its rules, and for a caption
_OF_A_PUZZLE, _OF_A_SOLUTION = (4.5, 20), (1.5, 8)  # the smallest and the largest cell
_SOLUTIONS_A_PAGE = 12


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


class _Page(NamedTuple):
    """What the template needs for one page. Only a chapter's first has its rules."""

    heading: str
    is_first: bool
    rules: str
    is_small: bool
    across: int
    #: Its rows of figures: each with its SVG, and the height that it may take.
    rows: list[list[tuple[Figure, str, int]]]


def document(
    title: str, chapters: Iterable[Chapter], solutions: Sequence[Figure], per_page: int
) -> str:
    """Return the booklet as HTML that needs no other file."""
    pages: list[_Page] = []
    for chapter in chapters:
        pages += _pages(chapter, per_page, _OF_A_PUZZLE)
    outside = "row_clues", "col_clues", "right_clues", "bottom_clues", "fleet"
    bare: Any = dict.fromkeys(outside, ())
    small = [x._replace(picture=x.picture._replace(footnote="", **bare)) for x in solutions]
    pages += _pages(Chapter("Solutions", "", small), _SOLUTIONS_A_PAGE, _OF_A_SOLUTION)
    return render("booklet.html", title=title, pages=pages, width=_WIDTH, height=_HEIGHT)


def _pages(chapter: Chapter, most: int, cells: tuple[float, float]) -> Iterator[_Page]:
    """Each page takes as many figures as leave their cells large enough, and at least one."""
    (heading, rules, figures), (smallest, largest) = chapter, cells
    sizes, start = [size_of(figure.picture) for figure in figures], 0
    while start < len(figures):
        # The figures are spread evenly over the pages that they need.
        left = len(figures) - start
        even = ceil(left / ceil(left / most))
        fitting = (n for n in range(even, 1, -1) if _cell(sizes[start : start + n], n) >= smallest)
        slots = next(fitting, 1)
        across, drawn = _slots_each_way(slots)[0], []
        for figure, (width, height) in zip(figures[start : start + slots], sizes[start:]):
            scale = min(largest / CELL, _WIDTH / across / width)
            drawn.append((figure, board(figure.picture, "", "#ffffff"), round(height * scale)))
        rows = [drawn[first : first + across] for first in range(0, slots, across)]
        yield _Page(heading, not start, rules, cells == _OF_A_SOLUTION, across, rows)
        rules, start = "", start + slots


def _slots_each_way(slots: int) -> tuple[int, int]:
    across = round((slots * 0.8) ** 0.5)
    return across, ceil(slots / across)


def _cell(sizes: Sequence[tuple[int, int]], slots: int) -> float:
    """Return the side of the smallest cell, where so many figures share a page."""
    across, down = _slots_each_way(slots)
    wide, high = _WIDTH / across - _GAP / 2, (_HEIGHT - _HEADING) / down - _GAP
    return min(min(wide / width, high / height) * CELL for width, height in sizes)
