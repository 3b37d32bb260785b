"""What `steps` found, in words, as JSON and as pictures."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ...core.geometry import UNKNOWN, Cell, Rows, to_rows
from ...core.puzzle import Puzzle
from ...core.registry import resolve
from ...errors import plural
from ...solvers.results import REASONS
from ...views.picture import Picture
from ...views.terminal import printable
from .arguments import GRADES, LEVELS, score_of
from .highlights import marked
from .step import Step


@dataclass(frozen=True)
class Walk:
    """The `steps` lead from the rows `start` to the rows `grid`, which have `?` for open cells.

    `status` is the puzzle's, or "unknown" if the walk was `stopped` before that showed. If it began
    with marks that are wrong, the status is "none", and there is one step for each of the
    `mistakes`, which says why.
    """

    puzzle: Puzzle = field(repr=False)
    status: str
    start: Rows = field(repr=False)
    steps: tuple[Step, ...] = field(default=(), repr=False)
    mistakes: tuple[Cell, ...] = ()
    stopped: str | None = None
    marks: Rows = field(default=(), repr=False)  #: the grid that had the `mistakes`

    @property
    def grid(self) -> Rows:
        """The rows after the last step."""
        cells = list("".join(self.start))
        for step in self.steps:
            self._write(step, cells)
        return to_rows("".join(cells), len(self.start[0]))

    def _write(self, step: Step, cells: list[str]) -> None:
        for r, c, symbol in step.cells:
            cells[r * len(self.start[0]) + c] = symbol

    @property
    def grade(self) -> str:
        """One of "easy", "medium", "hard" and "extreme", by the effort of the hardest step."""
        return max((step.grade for step in self.steps), key=GRADES.index, default=GRADES[0])

    @property
    def score(self) -> float:
        """A number that orders the puzzles of one kind by how hard they are."""
        return score_of(step.effort for step in self.steps)

    def to_dict(self) -> dict[str, Any]:
        """The form that `steps --json` prints."""
        data: dict[str, Any] = {"name": self.puzzle.name, "kind": self.puzzle.kind}
        data |= {"status": self.status, "stopped": self.stopped, "grid": list(self.grid)}
        data |= {"grade": self.grade, "score": self.score}
        data["mistakes"] = [{"row": r, "col": c} for r, c in self.mistakes]
        return data | {"steps": [step.to_dict() for step in self.steps]}

    @property
    def summary(self) -> str:
        """How the walk ends, in words."""
        layout = self.puzzle.answer_layout
        if self.mistakes:
            where = layout.names(self.mistakes)
            return f"{plural(len(self.mistakes), 'wrong mark')}: {where}"
        left, steps = "".join(self.grid).count(UNKNOWN), plural(len(self.steps), "step")
        if self.stopped:
            rest = plural(left, layout.noun)
            return f"stopped after {steps}, with {rest} open: {REASONS[self.stopped]}"
        levels = Counter(step.level for step in self.steps)
        if parts := ", ".join(f"{levels[level]:,} {level}" for level in LEVELS if levels[level]):
            steps += f" ({parts})"
        if self.status == "none":
            return f"no solution; {steps}"
        if left:
            rest = plural(left, f"open {layout.noun}")
            return f"several solutions, which differ in the {rest}; {steps}"
        others = (
            ", though without your marks it has other solutions"
            if self.status == "multiple"
            else ""
        )
        return f"solved{others}; {steps}; {self.grade}, score {self.score:g}"

    def pictures(self) -> Iterator[Picture]:
        """The board after each step, with its cells and its reasons marked."""
        cells = list("".join(self.start))
        for step, mistake in zip(self.steps, self.mistakes or [None] * len(self.steps)):
            self._write(step, cells)
            picture = marked(self.puzzle, to_rows("".join(cells), len(self.start[0])), step)
            yield picture._replace(marked=frozenset([mistake])) if mistake else picture

    def html(self) -> str:
        """One page that needs no other file, and shows one step at a time."""
        return str(resolve(".analysis.steps.page:page_of")(self))  # which builds on this module

    def _repr_html_(self) -> str:
        from ...views.slides import framed

        return framed(self.html(), self.puzzle.picture())

    def __str__(self) -> str:
        lines = [line for i, step in enumerate(self.steps, 1) for line in numbered(i, step)]
        return "\n".join(map(printable, [*lines, self.summary]))


def numbered(number: int, step: Step) -> list[str]:
    """A step's lines, under its number and its level."""
    head = f"{number}. "
    first, *rest = step.lines
    return [f"{head}[{step.level}] {first}", *(" " * len(head) + line for line in rest)]
