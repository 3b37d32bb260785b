"""A user's own encoders and side constraints, by name, for `compare`."""

import hashlib
import inspect
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from ..core.registry import Registry
from ..encoder.side import SideConstraints
from ..errors import OptionError
from ..solvers.encoders import Encoder
from .results import Row

BUILT_IN = "built-in"
Variant = Encoder | SideConstraints

#: An `Encoder` takes the place of the kind's. A function of the model states side constraints.
VARIANTS: Registry[Variant | None] = Registry("variant", "variants", {BUILT_IN: None})


def names_of(
    variants: str | Sequence[str] | Mapping[str, Variant | None] | None,
) -> list[str | None]:
    """The names that rows record, with None for the built-in one. A mapping's are registered."""
    if isinstance(variants, Mapping):
        for name, variant in variants.items():
            VARIANTS.register(name, variant)
    names = [variants] if isinstance(variants, str) else list(variants or [BUILT_IN])
    for name in names:
        if not ((own := VARIANTS[name]) is None or callable(own) or isinstance(own, Encoder)):
            raise OptionError(f"the variant {name} must be an Encoder, or a function of the model")
    return [None if VARIANTS[name] is None else name for name in names]


def code_of(name: str) -> str:
    """A hash of a variant's source, as far as that can be had."""
    variant: Any = VARIANTS[name]
    source = ""
    with suppress(OSError, TypeError):
        source = inspect.getsource(getattr(variant, "encode", variant))
    return hashlib.sha256(source.encode()).hexdigest()[:16]


def refuse_stale(rows: Iterable[Row], codes: Mapping[str | None, str | None]) -> None:
    """Runs of a variant's earlier code must not pass for runs of today's."""
    for row in rows:
        name = row["config"]["options"].get("variant")
        if codes.get(name, row["config"].get("code")) != row["config"].get("code"):
            raise OptionError(
                f"the variant {name} has changed since its earlier runs; use another folder"
            )


def parts_of(name: str | None) -> tuple[Encoder | None, SideConstraints | None]:
    """Return a variant's encoder and its side constraints. It has at most one of the two."""
    variant = VARIANTS[name] if name else None
    return (variant, None) if isinstance(variant, Encoder) else (None, variant)
