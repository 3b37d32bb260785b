"""puzz.link and pzv.jp addresses, which hold the whole puzzle. A kind's notation has its body."""

import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

from ..core.kinds import KINDS
from ..core.parsing import numbers
from ..core.parsing.document import Document, Entry, Format, attempt
from ..core.parsing.numbers import PADDING
from ..core.parsing.streams import Stream
from ..core.puzzle import Puzzle
from ..errors import InputError, quoted
from ..rules.notation import NOTATIONS, Link, notation_of

_SIGN = (
    r"\?(?:\w++=[^&\s]*+&)*+([a-z_-]++)/(?:(v:[^/\s]*+)/)?(?:([a-z][^/\s]*+)/)?"
    r"(\d{1,10})/(\d{1,10})"
)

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
    found = dict.fromkeys(x.strip() for x in texts if re.match(rf"\s*+[^\s?]*+{_SIGN}", x))
    refusals = [refusal.at(line) for refusal in map(other_site, texts) if refusal]
    return [attempt(partial(_puzzle, address), line) for address in found] or [*refusals[:1]]


def _matches(document: Document) -> bool:
    return document.has(rf"^[^\S\n]*+[^\s?]*+{_SIGN}")


def _read(document: Document) -> Iterator[Entry]:
    return one_a_line(document, _puzzle, r"\?\w++[/=]")


def _puzzle(address: str) -> Puzzle:
    match = re.match(rf"[^?]*+{_SIGN}(?:/|$)", address, re.IGNORECASE)
    if not match:
        cause = f"expected an address like puzz.link/p?hitori/2/2/1221: {quoted(address)}"
        raise other_site(address) or InputError(cause)
    if re.search(_SIGN, address[match.end() :], re.IGNORECASE):
        raise InputError("there are two addresses on this line; give each a line of its own")
    link = _link_named(match[1].lower().removesuffix("_edit").removesuffix("_play"))
    if link.looks is not None and (flag := match[2] or (match[3] not in link.looks and match[3])):
        raise InputError(
            f"the flag {quoted(flag)} makes a variant of {link.name} that is not supported"
        )
    if match[2]:
        warnings.warn(f"variant rules {quoted(match[2])} are ignored", stacklevel=1)
    width = numbers.side(int(match[4]) + link.margin, "column", None)
    height = numbers.side(int(match[5]) + link.margin, "row", None)
    text = re.sub(r"&\w+=.*", "", address[match.end() :]).removesuffix("/")
    puzzle = link.read(body := Stream(text if link.cased else text.lower()), height, width)
    if body.ran_out:
        message = f"{quoted(address)} may be cut off: it ends early, and the rest is read as empty"
        warnings.warn(message, stacklevel=1)
    return puzzle


def _link_named(name: str) -> Link:
    for kind in chain([name] * (name in KINDS.built_in), KINDS.lazily()):  # to load few of them
        link = NOTATIONS[kind].link if kind in NOTATIONS else None
        if link and name in (link.name, *link.aliases):
            return link
    raise InputError(f"{quoted(name)} is not supported; `pencilsat kinds` lists what is")


def _write(puzzle: Puzzle) -> str:
    link = notation_of(puzzle).link
    if link is None:
        raise InputError(f"puzz.link addresses cannot be written for a {puzzle.kind}")
    size = f"{puzzle.width - link.margin}/{puzzle.height - link.margin}"
    return f"https://puzz.link/p?{link.name}/{size}/{link.write(puzzle)}\n"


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
