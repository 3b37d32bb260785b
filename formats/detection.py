"""Which format a file is in, and which kind it holds. Nothing here names a kind.

1. A sign in the content, or an extension that only one format has, shows the format.
2. Otherwise the file is bare numbers or a typed grid. `--kind`, its title or its name may state the
   kind, and then it is read as that kind alone.
3. Otherwise it needs evidence that only one kind has, and the guess is said.
4. Otherwise it is refused, with the kinds that it could be.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice, product

from ..core.extensions import extension_of
from ..core.puzzle import Puzzle
from ..core.validate import BLANKS
from ..core.words import indefinite, listed
from ..errors import InputError, NotAPuzzleError, option
from ..kind.kind import Kind
from ..kind.registry import KINDS, as_kind, loadable_kinds
from ..kind.rooms import Rooms
from ..notation import numbers
from ..notation.document import Document, Entry, Format, Reading, assuming
from ..notation.extents import other_form
from .catalogue import FORMATS
from .naming import (
    FILE_NAME,
    FLAG,
    TITLE,
    Named,
    kind_in_file_name,
    kind_in_title,
    refuse_unknown_kind,
)
from .puzzlink import other_site
from .typed import TypedText, first_puzzle

Readings = dict[str, Reading]

_PLAIN = (".txt", ".csv", ".tsv")
#: Extensions that formats list, but that many files without a puzzle have too.
_COMMON = (*_PLAIN, ".yml", ".yaml", ".toml", ".g", ".sav")
_PICTURE = "picture; pencilsat needs a puzzle's clues"
_NETPBM = r"(?:\s++|#.*+)++\d++\s++\d++(?:\s++|#.*+)++"
#: Text that is known by its start, and is not read.
_FOREIGN = {
    rf"P1{_NETPBM}[01\s]++\Z": NotAPuzzleError(f"this is a PBM {_PICTURE}"),
    rf"P[23]{_NETPBM}(15|\d{{3,5}})\s": NotAPuzzleError(f"this is a PGM or PPM {_PICTURE}"),
    r"/\* XPM|#define \w+_width": NotAPuzzleError(f"this is an XPM or XBM {_PICTURE}"),
    r"(<[?!][^>]*+>\s*+)*+<svg": NotAPuzzleError(f"this is an SVG {_PICTURE}"),
    r"(<[?!][^>]*+>\s*+)*+<(?i:legup)": InputError(
        "this XML is LEGUP's, and not webpbn's; type the grid"
    ),
    r"pzprv3": InputError("this is a file saved by puzz.link; export the puzzle's URL there"),
}


_FORMULA = r"(\* #variable.*\n)?[c*;%] pencilsat \w+ \d+\n|(c( .*)?\n)*p cnf \d+ \d+"
_MOST_TRIED = 20_000  # characters that are read as every kind, to list those that fit


def read_detected(document: Document) -> Iterable[Entry]:
    """Return the puzzles of a file whose format the user did not name."""
    if not document.head.strip() and not document.text.strip():
        raise unless_promised(NotAPuzzleError("the file is empty"), document.source)
    if re.match(_FORMULA, document.head):
        raise NotAPuzzleError("this is a formula, and no puzzle; `decode` reads its solutions")
    if format := _signed(document):
        return _read_signed(format, document)
    promised = _promise(document.source)
    if promised and FORMATS[promised].weigh:
        return [_as_promised(promised, document)]
    for start, refusal in _FOREIGN.items():
        if re.match(start, document.head.lstrip()):
            raise unless_promised(refusal.at(), document.source)
    text = TypedText(document)
    try:
        named = _stated_kind(text)
        return _as_named(text, named) if named else _by_evidence(text)
    except InputError as error:
        if promised and (isinstance(error, NotAPuzzleError) or not text.is_in_brackets):
            return FORMATS[promised].read(document)  # which says what is wrong with it
        raise


def read_typed(document: Document) -> Iterator[Entry]:
    """Yield the puzzles of a file that the user has called a typed grid."""
    text = TypedText(document)
    named = _stated_kind(text) or _named_by_alias(text)
    entries = text.read(named) if named else _evident(text)
    if entries is None:
        raise _question(text) or InputError("no kind can be read from these rows")
    yield from entries


def unless_promised(error: InputError, path: str) -> InputError:
    """A file whose extension promises a puzzle is a broken one, which a batch must not skip."""
    return InputError(error.cause, error.line, error.source) if _promise(path) else error


# ---- Signs and extensions


def _read_signed(format: Format, document: Document) -> Iterable[Entry]:
    """Return what a format reads, unless the file is better read as a typed grid.

    That may be so where the format finds no puzzle, as in JSON with only a table, and where its
    sign is so loose that a title counts for more.
    """
    try:
        entries = iter(format.read(document))
        start: list[Entry] = list(islice(entries, 1))
    except InputError as error:
        entries, start = iter(()), [error]
    first, own = start[0] if start else None, chain(start, entries)
    if isinstance(first, Puzzle):
        is_sure = not format.is_loose or _promise(document.source) or as_kind(first).is_evident()
        if is_sure and not (format.is_loose and _has_fields(document)):
            return own
    elif document.has(r"""^\W*kind["']?\s*[:=]|"kind"\s*:"""):
        return own
    text, named, typed = TypedText(document), None, None
    try:
        if format.is_loose or text.is_in_brackets:
            named = _stated_kind(text)
            typed = text.read(named) if named else _evident(text)
        if typed is None:
            return own
        best, typed = first_puzzle(typed)
    except InputError:
        return own
    if isinstance(best, Puzzle):
        return typed
    if not named or named.by == FILE_NAME:
        return own
    if isinstance(first, Puzzle):
        is_meant = named.by == FLAG or first.kind == named.kind.kind or as_kind(first).is_evident()
        return own if is_meant else [_title_differs(named, first)]
    is_unclaimed = first is None or isinstance(first, NotAPuzzleError)
    return typed if is_unclaimed and text.has_rows else own


