"""A step's places and reasons, marked on a picture."""

from collections.abc import Iterable, Sequence

from ...core.geometry import Cell, Rows
from ...core.puzzle import Puzzle
from ...views.picture import Picture
from .step import Reason, Step


def marked(puzzle: Puzzle, rows: Rows, step: Step) -> Picture:
    """The board after a step, with its places and its reasons marked."""
    places = (at[:2] for at in step.cells + step.excluded)
    return with_marks(puzzle.picture(rows), places, step.because)


def with_marks(picture: Picture, places: Iterable[Cell], reasons: Sequence[Reason]) -> Picture:
    """The picture with these places marked, and more faintly what these reasons look at."""
    rows, cols, own = set[int](), set[int](), frozenset(places)
    for _, row, col, _, _, clue in reasons:
        is_far = clue is not None and clue.type in ("right", "bottom")
        for lines, index, other in ((rows, row, col), (cols, col, row)):
            if index is not None and other is None:
                lines.add(~index if is_far else index)
    return picture._replace(
        has_key=True,
        marked=own,
        noted=frozenset(cell for reason in reasons for cell in reason.cells) - own,
        marked_rows=frozenset(rows),
        marked_cols=frozenset(cols),
    )
