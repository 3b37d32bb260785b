"""The rule that lines close no cycle."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from functools import partial

from ..core.board import Board, Corner
from ..core.checking import pieces
from ..core.clue import Violation
from ..core.geometry import Rows, place
from ..core.puzzle import Puzzle
from ..encoder.model import Model
from ..kind.answers import FALLING
from ..kind.rule import ClueFree
from ..kind.wording import Insight, Pattern, Phrase, Situation


class NoCycle(ClueFree):
    """The diagonals of an answer that is `Diagonals` never close a loop.

    Colour the corners like a chessboard. A diagonal joins two corners of one colour, and crosses
    the place for one of the other colour. So a loop cuts the corners of the other colour within it
    off from the frame, and a corner is cut off only by a loop. That makes the rule one of
    connectivity, which the solvers have: every corner is joined to the frame.
    """

    name, text = "connectivity", "the lines never close a loop"
    region = "the frame"

    def state(self, puzzle: Puzzle, model: Model) -> None:
        board, ends = puzzle.board, _ends_of_diagonals(puzzle.board, model)
        meeting = defaultdict[Corner, list[int]](list)
        for line, corners in ends.items():
            for corner in corners:
                meeting[corner].append(line)

        # Each corner within the board has a line, and each line leads on to the frame.
        inner = [lines for corner, lines in meeting.items() if not board.is_on_frame(corner)]
        model.require(self.name, inner)
        model.joined(
            self.name,
            {line: line for line in ends},
            lambda line: [x for corner in ends[line] for x in meeting[corner] if x != line],
            anchors=[
                line for line, corners in ends.items() if any(map(board.is_on_frame, corners))
            ],
        )

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        """Add the lines one by one, and keep the sets of the corners that they join."""
        joined = {corner: {corner} for corner in puzzle.board.corners}
        for r, c in puzzle.board.cells:
            left, right = (r, r + 1) if rows[r][c] == FALLING else (r + 1, r)
            small, large = sorted((joined[left, c], joined[right, c + 1]), key=len)
            if small is large:
                yield Violation(self.name, f"the line in {place((r, c))} closes a loop", ((r, c),))
            else:
                large |= small
                joined.update(dict.fromkeys(small, large))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        cells = [*situation.found, *situation.seen][:1]
        return Phrase("a loop {is} closed {at cell}", cells=cells)

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        ends = _ends_of_diagonals(puzzle.board, model)
        yield Pattern(self.name, partial(_closing, ends, model), watches=model.cells)


def _ends_of_diagonals(board: Board, model: Model) -> dict[int, tuple[Corner, Corner]]:
    """Return the two corners of each diagonal, by the literal that says that it is drawn."""
    ends = {}
    for cell, falls in zip(board.cells, model.in_cells(FALLING).literals):
        top_left, top_right, bottom_left, bottom_right = board.corners_of(cell)
        ends[falls], ends[-falls] = (top_left, bottom_right), (bottom_left, top_right)
    return ends


def _closing(
    ends: Mapping[int, tuple[Corner, Corner]], model: Model, true: set[int]
) -> Iterator[Insight]:
    """Yield each line that would join two corners which other lines join already."""
    onward = defaultdict[Corner, dict[Corner, int]](dict)
    for line in sorted(true & ends.keys()):
        first, second = ends[line]
        onward[first][second] = onward[second][first] = line
    trees = pieces(onward, onward.__getitem__)
    tree_of = {corner: index for index, tree in enumerate(trees) for corner in tree}
    for line, (first, second) in ends.items():
        is_open = line not in true and -line not in true
        if is_open and first in tree_of and tree_of[first] == tree_of.get(second):
            path = _path(onward, first, second)
            cell = model.filled.position(abs(line))
            phrase = Phrase("a loop {is} closed {at cell}", cells=[cell])
            yield Insight(path, [-line], phrase, 1 + len(path) / 3)


def _path(onward: Mapping[Corner, Mapping[Corner, int]], start: Corner, goal: Corner) -> list[int]:
    """Return the lines of a shortest path between two corners that are joined."""
    paths: dict[Corner, list[int]] = {start: []}
    waiting = deque([start])
    while goal not in paths:
        corner = waiting.popleft()
        for other, line in onward[corner].items():
            if other not in paths:
                paths[other] = [*paths[corner], line]
                waiting.append(other)
    return paths[goal]