def _has_fields(document: Document) -> bool:
    """Return whether a text is as `convert` writes grids: a title, then lines like `rows = []`."""
    return re.match(r"\s*[A-Za-z -]+\n\w+ = ", document.head) is not None


def _title_differs(named: Named, puzzle: Puzzle) -> InputError:
    cause = f"the title says {named.kind.kind}, but the clues are laid out as a {puzzle.kind}'s"
    return InputError(f"{cause}; if it is one, use {option('kind', puzzle.kind)}", 1)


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
        advice = f"{option('format', rival)} fits the numbers"
        return assuming(puzzle, f"read as {name} for its extension, but {doubt}; {advice}")
    return puzzle


# ---- A kind that is stated


def _stated_kind(text: TypedText) -> Named | None:
    """Return the kind that the user, the title or the file's name states, in that order."""
    document = text.document
    if document.kind:
        return Named(KINDS[document.kind], FLAG)
    if titled := kind_in_title(text.title) if text.has_rows else None:
        return Named(titled, TITLE)
    kind = kind_in_file_name(document, by_any_name=False) if text.has_rows else None
    return Named(kind, FILE_NAME) if kind else None


def _named_by_alias(text: TypedText) -> Named | None:
    """Return the kind for a name such as `queens.txt`. This loads every kind, so it comes last."""
    kind = kind_in_file_name(text.document, by_any_name=True) if text.has_rows else None
    return Named(kind, FILE_NAME) if kind else None


