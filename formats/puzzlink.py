"""puzz.link and pzv.jp addresses, which hold the whole puzzle. A kind's `address` has the body."""

import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

from ..core.board import board_of
from ..core.puzzle import Puzzle
from ..errors import InputError, quoted
from ..kind.addresses import Address
from ..kind.kind import Kind
from ..kind.registry import KINDS, as_kind, loadable_kinds
from ..notation import numbers
from ..notation.codes import Stream
from ..notation.document import Document, Entry, Format, attempt
from ..notation.numbers import PADDING
from . import fpuzzles

_SIGN = (
    r"\?(?:\w++=[^&\s]*+&)*+([a-z_-]++)/(?:(v:[^/\s]*+)/)?(?:([a-z][^/\s]*+)/)?"
    r"(\d{1,10})/(\d{1,10})"
)

_ENCODED = r"(\?|%3F)[a-z_-]++%2F"
#: Sites whose addresses people paste, and what to do instead.
_OTHER_SITES = {
    r"\S*penpa\S*[#?]\S*p=": "a Penpa+ address, which holds a drawing and no rules",
    r"(\S*\W)?janko\.at/": "the address of a page at janko.at, which holds no clues",
}


def other_site(text: str) -> InputError | None:
    """The refusal of a text that starts with an address that is known, and is not read."""
    for sign, what in _OTHER_SITES.items():
        if re.match(sign, text[:500], re.IGNORECASE):
            return InputError(f"this is {what}; type the clues, or give a puzz.link address")
    return None


def puzzles_at_addresses(texts: Sequence[str], line: int | None) -> list[Entry]:
    """The puzzles at the addresses among a record's texts, or else why another is not read."""
    found = [x for x in map(_decoded, map(str.strip, texts)) if re.match(rf"[^\s?]*+{_SIGN}", x)]
    found = found or [text for text in texts if re.match(fpuzzles.SIGN, text)]
    refusals = [refusal.at(line) for refusal in map(other_site, texts) if refusal]
    entries = [attempt(partial(_puzzle, address), line) for address in dict.fromkeys(found)]
    puzzles: list[Entry] = [*dict.fromkeys(x for x in entries if isinstance(x, Puzzle))]
    return puzzles or entries[:1] or [*refusals[:1]]  # a record may link one puzzle at two sites


def _matches(document: Document) -> bool:
    return document.has(rf"^[^\S\n]*+([^\s?]*+{_SIGN}|\S{{0,200}}?{_ENCODED})")


def _read(document: Document) -> Iterator[Entry]:
    return one_a_line(document, _puzzle, r"\?\w++[/=%]")


def _decoded(url: str) -> str:
    """Return an address as the site reads it. `%` is data, unless even the slashes are encoded."""
    if "%2f" in url.lower():
        from urllib.parse import unquote

        url = unquote(url).replace("/=", "/").removesuffix("=")
    return url.removesuffix("%22").removesuffix('"')


def _puzzle(url: str) -> Puzzle:
    """Return the puzzle at an address, which may also be one of f-puzzles."""
    if re.match(fpuzzles.SIGN, url):
        return fpuzzles.puzzle_at(url)
    url = _decoded(url)
    match = re.match(rf"[^?]*+{_SIGN}(?:/|$)", url, re.IGNORECASE)
    if not match:
        cause = f"expected an address like puzz.link/p?hitori/2/2/1221: {quoted(url)}"
        raise other_site(url) or InputError(cause)
    if re.search(_SIGN, url[match.end() :], re.IGNORECASE):
        raise InputError("there are two addresses on this line; give each a line of its own")
    name = match[1].lower().removesuffix("_edit").removesuffix("_play")
    kind, address = _kind_named(name)
    for flag in (match[2], match[3]):
        if flag and flag not in address.looks:
            variant = f"a variant of {address.names[0]} that is not supported"
            raise InputError(f"the flag {quoted(flag)} makes {variant}")
    width = numbers.side(int(match[4]) + address.margin, "column", None)
    height = numbers.side(int(match[5]) + address.margin, "row", None)
    text = re.sub(r"&\w+=.*", "", url[match.end() :]).removesuffix("/")
    body = Stream(text if address.cased else text.lower())
    puzzle = kind(size=(height, width), **address.read(body, board_of(height, width), name))
    if body.ran_out:
        message = f"{quoted(url)} may be cut off: it ends early, and the rest is read as empty"
        warnings.warn(message, stacklevel=1)
    return puzzle


def _kind_named(name: str) -> tuple[type[Kind], Address]:
    """Return the kind that the site calls so. That is often our name too, which loads no other."""
    likeliest = [KINDS[name]] if name in KINDS.built_in else []
    for kind in chain(likeliest, loadable_kinds()):
        if kind.address and name in kind.address.names:
            return kind, kind.address
    raise InputError(f"{quoted(name)} is not supported; `pencilsat kinds` lists what is")


def _write(puzzle: Puzzle) -> str:
    address = as_kind(puzzle).address
    if address is None:
        raise InputError(f"puzz.link addresses cannot be written for a {puzzle.kind}")
    size = f"{puzzle.width - address.margin}/{puzzle.height - address.margin}"
    return f"https://puzz.link/p?{address.name_for(puzzle)}/{size}/{address.write(puzzle)}\n"


FORMAT = Format("puzz.link addresses, any kind", (), _matches, _read, _write, "".join)


# ---- Files that list one address or game ID a line.


def one_a_line(document: Document, parse: Callable[[str], Puzzle], sign: str) -> Iterator[Entry]:
    """The puzzle on each line. Comments are passed over, and so are words that lack `sign`."""
    for line in document.lines():
        text = line.text.strip(PADDING + "<>")
        if not text or text.startswith(("#", "%", "//")):
            continue
        is_words = re.fullmatch(r"[^\d/]+|.*\s.*|sep=.?|[-=_*]+", text[:200])
        if not is_words or re.search(sign, text[:200], re.IGNORECASE):
            yield attempt(partial(parse, text), line.number)
