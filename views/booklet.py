"""Puzzles on pages that fit both A4 and Letter. Lengths are in millimetres."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

from .drawing import Drawing
from .pages import render
from .shapes import CELL
from .svg import board, size_of

_WIDTH, _HEIGHT, _HEADING, _GAP = 184, 250, 36, 10  # the last has a caption in it
_OF_A_PUZZLE, _OF_A_SOLUTION = (4.5, 12), (1.5, 5)  # the smallest and the largest cell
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
    """What the template needs for one page. Only a chapter's first has a heading and rules."""

    heading: str
    rules: str
    is_small: bool
    across: int
    down: int
    #: Each figure with its SVG, and the width and height that it may take.
    figures: list[tuple[Figure, str, list[int]]]


def document(
    title: str, chapters: Iterable[Chapter], solutions: Sequence[Figure], per_page: int
) -> str:
    """Return the booklet as HTML that needs no other file."""
    pages: list[_Page] = []
    for chapter in chapters:
        heading = chapter.heading.replace("-", " ")
        pages += _pages(chapter._replace(heading=heading), per_page, _OF_A_PUZZLE)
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
        fitting = (n for n in range(most, 1, -1) if _fit(sizes[start : start + n], n, smallest))
        slots = next(fitting, 1)
        drawn = [
            (
                figure,
                board(figure.picture, "", "#ffffff"),
                [round(x / CELL * largest) for x in size],
            )
            for figure, size in zip(figures[start : start + slots], sizes[start:])
        ]
        yield _Page(heading, rules, cells == _OF_A_SOLUTION, *_slots_each_way(slots), drawn)
        heading, rules, start = "", "", start + slots


def _slots_each_way(slots: int) -> tuple[int, int]:
    across = round((slots * 0.8) ** 0.5)
    return across, ceil(slots / across)


def _fit(sizes: Sequence[tuple[int, int]], slots: int, cell: float) -> bool:
    across, down = _slots_each_way(slots)
    wide, high = _WIDTH / across - _GAP / 2, (_HEIGHT - _HEADING) / down - _GAP
    return all(min(wide / width, high / height) * CELL >= cell for width, height in sizes)
