"""What `explain` found, in words, as JSON and as a picture."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ...core.clue import Clue, Figure
from ...core.geometry import Cell, Rows
from ...core.puzzle import Expect, Puzzle, Solution
from ...core.words import listed
from ...errors import plural
from ...kind.layers import entries_of
from ...solvers.results import REASONS
from ...views.picture import Picture
from ...views.svg import sheet
from ...views.terminal import printable
from .mend import lost_formats


@dataclass(frozen=True)
class Explanation:
    """Which fields are set depends on `status`.

    - "none": `conflict` has clues that cannot hold together. Where the board itself is at fault
      there are none, and `rules` may name those that it cannot meet.
    - "multiple": `forced` has the cells that all solutions share, and `?` elsewhere. Giving the
      cells `givens` of the first solution, on top of any `with_clues`, makes it the only one. That
      is the goal that the puzzle states, if it is a solution. Where cells hold digits, `candidates`
      has for each cell those that it holds in some solution.
    - "unique": each clue in `removable` could go, one at a time.

    If it is `partial`, all of that is still true, but the conflict and the givens may not be
    minimal, and forced cells or removable clues may be missing.
    """

    puzzle: Puzzle = field(repr=False)
    status: str
    solutions: tuple[Solution, ...] = field(default=(), repr=False)
    conflict: tuple[Clue, ...] | None = None
    forced: Rows | None = None
    givens: tuple[Cell, ...] | None = None
    removable: tuple[Clue, ...] | None = None
    stopped: str | None = None
    rules: tuple[str, ...] = ()
    #: The puzzle with more of its kind's own clues, where those can take the place of givens.
    with_clues: Puzzle | None = field(default=None, repr=False)
    candidates: tuple[tuple[str, ...], ...] | None = None

    @property
    def partial(self) -> bool:
        """Whether the work was stopped before it finished."""
        return self.stopped is not None

    @property
    def mended(self) -> Puzzle | None:
        """The puzzle with the clues and `givens` that make it unique. It keeps its goal."""
        if self.givens is None:
            return None
        mended = (self.with_clues or self.puzzle).revealing(self.solutions[0].rows, self.givens)
        goal = goal_of(self.puzzle)
        return mended.replace(expect=Expect(None, (goal,))) if goal else mended

    @property
    def added(self) -> list[Clue]:
        """The clues and given cells that the mend adds."""
        mended, had = self.mended, set(self.puzzle.clues())
        return [clue for clue in mended.clues() if clue not in had] if mended else []

    def to_dict(self) -> dict[str, Any]:
        """The form that `explain --json` prints."""
        puzzle = self.puzzle
        data: dict[str, Any] = {"name": puzzle.name, "kind": puzzle.kind, "status": self.status}
        data |= {"partial": self.partial, "stopped": self.stopped}
        for key, clues in (("conflict", self.conflict), ("removable", self.removable)):
            if clues is not None:
                data[key] = [{**clue._asdict(), "text": puzzle.describe(clue)} for clue in clues]
        if self.rules:
            data["rules"] = list(self.rules)
        if self.forced is not None:
            data["forced"] = list(self.forced)
        if self.candidates:
            data["candidates"] = list(map(list, self.candidates))
        if mended := self.mended:
            cells = self.givens or ()
            data["givens"] = [{"row": r, "col": c, "symbol": mended.givens[r, c]} for r, c in cells]
            data["added"] = [{**x._asdict(), "text": mended.describe(x)} for x in self.added]
            data["mended"] = mended.to_dict()
        return data

    def lines(self, with_candidates: bool = True) -> list[str]:
        """The explanation in words."""
        lines = [f"{self.puzzle.name or self.puzzle.kind}: {self._headline()}"]
        lines += [f"  {self.puzzle.describe(c)}" for c in self.conflict or self.removable or ()]
        lines += [f"  {rule}" for rule in self.rules]
        if self.candidates and with_candidates:
            room = max(len(cell) for row in self.candidates for cell in row)
            lines.append("Each cell can still hold:")
            lines += [
                "  " + " ".join(x.ljust(room) for x in row).rstrip() for row in self.candidates
            ]
        if mended := self.mended:
            lines.append("Giving these would make it unique:")
            lines += [f"  {mended.describe(clue)}" for clue in self.added]
            lines += self.warnings()
        if self.puzzle.expect and self.puzzle.expect.solutions and not goal_of(self.puzzle):
            broken = self.puzzle.check(self.puzzle.expect.solutions[0])[0]
            lines.append(f"The stated goal is no solution, and cannot be kept ({broken}).")
        if self.stopped:
            lines.append(f"This is partial: {REASONS[self.stopped]}.")
        return lines

    def warnings(self) -> list[str]:
        """Return a warning if some formats cannot hold the repaired puzzle."""
        mended = self.mended
        if not (mended and (lost := lost_formats(self.puzzle, mended))):
            return []
        cause = f"The clues of a {mended.kind} do not suffice, so cells are given"
        return [f"{cause}. JSON holds them, but not {listed(lost, 'or')}."]

    def _headline(self) -> str:
        if self.status == "none":
            if self.conflict == ():
                if self.rules:
                    return "no solution. Whatever the clues, this board cannot meet these rules:"
                return "no solution. The rules cannot be met on this board, whatever the clues."
            minimal = "" if self.partial else "; without any one of them, the rest can"
            return f"no solution. These clues cannot all hold{minimal}:"
        if self.status == "multiple":
            layout = self.puzzle.answer_layout
            settled = len(layout.grid(self.forced or layout.blank).replace("?", ""))
            shared = f"{'at least ' if self.partial else ''}{plural(settled, layout.noun)}"
            return f"several solutions, which all agree on {shared}."
        if self.status != "unique":
            return "it is not settled how many solutions there are."
        if self.removable:
            return "unique, and it stays so without any one of these clues:"
        return "unique." if self.partial else "unique, and every clue is needed."

    def picture(self) -> Picture:
        """The puzzle with the clues or the cells in question marked."""
        if self.forced is not None:
            clues, picture = self.added, (self.with_clues or self.puzzle).picture(self.forced)
        else:
            clues = list(self.conflict or self.removable or ())
            picture = self.puzzle.picture(self.solutions[0].rows if self.solutions else None)
        places = {self.puzzle.place_of(clue) for clue in clues if None not in clue}
        places.update(*(clue.cells for clue in clues if isinstance(clue, Figure)))
        candidates = entries_of(self.candidates) if picture.spells else {}
        return picture._replace(
            marked=frozenset(places),
            candidates={cell: own for cell, own in candidates.items() if len(own) > 1},
            marked_rows=_lines_among(clues, "row", "right"),
            marked_cols=_lines_among(clues, "column", "bottom"),
        )

    def svg(self) -> str:
        """The picture under its headline, as an SVG document."""
        lines = self.lines(with_candidates=False)  # which the picture has
        shown = lines if len(lines) <= 12 else [*lines[:10], "  ...", lines[-1]]
        return sheet([("\n".join(shown), [self.picture()])])

    def __str__(self) -> str:
        return "\n".join([*map(printable, self.lines()), "", self.picture().text()])

    _repr_svg_ = svg


def goal_of(puzzle: Puzzle) -> Rows | None:
    """The first of the puzzle's stated solutions that really is one."""
    stated = puzzle.expect.solutions if puzzle.expect else ()
    return next((rows for rows in stated if not puzzle.check(rows)), None)


def _lines_among(clues: Iterable[Clue], near: str, far: str) -> frozenset[int]:
    return frozenset(x.line if x.type == near else ~x.line for x in clues if x.type in (near, far))
