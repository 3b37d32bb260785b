"""One closed loop, along the cells' sides or from centre to centre."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from random import Random
from typing import cast

from ..core.checking import pieces
from ..core.geometry import Cell, Rows, neighbours
from ..core.layout import Lattice, Layout
from ..core.puzzle import Puzzle, Solution, Violation
from ..encoder.constraints import Clause, Joined
from ..encoder.grid import Template
from ..encoder.model import Model
from ..errors import OptionError
from .generation import flipped
from .rule import ClueFree, Words
from .wording import Insight, Pattern, Phrase, Situation

_RING = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


class Loop(ClueFree):
    """The lines are one loop, which never forks or crosses itself."""

    name, text = "connectivity", "the lines make one closed loop"
    parts: Mapping[str, str] = {
        "no forks": "the loop never forks or crosses itself",
        "no dead ends": "the loop has no loose end",
        "some line": "there is a loop",
    }
    says_all = True
    redundant: Mapping[str, str] = {"inside": "a line parts the loop's inside from its outside"}
    words: Mapping[str, Words] = {
        "no forks": Words("the loop {has} a fork", empties="the loop never forks"),
        "no dead ends": Words(
            "the loop {has} a loose end {at cell}",
            "the line has only one way to go on",
            "a line would run into a dead end",
        ),
        "some line": Words("there {is} no loop"),
    }

    def state(self, puzzle: Puzzle, model: Model) -> None:
        lattice, holds = model.layout, model.holding()
        if not isinstance(lattice, Lattice):
            raise OptionError(f"{puzzle.kind} has a loop, so its answer is Fences() or Links()")
        drawn = {edge: holds[edge] for edge in lattice.edges}
        model.reserve(10 * len(drawn))
        stars = [tuple(filter(None, map(drawn.get, _beside(joint)))) for joint in lattice.joints]
        ends, onward = list[Clause](), [tuple[int, ...]()] * (len(holds) + 1)
        for star in stars:
            if len(star) > 2:
                model.count("no forks", star, 0, 2)
            for i, line in enumerate(star):
                others = star[:i] + star[i + 1 :]
                ends.append((-line, *others))
                onward[line] += others
        model.require("no dead ends", Template(ends))
        model.require("some line", Template([tuple(drawn.values())]))
        model.joined(self.name, {line: line for line in drawn.values()}, onward.__getitem__)
        if "inside" in model.redundant:
            model.require("inside", Template(_parities(lattice, drawn, model)))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        name, joined = puzzle.answer_layout.name, defaultdict[Cell, list[Cell]](list)
        for r, row in enumerate(rows):
            for line in re.finditer(r"[-|]", row):
                c = line.start()
                a, b = ((r, c - 1), (r, c + 1)) if row[c] == "-" else ((r - 1, c), (r + 1, c))
                joined[a].append(b)
                joined[b].append(a)
        if not joined:
            yield Violation("some line", "no line is drawn")
        for joint, others in joined.items():
            if len(others) == 1:
                yield Violation("no dead ends", f"a line ends at {name(joint)}", (joint,))
            elif len(others) > 2:
                yield Violation("no forks", f"the line forks at {name(joint)}", (joint,))
        for piece in pieces(joined, joined.__getitem__)[1:]:
            message = f"the line through {name(min(piece))} is disconnected from the rest"
            yield Violation(self.name, message, tuple(sorted(piece)))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if not isinstance(situation.constraint, Joined):
            return None
        so, cells = "the loop cannot reach any further", [*situation.seen][:1]
        return Phrase("the line {at cell} {is} cut off from the rest of the loop", so, cells)

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        lattice, holds = cast(Lattice, model.layout), model.holding()
        joints = set(lattice.joints)
        ends = {holds[at]: [x for x in _beside(at) if x in joints] for at in lattice.edges}
        yield Pattern(self.name, partial(_closing_early, ends))

    def moves(self, puzzle: Puzzle, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """The loop takes in a face beside this place, or lets it go."""
        lattice = cast(Lattice, puzzle.answer_layout)
        for face in _beside(at):
            if face in _faces(lattice):
                yield Solution(puzzle, flipped(lattice, rows, _beside(face)))


def _closing_early(ends: Mapping[int, Sequence[Cell]], true: set[int]) -> Iterator[Insight]:
    """No line joins two points of one path, while there is a line off that path."""
    drawn, onward = [x for x in ends if x in true], defaultdict[Cell, list[Cell]](list)
    for a, b in map(ends.__getitem__, drawn):
        onward[a].append(b)
        onward[b].append(a)
    path_of = {x: i for i, path in enumerate(pieces(onward, onward.__getitem__)) for x in path}
    for line, (a, b) in ends.items():
        if line not in true and -line not in true and path_of.get(a, -1) == path_of.get(b):
            own = [x for x in drawn if path_of[ends[x][0]] == path_of[a]]
            if other := next((x for x in drawn if x not in own), None):
                phrase = Phrase("the loop would close too early, and leave other lines out")
                uses = ("connectivity", None), ("no forks", None)
                yield Insight([*own, other], [-line], phrase, 4 + len(own) ** 0.5, uses)


def _beside(at: Cell) -> list[Cell]:
    r, c = at
    return [(r - 1, c), (r, c + 1), (r + 1, c), (r, c - 1)]


def _faces(lattice: Lattice) -> list[Cell]:
    """The places that the loop can enclose: those with a line on each side."""
    top, left = lattice.joints[0]
    return list(
        product(range(top + 1, lattice.height - 1, 2), range(left + 1, lattice.width - 1, 2))
    )


def _parities(lattice: Lattice, drawn: Mapping[Cell, int], model: Model) -> list[Clause]:
    """A line lies between a face inside the loop and one outside. That shows much by parity."""
    faces = _faces(lattice)
    inside = dict(zip(faces, model.declare("inside", faces, partial(_is_inside, lattice))))
    clauses = list[Clause]()
    for edge, line in drawn.items():
        match tuple(filter(None, map(inside.get, _beside(edge)))):
            case a, b:
                clauses += (-line, a, b), (-line, -a, -b), (line, -a, b), (line, a, -b)
            case (a,):
                clauses += (-line, a), (line, -a)
    return clauses


def _is_inside(lattice: Lattice, face: Cell) -> str:
    return f"{lattice.name(face)} is inside the loop"


def winding_region(height: int, width: int, random: Random) -> set[Cell]:
    """Cells with one loop round them. They grow like a tree, to two thirds of the board."""
    cells = list(product(range(height), range(width)))
    inside, waiting = set[Cell](), random.sample(cells, min(1, len(cells)))
    # On a 2x2 board that share is always an L, whose numbers fit another L too.
    wanted = 0.65 * len(cells) if len(cells) > 4 else random.randint(1, 4)
    while waiting and len(inside) < wanted:
        r, c = cell = waiting.pop(random.randrange(len(waiting)))
        ring = [(r + down, c + right) in inside for down, right in _RING]
        is_simple = sum(a != b for a, b in zip(ring, ring[1:] + ring[:1])) <= 2
        if cell not in inside and is_simple and (sum(ring[::2]) < 2 or random.random() < 0.15):
            inside.add(cell)
            waiting += neighbours(cell, height, width)
    return inside


def random_loop(layout: Layout, random: Random) -> Rows:
    """A loop that winds over the board of a drawing."""
    lattice = cast(Lattice, layout)
    first = lattice.joints[0][0] + 1
    height, width = (side // 2 + 1 - first for side in (lattice.height, lattice.width))
    if not height * width:
        raise OptionError("a loop through cells needs two rows and two columns")
    inside = {(2 * r + first, 2 * c + first) for r, c in winding_region(height, width, random)}
    crossed = (sum(x in inside for x in _beside(at)) == 1 for at in lattice.places)
    return lattice.rows("".join(".#"[is_line] for is_line in crossed))
