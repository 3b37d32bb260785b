"""One JSON value in a text, within the limits."""

import json
from collections import Counter
from typing import Any

from ..core.limits import MAX_NESTING
from ..errors import InputError, quoted
from .document import LineCounter

_HEAVIEST = 4_000_000  # the `_weight` of one value; the largest grid has about a million
_WINDOW = 2**16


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
