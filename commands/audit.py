"""`audit`."""

from __future__ import annotations

from argparse import Namespace

from ..analysis.audit import driver
from ..errors import OptionError
from ..solvers.results import Interrupted
from . import Exit, one_puzzle, screen


def audit(arguments: Namespace) -> Exit:
    """Say whether a formula's models are the puzzle's solutions, and show where they are not."""
    if [arguments.puzzle, arguments.cnf, arguments.map].count("-") > 1:
        raise OptionError("only one file can come from standard input")
    puzzle = one_puzzle(arguments)
    try:
        with screen.progress(lambda: f"{puzzle.name}: auditing"):
            found = driver.audit(puzzle, arguments.cnf, arguments.map, arguments.timeout)
    except Interrupted as interruption:
        found = interruption.result
    for warning in found.warnings:
        screen.note(f"warning: {warning}")
    if arguments.json:
        screen.say_json(found.to_dict())
    else:
        screen.say(found.headline())
        for lines, picture in found.sections():
            for line in ("", *lines):
                screen.say(line)
            screen.draw(picture)
    # A limit that only cut the search for more examples short leaves the answer as it is.
    if found.equivalent is False and found.stopped != "interrupt":
        return Exit.NO
    return Exit.after(found.stopped)
