"""Typed grids of any kind that has no formats of its own, and Sudokus of one line each."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from ..core.geometry import to_rows
from ..core.puzzle import Expect, Puzzle
from ..errors import InputError, quoted
from ..kind.kind import Kind
from ..kind.registry import KINDS, loadable_kinds
from ..notation.document import Document, Entry, TextLine, assuming, attempt
from ..notation.numbers import PADDING

_A_LINE = re.compile(r"(?<![\w.])[0-9.]{81}(?![\w.])")
_PROSE = re.compile(r"[A-Z][a-z]{3}|[a-z]{3} [a-z]*[^\W\d_]{3}")
_A_ROW = re.compile(r"([,;\t])(\d+\1|[\d.]*\1\d+$)")  # of a spreadsheet, though a cell has words
_MOST_TITLE_LINES = 5
#: Well-known kinds that pencilsat lacks, and words that make a variant of one that it has.
_OTHER_KINDS = (
    "futoshiki|ken ?ken|calcudoku|mathdoku|hidato|hidoku|numberlink|arukone|suguru|"
    "ripple effect|hakyuu|kakurasu|dominosa|fill a pix|str ?ts|shakashaka|nurimisaki|"
    "kurotto|nanro|sashigane|shimaguni|aqre|yin yang|mochikoro|norinuri|nuribou|ayeheya"
)
_VARIANTS = (
    r"regional|toroid\w+|hex|hexagonal|triangular|liar|knapp daneben|inverse|ura|gapp(ed|y)|"
    "double (choco|minesweeper|lits)|full masyu|total masyu|sum skyscrapers?|product"
)


def tabled_kind(name: str | None) -> type[Kind] | None:
    """Return the kind with this name, if it is one that people type as plain tables."""
    kind = KINDS[name] if name and name in KINDS else None
    return None if kind is None or kind.has_own_formats else kind


def tabled_kinds() -> Iterator[type[Kind]]:
    """Yield every kind that people type as plain tables."""
    return (kind for kind in loadable_kinds() if not kind.has_own_formats)


def words_of(text: str) -> str:
    """A title's words in lower case, as also in `KillerSudoku`. The x of 9x9 is no word."""
    text = re.sub(r"\d\s*[xX]\s*\d", " ", text)
    return " ".join(re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", text))).lower()


def _is_words(text: str) -> bool:
    """Whether a line has a word, and more letters than a row with a slip in it."""
    letters, cells = len(re.findall(r"[^\W\d_]", text)), len(re.findall(r"(?<!\w)[\d.-]", text))
    return letters > cells and bool(re.search(r"[^\W\d_]{3}", text))


def _is_heading(text: str, alike: int) -> bool:
    """Rows of rooms or of large digits are letters too, but several are `alike` in length."""
    return _is_words(text) and (
        alike < 3 or text.lower() in KINDS.built_in or bool(_PROSE.search(text))
    )


def kind_in_title(document: Document) -> str | None:
    """The kind that the words at the top of a file name first."""
    lines = (line.text[:200] for line in document.lines() if line.text.strip(PADDING))
    top = list(islice(lines, 30))
    lengths = Counter(map(len, top))
    words = [text for text in top if _is_heading(text, lengths[len(text)])]
    title = words_of(" ".join(text for text in top[:_MOST_TITLE_LINES] if text in words))
    rows = [text for text in top if text not in words and re.search(r"[\w.?]|- -", text)]
    if not (title and rows) or len(words) > 2 + len(top) // 2:  # or it is prose
        return None
    if title == "hitori":  # spares loading the other kinds
        return title
    names = {name: name for name in KINDS.names()}
    names |= {other: kind.kind for kind in tabled_kinds() for other in kind.titles}
    found = ((re.search(rf"\b{' ?'.join(re.sub('[^a-z]', '', x))}s?\b", title), x) for x in names)
    first = min(((match.start(), name) for match, name in found if match), default=None)
    other = re.search(rf"\b({_VARIANTS if first else _OTHER_KINDS})\b", title)
    if other and (tabled_kind(names[first[1]]) if first else not document.kind):
        sort = f"a variant of {names[first[1]]}" if first else "a kind"
        raise InputError(f"the title says {quoted(other[0])}, {sort} that is not supported", 1)
    return names[first[1]] if first else None


def typed_puzzles(document: Document) -> Iterable[Entry]:
    """The puzzles of a file whose kind the user or its title has named, if that is read so."""
    kind = tabled_kind(document.kind)
    return one_line_sudokus(document) or (_puzzles(kind, document) if kind else [])


def evident_puzzles(document: Document) -> list[Entry]:
    """The puzzles of an untitled file, if their content shows their kind."""
    if entries := one_line_sudokus(document):
        return entries
    if document.kind:
        return []
    for kind in tabled_kinds():
        if kind.is_evident is Kind.is_evident:  # no grid could show it, so none is read
            continue
        with suppress(InputError):
            found = list(_puzzles(kind, replace(document, kind=kind.kind)))
            evident = [x for x in found if isinstance(x, kind) and x.is_evident()]
            if len(evident) == len(found):
                return [puzzle.as_read(guessed_format="grid") for puzzle in evident]
    return []


def _puzzles(kind: type[Kind], document: Document) -> Iterator[Entry]:
    """One puzzle, or several under headings that differ only in their numbers."""
    lines = [TextLine(n, text) for n, text in enumerate(document.text.split("\n"), 1) if text]
    lengths = Counter(len(line.text) for line in lines)
    blocks: list[tuple[list[str], list[TextLine]]] = [([], [])]
    for line in lines:
        text = line.text[:200].strip(PADDING + "#")
        if text.lower().startswith(("sep=", "```")):
            continue
        if _is_heading(text, lengths[len(line.text)]) and not _A_ROW.search(line.text[:200]):
            if blocks[-1][1]:
                blocks.append(([], []))
            blocks[-1][0].append(text)
        elif text or blocks[-1][1] or line.text.strip(" "):
            blocks[-1][1].append(line)
    blocks = [(notes, rows) for notes, rows in blocks if any(x.text.strip(PADDING) for x in rows)]
    if len({re.sub(r"\d", "", "".join(notes[-1:])) for notes, _ in blocks}) != 1:
        line = blocks[1][1][0] if blocks else TextLine(1, "")
        cause = "words part the rows here" if blocks else "there are no rows of cells"
        raise InputError(cause, line.number - bool(blocks))
    for notes, rows in blocks:
        yield attempt(partial(_puzzle, kind, [*blocks[0][0][:-1], *notes], rows), rows[0].number)


def _puzzle(kind: type[Kind], notes: Sequence[str], lines: Sequence[TextLine]) -> Puzzle:
    title = " ".join(notes)
    puzzle = kind.from_text(lines, words_of(title), notes=title.lower())
    if not notes:
        return puzzle
    return assuming(puzzle.replace(meta={"title": notes[0]}), *puzzle.assumptions)


# ---- One Sudoku a line


def one_line_sudokus(document: Document) -> list[Entry]:
    """Each line's first 81 digits and dots. A second such field is its solution."""
    is_wanted = document.kind in (None, "sudoku") and _A_LINE.search(document.head)
    if not (is_wanted and (kind := tabled_kind("sudoku"))):
        return []
    rows = (x for x in document.lines() if re.search(r"[0-9.]{20}", x.text) and x.text[0] != "#")
    return [attempt(partial(_from_line, kind, line.text), line.number) for line in rows]


def _from_line(kind: type[Kind], text: str) -> Puzzle:
    grids = [to_rows(field, 9) for field in _A_LINE.findall(text)]
    if not grids:
        longest = max(re.split(r"[\s,;\"]", text), key=len)
        raise InputError(f"expected 81 digits and dots, found {len(longest)} characters")
    solutions = [rows for rows in grids[1:] if not {*"".join(rows)} & {"0", "."}]
    if len(solutions) < len(grids) - 1:
        raise InputError("there are two puzzles on this line; give each a line of its own")
    return kind(grid=grids[0], expect=Expect(None, tuple(solutions)))
