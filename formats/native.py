"""JSON: one puzzle, a list of them, or one a line. Its objects are native, or labelled clues."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from ..core.limits import MAX_NESTING
from ..core.puzzle import Puzzle
from ..errors import InputError, NotAPuzzleError, quoted
from ..kind.registry import from_dict
from ..notation.document import Document, Entry, Format, LineCounter, attempt, skip

_HEAVIEST = 4_000_000  # the `_weight` of one value; the largest grid has about a million
_WINDOW = 2**16
_DEEPEST = 4  # at which an address is looked for
PUZZLEKIT = r'"problem"\s*:(?!\s*+"\S*\?\w++/)'  # a problem, unless it is an address
_SPACE = re.compile(r"\s*")
_NATIVE = frozenset(("kind", "rows", "cols", "numbers", "grid", "fleet"))


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        ((repeated, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the key {quoted(repeated)} stands twice in one object")
    return data


def _number(text: str) -> float:
    """Tools that go through floating point write 3 as 3.0."""
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


_DECODER = json.JSONDecoder(object_pairs_hook=_no_repeats, parse_float=_number)


def parse_value(text: str, start: int, lines: LineCounter) -> tuple[Any, int]:
    """The JSON value at `start`, and where it ends.

    The parser sees a window that widens as needed, so a value too large to be a puzzle is refused
    before it fills the memory.
    """
    size = text.find("\n", start, start + _WINDOW) - start + 1
    size = size if size > 0 else 1024
    while True:
        window = text[start : start + size]
        if size > _WINDOW and _weight(window) > _HEAVIEST:
            cause = "this value is larger than any puzzle within the limits"
            raise InputError(cause, lines.at(start))
        try:
            value, end = _DECODER.raw_decode(window)
            return value, start + end
        except json.JSONDecodeError as error:
            cut_short = error.pos >= len(window) - 10 or error.msg.startswith("Unterminated")
            if not cut_short or start + size >= len(text):
                at = start + min(error.pos, len(window.rstrip()))
                cause = f"invalid JSON: {error.msg.removesuffix(' at').lower()}"
                raise InputError(cause, lines.at(at)) from None
        except InputError as error:
            raise error.at(lines.at(start)) from None
        except RecursionError:
            raise InputError(f"nested more than {MAX_NESTING} deep", lines.at(start)) from None
        except ValueError:
            raise InputError("invalid JSON: a number is too long", lines.at(start)) from None
        size *= 2


def _weight(text: str) -> int:
    """A measure of the memory that parsing takes: strings and lists cost more than numbers."""
    return text.count(",") + text.count('"') + 2 * (text.count("[") + text.count("{"))


def _matches(document: Document) -> bool:
    """An object, but no program's braces or bare keys."""
    is_puzzlekit = document.has(PUZZLEKIT) and not document.has(r'"kind"\s*:')
    start = r"\s*+(\[\s*+)?\{(?!\s*+([{\d]|'?\w++'?\s*+:\s*+\[))"
    return bool(re.match(start, document.head)) and not is_puzzlekit


def _read(document: Document) -> Iterator[Entry]:
    text, lines = document.text, LineCounter(document.text)
    at = skip(_SPACE, text, 0)
    if text.startswith("[", at):
        yield from _read_list(document, skip(_SPACE, text, at + 1), lines)
        return
    while at < len(text):
        try:
            value, end = parse_value(text, at, lines)
        except InputError as error:
            end = text.find("\n{", at)  # with one puzzle a line, the next is still good
            yield error if end < 0 else InputError(error.cause, min(error.line or 1, lines.at(end)))
            if end < 0:
                return
        else:
            yield from puzzles_in(value, lines.at(at), document.kind)
        at = skip(_SPACE, text, end)


def _read_list(document: Document, at: int, lines: LineCounter) -> Iterator[Entry]:
    text = document.text
    while not text.startswith("]", at):
        value, end = parse_value(text, at, lines)
        if not isinstance(value, dict):
            raise InputError(f"expected a puzzle's object, not {quoted(value)}", lines.at(at))
        yield from puzzles_in(value, lines.at(at), document.kind)
        at = skip(_SPACE, text, end)
        if text.startswith(",", at):
            at = skip(_SPACE, text, at + 1)
        elif not text.startswith("]", at):
            raise InputError("invalid JSON: expected ',' or ']' after a puzzle", lines.at(end))
    if (rest := skip(_SPACE, text, at + 1)) < len(text):
        raise InputError("invalid JSON: text after the end of the list", lines.at(rest))


def puzzles_in(
    value: Any, line: int | None, kind: str | None, syntax: str = "JSON"
) -> Iterator[Entry]:
    """The puzzles in a value of JSON, YAML or TOML at `line`. `kind` is the one the user named."""
    if not isinstance(value, dict):
        yield attempt(partial(from_dict, value), line)
        return
    is_result, labelled = "complete" in value, []
    if not (is_result or "kind" in value):
        from .labelled import labelled_puzzles

        labelled = labelled_puzzles(value, line)
    if labelled and kind in (None, "nonogram"):
        yield from labelled
    elif not (is_result or labelled) and (linked := _linked(value, line)):
        yield from linked
    elif labelled or is_result or _NATIVE.isdisjoint(map(str.lower, value)):
        yield NotAPuzzleError(f"this {syntax} object is no puzzle: it has no kind with clues", line)
    else:
        native, name = value if kind is None else {"kind": kind, **value}, value.get("name")
        yield attempt(partial(from_dict, native), line, name if isinstance(name, str) else None)


def _linked(record: dict[str, Any], line: int | None) -> list[Entry]:
    """The puzzles at the addresses in a record. Beside clues, an address is only their source."""
    if any(isinstance(record.get(key), list) for key in (record if "kind" in record else _NATIVE)):
        return []
    from .puzzlink import puzzles_at_addresses

    return puzzles_at_addresses(list(_texts(record, _DEEPEST)), line)


def _texts(value: Any, depth: int) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict) and depth:
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item, depth - 1)


def _write(puzzle: Puzzle) -> str:
    return json.dumps(puzzle.to_dict()) + "\n"


def _join(texts: Sequence[str]) -> str:
    return texts[0] if len(texts) == 1 else "[\n" + ",\n".join(t.strip() for t in texts) + "\n]\n"


FORMAT = Format("native JSON, any kind", (".json", ".jsonl"), _matches, _read, _write, _join)
