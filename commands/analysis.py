"""`explain`, `count`, `prove`, `verify` and `generate`."""

from __future__ import annotations

import secrets
from argparse import Namespace
from os.path import realpath

from ..analysis import counting, explaining, generating, proving, verifying
from ..analysis.certificate import FILES
from ..core.files import refuse_overwrite, write_text
from ..errors import OptionError
from ..formats import dumps
from ..solvers.results import Interrupted, summary_of
from . import Exit, one_puzzle, options, screen


def explain(arguments: Namespace) -> Exit:
    """Explain a puzzle, and save it mended if asked to."""
    puzzle = one_puzzle(arguments)
    if arguments.svg:
        refuse_overwrite(arguments.svg, [arguments.puzzle])
        if arguments.output and realpath(arguments.output) == realpath(arguments.svg):
            raise OptionError("-o and --svg name the same file")
    try:
        with screen.progress(lambda: f"{puzzle.name}: explaining"):
            explanation = explaining.explain(puzzle, arguments.timeout)
    except Interrupted as interruption:
        explanation = interruption.result
    if arguments.json:
        screen.say_json(explanation.to_dict())
    else:
        for line in explanation.lines():
            screen.say(line)
        screen.draw(explanation.picture())
    if explanation.status == "none":
        screen.doubt_reading(puzzle)
    if arguments.svg:
        write_text(arguments.svg, explanation.svg())
    if arguments.output:
        if unique := puzzle if explanation.status == "unique" else explanation.mended:
            screen.write([dumps(unique)], arguments.output)
        else:
            screen.note(f"there is no unique puzzle to save, so {arguments.output} is not written")
    return Exit.after(explanation.stopped)


def count(arguments: Namespace) -> Exit:
    """Print the number of solutions, and nothing else, on standard output."""
    puzzle = one_puzzle(arguments)
    settings = arguments.timeout, arguments.method, arguments.solver
    try:
        with screen.progress(lambda: f"{puzzle.name}: counting"):
            counted = counting.count(puzzle, *settings, **options(arguments))
    except Interrupted as interruption:
        counted = interruption.result
    screen.say(str(counted.count))
    if not counted.complete:
        screen.note(str(counted))
    elif not counted.count:
        screen.doubt_reading(puzzle)
    return Exit.after(counted.stopped)


def prove(arguments: Namespace) -> Exit:
    """Write a certificate."""
    puzzle = one_puzzle(arguments)
    for name in FILES:
        refuse_overwrite(f"{arguments.output}/{name}", [arguments.puzzle])
    with screen.progress(lambda: f"{puzzle.name}: proving"):
        certificate = proving.prove(puzzle, arguments.output, arguments.timeout)
    claim = summary_of(len(certificate.solutions), None)
    screen.say(f"{puzzle.name}: {claim}. The certificate is in {arguments.output}")
    if not certificate.solutions:
        screen.doubt_reading(puzzle)
    return Exit.OK


def verify(arguments: Namespace) -> Exit:
    """Check a certificate."""
    with screen.progress(lambda: "verifying"):
        verdict = verifying.verify(arguments.folder)
    for line in str(verdict).split("\n"):
        screen.say(line)
    return Exit.OK if verdict else Exit.NO


def generate(arguments: Namespace) -> Exit:
    """Print new puzzles, one a line."""
    first = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    settings = options(arguments, ("minimal", "fleet", "density", "timeout"))
    settings["unique"] = not arguments.solvable_only
    height, width = arguments.size
    lines: list[str] = []
    with screen.progress(lambda: f"{len(lines)} generated", lambda: len(lines) / arguments.count):
        for seed in range(first, first + arguments.count):
            lines.append(
                dumps(generating.generate(arguments.kind, height, width, seed, **settings))
            )
            if not arguments.output:
                screen.write(lines[-1:])
    if arguments.output:
        screen.write(lines, arguments.output)
    return Exit.OK
