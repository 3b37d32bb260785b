"""The kinds of puzzle, by name. This is the only way from the machinery to a kind.

Each module or folder in `puzzles/` is a kind: `star_battle.py` has the class `StarBattle`, whose
name is "star-battle". So a new one is registered by being there.
"""

import os
from collections.abc import Iterator, Mapping
from typing import Any

from ..core.puzzle import Puzzle, check_puzzle
from ..core.registry import Registry
from ..errors import InputError, OptionError, either, quoted
from ..solvers.encoders import Encoder
from .kind import Kind

#: These lead every list of the kinds. The others follow in alphabetical order.
_FIRST = ("snake", "nonogram", "battleships", "hitori", "color-nonogram", "sudoku")


def _built_in() -> dict[str, str]:
    """Return, for each kind in `puzzles/`, a reference to its class."""
    folder = os.path.join(os.path.dirname(os.path.dirname(__file__)), "puzzles")
    modules = (entry.removesuffix(".py") for entry in sorted(os.listdir(folder)))
    names = [x.replace("_", "-") for x in modules if x.isidentifier() and not x.startswith("_")]
    return {
        name: f".puzzles.{name.replace('-', '_')}:{''.join(map(str.capitalize, name.split('-')))}"
        for name in (*_FIRST, *names)
    }


class _Kinds(Registry[type[Kind]]):
    """A registry that takes nothing but subclasses of `Kind`."""

    def register(self, name: str, part: type[Kind]) -> None:
        super().register(name, _checked(name, part))

    def __getitem__(self, name: str) -> type[Kind]:
        return _checked(name, super().__getitem__(name))


def _checked(name: str, kind: Any) -> type[Kind]:
    if not (isinstance(kind, type) and issubclass(kind, Kind)):
        raise OptionError(f"the kind {name} must be a subclass of pencilsat.extend.Kind")
    return kind


KINDS: Registry[type[Kind]] = _Kinds("kind", "puzzles", _built_in())


class _Encoders(Mapping[str, Encoder]):
    """Each kind's encoder, to read or to wrap. To try another, give it to `solve` or `compare`."""

    def __getitem__(self, name: str) -> Encoder:
        return KINDS[name].encoder()

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in KINDS

    def __iter__(self) -> Iterator[str]:
        return iter(KINDS.names())

    def __len__(self) -> int:
        return len(KINDS.names())


ENCODERS: Mapping[str, Encoder] = _Encoders()


def loadable_kinds() -> Iterator[type[Kind]]:
    """Yield every kind, each loaded only when it is due. A broken plug-in hides no other kind."""
    for name in KINDS:
        try:
            yield KINDS[name]
        except OptionError:
            continue


def as_kind(puzzle: Puzzle) -> Kind:
    """Return a puzzle as the `Kind` that it is, or refuse what is no puzzle."""
    check_puzzle(puzzle)
    assert isinstance(puzzle, Kind)
    return puzzle


def from_dict(data: Mapping[str, Any]) -> Puzzle:
    """Return the puzzle that a dictionary in the native JSON form describes."""
    if not isinstance(data, Mapping):
        raise InputError(f"a puzzle must be an object with a kind, not {quoted(data)}")
    kind = data.get("kind")
    if not isinstance(kind, str) or kind not in KINDS:
        fault = f"unknown kind {quoted(kind)}" if "kind" in data else "the key 'kind' is missing"
        other = either("give its --plugin", "import its plug-in first")
        raise InputError(f"{fault}; choose from {', '.join(KINDS.names())}, or {other}")
    return KINDS[kind].from_dict(data)