def _as_named(text: TypedText, named: Named) -> Iterable[Entry]:
    """Return the puzzles of a stated kind: in a bare format of its own, or as typed grids."""
    document = replace(text.document, kind=named.kind.kind)
    readings, complaints = _weigh(document)
    if sound := _sound(readings):
        return [_choose(sound)]
    titled = kind_in_title(text.title) if named.by == FLAG else None
    if titled and titled is not named.kind and not readings and len(text.sections) == 1:
        raise NotAPuzzleError(f"the title says {titled.kind}, not {named.kind.kind}", 1)
    first, entries = first_puzzle(text.read(named))
    if isinstance(first, Puzzle):
        return entries

    # Clues that add up show more than a title or a name, which may be a picture's.
    others = _sound(_weigh(replace(document, kind=None))[0])
    if others and named.by == FLAG:
        return []
    if others:
        puzzle = _choose(others)
        if named.by == FILE_NAME or as_kind(puzzle).is_evident():
            return [puzzle]
        raise _title_differs(named, puzzle)
    if readings:  # the user's word stands in for the evidence
        _refuse_drawn_clues(document)
        name, reading = _closest(readings)[0]
        by = option("kind") if named.by == FLAG else named.by
        return [assuming(_guessed(name, reading), f"read as {by} says, but {reading.doubt}")]
    if complaints:
        raise complaints[0]
    if not text.has_rows:
        raise NotAPuzzleError(_unknown_format())
    return entries


# ---- Evidence


def _by_evidence(text: TypedText) -> Iterable[Entry]:
    """Return the puzzles of a file that states no kind, if they show one beyond doubt."""
    document = text.document
    readings, complaints = _weigh(document)
    sound = _sound(readings)
    if not sound and text.has_rows:
        refuse_unknown_kind(text.title)
    typed = _evident(text) if not sound or text.is_like_a_grid else None
    if sound and typed:
        first, _ = first_puzzle(typed)
        if isinstance(first, Puzzle) and all(first.kind != x.puzzle.kind for x in sound.values()):
            choices = f"{_options(_closest(sound))} or {option('kind', first.kind)}"
            raise InputError(f"the numbers fit more than one kind; choose with {choices}")
    if sound:
        return [_choose(sound)]
    if typed:
        return typed
    if named := _named_by_alias(text):
        return _as_named(text, named)
    _refuse_drawn_clues(document)
    raise _refusal(text, readings, complaints)


def _evident(text: TypedText) -> Iterator[Entry] | None:
    """Return the typed puzzles, if the first has the evidence of some kind. No other has it."""
    if not text.has_rows:
        return None
    for kind in loadable_kinds():
        if not kind.evidence:
            continue
        with suppress(InputError):
            length = text.line_length(kind)
            is_on_a_line = length in kind.line_lengths
            is_evident = _begins_evidently(text.without_words().read(Named(kind, FLAG)))
            if is_on_a_line or (is_evident and not other_form(text.first_rows())):
                evidence = f"a line has {length} cells" if is_on_a_line else kind.evidence
                advice = f"{option('kind')} names another kind"
                guess = f"read as {indefinite(kind.kind)}, since {evidence}; {advice}"
                return (_as_guess(x, guess) for x in text.read(Named(kind, FLAG)))
    return None


def _begins_evidently(entries: Iterable[Entry]) -> bool:
    """Return whether the first puzzle has its kind's evidence.

    Just two grids may be one puzzle of another kind, with its rooms. Then both need that evidence.
    """
    start = list(islice(entries, 3))
    if not (start and isinstance(start[0], Kind)):
        return False
    judged = start if len(start) == 2 else start[:1]
    return all(entry.is_evident() for entry in judged if isinstance(entry, Kind))


def _as_guess(entry: Entry, guess: str) -> Entry:
    if isinstance(entry, InputError):
        return entry
    return assuming(entry.as_read(guessed_format="grid"), guess)


def _question(text: TypedText) -> InputError | None:
    """Return the request for `--kind`, or else what is wrong with the rows for every kind."""
    rows = text.first_rows()
    if form := other_form(rows):
        return InputError(f"{form}, and no grid of cells; type the puzzle's rows", rows[0].line)
    start = TypedText(replace(text.document, text=text.document.text[:_MOST_TRIED]))
    if len(text.document.text) > _MOST_TRIED:
        start = TypedText(replace(start.document, text=start.document.text.rpartition("\n")[0]))
    has_blanks = any(cell in BLANKS for row in rows for cell in row.cells)
    kinds = [kind for kind in loadable_kinds() if not (has_blanks and _has_rooms_alone(kind))]
    tried = [first_puzzle(start.read(Named(kind, FLAG)))[0] for kind in kinds]
    fitting = [entry for entry in tried if isinstance(entry, Kind)]
    cells = [cell for row in rows for cell in row.cells]
    is_of_numbers = 3 * sum(numbers.is_number(x) or x in BLANKS for x in cells) > 2 * len(cells) - 3
    if is_of_numbers and all(_has_rooms_alone(type(puzzle)) for puzzle in fitting):
        # Anything is a label, so what is wrong with it as plain numbers is the likelier cause.
        fault = next(entry for kind, entry in zip(kinds, tried) if kind.evidence)
        if isinstance(fault, InputError):
            return fault
    if not fitting:
        return None
    cause = f"the file does not show its kind; name that with {option('kind')} or in a title"
    choices = listed([puzzle.kind for puzzle in fitting], "or")
    return InputError(f"{cause}. It could be {choices}", rows[0].line)


