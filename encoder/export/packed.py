"""Clauses in two arrays, which take an eighth of the memory of tuples."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import Any

from ..constraints import Clause


class Packed(Sequence[Clause]):
    """A sequence of clauses that cannot change."""

    def __init__(self, clauses: Sequence[Clause]) -> None:
        self._literals = array("i", chain.from_iterable(clauses))
        self._bounds = array("i", accumulate(map(len, clauses), initial=0))

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __iter__(self) -> Iterator[Clause]:
        literals = tuple(self._literals)
        return (literals[start:stop] for start, stop in pairwise(self._bounds))

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return list(self)[index]
        index = range(len(self))[index]
        return tuple(self._literals[self._bounds[index] : self._bounds[index + 1]])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(map(tuple, other))

    def __repr__(self) -> str:
        return repr(list(self))
