"""Any text as labels, each with the lists that follow it, whatever the brackets and signs.

That is how clues are typed under headings, and how programs assign them. The result is an object
such as JSON gives, which `labelled.py` reads. Nothing is executed, and no number is left out.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..core.limits import MAX_NESTING
from ..errors import InputError, quoted
from ..notation.document import Document, Entry, Format
from . import labelled
from .labelled import COLUMN_LABEL, NO_RUNS, NOTE, ROW_LABEL, Object, is_label, labels_in

_LONGEST = 2 * 2**20
_GAP = "(numbering)"
_AXIS = rf"[^\w\n]{{0,9}}+(?:{ROW_LABEL}|{COLUMN_LABEL})"
#: Remarks, unless they are headings or rows of marks; notes; underlines; and parts of programs.
_NOISE = rf"""(?imx)
    /\*(?:[^*]++|\*(?!/))*+(?:\*/)?
  | (?://|%|(?<!\#)\#(?![\ \#.?xo]{{0,2000}}+$))(?!{_AXIS}[^\w\n]*+$).*+
  | ^\ *+\[(?:{NOTE})\].*+\n(?:(?!\ *+\[).*+\n)*+
  | ^[^\w\n]*+(?:{NOTE})\b[^\[{{\n]*+$
  | ^[-=*_]{{3,}}[^\S\n]*+$
  | \bnew\ [\w<>]*+(?:\[\w*+\])*+
  | (?<=\w)(?:(?:\[\])++|(?:\[\w++\]){{2}}(?=\s*+=\s*+\{{))  # types
  | (?<=[=\[({{,])\s*+(?!{_AXIS}\b)[a-z][\w.]*+!?(?=[(\[])  # calls, such as listOf(
"""
_SIZE = r"[(\[]?\b(\d{1,4}) ?(?:[xX\xd7]|by) ?(\d{1,4})\b[)\]]?"
_WORD = r"(?<![^\W\d])(?![xXoO]++\b(?!\s*+=))[^\W\d]++"
_EMPTY = rf"""(?m)(^|[:=,;|/\[])( *+['"]?)(\()?(?:{NO_RUNS})(?(3)\))(?=['".]? *+($|[,;|/\]]))"""
#: Words, perhaps with a number as in `Row 3:` and `rows[2] =`; or such a number alone.
_LABEL = rf"""(?mx)
    ({_WORD}(?:[^\w\n]*+{_WORD})*+) (?:[^\w\n=:]{{0,2}}(\d{{1,9}})[\])]?[^\S\n]*+[:=])?
  | ^[^\S\n]*+(\d{{1,9}})(?::|[.)](?=\ ))
"""


@lru_cache(maxsize=1)  # detection asks several times
def scan(text: str) -> Object:
    """Each label's number, nested lists, or text. What stands above all is under "the top"."""
    if len(text) > _LONGEST:
        return {}
    text = re.sub(r"(?m)^[^\S\n]*+\0\n|\0", "", re.sub(_NOISE, "\0", text))
    text = re.sub(_EMPTY, r"\1\g<2>0", re.sub(r"\b(null|NULL|None|nil)\b", "?", _numbered(text)))
    size = re.search(_SIZE, text)
    top, *parts = re.split(_LABEL, re.sub(_SIZE, "", text))
    found: Object = {"size": size and [*size.groups()], "the top": _value(top)}
    heading, last = "", dict[str, int]()
    for label, index, bare_index, data in zip(*[iter(parts)] * 4):
        value, index = _value(data), index or bare_index
        owner = label if label and is_label(label) else heading
        key, is_line = f"{owner} (numbered)", index and not is_list_of_clues(value)
        if is_line and is_label(owner):
            if int(index) != (due := last.get(key, min(int(index), 1) - 1) + 1):
                found.setdefault(_GAP, f"expected number {due} of {quoted(owner)}, found {index}")
            found.setdefault(key, []).append(str(value) if isinstance(value, int) else value)
            last[key] = int(index)
        elif value == "":
            heading = label or heading
        elif isinstance(value, int) and not is_line:
            found[f"number of {label}"] = value
        else:
            key = f"{label or heading} {index}" if is_line else label or heading
            found[f"{key} (again)" if key in found else key] = [index, value] if is_line else value
    return found


def _numbered(text: str) -> str:
    """The text with `R1:`, `Row A:`, `Row 1 -` and `A)` in the form `Row 1:`. AA follows Z."""
    if re.search(r"(?im)^ *+r[01] *+[:=]", text):
        text = re.sub(r"(?im)^ *(?:(r)|c)(?=\d+ *[:=])", lambda x: "Row" if x[1] else "Col", text)
    named = "?" if re.search(r"(?im)^ *+a[:.)] +[\d\[]", text) else ""
    start = rf"(?m)^ *+((?i:{ROW_LABEL}|{COLUMN_LABEL}) ){named}(A?)([A-Za-z])(?: ?[:=]|[.)] | - )"
    text = re.sub(start, lambda x: f"{x[1] or ''}{ord(x[3]) % 32 + 26 * len(x[2])}:", text)
    return re.sub(rf"(?im)^({_AXIS} \d++) - ", r"\1: ", text)


def is_list_of_clues(value: Any) -> bool:
    """Whether a value has lists in a list, or several lines."""
    if isinstance(value, list):
        return any(isinstance(item, list) for item in value)
    return isinstance(value, str) and "\n" in value.strip()


def _value(data: str) -> Any:
    """What follows a label, without the signs that end the label and that start the next."""
    above, newline, last = re.sub(r"""\A['"\])*]*+[^\S\n]*+[:=>*]*+""", "", data).rpartition("\n")
    data = above + newline + last.rstrip(" \t[({#/%*-")
    if number := re.fullmatch(r"\s*+(\d{1,9})[\s,;.)}]*+", data):
        return int(number[1])
    if not re.search(r"[\d?xX#]", data):
        return ""
    if re.search(r"[\[({]", data):
        return _nested(re.sub(r"\[\s*+\|([^\[\]]*)\|\s*+\]", r"[[\1]]", data).replace("|", "]["))
    quotation = re.fullmatch(r"""\s*+['"]++([^'"]*+)[\s'",;)}]*+""", data)
    return quotation[1] if quotation else data


def _nested(data: str) -> list[Any]:
    """Any bracket opens a list, and any other closes one. One that stays open is an item."""
    stack: list[list[Any]] = [[]]
    for token in re.findall(r"""[\[({})\]]|"[^"\n]*+"|'[^'\n]*+'|[^\s,;'"\[({})\]]++""", data):
        if token in "[({" and len(stack) < MAX_NESTING:
            stack[-1].append([])
            stack.append(stack[-1][-1])
        elif token in "])}":
            del stack[max(1, len(stack) - 1) :]
        elif token != ".":
            stack[-1].append(
                int(token) if re.fullmatch("[0-9]{1,9}", token) else token.strip("'\"")
            )
    stack[-1] += "[" if len(stack) > 1 else ""
    value = stack[0]
    while len(value) == 1 and isinstance(value[0], list):
        if value is not stack[0] and not is_list_of_clues(value[0]):
            break  # a list of one clue
        value = value[0]
    return value


def _has_clues(document: Document) -> bool:
    """Two labels, and more under them than one line of tallies each."""
    may_be = document.kind in (None, "nonogram") and document.has(r"[a-z][^a-z]*+[a-z]")
    if not may_be or not (labels := labels_in(scan(document.text))):
        return False
    values = (scan(document.text)[key] for key in labels[:2])
    return any(is_list_of_clues(x) or re.search(r"[,|/;].*\d", str(x)) for x in values)


def _other_kind(document: Document) -> str | None:
    """Why a file is refused that is plainly labelled, but as no nonogram."""
    if not document.has(r"(row|col)[^\d\n]{0,30}+\s*+\d") or _has_clues(document):
        return None
    found = {key: x for key, x in scan(document.text).items() if isinstance(x, list | str)}
    is_tallied = document.has(f"snake|{labelled.TALLIED}")
    if sum(map(is_label, found)) == 2 and (labels_in(found) or is_tallied):
        return labelled.TALLIES
    return None


def _matches(document: Document) -> bool:
    return not document.has("^```") and (_has_clues(document) or bool(_other_kind(document)))


def _read(document: Document) -> Iterator[Entry]:
    if cause := _other_kind(document) or scan(document.text).get(_GAP):
        raise InputError(cause)
    if labels_in(found := scan(document.text)):
        yield labelled.labelled_nonogram(found, found, document.text)


FORMAT = Format("nonogram clues under labels, in any text", (), _matches, _read, is_loose=True)
