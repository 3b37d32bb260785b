"""A series of slides over one board, as an HTML page that needs no other file."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .argument import ROLES
from .colours import MARK, NOTE
from .drawing import Drawing
from .pages import render
from .svg import board, size_of


class Sentence(NamedTuple):
    """A sentence. With a `role` it has a badge, which holds its `sign`."""

    text: str
    role: str = ""
    sign: str = ""


class Slide(NamedTuple):
    """A heading and some lines. `name` is its link."""

    name: str
    heading: str
    lines: Sequence[Sentence]


def during(markup: str, first: int, last: int | None = None, **data: object) -> str:
    """Markup that shows from one slide to another, or to the end.

    While one of a slide's lines is picked, it shows `since` one line and `until` another. It may
    also show `only` while a certain line is.
    The view moves to what is in `focus`: the higher that is, the surer it stays in view.
    """
    data = {"from": first, "to": last} | data
    settings = "".join(f' data-{key}="{x}"' for key, x in data.items() if x is not None)
    return f'<g class="off"{settings}>{markup}</g>'


def page(
    title: str,
    rules: str,
    picture: Drawing,
    layers: Iterable[str],
    slides: Sequence[Slide],
    signs: set[str],
) -> str:
    """The document, with the `layers` on the picture's grid, and a key to the `signs`."""
    svg = board(picture, "".join(layers))
    colours = {"roles": ROLES, "mark": MARK, "note": NOTE}
    return render(
        "slides.html", title=title, rules=rules, svg=svg, slides=slides, signs=signs, **colours
    )


def framed(document: str, picture: Drawing) -> str:
    """The page inside a notebook, where its keys and its styles touch nothing else."""
    height = min(max(size_of(picture)[1] + 140, 560), 800)
    return render("frame.html", document=document, height=height)
