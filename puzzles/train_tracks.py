"""Train Tracks: one track between two ends, with tallies of the cells that it uses."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any, Self

from ..core.board import Board
from ..core.clue import Clue, Violation
from ..core.geometry import EMPTY, FILLED, SIDES, Cell, Rows, place
from ..core.puzzle import Puzzle, Solution
from ..encoder.model import Model
from ..errors import InputError, OptionError, quoted
from ..kind.cell_layers import Labels
from ..kind.drawings import Links
from ..kind.kind import Kind, deferred
from ..kind.labels import WAYS
from ..kind.layers import table_of
from ..kind.making import Request
from ..kind.rule import Rule, StepWords
from ..kind.sides import Side
from ..notation import numbers
from ..notation.game_ids import runs_of_blanks, size_in
from ..planting.loops import drawing_of
from ..rules.paths import Paths
from ..rules.visits import VisitTallies
from ..views.colours import INK
from ..views.ornaments import Blot, Ornament, Stroke
from ..views.picture import Picture

_STEPS = dict(zip(WAYS, SIDES))
_DRAWN = {"│|┃║": "ns", "─━═=": "ew", "└┗╚": "ne", "┌┏╔": "es", "┐┓╗": "sw", "┘┛╝": "nw"}


class Pieces(Labels):
    """The ways in which the track leaves some cells, as in `ne`, or a character such as `└`.

    An end has one way within the board. It may have another that leads off the board.
    """

    def valid_entry(self, written: Any) -> str:
        text = next((ways for signs, ways in _DRAWN.items() if written in tuple(signs)), written)
        if not (isinstance(text, str) and re.fullmatch(r"([nesw])(?!\1)[nesw]?", text.lower())):
            raise InputError(
                f"expected one or two of n, e, s and w, as in ne, not {quoted(written)}"
            )
        return "".join(way for way in WAYS if way in text.lower())

    def ends(self, puzzle: Puzzle) -> list[Cell]:
        """Return the cells in which the track ends."""
        return [x for x, ways in self.entries(puzzle).items() if len(_onward(puzzle, x, ways)) == 1]

    def clues(self, puzzle: Puzzle) -> list[Clue]:
        ends = self.ends(puzzle)
        return [clue for clue in super().clues(puzzle) if clue.cell not in ends]

    def describe(self, puzzle: Puzzle, clue: Clue) -> str:
        return f"the piece at {place(clue.cell)}"

    def draw(self, puzzle: Puzzle, picture: Picture) -> Picture:
        drawn, signs = list[Ornament](), dict[Cell, str]()
        for (r, c), ways in self.entries(puzzle).items():
            steps = [_STEPS[way] for way in ways]
            first, *rest = [(r + a / 2, c + b / 2) for a, b in steps]
            drawn += (
                Blot((r, c), 0.94, "#80808033", is_square=True),
                Stroke([first, (r, c), *rest], INK, 0.2),
            )
            drawn += [] if rest else [Blot((r, c), 0.44, INK)]
            signs |= {Board.side((r, c), step): "|" if step[0] else "-" for step in steps}
        signs |= {puzzle.answer_layout.of_cell(cell): "o" for cell in self.ends(puzzle)}
        return picture._replace(ornaments=drawn, on_edges=signs)


def _onward(puzzle: Puzzle, cell: Cell, ways: str) -> list[Cell]:
    return puzzle.board.reached(cell, [_STEPS[way] for way in ways])


class TrainTracks(Kind):
    """`pieces` has the known pieces, such as `ne`, and both ends. `rows` and `cols` are tallies."""

    kind = "train-tracks"
    task = "lay a track through the centres of cells"
    pieces: Pieces = Pieces(noun="piece")
    rows: Side = Side("left", "the tally {number} of {line}", customary=True)
    cols: Side = Side("top", "the tally {number} of {line}", customary=True)
    answer = Links()
    rules = deferred(
        lambda: (
            Paths(
                TrainTracks.pieces.ends,
                "the track runs from one end to the other, and never forks or crosses itself",
            ),
            KnownPieces(),
            VisitTallies(
                (TrainTracks.rows, TrainTracks.cols),
                "a tally counts the cells of its line that have track",
                TrainTracks.pieces.ends,
            ),
        )
    )

    is_tight = is_spaced = True
    takes_themes = False
    titles = ("tracks", "pipeline", "railroad tracks")
    game, game_sign = "tracks", r",S\d"

    def validate(self) -> tuple[int, int]:
        height, width = super().validate()
        for cell, ways in TrainTracks.pieces.entries(self).items():
            if not _onward(self, cell, ways):
                raise InputError(f"pieces, {place(cell)}: {quoted(ways)} only leads off the board")
        if len(ends := TrainTracks.pieces.ends(self)) != 2:
            where = f", the first at {place(ends[0])}" if ends else ""
            advice = "an end has one letter, or a way off the board"
            raise InputError(f"the track needs two ends, and has {len(ends)}{where}; {advice}")
        return height, width

    def most_conflicts(self) -> int:
        return 3

    @classmethod
    def from_game_id(cls, parameters: str, description: str) -> Self:
        """The pieces as bits; then the tallies of columns and rows, with `S` where it ends."""
        (height, width), (codes, *words) = size_in(parameters, r"(d\w)?o?"), description.split(",")
        if len(words) != height + width:
            raise InputError(f"expected {height + width} tallies, found {len(words)}")
        tallies = [numbers.number(word.removeprefix("S")) for word in words]
        pieces = [
            [
                x and "".join(y for i, y in enumerate("enws") if int(str(x), 16) >> i & 1)
                for x in row
            ]
            for row in runs_of_blanks(codes, height, width, "[1-9A-F]")
        ]
        return cls(pieces=pieces, cols=tallies[:width], rows=tallies[width:])

    @classmethod
    def plant(cls, request: Request) -> Solution:
        """The track comes in on the left, and leaves at the bottom."""
        height, width, random = request
        if min(height, width) < 2:
            raise OptionError("a new track needs two rows and two columns")
        start, stop = random.randrange(height - 1), random.randrange(1, width)
        path = [(start, c) for c in range(stop)] + [(r, stop) for r in range(start, height)]
        for _ in range(30 * height * width):
            _bend(path, request.board, len(path) < _TRACK * height * width, random)
        blank = cls(pieces=table_of({path[0]: "we", path[-1]: "ns"}, height, width))
        return blank.with_clues(drawing_of(blank.answer_layout, [path]), request)


_TRACK = 0.58  # of the cells, in a new puzzle


def _bend(path: list[Cell], board: Board, may_grow: bool, random: Random) -> None:
    """Flip a corner of a path, or push a link aside, or pull a bulge in."""
    i = random.randrange(len(path) - 1)
    (r, c), (y, x), side = path[i], path[i + 1], random.choice((1, -1))
    down, right = side * (x - c), side * (y - r)
    near, far = (r + down, c + right), (y + down, x + right)
    if not (board.has(near) and board.has(far)):
        return
    if path[i + 2 : i + 3] == [far] and i and path[i - 1] == near:
        del path[i : i + 2]
    elif path[i + 2 : i + 3] == [far] and near not in path:
        path[i + 1] = near
    elif may_grow and near not in path and far not in path:
        path[i + 1 : i + 1] = near, far


class KnownPieces(Rule):
    """In a cell with a piece, the track goes just the piece's ways."""

    name, text = "pieces", "the pieces that are shown are part of the track"
    words = {name: StepWords("a known piece {is} changed", "a piece is known", "a piece is known")}

    def evident(self, puzzle: Puzzle) -> dict[Cell, str]:
        pieces = TrainTracks.pieces.entries(puzzle).items()
        return {at: x for cell, ways in pieces for at, x in _links(puzzle, cell, ways).items()}

    def state(self, puzzle: Puzzle, model: Model) -> None:
        ends = TrainTracks.pieces.ends(puzzle)
        for cell, ways in TrainTracks.pieces.entries(puzzle).items():
            units = [(model.literal(*link),) for link in _links(puzzle, cell, ways).items()]
            model.require(self.name, units, () if cell in ends else model.when("piece", *cell))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        for cell, ways in TrainTracks.pieces.entries(puzzle).items():
            if {*_onward(puzzle, cell, ways)} != {*_onward(puzzle, cell, _ways_at(rows, cell))}:
                at = puzzle.answer_layout.of_cell(cell)
                yield Violation(self.name, f"the piece at {place(cell)} is not kept", (at,))

    def read(self, puzzle: Puzzle, rows: Rows, random: Random) -> Puzzle:
        """An end keeps its way off the board."""
        pieces = {cell: _ways_at(rows, cell) for cell in puzzle.board.cells}
        for cell in TrainTracks.pieces.ends(puzzle):
            old = TrainTracks.pieces.entries(puzzle)[cell]
            pieces[cell] += "".join(way for way in old if not _onward(puzzle, cell, way))
        return TrainTracks.pieces.with_entries(puzzle, pieces)


def _links(puzzle: Puzzle, cell: Cell, ways: str) -> dict[Cell, str]:
    """Return what a piece says of each link of its cell."""
    sides = zip(WAYS, Board.sides(cell))
    return {
        x: FILLED if way in ways else EMPTY for way, x in sides if x in puzzle.board.inner_edges
    }


def _ways_at(rows: Rows, cell: Cell) -> str:
    return "".join(way for way, (y, x) in zip(WAYS, Board.sides(cell)) if rows[y][x] != EMPTY)
