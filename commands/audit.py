"""`audit`: of one CNF or program in full, or of many in a table."""

import os
from argparse import Namespace
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from ..analysis.audit import driver
from ..analysis.audit.findings import Audit
from ..core.folders import files_among
from ..core.guard import ANY_PUZZLE, Interrupted, call_within
from ..core.puzzle import Puzzle
from ..errors import InputError, OptionError, plural
from ..formats.saving import PuzzleFolder
from ..kind.registry import KINDS
from ..solvers.results import REASONS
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
    table = outputs.table(arguments.csv, "audit")
    if arguments.handout:
        _hand_out(subject, arguments)
    run = partial(
        driver.audit, subject, **options(arguments, ("map", "timeout", "seed", "tries", "jobs"))
    )
    runs = {command: partial(run, program=command) for command in programs}
    ignored = filter(None, (arguments.puzzle, arguments.map, arguments.csv))
    runs |= {path: partial(run, path) for path in files_among(files, ignored)}
    title = subject if isinstance(subject, str) else str(subject.name)
    if len(runs) > 1 or arguments.csv or any(map(os.path.isdir, files)):
        with screen.progress(lambda: f"{title}: auditing"):
            lines, is_interrupted = _lines(runs)
        status = marking.report(title, lines, marking.COLUMNS, arguments, table)
        return Exit.INTERRUPTED if is_interrupted else status
    return Exit.worst(_show(title, each, arguments.json) for each in runs.values())


def _hand_out(subject: Puzzle | str, arguments: Namespace) -> None:
    folder = PuzzleFolder(arguments.handout, "audit", "json")
    about = subject if isinstance(subject, Puzzle) else ANY_PUZZLE
    make = partial(driver.puzzles_like, subject, arguments.seed, arguments.tries)
    puzzles = call_within(arguments.timeout, about, make)
    for number, puzzle in enumerate(puzzles, 1):
        folder.add(puzzle.replace(name=f"{puzzle.kind}-{number:04}-{puzzle.height}x{puzzle.width}"))
    screen.note(f"{plural(len(puzzles), 'puzzle')} in {arguments.handout}")


def _lines(runs: Mapping[str, Callable[[], Audit]]) -> tuple[list[dict[str, Any]], bool]:
    """A line for each run, and whether Ctrl-C has left some of them unsettled."""
    lines = []
    with suppress(KeyboardInterrupt):
        for name, run in runs.items():
            lines.append(_line(name, run))
    left = list(runs)[len(lines) :]
    unsettled = {"verdict": "unsettled", "why": REASONS["interrupt"], "equivalent": None}
    return lines + [{"file": name, **unsettled} for name in left], bool(left)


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
