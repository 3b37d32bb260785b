"""What a puzzle's fields take: lists, tuples and NumPy arrays. NumPy is never imported for that."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar, overload

Stored = TypeVar("Stored")
Given = TypeVar("Given")


class Array(Protocol):
    """A NumPy array, or anything else that turns itself into lists."""

    def tolist(self) -> Any: ...


#: A table of clues. A row is a list, or a string with a character for each cell.
TableLike = Sequence[Sequence[Any] | Array] | Array
#: A number or None for each row, or for each column.
NumbersLike = Sequence[int | None] | Array
#: For each line its runs, or None. In colour, a run is a length and a colour's name.
RunsLike = Sequence[Sequence[int | Sequence[int | str]] | Array | None] | Array

_PLAIN = frozenset((int, str, type(None)))


def without_arrays(value: Any, depth: int = 3) -> Any:
    """Return a value in which arrays have become lists, and NumPy's numbers Python's.

    An array of numbers cannot hold None, so there NaN and -1 stand for it.
    """
    if hasattr(value, "tolist"):
        return _from_array(value.tolist())
    if not (depth and isinstance(value, list | tuple)) or _PLAIN.issuperset(map(type, value)):
        return value
    return [without_arrays(item, depth - 1) for item in value]


def _from_array(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_from_array, value))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int | float) and (value == -1 or value != value):
        return None
    return without_arrays(value)


if TYPE_CHECKING:

    class Field(Generic[Stored, Given]):
        """For type checkers: a field that is given in one type, and stored in another."""

        @overload
        def __get__(self, puzzle: None, owner: type) -> Self: ...
        @overload
        def __get__(self, puzzle: object, owner: type) -> Stored: ...
        def __get__(self, puzzle: object, owner: type) -> Self | Stored: ...
        def __set__(self, puzzle: object, value: Given) -> None: ...
