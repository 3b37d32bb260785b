"""`explain`, `count`, `prove` and `verify`.

Each imports its own analysis, so that it does not wait for the others'.
"""

from __future__ import annotations

from argparse import Namespace

from ..errors import OptionError
from ..formats import DRAWINGS
from ..formats.saving import (
    content_of,
    extensions_of,
    file_in_format,
    puzzle_format,
)
from ..solvers.options import OPTIONS
from ..solvers.results import summary_of
from . import Exit, one_puzzle, options, outputs, screen, so_far


def explain(arguments: Namespace) -> Exit:
    """Explain a puzzle, and save it mended if asked to."""
    from ..analysis.explain.driver import explain

    outputs.refuse_one_name(arguments.output, arguments.svg)
    svg = outputs.file(arguments.svg, "explain", outputs.SVG)
    format = puzzle_format(arguments.output, arguments.to)
    if format in DRAWINGS and not arguments.to:
        advice = "-o saves the puzzle, made unique; for a picture, use --svg"
        raise OptionError(f"{arguments.output}: {advice}")
    file = file_in_format(arguments.output, "explain", extensions_of(format))
    puzzle = one_puzzle(arguments)
    explanation = so_far("explaining", explain, puzzle, arguments.timeout)
    if arguments.json:
        screen.say_json(explanation.to_dict())
    else:
        screen.say(*explanation.lines())
        if screen.is_drawable(puzzle):
            screen.draw(explanation.picture())
    if explanation.status == "none":
        screen.doubt_reading(puzzle)
    if arguments.svg:
        screen.write([explanation.svg()], svg, not explanation.partial)
    if arguments.output:
        if unique := puzzle if explanation.status == "unique" else explanation.mended:
            if arguments.json:
                for warning in explanation.warnings():
                    screen.note(warning)
            text = content_of([unique], format, arguments.output)
            screen.save(text, file, not explanation.partial)
        else:
            screen.note(f"there is no unique puzzle to save, so {arguments.output} is not written")
    return Exit.after(explanation.stopped)


def count(arguments: Namespace) -> Exit:
    """Print the number of solutions, and nothing else, on standard output."""
    from ..analysis.count import count

    puzzle = one_puzzle(arguments)
    settings = options(arguments, (*OPTIONS, "timeout", "method", "solver", "jobs", "scheduler"))
    counted = so_far("counting", count, puzzle, **settings)
    screen.say(str(counted.count))
    if counted.is_probabilistic or not counted.complete:
        screen.note(str(counted))
    if counted.complete and not counted.count:
        screen.doubt_reading(puzzle)
    return Exit.after(counted.stopped)


def prove(arguments: Namespace) -> Exit:
    """Write a certificate."""
    from ..analysis.prove import prove

    puzzle = one_puzzle(arguments)
    with screen.progress(lambda: f"{puzzle.name}: proving"):
        certificate = prove(puzzle, arguments.output, arguments.timeout)
    claim = summary_of(len(certificate.solutions), None)
    screen.say(f"{puzzle.name}: {claim}. The certificate is in {arguments.output}")
    if not certificate.solutions:
        screen.doubt_reading(puzzle)
    return Exit.OK


def verify(arguments: Namespace) -> Exit:
    """Check a certificate."""
    from ..analysis.verify import verify

    checks, passed = ("the solutions", "the formula", "the cuts", "the proof"), list[str]()
    with screen.progress(lambda: f"checking {checks[min(len(passed), 3)]}"):
        verdict = verify(arguments.folder, arguments.timeout, passed.append)
    screen.say(*str(verdict).split("\n"))
    return Exit.OK if verdict else Exit.NO
