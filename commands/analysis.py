"""`explain`, `count`, `prove`, `verify` and `generate`."""

from __future__ import annotations

import secrets
from argparse import Namespace
from os.path import realpath

from ..analysis import count as counting
from ..analysis import generate as generating
from ..analysis import prove as proving
from ..analysis import verify as verifying
from ..analysis.certificate import FILES
from ..analysis.explain import driver as explaining
from ..core.files import refuse_overwrite, write_text
from ..core.puzzle import Puzzle
from ..errors import OptionError, plural
from ..formats import dumps
from ..rules.wording import cells_in_words
from ..solvers.options import OPTIONS
from ..solvers.results import Interrupted, summary_of
from . import Exit, one_puzzle, options, outputs, screen

_FEW_PIXELS = 20
_THIN = "thin lines make poor nonograms, so thicken them or use a smaller --size"


def explain(arguments: Namespace) -> Exit:
    """Explain a puzzle, and save it mended if asked to."""
    outputs.check_output(arguments.output, [arguments.puzzle])
    outputs.check_svg(arguments.svg, [arguments.puzzle])
    if arguments.output and arguments.svg and realpath(arguments.output) == realpath(arguments.svg):
        raise OptionError("-o and --svg name the same file")
    format = outputs.puzzle_format(arguments.output, arguments.to)
    if format == "svg" and not arguments.to:
        raise OptionError(
            f"{arguments.output}: -o saves the mended puzzle; for a picture, use --svg"
        )
    puzzle = one_puzzle(arguments)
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
            text = outputs.puzzles_as_text([unique], format, arguments.output)
            screen.write([text], arguments.output)
        else:
            screen.note(f"there is no unique puzzle to save, so {arguments.output} is not written")
    return Exit.after(explanation.stopped)


def count(arguments: Namespace) -> Exit:
    """Print the number of solutions, and nothing else, on standard output."""
    puzzle = one_puzzle(arguments)
    settings = options(arguments, (*OPTIONS, "timeout", "method", "solver", "jobs", "scheduler"))
    try:
        with screen.progress(lambda: f"{puzzle.name}: counting"):
            counted = counting.count(puzzle, **settings)
    except Interrupted as interruption:
        counted = interruption.result
    screen.say(str(counted.count))
    if counted.is_probabilistic or not counted.complete:
        screen.note(str(counted))
    if counted.complete and not counted.count:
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
    checks, passed = ("the solutions", "the formula", "the cuts", "the proof"), list[str]()
    with screen.progress(lambda: f"checking {checks[min(len(passed), 3)]}"):
        verdict = verifying.verify(arguments.folder, arguments.timeout, passed.append)
    for line in str(verdict).split("\n"):
        screen.say(line)
    return Exit.OK if verdict else Exit.NO


def generate(arguments: Namespace) -> Exit:
    """Write new puzzles. Whatever ends the work early, those that are finished are kept."""
    output = arguments.output
    outputs.check_output(output, filter(None, [arguments.picture]))
    if arguments.picture and arguments.count > 1:
        raise OptionError("a picture makes one puzzle, so it takes no --count")
    format = outputs.puzzle_format(output, arguments.to)
    is_streamed = output in (None, "-") and format in (None, "jsonl")
    first = arguments.seed
    if first is None:  # a picture gives the same puzzle each time
        first = 0 if arguments.picture else secrets.randbelow(10**6)
    settings = options(arguments, ("minimal", "fleet", "density", "colors", "length", "timeout"))
    settings |= options(arguments, ("difficulty", "picture", "variant"))
    settings["unique"] = not arguments.solvable_only
    height, width = arguments.size or (None, None)
    made: list[Puzzle] = []
    try:
        with screen.progress(lambda: f"{len(made)} generated", lambda: len(made) / arguments.count):
            for seed in range(first, first + arguments.count):
                puzzle = generating.generate(arguments.kind, height, width, seed, **settings)
                # A format that cannot hold it, or more than one, says so before more is made.
                if format:
                    outputs.puzzles_as_text([puzzle] * min(arguments.count, 2), format, output)
                made.append(puzzle)
                if arguments.picture:
                    _show_changes(puzzle)
                if is_streamed:
                    screen.write([dumps(puzzle)])
                if screen.reader_left.is_set():
                    break
    except TimeoutError:
        slow = first + len(made)
        advice = f" for seed {slow}; --seed {slow + 1} goes on after it"
        screen.note(f"the time ran out{f'; {_THIN}' if arguments.picture else advice}")
        return Exit.LIMIT
    finally:
        if made and not is_streamed:
            screen.write([outputs.puzzles_as_text(made, format, output)], output)
            if len(made) < arguments.count:
                screen.note(f"kept {len(made):,} of {plural(arguments.count, 'puzzle')}")
    return Exit.OK


def _show_changes(puzzle: Puzzle) -> None:
    assert puzzle.expect
    changed = puzzle.meta["changed"]
    if changed:
        pixels = f"{plural(len(changed), 'pixel')} changed to make it unique"
        detail = f"; {_THIN}" if len(changed) > _FEW_PIXELS else f": {cells_in_words(changed)}"
        screen.note(f"{puzzle.name}: {pixels}{detail}")
    elif puzzle.expect.count:
        screen.note(f"{puzzle.name}: the picture is unique as it is")
    picture = puzzle.picture(puzzle.expect.solutions[0])
    screen.draw(picture._replace(marked=frozenset(changed)), aside=True)
