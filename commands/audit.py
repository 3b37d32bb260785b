"""`audit`: of one CNF or program in full, or of many in a table."""

import os
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import Any

from ..analysis.audit import driver
from ..analysis.audit.findings import Audit
from ..core.files import files_among
from ..core.kinds import KINDS
from ..core.puzzle import Puzzle
from ..errors import InputError, OptionError, plural
from ..solvers.results import Interrupted
from . import Exit, marking, one_puzzle, options, outputs, screen


def audit(arguments: Namespace) -> Exit:
    """Say whether a formula's models are the puzzle's solutions, and show where they are not."""
    files, programs = arguments.files, arguments.program
    if [arguments.puzzle, *files, arguments.map].count("-") > 1:
        raise OptionError("only one file can come from standard input")
    if bool(files) == bool(programs or arguments.handout) or (files and arguments.tries):
        raise OptionError("give either CNF files, or --program or --puzzles with any --tries")
    is_kind = not files and (
        arguments.puzzle in KINDS or arguments.puzzle.isalpha() > os.path.exists(arguments.puzzle)
    )
    subject = arguments.puzzle if is_kind else one_puzzle(arguments)
    inputs = [arguments.puzzle, *files, *filter(None, [arguments.map])]
    outputs.check_csv(arguments.csv, inputs, marking.COLUMNS)
    if arguments.handout:
        _hand_out(driver.puzzles_like(subject, arguments.seed, arguments.tries), arguments.handout)
    run = partial(
        driver.audit, subject, **options(arguments, ("map", "timeout", "seed", "tries", "jobs"))
    )
    runs = {command: partial(run, program=command) for command in programs}
    ignored = filter(None, (arguments.puzzle, arguments.map, arguments.csv))
    runs |= {path: partial(run, path) for path in files_among(files, ignored)}
    title = subject if isinstance(subject, str) else str(subject.name)
    if len(runs) > 1 or arguments.csv or any(map(os.path.isdir, files)):
        with screen.progress(lambda: f"{title}: auditing"):
            lines = [_line(name, each) for name, each in runs.items()]
        return marking.report(title, lines, marking.COLUMNS, arguments)
    return Exit.worst(_show(title, each, arguments.json) for each in runs.values())


def _hand_out(puzzles: list[Puzzle], folder: str) -> None:
    for number, puzzle in enumerate(puzzles, 1):
        name = f"{puzzle.kind}-{number:04}-{puzzle.height}x{puzzle.width}"
        outputs.write_into(folder, puzzle.replace(name=name), "json", set())
    screen.note(f"{plural(len(puzzles), 'puzzle')} in {folder}")


def _line(name: str, run: Callable[[], Audit]) -> dict[str, Any]:
    try:
        found = run()
    except (InputError, OptionError) as error:
        return {"file": name, "verdict": "unreadable", "why": str(error), "equivalent": None}
    unknown = "failed" if found.error else "unsettled"
    verdict = {True: "right", False: "wrong", None: unknown}[found.equivalent]
    return {"file": name, "verdict": verdict, "why": found.why(), **found.to_dict()}


def _show(title: str, run: Callable[[], Audit], as_json: bool) -> Exit:
    try:
        with screen.progress(lambda: f"{title}: auditing"):
            found = run()
    except Interrupted as interruption:
        found = interruption.result
    for warning in found.warnings:
        screen.note(f"warning: {warning}")
    if found.error:
        screen.note(f"error: {found.why()}")
    if as_json:
        screen.say_json(found.to_dict())
    else:
        screen.say(found.headline(), *(() if found.error else found.advice()))
        for lines, picture in found.sections():
            screen.say("", *lines)
            screen.draw(picture)
    # A limit that only cut the search for more examples short leaves the answer as it is.
    if found.equivalent is False and found.stopped != "interrupt":
        return Exit.NO
    return Exit.BAD_INPUT if found.error else Exit.after(found.stopped)
