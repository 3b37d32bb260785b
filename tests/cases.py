"""Every kind in the registry and each of its variations, as the cases of the one suite."""

from functools import cache

import pytest
from plain import brute_force, sheet_of
from strategies import samples
from support import CLASSIC_KINDS

import pencilsat
from pencilsat import extend

KINDS = extend.KINDS.built_in


def declared(kind, name, default=()):
    """What a kind's file in `puzzles/` says, if anything."""
    return getattr(sheet_of(kind), name, default)


VARIATIONS = tuple(f"{kind}:{name}" for kind in KINDS for name in declared(kind, "VARIATIONS"))
CASES = KINDS + VARIATIONS
every_kind = pytest.mark.parametrize("kind", KINDS)
every_case = pytest.mark.parametrize("case", CASES)


def kind_of(case):
    return case.partition(":")[0]


def is_typed_as_tables(kind):
    return kind not in CLASSIC_KINDS and kind != "color-nonogram"


def size_of(case, height, width):
    return declared(kind_of(case), "size", lambda *size: size)(height, width)


def options_of(case, height=6, width=7):
    kind, _, variation = case.partition(":")
    options = sheet_of(kind).VARIATIONS[variation] if variation else {}
    return options(height, width) if callable(options) else options


def generated(case, height, width, seed=0, **options):
    """A unique puzzle of this size, or of the nearest that the kind has."""
    return _generated(case, size_of(case, height, width), seed, **options)


@cache
def _generated(case, size, seed, **options):
    return pencilsat.generate(kind_of(case), *size, seed, **options_of(case, *size), **options)


def planted(case, height, width, seed=0):
    return generated(case, height, width, seed, unique=False)


@cache
def constraints_of(case):
    """The constraints that the rules state for a typical puzzle."""
    return (
        pencilsat.encode(planted(case, 5, 5), redundant="none").model.constraints
        if sheet_of(kind_of(case))
        else []
    )


def has(case, *types):
    return any(isinstance(each, types) for each in constraints_of(case))


def with_regions():
    return [case for case in CASES if has(case, extend.Connected, extend.Joined)]


def ambiguous(case):
    """The largest of a case's samples that has a few solutions."""
    few = (puzzle for puzzle in samples(case) if 1 < len(brute_force(puzzle)) < 30)
    return max(few, key=lambda puzzle: puzzle.height * puzzle.width)
