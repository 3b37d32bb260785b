"""Sending work to another process, with the classes and lambdas that a notebook has defined."""

import os
import pickle
import sys
from collections import ChainMap
from contextlib import suppress
from functools import cached_property, partial
from importlib import import_module
from io import BytesIO
from typing import Any, ClassVar

import cloudpickle

from ...errors import OptionError
from ..registry import ADDED, PLUGIN_FILES, PackedPart

#: Each part that `register` added, by its registry and name: packed, or why it cannot be.
PackedParts = dict[tuple[str, str], bytes | OptionError]

_MODULES = "modules"  # stands among the parts for a registry


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    # Until Python 3.12, a cached property holds a lock, which would keep its class from travelling.
    dispatch_table: ClassVar[Any] = ChainMap(
        {
            cached_property: lambda each: (
                cached_property,
                (each.func,),
                {"attrname": each.attrname},
            )
        },
        cloudpickle.Pickler.dispatch_table,
    )


def pack(value: object, what: str, for_fork: bool = False) -> bytes:
    """Bytes for `pickle.loads`. What the other process cannot find by its name is sent as code."""
    if for_fork:
        with suppress(pickle.PicklingError, AttributeError, TypeError):
            return pickle.dumps(value)
    buffer = BytesIO()
    try:
        _Pickler(buffer).dump(value)
    except Exception as error:  # each object that refuses does so in its own way
        raise OptionError(f"{what} cannot be sent to another process: {error}") from None
    return buffer.getvalue()


def pack_parts(is_far: bool = False) -> PackedParts:
    """The added parts, each by itself, so that one that cannot travel fails only if it is used.

    A process that `is_far` cannot read our disk, so it also gets the modules beside a plug-in.
    """
    parts: PackedParts = {}
    if is_far:
        for name in _modules_beside_plugins():
            with suppress(Exception):  # one that cannot be imported or sent fails where it is used
                parts[_MODULES, name] = pack(sys.modules[name], name)
    for group, added in ADDED.items():
        for name, part in added.items():
            try:
                parts[group, name] = pack(part, f"{name}, which was added with register,")
            except OptionError as error:
                parts[group, name] = error
    return parts


def adopt_parts(parts: PackedParts) -> None:
    """Put another process's added parts in the place of this one's."""
    for added in ADDED.values():
        added.clear()
    for (group, name), packed in parts.items():
        if group == _MODULES:
            sys.modules[name] = _unpack(packed)
        else:
            ADDED[group][name] = PackedPart(partial(_unpack, packed))


def _modules_beside_plugins() -> list[str]:
    """Import the modules that plug-ins take from their own folders, and have them sent as code.

    They are found in the source, so an import within a function counts too.
    """
    from modulefinder import ModuleFinder

    names = []
    for path in PLUGIN_FILES:
        finder = ModuleFinder([os.path.dirname(path)], excludes=["pencilsat"])
        finder.run_script(path)
        for name, found in finder.modules.items():
            if name != "__main__" and getattr(found, "__file__", None):
                with suppress(Exception):
                    cloudpickle.register_pickle_by_value(import_module(name))
                    names.append(name)
    return names


def _unpack(packed: bytes | OptionError) -> Any:
    if isinstance(packed, OptionError):
        raise packed
    return pickle.loads(packed)
