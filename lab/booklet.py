"""`booklet`: puzzles, each solved and graded, for print."""

import os
import warnings
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..analysis.steps.driver import steps
from ..core.files import PathLike, refuse_overwrite, write_text
from ..core.limits import check_limit
from ..core.parsing.document import stem_of
from ..core.puzzle import Puzzle
from ..errors import InputError
from ..rules.wording import rules_of
from ..solvers.driver import solve
from ..views.booklet import Chapter, Figure, document
from .jobs import Input, Inputs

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
    """
    check_limit(per_page)
    work = Inputs(inputs, (), format, kind, filter(None, [output]))
    if output is not None:
        refuse_overwrite(output, [x for x in work.inputs if isinstance(x, str | os.PathLike)])
    entries = [entry for *_, entry in work.entries()]
    errors = tuple(entry for entry in entries if isinstance(entry, InputError))
    if not (puzzles := [entry for entry in entries if isinstance(entry, Puzzle)]):
        raise errors[0] if errors else InputError("no puzzle was found")
    chapters = {x.kind: Chapter(x.kind, rules_of(x.kind), []) for x in puzzles}
    answers, flaws = list[Figure](), list[str]()
    for number, puzzle in enumerate(sorted(puzzles, key=lambda x: list(chapters).index(x.kind)), 1):
        name, result = f"{number}. {puzzle.name or puzzle.kind}", solve(puzzle, 2, timeout=timeout)
        if result.status == "unique":
            walk = steps(puzzle, timeout=timeout)
            remark = "not graded" if walk.stopped else walk.grade
        else:
            remark = _FLAWS.get(result.status, "is not shown to be unique in the time")
            flaws.append(f"puzzle {name} {remark}")
            warnings.warn(flaws[-1], stacklevel=2)
        remark = ", ".join(filter(None, (remark.removeprefix("is "), puzzle.credit)))
        chapters[puzzle.kind].figures.append(Figure(name, remark, puzzle.picture()))
        for found in result.solutions[: int(solutions)]:
            answers.append(
                Figure(name, "one of several" * (result.count > 1), puzzle.picture(found.rows))
            )
        if progress:
            progress(number, len(puzzles))
    title = title or (stem_of(os.fspath(output)).strip("-") if output else "") or "Puzzles"
    html = document(title, chapters.values(), answers, per_page)
    if output is not None:
        write_text(output, html)
    return Booklet(html, len(puzzles), tuple(flaws), errors)
