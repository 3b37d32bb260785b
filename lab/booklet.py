"""`booklet`: puzzles, each solved and graded, for print."""

import os
import re
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from ..analysis.steps.driver import steps
from ..core.extensions import stem_of
from ..core.files import PathLike
from ..core.guard import unless_interrupted
from ..core.limits import Deadline, check_limit, check_timeout
from ..core.output import Output, given
from ..core.puzzle import Puzzle
from ..core.validate import check_size
from ..errors import InputError
from ..kind.registry import as_kind
from ..kind.speech import rule_sheet
from ..solvers.driver import solve
from ..views.booklet import Chapter, Figure, document
from .jobs import Input, Inputs

_MOST_SIDE = 100  # on A4, a cell of such a board is under 2 mm wide
_FLAWS = {"none": "has no solution", "multiple": "is not unique"}


class Booklet(NamedTuple):
    """The page, the number of its puzzles, and what is wrong with some or kept others out."""

    html: str
    puzzles: int
    flaws: tuple[str, ...] = ()
    errors: tuple[InputError, ...] = ()


def booklet(
    inputs: Input | Iterable[Input],
    output: PathLike | None = None,
    *,
    title: str | None = None,
    per_page: int = 4,
    solutions: bool = True,
    timeout: float | None = 30,
    format: str | None = None,
    kind: str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Booklet:
    """Set files, folders and puzzles as one HTML file, kind by kind, with at most so many a page.

    It warns of each puzzle that is not shown to be unique within `timeout`, and prints it as such.
    One that is too large is left out, and named in `errors`. At Ctrl-C, those that are finished
    are set, and are the `result` of the `KeyboardInterrupt`.
    """
    check_limit(per_page)
    check_timeout(timeout)
    work = Inputs(inputs, (), format, kind, filter(None, [output]))
    with given(work.inputs):
        page = None if output is None else Output(output, "booklet", (".html", ".htm"))
    entries = [(source, entry) for source, _, _, entry in work.entries()]
    errors = [entry for _, entry in entries if isinstance(entry, InputError)]
    puzzles = [(source, entry) for source, entry in entries if isinstance(entry, Puzzle)]
    puzzles = _in_chapters(puzzles)

    contents, stopped = _Contents(solutions), None
    try:
        for done, (source, puzzle) in enumerate(puzzles, 1):
            try:
                contents.add(puzzle, timeout)
            except InputError as error:
                errors.append(error.at(source=source, name=puzzle.name))
            if progress:
                progress(done, len(puzzles))
    except KeyboardInterrupt:
        if not contents.count:
            raise
        stopped = "interrupt"
    if not contents.count:
        raise errors[0] if errors else InputError("no puzzle was found")

    title = title or (stem_of(os.fspath(output)).strip("-") if output else "") or "Puzzles"
    html = document(title, contents.chapters.values(), contents.answers, per_page)
    if page:
        page.write(html, is_complete=not (stopped or errors))
    made = Booklet(html, contents.count, tuple(contents.flaws), tuple(errors))
    return unless_interrupted(made, stopped)


def _in_chapters(puzzles: list[tuple[str, Puzzle]]) -> list[tuple[str, Puzzle]]:
    """Return the puzzles kind by kind, with those that have the same rules together."""
    kinds: dict[str, dict[str, list[tuple[str, Puzzle]]]] = {}
    for source, puzzle in puzzles:
        kinds.setdefault(puzzle.kind, {}).setdefault(_rules(puzzle), []).append((source, puzzle))
    return [each for chapters in kinds.values() for own in chapters.values() for each in own]


def _rules(puzzle: Puzzle) -> str:
    return rule_sheet(as_kind(puzzle))


def _title(puzzle: Puzzle) -> str:
    """Return what a puzzle is called. A generator's name for it, or its kind's, says nothing."""
    title = str(puzzle.meta.get("title") or puzzle.name or "")
    is_made_up = re.fullmatch(rf"{re.escape(puzzle.kind)}(-\d+(x\d+-.*)?)?", title, re.IGNORECASE)
    return "" if is_made_up else title


class _Contents:
    """The puzzles that have been solved and graded so far."""

    def __init__(self, has_answers: bool) -> None:
        self._has_answers = has_answers
        self.chapters: dict[tuple[str, str], Chapter] = {}
        self.answers: list[Figure] = []
        self.flaws: list[str] = []
        self.count = 0

    def add(self, puzzle: Puzzle, timeout: float | None) -> None:
        """Solve and grade one more puzzle, both within the one time limit."""
        check_size(puzzle, _MOST_SIDE, "a booklet")
        name, deadline = f"{self.count + 1}. {_title(puzzle)}".removesuffix(". "), Deadline(timeout)
        result = solve(puzzle, 2, timeout=timeout)
        if result.status == "unique":
            remark = _grade(puzzle, deadline.remaining())
        else:
            remark = _FLAWS.get(result.status, "is not shown to be unique in the time")
            self.flaws.append(f"puzzle {self.count + 1}. {puzzle.name or puzzle.kind} {remark}")
            warnings.warn(self.flaws[-1], stacklevel=3)
        author = f"by {puzzle.meta['author']}" if "author" in puzzle.meta else ""
        remark = ", ".join(filter(None, (author, remark.removeprefix("is "))))
        figure = Figure(name, remark, puzzle.picture())
        if self._has_answers and result.solutions:
            picture = puzzle.picture(result.solutions[0].rows)
            self.answers.append(Figure(name, "one of several" if result.count > 1 else "", picture))
        chapter = Chapter(as_kind(puzzle).heading(), _rules(puzzle), [])
        self.chapters.setdefault(chapter[:2], chapter).figures.append(figure)
        self.count += 1


def _grade(puzzle: Puzzle, timeout: float) -> str:
    with suppress(InputError):  # it is too large for steps
        walk = steps(puzzle, timeout=timeout)
        if not walk.stopped:
            return walk.grade
    return "not graded"
