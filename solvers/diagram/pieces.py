"""Connectivity, cell by cell: which of the last row's worth of cells are joined so far."""

from __future__ import annotations

#: For each column, the piece of its last cell: from 1 in order of appearance, or 0 for none.
#: It is empty once a piece has been left behind, after which there may be no other.
Pieces = tuple[int, ...]


def pieces_after(pieces: Pieces, column: int, is_inside: bool) -> Pieces | None:
    """The pieces after one more cell, or None if the region can no longer be whole."""
    if not pieces:
        return None if is_inside else pieces
    above, left = pieces[column], pieces[column - 1] if column else 0
    own = (above or left or -1) if is_inside else 0
    now = [own if is_inside and left and piece == left else piece for piece in pieces]
    now[column] = own
    if above and above not in now:
        return None if any(now) else ()
    numbers = {0: 0}
    return tuple([numbers.setdefault(piece, len(numbers)) for piece in now])


def is_whole(pieces: Pieces) -> bool:
    """Whether the region is in one piece, or none, if no cell follows."""
    return max(pieces, default=0) <= 1