def _has_rooms_alone(kind: type[Kind]) -> bool:
    """Return whether a kind's one table is of labels, among which a blank would pass for one."""
    layers = kind.typed_layers()
    return bool(layers) and all(isinstance(layer, Rooms) for layer in layers)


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
        choices = f"{option('format', 'n-rows')} or {option('format', 'cwd')}"
        raise InputError(f"{cause}; choose with {choices}")
    puzzle = _guessed(name, reading)
    for rival, other in sound.items():
        if other.puzzle not in (puzzle, reading.alternative):
            return assuming(puzzle, f"{option('format', rival)} fits too, and gives another puzzle")
    return puzzle


def _guessed(name: str, reading: Reading) -> Puzzle:
    guess = f"read as a {reading.puzzle.kind} in the format {name}, which its numbers fit"
    return assuming(reading.puzzle.as_read(guessed_format=name), reading.assumption or guess)


def _closest(readings: Readings) -> list[tuple[str, Reading]]:
    """For each kind, the first of the readings that miss by the least."""
    best: dict[str, tuple[str, Reading]] = {}
    for name, reading in readings.items():
        kind = reading.puzzle.kind
        if kind not in best or reading.miss < best[kind][1].miss:
            best[kind] = name, reading
    return list(best.values())


def _options(readings: list[tuple[str, Reading]]) -> str:
    return " or ".join(option("format", name) for name, _ in readings)


def _refuse_drawn_clues(document: Document) -> None:
    """Try each way to part the lines into the columns' clues, written downwards, and the rows'."""
    from .evidence import refuse_downwards  # which loads three kinds

    found = (re.findall(r"\b[0-9]{1,4}\b", line) for line in document.head.split("\n", 300)[:300])
    lines = [[*map(int, line)] for line in found if line]
    for start, end in product((0, 1), range(1, min(30, len(lines)))):
        refuse_downwards(lines[start:end], lines[end:])
        refuse_downwards(lines[-end:], lines[start:-end])


def _refusal(text: TypedText, readings: Readings, complaints: list[InputError]) -> InputError:
    """Return why a file is not read that states no kind and shows none."""
    document, closest = text.document, _closest(readings)
    if refusal := other_site(document.head.lstrip()):
        return refusal
    question = None
    if text.is_like_a_grid:
        try:
            question = _question(text)
        except InputError as fault:
            question = fault
    if closest:
        guesses = ", or ".join(
            f"a {r.puzzle.height}x{r.puzzle.width} {r.puzzle.kind}, but {r.doubt}"
            for _, r in closest
        )
        cause = f"no known format fits. The closest is {guesses}; force it with {_options(closest)}"
        if question and option("kind") in question.cause:
            return question
        return InputError(cause, closest[0][1].line)
    if question and (option("kind") in question.cause or not complaints):
        return question
    if complaints:
        return complaints[0]
    # A file of numbers may well be a puzzle, so a batch must not skip it without a word.
    lines = (line for line in document.lines() if not numbers.is_blank(line))
    start = [numbers.is_data(line) for line in islice(lines, 50)]
    return (InputError if 2 * sum(start) > len(start) else NotAPuzzleError)(_unknown_format())


def _unknown_format() -> str:
    return f"this is in no known puzzle format; if it is one, name it with {option('format')}"
