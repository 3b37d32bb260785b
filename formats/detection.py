"""Which format a file is in. A format must be shown, in one of four ways:

1. by a sign in the content, such as a keyword;
2. by an extension that no other sort of file has;
3. by a title that names a kind;
4. by evidence. Each format of bare numbers weighs its own reading of the file, and one that
   leaves no doubt is taken. The puzzle then tells that it is a guess, and what was assumed.

A file that shows none is refused, with the readings that came closest.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice, product

from ..core.extensions import extension_of
from ..core.puzzle import Puzzle
from ..errors import InputError, NotAPuzzleError
from ..notation import numbers
from ..notation.document import Document, Entry, Format, Reading, assuming
from .catalogue import FORMATS
from .puzzlink import other_site
from .typed import evident_puzzles, kind_in_title, tabled_kind, typed_puzzles

Readings = dict[str, Reading]

_PLAIN = (".txt", ".csv", ".tsv")
#: Extensions that formats list, but that many files without a puzzle have too.
_COMMON = (*_PLAIN, ".yml", ".yaml", ".toml", ".g", ".sav")
_UNKNOWN = "this is in no known puzzle format; if it is one, name it with --format"
_PICTURE = "picture; pencilsat needs a puzzle's clues"
_NETPBM = r"(?:\s++|#.*+)++\d++\s++\d++(?:\s++|#.*+)++"
#: Text that is known by its start, and is not read.
_FOREIGN = {
    rf"P1{_NETPBM}[01\s]++\Z": NotAPuzzleError(f"this is a PBM {_PICTURE}"),
    rf"P[23]{_NETPBM}(15|\d{{3,5}})\s": NotAPuzzleError(f"this is a PGM or PPM {_PICTURE}"),
    r"/\* XPM|#define \w+_width": NotAPuzzleError(f"this is an XPM or XBM {_PICTURE}"),
    r"(<[?!][^>]*+>\s*+)*+<svg": NotAPuzzleError(f"this is an SVG {_PICTURE}"),
    r"pzprv3": InputError("this is a file saved by puzz.link; export the puzzle's URL there"),
}


def read_detected(document: Document) -> Iterable[Entry]:
    """The puzzles of a file whose format the user did not name."""
    if not document.head.strip() and not document.text.strip():
        raise unless_promised(NotAPuzzleError("the file is empty"), document.source)
    if format := _signed(document):
        return format.read(document)
    promised = _promise(document.source)
    if promised and FORMATS[promised].weigh:
        return [_as_promised(promised, document)]
    for start, refusal in _FOREIGN.items():
        if re.match(start, document.head.lstrip()):
            raise unless_promised(refusal.at(), document.source)

    readings, complaints = _weigh(document)
    sound = _sound(readings)
    # Clues that add up show more than a title, which may be a picture's. Any table is a Hitori.
    is_shown = any(reading.puzzle.kind != "hitori" for reading in sound.values())
    titled = None if is_shown or promised else kind_in_title(document)
    if document.kind is None and (titled == "hitori" or tabled_kind(titled)):
        document = replace(document, kind=titled)
        readings = {name: x for name, x in readings.items() if x.puzzle.kind == titled}
        sound = _sound(readings)
    elif document.kind is None and titled and sound:
        raise InputError(f"the title says {titled}, but this is a plain grid, as of a Hitori", 1)
    elif titled not in (None, document.kind) and tabled_kind(document.kind):
        return []  # it is of another kind
    if sound:
        return [_choose(sound)]
    _refuse_drawn_clues(document)
    if promised:
        return FORMATS[promised].read(document)  # which says what is wrong with it
    if tabled_kind(document.kind):
        return typed_puzzles(document)
    if evident := evident_puzzles(document):
        return evident
    if document.kind and _sound(_weigh(replace(document, kind=None))[0]):
        return []  # it is of another kind
    if document.kind and readings:  # the user's word stands in for the evidence
        name, reading = _closest(readings)[0]
        asker = "its title says" if titled == document.kind else "--kind asks"
        return [assuming(_guessed(name, reading), f"read as {asker}, but {reading.doubt}")]
    raise _refusal(document, readings, complaints)


def unless_promised(error: InputError, path: str) -> InputError:
    """A file whose extension promises a puzzle is a broken one, which a batch must not skip."""
    return InputError(error.cause, error.line, error.source) if _promise(path) else error


# ---- Signs and extensions


def _signed(document: Document) -> Format | None:
    """The format whose sign the file has, or the plug-in that owns its extension."""
    built_in = (FORMATS[name] for name in FORMATS.built_in)
    signed = next((f for f in built_in if not f.weigh and f.matches(document)), None)
    # Looking for plug-ins takes longer than solving a small puzzle, so plain cases are spared it.
    extension = document.extension
    if _promise(document.source) or (signed and extension in ("", *_PLAIN)):
        return signed
    plug_ins = [FORMATS[name] for name in FORMATS.names()[len(FORMATS.built_in) :]]
    owner = next((f for f in plug_ins if extension in f.extensions), None)
    return owner or signed or next((f for f in plug_ins if f.matches(document)), None)


def _promise(path: str) -> str | None:
    """The format that the file's extension stands for."""
    if (extension := extension_of(path)) in ("", *_COMMON):
        return None
    return next((n for n in FORMATS.built_in if extension in FORMATS[n].extensions), None)


