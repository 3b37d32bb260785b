"""`steps`: a walk through one puzzle, or the grades of many."""

from __future__ import annotations

import itertools
import os
from argparse import Namespace
from collections.abc import Iterable
from time import process_time
from typing import TYPE_CHECKING

from ..analysis.steps import driver
from ..analysis.steps.highlights import marked
from ..analysis.steps.walk import Walk, numbered
from ..core.geometry import Rows
from ..core.output import Output
from ..core.puzzle import Puzzle
from ..errors import InputError, OptionError, PencilsatError
from ..notation.document import Entry, open_document
from ..views.tables import Table
from . import Exit, entries_below, outputs, screen, so_far, time_left, written_answer

if TYPE_CHECKING:
    from ..analysis.steps.step import Step

_COLUMNS = "name", "file", "kind", "height", "width", "status", "grade", "score", "steps", "error"


def steps(arguments: Namespace) -> Exit:
    """Show each step as it is found, or write them all as JSON or as a page."""
    page = outputs.file(arguments.html, "steps", outputs.HTML)
    table = outputs.table(arguments.csv, "steps")
    began = process_time()
    found = list(entries_below(arguments, arguments.puzzles, [arguments.csv]))
    if arguments.csv or len(found) > 1 or os.path.isdir(arguments.puzzles[0]):
        if arguments.html or arguments.start:
            flag = "--html" if arguments.html else "--from"
            raise OptionError(f"{flag} is for one puzzle, with no --csv; pick one with --name")
        return _grade(found, arguments, table)
    ((_, puzzle),), start = found, None
    if isinstance(puzzle, InputError):
        raise puzzle
    if arguments.start is not None:
        answer = written_answer(puzzle, open_document(arguments.start))
        if faults := [fault for fault in answer.faults if fault.rule != "marks"]:
            raise InputError(faults[0].message, source=arguments.start)
        start = answer.rows
    is_shown = not (arguments.json or arguments.html)
    timeout = time_left(arguments.timeout, puzzle, began)
    walk = walked(puzzle, start, arguments.limit, timeout, is_shown, arguments.boards)
    if arguments.html:
        screen.write([walk.html()], page, Exit.after(walk.stopped).is_answer)
    return _conclude(walk, arguments.json, arguments.html == "-")


def _conclude(walk: Walk, as_json: bool, is_aside: bool) -> Exit:
    if as_json:
        screen.say_json(walk.to_dict())
    else:
        (screen.note if is_aside else screen.say)(f"{walk.puzzle.name}: {walk.summary}")
    if walk.status == "none" and not walk.mistakes:
        screen.doubt_reading(walk.puzzle)
    return Exit.worst([Exit.after(walk.stopped), Exit.NO if walk.status == "none" else Exit.OK])


def _grade(found: Iterable[tuple[str, Entry]], arguments: Namespace, table: Output | None) -> Exit:
    """A line for each puzzle. One that fails costs no other, and only a solved one has a grade."""
    rows, statuses = [], list[Exit]()
    try:
        for source, entry in found:
            row, status = _graded(source, entry, arguments)
            statuses.append(status)
            rows.append(list(map(row.get, _COLUMNS)))
            if status == Exit.INTERRUPTED:
                break
    except KeyboardInterrupt:  # between two walks
        statuses.append(Exit.INTERRUPTED)
    if arguments.csv:
        # A puzzle that cannot be read has a row that says so, and that is all there is to say.
        is_complete = {Exit.INTERRUPTED, Exit.LIMIT}.isdisjoint(statuses)
        screen.write([Table("", _COLUMNS, rows).csv()], table, is_complete)
    return Exit.worst(statuses)


def _graded(source: str, entry: Entry, arguments: Namespace) -> tuple[dict[str, object], Exit]:
    row: dict[str, object] = {"name": entry.name, "file": source}
    try:
        if isinstance(entry, InputError):
            raise entry
        row |= {"kind": entry.kind, "height": entry.height, "width": entry.width}
        walk = walked(entry, None, arguments.limit, arguments.timeout, is_shown=False)
    except PencilsatError as error:
        if isinstance(error, InputError):
            error = error.at(source=source, name=entry.name)
        return row | {"status": "error", "error": str(error)}, screen.complain(error)
    row |= {"status": walk.status, "steps": len(walk.steps)}
    if walk.status == "unique":
        row |= {"grade": walk.grade, "score": walk.score}
    return row, _conclude(walk, arguments.json, arguments.csv == "-")


def walked(
    puzzle: Puzzle,
    start: Rows | None,
    limit: int | None,
    timeout: float | None,
    is_shown: bool,
    boards: bool | None = None,
) -> Walk:
    """The walk, as far as it gets. Unless `boards` says otherwise, each step comes with one."""
    numbers = itertools.count(1)

    def show(step: Step, rows: Rows) -> None:
        screen.say(*numbered(next(numbers), step))
        if boards or (boards is None and screen.is_drawable(puzzle)):
            screen.draw(marked(puzzle, rows, step))
            screen.say("")
        if screen.reader_left.is_set():
            raise BrokenPipeError

    on_step = show if is_shown else None
    return so_far("reasoning", driver.steps, puzzle, start, limit, timeout, on_step=on_step)
