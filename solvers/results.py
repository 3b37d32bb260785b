"""What a search found, and what it cost."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from ..core.geometry import Rows
from ..core.guard import call_within
from ..core.layout import NumberLayout
from ..core.puzzle import Puzzle, Solution
from ..errors import plural
from ..views.picture import Picture
from ..views.terminal import printable

REASONS = {
    "limit": "the limit was reached",
    "timeout": "the time ran out",
    "interrupt": "the search was interrupted",
    "memory": "memory ran out",
}
_MOST_DRAWN = 12
_AFTERTHOUGHT = 0.1  # seconds


class Stats(NamedTuple):
    """Times are in seconds. `clauses` leaves out cuts, blocking clauses and native constraints."""

    solver: str = ""
    encode_time: float = 0.0
    solve_time: float = 0.0
    variables: int = 0
    clauses: int = 0
    native_constraints: int = 0
    calls: int = 0
    cuts: int = 0
    conflicts: int | None = 0


class Meter:
    """The running totals of a search, one for each field of `Stats`."""

    def __init__(self, solver: str = "") -> None:
        self.solver = solver
        self.encode_time = self.solve_time = 0.0
        self.variables = self.clauses = self.native_constraints = self.calls = self.cuts = 0
        self.conflicts: int | None = 0

    def read(self) -> Stats:
        """The totals so far."""
        return Stats(**vars(self))

    def look_around(self) -> None:
        """An engine calls this every few milliseconds. The portfolio's meter then hears rivals."""


def status_of(count: int, complete: bool) -> str:
    """The status of a search that found `count` solutions, and did or did not finish."""
    if count > 1:
        return "multiple"
    if complete:
        return "unique" if count else "none"
    return "solved" if count else "unknown"


def summary_of(count: int, stopped: str | None) -> str:
    """Return in words how many solutions a search found, and whether it finished."""
    if stopped is None:
        return {0: "no solution", 1: "unique solution"}.get(count, f"exactly {count:,} solutions")
    found = f"{plural(count, 'solution')} found" if count else "none found"
    return f"{found} before {REASONS[stopped]}; there may be {'more' if count else 'some'}"


@dataclass(frozen=True)
class Result:
    """The solutions found. `stopped` says why the search did not finish, or is None if it did."""

    puzzle: Puzzle = field(repr=False)
    solutions: tuple[Solution, ...]
    stopped: str | None
    stats: Stats
    objective: str | None = None
    #: Whether it is proved that no solution is better by the objective.
    optimal: bool = False
    has_side_constraints: bool = False
    #: How many more were found than `solutions` holds. Only the command leaves any out.
    left_out: int = 0

    @property
    def best(self) -> int | None:
        """Under an objective, how many cells the solutions fill."""
        if not (self.objective and self.solutions):
            return None
        return len(self.puzzle.answer_layout.grid(self.solutions[0].rows).replace(".", ""))

    @property
    def summary(self) -> str:
        """The outcome in words."""
        found = summary_of(self.count, self.stopped)
        if self.best is None:
            return found
        cells = plural(self.best, "filled cell")
        if self.optimal:
            return f"the {self.objective} is {cells}, proved optimal: {found}"
        return (
            f"{cells}, the best found before {REASONS[self.stopped or 'limit']}; not proved optimal"
        )

    @property
    def count(self) -> int:
        """How many solutions were found."""
        return len(self.solutions) + self.left_out

    @property
    def complete(self) -> bool:
        """Whether these are all the solutions."""
        return self.stopped is None

    @property
    def status(self) -> str:
        """One of "none", "unique", "multiple", "solved" and "unknown"."""
        return status_of(self.count, self.complete)

    def mismatch(self) -> str | None:
        """How the result contradicts the puzzle's `expect`, if it does."""
        expect = self.puzzle.expect
        if expect is None or self.objective or self.has_side_constraints:
            return None
        if expect.count is not None and (
            self.count != expect.count if self.complete else self.count > expect.count
        ):
            at_least = "" if self.complete else "at least "
            return f"expected {plural(expect.count, 'solution')}, found {at_least}{self.count:,}"
        found = {solution.rows for solution in self.solutions}
        for rows in expect.solutions:
            if rows not in found and (self.complete or self._breaks_a_rule(rows)):
                return "an expected solution is not among the solutions"
        return None

    def _breaks_a_rule(self, rows: Rows) -> bool:
        """Whether a grid is seen to be no solution. After a time-out, that gets only a moment."""
        timeout = None if self.stopped == "limit" else _AFTERTHOUGHT
        try:
            return bool(call_within(timeout, self.puzzle, partial(self.puzzle.check, rows)))
        except TimeoutError:
            return False

    def to_dict(self) -> dict[str, Any]:
        """The form that `solve --json` prints."""
        data: dict[str, Any] = {
            "name": self.puzzle.name,
            "kind": self.puzzle.kind,
            "status": self.status,
            "count": self.count,
            "complete": self.complete,
            "stopped": self.stopped,
            "solutions": [list(solution.rows) for solution in self.solutions],
            "stats": self.stats._asdict(),
        }
        if self.objective:
            data |= {"best": self.best, "optimal": self.optimal}
        if isinstance(self.puzzle.answer_layout, NumberLayout):  # whose rows are hard to read
            data["numbers"] = [each.to_array().tolist() for each in self.solutions]
        return data

    def pictures(self) -> list[Picture]:
        """The first solutions, with the cells marked that differ among all those found."""
        if not self.solutions:
            return [self.puzzle.picture()]
        layout = self.puzzle.answer_layout
        grids = [layout.grid(solution.rows) for solution in self.solutions]
        differing = frozenset(
            layout.place(i) for i, seen in enumerate(zip(*grids)) if len(set(seen)) > 1
        )
        return [
            self.puzzle.picture(solution.rows)._replace(marked=differing)
            for solution in self.solutions[:_MOST_DRAWN]
        ]

    def svg(self) -> str:
        """The result as an SVG document."""
        from ..views.svg import sheet

        return sheet([(self.caption(), self.pictures())])

    def caption(self) -> str:
        """The puzzle's name and the outcome, to stand above `pictures`."""
        drawn = f" (the first {_MOST_DRAWN} are drawn)" if self.count > _MOST_DRAWN else ""
        name = self.puzzle.name or self.puzzle.kind
        return f"{name}: {self.summary}{drawn}"

    def __str__(self) -> str:
        return "\n\n".join(
            [printable(self.caption()), *(picture.text() for picture in self.pictures())]
        )

    def __repr__(self) -> str:
        return f"<Result {self.status}: {self.summary}>"

    _repr_svg_ = svg


def error_dict(name: str | None, kind: str | None, message: str) -> dict[str, Any]:
    """The form of `Result.to_dict` for a puzzle that could not be read or run."""
    return {
        "name": name,
        "kind": kind,
        "status": "error",
        "count": 0,
        "complete": False,
        "stopped": None,
        "solutions": [],
        "stats": Stats()._asdict(),
        "message": message,
    }
