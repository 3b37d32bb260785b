"""Files that list one address or game ID a line."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial

from ..core.parsing.document import Document, Entry, attempt
from ..core.parsing.numbers import PADDING
from ..core.puzzle import Puzzle


def one_a_line(document: Document, parse: Callable[[str], Puzzle], sign: str) -> Iterator[Entry]:
    """The puzzle on each line. Comments are passed over, and so are words that lack `sign`."""
    for line in document.lines():
        text = line.text.strip(PADDING + "<>")
        if not text or text.startswith(("#", "%", "//")):
            continue
        is_words = re.fullmatch(r"[^\d/]+|.*\s.*|sep=.?|[-=_*]+", text[:200])
        if not is_words or re.search(sign, text[:200], re.IGNORECASE):
            yield attempt(partial(parse, text), line.number)