def _as_promised(name: str, document: Document) -> Puzzle:
    """The extension decides, but the user is told if the evidence is for another format."""
    weigh = FORMATS[name].weigh
    assert weigh
    puzzle, doubt, *_ = weigh(document)
    if doubt and (rival := next(iter(_sound(_weigh(document)[0])), None)):
        advice = f"--format {rival} fits the numbers"
        return assuming(puzzle, f"read as {name} for its extension, but {doubt}; {advice}")
    return puzzle


# ---- Evidence


def _weigh(document: Document) -> tuple[Readings, list[InputError]]:
    """Each bare format's reading, and the complaints of those that see a damaged file of theirs."""
    readings, complaints = {}, []
    for name in FORMATS.built_in:
        format = FORMATS[name]
        if format.weigh and format.matches(document):
            try:
                readings[name] = format.weigh(document)
            except NotAPuzzleError:
                continue
            except InputError as complaint:
                complaints.append(complaint)
    return readings, complaints


def _sound(readings: Readings) -> Readings:
    return {name: reading for name, reading in readings.items() if not reading.doubt}


def _choose(sound: Readings) -> Puzzle:
    """The first reading, if all are of one kind. One that it does not name itself is mentioned."""
    if len(kinds := _closest(sound)) > 1:
        raise InputError(f"the numbers fit more than one format; choose with {_options(kinds)}")
    ((name, reading),) = kinds
    if name == "n-rows" and "cwd" in sound:  # two sizes on two lines
        cause = "the top may be a single size line, or two"
        raise InputError(f"{cause}; choose with --format n-rows or --format cwd")
    puzzle = _guessed(name, reading)
    for rival, other in sound.items():
        if other.puzzle not in (puzzle, reading.alternative):
            return assuming(puzzle, f"--format {rival} fits too, and gives another puzzle")
    return puzzle


def _guessed(name: str, reading: Reading) -> Puzzle:
    return assuming(reading.puzzle.as_read(guessed_format=name), reading.assumption)


def _closest(readings: Readings) -> list[tuple[str, Reading]]:
    """For each kind, the first of the readings that miss by the least."""
    best: dict[str, tuple[str, Reading]] = {}
    for name, reading in readings.items():
        kind = reading.puzzle.kind
        if kind not in best or reading.miss < best[kind][1].miss:
            best[kind] = name, reading
    return list(best.values())


def _options(readings: list[tuple[str, Reading]]) -> str:
    return " or ".join(f"--format {name}" for name, _ in readings)


def _refuse_drawn_clues(document: Document) -> None:
    """Try each way to part the lines into the columns' clues, written downwards, and the rows'."""
    from .evidence import refuse_downwards  # which loads three kinds

    found = (re.findall(r"\b[0-9]{1,4}\b", line) for line in document.head.split("\n", 300)[:300])
    lines = [[*map(int, line)] for line in found if line]
    for start, end in product((0, 1), range(1, min(30, len(lines)))):
        refuse_downwards(lines[start:end], lines[end:])
        refuse_downwards(lines[-end:], lines[start:-end])


def _refusal(document: Document, readings: Readings, complaints: list[InputError]) -> InputError:
    closest = _closest(readings)
    # Nearly anything reads as a single line of cells, so a damaged file of some format is closer.
    if complaints and all(1 in (r.puzzle.height, r.puzzle.width) for _, r in closest):
        return complaints[0]
    if closest:
        guesses = ", or ".join(
            f"a {r.puzzle.height}x{r.puzzle.width} {r.puzzle.kind}, but {r.doubt}"
            for _, r in closest
        )
        cause = f"no known format fits. The closest is {guesses}; force it with {_options(closest)}"
        cause += ", or name another kind with --kind" if "grid" in dict(closest) else ""
        return InputError(cause, closest[0][1].line)
    if refusal := other_site(document.head.lstrip()):
        return refusal
    # A file of numbers may well be a puzzle, so a batch must not skip it without a word.
    lines = (line for line in document.lines() if not numbers.is_blank(line))
    start = [numbers.is_data(line) for line in islice(lines, 50)]
    return (InputError if 2 * sum(start) > len(start) else NotAPuzzleError)(_UNKNOWN)
