"""YAML and TOML, which hold the same values as JSON does."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from ..core.limits import MAX_NESTING
from ..errors import InputError, quoted
from ..kind.registry import KINDS
from ..notation.document import Document, Entry, Format
from .labelled import COLUMN_LABEL, ROW_LABEL
from .native import puzzles_in

if TYPE_CHECKING:
    from yaml import Node

#: A parsed value, and the line that it starts on.
Values = list[tuple[Any, int | None]]

_LONGEST = 2 * 2**20  # both parsers are plain Python, and slow
_MOST_VALUES = 2 * 10**6  # YAML's aliases can make any number from a short text


def _parse_yaml(text: str) -> Values:
    import yaml

    try:
        roots = [root for root in yaml.compose_all(text, yaml.BaseLoader) if root.value]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or getattr(error, "reason", "")
        raise InputError(f"invalid YAML: {problem}", mark and mark.line + 1) from None
    budget = iter(range(_MOST_VALUES))
    nodes = [n for root in roots for n in (root.value if root.id == "sequence" else [root])]
    return [(_value(node, budget, 0), node.start_mark.line + 1) for node in nodes]


def _value(node: Node, budget: Iterator[int], depth: int) -> Any:
    """A node as a JSON value. YAML's own types would make 010 eight, and a name `no` false."""
    line = node.start_mark.line + 1
    if depth > MAX_NESTING:
        raise InputError(f"nested more than {MAX_NESTING} deep", line)
    if next(budget, None) is None:
        raise InputError("this value is larger than any puzzle within the limits", line)
    if isinstance(node.value, str):
        if getattr(node, "style", None):  # quoted
            return node.value
        if re.fullmatch(r"-?[0-9]{1,18}(\.0+)?", node.value):
            return int(node.value.partition(".")[0])
        words = {"": None, "~": None, "null": None, "true": True, "false": False}
        return words.get(node.value.lower(), node.value)
    if node.tag.endswith("seq") or (node.value and not isinstance(node.value[0], tuple)):
        return [_value(item, budget, depth + 1) for item in node.value]
    found = {}
    for key, item in node.value:
        if (name := str(_value(key, budget, depth + 1))) in found:
            raise InputError(f"the key {quoted(name)} stands twice", key.start_mark.line + 1)
        found[name] = _value(item, budget, depth + 1)
    return found


def _parse_toml(text: str) -> Values:
    import tomllib

    try:
        return [(tomllib.loads(text, parse_float=_whole), None)]
    except ValueError as error:
        problem, _, place = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", place)
        raise InputError(f"invalid TOML: {problem.lower()}", line and int(line[1])) from None


def _whole(text: str) -> float:
    return int(value) if (value := float(text)).is_integer() else value


def _format(
    name: str, extensions: tuple[str, ...], assigns: str, parse: Callable[[str], Values]
) -> Format:
    """The format of a syntax in which `assigns` stands between a key and its value."""

    def read(document: Document) -> Iterator[Entry]:
        if len(document.text) > _LONGEST:
            raise InputError(f"{name} is limited to {_LONGEST // 2**20} MiB; use JSON")
        try:
            values = parse(document.text)
        except RecursionError:
            raise InputError(f"nested more than {MAX_NESTING} deep") from None
        for value, line in values:
            if isinstance(value, dict):
                yield from puzzles_in(value, line, document.kind, name)

    def matches(document: Document) -> bool:
        """The keys of a puzzle. Other languages have those too, so the syntax must be shown."""
        key = rf"""(?:^|[{{,])[^\S\n]*+(?:- )?(?:\w++\.)?["']?(?:%s)["']?[^\S\n]*+{assigns}"""
        has_clues = document.has(key % ROW_LABEL) and document.has(key % COLUMN_LABEL)
        is_own = document.extension in extensions
        stated = re.search(key % "kind" + r"""\s*+["']?([\w-]+)""", document.head, re.MULTILINE)
        if not (has_clues or (stated and stated[1] in KINDS)):
            return False
        if is_own:
            return True
        # Under a bare label, numbers on lines of their own are a `.non` file.
        if document.has(rf"{key % ROW_LABEL}[^\S\n]*+\n\s*+\d"):
            return False
        try:
            return any(not isinstance(entry, InputError) for entry in read(document))
        except InputError:
            return False

    return Format(f"{name}: labelled nonogram clues, or the native keys", extensions, matches, read)


YAML = _format("YAML", (".yml", ".yaml"), ":", _parse_yaml)
TOML = _format("TOML", (".toml",), "=", _parse_toml)
