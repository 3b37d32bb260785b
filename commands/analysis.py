"""`explain`, `count`, `prove`, `verify` and `generate`.

Each imports its own analysis, so that it does not wait for the others'.
"""

from __future__ import annotations

import secrets
import sys
from argparse import Namespace
from time import perf_counter

from ..core.puzzle import Puzzle
from ..core.words import cells_in_words
from ..errors import OptionError, plural
from ..formats import DRAWINGS, dumps
from ..formats.saving import (
    PuzzleFolder,
    content_of,
    extensions_of,
    file_in_format,
    is_folder,
    puzzle_format,
)
from ..solvers.options import OPTIONS
from ..solvers.results import summary_of
from . import Exit, one_puzzle, options, outputs, screen, so_far

_FEW_PIXELS, _SILENCE = 20, 5  # the latter in seconds
_THIN = "thin lines make poor nonograms, so thicken them or use a smaller --size"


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


def generate(arguments: Namespace) -> Exit:
    """Write new puzzles. Whatever ends the work early, those that are finished are kept."""
    from ..analysis.generate.driver import generate
    from .kind_options import chosen_options

    output = arguments.output
    if arguments.picture and arguments.count > 1:
        raise OptionError("a picture makes one puzzle, so it takes no --count")
    format = puzzle_format(output, arguments.to)
    folder = file = None
    if format and is_folder(output):
        folder = PuzzleFolder(output, "generate", format)
    else:
        file = file_in_format(output, "generate", extensions_of(format))
    is_streamed = output in (None, "-") and format in (None, "jsonl")
    first = arguments.seed
    if first is None:  # a picture gives the same puzzle each time
        first = 0 if arguments.picture else secrets.randbelow(10**6)
    names = "minimal", "timeout", "difficulty", "picture", "threshold", "crop", "no_solution"
    settings = options(arguments, names) | chosen_options(arguments)
    settings["unique"] = not arguments.solvable_only
    sizes = list(dict.fromkeys(arguments.size or [(None, None)]))
    seeds, wanted = range(first, first + arguments.count), len(sizes) * arguments.count
    made = list[Puzzle]()
    aim = _Aim(arguments.difficulty)
    try:
        with screen.progress(
            lambda: f"{len(made)} generated{aim.words}", lambda: len(made) / wanted
        ):
            for (height, width), seed in ((size, seed) for size in sizes for seed in seeds):
                puzzle = generate(arguments.kind, height, width, seed, progress=aim, **settings)
                if arguments.picture and sizes[1:]:
                    puzzle = puzzle.replace(name=f"{puzzle.name}-{height}x{width}")
                if folder:
                    folder.add(puzzle)
                elif format:  # one that cannot hold it, or several, says so before more is made
                    content_of([puzzle] * min(wanted, 2), format, output)
                made.append(puzzle)
                if arguments.picture:
                    _show_changes(puzzle)
                if is_streamed:
                    screen.write([dumps(puzzle)])
                if screen.reader_left.is_set():
                    break
    except TimeoutError:
        slow = seeds[len(made) % len(seeds)]
        advice = f" for seed {slow}; --seed {slow + 1} goes on after it"
        screen.note(f"the time ran out{f'; {_THIN}' if arguments.picture else advice}")
        return Exit.LIMIT
    finally:
        if made and not is_streamed:
            if not folder:
                text = content_of(made, format, output)
                screen.save(text, file, is_complete=len(made) == wanted)
            if len(made) < wanted:
                screen.note(f"kept {len(made):,} of {plural(wanted, 'puzzle')}")
    return Exit.OK


class _Aim:
    """The progress towards a grade. Where no terminal shows it, there is a line now and then."""

    def __init__(self, grade: str | None) -> None:
        self._grade, self._said, self.words = grade, perf_counter(), ""

    def __call__(self, done: int, most: int) -> None:
        self.words = f"; {done:,} of at most {most:,} tries for the grade {self._grade}"
        if perf_counter() - self._said > _SILENCE and not sys.stderr.isatty():
            self._said = perf_counter()
            screen.note(self.words.removeprefix("; "))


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
