"""One closed loop, along the cells' sides or from centre to centre."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import cast

from ..core.checking import pieces
from ..core.clue import Violation
from ..core.geometry import FILLED, Cell, Rows
from ..core.layout import Lattice
from ..core.puzzle import Puzzle, Solution
from ..encoder.cells import Template
from ..encoder.constraints import Clause, Joined, Subject
from ..encoder.model import Model
from ..errors import OptionError
from ..kind.making import flipped
from ..kind.rule import ClueFree, StepWords
from ..kind.wording import Insight, Pattern, Phrase, Situation


class Loop(ClueFree):
    """The lines are one loop, which never forks or crosses itself."""

    name, text = (
        "connectivity",
        "the lines make one closed loop, which never forks or crosses itself",
    )
    parts = {
        "no forks": "the loop never forks or crosses itself",
        "no dead ends": "the loop has no loose end",
        "some line": "there is a loop",
    }
    text_covers_parts = True
    redundant = {"inside": "a line parts the loop's inside from its outside"}
    words = {
        "no forks": StepWords("the loop {has} a fork", empties="the loop never forks"),
        "no dead ends": StepWords(
            "the loop {has} a loose end {at cell}",
            "the line has only one way to go on",
            "a line would run into a dead end",
        ),
        "some line": StepWords("there {is} no loop"),
    }

    def state(self, puzzle: Puzzle, model: Model) -> None:
        """At each joint there are no lines or two, and the lines are joined in one piece."""
        lattice = model.layout
        if not isinstance(lattice, Lattice):
            raise OptionError(f"{puzzle.kind} has a loop, so its answer is Fences() or Links()")
        drawn, onward = state_joints(model, lattice)
        model.require("some line", Template([tuple(drawn.values())]))
        model.joined(self.name, {line: line for line in drawn.values()}, onward)
        if "inside" in model.redundant:
            model.require("inside", Template(_parities(lattice, drawn, model)))

    def check(self, puzzle: Puzzle, rows: Rows) -> Iterator[Violation]:
        name, joined = puzzle.answer_layout.name, joints_in(rows)
        if not joined:
            yield Violation("some line", "no line is drawn")
        yield from faults_at_joints(puzzle, joined)
        for piece in pieces(joined, joined.__getitem__)[1:]:
            message = f"the line through {name(min(piece))} is disconnected from the rest"
            yield Violation(self.name, message, tuple(sorted(piece)))

    def phrase(self, puzzle: Puzzle, situation: Situation) -> Phrase | None:
        if situation.rule in ("no forks", "no dead ends"):
            return at_a_joint(situation)
        if not isinstance(situation.constraint, Joined):
            return None
        so, cells = "the loop cannot reach any further", [*situation.seen][:1]
        return Phrase("the line {at cell} {is} cut off from the rest of the loop", so, cells)

    def patterns(self, puzzle: Puzzle, model: Model) -> Iterator[Pattern]:
        lattice, holds = cast(Lattice, model.layout), model.holding()
        joints = set(lattice.joints)
        ends = {holds[at]: [x for x in Lattice.beside(at) if x in joints] for at in lattice.edges}
        yield Pattern(self.name, partial(_closing_early, ends))

    def moves(self, puzzle: Puzzle, rows: Rows, at: Cell, random: Random) -> Iterator[Solution]:
        """The loop takes in a face beside this place, or lets it go."""
        lattice = cast(Lattice, puzzle.answer_layout)
        for face in Lattice.beside(at):
            if face in lattice.faces:
                yield Solution(puzzle, flipped(lattice, rows, Lattice.beside(face)))


def state_joints(
    model: Model, lattice: Lattice, ends: Collection[Cell] = ()
) -> tuple[dict[Cell, int], Callable[[int], Sequence[int]]]:
    """State that each joint has no lines or two, but for the `ends`, which have one.

    Return each line's variable by its place, and the function from a line to those that it meets.
    """
    holds = model.holding()
    drawn = {edge: holds[edge] for edge in lattice.edges}
    model.reserve(10 * len(drawn))
    goes_on, onward = list[Clause](), [tuple[int, ...]()] * (len(holds) + 1)
    for joint in lattice.joints:
        star = tuple(filter(None, map(drawn.get, Lattice.beside(joint))))
        if is_end := joint in ends:
            subject = Subject(f"the links at {lattice.name(joint)}", "drawn", joint)
            model.count("ends", star, 1, 1, subject=subject)
        elif len(star) > 2:
            model.count("no forks", star, 0, 2)
        for i, line in enumerate(star):
            others = star[:i] + star[i + 1 :]
            onward[line] += others
            if not is_end:
                goes_on.append((-line, *others))
    model.require("no dead ends", Template(goes_on))
    return drawn, onward.__getitem__


def joints_in(rows: Rows) -> dict[Cell, list[Cell]]:
    """For checks: return each point at which a drawing has lines, with the points they lead to."""
    joined = defaultdict[Cell, list[Cell]](list)
    for r, row in enumerate(rows):
        for line in re.finditer(r"[-|]", row):
            c = line.start()
            a, b = ((r, c - 1), (r, c + 1)) if row[c] == "-" else ((r - 1, c), (r + 1, c))
            joined[a].append(b)
            joined[b].append(a)
    return joined


def faults_at_joints(puzzle: Puzzle, joined: Mapping[Cell, list[Cell]]) -> Iterator[Violation]:
    """For checks: yield a violation for each of these points at which a line ends or forks."""
    name = puzzle.answer_layout.name
    for joint, others in joined.items():
        if len(others) == 1:
            yield Violation("no dead ends", f"a line ends at {name(joint)}", (joint,))
        elif len(others) > 2:
            yield Violation("no forks", f"the line forks at {name(joint)}", (joint,))


def at_a_joint(situation: Situation, line: str = "the loop") -> Phrase | None:
    """Return the words for the lines that meet at one point, which they name and mark."""
    lattice, lines = situation.model.layout, [*situation.seen, *situation.found]
    assert isinstance(lattice, Lattice)
    joints = set(lattice.joints).intersection(*map(Lattice.beside, lines))
    if len(joints) != 1:
        return None
    if situation.rule == "no forks":
        so = f"{line} already goes in and out {{at cell}}"
        return Phrase(f"{line} {{has}} a fork {{at cell}}", so, [*joints])
    so = "a line would run into a dead end {at cell}"
    if FILLED in situation.found.values():
        so = "the line has only one way to go on from {cell}"
    return Phrase(f"{line} {{has}} a loose end {{at cell}}", so, [*joints])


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


def _parities(lattice: Lattice, drawn: Mapping[Cell, int], model: Model) -> list[Clause]:
    """A line lies between a face inside the loop and one outside. That shows much by parity."""
    faces = lattice.faces
    inside = dict(zip(faces, model.declare("inside", faces, partial(_is_inside, lattice))))
    clauses = list[Clause]()
    for edge, line in drawn.items():
        match tuple(filter(None, map(inside.get, Lattice.beside(edge)))):
            case a, b:
                clauses += (-line, a, b), (-line, -a, -b), (line, -a, b), (line, a, -b)
            case (a,):
                clauses += (-line, a), (line, -a)
    return clauses


def _is_inside(lattice: Lattice, face: Cell) -> str:
    return f"{lattice.name(face)} is inside the loop"
