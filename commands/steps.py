"""`steps`."""

from __future__ import annotations

from argparse import Namespace
from itertools import count

from ..analysis.steps import driver
from ..analysis.steps.walk import Step, Walk, marked, numbered
from ..core.geometry import Rows
from ..core.puzzle import Puzzle
from ..errors import InputError
from ..solvers.results import Interrupted
from . import Exit, one_puzzle, outputs, screen, written_answer


def steps(arguments: Namespace) -> Exit:
    """Show each step as it is found, or write them all as JSON or as a page."""
    outputs.check_extension(arguments.html, "written as HTML", (".html", ".htm"))
    outputs.check_output(arguments.html, filter(None, (arguments.puzzle, arguments.start)))
    puzzle, start = one_puzzle(arguments), None
    if arguments.start is not None:
        answer = written_answer(puzzle, arguments.start)
        if faults := [fault for fault in answer.faults if fault.rule != "marks"]:
            raise InputError(faults[0].message, source=arguments.start)
        start = answer.rows
    is_shown = not (arguments.json or arguments.html)
    walk = walked(puzzle, start, arguments.limit, arguments.timeout, is_shown, arguments.boards)
    if arguments.html:
        screen.write([walk.html()], arguments.html)
    if arguments.json:
        screen.say_json(walk.to_dict())
    else:
        (screen.note if arguments.html == "-" else screen.say)(f"{puzzle.name}: {walk.summary}")
    if walk.status == "none" and not walk.mistakes:
        screen.doubt_reading(puzzle)
    return Exit.worst([Exit.after(walk.stopped), Exit.NO if walk.status == "none" else Exit.OK])


def walked(
    puzzle: Puzzle,
    start: Rows | None,
    limit: int | None,
    timeout: float | None,
    is_shown: bool,
    boards: bool | None = None,
) -> Walk:
    """The walk, as far as it gets. Unless `boards` says otherwise, each step comes with one."""
    numbers = count(1)

    def show(step: Step, rows: Rows) -> None:
        for line in numbered(next(numbers), step):
            screen.say(line)
        if boards is not False:
            screen.draw(marked(puzzle, rows, step))
            screen.say()
        if screen.reader_left.is_set():
            raise BrokenPipeError

    try:
        with screen.progress(lambda: f"{puzzle.name}: reasoning"):
            return driver.steps(puzzle, start, limit, timeout, on_step=show if is_shown else None)
    except Interrupted as interruption:
        partial: Walk = interruption.result
        return partial
