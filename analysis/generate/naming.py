"""How a generated puzzle records the way in which it was made: in its `meta`, and in its name."""

import re
from collections.abc import Mapping
from typing import Any
from zlib import crc32

GENERATOR = "pencilsat"
#: What else the generator puts in `meta`.
_NO_OPTIONS = "generator", "seed", "changed", "score"
_LONGEST_VALUE = 24  # characters in a name


def meta_for(seed: int, options: Mapping[str, Any]) -> dict[str, Any]:
    """Return the `meta` of a puzzle that is made with these options."""
    stored = {name: _as_json(value) for name, value in options.items()}
    return {"generator": GENERATOR, "seed": seed, **stored}


def options_in(meta: Mapping[str, Any]) -> dict[str, Any]:
    """Return the options that a puzzle was generated with, and any grade that it was given."""
    if meta.get("generator") != GENERATOR:
        return {}
    return {name: value for name, value in meta.items() if name not in _NO_OPTIONS}


def name_for(kind: str, height: int, width: int, seed: int, options: Mapping[str, Any]) -> str:
    """Return a name such as `nonogram-30x30-density0.45-1`, which ends with the seed."""
    words = [_word(name, _as_json(value)) for name, value in sorted(options.items())]
    return "-".join([kind, f"{height}x{width}", *words, str(seed)])


def _as_json(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_as_json, value))
    return value if isinstance(value, str | int | float) else str(value)


def _word(name: str, value: Any) -> str:
    name = name.replace("_", "-")
    if value is True:
        return name
    text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
    if len(text) > _LONGEST_VALUE or not re.fullmatch(r"[\w., -]+", text, re.ASCII):
        return f"{name}{crc32(text.encode(errors='replace')):08x}"
    # A word speaks for itself, as "easy" does. A number needs its option's name.
    return ("" if isinstance(value, str) and text[0].isalpha() else name) + re.sub(
        "[, ]+", "-", text
    )
