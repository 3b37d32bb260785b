"""JSON: one puzzle, a list of them, or one a line. Its objects are native, or labelled clues."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from ..core.puzzle import Puzzle
from ..errors import InputError, NotAPuzzleError, quoted
from ..kind.registry import from_dict
from ..notation.document import Document, Entry, Format, LineCounter, attempt, skip
from ..notation.json_values import parse_value
from .fpuzzles import is_fpuzzles, puzzle_in

_DEEPEST = 4  # at which an address is looked for
PUZZLEKIT = r'"problem"\s*:(?!\s*+"\S*\?\w++/)'  # a problem, unless it is an address
_SPACE = re.compile(r"\s*")
_NATIVE = frozenset(("kind", "rows", "cols", "numbers", "grid", "fleet"))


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
    if "kind" not in value and (inner := next(filter(is_fpuzzles, [value, *value.values()]), None)):
        entry, name = attempt(partial(puzzle_in, inner), line), value.get("name")
        yield entry.as_read(name=name) if isinstance(entry, Puzzle) and type(name) is str else entry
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
