"""A series of slides over one board, as an HTML page that needs no other file."""

from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from typing import NamedTuple

from .argument import ROLES
from .colours import MARK, NOTE
from .drawing import Drawing
from .svg import board, size_of
from .terminal import printable

_KEY = {
    f"solid {MARK}": "what the step settles or rules out; a clue that it uses",
    f"dashed {NOTE}": "what it looks at",
    f"solid {ROLES['supposed']}": "what is supposed",
    f"solid {ROLES['follows']}": "what would follow, with the number of its line",
    f"solid {ROLES['broken']}": "where a rule breaks; a wrong mark",
    f"solid {ROLES['open']}": "what stays open",
}
_HELP = """Small signs are pencil marks: what a place can still hold. A dotted bridge is at least
single. The left and right arrow keys go from step to step. Point at a line of a chain, or use the
up and down keys, to see the board at that line."""


class Line(NamedTuple):
    """A sentence. With a `role` it has a badge, which holds its `sign`."""

    text: str
    role: str = ""
    sign: str = ""


class Slide(NamedTuple):
    """A heading and some lines. `name` is its link."""

    name: str
    heading: str
    lines: Sequence[Line]


def during(markup: str, first: int, last: int | None = None, **data: object) -> str:
    """Markup that shows from one slide to another, or to the end.

    While one of a slide's lines is picked, it shows `since` one line and `until` another. It may
    also show `only` while a certain line is.
    The view moves to what is in `focus`: most of all if that is 2.
    """
    data = {"from": first, "to": last} | data
    settings = "".join(f' data-{key}="{x}"' for key, x in data.items() if x is not None)
    return f'<g class="off"{settings}>{markup}</g>'


def page(
    title: str, rules: str, picture: Drawing, layers: Iterable[str], slides: Sequence[Slide]
) -> str:
    """The document, with the `layers` on the picture's grid."""
    heading = escape(printable(title))
    style, script = ((files(__package__) / f"slides.{x}").read_text("utf-8") for x in ("css", "js"))
    key = "".join(
        f'<li><i style="border: 3px {pen}"></i>{words}</li>' for pen, words in _KEY.items()
    )
    slider = f'<input type="range" aria-label="step" min="0" max="{len(slides) - 1}" value="0">'
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{heading}</title><style>{style}</style></head>
<body tabindex="0"><h1>{heading}</h1><main>{board(picture, "".join(layers))}</main>
<nav><button>Back</button>{slider}<button>Next</button></nav>
<aside><div aria-live="polite">{"".join(map(_section, slides))}</div>
<footer><h3>Rules</h3><p>{escape(printable(rules))}</p>
<h3>Key</h3><ul>{key}</ul><p>{_HELP}</p></footer></aside>
<script>{script}</script></body></html>
"""


def framed(document: str, picture: Drawing) -> str:
    """The page inside a notebook, where its keys and its styles touch nothing else."""
    style = f"width: 100%; height: {min(max(size_of(picture)[1] + 140, 560), 800)}px; border: 0"
    settings = f'title="steps" sandbox="allow-scripts" style="{style}"'
    return f'<iframe {settings} srcdoc="{escape(document)}"></iframe>'


def _section(slide: Slide) -> str:
    lines = "".join(map(_paragraph, slide.lines))
    return f'<section data-name="{slide.name}"><h2>{escape(slide.heading)}</h2>{lines}</section>\n'


def _paragraph(line: Line) -> str:
    badge = f' data-sign="{line.sign}" style="--role: {ROLES[line.role]}"' if line.role else ""
    return f"<p{badge}>{escape(printable(line.text))}</p>"
