"""A series of boards as one HTML page. Each adds its cells to the drawing before it."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from .drawing import Drawing
from .svg import board, highlights, layer, size_of
from .terminal import printable

_STYLE = """
:root { color-scheme: light dark; }
body { font: 16px/1.45 system-ui, sans-serif; margin: 1rem; outline: none; }
h1 { font-size: 1.05rem; margin: 0 0 .75rem; overflow-wrap: anywhere; }
h2 { font-size: 1rem; margin: 1rem 0 .25rem; }
main { display: flex; flex-wrap: wrap; gap: 1rem 1.5rem; align-items: flex-start; }
svg { min-width: min(24rem, 100%); max-width: 100%; height: auto; max-height: 85vh; }
aside { flex: 1 1 18rem; max-width: 40rem; }
nav { display: flex; gap: .5rem; }
nav input { flex: 1; min-width: 0; }
button { font: inherit; padding: .2rem .8rem; }
p { margin: .3rem 0; }
small { display: block; margin-top: .4rem; opacity: .75; }
.off { display: none; }
"""
_SCRIPT = """
const slider = document.querySelector("input"), [back, next] = document.querySelectorAll("button");
const parts = document.querySelectorAll("[data-from]");
function show(wanted) {
  slider.value = wanted;
  const now = +slider.value;
  for (const part of parts) {
    const {from, to} = part.dataset;
    part.classList.toggle("off", now < +from || now > +to);
  }
}
back.onclick = () => show(+slider.value - 1);
next.onclick = () => show(+slider.value + 1);
slider.oninput = () => show(slider.value);
addEventListener("keydown", event => {
  const now = +slider.value;
  const wanted = {ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: slider.max}[event.key];
  if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  show(wanted);
});
show(0);
"""
_HELP = """Click anywhere, then use the left and right arrow keys. A step's cells have orange
frames. Its reasons are the highlighted clues and the cells with dashed frames."""


class Slide(NamedTuple):
    """A heading, some sentences, and the board with its marks."""

    heading: str
    lines: Sequence[str]
    picture: Drawing


def page(title: str, first: Slide, rest: Iterable[Slide]) -> str:
    """The document. Without scripts, it shows every slide's text beside the last board."""
    texts, cells, marks, before = [_text(0, first)], [], [], first.picture
    for number, slide in enumerate(rest, 1):
        texts.append(_text(number, slide))
        cells.append(f'<g data-from="{number}">{layer(slide.picture, before)}</g>')
        marks.append(f'<g class="off" {_only(number)}>{highlights(slide.picture)}</g>')
        before = slide.picture
    heading = escape(printable(title))
    slider = f'<input type="range" aria-label="step" min="0" max="{len(cells)}" value="0">'
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{heading}</title><style>{_STYLE}</style></head>
<body tabindex="0"><h1>{heading}</h1><main>
{board(first.picture, "".join(cells + marks))}
<aside><nav><button>Back</button>{slider}<button>Next</button></nav><small>{_HELP}</small>
<div aria-live="polite">{"".join(texts)}</div></aside></main>
<script>{_SCRIPT}</script></body></html>
"""


def framed(document: str, picture: Drawing) -> str:
    """The page inside a notebook, where its keys and its styles touch nothing else."""
    style = f"width: 100%; height: {min(max(size_of(picture)[1] + 140, 560), 800)}px; border: 0"
    settings = f'title="steps" sandbox="allow-scripts" style="{style}"'
    return f'<iframe {settings} srcdoc="{escape(document)}"></iframe>'


def _only(number: int) -> str:
    return f'data-from="{number}" data-to="{number}"'


def _text(number: int, slide: Slide) -> str:
    lines = "".join(f"<p>{escape(printable(line))}</p>" for line in slide.lines)
    return f"<section {_only(number)}><h2>{escape(slide.heading)}</h2>{lines}</section>\n"
